//! What the targets in `fuzz/` check: nothing panics, a refusal is one line, and whatever is
//! accepted reads back the same once it is written. It is public only under `cfg(fuzzing)`.

use std::fmt::{Debug, Display};
use std::io::Cursor;
use std::str::FromStr;

use crate::code::{Answer, Cell, Notation, Variant};
use crate::game::MAX_TURNS;
use crate::plan::Numbers;
use crate::rows::{Format, Reader, Row, hours_in, render};
use crate::search::Tree;
use crate::stats::Evidence;
use crate::strategy::{BreakerName, MakerName};
use crate::{Error, Result};

/// Codes in both notations, and answers.
pub fn codes(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    reads_back::<Answer>(&text);
    for (n, k, variant) in [(1, 16, Variant::Distinct), (4, 10, Variant::Distinct), (3, 12, Variant::Repeats)]
    {
        let cell = Cell::new(n, k, variant).unwrap();
        for notation in [Notation::Colours].into_iter().chain((k <= 10).then_some(Notation::Digits)) {
            if let Some(code) = accepted(notation.read(cell, &text)) {
                assert!(cell.contains(code));
                assert_eq!(notation.read(cell, &notation.write(code)).unwrap(), code);
            }
        }
    }
}

/// Lists of numbers.
pub fn lists(data: &[u8]) {
    reads_back::<Numbers>(&String::from_utf8_lossy(data));
}

/// Names of breakers and makers.
pub fn names(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    reads_back::<BreakerName>(&text);
    reads_back::<MakerName>(&text);
}

/// CSV files of every kind, and the figures that are computed from them.
pub fn csv(data: &[u8]) {
    accepted(hours_in("hours.csv", Cursor::new(data.to_vec())));
    for row in accepted(rows(data)).unwrap_or_default() {
        let text = written(row);
        let [again] = rows(text.as_bytes()).unwrap().try_into().unwrap();
        assert_eq!(written(again), text);
    }
    let Some(evidence) = accepted(Evidence::from_csv(data)) else { return };
    assert!(!format!("{:?}", evidence.verdict(evidence.usual_measure()).unwrap()).contains("NaN"));
    evidence.leaderboards(evidence.usual_measure());
    if let [a, .., b] | [a @ b] = evidence.breakers()[..] {
        let rows = evidence.compare(&[a], b).unwrap();
        evidence.caveats(&rows, &[a, b]);
        serde_json::from_str::<serde_json::Value>(&render(&rows, Format::Json)).unwrap();
    }
}

/// JSON trees.
pub fn trees(data: &[u8]) {
    let Some(tree) = accepted(Tree::read(data)) else { return };
    let secrets = tree.start().allowed(tree.cell());
    assert!(secrets.into_iter().all(|secret| tree.play(secret, MAX_TURNS).unwrap().turns().is_some()));
    assert_eq!(Tree::read(tree.to_json().as_bytes()).unwrap(), tree);
}

fn rows(data: &[u8]) -> Result<Vec<Row>> {
    let mut reader = Reader::new("fuzz.csv", Cursor::new(data.to_vec()))?;
    std::iter::from_fn(|| reader.next_row().transpose()).collect()
}

fn written(row: Row) -> String {
    match row {
        Row::Game(row) => render(&[row], Format::Csv),
        Row::Summary(row) => render(&[*row], Format::Csv),
        Row::Comparison(row) => render(&[*row], Format::Csv),
        Row::Optimum(row) => render(&[*row], Format::Csv),
    }
}

fn reads_back<T: FromStr<Err = Error> + Display + Debug + PartialEq>(text: &str) {
    if let Some(value) = accepted(text.parse::<T>()) {
        assert_eq!(value.to_string().parse::<T>().unwrap(), value);
    }
}

fn accepted<T>(result: Result<T>) -> Option<T> {
    result.inspect_err(|error| assert!(!error.to_string().contains(char::is_control), "{error:?}")).ok()
}

#[cfg(test)]
mod tests {
    use proptest::sample::Index;

    use super::*;
    use crate::code::testing::seeded;

    type Target = fn(&[u8]);

    const SAMPLES: &[(Target, &[u8])] = &[
        (codes, b"3 5 1 10"),
        (codes, b"1B2W"),
        (lists, b"2..=4,7,9-12"),
        (names, b"minimax:any:shuffle-7"),
        (csv, include_bytes!("../tests/data/format-1/games.csv")),
        (csv, include_bytes!("../tests/data/format-1/summary.csv")),
        (csv, include_bytes!("../tests/data/format-1/comparison.csv")),
        (csv, include_bytes!("../tests/data/format-1/optimum.csv")),
        (csv, include_bytes!("../tests/data/format-1/hours.csv")),
        (trees, include_bytes!("../tests/data/format-1/tree.json")),
    ];

    proptest::proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn samples_with_a_wrong_byte_or_cut_off_pass_the_checks(place: Index, byte in 0..=0x90_u8) {
            for (target, sample) in SAMPLES {
                let (mut changed, place) = (sample.to_vec(), place.index(sample.len()));
                changed[place] = byte;
                target(&changed);
                target(&sample[..place]);
            }
        }
    }
}
