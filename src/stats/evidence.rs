//! Everything that a set of rows says, and which row speaks for a cell and breaker.

use std::collections::{BTreeMap, HashMap};

use super::games::{Games, HardSecret, Series};
use super::optima::Optima;
use super::{BreakerId, MakerId};
use crate::code::Cell;
use crate::game::Measure;
use crate::order::sorted;
use crate::rows::{OptimumRow, Pairing, SummaryRow};
use crate::search::{Objective, Pool};
use crate::strategy::MakerName;

/// A summary row, with its players' names parsed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Summary {
    pub maker: MakerId,
    pub breaker: BreakerId,
    pub row: SummaryRow,
}

impl Summary {
    pub(super) fn new(row: SummaryRow) -> Self {
        Self {
            maker: MakerId::named(&row.pairing.maker),
            breaker: BreakerId::named(&row.pairing.breaker),
            row,
        }
    }

    pub(crate) fn cell(&self) -> Cell {
        self.row.pairing.cell
    }

    /// Over the solved games.
    pub(crate) fn mean(&self, measure: Measure) -> Option<f64> {
        self.row.estimate(measure).map(|estimate| estimate.mean)
    }

    /// The mean, unless it leaves out failed games and so flatters.
    pub(crate) fn complete_mean(&self, measure: Measure) -> Option<f64> {
        if self.row.failures == 0 { self.mean(measure) } else { None }
    }

    /// The longest game of a sample is not the worst case, so only an exact row has one.
    pub(crate) fn worst_case(&self) -> Option<u64> {
        if self.row.exact && self.row.failures == 0 { self.row.max_turns } else { None }
    }

    /// Whether the totals are exactly those over all secrets of the cell.
    pub(super) fn covers_every_secret(&self) -> bool {
        self.row.exact && self.maker.is(MakerName::Every) && self.row.solved() == self.cell().size() as u64
    }

    /// Its own pairing, and then the same with the other maker of uniform secrets.
    fn alike_pairings(&self) -> Vec<Pairing> {
        let mut makers = vec![self.maker.clone()];
        if self.maker.opponent().is_uniform() {
            makers.extend([MakerName::Every.into(), MakerName::Random.into()]);
        }
        makers.iter().map(|maker| pairing(self.cell(), maker, &self.breaker)).collect()
    }
}

/// How a set of rows was made.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Origin {
    /// The version of this program.
    pub version: String,
    pub finished: bool,
    /// The most codes that a cell could have, if that limit dropped a cell.
    pub code_limit: Option<u64>,
    /// The computing time for one game.
    pub seconds_per_game: Vec<(Pairing, f64)>,
}

/// Games, summary and optimum rows in any mix, with one summary for each pairing.
#[derive(Default)]
pub(crate) struct Evidence {
    pub(super) games: Games,
    pub(super) summaries: BTreeMap<Pairing, Summary>,
    pub(super) optima: Optima,
    pub(super) origins: Vec<Origin>,
    pub(super) seconds_per_game: HashMap<Pairing, f64>,
}

impl Evidence {
    /// Whether there is no row of any kind.
    pub(crate) fn is_empty(&self) -> bool {
        self.summaries.is_empty() && !self.has_optima()
    }

    /// One for each cell, maker and breaker, in the order of a file.
    pub(crate) fn summaries(&self) -> impl Iterator<Item = &Summary> {
        self.summaries.values()
    }

    pub(super) fn summary(&self, cell: Cell, maker: &MakerId, breaker: &BreakerId) -> Option<&Summary> {
        self.summaries.get(&pairing(cell, maker, breaker))
    }

    /// The summary against `every` if there is one, and otherwise that against `random`.
    pub(super) fn on_uniform_secrets(&self, cell: Cell, breaker: &BreakerId) -> Option<&Summary> {
        let against = |maker: MakerName| self.summary(cell, &maker.into(), breaker);
        against(MakerName::Every).or_else(|| against(MakerName::Random))
    }

