//! Costing one guess by searching its parts, no further than it takes to reach the limit.

use std::ops::Range;

use super::Objective;
use super::branch::Search;
use super::candidates::Candidate;
use super::floor::{UNBOUNDED, codes_within};
use super::gap::Rise;
use super::one_ply::MostParts;
use super::solver::{Node, Solver};
use super::table::FULL;
use crate::Result;
use crate::code::Code;
use crate::game::Move;
use crate::kernel::{Branchings, MOST_PARTS, Splitter};

/// Smaller parts have a quick one-ply bound, so they are looked at before all others.
const SMALL: u16 = 33;

/// The parts of one position under the guess in hand.
pub(super) struct Parts {
    splitter: Splitter,
    guess: Code,
    branchings: Branchings,
    /// The parts that have a one-ply bound, but no node yet.
    counted: Vec<(usize, MostParts)>,
    /// The parts that have a node, and whose cost is not settled, and their codes.
    open: Vec<Part>,
    codes: Vec<Code>,
}

struct Part {
    made: Move,
    codes: Range<usize>,
    node: Node,
}

impl Parts {
    pub(super) fn new(solver: &Solver) -> Self {
        let splitter = Splitter::new(solver.kernel, solver.cell);
        Self {
            splitter,
            guess: Code::EMPTY,
            branchings: Branchings::all(1),
            counted: Vec::new(),
            open: Vec::new(),
            codes: Vec::new(),
        }
    }

    pub(super) fn refill(&mut self, codes: &[Code]) {
        self.splitter.refill(codes);
    }

    /// The move that leads to a part.
    #[inline]
    fn made(&self, index: usize) -> Move {
        Move { guess: self.guess, answer: self.splitter.answer(index) }
    }
}

/// The parts of more than two codes, to be taken in order of urgency. Few are ever taken, so to sort
/// them would be slower.
struct Queue {
    /// Each part's urgency and then its index, as the digits of one number; 0 for the other parts.
    keys: [u16; MOST_PARTS],
    len: usize,
    /// The key that was taken last.
    last: u16,
}

impl Queue {
    const MOST_URGENT: u16 = u16::MAX / MOST_PARTS as u16 - 1;

    /// `urgency` is from 1 to `MOST_URGENT`, and is given sizes up to half of that.
    #[inline]
    fn new(sizes: &[u32], urgency: impl Fn(u16) -> u16) -> Self {
        let mut keys = [0; MOST_PARTS];
        for ((key, &size), index) in keys.iter_mut().zip(sizes).zip(0..MOST_PARTS as u16) {
            let size = size.min(u32::from(Self::MOST_URGENT / 2)) as u16;
            *key = if size > 2 { urgency(size) * MOST_PARTS as u16 + index } else { 0 };
        }
        Self { keys, len: sizes.len(), last: u16::MAX }
    }

    #[inline]
    fn pop(&mut self) -> Option<usize> {
        // Subtracting wraps just the keys that are left around to the top. Whole blocks run in vectors.
        let mut highest = [0; 8];
        for keys in &self.keys.as_chunks::<8>().0[..self.len.div_ceil(8)] {
            for (highest, key) in highest.iter_mut().zip(keys) {
                *highest = key.wrapping_sub(self.last).max(*highest);
            }
        }
        let next = highest.into_iter().fold(0, u16::max).wrapping_add(self.last);
        if next == 0 || next >= self.last {
            return None;
        }
        self.last = next;
        Some(usize::from(next) % MOST_PARTS)
    }
}

