//! What an unfinished search knows, in the form that outlasts its process, and when that is saved.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::course::Widening;
use super::fingerprint::Fingerprint;
use super::table::Known;
use super::{Pieces, Solution};
use crate::Result;

/// The positions that are saved, the largest first. Smaller ones are soon solved again.
pub(super) const MOST_SAVED: usize = 1 << 20;

/// Quick searches are never saved. The interval doubles from here.
const FIRST_INTERVAL: Duration = Duration::from_secs(2);

/// With the time that saving takes, this stays within a minute.
pub(super) const LONGEST_INTERVAL: Duration = Duration::from_secs(40);

/// All that a later sitting needs to go on with a search.
#[derive(Clone, Serialize, Deserialize)]
pub struct SavedState {
    /// What was being searched. Under a cap, the worst case comes first.
    pub(super) problem: String,
    pub(super) lower_bound: u64,
    /// The best tree, as JSON.
    pub(super) tree: String,
    pub(super) widening: Widening,
    /// Always `None`. It lets the states of earlier releases be read, where a shard kept its bounds here.
    pub(super) unused: Option<(usize, usize, Fingerprint, Vec<u32>)>,
    pub(super) positions: Vec<(Fingerprint, Known)>,
}

impl SavedState {
    /// To be raised when a field or a fingerprint changes its meaning.
    pub const VERSION: u32 = 1;
}

/// Keeps a search's progress. It also gets the solution so far, unless a cap has left it without one.
pub type Save<'a> = &'a dyn Fn(&SavedState, &Pieces, Option<&Solution>) -> Result<()>;

/// When the search next stops to save.
pub(super) struct SaveSchedule {
    interval: Duration,
    pub next: Duration,
    /// The size of the table at the last save.
    positions: usize,
}

impl SaveSchedule {
    pub(super) fn start(now: Duration) -> Self {
        Self { interval: FIRST_INTERVAL, next: now + FIRST_INTERVAL, positions: 0 }
    }

    /// Notes a save of a table with so many `positions`.
    pub(super) fn advance(&mut self, now: Duration, positions: usize) {
        self.interval *= 2;
        // In a huge cell, one position can take longer than any fixed interval.
        if positions != self.positions {
            self.interval = self.interval.min(LONGEST_INTERVAL);
        }
        self.positions = positions;
        self.next = now + self.interval;
    }
}
