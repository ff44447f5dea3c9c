//! Decision trees for programs that use the library.

use std::path::Path;

use crate::code::{Cell, Code};
use crate::game::{Move, Start};
use crate::search::{self, Policy, Situation};
use crate::store::{Overwrite, TreeFile, load_tree};
use crate::{Error, Result, Watch};

/// A deterministic breaker's guess for each position that it reaches. It is a [`Policy`] too.
///
/// ```
/// use mastermind_lab::{Cell, Evaluation, Tree, Variant};
///
/// let cell = Cell::new(4, 6, Variant::Repeats)?;
/// let tree = Evaluation::of_breaker(cell, "knuth")?.tree()?;
/// assert_eq!(tree.guess_after(&[]), Some(cell.parse("1 1 2 2")?));
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("knuth.json");
/// tree.save(&path)?;
/// assert_eq!(Tree::load(&path, cell)?, tree);
/// # Ok::<(), mastermind_lab::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree(pub(super) search::Tree);

impl Tree {
    /// Reads the JSON file of a tree for `cell`. Fails unless it solves every secret from the empty board.
    pub fn load(path: impl AsRef<Path>, cell: Cell) -> Result<Self> {
        load_tree(path.as_ref(), cell, &Start::default()).map(Self)
    }

    /// Writes the tree as Graphviz (`.dot`, `.gv`), as indented text (`.txt`), or else as JSON,
    /// which can be loaded again. Fails if the file exists, and is no saved tree.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        TreeFile::lock(path.as_ref(), &Overwrite::default(), true)
            .map_err(Error::without_advice)?
            .save(&self.0)
    }

    /// The guess after `moves`, counted from the empty board, if the tree makes those moves.
    pub fn guess_after(&self, moves: &[Move]) -> Option<Code> {
        self.0.guess_after(moves)
    }
}

impl Policy for Tree {
    fn choose(&self, situation: Situation<'_>, watch: &Watch) -> Result<Code> {
        self.0.choose(situation, watch)
    }
}
