//! What the colours of a guess say about its number of parts, in a small position.
//!
//! The colours split the codes into groups, by colours in common. A group has no more parts than it
//! has codes, or than its span. And its parts differ in black pegs, so to have p parts it must earn
//! at least 0 + 1 + … + (p − 1) of them. What a guess earns in all is a sum over its positions.

use std::ops::Range;

use super::batch::{Batch, Columns, Row};
use super::count::GuessVector;
use super::most_parts::PartCounts;
use super::sizes::NARROW_CODES;
use super::sliced::{Masks, Sliced, WORD};
use super::vector::{Task, Vector, unrolled};
use crate::code::{LISTED_N, MAX_K};

/// For each number of parts of one group, the fewest black pegs that they take.
const BLACK_FOR_PARTS: [u8; 16] = [0, 0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78, 91, 105];

/// The bounds for a batch of colour sets, which hold for the guesses that cannot win.
pub struct BatchBounds {
    pub most_parts: PartCounts,
    /// The black pegs that so many parts take, and the most that any one of them has.
    black: Row,
    highest_black: Row,
}

impl BatchBounds {
    /// The black pegs that a guess of the set in `lane` must earn to have `parts`, at most its most.
    #[inline]
    pub fn black_for(&self, lane: usize, parts: u8) -> u8 {
        let spare = self.most_parts.get(lane) - parts;
        self.black.0[lane].saturating_sub(spare.saturating_mul(self.highest_black.0[lane]))
    }
}

/// The bounds for all colour sets in one position.
#[derive(Default)]
pub struct ColourBounds {
    pub batches: Vec<BatchBounds>,
    /// How many codes have each colour at each position.
    earns: [Masks; LISTED_N],
}

impl Sliced {
    /// Fills `bounds` for the colour set of each of `samples`.
    pub fn bound_by_colours(&self, samples: &[Batch], spans: &[u8], bounds: &mut ColourBounds) {
        assert!(self.len <= NARROW_CODES);
        bounds.batches.clear();
        self.kernel.run(self.rules.n(), Bound { codes: self, samples, spans, bounds });
    }

    /// Appends to `found` the places in `range` of the guesses that earn at least `black` pegs.
    #[inline]
    pub fn find_earning(
        &self,
        bounds: &ColourBounds,
        guesses: &Columns,
        range: Range<usize>,
        black: u8,
        found: &mut Vec<usize>,
    ) {
        self.kernel.run(self.rules.n(), FindEarning { earns: &bounds.earns, guesses, range, black, found });
    }
}

struct Bound<'a> {
    codes: &'a Sliced,
    samples: &'a [Batch],
    spans: &'a [u8],
    bounds: &'a mut ColourBounds,
}

impl Task for Bound<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, const N: usize>(self) {
        let Self { codes, samples, spans, bounds } = self;
        let stride = N + codes.levels;
        let mut earns = [[0; MAX_K]; N];
        for word in codes.tables::<N>().chunks_exact(stride) {
            for (earned, mask) in earns.as_flattened_mut().iter_mut().zip(word[..N].as_flattened()) {
                *earned += mask.count_ones() as u8;
            }
        }
        bounds.earns[..N].copy_from_slice(&earns);
        let fewest = N + 1 - spans.len();
        for batch in samples {
            let mut own =
                BatchBounds { most_parts: PartCounts::empty(), black: Row::ZERO, highest_black: Row::ZERO };
            for vector in 0..batch.len.div_ceil(V::WIDTH) {
                let first = vector * V::WIDTH;
                let lanes = GuessVector::<V, N>::new(batch, first, codes);
                let mut sizes = [V::splat(0); LISTED_N + 1];
                for index in 0..codes.len.div_ceil(WORD) {
                    let mut common = lanes.common(&codes.tables::<N>()[index * stride..][N..stride]);
                    // The unused bits are in group 0, or else in the only one.
                    let real = V::splat(codes.real_bits(index));
                    common[0] = common[0] & real;
                    common[N] = common[N] & real;
                    unrolled!(COMMON in 0..=N => {
                        sizes[COMMON] = sizes[COMMON].wrapping_add(common[COMMON].count_ones());
                    });
                }
                let mut all_parts = V::splat(0);
                let mut black = V::splat(0);
                let mut most_in_a_group = V::splat(0);
                for (size, &span) in sizes[fewest..].iter().zip(spans) {
                    let parts = size.min(V::splat(span));
                    all_parts = all_parts.wrapping_add(parts);
                    black = black.saturating_add(parts.min(V::splat(15)).look_up(&BLACK_FOR_PARTS));
                    most_in_a_group = most_in_a_group.max(parts);
                }
                own.most_parts.add(all_parts, first, batch.len);
                black.store(&mut own.black.0[first..]);
                most_in_a_group.saturating_sub(V::splat(1)).store(&mut own.highest_black.0[first..]);
            }
            bounds.batches.push(own);
        }
    }
}

struct FindEarning<'a> {
    earns: &'a [Masks; LISTED_N],
    guesses: &'a Columns,
    range: Range<usize>,
    black: u8,
    found: &'a mut Vec<usize>,
}

impl Task for FindEarning<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, const N: usize>(self) {
        let Self { earns, guesses, range, black, found } = self;
        let mut columns: [&[u8]; N] = [&[]; N];
        for (column, whole) in columns.iter_mut().zip(&guesses.by_position[..N]) {
            *column = &whole[..range.end + V::WIDTH];
        }
        let earns = *earns;
        let mut first = range.start;
        while first < range.end {
            let mut lacking = V::splat(black);
            for (column, earns) in columns.iter().zip(&earns) {
                lacking = lacking.saturating_sub(V::load(&column[first..]).look_up(earns));
            }
            let mut lanes = lacking.zero_lanes() & u64::MAX >> 64usize.saturating_sub(range.end - first);
            while lanes != 0 {
                found.push(first + lanes.trailing_zeros() as usize);
                lanes &= lanes - 1;
            }
            first += V::WIDTH;
        }
    }
}
