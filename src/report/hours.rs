//! The hours that went into the work, by week and person.

use itertools::Itertools;
use minijinja::{Value, context};

use super::Language;
use crate::order::sorted_by_key;
use crate::rows::HoursRow;

/// `None` without rows.
pub(super) fn table(rows: &[HoursRow], language: Language) -> Option<Value> {
    if rows.is_empty() {
        return None;
    }
    let people = rows.iter().map(|row| &*row.person).unique().collect_vec();
    let written = |hours: f64| {
        let digits = format!("{hours:.2}");
        language.with_decimal_mark(digits.trim_end_matches('0').trim_end_matches('.'))
    };
    // Each person's hours in these rows, and then their sum.
    let sums = |rows: Vec<&HoursRow>| -> Value {
        let of = |person: &&str| {
            rows.iter().filter(|row| row.person == *person).fold(0.0, |sum, row| sum + row.hours)
        };
        let each: Vec<f64> = people.iter().map(of).collect();
        each.iter().copied().chain([each.iter().sum()]).map(written).collect()
    };
    let week = |label: &str| context! { label, hours => sums(rows.iter().filter(|row| row.week == label).collect()) };
    let labels = rows.iter().map(|row| &*row.week).unique().collect_vec();
    let weeks: Value = in_time(labels).into_iter().map(week).collect();
    Some(
        context! { people => people.iter().copied().collect::<Value>(), weeks, totals => sums(rows.iter().collect()) },
    )
}

/// Labels such as `9` or `week 10` are sorted by their number. Others, such as dates, keep the order of the file.
fn in_time(labels: Vec<&str>) -> Vec<&str> {
    let number = |label: &str| label.trim_start_matches(|it: char| !it.is_ascii_digit()).parse::<u64>().ok();
    let word = |label: &str| label.to_lowercase().replace(|it: char| !it.is_alphabetic(), "");
    if labels.iter().map(|label| word(label)).all_equal()
        && labels.iter().all(|label| number(label).is_some())
    {
        return sorted_by_key(labels, |label| number(label));
    }
    labels
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weeks_are_in_the_order_of_time() {
        assert_eq!(in_time(vec!["week 10", "Week 2"]), ["Week 2", "week 10"]);
        for dates in [["25 Nov", "2 Dec"], ["Nov 25", "Dec 2"], ["25-11", "2-12"]] {
            assert_eq!(in_time(dates.into()), dates);
        }
    }
}
