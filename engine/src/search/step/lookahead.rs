//! The rule `lookahead`: of the most promising guesses, the one that costs least when played out.
//!
//! Its guesses are promised across releases, so nothing in the definition may change; tests pin them.
//!
//! - A guess's *promise* is the entropy that it leaves, as the rule `entropy` counts it, less 2.5 bits
//!   if it is allowed. Of guesses with one promise, only the first counts: an allowed one, then the lowest.
//! - The *candidates* are the W most promising guesses within a quarter of a bit per code of the best.
//! - Each is *played out*: all secrets are played, always with the most promising guess from then on.
//! - The candidate with the least total of turns is picked, and among equals the more promising.

use rayon::prelude::*;

use super::best::Wanted;

use super::score::{Costing, entropies};
use super::weights::{Weight, Weights};
use super::{OneStep, Ties};
use crate::code::{Cell, Code};
use crate::game::Move;
use crate::search::entropy::{FRACTION_BITS, HIT_BONUS};
use crate::search::evaluate::PARALLEL_FROM;
use crate::search::split::Split;
use crate::search::{Policy, Pool, Situation};
use crate::{Result, Watch};

const MARGIN_PER_CODE: Weight = 1 << (FRACTION_BITS - 2);

pub struct Lookahead {
    pub(super) most_promising: OneStep,
    width: usize,
}

impl Lookahead {
    /// The number of candidates, if the rule's name gives none.
    pub const DEFAULT_WIDTH: u16 = 8;

    /// `width` is at least 1.
    pub fn new(cell: Cell, pool: Pool, width: u16) -> Self {
        let promise = Weights::by_size(cell, entropies).with_hit((-HIT_BONUS).into());
        Self { most_promising: OneStep::weighted(promise, pool, Ties::AllowedFirst), width: width.into() }
    }

    fn candidates(&self, at: Situation<'_>, watch: &Watch) -> Result<Vec<Code>> {
        let mut margin = MARGIN_PER_CODE * at.allowed.len() as Weight;
        if let Costing::Sum(table) = self.most_promising.scorer.costing(at.allowed.len()) {
            margin /= table.factor;
        }
        self.most_promising.cheapest(at, Wanted { count: self.width, margin, any_lowest: false }, watch)
    }

    /// The total of turns if `guess` comes next, and then always the most promising guess.
    fn play_out(&self, at: Situation<'_>, guess: Code, watch: &Watch) -> Result<usize> {
        let split = Split::new(at.cell, guess, at.allowed);
        let part_total = |(answer, allowed): (_, &[Code])| {
            // One code takes a turn, and two take three.
            if allowed.len() <= 2 {
                return Ok(2 * allowed.len() - 1);
            }
            let moves = [at.moves, &[Move { guess, answer }]].concat();
            let part = Situation { moves: &moves, allowed, ..at };
            self.play_out(part, self.most_promising.choose(part, watch)?, watch)
        };
        let parts: Result<usize> = if at.allowed.len() < PARALLEL_FROM {
            split.misses().map(part_total).sum()
        } else {
            Vec::from_iter(split.misses()).into_par_iter().with_max_len(1).map(part_total).sum()
        };
        Ok(at.allowed.len() + parts?)
    }
}

impl Policy for Lookahead {
    fn choose(&self, at: Situation<'_>, watch: &Watch) -> Result<Code> {
        // Either of two codes is best, and so is any of openings that are alike.
        if at.allowed.len() <= 2 || (at.moves.is_empty() && at.cell.rules().openings_are_alike()) {
            return Ok(at.allowed[0]);
        }
        let unwatched = watch.part(0.0);
        let candidates = self.candidates(at, &unwatched)?;
        if let [only] = candidates[..] {
            watch.advance(1.0);
            return Ok(only);
        }
        let mut best = candidates[0];
        let mut least = usize::MAX;
        for &guess in &candidates {
            let total = self.play_out(at, guess, &unwatched)?;
            if total < least {
                best = guess;
                least = total;
            }
            watch.advance(1.0 / candidates.len() as f64);
        }
        Ok(best)
    }

    fn guesses_allowed_up_to(&self) -> usize {
        2
    }
}
