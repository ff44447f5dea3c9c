//! Refusing figures that cannot be true, whatever their rows claim.

use strum::VariantArray;

use super::evidence::objective_of;
use super::{Evidence, Summary};
use crate::Result;
use crate::code::{Cell, Variant};
use crate::error::failed;
use crate::game::Measure;
use crate::rows::Estimate;
use crate::search::{Objective, Pool};
use crate::text::{counted, excerpt};

/// A mean is far from another if they are this many standard errors apart.
const FAR: f64 = 4.5;

/// What the turns of one game are taken to vary by. A few games may happen to vary less.
const USUAL_DEVIATION: f64 = 1.0;

/// What shows that no strategy takes less than some figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Floor {
    /// A guess has only so many answers.
    Counting,
    /// An optimum row, for this pool.
    Proven(Pool),
}

impl Floor {
    /// Ends a sentence.
    fn reason(self) -> String {
        match self {
            Self::Counting => "by counting the answers that a guess can get".to_owned(),
            Self::Proven(pool) => format!("by the optimum row for pool `{pool}`"),
        }
    }
}

/// The least that any strategy can reach with so many codes left, since each turn tells only so many codes apart.
pub(crate) fn counting_bound(cell: Cell, codes: u128, objective: Objective) -> u128 {
    let answers = cell.rules().answers().count() as u128;
    let mut total = 0;
    let mut guesses = 0;
    // The most codes that can be done with after so many guesses.
    let mut done = u128::from(objective == Objective::KnownAfter && codes == 1);
    while done < codes {
        total += codes - done;
        guesses += 1;
        done = match objective {
            Objective::KnownAfter => answers.saturating_pow(guesses),
            // One code is hit at once, and each other answer leaves a game with one turn less.
            Objective::Turns | Objective::WorstCase => 1 + (answers - 1) * done,
        };
    }
    if objective == Objective::WorstCase { guesses.into() } else { total }
}

/// How far a mean of so many games may lie from the truth by chance.
fn chance_error(estimate: Estimate, games: u64) -> f64 {
    let observed = estimate.ci95.map_or(0.0, |ci95| ci95 / 2.0);
    FAR * observed.max(USUAL_DEVIATION / (games as f64).sqrt())
}

/// How far a total may be off because its row gave only a rounded mean.
fn rounding_error(estimate: Estimate, games: u64) -> f64 {
    if estimate.mean == estimate.total as f64 / games as f64 {
        return 0.0;
    }
    let is_written_with =
        |scale: &f64| ((estimate.mean * scale).round() / scale - estimate.mean).abs() < 1e-12;
    let scale = (0..12).map(|decimals| 10f64.powi(decimals)).find(is_written_with).unwrap_or(f64::INFINITY);
    1.0 + 0.5 / scale * games as f64
}

fn secrets(cell: Cell) -> u128 {
    cell.rules().secrets.count()
}

/// A row is exact on uniform secrets only if it met each of them equally often.
pub(super) fn check_exactness(summary: &Summary) -> Result<()> {
    let cell = summary.cell();
    let games = summary.row.games;
    if !summary.row.exact
        || !summary.maker.opponent().is_uniform()
        || games.is_multiple_of(cell.size() as u64)
    {
        return Ok(());
    }
    let has_that_many =
        |&variant: &Variant| Cell::new(cell.n(), cell.k(), variant).is_ok_and(|it| it.size() as u64 == games);
    let fix = match Variant::all().filter(has_that_many).min_by_key(|variant| variant.options().count()) {
        Some(other) => format!("it has {games} in the variant `{other}`, so put that in a column `variant`"),
        _ if games == 1 => "if it is the game against `adversary`, put that in a column `maker`".to_owned(),
        _ => "play every secret once, or set `exact` to false".to_owned(),
    };
    failed!("the row is exact over {games} games, but {cell} has {} codes; {fix}", secrets(cell))
}