impl Search<'_> {
    /// The cost of a tree below `limit` that starts with `candidate`, or a bound of at least `limit`.
    pub(super) fn play(
        &mut self,
        node: &Node,
        codes: &[Code],
        candidate: &Candidate,
        limit: u32,
        parts: &mut Parts,
    ) -> Result<u32> {
        if candidate.bound >= limit {
            return Ok(candidate.bound);
        }
        self.work.count_guess(node.size);
        if self.solver.has_slow_positions() {
            self.watch.check()?;
        }
        // A code that is known costs nothing, whatever guess is fixed.
        if node.size == 1 && self.solver.objective == Objective::KnownAfter {
            return Ok(0);
        }
        parts.guess = candidate.guess();
        parts.branchings = candidate.branchings;
        parts.splitter.split(parts.guess);
        parts.codes.clear();
        parts.open.clear();
        parts.counted.clear();
        // A fixed guess may tell nothing, and so need a turn more than there are codes.
        if let Some(turns) = self.solver.turns_left(node.size + 1, self.moves.len()) {
            let room = codes_within(turns.saturating_sub(1), node.known.branching);
            if parts.splitter.sizes().iter().any(|&size| size > room) {
                return Ok(UNBOUNDED);
            }
        }
        match self.solver.objective {
            Objective::WorstCase => self.worst(codes, limit, parts),
            _ => self.total(node, codes, limit, parts),
        }
    }

    fn take_part(&self, codes: &[Code], index: usize, parts: &mut Parts) -> Part {
        let first = parts.codes.len();
        let made = parts.made(index);
        parts.splitter.append_part(codes, made.answer, &mut parts.codes);
        let branching = self.solver.floors.branching(&parts.branchings, index);
        let node = self.solver.node(&parts.codes[first..], branching, self.moves.len() + 1);
        Part { made, codes: first..parts.codes.len(), node }
    }

    #[inline]
    fn after<T>(&mut self, made: Move, work: impl FnOnce(&mut Self) -> T) -> T {
        self.moves.push(made);
        let result = work(self);
        self.moves.pop();
        result
    }

    fn search_part(&mut self, part: &mut Part, codes: &[Code], limit: u32) -> Result<()> {
        self.after(part.made, |search| search.position(&mut part.node, &codes[part.codes.clone()], limit))
    }

    /// The best bound that takes no search.
    fn bound_part(&mut self, part: &mut Part, codes: &[Code], enough: u32) -> Result<u32> {
        let codes = &codes[part.codes.clone()];
        let node = &mut part.node;
        if node.size >= self.solver.tuning.bounds_tabled_from {
            self.solver.look_up(node, codes);
        }
        if !node.known.has_one_ply && node.known.least(self.width) < enough.min(node.known.upper) {
            self.after(part.made, |search| search.bound_one_ply(node, codes, enough))?;
        }
        Ok(node.known.least(self.width))
    }

    /// The largest part is the likeliest to rule the guess out.
    fn worst(&mut self, codes: &[Code], limit: u32, parts: &mut Parts) -> Result<u32> {
        let sizes = parts.splitter.sizes();
        let mut worst = 1 + sizes.iter().map(|&size| size.min(2)).max().unwrap_or(0);
        let mut queue = Queue::new(sizes, |size| size);
        while worst < limit
            && let Some(index) = queue.pop()
        {
            let mut part = self.take_part(codes, index, parts);
            self.search_part(&mut part, &parts.codes, limit - 1)?;
            worst = worst.max(1 + part.node.known.upper);
        }
        Ok(worst.min(limit))
    }

    fn total(&mut self, node: &Node, codes: &[Code], limit: u32, parts: &mut Parts) -> Result<u32> {
        let solver = self.solver;

        // Step 1. Start from the parts' floors.
        let sizes = parts.splitter.sizes();
        let mut total = solver.floors.of_split(node.size, sizes.iter().copied(), parts.branchings);
        if total >= limit {
            return Ok(total);
        }

        // Step 2. Replace them by one-ply bounds, or what the table knows. Most guesses end here. A
        // floor is furthest out for a part with about as many codes as there are answers.
        let furthest_out = u16::from(node.known.branching) * 6 / 5;
        let urgency =
            |size: u16| if size < SMALL { Queue::MOST_URGENT - size.abs_diff(furthest_out) } else { size };
        let mut queue = Queue::new(sizes, urgency);
        while let Some(index) = queue.pop() {
            let size = parts.splitter.sizes()[index] as usize;
            let branching = solver.floors.branching(&parts.branchings, index);
            let floor = solver.floors.of(size, branching);
            // A part that costs so much rules the guess out.
            let enough = floor + (limit - total);
            let bound = if solver.counts_parts(size) && size < solver.tuning.bounds_tabled_from {
                let made = parts.made(index);
                parts.splitter.small_part(codes, made.answer, &mut self.scratch.few);
                let best = self.after(made, |search| search.most_parts(branching, enough));
                parts.counted.push((index, best));
                best.bound(size).max(floor)
            } else {
                let mut part = self.take_part(codes, index, parts);
                let bound = self.bound_part(&mut part, &parts.codes, enough)?;
                parts.open.push(part);
                bound
            };
            total += bound - floor;
            if total >= limit {
                return Ok(total.min(UNBOUNDED));
            }
        }

        // Step 3. Search the parts that are still open, the smallest first.
        while let Some((index, best)) = parts.counted.pop() {
            let mut part = self.take_part(codes, index, parts);
            let size = part.node.size;
            let before = best.bound(size).max(solver.floors.of(size, part.node.known.branching));
            solver.note_most_parts(&mut part.node, best);
            total += part.node.known.lower - before;
            parts.open.push(part);
        }
        parts.open.retain(|part| !part.node.known.is_settled(self.width));
        parts.open.sort_unstable_by_key(|part| part.node.size);
        while total < limit && !parts.open.is_empty() {
            let rise = self.next_rise(&parts.open, limit - total);
            let part = &mut parts.open[rise.part];
            let before = part.node.known.least(self.width);
            self.search_part(part, &parts.codes, before + rise.by)?;
            total = total - before + part.node.known.least(self.width);
            if part.node.known.is_settled(self.width) {
                parts.open.remove(rise.part);
            }
        }
        Ok(total.min(UNBOUNDED))
    }

    fn next_rise(&self, open: &[Part], gap: u32) -> Rise {
        let is_cheap = open[0].node.size < self.solver.tuning.large_from;
        // A narrow search is after trees, not bounds.
        if is_cheap || open.len() == 1 || self.width != FULL {
            return Rise { part: 0, by: gap };
        }
        self.solver.next_rise(open.iter().map(|part| &part.node), gap)
    }
}
