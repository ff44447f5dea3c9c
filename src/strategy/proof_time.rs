//! How long a proof takes, by a fit to CPU times on one thread. Up to half an hour it is right
//! within a factor of about five. A longer proof can take days where this says hours.

use crate::code::{Feedback, Rules};
use crate::search::{Objective, Pool, Problem};

/// Longer than anyone waits, and short enough to add up.
const FOR_EVER: f64 = 1e15;

/// The same on every machine, so that it can decide what is solved.
pub(crate) fn proof_seconds(problem: &Problem) -> f64 {
    let Problem { cell, objective, pool, .. } = *problem;
    let codes = problem.start.codes(cell) as f64;
    let guesses = cell.rules().guesses.size() as f64;
    let hardness = codes / codes_in_a_second(problem);
    let (setting_up, search) = match pool {
        Pool::Allowed => (8e-6 * codes, libm::pow(hardness, 4.0)),
        Pool::Any => (1e-8 * codes * guesses, libm::pow(hardness, 6.0) * guesses / codes),
    };
    let seconds = match (objective, pool) {
        (Objective::WorstCase, _) => setting_up + search.sqrt() / 2.0,
        (Objective::KnownAfter, Pool::Allowed) => setting_up + 2.0 * search,
        (Objective::KnownAfter, Pool::Any) => 8.0 * (setting_up + search),
        _ => setting_up + search,
    };
    // Each fixed colour costs symmetry, and guesses that are no secrets make the bounds poor.
    let lost_symmetry = if cell.rules().fixed() > 0 { 10.0 } else { 1.0 };
    let free_guesses = if pool == Pool::Any { guesses / cell.size() as f64 } else { 1.0 };
    (0.003 + lost_symmetry * free_guesses * seconds).min(FOR_EVER)
}

/// The size at which the search for the least total of turns takes a second. Bounds are poor where
/// most answers are rare, as in long codes, and where there are few answers, as in short ones.
pub(crate) fn codes_in_a_second(problem: &Problem) -> f64 {
    let Rules { secrets, feedback, .. } = problem.cell.rules();
    if feedback != Feedback::BlackAndWhite {
        return if secrets.repeats() { 300.0 } else { 200.0 * (secrets.n().max(2) - 1) as f64 };
    }
    match (problem.pool, secrets.n(), secrets.repeats()) {
        (Pool::Allowed, ..=4, _) => 19_000.0,
        (Pool::Allowed, 6, false) => 4500.0,
        (Pool::Allowed, 7.., false) => 1700.0,
        (Pool::Allowed, ..) => 12_500.0,
        (Pool::Any, ..=3, _) => 2800.0,
        (Pool::Any, 4, false) | (Pool::Any, 5, _) => 7500.0,
        (Pool::Any, 4 | 6, true) => 5900.0,
        (Pool::Any, 6, false) | (Pool::Any, 7, true) => 3000.0,
        (Pool::Any, _, false) => 2200.0,
        (Pool::Any, _, true) => 900.0,
    }
}
