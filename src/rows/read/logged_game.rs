//! A game as a file states it, before its guesses are held against its other columns.

use super::codes::CodeReader;
use super::column::Column;
use super::fault::{Fault, fault};
use super::fields::Fields;
use super::guesses::{self, LoggedGuess};
use super::names::{Names, read_name};
use super::spelling;
use crate::code::{Cell, Code, Notation};
use crate::game::Outcome;
use crate::rows::game::GameRow;
use crate::rows::pairing::Name;
use crate::text::excerpt;

#[derive(Clone, Debug)]
pub(crate) struct LoggedGame {
    /// Without moves.
    pub row: GameRow,
    pub guesses: Vec<LoggedGuess>,
    pub states_outcome: bool,
    pub states_variant: bool,
    /// How its file writes codes, if it has guesses.
    pub(super) notation: Option<Box<Notation>>,
    /// Where it begins.
    pub line: u64,
    /// That of its guesses.
    pub(super) column: Column,
    /// Why its rows, if it has several, are not those of one game.
    pub(super) fault: Option<Fault>,
}

impl LoggedGame {
    #[inline]
    pub(super) fn read(fields: &Fields<'_>, names: &mut Names, codes: &CodeReader) -> Result<Self, Fault> {
        let pairing = names.pairing_of_game(fields)?;
        let is_large = names.is_of_a_large_cell;
        let secret = secret(fields, pairing.cell, codes)?;
        let guesses = guesses::read(fields, pairing.cell, codes)?;
        let stated_outcome = outcome(fields, !guesses.is_empty())?;
        let outcome = stated_outcome.unwrap_or(Outcome::Solved);
        let if_solved = |turns: Option<u32>| turns.filter(|_| outcome == Outcome::Solved);
        let (game, id) = number_or_id(fields)?;
        let known_after = if_solved(fields.turns(Column::KnownAfter)?);
        let row = GameRow {
            pairing,
            seed: fields.whole(Column::Seed, u64::MAX)?,
            game,
            id,
            secret,
            outcome,
            turns: if_solved(fields.turns(Column::Turns)?),
            known_after: known_after.filter(|_| !is_large),
            outside_guesses: fields.turns(Column::OutsideGuesses)?,
            moves: Vec::new(),
        };
        Ok(Self {
            row,
            notation: (!guesses.is_empty()).then(|| Box::new(codes.notation)),
            guesses,
            states_outcome: stated_outcome.is_some(),
            states_variant: fields.text(Column::Variant).is_some(),
            line: fields.line,
            column: guesses::column_of(fields),
            fault: None,
        })
    }

    /// Whether its last guess hit the secret.
    pub(crate) fn has_hit(&self) -> bool {
        self.guesses.last().is_some_and(|last| last.answer == Some(self.row.pairing.cell.hit()))
    }

    /// Places `fault` in `file`, and names the game.
    pub(crate) fn error(&self, file: &str, fault: Fault) -> crate::Error {
        let name = self.row.id.as_deref().map(excerpt).or(self.row.game.map(|game| game.to_string()));
        fault.after(name.map_or(String::new(), |name| format!("in game {name}, "))).in_line(file, self.line)
    }
}

#[inline]
fn secret(fields: &Fields<'_>, cell: Cell, codes: &CodeReader) -> Result<Option<Code>, Fault> {
    let Some(text) = fields.text(Column::Secret) else { return Ok(None) };
    match codes.read(cell, Column::Secret, text, true)? {
        Ok(secret) => Ok(Some(secret)),
        Err(illegal) => fault!(Column::Secret, "{}", illegal.explained()),
    }
}

/// `7.0` and `7e+05` are numbers as programs write them, but `007` and `7e5` are ids.
#[inline]
fn number_or_id(fields: &Fields<'_>) -> Result<(Option<u64>, Option<Name>), Fault> {
    let Some(text) = fields.text(Column::Game) else { return Ok((None, None)) };
    let is_padded = matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
    let is_hexadecimal = text.contains(['e', 'E']) && !text.contains('+');
    match spelling::whole(text, u64::MAX - 1) {
        Ok(number) if !is_padded && !is_hexadecimal => Ok((Some(number), None)),
        _ => Ok((None, Some(read_name(Column::Game, text)?.into()))),
    }
}

/// All columns that speak of the outcome must agree on whether the game was solved. A word that is
/// not known is left to the moves to settle, if there are any.
#[inline]
fn outcome(fields: &Fields<'_>, has_moves: bool) -> Result<Option<Outcome>, Fault> {
    let mut stated: Option<Outcome> = None;
    for column in [Column::Outcome, Column::Result, Column::Success, Column::Failed] {
        let Some(word) = fields.text(column) else { continue };
        let outcome = match column {
            Column::Failed => spelling::flag(word).ok().map(|has_failed| spelling::outcome_of(!has_failed)),
            _ => spelling::outcome(word),
        };
        match (outcome, stated) {
            (None, _) if has_moves => {}
            (None, _) => fault!(
                column,
                "`{}` does not say whether the game was won; write `solved` or `failed`, \
                 or ignore the column with --column {}=",
                excerpt(word),
                fields.header.place_of(column).map_or("", |place| &fields.header.names[place])
            ),
            (Some(outcome), Some(stated)) if (outcome == Outcome::Solved) != (stated == Outcome::Solved) => {
                fault!(column, "it contradicts the outcome `{stated}`; correct one")
            }
            _ => stated = stated.or(outcome),
        }
    }
    Ok(stated)
}
