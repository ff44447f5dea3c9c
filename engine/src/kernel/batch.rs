//! Guesses laid out across the lanes of a vector.

use std::ops::Range;

use super::Kernel;
use super::vector::{Task, Vector};
use crate::code::{Code, LISTED_N};

/// The number of guesses that are scored together.
pub const LANES: usize = 64;

/// One byte for each guess of a batch.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row(pub [u8; LANES]);

impl Row {
    pub(super) const ZERO: Self = Self([0; LANES]);

    /// Bit i is set when lane i is 0.
    #[inline(always)]
    pub(super) fn zero_lanes<V: Vector>(&self) -> u64 {
        let mut lanes = 0;
        for vector in 0..LANES / V::WIDTH {
            lanes |= V::load(&self.0[vector * V::WIDTH..]).zero_lanes() << (vector * V::WIDTH);
        }
        lanes
    }
}

/// Up to [`LANES`] guesses, with a row of pegs for each position.
#[derive(Clone)]
pub struct Batch {
    pub(super) pegs: [Row; LISTED_N],
    pub(super) len: usize,
}

impl Batch {
    pub const EMPTY: Self = Self { pegs: [Row::ZERO; LISTED_N], len: 0 };

    /// `guesses` in batches, in order.
    pub fn all(kernel: Kernel, guesses: &[Code]) -> Vec<Self> {
        let mut batches = vec![Self::EMPTY; guesses.len().div_ceil(LANES)];
        for (batch, guesses) in batches.iter_mut().zip(guesses.chunks(LANES)) {
            batch.fill(kernel, guesses);
        }
        batches
    }

    /// Replaces the guesses by between 1 and [`LANES`] others.
    pub fn fill(&mut self, kernel: Kernel, guesses: &[Code]) {
        let mut words = [0; LANES];
        for (word, guess) in words.iter_mut().zip(guesses) {
            *word = guess.peg_bits();
        }
        self.fill_from_bits(kernel, guesses[0].len(), &words, guesses.len());
    }

    /// Likewise, from the [bits](Code::bits) of `len` guesses of `n` pegs. What follows them is ignored.
    #[inline]
    pub fn fill_from_bits(&mut self, kernel: Kernel, n: usize, words: &[u64; LANES], len: usize) {
        self.len = len;
        kernel.run_for::<_, 0>(Transpose { words, n, len, pegs: &mut self.pegs });
    }

    /// Likewise, from between 1 and [`LANES`] words.
    #[inline]
    pub fn fill_from_slice(&mut self, kernel: Kernel, n: usize, words: &[u64]) {
        if let Ok(whole) = words.try_into() {
            return self.fill_from_bits(kernel, n, whole, LANES);
        }
        let mut padded = [0; LANES];
        padded[..words.len()].copy_from_slice(words);
        self.fill_from_bits(kernel, n, &padded, words.len());
    }

    /// Replaces the guesses by those at between 1 and [`LANES`] `places` of a list of [bits](Code::bits).
    pub fn gather(&mut self, kernel: Kernel, n: usize, list: &[u64], places: &[usize]) {
        let mut words = [0; LANES];
        for (word, &place) in words.iter_mut().zip(places) {
            *word = list[place];
        }
        self.fill_from_bits(kernel, n, &words, places.len());
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Moves as many guesses as fit from the start of `range` into this batch.
    #[inline]
    pub fn take_from(&mut self, columns: &Columns, range: &mut Range<usize>) {
        let count = range.len().min(LANES - self.len);
        for (row, column) in self.pegs.iter_mut().zip(&columns.by_position) {
            row.0[self.len..][..count].copy_from_slice(&column[range.start..][..count]);
        }
        self.len += count;
        range.start += count;
    }

    /// The guess of `n` pegs in `lane`.
    #[inline]
    pub fn guess(&self, lane: usize, n: usize) -> Code {
        Code::from_pegs(self.pegs[..n].iter().map(|row| row.0[lane]))
    }
}

/// Many guesses, laid out so that any run of them is quickly copied into a batch.
pub struct Columns {
    /// Each ends in some padding, so that a whole vector can be loaded at any guess.
    pub(super) by_position: Vec<Vec<u8>>,
}

impl Columns {
    /// From the [bits](Code::bits) of guesses of `n` pegs.
    pub fn new(n: usize, guesses: &[u64]) -> Self {
        Self::at(0..n, guesses)
    }

    pub(super) fn at(positions: Range<usize>, guesses: &[u64]) -> Self {
        let column = |position| {
            guesses.iter().map(|&bits| Code::from_bits(bits).peg(position)).chain([0; LANES]).collect()
        };
        Self { by_position: positions.map(column).collect() }
    }
}

struct Transpose<'a> {
    words: &'a [u64; LANES],
    n: usize,
    len: usize,
    pegs: &'a mut [Row; LISTED_N],
}

impl Task for Transpose<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, const N: usize>(self) {
        for lane in (0..self.len).step_by(V::WIDTH) {
            for pair in 0..self.n.div_ceil(2) {
                let (first, second) = peg_pair::<V>(&self.words[lane..], pair);
                first.store(&mut self.pegs[2 * pair].0[lane..]);
                second.store(&mut self.pegs[2 * pair + 1].0[lane..]);
            }
        }
    }
}

/// The pegs at positions 2·`pair` and the next, of the first `V::WIDTH` codes.
#[inline(always)]
pub(super) fn peg_pair<V: Vector>(codes: &[u64], pair: usize) -> (V, V) {
    // A code's highest byte holds its first two pegs, and so on down.
    let both = V::pick_bytes(codes, 7usize.saturating_sub(pair));
    (both.shift_right(4), both & V::splat(15))
}
