//! Finding the guesses of a batch that some relabelling makes lower.

use super::Kernel;
use super::batch::{Batch, LANES};
use super::sizes::LaneSet;
use super::vector::{Task, Vector};
use crate::code::{LISTED_N, MAX_K};

/// The position that each position takes its peg from, and what each peg becomes.
type Relabel<'a> = (&'a [u8; LISTED_N], &'a [u8; MAX_K]);

impl Kernel {
    /// The lanes whose guess of `n` pegs none of `relabellings` makes lower.
    pub fn never_lowered<'a>(
        self,
        guesses: &Batch,
        n: usize,
        relabellings: impl Iterator<Item = Relabel<'a>>,
    ) -> LaneSet {
        self.run_for::<_, 0>(NeverLowered { guesses, n, relabellings })
    }
}

struct NeverLowered<'a, I> {
    guesses: &'a Batch,
    n: usize,
    relabellings: I,
}

impl<'a, I: Iterator<Item = Relabel<'a>>> Task for NeverLowered<'_, I> {
    type Output = LaneSet;

    #[inline(always)]
    fn run<V: Vector, const N: usize>(self) -> LaneSet {
        let Self { guesses, n, relabellings } = self;
        let mut kept = u64::MAX >> (LANES - guesses.len);
        for (sources, pegs) in relabellings {
            // The lanes whose image is the guess itself, as far as they were compared.
            let mut equal = kept;
            for (own, &source) in guesses.pegs[..n].iter().zip(sources) {
                let mut not_lower = 0;
                let mut same = 0;
                for vector in 0..LANES / V::WIDTH {
                    let lane = vector * V::WIDTH;
                    let own = V::load(&own.0[lane..]);
                    let image = V::load(&guesses.pegs[usize::from(source)].0[lane..]).look_up(pegs);
                    not_lower |= own.saturating_sub(image).zero_lanes() << lane;
                    same |= (own ^ image).zero_lanes() << lane;
                }
                kept &= not_lower | !equal;
                equal &= same;
                if equal == 0 {
                    break;
                }
            }
            if kept == 0 {
                break;
            }
        }
        LaneSet::among(guesses.len, kept)
    }
}
