//! The one-step rules: pick the guess whose parts score best.

mod best;
mod budget;
mod lattice;
mod lookahead;
mod outside;
mod power;
mod scan;
mod score;
mod shortlist;
mod weight_table;
mod weights;

use std::sync::OnceLock;

use best::Wanted;
use budget::Budget;
use lattice::Lattice;
pub use lookahead::Lookahead;
use scan::{Scan, Tuning};
pub use score::Score;
use score::Scorer;
pub use weights::Weights;

use super::relabel::Relabel;
use super::symmetry::Symmetry;
use super::{Policy, Pool, Situation};
use crate::code::{Cell, Code, LISTED_N, MAX_K};
use crate::game::Stream;
use crate::kernel::Kernel;
use crate::{Result, Watch};

/// The order among equally good guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ties {
    /// An allowed code first, then the lowest.
    AllowedFirst,
    /// The lowest code, allowed or not.
    Lowest,
    /// An allowed code first, then the lowest after a relabelling that is drawn from this number
    /// and the game so far.
    Shuffle(u64),
}

/// A one-step rule, ready for one cell.
pub struct OneStep {
    pool: Pool,
    ties: Ties,
    kernel: Kernel,
    tuning: Tuning,
    scorer: Scorer,
    budget: Budget,
    // Making these uses no other thread, so a worker can safely wait for them.
    // There is one for each number of colours that a position may need.
    lattices: [OnceLock<Lattice>; MAX_K],
}

impl OneStep {
    pub fn new(cell: Cell, score: Score, pool: Pool, ties: Ties) -> Self {
        Self::with_scorer(cell, Scorer::new(score, cell), pool, ties)
    }

    /// The rule that makes the sum of any `weights` least, among the guesses that tell something.
    pub fn weighted(weights: Weights, pool: Pool, ties: Ties) -> Self {
        Self::with_scorer(weights.cell(), Scorer::Sum(Box::new(weights)), pool, ties)
    }

    fn with_scorer(cell: Cell, scorer: Scorer, pool: Pool, ties: Ties) -> Self {
        Self {
            pool,
            ties,
            kernel: Kernel::active(),
            tuning: Tuning::MEASURED,
            scorer,
            budget: Budget::new(Kernel::active(), cell),
            lattices: Default::default(),
        }
    }

    fn lattice(&self, cell: Cell) -> &Lattice {
        self.lattices[cell.k() - 1].get_or_init(|| Lattice::new(self.kernel, cell))
    }

    fn lowest_best(&self, at: Situation<'_>, watch: &Watch) -> Result<Code> {
        let any_lowest = self.ties == Ties::Lowest && self.pool == Pool::Any;

        if at.moves.is_empty() && at.cell.rules().openings_are_alike() {
            return Ok(at.allowed[0]);
        }
        // Every guess that tells two codes apart gives the same sizes.
        if at.allowed.len() == 2 && !any_lowest && self.scorer.costing(2).is_by_size() {
            return Ok(at.allowed[0]);
        }
        if at.allowed.len() <= self.tuning.perfect_split_to
            && !any_lowest
            && self.scorer.costing(at.allowed.len()).favours_perfect_split()
            && let Some(perfect) = self.kernel.vectorise(
                #[inline(always)]
                || first_to_tell_all_apart(at),
            )
        {
            return Ok(perfect);
        }
        Ok(self.cheapest(at, Wanted { any_lowest, ..Wanted::CHEAPEST }, watch)?[0])
    }

    /// Searches in a cell without the colours that the position does not need, which has far fewer
    /// guesses. The others keep their order, and so do the guesses.
    fn cheapest(&self, at: Situation<'_>, wanted: Wanted, watch: &Watch) -> Result<Vec<Code>> {
        let needless = if self.pool == Pool::Any { Symmetry::of_colours(at).needless_colours() } else { 0 };
        if needless == 0 {
            return Scan::cheapest(self, at, wanted, watch);
        }
        let kept: Vec<u8> = (0..at.cell.k() as u8).filter(|peg| needless >> peg & 1 == 0).collect();
        let cell = Cell::new(at.cell.n(), kept.len(), at.cell.variant())?;
        // In earlier guesses, a needless colour becomes the absent one that is kept.
        let present = at.allowed.iter().fold(0, |set, code| set | code.colour_set());
        let absent = kept.iter().rposition(|peg| present >> peg & 1 == 0).unwrap_or_default();
        let mut relabel = Relabel { peg: [absent as u8; MAX_K], ..Relabel::IDENTITY };
        for (&peg, name) in kept.iter().zip(0..) {
            relabel.peg[usize::from(peg)] = name;
        }
        let moves = relabel.moves(at.moves);
        let allowed: Vec<Code> = at.allowed.iter().map(|&code| relabel.apply(code)).collect();
        let found =
            Scan::cheapest(self, Situation { cell, moves: &moves, allowed: &allowed }, wanted, watch)?;
        Ok(found
            .into_iter()
            .map(|guess| Code::from_pegs(guess.pegs().map(|peg| kept[usize::from(peg)])))
            .collect())
    }

    /// Searches the relabelled position, where the lowest code is the one that the shuffle prefers.
    fn shuffled_best(&self, at: Situation<'_>, number: u64, watch: &Watch) -> Result<Code> {
        let relabel = shuffle(number, at);
        let moves = relabel.moves(at.moves);
        let mut allowed: Vec<Code> = at.allowed.iter().map(|&code| relabel.apply(code)).collect();
        allowed.sort_unstable();
        let best = self.lowest_best(Situation { moves: &moves, allowed: &allowed, ..at }, watch)?;
        Ok(relabel.inverse().apply(best))
    }
}

/// The lowest allowed code to which each gives an answer of its own.
#[inline(always)]
fn first_to_tell_all_apart(at: Situation<'_>) -> Option<Code> {
    let rules = at.cell.rules();
    for &guess in at.allowed {
        let mut seen = 0u128;
        for &code in at.allowed {
            let answer = rules.answer(guess, code);
            seen |= 1 << (rules.group(answer) * (LISTED_N + 1) + usize::from(answer.black));
        }
        if seen.count_ones() as usize == at.allowed.len() {
            return Some(guess);
        }
    }
    None
}

fn shuffle(number: u64, at: Situation<'_>) -> Relabel {
    Relabel::drawn(at.cell, &mut Stream::at([u64::from_be_bytes(*b"shuffle "), number], at.cell, at.moves))
}

impl Policy for OneStep {
    fn choose(&self, at: Situation<'_>, watch: &Watch) -> Result<Code> {
        match (at.allowed, self.ties) {
            ([only], _) => Ok(*only),
            (_, Ties::Shuffle(number)) => self.shuffled_best(at, number, watch),
            _ => self.lowest_best(at, watch),
        }
    }

    fn guesses_allowed_up_to(&self) -> usize {
        if self.pool == Pool::Allowed {
            usize::MAX
        } else if self.ties != Ties::Lowest && self.scorer.costing(2).is_by_size() {
            2
        } else {
            1
        }
    }
}

#[cfg(test)]
mod tests;
