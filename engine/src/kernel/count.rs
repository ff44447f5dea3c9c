//! The hot loop: the part sizes of 64 guesses, eight codes at a time.
//!
//! A lane is one byte: one guess against one word of codes. Small positions, which are most of a
//! tree, thus waste at most seven bits.
//!
//! ```text
//! for each word of eight codes, in every lane at once:
//!     placed[p]  = the codes that have the guess's colour at position p     (a table look-up)
//!     present[p] = the codes that have that colour anywhere                 (another)
//!     black[b]   = the codes that are in exactly b of the masks `placed`    (an adder, bit by bit)
//!     common[c]  = likewise for `present`
//!     size[c, b] += the number of codes in both black[b] and common[c]
//! ```
//!
//! For the guess `1 2` and the codes `1 2`, `1 3`, `2 1`, `placed` is 110 and 100, and `present` is
//! 111 and 101. So `black` is 001, 010, 100 for 0, 1, 2, and `common` is 000, 010, 101.

use super::adder::Counts;
use super::batch::{Batch, LANES, Row};
use super::sizes::{NARROW_CODES, NARROW_WORDS, SLOTS, Sizes, slot};
use super::sliced::{Masks, Sliced, WORD};
use super::vector::{Task, Vector, unrolled};
use crate::code::LISTED_N;

/// The number of black counts that the largest parts of long codes tend to have, and of all.
const FEW: usize = 3;
const ALL: usize = LISTED_N + 1;

/// The length from which counting the low parts alone pays.
const LONG: usize = 2 * FEW;

impl Sliced {
    /// Fills `sizes` with the parts of each guess.
    pub fn parts(&self, guesses: &Batch, sizes: &mut Sizes) {
        self.kernel.run(self.rules.n(), Count::<ALL> { codes: self, guesses, sizes });
    }

    /// Like [`parts`](Self::parts), but may leave those with more than two black pegs empty. For long
    /// codes that takes half the time.
    pub fn low_parts(&self, guesses: &Batch, sizes: &mut Sizes) {
        if self.rules.n() < LONG {
            return self.parts(guesses, sizes);
        }
        self.kernel.run(self.rules.n(), Count::<FEW> { codes: self, guesses, sizes });
    }

    /// Whether [`low_parts`](Self::low_parts) is much quicker, and has a part of `size` in `lane`.
    pub fn is_low_part(&self, sizes: &Sizes, lane: usize, size: usize) -> bool {
        let n = self.rules.n();
        let fewest = self.fewest;
        let has_size = |common, black| sizes.get(lane, slot(common, black) - slot(fewest, 0)) == size;
        n >= LONG && (fewest..=n).any(|common| (0..FEW.min(common + 1)).any(|black| has_size(common, black)))
    }

    /// Fills `sizes` with the split by colours in common alone, from the cell's fewest up to N.
    pub fn groups(&self, guesses: &Batch, sizes: &mut Sizes) {
        self.kernel.run(self.rules.n(), Count::<0> { codes: self, guesses, sizes });
    }

    /// The number of sizes that [`parts`](Self::parts) gives for a guess.
    pub fn slots(&self) -> usize {
        slot(self.rules.n() + 1, 0) - slot(self.fewest, 0)
    }
}

/// Counts the parts with fewer than `BLACKS` black pegs; with 0, only colours in common.
struct Count<'a, const BLACKS: usize> {
    codes: &'a Sliced,
    guesses: &'a Batch,
    sizes: &'a mut Sizes,
}

