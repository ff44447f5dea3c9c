//! Who plays what in a game at the terminal.

use std::fmt::{self, Display};
use std::hash::{BuildHasher, RandomState};

use crate::Result;
use crate::bot::{BotCommand, Bots};
use crate::code::{Cell, Code, Notation};
use crate::game::{GameId, Maker, way_out};
use crate::plan::MakerChoice;
use crate::store::read_breaker;
use crate::strategy::{BreakerName, GameMaker, MakerName};
use crate::text::excerpt;

pub(super) const HUMAN: &str = "human";

#[derive(Clone)]
pub(crate) enum BreakerSide {
    Human,
    Named(BreakerName),
    Bot(BotCommand),
}

pub(super) fn is_human(text: &str) -> bool {
    text.trim().eq_ignore_ascii_case(HUMAN)
}

impl BreakerSide {
    pub(crate) fn read(text: &str, bots: &Bots) -> Result<Self> {
        match bots.find(text) {
            Some(bot) => Ok(Self::Bot(bot.clone())),
            None if is_human(text) => Ok(Self::Human),
            None => read_breaker(text).map(Self::Named),
        }
    }
}

impl Display for BreakerSide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str("you"),
            Self::Named(name) => f.write_str(&excerpt(&name.to_string())),
            Self::Bot(bot) => f.write_str(bot.name()),
        }
    }
}

/// A game that is ready to be played.
pub(crate) struct Setup {
    pub id: GameId,
    /// `None` for a person.
    pub maker: Option<MakerChoice>,
    pub breaker: BreakerSide,
    pub notation: Notation,
    /// How many allowed codes each turn lists.
    pub show: usize,
    /// The secret, if it is not left to the maker.
    pub secret: Option<Code>,
}

/// A secret that a player has given. An error says which rule would allow it.
pub(crate) fn read_secret(cell: Cell, notation: Notation, text: &str) -> Result<Code> {
    notation.read_secret(cell, text).or_else(|error| {
        read_guess(cell, notation, text)?;
        // It is a legal guess, so the guesses obey fewer rules than the secrets.
        Err(error.about(format_args!("at {cell}, only guesses are free")))
    })
}

/// A guess that a player has typed. An error says which rule would allow it.
pub(super) fn read_guess(cell: Cell, notation: Notation, text: &str) -> Result<Code> {
    notation.read(cell, text).map_err(|error| match way_out(cell, notation, text) {
        Some(advice) => error.advise(advice),
        None => error,
    })
}

/// A seed that differs from run to run, and is short enough to type.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

impl Setup {
    /// `None` for a person.
    pub(crate) fn maker(&self) -> Result<Option<Box<dyn Maker>>> {
        let Some(maker) = &self.maker else { return Ok(None) };
        let own = maker.for_chosen_game(self.id)?;
        Ok(Some(Box::new(self.secret.map_or(own, GameMaker::Secret))))
    }

    /// Whether the game depends on its seed and number.
    pub(crate) fn has_chance(&self) -> bool {
        let draws_secret = self.maker == Some(MakerName::Random.into()) && self.secret.is_none();
        match &self.breaker {
            BreakerSide::Human => draws_secret,
            BreakerSide::Named(name) => draws_secret || !name.is_deterministic(),
            BreakerSide::Bot(_) => true,
        }
    }

    /// Names both sides.
    pub(crate) fn players(&self) -> String {
        let maker = match &self.maker {
            None => "you".to_owned(),
            Some(_) if self.secret.is_some() => "the given secret".to_owned(),
            Some(maker) => maker.to_string(),
        };
        format!("Maker: {maker}. Breaker: {}.", self.breaker)
    }
}
