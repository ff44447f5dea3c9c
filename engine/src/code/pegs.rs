//! A code, packed into two words.

use std::fmt;

use super::Notation;

/// The most positions of a code.
pub const MAX_N: usize = 16;

/// The most colours of a game.
pub const MAX_K: usize = 16;

/// The lowest bit of each peg's four.
const PEG_BITS: u64 = 0x1111_1111_1111_1111;
const FIRST_PEG_SHIFT: usize = 60;
const LENGTH_SHIFT: u32 = 16;

/// The bits of [`Code::bits`] that hold no peg.
const SUMMARY_BITS: u64 = (1 << 24) - 1;

/// The [counts](Code::counts) of each peg alone.
static ONE_PEG: [[u8; MAX_K]; MAX_K] = {
    let mut counts = [[0; MAX_K]; MAX_K];
    let mut peg = 0;
    while peg < MAX_K {
        counts[peg][peg] = 1;
        peg += 1;
    }
    counts
};

/// A secret or a guess: N colours in order. Codes compare lexicographically.
///
/// A [`Cell`](super::Cell) makes them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code {
    /// From the top, four bits for each peg, which hold its colour less one.
    pegs: u64,
    /// The length, and below it the set of colours.
    summary: u64,
}

impl Code {
    /// The code with no peg yet, to [`push`](Self::push) onto.
    pub const EMPTY: Self = Self { pegs: 0, summary: 0 };

    /// The colours from left to right, each from 1 to K.
    pub fn colours(self) -> impl Iterator<Item = u8> {
        self.pegs().map(|peg| peg + 1)
    }

    /// Pegs are colours counted from 0.
    pub fn from_pegs(pegs: impl IntoIterator<Item = u8>) -> Self {
        pegs.into_iter().fold(Self::EMPTY, Self::push)
    }

    #[inline]
    pub fn push(self, peg: u8) -> Self {
        let placed = Self::bits_of(self.len(), peg);
        let colour = 1 << peg;
        Self { pegs: self.pegs | placed, summary: (self.summary | colour) + (1 << LENGTH_SHIFT) }
    }

    /// This code with another peg at `position`.
    #[inline]
    pub fn with_peg(self, position: usize, peg: u8) -> Self {
        let change = Self::bits_of(position, self.peg(position) ^ peg);
        let changed = Self { pegs: self.pegs ^ change, ..self };
        let length = (self.len() as u64) << LENGTH_SHIFT;
        Self { summary: changed.pegs().fold(length, |summary, peg| summary | 1 << peg), ..changed }
    }

    #[inline]
    pub fn len(self) -> usize {
        (self.summary >> LENGTH_SHIFT & 31) as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.summary == 0
    }

    #[inline]
    pub fn peg(self, position: usize) -> u8 {
        (self.pegs >> (FIRST_PEG_SHIFT - 4 * position) & 15) as u8
    }

    #[inline]
    pub fn pegs(self) -> impl Iterator<Item = u8> + Clone {
        (0..self.len()).map(move |position| self.peg(position))
    }

    /// Bit c is set when peg c occurs.
    #[inline]
    pub fn colour_set(self) -> u16 {
        self.summary as u16
    }

    /// The pegs, four bits each from the top.
    #[inline]
    pub fn peg_bits(self) -> u64 {
        self.pegs
    }

    /// A code of up to ten pegs in one word, as the searches' inner loops and tables keep it.
    #[inline]
    pub fn bits(self) -> u64 {
        self.pegs | self.summary
    }

    /// The part of the [`bits`](Self::bits) that puts `peg` at `position`.
    #[inline]
    pub fn bits_of(position: usize, peg: u8) -> u64 {
        u64::from(peg) << (FIRST_PEG_SHIFT - 4 * position)
    }

    /// The reverse of [`bits`](Self::bits).
    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        Self { pegs: bits & !SUMMARY_BITS, summary: bits & SUMMARY_BITS }
    }

    #[inline]
    pub fn has_repeats(self) -> bool {
        self.colour_set().count_ones() as usize != self.len()
    }

    /// The code that has position p at place c where this one has peg c at position p. It needs
    /// each of the pegs below its length once.
    pub fn inverse(self) -> Self {
        let mut places = [0; MAX_K];
        for (peg, position) in self.pegs().zip(0..) {
            places[usize::from(peg)] = position;
        }
        Self::from_pegs(places.into_iter().take(self.len()))
    }

    /// How often each peg occurs.
    #[inline]
    pub fn counts(self) -> [u8; MAX_K] {
        // Whole rows are added, since bytes that were counted one by one are slow to read together.
        let mut counts = [0; MAX_K];
        for peg in self.pegs() {
            for (count, one) in counts.iter_mut().zip(ONE_PEG[usize::from(peg)]) {
                *count += one;
            }
        }
        counts
    }

    /// How many of `codes` have each peg at each of the first `N` positions.
    #[inline]
    pub fn counts_by_position<const N: usize>(codes: &[Self]) -> [[u32; MAX_K]; N] {
        let mut by_position = [[0; MAX_K]; N];
        for code in codes {
            for (counts, peg) in by_position.iter_mut().zip(code.pegs()) {
                counts[usize::from(peg)] += 1;
            }
        }
        by_position
    }

    /// The number of colours in common, with multiplicity.
    #[inline]
    pub fn common(self, other: Self) -> usize {
        // If either code has each colour once, so has what they share.
        if self.has_repeats() && other.has_repeats() {
            self.common_by_counts(other)
        } else {
            (self.colour_set() & other.colour_set()).count_ones() as usize
        }
    }

    /// Apart, so that [`common`](Self::common) is small enough to be inlined.
    #[inline(never)]
    fn common_by_counts(self, other: Self) -> usize {
        self.counts().iter().zip(other.counts()).map(|(&a, b)| usize::from(a.min(b))).sum()
    }

    /// The number of this code's positions at which `other`, which is at least as long, agrees.
    #[inline]
    pub fn matches(self, other: Self) -> usize {
        let differing = self.pegs ^ other.pegs;
        let folded = differing | differing >> 2;
        let own_pegs = PEG_BITS & !u64::MAX.unbounded_shr(4 * self.len() as u32);
        let misses = (folded | folded >> 1) & own_pegs;
        // Most callers have no instruction that counts bits, and these are few enough to add by bytes.
        let in_each_byte = (misses + (misses >> 4)) & 0x0F0F_0F0F_0F0F_0F0F;
        self.len() - (in_each_byte.wrapping_mul(0x0101_0101_0101_0101) >> 56) as usize
    }
}

/// Writes `3 5 1 6`.
impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Notation::Colours.write(*self))
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}
