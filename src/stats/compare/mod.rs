//! One breaker against another, cell by cell.

mod caveats;
#[cfg(test)]
mod tests;

pub(crate) use caveats::{Caveat, Doubt};
use strum::VariantArray;

use super::games::{Differences, PairedGames};
use super::student::{ALPHA, Spread, holm};
use super::{BreakerId, Evidence, MakerId, Summary};
use crate::Result;
use crate::game::Measure;
use crate::order::{grouped, sorted_by_key};
use crate::rows::{Better, ComparisonRow, Method};

/// Two summaries of one cell, to be compared.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RowPair<'a> {
    pub a: &'a Summary,
    pub b: &'a Summary,
}

impl Evidence {
    /// Each of `breakers` as A against `b`, on both measures, in the order of a file.
    pub(crate) fn compare(&self, breakers: &[&BreakerId], b: &BreakerId) -> Result<Vec<ComparisonRow>> {
        let pairs: Vec<RowPair<'_>> = breakers.iter().flat_map(|a| self.row_pairs(a, b)).collect();
        let mut rows = self.test_pairs(&pairs, Measure::VARIANTS)?;
        rows.retain(|row| row.measure == Measure::Turns || !row.cell.is_large());
        Ok(sorted_by_key(rows, ComparisonRow::key))
    }

    /// The rows of `a` and `b` with a cell and maker in common. Where they share neither `every` nor
    /// `random`, one's row against `every` meets the other's against `random`: both measure one mean.
    fn row_pairs(&self, a: &BreakerId, b: &BreakerId) -> Vec<RowPair<'_>> {
        let of_a = self.summaries().filter(|summary| summary.breaker == *a);
        let partner = |of_a: &Summary| self.summary(of_a.cell(), &of_a.maker, b);
        let mut pairs: Vec<_> = of_a.filter_map(|a| Some(RowPair { a, b: partner(a)? })).collect();
        for cell in self.cells() {
            let has_met =
                pairs.iter().any(|pair| pair.a.cell() == cell && pair.maker().opponent().is_uniform());
            if !has_met
                && let Some(a) = self.on_uniform_secrets(cell, a)
                && let Some(b) = self.on_uniform_secrets(cell, b)
            {
                pairs.push(RowPair { a, b });
            }
        }
        pairs
    }

    /// A row for each pair and measure, in that order. The sampled rows of one maker and measure
    /// are one family of tests.
    pub(super) fn test_pairs(
        &self,
        pairs: &[RowPair<'_>],
        measures: &[Measure],
    ) -> Result<Vec<ComparisonRow>> {
        let mut rows = Vec::new();
        for pair in pairs {
            let games = match (self.games_behind(pair.a), self.games_behind(pair.b)) {
                (Some(a), Some(b)) => PairedGames::of(a, b)?,
                _ => None,
            };
            for &measure in measures {
                rows.push(pair.test(measure, games.map(|games| games.differences(measure))));
            }
        }
        let tests = rows.iter_mut().filter_map(|row| Some(((&row.maker, row.measure), row.p_holm.as_mut()?)));
        grouped(tests).into_iter().for_each(|(_, family)| holm(family));
        for (index, row) in rows.iter_mut().enumerate() {
            row.better = pairs[index / measures.len()].decide(row);
        }
        Ok(rows)
    }
}

/// Whether the difference is more than sampling explains.
fn is_significant(row: &ComparisonRow) -> bool {
    row.exact || row.p_holm.is_some_and(|p| p < ALPHA)
}

impl RowPair<'_> {
    /// `random` where one side met that and the other `every`.
    fn maker(&self) -> &MakerId {
        (&self.a.maker).max(&self.b.maker)
    }

    /// The row as it is before Holm's adjustment.
    fn test(self, measure: Measure, paired: Option<Differences>) -> ComparisonRow {
        let Self { a, b } = self;
        let between_means = a.mean(measure).zip(b.mean(measure)).map(|(a, b)| a - b);
        let paired = between_means.and(paired);
        let method = self.method(paired.is_some());
        let mean_difference = paired.map_or(between_means, |paired| paired.values.mean());
        let spread = match paired {
            _ if method == Method::Exact => None,
            Some(paired) => Spread::of_values(&paired.values),
            None => Spread::between_rows(&a.row, &b.row, measure),
        };
        let test = spread.zip(mean_difference).and_then(|(spread, difference)| spread.test(difference));
        let pairs = paired.map(|paired| paired.pairs);
        let left_out = |side: &Summary| match pairs {
            Some(pairs) => side.row.games.saturating_sub(pairs.count()),
            None => side.row.failures,
        };
        ComparisonRow {
            cell: a.cell(),
            maker: self.maker().name.clone(),
            a: a.breaker.name.clone(),
            b: b.breaker.name.clone(),
            measure,
            exact: method == Method::Exact,
            mean_difference,
            ci95: test.map(|test| test.ci95),
            p_value: test.map(|test| test.p),
            p_holm: test.map(|test| test.p),
            pairs,
            better: Better::Undecided,
            method,
            a_left_out: left_out(a),
            b_left_out: left_out(b),
        }
    }

    fn method(self, is_paired: bool) -> Method {
        match (self.a.row.exact, self.b.row.exact) {
            (true, true) => Method::Exact,
            _ if is_paired => Method::Paired,
            (false, false) => Method::Welch,
            _ => Method::OneSample,
        }
    }

    /// A breaker with failures never beats or equals one without by the games that it did solve.
    fn decide(self, row: &ComparisonRow) -> Better {
        if !is_significant(row) {
            return Better::Undecided;
        }
        let a_fails = self.a.row.failures > 0;
        let b_fails = self.b.row.failures > 0;
        match row.mean_difference {
            Some(difference) if difference < 0.0 && (b_fails || !a_fails) => Better::A,
            Some(difference) if difference > 0.0 && (a_fails || !b_fails) => Better::B,
            Some(0.0) if a_fails == b_fails => Better::Equal,
            _ => Better::Undecided,
        }
    }
}
