//! A few games that show whether a bot keeps to the protocol.

use super::breaker::BotBreaker;
use super::{Bot, WITNESSES};
use crate::code::{Cell, Variant};
use crate::game::{GameId, Move, Outcome, Position, play};
use crate::{Result, Watch};

const GAMES: u64 = 4;
const MAX_TURNS: usize = 100;

/// One thing that a checkup found.
pub(crate) enum Finding {
    Fine(String),
    /// The bot can be used, within a limit.
    Caution(String),
    /// The bot will lose games by it.
    Problem(String),
}

/// The games that a bot is meant for.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    /// `None` for the plain game, and repeats if the bot can.
    pub variant: Option<Variant>,
    /// The one cell that it knows, if it knows no other.
    pub only: Option<Cell>,
}

/// Tries `bot` up to its first problem. The details of a lost game go to `watch` as a notice.
pub(crate) fn checkup(bot: &Bot, scope: Scope, watch: &Watch) -> Result<Vec<Finding>> {
    let mut steps: Vec<fn(&mut Trial) -> Result<Finding>> = vec![Trial::solves];
    if scope.only.is_none() {
        steps.push(Trial::solves_others);
    }
    steps.extend([Trial::exits, Trial::repeats_itself]);
    if scope.only.is_none() && scope.variant.is_none() {
        steps.push(Trial::solves_repeats);
    }
    watch.set_status("waiting for the bot".to_owned());
    let mut trial = Trial {
        bot: BotBreaker::new(bot.clone(), None, watch.clone()),
        scope,
        tells_details: watch.has_notices(),
    };
    let mut findings = Vec::new();
    for step in &steps {
        findings.push(step(&mut trial)?);
        watch.check()?;
        watch.advance(1.0 / steps.len() as f64);
        if let Some(Finding::Problem(_)) = findings.last() {
            break;
        }
    }
    Ok(findings)
}

struct Trial {
    bot: BotBreaker,
    scope: Scope,
    /// Whether the details of a lost game reach the user as a notice.
    tells_details: bool,
}

impl Trial {
    fn cell(&self, n: usize, k: usize) -> Result<Cell> {
        self.scope.only.map_or_else(|| Cell::new(n, k, self.scope.variant.unwrap_or_default()), Ok)
    }

    /// The moves of the games, or what went wrong in the first bad one.
    fn games(&mut self, cell: Cell) -> Result<Result<Vec<Move>, String>> {
        let start = Position::start(cell);
        let mut moves = Vec::new();
        for game in 0..GAMES {
            let seed = GameId { cell, seed: 1, game }.breaker_seed();
            // From the last code down, since the low ones are hit by accident.
            let secret = cell.code_at(cell.size() - 1 - game as usize % cell.size());
            let played = play(&start, &secret, &mut self.bot, seed, MAX_TURNS)?;
            if played.outcome != Outcome::Solved {
                let loss = format!("it lost game {} of {GAMES} at {cell} ({})", game + 1, played.outcome);
                return Ok(Err(match self.bot.latest_fault() {
                    Some(fault) if !self.tells_details => format!("{loss}: {fault}"),
                    _ => loss,
                }));
            }
            if let Some(line) = self.bot.line_after_hit() {
                return Ok(Err(format!(
                    "it wrote `{line}` after the hit; a game ends there, so wait for `game`"
                )));
            }
            moves.extend(played.moves);
        }
        Ok(Ok(moves))
    }

    fn solves(&mut self) -> Result<Finding> {
        let cell = self.cell(2, 3)?;
        let fine = |_| Finding::Fine(format!("it solves {GAMES} games in a row at {cell}"));
        Ok(self.games(cell)?.map_or_else(Finding::Problem, fine))
    }

    fn solves_others(&mut self) -> Result<Finding> {
        for (n, k) in [(3, 4), (1, 10)] {
            if let Err(problem) = self.games(self.cell(n, k)?)? {
                return Ok(Finding::Problem(problem));
            }
        }
        Ok(Finding::Fine("it follows a change of N and K, to 3x4 and 1x10".to_owned()))
    }

    fn exits(&mut self) -> Result<Finding> {
        Ok(if self.bot.dismiss() {
            Finding::Fine("it exits when its input ends".to_owned())
        } else {
            Finding::Problem("it had to be killed; exit when the input ends".to_owned())
        })
    }

    /// Twice in one process, and then in new ones.
    fn repeats_itself(&mut self) -> Result<Finding> {
        let cell = self.cell(3, 4)?;
        let mut first_moves = None;
        for round in 0..=WITNESSES {
            if round > 1 {
                self.bot.dismiss();
            }
            let moves = match self.games(cell)? {
                Ok(moves) => moves,
                Err(problem) => return Ok(Finding::Problem(problem)),
            };
            if *first_moves.get_or_insert_with(|| moves.clone()) != moves {
                let place = if round > 1 { " in a new process" } else { "" };
                // Unseeded chance is still a fair sample. What is drawn once would count as the bot's play.
                let finding = if round > 1 { Finding::Problem } else { Finding::Caution };
                return Ok(finding(format!(
                    "the same seed gave another game{place}, so it gets no exact figures, and runs cannot \
                     be repeated; seed all chance from the `game` line, and rely on the order of no set"
                )));
            }
        }
        Ok(Finding::Fine("the same seed gives the same game, also in a new process".to_owned()))
    }

    fn solves_repeats(&mut self) -> Result<Finding> {
        Ok(match self.games(Cell::new(2, 3, Variant::Repeats)?)? {
            Ok(_) => Finding::Fine("it solves games with repeats".to_owned()),
            Err(problem) => Finding::Caution(format!("{problem}; do not use it with repeats")),
        })
    }
}
