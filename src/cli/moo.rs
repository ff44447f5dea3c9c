//! `mmlab moo`

use super::advice::worded;
use super::flags::{DigitsFlag, VariantFlags};
use super::game_search;
use crate::Result;
use crate::code::Notation;
use crate::game::{GameId, MAX_TURNS};
use crate::store::read_breaker;
use crate::terminal::{Console, EndRules, GameState, Search, fresh_seed, moo, read_secret};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  mmlab moo --secret 3186")]
pub(super) struct Args {
    /// The number to guess: four different digits [default: a drawn one]
    #[arg(long, value_name = "DIGITS", conflicts_with = "solve")]
    secret: Option<String>,
    /// The seed to draw from [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Turn it round: the computer guesses, and you answer like 1B2C
    #[arg(long)]
    solve: bool,
    /// The strategy of --solve: any of `mmlab strategies`
    #[arg(long, value_name = "B", default_value = "minimax:any", requires = "solve")]
    breaker: String,
    #[command(flatten)]
    variant: VariantFlags,
    #[command(flatten)]
    notation: DigitsFlag,
}

pub(super) fn run(args: Args) -> Result<()> {
    let notation = match args.notation.notation() {
        Notation::Colours => Notation::Digits,
        given => given,
    };
    let cell = moo::cell(args.variant.variant(), notation)?;
    let id = GameId { cell, seed: args.seed.unwrap_or_else(fresh_seed), game: 0 };
    let mut console = Console::open();
    if args.solve {
        let name = read_breaker(&args.breaker).map_err(|error| error.about("--breaker"))?;
        let ends = EndRules { until_hit: true, computer_turns: MAX_TURNS };
        let state = GameState::new(cell, None, Some(game_search::ready(&name, id)?), ends);
        return moo::solve(&mut console, state, notation, &|search: Search<'_>| game_search::watched(search));
    }
    let secret = args.secret.map_or(Ok(id.secret()), |text| read_secret(cell, notation, &text));
    let secret = secret.map_err(|error| error.about("--secret"))?;
    moo::play(&mut console, cell, notation, secret, worded)
}
