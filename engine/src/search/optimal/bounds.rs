//! What is known about one optimum.

use std::fmt;

use super::{Solution, Solved};

/// What is known about an optimum: it lies from `lower` to `best`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// No strategy does better.
    pub lower: u64,
    /// A strategy that was found reaches this.
    pub best: u64,
}

impl From<&Solution> for Bounds {
    fn from(solution: &Solution) -> Self {
        Self { lower: solution.lower_bound, best: solution.best }
    }
}

impl Bounds {
    /// Stands for no strategy: none meets the cap on the turns, or none was found.
    pub const NONE: u64 = u64::MAX;

    pub fn of(solved: &Solved) -> Self {
        match *solved {
            Solved::Found(ref solution) => solution.into(),
            Solved::CapTooLow => Self { lower: Self::NONE, best: Self::NONE },
            Solved::CapUndecided { lower_bound } => Self { lower: lower_bound, best: Self::NONE },
        }
    }

    pub fn is_proven(self) -> bool {
        self.lower == self.best
    }

    /// What both say together; `None` if they cannot both be true.
    pub fn join(self, other: Self) -> Option<Self> {
        let joined = Self { lower: self.lower.max(other.lower), best: self.best.min(other.best) };
        (joined.lower <= joined.best).then_some(joined)
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.lower, self.best) {
            (Self::NONE, _) => write!(f, "no strategy meets the cap"),
            (lower, Self::NONE) => write!(f, "the optimum is at least {lower}"),
            (lower, best) => write!(f, "the optimum is from {lower} to {best}"),
        }
    }
}
