//! The rows that one chart or table can set side by side: one variant, and one opponent.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::{BreakerId, Evidence, Opponent, RowPair, Summary, mean};
use crate::code::{Cell, Variant};
use crate::game::Measure;
use crate::order::{grouped, map_of, sorted, sorted_by, sorted_by_key};
use crate::search::Ties;

/// A breaker is far behind if it trails the best by this many times what the median one does...
const FAR_BEHIND_FACTOR: f64 = 6.0;
/// ...and by more turns than this.
const FAR_BEHIND_TURNS: f64 = 0.3;

/// The most cells that are featured.
const FEATURED: usize = 3;

#[derive(Clone)]
pub(crate) struct View<'a> {
    pub variant: Variant,
    pub opponent: Opponent,
    /// In order. One that has only optimum rows has no breakers.
    cells: Vec<Cell>,
    /// By cell, and then by breaker.
    rows: Vec<&'a Summary>,
}

impl Evidence {
    /// Every view with data; for each variant, that of uniform secrets comes first.
    pub(crate) fn views(&self) -> Vec<View<'_>> {
        let played = self.shown().map(|row| (row.cell(), row.maker.opponent(), Some(row)));
        let solved = self.solved_cells().map(|cell| (cell, Opponent::UniformSecrets, None));
        let entries =
            played.chain(solved).map(|(cell, opponent, row)| ((cell.variant(), opponent), (cell, row)));

        let mut views = Vec::new();
        for ((variant, opponent), entries) in grouped(entries) {
            let cells = sorted(entries.iter().map(|&(cell, _)| cell));
            let rows = entries.iter().filter_map(|&(_, row)| row);
            let rows = sorted_by_key(rows, |&row| (row.cell(), &row.breaker));
            views.push(View { variant, opponent, cells, rows });
        }
        views
    }
}

impl<'a> View<'a> {
    /// The part with these breakers.
    pub(crate) fn only(&self, keeps: impl Fn(&BreakerId) -> bool) -> Self {
        let mut part = self.clone();
        part.rows.retain(|row| keeps(&row.breaker));
        part
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().copied()
    }

    /// The [cells](Self::cells) but those that have only an optimum.
    pub(crate) fn cells_played(&self) -> impl Iterator<Item = Cell> {
        self.rows().map(Summary::cell).dedup()
    }

