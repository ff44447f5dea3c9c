//! Bounds on an optimum without a search. Unlike those of a time limit, they are the same on every machine.

use super::floor::{Floors, most_branching};
use super::{Problem, Solution, Solved};
use crate::search::{OneStep, Score, Ties, Tree};
use crate::{Result, Watch};

/// From the counting bound to the better of `known` and the tree of the `entropy` rule.
pub fn bound(problem: &Problem, known: Option<Tree>, watch: &Watch) -> Result<Solved> {
    let Problem { cell, objective, pool, ref start, .. } = *problem;
    cell.check_listed("a bound")?;
    let branching = most_branching(cell);
    let lower_bound = Floors::new(objective, cell).of(start.codes(cell), branching).into();
    let by_rule =
        Tree::of_start(cell, start, &OneStep::new(cell, Score::Entropy, pool, Ties::AllowedFirst), watch)?;
    let mut solutions = Vec::new();
    for tree in [by_rule].into_iter().chain(known) {
        solutions.extend(problem.value_of(&tree)?.map(|best| Solution { lower_bound, best, tree }));
    }
    let best = solutions.into_iter().min_by_key(|solution| solution.best);
    Ok(best.map_or(Solved::CapUndecided { lower_bound }, Solved::Found))
}
