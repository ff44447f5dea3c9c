//! `mmlab strategies`

use std::fmt::Display;

use itertools::Itertools;
use strum::VariantArray;

use super::print;
use crate::Result;
use crate::search::Pool;
use crate::strategy::{ALIASES, MakerName, Rule, Strategy};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  mmlab strategies --names")]
pub(super) struct Args {
    /// Print only the full names of the breakers, one on each line
    #[arg(long)]
    names: bool,
}

const TIES: [(&str, &str); 3] = [
    ("(none)", "an allowed code first, then the lowest"),
    ("lowest", "the lowest code, allowed or not"),
    ("shuffle-S", "an allowed code first, then an order drawn from the number S"),
];

const OWN: [(&str, &str); 2] = [
    ("tree:FILE", "plays a tree from `solve --trees` or `eval --tree`"),
    ("NAME", "any program, with --bot NAME=COMMAND; see `mmlab check-bot`"),
];

pub(super) fn run(args: Args) -> Result<()> {
    if args.names {
        return print(&Strategy::all().map(|strategy| format!("{strategy}\n")).collect::<String>());
    }
    let makers = MakerName::VARIANTS.iter().map(|maker| (maker.name(), maker.description()));
    let rules = Rule::all().map(|rule| (rule.definition().name, describe(rule)));
    let pools = Pool::VARIANTS.iter().map(|&pool| (pool.name(), describe_pool(pool)));
    let maker_aliases = MakerName::ALIASES.into_iter().map(|(alias, maker)| (alias, maker.name()));
    let sections = [
        section(
            "Makers:",
            makers.chain([("list:FILE", "each secret of a file once, by line or from a column `secret`")]),
        ),
        "A breaker is RULE:POOL[:TIES], such as entropy:allowed or minimax:any:lowest.\n".to_owned(),
        section("Rules, their pools (a bare rule takes the first), and what they pick:", rules),
        section("Pools:", pools),
        section("Ties between equally good guesses:", TIES),
        section("Aliases:", maker_aliases.chain(ALIASES)),
        section("Breakers of your own:", OWN),
    ];
    print(&sections.join("\n"))
}

fn describe(rule: Rule) -> String {
    let definition = rule.definition();
    format!("{:11}  {}", definition.pools.iter().join(","), definition.summary)
}

fn describe_pool(pool: Pool) -> &'static str {
    match pool {
        Pool::Allowed => "only codes that would have given every answer so far",
        Pool::Any => "any legal code",
    }
}

fn section<'a>(heading: &str, entries: impl IntoIterator<Item = (&'a str, impl Display)>) -> String {
    let lines = entries.into_iter().map(|(name, meaning)| format!("  {name:13}  {meaning}\n"));
    format!("{heading}\n{}", lines.collect::<String>())
}
