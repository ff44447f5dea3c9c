//! A proof that does the same work on every run, for the benchmark.

use super::branch::Search;
use super::solver::{Solver, Tuning};
use super::table::FULL;
use super::work::Work;
use super::{Objective, Problem};
use crate::code::Cell;
use crate::search::{Lookahead, Pool, Situation, Tree};
use crate::{Result, Watch};

const MEMORY: usize = 1 << 30;

/// The optimum of a whole cell, and the work that proves it from the tree of `lookahead`: in one
/// pass on one thread, so that no clock has a say.
pub fn measure_proof(cell: Cell, objective: Objective, pool: Pool) -> Result<(u32, Work)> {
    let watch = &Watch::default();
    let problem = Problem::new(cell, objective, pool);
    let solver =
        Solver::new(&problem, Tuning { parallel_from: usize::MAX, ..Tuning::measured(pool) }, MEMORY);
    let codes = cell.codes();
    let rule = Lookahead::new(cell, pool, Lookahead::DEFAULT_WIDTH);
    let tree = Tree::of_start(cell, &problem.start, &rule, watch)?;
    solver.learn(&tree, Situation { cell, moves: &[], allowed: &codes }, watch)?;
    let mut search = Search::new(&solver, FULL, &[], watch);
    let mut node = solver.looked_up(&codes, 0);
    search.settle(&mut node, &codes)?;
    Ok((node.known.upper, search.work))
}
