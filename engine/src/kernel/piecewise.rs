//! Piecewise linear costs of a batch of guesses, which bound what optimal play can make of them.

use super::batch::{LANES, Row};
use super::sizes::{LaneSet, Sizes};
use super::vector::{Task, Vector};

/// What takes one off the cost of a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saving {
    /// Each part, and the winning one twice.
    Parts,
    /// Each part of one code.
    Singles,
    Nothing,
}

/// The cost of a guess: one for each code that a part has beyond each knee, less the saving.
#[derive(Clone, Copy, Debug)]
pub struct Piecewise {
    pub saving: Saving,
    /// In ascending order.
    pub knees: [u32; 3],
}

/// The costs of one batch.
pub struct Costs {
    pub by_lane: [i32; LANES],
    /// The lanes that cost less than the limit.
    pub below: LaneSet,
    /// The least cost of the other lanes; `i32::MAX` if there is none.
    pub least_other: i32,
    /// The most parts, the winning one aside, that any lane has.
    pub most_parts: u8,
}

impl Costs {
    pub const NONE: Self =
        Self { by_lane: [0; LANES], below: LaneSet::among(LANES, 0), least_other: i32::MAX, most_parts: 0 };
}

impl Piecewise {
    /// The least that `size` codes can cost in at most `span` parts, none of which wins.
    #[inline(always)]
    fn of_group(&self, size: u32, span: u32) -> i32 {
        let saved = match self.saving {
            Saving::Parts => size.min(span),
            Saving::Singles => size.min(span) - u32::from(size > span),
            Saving::Nothing => 0,
        };
        let [first, second, third] = self.knees;
        let beyond = |knee: u32| size.saturating_sub(knee.saturating_mul(span));
        (beyond(first) + beyond(second) + beyond(third)) as i32 - saved as i32
    }

    /// Costs the sizes that [`Sliced::parts`](super::Sliced::parts) gives.
    pub fn of_parts(&self, sizes: &Sizes, limit: i32, costs: &mut Costs) {
        sizes.kernel.run_for::<_, 0>(Evaluate { function: self, sizes, spans: None, limit, costs });
    }

    /// Costs the sizes that [`Sliced::groups`](super::Sliced::groups) gives, as if each group were
    /// split at best into as many parts as its span says, and none of them won. No span is 0.
    pub fn of_groups(&self, sizes: &Sizes, spans: &[u8], limit: i32, costs: &mut Costs) {
        sizes.kernel.run_for::<_, 0>(Evaluate { function: self, sizes, spans: Some(spans), limit, costs });
    }
}

struct Evaluate<'a> {
    function: &'a Piecewise,
    sizes: &'a Sizes,
    /// Without them, each slot is one part, and the last one wins.
    spans: Option<&'a [u8]>,
    limit: i32,
    costs: &'a mut Costs,
}

impl Task for Evaluate<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, const N: usize>(mut self) {
        if !(self.sizes.wide.is_empty() && self.in_bytes::<V>()) {
            self.in_words::<V>();
        }
    }
}

impl Evaluate<'_> {
    /// Returns whether every cost fitted in a byte.
    #[inline(always)]
    fn in_bytes<V: Vector>(&mut self) -> bool {
        let Self { function, sizes, spans, limit, .. } = *self;
        let costs = &mut *self.costs;
        let rows = &sizes.narrow[sizes.slots.clone()];
        // No saving is higher, so with this added no cost is negative.
        let room = spans.map_or(rows.len(), |spans| spans.iter().map(|&span| usize::from(span)).sum());
        let offset = 1 + room.min(sizes.codes) as u8;
        let byte_limit = V::splat(limit.saturating_add(offset.into()).clamp(0, u8::MAX.into()) as u8);
        let (none, one, all) = (V::splat(0), V::splat(1), V::splat(u8::MAX));
        let (mut highest, mut least_other, mut most_parts) = (none, all, none);
        let mut bytes = Row::ZERO;
        let mut below = 0;
        for first in (0..LANES).step_by(V::WIDTH).take_while(|&first| first < sizes.lanes) {
            let mut cost = V::splat(offset);
            let (mut parts, mut crowded) = (none, none);
            for (slot, row) in rows.iter().enumerate() {
                let size = V::load(&row.0[first..]);
                let span = spans.map_or(one, |spans| V::splat(spans[slot]));
                parts = parts.wrapping_add(size.min(span));
                crowded = crowded.wrapping_add(size.saturating_sub(span).min(one));
            }
            for knee in function.knees.into_iter().take_while(|&knee| (knee as usize) < sizes.codes) {
                for (slot, row) in rows.iter().enumerate() {
                    let room = knee * spans.map_or(1, |spans| spans[slot].into());
                    let room = V::splat(room.min(u8::MAX.into()) as u8);
                    cost = cost.saturating_add(V::load(&row.0[first..]).saturating_sub(room));
                }
            }
            let hit = if spans.is_none() { V::load(&rows[rows.len() - 1].0[first..]).min(one) } else { none };
            let in_use = V::lanes_before(sizes.lanes - first);
            highest = highest.max(cost & in_use);
            most_parts = most_parts.max(parts.saturating_sub(hit) & in_use);
            cost = cost.saturating_sub(match function.saving {
                Saving::Parts => parts.wrapping_add(hit),
                Saving::Singles => parts.saturating_sub(crowded),
                Saving::Nothing => none,
            });
            cost.store(&mut bytes.0[first..]);
            let reaches_limit = byte_limit.saturating_sub(cost).min(one).wrapping_add(all);
            below |= reaches_limit.zero_lanes() << first;
            least_other = least_other.min(cost | ((reaches_limit & in_use) ^ all));
        }
        for (cost, byte) in costs.by_lane.iter_mut().zip(bytes.0) {
            *cost = i32::from(byte) - i32::from(offset);
        }
        costs.below = LaneSet::among(sizes.lanes, below);
        costs.least_other = match !(least_other ^ all).highest() {
            u8::MAX => i32::MAX,
            least => i32::from(least) - i32::from(offset),
        };
        costs.most_parts = most_parts.highest();
        (highest ^ all).zero_lanes() == 0
    }

    /// Every inner loop has a fixed length, which lets it run in vectors.
    #[inline(always)]
    fn in_words<V: Vector>(self) {
        let Self { function, sizes, spans, limit, costs } = self;
        let mut by_lane = [0; LANES];
        let mut parts = [0; LANES];
        for slot in 0..sizes.slots() {
            let span = spans.map_or(1, |spans| spans[slot].into());
            let row = sizes.row(slot);
            let wins = spans.is_none() && slot + 1 == sizes.slots();
            let hit_saves = u32::from(wins && function.saving == Saving::Parts);
            for lane in 0..LANES {
                by_lane[lane] += function.of_group(row[lane], span) - hit_saves.min(row[lane]) as i32;
                parts[lane] += if wins { 0 } else { row[lane].min(span) };
            }
        }
        let mut reaches_limit = Row::ZERO;
        let mut least_other = i32::MAX;
        for (lane, &cost) in by_lane.iter().enumerate() {
            reaches_limit.0[lane] = u8::from(cost >= limit);
            let is_other = cost >= limit && (lane as i32) < sizes.lanes as i32;
            least_other = least_other.min(if is_other { cost } else { i32::MAX });
        }
        let below = LaneSet::among(sizes.lanes, reaches_limit.zero_lanes::<V>());
        let most_parts = parts.into_iter().fold(0, u32::max).min(u8::MAX.into()) as u8;
        *costs = Costs { by_lane, below, least_other, most_parts };
    }
}
