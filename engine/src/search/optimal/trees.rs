//! Between trees and the table: teaching it a tree, and growing trees from what it knows.

use super::Objective;
use super::branch::Search;
use super::candidates::Guesses;
use super::solver::Solver;
use super::table::FULL;
use crate::code::Code;
use crate::error::failed;
use crate::game::Move;
use crate::search::split::Split;
use crate::search::{Policy, Situation, Tree};
use crate::{Result, Watch};

impl Solver {
    /// Enters every position of `tree` from `at` down, as the last to be evicted. Returns the cost.
    pub(super) fn learn(&self, tree: &Tree, at: Situation<'_>, watch: &Watch) -> Result<u32> {
        let size = at.allowed.len();
        if size <= 2 {
            return Ok(self.floors.of(size, 1));
        }
        if size >= self.tuning.large_from {
            watch.check()?;
        }
        let split = Split::new(at.cell, tree.choose(at, watch)?, at.allowed);
        let costs = self.learn_parts(tree, at, &split, watch)?;
        let cost = match self.objective {
            Objective::WorstCase => 1 + costs.iter().max().unwrap_or(&0),
            _ => size as u32 + costs.iter().sum::<u32>(),
        };
        // A saved tree may waste a guess, which the table must not repeat for ever.
        if costs.len() == 1 && !split.can_hit() {
            return Ok(cost);
        }
        let mut node = self.looked_up(at.allowed, at.moves.len());
        node.reach(cost, split.guess());
        node.known.worth = u8::MAX;
        self.store(&node);
        self.note_typical(&node);
        Ok(node.known.upper)
    }

    /// Enters the trees of the parts of `split`, and returns their costs.
    pub(super) fn learn_parts(
        &self,
        tree: &Tree,
        at: Situation<'_>,
        split: &Split,
        watch: &Watch,
    ) -> Result<Vec<u32>> {
        let learn_part = |(answer, allowed)| {
            let moves = [at.moves, &[Move { guess: split.guess(), answer }]].concat();
            self.learn(tree, Situation { moves: &moves, allowed, ..at }, watch)
        };
        split.misses().map(learn_part).collect()
    }
}

/// The best tree that the table knows. A gap is filled from `earlier`, or by a narrow search.
pub(super) struct BestKnown<'a> {
    pub solver: &'a Solver,
    pub earlier: &'a Tree,
}

impl Policy for BestKnown<'_> {
    fn choose(&self, at: Situation<'_>, watch: &Watch) -> Result<Code> {
        let mut node = self.solver.looked_up(at.allowed, at.moves.len());
        if !node.has_tree() {
            if node.size >= self.solver.tuning.tabled_from.max(self.solver.tuning.large_from)
                && let Some(guess) = self.earlier.guess_after(at.moves)
            {
                return Ok(guess);
            }
            Search::new(self.solver, 1, at.moves, watch).settle(&mut node, at.allowed)?;
        }
        // Under a cap, a narrow search may find nothing. The tree is then turned down.
        Ok(node.guess().unwrap_or(at.allowed[0]))
    }
}

/// Of all optimal trees, the one that always takes the most promising guess. Unlike the table's
/// contents, that does not depend on how threads happened to run.
pub(super) struct FirstOptimal<'a> {
    pub solver: &'a Solver,
    /// For the worst case: the number of moves, from the empty board, of the longest game.
    pub last_move: usize,
}

impl Policy for FirstOptimal<'_> {
    fn choose(&self, at: Situation<'_>, watch: &Watch) -> Result<Code> {
        if at.allowed.len() <= 2 {
            return Ok(at.allowed[0]);
        }
        let mut search = Search::new(self.solver, FULL, at.moves, watch);
        let mut node = self.solver.looked_up(at.allowed, at.moves.len());
        let cost = if self.solver.objective == Objective::WorstCase {
            (self.last_move - at.moves.len()) as u32
        } else {
            search.settle(&mut node, at.allowed)?;
            node.known.upper
        };
        let mut candidates = Vec::new();
        let has_outside = self.solver.floors.of_outside(node.size, node.known.branching) <= cost;
        let guesses = if has_outside { Guesses::WholePool } else { Guesses::Allowed };
        search.list_candidates(&mut node, at.allowed, guesses, cost + 1, &mut candidates)?;
        candidates.sort_unstable();
        for candidate in &candidates {
            if search.guess(&node, at.allowed, candidate.guess(), cost + 1)? <= cost {
                return Ok(candidate.guess());
            }
        }
        failed!("no guess reaches the optimum that was proven for {}; please report this", at.cell)
    }
}
