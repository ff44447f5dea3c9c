//! Matching two breakers' games on the same secrets.

use itertools::Itertools;
use strum::VariantArray;

use super::result::GameResult;
use super::results::OpenPage;
use super::series::{Seed, Series};
use crate::Result;
use crate::game::Measure;
use crate::rows::Pairs;
use crate::stats::sample::Moments;
use crate::strategy::MakerName;

/// A less B, over the pairs of games that both solved.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::stats) struct Differences {
    pub values: Moments,
    pub pairs: Pairs,
}

/// The games that two breakers both played.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::stats) struct PairedGames {
    by_measure: [Differences; Measure::VARIANTS.len()],
}

impl PairedGames {
    /// `None` unless the two share games, and those have the same secrets.
    pub(in crate::stats) fn of(a: &Series, b: &Series) -> Result<Option<Self>> {
        let mut paired = None;
        let have_same_secrets =
            visit_partners(a, b, |a, b| paired.get_or_insert_with(Self::default).add(a, b))?;
        Ok(paired.filter(|_| have_same_secrets))
    }

    pub(in crate::stats) fn differences(&self, measure: Measure) -> Differences {
        self.by_measure[measure as usize]
    }

    fn add(&mut self, a: GameResult, b: GameResult) {
        for &measure in Measure::VARIANTS {
            let Some((a, b)) = a.count(measure).zip(b.count(measure)) else { continue };
            let Differences { values, pairs } = &mut self.by_measure[measure as usize];
            values.add(i64::from(a) - i64::from(b));
            pairs.a_wins += u64::from(a < b);
            pairs.ties += u64::from(a == b);
            pairs.b_wins += u64::from(a > b);
        }
    }
}

/// Visits the games of A and B that should have one secret. Stops, and returns false, at two that do not.
pub(super) fn visit_partners(
    a: &Series,
    b: &Series,
    mut visit: impl FnMut(GameResult, GameResult),
) -> Result<bool> {
    let (mut a_page, mut b_page) = (OpenPage::default(), OpenPage::default());
    for (a_seed, b_seed) in partner_seeds(a, b) {
        let by_number = a.games(a_seed).merge_join_by(b.games(b_seed), |a, b| a.0.cmp(&b.0));
        for ((_, a_place), (_, b_place)) in by_number.filter_map(|games| games.both()) {
            let of_a = a.results.get(a_place, &mut a_page)?;
            let of_b = b.results.get(b_place, &mut b_page)?;
            if of_a.has_other_secret(of_b) {
                return Ok(false);
            }
            visit(of_a, of_b);
        }
    }
    Ok(true)
}

/// The seeds of A and B whose games of one number have one secret.
fn partner_seeds(a: &Series, b: &Series) -> Vec<(Seed, Seed)> {
    // The adversary has no secret to share.
    if a.maker != b.maker || a.maker.is(MakerName::Adversary) {
        return Vec::new();
    }
    let of_a = a.seeds();
    let of_b = b.seeds();
    let (shared, only_a): (Vec<Seed>, Vec<Seed>) =
        of_a.iter().partition(|seed| of_b.binary_search(seed).is_ok());
    let shared = shared.into_iter().map(|seed| (seed, seed));
    if !a.maker.is(MakerName::Every) && !a.maker.is_list() {
        return shared.collect();
    }
    // A deterministic game stands for all seeds. A random one is used once, or its luck would count twice.
    if of_a == [None] {
        return of_b.iter().map(|&seed| (None, seed)).collect();
    }
    if of_b == [None] {
        return of_a.iter().map(|&seed| (seed, None)).collect();
    }
    let only_b = of_b.iter().copied().filter(|seed| of_a.binary_search(seed).is_err());
    shared.chain(only_a.into_iter().zip(only_b)).collect()
}