impl<const BLACKS: usize> Task for Count<'_, BLACKS> {
    type Output = ();

    const COUNTS_BITS: bool = true;

    #[inline(always)]
    fn run<V: Vector, const N: usize>(self) {
        // Only long codes are asked for their low parts, so no time goes into compiling the others.
        if const { BLACKS == FEW && N < LONG } {
            return;
        }
        let Self { codes, guesses, sizes } = self;
        let fewest = codes.fewest;
        let slots = if BLACKS > 0 { slot(fewest, 0)..slot(N + 1, 0) } else { fewest..N + 1 };
        let is_wide = codes.len > NARROW_CODES;
        sizes.kernel = codes.kernel;
        sizes.lanes = guesses.len;
        sizes.codes = codes.len;
        sizes.slots = slots.clone();
        sizes.wide.clear();
        sizes.wide.resize(if is_wide { slots.end } else { 0 }, [0; LANES]);
        // The last word's unused bits have no colour at all. They land in the first slot if that is
        // possible for real codes, or if colours are not looked at, and must be taken out again.
        let is_padded = fewest == 0 || fewest == N;
        let mut padding = if is_padded { (codes.len.next_multiple_of(WORD) - codes.len) as u8 } else { 0 };
        for words in codes.tables::<N>().rchunks(NARROW_WORDS * (N + codes.levels)) {
            sizes.narrow[slots.clone()].fill(Row::ZERO);
            sizes.narrow[slots.start] = Row([padding.wrapping_neg(); LANES]);
            padding = 0;
            for lane in (0..LANES).step_by(V::WIDTH).take_while(|&lane| lane < guesses.len) {
                GuessVector::<V, N>::new(guesses, lane, codes).count::<BLACKS>(words, &mut sizes.narrow);
            }
            if is_wide {
                widen(&sizes.narrow[slots.clone()], &mut sizes.wide[slots.clone()]);
            }
        }
    }
}

#[inline(always)]
pub(super) fn widen(narrow: &[Row], wide: &mut [[u32; LANES]]) {
    for (row, sums) in narrow.iter().zip(wide) {
        for (sum, size) in sums.iter_mut().zip(row.0) {
            *sum += u32::from(size);
        }
    }
}

/// One vector's worth of a batch's guesses.
pub(super) struct GuessVector<V, const N: usize> {
    first: usize,
    pegs: [V; N],
    /// With guesses that repeat: how often each peg's colour has occurred before it.
    earlier: [V; N],
    /// The levels of a word, and how many of them these guesses reach.
    levels: usize,
    reached: usize,
    repeats: bool,
    /// In a distinct cell with one colour to spare: the colour that each guess leaves out.
    spare: Option<V>,
    fewest: usize,
    has_near_miss: bool,
}

impl<V: Vector, const N: usize> GuessVector<V, N> {
    #[inline(always)]
    pub(super) fn new(guesses: &Batch, first: usize, codes: &Sliced) -> Self {
        let mut pegs = [V::splat(0); N];
        unrolled!(POSITION in 0..N => {
            pegs[POSITION] = V::load(&guesses.pegs[const { POSITION % LISTED_N }].0[first..]);
        });
        Self::of_pegs(pegs, first, codes)
    }

    #[inline(always)]
    pub(super) fn of_pegs(pegs: [V; N], first: usize, codes: &Sliced) -> Self {
        let zero = V::splat(0);
        let repeats = codes.rules.guesses.repeats() && codes.fewest < N;
        let mut lanes = Self {
            first,
            pegs,
            earlier: [zero; N],
            levels: codes.levels,
            reached: 1,
            repeats,
            spare: None,
            fewest: codes.fewest,
            has_near_miss: codes.rules.has_near_miss(),
        };
        if codes.rules.has_spare_colour() {
            let mut spare = V::splat((0..=N as u8).fold(0, |all, peg| all ^ peg));
            for pegs in lanes.pegs {
                spare = spare ^ pegs;
            }
            lanes.spare = Some(spare);
        }
        if !repeats {
            return lanes;
        }
        let mut most_earlier = zero;
        for position in 1..N {
            for before in 0..position {
                let same = V::splat(1).saturating_sub(lanes.pegs[position] ^ lanes.pegs[before]);
                lanes.earlier[position] = lanes.earlier[position].wrapping_add(same);
            }
            most_earlier = most_earlier.max(lanes.earlier[position]);
        }
        lanes.reached = codes.levels.min(1 + usize::from(most_earlier.highest()));
        lanes
    }

