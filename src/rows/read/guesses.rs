//! The guesses in one row: those of a whole game in `moves`, or a single one in `guess`.

use std::borrow::Cow;

use super::codes::{CodeReader, IllegalGuess};
use super::column::Column;
use super::fault::{Fault, fault};
use super::fields::Fields;
use super::own_lines::moves_as_we_write_them;
use super::spelling;
use crate::Error;
use crate::advice::Advice;
use crate::code::{Answer, Cell, Code, MAX_N, Notation, VariantOption};
use crate::game::{MAX_TURNS, Move};
use crate::rows::pairing::Name;

/// One turn as it was logged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LoggedGuess {
    pub code: Result<Code, Box<IllegalGuess>>,
    pub answer: Option<Answer>,
    /// The name and value of each column that is carried over.
    pub carried: Vec<(Name, String)>,
}

impl LoggedGuess {
    pub(crate) fn legal(guess: Code, answer: Option<Answer>) -> Self {
        Self { code: Ok(guess), answer, carried: Vec::new() }
    }

    /// What the turn told about the secret, if anything.
    pub(crate) fn made(&self) -> Option<Move> {
        let guess = self.code.as_ref().map_or_else(|illegal| illegal.code, |&code| Some(code))?;
        Some(Move { guess, answer: self.answer? })
    }

    pub(crate) fn illegal(&self) -> Option<&IllegalGuess> {
        self.code.as_ref().err().map(AsRef::as_ref)
    }
}

/// A guess and its answer, as text.
pub(super) type Written<'a> = (&'a str, Cow<'a, str>);

/// The column that holds a row's guesses.
pub(super) fn column_of(fields: &Fields<'_>) -> Column {
    if fields.header.has_a_row_for_each_guess() { Column::Guess } else { Column::Moves }
}

#[inline]
pub(super) fn read(fields: &Fields<'_>, cell: Cell, codes: &CodeReader) -> Result<Vec<LoggedGuess>, Fault> {
    let column = column_of(fields);
    if column == Column::Moves
        && codes.notation == Notation::Colours
        && let Some(moves) = moves_as_we_write_them(cell, fields.as_written(column))
    {
        return Ok(moves.into_iter().map(|made| LoggedGuess::legal(made.guess, Some(made.answer))).collect());
    }
    let written = written(fields);
    if written.len() > MAX_TURNS {
        fault!(column, "the game is past the limit of {MAX_TURNS} turns");
    }
    let read = |(guess, answer): Written<'_>| {
        let is_answered = !spelling::is_blank(&answer);
        let code = codes.read(cell, column, guess, column == Column::Guess && is_answered)?;
        let answer = match is_answered.then(|| cell.parse_answer(&answer)).transpose() {
            Ok(answer) => answer,
            // To an illegal guess, a referee may say anything.
            Err(_) if code.is_err() => None,
            Err(Error::Advised(cause, Advice::BlackOnly)) => {
                let variant = cell.variant().with(VariantOption::BlackOnly);
                fault!(column, "{cause}, or give the file the variant `{variant}`")
            }
            Err(cause) => fault!(column, "{cause}"),
        };
        if answer == Some(cell.hit())
            && !code.as_ref().is_ok_and(|&code| cell.rules().secrets.contains(code))
            && let Err(illegal) = codes.read(cell, Column::Secret, guess, true)?
        {
            fault!(column, "the hit is no secret of {cell}: {}", illegal.explained());
        }
        Ok(LoggedGuess { code, answer, carried: Vec::new() })
    };
    written.into_iter().map(read).collect()
}

/// Where `moves` has guesses alone, their answers are lists in `answer`, or in `black` and `white`.
#[inline]
pub(super) fn written<'a>(fields: &Fields<'a>) -> Vec<Written<'a>> {
    if column_of(fields) == Column::Guess {
        let [answer, black, white] = ANSWER_COLUMNS.map(|column| fields.as_written(column));
        return vec![(fields.as_written(Column::Guess), joined(answer, black, white))];
    }
    let Some(moves) = fields.text(Column::Moves) else { return Vec::new() };
    let lists = ANSWER_COLUMNS.map(|column| fields.text(column).map(items).unwrap_or_default());
    let n = fields.whole(Column::N, MAX_N as u64).ok().flatten().unwrap_or(0) as usize;
    let with_answer = |(turn, item)| {
        split_move(item, n).unwrap_or_else(|| {
            let [answer, black, white] = lists.each_ref().map(|list| list.get(turn).copied().unwrap_or(""));
            (item, joined(answer, black, white))
        })
    };
    items(moves).into_iter().enumerate().map(with_answer).collect()
}

const ANSWER_COLUMNS: [Column; 3] = [Column::Answer, Column::Black, Column::White];

/// Those of `[a, b]`, or of `a|b`.
fn items(text: &str) -> Vec<&str> {
    spelling::list(text).unwrap_or_else(|| text.split_terminator('|').collect())
}

/// Splits `1234:0B2W`, `[[1, 2, 3, 4], [0, 2]]` or `["1234", 0, 2]`, but not a guess of `n` colours.
fn split_move(item: &str, n: usize) -> Option<Written<'_>> {
    if let Some((guess, answer)) = item.rsplit_once(':') {
        return Some((guess.trim(), answer.trim().into()));
    }
    let values = spelling::list(item)?;
    // A code of one or two pegs looks like a colour, so there only the length tells.
    if values.iter().all(|value| may_be_a_colour(value)) && (n > 2 || values.len() <= n) {
        return None;
    }
    match values[..] {
        [guess, answer] => Some((guess, answer.into())),
        [guess, black, white] => Some((guess, joined("", black, white))),
        _ => None,
    }
}

/// Such as `A`, `12` or `3.0`.
fn may_be_a_colour(text: &str) -> bool {
    let text = text.strip_suffix(".0").unwrap_or(text);
    text.chars().count() <= 1 || (text.len() == 2 && text.parse::<i8>().is_ok())
}

/// An answer as one text, from whichever columns hold it.
fn joined<'a>(answer: &'a str, black: &str, white: &str) -> Cow<'a, str> {
    if spelling::is_blank(black) {
        return answer.into();
    }
    let pegs = |text: &str| spelling::whole(text, 99).map_or(text.to_owned(), |pegs| pegs.to_string());
    if spelling::is_blank(white) {
        format!("{}B", pegs(black)).into()
    } else {
        format!("{}B{}W", pegs(black), pegs(white)).into()
    }
}
