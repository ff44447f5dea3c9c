//! The games of one pairing, summed as they come.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::result::GameResult;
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
    /// The results of games with consecutive numbers, by their seed and first number. In our own
    /// order of rows there is one run for each seed.
    runs: BTreeMap<(Seed, u64), Vec<GameResult>>,
}

impl Series {
    pub(super) fn new(pairing: &Pairing) -> Self {
        Self {
            pairing: pairing.clone(),
            maker: MakerId::named(&pairing.maker),
            hardest: Vec::new(),
            sources: Vec::new(),
            is_partial: false,
            is_deterministic: BreakerId::named(&pairing.breaker).is_deterministic(),
            sample: Sample::default(),
            ranks: Moments::default(),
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
        let numbered_games: usize = self.runs.values().map(Vec::len).sum();
        // Of a breaker that we do not know, only the lack of a seed says that it is deterministic.
        self.is_deterministic.unwrap_or(seed.is_none())
            && has_all_games
            && numbered_games as u64 == self.len()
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

    /// The games of `seed`, with their numbers and in that order.
    pub(super) fn games(&self, seed: Seed) -> impl Iterator<Item = (u64, GameResult)> {
        let runs = self.runs.range((seed, 0)..=(seed, u64::MAX));
        runs.flat_map(|(&(_, first), results)| (first..).zip(results.iter().copied()))
    }

    /// Keeps the result of a game, unless it has one already: that is then returned.
    #[inline]
    pub(super) fn keep(&mut self, seed: Seed, game: u64, result: GameResult) -> Option<GameResult> {
        if let Some((&(run_seed, first), run)) = self.runs.range_mut(..=(seed, game)).next_back()
            && run_seed == seed
            && game - first <= run.len() as u64
        {
            let earlier = run.get((game - first) as usize).copied();
            run.extend(earlier.is_none().then_some(result));
            return earlier;
        }
        self.runs.insert((seed, game), vec![result]);
        None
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
        self.runs.extend(other.runs);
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
