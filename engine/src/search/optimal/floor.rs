//! Bounds from a position's size and branching alone.
//!
//! The branching of a position is the most parts, the winning one aside, that any guess of the
//! pool splits it into. No subset can be split into more. So at most one code is hit on the first
//! turn, `branching` on the second, its square on the third, and so on.

use super::Objective;
use crate::code::Cell;
use crate::kernel::{Branchings, Piecewise, Saving};

/// More than any tree costs, and far from overflowing.
pub(super) const UNBOUNDED: u32 = 1 << 30;

/// The floors of smaller positions are looked up.
const LISTED_SIZES: usize = 128;

/// The branching that no position of `cell` exceeds.
pub(super) fn most_branching(cell: Cell) -> u8 {
    (cell.rules().answers().count() as u8 - 1).max(1)
}

/// The most codes that can be hit within `turns`.
pub(super) fn codes_within(turns: u32, branching: u8) -> u32 {
    (0..turns).fold(0, |codes: u32, _| codes.saturating_mul(branching.into()).saturating_add(1))
}

/// The floors of one objective.
pub(super) struct Floors {
    objective: Objective,
    by_branching: Vec<[u32; LISTED_SIZES]>,
    /// For each part, in the kernel's order: how many of the guess's colours its codes lack.
    lacking: Vec<u8>,
}

/// A lower bound on the cost of a guess whose parts reach their floors: `base` plus a function of
/// the part sizes.
pub(super) struct GuessFloor {
    pub base: i32,
    pub of_parts: Piecewise,
}

impl Floors {
    pub(super) fn new(objective: Objective, cell: Cell) -> Self {
        let rules = cell.rules();
        let list = |branching: u8| std::array::from_fn(|size| floor(objective, size, branching.max(1)));
        let lacking = |answer| (rules.n() - rules.group(answer)) as u8;
        Self {
            objective,
            by_branching: (0..=most_branching(cell)).map(list).collect(),
            lacking: rules.answers_by_group().map(lacking).collect(),
        }
    }

    /// The least that `size` codes can cost. Up to two codes, that is what they do cost.
    #[inline]
    pub(super) fn of(&self, size: usize, branching: u8) -> u32 {
        match self.by_branching[usize::from(branching)].get(size) {
            Some(&listed) => listed,
            None => floor(self.objective, size, branching),
        }
    }

    /// The branching of a guess's part at `index`, in the kernel's order.
    #[inline]
    pub(super) fn branching(&self, branchings: &Branchings, index: usize) -> u8 {
        branchings.of_group(self.lacking[index].into())
    }

    /// The least that a guess can cost, for `size` codes, given the sizes of the `parts` that miss.
    #[inline(always)]
    pub(super) fn of_split(
        &self,
        size: usize,
        parts: impl Iterator<Item = u32>,
        branchings: Branchings,
    ) -> u32 {
        let mut sum = 0;
        let mut worst = 0;
        for (&lacking, part) in self.lacking.iter().zip(parts) {
            let floor = self.of(part as usize, branchings.of_group(lacking.into()));
            sum += floor;
            worst = worst.max(floor);
        }
        if self.objective == Objective::WorstCase { 1 + worst } else { size as u32 + sum }
    }

    /// The floor when the first guess is outside the allowed codes, which is as if it hit one more.
    pub(super) fn of_outside(&self, size: usize, branching: u8) -> u32 {
        self.of(size + 1, branching) - u32::from(self.objective != Objective::WorstCase)
    }

    /// For the worst case, it only tells apart the guesses that may stay below `limit`.
    pub(super) fn of_guess(&self, size: usize, branching: u8, limit: u32) -> GuessFloor {
        // Each code of a part that cannot be hit within so many turns costs one more.
        let within = |turns| codes_within(turns, branching);
        let size = size as i32;
        let (base, saving, knees) = match self.objective {
            // The first code of a part takes two turns, and the others three.
            Objective::Turns => (3 * size, Saving::Parts, [within(2), within(3), within(4)]),
            // A code that is alone in its part is known after one guess, and any other after two.
            Objective::KnownAfter => (2 * size, Saving::Singles, [within(2), within(3), within(4)]),
            Objective::WorstCase => {
                (limit as i32 - 1, Saving::Nothing, [within(limit.clamp(3, 64) - 2), UNBOUNDED, UNBOUNDED])
            }
        };
        GuessFloor { base, of_parts: Piecewise { saving, knees } }
    }
}

#[inline(never)]
fn floor(objective: Objective, size: usize, branching: u8) -> u32 {
    if size == 0 {
        return 0;
    }
    let branching = u32::from(branching);
    // The first turn hits one code.
    let mut floor = u32::from(objective != Objective::KnownAfter);
    let mut rest = size as u32 - 1;
    let mut room = branching;
    let mut turn = 2;
    while rest > 0 {
        let hit = rest.min(room);
        floor += match objective {
            Objective::Turns => hit * turn,
            // Each position that is split further also keeps its winning code waiting a turn.
            Objective::KnownAfter => hit * (turn - 1) + hit.div_ceil(branching),
            Objective::WorstCase => 1,
        };
        rest -= hit;
        room = room.saturating_mul(branching);
        turn += 1;
    }
    floor
}
