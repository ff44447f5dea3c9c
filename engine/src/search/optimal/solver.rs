//! What all searches of one problem share, and their view of one position.

use std::sync::OnceLock;

use super::fingerprint::Fingerprint;
use super::floor::{Floors, UNBOUNDED, codes_within};
use super::gap::TypicalCosts;
use super::guess_pool::GuessPool;
use super::table::{Known, TranspositionTable};
use super::{Objective, Problem};
use crate::code::{Cell, Code};
use crate::kernel::Kernel;
use crate::search::Pool;
use crate::search::entropy::n_log_n;
use crate::search::relabel::Relabel;

/// Where each technique pays, by the number of allowed codes. None of them changes an optimum.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    /// Smaller positions are quicker to solve again than to look up. They are always searched in full.
    pub tabled_from: usize,
    /// In smaller positions, even the one-ply bound is quicker to find than to look up.
    pub bounds_tabled_from: usize,
    /// Smaller positions are looked up as they are, without their relabelled copies.
    pub canonical_from: usize,
    /// Smaller positions get their one-ply bound from the number of parts alone. At most 65.
    pub part_sizes_from: usize,
    /// Smaller positions are always searched in full, and their allowed codes first.
    pub large_from: usize,
    /// In smaller positions, symmetry is used on the candidates only, since a guess is quicker to score.
    pub symmetry_first_from: usize,
    /// The number of candidates from which symmetry is worth finding.
    pub symmetry_from_candidates: usize,
    /// In smaller positions, all parts are taken to have the branching of the whole.
    pub group_branching_from: usize,
    /// Whether guesses are ruled out by their colours.
    pub bounds_colours: bool,
    pub parallel_from: usize,
}

impl Tuning {
    pub(super) fn measured(pool: Pool) -> Self {
        let is_any = pool == Pool::Any;
        Self {
            tabled_from: if is_any { 5 } else { 15 },
            bounds_tabled_from: 33,
            canonical_from: if is_any { 20 } else { 33 },
            part_sizes_from: 33,
            large_from: 15,
            symmetry_first_from: 400,
            symmetry_from_candidates: 6,
            group_branching_from: 33,
            bounds_colours: true,
            parallel_from: if is_any { 60 } else { 200 },
        }
    }
}

/// Shorter codes have at most 120 guesses with the same colours.
const LONG_CODES: usize = 6;

/// Positions are classed by the power of two that their size rounds up to.
const SIZE_CLASSES: usize = 25;

pub(super) struct Solver {
    pub cell: Cell,
    pub objective: Objective,
    pub pool: Pool,
    /// With a cap: the number of moves, from the empty board, by which every game must be over.
    last_move: Option<usize>,
    pub tuning: Tuning,
    pub kernel: Kernel,
    pub floors: Floors,
    /// No position has a higher branching.
    pub most_branching: u8,
    pub table: TranspositionTable,
    pub typical: TypicalCosts,
    // These are made on demand, so that a small position of a huge cell does not wait for them.
    // That uses no other thread, so a worker can safely wait for another to do it.
    guesses: OnceLock<GuessPool>,
    n_log_n: [OnceLock<Vec<u64>>; SIZE_CLASSES],
}

/// A copy of what is known about a position.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub size: usize,
    /// The turns that are left under the cap, if they can run out.
    pub turns_left: Option<u32>,
    pub known: Known,
    /// `None` until the position is looked up.
    entry: Option<Entry>,
}

/// A position's name in the table, and the relabelling under which the table sees it.
#[derive(Clone, Copy)]
struct Entry {
    key: Fingerprint,
    relabel: Relabel,
}

impl Solver {
    pub(super) fn new(problem: &Problem, tuning: Tuning, memory: usize) -> Self {
        let Problem { cell, objective, pool, .. } = *problem;
        let most_branching = super::floor::most_branching(cell);
        Self {
            cell,
            objective,
            pool,
            last_move: problem.turn_cap.map(|cap| problem.start.moves.len() + cap as usize),
            tuning,
            kernel: Kernel::active(),
            floors: Floors::new(objective, cell),
            most_branching,
            table: TranspositionTable::new(memory),
            typical: TypicalCosts::new(),
            guesses: OnceLock::new(),
            n_log_n: Default::default(),
        }
    }

