//! The dialogue of `play`.

use std::ops::ControlFlow::{self, Break, Continue};

use super::board::Board;
use super::command::{Command, HELP};
use super::computer::searched;
use super::hint::hint;
use super::setup::read_guess;
use super::state::{Ending, Next};
use super::{Console, GameState, RunSearch, Setup, notice};
use crate::advice::Wording;
use crate::code::Code;
use crate::error::invalid;
use crate::game::{Move, Sampler};
use crate::search::Reviewer;
use crate::text::{counted, excerpt};
use crate::{Error, Result};

/// For the positions that hints have solved.
const MEMORY: usize = 1 << 29;

/// One game at a console.
pub(crate) struct Session<'a> {
    console: Console,
    state: GameState,
    board: Board,
    setup: &'a Setup,
    run_search: RunSearch<'a>,
    reviewer: Reviewer,
    worded: Wording,
}

impl<'a> Session<'a> {
    pub(crate) fn new(
        console: Console,
        state: GameState,
        setup: &'a Setup,
        run_search: RunSearch<'a>,
        worded: Wording,
    ) -> Self {
        Self {
            console,
            state,
            board: Board { cell: setup.id.cell, notation: setup.notation },
            setup,
            run_search,
            reviewer: Reviewer::new(setup.id.cell, MEMORY, crate::clock::now),
            worded,
        }
    }

    /// Plays until the game is over, the player quits, or the input ends. `players` is the line
    /// that introduces the two sides. Returns the moves of a game that is over.
    pub(crate) fn run(mut self, players: &str) -> Result<Option<Vec<Move>>> {
        self.greet(players)?;
        self.show_position()?;
        loop {
            let turn = self.state.turn();
            let prompt = match self.state.next() {
                Next::Guess => format!("Guess {turn}> "),
                Next::Answer(guess) => {
                    format!("Guess {turn} is {}. Answer> ", self.board.notation.write(guess))
                }
                // The further moves of a game from elsewhere may contradict the one code that is left.
                Next::Over(Ending::Known(_)) if self.checks_a_game() && self.console.has_more_input() => {
                    format!("Guess {turn}> ")
                }
                Next::Think => {
                    self.think()?;
                    continue;
                }
                Next::Over(ending) => {
                    self.conclude(ending)?;
                    return Ok(Some(self.state.position().moves().to_vec()));
                }
            };
            let Some(line) = self.console.ask(&prompt)? else {
                self.console.say("The input has ended, and the game with it.")?;
                return Ok(None);
            };
            match line.and_then(|line| self.handle_line(&line)).map_err(|error| self.give_tip(error)) {
                Ok(Continue(())) => {}
                Ok(Break(())) => return Ok(None),
                Err(Error::Invalid(fault)) => self.console.say_error(&fault)?,
                Err(error) => return Err(error),
            }
        }
    }

    fn checks_a_game(&self) -> bool {
        self.state.person_guesses() && self.state.person_answers()
    }

    fn greet(&self, players: &str) -> Result<()> {
        self.console.say(self.board.rules())?;
        self.console.say(players)?;
        if self.state.person_guesses() || self.state.person_answers() {
            self.console.say(self.how_to_move())?;
            self.console.say("You can also type undo, hint, show COUNT, help or quit.")
        } else if let Some(secret) = self.state.secret() {
            self.console.say(format_args!("The secret is {}.", self.board.code(secret)))
        } else {
            Ok(())
        }
    }

    fn how_to_move(&self) -> String {
        let example = self.board.notation.write(self.board.cell.code_at(0));
        let answer = self.board.answer_form();
        match (self.state.person_guesses(), self.state.person_answers()) {
            (true, true) => format!("Type each guess, like {example}, then its {answer}."),
            (true, false) => format!("Type a guess, like {example}."),
            _ => format!("Think of a code. Answer each guess with {answer}."),
        }
    }

    fn think(&mut self) -> Result<()> {
        let before = self.state.turn();
        self.state.think(self.run_search)?;
        if self.state.turn() < before && self.state.next() != Next::Think {
            let turn = self.state.turn();
            self.console.say(format_args!(
                "The bot does not repeat its guesses, so the game is back at turn {turn}."
            ))?;
        }
        if self.state.turn() == before { Ok(()) } else { self.show_position() }
    }

