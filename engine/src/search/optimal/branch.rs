//! Searching a position: trying its candidates, most promising first.
//!
//! Every search has a limit. It finds a tree that costs less, or else a bound of at least the
//! limit. At [`FULL`] width the bound is proven, and a total is the optimum; for the worst case,
//! any tree below the limit will do.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::Objective;
use super::candidates::{Candidate, Guesses, Scratch};
use super::floor::UNBOUNDED;
use super::parts::Parts;
use super::solver::{Node, Solver};
use super::table::{FULL, Width};
use super::work::Work;
use crate::code::Code;
use crate::game::Move;
use crate::search::{Pool, Situation};
use crate::{Result, Watch};

/// A narrow search tries more guesses in a position of up to so many codes, the more the smaller it is.
/// There a guess costs little, and its promise says least about it.
const WIDER_UP_TO: usize = 2000;

/// One thread's search.
pub(super) struct Search<'a> {
    pub solver: &'a Solver,
    pub width: Width,
    pub watch: &'a Watch,
    /// The moves that lead to the position in hand.
    pub moves: Vec<Move>,
    pub scratch: Box<Scratch>,
    pub work: Work,
    /// Working space from earlier positions, so that the search does not allocate.
    #[expect(clippy::vec_box, reason = "a frame is too large to move for each position")]
    spare_frames: Vec<Box<Frame>>,
}

/// The working space of one position on the path.
struct Frame {
    candidates: Vec<Candidate>,
    parts: Parts,
}

pub(super) fn situation<'a>(solver: &Solver, moves: &'a [Move], allowed: &'a [Code]) -> Situation<'a> {
    Situation { cell: solver.cell, moves, allowed }
}

/// The bounds within which the search of one position works.
struct Window<'a> {
    node: &'a mut Node,
    /// What a guess must stay below to matter.
    limit: u32,
    /// A tree that costs no more ends the search.
    enough: u32,
    /// A bound on the guesses that are done with.
    least: u32,
}

impl Window<'_> {
    fn is_closed(&self) -> bool {
        self.node.known.upper <= self.enough
    }

    /// Notes what came of searching `guess` with `limit`. A better tree is stored at once, so that
    /// it outlasts an interruption.
    fn note(&mut self, solver: &Solver, guess: Code, limit: u32, cost: u32) {
        self.least = self.least.min(cost);
        if cost < limit {
            self.limit = self.limit.min(cost);
            self.node.reach(cost, guess);
            if self.node.size >= solver.tuning.large_from {
                solver.store(self.node);
            }
        }
    }
}

impl<'a> Search<'a> {
    pub(super) fn new(solver: &'a Solver, width: Width, moves: &[Move], watch: &'a Watch) -> Self {
        let scratch = Box::new(Scratch::new(solver));
        Self {
            solver,
            width,
            watch,
            moves: moves.to_vec(),
            scratch,
            work: Work::default(),
            spare_frames: Vec::new(),
        }
    }

    /// Searches until `node` has a tree below `limit`, or a bound of at least `limit`.
    pub(super) fn position(&mut self, node: &mut Node, codes: &[Code], limit: u32) -> Result<()> {
        let solver = self.solver;
        let is_large = node.size >= solver.tuning.large_from.max(solver.tuning.tabled_from);
        let width = if is_large { self.width } else { FULL };

        // Step 1. What is known may be enough: the floor, or else the table.
        let is_decided = |node: &Node| {
            let has_tree_below = solver.objective == Objective::WorstCase && node.known.upper < limit;
            has_tree_below || node.known.least(width) >= limit.min(node.known.upper)
        };
        if is_decided(node) {
            return Ok(());
        }
        solver.look_up(node, codes);
        if is_decided(node) {
            return Ok(());
        }

        // Step 2. In a small position, the one-ply bound often is, and it comes with a good guess.
        if is_large {
            self.watch.check()?;
        } else if !node.known.has_one_ply && solver.objective != Objective::WorstCase {
            self.bound_one_ply(node, codes, limit)?;
            if is_decided(node) {
                return Ok(());
            }
        }

        // Step 3. Try the guesses. Under a cap, no tree costs more than if all games lasted to it.
        self.work.count_position(node.size);
        let beyond_cap =
            node.turns_left.map_or(UNBOUNDED, |turns| (turns * node.size as u32 + 1).min(UNBOUNDED));
        let mut window = Window {
            limit: limit.min(node.known.upper).min(beyond_cap),
            enough: if solver.objective == Objective::WorstCase { limit - 1 } else { node.known.lower },
            least: node.known.upper,
            node,
        };
        self.with_frame(codes, |search, frame| search.try_guesses(&mut window, codes, width, frame))?;

        // Step 4. Store the bound.
        if !window.is_closed() {
            let least = if window.least >= beyond_cap { UNBOUNDED } else { window.least };
            node.known.raise(width, least);
        }
        node.known.has_one_ply = true;
        if is_large && node.known.is_settled(width) {
            solver.note_typical(node);
        }
        solver.store(node);
        Ok(())
    }

