//! Where the data fall short, and how they were made.

use itertools::Itertools;
use minijinja::{Value, context};

use crate::code::Cell;
use crate::order::{grouped, sorted};
use crate::report::charts::Charts;
use crate::report::words::Words;
use crate::stats::{Evidence, View, total};

pub(super) fn limits(charts: &Charts<'_>) -> Value {
    let (evidence, words) = (charts.evidence, charts.words);
    let origins = evidence.origins();
    let views = charts.leading_views();
    context! {
        unfinished => origins.iter().any(|origin| !origin.finished),
        not_played => words.cells(views.iter().flat_map(|view| not_played(view))),
        code_limit => origins.iter().filter_map(|origin| origin.code_limit).max().filter(|&limit| holds(evidence, limit)),
        partly_played => views.iter().flat_map(|view| partly_played(words, view)).collect::<Value>(),
        large => words.cells(evidence.cells().into_iter().filter(|cell| cell.is_large())),
        failures => failures(evidence, words),
        versions => origins.iter().map(|origin| &origin.version).unique().collect::<Value>(),
    }
}

/// Another file may have cells that a limit dropped from one.
fn holds(evidence: &Evidence, code_limit: u64) -> bool {
    evidence.cells().iter().all(|cell| cell.size() as u64 <= code_limit)
}

/// The cells without games whose N and whose K were both played elsewhere.
fn not_played(view: &View<'_>) -> Vec<Cell> {
    let played = view.cells_played().collect_vec();
    let values = |side: fn(Cell) -> usize| sorted(played.iter().copied().map(side));
    let sizes = values(Cell::n).into_iter().cartesian_product(values(Cell::k));
    sizes
        .filter_map(|(n, k)| Cell::new(n, k, view.variant).ok())
        .filter(|cell| !played.contains(cell))
        .collect()
}

/// The breakers that lack some cells, grouped by those cells.
fn partly_played(words: &Words, view: &View<'_>) -> Vec<Value> {
    let lacking =
        |breaker| view.cells_played().filter(|&cell| view.row(cell, breaker).is_none()).collect_vec();
    grouped(view.breakers().into_iter().map(|breaker| (lacking(breaker), breaker)))
        .into_iter()
        .filter(|(lacking, _)| !lacking.is_empty())
        .map(|(lacking, breakers)| context! { cells => words.cells(lacking), breakers => words.breakers(breakers) })
        .collect()
}

fn failures(evidence: &Evidence, words: &Words) -> Value {
    let mut failing = Vec::new();
    for (breaker, rows) in grouped(evidence.summaries().map(|summary| (&summary.breaker, &summary.row))) {
        let failed = total(rows.iter().map(|row| row.failures));
        let games = total(rows.iter().map(|row| row.games));
        if failed > 0 {
            failing.push(context! { name => words.breaker(breaker), failed, games });
        }
    }
    failing.into()
}
