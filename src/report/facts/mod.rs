//! What the report and the verdict say, as numbers, names and flags. The sentences are in the templates.

mod answer;
mod comparison;
mod full_report;
mod limits;
mod players;

use std::collections::HashMap;

pub(super) use answer::answer;
use itertools::Itertools;
use minijinja::{Value, context};

use super::charts::{Charts, measure_name};
use super::draw::Chart;
use super::words::options;
use crate::Result;
use crate::code::Cell;
use crate::game::Measure;
use crate::order::sorted;
use crate::stats::View;

/// The charts that the prose may show, by name.
#[derive(Default)]
pub(super) struct OfferedCharts {
    charts: HashMap<String, Chart>,
}

impl OfferedCharts {
    pub(super) fn get(&self, name: &str) -> Option<&Chart> {
        self.charts.get(name)
    }

    /// Returns what the prose calls it.
    fn offer(&mut self, chart: Option<Chart>) -> Option<Value> {
        let chart = chart?;
        let name = Value::from(&chart.name);
        self.charts.insert(chart.name.clone(), chart);
        Some(name)
    }
}

/// Everything for `report.md`.
pub(super) fn report(
    charts: &Charts<'_>,
    measure: Measure,
    full: bool,
    figures: &mut OfferedCharts,
) -> Result<Value> {
    let mut growth = Vec::new();
    let mut costs = Vec::new();
    for view in charts.leading_views() {
        growth.extend(comparison::growth(charts, view, measure, figures));
        costs.push(answer::costs(charts, view, measure, figures)?);
    }
    let further = if full { Some(full_report::findings(charts, measure, figures)?) } else { None };
    Ok(context! {
        measure => measure_name(measure),
        scope => scope(charts),
        players => players::players(charts),
        growth,
        comparisons => comparison::all(charts, measure, figures)?,
        costs,
        further,
        limits => limits::limits(charts),
        ..answer(charts.evidence, charts.words, measure)?
    })
}

/// The cells, and the rules that they were played by.
fn scope(charts: &Charts<'_>) -> Value {
    let cells = charts.evidence.cells();
    let ends = |side: fn(Cell) -> usize| {
        let (least, most) = cells.iter().copied().map(side).minmax().into_option().unwrap_or_default();
        context! { least, most }
    };
    let variants = sorted(cells.iter().map(|cell| cell.variant()));
    let counts = variants.iter().flat_map(|&variant| options(variant)).counts();
    let in_order = variants.iter().flat_map(|&variant| options(variant)).unique();
    let (everywhere, somewhere): (Vec<_>, Vec<_>) =
        in_order.partition(|option| counts[option] == variants.len());
    context! {
        cells => charts.words.cells(cells.iter().copied()),
        longer => cells.iter().filter(|cell| cell.n() > 1).count(),
        n => ends(Cell::n),
        k => ends(Cell::k),
        everywhere,
        somewhere,
    }
}

/// What a sentence about `view` adds if the report has several variants.
fn variant_options(charts: &Charts<'_>, view: &View<'_>) -> Vec<&'static str> {
    if charts.leading_views().len() > 1 { options(view.variant) } else { Vec::new() }
}
