//! Gathering evidence row by row, and settling rows that come twice.

use itertools::Itertools;

use super::games::{GameSorter, Games};
use super::impossible_figures::check_exactness;
use super::sources::{Claim, Counts, Source, Sources, named, namesakes, note_on_namesakes};
use super::{BreakerId, Evidence, Origin, Summary};
use crate::Result;
use crate::advice::Advice;
use crate::error::failed;
use crate::order::{grouped, sorted};
use crate::rows::{GameRow, Notes, Pairing, Row, SummaryRow};
use crate::strategy::MakerName;
use crate::text::excerpt;

/// Takes games, summary and optimum rows in any mix and order.
#[derive(Default)]
pub(crate) struct EvidenceBuilder {
    evidence: Evidence,
    /// Those that have ended. The rows that come now are of the next one.
    sources: Vec<Source>,
    origins: Vec<(usize, Origin)>,
    games: GameSorter,
    summary_rows: Vec<Figures>,
    /// What was done to the rows, or found in them, that their owner should know.
    pub notes: Notes,
}

/// A summary row, or the summary of some games, and where it came from.
struct Figures {
    row: SummaryRow,
    place: String,
    sources: Sources,
}

impl EvidenceBuilder {
    /// `place` says where the row is, and is called only when that is needed.
    #[inline]
    pub(crate) fn add(&mut self, row: &Row, place: impl Fn() -> String) -> Result<()> {
        let added = match row {
            Row::Game(game) => self.add_game(game, &place),
            Row::Summary(row) => self.add_summary(row, place()),
            Row::Optimum(row) => self.evidence.optima.add(row),
            Row::Comparison(_) => {
                failed!("{}: this is a comparison; give the games or summary files behind it", place())
            }
        };
        added.map_err(|error| error.about(place()))
    }

    /// Says what gave the rows since the last source ended, and how they were made.
    pub(crate) fn end_source(&mut self, source: Source, origin: Option<Origin>) {
        let index = self.sources.len();
        for series in self.games.series.iter_mut().filter(|series| series.sources.contains(&index)) {
            series.is_partial |= source.is_partial;
        }
        self.origins.extend(origin.map(|origin| (index, origin)));
        self.sources.push(source);
    }

    /// A row for each pairing of the games so far.
    pub(crate) fn game_summaries(&self) -> Vec<SummaryRow> {
        self.games.series.iter().map(|series| series.summary()).collect()
    }

    pub(crate) fn finish(&mut self) -> Result<Evidence> {
        self.end_source(Source { name: "the games".to_owned(), is_ours: true, ..Source::default() }, None);
        self.keep_namesakes_apart();
        self.evidence.games = Games::new(std::mem::take(&mut self.games.series))?;
        let of_games = self.evidence.games.all().map(|series| Figures {
            row: series.summary(),
            place: named(&series.sources, &self.sources),
            sources: series.sources.clone(),
        });
        let all = std::mem::take(&mut self.summary_rows).into_iter().chain(of_games);
        let mut kept = Vec::new();
        for (_, mut rivals) in grouped(all.map(|figures| (figures.row.pairing.clone(), figures))) {
            let first = rivals.remove(0);
            kept.push(rivals.into_iter().try_fold(first, |old, new| self.preferred(old, new))?);
        }
        self.note_shared_names(&kept);

        for Figures { row, place, .. } in kept {
            let pairing = row.pairing.clone();
            let summary = Summary::new(row);
            let subject = |error: crate::Error| error.about(format!("{place}: {}", pairing.described()));
            if let Some(warning) = self.evidence.check_against_bounds(&summary).map_err(subject)? {
                self.notes.add("samples that are too good", None, || warning);
            }
            self.evidence.summaries.insert(pairing, summary);
        }
        self.add_origins();
        Ok(std::mem::take(&mut self.evidence))
    }

    #[inline]
    pub(super) fn add_game(&mut self, game: &GameRow, place: impl Fn() -> String) -> Result<()> {
        if !self.games.add(game, self.sources.len())? {
            self.notes.count("duplicate game", "counted once", place);
        }
        Ok(())
    }

    fn add_summary(&mut self, row: &SummaryRow, place: String) -> Result<()> {
        if !row.start.is_empty_board() {
            self.notes.count("summary row", "with `after` left out, as not about a whole cell", || place);
            return Ok(());
        }
        check_exactness(&Summary::new(row.clone()))?;
        self.summary_rows.push(Figures { row: row.clone(), place, sources: vec![self.sources.len()] });
        Ok(())
    }

