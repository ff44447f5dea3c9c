//! One guess against a set of a cell's codes, with a bit for each rank.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Kernel;
use super::adder::Counts;
use super::batch::Row;
use super::sizes::{NARROW_WORDS, SLOTS, slot};
use super::splitter::slice;
use super::vector::{Task, Vector};
use crate::code::{Answer, Cell, Code, LISTED_N, MAX_K};

/// The ranks of one chunk.
const RANKS: usize = 512;

/// Sets of so many chunks are used again. The allocator would hand their pages back to the system
/// after each game, and fetching them anew takes as long as the game.
const RECYCLED_FROM: usize = 256;
const MOST_SPARE_SETS: usize = 256;

/// The members of a set among 512 consecutive ranks. A set is its non-empty chunks, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chunk {
    index: u32,
    len: u32,
    bits: [u8; RANKS / 8],
}

impl Chunk {
    #[inline(always)]
    fn new(index: u32, bits: [u8; RANKS / 8]) -> Self {
        let mut len = 0;
        for word in bits.as_chunks::<8>().0 {
            len += u64::from_le_bytes(*word).count_ones();
        }
        Self { index, len, bits }
    }

    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// The members, lowest first.
    #[inline]
    pub fn ranks(&self) -> impl Iterator<Item = usize> {
        let mut words = self.bits.as_chunks::<8>().0.iter().enumerate();
        let (mut first, mut bits) = (0, 0);
        std::iter::from_fn(move || {
            while bits == 0 {
                let (at, word) = words.next()?;
                (first, bits) = (self.index as usize * RANKS + 64 * at, u64::from_le_bytes(*word));
            }
            let rank = first + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(rank)
        })
    }

    /// The member at `index`, counted from the lowest.
    #[inline(always)]
    pub fn rank_at(&self, mut index: usize) -> Option<usize> {
        for (at, word) in self.bits.as_chunks::<8>().0.iter().enumerate() {
            let bits = u64::from_le_bytes(*word);
            match index.checked_sub(bits.count_ones() as usize) {
                Some(later) => index = later,
                None => {
                    let rest = (0..index).fold(bits, |bits, _| bits & (bits - 1));
                    return Some(self.index as usize * RANKS + 64 * at + rest.trailing_zeros() as usize);
                }
            }
        }
        None
    }

    pub fn contain(set: &[Self], rank: usize) -> bool {
        let found = set.binary_search_by_key(&(rank / RANKS), |chunk| chunk.index as usize);
        found.is_ok_and(|at| set[at].bits[rank % RANKS / 8] >> (rank % 8) & 1 == 1)
    }
}

/// All codes of a cell, bit-sliced. A plane is the set of codes that have a colour at a position,
/// or that have it more than j times.
pub struct Planes {
    kernel: Kernel,
    cell: Cell,
    chunks: usize,
    rows: Vec<Row>,
    spare_sets: Mutex<Vec<Vec<Chunk>>>,
}

impl Planes {
    pub fn new(kernel: Kernel, cell: Cell) -> Self {
        let levels = cell.rules().levels();
        let chunks = cell.size().div_ceil(RANKS);
        let mut planes = Self {
            kernel,
            cell,
            chunks,
            rows: vec![Row::ZERO; (cell.n() + levels) * cell.k() * chunks],
            spare_sets: Mutex::default(),
        };
        let mut word = 0;
        cell.rules().secrets.in_batches(64, |codes| {
            let tables = &mut [[0; MAX_K]; 2 * LISTED_N][..cell.n() + levels];
            slice(codes, tables);
            for (table, masks) in tables.iter().enumerate() {
                for (peg, mask) in masks[..cell.k()].iter().enumerate() {
                    let row = &mut planes.rows[(table * cell.k() + peg) * chunks + word / 8];
                    row.0[word % 8 * 8..][..8].copy_from_slice(&mask.to_le_bytes());
                }
            }
            word += 1;
        });
        planes
    }

    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The set of all codes.
    pub fn all(&self) -> Vec<Chunk> {
        let chunk = |index: usize| {
            let len = (self.cell.size() - index * RANKS).min(RANKS);
            let byte = |at: usize| ((1u16 << len.saturating_sub(8 * at).min(8)) - 1) as u8;
            Chunk::new(index as u32, std::array::from_fn(byte))
        };
        (0..self.chunks).map(chunk).collect()
    }

    /// The members of `set` that give `answer` to `guess`, a code of the cell.
    pub fn part(&self, set: &[Chunk], guess: Code, answer: Answer) -> Vec<Chunk> {
        if !self.cell.rules().admits(answer) {
            return Vec::new();
        }
        self.kernel.run(
            self.cell.n(),
            KeepPart {
                part: self.empty_set(set.len()),
                guess: self.guess(guess),
                set,
                black: answer.black.into(),
                group: self.cell.rules().group(answer),
            },
        )
    }

    fn empty_set(&self, chunks: usize) -> Vec<Chunk> {
        let spare = if chunks >= RECYCLED_FROM { self.spare_sets().pop() } else { None };
        let mut set = spare.unwrap_or_default();
        set.clear();
        set.reserve_exact(chunks);
        set
    }

