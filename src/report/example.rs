//! A small position in which a guess that cannot win is the best one.

use std::collections::BTreeMap;

use crate::code::{Answer, Cell, Code, Variant};
use crate::game::Move;
use crate::order::{sorted_by, sorted_by_key};

/// The sizes to look in. A reader can check an example in these, whichever were played.
const SIZES: [(usize, usize); 4] = [(3, 4), (3, 5), (3, 6), (4, 5)];

/// A reader can follow so many moves, and so many allowed codes after them.
const MOST_MOVES: usize = 2;
const FEW_CODES: std::ops::RangeInclusive<usize> = 4..=6;

/// The guesses that are tried in each position on the way.
const GUESSES: usize = 12;

/// A guess, and where it leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Choice {
    pub guess: Code,
    /// The allowed codes by their answer.
    pub parts: BTreeMap<Answer, Vec<Code>>,
    /// The turns that each allowed code takes from here on, this guess included; the fewest first.
    /// Later guesses are the best allowed ones.
    pub turns: Vec<usize>,
}

impl Choice {
    fn new(cell: Cell, guess: Code, allowed: &[Code]) -> Self {
        let parts = parts(cell, guess, allowed);
        let mut turns = Vec::new();
        for part in parts.values() {
            if *part == [guess] {
                turns.push(1);
            } else if let Some(best) = Self::best_of(cell, part) {
                turns.extend(best.turns.iter().map(|later| later + 1));
            }
        }
        Self { guess, parts, turns: sorted_by(turns, usize::cmp) }
    }

    pub(super) fn total_turns(&self) -> usize {
        self.turns.iter().sum()
    }

    /// The best allowed guess, by trying them all.
    fn best_of(cell: Cell, allowed: &[Code]) -> Option<Self> {
        allowed
            .iter()
            .map(|&guess| Self::new(cell, guess, allowed))
            .min_by_key(|it| (it.total_turns(), it.largest_part()))
    }

    pub(super) fn largest_part(&self) -> usize {
        self.parts.values().map(Vec::len).max().unwrap_or(0)
    }
}

/// A position in which no allowed guess tells all codes apart, but an outside guess does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Example {
    pub cell: Cell,
    pub moves: Vec<Move>,
    pub allowed: Vec<Code>,
    /// The best allowed guess.
    pub inside: Choice,
    /// Each of its parts has one code. It needs fewer turns in total than `inside`.
    pub outside: Choice,
}

/// From the smallest size that has one, after the fewest moves.
pub(super) fn find(variant: Variant) -> Option<Example> {
    SIZES.into_iter().find_map(|(n, k)| in_cell(Cell::new(n, k, variant).ok()?))
}

fn in_cell(cell: Cell) -> Option<Example> {
    let openings = cell.openings();
    let mut positions = vec![(Vec::new(), cell.rules().secrets.list())];
    for _ in 0..MOST_MOVES {
        let mut next = Vec::new();
        for (moves, allowed) in &positions {
            let guesses = if moves.is_empty() { &openings } else { allowed };
            for &guess in guesses.iter().take(GUESSES) {
                for (answer, part) in parts(cell, guess, allowed) {
                    next.push(([&moves[..], &[Move { guess, answer }]].concat(), part));
                }
            }
        }
        positions = sorted_by_key(next, |(_, allowed)| allowed.len());
        if let Some(example) = positions.iter().find_map(|(moves, allowed)| at_position(cell, moves, allowed))
        {
            return Some(example);
        }
    }
    None
}

fn at_position(cell: Cell, moves: &[Move], allowed: &[Code]) -> Option<Example> {
    if !FEW_CODES.contains(&allowed.len()) {
        return None;
    }
    // An outside guess that tells all codes apart needs two turns for each.
    let inside = Choice::best_of(cell, allowed).filter(|best| best.total_turns() > 2 * allowed.len())?;
    let mut guesses = cell.rules().guesses.list().into_iter();
    let guess = guesses.find(|&guess| parts(cell, guess, allowed).len() == allowed.len())?;
    let outside = Choice::new(cell, guess, allowed);
    Some(Example { cell, moves: moves.to_vec(), allowed: allowed.to_vec(), inside, outside })
}

fn parts(cell: Cell, guess: Code, allowed: &[Code]) -> BTreeMap<Answer, Vec<Code>> {
    let mut parts: BTreeMap<Answer, Vec<Code>> = BTreeMap::new();
    for &code in allowed {
        parts.entry(cell.answer(guess, code)).or_default().push(code);
    }
    parts
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::code::VariantOption;
    use crate::code::testing::plain_answer;

    #[test]
    fn the_outside_guess_really_beats_every_allowed_one() {
        for variant in Variant::all() {
            let Some(Example { cell, moves, allowed, inside, outside }) = find(variant) else {
                assert!(variant.has(VariantOption::BlackOnly), "{variant} has no example");
                continue;
            };
            let answer = |guess, code| plain_answer(cell, guess, code);
            let fits = |&code: &Code| moves.iter().all(|made| answer(made.guess, code) == made.answer);
            assert_eq!((0..cell.size()).map(|rank| cell.code_at(rank)).filter(fits).collect_vec(), allowed);

            let tells_apart = |guess: Code| allowed.iter().map(|&code| answer(guess, code)).all_unique();
            assert!(tells_apart(outside.guess) && !allowed.iter().copied().any(tells_apart), "{cell}");
            assert!(allowed.contains(&inside.guess) && cell.contains(outside.guess));
            assert_eq!(outside.total_turns(), 2 * allowed.len());
            assert!(outside.total_turns() < inside.total_turns(), "{cell}");
        }
    }
}
