//! Games as they come: summed for each pairing, and counted once however often they are given.

mod pairs;
mod result;
mod results;
mod series;

use rustc_hash::FxHashMap;

pub(super) use pairs::{Differences, PairedGames};
use result::GameResult;
use results::{OpenPage, PageFile};
pub(crate) use series::HardSecret;
pub(super) use series::Series;

use crate::advice::Advice;
use crate::error::failed;
use crate::game::MAX_TURNS;
use crate::order::{sorted_by, sorted_by_key};
use crate::rows::{GameRow, Name, Pairing};
use crate::text::excerpt;
use crate::{Error, Result};

/// Games with a text for an id are numbered from here, in the order in which the ids come up.
const FIRST_NUMBER_OF_AN_ID: u64 = 1 << 63;

/// Sorts games into series. Games without numbers stay apart by their source.
#[derive(Default)]
pub(super) struct GameSorter {
    pub series: Vec<Series>,
    places: FxHashMap<SeriesKey, usize>,
    /// Most games are of the same series as the one before.
    latest: Option<(SeriesKey, usize)>,
    numbers_of_ids: FxHashMap<Name, u64>,
    file: PageFile,
    page: OpenPage,
}

type SeriesKey = (Pairing, Option<usize>);

impl GameSorter {
    /// False for a game that was there already. Fails if the two copies disagree.
    #[inline]
    pub(super) fn add(&mut self, row: &GameRow, source: usize) -> Result<bool> {
        if row.turns.is_some_and(|turns| turns as usize > MAX_TURNS) || row.game == Some(u64::MAX) {
            failed!("a game is past the limit of {MAX_TURNS} turns, or its number is too large");
        }
        let number = row.game.or_else(|| Some(self.number_of(row.id.as_ref()?)));
        let place = self.place_of(&row.pairing, number.is_none().then_some(source));
        let series = &mut self.series[place];
        let result = GameResult::new(row);
        let earlier = match number {
            Some(number) => series.keep((row.seed, number), result, &mut self.page)?,
            None => None,
        };
        let Some(earlier) = earlier else {
            series.count(row, source);
            return Ok(true);
        };
        let Some(columns) = earlier.conflict(result) else { return Ok(false) };
        let game = row.id.as_deref().map_or(row.game.unwrap_or_default().to_string(), excerpt);
        let conflict = Error::Failed(format!(
            "game {game} of {} conflicts with an earlier row in column {columns}; \
             remove one, or give different games different seeds",
            row.pairing.described()
        ));
        let is_across_sources = series.sources.first() != Some(&source);
        Err(if is_across_sources { conflict.advise(Advice::NameByFile) } else { conflict })
    }

    fn number_of(&mut self, id: &Name) -> u64 {
        let next = FIRST_NUMBER_OF_AN_ID + self.numbers_of_ids.len() as u64;
        *self.numbers_of_ids.entry(id.clone()).or_insert(next)
    }

    #[inline]
    fn place_of(&mut self, pairing: &Pairing, source: Option<usize>) -> usize {
        if let Some((key, place)) = &self.latest
            && (&key.0, key.1) == (pairing, source)
        {
            return *place;
        }
        let key = (pairing.clone(), source);
        let place = self.places.get(&key).copied().unwrap_or_else(|| {
            self.places.insert(key.clone(), self.series.len());
            self.series.push(Series::new(pairing, &self.file));
            self.series.len() - 1
        });
        self.latest = Some((key, place));
        place
    }
}

/// All games that were given, with one series for each pairing, in their order.
#[derive(Default)]
pub(super) struct Games(Vec<Series>);

impl Games {
    /// Fails if two lists of secrets have one name.
    pub(super) fn new(all: Vec<Series>) -> Result<Self> {
        let mut games: Vec<Series> = Vec::new();
        for series in sorted_by(all, |a, b| a.pairing.cmp(&b.pairing)) {
            match games.last_mut() {
                Some(last) if last.pairing == series.pairing => last.absorb(series),
                _ => games.push(series),
            }
        }
        let rivals = games.chunk_by_mut(|a, b| a.pairing.cell == b.pairing.cell && a.maker == b.maker);
        rivals.filter(|rivals| rivals[0].maker.is_list()).try_for_each(check_one_list)?;
        Ok(Self(games))
    }

    pub(super) fn of(&self, pairing: &Pairing) -> Option<&Series> {
        self.0.binary_search_by_key(&pairing, |series| &series.pairing).ok().map(|place| &self.0[place])
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Series> {
        self.0.iter()
    }
}

/// Holds each series against the one that shows most of the list, and marks those that show less.
fn check_one_list(all: &mut [Series]) -> Result<()> {
    let length = |series: &Series| series.seeds().first().map_or(0, |&seed| series.games(seed).count());
    let mut all = sorted_by_key(all.iter_mut().map(|series| (length(series), series)), |&(length, _)| length);
    let Some((most, longest)) = all.pop() else { return Ok(()) };
    for (length, series) in all {
        series.is_partial |= length < most;
        if !pairs::visit_partners(series, longest, |_, _| ())? {
            failed!(
                "{} met other secrets than {} did; give each list a name of its own",
                series.pairing.described(),
                excerpt(&longest.pairing.breaker)
            );
        }
    }
    Ok(())
}
