//! Optimal strategies, by branch and bound.
//!
//! `course` alternates between finding better trees and proving higher bounds. Both are the same
//! search: `branch` tries a position's `candidates`, and `parts` costs each by searching its parts.
//! `saved_state` carries a search over to a later sitting, `share` divides it among machines, and `sums`
//! adds up what they prove.

mod advisor;
mod bounds;
mod branch;
mod candidates;
mod course;
mod fingerprint;
mod floor;
mod gap;
mod guess_pool;
mod measure;
mod one_ply;
mod parts;
mod quick_bounds;
mod saved_state;
mod share;
mod solve;
mod solver;
mod sums;
mod table;
mod timer;
mod trees;
mod work;

use std::fmt;
use std::time::Duration;

pub use advisor::{Advisor, Assessment};
pub use bounds::Bounds;
pub use measure::measure_proof;
pub use quick_bounds::bound;
pub use saved_state::{Save, SavedState};
pub use share::Share;
pub use solve::{Sitting, Solution, Solved, join, solve};
pub use sums::Pieces;

use strum::{Display, IntoStaticStr, VariantArray};

use super::{Figures, Pool};
use crate::code::Cell;
use crate::game::Start;
use crate::names;
use crate::watch::Clock;

/// What an optimal strategy makes least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Objective {
    /// The total of `known_after` over all secrets.
    KnownAfter,
    /// The total of `turns` over all secrets.
    Turns,
    /// The largest `turns` of any secret.
    WorstCase,
}

impl Objective {
    /// The name in files and on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl std::str::FromStr for Objective {
    type Err = crate::Error;

    fn from_str(text: &str) -> crate::Result<Self> {
        names::parse("objective", text, &[("known_after", Self::KnownAfter)])
    }
}

impl Objective {
    /// The value that a tree with these figures reaches.
    pub fn value(self, figures: &Figures) -> u64 {
        match self {
            Self::KnownAfter => figures.every.known_after,
            Self::Turns => figures.every.turns(),
            Self::WorstCase => figures.every.max_turns(),
        }
    }
}

/// One optimum to find.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub cell: Cell,
    pub objective: Objective,
    pub pool: Pool,
    /// Its moves and its next guess need not keep to the pool.
    pub start: Start,
    /// The most turns that a game may take from the start on.
    pub turn_cap: Option<u32>,
}

impl Problem {
    /// From the empty board, with no cap.
    pub fn new(cell: Cell, objective: Objective, pool: Pool) -> Self {
        Self { cell, objective, pool, start: Start::default(), turn_cap: None }
    }

    /// Whether its proof can be made of [`Pieces`]. Only a total without a cap is the sum of its parts' optima.
    pub fn is_divisible(&self) -> bool {
        self.objective != Objective::WorstCase && self.turn_cap.is_none()
    }
}

/// Writes `4x10 turns any`, and then any start and cap.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.cell, self.objective, self.pool)?;
        if !self.start.is_empty_board() {
            write!(f, " after {}", self.start)?;
        }
        match self.turn_cap {
            Some(cap) => write!(f, " within {cap} turns"),
            None => Ok(()),
        }
    }
}

/// What a search may spend.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub time_limit: Option<Duration>,
    /// For the table of solved positions, in bytes.
    pub memory: usize,
    pub clock: Clock,
}

#[cfg(test)]
mod tests;
