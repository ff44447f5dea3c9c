//! Picking out the guesses whose endings earn enough black pegs.

use std::ops::Range;

use super::Kernel;
use super::batch::{Columns, LANES};
use super::sliced::Masks;
use super::vector::{Task, Vector};

/// The picks that are copied without asking whether there are so many.
const BLOCK: usize = 8;

/// The last few pegs of guesses.
pub struct Endings {
    /// Their [bits](crate::code::Code::bits), and at least [`LANES`] + 1 more words.
    words: Vec<u64>,
    columns: Columns,
}

/// The beginning of some guesses.
pub struct Stem {
    /// The bits of a guess, without those of its ending.
    pub bits: u64,
    /// Its places in the [`Endings`].
    pub endings: Range<u32>,
    /// What an ending must earn.
    pub need: u8,
}

/// A list of codes that can be added to in whole blocks, of which only the start counts.
pub struct Picked {
    /// Their [bits](crate::code::Code::bits), and then other words.
    room: Vec<u64>,
    len: usize,
    /// Working space.
    runs: Vec<Run>,
}

/// The picks among up to [`LANES`] endings of a stem.
#[derive(Clone, Copy, Default)]
struct Run {
    bits: u64,
    first: usize,
    lanes: u64,
}

impl Picked {
    pub const fn new() -> Self {
        Self { room: Vec::new(), len: 0, runs: Vec::new() }
    }

    pub fn words(&self) -> &[u64] {
        &self.room[..self.len]
    }

    /// Drops the first `count` codes.
    pub fn remove_first(&mut self, count: usize) {
        self.room.copy_within(count..self.len, 0);
        self.len -= count;
    }

    /// Of the codes from `start` on, keeps those that `keep` moves to the front and counts.
    pub fn keep_from(&mut self, start: usize, keep: impl FnOnce(&mut [u64]) -> usize) {
        self.len = start + keep(&mut self.room[start..self.len]);
    }
}

impl Endings {
    /// `words` have their pegs at `positions`, and no other bits.
    pub fn new(mut words: Vec<u64>, positions: Range<usize>) -> Self {
        let columns = Columns::at(positions, &words);
        words.extend([0; LANES + 1]);
        Self { words, columns }
    }

    /// What each ending earns, or 255 if that is less. `earns` has a table for each of its positions.
    pub fn earnings(&self, kernel: Kernel, earns: &[Masks]) -> Vec<u8> {
        kernel.run_for::<_, 0>(Earnings { endings: self, earns })
    }

    /// Adds each stem with each of its endings whose [earnings](Self::earnings) meet its need.
    pub fn pick(&self, kernel: Kernel, earnings: &[u8], stems: &[Stem], picked: &mut Picked) {
        let endings: usize = stems.iter().map(|stem| stem.endings.len()).sum();
        picked.room.resize(picked.room.len().max(picked.len + endings + BLOCK), 0);
        picked.runs.resize(picked.runs.len().max(stems.len() + endings / LANES), Run::default());
        kernel.run_for::<_, 0>(Pick { words: &self.words, earnings, stems, picked });
    }
}

struct Earnings<'a> {
    endings: &'a Endings,
    earns: &'a [Masks],
}

impl Task for Earnings<'_> {
    type Output = Vec<u8>;

    #[inline(always)]
    fn run<V: Vector, const N: usize>(self) -> Vec<u8> {
        let mut earnings = vec![0; self.endings.words.len()];
        for (column, &earns) in self.endings.columns.by_position.iter().zip(self.earns) {
            for (sums, pegs) in earnings.chunks_exact_mut(V::WIDTH).zip(column.chunks_exact(V::WIDTH)) {
                V::load(sums).saturating_add(V::load(pegs).look_up(&earns)).store(sums);
            }
        }
        earnings
    }
}

struct Pick<'a> {
    words: &'a [u64],
    earnings: &'a [u8],
    stems: &'a [Stem],
    picked: &'a mut Picked,
}

impl Task for Pick<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, const N: usize>(self) {
        let Self { words, earnings, stems, picked } = self;
        let Picked { room, len, runs } = picked;
        let (room, runs) = (&mut room[..], &mut runs[..]);
        let mut found = 0;
        for &Stem { bits, ref endings, need } in stems {
            let end = endings.end as usize;
            let mut first = endings.start as usize;
            while first < end {
                let earnings = &earnings[first..][..LANES];
                let mut lanes = 0;
                for vector in 0..LANES / V::WIDTH {
                    let lack = V::splat(need).saturating_sub(V::load(&earnings[vector * V::WIDTH..]));
                    lanes |= lack.zero_lanes() << (vector * V::WIDTH);
                }
                lanes &= u64::MAX >> (first + LANES).saturating_sub(end);
                runs[found] = Run { bits, first, lanes };
                found += usize::from(lanes != 0);
                first += LANES;
            }
        }
        // A loop that ends with a run's picks would be mispredicted every time. So each round takes
        // one block from every run, and keeps the runs that have more.
        let mut runs = &mut runs[..found];
        let mut next = *len;
        while !runs.is_empty() {
            let mut kept = 0;
            for place in 0..runs.len() {
                let Run { bits, first, mut lanes } = runs[place];
                let words = &words[first..][..=LANES];
                let block = &mut room[next..][..BLOCK];
                let count = lanes.count_ones() as usize;
                next += count.min(BLOCK);
                for guess in block {
                    *guess = bits | words[lanes.trailing_zeros() as usize];
                    lanes &= lanes.wrapping_sub(1);
                }
                runs[kept] = Run { bits, first, lanes };
                kept += usize::from(count > BLOCK);
            }
            runs = &mut runs[..kept];
        }
        *len = next;
    }
}
