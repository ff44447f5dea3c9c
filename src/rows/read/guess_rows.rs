//! Gathering games from a file with a row for each guess. The rows may come in any order.

use std::collections::HashMap;

use super::column::Column;
use super::fault::{Fault, fault};
use super::guesses::LoggedGuess;
use super::logged_game::LoggedGame;
use crate::game::MAX_TURNS;
use crate::order::sorted_by_key;
use crate::rows::pairing::{Name, Pairing};

/// The players, the seed, and the game's number or id.
type Key = (Pairing, Option<u64>, Option<u64>, Option<Name>);

#[derive(Default)]
pub(super) struct GuessRows {
    /// In the order in which they began.
    games: Vec<Gathered>,
    places: HashMap<Key, usize>,
}

struct Gathered {
    /// What its last turn so far says of the whole game.
    game: LoggedGame,
    last_turn: u32,
    guesses: Vec<(u32, LoggedGuess)>,
}

impl GuessRows {
    /// Takes a row, read as a game of one guess. Without a `turn`, it follows its game's earlier rows.
    pub(super) fn add(&mut self, mut logged: LoggedGame, turn: Option<u32>) -> Result<(), Fault> {
        let guesses = std::mem::take(&mut logged.guesses);
        let row = &logged.row;
        let key = (row.pairing.clone(), row.seed, row.game, row.id.clone());
        // Where games have no ids, one begins when the turns start again.
        let goes_on = |&place: &usize| row.is_numbered() || turn > Some(self.games[place].last_turn);
        let place = match self.places.get(&key).copied().filter(goes_on) {
            Some(place) => place,
            None => {
                self.places.insert(key, self.games.len());
                self.games.push(Gathered { game: logged.clone(), last_turn: 0, guesses: Vec::new() });
                self.games.len() - 1
            }
        };
        let gathered = &mut self.games[place];
        if gathered.guesses.len() == MAX_TURNS {
            fault!(Column::Guess, "the game is past the limit of {MAX_TURNS} turns");
        }
        let turn = turn.unwrap_or(gathered.last_turn + 1);
        gathered.guesses.extend(guesses.into_iter().map(|guess| (turn, guess)));
        gathered.take_columns(logged, turn);
        Ok(())
    }

    /// The games so far, which it then forgets.
    pub(super) fn finish(&mut self) -> Vec<LoggedGame> {
        let games = std::mem::take(self).games;
        let has_turn_0 = games.iter().flat_map(|game| &game.guesses).any(|&(turn, _)| turn == 0);
        games.into_iter().map(|game| game.in_order(u32::from(!has_turn_0))).collect()
    }
}

impl Gathered {
    fn take_columns(&mut self, logged: LoggedGame, turn: u32) {
        let game = &mut self.game;
        let secret = game.row.secret.or(logged.row.secret);
        if logged.row.secret.is_some_and(|other| Some(other) != secret) {
            game.fault = Some(Fault::new(Column::Secret, format!("line {} has another secret", logged.line)));
        }
        if turn >= self.last_turn {
            (game.row, game.states_outcome, self.last_turn) = (logged.row, logged.states_outcome, turn);
        }
        game.row.secret = secret;
    }

    /// A row that is given twice counts once.
    fn in_order(self, first_turn: u32) -> LoggedGame {
        let Self { mut game, guesses, .. } = self;
        let mut guesses = sorted_by_key(guesses, |&(turn, _)| turn);
        guesses.dedup_by(|(turn, guess), (other_turn, other)| {
            (turn, &guess.code, guess.answer) == (other_turn, &other.code, other.answer)
        });
        if let Some(((turn, _), expected)) = guesses.iter().zip(first_turn..).find(|(row, it)| row.0 != *it) {
            let cause = if *turn > expected {
                format!("turn {expected} has no row")
            } else {
                format!("turn {turn} has two rows that differ; give each game an id of its own")
            };
            game.fault = Some(Fault::new(Column::Turn, cause));
        }
        game.guesses = guesses.into_iter().map(|(_, guess)| guess).collect();
        game
    }
}
