//! The flags that choose rows, for the commands that read files of them.

use std::path::PathBuf;

use super::reading::ReadingFlags;
use crate::Result;
use crate::cli::progress;
use crate::code::Cell;
use crate::error::{failed, invalid};
use crate::plan::Numbers;
use crate::stats::{Evidence, Selection};
use crate::store::{Loaded, load};

#[derive(clap::Args)]
#[command(next_help_heading = "Rows")]
pub(in crate::cli) struct RowFlags {
    /// Only these numbers of positions: 4, 2,4,6 or 2..6
    #[arg(short, value_name = "LIST", allow_negative_numbers = true)]
    n: Option<Numbers>,
    /// Only these numbers of colours
    #[arg(short, value_name = "LIST", allow_negative_numbers = true)]
    k: Option<Numbers>,
    /// Only these makers
    #[arg(long, value_name = "LIST")]
    makers: Vec<String>,
    /// Only these breakers
    #[arg(long, value_name = "LIST")]
    pub breakers: Vec<String>,
    #[command(flatten)]
    pub reading: ReadingFlags,
}

impl RowFlags {
    /// The chosen rows of `files`. Call it before [`progress::watched`], under which Ctrl-C cannot end
    /// a wait for input.
    pub(in crate::cli) fn load(&self, files: &[PathBuf]) -> Result<Loaded> {
        let mut loaded = load(files, &self.reading.reading()?, &progress::notices())?;
        let evidence = &mut loaded.evidence;
        let had_games = evidence.summaries().next().is_some();
        let selection = Selection {
            cells: self.cells(evidence)?,
            makers: chosen(&self.makers, |name| evidence.maker_called(name))
                .map_err(|error| error.about("--makers"))?,
            breakers: chosen(&self.breakers, |name| evidence.breaker_called(name))
                .map_err(|error| error.about("--breakers"))?,
        };
        evidence.retain(&selection);
        let names_players = selection.makers.is_some() || selection.breakers.is_some();
        if had_games && names_players && evidence.summaries().next().is_none() {
            failed!("no row has these cells, makers and breakers together; choose more");
        }
        Ok(loaded)
    }

    fn cells(&self, evidence: &Evidence) -> Result<Option<Vec<Cell>>> {
        if self.n.is_none() && self.k.is_none() {
            return Ok(None);
        }
        let has = |list: &Option<Numbers>, value: usize| {
            list.as_ref().is_none_or(|list| list.values().contains(&(value as u64)))
        };
        let mut cells = evidence.cells();
        let example =
            cells.first().map_or(String::new(), |cell| format!(", such as -n {} -k {}", cell.n(), cell.k()));
        cells.retain(|cell| has(&self.n, cell.n()) && has(&self.k, cell.k()));
        if cells.is_empty() {
            invalid!("-n and -k leave no rows; choose a cell that the files have{example}");
        }
        Ok(Some(cells))
    }
}

fn chosen<'a, P: Clone + 'a>(
    lists: &[String],
    find: impl Fn(&str) -> Result<&'a P>,
) -> Result<Option<Vec<P>>> {
    if lists.is_empty() {
        Ok(None)
    } else {
        Ok(Some(players_in(lists, find)?.into_iter().cloned().collect()))
    }
}

/// The players that some lists name, in order. A name from another program may hold a comma itself,
/// so the longest run of items that is a name counts as one.
pub(in crate::cli) fn players_in<'a, P>(
    lists: &[String],
    find: impl Fn(&str) -> Result<&'a P>,
) -> Result<Vec<&'a P>> {
    let mut players = Vec::new();
    for list in lists {
        let items: Vec<&str> = list.split(',').collect();
        let mut rest = &items[..];
        while !rest.is_empty() {
            let is_name = |&length: &usize| find(&rest[..length].join(",")).is_ok();
            let length = (2..=rest.len().min(MOST_COMMAS + 1)).rev().find(is_name).unwrap_or(1);
            players.push(find(&rest[..length].join(","))?);
            rest = &rest[length..];
        }
    }
    Ok(players)
}

/// The most commas that a name in a list may hold.
const MOST_COMMAS: usize = 4;
