//! Finding the cheapest of many guesses, which may be offered in any order.

use rayon::prelude::*;

use super::score::{Cost, Costing, Limit};
use super::weights::Weight;
use crate::code::Code;
use crate::kernel::{AnswerSieve, Bags, Batch, LANES, LaneSet, NARROW_CODES, Sieve, Sizes, Sliced};

/// With smaller parts, too many batches have a guess that needs the second look.
const LOW_PARTS_FROM: usize = 12;

/// From so many guesses of a batch on, it pays to weigh them all roughly before any is costed.
const WEIGHED_FROM: usize = 8;

/// A guess with its cost. The better one sorts first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Costed {
    cost: Cost,
    /// Whether every allowed guess of its cost is better.
    yields: bool,
    guess: Code,
    /// Its largest part, and whether that has few black pegs.
    largest: usize,
    is_largest_low: bool,
}

/// The guesses to find: the first one of each of the lowest few costs.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub count: usize,
    /// How much more than the cheapest they may cost.
    pub margin: Weight,
    /// Whether the first is the lowest, allowed or not. Otherwise an allowed one comes first.
    pub any_lowest: bool,
}

impl Wanted {
    pub(super) const CHEAPEST: Self = Self { count: 1, margin: 0, any_lowest: false };
}

/// What a guess must meet to be ranked. `None` is met by no guess.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Limits {
    pub to_beat: Option<Limit>,
    /// Enough for a guess whose [bits](Code::bits) are below `ties_below`.
    pub to_tie: Option<Limit>,
    pub ties_below: u64,
}

impl Limits {
    /// Whether no guess with the [bits](Code::bits) `lowest` or higher ones can meet them.
    pub(super) fn are_out_of_reach(self, lowest: u64) -> bool {
        self.to_beat.is_none() && (self.to_tie.is_none() || lowest >= self.ties_below)
    }
}

/// A limit, with a sieve that passes every guess that meets it.
#[derive(Clone)]
struct Hurdle {
    limit: Limit,
    sieve: Sieve,
    /// Takes the place of `sieve`.
    answer_sieve: Option<AnswerSieve>,
}

impl Hurdle {
    fn sift(&self, sizes: &Sizes) -> LaneSet {
        self.answer_sieve.as_ref().map_or_else(|| self.sieve.sift(sizes), |sieve| sieve.sift(sizes))
    }
}

/// The allowed codes, in a form that guesses are scored against.
#[derive(Clone, Copy)]
pub(super) enum Against<'a> {
    Sliced(&'a Sliced),
    /// For guesses with the colours that the bags are grouped for.
    Bags(&'a Bags),
}

/// The cheapest guesses so far, and what the next one must do to join them.
#[derive(Clone)]
pub(super) struct BestSoFar<'a> {
    costing: Costing<'a>,
    /// The number of allowed codes, and of their positions.
    codes: usize,
    n: usize,
    wanted: Wanted,
    /// The cheapest first.
    ranked: Vec<Costed>,
    /// What a guess must cost less than, unless it wins a tie; `None` before the first.
    bar: Option<Cost>,
    /// Whether the guesses on offer are allowed ones. Those come before all others.
    can_hit: bool,
    /// The hurdles follow from the bar, but only when they are needed.
    is_stale: bool,
    to_beat: Option<Hurdle>,
    to_tie: Option<Hurdle>,
    ties_below: u64,
}

/// Working space for scoring.
pub(super) struct Scratch {
    batch: Batch,
    pub sizes: Sizes,
}

impl Scratch {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { batch: Batch::EMPTY, sizes: Sizes::new() }
    }
}

impl<'a> BestSoFar<'a> {
    pub(super) fn new(costing: Costing<'a>, allowed: &[Code], wanted: Wanted) -> Self {
        Self {
            costing,
            codes: allowed.len(),
            n: allowed[0].len(),
            wanted,
            ranked: Vec::with_capacity(wanted.count + 1),
            bar: None,
            can_hit: true,
            is_stale: false,
            to_beat: None,
            to_tie: None,
            ties_below: 0,
        }
    }

    /// The cheapest first.
    pub(super) fn guesses(&self) -> Vec<Code> {
        self.ranked.iter().map(|costed| costed.guess).collect()
    }

    /// Some guess must have been offered.
    #[inline]
    pub(super) fn limits(&mut self) -> Limits {
        self.renew_hurdles();
        let limit = |hurdle: &Option<Hurdle>| hurdle.as_ref().map(|hurdle| hurdle.limit);
        Limits { to_beat: limit(&self.to_beat), to_tie: limit(&self.to_tie), ties_below: self.ties_below }
    }

    /// Ends the turn of the allowed codes.
    pub(super) fn turn_to_outside(&mut self) {
        self.can_hit = false;
        self.is_stale = true;
    }

    /// Offers the guesses with the [bits](Code::bits) `words`.
    pub(super) fn offer(&mut self, words: &[u64], against: Against<'_>, scratch: &mut Scratch) {
        for words in words.chunks(LANES) {
            self.offer_batch(words, against, scratch);
        }
    }

    /// Like [`offer`](Self::offer), on all threads.
    pub(super) fn offer_in_parallel(&mut self, words: &[u64], against: Against<'_>) {
        self.renew_hurdles();
        let offer_to_copy = |scratch: &mut Scratch, words: &[u64]| {
            let mut copy = self.clone();
            copy.offer_batch(words, against, scratch);
            copy.ranked
        };
        let found: Vec<_> = words.par_chunks(LANES).map_init(Scratch::new, offer_to_copy).collect();
        found.into_iter().flatten().for_each(|costed| self.rank(costed));
    }

