//! The table of what is known about positions, within a given amount of memory.

use std::cmp::Reverse;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::fingerprint::Fingerprint;
use super::floor::UNBOUNDED;
use crate::code::Code;

/// The most candidates that a search tries in a large position.
pub(super) type Width = u8;

/// Every candidate. Only a search of this width proves anything.
pub(super) const FULL: Width = Width::MAX;

const SECTIONS: usize = 1024;

/// What is known about one position.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Known {
    /// No tree costs less.
    pub lower: u32,
    /// Some tree that starts with `guess` costs this.
    pub upper: u32,
    /// Without a tree: a guess to try first, or else the empty code. Its bits keep the table small.
    pub guess: u64,
    /// A search of `width` finds nothing that costs less than `narrow`.
    narrow: u32,
    width: Width,
    /// Whether `lower` looks at least one guess ahead.
    pub has_one_ply: bool,
    /// At least the position's branching.
    pub branching: u8,
    /// The least worthy entries make room for new ones.
    pub worth: u8,
}

impl Known {
    pub(super) fn new(lower: u32, branching: u8, size: usize) -> Self {
        let worth = (size * size).ilog2() as u8;
        Self {
            lower,
            upper: UNBOUNDED,
            guess: Code::EMPTY.bits(),
            narrow: 0,
            width: 0,
            has_one_ply: false,
            branching,
            worth,
        }
    }

    /// The least that a search of `width` may still find.
    pub(super) fn least(&self, width: Width) -> u32 {
        if self.width == width { self.lower.max(self.narrow.min(self.upper)) } else { self.lower }
    }

    /// Whether a search of `width` has nothing left to find.
    pub(super) fn is_settled(&self, width: Width) -> bool {
        self.least(width) >= self.upper
    }

    /// Notes that a search of `width` finds nothing below `least`.
    pub(super) fn raise(&mut self, width: Width, least: u32) {
        if width == FULL {
            self.lower = self.lower.max(least);
        } else if width > 0 {
            self.narrow = least.max(self.least(width));
            self.width = width;
        }
    }

    pub(super) fn learn(&mut self, other: &Self) {
        if other.upper < self.upper || self.guess == Code::EMPTY.bits() {
            self.upper = other.upper;
            self.guess = other.guess;
        }
        self.raise(FULL, other.lower);
        self.raise(other.width, other.narrow);
        self.has_one_ply |= other.has_one_ply;
        self.branching = self.branching.min(other.branching);
        self.worth = self.worth.max(other.worth);
    }
}

type Section = FxHashMap<Fingerprint, Known>;

/// Sections grow on demand, so a small search touches little memory.
pub(super) struct TranspositionTable {
    sections: Vec<Mutex<Section>>,
    /// The most entries of one section.
    capacity: usize,
}

impl TranspositionTable {
    pub(super) fn new(memory: usize) -> Self {
        // A section has a power of two of buckets, and fills seven in eight. The number of sections
        // takes up the rest, less a sixteenth for the ones that are being rebuilt.
        let buckets = (memory - memory / 16) / (size_of::<(Fingerprint, Known)>() + 1);
        let per_section = 1 << (buckets / SECTIONS).max(16).ilog2();
        let sections = (0..(buckets / per_section).max(1)).map(|_| Mutex::default()).collect();
        Self { sections, capacity: per_section / 8 * 7 }
    }

    pub(super) fn get(&self, key: Fingerprint) -> Option<Known> {
        self.section(key).get(&key).copied()
    }

    pub(super) fn learn(&self, key: Fingerprint, known: &Known) {
        let mut section = self.section(key);
        if section.len() >= self.capacity {
            thin_out(&mut section);
        }
        section.entry(key).and_modify(|entry| entry.learn(known)).or_insert(*known);
    }

    pub(super) fn len(&self) -> usize {
        self.sections.iter().map(|section| lock(section).len()).sum()
    }

    /// At most `most` entries. Keys are spread evenly, so each section gives its own worthiest.
    pub(super) fn worthiest(&self, most: usize) -> Vec<(Fingerprint, Known)> {
        // The copy must stay small beside the table, to keep within its memory.
        let per_section = (most / self.sections.len()).min(self.capacity.div_ceil(16));
        let of_section = |section: &Mutex<Section>| {
            let mut entries: Vec<_> = lock(section).iter().map(|(&key, &known)| (key, known)).collect();
            if entries.len() > per_section {
                entries.select_nth_unstable_by_key(per_section, |(_, known)| Reverse(known.worth));
                entries.truncate(per_section);
            }
            entries
        };
        self.sections.par_iter().flat_map_iter(of_section).collect()
    }

    fn section(&self, key: Fingerprint) -> MutexGuard<'_, Section> {
        let index = (u128::from(key.high) * self.sections.len() as u128) >> 64;
        lock(&self.sections[index as usize])
    }
}

fn lock(section: &Mutex<Section>) -> MutexGuard<'_, Section> {
    section.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps the worthier half. Removing entries in place would leave tombstones, and let the map grow.
fn thin_out(section: &mut Section) {
    let mut entries: Vec<_> = section.drain().collect();
    let half = entries.len() / 2;
    entries.select_nth_unstable_by_key(half, |(_, known)| known.worth);
    section.extend(entries.drain(half..));
}