impl Evidence {
    /// Fails for an exact row that beats a bound. A sample may do so by luck, and gets a
    /// warning if that would take too much.
    pub(super) fn check_against_bounds(&self, summary: &Summary) -> Result<Option<String>> {
        let row = &summary.row;
        if !summary.maker.opponent().is_uniform() || row.failures > 0 {
            return Ok(None);
        }
        let codes = secrets(summary.cell()) as f64;
        for &measure in Measure::VARIANTS {
            let Some(estimate) = row.estimate(measure) else { continue };
            let (least, floor) = self.highest_floor(summary, objective_of(measure));
            let least_mean = least as f64 / codes;
            let most_total = estimate.total as f64 + rounding_error(estimate, row.games);
            if row.exact && most_total * codes < least as f64 * row.games as f64 {
                failed!(
                    "its exact mean of {:.4} in `{measure}` is impossible: no strategy gets below {least_mean:.4}, {}; \
                     correct or remove the row",
                    estimate.mean,
                    floor.reason()
                );
            }
            if !row.exact && estimate.mean + chance_error(estimate, row.games) < least_mean {
                return Ok(Some(format!(
                    "warning: {} at {} has a mean of {:.3} in `{measure}` over {}, far below the \
                     {least_mean:.3} that any strategy needs, {}; check how its games were counted",
                    excerpt(&row.pairing.breaker),
                    summary.cell(),
                    estimate.mean,
                    counted(row.games, "game"),
                    floor.reason()
                )));
            }
        }
        let (least, floor) = self.highest_floor(summary, Objective::WorstCase);
        if let Some(longest) = summary.worst_case().filter(|&longest| u128::from(longest) < least) {
            failed!(
                "its exact worst case of {longest} turns is impossible: no strategy gets below {least}, {}; \
                 correct or remove the row",
                floor.reason()
            );
        }
        Ok(None)
    }

    fn highest_floor(&self, summary: &Summary, objective: Objective) -> (u128, Floor) {
        let cell = summary.cell();
        let mut floors = vec![(counting_bound(cell, secrets(cell), objective), Floor::Counting)];
        let kept_to_allowed = summary.row.total_outside_guesses == Some(0)
            || summary.breaker.strategy().is_some_and(|strategy| strategy.pool == Pool::Allowed);
        for &pool in if kept_to_allowed { Pool::VARIANTS } else { &[Pool::Any] } {
            floors.extend(
                self.optimum(cell, objective, pool).map(|row| (row.bounds.lower.into(), Floor::Proven(pool))),
            );
        }
        floors.into_iter().max_by_key(|&(least, _)| least).unwrap_or((0, Floor::Counting))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::testing::distinct;

    #[test]
    fn the_counting_bound_is_what_full_trees_reach() {
        // Of the 11 answers at 4x6, 10 miss: 1 code takes 1 turn, 10 take 2, 100 take 3, and 249 take 4.
        assert_eq!(counting_bound(distinct(4, 6), 360, Objective::Turns), 1 + 20 + 300 + 996);
        assert_eq!(counting_bound(distinct(4, 6), 360, Objective::WorstCase), 4);
        // With one position there is nothing better than trying each colour.
        assert_eq!(counting_bound(distinct(1, 5), 5, Objective::Turns), 15);
        assert_eq!(counting_bound(distinct(1, 1), 1, Objective::KnownAfter), 0);
    }

    #[test]
    fn no_known_optimum_is_below_the_counting_bound() {
        let mut optima = csv::Reader::from_reader(&include_bytes!("../../tests/data/optimal.csv")[..]);
        let rows: Vec<std::collections::HashMap<String, String>> =
            optima.deserialize().map(Result::unwrap).collect();
        assert!(rows.len() > 200);
        for row in rows {
            let [n, k] = ["n", "k"].map(|column| row[column].parse().unwrap());
            let cell = Cell::new(n, k, row["variant"].parse().unwrap()).unwrap();
            assert!(
                counting_bound(cell, secrets(cell), row["objective"].parse().unwrap())
                    <= row["optimum"].parse().unwrap(),
                "{row:?}"
            );
        }
    }
}
