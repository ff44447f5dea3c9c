//! The games of one pairing, summed as they come.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;

use super::result::GameResult;
use super::results::{OpenPage, PageFile, Results};
use crate::Result;
use crate::code::Code;
use crate::game::Outcome;
use crate::order::sorted;
use crate::rows::{GameRow, Pairing, SummaryRow};
use crate::stats::players::{BreakerId, MakerId};
use crate::stats::sample::{Moments, Sample};
use crate::strategy::MakerName;

/// How many of its hardest secrets are kept for a breaker.
const HARDEST_KEPT: usize = 3;

pub(super) type Seed = Option<u64>;

/// A secret that took a breaker many turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HardSecret {
    pub secret: Code,
    /// `None` if the game was not solved.
    pub turns: Option<u32>,
}

impl HardSecret {
    fn hardest_first(&self) -> (Reverse<u32>, Code) {
        (Reverse(self.turns.unwrap_or(u32::MAX)), self.secret)
    }
}

pub(in crate::stats) struct Series {
    pub pairing: Pairing,
    pub maker: MakerId,
    pub hardest: Vec<HardSecret>,
    /// The numbers of the sources that gave it games, in order.
    pub sources: Vec<usize>,
    /// Whether there is a sign that it lacks some of the games of a list of secrets.
    pub is_partial: bool,
    is_deterministic: Option<bool>,
    sample: Sample,
    /// Against `every`, the ranks of the secrets that were given.
    ranks: Moments,
    /// Those of the numbered games.
    pub(super) results: Results,
    /// The places there of games with consecutive numbers, by their seed and first number. In our own
    /// order of rows there is one run for each seed.
    runs: BTreeMap<(Seed, u64), Range<usize>>,
}

impl Series {
    pub(super) fn new(pairing: &Pairing, file: &PageFile) -> Self {
        Self {
            pairing: pairing.clone(),
            maker: MakerId::named(&pairing.maker),
            hardest: Vec::new(),
            sources: Vec::new(),
            is_partial: false,
            is_deterministic: BreakerId::named(&pairing.breaker).is_deterministic(),
            sample: Sample::default(),
            ranks: Moments::default(),
            results: Results::new(file),
            runs: BTreeMap::new(),
        }
    }

    pub(in crate::stats) fn summary(&self) -> SummaryRow {
        self.sample.summary(self.pairing.clone(), self.is_exact())
    }

    pub(in crate::stats) fn has_numbers(&self) -> bool {
        !self.runs.is_empty()
    }

    /// The number of games, failures included.
    pub(super) fn len(&self) -> u64 {
        self.sample.games()
    }

    /// Whether a deterministic breaker played the adversary's game, every secret, or a whole list.
    fn is_exact(&self) -> bool {
        let [seed] = self.seeds()[..] else { return false };
        let has_all_games = match self.maker.built_in {
            _ if self.maker.is_list() => {
                !self.is_partial && self.games(seed).map(|it| it.0).eq(0..self.len())
            }
            Some(MakerName::Adversary) => self.len() == 1,
            Some(MakerName::Every) => self.has_each_secret_once(),
            _ => false,
        };
        // Of a breaker that we do not know, only the lack of a seed says that it is deterministic.
        self.is_deterministic.unwrap_or(seed.is_none())
            && has_all_games
            && self.results.len() as u64 == self.len()
    }

    /// As far as the sums of their ranks and of their squares can tell. Games need not name them.
    fn has_each_secret_once(&self) -> bool {
        let codes = self.pairing.cell.size() as u64;
        self.len() == codes && (self.ranks.count() < codes || self.ranks == (0..codes as i64).collect())
    }

    /// The seeds of the numbered games, in order.
    pub(super) fn seeds(&self) -> Vec<Seed> {
        self.runs.keys().map(|&(seed, _)| seed).dedup().collect()
    }

    /// The numbers of the games of `seed` in order, each with the place of its result.
    pub(super) fn games(&self, seed: Seed) -> impl Iterator<Item = (u64, usize)> {
        let runs = self.runs.range((seed, 0)..=(seed, u64::MAX));
        runs.flat_map(|(&(_, first), places)| (first..).zip(places.clone()))
    }

    /// Keeps the result of a game, unless it has one already: that is then returned.
    #[inline]
    pub(super) fn keep(
        &mut self,
        (seed, game): (Seed, u64),
        result: GameResult,
        page: &mut OpenPage,
    ) -> Result<Option<GameResult>> {
        let end = self.results.len();
        let before = self.runs.range_mut(..=(seed, game)).next_back().filter(|(key, _)| key.0 == seed);
        match before.map(|(&(_, first), run)| (game - first, run)) {
            Some((offset, run)) if offset < run.len() as u64 => {
                return self.results.get(run.start + offset as usize, page).map(Some);
            }
            Some((offset, run)) if offset == run.len() as u64 && run.end == end => run.end += 1,
            _ => drop(self.runs.insert((seed, game), end..end + 1)),
        }
        self.results.push(result)?;
        Ok(None)
    }

    #[inline]
    pub(super) fn count(&mut self, row: &GameRow, source: usize) {
        if self.sources.last() != Some(&source) {
            self.sources.push(source);
        }
        self.sample.add(row);
        let Some(secret) = row.secret else { return };
        if self.maker.is(MakerName::Every)
            && !self.pairing.cell.is_large()
            && let Some(rank) = self.pairing.cell.rank(secret)
        {
            self.ranks.add(rank as i64);
        }
        if row.turns.is_some() || row.outcome != Outcome::Solved {
            self.keep_if_hard(HardSecret { secret, turns: row.turns });
        }
    }

    /// Takes in the games of `other`. Only one of the two has numbered ones.
    pub(super) fn absorb(&mut self, other: Self) {
        self.sample.absorb(&other.sample);
        if other.has_numbers() {
            (self.results, self.runs) = (other.results, other.runs);
        }
        self.sources = sorted([&self.sources[..], &other.sources].concat());
        other.hardest.into_iter().for_each(|secret| self.keep_if_hard(secret));
    }

    #[inline]
    fn keep_if_hard(&mut self, new: HardSecret) {
        let is_easier = |kept: &HardSecret| new.hardest_first() < kept.hardest_first();
        let has_room = self.hardest.get(HARDEST_KEPT - 1).is_none_or(is_easier);
        if has_room && self.hardest.iter().filter(|kept| kept.secret == new.secret).all(is_easier) {
            self.hardest.retain(|kept| kept.secret != new.secret);
            let place = self.hardest.partition_point(|kept| !is_easier(kept));
            self.hardest.insert(place, new);
            self.hardest.truncate(HARDEST_KEPT);
        }
    }
}
