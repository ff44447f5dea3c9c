//! The part sizes of a batch of guesses.

use std::ops::Range;

use itertools::Either;

use super::Kernel;
use super::batch::{LANES, Row};
use crate::code::LISTED_N;

/// Where the part with these counts is kept. The winning part comes last.
pub(super) const fn slot(common: usize, black: usize) -> usize {
    common * (common + 1) / 2 + black
}

pub(super) const SLOTS: usize = slot(LISTED_N + 1, 0);

/// The most words of eight codes that can be counted in a byte.
pub(super) const NARROW_WORDS: usize = 31;

/// The most codes whose part sizes are kept in bytes.
pub const NARROW_CODES: usize = 8 * NARROW_WORDS;

/// The size of each part for each lane. It is large, so reuse it.
pub struct Sizes {
    /// The sizes, if they all fit in a byte.
    pub(super) narrow: [Row; SLOTS],
    /// The sizes otherwise; empty when they do fit.
    pub(super) wide: Vec<[u32; LANES]>,
    /// The slots in use.
    pub(super) slots: Range<usize>,
    /// The number of lanes in use, and of the codes that each splits.
    pub(super) lanes: usize,
    pub(super) codes: usize,
    pub(super) kernel: Kernel,
}

impl Sizes {
    pub fn new() -> Self {
        Self {
            narrow: [Row::ZERO; SLOTS],
            wide: Vec::new(),
            slots: 0..0,
            lanes: 0,
            codes: 0,
            kernel: Kernel::active(),
        }
    }

    /// The number of sizes of each lane.
    #[inline]
    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    /// Folds over one lane's sizes, empty parts included.
    #[inline]
    pub fn fold<T>(&self, lane: usize, start: T, add: impl FnMut(T, usize) -> T) -> T {
        self.fold_slots(self.slots.clone(), lane, start, add)
    }

    /// Like [`fold`](Self::fold), without the winning part.
    #[inline]
    pub fn fold_misses<T>(&self, lane: usize, start: T, add: impl FnMut(T, usize) -> T) -> T {
        self.fold_slots(self.slots.start..self.slots.end - 1, lane, start, add)
    }

    #[inline]
    fn fold_slots<T>(
        &self,
        slots: Range<usize>,
        lane: usize,
        start: T,
        mut add: impl FnMut(T, usize) -> T,
    ) -> T {
        let lane = lane % LANES;
        if self.wide.is_empty() {
            self.narrow[slots].iter().fold(start, |sum, row| add(sum, row.0[lane].into()))
        } else {
            self.wide[slots].iter().fold(start, |sum, row| add(sum, row[lane] as usize))
        }
    }

    /// One lane's sizes, without the winning part.
    #[inline]
    pub fn misses(&self, lane: usize) -> impl Iterator<Item = u32> {
        let lane = lane % LANES;
        let slots = self.slots.start..self.slots.end - 1;
        if self.wide.is_empty() {
            Either::Left(self.narrow[slots].iter().map(move |row| row.0[lane].into()))
        } else {
            Either::Right(self.wide[slots].iter().map(move |row| row[lane]))
        }
    }

    /// One lane's size in the `index`th slot in use.
    #[inline]
    pub fn get(&self, lane: usize, index: usize) -> usize {
        let slot = self.slots.start + index;
        if self.wide.is_empty() { self.narrow[slot].0[lane].into() } else { self.wide[slot][lane] as usize }
    }

    /// Every lane's size in the `index`th slot in use. Lanes that are not in use have 0.
    #[inline]
    pub fn row(&self, index: usize) -> [u32; LANES] {
        let slot = self.slots.start + index;
        let mut row = if self.wide.is_empty() { self.narrow[slot].0.map(u32::from) } else { self.wide[slot] };
        row[self.lanes..].fill(0);
        row
    }

    /// Whether the lane's guess is one of the codes.
    #[inline]
    pub fn can_hit(&self, lane: usize) -> bool {
        self.get(lane, self.slots.len() - 1) > 0
    }
}

/// Some lanes of a batch, lowest first.
#[derive(Clone, Copy)]
pub struct LaneSet(u64);

impl LaneSet {
    /// Those of the first `len` lanes whose bit in `set` is set.
    pub(super) const fn among(len: usize, set: u64) -> Self {
        Self(set & u64::MAX >> (LANES - len))
    }
}

impl Iterator for LaneSet {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let lane = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(lane)
    }
}
