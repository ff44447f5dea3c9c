//! What the colours of a guess say about the branching of its parts.
//!
//! A part lies within one group: the codes that have so many colours in common with the guess. Those
//! codes are alike, so the next guess sorts them into only some of its own groups, and then has no
//! more parts than the spans of these add up to. The most that any next guess gets in this way bounds
//! the branching of every part of the group. It depends on colours alone, and a position has few
//! [bags](super::bags).
//!
//! After `1 2 3 4 5` with eight colours, the codes with four in common have one of 6, 7 and 8 each.
//! No guess then has both two and five in common with some, so the branching is at most 13, not 16.

use super::Kernel;
use super::bags::bag_key;
use super::batch::{Batch, LANES, Row};
use super::vector::{Task, Vector};
use crate::code::{Cell, Code, LISTED_N, MAX_K, Rules};

/// Groups are numbered down from the one with all colours, and have a bit each in a byte. Any beyond
/// the last count as one with it.
const GROUPS: usize = 8;

const BIT_OF_GROUP: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 128, 128, 128, 128, 128, 128, 128, 128];

/// With more batches of next guesses times bags, the bound would take megabytes, and is not used.
const MOST_ROWS: usize = 1 << 14;

const PLACES: usize = 128;
const NOTHING_KNOWN: (u64, Branchings) = (0, Branchings([0; GROUPS]));

/// How often each colour occurs.
type ColourCounts = [u8; MAX_K];

/// For each group of one guess, a bound on the branching of its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Branchings([u8; GROUPS]);

impl Branchings {
    pub fn all(branching: u8) -> Self {
        Self([branching; GROUPS])
    }

    /// For the codes that lack so many of the guess's colours.
    #[inline]
    pub fn of_group(self, lacking: usize) -> u8 {
        self.0[lacking.min(GROUPS - 1)]
    }
}

/// Finds the [`Branchings`] of the guesses in one position.
pub struct GroupBranching {
    kernel: Kernel,
    rules: Rules,
    /// For each set of the first four groups, and of the last four, the sum of their spans.
    spans: [[u8; 16]; 2],
    /// That of the position itself.
    branching: u8,
    bags: Vec<ColourCounts>,
    /// A code of each bag.
    samples: Vec<Code>,
    /// For each bag, and then each batch of next guesses: the bit of the group that it is in.
    rows: Vec<Row>,
    /// Likewise for each group of the guess in hand: the bits of all its bags.
    reached: Vec<Row>,
    /// By [`bag_key`], the latest bags of guesses. One that has lost its place is merely worked out again.
    known: [(u64, Branchings); PLACES],
}

impl GroupBranching {
    pub fn new(kernel: Kernel, cell: Cell) -> Self {
        let mut spans = [[0; 16]; 2];
        for (span, bit) in cell.rules().spans().into_iter().rev().zip(BIT_OF_GROUP) {
            for set in 0..16 {
                spans[0][usize::from(set)] += if set & bit != 0 { span } else { 0 };
                spans[1][usize::from(set)] += if set << 4 & bit != 0 { span } else { 0 };
            }
        }
        Self {
            kernel,
            rules: cell.rules(),
            spans,
            branching: u8::MAX,
            bags: Vec::new(),
            samples: Vec::new(),
            rows: Vec::new(),
            reached: Vec::new(),
            known: [NOTHING_KNOWN; PLACES],
        }
    }

    /// Takes a position, of which `branching` is known. `next` has a guess of each bag that may be
    /// guessed; without it, only the codes may.
    pub fn refill(&mut self, codes: &[Code], branching: u8, next: Option<&[Batch]>) {
        self.branching = branching;
        self.bags.clear();
        self.rows.clear();
        self.known.fill(NOTHING_KNOWN);
        if self.rules.fewest_common() == self.rules.n() {
            return;
        }
        // A bag that has lost its place is listed twice, which does no harm. This has no branch to mispredict.
        let mut seen = [0; PLACES];
        let mut count = 0;
        self.samples.resize(codes.len(), Code::EMPTY);
        for &code in codes {
            let key = bag_key(self.rules, code);
            self.samples[count] = code;
            count += usize::from(seen[place(key)] != key);
            seen[place(key)] = key;
        }
        self.bags.extend(self.samples[..count].iter().map(|code| code.counts()));
        let batches = next.map_or(self.bags.len().div_ceil(LANES), <[Batch]>::len);
        if batches * self.bags.len() > MOST_ROWS {
            return;
        }
        self.rows.resize(batches * self.bags.len(), Row::ZERO);
        self.reached.resize(batches * GROUPS, Row::ZERO);
        let mut own = Batch::EMPTY;
        for index in 0..batches {
            let next = match next {
                Some(next) => &next[index],
                None => {
                    let samples = &self.samples[index * LANES..count];
                    own.fill(self.kernel, &samples[..samples.len().min(LANES)]);
                    &own
                }
            };
            let Self { kernel, rules, ref bags, ref mut rows, .. } = *self;
            kernel.run_for::<_, 0>(SortBags { n: rules.n(), bags, next, rows: &mut rows[index..], batches });
        }
    }

