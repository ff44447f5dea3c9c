//! Scoring a position's guesses one step ahead, to find the few that are worth a search.

use super::Objective;
use super::branch::{Search, situation};
use super::floor::{GuessFloor, UNBOUNDED};
use super::guess_pool::ColourSet;
use super::solver::{Node, Solver};
use crate::code::Code;
use crate::kernel::{Batch, Branchings, ColourBounds, Costs, FewCodes, GroupBranching, LANES, Sizes, Sliced};
use crate::search::Pool;
use crate::search::entropy::HIT_BONUS;
use crate::search::symmetry::Symmetry;
use crate::{Result, Watch};

/// In a small position, how many batches are scored between two looks at the watch.
const BATCHES_PER_CHECK: usize = 256;

/// Working space that is too large to set up for each of millions of positions.
pub(super) struct Scratch {
    pub sliced: Sliced,
    pub few: FewCodes,
    pub batch: Batch,
    sizes: Sizes,
    costs: Costs,
    group_costs: Costs,
    group_branching: GroupBranching,
    pub colour_bounds: ColourBounds,
    /// Places in the pool of guesses.
    pub places: Vec<usize>,
    /// Places among its colour sets.
    pub tried_sets: Vec<usize>,
}

impl Scratch {
    pub(super) fn new(solver: &Solver) -> Self {
        let sliced = Sliced::new(solver.kernel, solver.cell, &[]);
        Self {
            sliced,
            few: FewCodes::NONE,
            batch: Batch::EMPTY,
            sizes: Sizes::new(),
            costs: Costs::NONE,
            group_costs: Costs::NONE,
            group_branching: GroupBranching::new(solver.kernel, solver.cell),
            colour_bounds: ColourBounds::default(),
            places: Vec::new(),
            tried_sets: Vec::new(),
        }
    }
}

/// A guess that may cost less than the limit. The most promising sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    /// The entropy that it leaves, less a bonus if it can win.
    pub promise: i64,
    /// Its [bits](Code::bits), since a list can have millions.
    guess: u64,
    pub bound: u32,
    pub branchings: Branchings,
}

impl Candidate {
    /// A guess in `node`'s position that was not scored.
    pub(super) fn unscored(guess: Code, node: &Node) -> Self {
        Self { promise: 0, guess: guess.bits(), bound: 0, branchings: Branchings::all(node.known.branching) }
    }

    #[inline]
    pub(super) fn guess(&self) -> Code {
        Code::from_bits(self.guess)
    }
}

/// The guesses to list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Guesses {
    Allowed,
    Outside,
    WholePool,
    /// Of the whole pool, each guess whose bound is lower than all before it.
    Cheapest,
}

impl Search<'_> {
    /// Lists the `guesses` that may cost less than `limit`, one of each kind, in no order. Returns a
    /// bound on the others.
    pub(super) fn list_candidates(
        &mut self,
        node: &mut Node,
        codes: &[Code],
        guesses: Guesses,
        limit: u32,
        candidates: &mut Vec<Candidate>,
    ) -> Result<u32> {
        let least_other = self.score(node, codes, guesses, limit, candidates)?;
        if candidates.len() >= self.solver.tuning.symmetry_from_candidates {
            let symmetry = Symmetry::of(situation(self.solver, &self.moves, codes));
            symmetry.keep_one_of_each_kind(candidates, Candidate::guess);
        }
        Ok(least_other)
    }

    /// Like [`list_candidates`](Self::list_candidates), but may list several guesses of one kind.
    pub(super) fn score(
        &mut self,
        node: &mut Node,
        codes: &[Code],
        guesses: Guesses,
        limit: u32,
        candidates: &mut Vec<Candidate>,
    ) -> Result<u32> {
        let solver = self.solver;
        let at = situation(solver, &self.moves, codes);
        let floor = solver.floors.of_guess(node.size, node.known.branching, limit);
        candidates.clear();
        self.scratch.sliced.refill(codes);
        let bounds_groups = node.size >= solver.tuning.group_branching_from;
        if bounds_groups {
            let next = (solver.pool == Pool::Any).then(|| &solver.guesses().samples[..]);
            self.scratch.group_branching.refill(codes, node.known.branching, next);
        }
        let is_large = node.size >= solver.tuning.symmetry_first_from;
        let mut scoring = Scoring {
            solver,
            scratch: &mut self.scratch,
            watch: self.watch,
            batches_per_check: if is_large { 1 } else { BATCHES_PER_CHECK },
            batches: 0,
            limit: limit as i32 - floor.base,
            floor,
            branching: node.known.branching,
            bounds_groups,
            is_tightening: guesses == Guesses::Cheapest,
            skips_allowed: false,
            candidates,
            least_other: i32::MAX,
            most_parts: 1,
        };
        let symmetry = if is_large { Some(Symmetry::of(at)) } else { None };
        if guesses != Guesses::Outside {
            match &symmetry {
                Some(symmetry) => scoring.list_by_symmetry(codes, symmetry)?,
                None => scoring.list(codes)?,
            }
        }
        if guesses != Guesses::Allowed && solver.pool == Pool::Any {
            scoring.outside(&Symmetry::of_colours(at), symmetry.as_ref())?;
        }
        if solver.pool == Pool::Allowed || matches!(guesses, Guesses::WholePool | Guesses::Cheapest) {
            node.known.branching = scoring.most_parts.min(node.known.branching);
        }
        // For the worst case, the floor tells only that the others reach the limit.
        let most = if solver.objective == Objective::WorstCase { limit } else { UNBOUNDED };
        Ok(most.min(scoring.floor.base.saturating_add(scoring.least_other) as u32))
    }
}

