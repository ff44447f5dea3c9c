//! Skipping guesses that are a lower guess in disguise.
//!
//! A relabelling that leaves the allowed codes as they are turns a guess into one with the same
//! part sizes, allowed if and only if it was. Ties go to the lowest code, so a guess that some such
//! relabelling makes lower is never the one to pick. Any subset of the symmetries is therefore
//! exact; a larger one only skips more.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Situation;
use super::relabel::Relabel;
use crate::code::{Cell, Code, MAX_K, members};
use crate::game::Move;
use crate::kernel::{Batch, Kernel, LANES};

/// Trying more relabellings than this on each guess costs more than it saves.
const MOST_RELABELLINGS: usize = 200;

/// A game with more moves than this is hardly ever symmetric in its moves.
const MOST_MOVES: usize = 3;

/// Orbits are followed through no more guesses than this, which would take longer than it saves.
const MOST_IN_ORBITS: usize = 1 << 16;

/// A relabelling, perhaps of the inverse code. When N = K a code is a permutation, and two inverses
/// give the same answer as the codes themselves.
#[derive(Clone, Copy)]
struct Mapping {
    inverts: bool,
    relabel: Relabel,
}

/// The symmetries of one position.
#[derive(Default)]
pub(super) struct Symmetry {
    /// Whether a guess may hold a colour twice.
    repeats: bool,
    /// Colours that no allowed code has: any of them can stand for any other.
    absent: u16,
    /// Other colours that were never guessed: they can be permuted.
    fresh: u16,
    /// Symmetries that also move positions: all of them, if they are few enough.
    mappings: Vec<Relabel>,
    /// Likewise, those that are applied to the inverse code.
    inverting: Vec<Relabel>,
    /// If they are not: some of which every symmetry is a product.
    generators: Vec<Mapping>,
}

/// The set of the lowest member of `set`.
fn lowest(set: u16) -> u16 {
    set & set.wrapping_neg()
}

/// The set of the first `count` positions or colours.
fn first(count: usize) -> u16 {
    (1 << count) - 1
}

impl Symmetry {
    /// The symmetries among colours alone, which cost next to nothing.
    pub(super) fn of_colours(at: Situation<'_>) -> Self {
        Self::among_colours(at.cell, at.moves, at.allowed.iter().copied())
    }

    pub(super) fn among_colours(cell: Cell, moves: &[Move], allowed: impl Iterator<Item = Code>) -> Self {
        let rules = cell.rules();
        let movable = (u16::MAX >> (MAX_K - cell.k())) & !first(rules.fixed());
        let present = allowed.fold(0, |set, code| set | code.colour_set());
        let guessed = moves.iter().fold(0, |set, made| set | made.guess.colour_set());
        Self {
            repeats: rules.guesses.repeats(),
            absent: movable & !present,
            fresh: movable & present & !guessed,
            ..Self::default()
        }
    }

    /// Those among colours, and the symmetries that permute positions and colours together.
    pub(super) fn of(at: Situation<'_>) -> Self {
        let mut symmetry = Self::of_colours(at);
        let guesses: Vec<Code> = at.moves.iter().map(|made| made.guess).collect();
        // A logged game may have an answer to an illegal guess, which no relabelling below expects.
        if !guesses.iter().all(|&guess| at.cell.contains(guess)) {
            return symmetry;
        }
        let fixing = Wanted {
            from: &guesses,
            to: &guesses,
            n: at.cell.n(),
            fixed: at.cell.rules().fixed(),
            absent: symmetry.absent,
        };
        let mut group = vec![Mapping { inverts: false, relabel: Relabel::IDENTITY }];
        let mut generators = Vec::new();
        let mut is_whole = true;
        // Every symmetry is a product of one mapping, or none, from each of these lists.
        let by_position = (0..at.cell.n()).rev().map(|position| fixing.moving(position));
        for firsts in by_position.chain(exchanges(at, fixing)) {
            let has_room = group.len() * (firsts.len() + 1) <= MOST_RELABELLINGS;
            is_whole &= has_room;
            let known = if has_room { group.len() } else { 1 };
            for first in &firsts {
                for index in 0..known {
                    // Those that invert come last, so `then` is a plain relabelling.
                    let then = group[index].relabel;
                    group.push(Mapping { relabel: then.after(&first.relabel), ..*first });
                }
            }
            generators.extend(firsts);
        }
        // Those that move the first positions decide soonest.
        for mapping in group[1..].iter().rev() {
            let list = if mapping.inverts { &mut symmetry.inverting } else { &mut symmetry.mappings };
            list.push(mapping.relabel);
        }
        if !is_whole {
            symmetry.generators = generators;
        }
        symmetry
    }