    pub(crate) fn row(&self, cell: Cell, breaker: &BreakerId) -> Option<&'a Summary> {
        let place = self.rows.binary_search_by_key(&(cell, breaker), |row| (row.cell(), &row.breaker));
        place.ok().map(|place| self.rows[place])
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &'a Summary> {
        self.rows.iter().copied()
    }

    pub(crate) fn rows_of(&self, cell: Cell) -> impl Iterator<Item = &'a Summary> {
        let start = self.rows.partition_point(|row| row.cell() < cell);
        self.rows[start..].iter().copied().take_while(move |row| row.cell() == cell)
    }

    /// The rows of `a` and `b` in each cell that both played.
    pub(crate) fn pairs(&self, a: &BreakerId, b: &BreakerId) -> Vec<RowPair<'a>> {
        self.cells()
            .filter_map(|cell| Some(RowPair { a: self.row(cell, a)?, b: self.row(cell, b)? }))
            .collect()
    }

    /// The built-in breakers by rule, with the two pools of each together; then the others by name.
    pub(crate) fn breakers(&self) -> Vec<&'a BreakerId> {
        let by_name = sorted(self.rows().map(|summary| &summary.breaker));
        let rule =
            |breaker: &BreakerId| breaker.strategy().map(|it| (it.rule, it.ties != Ties::AllowedFirst));
        sorted_by_key(by_name, |breaker| (rule(breaker).is_none(), rule(breaker)))
    }

    /// The lowest mean of each cell, among the breakers without failures.
    pub(crate) fn best_means(&self, measure: Measure) -> BTreeMap<Cell, f64> {
        let best = |cell| self.rows_of(cell).filter_map(|it| it.complete_mean(measure)).reduce(f64::min);
        map_of(self.cells().filter_map(|cell| Some((cell, best(cell)?))))
    }

    /// How far each breaker trails the best one, on average over its cells. The nearest come first,
    /// and those with failures last.
    pub(crate) fn distances_from_best(&self, measure: Measure) -> Vec<(&'a BreakerId, f64)> {
        let best_means = self.best_means(measure);
        let distance = |breaker: &BreakerId| {
            mean(
                best_means
                    .iter()
                    .filter_map(|(&cell, best)| Some(self.row(cell, breaker)?.mean(measure)? - best)),
            )
        };
        let distances = self.breakers().into_iter().filter_map(|breaker| Some((breaker, distance(breaker)?)));
        let failing = sorted(self.rows().filter(|it| it.row.failures > 0).map(|it| &it.breaker));
        let nearest_first = sorted_by(distances, |(_, a), (_, b)| a.total_cmp(b));
        sorted_by_key(nearest_first, |(breaker, _)| failing.binary_search(breaker).is_ok())
    }

    /// The part with these cells.
    pub(crate) fn only_cells(&self, cells: &[Cell]) -> Self {
        let mut part = self.clone();
        part.cells.retain(|cell| cells.contains(cell));
        part.rows.retain(|row| cells.contains(&row.cell()));
        part
    }

    /// The part with the best `count` breakers. Bots get at least half of the places, since the
    /// built-in breakers are only there to measure them by.
    pub(crate) fn best_few(&self, measure: Measure, count: usize) -> Self {
        let ranked = self.distances_from_best(measure).into_iter().map(|(breaker, _)| breaker);
        let (built_in, mut bots): (Vec<_>, Vec<_>) = ranked.partition(|breaker| breaker.strategy().is_some());
        bots.truncate(count - built_in.len().min(count / 2));
        let kept = bots.into_iter().chain(built_in).take(count).collect_vec();
        self.only(|breaker| kept.contains(&breaker))
    }

    /// The breakers so weak that on their scale the others would all look alike.
    pub(crate) fn far_behind(&self, measure: Measure) -> Vec<&'a BreakerId> {
        let distances = self.distances_from_best(measure);
        let limit = match distances.len() {
            0 | 1 => return Vec::new(),
            2 => f64::INFINITY,
            count => FAR_BEHIND_TURNS.max(FAR_BEHIND_FACTOR * distances[(count - 1) / 2].1),
        };
        let weak =
            distances.into_iter().filter(|&(breaker, distance)| distance > limit || breaker.is_wasteful());
        weak.map(|(breaker, _)| breaker).collect()
    }

    /// The cells that get charts of their own, the best known first. Of those that the most
    /// breakers played, they are MOO's 4x10, Mastermind's 4x6 and the largest.
    pub(crate) fn featured_cells(&self) -> Vec<Cell> {
        let fullest = self.cells_played().max_set_by_key(|&cell| self.rows_of(cell).count());
        let mut cells = sorted_by_key(fullest, |&cell| Reverse((cell.n(), cell.k())));
        let largest = cells.first().copied();
        let is_classic = |cell: Cell| matches!((cell.n(), cell.k()), (4, 6 | 10));
        if cells.len() > FEATURED {
            cells.retain(|&cell| is_classic(cell) || Some(cell) == largest);
        }
        sorted_by_key(cells, |&cell| !is_classic(cell))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_breaker_that_dwarfs_the_others_is_far_behind() {
        for (means, expected) in [
            (&[4.0, 4.02, 4.1, 5.0][..], &["b3"][..]),
            (&[4.0, 4.01, 4.2], &[]),
            (&[4.0, 5.0, 6.0], &[]),
            (&[4.0, 9.0], &[]),
        ] {
            let rows = means.iter().enumerate().map(|(index, mean)| format!("4,6,b{index},100,{mean}\n"));
            let evidence =
                Evidence::from_csv(&format!("n,k,breaker,games,mean_turns\n{}", rows.format(""))).unwrap();
            let far_behind = evidence.views()[0].far_behind(Measure::Turns);
            assert_eq!(far_behind.iter().map(|breaker| &*breaker.name).collect_vec(), expected, "{means:?}");
        }
    }
}
