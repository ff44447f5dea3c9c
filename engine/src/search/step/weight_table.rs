//! The weights of a score for positions up to one size, and the lower bounds that follow from them.

use std::sync::OnceLock;

use super::budget::PriceTable;
use super::weights::{Weight, gcd};
use crate::kernel::{AnswerSieve, LaneSet, NARROW_CODES, Sieve, Sizes};

/// A sieve's buckets are 1, 2, 4, 8 or 16 sizes wide.
const BUCKET_WIDTHS: usize = 5;

/// More codes can be split in too many ways to list.
const MOST_SUMMED: usize = 16;

/// More than the factor that rounding can put between two sums of an `f32` for each part.
const ROUGH_ERROR: f32 = 1.0001;

/// The weights for the positions up to some size, in a form that ranks guesses just as the given
/// ones do. No part but the winning one weighs less than 0, and the weights share no factor.
pub(super) struct WeightTable {
    /// A list by size for each answer but the winning one; none if all are the same as `least`.
    pub by_answer: Vec<Vec<Weight>>,
    /// For each size, the least weight over those answers.
    pub least: Vec<Weight>,
    /// The same as floats, which are quicker to add up.
    rough: Vec<f32>,
    pub hit: Weight,
    /// What the given weights were divided by.
    pub factor: Weight,
    /// The most codes of a position that this table is for.
    pub codes: usize,
    /// Whether parts of one code weigh nothing, a hit no more, and all larger parts something.
    pub favours_perfect_split: bool,
    buckets: [Buckets; BUCKET_WIDTHS],
    /// For each width, the buckets of each answer.
    answer_buckets: [OnceLock<Vec<RealBuckets>>; BUCKET_WIDTHS],
    /// For each small number of codes, the sums that the least weights of its parts can have, in order.
    sums: Vec<Vec<Weight>>,
    pub prices: OnceLock<PriceTable>,
}

impl WeightTable {
    pub(super) fn new(mut lists: Vec<Vec<Weight>>, mut hit: Weight, codes: usize) -> Self {
        // The sizes of a guess's parts always have the same sum, so a weight per code changes no rank.
        let per_code = least_per_code(&lists);
        hit -= per_code;
        for list in &mut lists {
            for (weight, size) in list.iter_mut().zip(0..) {
                *weight -= per_code * size;
            }
        }
        let factor = lists.iter().flatten().fold(hit.abs(), |factor, &weight| gcd(factor, weight)).max(1);
        if factor > 1 {
            hit /= factor;
            lists.iter_mut().flatten().for_each(|weight| *weight /= factor);
        }
        let is_by_size = matches!(&lists[..], [list] if list.len() > 1);
        let least = if is_by_size { lists.remove(0) } else { least_by_size(&lists) };
        if lists.iter().all(|list| least.starts_with(list)) {
            lists.clear();
        }
        let buckets = std::array::from_fn(|shift| Buckets::new(&least, shift));
        let sums = if codes <= MOST_SUMMED { possible_sums(&least, codes) } else { Vec::new() };
        let favours_perfect_split = lists.is_empty() && hit <= 0 && least[1] == 0 && !least[2..].contains(&0);
        Self {
            favours_perfect_split,
            by_answer: lists,
            rough: least.iter().map(|&weight| rough(weight)).collect(),
            least,
            hit,
            factor,
            codes,
            buckets,
            answer_buckets: Default::default(),
            sums,
            prices: OnceLock::new(),
        }
    }

    /// The weight of all parts of one lane's guess.
    #[inline]
    pub(super) fn total(&self, sizes: &Sizes, lane: usize) -> Weight {
        let hit = if sizes.can_hit(lane) { self.hit } else { 0 };
        if self.by_answer.is_empty() {
            return hit + sizes.fold_misses(lane, 0, |sum, size| sum + self.least[size]);
        }
        hit + self
            .by_answer
            .iter()
            .enumerate()
            .map(|(slot, list)| list[sizes.get(lane, slot)])
            .sum::<Weight>()
    }

    /// Those of `lanes` whose least weights may add up to `total` or less. With `only_cheapest`, every
    /// guess is an allowed one, and none is wanted that costs more than another.
    pub(super) fn may_rank(
        &self,
        sizes: &Sizes,
        lanes: LaneSet,
        total: Option<Weight>,
        only_cheapest: bool,
    ) -> LaneSet {
        let sums = &sizes.weigh(lanes, &self.rough)[..lanes.len()];
        let mut most = total.map_or(f32::INFINITY, rough);
        // Each of these sums is then the guess's cost, but for the same difference in the hit's weight.
        if only_cheapest && self.by_answer.is_empty() {
            most = sums.iter().fold(most, |most, &sum| if sum < most { sum } else { most });
        }
        lanes.keeping(sums.iter().map(|&sum| sum <= most * ROUGH_ERROR))
    }

    /// The highest sum up to `total` that the parts of `codes` codes may have; `None` if there is none.
    /// In a small position many guesses tie, and only such a gap lets a rounded bound rule them out.
    pub(super) fn possible_up_to(&self, total: Weight, codes: usize) -> Option<Weight> {
        match self.sums.get(codes) {
            // The sums are of the least weights, and those of other answers fall in the gaps.
            Some(sums) if !self.by_answer.is_empty() => {
                sums.first().filter(|&&sum| sum <= total).and(Some(total))
            }
            Some(sums) => sums[..sums.partition_point(|&sum| sum <= total)].last().copied(),
            None if total < 0 => None,
            None => Some(total),
        }
    }

