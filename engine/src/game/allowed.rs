//! The codes that fit every answer so far.

use std::fmt;
use std::sync::Arc;

use crate::code::{Answer, Cell, Code};
use crate::kernel::{Chunk, Kernel, Planes};

/// The codes that would have given every answer so far.
// A bit for each rank, so that no game copies the codes of a large cell.
#[derive(Clone)]
pub struct Allowed {
    planes: Arc<Planes>,
    set: Vec<Chunk>,
    len: usize,
}

impl Allowed {
    /// `cell` must not be large.
    pub(super) fn all(cell: Cell) -> Self {
        let planes = Arc::new(Planes::new(Kernel::active(), cell));
        Self { set: planes.all(), len: cell.size(), planes }
    }

    /// The number of codes.
    pub fn len(&self) -> usize {
        self.len
    }

    /// True only when the answers contradict each other.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether `code` may still be the secret.
    pub fn contains(&self, code: Code) -> bool {
        self.cell().rank(code).is_some_and(|rank| Chunk::contain(&self.set, rank))
    }

    /// The code at `index`, counted from the lowest.
    pub fn get(&self, mut index: usize) -> Option<Code> {
        for chunk in &self.set {
            if index < chunk.len() {
                let rank = Kernel::active().vectorise(
                    #[inline(always)]
                    || chunk.rank_at(index),
                );
                return rank.map(|rank| self.cell().code_at(rank));
            }
            index -= chunk.len();
        }
        None
    }

    /// The codes, lowest first.
    pub fn iter(&self) -> impl Iterator<Item = Code> + '_ {
        self.ranks().map(|rank| self.cell().code_at(rank))
    }

    /// The ranks of the codes, lowest first.
    pub fn ranks(&self) -> impl Iterator<Item = usize> + '_ {
        self.set.iter().flat_map(Chunk::ranks)
    }

    /// The size of each non-empty part that `guess` splits the codes into, in order of answer.
    /// A guess that is not legal in the cell has none.
    pub fn parts(&self, guess: Code) -> Vec<(Answer, usize)> {
        if self.cell().contains(guess) { self.planes.parts(&self.set, guess) } else { Vec::new() }
    }

    /// The part that gives `answer` to `guess`.
    pub fn part(&self, guess: Code, answer: Answer) -> Self {
        let set =
            if self.cell().contains(guess) { self.planes.part(&self.set, guess, answer) } else { Vec::new() };
        Self { planes: Arc::clone(&self.planes), len: set.iter().map(Chunk::len).sum(), set }
    }

    fn cell(&self) -> Cell {
        self.planes.cell()
    }
}

impl Drop for Allowed {
    fn drop(&mut self) {
        self.planes.recycle(std::mem::take(&mut self.set));
    }
}

impl PartialEq for Allowed {
    fn eq(&self, other: &Self) -> bool {
        self.cell() == other.cell() && self.set == other.set
    }
}

impl Eq for Allowed {}

impl fmt::Debug for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Allowed({} codes of {})", self.len, self.cell())
    }
}

/// The adversary's choice among parts given in order of answer: the first of the largest.
pub fn largest_part<T>(parts: impl IntoIterator<Item = T>, size: impl Fn(&T) -> usize) -> Option<T> {
    parts.into_iter().min_by_key(|part| std::cmp::Reverse(size(part)))
}