    /// A name alone does not show that two sources have the same breaker. Numbered games do, as those
    /// of shards, and so does a manifest beside a summary row, or a built-in breaker's name in one.
    fn keep_namesakes_apart(&mut self) {
        let sources = &self.sources;
        let is_built_in = |pairing: &Pairing| BreakerId::named(&pairing.breaker).strategy().is_some();
        let is_anonymous = |it: &Figures| {
            !is_built_in(&it.row.pairing) && it.sources.iter().any(|&index| !sources[index].is_described)
        };
        let of_games = self.games.series.iter().map(|series| Claim {
            pairing: &series.pairing,
            sources: &series.sources,
            is_anonymous: !series.has_numbers(),
            is_of_games: true,
            counts: counts(&series.summary()),
        });
        let of_rows = self.summary_rows.iter().map(|figures| Claim {
            pairing: &figures.row.pairing,
            sources: &figures.sources,
            is_anonymous: is_anonymous(figures),
            is_of_games: false,
            counts: counts(&figures.row),
        });
        let namesakes = namesakes(of_games.chain(of_rows));
        let rename = |pairing: &mut Pairing, from: &Sources| {
            if let Ok(&index) = from.iter().exactly_one()
                && namesakes.contains(&pairing.breaker)
            {
                pairing.breaker = sources[index].own_name(&pairing.breaker);
            }
        };
        for series in self.games.series.iter_mut().filter(|it| !it.has_numbers() || !is_built_in(&it.pairing))
        {
            rename(&mut series.pairing, &series.sources);
        }
        for figures in self.summary_rows.iter_mut().filter(|figures| is_anonymous(figures)) {
            rename(&mut figures.row.pairing, &figures.sources);
        }
        for breaker in namesakes {
            self.notes.add("breakers kept apart", None, || note_on_namesakes(&breaker));
        }
    }

    /// Of two summaries of one pairing, the exact one or else the larger. Samples are not added
    /// up, since nothing says whether they share games.
    fn preferred(&mut self, old: Figures, new: Figures) -> Result<Figures> {
        let (kept, dropped) = if weight(&old.row) > weight(&new.row) { (old, new) } else { (new, old) };
        let place = || format!("{}, {}", dropped.place, dropped.row.pairing.described());
        let are_alike = kept.row.random_trees.is_some() == dropped.row.random_trees.is_some();
        if counts(&kept.row) != counts(&dropped.row) {
            if [&kept.row, &dropped.row].iter().all(|row| row.exact && row.failures == 0) {
                failed!("{}: two exact results conflict in `total_turns` or `games`; remove one", place());
            }
            if !self.are_ours(&dropped.sources) || (!kept.row.exact && are_alike) {
                self.notes.count("sample", "left out for better figures of the same players", place);
            }
        }
        Ok(kept)
    }

    fn are_ours(&self, sources: &Sources) -> bool {
        sources.iter().all(|&index| self.sources[index].is_ours)
    }

    /// Says where a name in others' rows was taken to mean the same breaker as elsewhere.
    fn note_shared_names(&mut self, kept: &[Figures]) {
        let mut fates = Vec::new();
        for Figures { row, sources, .. } in kept.iter().filter(|it| !self.are_ours(&it.sources)) {
            let pairing = &row.pairing;
            let against_every = Pairing { maker: MakerName::Every.to_string().into(), ..pairing.clone() };
            let is_behind_every = *pairing.maker == MakerName::Random.to_string()
                && kept
                    .binary_search_by_key(&&against_every, |it| &it.row.pairing)
                    .is_ok_and(|every| kept[every].sources != *sources);
            let has_alias =
                sources.iter().any(|&index| self.sources[index].aliases.contains_key(&pairing.breaker));
            for (is_so, fate) in [
                (has_alias, "has another name there, which is taken for that of our breaker"),
                (sources.len() > 1, "has numbered games in each, which are pooled"),
                (is_behind_every, "is ranked by the figures over all secrets that another file has"),
            ] {
                if is_so {
                    fates.extend(sources.iter().map(|&source| ((&pairing.breaker, fate), source)));
                }
            }
        }
        for ((breaker, fate), sources) in grouped(fates) {
            let sources = sorted(sources);
            let note = || format!("note: {} in {} {fate}", excerpt(breaker), named(&sources, &self.sources));
            self.notes.add("such notes on names", Some(Advice::NameByFile), note);
        }
    }

    fn add_origins(&mut self) {
        for (source, origin) in std::mem::take(&mut self.origins) {
            for (pairing, seconds) in &origin.seconds_per_game {
                let apart =
                    Pairing { breaker: self.sources[source].own_name(&pairing.breaker), ..pairing.clone() };
                let pairing =
                    if self.evidence.summaries.contains_key(&apart) { apart } else { pairing.clone() };
                self.evidence.seconds_per_game.insert(pairing, *seconds);
            }
            self.evidence.origins.push(origin);
        }
    }
}

fn counts(row: &SummaryRow) -> Counts {
    (row.games, row.failures, row.turns.map(|turns| turns.total))
}

/// The counts come last only so that the order of the rows does not matter.
fn weight(row: &SummaryRow) -> impl Ord + use<> {
    (row.exact, row.games, row.solved(), row.known_after.is_some(), counts(row))
}
