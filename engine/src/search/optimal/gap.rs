//! Sharing out, among the parts of a guess, what its bound still lacks to reach the limit.
//!
//! A bound well below a part's optimum is far cheaper to prove than the optimum, so several small
//! rises beat one large one. Each part is asked to come within the same margin, for its weight, of what
//! it is expected to cost. That only steers the search, so a poor estimate costs time and nothing else.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::floor::UNBOUNDED;
use super::solver::{Node, Solver};

/// Sizes are classed in steps of a fourth root of two.
const SIZE_CLASSES: usize = 4 * 24 + 1;

/// What a position is taken to cost above its floor, per code, while nothing is known.
const FIRST_EXCESS: f32 = 0.25;

/// A part that need not rise by more than this is left alone.
const LEAST_RISE: f32 = 0.5;

/// What the positions that were solved so far cost above their floors, by size.
pub(super) struct TypicalCosts {
    excess: [AtomicU64; SIZE_CLASSES],
    codes: [AtomicU64; SIZE_CLASSES],
}

impl TypicalCosts {
    pub(super) fn new() -> Self {
        Self {
            excess: [const { AtomicU64::new(0) }; SIZE_CLASSES],
            codes: [const { AtomicU64::new(0) }; SIZE_CLASSES],
        }
    }
}

fn size_class(size: usize) -> usize {
    (size as u128).pow(4).ilog2() as usize
}

/// More than in proportion to the size: to ask a little too much of a large part is by far the
/// costliest mistake, and its expected cost rests on the fewest samples.
fn weight(size: usize) -> f32 {
    let size = size as f32;
    size * size.sqrt()
}

impl Solver {
    /// Takes `node`'s tree as a sample of what positions of its size cost.
    pub(super) fn note_typical(&self, node: &Node) {
        if node.known.upper < UNBOUNDED {
            let excess = node.known.upper - self.floors.of(node.size, node.known.branching);
            self.typical.excess[size_class(node.size)].fetch_add(excess.into(), Relaxed);
            self.typical.codes[size_class(node.size)].fetch_add(node.size as u64, Relaxed);
        }
    }

    fn expected_cost(&self, node: &Node) -> f32 {
        if node.has_tree() {
            return node.known.upper as f32;
        }
        let TypicalCosts { excess, codes } = &self.typical;
        let nearest = (0..=size_class(node.size)).rev().find(|&class| codes[class].load(Relaxed) > 0);
        let per_code = |class: usize| excess[class].load(Relaxed) as f32 / codes[class].load(Relaxed) as f32;
        self.floors.of(node.size, node.known.branching) as f32
            + nearest.map_or(FIRST_EXCESS, per_code) * node.size as f32
    }

    /// The part to search next, and by how much its bound should rise to help close `gap`. The parts
    /// come smallest first, and what a small one cannot deliver falls to the larger ones.
    pub(super) fn next_rise<'a>(&self, parts: impl Iterator<Item = &'a Node>, gap: u32) -> Rise {
        let room = |node: &Node| Room {
            weight: weight(node.size),
            expected_rise: (self.expected_cost(node) - node.known.lower as f32).max(LEAST_RISE),
        };
        let rooms: Vec<Room> = parts.map(room).collect();
        let margin = common_margin(&rooms, gap as f32);
        let rise = |part: usize| rooms[part].rise(margin);
        let highest = || (0..rooms.len()).max_by(|&a, &b| rise(a).total_cmp(&rise(b))).unwrap_or(0);
        let part = (0..rooms.len()).find(|&part| rise(part) > LEAST_RISE).unwrap_or_else(highest);
        Rise { part, by: (rise(part).ceil() as u32).clamp(1, gap) }
    }
}

pub(super) struct Rise {
    pub part: usize,
    pub by: u32,
}

/// How far one part's bound is expected to be able to rise.
struct Room {
    weight: f32,
    expected_rise: f32,
}

impl Room {
    fn rise(&self, margin: f32) -> f32 {
        self.expected_rise - margin * self.weight
    }
}

/// The margin at which the rises add up to `gap`. A part that is already within it does not rise.
fn common_margin(rooms: &[Room], gap: f32) -> f32 {
    let mut margin = f32::MIN;
    loop {
        let rising = rooms.iter().filter(|room| room.rise(margin) > 0.0);
        let expected: f32 = rising.clone().map(|room| room.expected_rise).sum();
        let weight: f32 = rising.map(|room| room.weight).sum();
        let next = (expected - gap) / weight;
        if next <= margin || !next.is_finite() {
            return margin;
        }
        margin = next;
    }
}
