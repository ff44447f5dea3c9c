//! What the restriction to allowed codes costs a perfect player.

use itertools::Itertools;

use super::{Estimator, Evidence};
use crate::Result;
use crate::code::Cell;
use crate::rows::Better;
use crate::search::{Objective, Pool};
use crate::strategy::Strategy;

/// How much is proven of a [`Price`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proof {
    /// It is zero.
    Zero,
    /// It is above zero, and its size is known.
    Size,
    /// It is above zero, by at least [`Price::lower`].
    AtLeast,
    /// It may be zero.
    Open,
    /// No optimum row bears on it.
    Unsolved,
}

/// The allowed-only optimum less the unrestricted one: in turns a game, or for a worst case in turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Price {
    pub cell: Cell,
    pub objective: Objective,
    pub proof: Proof,
    pub lower: f64,
    pub upper: Option<f64>,
    /// Only if its size is not proven.
    pub estimate: Option<PriceEstimate>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PriceEstimate {
    /// The rule's gap, or the proven bound that the gap lies beyond.
    pub turns: f64,
    pub ci95: Option<f64>,
    pub rule: Strategy,
    /// False for a sample that cannot tell the pools apart.
    pub is_decided: bool,
}

impl Price {
    pub(crate) fn is_proven(&self) -> bool {
        matches!(self.proof, Proof::Zero | Proof::Size)
    }

    /// The best single figure: the price itself, or else its estimate.
    pub(crate) fn figure(&self) -> Option<f64> {
        if self.is_proven() { Some(self.lower) } else { self.estimate.map(|estimate| estimate.turns) }
    }

    /// From the first of the `estimators` that played its cell.
    fn estimated(self, estimators: &[Estimator]) -> Self {
        let estimate = estimators.iter().find_map(|estimator| {
            let gap = estimator.gaps.iter().find(|gap| gap.cell == self.cell)?;
            let turns = gap.turns.max(self.lower).min(self.upper.unwrap_or(f64::INFINITY));
            Some(PriceEstimate {
                turns,
                ci95: gap.ci95,
                rule: estimator.rule,
                is_decided: gap.better != Better::Undecided,
            })
        });
        Self { estimate, ..self }
    }
}

impl Evidence {
    /// The price in each cell, however little is known of it.
    pub(crate) fn prices(&self, objective: Objective) -> Result<Vec<Price>> {
        let mut prices = Vec::new();
        for (variant, cells) in &self.cells().into_iter().chunk_by(|cell| cell.variant()) {
            let estimators = self.estimators(variant, objective)?;
            prices.extend(cells.map(|cell| self.price_bounds(cell, objective).estimated(&estimators)));
        }
        Ok(prices)
    }

    /// The [prices](Self::prices) for words and charts, which have no room for an interval: without the
    /// estimates that may be all chance.
    pub(crate) fn prices_to_show(&self, objective: Objective) -> Result<Vec<Price>> {
        let without_chance =
            |price: Price| Price { estimate: price.estimate.filter(|it| it.is_decided), ..price };
        Ok(self.prices(objective)?.into_iter().map(without_chance).collect())
    }

