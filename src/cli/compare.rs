//! `mmlab compare`

use std::path::PathBuf;

use itertools::Itertools;

use super::flags::{RowFlags, TableFlags, players_in};
use super::progress::{notice, notices};
use crate::Result;
use crate::error::{failed, invalid};
use crate::order::sorted;
use crate::rows::{Format, Notes, render};
use crate::stats::{BreakerId, Caveat, Doubt, Evidence};
use crate::store::{Loaded, Manifest};
use crate::text::{counted, excerpt, printable};

#[derive(clap::Args)]
#[command(
    mut_arg("breakers", |flag| flag.value_name("A,B").required_unless_present("against").help(
        "The two breakers; the difference is A less B, so below zero A is the better one. \
         With --against, only these breakers"
    )),
    after_help = "Examples:\n  mmlab compare games.csv --breakers henk-dom,henk-slim\n  \
        mmlab compare games.csv --against entropy"
)]
pub(super) struct Args {
    /// Games or summary files; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Compare every other breaker, as A, with this one
    #[arg(long, value_name = "NAME")]
    against: Option<String>,
    #[command(flatten)]
    rows: RowFlags,
    #[command(flatten)]
    table: TableFlags,
}

pub(super) fn run(mut args: Args) -> Result<()> {
    // Here the flag names the sides, and the breaker of `--against` must stay too.
    let lists = std::mem::take(&mut args.rows.breakers);
    if args.against.is_none() && !lists.join(",").trim_matches([',', ' ']).contains(',') {
        invalid!("--breakers: name two breakers, as in `minimax:allowed,minimax:any`");
    }
    let mut output = args.table.open(&args.files)?;
    let Loaded { evidence, manifests } = args.rows.load(&args.files)?;
    if evidence.summaries().next().is_none() {
        failed!("{} has no games or summary rows to compare", args.files[0].display());
    }
    let named = players_in(&lists, |name| evidence.breaker_called(name))
        .map_err(|error| error.about("--breakers"))?;
    let (others, b) = match &args.against {
        Some(name) => all_against(name, named, &evidence).map_err(|error| error.about("--against"))?,
        None => two_sides(&named).map_err(|error| error.about("--breakers"))?,
    };
    let rows = evidence.compare(&others, b)?;
    if rows.is_empty() {
        let a = if let [only] = others[..] { excerpt(&only.name) } else { "the other breakers".to_owned() };
        failed!("{a} and {} have no cell and maker in common; play both on one grid", excerpt(&b.name));
    }
    if args.table.format() == Format::Table {
        let sides = match rows.iter().map(|row| &row.a).all_equal_value() {
            Ok(a) => format!("A is {}, B is {}\n", printable(a), printable(&b.name)),
            Err(_) => format!("B is {}\n", printable(&b.name)),
        };
        output.put(sides.as_bytes())?;
    }
    output.put(render(&rows, args.table.format()).as_bytes())?;
    output.finish(Manifest::derived("compare", super::arguments(), &manifests))?;
    tell(&evidence.caveats(&rows, &[&others[..], &[b]].concat()));
    Ok(())
}

/// The breakers on side A, and the one on side B.
type Sides<'a> = (Vec<&'a BreakerId>, &'a BreakerId);

fn two_sides<'a>(named: &[&'a BreakerId]) -> Result<Sides<'a>> {
    match *named {
        [a, b] if a == b => invalid!("both names mean {}; name two different breakers", excerpt(&a.name)),
        [a, b] => Ok((vec![a], b)),
        _ => invalid!("name exactly two breakers, as A,B, or set several beside one with --against"),
    }
}

/// Side A has the `named` breakers, or else all others. The dozens of shuffles in the summary of a
/// `run` would bury the rest, so they count only if there is nothing else.
fn all_against<'a>(name: &str, named: Vec<&'a BreakerId>, evidence: &'a Evidence) -> Result<Sides<'a>> {
    let b = evidence.breaker_called(name)?;
    let mut others = if named.is_empty() { evidence.breakers() } else { sorted(named.clone()) };
    others.retain(|&other| other != b);
    let shuffles = others.iter().filter(|breaker| breaker.is_shuffle()).count();
    if named.is_empty() && (1..others.len()).contains(&shuffles) {
        others.retain(|breaker| !breaker.is_shuffle());
        let shuffles = counted(shuffles, "breaker");
        notice(&format!("note: {shuffles} with shuffled ties left out; --breakers can name them"));
    }
    if others.is_empty() {
        invalid!("there is no other breaker to compare with {}; give more files", excerpt(&b.name));
    }
    Ok((others, b))
}

fn tell(caveats: &[Caveat]) {
    let mut notes = Notes::default();
    for caveat in caveats {
        let matter = match caveat {
            Caveat::GamesLeftOut { .. } => "breakers with games left out",
            Caveat::PlayedAlone { .. } => "breakers that played somewhere alone",
            Caveat::Unpaired { .. } => "notes on pairs",
            Caveat::Undecided { cause, .. } => advice(*cause),
        };
        notes.add(matter, None, || format!("note: {}", worded(caveat)));
    }
    notes.tell(&notices());
}

fn worded(caveat: &Caveat) -> String {
    match caveat {
        Caveat::GamesLeftOut { breaker, failed, without_partner } => format!(
            "{} of {} left out: {failed} failed, and {without_partner} that the other side did not play or solve",
            counted(failed + without_partner, "game"),
            excerpt(breaker)
        ),
        Caveat::PlayedAlone { breaker, combinations, games, first_cell, first_maker } => format!(
            "only {} played in {} of cell and maker, with {} (the first: {first_cell} against {})",
            excerpt(breaker),
            counted(*combinations, "combination"),
            counted(*games, "game"),
            excerpt(first_maker)
        ),
        Caveat::Unpaired { cells } => format!(
            "games are not paired in {}; games files with the same seeds, game numbers and secrets give sharper results",
            counted(*cells, "cell")
        ),
        Caveat::Undecided { rows, cause } => format!("{} {}", counted(*rows, "row"), advice(*cause)),
    }
}

fn advice(cause: Doubt) -> &'static str {
    match cause {
        Doubt::TooFewGames => {
            "undecided; play more games with --games, or, unless the cell is large, every secret with \
             `mmlab eval` or `--makers every`"
        }
        Doubt::TooFewSeeds => {
            "undecided against `every`; the difference is exact if no breaker uses chance, \
             and otherwise needs more seeds, as in --seed 1..10"
        }
        Doubt::NoVariance => {
            "undecided and without an interval, since the games are too few or all came out alike"
        }
        Doubt::Failures => {
            "undecided because the side with the lower mean has failures, which no mean counts"
        }
        Doubt::NotMeasured => "undecided because one side has no solved game with that measure",
    }
}
