//! Where each kind of row stands in its file, and what two rows in one place mean.

use std::cmp::Ordering;

use crate::rows::{ComparisonRow, GameRow, OptimumRow, Record, Row, SummaryRow};

/// A kind of row that has a fixed place in its file.
pub(crate) trait Stored: Record + Clone + PartialEq {
    /// `None` for a row of another kind.
    fn from_row(row: Row) -> Option<Self>;

    fn order(&self, other: &Self) -> Ordering;

    /// Whether two rows in this place speak of the same thing.
    fn is_identified(&self) -> bool {
        true
    }

    fn as_game(&self) -> Option<&GameRow> {
        None
    }

    /// Takes in another row about the same thing; false if the two conflict.
    fn absorb(&mut self, other: &Self) -> bool {
        self == other
    }
}

impl Stored for GameRow {
    fn from_row(row: Row) -> Option<Self> {
        row.try_as_game()
    }

    fn order(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }

    fn is_identified(&self) -> bool {
        self.is_numbered()
    }

    fn as_game(&self) -> Option<&GameRow> {
        Some(self)
    }

    /// One copy may say more than the other, as when only one sweep recorded the moves.
    fn absorb(&mut self, other: &Self) -> bool {
        if self == other {
            return true;
        }
        let completed = self.completed_by(other);
        let is_same_game = completed == other.completed_by(self);
        if is_same_game {
            *self = completed;
        }
        is_same_game
    }
}

impl Stored for SummaryRow {
    fn from_row(row: Row) -> Option<Self> {
        row.try_as_summary().map(|row| *row)
    }

    fn order(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl Stored for ComparisonRow {
    fn from_row(row: Row) -> Option<Self> {
        row.try_as_comparison().map(|row| *row)
    }

    fn order(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl Stored for OptimumRow {
    fn from_row(row: Row) -> Option<Self> {
        row.try_as_optimum().map(|row| *row)
    }

    fn order(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }

    /// Two searches of different length are both right as long as their bounds overlap.
    fn absorb(&mut self, other: &Self) -> bool {
        let Some(bounds) = self.bounds.join(other.bounds) else { return false };
        self.bounds = bounds;
        true
    }
}