    /// The absent colours that no lowest guess has: where guesses repeat, one can stand for all.
    #[inline]
    pub(super) fn needless_colours(&self) -> u16 {
        if self.repeats { self.absent & !lowest(self.absent) } else { 0 }
    }

    /// The pegs that can follow a prefix with the colours `used`, if the code is to be the lowest
    /// of those that differ only in colours that are alike.
    #[inline]
    pub(super) fn next_pegs(&self, used: u16) -> u16 {
        !(self.absent | self.fresh)
            | (self.fresh & used)
            | lowest(self.fresh & !used)
            | self.next_absent(used)
    }

    /// Whether the lowest guess of some kind can have the colours `set`.
    #[inline]
    pub(super) fn keeps_colours(&self, set: u16) -> bool {
        // No member that the set has is above the lowest that it lacks.
        let uses_the_lowest = |alike: u16| alike & set & lowest(alike & !set).wrapping_neg() == 0;
        (set & self.needless_colours() == 0) & uses_the_lowest(self.absent) & uses_the_lowest(self.fresh)
    }

    /// Whether no known symmetry makes `guess` lower.
    #[inline]
    pub(super) fn keeps(&self, guess: Code) -> bool {
        let has_alike = guess.colour_set() & (self.absent | self.fresh) != 0;
        if has_alike && self.lowers(&Relabel::IDENTITY, guess, guess) {
            return false;
        }
        self.keeps_positions(guess)
    }

    /// Moves to the front of `words`, the [bits](Code::bits) of guesses, those that no known symmetry
    /// makes lower, and returns their number. It is like [`keeps`](Self::keeps), but in vectors.
    pub(super) fn keep_lowest(&self, kernel: Kernel, words: &mut [u64]) -> usize {
        // If colours that are alike do not first occur in order, two neighbours among them are out of order.
        let neighbours =
            [self.absent, self.fresh].into_iter().flat_map(|alike| members(alike).tuple_windows());
        let swaps = neighbours.map(|(one, other)| Relabel::swapping(one, other)).collect_vec();
        if swaps.is_empty() && !self.moves_positions() {
            return words.len();
        }
        // The vectors neither invert nor rename after a mapping, so that is left for the few that they keep.
        let is_done = self.inverting.is_empty() && (swaps.is_empty() || self.mappings.is_empty());
        let mut batch = Batch::EMPTY;
        let mut kept = 0;
        for first in (0..words.len()).step_by(LANES) {
            let n = Code::from_bits(words[first]).len();
            batch.fill_from_slice(kernel, n, &words[first..words.len().min(first + LANES)]);
            let relabellings =
                swaps.iter().chain(&self.mappings).map(|relabel| (&relabel.source, &relabel.peg));
            for lane in kernel.never_lowered(&batch, n, relabellings) {
                words[kept] = words[first + lane];
                kept += usize::from(is_done || self.keeps_positions(Code::from_bits(words[kept])));
            }
        }
        kept
    }