    /// Searches until nothing better than `node`'s tree can be found.
    pub(super) fn settle(&mut self, node: &mut Node, codes: &[Code]) -> Result<()> {
        while !node.known.is_settled(self.width) {
            self.position(node, codes, node.known.upper)?;
        }
        Ok(())
    }

    /// The cost of a tree below `limit` that starts with `guess`, or a bound of at least `limit`.
    pub(super) fn guess(&mut self, node: &Node, codes: &[Code], guess: Code, limit: u32) -> Result<u32> {
        let candidate = Candidate::unscored(guess, node);
        self.with_frame(codes, |search, frame| search.play(node, codes, &candidate, limit, &mut frame.parts))
    }

    fn with_frame<T>(&mut self, codes: &[Code], work: impl FnOnce(&mut Self, &mut Frame) -> T) -> T {
        let new_frame = || Box::new(Frame { candidates: Vec::new(), parts: Parts::new(self.solver) });
        let mut frame = self.spare_frames.pop().unwrap_or_else(new_frame);
        frame.parts.refill(codes);
        let result = work(self, &mut frame);
        self.spare_frames.push(frame);
        result
    }

    fn try_guesses(
        &mut self,
        window: &mut Window<'_>,
        codes: &[Code],
        width: Width,
        frame: &mut Frame,
    ) -> Result<()> {
        let solver = self.solver;
        let is_small = window.node.size < solver.tuning.large_from;

        // Step 3a. One guess may go before all others. In a small position, the one with the one-ply
        // bound often reaches it. A narrow search widens the best tree so far.
        let mut first = None;
        if (is_small && !window.node.has_tree()) || (width != FULL && window.node.has_tree()) {
            first = window.node.guess();
        }
        if let Some(guess) = first {
            let candidate = Candidate::unscored(guess, window.node);
            let cost = self.play(window.node, codes, &candidate, window.limit, &mut frame.parts)?;
            window.note(solver, guess, window.limit, cost);
        }

        // Step 3b. In a small position an allowed code is often unbeatable, which saves scoring the rest.
        let stages: &[Guesses] = if is_small && solver.pool == Pool::Any {
            &[Guesses::Allowed, Guesses::Outside]
        } else {
            &[Guesses::WholePool]
        };
        for &guesses in stages {
            if window.is_closed() {
                break;
            }
            if guesses == Guesses::Outside {
                let floor = solver.floors.of_outside(window.node.size, window.node.known.branching);
                if floor >= window.limit {
                    window.least = window.least.min(floor);
                    break;
                }
            }

            // Step 3c. List the guesses that may beat the limit, and order them.
            let candidates = &mut frame.candidates;
            let least_other = self.list_candidates(window.node, codes, guesses, window.limit, candidates)?;
            window.least = window.least.min(least_other);
            let most = usize::from(width) * (1 + WIDER_UP_TO / window.node.size);
            if width != FULL && candidates.len() > most {
                candidates.select_nth_unstable(most);
                candidates.truncate(most);
                window.least = window.least.min(window.limit);
            }
            candidates.retain(|candidate| Some(candidate.guess()) != first);
            candidates.sort_unstable();

            // Step 3d. Search them.
            self.try_candidates(window, codes, candidates, &mut frame.parts)?;
        }
        Ok(())
    }

    /// The first candidate goes alone, since it usually sets the limit for all others.
    fn try_candidates(
        &mut self,
        window: &mut Window<'_>,
        codes: &[Code],
        candidates: &[Candidate],
        parts: &mut Parts,
    ) -> Result<()> {
        let is_shared = codes.len() >= self.solver.tuning.parallel_from
            && candidates.len() > 2
            && rayon::current_num_threads() > 1;
        let (alone, shared) = candidates.split_at(if is_shared { 1 } else { candidates.len() });
        for candidate in alone {
            if window.is_closed() {
                return Ok(());
            }
            let cost = self.play(window.node, codes, candidate, window.limit, parts)?;
            window.note(self.solver, candidate.guess(), window.limit, cost);
        }
        if is_shared { self.try_in_parallel(window, codes, shared) } else { Ok(()) }
    }

    /// Threads draw from one queue, which keeps the order of promise.
    fn try_in_parallel(
        &self,
        window: &mut Window<'_>,
        codes: &[Code],
        candidates: &[Candidate],
    ) -> Result<()> {
        let node = *window.node;
        let next = AtomicUsize::new(0);
        let window = Mutex::new(window);
        let lock = || window.lock().unwrap_or_else(PoisonError::into_inner);
        let draw = || {
            let window = lock();
            if window.is_closed() {
                return None;
            }
            Some((candidates.get(next.fetch_add(1, Relaxed))?, window.limit))
        };
        let Self { solver, width, watch, ref moves, .. } = *self;
        (0..rayon::current_num_threads()).into_par_iter().with_max_len(1).try_for_each(|_| {
            if next.load(Relaxed) >= candidates.len() {
                return Ok(());
            }
            Search::new(solver, width, moves, watch).with_frame(codes, |search, frame| {
                while let Some((candidate, limit)) = draw() {
                    let cost = search.play(&node, codes, candidate, limit, &mut frame.parts)?;
                    lock().note(solver, candidate.guess(), limit, cost);
                }
                Ok(())
            })
        })
    }
}