/// The scoring of one position under way. Costs leave out the floor's base.
struct Scoring<'a> {
    solver: &'a Solver,
    scratch: &'a mut Scratch,
    watch: &'a Watch,
    batches_per_check: usize,
    batches: usize,
    floor: GuessFloor,
    branching: u8,
    /// Whether each group of a guess gets a branching of its own, in place of the position's.
    bounds_groups: bool,
    limit: i32,
    /// Whether each candidate lowers the limit to its own cost.
    is_tightening: bool,
    skips_allowed: bool,
    candidates: &'a mut Vec<Candidate>,
    least_other: i32,
    most_parts: u8,
}

impl Scoring<'_> {
    fn list(&mut self, guesses: &[Code]) -> Result<()> {
        for guesses in guesses.chunks(LANES) {
            self.scratch.batch.fill(self.solver.kernel, guesses);
            self.batch()?;
        }
        Ok(())
    }

    fn list_by_symmetry(&mut self, guesses: &[Code], symmetry: &Symmetry) -> Result<()> {
        self.list(&guesses.iter().copied().filter(|&guess| symmetry.keeps(guess)).collect::<Vec<_>>())
    }

    /// Scores the guesses outside the allowed codes whose colours leave them a chance.
    fn outside(&mut self, colours: &Symmetry, symmetry: Option<&Symmetry>) -> Result<()> {
        let pool = self.solver.guesses();
        self.skips_allowed = true;
        self.scratch.batch.clear();
        let mut kept = Vec::new();
        for (samples, sets) in pool.samples.iter().zip(pool.sets.chunks(LANES)) {
            let Scratch { sliced, sizes, group_costs: costs, .. } = &mut *self.scratch;
            sliced.groups(samples, sizes);
            self.floor.of_parts.of_groups(sizes, &pool.spans, self.limit, costs);
            self.least_other = self.least_other.min(costs.least_other);
            self.most_parts = self.most_parts.max(costs.most_parts);
            for lane in costs.below {
                let set = &sets[lane];
                if self.scratch.group_costs.by_lane[lane] >= self.limit || !colours.keeps_colours(set.colours)
                {
                    continue;
                }
                match symmetry {
                    Some(symmetry) => {
                        let guesses =
                            pool.codes[set.guesses.clone()].iter().map(|&bits| Code::from_bits(bits));
                        kept.extend(guesses.filter(|&guess| symmetry.keeps(guess)));
                        self.watch.check()?;
                    }
                    None => self.colour_set(set)?,
                }
            }
        }
        if self.scratch.batch.len() > 0 {
            self.batch()?;
        }
        self.list(&kept)
    }

    /// Adds a set's guesses to the batch, and scores it whenever it is full.
    fn colour_set(&mut self, set: &ColourSet) -> Result<()> {
        let mut guesses = set.guesses.clone();
        while !guesses.is_empty() {
            self.scratch.batch.take_from(&self.solver.guesses().columns, &mut guesses);
            if self.scratch.batch.len() == LANES {
                self.batch()?;
            }
        }
        Ok(())
    }

    /// Scores the batch, and empties it.
    fn batch(&mut self) -> Result<()> {
        let Scratch { sliced, batch, sizes, costs, group_branching, .. } = &mut *self.scratch;
        sliced.parts(batch, sizes);
        self.floor.of_parts.of_parts(sizes, self.limit, costs);
        self.least_other = self.least_other.min(costs.least_other);
        self.most_parts = self.most_parts.max(costs.most_parts);
        for lane in costs.below {
            let mut cost = costs.by_lane[lane];
            if cost >= self.limit || (self.skips_allowed && sizes.can_hit(lane)) {
                continue;
            }
            let guess = batch.guess(lane, self.solver.cell.n());
            let mut branchings = Branchings::all(self.branching);
            if self.bounds_groups {
                branchings = group_branching.of(guess);
                let floor = self.solver.floors.of_split(sliced.len(), sizes.misses(lane), branchings);
                cost = floor as i32 - self.floor.base;
                if cost >= self.limit {
                    self.least_other = self.least_other.min(cost);
                    continue;
                }
            }
            let mut promise = 0;
            if self.is_tightening {
                self.limit = cost;
            } else {
                let n_log_n = self.solver.n_log_n(sliced.len());
                let entropy = sizes.fold(lane, 0, |sum, size| sum + n_log_n[size]);
                // A guess that tells nothing is never worth making.
                if entropy == n_log_n[sliced.len()] {
                    continue;
                }
                promise = entropy as i64 - HIT_BONUS * i64::from(sizes.can_hit(lane));
            }
            let bound = (self.floor.base + cost) as u32;
            self.candidates.push(Candidate { promise, guess: guess.bits(), bound, branchings });
        }
        batch.clear();
        self.batches += 1;
        if self.batches.is_multiple_of(self.batches_per_check) { self.watch.check() } else { Ok(()) }
    }
}