    /// Leaves the lowest guess of each kind. With each guess, the list must have the lowest of its kind.
    pub(super) fn keep_one_of_each_kind<T>(&self, list: &mut Vec<T>, guess_of: impl Fn(&T) -> Code) {
        list.retain(|item| self.keeps(guess_of(item)));
        if self.generators.is_empty() || list.len() > MOST_IN_ORBITS {
            return;
        }
        list.sort_unstable_by_key(&guess_of);
        let mut seen = FxHashSet::default();
        list.retain(|item| {
            let is_new = seen.insert(guess_of(item));
            if is_new {
                self.add_orbit(guess_of(item), &mut seen);
            }
            is_new
        });
    }

    /// Adds the guesses that products of the generators turn `guess` into.
    fn add_orbit(&self, guess: Code, seen: &mut FxHashSet<Code>) {
        let mut waiting = vec![guess];
        while let Some(guess) = waiting.pop()
            && seen.len() < MOST_IN_ORBITS
        {
            for mapping in &self.generators {
                let source = if mapping.inverts { guess.inverse() } else { guess };
                let mut renaming = Renaming::default();
                let image = Code::from_pegs(
                    mapping.relabel.apply(source).pegs().map(|peg| self.rename(peg, &mut renaming)),
                );
                if seen.insert(image) {
                    waiting.push(image);
                }
            }
        }
    }

    /// The symmetries that move positions and do not invert, or some of which all are products.
    pub(super) fn relabellings(&self) -> &[Relabel] {
        &self.mappings
    }

    /// Whether there are symmetries beyond those among colours.
    #[inline]
    pub(super) fn moves_positions(&self) -> bool {
        !self.mappings.is_empty() || !self.inverting.is_empty()
    }

    /// Like [`keeps`](Self::keeps), for a guess that was built from [`next_pegs`](Self::next_pegs).
    pub(super) fn keeps_positions(&self, guess: Code) -> bool {
        if self.mappings.iter().any(|relabel| self.lowers(relabel, guess, guess)) {
            return false;
        }
        if self.inverting.is_empty() {
            return true;
        }
        let inverse = guess.inverse();
        !self.inverting.iter().any(|relabel| self.lowers(relabel, inverse, guess))
    }

    fn next_absent(&self, used: u16) -> u16 {
        lowest(if self.repeats { self.absent } else { self.absent & !used })
    }

    /// Whether `relabel` makes `source` lower than `guess`. Of prefixes: whatever their endings.
    #[inline]
    fn lowers(&self, relabel: &Relabel, source: Code, guess: Code) -> bool {
        let mut renaming = Renaming::default();
        for position in 0..guess.len() {
            if usize::from(relabel.source[position]) >= source.len() {
                return false;
            }
            let image = self.rename(relabel.peg_at(source, position), &mut renaming);
            if image != guess.peg(position) {
                return image < guess.peg(position);
            }
        }
        false
    }

    /// The next peg of a code, with the lowest choice among colours that are alike.
    #[inline(always)]
    fn rename(&self, peg: u8, so_far: &mut Renaming) -> u8 {
        let colour = 1 << (peg % MAX_K as u8);
        if colour & (self.absent | self.fresh) == 0 {
            return peg;
        }
        let place = 4 * (peg % MAX_K as u8);
        if colour & so_far.renamed != 0 {
            return (so_far.names >> place & 15) as u8;
        }
        let name = if colour & self.absent != 0 {
            self.next_absent(so_far.used)
        } else {
            lowest(self.fresh & !so_far.used)
        };
        so_far.used |= name;
        so_far.renamed |= colour;
        so_far.names |= u64::from(name.trailing_zeros()) << place;
        name.trailing_zeros() as u8
    }
}

/// The names that the colours that are alike have got, in a code so far.
#[derive(Default)]
struct Renaming {
    renamed: u16,
    /// Four bits for each colour.
    names: u64,
    used: u16,
}

