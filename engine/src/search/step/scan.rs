//! The search of one position: first the allowed codes, then what may beat them from outside.

use super::OneStep;
use super::best::{Against, BestSoFar, Scratch, Wanted};
use crate::code::Code;
use crate::kernel::{Bags, Batch, LANES, Sizes, Sliced};
use crate::search::symmetry::Symmetry;
use crate::search::{Pool, Situation};
use crate::{Result, Watch};

/// With fewer guesses of one bag, too many lanes would be empty.
const FEWEST_OF_A_BAG: usize = 8;

/// The codes that are sliced at a time on the empty board.
const OPENING_CODES: usize = 4096;

/// When each shortcut pays. None of them changes a result.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    /// The allowed codes from which to look for symmetries among positions.
    pub symmetry_from: usize,
    /// The allowed codes from which one position's guesses are shared among threads.
    pub parallel_from: usize,
    /// The pairs of an allowed code and a guess of one colour set, from which each set is scored apart.
    pub bags_from: usize,
    /// The allowed guesses from which those of each bag are scored apart.
    pub allowed_bags_from: usize,
    /// The allowed codes up to which to look first, without the kernel, for one that tells all apart.
    pub perfect_split_to: usize,
}

impl Tuning {
    pub(super) const MEASURED: Self = Self {
        symmetry_from: 200,
        parallel_from: 8000,
        bags_from: 3000,
        allowed_bags_from: 256,
        perfect_split_to: 5,
    };
}

/// The search of one position under way.
pub(super) struct Scan<'a> {
    pub rule: &'a OneStep,
    pub at: Situation<'a>,
    pub sliced: &'a Sliced,
    /// The allowed codes, if they have been sorted into bags.
    pub bags: Option<Bags>,
    pub symmetry: &'a Symmetry,
    pub so_far: BestSoFar<'a>,
    pub scratch: &'a mut Scratch,
    pub watch: &'a Watch,
}

impl Scan<'_> {
    /// The `wanted` guesses of the pool, the cheapest first.
    pub(super) fn cheapest(
        rule: &OneStep,
        at: Situation<'_>,
        wanted: Wanted,
        watch: &Watch,
    ) -> Result<Vec<Code>> {
        let so_far = BestSoFar::new(rule.scorer.costing(at.allowed.len()), at.allowed, wanted);
        if at.moves.is_empty() {
            return cheapest_openings(rule, at, so_far, watch);
        }
        let sliced = &Sliced::new(rule.kernel, at.cell, at.allowed);
        let symmetry = &if at.allowed.len() >= rule.tuning.symmetry_from {
            Symmetry::of(at)
        } else {
            Symmetry::of_colours(at)
        };
        let mut scan =
            Scan { rule, at, sliced, bags: None, symmetry, so_far, scratch: &mut Scratch::new(), watch };
        if rule.pool == Pool::Any {
            let share = at.allowed.len() as f64 / (at.allowed.len() + at.cell.rules().guesses.size()) as f64;
            scan.allowed(share)?;
            scan.so_far.turn_to_outside();
            scan.outside(1.0 - share)?;
        } else {
            scan.allowed(1.0)?;
        }
        Ok(scan.so_far.guesses())
    }

    /// The number of guesses to score in one go.
    pub(super) fn stride(&self) -> usize {
        if self.is_parallel() { 8 * LANES * rayon::current_num_threads() } else { LANES }
    }

    fn is_parallel(&self) -> bool {
        self.at.allowed.len() >= self.rule.tuning.parallel_from
    }

    pub(super) fn offer(&mut self, words: &[u64], against: Against<'_>) -> Result<()> {
        if self.is_parallel() {
            self.so_far.offer_in_parallel(words, against);
        } else {
            self.so_far.offer(words, against, self.scratch);
        }
        self.watch.check()
    }

    fn allowed(&mut self, share: f64) -> Result<()> {
        let mut words: Vec<u64> = self.at.allowed.iter().map(|guess| guess.bits()).collect();
        if words.len() <= LANES {
            return self.offer(&words, Against::Sliced(self.sliced));
        }
        let kept = self.symmetry.keep_lowest(self.rule.kernel, &mut words);
        words.truncate(kept);
        let share = share / kept as f64;
        let cell = self.at.cell;
        if kept >= self.rule.tuning.allowed_bags_from && self.rule.budget.groups() > 1 {
            let mut bags = Bags::new(self.rule.kernel, cell, self.at.allowed);
            for guesses in Bags::sort(cell, std::mem::take(&mut words).into_iter()) {
                if guesses.len() >= FEWEST_OF_A_BAG {
                    let against = Against::Bags(bags.regroup(Code::from_bits(guesses[0])));
                    self.offer_with_progress(&guesses, against, share)?;
                } else {
                    words.extend(guesses);
                }
            }
            self.bags = Some(bags);
        }
        self.offer_with_progress(&words, Against::Sliced(self.sliced), share)
    }

    /// Each guess is `share` of the work.
    fn offer_with_progress(&mut self, words: &[u64], against: Against<'_>, share: f64) -> Result<()> {
        for words in words.chunks(self.stride()) {
            self.offer(words, against)?;
            self.watch.advance(share * words.len() as f64);
        }
        Ok(())
    }
}

/// On the empty board, a symmetry turns every guess into the lowest of its kind, and those are few.
/// So the codes are only read once, and need not be sliced all at once.
fn cheapest_openings(
    rule: &OneStep,
    at: Situation<'_>,
    mut so_far: BestSoFar<'_>,
    watch: &Watch,
) -> Result<Vec<Code>> {
    let rules = at.cell.rules();
    let openings = at.cell.openings_among(if rule.pool == Pool::Any { rules.guesses } else { rules.secrets });
    let mut sliced = Sliced::new(rule.kernel, at.cell, &[]);
    let mut sizes = Sizes::new();
    for (batch, openings) in Batch::all(rule.kernel, &openings).iter().zip(openings.chunks(LANES)) {
        let mut sum = Sizes::new();
        for codes in at.allowed.chunks(OPENING_CODES) {
            watch.check()?;
            sliced.refill(codes);
            sliced.parts(batch, &mut sizes);
            sum.add(&sizes);
        }
        for (lane, &opening) in openings.iter().enumerate() {
            so_far.consider(opening, &sum, lane, |_| false);
        }
    }
    watch.advance(1.0);
    Ok(so_far.guesses())
}
