//! The rows of a games file.

use super::format::Value;
use super::game_lines::{push_code, push_count, push_moves};
use super::pairing::{Name, Pairing};
use super::write::{CsvWriter, Record};
use crate::code::Code;
use crate::game::{Move, Outcome};

/// One game. What a file from another program does not say is `None`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameRow {
    /// The cell and the players.
    pub pairing: Pairing,
    /// `None` for a pair with nothing random in it.
    pub seed: Option<u64>,
    /// The game's number from 0; against `every`, the secret's rank.
    pub game: Option<u64>,
    /// What another program calls the game, if that is no number.
    pub id: Option<Name>,
    /// The secret, or the code that the adversary ended on.
    pub secret: Option<Code>,
    /// How the game ended.
    pub outcome: Outcome,
    /// Guesses up to and including the hit; `None` for a failed game.
    pub turns: Option<u32>,
    /// Guesses until one allowed code was left; `None` for a failed game.
    pub known_after: Option<u32>,
    /// Guesses that were not allowed when made.
    pub outside_guesses: Option<u32>,
    /// Empty unless moves were recorded.
    pub moves: Vec<Move>,
}

impl GameRow {
    /// Rows of a file are sorted by this.
    pub(crate) fn key(&self) -> (&Pairing, Option<u64>, Option<u64>, Option<&str>) {
        (&self.pairing, self.seed, self.game, self.id.as_deref())
    }

    /// Whether it has a number or an id, by which a copy of it is known.
    pub(crate) fn is_numbered(&self) -> bool {
        self.game.is_some() || self.id.is_some()
    }

    /// With the values of `other` in the columns that a file may leave out, where it has none.
    pub(crate) fn completed_by(&self, other: &Self) -> Self {
        Self {
            secret: self.secret.or(other.secret),
            known_after: self.known_after.or(other.known_after),
            outside_guesses: self.outside_guesses.or(other.outside_guesses),
            moves: if self.moves.is_empty() { &other.moves } else { &self.moves }.clone(),
            ..self.clone()
        }
    }
}

impl Record for GameRow {
    const COLUMNS: &[&str] = &[
        "n",
        "k",
        "variant",
        "maker",
        "breaker",
        "seed",
        "game",
        "secret",
        "outcome",
        "turns",
        "known_after",
        "outside_guesses",
        "moves",
    ];

    fn push_values(&self, values: &mut Vec<Value>) {
        self.pairing.push_values(values);
        values.extend([
            Value::count(self.seed),
            self.id.as_ref().map_or(Value::count(self.game), Value::text),
            self.secret.map_or(Value::Empty, Value::Code),
            Value::Word(self.outcome.name()),
            Value::count(self.turns.map(u64::from)),
            Value::count(self.known_after.map(u64::from)),
            Value::count(self.outside_guesses.map(u64::from)),
            if self.moves.is_empty() { Value::Empty } else { Value::Moves(self.moves.clone()) },
        ]);
    }

    fn push_quickly(&self, CsvWriter { bytes: line, games }: &mut CsvWriter) -> bool {
        if self.id.is_some() {
            return false;
        }
        line.extend_from_slice(games.start(&self.pairing));
        push_count(self.seed, line);
        push_count(self.game, line);
        line.push(b',');
        if let Some(secret) = self.secret {
            push_code(secret, line);
        }
        line.push(b',');
        line.extend_from_slice(self.outcome.name().as_bytes());
        for count in [self.turns, self.known_after, self.outside_guesses] {
            push_count(count.map(u64::from), line);
        }
        line.push(b',');
        push_moves(&self.moves, line);
        line.push(b'\n');
        true
    }
}

#[cfg(test)]
mod tests {
    use proptest::option::of as maybe;
    use proptest::prelude::*;
    use strum::VariantArray;

    use super::*;
    use crate::code::testing::{cell_and_codes, seeded};
    use crate::rows::format::push_line;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn lines_are_those_of_the_csv_crate(
            (cell, codes) in cell_and_codes(1 << 24, 4),
            breakers in ["[a=,\" é]{1,4}", "[a=,\" é]{1,4}"],
            numbers in [maybe(0..u64::MAX), maybe(0..20_u64)],
            counts in [maybe(0..1000_u32), maybe(0..20_u32), maybe(0..20_u32)],
            outcome in prop::sample::select(Outcome::VARIANTS),
            turns in 0..4_usize,
        ) {
            let mut writer = CsvWriter::new();
            let made = |&guess| Move { guess, answer: cell.answer(guess, codes[0]) };
            for breaker in breakers {
                let row = GameRow {
                    pairing: Pairing { cell, maker: "random".into(), breaker: breaker.into() },
                    seed: numbers[0],
                    game: numbers[1],
                    id: None,
                    secret: (turns > 0).then_some(codes[3]),
                    outcome,
                    turns: counts[0],
                    known_after: counts[1],
                    outside_guesses: counts[2],
                    moves: codes[4 - turns..].iter().map(made).collect(),
                };
                let (mut theirs, mut values) = (Vec::new(), Vec::new());
                prop_assert!(row.push_quickly(&mut writer));
                let ours = std::mem::take(&mut writer.bytes);
                row.push_values(&mut values);
                push_line(&values, &mut theirs);
                prop_assert_eq!(String::from_utf8(ours), String::from_utf8(theirs));
            }
        }
    }
}
