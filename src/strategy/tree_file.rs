//! Decision trees in files.

use std::path::Path;

use crate::code::Cell;
use crate::game::Start;
use crate::search::Tree;
use crate::{Error, Result};

/// Reads the JSON file of a tree that can play from `start`.
pub(crate) fn load_tree(path: &Path, cell: Cell, start: &Start) -> Result<Tree> {
    let bytes = std::fs::read(path).map_err(Error::io(format!("cannot read {}", path.display())))?;
    Tree::read(&bytes, cell, start).map_err(|error| error.about(path.display()))
}
