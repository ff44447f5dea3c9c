//! What each rule makes of a guess's part sizes.

use super::power::powers;
use super::weight_table::WeightTable;
use super::weights::{Weight, Weights};
use crate::code::Cell;
use crate::kernel::{AnswerSieve, LaneSet, Sieve, Sizes};
use crate::search::entropy::n_log_n;

/// The measure that a one-step rule makes least.
#[derive(Clone, Copy, Debug)]
pub enum Score {
    /// The largest part.
    Minimax,
    /// The largest part, then the second largest, and so on.
    Leximax,
    /// The sum of n² over the part sizes n.
    ExpectedSize,
    /// The sum of n·log n.
    Entropy,
    /// The number of parts, negated.
    MostParts,
    /// The sum of nᴾ, for a P from 1 to 4 that is given in hundredths.
    Power(u16),
    /// The sum of any function of the size, over the parts that are not empty.
    #[allow(dead_code, reason = "it is there for new rules, which must need no change here")]
    Sum(fn(Weight) -> Weight),
}

/// A score, ready for one cell.
pub(super) enum Scorer {
    Minimax,
    Leximax,
    Sum(Box<Weights>),
}

impl Scorer {
    pub(super) fn new(score: Score, cell: Cell) -> Self {
        let each = |weigh: fn(Weight) -> Weight| {
            Weights::by_size(cell, move |largest| {
                [0].into_iter().chain((1..=largest as Weight).map(weigh)).collect()
            })
        };
        Self::Sum(Box::new(match score {
            Score::Minimax => return Self::Minimax,
            Score::Leximax => return Self::Leximax,
            Score::ExpectedSize => each(|size| size * size),
            Score::Entropy => Weights::by_size(cell, entropies),
            Score::MostParts => each(|_| -1),
            Score::Power(hundredths) => Weights::by_size(cell, move |largest| powers(hundredths, largest)),
            Score::Sum(weigh) => each(weigh),
        }))
    }

    /// How to cost the guesses in a position of `size` codes.
    pub(super) fn costing(&self, size: usize) -> Costing<'_> {
        match self {
            Self::Minimax => Costing::Minimax,
            Self::Leximax => Costing::Leximax,
            Self::Sum(weights) => Costing::Sum(weights.table(size)),
        }
    }
}

/// n·log n for each n up to `largest`.
pub(super) fn entropies(largest: usize) -> Vec<Weight> {
    n_log_n(largest).into_iter().map(Weight::from).collect()
}

/// How bad a guess is. Less is better.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    /// The largest part, or the sum of the parts' weights.
    value: Weight,
    /// For `leximax`, all sizes, largest first.
    sizes: Vec<u32>,
}

impl Cost {
    pub(super) fn plus(&self, more: Weight) -> Self {
        Self { value: self.value + more, sizes: Vec::new() }
    }
}

/// A condition that every guess meets whose cost is low enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Limit {
    /// No part has more than `cap` codes, but for at most `spare` parts of one more.
    Largest { cap: usize, spare: usize },
    /// The parts' weights add up to at most this, with the [least](WeightTable::least) for a hit.
    Total(Weight),
}

/// A score, ready for one position.
#[derive(Clone, Copy)]
pub(super) enum Costing<'a> {
    Minimax,
    Leximax,
    Sum(&'a WeightTable),
}

impl Costing<'_> {
    /// Whether two guesses with the same part sizes always cost the same.
    pub(super) fn is_by_size(self) -> bool {
        match self {
            Self::Sum(table) => table.is_by_size(),
            _ => true,
        }
    }

    /// Whether an allowed guess that tells all codes apart costs less than any allowed guess that does
    /// not, and no more than any other.
    pub(super) fn favours_perfect_split(self) -> bool {
        match self {
            Self::Sum(table) => table.favours_perfect_split,
            _ => true,
        }
    }

    /// Whether two parts of one size, neither of them the winning one, can weigh differently.
    pub(super) fn differs_by_answer(self) -> bool {
        matches!(self, Self::Sum(table) if !table.by_answer.is_empty())
    }

    /// The cost of one lane's guess, unless it is plainly above `bar`.
    #[inline]
    pub(super) fn cost(self, sizes: &Sizes, lane: usize, bar: Option<&Cost>) -> Option<Cost> {
        let value = match self {
            Self::Sum(table) => table.total(sizes, lane),
            _ => sizes.fold(lane, 0, usize::max) as Weight,
        };
        if bar.is_some_and(|bar| value > bar.value) {
            return None;
        }
        let mut cost = Cost { value, sizes: Vec::new() };
        if let Self::Leximax = self {
            cost.sizes = (0..sizes.slots()).map(|slot| sizes.get(lane, slot) as u32).collect();
            cost.sizes.retain(|&size| size > 0);
            cost.sizes.sort_unstable_by(|a, b| b.cmp(a));
        }
        Some(cost)
    }

    /// What it takes for `codes` codes to cost less than `bar`, or with `or_equal` no more; `None` if nothing can.
    /// `can_hit` says whether that is asked of allowed guesses, or of the others.
    pub(super) fn limit(self, bar: &Cost, or_equal: bool, can_hit: bool, codes: usize) -> Option<Limit> {
        let largest = bar.value as usize;
        match self {
            Self::Sum(table) => {
                let mut total = if or_equal { bar.value } else { bar.value - 1 };
                if can_hit {
                    total += table.least[1] - table.hit;
                }
                table.possible_up_to(total, codes).map(Limit::Total)
            }
            _ if largest == 1 && !or_equal => None,
            Self::Leximax if largest > 1 => {
                let of_largest = bar.sizes.iter().take_while(|&&size| size as usize == largest).count();
                // If all other parts have one code, they cannot be split any better.
                let must_shed = !or_equal && bar.sizes[of_largest..].iter().all(|&size| size == 1);
                Some(Limit::Largest { cap: largest - 1, spare: of_largest - usize::from(must_shed) })
            }
            _ => Some(Limit::Largest { cap: if or_equal { largest } else { largest - 1 }, spare: 0 }),
        }
    }

    /// A second look at `lanes`, where a sieve is too coarse; see [`WeightTable::may_rank`].
    pub(super) fn may_rank(
        self,
        sizes: &Sizes,
        lanes: LaneSet,
        limit: Option<Limit>,
        only_cheapest: bool,
    ) -> LaneSet {
        match (self, limit) {
            (Self::Sum(table), Some(Limit::Total(total))) => {
                table.may_rank(sizes, lanes, Some(total), only_cheapest)
            }
            (Self::Sum(table), None) => table.may_rank(sizes, lanes, None, only_cheapest),
            _ => lanes,
        }
    }

    /// A sharper [`sieve`](Self::sieve), if the weights differ by answer.
    pub(super) fn answer_sieve(self, limit: Limit, typical: usize) -> Option<AnswerSieve> {
        let (Self::Sum(table), Limit::Total(total)) = (self, limit) else { return None };
        table.answer_sieve(total, typical)
    }

    /// A sieve that passes every guess within `limit`. It is sharpest for parts up to `typical`.
    pub(super) fn sieve(self, limit: Limit, typical: usize) -> Sieve {
        match (self, limit) {
            (Self::Sum(table), Limit::Total(total)) => table.sieve(total, typical),
            (_, Limit::Total(_)) => Sieve::OPEN,
            (_, Limit::Largest { cap, spare }) => Sieve {
                knee: u8::try_from(cap).unwrap_or(u8::MAX),
                limit: u8::try_from(spare).unwrap_or(u8::MAX),
                largest: (cap + spare.min(1)) as u32,
                ..Sieve::OPEN
            },
        }
    }
}
