//! A list of codes as look-up tables, for scoring a batch of guesses against it.

use super::Kernel;
use super::vector::{Task, Vector, unrolled};
use crate::code::{Cell, Code, MAX_K, Rules};

/// For each colour, a mask of up to eight codes. Looking up a row of pegs in it gives each lane
/// its own guess's mask, in one instruction on every back end.
pub(super) type Masks = [u8; MAX_K];

/// The codes of one table.
pub(super) const WORD: usize = 8;

/// For each byte of a code, the masks of its two positions, as if the code were alone in its word.
static PAIR_MASKS: [[u8; 2 * MAX_K]; 256] = {
    let mut masks = [[0; 2 * MAX_K]; 256];
    let mut byte = 0;
    while byte < 256 {
        masks[byte][byte / MAX_K] = 1;
        masks[byte][MAX_K + byte % MAX_K] = 1;
        byte += 1;
    }
    masks
};

/// Codes in words of eight. A word has a table for each position ("has this colour here"), and then
/// one for each level j from 0 ("has this colour more than j times").
pub struct Sliced {
    pub(super) kernel: Kernel,
    pub(super) rules: Rules,
    /// The lowest group, which every task asks for.
    pub(super) fewest: usize,
    pub(super) len: usize,
    pub(super) levels: usize,
    /// May be longer than the codes need, so that it is not cleared for each list.
    tables: Vec<Masks>,
}

impl Sliced {
    pub fn new(kernel: Kernel, cell: Cell, codes: &[Code]) -> Self {
        let rules = cell.rules();
        let mut sliced =
            Self { kernel, rules, fewest: rules.fewest_common(), len: 0, levels: 1, tables: Vec::new() };
        sliced.refill(codes);
        sliced
    }

    /// Replaces the codes.
    pub fn refill(&mut self, codes: &[Code]) {
        self.kernel.run(self.rules.n(), Slice { sliced: self, codes });
    }

    /// The number of codes.
    pub fn len(&self) -> usize {
        self.len
    }

    /// The number of positions.
    pub fn n(&self) -> usize {
        self.rules.n()
    }

    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    /// The tables of all words in turn.
    #[inline(always)]
    pub(super) fn tables<const N: usize>(&self) -> &[Masks] {
        &self.tables[..self.len.div_ceil(WORD) * (N + self.levels)]
    }
}

struct Slice<'a> {
    sliced: &'a mut Sliced,
    codes: &'a [Code],
}

impl Task for Slice<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, const N: usize>(self) {
        let Self { sliced, codes } = self;
        sliced.make_room::<N>(codes.iter().copied());
        for (index, word) in codes.chunks(WORD).enumerate() {
            let padded = std::array::from_fn(|bit| word[bit.min(word.len() - 1)].peg_bits());
            sliced.set_word::<N>(index, &padded);
        }
    }
}

impl Sliced {
    /// Sets the number of codes and of levels. Each word must then be set.
    #[inline(always)]
    pub(super) fn make_room<const N: usize>(&mut self, codes: impl ExactSizeIterator<Item = Code>) {
        self.len = codes.len();
        if self.rules.secrets.repeats() && self.fewest < N {
            let mut fewest_colours = N;
            for code in codes {
                fewest_colours = fewest_colours.min(code.colour_set().count_ones() as usize);
            }
            self.levels = N + 1 - fewest_colours;
        }
        let needed = self.len.div_ceil(WORD) * (N + self.levels);
        if self.tables.len() < needed {
            self.tables.resize(needed, [0; MAX_K]);
        }
    }

    /// The bits of word number `index` that stand for a code.
    #[inline(always)]
    pub(super) fn real_bits(&self, index: usize) -> u8 {
        u8::MAX >> ((index + 1) * WORD).saturating_sub(self.len)
    }

    /// Codes past the end of the list are ignored. That costs less than a loop of varying length.
    #[inline(always)]
    pub(super) fn set_word<const N: usize>(&mut self, index: usize, codes: &[u64; WORD]) {
        let real_bits = self.real_bits(index);
        let stride = N + self.levels;
        let (placed, present) = self.tables[index * stride..][..stride].split_at_mut(N);
        let mut rest = placed_masks::<N>(codes, real_bits);
        placed.copy_from_slice(&rest);
        // Each level takes one occurrence of each colour from the positions, and leaves the rest.
        for level in present {
            let mut seen = [0; MAX_K];
            for table in &mut rest {
                for (seen, mask) in seen.iter_mut().zip(table) {
                    let again = *mask & *seen;
                    *seen |= *mask;
                    *mask = again;
                }
            }
            *level = seen;
        }
    }
}

/// The table of each position, for those codes of a word that are among its `real_bits`.
#[inline(always)]
pub(super) fn placed_masks<const N: usize>(codes: &[u64; WORD], real_bits: u8) -> [Masks; N] {
    let mut tables = [[0; MAX_K]; N];
    unrolled!(PAIR in 0..N.div_ceil(2) => {
        // Horner's rule: each code shifts those after it up by a bit.
        let mut both = [0u8; 2 * MAX_K];
        for code in codes.iter().rev() {
            let own = &PAIR_MASKS[usize::from(code.to_be_bytes()[const { PAIR % 8 }])];
            for (mask, own) in both.iter_mut().zip(own) {
                *mask = *mask << 1 | own;
            }
        }
        for (table, masks) in tables[2 * PAIR..].iter_mut().zip(both.as_chunks::<MAX_K>().0) {
            *table = masks.map(|mask| mask & real_bits);
        }
    });
    tables
}
