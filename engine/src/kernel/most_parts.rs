//! How many parts each guess has, in a small position. That needs no sizes, and so no counting of bits.

use std::cmp::Ordering;

use super::Kernel;
use super::batch::{Batch, LANES, Row, peg_pair};
use super::count::GuessVector;
use super::sizes::{LaneSet, SLOTS, slot};
use super::sliced::{Sliced, WORD};
use super::vector::{Task, Vector, unrolled};
use crate::code::Code;

/// A number of parts for each lane of a batch, and 0 for each lane that is not in use.
#[derive(Clone, Copy)]
pub struct PartCounts {
    by_lane: Row,
    /// The highest of them, and the lanes that have it.
    pub most: u8,
    with_most: u64,
}

impl PartCounts {
    pub fn get(&self, lane: usize) -> u8 {
        self.by_lane.0[lane]
    }

    /// The first lane with the most parts.
    pub fn best_lane(&self) -> usize {
        self.with_most.trailing_zeros() as usize
    }

    /// The lanes with just so many `parts`, which is not 0.
    #[inline]
    pub fn lanes_with(&self, parts: u8) -> LaneSet {
        let lanes = match parts.cmp(&self.most) {
            Ordering::Greater => 0,
            Ordering::Equal => self.with_most,
            Ordering::Less => Row(self.by_lane.0.map(|count| count ^ parts)).zero_lanes::<u64>(),
        };
        LaneSet::among(LANES, lanes)
    }

    #[inline(always)]
    pub(super) fn empty() -> Self {
        Self { by_lane: Row::ZERO, most: 0, with_most: 0 }
    }

    /// Adds the counts of the lanes from `first` on, in so far as they are among `lanes`.
    #[inline(always)]
    pub(super) fn add<V: Vector>(&mut self, counts: V, first: usize, lanes: usize) {
        let counts = counts & V::lanes_before(lanes - first);
        counts.store(&mut self.by_lane.0[first..]);
        let most = self.most.max(counts.highest());
        let with_most = (counts ^ V::splat(most)).zero_lanes() << first;
        self.with_most = if most > self.most { with_most } else { self.with_most | with_most };
        self.most = most;
    }
}

/// Up to [`LANES`] codes, with room after them, so that loops over them can have a fixed length.
pub struct FewCodes {
    /// Their [bits](Code::bits).
    pub(super) room: [u64; LANES + WORD],
    pub(super) len: usize,
}

impl FewCodes {
    pub const NONE: Self = Self { room: [0; LANES + WORD], len: 0 };

    pub fn set(&mut self, codes: &[Code]) {
        self.len = codes.len();
        for (bits, code) in self.room.iter_mut().zip(codes) {
            *bits = code.bits();
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Code {
        Code::from_bits(self.room[index])
    }

    /// Replaces the guesses of `batch` by these codes, which have `n` pegs.
    #[inline]
    pub fn copy_to(&self, batch: &mut Batch, kernel: Kernel, n: usize) {
        batch.fill_from_bits(kernel, n, &self.room.as_chunks::<LANES>().0[0], self.len);
    }

    #[inline]
    pub fn codes(&self) -> impl ExactSizeIterator<Item = Code> {
        self.room[..self.len].iter().map(|&bits| Code::from_bits(bits))
    }
}

impl Sliced {
    /// Each guess's number of parts, in which the winning one counts twice.
    pub fn part_counts(&self, guesses: &Batch) -> PartCounts {
        self.kernel.run(self.rules.n(), CountNonEmpty { codes: self, guesses })
    }

    /// Takes `few` as the codes. Returns the highest of their own [part counts](Self::part_counts),
    /// and a code that has it.
    #[inline]
    pub fn refill_and_count_parts(&mut self, few: &FewCodes) -> (u8, Code) {
        self.kernel.run(self.rules.n(), CountOwnParts { sliced: self, few })
    }
}

/// The part counts of one vector of guesses.
#[inline(always)]
fn count_non_empty<V: Vector, const N: usize>(guesses: &GuessVector<V, N>, codes: &Sliced) -> V {
    let fewest = codes.fewest;
    let stride = N + codes.levels;
    // For each part, the union over all words of its masks.
    let mut seen = [V::splat(0); SLOTS];
    for index in 0..codes.len.div_ceil(WORD) {
        let word = &codes.tables::<N>()[index * stride..][..stride];
        let mut black = guesses.black(word);
        black[0] = black[0] & V::splat(codes.real_bits(index));
        let common = guesses.common(&word[N..]);
        unrolled!(COMMON in 0..=N => {
            if COMMON >= fewest {
                unrolled!(BLACK in 0..=COMMON => {
                    let seen = &mut seen[const { slot(COMMON, BLACK) }];
                    *seen = *seen | (black[BLACK] & common[COMMON]);
                });
            }
        });
    }
    let one = V::splat(1);
    let mut count = seen[slot(N, N)].min(one);
    for seen in &seen[..=slot(N, N)] {
        count = count.wrapping_add(seen.min(one));
    }
    count
}

struct CountNonEmpty<'a> {
    codes: &'a Sliced,
    guesses: &'a Batch,
}

impl Task for CountNonEmpty<'_> {
    type Output = PartCounts;

    #[inline(always)]
    fn run<V: Vector, const N: usize>(self) -> PartCounts {
        let Self { codes, guesses } = self;
        let mut counts = PartCounts::empty();
        for vector in 0..guesses.len.div_ceil(V::WIDTH) {
            let first = vector * V::WIDTH;
            counts.add(
                count_non_empty(&GuessVector::<V, N>::new(guesses, first, codes), codes),
                first,
                guesses.len,
            );
        }
        counts
    }
}

/// The hottest loop of a proof. It is one task, so that the guesses never leave the registers.
struct CountOwnParts<'a> {
    sliced: &'a mut Sliced,
    few: &'a FewCodes,
}

impl Task for CountOwnParts<'_> {
    type Output = (u8, Code);

    #[inline(always)]
    fn run<V: Vector, const N: usize>(self) -> (u8, Code) {
        let Self { sliced, few } = self;
        sliced.make_room::<N>(few.codes());
        for index in 0..few.len.div_ceil(WORD) {
            sliced.set_word::<N>(index, &few.room.as_chunks::<WORD>().0[index]);
        }
        let mut counts = PartCounts::empty();
        for vector in 0..few.len.div_ceil(V::WIDTH) {
            let first = vector * V::WIDTH;
            let guesses = GuessVector::<V, N>::of_pegs(transposed(&few.room[first..]), first, sliced);
            counts.add(count_non_empty(&guesses, sliced), first, few.len);
        }
        (counts.most, Code::from_bits(few.room[counts.best_lane()]))
    }
}

/// The pegs at each position of the first `V::WIDTH` codes.
#[inline(always)]
fn transposed<V: Vector, const N: usize>(codes: &[u64]) -> [V; N] {
    let mut pegs = [V::splat(0); N];
    unrolled!(PAIR in 0..N.div_ceil(2) => {
        let (first, second) = peg_pair::<V>(codes, PAIR);
        pegs[2 * PAIR] = first;
        if let Some(pegs) = pegs.get_mut(2 * PAIR + 1) {
            *pegs = second;
        }
    });
    pegs
}
