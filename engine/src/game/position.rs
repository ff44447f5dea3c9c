//! What the breaker knows at one moment of a game.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::{Allowed, Sampler};
use crate::code::{Answer, Cell, Code};
use crate::kernel::Kernel;
use crate::{Result, Watch};

/// A guess with its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// What the breaker tried.
    pub guess: Code,
    /// What the maker said.
    pub answer: Answer,
}

impl Move {
    /// Whether `code` would have given this answer.
    #[inline]
    pub fn allows(self, code: Code) -> bool {
        self.answer.feedback().answer(self.guess, code) == self.answer
    }
}

/// Whether the guess at `index` is a secret of `cell` that would have given every answer before it.
pub fn is_allowed_guess(cell: Cell, moves: &[Move], index: usize) -> bool {
    let guess = moves[index].guess;
    // Answers count bits, for which only the back ends have an instruction.
    Kernel::active().vectorise(
        #[inline(always)]
        || cell.rules().secrets.contains(guess) && moves[..index].iter().all(|made| made.allows(guess)),
    )
}

/// Writes `1 2 3 4:0B2W`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.guess, self.answer)
    }
}

/// The moves so far, and on demand the codes that they leave allowed.
///
/// ```
/// # use engine::{code::*, game::*};
/// let cell = Cell::new(2, 3, Variant::Distinct)?;
/// let first = Move { guess: cell.parse("1 2")?, answer: Answer { black: 1, white: 0 } };
/// let position = Position::start(cell).after(first);
/// assert!(position.allowed().iter().eq([cell.parse("1 3")?, cell.parse("3 2")?]));
/// # Ok::<(), engine::Error>(())
/// ```
#[derive(Clone)]
pub struct Position {
    cell: Cell,
    /// What the cell says, which takes too long to ask at every turn.
    is_large: bool,
    moves: Vec<Move>,
    listing: Arc<Listing>,
}

/// The allowed codes of a position, which are found from those before it when they are first asked for.
#[derive(Default)]
struct Listing {
    before: Option<Arc<Self>>,
    allowed: OnceLock<Allowed>,
}

impl Listing {
    fn allowed(&self, cell: Cell, moves: &[Move]) -> &Allowed {
        self.allowed.get_or_init(|| match (&self.before, moves) {
            (Some(before), [earlier @ .., last]) => {
                before.allowed(cell, earlier).part(last.guess, last.answer)
            }
            _ => Allowed::all(cell),
        })
    }
}

impl Position {
    /// The position before the first guess. Its clones share one index of the cell's codes, so clone
    /// it for each game.
    pub fn start(cell: Cell) -> Self {
        Self { cell, is_large: cell.is_large(), moves: Vec::new(), listing: Arc::default() }
    }

    /// The game being played.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The moves so far, oldest first.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The codes that may still be the secret.
    ///
    /// # Panics
    ///
    /// If the cell [is large](Cell::is_large). A breaker that may meet one asks
    /// [`try_allowed`](Self::try_allowed), or keeps to the moves.
    pub fn allowed(&self) -> &Allowed {
        self.try_allowed().unwrap_or_else(|error| panic!("{error}"))
    }

    /// The codes that may still be the secret. Fails if the cell [is large](Cell::is_large).
    pub fn try_allowed(&self) -> Result<&Allowed> {
        if self.is_large {
            self.cell.check_listed("asking for the allowed codes")?;
        }
        Ok(self.listing.allowed(self.cell, &self.moves))
    }

    /// False if the answers contradict each other. In a large cell it gives up after a few seconds,
    /// and takes them to be possible.
    pub fn is_possible(&self) -> bool {
        match self.try_allowed() {
            Ok(allowed) => !allowed.is_empty(),
            Err(_) => {
                let sample = || Sampler::quick(self.cell, &self.moves, 1, &Watch::default());
                self.moves.iter().all(|made| self.cell.rules().admits(made.answer))
                    && !matches!(sample(), Ok(Some(sample)) if sample.codes.is_empty())
            }
        }
    }

    /// The position after one more move.
    #[must_use]
    pub fn after(&self, made: Move) -> Self {
        let moves = [&self.moves[..], &[made]].concat();
        let listing = Listing { before: Some(Arc::clone(&self.listing)), allowed: OnceLock::new() };
        Self { moves, listing: Arc::new(listing), ..*self }
    }

    /// Whether the last guess hit the secret.
    pub fn is_solved(&self) -> bool {
        self.moves.last().is_some_and(|last| last.answer == self.cell.hit())
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.cell == other.cell && self.moves == other.moves
    }
}

impl Eq for Position {}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Position").field("cell", &self.cell).field("moves", &self.moves).finish()
    }
}
