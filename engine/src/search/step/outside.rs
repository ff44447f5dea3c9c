//! Trying the guesses from outside the allowed codes, one colour set after another.

use super::best::{Against, Limits};
use super::budget::{Budget, UNREACHABLE};
use super::scan::Scan;
use super::score::{Costing, Limit};
use super::shortlist::{Needs, Shortlist};
use crate::Result;
use crate::code::Code;
use crate::kernel::{Bags, LANES, LaneSet, Sizes};

/// The most stems whose guesses are picked in one go.
const MOST_STEMS: usize = 64;

impl Scan<'_> {
    /// Offers every guess that may beat the allowed codes. That is `share` of the work.
    pub(super) fn outside(&mut self, share: f64) -> Result<()> {
        let Self { rule, at, sliced, symmetry, .. } = *self;
        let limits = self.so_far.limits();
        if limits.are_out_of_reach(0) {
            return Ok(());
        }
        let lattice = rule.lattice(at.cell);
        let costing = rule.scorer.costing(at.allowed.len());
        let pairs_per_set = at.allowed.len() * (at.cell.rules().guesses.size() / lattice.sets.len());
        let has_bags = pairs_per_set >= rule.tuning.bags_from && rule.budget.groups() > 1;
        let mut bags =
            has_bags.then(|| self.bags.take().unwrap_or_else(|| Bags::new(rule.kernel, at.cell, at.allowed)));
        let mut outside = Outside {
            shortlist: Shortlist::new(rule.kernel, lattice, symmetry, at.allowed, costing),
            sets: SetBatch::new(&rule.budget, costing, limits),
            stems: 1,
            scan: self,
        };
        for (index, (sets, samples)) in lattice.sets.chunks(LANES).zip(&lattice.samples).enumerate() {
            if outside.sets.limits.are_out_of_reach(sets[0].bits()) {
                break;
            }
            let lanes = rule.kernel.vectorise(
                #[inline(always)]
                || LaneSet::of(sets, |set| symmetry.keeps_colours(set.colour_set())),
            );
            if lanes.len() > 0 {
                sliced.groups(samples, &mut outside.scan.scratch.sizes);
                outside.sets.refill(sets, lanes, &outside.scan.scratch.sizes);
            }
            for lane in lanes {
                let set = index * LANES + lane;
                if outside.shortlist.may_do(set, outside.sets.needs(lane)) {
                    outside.try_set(set, bags.as_mut())?;
                }
            }
            outside.scan.watch.advance(share * sets.len() as f64 / lattice.sets.len() as f64);
        }
        outside.offer(Against::Sliced(sliced), true)
    }
}

/// The guesses on their way from the shortlist to being scored.
struct Outside<'a, 'b> {
    scan: &'b mut Scan<'a>,
    shortlist: Shortlist<'a>,
    sets: SetBatch<'a>,
    /// The stems to pick from in one go. They are few while the limits change, which makes picks stale.
    stems: usize,
}

impl Outside<'_, '_> {
    /// Without `bags`, some guesses may be left to share a batch with those of the next set.
    fn try_set(&mut self, set: usize, bags: Option<&mut Bags>) -> Result<()> {
        let lane = set % LANES;
        let against = match bags {
            Some(bags) => Against::Bags(bags.regroup(self.sets.sets[lane])),
            None => Against::Sliced(self.scan.sliced),
        };
        self.shortlist.begin(set);
        while self.shortlist.find_stems(self.sets.needs(lane), self.stems) {
            self.offer(against, false)?;
        }
        if let Against::Bags(_) = against { self.offer(against, true) } else { Ok(()) }
    }

    /// Picks the guesses of the waiting stems, and offers whole batches of them, or `all`.
    fn offer(&mut self, against: Against<'_>, all: bool) -> Result<()> {
        let Scan { rule, at, symmetry, .. } = *self.scan;
        let before = self.shortlist.guesses.words().len();
        self.shortlist.pick();
        if at.allowed.len() >= rule.tuning.symmetry_from {
            self.shortlist.guesses.keep_from(before, |words| symmetry.keep_lowest(rule.kernel, words));
        }
        let waiting = self.shortlist.guesses.words().len();
        let count = if all { waiting } else { waiting - waiting % self.scan.stride() };
        self.scan.offer(&self.shortlist.guesses.words()[..count], against)?;
        self.shortlist.guesses.remove_first(count);
        let limits = self.scan.so_far.limits();
        self.stems = if limits == self.sets.limits { MOST_STEMS.min(2 * self.stems) } else { 1 };
        self.sets.require(limits);
        Ok(())
    }
}

/// A batch of colour sets, and the black pegs that their guesses need.
struct SetBatch<'a> {
    budget: &'a Budget,
    costing: Costing<'a>,
    limits: Limits,
    /// The lowest order of each.
    sets: &'a [Code],
    /// The sets that no symmetry makes needless.
    lanes: LaneSet,
    /// For each group, how many allowed codes each set has there.
    groups: Vec<[u32; LANES]>,
    to_beat: [i32; LANES],
    to_tie: [i32; LANES],
}

impl<'a> SetBatch<'a> {
    fn new(budget: &'a Budget, costing: Costing<'a>, limits: Limits) -> Self {
        Self {
            budget,
            costing,
            limits,
            sets: &[],
            lanes: LaneSet::NONE,
            groups: Vec::new(),
            to_beat: [0; _],
            to_tie: [0; _],
        }
    }

    fn refill(&mut self, sets: &'a [Code], lanes: LaneSet, groups: &Sizes) {
        self.lanes = lanes;
        self.sets = sets;
        groups.rows(&mut self.groups);
        self.set_needs();
    }

    fn require(&mut self, limits: Limits) {
        let before = std::mem::replace(&mut self.limits, limits);
        if (before.to_beat, before.to_tie) != (limits.to_beat, limits.to_tie) && !self.sets.is_empty() {
            self.set_needs();
        }
    }

    fn set_needs(&mut self) {
        let needs = |limit: Option<Limit>| match limit {
            Some(limit) => self.budget.needs(self.costing, limit, &self.groups, self.lanes),
            None => [UNREACHABLE; LANES],
        };
        let to_tie = self.limits.to_tie.filter(|_| self.sets[0].bits() < self.limits.ties_below);
        (self.to_beat, self.to_tie) = (needs(self.limits.to_beat), needs(to_tie));
    }

    #[inline]
    fn needs(&self, lane: usize) -> Needs {
        let ties_below = self.limits.ties_below;
        let may_tie = self.sets[lane].bits() < ties_below;
        let to_beat = self.to_beat[lane];
        Needs { to_beat, to_tie: if may_tie { self.to_tie[lane].min(to_beat) } else { to_beat }, ties_below }
    }
}
