//! What the restriction to allowed codes costs real breakers: allowed-only less unrestricted.

use itertools::Itertools;

use super::best_play::best_row;
use super::evidence::measure_of;
use super::{Evidence, Gaps, RowPair, Summary, View};
use crate::Result;
use crate::game::Measure;
use crate::order::sorted_by_key;
use crate::search::{Objective, Pool, Ties};
use crate::strategy::Strategy;

/// One rule in both pools.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RuleGaps {
    /// The rule with pool `any`.
    pub unrestricted: Strategy,
    pub gaps: Gaps,
}

impl Evidence {
    /// Each rule that played in both pools, in some cell of `views` with N > 1.
    pub(crate) fn rule_gaps(&self, views: &[&View<'_>], objective: Objective) -> Result<Vec<RuleGaps>> {
        let played = views.iter().flat_map(|view| view.breakers()).filter_map(|breaker| breaker.strategy());
        let unrestricted = played.filter(|strategy| strategy.pool == Pool::Any).unique();
        let mut rules = Vec::new();
        for unrestricted in sorted_by_key(unrestricted, |it| (it.rule, it.ties == Ties::Lowest)) {
            let gaps =
                self.pool_gaps(views, objective, |rivals, pool| row_of_rule(&rivals, unrestricted, pool))?;
            rules.extend(gaps.map(|gaps| RuleGaps { unrestricted, gaps }));
        }
        Ok(rules)
    }

    /// Between the best breakers of the two pools, chosen in each cell.
    pub(super) fn gaps_of_the_best(&self, views: &[&View<'_>], objective: Objective) -> Result<Option<Gaps>> {
        self.pool_gaps(views, objective, |rivals, _| match measure_of(objective) {
            Some(measure) => best_row(rivals, measure),
            None => rivals.into_iter().min_by_key(|summary| summary.worst_case()),
        })
    }

    /// In each cell, `choose` picks one of the rows that can speak for a pool.
    fn pool_gaps<'a>(
        &self,
        views: &[&View<'a>],
        objective: Objective,
        choose: impl Fn(Vec<&'a Summary>, Pool) -> Option<&'a Summary>,
    ) -> Result<Option<Gaps>> {
        let mut pairs = Vec::new();
        for view in views {
            // The one game against the adversary is no worst case, and nor is the longest of a sample.
            let can_speak = |summary: &Summary, pool| match measure_of(objective) {
                Some(measure) => summary.speaks_for(pool, measure),
                None => summary.speaks_for(pool, Measure::Turns) && summary.covers_every_secret(),
            };
            // With N = 1 the pools play alike.
            for cell in view.cells().filter(|cell| cell.n() > 1) {
                let side = |pool| choose(view.rows_of(cell).filter(|it| can_speak(it, pool)).collect(), pool);
                pairs.extend(side(Pool::Allowed).zip(side(Pool::Any)).map(|(a, b)| RowPair { a, b }));
            }
        }
        self.gaps(objective, &pairs)
    }
}

fn row_of_rule<'a>(rows: &[&'a Summary], unrestricted: Strategy, pool: Pool) -> Option<&'a Summary> {
    // Among allowed codes, `lowest` is the default order.
    let same_ties = Strategy { pool, ..unrestricted };
    let default_ties = (pool == Pool::Allowed).then(|| Strategy::new(unrestricted.rule, pool));
    let row_of = |wanted| rows.iter().copied().find(|summary| summary.breaker.strategy() == Some(wanted));
    row_of(same_ties).or_else(|| row_of(default_ties?))
}
