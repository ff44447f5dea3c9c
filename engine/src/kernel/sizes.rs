//! The part sizes of a batch of guesses.

use std::ops::{BitAnd, BitOr, Range};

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
    #[inline(always)]
    pub fn new() -> Self {
        let kernel = Kernel::active();
        Self { narrow: [Row::ZERO; SLOTS], wide: Vec::new(), slots: 0..0, lanes: 0, codes: 0, kernel }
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

    /// Sets `rows` to the [row](Self::row) of each slot in use.
    pub fn rows(&self, rows: &mut Vec<[u32; LANES]>) {
        rows.resize(self.slots(), [0; LANES]);
        self.kernel.vectorise(
            #[inline(always)]
            || {
                for (row, slot) in rows.iter_mut().zip(self.slots.clone()) {
                    match self.wide.get(slot) {
                        Some(wide) => *row = *wide,
                        None => row
                            .iter_mut()
                            .zip(&self.narrow[slot].0)
                            .for_each(|(wide, &size)| *wide = size.into()),
                    }
                    row[self.lanes..].fill(0);
                }
            },
        );
    }

    /// Adds the parts of the same guesses among further codes.
    pub fn add(&mut self, more: &Self) {
        self.wide.resize(more.slots.end, [0; LANES]);
        self.slots = more.slots.clone();
        self.lanes = more.lanes;
        self.codes += more.codes;
        for (index, sums) in self.wide[more.slots.clone()].iter_mut().enumerate() {
            sums.iter_mut().zip(more.row(index)).for_each(|(sum, size)| *sum += size);
        }
    }

    /// For each of `lanes` in turn, the sum of the `weights` of its sizes. An empty part must weigh nothing.
    pub fn weigh(&self, lanes: LaneSet, weights: &[f32]) -> [f32; LANES] {
        #[inline(always)]
        fn add<T: Copy + Into<u32>>(sums: &mut [f32], lanes: &[u8], row: &[T; LANES], weights: &[f32]) {
            if row.iter().fold(0, |any, &size| any | size.into()) != 0 {
                for (sum, &lane) in sums.iter_mut().zip(lanes) {
                    *sum += weights[row[usize::from(lane) % LANES].into() as usize];
                }
            }
        }
        let mut sums = [0.0; LANES];
        self.kernel.vectorise(
            #[inline(always)]
            || {
                let mut list = [0; LANES];
                let list = &mut list[..lanes.len()];
                list.iter_mut().zip(lanes).for_each(|(listed, lane)| *listed = lane as u8);
                for slot in self.slots.clone() {
                    match self.wide.get(slot) {
                        Some(row) => add(&mut sums, list, row, weights),
                        None => add(&mut sums, list, &self.narrow[slot].0, weights),
                    }
                }
            },
        );
        sums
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
    pub const NONE: Self = Self(0);

    /// The first `len` lanes, which is not 0.
    pub fn first(len: usize) -> Self {
        Self::among(len, u64::MAX)
    }

    /// The lanes whose item `passes`.
    #[inline(always)]
    pub fn of<T>(items: &[T], passes: impl Fn(&T) -> bool) -> Self {
        let mut lanes = 0;
        for (lane, item) in items.iter().enumerate() {
            lanes |= u64::from(passes(item)) << (lane % LANES);
        }
        Self(lanes)
    }

    /// Those lanes for which `keeps`, taken in turn, is true.
    #[inline]
    pub fn keeping(self, keeps: impl Iterator<Item = bool>) -> Self {
        Self(self.zip(keeps).fold(0, |kept, (lane, keeps)| kept | u64::from(keeps) << lane))
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Those of the first `len` lanes whose bit in `set` is set.
    pub(super) const fn among(len: usize, set: u64) -> Self {
        Self(set & u64::MAX >> (LANES - len))
    }
}

impl BitAnd for LaneSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for LaneSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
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
