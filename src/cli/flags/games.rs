//! The flags that say which games to play.

use super::BotFlags;
use super::earlier::{added, kept, raised, refuse};
use super::positions::DigitsFlag;
use crate::Result;
use crate::cli::progress::notice;
use crate::cli::values::count;
use crate::game::MAX_TURNS;
use crate::plan::{GameRules, Grid, MAX_GAMES, MakerChoice, Numbers, Plan, SweepPlan};
use crate::store::read_makers;
use crate::strategy::MakerName;

/// R and spreadsheets keep 15 digits of a number.
const LONGEST_SAFE_SEED: u64 = 999_999_999_999_999;

static USUAL_MAKERS: [MakerChoice; 2] =
    [MakerChoice::Named(MakerName::Random), MakerChoice::Named(MakerName::Adversary)];

#[derive(clap::Args)]
#[command(next_help_heading = "Games")]
pub(in crate::cli) struct SweepFlags {
    /// Any of random, adversary, every and list:FILE [default: random,adversary]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    makers: Vec<String>,
    #[command(flatten)]
    digits: DigitsFlag,
    #[command(flatten)]
    players: BotFlags,
    /// Games for each cell, pair and seed [default: 1000]
    #[arg(long, value_name = "COUNT", value_parser = count(MAX_GAMES), allow_negative_numbers = true)]
    games: Option<u64>,
    /// Different seeds give independent games [default: 1]
    #[arg(long, alias = "seeds", value_name = "LIST", allow_negative_numbers = true)]
    seed: Option<Numbers>,
    /// Record each game's guesses and answers
    #[arg(long)]
    moves: bool,
    /// End a game as lost after this many turns [default: 100]
    #[arg(long, value_name = "COUNT", value_parser = count(MAX_TURNS as u64), allow_negative_numbers = true)]
    max_turns: Option<u64>,
}

impl SweepFlags {
    /// Starts no bot yet. With `needs_no_list`, flags that are left out choose players that need none.
    pub(in crate::cli) fn plan(
        &self,
        grid: &Grid,
        earlier: Option<&Plan>,
        needs_no_list: bool,
    ) -> Result<SweepPlan> {
        let (breakers, bots) = self.players.players(earlier, needs_no_list)?;
        let usual_makers = if needs_no_list { &USUAL_MAKERS[..1] } else { &USUAL_MAKERS };
        let earlier = earlier.and_then(Plan::sweep);
        let makers = read_makers(&self.makers, &grid.cells(), self.digits.given())
            .map_err(|error| error.about("--makers"))?;
        let seeds = self.seed.as_ref().map_or(&[][..], Numbers::values);
        warn_of_long_seeds(seeds);
        let records_moves = earlier.map_or(self.moves, |it| it.rules.records_moves);
        if self.moves && !records_moves {
            return refuse("the earlier games were played without --moves".into());
        }
        let max_turns = self.max_turns.map(|turns| turns as usize);
        let max_turns = kept("--max-turns", earlier.map(|it| it.rules.max_turns), max_turns)?;
        Ok(SweepPlan {
            makers: added(earlier.map(|it| &*it.makers), &makers, usual_makers),
            breakers,
            bots,
            seeds: added(earlier.map(|it| &*it.seeds), seeds, &[1]),
            games: raised("--games", earlier.map(|it| it.games), self.games)?
                .unwrap_or(SweepPlan::DEFAULT_GAMES),
            rules: GameRules { records_moves, max_turns: max_turns.unwrap_or(GameRules::DEFAULT.max_turns) },
        })
    }
}

fn warn_of_long_seeds(seeds: &[u64]) {
    if let Some(seed) = seeds.iter().find(|&&seed| seed > LONGEST_SAFE_SEED) {
        notice(&format!(
            "warning: R and spreadsheets round the seed {seed}, and their copy of a game then counts as another \
             game; use a --seed of at most 15 digits, or import that column as text"
        ));
    }
}
