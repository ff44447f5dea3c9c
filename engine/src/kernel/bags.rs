//! The part sizes of guesses that all have the same colours.
//!
//! A *bag* is the codes with the same colours, in any order. All of a bag is in one group for all such
//! guesses, so only black pegs are left to count, and each group can be counted alone.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::Kernel;
use super::adder::Counts;
use super::batch::{Batch, LANES, Row};
use super::count::widen;
use super::sizes::{NARROW_CODES, NARROW_WORDS, Sizes, slot};
use super::sliced::{Masks, WORD, placed_masks};
use super::vector::{Task, Vector, unrolled};
use crate::code::{Cell, Code, LISTED_N, MAX_K, Rules};

/// A list of codes in words of up to eight of one bag.
pub struct Bags {
    kernel: Kernel,
    rules: Rules,
    bags: Vec<Bag>,
    /// For each word, a table for each position.
    tables: Vec<Masks>,
    /// The bags' groups for the latest colours.
    groups: Vec<Group>,
    /// For each group its size, and in the lowest byte its place; the largest first.
    order: Vec<u64>,
}

struct Bag {
    /// How often it has each colour.
    counts: [u8; MAX_K],
    codes: u32,
    first_word: u32,
}

struct Group {
    common: usize,
    codes: u32,
    words: Vec<u32>,
}

/// The same for just the codes of one bag, and never 0.
#[inline]
pub fn bag_key(rules: Rules, code: Code) -> u64 {
    if rules.guesses.repeats() {
        code.pegs().map(|peg| 1 << (4 * peg)).sum()
    } else {
        code.colour_set().into()
    }
}

impl Bags {
    /// The cell's answers must tell the colours in common.
    pub fn new(kernel: Kernel, cell: Cell, codes: &[Code]) -> Self {
        let rules = cell.rules();
        let mut bags = Vec::new();
        let mut tables = Vec::new();
        for codes in Self::sort(cell, codes.iter().map(|code| code.bits())) {
            let first_word = (tables.len() / rules.n()) as u32;
            bags.push(Bag {
                counts: Code::from_bits(codes[0]).counts(),
                codes: codes.len() as u32,
                first_word,
            });
            kernel.run(rules.n(), SliceBag { codes: &codes, tables: &mut tables });
        }
        let group = |common| Group { common, codes: 0, words: Vec::new() };
        let groups = (rules.fewest_common()..=rules.n()).map(group).collect();
        Self { kernel, rules, bags, tables, groups, order: Vec::new() }
    }

    /// The [bits](Code::bits) of secrets, in a list for each bag.
    pub fn sort(cell: Cell, codes: impl Iterator<Item = u64>) -> impl Iterator<Item = Vec<u64>> {
        let rules = cell.rules();
        let mut bags = FxHashMap::<u64, Vec<u64>>::default();
        for bits in codes {
            let key = bag_key(rules, Code::from_bits(bits));
            bags.entry(key).or_insert_with(|| Vec::with_capacity(2 * WORD)).push(bits);
        }
        bags.into_values()
    }

    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    /// Gets ready for guesses with the colours of `sample`.
    pub fn regroup(&mut self, sample: Code) -> &Self {
        let fewest = self.rules.fewest_common();
        for group in &mut self.groups {
            group.codes = 0;
            group.words.clear();
        }
        let own = sample.counts();
        for bag in &self.bags {
            let common: u8 = bag.counts.iter().zip(own).map(|(&count, own)| count.min(own)).sum();
            let group = &mut self.groups[usize::from(common) - fewest];
            group.codes += bag.codes;
            group.words.extend(bag.first_word..bag.first_word + bag.codes.div_ceil(WORD as u32));
        }
        let key = |place: usize| u64::from(self.groups[place].codes) << u8::BITS | place as u64;
        self.order.clear();
        self.order.extend((0..self.groups.len()).map(key));
        self.order.sort_unstable_by_key(|&key| Reverse(key));
        self
    }

