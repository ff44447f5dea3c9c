//! The breakers of a cell, ranked.

use std::cmp::Ordering;

use itertools::Itertools;

use super::{Evidence, HardSecret, Opponent, Summary};
use crate::code::Cell;
use crate::game::Measure;
use crate::order::{grouped, sorted_by};
use crate::search::Pool;
use crate::strategy::MakerName;

/// One breaker's place on a [`Leaderboard`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place {
    /// From 1. Equal results share a rank. `None` if its rows do not give the board's measure.
    pub rank: Option<u64>,
    pub summary: Summary,
    /// Its mean less the proven unrestricted optimum.
    pub above_optimum: Option<f64>,
    /// For an allowed-only breaker, its mean less the proven optimum of that pool.
    pub above_allowed_optimum: Option<f64>,
    /// Empty without games rows, and against the adversary.
    pub hardest: Vec<HardSecret>,
    pub seconds_per_game: Option<f64>,
}

/// The breakers of one cell by their means; those with failures come last, by their share of them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Leaderboard {
    pub cell: Cell,
    pub opponent: Opponent,
    pub measure: Measure,
    pub places: Vec<Place>,
}

impl Leaderboard {
    /// Whether two neighbours are within the intervals of their samples against `maker`.
    pub(crate) fn has_close_ranks(&self, maker: MakerName) -> bool {
        let error = |summary: &Summary| match summary.row.estimate(self.measure) {
            Some(estimate) if summary.maker.is(maker) => estimate.ci95.unwrap_or(0.0),
            _ => 0.0,
        };
        self.places.iter().map(|place| &place.summary).tuple_windows().any(|(above, below)| {
            let means = above.mean(self.measure).zip(below.mean(self.measure));
            means.is_some_and(|(high, low)| (low - high).abs() < error(above).hypot(error(below)))
        })
    }
}

impl Evidence {
    /// Turns, unless some rows have only known-after and none have only turns.
    pub(crate) fn usual_measure(&self) -> Measure {
        let has_only =
            |this, other| self.summaries().any(|it| it.mean(this).is_some() && it.mean(other).is_none());
        if has_only(Measure::KnownAfter, Measure::Turns) && !has_only(Measure::Turns, Measure::KnownAfter) {
            Measure::KnownAfter
        } else {
            Measure::Turns
        }
    }

    /// One for each cell and opponent, the uniform secrets first.
    pub(crate) fn leaderboards(&self, measure: Measure) -> Vec<Leaderboard> {
        let groups =
            grouped(self.shown().map(|summary| ((summary.cell(), summary.maker.opponent()), summary)));
        let mut leaderboards = Vec::new();
        for ((cell, opponent), rivals) in groups {
            let rivals =
                sorted_by(rivals, |a, b| better_first(a, b, measure).then_with(|| a.breaker.cmp(&b.breaker)));
            let place = |summary: &&Summary| {
                let ahead = rivals.partition_point(|rival| better_first(rival, summary, measure).is_lt());
                let rank = (!lacks(summary, measure)).then_some(ahead as u64 + 1);
                self.place(rank, summary, measure)
            };
            leaderboards.push(Leaderboard {
                cell,
                opponent,
                measure,
                places: rivals.iter().map(place).collect(),
            });
        }
        leaderboards
    }

    fn place(&self, rank: Option<u64>, summary: &Summary, measure: Measure) -> Place {
        let mut place = Place {
            rank,
            summary: summary.clone(),
            above_optimum: None,
            above_allowed_optimum: None,
            hardest: Vec::new(),
            seconds_per_game: self.seconds_per_game(summary),
        };
        if summary.maker.opponent().is_uniform() {
            let above = |pool| {
                Some(summary.complete_mean(measure)? - self.proven_mean(summary.cell(), measure, pool)?)
            };
            place.above_optimum = above(Pool::Any);
            if summary.breaker.strategy().is_some_and(|strategy| strategy.pool == Pool::Allowed) {
                place.above_allowed_optimum = above(Pool::Allowed);
            }
            place.hardest = self.hardest_secrets(summary).to_vec();
        }
        place
    }
}

pub(super) fn better_first(a: &Summary, b: &Summary, measure: Measure) -> Ordering {
    let failed_share = |it: &Summary| match it.row.games {
        0 => 1.0,
        games => it.row.failures as f64 / games as f64,
    };
    let mean = |it: &Summary| it.mean(measure).unwrap_or(f64::INFINITY);
    let by_data = lacks(a, measure).cmp(&lacks(b, measure));
    by_data.then(failed_share(a).total_cmp(&failed_share(b))).then(mean(a).total_cmp(&mean(b)))
}

/// Whether it solved games, but counted them only by the other measure.
fn lacks(summary: &Summary, measure: Measure) -> bool {
    summary.row.solved() > 0 && summary.mean(measure).is_none()
}
