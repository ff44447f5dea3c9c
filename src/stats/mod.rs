//! Summaries, comparisons and the verdict: rows in, findings out.

mod accuracy;
mod averages;
mod best_play;
mod compare;
mod estimator;
mod evidence;
mod evidence_builder;
mod games;
mod gaps;
mod impossible_figures;
mod leaderboard;
mod optima;
mod players;
mod price;
mod rule_gaps;
mod sample;
mod selection;
mod sources;
mod student;
mod tie_orders;
mod trend;
mod verdict;
mod view;

pub(crate) use accuracy::Accuracies;
pub(crate) use averages::Average;
pub(crate) use best_play::BestPlay;
pub(crate) use compare::{Caveat, Doubt, RowPair};
pub(crate) use estimator::Estimator;
pub(crate) use evidence::{Evidence, Origin, Summary, objective_of};
pub(crate) use evidence_builder::EvidenceBuilder;
pub(crate) use games::HardSecret;
pub(crate) use gaps::{Gap, Gaps, OBJECTIVES};
pub(crate) use impossible_figures::counting_bound;
pub(crate) use leaderboard::{Leaderboard, Place};
pub(crate) use optima::SolvedPosition;
pub(crate) use players::{BreakerId, BreakerKind, MakerId, Opponent};
pub(crate) use price::{Price, Proof};
pub(crate) use rule_gaps::RuleGaps;
pub(crate) use selection::Selection;
pub(crate) use sources::{Source, note_on_namesakes};
pub(crate) use trend::{Along, Step, Trend};
pub(crate) use verdict::Finding;
pub(crate) use view::View;

use crate::Result;
use crate::code::Cell;
use crate::rows::{ComparisonRow, GameRow, SummaryRow};

/// One summary row for each cell, maker and breaker. A game that is given twice counts once.
pub fn summarise<'a>(games: impl IntoIterator<Item = &'a GameRow>) -> Result<Vec<SummaryRow>> {
    Ok(evidence_of(games)?.summaries().map(|summary| summary.row.clone()).collect())
}

/// Breaker `a` against breaker `b`: a row for each cell, maker and measure that both played. Games
/// on the same secrets are paired. Fails if one of the two has no games.
pub fn compare<'a>(
    games: impl IntoIterator<Item = &'a GameRow>,
    a: &str,
    b: &str,
) -> Result<Vec<ComparisonRow>> {
    let evidence = evidence_of(games)?;
    evidence.compare(&[evidence.breaker_called(a)?], evidence.breaker_called(b)?)
}

fn evidence_of<'a>(games: impl IntoIterator<Item = &'a GameRow>) -> Result<Evidence> {
    let mut builder = EvidenceBuilder::default();
    for game in games {
        builder.add_game(game, String::new)?;
    }
    builder.finish()
}

/// With N = 1 there is nothing to choose, so such cells count only if there are no others.
pub(crate) fn with_choices<T>(items: impl IntoIterator<Item = T>, cell_of: fn(&T) -> Cell) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    if items.iter().any(|item| cell_of(item).n() > 1) {
        items.retain(|item| cell_of(item).n() > 1);
    }
    items
}

/// The mean of `values`; `None` if there are none.
pub(crate) fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let values: Vec<f64> = values.into_iter().collect();
    if values.is_empty() { None } else { Some(values.iter().sum::<f64>() / values.len() as f64) }
}

/// The sum of counts from other people's rows, which may be of any size.
pub(crate) fn total(counts: impl IntoIterator<Item = u64>) -> u64 {
    counts.into_iter().fold(0, u64::saturating_add)
}
