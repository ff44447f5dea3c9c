//! The answer to the question: is it wise to always guess only allowed codes?

#[cfg(test)]
mod tests;

use itertools::Itertools;

use super::{Evidence, Gaps, OBJECTIVES, Opponent, Price, Proof, RuleGaps, View, objective_of, with_choices};
use crate::Result;
use crate::game::Measure;
use crate::order::{grouped, sorted_by_key};
use crate::rows::Better;
use crate::search::{Objective, Pool};

/// One side wins "mostly" when it wins this many times as often as the other.
const MOSTLY: usize = 3;

/// The answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Conclusion {
    /// The restriction costs in some cell, and saves in none.
    No,
    MostlyNo,
    /// Each side wins some cells, and neither mostly.
    Depends,
    MostlyYes,
    /// It saves in some cell and costs in none, but others are undecided.
    YesSoFar,
    Yes,
    NoDifference,
    /// The samples decide no cell.
    Undecided,
    /// There is no answer, since the bounds on the optima overlap...
    BoundsTooWide,
    /// ...or no cell with N > 1 has rows of both pools.
    NothingToCompare,
}

/// What the evidence says on one objective.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Finding {
    /// The price in each cell, some of which are proven to be zero or above it.
    PerfectPlay(Vec<Price>),
    /// The best breaker of each pool, chosen in each cell.
    BestBreakers(Opponent, Gaps),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Verdict {
    /// That of the first finding.
    pub conclusion: Conclusion,
    /// One for each objective that the rows say something of, starting with that of the chosen measure.
    pub findings: Vec<Finding>,
    /// Each rule that played in both pools, on the objective of the first finding.
    pub rules: Vec<RuleGaps>,
}

impl Evidence {
    /// Rests on optima where they prove anything, and otherwise on the best breaker of each pool.
    pub(crate) fn verdict(&self, measure: Measure) -> Result<Verdict> {
        let leading = objective_of(measure);
        let views = self.views();
        let by_opponent = grouped(views.iter().map(|view| (&view.opponent, view)));
        let by_opponent = by_opponent.iter().map(|(_, views)| &views[..]).collect_vec();
        let mut findings = Vec::new();
        for objective in sorted_by_key(OBJECTIVES, |&objective| objective != leading) {
            findings.extend(self.finding(&by_opponent, objective)?);
        }
        let leading = findings.first().map_or(leading, Finding::objective);
        let mut rules = Vec::new();
        for views in by_opponent {
            if rules.is_empty() {
                rules = self.rule_gaps(views, leading)?;
            }
        }
        let has_bounds =
            self.solved_cells().any(|cell| self.price_bounds(cell, leading).proof == Proof::Open);
        let conclusion = match findings.first() {
            Some(Finding::PerfectPlay(prices)) if prices.iter().any(|it| it.lower > 0.0) => Conclusion::No,
            Some(Finding::PerfectPlay(_)) => Conclusion::NoDifference,
            Some(Finding::BestBreakers(_, gaps)) => conclusion_of_gaps(gaps),
            None if has_bounds => Conclusion::BoundsTooWide,
            None => Conclusion::NothingToCompare,
        };
        Ok(Verdict { conclusion, findings, rules })
    }

    /// Breakers are judged against the first opponent that both pools met.
    fn finding(&self, by_opponent: &[&[&View<'_>]], objective: Objective) -> Result<Option<Finding>> {
        let prices = with_choices(self.prices_to_show(objective)?, |price| price.cell);
        if prices.iter().any(|price| price.is_proven() || price.lower > 0.0) {
            return Ok(Some(Finding::PerfectPlay(prices)));
        }
        for views in by_opponent {
            if let Some(gaps) = self.gaps_of_the_best(views, objective)? {
                return Ok(Some(Finding::BestBreakers(views[0].opponent.clone(), gaps)));
            }
        }
        Ok(None)
    }
}

impl Finding {
    fn objective(&self) -> Objective {
        match self {
            Self::PerfectPlay(prices) => prices[0].objective,
            Self::BestBreakers(_, gaps) => gaps.objective,
        }
    }
}

impl Verdict {
    /// The rule that does better with this pool in the most cells, if any wins more than it loses there.
    pub(crate) fn rule_favouring(&self, pool: Pool) -> Option<&RuleGaps> {
        let (wins, loses) =
            if pool == Pool::Allowed { (Better::A, Better::B) } else { (Better::B, Better::A) };
        let margin = |rule: &&RuleGaps| rule.gaps.count(wins).saturating_sub(rule.gaps.count(loses));
        self.rules.iter().rev().max_by_key(margin).filter(|rule| margin(rule) > 0)
    }
}

fn conclusion_of_gaps(gaps: &Gaps) -> Conclusion {
    let saves = gaps.count(Better::A);
    let costs = gaps.count(Better::B);
    let is_settled = gaps.count(Better::Undecided) == 0;
    match (saves, costs) {
        (0, 0) if is_settled => Conclusion::NoDifference,
        (0, 0) => Conclusion::Undecided,
        (0, _) => Conclusion::No,
        (_, 0) if is_settled => Conclusion::Yes,
        (_, 0) => Conclusion::YesSoFar,
        _ if costs >= MOSTLY * saves && gaps.mean() > 0.0 => Conclusion::MostlyNo,
        _ if saves >= MOSTLY * costs && gaps.mean() < 0.0 => Conclusion::MostlyYes,
        _ => Conclusion::Depends,
    }
}