    /// A sieve that passes every guess whose least weights add up to `total` or less. It is
    /// sharpest for parts up to `typical`.
    pub(super) fn sieve(&self, total: Weight, typical: usize) -> Sieve {
        // Where the weights rise in a straight line, the knee alone is exact.
        let is_straight = self.buckets[0].slope == self.buckets[0].weights[15] - self.buckets[0].weights[14];
        let shift = if is_straight { 0 } else { shift_for(typical) };
        let buckets = &self.buckets[shift as usize];
        // Rounding each weight down keeps the sum a lower bound. Short numbers divide much faster.
        let dropped = (Weight::BITS - total.leading_zeros()).saturating_sub(20);
        let short = |weight: Weight| u32::try_from(weight >> dropped).unwrap_or(u32::MAX);
        let step = short(total) / 255 + 1;
        let in_steps = |weight| u8::try_from(short(weight) / step).unwrap_or(u8::MAX);
        Sieve {
            shift,
            weights: buckets.weights.map(in_steps),
            knee: if in_steps(buckets.slope) > 0 { 15 << shift } else { u8::MAX },
            limit: in_steps(total),
            ..Sieve::OPEN
        }
    }

    /// A sharper [`sieve`](Self::sieve) for weights that differ by answer; `None` for others.
    pub(super) fn answer_sieve(&self, total: Weight, typical: usize) -> Option<AnswerSieve> {
        /// What `total` is scaled to. It stays below 255, whatever the rounding of an `f32` does.
        const FULL: f32 = 254.9;
        if self.by_answer.is_empty() {
            return None;
        }
        let shift = shift_for(typical);
        let buckets = self.answer_buckets[shift as usize].get_or_init(|| {
            let with_hit = self.by_answer.iter().chain([&self.least]);
            with_hit.map(|list| RealBuckets::from(Buckets::new(list, shift as usize))).collect()
        });
        let scale = FULL / (total as f32 + 0.5);
        let slot = |buckets: &RealBuckets| {
            let knee = if buckets.slope * scale >= 1.0 { 15 << shift } else { u8::MAX };
            (buckets.weights.map(|weight| (weight * scale) as u8), knee)
        };
        Some(AnswerSieve { shift, slots: buckets.iter().map(slot).collect(), limit: FULL as u8 })
    }

    /// Whether the weight of a part depends on nothing but its size.
    pub(super) fn is_by_size(&self) -> bool {
        self.by_answer.is_empty() && self.hit == self.least[1]
    }
}

fn rough(weight: Weight) -> f32 {
    // The processor converts halves itself, but not a whole weight.
    const HALF: u32 = i64::BITS - 1;
    (weight >> HALF) as i64 as f32 * (1u64 << HALF) as f32 + (weight as i64 & i64::MAX) as f32
}

/// The narrowest buckets that reach parts of `typical` codes.
fn shift_for(typical: usize) -> u32 {
    (usize::BITS - (typical / 16).leading_zeros()).min(BUCKET_WIDTHS as u32 - 1)
}

/// The least weight per code of any part, rounded down.
fn least_per_code(lists: &[Vec<Weight>]) -> Weight {
    let mut least = lists.iter().filter_map(|list| list.get(1).copied()).min().unwrap_or(0);
    for list in lists {
        for (&weight, size) in list.iter().zip(0..).skip(1) {
            if weight < least * size {
                least = weight.div_euclid(size);
            }
        }
    }
    least
}

/// For each number of codes up to `codes`, the weights of all ways to split it, in order.
fn possible_sums(weights: &[Weight], codes: usize) -> Vec<Vec<Weight>> {
    let mut sums = vec![vec![0]];
    for count in 1..=codes {
        let with_part = |size: usize| sums[count - size].iter().map(move |rest| rest + weights[size]);
        let mut own: Vec<Weight> = (1..weights.len().min(count + 1)).flat_map(with_part).collect();
        own.sort_unstable();
        own.dedup();
        sums.push(own);
    }
    sums
}

fn least_by_size(lists: &[Vec<Weight>]) -> Vec<Weight> {
    let longest = lists.iter().map(Vec::len).max().unwrap_or(0).max(2);
    let least_at = |size| lists.iter().filter_map(|list| list.get(size).copied()).min().unwrap_or(0);
    (0..longest).map(least_at).collect()
}

/// Lower bounds on the weights of the sizes that fit in a byte.
struct Buckets {
    /// The least weight in each bucket. The last one has all sizes from its first on.
    weights: [Weight; 16],
    /// What each code past the last bucket's first size adds at the least.
    slope: Weight,
}

impl Buckets {
    fn new(least: &[Weight], shift: usize) -> Self {
        let least = &least[..least.len().min(NARROW_CODES + 1)];
        // No part has a size that is not listed, so any weight will do for it.
        let mut weights = [Weight::MAX; 16];
        for (size, &weight) in least.iter().enumerate() {
            let bucket = (size >> shift).min(15);
            weights[bucket] = weights[bucket].min(weight);
        }
        let beyond = least.iter().skip((15 << shift) + 1).zip(1..);
        let slope = beyond.map(|(weight, past)| (weight - weights[15]) / past).min().unwrap_or(0);
        Self { weights, slope }
    }
}

/// [`Buckets`] in a form that is quick to scale, since there is one for each answer.
struct RealBuckets {
    weights: [f32; 16],
    slope: f32,
}

impl From<Buckets> for RealBuckets {
    fn from(buckets: Buckets) -> Self {
        Self { weights: buckets.weights.map(|weight| weight as f32), slope: buckets.slope as f32 }
    }
}
