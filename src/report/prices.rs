//! The price of each cell and objective, as a table.

use itertools::Itertools;

use super::words::rule_name;
use crate::Result;
use crate::order::sorted_by_key;
use crate::rows::{Format, Table, Value};
use crate::stats::{Evidence, OBJECTIVES, Price};
use crate::text::rounded_down;

const HEADER: &str = "n,k,variant,objective,price_lower,price_upper,proven,estimate,ci95,estimated_by";

/// As [`Value::decimal`] writes.
const DECIMALS: usize = 6;

pub(crate) fn render_prices(evidence: &Evidence, format: Format) -> Result<String> {
    let prices: Vec<Vec<Price>> =
        OBJECTIVES.map(|objective| evidence.prices(objective)).into_iter().try_collect()?;
    let prices = sorted_by_key(prices.iter().flatten(), |price| (price.cell, price.objective));
    Ok(Table::new(HEADER.split(','), prices.into_iter().map(values)).render(format))
}

fn values(price: &Price) -> Vec<Value> {
    // Bounds are rounded outwards, so that they stay true.
    let (lower, upper) = if price.is_proven() {
        (price.lower, price.upper)
    } else {
        (rounded_down(price.lower, DECIMALS), price.upper.map(|upper| -rounded_down(-upper, DECIMALS)))
    };
    let mut values = Value::cell(price.cell).to_vec();
    values.extend([
        Value::Word(price.objective.name()),
        Value::decimal(Some(lower)),
        Value::decimal(upper),
        Value::Flag(price.is_proven()),
        Value::decimal(price.figure()),
        Value::decimal(price.estimate.and_then(|estimate| estimate.ci95)),
        price.estimate.map_or(Value::Empty, |estimate| Value::Text(rule_name(estimate.rule))),
    ]);
    values
}
