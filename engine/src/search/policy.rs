//! Strategies without state.

use strum::{Display, IntoStaticStr, VariantArray};

use crate::code::{Answer, Cell, Code};
use crate::error::invalid;
use crate::game::{Move, Position, Start};
use crate::names;
use crate::{Result, Watch};

/// The codes that a breaker picks its guesses from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Pool {
    /// Only those that may still be the secret.
    Allowed,
    /// Every legal code.
    Any,
}

impl Pool {
    /// The name in files and on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl std::str::FromStr for Pool {
    type Err = crate::Error;

    fn from_str(text: &str) -> crate::Result<Self> {
        names::parse("pool", text, &[])
    }
}

/// A position as a [`Policy`] sees it.
#[derive(Clone, Copy, Debug)]
pub struct Situation<'a> {
    /// The game being played.
    pub cell: Cell,
    /// The moves so far, oldest first.
    pub moves: &'a [Move],
    /// The codes that `moves` leave allowed, lowest first. Never empty.
    pub allowed: &'a [Code],
}

impl Situation<'_> {
    /// Whether `code` may still be the secret.
    pub fn allows(&self, code: Code) -> bool {
        self.allowed.binary_search(&code).is_ok()
    }

    /// The size of each non-empty part that `guess` splits the allowed codes into, in order of answer.
    pub fn parts(&self, guess: Code) -> Vec<(Answer, usize)> {
        self.cell.rules().feedback.parts(guess, self.allowed)
    }
}

/// The codes that are allowed at `start`, which must leave a game to play.
pub(super) fn allowed_at(cell: Cell, start: &Start) -> Result<Vec<Code>> {
    cell.check_listed("a search or a decision tree")?;
    if let Some(guess) = start.next_guess.filter(|&guess| !cell.contains(guess)) {
        invalid!("`{guess}` is not a code of {cell}");
    }
    if start.moves.iter().any(|made| made.answer == cell.hit()) {
        invalid!("the game `{start}` is over; leave out the winning move");
    }
    let allowed = start.allowed(cell);
    if allowed.is_empty() {
        invalid!("no code of {cell} gives the answers in `{start}`; check them");
    }
    Ok(allowed)
}

/// A pure function from a position to a guess. It is asked once for each position of its tree, from
/// several threads. Any function from a [`Situation`] to a guess is one.
pub trait Policy: Send + Sync {
    /// The guess. A long search reports its progress to `watch`, from 0 to 1.
    fn choose(&self, situation: Situation<'_>, watch: &Watch) -> Result<Code>;

    /// With up to so many codes left, the guess is always one of them. An evaluation asks less then.
    #[doc(hidden)]
    fn guesses_allowed_up_to(&self) -> usize {
        0
    }

    /// The guess in a position of the game loop. Fails if no code is allowed there.
    fn choose_at(&self, position: &Position, watch: &Watch) -> Result<Code> {
        if position.try_allowed()?.is_empty() {
            invalid!("no code gives all answers so far; check them");
        }
        let allowed: Vec<Code> = position.allowed().iter().collect();
        self.choose(Situation { cell: position.cell(), moves: position.moves(), allowed: &allowed }, watch)
    }
}

impl<F: Fn(Situation<'_>) -> Result<Code> + Send + Sync> Policy for F {
    fn choose(&self, situation: Situation<'_>, _: &Watch) -> Result<Code> {
        self(situation)
    }
}

/// Plays the next guess that `start` fixes, if any, and then `policy`.
pub(super) struct FromStart<'a> {
    pub start: &'a Start,
    pub policy: &'a dyn Policy,
}

impl Policy for FromStart<'_> {
    fn choose(&self, situation: Situation<'_>, watch: &Watch) -> Result<Code> {
        match self.start.next_guess {
            Some(guess) if situation.moves.len() == self.start.moves.len() => Ok(guess),
            _ => self.policy.choose(situation, watch),
        }
    }
}

/// The `first` rule.
pub struct First;

impl Policy for First {
    fn choose(&self, situation: Situation<'_>, _: &Watch) -> Result<Code> {
        Ok(situation.allowed[0])
    }

    fn guesses_allowed_up_to(&self) -> usize {
        usize::MAX
    }
}
