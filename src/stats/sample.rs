//! Summary rows from exact tallies, from random trees and from sampled games.

use super::student::t_quantile;
use crate::game::{Outcome, Start, Tally};
use crate::rows::{Estimate, GameRow, Pairing, SummaryRow};

/// Sums of whole numbers and of their squares. Being exact, they do not depend on the order of rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Moments {
    count: u64,
    sum: i128,
    squares: i128,
}

impl Moments {
    pub(crate) fn add(&mut self, value: i64) {
        self.count += 1;
        self.sum += i128::from(value);
        self.squares += i128::from(value) * i128::from(value);
    }

    fn absorb(&mut self, other: &Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }

    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    pub(crate) fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum as f64 / self.count as f64)
    }

    /// The standard error of the mean; `None` with fewer than two values.
    pub(crate) fn standard_error(&self) -> Option<f64> {
        let count = self.count as f64;
        let spread = i128::from(self.count) * self.squares - self.sum * self.sum;
        (self.count > 1).then(|| (spread as f64 / (count - 1.0)).sqrt() / count)
    }

    /// Half the width of the mean's 95% interval.
    pub(crate) fn ci95(&self) -> Option<f64> {
        self.standard_error().map(|error| error * t_quantile(self.count as f64 - 1.0))
    }
}

impl FromIterator<i64> for Moments {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        let mut moments = Self::default();
        values.into_iter().for_each(|value| moments.add(value));
        moments
    }
}

impl SummaryRow {
    /// The exact row of a deterministic breaker against `every` or `adversary`.
    pub(crate) fn from_tally(pairing: Pairing, tally: &Tally) -> Self {
        let games = tally.games();
        Self {
            start: Start::default(),
            pairing,
            exact: true,
            games,
            failures: 0,
            turns: Estimate::new(tally.turns(), games, None),
            max_turns: (games > 0).then(|| tally.max_turns()),
            known_after: Estimate::new(tally.known_after, games, None),
            total_outside_guesses: Some(tally.outside_guesses),
            histogram: tally.histogram.clone(),
            random_trees: None,
        }
    }

    /// The row of a `random` breaker, from a tally over the same secrets for each random tree. Counts and
    /// totals are summed over the trees; the intervals are those of the trees' means.
    pub(crate) fn from_random_trees(pairing: Pairing, trees: &[Tally]) -> Self {
        let mut sum = Tally::default();
        trees.iter().for_each(|tree| sum.add(tree));
        let secrets = sum.games() as f64 / trees.len() as f64;
        let estimate = |total: fn(&Tally) -> u64| {
            let totals: Moments = trees.iter().map(|tree| total(tree) as i64).collect();
            Estimate::new(total(&sum), sum.games(), totals.ci95().map(|ci95| ci95 / secrets))
        };
        Self {
            exact: false,
            turns: estimate(Tally::turns),
            known_after: estimate(|tally| tally.known_after),
            random_trees: Some(trees.len() as u64),
            ..Self::from_tally(pairing, &sum)
        }
    }
}

/// The games of one pairing, summed as they come.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sample {
    games: u64,
    solved: u64,
    histogram: Vec<u64>,
    turns: Moments,
    known_after: Moments,
    outside_guesses: Moments,
}

impl Sample {
    pub(crate) fn add(&mut self, row: &GameRow) {
        self.games += 1;
        if let Some(outside) = row.outside_guesses {
            self.outside_guesses.add(outside.into());
        }
        if row.outcome != Outcome::Solved {
            return;
        }
        self.solved += 1;
        if let Some(turns @ 1..) = row.turns {
            self.histogram.resize(self.histogram.len().max(turns as usize), 0);
            self.histogram[turns as usize - 1] += 1;
            self.turns.add(turns.into());
        }
        if let Some(known_after) = row.known_after {
            self.known_after.add(known_after.into());
        }
    }

    /// Adds the games of `other`.
    pub(crate) fn absorb(&mut self, other: &Self) {
        self.games += other.games;
        self.solved += other.solved;
        self.histogram.resize(self.histogram.len().max(other.histogram.len()), 0);
        for (sum, games) in self.histogram.iter_mut().zip(&other.histogram) {
            *sum += games;
        }
        self.turns.absorb(&other.turns);
        self.known_after.absorb(&other.known_after);
        self.outside_guesses.absorb(&other.outside_guesses);
    }

    /// The number of games, failures included.
    pub(crate) fn games(&self) -> u64 {
        self.games
    }

    /// The games as a row. A measure that some solved game lacks is left undefined.
    pub(crate) fn summary(&self, pairing: Pairing, exact: bool) -> SummaryRow {
        let estimate = |values: &Moments| {
            let ci95 = if exact { None } else { values.ci95() };
            if values.count == self.solved {
                Estimate::new(values.sum as u64, self.solved, ci95)
            } else {
                None
            }
        };
        let turns = estimate(&self.turns);
        let histogram = if turns.is_some() { self.histogram.clone() } else { Vec::new() };
        let has_outside_guesses = self.outside_guesses.count >= self.solved.max(1);
        SummaryRow {
            start: Start::default(),
            pairing,
            exact,
            games: self.games,
            failures: self.games - self.solved,
            turns,
            max_turns: turns.map(|_| histogram.len() as u64),
            known_after: estimate(&self.known_after),
            total_outside_guesses: has_outside_guesses.then_some(self.outside_guesses.sum as u64),
            histogram,
            random_trees: None,
        }
    }
}
