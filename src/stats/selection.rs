//! Finding players by the names that a user types, and keeping only some rows.

use super::{BreakerId, Evidence, MakerId};
use crate::Result;
use crate::code::Cell;
use crate::error::invalid;
use crate::names::unknown;
use crate::rows::{Name, full_name};
use crate::strategy::MakerName;
use crate::text::excerpt;

/// The most names that an error chooses its suggestion from.
const SUGGESTED_NAMES: usize = 40;

/// The rows to keep. `None` keeps all.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    pub cells: Option<Vec<Cell>>,
    pub makers: Option<Vec<MakerId>>,
    pub breakers: Option<Vec<BreakerId>>,
}

impl Evidence {
    /// Optimum rows have no players, so only their cells count.
    pub(crate) fn retain(&mut self, selection: &Selection) {
        self.summaries.retain(|_, summary| {
            keeps(&selection.cells, &summary.cell())
                && keeps(&selection.makers, &summary.maker)
                && keeps(&selection.breakers, &summary.breaker)
        });
        self.optima.retain(|cell| keeps(&selection.cells, cell));
    }

    /// The breaker that `typed` names, by its full name, an alias, or in another letter case.
    pub(crate) fn breaker_called(&self, typed: &str) -> Result<&BreakerId> {
        find("breaker", &full_name(typed), self.breakers(), |breaker| &breaker.name)
    }

    /// Likewise for a maker.
    pub(crate) fn maker_called(&self, typed: &str) -> Result<&MakerId> {
        let name = typed.parse().map_or(typed.trim(), |maker: MakerName| maker.name());
        find("maker", name, self.makers(), |maker| &maker.name)
    }
}

fn keeps<T: PartialEq>(chosen: &Option<Vec<T>>, value: &T) -> bool {
    chosen.as_ref().is_none_or(|chosen| chosen.contains(value))
}

fn find<'a, P>(noun: &str, name: &str, players: Vec<&'a P>, name_of: fn(&P) -> &Name) -> Result<&'a P> {
    let exactly = players.iter().find(|player| **name_of(player) == *name);
    let in_any_case = || players.iter().find(|player| name_of(player).eq_ignore_ascii_case(name));
    if let Some(player) = exactly.or_else(in_any_case) {
        return Ok(player);
    }
    if players.is_empty() {
        invalid!("the files have no games or summary rows, so none for `{}`", excerpt(name));
    }
    let names: Vec<String> = players.iter().take(SUGGESTED_NAMES).map(|it| excerpt(name_of(it))).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    Err(unknown(noun, name, &names).about("in these files"))
}
