//! The verdict, the price, and the position that shows why there is one.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use minijinja::{Value, context};

use super::{OfferedCharts, variant_options};
use crate::Result;
use crate::code::{Answer, Cell, Code, Variant};
use crate::game::{Measure, Move};
use crate::order::sorted;
use crate::report::charts::Charts;
use crate::report::example::{self, Choice, Example};
use crate::report::words::{Words, rule_name, size_name};
use crate::search::{Objective, Pool};
use crate::stats::{
    Estimator, Evidence, Finding, OBJECTIVES, Opponent, Price, Proof, RuleGaps, View, objective_of,
};

/// For the terminal and the report alike.
pub(in crate::report) fn answer(evidence: &Evidence, words: &Words, measure: Measure) -> Result<Value> {
    let verdict = evidence.verdict(measure)?;
    let finding = |finding: &Finding| match finding {
        Finding::PerfectPlay(prices) => {
            context! { sides => sides(evidence, words, prices), ..words.prices(prices) }
        }
        Finding::BestBreakers(opponent, gaps) => {
            context! { against => words.against(opponent), ..words.gaps(gaps) }
        }
    };
    let rule = |rule: &RuleGaps| context! { name => rule_name(rule.unrestricted), ..words.gaps(&rule.gaps) };
    let variants = evidence.cells().into_iter().map(|cell| cell.variant()).dedup_with_count();
    let main_variant = variants.min_by_key(|&(cells, _)| Reverse(cells)).map(|(_, variant)| variant);
    let free_guesses = evidence.free_guess_gaps(measure);
    Ok(context! {
        conclusion => <&str>::from(verdict.conclusion),
        findings => verdict.findings.iter().map(finding).collect::<Value>(),
        has_rules => !verdict.rules.is_empty(),
        rule_for_allowed => verdict.rule_favouring(Pool::Allowed).map(rule),
        rule_for_any => verdict.rule_favouring(Pool::Any).map(rule),
        free_guesses => free_guesses.map(|it| context! { proven => it.proven, ..words.gaps(&it.gaps) }),
        example => main_variant.and_then(example::find).map(|found| example(words, &found)),
    })
}

/// Both optima of the cell with the highest proven price.
fn sides(evidence: &Evidence, words: &Words, prices: &[Price]) -> Option<Value> {
    let sized = prices.iter().rev().filter(|price| price.proof == Proof::Size);
    let Price { cell, objective, .. } = *sized.max_by(|a, b| a.lower.total_cmp(&b.lower))?;
    let optimum = |pool| {
        let row = evidence.optimum(cell, objective, pool).filter(|row| row.proven())?;
        if objective == Objective::WorstCase { Some(row.best()? as f64) } else { row.mean() }
    };
    Some(
        context! { cell => words.cell(cell), allowed => optimum(Pool::Allowed)?, any => optimum(Pool::Any)? },
    )
}

/// How the price of one variant varies, and how it was estimated where it is not proven.
pub(super) fn costs(
    charts: &Charts<'_>,
    view: &View<'_>,
    measure: Measure,
    figures: &mut OfferedCharts,
) -> Result<Value> {
    let objective = objective_of(measure);
    let view = charts.view_against(view, &Opponent::UniformSecrets).unwrap_or(view);
    let has_one_cell = view.cells().count() == 1;
    let maps = charts.price_maps(view, &OBJECTIVES).or_else(|| charts.price_maps(view, &[objective]));
    let gap_map = if maps.is_none() { charts.classic_gap_map(view, objective)? } else { None };
    let mut estimators = Vec::new();
    let mut has_parts = false;
    for objective in OBJECTIVES {
        let prices = charts.prices(view.variant, objective);
        if prices.iter().all(|price| price.proof == Proof::Unsolved) {
            continue;
        }
        has_parts |= prices.iter().any(|price| price.proof == Proof::AtLeast);
        for it in charts.evidence.estimators(view.variant, objective)? {
            let cells =
                prices.iter().filter(|price| price.estimate.is_some_and(|by| by.rule == it.rule)).count();
            if cells > 0 {
                estimators
                    .push(context! { objective => objective.name(), cells, ..estimator(charts.words, &it) });
            }
        }
    }
    Ok(context! {
        options => variant_options(charts, view),
        maps => figures.offer(maps.filter(|_| !has_one_cell)),
        gap_map => figures.offer(gap_map.filter(|_| !has_one_cell)),
        curves => figures.offer(charts.price_curves(view, objective)),
        trends => charts.price_trends(view, objective),
        has_parts,
        estimators,
        bounded => bounded_cells(charts, view.variant),
    })
}

/// The prices of each cell in which a search of the whole ended with bounds.
fn bounded_cells(charts: &Charts<'_>, variant: Variant) -> Value {
    let prices = OBJECTIVES.into_iter().flat_map(|objective| charts.prices(variant, objective));
    let by_cell = BTreeMap::from_iter(prices.into_group_map_by(|price| price.cell));
    let is_bounded = |price: &Price| !price.is_proven() && price.upper.is_some();
    let price = |price: &Price| {
        context! { proven => price.is_proven(), lower => price.lower, upper => price.upper, figure => price.figure() }
    };
    let row = |(cell, prices): (Cell, Vec<Price>)| {
        context! { cell => size_name(cell), prices => prices.iter().map(price).collect::<Value>() }
    };
    by_cell.into_iter().filter(|(_, prices)| prices.iter().any(is_bounded)).map(row).collect()
}

fn estimator(words: &Words, estimator: &Estimator) -> Value {
    let largest = estimator.largest_error();
    context! {
        rule => rule_name(estimator.rule),
        solved => estimator.errors.len(),
        mean_error => estimator.mean_error(),
        largest_error => largest.map(|error| context! { cell => words.cell(error.cell), turns => error.turns }),
    }
}

fn example(words: &Words, example: &Example) -> Value {
    let Example { moves, allowed, inside, outside, .. } = example;
    let answers = sorted(inside.parts.keys().chain(outside.parts.keys()).copied());
    let left_after = |choice: &Choice, answer| codes(choice.parts.get(&answer).map_or(&[], Vec::as_slice));
    let split = |answer: Answer| {
        context! { inside => left_after(inside, answer), outside => left_after(outside, answer), ..pegs(answer) }
    };
    let choice = |choice: &Choice| {
        context! {
            guess => choice.guess.to_string(),
            turns => choice.turns.clone(),
            total => choice.total_turns(),
            mean => choice.total_turns() as f64 / allowed.len() as f64,
            largest_part => choice.largest_part(),
        }
    };
    context! {
        cell => words.cell(example.cell),
        moves => history(moves),
        codes => codes(allowed),
        inside => choice(inside),
        outside => choice(outside),
        splits => answers.into_iter().map(split).collect::<Value>(),
    }
}

pub(super) fn history(moves: &[Move]) -> Value {
    moves.iter().map(|made| context! { guess => made.guess.to_string(), ..pegs(made.answer) }).collect()
}

fn pegs(answer: Answer) -> Value {
    context! { black => answer.black, white => answer.told_white() }
}

fn codes(codes: &[Code]) -> Value {
    codes.iter().map(Code::to_string).collect()
}
