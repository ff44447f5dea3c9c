//! Playing a logged game again, to fill in the columns that it lacks.

use rustc_hash::FxHashMap;

use super::column::Column;
use super::fault::{Fault, fault};
use super::logged_game::LoggedGame;
use crate::code::Cell;
use crate::game::{Move, Outcome, Position, is_allowed_guess};
use crate::rows::game::GameRow;

const MOST_GAMES_KEPT: usize = 20_000;

/// Makes rows of the games of one file.
#[derive(Default)]
pub(super) struct Replayer {
    /// The positions of the latest game, from the empty board on. The next game often begins alike.
    positions: Vec<Position>,
    /// For some earlier games of that cell. A breaker without chance plays the same ones over and over.
    moves_until_known: FxHashMap<Vec<Move>, Option<usize>>,
}

impl Replayer {
    /// Fills in the row of a game with guesses. Fails if they contradict a column, or each other.
    /// Returns whether its breaker went on guessing when the code was known.
    pub(super) fn complete(&mut self, game: &mut LoggedGame) -> Result<bool, Fault> {
        // Its answer would be an advantage over those who kept to the rules.
        let answered = game.guesses.iter().zip(1..).filter(|(guess, _)| guess.answer.is_some());
        if let Some((illegal, turn)) =
            answered.filter_map(|(guess, turn)| Some((guess.illegal()?, turn))).next()
        {
            fault!(game.column, "turn {turn} is {}", illegal.explained());
        }
        game.check_guesses()?;
        let (moves, turn_numbers): (Vec<Move>, Vec<usize>) = game.moves().unzip();
        let (turns, has_hit) = (game.guesses.len(), game.has_hit());
        let illegal = game.guesses.iter().filter(|guess| guess.code.is_err()).count();
        let row = &mut game.row;
        if illegal > 0 {
            (row.turns, row.known_after, row.outside_guesses) = (None, None, None);
        }
        let outside =
            (0..moves.len()).filter(|&index| !is_allowed_guess(row.pairing.cell, &moves, index)).count();
        settle(Column::OutsideGuesses, &mut row.outside_guesses, outside + illegal)?;

        let moves_until_known = self.moves_until_known(row.pairing.cell, &moves);
        let known_after = moves_until_known.map(|moves| turn_numbers[..moves].last().copied().unwrap_or(0));
        if row.outcome == Outcome::Solved {
            match known_after {
                _ if has_hit => row.turns = Some(turns as u32),
                Some(known_after) if row.turns.is_none() && (known_after == turns || game.states_outcome) => {
                }
                _ if game.states_outcome || row.turns.is_some_and(|stated| stated as usize != turns) => {
                    fault!(game.column, "the moves do not reach the hit; the row may have been cut off")
                }
                _ => row.lose(),
            }
            if let Some(known_after) = known_after.filter(|_| row.outcome == Outcome::Solved) {
                settle(Column::KnownAfter, &mut row.known_after, known_after)?;
            }
        }
        // A row's moves cannot hold an illegal guess.
        row.moves = if illegal == 0 { moves } else { Vec::new() };
        Ok(known_after.is_some_and(|known_after| known_after < turns))
    }

    /// The number of moves after which one code is left. A large cell has no such measure.
    fn moves_until_known(&mut self, cell: Cell, moves: &[Move]) -> Option<usize> {
        if cell.is_large() {
            return None;
        }
        if self.positions.first().is_none_or(|start| start.cell() != cell) {
            *self = Self { positions: vec![Position::start(cell)], ..Self::default() };
        }
        if let Some(&known) = self.moves_until_known.get(moves) {
            return known;
        }
        let known = self.narrow_down(moves);
        if self.moves_until_known.len() == MOST_GAMES_KEPT {
            self.moves_until_known.clear();
        }
        self.moves_until_known.insert(moves.to_vec(), known);
        known
    }

    fn narrow_down(&mut self, moves: &[Move]) -> Option<usize> {
        let latest_moves = self.positions[self.positions.len() - 1].moves();
        let shared = latest_moves.iter().zip(moves).take_while(|(old, new)| old == new).count();
        self.positions.truncate(shared + 1);
        for turn in 0..=moves.len() {
            if turn > shared {
                self.positions.push(self.positions[turn - 1].after(moves[turn - 1]));
            }
            if self.positions[turn].allowed().len() == 1 {
                return Some(turn);
            }
        }
        None
    }
}

/// Fills in a missing value, and refuses a wrong one.
fn settle(column: Column, value: &mut Option<u32>, replayed: usize) -> Result<(), Fault> {
    let stated = *value.get_or_insert(replayed as u32);
    if stated as usize != replayed {
        fault!(column, "it is {stated}, but the moves give {replayed}; correct one");
    }
    Ok(())
}

impl GameRow {
    /// Makes it a game that ran out of turns.
    pub(super) fn lose(&mut self) {
        (self.outcome, self.turns, self.known_after) = (Outcome::TurnLimit, None, None);
    }
}
