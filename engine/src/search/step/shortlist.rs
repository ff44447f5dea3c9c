//! Listing, one colour set after another, only the guesses that meet their black budget.
//!
//! A pass over the lattice finds the most black pegs that the colours of each node can earn. The walk
//! from a colour set then never enters a dead end. It stops some pegs short, at a stem, whose endings
//! are all tested in a few vectors.

use std::hint::select_unpredictable;

use super::lattice::{Edge, Lattice};
use super::score::Costing;
use crate::code::{Code, LISTED_N, MAX_K, members};
use crate::kernel::{Kernel, Picker, Stem};
use crate::search::symmetry::Symmetry;

/// The black pegs that the guesses of one colour set must earn.
#[derive(Clone, Copy)]
pub(super) struct Needs {
    pub to_beat: i32,
    /// No more than that. It is enough for a guess whose bits are below `ties_below`.
    pub to_tie: i32,
    pub ties_below: u64,
}

impl Needs {
    /// The least need of the guesses whose bits are `lowest` or higher.
    #[inline]
    fn from(self, lowest: u64) -> i32 {
        select_unpredictable(lowest < self.ties_below, self.to_tie, self.to_beat)
    }
}

#[derive(Clone, Copy)]
struct Prefix {
    /// The bits of its guesses, without the pegs that are left to place.
    bits: u64,
    /// The black pegs that its positions earn.
    black: i32,
    node: u16,
    colours: u16,
    len: usize,
}

/// A walk over the guesses of a cell, whose needs can be raised along the way.
pub(super) struct Shortlist<'a> {
    lattice: &'a Lattice,
    symmetry: &'a Symmetry,
    /// The black pegs that each colour earns at each position.
    earns: [[i32; MAX_K]; LISTED_N],
    /// For each level and node, the most that its colours can earn.
    most: Vec<Vec<i32>>,
    /// What an ending earns is rounded up to units of 2 to this power.
    dropped_bits: u32,
    /// Those still to extend, the lowest last.
    prefixes: Vec<Prefix>,
    stems: Vec<Stem>,
    pub guesses: Picker<'a>,
}

impl<'a> Shortlist<'a> {
    pub(super) fn new(
        kernel: Kernel,
        lattice: &'a Lattice,
        symmetry: &'a Symmetry,
        allowed: &[Code],
        costing: Costing<'_>,
    ) -> Self {
        // A peg that all codes share raises every black count alike, which splits nothing. But it
        // does change the answers, so it counts where they have weights of their own.
        let is_idle = |count: u32| count as usize == allowed.len() && !costing.differs_by_answer();
        let earned = |count: u32| if is_idle(count) { 0 } else { count.cast_signed() };
        let earns = Code::counts_by_position::<LISTED_N>(allowed).map(|counts| counts.map(earned));
        let most = most_earned(lattice, &earns);
        let most_of_an_ending = most[lattice.stem].iter().fold(0, |most, &own| own.max(most));
        let dropped_bits = i32::BITS - (most_of_an_ending >> u8::BITS).leading_zeros();
        let in_bytes = earns.map(|earns| earns.map(|black| in_a_byte(black, dropped_bits)));
        let guesses = Picker::new(kernel, &lattice.endings, in_bytes);
        Self {
            lattice,
            symmetry,
            earns,
            most,
            dropped_bits,
            prefixes: Vec::new(),
            stems: Vec::new(),
            guesses,
        }
    }

    /// Whether any guess of a colour set may meet `needs`.
    #[inline]
    pub(super) fn may_do(&self, set: usize, needs: Needs) -> bool {
        self.most[0][set] >= needs.to_tie
    }

    /// Turns to a colour set.
    pub(super) fn begin(&mut self, set: usize) {
        let lowest = self.lattice.sets[set];
        let bits = lowest.bits() ^ lowest.peg_bits();
        self.prefixes.push(Prefix { bits, black: 0, node: set as u16, colours: 0, len: 0 });
    }

    /// Walks on until `count` stems wait to be [picked](Self::pick). Returns whether there were so many.
    #[inline(never)]
    pub(super) fn find_stems(&mut self, needs: Needs, count: usize) -> bool {
        let Self { lattice, symmetry, dropped_bits, .. } = *self;
        let stem = |prefix: Prefix| Stem {
            bits: prefix.bits,
            list: prefix.node,
            need: in_a_byte(needs.from(prefix.bits) - prefix.black, dropped_bits),
        };
        while self.stems.len() < count {
            let Some(prefix) = self.prefixes.pop() else { return false };
            if prefix.len == lattice.stem {
                self.stems.push(stem(prefix));
                continue;
            }
            let edges = lattice.levels[prefix.len].edges_from(prefix.node.into());
            let earns = &self.earns[prefix.len];
            let most = &self.most[prefix.len + 1][..];
            let lack = needs.from(prefix.bits) - prefix.black;
            // The pegs to follow are found first, in a loop with no branch to mispredict.
            let mut nodes = [0; MAX_K];
            let mut pegs = 0;
            for edge in edges {
                let peg = usize::from(edge.peg) % MAX_K;
                nodes[peg] = edge.to;
                pegs |= u16::from(earns[peg] + most[usize::from(edge.to)] >= lack) << peg;
            }
            let longer = members(pegs & symmetry.next_pegs(prefix.colours)).map(|peg| Prefix {
                bits: prefix.bits | Code::bits_of(prefix.len, peg),
                black: prefix.black + earns[usize::from(peg)],
                node: nodes[usize::from(peg)],
                colours: prefix.colours | 1 << peg,
                len: prefix.len + 1,
            });
            if prefix.len + 1 == lattice.stem {
                longer.for_each(|prefix| self.stems.push(stem(prefix)));
            } else {
                let first = self.prefixes.len();
                longer.for_each(|prefix| self.prefixes.push(prefix));
                self.prefixes[first..].reverse();
            }
        }
        true
    }

    /// Adds the guesses that begin with a waiting stem and meet their need.
    pub(super) fn pick(&mut self) {
        self.guesses.pick(&self.stems);
        self.stems.clear();
    }
}

/// For each level and node, the most that its colours can earn.
#[inline(never)]
fn most_earned(lattice: &Lattice, earns: &[[i32; MAX_K]]) -> Vec<Vec<i32>> {
    let mut levels = vec![vec![0]];
    for (level, earns) in lattice.levels[..lattice.levels.len() - 1].iter().zip(earns).rev() {
        let after = &levels[0][..];
        let earned = |edge: &Edge| earns[usize::from(edge.peg) % MAX_K] + after[usize::from(edge.to)];
        let most = |node| level.edges_from(node).iter().fold(0, |most, edge| earned(edge).max(most));
        let most = (0..level.nodes.len()).map(most).collect();
        levels.insert(0, most);
    }
    levels
}

/// Rounds up. A sum of numbers that were rounded up is no less than their sum, rounded up, so an
/// ending that is good enough still looks so.
#[inline]
fn in_a_byte(black: i32, dropped_bits: u32) -> u8 {
    (-(-black >> dropped_bits)).clamp(0, u8::MAX.into()) as u8
}