    fn offer_batch(&mut self, words: &[u64], against: Against<'_>, scratch: &mut Scratch) {
        let Scratch { batch, sizes } = scratch;
        let Limits { to_beat, to_tie, ties_below } = self.limits();
        let kernel = match against {
            Against::Sliced(codes) => codes.kernel(),
            Against::Bags(bags) => bags.kernel(),
        };
        let all = LaneSet::first(words.len());
        let mut tying = LaneSet::NONE;
        if to_tie.is_some() {
            tying = kernel.vectorise(
                #[inline(always)]
                || LaneSet::of(words, |&word| word < ties_below),
            );
        }
        let limit = if tying.len() > 0 { to_tie } else { to_beat };
        if self.bar.is_some() && limit.is_none() {
            return;
        }
        let sift = |sizes: &Sizes| {
            let beating = self.to_beat.as_ref().map_or(LaneSet::NONE, |hurdle| hurdle.sift(sizes));
            match &self.to_tie {
                Some(hurdle) if tying.len() > 0 => beating | (tying & hurdle.sift(sizes)),
                _ => beating,
            }
        };
        // One part that is too large rules a guess out, so the likely places are looked at first.
        let has_cap = matches!(limit, Some(Limit::Largest { .. }));
        batch.fill_from_slice(kernel, self.n, words);
        match against {
            Against::Sliced(codes) => {
                if has_cap && self.ranked.last().is_some_and(|last| last.is_largest_low) {
                    codes.low_parts(batch, sizes);
                    if sift(sizes).len() == 0 {
                        return;
                    }
                }
                codes.parts(batch, sizes);
            }
            Against::Bags(bags) => {
                let mut left = all;
                let any_left = |group: &Sizes| {
                    left = left & sift(group);
                    left.len() > 0
                };
                if !bags.parts(batch, sizes, has_cap.then_some(any_left)) {
                    return;
                }
            }
        }
        let mut passed = if self.bar.is_some() { sift(sizes) } else { all };
        if passed.len() >= WEIGHED_FROM {
            passed = self.costing.may_rank(sizes, passed, limit, self.can_hit && self.wanted.count == 1);
        }
        for lane in passed {
            let is_low = |largest| match against {
                Against::Sliced(codes) => largest > LOW_PARTS_FROM && codes.is_low_part(sizes, lane, largest),
                Against::Bags(_) => false,
            };
            self.consider(Code::from_bits(words[lane]), sizes, lane, is_low);
        }
    }

    /// Ranks `guess`, whose parts are those of `lane`, if it is good enough. `is_low` tells whether its
    /// largest part, given the size, has few black pegs.
    #[inline]
    pub(super) fn consider(
        &mut self,
        guess: Code,
        sizes: &Sizes,
        lane: usize,
        is_low: impl Fn(usize) -> bool,
    ) {
        let Some(cost) = self.costing.cost(sizes, lane, self.bar.as_ref()) else { return };
        let yields = !self.wanted.any_lowest && !sizes.can_hit(lane);
        let is_better = |last: &Costed| (&cost, yields, guess) < (&last.cost, last.yields, last.guess);
        if !self.ranked.get(self.wanted.count - 1).is_none_or(is_better) {
            return;
        }
        // Odd weights may favour a guess that tells nothing, which would be played for ever.
        let largest = sizes.fold(lane, 0, usize::max);
        if largest < self.codes {
            self.rank(Costed { cost, yields, guess, largest, is_largest_low: is_low(largest) });
        }
    }

    fn rank(&mut self, costed: Costed) {
        match self.ranked.binary_search_by(|other| other.cost.cmp(&costed.cost)) {
            Ok(place) if costed < self.ranked[place] => self.ranked[place] = costed,
            Ok(_) => return,
            Err(place) => self.ranked.insert(place, costed),
        }
        let Wanted { count, margin, .. } = self.wanted;
        let beyond_margin = self.ranked[0].cost.plus(margin + 1);
        self.ranked.truncate(count);
        self.ranked.retain(|ranked| ranked.cost < beyond_margin);
        self.bar = Some(self.ranked.get(count - 1).map_or(beyond_margin, |last| last.cost.clone()));
        self.is_stale = true;
    }

    #[inline]
    fn renew_hurdles(&mut self) {
        if std::mem::take(&mut self.is_stale) {
            self.set_hurdles();
        }
    }

    fn set_hurdles(&mut self) {
        let (Some(bar), Some(last)) = (&self.bar, self.ranked.last()) else { return };
        let hurdle = |or_equal| {
            let limit = self.costing.limit(bar, or_equal, self.can_hit, self.codes)?;
            let is_narrow = self.codes <= NARROW_CODES;
            let answer_sieve = if is_narrow { self.costing.answer_sieve(limit, last.largest) } else { None };
            let sieve =
                if answer_sieve.is_none() { self.costing.sieve(limit, last.largest) } else { Sieve::OPEN };
            Some(Hurdle { limit, sieve, answer_sieve })
        };
        let can_tie = last.cost == *bar && (self.can_hit || last.yields || self.wanted.any_lowest);
        self.to_beat = hurdle(false);
        self.to_tie = if can_tie { hurdle(true) } else { None };
        self.ties_below = if can_tie { last.guess.peg_bits() } else { 0 };
    }
}
