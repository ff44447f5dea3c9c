//! The one-ply bound: the least, over all guesses, of a position's size plus its parts' floors.
//!
//! Most guesses are ruled out by the one-ply bounds of a few small parts, so this is the hot path.

use super::Objective;
use super::branch::Search;
use super::candidates::{Guesses, Scratch};
use super::solver::{Node, Solver};
use super::table::FULL;
use crate::Result;
use crate::code::Code;
use crate::kernel::{LANES, bag_key};
use crate::search::Pool;
use crate::search::symmetry::Symmetry;

/// The guesses of a large colour set that are sifted before the best of them raise the bar.
const GUESSES_AT_ONCE: usize = 8192;

/// In a small position, the guess with the most parts, where the winning part counts twice.
#[derive(Clone, Copy)]
pub(super) struct MostParts {
    count: u8,
    guess: Code,
    can_hit: bool,
}

impl MostParts {
    /// A part of n codes takes at least 2n − 1 turns. So n codes take at least 3n, less one for each
    /// part and one more for a hit. In a small position, part sizes would add little to that.
    pub(super) fn bound(self, size: usize) -> u32 {
        3 * size as u32 - u32::from(self.count)
    }
}

impl Solver {
    /// Whether the one-ply bound of `size` codes is found from [`MostParts`].
    #[inline]
    pub(super) fn counts_parts(&self, size: usize) -> bool {
        self.objective == Objective::Turns && size < self.tuning.part_sizes_from
    }

    pub(super) fn note_most_parts(&self, node: &mut Node, best: MostParts) {
        let branching = if self.pool == Pool::Any { best.count } else { best.count - 2 };
        node.known.branching = node.known.branching.min(branching);
        let bound = best.bound(node.size);
        // With at most one part of two codes and none larger, the bound is reached in three turns.
        let parts = usize::from(best.count) - usize::from(best.can_hit);
        if parts + 1 >= node.size && node.turns_left.is_none_or(|turns| turns >= 3) {
            node.reach(bound, best.guess);
        } else {
            node.suggest(best.guess);
        }
        self.note_one_ply(node, bound);
    }

    fn note_one_ply(&self, node: &mut Node, bound: u32) {
        node.known.has_one_ply = true;
        self.note_bound(node, bound);
    }

    fn note_bound(&self, node: &mut Node, bound: u32) {
        node.known.raise(FULL, bound.max(self.floors.of(node.size, node.known.branching)));
        self.store(node);
    }
}

