//! Holding a game's guesses and columns against each other.

use super::column::Column;
use super::fault::{Fault, fault};
use super::guesses::LoggedGuess;
use super::logged_game::LoggedGame;
use crate::code::Code;
use crate::game::{Move, Outcome, Start};
use crate::rows::game::GameRow;
use crate::strategy::MakerName;

impl LoggedGame {
    /// Fails if the game contradicts itself. Answers that it leaves out are taken from its secret.
    pub(crate) fn check_guesses(&mut self) -> Result<(), Fault> {
        if let Some(fault) = self.fault.take() {
            return Err(fault);
        }
        let (cell, column, turns) = (self.row.pairing.cell, self.column, self.guesses.len());
        for (guess, turn) in self.guesses.iter_mut().zip(1..) {
            if let (Ok(code), None, Some(secret)) = (&guess.code, guess.answer, self.row.secret) {
                guess.answer = Some(cell.answer(*code, secret));
            }
            if turn < turns && guess.code.is_ok() && guess.answer.is_none() {
                fault!(column, "turn {turn} has no answer");
            }
            if turn < turns && guess.answer == Some(cell.hit()) {
                fault!(column, "the game goes on after the hit in turn {turn}");
            }
        }
        let hit = self.guesses.last().and_then(LoggedGuess::made).filter(|_| self.has_hit());
        match (self.row.secret, hit) {
            (Some(secret), _) => self.check_answers(secret)?,
            // If no code fits the answers before the hit, the fault lies among those.
            (None, Some(hit)) => self
                .check_answers(hit.guess)
                .map_err(|fault| self.check_some_code_fits(turns - 1).err().unwrap_or(fault))?,
            (None, None) => self.check_some_code_fits(turns)?,
        }
        self.row.secret = self.row.secret.or(hit.map(|hit| hit.guess));
        // Logs differ in whether they count an illegal guess.
        let legal = self.guesses.iter().filter(|guess| guess.code.is_ok()).count();
        match self.row.turns {
            Some(stated) if hit.is_some() && !(legal..=turns).contains(&(stated as usize)) => {
                fault!(Column::Turns, "it is {stated}, but the moves give {turns}; correct one")
            }
            _ => Ok(()),
        }
    }

    /// The turns that told something, with their numbers.
    pub(super) fn moves(&self) -> impl Iterator<Item = (Move, usize)> {
        self.guesses.iter().zip(1..).filter_map(|(guess, turn)| Some((guess.made()?, turn)))
    }

    /// As its file writes it.
    fn written(&self, code: Code) -> String {
        self.notation.as_deref().copied().unwrap_or_default().write(code)
    }

    fn shown(&self, made: Move) -> String {
        format!("`{}:{}`", self.written(made.guess), made.answer)
    }

    fn check_answers(&self, secret: Code) -> Result<(), Fault> {
        for (made, turn) in self.moves() {
            let truth = self.row.pairing.cell.answer(made.guess, secret);
            if made.answer != truth {
                let (made, secret) = (self.shown(made), self.written(secret));
                fault!(
                    self.column,
                    "turn {turn} is {made}, but the secret {secret} answers {truth}; correct one"
                );
            }
        }
        Ok(())
    }

    /// Of the first so many `turns`. In a large cell, where a search for a code could take seconds for
    /// each game, each answer is checked only by itself.
    fn check_some_code_fits(&self, turns: usize) -> Result<(), Fault> {
        let cell = self.row.pairing.cell;
        let moves: Vec<(Move, usize)> = self.moves().filter(|&(_, turn)| turn <= turns).collect();
        let fits_up_to = |last: usize| {
            let mut moves = moves.iter().filter(|&&(_, turn)| turn <= last).map(|&(made, _)| made);
            if cell.is_large() {
                // An illegal guess may get an answer that no legal one could.
                return moves.all(|made| cell.rules().admits(made.answer) || !cell.contains(made.guess));
            }
            Start { moves: moves.collect(), next_guess: None }.codes(cell) > 0
        };
        if fits_up_to(turns) {
            return Ok(());
        }
        let (made, turn) = moves[moves.partition_point(|&(_, turn)| fits_up_to(turn))];
        fault!(self.column, "turn {turn} is {}, but no code fits the answers up to there", self.shown(made))
    }
}

impl GameRow {
    /// Fails if a value cannot be true of this game.
    #[inline]
    pub(super) fn check(&self) -> Result<(), Fault> {
        if *self.pairing.maker == *MakerName::Every.name()
            && self.game.is_some_and(|game| game >= self.pairing.cell.size() as u64)
        {
            fault!(
                Column::Game,
                "against `every` this is the secret's rank from 0, and there is no such rank"
            );
        }
        match self.turns {
            _ if self.outcome != Outcome::Solved => Ok(()),
            None if self.known_after.is_some() => Ok(()),
            None => fault!(Column::Turns, "a solved game needs its turns; fill them in, or set `outcome`"),
            Some(0) => fault!(Column::Turns, "a solved game takes at least 1 turn"),
            turns if self.known_after > turns => fault!(Column::KnownAfter, "it cannot be more than `turns`"),
            turns if self.outside_guesses > turns => {
                fault!(Column::OutsideGuesses, "it cannot be more than `turns`")
            }
            _ => Ok(()),
        }
    }
}