/// The symmetries that exchange guesses with the same answer, and then one that inverts.
fn exchanges(at: Situation<'_>, fixing: Wanted<'_>) -> [Vec<Mapping>; 2] {
    let count = at.moves.len();
    let can_invert = at.cell.rules().can_invert();
    let has_equal_answers = || !at.moves.iter().map(|made| made.answer).all_unique();
    if !(1..=MOST_MOVES).contains(&count) || !(can_invert || has_equal_answers()) {
        return Default::default();
    }
    let keeps_answers =
        |order: &Vec<usize>| order.iter().zip(at.moves).all(|(&from, to)| at.moves[from].answer == to.answer);
    let orders: Vec<Vec<usize>> = (0..count).permutations(count).filter(keeps_answers).collect();
    let find = |order: &Vec<usize>, inverts: bool| {
        let source = |&index: &usize| if inverts { fixing.to[index].inverse() } else { fixing.to[index] };
        let from: Vec<Code> = order.iter().map(source).collect();
        let relabel = Partial::empty(fixing).complete(Wanted { from: &from, ..fixing })?;
        Some(Mapping { inverts, relabel })
    };
    let exchanging = orders[1..].iter().filter_map(|order| find(order, false));
    let inverting = if can_invert { orders.iter().find_map(|order| find(order, true)) } else { None };
    [exchanging.collect(), Vec::from_iter(inverting)]
}

/// What a relabelling must do: turn each of `from` into its match in `to`, absent colours aside.
#[derive(Clone, Copy)]
struct Wanted<'a> {
    from: &'a [Code],
    to: &'a [Code],
    n: usize,
    /// So many of the first positions and colours keep their names.
    fixed: usize,
    absent: u16,
}

impl Wanted<'_> {
    /// A relabelling for each later place that `position` can take its peg from, while the positions
    /// before it stay.
    fn moving(self, position: usize) -> Vec<Mapping> {
        let staying =
            (0..position).try_fold(Partial::empty(self), |partial, fixed| partial.with(self, fixed, fixed));
        let moved = |source| staying?.with(self, position, source)?.complete(self);
        (position + 1..self.n).filter_map(moved).map(|relabel| Mapping { inverts: false, relabel }).collect()
    }
}

/// The beginning of a relabelling.
#[derive(Clone, Copy)]
struct Partial {
    relabel: Relabel,
    /// The positions that are taken from.
    sources: u16,
    /// The colours that have an image, and those that are one.
    mapped: u16,
    images: u16,
}

impl Partial {
    fn empty(wanted: Wanted<'_>) -> Self {
        Self {
            relabel: Relabel::IDENTITY,
            sources: 0,
            mapped: first(wanted.fixed),
            images: first(wanted.fixed),
        }
    }

    /// Lets `position` take its peg from `source`, if the colours can follow.
    fn with(mut self, wanted: Wanted<'_>, position: usize, source: usize) -> Option<Self> {
        if position != source && position.min(source) < wanted.fixed {
            return None;
        }
        let has = |set: u16, peg: u8| set >> peg & 1 == 1;
        for (from, to) in wanted.from.iter().zip(wanted.to) {
            let from = from.peg(source);
            let to = to.peg(position);
            let fits = if has(wanted.absent, from) || has(wanted.absent, to) {
                has(wanted.absent, from) && has(wanted.absent, to)
            } else if has(self.mapped, from) {
                self.relabel.peg[usize::from(from)] == to
            } else {
                let is_free = !has(self.images, to);
                self.relabel.peg[usize::from(from)] = to;
                self.mapped |= 1 << from;
                self.images |= 1 << to;
                is_free
            };
            if !fits {
                return None;
            }
        }
        self.relabel.source[position] = source as u8;
        self.sources |= 1 << source;
        Some(self)
    }

    /// Some way to fill the remaining positions, leaving them in place where it can.
    fn complete(self, wanted: Wanted<'_>) -> Option<Relabel> {
        let position = self.sources.count_ones() as usize;
        if position == wanted.n {
            return Some(self.relabel);
        }
        let mut free =
            (position..wanted.n).chain(0..position).filter(|source| self.sources >> source & 1 == 0);
        free.find_map(|source| self.with(wanted, position, source)?.complete(wanted))
    }
}
