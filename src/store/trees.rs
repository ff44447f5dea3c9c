//! Saved trees: one in a file, or the best of each optimum row in a folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::manifest::checksum_of;
use super::output::is_standard_stream;
use super::{Overwrite, WriteLock, write_whole};
use crate::code::Cell;
use crate::error::invalid;
use crate::game::{Start, Stream};
use crate::search::{Problem, Tree, TreeView};
use crate::strategy::BreakerName;
use crate::{Error, Result};

/// Reads a name as users type it, and the file of `tree:FILE`.
pub(crate) fn read_breaker(name: &str) -> Result<BreakerName> {
    let mut breaker = name.parse()?;
    if let BreakerName::Tree(saved) = &mut breaker {
        let bytes = read(&saved.path)?;
        saved.tree = Some(Arc::new(Tree::read(&bytes).map_err(|error| error.about(saved.path.display()))?));
        saved.checksum = Some(checksum_of(bytes));
    }
    Ok(breaker)
}

/// Reads a tree that can play `cell` from `start`.
pub(crate) fn load_tree(path: &Path, cell: Cell, start: &Start) -> Result<Tree> {
    let tree = Tree::read(&read(path)?).and_then(|tree| tree.check_plays(cell, start).map(|()| tree));
    tree.map_err(|error| error.about(path.display()))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).map_err(Error::io(format!("cannot read {}", path.display())))
}

/// The place for one tree.
pub(crate) struct TreeFile {
    lock: WriteLock,
    pub view: TreeView,
}

impl TreeFile {
    /// Fails if a file is there that must stay. With `is_repeated`, an earlier tree need not.
    pub(crate) fn lock(path: &Path, overwrite: &Overwrite, is_repeated: bool) -> Result<Self> {
        if is_standard_stream(path) {
            invalid!("a tree cannot go to standard output; name a file");
        }
        Ok(Self {
            lock: WriteLock::new(path, &overwrite.or_same_kind(is_repeated, is_tree))?,
            view: TreeView::default(),
        })
    }

    pub(crate) fn save(&self, tree: &Tree) -> Result<()> {
        let path = self.lock.path();
        write_whole(
            path,
            tree.text_in(&path.extension().unwrap_or_default().to_string_lossy(), self.view).as_bytes(),
        )
    }
}

/// Whether a file that begins so is empty, or a tree in one of our three forms.
fn is_tree(head: &str) -> bool {
    let first_line = head.lines().next().unwrap_or_default();
    head.is_empty()
        || (first_line.starts_with(r#"{"format":"#) && first_line.contains(r#""root":{"guess":"#))
        || (first_line == "digraph tree {" && head.contains("a dashed guess is outside"))
        || first_line.contains(": each line has an answer")
}

pub(crate) struct TreeFolder {
    path: PathBuf,
    /// Whether the trees in it are from an earlier sitting of this run.
    resumes: bool,
}

impl TreeFolder {
    /// Fails if it holds a tree for one of the `problems`, unless that is to be replaced or resumed.
    pub(crate) fn create(
        path: &Path,
        problems: &[Problem],
        overwrite: &Overwrite,
        resume: bool,
    ) -> Result<Self> {
        let folder = Self { path: path.to_owned(), resumes: resume };
        let files = problems.iter().map(|problem| folder.file(problem));
        overwrite.or_same_kind(resume, is_tree).prepare_folder(path, files)?;
        Ok(folder)
    }

    /// For a folder that only a manifest names: trees are saved there, and none is read.
    pub(crate) fn remembered(path: &Path, problems: &[Problem]) -> Result<Self> {
        Ok(Self { resumes: false, ..Self::create(path, problems, &Overwrite::default(), true)? })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the tree of an earlier sitting is gone or damaged.
    pub(crate) fn has_lost(&self, problem: &Problem) -> bool {
        self.resumes && self.earlier(problem).is_none()
    }

    /// The tree that an earlier sitting left, if it still plays.
    pub(crate) fn earlier(&self, problem: &Problem) -> Option<Tree> {
        if self.resumes { load_tree(&self.file(problem), problem.cell, &problem.start).ok() } else { None }
    }

    pub(crate) fn save(&self, problem: &Problem, tree: &Tree) -> Result<()> {
        write_whole(&self.file(problem), tree.to_json().as_bytes())
    }

    fn file(&self, problem: &Problem) -> PathBuf {
        self.path.join(file_stem(problem) + ".json")
    }
}

/// Writes `4x10-distinct-turns-any`, and then any cap and start.
pub(super) fn file_stem(problem: &Problem) -> String {
    let Problem { cell, objective, pool, start, turn_cap } = problem;
    let mut name = format!("{}x{}-{}-{objective}-{pool}", cell.n(), cell.k(), cell.variant());
    if let Some(cap) = turn_cap {
        name += &format!("-cap-{cap}");
    }
    if !start.is_empty_board() {
        name += &format!("-after-{}", in_file_name(start));
    }
    name
}

/// Writes `1.2.3.4-0B2W_2.1.5.6`. The end of a long game gives way to a number that stands for it.
fn in_file_name(start: &Start) -> String {
    const LONGEST: usize = 100;
    let text = start.to_string().replace(' ', ".").replace(':', "-").replace('|', "_");
    if text.len() <= LONGEST {
        return text;
    }
    format!("{}-{:016x}", &text[..LONGEST], Stream::named(text.bytes().map(u64::from)).word())
}