    #[inline]
    pub fn of(&mut self, guess: Code) -> Branchings {
        if self.rows.is_empty() {
            return Branchings::all(self.branching);
        }
        let key = bag_key(self.rules, guess);
        if self.known[place(key)].0 != key {
            let kernel = self.kernel;
            let found = kernel.run_for::<_, 0>(MostSpans { position: self, guess: guess.counts() });
            self.known[place(key)] = (key, found);
        }
        self.known[place(key)].1
    }
}

#[inline]
fn place(key: u64) -> usize {
    (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - PLACES.ilog2())) as usize
}

/// Fills one row for each bag, `batches` apart.
struct SortBags<'a> {
    n: usize,
    bags: &'a [ColourCounts],
    next: &'a Batch,
    rows: &'a mut [Row],
    batches: usize,
}

impl Task for SortBags<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, const N: usize>(self) {
        let Self { n, bags, next, rows, batches } = self;
        let one = V::splat(1);
        for first in (0..next.len).step_by(V::WIDTH) {
            // A peg is lacking unless the bag has its colour as often as the guess has up to here.
            let mut pegs = [one; LISTED_N];
            let mut needed = [one; LISTED_N];
            for position in 0..n {
                pegs[position] = V::load(&next.pegs[position].0[first..]);
                for before in 0..position {
                    let same = one.saturating_sub(pegs[position] ^ pegs[before]);
                    needed[position] = needed[position].wrapping_add(same);
                }
            }
            let in_use = V::lanes_before(next.len - first);
            for (bag, row) in bags.iter().zip(rows.iter_mut().step_by(batches)) {
                let mut lacking = V::splat(0);
                for (pegs, needed) in pegs[..n].iter().zip(&needed) {
                    lacking = lacking.wrapping_add(needed.saturating_sub(pegs.look_up(bag)).min(one));
                }
                (lacking.look_up(&BIT_OF_GROUP) & in_use).store(&mut row.0[first..]);
            }
        }
    }
}

struct MostSpans<'a> {
    position: &'a mut GroupBranching,
    guess: ColourCounts,
}

impl Task for MostSpans<'_> {
    type Output = Branchings;

    #[inline(always)]
    fn run<V: Vector, const N: usize>(self) -> Branchings {
        let GroupBranching { rules, spans, branching, bags, rows, reached, .. } = self.position;
        let batches = reached.len() / GROUPS;
        let groups = GROUPS.min(rules.n() + 1 - rules.fewest_common());
        reached[..groups * batches].fill(Row::ZERO);
        for (bag, rows) in bags.iter().zip(rows.chunks_exact(batches)) {
            let mut lacking = 0;
            for (&wanted, &present) in self.guess.iter().zip(bag) {
                lacking += wanted.saturating_sub(present);
            }
            let group = usize::from(lacking).min(GROUPS - 1);
            for (reached, row) in reached[group * batches..].iter_mut().zip(rows) {
                for first in (0..LANES).step_by(V::WIDTH) {
                    let both = V::load(&reached.0[first..]) | V::load(&row.0[first..]);
                    both.store(&mut reached.0[first..]);
                }
            }
        }
        let mut found = Branchings::all(*branching);
        for (bound, reached) in found.0[..groups].iter_mut().zip(reached.chunks_exact(batches)) {
            let mut most = V::splat(1);
            for row in reached {
                for first in (0..LANES).step_by(V::WIDTH) {
                    let bits = V::load(&row.0[first..]);
                    let low = (bits & V::splat(15)).look_up(&spans[0]);
                    most = most.max(low.wrapping_add(bits.shift_right(4).look_up(&spans[1])));
                }
            }
            *bound = most.highest().min(*bound);
        }
        found
    }
}