    /// Fills `sizes` with the parts of each guess, group by group. `goes_on` sees the parts of each
    /// group alone, and may end the work. Returns whether it was finished.
    pub fn parts(
        &self,
        guesses: &Batch,
        sizes: &mut Sizes,
        mut goes_on: Option<impl FnMut(&Sizes) -> bool>,
    ) -> bool {
        let n = self.rules.n();
        let slots = slot(self.rules.fewest_common(), 0)..slot(n + 1, 0);
        let is_wide = (self.order[0] >> u8::BITS) as usize > NARROW_CODES;
        sizes.kernel = self.kernel;
        sizes.lanes = guesses.len;
        sizes.codes = self.groups.iter().map(|group| group.codes as usize).sum();
        sizes.wide.resize(if is_wide { slots.end } else { 0 }, [0; LANES]);
        for group in self.order.iter().map(|&key| &self.groups[usize::from(key as u8)]) {
            sizes.slots = slot(group.common, 0)..slot(group.common + 1, 0);
            self.kernel.run(n, CountGroup { tables: &self.tables, group, guesses, sizes });
            if group.codes > 0 && goes_on.as_mut().is_some_and(|goes_on| !goes_on(sizes)) {
                return false;
            }
        }
        sizes.slots = slots;
        true
    }
}

struct SliceBag<'a> {
    codes: &'a [u64],
    tables: &'a mut Vec<Masks>,
}

impl Task for SliceBag<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, const N: usize>(self) {
        for word in self.codes.chunks(WORD) {
            let padded = std::array::from_fn(|bit| word[bit.min(word.len() - 1)]);
            self.tables.extend(placed_masks::<N>(&padded, u8::MAX >> (WORD - word.len())));
        }
    }
}

struct CountGroup<'a> {
    tables: &'a [Masks],
    group: &'a Group,
    guesses: &'a Batch,
    sizes: &'a mut Sizes,
}

impl Task for CountGroup<'_> {
    type Output = ();

    const COUNTS_BITS: bool = true;

    #[inline(always)]
    fn run<V: Vector, const N: usize>(self) {
        let Self { tables, group, guesses, sizes } = self;
        let narrow = &mut sizes.narrow[sizes.slots.clone()];
        let wide = sizes.wide.get_mut(sizes.slots.clone()).unwrap_or_default();
        wide.fill([0; LANES]);
        // An empty group is counted too, which clears its rows.
        let length = group.words.len().max(1);
        let step = if wide.is_empty() { length } else { NARROW_WORDS };
        for first in (0..length).step_by(step) {
            count::<V, N>(tables, &group.words[first..group.words.len().min(first + step)], guesses, narrow);
            if let Some((_, some)) = wide.split_first_mut() {
                widen(&narrow[1..], some);
            }
        }
        // The codes with no black peg are all the others, so a word's unused bits need no care.
        if let Some((none, some)) = wide.split_first_mut() {
            *none = [group.codes; LANES];
            for row in some {
                none.iter_mut().zip(row).for_each(|(rest, size)| *rest = rest.wrapping_sub(*size));
            }
        } else if let Some((none, some)) = narrow.split_first_mut() {
            *none = Row([group.codes as u8; LANES]);
            for row in some {
                none.0.iter_mut().zip(row.0).for_each(|(rest, size)| *rest = rest.wrapping_sub(size));
            }
        }
    }
}

/// Sets each row but the first to the codes of `words` that have so many black pegs.
#[inline(always)]
fn count<V: Vector, const N: usize>(tables: &[Masks], words: &[u32], guesses: &Batch, rows: &mut [Row]) {
    let tables = tables.as_chunks::<N>().0;
    for lane in (0..LANES).step_by(V::WIDTH).take_while(|&lane| lane < guesses.len) {
        let mut sums = [V::splat(0); LISTED_N + 1];
        for &word in words {
            let word = &tables[word as usize];
            let mut placed = [V::splat(0); N];
            unrolled!(POSITION in 0..N => {
                let pegs = V::load(&guesses.pegs[const { POSITION % LISTED_N }].0[lane..]);
                placed[POSITION] = pegs.look_up(&word[POSITION]);
            });
            let black = Counts::of(placed).each();
            unrolled!(BLACK in 0..=N => {
                if const { BLACK > 0 } && BLACK < rows.len() {
                    sums[BLACK] = sums[BLACK].wrapping_add(black[BLACK].count_ones());
                }
            });
        }
        unrolled!(BLACK in 0..=N => {
            if let Some(row) = rows.get_mut(BLACK) {
                sums[BLACK].store(&mut row.0[lane..]);
            }
        });
    }
}