    /// Whether even a small position has so many guesses that the search must look at its watch often.
    #[inline]
    pub(super) fn has_slow_positions(&self) -> bool {
        self.pool == Pool::Any && self.cell.n() >= LONG_CODES
    }

    pub(super) fn guesses(&self) -> &GuessPool {
        self.guesses.get_or_init(|| {
            let mut pool = GuessPool::new(self.kernel, self.cell);
            if !self.tuning.bounds_colours {
                pool.spans.fill(u8::MAX);
                pool.most_parts_of_other_colours = u8::MAX;
            }
            pool
        })
    }

    /// n·log n for each n up to at least `size`.
    pub(super) fn n_log_n(&self, size: usize) -> &[u64] {
        let class = size.next_power_of_two();
        self.n_log_n[class.ilog2() as usize].get_or_init(|| n_log_n(class))
    }

    /// The turns that a position of `size` codes has left after `moves`, if they can run out. Each
    /// guess that is worth making rules out a code, so `size` turns are always enough.
    #[inline]
    pub(super) fn turns_left(&self, size: usize, moves: usize) -> Option<u32> {
        let left = self.last_move?.saturating_sub(moves);
        if left < size { Some(left as u32) } else { None }
    }

    /// What follows from the size and branching alone, for the position that `moves` lead to.
    #[inline]
    pub(super) fn node(&self, codes: &[Code], branching: u8, moves: usize) -> Node {
        let size = codes.len();
        let turns_left = self.turns_left(size, moves);
        let mut known = Known::new(self.floors.of(size, branching), branching, size);
        if turns_left.is_some_and(|turns| codes_within(turns, branching) < size as u32) {
            known.lower = UNBOUNDED;
        } else if size <= 2 {
            known.upper = known.lower;
            known.guess = codes[0].bits();
        }
        Node { size, turns_left, known, entry: None }
    }

    /// All that is known about any position.
    pub(super) fn looked_up(&self, codes: &[Code], moves: usize) -> Node {
        let mut node = self.node(codes, self.most_branching, moves);
        self.look_up(&mut node, codes);
        node
    }

    /// Adds what the table knows, unless that was done before or the position is too small.
    pub(super) fn look_up(&self, node: &mut Node, codes: &[Code]) {
        if node.entry.is_some() || node.size < self.tuning.tabled_from {
            return;
        }
        let (fingerprint, relabel) = if node.size >= self.tuning.canonical_from {
            // Only the pool must stay as it is, and allowed codes go along with any relabelling.
            let fixed = if self.pool == Pool::Any { self.cell.rules().guesses.fixed() } else { 0 };
            Fingerprint::canonical(self.cell, fixed, codes)
        } else {
            (Fingerprint::of(codes.iter().map(|code| code.bits())), Relabel::IDENTITY)
        };
        let key = node.turns_left.map_or(fingerprint, |turns| fingerprint.with(turns.into()));
        node.known.guess = relabel.apply(Code::from_bits(node.known.guess)).bits();
        node.entry = Some(Entry { key, relabel });
        if let Some(stored) = self.table.get(key) {
            node.known.learn(&stored);
        }
    }

    pub(super) fn store(&self, node: &Node) {
        if let Some(entry) = &node.entry {
            self.table.learn(entry.key, &node.known);
        }
    }
}

impl Node {
    /// The first guess of the best tree known, or without one, the best guess one ply ahead.
    pub(super) fn guess(&self) -> Option<Code> {
        let stored = Code::from_bits(self.known.guess);
        if stored.is_empty() {
            return None;
        }
        Some(self.entry.map_or(stored, |entry| entry.relabel.inverse().apply(stored)))
    }

    pub(super) fn has_tree(&self) -> bool {
        self.known.upper < UNBOUNDED
    }

    /// Notes a tree that starts with `guess`.
    pub(super) fn reach(&mut self, cost: u32, guess: Code) {
        if cost < self.known.upper {
            self.known.upper = cost;
            self.set_guess(guess);
        }
    }

    /// Notes a guess to try first, unless there is a tree.
    pub(super) fn suggest(&mut self, guess: Code) {
        if !self.has_tree() {
            self.set_guess(guess);
        }
    }

    fn set_guess(&mut self, guess: Code) {
        self.known.guess = self.entry.as_ref().map_or(guess, |entry| entry.relabel.apply(guess)).bits();
    }
}