    /// Adds the codes of `words` to each lane's sizes.
    #[inline(always)]
    fn count<const BLACKS: usize>(&self, mut words: &[Masks], sizes: &mut [Row; SLOTS]) {
        if const { BLACKS > 0 } && self.fewest == N {
            return self.count_black_only::<BLACKS>(words, sizes);
        }
        // `chunks_exact` would divide, which shows when there is only one word.
        while let Some(word) = words.split_off(..N + self.levels) {
            let black = self.black(word);
            let common = self.common(&word[N..]);
            unrolled!(COMMON in 0..=N => {
                if const { BLACKS == 0 } {
                    if COMMON >= self.fewest {
                        self.add(&mut sizes[COMMON], common[COMMON].count_ones());
                    }
                } else if COMMON >= self.fewest {
                    unrolled!(BLACK in 0..=COMMON => {
                        if const { BLACK < BLACKS && (BLACK + 1 != N || COMMON != N) } {
                            self.add(&mut sizes[const { slot(COMMON, BLACK) }], black[BLACK].count_shared(common[COMMON]));
                        }
                    });
                }
            });
        }
    }

    /// With one group, there are so few parts that the sums fit in registers.
    #[inline(always)]
    fn count_black_only<const BLACKS: usize>(&self, words: &[Masks], sizes: &mut [Row; SLOTS]) {
        let mut sums = [V::splat(0); LISTED_N + 1];
        for word in words.chunks_exact(N + self.levels) {
            let black = self.black(word);
            unrolled!(BLACK in 0..=N => {
                if const { BLACK < BLACKS } && (const { BLACK == 0 || BLACK + 1 != N } || self.has_near_miss) {
                    sums[BLACK] = sums[BLACK].wrapping_add(black[BLACK].count_ones());
                }
            });
        }
        unrolled!(BLACK in 0..=N => {
            self.add(&mut sizes[const { slot(N, BLACK) }], sums[BLACK]);
        });
    }

    /// For each black count, the codes of a word that have it.
    #[inline(always)]
    pub(super) fn black(&self, word: &[Masks]) -> [V; LISTED_N + 1] {
        Counts::of(self.look_up(|position| &word[position])).each()
    }

    /// For each number of colours in common, the codes of a word that have it. A peg whose colour
    /// has occurred j times before is in common with the codes that have it more than j times.
    #[inline(always)]
    pub(super) fn common(&self, levels: &[Masks]) -> [V; LISTED_N + 1] {
        if self.fewest == N {
            return [V::splat(0xFF); LISTED_N + 1];
        } else if let Some(spare) = self.spare {
            // A code has either the spare colour, or all of the guess's.
            let mut common = [V::splat(0); LISTED_N + 1];
            common[N - 1] = spare.look_up(&levels[0]);
            common[N] = (common[N - 1] | self.pegs[0].look_up(&levels[0])) ^ common[N - 1];
            return common;
        } else if !self.repeats {
            return Counts::of(self.look_up(|_| &levels[0])).each();
        }
        let mut present = [V::splat(0); N];
        for (level, table) in levels[..self.reached].iter().enumerate() {
            unrolled!(POSITION in 0..N => {
                if POSITION >= level {
                    present[POSITION] = present[POSITION] | self.pegs_at(POSITION, level).look_up(table);
                }
            });
        }
        Counts::of(present).each()
    }

    /// Each peg's entry in the table for its position.
    #[inline(always)]
    fn look_up<'a>(&self, table: impl Fn(usize) -> &'a Masks) -> [V; N] {
        let mut masks = [V::splat(0); N];
        unrolled!(POSITION in 0..N => {
            masks[POSITION] = self.pegs[POSITION].look_up(table(POSITION));
        });
        masks
    }

    /// The pegs at `position`, with those of another level moved out of every table's range.
    #[inline(always)]
    fn pegs_at(&self, position: usize, level: usize) -> V {
        let elsewhere = (self.earlier[position] ^ V::splat(level as u8)).wrapping_add(V::splat(0x7F));
        self.pegs[position] | (elsewhere & V::splat(0x80))
    }

    #[inline(always)]
    fn add(&self, row: &mut Row, more: V) {
        let lanes = &mut row.0[self.first.min(LANES - V::WIDTH)..];
        V::load(lanes).wrapping_add(more).store(lanes);
    }
}
