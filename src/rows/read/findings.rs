//! Reading a comparison row or an optimum row.

use super::column::Column;
use super::fault::{Fault, fault};
use super::fields::Fields;
use super::names::{Names, read_name};
use super::{spelling, summaries};
use crate::rows::comparison::{Better, ComparisonRow, Method, Pairs};
use crate::rows::optimum::OptimumRow;
use crate::rows::pairing::full_name;
use crate::search::Bounds;

pub(super) fn comparison(fields: &Fields<'_>, names: &mut Names) -> Result<ComparisonRow, Fault> {
    let a = names.breaker(fields, Column::A)?;
    let b = names.breaker(fields, Column::B)?;
    let exact = fields.flag(Column::Exact)?.unwrap_or(false);
    let pairs =
        match [fields.count(Column::AWins)?, fields.count(Column::Ties)?, fields.count(Column::BWins)?] {
            [Some(a_wins), Some(ties), Some(b_wins)] => Some(Pairs { a_wins, ties, b_wins }),
            _ => None,
        };
    let method = match fields.named(Column::Method)? {
        Some(method) => method,
        None if exact => Method::Exact,
        None if pairs.is_some() => Method::Paired,
        None => Method::Welch,
    };
    let better = match full_name(read_name(Column::Better, fields.as_written(Column::Better))?) {
        name if name == *a => Better::A,
        name if name == *b => Better::B,
        name if name.eq_ignore_ascii_case("equal") => Better::Equal,
        name if name.eq_ignore_ascii_case("undecided") => Better::Undecided,
        _ => fault!(Column::Better, "it must be one of the two breakers, `equal` or `undecided`"),
    };
    let figure = |column| fields.not_negative(column).map(|figure| figure.map(|it| it.value));
    Ok(ComparisonRow {
        cell: names.cell(fields)?,
        maker: names.maker(fields)?,
        a,
        b,
        measure: fields.need(Column::Measure, Fields::named)?,
        exact,
        mean_difference: fields.read(Column::MeanDifference, spelling::decimal)?.map(|it| it.value),
        ci95: figure(Column::Ci95)?,
        p_value: figure(Column::PValue)?,
        p_holm: figure(Column::PHolm)?,
        pairs,
        better,
        method,
        a_left_out: fields.count(Column::ALeftOut)?.unwrap_or(0),
        b_left_out: fields.count(Column::BLeftOut)?.unwrap_or(0),
    })
}

pub(super) fn optimum(fields: &Fields<'_>, names: &mut Names) -> Result<OptimumRow, Fault> {
    let cell = names.cell(fields)?;
    cell.check_listed("an optimum").map_err(|cause| Fault::new(Column::N, cause))?;
    let turn_cap = fields.turns(Column::TurnCap)?;
    let start = summaries::start(fields, cell)?;
    let bound = |column| match fields.total(column)? {
        Some(total) => Ok(total),
        None if turn_cap.is_some() => Ok(Bounds::NONE),
        // A piece of a proof may have been ruled out without a tree.
        None if column == Column::Best && !start.is_empty_board() => Ok(Bounds::NONE),
        None => Err(Fault::missing(column)),
    };
    let bounds = Bounds { lower: bound(Column::LowerBound)?, best: bound(Column::Best)? };
    if bounds.lower > bounds.best {
        fault!(Column::LowerBound, "it cannot be more than `best`");
    }
    if fields.flag(Column::Proven)?.is_some_and(|proven| proven != bounds.is_proven()) {
        fault!(Column::Proven, "it must be `true` exactly when `best` equals `lower_bound`");
    }
    Ok(OptimumRow {
        cell,
        objective: fields.need(Column::Objective, Fields::named)?,
        pool: fields.need(Column::Pool, Fields::named)?,
        start,
        turn_cap,
        bounds,
    })
}
