//! All legal guesses of a cell, grouped by their colours.
//!
//! The colours of a guess alone split the allowed codes into groups, by colours in common, and only
//! black pegs can split a group further. So one bound serves all guesses with the same colours, and
//! most of them are never scored.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::code::{Cell, Code, CodeSet, MAX_K};
use crate::kernel::{Batch, Columns, Kernel, bag_key};

/// The guesses that have the same colours, equally often.
pub(super) struct ColourSet {
    pub colours: u16,
    /// Where they are in the pool.
    pub guesses: Range<usize>,
}

pub(super) struct GuessPool {
    /// Their [bits](Code::bits).
    pub codes: Vec<u64>,
    pub columns: Columns,
    pub sets: Vec<ColourSet>,
    /// The place of each set, by its [`bag_key`].
    pub set_by_bag: FxHashMap<u64, usize>,
    /// One guess of each set.
    pub samples: Vec<Batch>,
    /// The number of parts that each group can be split into, the winning one aside; at least 1.
    pub spans: Vec<u8>,
    /// A guess with more parts has one in the highest group, and so the very colours of some code.
    pub most_parts_of_other_colours: u8,
}

impl GuessPool {
    pub(super) fn new(kernel: Kernel, cell: Cell) -> Self {
        let legal = cell.rules().guesses;
        let mut ascending = Vec::new();
        add_ascending(legal.in_any_order(), Code::EMPTY, &mut ascending);

        let mut codes = Vec::with_capacity(legal.size());
        let mut sets = Vec::new();
        for sample in ascending {
            let first = codes.len();
            add_orders(legal, Code::EMPTY, sample.colour_set(), &mut sample.counts(), &mut codes);
            if codes.len() > first {
                sets.push(ColourSet { colours: sample.colour_set(), guesses: first..codes.len() });
            }
        }
        let samples: Vec<Code> = sets.iter().map(|set| Code::from_bits(codes[set.guesses.start])).collect();
        let spans = cell.rules().spans();
        let most_parts_of_other_colours = match spans.split_last() {
            Some((_, lower)) if !lower.is_empty() => lower.iter().sum(),
            // A group that holds all codes says nothing of colours.
            _ => u8::MAX,
        };
        Self {
            set_by_bag: samples.iter().map(|&sample| bag_key(cell.rules(), sample)).zip(0..).collect(),
            columns: Columns::new(cell.n(), &codes),
            codes,
            sets,
            samples: Batch::all(kernel, &samples),
            spans: spans.iter().map(|&span| span.max(1)).collect(),
            most_parts_of_other_colours,
        }
    }
}

/// Appends the codes that begin with `prefix`, and whose pegs never go down.
fn add_ascending(among: CodeSet, prefix: Code, codes: &mut Vec<Code>) {
    if prefix.len() == among.n() {
        return codes.push(prefix);
    }
    let last = prefix.pegs().last().unwrap_or(0);
    for peg in among.pegs_after(prefix).filter(|&peg| peg >= last) {
        add_ascending(among, prefix.push(peg), codes);
    }
}

/// Appends `prefix` with each legal order of the pegs that are `left`, whose set is `colours`.
fn add_orders(legal: CodeSet, prefix: Code, colours: u16, left: &mut [u8; MAX_K], codes: &mut Vec<u64>) {
    if colours == 0 {
        return codes.push(prefix.bits());
    }
    for peg in crate::code::members(colours & legal.next_pegs(prefix)) {
        left[usize::from(peg)] -= 1;
        let rest = if left[usize::from(peg)] == 0 { colours & !(1 << peg) } else { colours };
        add_orders(legal, prefix.push(peg), rest, left, codes);
        left[usize::from(peg)] += 1;
    }
}
