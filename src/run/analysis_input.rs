//! Reading the games to analyse from files.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use itertools::Itertools;

use super::analyses::AnalysisJob;
use crate::advice::Advice;
use crate::error::failed;
use crate::game::Outcome;
use crate::order::sorted;
use crate::rows::{LoggedGame, LoggedGuess, Name, Notes, Pairing};
use crate::stats::note_on_namesakes;
use crate::store::{Input, Reading};
use crate::text::counted;
use crate::{Error, Result, Watch};

/// The games of some files.
#[derive(Default)]
pub(crate) struct GamesToAnalyse {
    pub jobs: Vec<AnalysisJob>,
    /// Those that contradict themselves, each with its fault.
    pub contradictions: Vec<(Pairing, Error)>,
}

/// A game, and where it was.
struct Found {
    game: LoggedGame,
    input: usize,
    /// Its place among the games of its file, from 0.
    place: u64,
}

/// Reads all games before any is analysed, so that a damaged file is refused at once.
pub(crate) fn read_games_to_analyse(
    paths: &[PathBuf],
    reading: &Reading,
    watch: &Watch,
) -> Result<GamesToAnalyse> {
    let inputs = Input::all(paths, reading, watch)?;
    let mut notes = Notes::default();
    let mut all = Vec::new();
    let mut aliases = Vec::new();
    for (index, input) in inputs.iter().enumerate() {
        let mut log = input.log()?;
        let games: Vec<LoggedGame> = std::iter::from_fn(|| log.next_game().transpose()).try_collect()?;
        check_the_rules_fit(&games, &input.name())?;
        log.add_notes(&mut notes);
        aliases.push(log.aliases().clone());
        all.extend(games.into_iter().zip(0..).map(|(game, place)| Found { game, input: index, place }));
    }
    reading.dialect.check_renamings_were_used()?;
    let where_is = |found: &Found| format!("{}, line {}", inputs[found.input].name(), found.game.line);
    for found in all.extract_if(.., |found| found.game.guesses.is_empty()) {
        notes.count("game", "left out, for having no moves to analyse", || where_is(&found));
    }
    if all.is_empty() {
        let cause = "no game has `moves`, so there is nothing to analyse";
        return Err(Error::Failed(cause.into()).advise(Advice::RecordMoves));
    }

    let (copies, namesakes) = copies_and_namesakes(&all, where_is)?;
    for breaker in sorted(&namesakes) {
        notes.add("breakers kept apart", None, || note_on_namesakes(breaker));
    }
    let mut games = GamesToAnalyse::default();
    for (index, mut found) in all.into_iter().enumerate() {
        if copies.contains(&index) {
            notes.count("duplicate game", "counted once", || where_is(&found));
            continue;
        }
        for illegal in found.game.guesses.iter().filter_map(LoggedGuess::illegal) {
            let first = || format!("{}, {}", where_is(&found), illegal.explained());
            notes.count("illegal guess", "counted as a lost turn", first);
        }
        let (input, breaker) = (&inputs[found.input], &mut found.game.row.pairing.breaker);
        if namesakes.contains(breaker) {
            let written = aliases[found.input].get(breaker).map_or(&**breaker, String::as_str);
            *breaker = format!("{}/{written}", input.label).into();
        }
        match found.game.check_guesses() {
            Ok(()) => games.jobs.push(job(found)),
            Err(fault) => {
                let error = found.game.error(&input.name(), fault);
                games.contradictions.push((found.game.row.pairing, error));
            }
        }
    }
    notes.tell(watch);
    Ok(games)
}

fn job(Found { game, place, .. }: Found) -> AnalysisJob {
    let awaits_an_answer = game.guesses.last().is_some_and(|last| last.code.is_ok() && last.answer.is_none());
    AnalysisJob {
        goes_on: !game.has_hit() && !awaits_an_answer && game.row.outcome == Outcome::Solved,
        cell: game.row.pairing.cell,
        breaker: Some(game.row.pairing.breaker),
        game: game.row.game.unwrap_or(place),
        id: game.row.id,
        guesses: game.guesses,
    }
}

/// Refuses a file that is plainly of another game: no guess is legal, or it names no variant and
/// most guesses that got an answer are legal only in another one.
fn check_the_rules_fit(games: &[LoggedGame], file: &str) -> Result<()> {
    let guesses = || games.iter().flat_map(|game| game.guesses.iter().map(move |guess| (game, guess)));
    let is_of_another_variant = |(game, guess): &(&LoggedGame, &LoggedGuess)| {
        !game.states_variant
            && guess.answer.is_some()
            && guess.illegal().is_some_and(|it| !it.legal_in.is_empty())
    };
    let count = guesses().count();
    let illegal = if guesses().all(|(_, guess)| guess.code.is_err()) {
        guesses().collect_vec()
    } else {
        guesses().filter(is_of_another_variant).collect_vec()
    };
    if let Some((game, Some(first))) = illegal.first().map(|(game, guess)| (game, guess.illegal()))
        && 2 * illegal.len() > count
    {
        failed!(
            "{file} is not of {}, where {} of its {} are illegal; the first is in line {}, {}",
            game.row.pairing.cell,
            illegal.len(),
            counted(count, "guess"),
            game.line,
            first.explained()
        );
    }
    Ok(())
}

/// The indices of the numbered games that were there already, and the breakers that two files have
/// without showing that they are one: a game has no number, or the same number as another game.
/// Fails if one file gives two games the same number.
fn copies_and_namesakes(
    all: &[Found],
    where_is: impl Fn(&Found) -> String,
) -> Result<(HashSet<usize>, HashSet<Name>)> {
    let mut copies = HashSet::new();
    let mut namesakes = HashSet::new();
    let mut first_of_game: HashMap<_, &Found> = HashMap::new();
    let mut first_of_pairing: HashMap<_, &Found> = HashMap::new();
    for (index, found) in all.iter().enumerate() {
        let row = &found.game.row;
        let of_pairing = *first_of_pairing.entry(&row.pairing).or_insert(found);
        let of_game = *first_of_game.entry(row.key()).or_insert(found);
        let is_again = row.is_numbered() && !std::ptr::eq(of_game, found);
        if is_again && of_game.game.guesses == found.game.guesses {
            copies.insert(index);
            continue;
        }
        if is_again && of_game.input == found.input {
            let (place, line) = (where_is(found), of_game.game.line);
            failed!("{place}: the game conflicts with line {line}; remove one, or give them different seeds");
        }
        let lacks_a_number = !row.is_numbered() || !of_pairing.game.row.is_numbered();
        if is_again || (lacks_a_number && of_pairing.input != found.input) {
            namesakes.insert(row.pairing.breaker.clone());
        }
    }
    copies.retain(|&index| !namesakes.contains(&all[index].game.row.pairing.breaker));
    Ok((copies, namesakes))
}
