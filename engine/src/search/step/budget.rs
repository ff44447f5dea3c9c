//! The black budget: how many black pegs a guess must earn, over all allowed codes, to be any good.
//!
//! A guess's colours alone split the allowed codes into groups, by colours in common. Only black
//! can split a group further, and a group cannot be spread thinly unless many of its codes have a
//! high black count. So a low cost needs a high total of black pegs, and that total is cheap to
//! know: it is a sum over the guess's positions. Most guesses fall short, and are never scored.
//!
//! The bounds hold for guesses outside the allowed codes, which have no winning part.

use super::score::{Costing, Limit};
use super::weight_table::WeightTable;
use super::weights::Weight;
use crate::code::Cell;
use crate::kernel::{Kernel, LANES, LaneSet};

/// More black pegs than any guess can earn, which is ten from each of 2²⁴ codes.
/// Eleven of these still fit in an `i32`.
pub(super) const UNREACHABLE: i32 = 180_000_000;

/// Prices to try, in hundredths of what it gains per code to halve a part. Any prices are sound.
const PRICES: [i64; 8] = [0, 10, 17, 25, 35, 50, 70, 100];

/// A price table has about so many sizes of a group at most. In larger positions, sizes are rounded down.
const MOST_PRICED: usize = 1 << 13;

/// The bits that the heaviest weight has in a price table. The rest leaves room for prices and sums.
const PRICED_BITS: u32 = 54;

/// Takes off more than the rounding of some `f64` sums can add, so that a bound stays one.
const SHADE: f64 = 1.0 - 1e-13;

/// The cost of a group that does not fit.
const NO_ROOM: i64 = i64::MAX / 16;

/// The budgets in one cell.
pub(super) struct Budget {
    kernel: Kernel,
    /// For each group, the number of black counts that it can be spread over.
    spans: Vec<usize>,
}

impl Budget {
    pub(super) fn new(kernel: Kernel, cell: Cell) -> Self {
        Self { kernel, spans: cell.rules().spans().into_iter().map(usize::from).collect() }
    }

    pub(super) fn groups(&self) -> usize {
        self.spans.len()
    }

    /// The black pegs that each of the `lanes` of a batch of colour sets needs to stay within
    /// `limit`. `groups` holds a row of sizes for each group.
    pub(super) fn needs(
        &self,
        costing: Costing<'_>,
        limit: Limit,
        groups: &[[u32; LANES]],
        lanes: LaneSet,
    ) -> [i32; LANES] {
        match (limit, costing) {
            (Limit::Largest { cap, spare }, _) => self.kernel.vectorise(
                #[inline(always)]
                || self.needs_for_cap(groups, cap as i32, spare as i32),
            ),
            (Limit::Total(total), Costing::Sum(weights)) => {
                let table = weights.prices.get_or_init(|| PriceTable::new(weights, &self.spans));
                let total = table.scale.apply(total) as f64;
                self.kernel.vectorise(
                    #[inline(always)]
                    || {
                        let mut needs = [0; LANES];
                        for lane in lanes {
                            needs[lane] = table.need(groups, lane, total);
                        }
                        needs
                    },
                )
            }
            (Limit::Total(_), _) => [0; LANES],
        }
    }

    /// A group takes the fewest black pegs if it fills black 0 up to the cap, then black 1, and so on.
    /// Each of the `spare` larger parts takes one code off the top of some group.
    #[inline(always)]
    fn needs_for_cap(&self, groups: &[[u32; LANES]], cap: i32, spare: i32) -> [i32; LANES] {
        let mut black = [0; LANES];
        let mut top = [0; LANES];
        let mut overflow = [0; LANES];
        for (sizes, &span) in groups.iter().zip(&self.spans) {
            let largest = sizes.iter().fold(0, |largest, &size| size.max(largest)).cast_signed();
            // The codes that find no room with fewer than `least` black pegs each earn one more.
            for least in (1..=span as i32).take_while(|least| largest > least * cap) {
                for lane in 0..LANES {
                    black[lane] += (sizes[lane].cast_signed() - least * cap).max(0);
                }
                for lane in (0..LANES).take_while(|_| spare > 0) {
                    top[lane] =
                        top[lane].max(if sizes[lane].cast_signed() > least * cap { least } else { 0 });
                }
            }
            if largest > span as i32 * cap {
                for lane in 0..LANES {
                    overflow[lane] += (sizes[lane].cast_signed() - span as i32 * cap).max(0);
                }
            }
        }
        for lane in 0..LANES {
            black[lane] = if overflow[lane] > spare { UNREACHABLE } else { black[lane] - spare * top[lane] };
        }
        black
    }
}

/// Lagrangian bounds for a sum of weights. Put a price on each black peg, and let `least` be the
/// least that weight and price can come to together. Then cost + price × black ≥ least, so a cost
/// within the limit needs black ≥ (least − limit) / price. Each price gives a bound.
///
/// Weights that are not convex are replaced by the highest convex ones below them.
pub(super) struct PriceTable {
    scale: Scale,
    /// One over each price; the first price is 0.
    per_price: [f64; PRICES.len()],
    /// For each group and each size of it, without its `dropped_bits`, `least` at each price. That
    /// never falls as a group grows.
    least: Vec<Vec<[f64; PRICES.len()]>>,
    dropped_bits: u32,
}

/// Takes weights to the size that a price table works with, rounding down.
#[derive(Clone, Copy)]
struct Scale {
    /// The bits of the heaviest weight.
    bits: u32,
}

impl Scale {
    fn of(weights: &WeightTable) -> Self {
        let heaviest = weights.by_answer.iter().flatten().chain(&weights.least).copied().max().unwrap_or(0);
        Self { bits: Weight::BITS - heaviest.leading_zeros() }
    }