impl Search<'_> {
    /// Raises `node` to its one-ply bound, and notes the guess that has it. To show that a bound is
    /// `enough` or more is far quicker than to find it, so such a bound may be too low.
    pub(super) fn bound_one_ply(&mut self, node: &mut Node, codes: &[Code], enough: u32) -> Result<()> {
        if self.solver.counts_parts(node.size) {
            self.scratch.few.set(codes);
            let best = self.most_parts(node.known.branching, enough);
            if best.bound(node.size) >= enough && self.solver.pool == Pool::Any {
                self.solver.note_bound(node, best.bound(node.size));
            } else {
                self.solver.note_most_parts(node, best);
            }
            return Ok(());
        }
        let mut cheapest = Vec::new();
        let limit = node.known.upper.min(enough);
        let bound = self.score(node, codes, Guesses::Cheapest, limit, &mut cheapest)?;
        match cheapest.last() {
            Some(candidate) => {
                node.suggest(candidate.guess());
                self.solver.note_one_ply(node, candidate.bound);
            }
            None => self.solver.note_bound(node, bound.min(node.known.upper)),
        }
        Ok(())
    }

    /// For the few codes in the scratch space, whose branching is at most `branching`. If the bound is
    /// `enough` or more, it may be too low, and its guess means nothing.
    #[inline]
    pub(super) fn most_parts(&mut self, branching: u8, enough: u32) -> MostParts {
        let Scratch { sliced, few, .. } = &mut *self.scratch;
        let size = few.codes().len() as u8;
        let (count, guess) = sliced.refill_and_count_parts(few);
        let mut best = MostParts { count, guess, can_hit: true };
        let most_from_outside = branching.min(size);
        if self.solver.pool == Pool::Any && count < most_from_outside {
            let few_enough = (3 * u32::from(size)).saturating_sub(enough) as u8;
            best.count = count.max(few_enough.min(most_from_outside));
            if best.count < most_from_outside {
                self.improve_from_outside(most_from_outside, &mut best);
            }
        }
        best
    }

    /// Scores the guesses that may have more parts than `best`, from the most hopeful colour sets down.
    #[inline(never)]
    fn improve_from_outside(&mut self, most: u8, best: &mut MostParts) {
        let solver = self.solver;
        let pool = solver.guesses();
        let Scratch { sliced, few, batch, colour_bounds, .. } = &mut *self.scratch;
        // Mostly only the colours of the codes themselves have a chance, which are far fewer than all.
        let own_colours_only = best.count >= pool.most_parts_of_other_colours;
        if own_colours_only {
            few.copy_to(batch, solver.kernel, solver.cell.n());
        }
        let samples = if own_colours_only { std::slice::from_ref(&*batch) } else { &pool.samples };
        sliced.bound_by_colours(samples, &pool.spans, colour_bounds);
        let mut hoped = colour_bounds.batches.iter().map(|bounds| bounds.most_parts.most).max().unwrap_or(0);
        if hoped <= best.count {
            return;
        }
        let symmetry = Symmetry::among_colours(solver.cell, &self.moves, few.codes());
        self.scratch.tried_sets.clear();
        while hoped.min(most) > best.count {
            for index in 0..self.scratch.colour_bounds.batches.len() {
                for lane in self.scratch.colour_bounds.batches[index].most_parts.lanes_with(hoped) {
                    let sample = index * LANES + lane;
                    let set = if own_colours_only { self.untried_set_of_code(sample) } else { Some(sample) };
                    if let Some(set) = set.filter(|&set| symmetry.keeps_colours(pool.sets[set].colours)) {
                        self.improve_from_set(set, sample, hoped.min(most), best);
                    }
                }
            }
            self.score_places(best);
            hoped -= 1;
        }
    }

    /// The colour set of one of the few codes, unless that was asked for through another.
    fn untried_set_of_code(&mut self, index: usize) -> Option<usize> {
        let bag = bag_key(self.solver.cell.rules(), self.scratch.few.get(index));
        let set = self.solver.guesses().set_by_bag[&bag];
        if self.scratch.tried_sets.contains(&set) {
            return None;
        }
        self.scratch.tried_sets.push(set);
        Some(set)
    }

    /// Adds the guesses of a set that earn enough black pegs to those that wait to be scored. The
    /// set's colour bounds are those of `sample`.
    fn improve_from_set(&mut self, set: usize, sample: usize, most: u8, best: &mut MostParts) {
        let pool = self.solver.guesses();
        let mut guesses = pool.sets[set].guesses.clone();
        while !guesses.is_empty() && most > best.count {
            let Scratch { sliced, colour_bounds, places, .. } = &mut *self.scratch;
            let mut black = 0;
            if self.solver.tuning.bounds_colours {
                black = colour_bounds.batches[sample / LANES].black_for(sample % LANES, best.count + 1);
            }
            let end = guesses.end.min(guesses.start + GUESSES_AT_ONCE);
            sliced.find_earning(colour_bounds, &pool.columns, guesses.start..end, black, places);
            if places.len() >= LANES / 2 {
                self.score_places(best);
            }
            guesses.start = end;
        }
    }

    fn score_places(&mut self, best: &mut MostParts) {
        let pool = self.solver.guesses();
        let Scratch { sliced, batch, places, .. } = &mut *self.scratch;
        for places in places.chunks(LANES) {
            batch.gather(self.solver.kernel, self.solver.cell.n(), &pool.codes, places);
            let counts = sliced.part_counts(batch);
            if counts.most > best.count {
                *best = MostParts {
                    count: counts.most,
                    guess: Code::from_bits(pool.codes[places[counts.best_lane()]]),
                    can_hit: false,
                };
            }
        }
        places.clear();
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;

    use super::*;
    use crate::Watch;
    use crate::code::testing::{cell_and_codes, plain_answer, seeded};
    use crate::game::Move;
    use crate::search::Problem;
    use crate::search::optimal::solver::Tuning;

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn the_bound_of_few_codes_is_that_of_the_best_guess_or_else_enough(
            (cell, guesses) in cell_and_codes(1300, 8),
            most_codes in 3..=LANES,
            spare in 0..24u32,
        ) {
            let secret = cell.code_at(guesses[0].bits() as usize % cell.size());
            let mut codes = cell.codes();
            let mut moves = Vec::new();
            for &guess in &guesses {
                if codes.len() > most_codes {
                    let answer = plain_answer(cell, guess, secret);
                    codes.retain(|&code| plain_answer(cell, guess, code) == answer);
                    moves.push(Move { guess, answer });
                }
            }
            prop_assume!(codes.len() <= LANES);
            let bound_of = |guess| {
                let parts = codes.iter().map(|&code| plain_answer(cell, guess, code)).unique().count();
                (3 * codes.len() - parts - usize::from(codes.contains(&guess))) as u32
            };
            let plain = cell.rules().guesses.list().into_iter().map(bound_of).min().unwrap();
            let enough = (3 * codes.len() as u32).saturating_sub(spare);

            let solver = Solver::new(&Problem::new(cell, Objective::Turns, Pool::Any), Tuning::measured(Pool::Any), 0);
            let watch = Watch::default();
            let mut search = Search::new(&solver, FULL, &moves, &watch);
            search.scratch.few.set(&codes);
            let best = search.most_parts(solver.most_branching, enough);
            assert!((enough.min(plain)..=plain).contains(&best.bound(codes.len())));
            assert!(plain >= enough || bound_of(best.guess) == plain);
        }
    }
}
