//! The fewest turns that each pool is known to reach.

use std::collections::BTreeMap;

use super::evidence::objective_of;
use super::{Evidence, Gap, Gaps, Summary, View};
use crate::code::{Cell, VariantOption};
use crate::game::Measure;
use crate::order::map_of;
use crate::search::Pool;

/// The mean of the best play that is known in one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BestPlay {
    pub mean: f64,
    /// Of a sample.
    pub ci95: Option<f64>,
    /// Whether no strategy does better.
    pub proven: bool,
}

impl Evidence {
    /// In each cell of `view`: the proven optimum, or else the best tree or built-in breaker of `pool`.
    pub(crate) fn best_play(
        &self,
        view: &View<'_>,
        pool: Pool,
        measure: Measure,
    ) -> BTreeMap<Cell, BestPlay> {
        let in_cell = |cell| {
            let optimum =
                self.optimum(cell, objective_of(measure), pool).filter(|_| view.opponent.is_uniform());
            let tree = optimum
                .and_then(|row| Some(BestPlay { mean: row.mean()?, ci95: None, proven: row.proven() }));
            if tree.is_some_and(|tree| tree.proven) {
                return tree;
            }
            let rivals = view.rows_of(cell).filter(|summary| summary.speaks_for(pool, measure));
            let breaker =
                best_row(rivals.collect(), measure).and_then(|summary| summary.row.estimate(measure));
            let breaker = breaker.map(|it| BestPlay { mean: it.mean, ci95: it.ci95, proven: false });
            tree.into_iter().chain(breaker).min_by(|a, b| a.mean.total_cmp(&b.mean))
        };
        map_of(view.cells().filter_map(|cell| Some((cell, in_cell(cell)?))))
    }
}

impl Summary {
    /// Whether it shows what `pool` can do. The pool of a bot is not known, `random:any` wastes
    /// guesses by design, and a mean without the failed games flatters.
    pub(super) fn speaks_for(&self, pool: Pool, measure: Measure) -> bool {
        self.breaker.strategy().is_some_and(|strategy| strategy.pool == pool)
            && !self.breaker.is_wasteful()
            && self.complete_mean(measure).is_some()
    }
}

/// The row with the lowest mean. To displace an exact row, a sample must do so with its whole
/// interval; a shuffled order is chosen only if there is nothing else.
pub(super) fn best_row(rivals: Vec<&Summary>, measure: Measure) -> Option<&Summary> {
    let has_exact = rivals.iter().any(|summary| summary.row.exact);
    let cautious_mean = |summary: &Summary| match summary.row.estimate(measure) {
        Some(estimate) if summary.row.exact || !has_exact => estimate.mean,
        Some(estimate) => estimate.mean + estimate.ci95.unwrap_or(f64::INFINITY),
        None => f64::INFINITY,
    };
    rivals.into_iter().min_by(|a, b| {
        let unshuffled_first = a.breaker.is_shuffle().cmp(&b.breaker.is_shuffle());
        let exact_first = b.row.exact.cmp(&a.row.exact);
        unshuffled_first.then(cautious_mean(a).total_cmp(&cautious_mean(b))).then(exact_first)
    })
}

/// What it costs that a guess must obey the rules for secrets, in the cells that were played with and
/// without free guesses.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FreeGuessGaps {
    /// The best play with pool `any`: without free guesses, less with them.
    pub gaps: Gaps,
    /// Whether both sides are proven optimal. If some cells are, the others are left out.
    pub proven: bool,
}

impl Evidence {
    pub(crate) fn free_guess_gaps(&self, measure: Measure) -> Option<FreeGuessGaps> {
        let views = self.views();
        let uniform = views.iter().filter(|view| view.opponent.is_uniform());
        let best = map_of(uniform.flat_map(|view| self.best_play(view, Pool::Any, measure)));
        let mut pairs = Vec::new();
        for (&cell, &bound) in &best {
            let freed = Cell::new(cell.n(), cell.k(), cell.variant().with(VariantOption::FreeGuesses)).ok();
            if let Some(&free) = freed.filter(|&freed| freed != cell).and_then(|freed| best.get(&freed)) {
                pairs.push((bound.proven && free.proven, gap(cell, bound, free)));
            }
        }
        let proven = pairs.iter().any(|&(proven, _)| proven);
        let gaps = pairs.into_iter().filter(|pair| pair.0 == proven).map(|(_, gap)| gap);
        Some(FreeGuessGaps { gaps: Gaps::new(objective_of(measure), gaps.collect())?, proven })
    }
}

fn gap(cell: Cell, a: BestPlay, b: BestPlay) -> Gap {
    let ci95 = a.ci95.into_iter().chain(b.ci95).reduce(f64::hypot);
    Gap::by_interval(cell, a.mean - b.mean, ci95)
}
