//! What a bot guessed in each position. If it never did two things in one, that is its tree.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use itertools::Itertools;

use super::Runner;
use crate::bot::WITNESSES;
use crate::code::{Answer, Cell, Code};
use crate::error::failed;
use crate::game::{self, Breaker, GameId, Move, Outcome, Played, Position};
use crate::plan::{EvalJob, GameJob, GameRules};
use crate::rows::Name;
use crate::search::{Policy, Situation};
use crate::strategy::MakerName;
use crate::{Result, Watch};

/// In a tiny cell, a bot with chance in it could repeat itself by luck. So each witness plays at
/// least this many games.
const FEWEST_GAMES: usize = 8;

/// The games of one bot in one cell.
#[derive(Default)]
pub(super) struct BotRecord {
    /// By the answers that led to them.
    guesses: HashMap<Vec<Answer>, Code>,
    secrets_hit: HashSet<Code>,
    /// Why these games are not one tree.
    flaw: Option<String>,
}

impl BotRecord {
    fn add(&mut self, played: &Played, must_win: bool) {
        if self.flaw.is_some() {
            return;
        }
        let mut answers = Vec::new();
        for (turn, made) in played.moves.iter().enumerate() {
            let earlier = *self.guesses.entry(answers.clone()).or_insert(made.guess);
            if earlier != made.guess {
                self.flaw = Some(two_guesses(&played.moves[..turn], [earlier, made.guess]));
                return;
            }
            answers.push(made.answer);
        }
        match played.secret {
            Some(secret) if played.outcome == Outcome::Solved => drop(self.secrets_hit.insert(secret)),
            Some(secret) if must_win => {
                let outcome = played.outcome;
                self.flaw = Some(format!("it lost the game against the secret {secret} ({outcome})"));
            }
            _ => {}
        }
    }
}

/// Why a strategy that made two guesses after one `history` has no tree.
pub(crate) fn two_guesses(history: &[Move], [one, other]: [Code; 2]) -> String {
    let place = if history.is_empty() {
        "at the start".into()
    } else {
        format!("after `{}`", history.iter().join("|"))
    };
    format!("it is not deterministic: {place} it guessed both {} and {}", one.min(other), one.max(other))
}

impl Policy for BotRecord {
    fn choose(&self, situation: Situation<'_>, _: &Watch) -> Result<Code> {
        let answers: Vec<Answer> = situation.moves.iter().map(|made| made.answer).collect();
        match self.guesses.get(&answers) {
            Some(&guess) => Ok(guess),
            None => failed!("the bot's games do not reach this position"),
        }
    }
}

/// The records of the bots that are to be evaluated.
#[derive(Default)]
pub(super) struct BotRecords(HashMap<(Cell, Name), Mutex<BotRecord>>);

impl BotRecords {
    pub(super) fn kept_for(evaluations: &[EvalJob]) -> Self {
        let bots = evaluations.iter().filter(|job| job.breaker.is_bot());
        Self(bots.map(|job| ((job.cell, Name::clone(&job.breaker.name)), Mutex::default())).collect())
    }

    /// Notes a game of a sweep, so that the evaluation need not play it again.
    pub(super) fn add(&self, job: &GameJob, played: &Played) {
        if job.breaker.is_bot()
            && let Some(mut record) = self.get(job.cell, &job.breaker.name)
        {
            record.add(played, job.maker == MakerName::Every);
        }
    }

    fn get(&self, cell: Cell, bot: &Name) -> Option<MutexGuard<'_, BotRecord>> {
        self.0.get(&(cell, Name::clone(bot))).map(lock)
    }
}

impl Runner {
    /// Lets a bot meet the secrets that it has not met, and then lets new processes confirm every
    /// game. The inner error says why it has no tree.
    pub(super) fn complete_bot_record(
        &self,
        job: &EvalJob,
        watch: &Watch,
    ) -> Result<Result<BotRecord, String>> {
        let (cell, name) = (job.cell, &job.breaker.name);
        let recorded = self.bot_records.get(cell, name).map(|mut record| std::mem::take(&mut *record));
        let recorded = recorded.unwrap_or_default();
        let is_missing = |&rank: &usize| !recorded.secrets_hit.contains(&cell.code_at(rank));
        let missing: Vec<usize> = (0..cell.size()).filter(is_missing).collect();

        let record = Mutex::new(recorded);
        let start = Position::start(cell);
        let play = |bot: &mut dyn Breaker, seed: u64, rank: usize| {
            if lock(&record).flaw.is_some() {
                return Ok(None);
            }
            let id = GameId { cell, seed, game: rank as u64 };
            let max_turns = GameRules::DEFAULT.max_turns;
            let played = game::play(&start, &cell.code_at(rank), bot, id.breaker_seed(), max_turns)?;
            watch.check()?;
            watch.advance(0.5 / cell.size() as f64);
            Ok(Some(played))
        };
        let note = |played: Option<Played>| played.iter().for_each(|played| lock(&record).add(played, true));

        // In order, so that the flaw which is named does not depend on the threads.
        let meet = |rank| self.external.with(name, |bot| play(bot, 1, rank));
        self.workers.run(missing, meet, |played| {
            note(played.result);
            Ok(())
        })?;

        // The witnesses share the secrets among them, and each game has a seed of its own.
        let games = cell.size().max(WITNESSES * FEWEST_GAMES);
        let confirm = |witness: usize| {
            let mut own_games = (witness..games).step_by(WITNESSES).rev();
            self.external.with_new(name, |bot| {
                own_games.try_for_each(|game| play(bot, u64::MAX - game as u64, game % cell.size()).map(note))
            })
        };
        self.workers.run((0..WITNESSES).collect(), confirm, |_| Ok(()))?;

        let mut record = std::mem::take(&mut *lock(&record));
        Ok(record.flaw.take().map_or(Ok(record), Err))
    }
}

fn lock(record: &Mutex<BotRecord>) -> MutexGuard<'_, BotRecord> {
    record.lock().unwrap_or_else(PoisonError::into_inner)
}
