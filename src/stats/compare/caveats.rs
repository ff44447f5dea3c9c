//! What a reader of a comparison must know beside its rows.

use std::collections::HashSet;

use itertools::Itertools;

use super::is_significant;
use crate::code::Cell;
use crate::game::Measure;
use crate::order::sorted_by;
use crate::rows::{Better, ComparisonRow, Method, Name};
use crate::stats::{BreakerId, Evidence, MakerId, total};
use crate::strategy::MakerName;

/// Something that the rows of a comparison do not show by themselves.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Caveat {
    /// Games of one side that are in no difference.
    GamesLeftOut {
        breaker: Name,
        failed: u64,
        without_partner: u64,
    },
    /// Combinations of a cell and a maker that only one side played.
    PlayedAlone {
        breaker: Name,
        combinations: usize,
        games: u64,
        first_cell: Cell,
        first_maker: Name,
    },
    /// Cells in which the games could have been on the same secrets, but are not known to be.
    Unpaired {
        cells: usize,
    },
    Undecided {
        rows: usize,
        cause: Doubt,
    },
}

/// Why a row is undecided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Doubt {
    TooFewGames,
    /// All secrets were played, so only the breakers' own chance is left to sample.
    TooFewSeeds,
    /// The games give no interval. Such a row also counts under one of the causes above.
    NoVariance,
    /// The side with the lower mean has failures.
    Failures,
    /// One side has no solved game with the measure.
    NotMeasured,
}

impl Evidence {
    /// `rows` are what [`compare`](Self::compare) gave for these `breakers`, on either side.
    pub(crate) fn caveats(&self, rows: &[ComparisonRow], breakers: &[&BreakerId]) -> Vec<Caveat> {
        let turns: Vec<&ComparisonRow> = rows.iter().filter(|row| row.measure == Measure::Turns).collect();
        let mut caveats = Vec::new();
        caveats.extend(breakers.iter().filter_map(|breaker| self.games_left_out(&turns, breaker)));
        caveats.extend(breakers.iter().filter_map(|breaker| self.played_alone(&turns, breaker)));
        caveats.extend(unpaired(&turns));
        caveats.extend(undecided(rows));
        caveats
    }

    fn games_left_out(&self, rows: &[&ComparisonRow], breaker: &BreakerId) -> Option<Caveat> {
        let left_out =
            |row: &ComparisonRow| if row.a == breaker.name { row.a_left_out } else { row.b_left_out };
        let all = total(rows_of(rows, breaker).map(left_out));
        if all == 0 {
            return None;
        }
        let summaries = rows_of(rows, breaker)
            .filter_map(|row| self.summary(row.cell, &MakerId::named(&row.maker), breaker));
        let failed = total(summaries.map(|summary| summary.row.failures)).min(all);
        Some(Caveat::GamesLeftOut { breaker: breaker.name.clone(), failed, without_partner: all - failed })
    }

    fn played_alone(&self, rows: &[&ComparisonRow], breaker: &BreakerId) -> Option<Caveat> {
        let compared: HashSet<(Cell, &Name)> =
            rows_of(rows, breaker).map(|row| (row.cell, &row.maker)).collect();
        let summaries = self.summaries().filter(|summary| summary.breaker == *breaker);
        let alone: Vec<_> = summaries.filter(|it| !compared.contains(&(it.cell(), &it.maker.name))).collect();
        let first = alone.first()?;
        Some(Caveat::PlayedAlone {
            breaker: breaker.name.clone(),
            combinations: alone.len(),
            games: total(alone.iter().map(|summary| summary.row.games)),
            first_cell: first.cell(),
            first_maker: first.maker.name.clone(),
        })
    }
}

fn rows_of<'a>(rows: &[&'a ComparisonRow], breaker: &BreakerId) -> impl Iterator<Item = &'a ComparisonRow> {
    rows.iter().copied().filter(|row| row.a == breaker.name || row.b == breaker.name)
}

fn unpaired(rows: &[&ComparisonRow]) -> Option<Caveat> {
    let with_secrets = rows.iter().filter(|row| *row.maker != *MakerName::Adversary.name());
    let cells = with_secrets.filter(|row| row.method == Method::Welch).count();
    if cells == 0 { None } else { Some(Caveat::Unpaired { cells }) }
}

fn undecided(rows: &[ComparisonRow]) -> impl Iterator<Item = Caveat> {
    let causes = rows.iter().filter(|row| row.better == Better::Undecided).flat_map(doubts);
    let counts = sorted_by(causes, Doubt::cmp).into_iter().dedup_with_count();
    counts.map(|(rows, cause)| Caveat::Undecided { rows, cause })
}

fn doubts(row: &ComparisonRow) -> Vec<Doubt> {
    if row.mean_difference.is_none() {
        return vec![Doubt::NotMeasured];
    }
    if is_significant(row) {
        return vec![Doubt::Failures];
    }
    let has_all_secrets = *row.maker == *MakerName::Every.name()
        && row.pairs.is_some_and(|pairs| pairs.count() >= row.cell.size() as u64);
    let too_few = if has_all_secrets { Doubt::TooFewSeeds } else { Doubt::TooFewGames };
    if row.ci95.is_some() { vec![too_few] } else { vec![too_few, Doubt::NoVariance] }
}