    fn apply(self, weight: Weight) -> i64 {
        let scaled = match self.bits.checked_sub(PRICED_BITS) {
            Some(excess) => weight >> excess,
            None => weight.min(1 << i64::BITS) << (PRICED_BITS - self.bits),
        };
        scaled.min(NO_ROOM.into()) as i64
    }
}

impl PriceTable {
    fn new(weights: &WeightTable, spans: &[usize]) -> Self {
        let scale = Scale::of(weights);
        let steps = convex_steps(&weights.least, scale);
        // The good parts have up to about a tenth of the codes.
        let gain = |half: usize| {
            let sum = |steps: &[i64]| steps.iter().sum::<i64>();
            (sum(&steps[half..2 * half]) - sum(&steps[..half])) / half as i64
        };
        let halves = [1, (weights.codes / 10).max(1)].into_iter().filter(|half| 2 * half <= steps.len());
        let unit = halves.map(gain).max().unwrap_or(0);
        let prices = PRICES.map(|hundredths| unit / 100 * hundredths);
        let by_answer: Vec<_> = weights.by_answer.iter().map(|list| convex_steps(list, scale)).collect();
        // The answers come group by group, each with the fewest black pegs first.
        let mut answers = by_answer.iter().chain(std::iter::repeat(&steps)).map(Vec::as_slice);
        let dropped_bits = weights.codes.div_ceil(MOST_PRICED).next_power_of_two().ilog2();
        let of_group = |&span: &usize| {
            let by_black: Vec<&[i64]> = answers.by_ref().take(span).collect();
            spread(&by_black, weights.codes, 1 << dropped_bits, prices)
        };
        Self {
            scale,
            dropped_bits,
            per_price: prices.map(|price| SHADE / price.max(1) as f64),
            least: spans.iter().map(of_group).collect(),
        }
    }

    #[inline(always)]
    fn need(&self, groups: &[[u32; LANES]], lane: usize, limit: f64) -> i32 {
        let mut excess = [-limit; PRICES.len()];
        for (sizes, least) in groups.iter().zip(&self.least) {
            for (sum, least) in excess.iter_mut().zip(&least[(sizes[lane] >> self.dropped_bits) as usize]) {
                *sum += least;
            }
        }
        if excess[0] > 0.0 {
            return UNREACHABLE;
        }
        // Halving the list keeps the work in vectors. The first excess is at most 0, and so does no harm.
        let mut bounds: [f64; PRICES.len()] =
            std::array::from_fn(|price| excess[price] * self.per_price[price]);
        let higher = |a: f64, b: f64| if b > a { b } else { a };
        for half in [4, 2, 1] {
            for price in 0..half {
                bounds[price] = higher(bounds[price], bounds[price + half]);
            }
        }
        let need = higher(0.0, bounds[0]);
        let whole = need.min(UNREACHABLE.into()) as i32;
        whole + i32::from(need > whole.into())
    }
}

/// What each further code adds to a part, under convex weights that nowhere exceed `weights`.
fn convex_steps(weights: &[Weight], scale: Scale) -> Vec<i64> {
    struct Run {
        rise: Weight,
        length: Weight,
    }
    // The lower convex hull: a run that is less steep than the one before it is merged with that.
    let mut runs: Vec<Run> = Vec::new();
    for pair in weights.windows(2) {
        let mut run = Run { rise: pair[1] - pair[0], length: 1 };
        while let Some(before) = runs.pop_if(|before| before.rise * run.length > run.rise * before.length) {
            run = Run { rise: before.rise + run.rise, length: before.length + run.length };
        }
        runs.push(run);
    }
    let steps =
        |run: &Run| std::iter::repeat_n(scale.apply(run.rise) / run.length as i64, run.length as usize);
    runs.iter().flat_map(steps).collect()
}

/// `least` for a group of every `stride`th size up to `codes`, from the `steps` of each number of black
/// pegs. They never fall, so it is right to place the codes one by one, each where it adds least. The
/// codes of a stride go together, as if each added no more than the first.
fn spread(
    steps: &[&[i64]],
    codes: usize,
    stride: usize,
    prices: [i64; PRICES.len()],
) -> Vec<[f64; PRICES.len()]> {
    let span = steps.len();
    let mut least = vec![[NO_ROOM as f64; PRICES.len()]; codes / stride + 1];
    for (column, price) in prices.into_iter().enumerate() {
        // The size of the part with each number of black pegs.
        let mut parts = vec![0; span];
        let adding_to = |black: usize, size: usize| {
            steps[black].get(size).map_or(NO_ROOM, |step| step + price * black as i64)
        };
        let mut next: Vec<i64> = (0..span).map(|black| adding_to(black, 0)).collect();
        let mut sum = 0;
        for row in &mut least {
            row[column] = sum as f64 * SHADE;
            let cheapest = next.iter().enumerate().min_by_key(|&(_, &added)| added);
            let Some((black, &added)) = cheapest.filter(|&(_, &added)| added != NO_ROOM) else { break };
            parts[black] += stride;
            next[black] = adding_to(black, parts[black]);
            sum += added * stride as i64;
        }
    }
    least
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;

    use super::*;
    use crate::code::testing::seeded;

    proptest::proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn a_stride_never_raises_a_bound(mut steps in vec(vec(0..1000i64, 0..60), 1..5), stride in 2..9usize) {
            steps.iter_mut().for_each(|list| list.sort_unstable());
            let steps = Vec::from_iter(steps.iter().map(Vec::as_slice));
            let coarse = spread(&steps, 100, stride, PRICES);
            for (size, exact) in spread(&steps, 100, 1, PRICES).into_iter().enumerate() {
                assert!(coarse[size / stride].iter().zip(exact).all(|(&coarse, exact)| coarse <= exact));
            }
        }
    }
}
