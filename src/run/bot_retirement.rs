//! When a bot has broken down so often that the rest of a job is not worth waiting for.
//!
//! Time-outs and crashes in a row are counted for each bot and maker, in the order of the rows, so
//! the rows are the same on any number of threads and in a resumed run. A bot that is retired gets
//! one more try in each later job, and plays on if it does not break down in that.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::advice::Advice;
use crate::game::Outcome;
use crate::order::{grouped, sorted};
use crate::plan::GameJob;
use crate::rows::{Name, Pairing};
use crate::text::listed;
use crate::{Error, Result};

/// After this many time-outs or crashes in a row, a bot is retired.
const MAX_BREAKDOWNS: usize = 20;

/// The record of all bots in a run.
#[derive(Default)]
pub(super) struct Retirements(Mutex<State>);

#[derive(Default)]
struct State {
    /// The time-outs and crashes in a row, by bot and maker.
    breakdowns: HashMap<(Name, Name), usize>,
    /// The jobs that were not played to their end, by pairing and seed.
    abandoned: HashSet<(Pairing, Option<u64>)>,
}

impl State {
    fn in_a_row(&mut self, job: &GameJob) -> &mut usize {
        self.breakdowns.entry((job.breaker.name.clone(), job.maker.name())).or_default()
    }

    fn abandon_if_retired(&mut self, job: &GameJob) {
        if *self.in_a_row(job) >= MAX_BREAKDOWNS {
            self.abandoned.insert((job.pairing(), job.seed));
        }
    }
}

impl Retirements {
    pub(super) fn is_abandoned(&self, job: &GameJob) -> bool {
        job.breaker.is_bot() && self.state().abandoned.contains(&(job.pairing(), job.seed))
    }

    /// Counts a game of a job that is not abandoned, and says whether it gets a row.
    pub(super) fn count(&self, job: &GameJob, outcome: Outcome) -> bool {
        if !job.breaker.is_bot() {
            return true;
        }
        let mut state = self.state();
        let in_a_row = state.in_a_row(job);
        *in_a_row = if matches!(outcome, Outcome::Timeout | Outcome::Crash) { *in_a_row + 1 } else { 0 };
        let gets_row = *in_a_row <= MAX_BREAKDOWNS;
        state.abandon_if_retired(job);
        gets_row
    }

    /// For a job whose rows are missing from an earlier sitting's file: abandons it, if that
    /// sitting had reason to.
    pub(super) fn abandon_if_retired(&self, job: &GameJob) {
        self.state().abandon_if_retired(job);
    }

    /// Fails if a bot was retired, and says where.
    pub(super) fn check(&self) -> Result<()> {
        let state = self.state();
        let by_bot = grouped(state.abandoned.iter().map(|(pairing, _)| (&pairing.breaker, pairing)));
        let sentences: Vec<String> = by_bot
            .iter()
            .map(|(bot, pairings)| format!("`{bot}` played no more {}", places(pairings)))
            .collect();
        if sentences.is_empty() {
            return Ok(());
        }
        let cause = format!(
            "{}, after {MAX_BREAKDOWNS} time-outs or crashes in a row; all else is finished",
            sentences.join("; ")
        );
        Err(Error::Failed(cause).advise(Advice::CheckBot))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Writes `against adversary at 4x6 and 4x7`.
fn places(pairings: &[&Pairing]) -> String {
    const NAMED_CELLS: usize = 3;
    let makers = sorted(pairings.iter().map(|pairing| &pairing.maker));
    let cells = sorted(pairings.iter().map(|pairing| pairing.cell));
    let cells = if cells.len() > NAMED_CELLS { format!("{} cells", cells.len()) } else { listed(cells) };
    format!("against {} at {cells}", listed(makers))
}
