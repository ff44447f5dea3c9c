//! The breaker `tree:FILE`.

use std::path::PathBuf;
use std::sync::Arc;

use crate::Result;
use crate::code::Cell;
use crate::error::invalid;
use crate::game::Start;
use crate::search::Tree;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SavedTree {
    pub path: PathBuf,
    /// `None` if the file was not opened, as for a name in a row or a manifest.
    pub tree: Option<Arc<Tree>>,
    /// Of the bytes that were read, since a pipe cannot be read again.
    pub checksum: Option<u64>,
}

impl SavedTree {
    /// The tree, if it can play `cell` from `start`.
    pub(super) fn playing(&self, cell: Cell, start: &Start) -> Result<Arc<Tree>> {
        let path = self.path.display();
        let Some(tree) = &self.tree else { invalid!("{path} was not opened; name it as a breaker") };
        tree.check_plays(cell, start).map_err(|error| error.about(path))?;
        Ok(Arc::clone(tree))
    }
}