    /// The price without an estimate.
    pub(super) fn price_bounds(&self, cell: Cell, objective: Objective) -> Price {
        let whole =
            self.optimum(cell, objective, Pool::Allowed).zip(self.optimum(cell, objective, Pool::Any));
        // An allowed-only strategy is an unrestricted one too, so no price is below zero.
        let by_whole = whole.map(|(allowed, any)| allowed.bounds.lower.saturating_sub(any.bounds.best));
        let upper = whole.and_then(|(allowed, any)| Some(allowed.best()?.saturating_sub(any.bounds.lower)));
        let by_parts = self.optima.least_price(cell, objective);
        let lower = by_whole.max(by_parts).map(|lower| lower.min(upper.unwrap_or(u64::MAX)));
        let proof = match lower {
            None => Proof::Unsolved,
            Some(0) if upper == lower => Proof::Zero,
            Some(0) => Proof::Open,
            Some(_) if upper == lower => Proof::Size,
            Some(_) => Proof::AtLeast,
        };
        let per_game = |total: u64| match objective {
            Objective::WorstCase => total as f64,
            Objective::Turns | Objective::KnownAfter => total as f64 / cell.size() as f64,
        };
        let lower = lower.map_or(0.0, per_game);
        Price { cell, objective, proof, lower, upper: upper.map(per_game), estimate: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OPTIMA: &str = "n,k,objective,pool,lower_bound,best\n";
    const SUMMARIES: &str = "n,k,maker,breaker,exact,games,total_turns\n";

    /// At 2xK, each side as `lower_bound,best`.
    fn optima(k: u64, objective: Objective, allowed: &str, any: &str) -> String {
        format!("{OPTIMA}2,{k},{objective},allowed,{allowed}\n2,{k},{objective},any,{any}\n")
    }

    /// The totals of a rule at 2xK.
    fn rule(k: u64, rule: &str, allowed: u64, any: u64) -> String {
        let row = |pool, total| format!("2,{k},every,{rule}:{pool},true,{},{total}\n", k * (k - 1));
        format!("{SUMMARIES}{}{}", row("allowed", allowed), row("any", any))
    }

    fn prices(objective: Objective, rows: &[String]) -> Vec<Price> {
        Evidence::from_csv(&rows.concat()).unwrap().prices(objective).unwrap()
    }

    /// 2x9 has 72 codes.
    #[test]
    fn bounds_prove_a_price_only_as_far_as_they_reach() {
        for (objective, allowed, any, lower, upper, proof) in [
            (Objective::Turns, "348,348", "330,330", 0.25, 0.25, Proof::Size),
            (Objective::Turns, "348,366", "312,330", 0.25, 0.75, Proof::AtLeast),
            (Objective::Turns, "330,366", "312,330", 0.0, 0.75, Proof::Open),
            (Objective::Turns, "312,330", "330,348", 0.0, 0.0, Proof::Zero),
            (Objective::WorstCase, "7,7", "6,6", 1.0, 1.0, Proof::Size),
        ] {
            let price = prices(objective, &[optima(9, objective, allowed, any)])[0];
            assert_eq!((price.lower, price.upper, price.proof), (lower, Some(upper), proof));
        }
    }

    #[test]
    fn an_estimate_stays_within_what_is_proven() {
        let figure = |bounds, allowed, any| {
            let rows = [optima(9, Objective::Turns, bounds, "330,330"), rule(9, "entropy", allowed, any)];
            prices(Objective::Turns, &rows)[0].figure()
        };
        assert_eq!(figure("339,352", 348, 330), Some(0.25));
        assert_eq!(figure("348,352", 350, 341), Some(0.25));
        assert_eq!(figure("339,339", 348, 330), Some(0.125));
    }

    #[test]
    fn a_sample_that_decides_nothing_displaces_no_exact_rule_and_is_not_shown() {
        let row = |k, pool, mean| format!("2,{k},sampled:{pool},9,{mean},0.9\n");
        let samples =
            [row(9, "allowed", 4.1), row(9, "any", 4.0), row(10, "allowed", 5.1), row(10, "any", 5.0)];
        let rows =
            rule(9, "entropy", 350, 332) + "n,k,breaker,games,mean_turns,ci95_turns\n" + &samples.concat();
        let evidence = Evidence::from_csv(&rows).unwrap();
        assert!(evidence.prices(Objective::Turns).unwrap()[1].estimate.unwrap().ci95.is_some());
        let shown = evidence.prices_to_show(Objective::Turns).unwrap();
        assert_eq!(shown.iter().map(Price::figure).collect_vec(), [Some(0.25), None]);
    }

    #[test]
    fn one_rule_estimates_all_cells_and_of_several_the_strongest() {
        let rules_used = |rows: &[String]| {
            let estimates = prices(Objective::Turns, rows).into_iter().filter_map(|price| price.estimate);
            estimates.map(|estimate| estimate.rule.rule.to_string()).collect_vec()
        };
        let mut rows = Vec::from([rule(9, "minimax", 352, 332), rule(9, "entropy", 380, 340)]);
        assert_eq!(rules_used(&rows), ["minimax"]);
        rows.push(rule(10, "entropy", 483, 451));
        assert_eq!(rules_used(&rows), ["entropy", "entropy"]);
    }
}
