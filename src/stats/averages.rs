//! The breakers over many cells at once.

use itertools::Itertools;

use super::{BreakerId, Summary, View, mean, total, with_choices};
use crate::code::Cell;
use crate::game::Measure;
use crate::order::sorted_by;

/// One breaker's figures, averaged over cells that each weigh the same. A figure that one of the
/// cells lacks is `None`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Average {
    pub breaker: BreakerId,
    pub turns: Option<f64>,
    /// Half the width of the 95% interval of the measure that ranks it.
    pub ci95: Option<f64>,
    pub known_after: Option<f64>,
    pub failures: u64,
}

/// The breakers compared on the cells that all of them played, since large cells take more turns.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Averages {
    pub cells: Vec<Cell>,
    /// The best first; breakers with failures come last.
    pub breakers: Vec<Average>,
}

impl View<'_> {
    /// `None` if the breakers share no cell.
    pub(crate) fn averages(&self, ranked_by: Measure) -> Option<Averages> {
        let breakers = self.breakers();
        let shared = self.cells_played().filter(|&cell| self.rows_of(cell).count() == breakers.len());
        let cells = with_choices(shared, |&cell| cell);
        if cells.is_empty() {
            return None;
        }
        let rows_of = |breaker| cells.iter().filter_map(|&cell| self.row(cell, breaker)).collect_vec();
        let averages = breakers.iter().map(|breaker| Average::new(breaker, &rows_of(breaker), ranked_by));
        let figure = |average: &Average| match ranked_by {
            Measure::Turns => average.turns.unwrap_or(f64::INFINITY),
            Measure::KnownAfter => average.known_after.unwrap_or(f64::INFINITY),
        };
        let breakers = sorted_by(averages, |a, b| {
            (a.failures > 0).cmp(&(b.failures > 0)).then(figure(a).total_cmp(&figure(b)))
        });
        Some(Averages { cells, breakers })
    }
}

impl Average {
    fn new(breaker: &BreakerId, rows: &[&Summary], ranked_by: Measure) -> Self {
        let average = |figure: &dyn Fn(&Summary) -> Option<f64>| {
            mean(rows.iter().map(|summary| figure(summary)).collect::<Option<Vec<f64>>>()?)
        };
        let exact = rows.iter().all(|summary| summary.row.exact);
        // The cells are sampled independently, so their squared errors add up.
        let squared_error = average(&|it| {
            if it.row.exact { Some(0.0) } else { Some(it.row.estimate(ranked_by)?.ci95?.powi(2)) }
        });
        Self {
            breaker: breaker.clone(),
            turns: average(&|summary| summary.mean(Measure::Turns)),
            ci95: if exact { None } else { squared_error.map(|error| (error / rows.len() as f64).sqrt()) },
            known_after: average(&|summary| summary.mean(Measure::KnownAfter)),
            failures: total(rows.iter().map(|summary| summary.row.failures)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Evidence;

    #[test]
    fn only_cells_that_all_played_count() {
        let rows =
            "1,3,a,9,1,0\n1,3,b,9,3,0\n2,3,a,9,4,0.3\n2,3,b,9,2,0\n2,4,a,9,3,0.4\n2,4,b,9,3,0\n2,5,b,9,9,0\n";
        let evidence =
            Evidence::from_csv(&format!("n,k,breaker,games,mean_turns,ci95_turns\n{rows}")).unwrap();
        let averages = evidence.views()[0].averages(Measure::Turns).unwrap();
        let figures = averages.breakers.iter().map(|it| (&*it.breaker.name, it.turns, it.ci95)).collect_vec();
        assert_eq!(averages.cells.len(), 2);
        assert_eq!(figures, [("b", Some(2.5), Some(0.0)), ("a", Some(3.5), Some(0.25))]);
    }
}
