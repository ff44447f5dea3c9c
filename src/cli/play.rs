//! `mmlab play`

use std::time::Duration;

use super::flags::{DigitsFlag, VariantFlags, cell_flags, read_bots};
use super::game_search;
use super::progress;
use super::values::{count, seconds};
use crate::Result;
use crate::bot::Bot;
use crate::code::Notation;
use crate::error::invalid;
use crate::game::{GameId, MAX_TURNS, Move, Start};
use crate::plan::{GameRules, MakerChoice};
use crate::strategy::MakerName;
use crate::terminal::{
    BreakerSide, Choices, Computer, Console, EndRules, GameState, Search, Session, Setup, Sides, fresh_seed,
    read_secret,
};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(after_help = "On a terminal, play asks for what the flags leave out.\n\n\
    Example:\n  mmlab play -n 4 -k 8 --maker adversary --breaker human")]
pub(super) struct Args {
    /// The number of positions [default: 4]
    #[arg(short, value_name = "N")]
    n: Option<usize>,
    /// The number of colours [default: 8]
    #[arg(short, value_name = "K")]
    k: Option<usize>,
    #[command(flatten)]
    variant: VariantFlags,
    #[command(flatten)]
    notation: DigitsFlag,
    /// Who answers: human, random, adversary, every or list:FILE [default: random]
    #[arg(long, value_name = "M")]
    maker: Option<String>,
    /// Who guesses: human, a bot, or any of `mmlab strategies` [default: human]
    #[arg(long, value_name = "B")]
    breaker: Option<String>,
    /// The maker's secret, in place of a drawn one
    #[arg(long, value_name = "CODE")]
    secret: Option<String>,
    /// The seed, as in a sweep [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The number of the game, as in a sweep [default: 0]
    #[arg(long, value_name = "G")]
    game: Option<u64>,
    /// How many of the allowed codes to list each turn
    #[arg(long, value_name = "COUNT", default_value_t = 10)]
    show: usize,
    /// Play on to the hit, and do not stop when one code is left
    #[arg(long)]
    until_hit: bool,
    /// A program to play as the breaker
    #[arg(long, value_name = "NAME=COMMAND")]
    bot: Vec<String>,
    /// How long a bot may think about one guess
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    move_timeout: Duration,
    /// The turns after which the computer has lost
    #[arg(long, value_name = "COUNT", default_value_t = GameRules::DEFAULT.max_turns as u64)]
    #[arg(value_parser = count(MAX_TURNS as u64))]
    max_turns: u64,
}

pub(super) fn run(args: Args) -> Result<()> {
    let choices = args.choices()?;
    let mut console = Console::open();
    let Some(sides) = choices.settle(&mut console)? else { return Ok(()) };
    let setup = args.setup(sides)?;
    let maker = setup.maker().map_err(|error| error.about("--game"))?;
    let computer = match &setup.breaker {
        BreakerSide::Human => None,
        BreakerSide::Named(name) => Some(game_search::ready(name, setup.id)?),
        BreakerSide::Bot(command) => {
            let bot = Bot::new(command.clone(), args.move_timeout);
            Some(Computer::bot(bot, setup.id.breaker_seed(), progress::notices()))
        }
    };
    let mut players = setup.players();
    if setup.has_chance() {
        players += &format!(" This is --seed {} --game {}.", setup.id.seed, setup.id.game);
    }
    let ends = EndRules { until_hit: args.until_hit, computer_turns: args.max_turns as usize };
    let state = GameState::new(setup.id.cell, maker, computer, ends);
    let run_search = |search: Search<'_>| game_search::watched(search);
    let finished_game =
        Session::new(console, state, &setup, &run_search, super::advice::worded).run(&players)?;
    if let Some(moves) = finished_game.filter(|moves| !moves.is_empty()) {
        offer_review(&setup, moves);
    }
    Ok(())
}

/// Names the command on standard error, away from the transcript.
fn offer_review(setup: &Setup, moves: Vec<Move>) {
    let moves = Start { moves, next_guess: None }.text(setup.notation);
    let cell = setup.id.cell;
    let symbols: String = (0..cell.k() as u8).map(|peg| setup.notation.colour(peg)).collect();
    let notation = match setup.notation {
        Notation::Colours => format!("--moves \"{moves}\""),
        Notation::Digits => format!("--digits --moves \"{moves}\""),
        Notation::Symbols(_) => shell_words::join(["--colours", &symbols, "--moves", &moves]),
    };
    progress::notice(&format!("To review this game: mmlab analyse {} {notation}", cell_flags(cell)));
}

impl Args {
    fn breaker(&self) -> Result<Option<BreakerSide>> {
        let bots = read_bots(&self.bot, self.move_timeout)?;
        let named = self.breaker.as_deref().map(|name| BreakerSide::read(name, &bots)).transpose();
        match (named.map_err(|error| error.about("--breaker"))?, &bots.commands[..]) {
            (side, []) | (side @ Some(BreakerSide::Bot(_)), _) => Ok(side),
            (None, [bot]) => Ok(Some(BreakerSide::Bot(bot.clone()))),
            (None, _) => invalid!("--bot is given more than once; name the one that plays with --breaker"),
            (Some(_), _) => {
                invalid!("--breaker names no bot, so --bot would not play; leave one of them out")
            }
        }
    }

    fn choices(&self) -> Result<Choices> {
        let breaker = self.breaker()?;
        Ok(Choices {
            n: self.n,
            k: self.k,
            variant: self.variant.0,
            notation: self.notation.notation(),
            maker: self.maker.clone(),
            breaker,
            has_secret: self.secret.is_some(),
        })
    }

    /// Reads the flags that make sense only once the cell and the maker are known.
    fn setup(&self, Sides { cell, maker, breaker }: Sides) -> Result<Setup> {
        let notation = self.notation.notation();
        let secret = self.secret.as_deref().map(|text| read_secret(cell, notation, text));
        let secret = secret.transpose().map_err(|error| error.about("--secret"))?;
        let mut game = self.game.unwrap_or(0);
        match (secret, &maker) {
            (None, _) | (_, Some(MakerChoice::Named(MakerName::Random))) => {}
            (Some(secret), Some(MakerChoice::Named(MakerName::Every))) => {
                let rank = cell.rank(secret).unwrap_or_default();
                if self.game.is_some_and(|game| game != rank as u64) {
                    invalid!("--secret is game {rank} of the maker `every`, not game {game}; give only one");
                }
                game = rank as u64;
            }
            _ => invalid!("--secret: this maker keeps no secret that can be set; use --maker random"),
        }
        let id = GameId { cell, seed: self.seed.unwrap_or_else(fresh_seed), game };
        Ok(Setup { id, maker, breaker, notation, show: self.show, secret })
    }
}
