//! The lines of a games file, of which a sweep writes millions a second.
//!
//! Handing each field to the `csv` crate would take as long as playing the game. So the crate
//! writes the pairing, which holds all text that may need quotes, once for a run of rows. What
//! follows it is digits and our own words, and is appended as it is.

use super::format::push_line;
use super::pairing::Pairing;
use crate::code::Code;
use crate::game::Move;

/// Remembers how the latest line began.
#[derive(Default)]
pub(super) struct GameLines(Option<(Pairing, Vec<u8>)>);

impl GameLines {
    /// The pairing's fields, without a line end.
    pub(super) fn start(&mut self, pairing: &Pairing) -> &[u8] {
        self.0.take_if(|(latest, _)| latest != pairing);
        &self.0.get_or_insert_with(|| (pairing.clone(), fields_of(pairing))).1
    }
}

fn fields_of(pairing: &Pairing) -> Vec<u8> {
    let (mut values, mut line) = (Vec::new(), Vec::new());
    pairing.push_values(&mut values);
    push_line(&values, &mut line);
    line.pop();
    line
}

#[inline]
pub(super) fn push_count(count: Option<u64>, line: &mut Vec<u8>) {
    line.push(b',');
    if let Some(count) = count {
        push_digits(count, line);
    }
}

#[inline]
fn push_digits(number: u64, line: &mut Vec<u8>) {
    if number < 10 {
        line.push(b'0' + number as u8);
    } else {
        line.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }
}

pub(super) fn push_code(code: Code, line: &mut Vec<u8>) {
    for colour in code.colours() {
        push_digits(colour.into(), line);
        line.push(b' ');
    }
    line.pop();
}

/// Writes `1 2 3 4:0B2W|2 1 5 6:1B2W`.
pub(super) fn push_moves(moves: &[Move], line: &mut Vec<u8>) {
    for (index, made) in moves.iter().enumerate() {
        if index > 0 {
            line.push(b'|');
        }
        push_code(made.guess, line);
        line.push(b':');
        push_digits(made.answer.black.into(), line);
        line.push(b'B');
        if let Some(white) = made.answer.told_white() {
            push_digits(white.into(), line);
            line.push(b'W');
        }
    }
}
