//! Picking out the guesses whose endings earn enough black pegs.

use std::ops::Range;

use super::Kernel;
use super::batch::{Columns, LANES};
use super::sliced::Masks;
use super::vector::{Task, Vector};
use crate::code::LISTED_N;

/// The picks that are copied without asking whether there are so many.
const BLOCK: usize = 8;

/// Lists of the last few pegs of guesses.
pub struct Endings {
    /// The [bits](crate::code::Code::bits) of each list in turn, and then [`LANES`] + 1 more words.
    words: Vec<u64>,
    /// The pegs at the `positions`.
    columns: Columns,
    positions: Range<usize>,
    /// The places of each list.
    lists: Vec<Range<usize>>,
    /// The [`Run`]s of the longest list.
    most_runs: usize,
}

impl Endings {
    /// The words have their pegs at `positions`, and no other bits.
    pub fn new(lists: impl Iterator<Item = Vec<u64>>, positions: Range<usize>) -> Self {
        let mut words = Vec::new();
        let append = |list: Vec<u64>| {
            words.extend(&list);
            words.len() - list.len()..words.len()
        };
        let lists: Vec<_> = lists.map(append).collect();
        let most_runs = lists.iter().map(|list| list.len().div_ceil(LANES)).max().unwrap_or(0);
        let columns = Columns::at(positions.clone(), &words);
        words.extend([0; LANES + 1]);
        Self { words, columns, positions, lists, most_runs }
    }
}

/// The beginning of some guesses.
#[derive(Clone, Copy)]
pub struct Stem {
    /// The bits of a guess, without those of its ending.
    pub bits: u64,
    /// Its list of [`Endings`].
    pub list: u16,
    /// What an ending must earn.
    pub need: u8,
}

/// The guesses that have been picked in one position.
pub struct Picker<'a> {
    kernel: Kernel,
    endings: &'a Endings,
    /// What each colour earns at each position.
    earns: [Masks; LISTED_N],
    /// What the endings earn, or 255 if that is less. A list is rated when a stem first has it.
    earnings: Vec<[u8; LANES]>,
    /// Where each list's earnings begin.
    rated: Vec<Option<u16>>,
    /// The [bits](crate::code::Code::bits) of the first `len` guesses, and then other words.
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

impl<'a> Picker<'a> {
    pub fn new(kernel: Kernel, endings: &'a Endings, earns: [Masks; LISTED_N]) -> Self {
        Self {
            kernel,
            endings,
            earns,
            earnings: Vec::with_capacity(LANES),
            rated: vec![None; endings.lists.len()],
            room: Vec::new(),
            len: 0,
            runs: Vec::new(),
        }
    }

    /// Adds each stem with each of its endings that earns what it needs, in no special order.
    pub fn pick(&mut self, stems: &[Stem]) {
        self.kernel.run_for::<_, 0>(Pick { picker: self, stems });
    }

    /// The [bits](crate::code::Code::bits) of the guesses.
    pub fn words(&self) -> &[u64] {
        &self.room[..self.len]
    }

    /// Drops the first `count` guesses.
    pub fn remove_first(&mut self, count: usize) {
        self.room.copy_within(count..self.len, 0);
        self.len -= count;
    }

    /// Of the guesses from `start` on, keeps those that `keep` moves to the front and counts.
    pub fn keep_from(&mut self, start: usize, keep: impl FnOnce(&mut [u64]) -> usize) {
        self.len = start + keep(&mut self.room[start..self.len]);
    }

    #[inline(always)]
    fn rate<V: Vector>(&mut self, list: usize) {
        let Endings { columns, positions, lists, .. } = self.endings;
        self.rated[list] = Some(self.earnings.len() as u16);
        for first in lists[list].clone().step_by(LANES) {
            let mut sums = [0; LANES];
            for (column, earns) in columns.by_position.iter().zip(&self.earns[positions.clone()]) {
                let pegs = &column[first..][..LANES];
                for vector in 0..LANES / V::WIDTH {
                    let sums = &mut sums[vector * V::WIDTH..];
                    V::load(sums)
                        .saturating_add(V::load(&pegs[vector * V::WIDTH..]).look_up(earns))
                        .store(sums);
                }
            }
            self.earnings.push(sums);
        }
    }

    /// Sets the first `runs` to those of `stems` that have a pick, and returns their number.
    #[inline(always)]
    fn find_runs<V: Vector>(&mut self, stems: &[Stem]) -> usize {
        for stem in stems {
            if self.rated[usize::from(stem.list)].is_none() {
                self.rate::<V>(stem.list.into());
            }
        }
        self.runs.resize(self.runs.len().max(stems.len() * self.endings.most_runs), Run::default());
        let (runs, earnings) = (&mut self.runs[..], &self.earnings[..]);
        let (lists, rated) = (&self.endings.lists[..], &self.rated[..]);
        let mut found = 0;
        for &Stem { bits, list, need } in stems {
            let mut place = usize::from(rated[usize::from(list)].unwrap_or_default());
            let Range { start: mut first, end } = lists[usize::from(list)];
            while first < end {
                let earnings = &earnings[place];
                let mut lanes = 0;
                for vector in 0..LANES / V::WIDTH {
                    let lack = V::splat(need).saturating_sub(V::load(&earnings[vector * V::WIDTH..]));
                    lanes |= lack.zero_lanes() << (vector * V::WIDTH);
                }
                lanes &= u64::MAX >> (first + LANES).saturating_sub(end);
                runs[found] = Run { bits, first, lanes };
                found += usize::from(lanes != 0);
                first += LANES;
                place += 1;
            }
        }
        found
    }

    /// A loop that ends with a run's picks would be mispredicted every time. So each round takes one
    /// block from every run, and keeps the runs that have more.
    #[inline(always)]
    fn copy_runs(&mut self, count: usize) {
        let mut runs = &mut self.runs[..count];
        let mut next = self.len;
        self.room.resize(self.room.len().max(next + count * LANES + BLOCK), 0);
        let room = &mut self.room[..];
        let words = &self.endings.words[..];
        while !runs.is_empty() {
            let mut kept = 0;
            for place in 0..runs.len() {
                let Run { bits, first, mut lanes } = runs[place];
                let words = &words[first..][..=LANES];
                let left = lanes.count_ones() as usize;
                for guess in &mut room[next..][..BLOCK] {
                    *guess = bits | words[lanes.trailing_zeros() as usize];
                    lanes &= lanes.wrapping_sub(1);
                }
                next += left.min(BLOCK);
                runs[kept] = Run { bits, first, lanes };
                kept += usize::from(left > BLOCK);
            }
            runs = &mut runs[..kept];
        }
        self.len = next;
    }
}

struct Pick<'a, 'b> {
    picker: &'a mut Picker<'b>,
    stems: &'a [Stem],
}

impl Task for Pick<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, const N: usize>(self) {
        let count = self.picker.find_runs::<V>(self.stems);
        self.picker.copy_runs(count);
    }
}
