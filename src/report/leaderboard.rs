//! Leaderboards as tables.

use itertools::Itertools;
use strum::VariantArray;

use crate::advice::{Advice, Wording};
use crate::code::Notation;
use crate::game::Measure;
use crate::rows::{Estimate, Format, Table, Value};
use crate::stats::{HardSecret, Leaderboard, Opponent, Place};
use crate::strategy::MakerName;
use crate::text::{duration, printable};

/// The hardest secrets that a terminal has room for.
const SECRETS_ON_TERMINAL: usize = 2;

/// One table for each leaderboard on a terminal, and one for all of them in the other formats.
/// Those are rows for programs, which keep colours from 1 whatever the `notation`.
pub(crate) fn render_leaderboards(
    leaderboards: &[Leaderboard],
    format: Format,
    notation: Notation,
    worded: Wording,
) -> String {
    if format == Format::Table {
        return leaderboards.iter().map(|leaderboard| for_terminal(leaderboard, notation, worded)).join("\n");
    }
    let measure = leaderboards.first().map_or(Measure::Turns, |leaderboard| leaderboard.measure);
    let header = format!(
        "n,k,variant,maker,rank,breaker,exact,games,failures,mean_{measure},ci95_{measure},max_turns,\
         above_optimum,above_allowed_optimum,seconds_per_game,hardest_secrets"
    );
    let places = leaderboards.iter().flat_map(|leaderboard| &leaderboard.places);
    Table::new(header.split(','), places.map(|place| all_values(place, measure))).render(format)
}

/// Writes `on uniform secrets`, or `against adversary`.
pub(super) fn opponent_phrase(opponent: &Opponent) -> String {
    match opponent {
        Opponent::UniformSecrets => "on uniform secrets".to_owned(),
        Opponent::Maker(maker) => format!("against {}", printable(&maker.name)),
    }
}

/// Writes `mean turns`, or `mean known-after`.
pub(super) fn mean_phrase(measure: Measure) -> String {
    format!("mean {}", measure.name().replace('_', "-"))
}

fn for_terminal(leaderboard: &Leaderboard, notation: Notation, worded: Wording) -> String {
    let Leaderboard { cell, opponent, measure, places } = leaderboard;
    let header = format!(
        "rank,breaker,{},basis,worst,failures,vs optimum,vs allowed optimum,time/game,hardest seen",
        mean_phrase(*measure)
    );
    let table =
        Table::new(header.split(','), places.iter().map(|place| terminal_values(place, *measure, notation)));
    let mut text = format!(
        "{cell}, {}\n{}",
        opponent_phrase(opponent),
        table.without_empty_columns().render(Format::Table)
    );
    if places.iter().any(|place| place.rank.is_none()) {
        text += &worded("A breaker without a rank has only the other measure", Some(Advice::ChooseMeasure));
        text += ".\n";
    }
    if MakerName::VARIANTS.iter().any(|&maker| leaderboard.has_close_ranks(maker)) {
        let every_would_tell = leaderboard.has_close_ranks(MakerName::Random) && !cell.is_large();
        let advice = every_would_tell.then_some(Advice::PlayEverySecret);
        text += &worded("Some ranks differ by less than their samples can tell", advice);
        text += ".\n";
    }
    text
}

fn terminal_values(place: &Place, measure: Measure, notation: Notation) -> Vec<Value> {
    let row = &place.summary.row;
    // The games of a breaker with chance are another sample than its row, and may have a longer one.
    let longest_seen = place.hardest.iter().filter_map(|hard| hard.turns).max().map(u64::from);
    let signed =
        |turns: Option<f64>| turns.map_or(Value::Empty, |turns| Value::Number(format!("{turns:+.4}")));
    vec![
        Value::count(place.rank),
        Value::text(&row.pairing.breaker),
        Estimate::shown(row.estimate(measure)),
        Value::Text(row.basis()),
        Value::count(row.max_turns.max(longest_seen)),
        Value::count(row.failures),
        signed(place.above_optimum),
        signed(place.above_allowed_optimum),
        place.seconds_per_game.map_or(Value::Empty, |seconds| Value::Number(duration(seconds))),
        hardest_secrets(place, SECRETS_ON_TERMINAL, notation),
    ]
}

fn all_values(place: &Place, measure: Measure) -> Vec<Value> {
    let row = &place.summary.row;
    let estimate = row.estimate(measure);
    let mut values = Value::cell(row.pairing.cell).to_vec();
    values.extend([
        Value::text(&row.pairing.maker),
        Value::count(place.rank),
        Value::text(&row.pairing.breaker),
        Value::Flag(row.exact),
        Value::count(row.games),
        Value::count(row.failures),
        Value::decimal(estimate.map(|estimate| estimate.mean)),
        Value::decimal(estimate.and_then(|estimate| estimate.ci95)),
        Value::count(row.max_turns),
        Value::decimal(place.above_optimum),
        Value::decimal(place.above_allowed_optimum),
        place.seconds_per_game.map_or(Value::Empty, |seconds| Value::Number(format!("{seconds:.2e}"))),
        hardest_secrets(place, usize::MAX, Notation::Colours),
    ]);
    values
}

/// Writes `3 5 1 6 (failed), 2 4 6 1 (7)`.
fn hardest_secrets(place: &Place, most: usize, notation: Notation) -> Value {
    let written = |&HardSecret { secret, turns }: &HardSecret| match turns {
        Some(turns) => format!("{} ({turns})", notation.write(secret)),
        None => format!("{} (failed)", notation.write(secret)),
    };
    if place.hardest.is_empty() {
        Value::Empty
    } else {
        Value::Text(place.hardest.iter().take(most).map(written).join(", "))
    }
}
