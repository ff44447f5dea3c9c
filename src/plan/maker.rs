//! The makers that can take part in a run.

use std::cmp::Ordering;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::as_text;
use crate::Result;
use crate::code::{Cell, Code};
use crate::error::invalid;
use crate::game::{GameId, Stream};
use crate::rows::Name;
use crate::strategy::{GameMaker, MakerName};
use crate::text::{excerpt, printable};

/// A built-in maker or a list. They sort as their rows do.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum MakerChoice {
    Named(#[serde(with = "as_text")] MakerName),
    List(SecretList),
}

/// The secrets of `list:FILE`. A manifest keeps only their name and number.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SecretList {
    /// As the rows have it: `list:` and the file's stem.
    name: String,
    len: u64,
    /// Empty if only a manifest names the list.
    #[serde(skip)]
    secrets: Arc<[Code]>,
    #[serde(skip)]
    pub file: Option<PathBuf>,
}

impl MakerChoice {
    pub(crate) fn name(&self) -> Name {
        self.as_str().into()
    }

    fn as_str(&self) -> &str {
        match self {
            Self::Named(name) => name.name(),
            Self::List(list) => &list.name,
        }
    }

    pub(crate) fn list(&self) -> Option<&SecretList> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    /// Those of its list.
    pub(crate) fn secrets(&self) -> Option<&[Code]> {
        self.list().map(|list| &*list.secrets)
    }

    /// Whether it is a list that only a manifest names. Its file is never opened.
    pub(crate) fn is_only_a_name(&self) -> bool {
        self.list().is_some_and(|list| list.secrets.is_empty())
    }

    /// Fails if it cannot play `cell`.
    pub(crate) fn check(&self, cell: Cell) -> Result<()> {
        match self {
            Self::Named(MakerName::Random) => Ok(()),
            Self::Named(_) => cell.check_listed(format_args!("the maker `{self}`")),
            Self::List(list) => match list.secrets.iter().find(|&&code| !cell.rules().secrets.contains(code))
            {
                Some(code) => invalid!("`{self}` has `{code}`, which is no secret of {cell}"),
                None => Ok(()),
            },
        }
    }

    /// The number of its secrets, if it plays each once.
    pub(super) fn complete_count(&self, cell: Cell) -> Option<u64> {
        match self {
            Self::Named(name) => (*name == MakerName::Every).then(|| cell.size() as u64),
            Self::List(list) => Some(list.len),
        }
    }

    /// The maker of a single game that a user has chosen. Fails if a sweep has no such game.
    pub(crate) fn for_chosen_game(&self, id: GameId) -> Result<GameMaker> {
        self.check(id.cell)?;
        if let Some(count) = self.complete_count(id.cell).filter(|&count| id.game >= count) {
            invalid!("at {}, the maker `{self}` has games 0 to {}", id.cell, count - 1);
        }
        Ok(self.for_game(id))
    }

    /// The maker as it plays one game.
    pub(super) fn for_game(&self, id: GameId) -> GameMaker {
        match self {
            Self::Named(name) => name.for_game(id),
            Self::List(list) => GameMaker::Secret(list.secrets[id.game as usize]),
        }
    }
}

impl SecretList {
    /// The rows will call it `list:` and `name`.
    pub(crate) fn new(name: &str, secrets: Vec<Code>) -> Result<Self> {
        if name.trim().is_empty() || printable(name) != name {
            invalid!("`{}` cannot name a list; use plain text", excerpt(name));
        }
        if secrets.is_empty() {
            invalid!("the list `{name}` has no secret; give it at least one");
        }
        let name = format!("list:{}", name.trim());
        Ok(Self { name, len: secrets.len() as u64, secrets: secrets.into(), file: None })
    }

    /// Of the secrets in their order, however the file writes them. The same in every release.
    pub(super) fn checksum(&self) -> u64 {
        Stream::named(self.secrets.iter().map(|secret| secret.peg_bits())).word()
    }
}

impl From<MakerName> for MakerChoice {
    fn from(name: MakerName) -> Self {
        Self::Named(name)
    }
}

impl fmt::Display for MakerChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Ord for MakerChoice {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl PartialOrd for MakerChoice {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for MakerChoice {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Eq for MakerChoice {}

impl PartialEq<MakerName> for MakerChoice {
    fn eq(&self, other: &MakerName) -> bool {
        matches!(self, Self::Named(name) if name == other)
    }
}
