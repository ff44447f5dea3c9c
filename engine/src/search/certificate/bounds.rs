//! The bounds that the checker finds by itself. Ours may be lower than its own, but never higher, so
//! they are kept apart from the solver's sharper ones.

use rustc_hash::FxHashMap;

use crate::code::{Cell, Code};
use crate::kernel::{Batch, Costs, Kernel, LANES, Piecewise, Saving, Sizes, Sliced};
use crate::search::Pool;

/// The checker finds the one-ply bound of no larger position.
const SMALL: usize = 255;

/// So many one-ply bounds are kept for use again.
const MOST_REMEMBERED: usize = 1 << 20;

pub(super) struct Bounds {
    /// The number of answers, the hit aside.
    branching: u32,
    /// With pool `any`: all legal guesses, and the same in batches.
    any: Option<(Vec<Code>, Vec<Batch>)>,
    one_ply: FxHashMap<Box<[Code]>, u32>,
    sliced: Sliced,
    sizes: Sizes,
}

impl Bounds {
    pub(super) fn new(cell: Cell, pool: Pool) -> Self {
        let kernel = Kernel::active();
        let any = (pool == Pool::Any).then(|| {
            let guesses = cell.rules().guesses.list();
            let batches = Batch::all(kernel, &guesses);
            (guesses, batches)
        });
        Self {
            branching: cell.rules().answers().count() as u32 - 1,
            any,
            one_ply: FxHashMap::default(),
            sliced: Sliced::new(kernel, cell, &[]),
            sizes: Sizes::new(),
        }
    }

    /// The guesses that may be made when `codes` are allowed, the lowest first.
    pub(super) fn pool<'a>(&'a self, codes: &'a [Code]) -> &'a [Code] {
        self.any.as_ref().map_or(codes, |(guesses, _)| guesses)
    }

    /// The most codes that can be hit within 0, 1, 2, ... turns.
    fn capacities(&self) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(0), |&codes: &u32| {
            Some(codes.saturating_mul(self.branching).saturating_add(1))
        })
    }

    pub(super) fn floor(&self, size: usize) -> u32 {
        let size = size as u32;
        self.capacities().take_while(|&capacity| capacity < size).map(|capacity| size - capacity).sum()
    }

    /// The one-ply bound if it was found before, or else 0.
    pub(super) fn remembered(&self, codes: &[Code]) -> u32 {
        self.one_ply.get(codes).copied().unwrap_or(0)
    }

    /// The one-ply bound, or 0 if there is none that says more than the floor.
    pub(super) fn one_ply(&mut self, codes: &[Code]) -> u32 {
        if !(3..=SMALL).contains(&codes.len()) {
            return 0;
        }
        if let Some(&bound) = self.one_ply.get(codes) {
            return bound;
        }
        let mut least = i32::MAX;
        self.score(codes, i32::MIN, |_, costs| least = least.min(costs.least_other));
        let bound = (3 * codes.len() as i32 + least) as u32;
        if self.one_ply.len() == MOST_REMEMBERED {
            self.one_ply.clear();
        }
        self.one_ply.insert(codes.into(), bound);
        bound
    }

    /// The guesses of the pool for which the floors of the parts do not reach `bound`, the lowest first.
    pub(super) fn guesses_below(&mut self, codes: &[Code], bound: u32) -> Vec<Code> {
        let mut places = Vec::new();
        let limit = bound as i32 - 3 * codes.len() as i32;
        self.score(codes, limit, |first, costs| places.extend(costs.below.map(|lane| first + lane)));
        places.into_iter().map(|place| self.pool(codes)[place]).collect()
    }

    /// Gives `visit` the place of each batch in the pool, and its floors less three turns for each code.
    fn score(&mut self, codes: &[Code], limit: i32, mut visit: impl FnMut(usize, &Costs)) {
        let knee = |turns| self.capacities().nth(turns).unwrap_or(u32::MAX);
        let floor = Piecewise { saving: Saving::Parts, knees: [2, 3, 4].map(knee) };
        let mut costs = Costs::NONE;
        let allowed;
        let batches = match &self.any {
            Some((_, batches)) => batches,
            None => {
                allowed = Batch::all(self.sliced.kernel(), codes);
                &allowed
            }
        };
        self.sliced.refill(codes);
        for (index, batch) in batches.iter().enumerate() {
            self.sliced.parts(batch, &mut self.sizes);
            floor.of_parts(&self.sizes, limit, &mut costs);
            visit(index * LANES, &costs);
        }
    }
}
