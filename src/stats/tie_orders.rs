//! How much of a gap between the pools is only the order in which ties are settled.

use super::Evidence;
use super::sample::Moments;
use crate::code::Cell;
use crate::game::Measure;
use crate::order::grouped;
use crate::search::{Pool, Ties};
use crate::strategy::{MakerName, Rule, Strategy};

/// One rule's gap in one cell, allowed-only less unrestricted, over shuffled orders of ties.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ShuffledGap {
    pub cell: Cell,
    pub rule: Rule,
    /// The `shuffle-S` orders that have exact rows in both pools.
    pub orders: u64,
    /// The mean gap over those orders, in turns.
    pub mean: f64,
    /// Half the width of its 95% interval, over the orders.
    pub ci95: Option<f64>,
    /// The gap with the default order.
    pub default: Option<f64>,
}

impl ShuffledGap {
    /// Whether the default order favours one pool, and the shuffles clearly the other.
    pub(crate) fn misleads(&self) -> bool {
        self.default.is_some_and(|gap| gap * self.mean < 0.0)
            && self.ci95.is_some_and(|ci95| self.mean.abs() > ci95)
    }
}

impl Evidence {
    /// By rule and then by cell, wherever N > 1 and some order was evaluated in both pools.
    pub(crate) fn shuffled_gaps(&self, measure: Measure) -> Vec<ShuffledGap> {
        let mut totals = Vec::new();
        for summary in self.summaries().filter(|it| it.cell().n() > 1 && it.maker.is(MakerName::Every)) {
            if let Some(Strategy { rule, pool: Pool::Any, ties: ties @ Ties::Shuffle(_) }) =
                summary.breaker.strategy()
                && let Some(gap) = self.total_gap(summary.cell(), rule, ties, measure)
            {
                totals.push(((rule, summary.cell()), gap));
            }
        }
        let per_game = |((rule, cell), totals): ((Rule, Cell), Vec<i64>)| {
            let totals = Moments::from_iter(totals);
            let games = cell.size() as f64;
            let default = self.total_gap(cell, rule, Ties::AllowedFirst, measure);
            Some(ShuffledGap {
                cell,
                rule,
                orders: totals.count(),
                mean: totals.mean()? / games,
                ci95: totals.ci95().map(|ci95| ci95 / games),
                default: default.map(|total| total as f64 / games),
            })
        };
        grouped(totals).into_iter().filter_map(per_game).collect()
    }

    /// The gap between the totals over all secrets.
    fn total_gap(&self, cell: Cell, rule: Rule, ties: Ties, measure: Measure) -> Option<i64> {
        let total = |pool| {
            let summary = self.summary(cell, &MakerName::Every.into(), &Strategy { rule, pool, ties }.into());
            Some(summary.filter(|it| it.covers_every_secret())?.row.estimate(measure)?.total as i64)
        };
        Some(total(Pool::Allowed)? - total(Pool::Any)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::testing::distinct;
    use crate::rows::{Format, render};

    #[test]
    fn at_4x8_the_default_order_and_the_shuffles_favour_opposite_pools() {
        let orders = (1..=16).map(|order| format!(":shuffle-{order}")).chain([String::new()]);
        let names = orders.flat_map(|ties| ["allowed", "any"].map(|pool| format!("minimax:{pool}{ties}")));
        let rows: Vec<_> = names.map(|name| crate::evaluate(distinct(4, 8), &name).unwrap()).collect();
        let evidence = Evidence::from_csv(&render(&rows, Format::Csv)).unwrap();

        let [gap] = evidence.shuffled_gaps(Measure::Turns)[..] else { panic!("one rule played in one cell") };
        let means: Vec<f64> = rows.iter().map(|row| row.turns.unwrap().mean).collect();
        let gaps: Vec<f64> = means.chunks(2).map(|pools| pools[0] - pools[1]).collect();
        assert_eq!(gap.orders, 16);
        assert!((gap.mean - gaps[..16].iter().sum::<f64>() / 16.0).abs() < 1e-12);
        assert!((gap.default.unwrap() - gaps[16]).abs() < 1e-12);
        assert!(gap.misleads(), "{gap:?}");

        assert_eq!(evidence.leaderboards(Measure::Turns)[0].places.len(), 2);
    }
}
