//! The ways to build a guess peg by peg, once its colours are chosen.
//!
//! A *colour set* is the colours of a guess, each as often as the guess has it.

use std::ops::Range;

use crate::code::{Cell, Code, members};
use crate::kernel::{Batch, Endings, Kernel};

/// The pegs of an ending. Five have up to 120 orders, which are tested in a few vectors.
const MOST_IN_ENDING: usize = 5;

/// More endings would not stay in the cache.
const MOST_ENDINGS: u64 = 1 << 16;

/// Placing one peg. No level of a listed cell has 2¹⁶ nodes.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The node in the next level.
    pub to: u16,
    pub peg: u8,
}

/// What follows the prefixes of one length. A node stands for the colours that are left to place.
pub(super) struct Level {
    /// For each node, the places of its edges.
    pub nodes: Vec<Range<u32>>,
    edges: Vec<Edge>,
}

pub(super) struct Lattice {
    /// One for each length from 0 to N. The nodes of the first are the colour sets.
    pub levels: Vec<Level>,
    /// The lowest order of each colour set, lowest first.
    pub sets: Vec<Code>,
    /// The same in batches.
    pub samples: Vec<Batch>,
    /// The length of a stem: a prefix with so few endings that it is best to test them all at once.
    pub stem: usize,
    /// A list for each node of that length.
    pub endings: Endings,
}

impl Lattice {
    pub(super) fn new(kernel: Kernel, cell: Cell) -> Self {
        let n = cell.n();
        let guesses = cell.rules().guesses;
        let mut sets = vec![Code::EMPTY];
        let mut levels = vec![Level::new(0, &sets, &[])];
        for position in (0..n).rev() {
            let longer = |&set: &Code| {
                let last = set.pegs().last();
                let first = last.map_or(0, |last| last + u8::from(!guesses.repeats()));
                (first..cell.k() as u8).map(move |peg| set.push(peg))
            };
            let larger: Vec<Code> = sets.iter().flat_map(longer).collect();
            let legal = if position == 0 { guesses.next_pegs(Code::EMPTY) } else { u16::MAX };
            levels.insert(0, Level::new(legal, &larger, &sets));
            sets = larger;
        }
        // Endings come in every order, so a position that not every colour may take is in the stem.
        let has_few_endings = |&length: &usize| {
            cell.k() as u64 * guesses.endings(1) / guesses.endings(n - length) <= MOST_ENDINGS
        };
        let stem =
            (n.saturating_sub(MOST_IN_ENDING).max(guesses.fixed())..n).find(has_few_endings).unwrap_or(n);
        let list = |node| {
            let mut words = Vec::new();
            list_endings(&levels, stem, node, 0, &mut words);
            words
        };
        let endings = Endings::new((0..levels[stem].nodes.len()).map(list), stem..n);
        Self { samples: Batch::all(kernel, &sets), levels, sets, stem, endings }
    }
}

impl Level {
    /// Its nodes are `sets`, and those of the next level `smaller`. Both are sorted. Only the `legal`
    /// colours can be placed.
    fn new(legal: u16, sets: &[Code], smaller: &[Code]) -> Self {
        let mut nodes = Vec::new();
        let mut edges = Vec::new();
        for set in sets {
            let first = edges.len() as u32;
            for peg in members(set.colour_set() & legal) {
                let mut rest: Vec<u8> = set.pegs().collect();
                rest.remove(rest.partition_point(|&other| other < peg));
                let rest = Code::from_pegs(rest);
                edges.push(Edge { to: smaller.partition_point(|&other| other < rest) as u16, peg });
            }
            nodes.push(first..edges.len() as u32);
        }
        Self { nodes, edges }
    }

    #[inline]
    pub(super) fn edges_from(&self, node: usize) -> &[Edge] {
        let places = &self.nodes[node];
        &self.edges[places.start as usize..places.end as usize]
    }
}

/// Adds `bits` with each order of the colours of `node`, from `position` on.
fn list_endings(levels: &[Level], position: usize, node: usize, bits: u64, words: &mut Vec<u64>) {
    if position + 1 == levels.len() {
        return words.push(bits);
    }
    for edge in levels[position].edges_from(node) {
        list_endings(levels, position + 1, edge.to.into(), bits | Code::bits_of(position, edge.peg), words);
    }
}
