//! How a figure changes as N or K grows.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::mean;
use crate::code::Cell;
use crate::order::{grouped, sorted, sorted_by_key};

/// The side of the board that varies, while the other stays fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub(crate) enum Along {
    K,
    N,
}

impl Along {
    pub(crate) const BOTH: [Self; 2] = [Self::K, Self::N];

    pub(crate) fn of(self, cell: Cell) -> usize {
        if self == Self::K { cell.k() } else { cell.n() }
    }

    pub(crate) fn other(self) -> Self {
        if self == Self::K { Self::N } else { Self::K }
    }

    /// The `cells` of one variant, in lines on which only this side varies. A line has two cells or
    /// more. Of more than `most` lines, the longest are kept.
    pub(crate) fn lines(self, cells: impl IntoIterator<Item = Cell>, most: usize) -> Vec<Vec<Cell>> {
        let fixed = |line: &Vec<Cell>| self.other().of(line[0]);
        let by_other = grouped(sorted(cells).into_iter().map(|cell| (self.other().of(cell), cell)));
        let lines = by_other.into_iter().map(|(_, line)| line).filter(|line| line.len() > 1);
        // Of equally long lines, those with few positions and many colours show the most.
        let longest_first = sorted_by_key(lines, |line| std::cmp::Reverse((line.len(), line[0].k())));
        sorted_by_key(longest_first.into_iter().take(most), fixed)
    }
}

/// The change of a figure from one cell to a later one on its line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Step {
    pub from: Cell,
    pub to: Cell,
    /// For each colour or position that is added.
    pub slope: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trend {
    /// Over the steps between all neighbouring cells.
    pub mean_slope: f64,
    /// Of the lines, each from end to end.
    pub flattest: Step,
    pub steepest: Step,
    /// The longest line, which stands for the others.
    pub line: Vec<Cell>,
    /// Between its neighbours.
    pub steps: Vec<Step>,
}

impl Trend {
    /// `None` if no two cells are on one line.
    pub(crate) fn new(figures: &BTreeMap<Cell, f64>, along: Along) -> Option<Self> {
        let step = |from: Cell, to: Cell| {
            let added = (along.of(to) - along.of(from)) as f64;
            Step { from, to, slope: (figures[&to] - figures[&from]) / added }
        };
        let steps_of = |line: &[Cell]| line.windows(2).map(|pair| step(pair[0], pair[1])).collect_vec();
        let lines = along.lines(figures.keys().copied(), usize::MAX);
        let whole_lines = lines.iter().map(|line| step(line[0], line[line.len() - 1]));
        let (flattest, steepest) = whole_lines.minmax_by_key(|whole| whole.slope).into_option()?;
        let mean_slope = mean(lines.iter().flat_map(|line| steps_of(line)).map(|step| step.slope))?;
        let line = along.lines(figures.keys().copied(), 1).pop()?;
        Some(Self { mean_slope, flattest, steepest, steps: steps_of(&line), line })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::Variant;

    fn cell(n: usize, k: usize) -> Cell {
        Cell::new(n, k, Variant::default()).unwrap()
    }

    #[test]
    fn a_slope_is_for_one_colour_or_position() {
        let figures = [(cell(2, 4), 1.0), (cell(2, 6), 3.0), (cell(2, 7), 3.5), (cell(3, 6), 2.0)].into();
        let along_k = Trend::new(&figures, Along::K).unwrap();
        assert_eq!((along_k.mean_slope, along_k.line.len()), (0.75, 3));
        let along_n = Trend::new(&figures, Along::N).unwrap();
        assert_eq!(along_n.steps, [Step { from: cell(2, 6), to: cell(3, 6), slope: -1.0 }]);
        assert_eq!(Trend::new(&[(cell(2, 4), 1.0), (cell(3, 5), 2.0)].into(), Along::K), None);
    }
}