    /// Takes back a set that is no longer needed.
    pub fn recycle(&self, set: Vec<Chunk>) {
        if set.capacity() >= RECYCLED_FROM {
            let mut spare = self.spare_sets();
            if spare.len() < MOST_SPARE_SETS {
                spare.push(set);
            }
        }
    }

    fn spare_sets(&self) -> MutexGuard<'_, Vec<Vec<Chunk>>> {
        self.spare_sets.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The non-empty parts of `set`, in order of answer.
    pub fn parts(&self, set: &[Chunk], guess: Code) -> Vec<(Answer, usize)> {
        let sizes = self.kernel.run(self.cell.n(), CountParts { guess: self.guess(guess), set });
        let rules = self.cell.rules();
        let mut parts = Vec::with_capacity(slot(rules.n() + 1, 0));
        for black in 0..=rules.n() {
            for common in black.max(rules.fewest_common())..=rules.n() {
                let size = sizes[slot(common, black)];
                if size > 0 {
                    parts.push((rules.feedback.with(black, common), size));
                }
            }
        }
        parts
    }

    #[inline]
    fn guess(&self, guess: Code) -> Guess<'_> {
        let plane = |table: usize, peg: u8| ((table * self.cell.k() + usize::from(peg)) * self.chunks) as u32;
        let mut planes = Guess {
            rows: &self.rows,
            placed: [0; LISTED_N],
            present: [0; LISTED_N],
            fewest: self.cell.rules().fewest_common(),
        };
        let mut earlier = [0; MAX_K];
        let last_level = self.cell.rules().levels() - 1;
        for (position, peg) in guess.pegs().enumerate() {
            planes.placed[position] = plane(position, peg);
            planes.present[position] = plane(self.cell.n() + last_level.min(earlier[usize::from(peg)]), peg);
            earlier[usize::from(peg)] += 1;
        }
        planes
    }
}

/// The planes that one guess reads, each by its first row. Slices would take longer to set up than
/// a small set takes to split.
struct Guess<'a> {
    rows: &'a [Row],
    placed: [u32; LISTED_N],
    present: [u32; LISTED_N],
    fewest: usize,
}

impl Guess<'_> {
    /// Adds up N planes over one vector of a chunk.
    #[inline(always)]
    fn add<V: Vector, const N: usize>(
        &self,
        planes: &[u32; LISTED_N],
        chunk: &Chunk,
        at: usize,
    ) -> Counts<V, N> {
        let mut masks = [V::splat(0); N];
        for (mask, plane) in masks.iter_mut().zip(planes) {
            *mask = V::load(&self.rows[(plane + chunk.index) as usize].0[at..]);
        }
        Counts::of(masks)
    }

    /// The members of a chunk that have `common` colours in common with the guess.
    #[inline(always)]
    fn group<V: Vector, const N: usize>(&self, chunk: &Chunk, at: usize, common: usize) -> V {
        let members = V::load(&chunk.bits[at..]);
        if self.fewest == N {
            members
        } else {
            members & self.add::<V, N>(&self.present, chunk, at).equal(common)
        }
    }
}

struct KeepPart<'a> {
    /// Empty, with room for the result.
    part: Vec<Chunk>,
    guess: Guess<'a>,
    set: &'a [Chunk],
    black: usize,
    group: usize,
}

impl Task for KeepPart<'_> {
    type Output = Vec<Chunk>;

    #[inline(always)]
    fn run<V: Vector, const N: usize>(self) -> Vec<Chunk> {
        let mut part = self.part;
        for chunk in self.set {
            let mut bits = [0; RANKS / 8];
            for at in (0..bits.len()).step_by(V::WIDTH) {
                let black = self.guess.add::<V, N>(&self.guess.placed, chunk, at).equal(self.black);
                (black & self.guess.group::<V, N>(chunk, at, self.group)).store(&mut bits[at..]);
            }
            let kept = Chunk::new(chunk.index, bits);
            if kept.len > 0 {
                part.push(kept);
            }
        }
        part
    }
}

struct CountParts<'a> {
    guess: Guess<'a>,
    set: &'a [Chunk],
}

impl Task for CountParts<'_> {
    type Output = [usize; SLOTS];

    const COUNTS_BITS: bool = true;

    #[inline(always)]
    fn run<V: Vector, const N: usize>(self) -> [usize; SLOTS] {
        let mut sizes = [0; SLOTS];
        for chunks in self.set.chunks(NARROW_WORDS) {
            for at in (0..RANKS / 8).step_by(V::WIDTH) {
                let mut sums = [V::splat(0); SLOTS];
                for chunk in chunks {
                    let black = self.guess.add::<V, N>(&self.guess.placed, chunk, at).each();
                    for common in self.guess.fewest..=N {
                        let group = self.guess.group::<V, N>(chunk, at, common);
                        for (sum, black) in sums[slot(common, 0)..=slot(common, common)].iter_mut().zip(black)
                        {
                            *sum = sum.wrapping_add(black.count_shared(group));
                        }
                    }
                }
                for slot in slot(self.guess.fewest, 0)..slot(N + 1, 0) {
                    let mut lanes = [0; 64];
                    sums[slot].store(&mut lanes);
                    sizes[slot] += lanes[..V::WIDTH].iter().map(|&lane| usize::from(lane)).sum::<usize>();
                }
            }
        }
        sizes
    }
}