    fn handle_line(&mut self, line: &str) -> Result<ControlFlow<()>> {
        match Command::read(line, self.board.notation)? {
            None => self.make_move(line)?,
            Some(Command::Undo) => self.undo()?,
            Some(Command::Hint) => self.hint()?,
            Some(Command::Show(count)) => self.show_allowed(count.unwrap_or(self.setup.show.max(1)))?,
            Some(Command::Help) => self.help()?,
            Some(Command::Quit) => {
                let secret =
                    self.state.secret().map(|secret| format!(" The secret was {}.", self.board.code(secret)));
                self.console.say(format_args!("Goodbye.{}", secret.unwrap_or_default()))?;
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    fn make_move(&mut self, line: &str) -> Result<()> {
        let before = self.state.turn();
        let made = match self.state.next() {
            Next::Answer(_) if line.is_empty() => {
                invalid!("the line is empty; give {}", self.board.answer_form())
            }
            Next::Answer(guess) => self.state.answer(guess, self.board.cell.parse_answer(line)?),
            _ if self.state.person_answers() && line.contains(':') => self.enter_moves(line),
            _ => self.read_code(line).map(|guess| self.state.guess(guess)),
        };
        if self.state.turn() != before {
            self.show_position()?;
        }
        made
    }

    /// Moves as a games file holds them: `1 2 3 4:0B2W|2 1 5 6:1B2W`.
    fn enter_moves(&mut self, line: &str) -> Result<()> {
        let texts: Vec<&str> = line.split('|').filter(|text| !text.trim().is_empty()).collect();
        for (index, text) in texts.iter().enumerate() {
            if self.state.position().is_solved() {
                invalid!(
                    "the game goes on after the hit in turn {}; check its answers",
                    self.state.turn() - 1
                );
            }
            match (self.enter_move(text).map_err(|error| self.give_tip(error)), texts.len() - index - 1) {
                (Err(Error::Invalid(fault)), later @ 1..) => {
                    invalid!(
                        "in `{}`, {fault}.\nThe {} after it on the line did not count",
                        excerpt(text.trim()),
                        counted(later, "move")
                    )
                }
                (entered, _) => entered?,
            }
        }
        Ok(())
    }

    fn enter_move(&mut self, text: &str) -> Result<()> {
        let (guess, answer) = text.split_once(':').unwrap_or((text, ""));
        let guess = self.read_code(guess)?;
        let answer = self.board.cell.parse_answer(answer)?;
        self.state.guess(guess);
        self.state.answer(guess, answer)
    }

    fn read_code(&self, text: &str) -> Result<Code> {
        read_guess(self.board.cell, self.board.notation, text)
    }

    /// Takes any advice off `error`, and gives it away from the transcript.
    fn give_tip(&self, error: Error) -> Error {
        if let Error::Advised(_, advice) = error {
            notice(&(self.worded)("tip: keep to the rules of this game", Some(advice)));
        }
        error.without_advice()
    }

    fn undo(&mut self) -> Result<()> {
        let before = self.state.turn();
        let Some(guess) = self.state.undo() else { invalid!("there is nothing to undo: this is the start") };
        let what = if self.state.person_guesses() { "the guess" } else { "the answer to" };
        self.console.say(format_args!("Took back {what} {}.", self.board.code(guess)))?;
        if self.state.turn() == before { Ok(()) } else { self.show_position() }
    }

    fn hint(&mut self) -> Result<()> {
        let position = self.state.position();
        if let (Next::Answer(guess), Ok(allowed)) = (self.state.next(), position.try_allowed()) {
            let parts = allowed.parts(guess);
            let answers: Vec<String> =
                parts.iter().map(|(answer, size)| format!("{answer} ({size})")).collect();
            self.console.say(format_args!("Answers that fit (codes left): {}", answers.join(", ")))?;
        }
        match searched(self.run_search, |watch| hint(self.board, position, &mut self.reviewer, watch)) {
            Err(Error::Interrupted) => self.console.say("The hint is cancelled."),
            advice => self.console.say(advice?),
        }
    }

    fn help(&self) -> Result<()> {
        self.console.say(format_args!(
            "{}\nBlack (●) counts colours in the right place, white (○) those in a wrong place.\n\
             A code is allowed while it would have given every answer so far.\n\
             A guess's largest part is the most codes that its answer can leave.\n{}\n{HELP}",
            self.board.rules(),
            self.how_to_move()
        ))
    }

    fn show_position(&self) -> Result<()> {
        self.console.say("")?;
        if self.state.turn() > 1 {
            self.console.say(self.board.rows(self.state.game()))?;
        }
        if matches!(self.state.next(), Next::Over(_)) || self.board.cell.is_large() {
            return Ok(());
        }
        self.show_allowed(self.setup.show)
    }

    fn show_allowed(&self, count: usize) -> Result<()> {
        let (board, position, width) = (self.board, self.state.position(), self.console.width());
        let say = |line| self.console.say(line);
        if let Ok(allowed) = position.try_allowed() {
            return board.allowed(allowed.len(), allowed.iter(), count, width).try_for_each(say);
        }
        match searched(self.run_search, |watch| Sampler::all_if_few(position, watch)) {
            Err(Error::Interrupted) => self.console.say("The list is cancelled."),
            found => {
                let codes = found?;
                board.allowed(codes.len(), codes.into_iter(), count, width).try_for_each(say)
            }
        }
    }

    fn conclude(&self, ending: Ending) -> Result<()> {
        let turns = match (ending, self.state.game().known_after()) {
            (Ending::Known(_), Some(turns)) => turns as usize,
            _ => self.state.turn() - 1,
        };
        let guesses = counted(turns, "guess");
        self.console.say(match ending {
            Ending::Hit(code) => format!("Solved in {guesses}: the secret is {}.", self.board.code(code)),
            Ending::Known(code) => {
                format!("One code is left after {guesses}: the secret is {}.", self.board.code(code))
            }
            Ending::Lost(outcome) => format!("The breaker has lost after {guesses}: {outcome}."),
        })
    }
}
