//! Adding up the bounds of a proof's pieces.
//!
//! A piece is a [`Start`]: a position, or a guess in a position. A guess costs the size of its
//! position and the sum of its parts. A position costs the least of its guesses, one of each kind.
//! A piece of which nothing is known counts with its floor, so a missing one only weakens the sum.

use std::collections::BTreeMap;

use super::branch::Search;
use super::candidates::{Candidate, Guesses};
use super::floor::UNBOUNDED;
use super::solver::{Solver, Tuning};
use super::table::FULL;
use super::{Bounds, Objective, Problem};
use crate::code::Code;
use crate::error::failed;
use crate::game::{Move, Start};
use crate::search::policy::allowed_at;
use crate::search::split::Split;
use crate::{Result, Watch};

/// What is known about the pieces of one problem. Unlike the table, it is small, and holds in every release.
#[derive(Clone, Debug, Default)]
pub struct Pieces(BTreeMap<Start, Bounds>);

impl Pieces {
    pub fn iter(&self) -> impl Iterator<Item = (&Start, Bounds)> {
        self.0.iter().map(|(start, &bounds)| (start, bounds))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns all that is now known about `start`. Fails if that cannot be true.
    pub fn note(&mut self, start: &Start, bounds: Bounds) -> Result<Bounds> {
        let known = self.0.entry(start.clone()).or_insert(bounds);
        let Some(joined) = known.join(bounds) else {
            failed!("the rows up to `{start}` conflict: {known}, and {bounds}; remove the wrong one");
        };
        *known = joined;
        Ok(joined)
    }

    /// What the pieces prove together about `problem`, which must be [divisible](Problem::is_divisible).
    pub fn add_up(&mut self, problem: &Problem, watch: &Watch) -> Result<Bounds> {
        let solver = Solver::new(problem, Tuning::measured(problem.pool), 0);
        self.add_up_with(&solver, &problem.start, &allowed_at(problem.cell, &problem.start)?, watch)
    }

    /// Likewise with what the table knows. The table and the pieces each learn from the other.
    pub(super) fn add_up_with(
        &mut self,
        solver: &Solver,
        start: &Start,
        codes: &[Code],
        watch: &Watch,
    ) -> Result<Bounds> {
        let mut sum = Sum { pieces: self, solver, watch };
        match start.next_guess {
            Some(guess) => sum.guess(&start.moves, codes, guess),
            None => sum.position(start, codes),
        }
    }

    pub(super) fn get(&self, start: &Start) -> Bounds {
        self.0.get(start).copied().unwrap_or(Bounds::between(0, UNBOUNDED))
    }

    /// The guesses that some piece makes after `moves`, and whether one goes on past their answer.
    fn guesses_after(&self, moves: &[Move]) -> BTreeMap<Code, bool> {
        // In the order of starts, those that begin alike are together, and the longer ones come later.
        let position = Start { moves: moves.to_vec(), next_guess: None };
        let later = self.0.range(position..).take_while(|(start, _)| start.moves.starts_with(moves));
        let next = |start: &Start| Some((start.guesses().nth(moves.len())?, start.moves.len() > moves.len()));
        later.filter_map(|(start, _)| next(start)).collect()
    }
}

impl Bounds {
    /// From two costs of the search.
    pub(super) fn between(lower: u32, upper: u32) -> Self {
        Self { lower: lower.into(), best: if upper < UNBOUNDED { upper.into() } else { Self::NONE } }
    }
}

pub(super) fn to_cost(bound: u64) -> u32 {
    bound.min(UNBOUNDED.into()) as u32
}

/// One guess of each kind, the most promising first. They depend on nothing that a search has found.
pub(super) fn kinds_of_guess(
    solver: &Solver,
    moves: &[Move],
    codes: &[Code],
    watch: &Watch,
) -> Result<Vec<Candidate>> {
    let mut node = solver.node(codes, solver.most_branching, moves.len());
    let mut candidates = Vec::new();
    let mut search = Search::new(solver, FULL, moves, watch);
    search.list_candidates(&mut node, codes, Guesses::WholePool, UNBOUNDED, &mut candidates)?;
    candidates.sort_unstable();
    Ok(candidates)
}

struct Sum<'a> {
    pieces: &'a mut Pieces,
    solver: &'a Solver,
    watch: &'a Watch,
}

impl Sum<'_> {
    fn position(&mut self, start: &Start, codes: &[Code]) -> Result<Bounds> {
        let Self { solver, watch, .. } = *self;
        let mut node = solver.looked_up(codes, start.moves.len());
        if codes.len() < solver.tuning.tabled_from {
            Search::new(solver, FULL, &start.moves, watch).settle(&mut node, codes)?;
            return Ok(Bounds::between(node.known.lower, node.known.upper));
        }
        let known_guesses = self.pieces.guesses_after(&start.moves);
        // What a search has found about the parts of the openings is always kept.
        let is_searched = node.known.lower > solver.floors.of(codes.len(), solver.most_branching);
        if !known_guesses.is_empty() || (start.is_empty_board() && is_searched) {
            let mut least = UNBOUNDED;
            for candidate in kinds_of_guess(solver, &start.moves, codes, watch)? {
                let guess = candidate.guess();
                let bounds = if start.is_empty_board() || known_guesses.get(&guess) == Some(&true) {
                    self.guess(&start.moves, codes, guess)?
                } else {
                    self.pieces.get(&Start { next_guess: Some(guess), ..start.clone() })
                };
                least = least.min(candidate.bound.max(to_cost(bounds.lower)));
                node.reach(to_cost(bounds.best), guess);
            }
            node.known.raise(FULL, least);
        }
        let bounds = self.pieces.note(start, Bounds::between(node.known.lower, node.known.upper))?;
        node.known.raise(FULL, to_cost(bounds.lower));
        solver.store(&node);
        Ok(bounds)
    }

    fn guess(&mut self, moves: &[Move], codes: &[Code], guess: Code) -> Result<Bounds> {
        self.watch.check()?;
        // A code that is known costs nothing, whatever guess is fixed.
        if codes.len() == 1 && self.solver.objective == Objective::KnownAfter {
            return Ok(Bounds::between(0, 0));
        }
        let size = codes.len() as u64;
        let mut total = Bounds { lower: size, best: size };
        for (answer, part) in Split::new(self.solver.cell, guess, codes).misses() {
            let start = Start { moves: [moves, &[Move { guess, answer }]].concat(), next_guess: None };
            let bounds = self.position(&start, part)?;
            total.lower = total.lower.saturating_add(bounds.lower);
            total.best = total.best.saturating_add(bounds.best);
        }
        self.pieces.note(&Start { moves: moves.to_vec(), next_guess: Some(guess) }, total)
    }
}
