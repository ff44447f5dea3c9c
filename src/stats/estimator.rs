//! A rule's gap as an estimate of the price, and how well it does where the price is proven.

use super::evidence::measure_of;
use super::{Evidence, Gap, mean};
use crate::Result;
use crate::code::Variant;
use crate::order::sorted_by;
use crate::rows::Better;
use crate::search::Objective;
use crate::strategy::Strategy;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Estimator {
    pub rule: Strategy,
    /// In the cells whose price is not proven.
    pub gaps: Vec<Gap>,
    /// In the others: the gap less the price.
    pub errors: Vec<Gap>,
}

impl Estimator {
    /// `None` if the rule played in no solved cell.
    pub(crate) fn mean_error(&self) -> Option<f64> {
        mean(self.errors.iter().map(|error| error.turns.abs()))
    }

    pub(crate) fn largest_error(&self) -> Option<&Gap> {
        self.errors.iter().max_by(|a, b| a.turns.abs().total_cmp(&b.turns.abs()))
    }
}

impl Evidence {
    /// The rules that can estimate some price of `variant`, the best first: the one that decides the most
    /// cells, so that one chart needs few methods, and then the one that plays them best. The error on
    /// solved cells would choose badly, since a rule that is right in small cells may be weak in large ones.
    pub(crate) fn estimators(&self, variant: Variant, objective: Objective) -> Result<Vec<Estimator>> {
        // The rules' gaps say little about a worst case.
        let Some(measure) = measure_of(objective) else { return Ok(Vec::new()) };
        let views = self.views();
        let Some(view) = views.iter().find(|it| it.variant == variant && it.opponent.is_uniform()) else {
            return Ok(Vec::new());
        };
        let price = |gap: &Gap| self.price_bounds(gap.cell, objective);
        let mut estimators = Vec::new();
        for rule in self.rule_gaps(&[view], objective)? {
            let (solved, gaps): (Vec<Gap>, Vec<Gap>) =
                rule.gaps.cells.iter().partition(|gap| price(gap).is_proven());
            let errors = solved.iter().map(|gap| Gap { turns: gap.turns - price(gap).lower, ..*gap });
            estimators.push(Estimator { rule: rule.unrestricted, gaps, errors: errors.collect() });
        }
        estimators.retain(|estimator| !estimator.gaps.is_empty());
        let total = |it: &Estimator| -> f64 {
            it.gaps.iter().filter_map(|gap| view.row(gap.cell, &it.rule.into())?.mean(measure)).sum()
        };
        let decided = |it: &Estimator| it.gaps.iter().filter(|gap| gap.better != Better::Undecided).count();
        let cover = |it: &Estimator| (decided(it), it.gaps.len());
        Ok(sorted_by(estimators, |a, b| cover(b).cmp(&cover(a)).then(total(a).total_cmp(&total(b)))))
    }
}
