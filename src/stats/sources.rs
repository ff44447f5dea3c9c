//! Where rows come from, and which breakers of one name are not known to be the same.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::order::sorted;
use crate::rows::{Name, Pairing};
use crate::text::{excerpt, listed};

/// The most files that a note names.
const MOST_NAMED: usize = 3;

/// Where a run of rows comes from: a file, say.
#[derive(Clone, Debug, Default)]
pub(crate) struct Source {
    pub name: String,
    /// What goes before a breaker of its own, to keep it apart from others of that name.
    pub label: String,
    /// Whether it has a manifest.
    pub is_described: bool,
    /// Whether this program is known to have played its games.
    pub is_ours: bool,
    /// Whether it is known to lack some rows of its run.
    pub is_partial: bool,
    /// The built-in breakers that it named in another way, with its spelling.
    pub aliases: BTreeMap<Name, String>,
}

impl Source {
    /// The name of its `breaker` when that is kept apart: `s05/henk-slim`.
    pub(crate) fn own_name(&self, breaker: &Name) -> Name {
        format!("{}/{}", self.label, self.aliases.get(breaker).map_or(&**breaker, String::as_str)).into()
    }
}

/// Indices into a list of sources, in order.
pub(super) type Sources = Vec<usize>;

/// Writes `a.csv and b.csv`, or `30 files (a.csv, b.csv, c.csv, ...)`.
pub(super) fn named(sources: &Sources, all: &[Source]) -> String {
    let mut names = sources.iter().map(|&index| &all[index].name).take(MOST_NAMED);
    if sources.len() <= MOST_NAMED {
        listed(names)
    } else {
        format!("{} files ({}, ...)", sources.len(), names.join(", "))
    }
}

/// The figures in which two rows of the same games must agree: games, failures and total turns.
pub(super) type Counts = (u64, u64, Option<u64>);

/// What some sources say of one pairing.
pub(super) struct Claim<'a> {
    pub pairing: &'a Pairing,
    pub sources: &'a Sources,
    /// Whether only a name says who played.
    pub is_anonymous: bool,
    /// False for a summary row.
    pub is_of_games: bool,
    pub counts: Counts,
}

/// The breakers that would be mixed with another source's on the strength of a name alone.
pub(super) fn namesakes<'a>(claims: impl Iterator<Item = Claim<'a>>) -> Vec<Name> {
    let may_be_two = |one: &Claim<'_>, other: &Claim<'_>| {
        let one_sums_up_the_other = !(one.is_of_games && other.is_of_games) && one.counts == other.counts;
        one.is_anonymous && one.sources != other.sources && !one_sums_up_the_other
    };
    let mut by_pairing = claims.into_group_map_by(|claim| claim.pairing);
    by_pairing.retain(|_, claims| claims.iter().any(|one| claims.iter().any(|other| may_be_two(one, other))));
    sorted(by_pairing.into_keys().map(|pairing| pairing.breaker.clone()))
}

pub(crate) fn note_on_namesakes(breaker: &str) -> String {
    format!(
        "note: several files have a breaker {}, so each is named after its file; `mmlab merge` pools games",
        excerpt(breaker)
    )
}
