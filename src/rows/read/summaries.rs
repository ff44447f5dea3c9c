//! Reading a summary row, and refusing one whose figures contradict each other.

use super::column::Column;
use super::fault::{Fault, fault};
use super::fields::{Fields, MAX_GAMES};
use super::names::Names;
use super::spelling::{self, Decimal};
use crate::code::{Cell, Notation};
use crate::error::failed;
use crate::game::{MAX_TURNS, Start};
use crate::rows::pairing::Pairing;
use crate::rows::summary::{Estimate, SummaryRow};

pub(super) fn summary(fields: &Fields<'_>, names: &mut Names) -> Result<SummaryRow, Fault> {
    use Column::*;
    let cell = names.cell(fields)?;
    let games = fields.need(Games, Fields::count)?;
    let failures = failures(fields, games)?;
    let exact = fields.flag(Exact)?.unwrap_or(false);
    let estimate = |columns| estimate(fields, columns, games - failures, exact);
    let mut row = SummaryRow {
        pairing: Pairing { cell, maker: names.maker(fields)?, breaker: names.breaker(fields, Breaker)? },
        start: start(fields, cell)?,
        exact,
        games,
        failures,
        turns: estimate([TotalTurns, MeanTurns, Ci95Turns])?,
        max_turns: fields.turns(MaxTurns)?.map(u64::from),
        known_after: estimate([TotalKnownAfter, MeanKnownAfter, Ci95KnownAfter])?
            .filter(|_| !cell.is_large()),
        total_outside_guesses: fields.total(TotalOutsideGuesses)?,
        histogram: fields.read(Histogram, histogram)?.unwrap_or_default(),
        random_trees: fields.count(RandomTrees)?,
    };
    match row.turns {
        None if row.solved() > 0 && row.known_after.is_none() => return Err(Fault::missing(MeanTurns)),
        Some(stated) if !row.histogram.is_empty() => {
            row.turns =
                Estimate::new(histogram_total(fields, &row, stated.total)?, row.solved(), stated.ci95);
        }
        _ => {}
    }
    Ok(row)
}

/// The position in the column `after`.
pub(super) fn start(fields: &Fields<'_>, cell: Cell) -> Result<Start, Fault> {
    Ok(fields.read(Column::After, |text| Start::read(cell, Notation::Colours, text))?.unwrap_or_default())
}

/// All columns that count lost games must agree.
fn failures(fields: &Fields<'_>, games: u64) -> Result<u64, Fault> {
    let count = |column| match fields.count(column)? {
        Some(count) if count > games => fault!(column, "it cannot be more than `games`, which counts all"),
        count => Ok(count),
    };
    let by_wins = count(Column::Wins)?.map(|wins| games - wins);
    let losses = count(Column::Losses)?;
    let counted = count(Column::Failures)?.or(by_wins).or(losses);
    let rate = fields.read(Column::WinRate, |text| share(text, counted.is_some()))?;
    let by_rate = rate.map(|rate| games - ((rate.value * games as f64).round() as u64).min(games));
    let failures = counted.or(by_rate).unwrap_or(0);

    let is_off = |rate: Decimal| (rate.value - 1.0 + failures as f64 / games as f64).abs() > rate.precision;
    let contradictions = [
        (Column::Wins, by_wins.is_some_and(|by_wins| by_wins != failures)),
        // A game may have been neither won nor lost, as when a program crashed.
        (Column::Losses, losses.is_some_and(|losses| losses > failures)),
        (Column::WinRate, rate.is_some_and(is_off)),
    ];
    match contradictions.into_iter().find(|&(_, contradicts)| contradicts) {
        Some((column, _)) => {
            fault!(column, "other columns give {failures} of {games} games not won; correct one")
        }
        None => Ok(failures),
    }
}

/// Reads `0.25` or `25%`. A bare `25` needs a count to check it, since a `1` below it would be misread.
fn share(text: &str, is_checked: bool) -> crate::Result<Decimal> {
    let Decimal { value, precision } = spelling::decimal(text.trim_end_matches(['%', ' ']))?;
    let whole = if text.ends_with('%') || (is_checked && value > 1.0) { 100.0 } else { 1.0 };
    if !(0.0..=whole).contains(&value) {
        failed!("{value} is no share; write one like `0.25` or `25%`");
    }
    Ok(Decimal { value: value / whole, precision: (precision / whole).min(0.1) })
}

/// The mean is taken from the total where there is one, since a spreadsheet may have rounded it.
fn estimate(
    fields: &Fields<'_>,
    [total_column, mean_column, ci95_column]: [Column; 3],
    solved: u64,
    exact: bool,
) -> Result<Option<Estimate>, Fault> {
    let mean = fields.not_negative(mean_column)?;
    if let Some(Decimal { value, .. }) = mean.filter(|mean| mean.value > MAX_TURNS as f64) {
        fault!(
            mean_column,
            "{value} is past the limit of {MAX_TURNS} turns; it may have lost the decimal mark"
        );
    }
    let ci95 = fields.not_negative(ci95_column)?.filter(|_| !exact).map(|ci95| ci95.value);
    let Some(total) = fields.total(total_column)? else {
        let from_mean = |mean: f64| Estimate { total: (mean * solved as f64).round() as u64, mean, ci95 };
        return Ok(mean.filter(|_| solved > 0).map(|mean| from_mean(mean.value)));
    };
    if total > solved * MAX_TURNS as u64 {
        fault!(total_column, "{total} is too much for {solved} solved games");
    }
    let estimate = Estimate::new(total, solved, ci95);
    if let Some((Estimate { mean, .. }, stated)) = estimate.zip(mean)
        && (mean - stated.value).abs() > stated.precision
    {
        fault!(
            mean_column,
            "{} contradicts `{total_column}`, which gives {mean:.6}; correct one",
            stated.value
        );
    }
    Ok(estimate)
}

/// Reads `1 6 62`, or a list as `[1, 6, 62]`.
fn histogram(text: &str) -> crate::Result<Vec<u64>> {
    let items = spelling::list(text).unwrap_or_else(|| vec![text]);
    let counts: Vec<&str> = items.into_iter().flat_map(str::split_whitespace).collect();
    if counts.len() > MAX_TURNS {
        failed!("it goes past the limit of {MAX_TURNS} turns");
    }
    counts.into_iter().map(|count| spelling::whole(count, MAX_GAMES)).collect()
}

/// The turns in the histogram, which must agree with the `stated` total of the other columns.
fn histogram_total(fields: &Fields<'_>, row: &SummaryRow, stated: u64) -> Result<u64, Fault> {
    let games: u64 = row.histogram.iter().sum();
    let turns: u128 = row.histogram.iter().zip(1..).map(|(&games, turns)| u128::from(games) * turns).sum();
    let turns_fit = match (fields.text(Column::TotalTurns), fields.not_negative(Column::MeanTurns)?) {
        (None, Some(mean)) => (turns as f64 - stated as f64).abs() <= mean.precision * games as f64,
        _ => turns == u128::from(stated),
    };
    let solved = row.solved();
    if games != solved || !turns_fit {
        fault!(
            Column::Histogram,
            "it holds {games} games of {turns} turns, but the row has {solved} solved games of {stated}; \
             correct or empty it"
        );
    }
    Ok(turns as u64)
}
