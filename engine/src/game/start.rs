//! The position that an evaluation or a search starts from.

use std::fmt;

use itertools::Itertools;

use super::Move;
use crate::code::{Cell, Code, CodeSet, Notation, members};

/// Some moves, and perhaps a guess that must be played next. The default is the empty board.
///
/// Figures count from the last answer on, over the codes that are still allowed.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Start {
    pub moves: Vec<Move>,
    pub next_guess: Option<Code>,
}

impl Start {
    pub fn is_empty_board(&self) -> bool {
        self.moves.is_empty() && self.next_guess.is_none()
    }

    pub fn is_solved(&self, cell: Cell) -> bool {
        self.moves.last().is_some_and(|last| last.answer == cell.hit())
    }

    /// As [`Display`](fmt::Display) writes it, in any notation.
    pub fn text(&self, notation: Notation) -> String {
        let moves = self.moves.iter().map(|made| format!("{}:{}", notation.write(made.guess), made.answer));
        moves.chain(self.next_guess.map(|guess| notation.write(guess))).join("|")
    }

    /// Those of the moves, and then the next one.
    pub fn guesses(&self) -> impl Iterator<Item = Code> {
        self.moves.iter().map(|made| made.guess).chain(self.next_guess)
    }

    pub fn without_next_guess(&self) -> Self {
        Self { moves: self.moves.clone(), next_guess: None }
    }

    /// Whether `code` is a secret of `cell` that would have given every answer.
    pub fn allows(&self, cell: Cell, code: Code) -> bool {
        cell.rules().secrets.contains(code) && self.moves.iter().all(|made| made.allows(code))
    }

    /// The number of codes that the moves leave allowed.
    pub fn codes(&self, cell: Cell) -> usize {
        if self.moves.is_empty() { cell.size() } else { self.allowed(cell).len() }
    }

    /// The codes of `cell` that the moves leave allowed, lowest first. It builds them peg by peg
    /// and gives up on a prefix early, so that a small position of a huge cell is listed quickly.
    pub fn allowed(&self, cell: Cell) -> Vec<Code> {
        if self.moves.is_empty() {
            return cell.codes();
        }
        let mut allowed = Vec::new();
        self.extend(cell.rules().secrets, Code::EMPTY, &mut allowed);
        allowed
    }

    fn extend(&self, secrets: CodeSet, prefix: Code, allowed: &mut Vec<Code>) {
        if prefix.len() == secrets.n() {
            allowed.push(prefix);
            return;
        }
        let fitting = self.moves.iter().try_fold(secrets.next_pegs(prefix), |pegs, &made| {
            Some(pegs & fitting_pegs(prefix, made)).filter(|&pegs| pegs != 0)
        });
        for peg in members(fitting.unwrap_or(0)) {
            self.extend(secrets, prefix.push(peg), allowed);
        }
    }
}

/// The set of pegs after `prefix` with which a code may give the move's answer. For the last peg it is exact.
fn fitting_pegs(prefix: Code, Move { guess, answer }: Move) -> u16 {
    let later = guess.len() - prefix.len() - 1;
    // A peg adds one to a count if it is among the `adding` ones.
    let fitting = |so_far: usize, wanted: usize, adding: u16| {
        let if_in_reach =
            |count: usize, pegs| if (count..=count + later).contains(&wanted) { pegs } else { 0 };
        if_in_reach(so_far + 1, adding) | if_in_reach(so_far, !adding)
    };
    let by_black = fitting(prefix.matches(guess), answer.black.into(), 1 << guess.peg(prefix.len()));
    if answer.told_white().is_none() {
        return by_black;
    }
    by_black & fitting(prefix.common(guess), answer.common(), unmatched_pegs(guess, prefix))
}

/// The set of pegs that `guess` has more often than `prefix`.
fn unmatched_pegs(guess: Code, prefix: Code) -> u16 {
    if !guess.has_repeats() {
        return guess.colour_set() & !prefix.colour_set();
    }
    let (guessed, placed) = (guess.counts(), prefix.counts());
    let unmatched = guess.pegs().filter(|&peg| guessed[usize::from(peg)] > placed[usize::from(peg)]);
    unmatched.fold(0, |set, peg| set | 1 << peg)
}

/// Writes `1 2 3 4:0B2W|2 1 5 6`, as the column `moves` does.
impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text(Notation::Colours))
    }
}

#[cfg(any(test, feature = "testing"))]
impl Start {
    /// Reads what `Display` writes.
    pub fn written(cell: Cell, text: &str) -> Self {
        let mut start = Self::default();
        for word in text.split_terminator('|') {
            match word.split_once(':') {
                Some((guess, answer)) => {
                    start
                        .moves
                        .push(Move { guess: cell.parse(guess).unwrap(), answer: answer.parse().unwrap() });
                }
                None => start.next_guess = Some(cell.parse(word).unwrap()),
            }
        }
        start
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::testing::{cell_and_codes, plain_answer, seeded};

    proptest::proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn the_allowed_codes_are_those_that_give_every_answer((cell, codes) in cell_and_codes(5000, 3)) {
            let mut start = Start::default();
            let mut expected = cell.codes();
            for &guess in &codes[1..] {
                let answer = plain_answer(cell, guess, codes[0]);
                start.moves.push(Move { guess, answer });
                expected.retain(|&code| plain_answer(cell, guess, code) == answer);
                assert_eq!(start.allowed(cell), expected);
                assert_eq!(Start::written(cell, &start.to_string()), start);
            }
        }
    }
}