    /// All summaries but those against `random` for which one against `every` stands in.
    pub(crate) fn preferred(&self) -> impl Iterator<Item = &Summary> {
        let every = MakerId::from(MakerName::Every);
        self.summaries().filter(move |it| {
            !it.maker.is(MakerName::Random) || self.summary(it.cell(), &every, &it.breaker).is_none()
        })
    }

    /// The [preferred](Self::preferred) summaries without shuffled orders of ties, unless there is nothing else.
    pub(crate) fn shown(&self) -> impl Iterator<Item = &Summary> {
        let has_only_shuffles = self.summaries().all(|summary| summary.breaker.is_shuffle());
        self.preferred().filter(move |summary| has_only_shuffles || !summary.breaker.is_shuffle())
    }

    /// The cells with a row of any kind, in order.
    pub(crate) fn cells(&self) -> Vec<Cell> {
        sorted(self.summaries().map(Summary::cell).chain(self.solved_cells()))
    }

    pub(crate) fn makers(&self) -> Vec<&MakerId> {
        sorted(self.summaries().map(|summary| &summary.maker))
    }

    pub(crate) fn breakers(&self) -> Vec<&BreakerId> {
        sorted(self.summaries().map(|summary| &summary.breaker))
    }

    /// The tightest bounds that the optimum rows of whole cells give. No other row proves anything.
    pub(crate) fn optima(&self) -> impl Iterator<Item = &OptimumRow> {
        self.optima.of_whole_cells()
    }

    /// The cells with an optimum row, of the whole cell or of a position in it; some several times.
    pub(super) fn solved_cells(&self) -> impl Iterator<Item = Cell> {
        self.optima.cells()
    }

    pub(crate) fn has_optima(&self) -> bool {
        self.solved_cells().next().is_some()
    }

    pub(crate) fn optimum(&self, cell: Cell, objective: Objective, pool: Pool) -> Option<&OptimumRow> {
        self.optima.of_whole_cell(cell, objective, pool)
    }

    /// The mean of perfect play on uniform secrets, if it is proven.
    pub(crate) fn proven_mean(&self, cell: Cell, measure: Measure, pool: Pool) -> Option<f64> {
        self.optimum(cell, objective_of(measure), pool).filter(|row| row.proven())?.mean()
    }

    pub(crate) fn origins(&self) -> &[Origin] {
        &self.origins
    }

    /// The computing time for one game, if it was recorded.
    pub(crate) fn seconds_per_game(&self, summary: &Summary) -> Option<f64> {
        summary.alike_pairings().iter().find_map(|pairing| self.seconds_per_game.get(pairing).copied())
    }

    /// The secrets of the longest games among the games rows, hardest first.
    pub(super) fn hardest_secrets(&self, summary: &Summary) -> &[HardSecret] {
        let series = summary.alike_pairings().iter().find_map(|pairing| self.games.of(pairing));
        series.map_or(&[], |series| &series.hardest)
    }

    /// The games that `summary` sums up, if they were given.
    pub(super) fn games_behind(&self, summary: &Summary) -> Option<&Series> {
        self.games.of(&summary.row.pairing).filter(|series| series.summary() == summary.row)
    }
}

fn pairing(cell: Cell, maker: &MakerId, breaker: &BreakerId) -> Pairing {
    Pairing { cell, maker: maker.name.clone(), breaker: breaker.name.clone() }
}

/// The objective that makes the total of `measure` least.
pub(crate) fn objective_of(measure: Measure) -> Objective {
    match measure {
        Measure::Turns => Objective::Turns,
        Measure::KnownAfter => Objective::KnownAfter,
    }
}

/// The inverse of [`objective_of`]; `None` for the worst case, which is no total.
pub(super) fn measure_of(objective: Objective) -> Option<Measure> {
    match objective {
        Objective::Turns => Some(Measure::Turns),
        Objective::KnownAfter => Some(Measure::KnownAfter),
        Objective::WorstCase => None,
    }
}
