//! A folder of files that are made for people, who may edit them: charts and reports.
//!
//! The hidden file `.mmlab-checksums` lists what was written there. Any other content is a
//! user's, and gets a new name when its place is needed.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Overwrite, WriteLock, cannot_write, write_whole};
use crate::order::sorted;
use crate::text::listed;
use crate::{Result, Watch};

const CHECKSUMS: &str = ".mmlab-checksums";

/// The most files that the notice on edits names.
const MOST_NAMED: usize = 3;

/// The sole right to write such files. Dropping it saves their checksums, and names the edits that were kept.
pub(crate) struct Documents {
    folder: PathBuf,
    lock: WriteLock,
    state: Mutex<State>,
    watch: Watch,
}

#[derive(Default)]
struct State {
    /// By the path within the folder.
    checksums: BTreeMap<String, u32>,
    kept: Vec<PathBuf>,
}

impl Documents {
    /// Fails if one of the `paths` in `folder` is taken, unless they are to be replaced.
    pub(crate) fn lock(folder: &Path, paths: &[PathBuf], replace: bool, watch: &Watch) -> Result<Self> {
        paths.iter().try_for_each(|path| Overwrite::new(replace, &[]).check(path))?;
        let lock = WriteLock::new(&folder.join(CHECKSUMS), &Overwrite::new(true, &[]))?;
        let saved = fs::read(lock.path()).unwrap_or_default();
        let state = State { checksums: serde_json::from_slice(&saved).unwrap_or_default(), kept: Vec::new() };
        Ok(Self { folder: folder.to_owned(), lock, state: Mutex::new(state), watch: watch.clone() })
    }

    /// Writes a file in the folder, or in one below it.
    pub(crate) fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let name = self.name_of(path);
        let new = checksum(bytes);
        let written = self.state().checksums.get(&name).copied();
        let is_ours = |found: u32| found == new || Some(found) == written;
        if path.is_file() && !fs::read(path).is_ok_and(|found| is_ours(checksum(&found))) {
            let kept = set_aside(path)?;
            self.state().kept.push(kept);
        }
        write_whole(path, bytes)?;
        self.state().checksums.insert(name, new);
        Ok(())
    }

    /// Removes what was written here earlier and has not been edited, except for the `current` files.
    pub(crate) fn remove_others(&self, current: &[PathBuf]) {
        self.state().checksums.retain(|name, written| {
            let path = self.folder.join(name);
            // A list that came with the folder must not reach outside it.
            let is_outdated = path.parent() == Some(&self.folder) && !current.contains(&path);
            let is_unedited = || path.is_file() && fs::read(&path).is_ok_and(|it| checksum(&it) == *written);
            !(is_outdated && is_unedited() && fs::remove_file(&path).is_ok())
        });
    }

    /// The same on every system.
    fn name_of(&self, path: &Path) -> String {
        path.strip_prefix(&self.folder).unwrap_or(path).to_string_lossy().replace('\\', "/")
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Documents {
    fn drop(&mut self) {
        let state = self.state();
        // Without the list, the files count as edited, which loses nothing.
        if let Ok(json) = serde_json::to_vec_pretty(&state.checksums) {
            let _ = write_whole(self.lock.path(), &json);
        }
        let kept = sorted(&state.kept).into_iter().rev();
        let mut names = Vec::from_iter(kept.take(MOST_NAMED).map(|path| path.display().to_string()));
        if state.kept.len() > MOST_NAMED {
            names.push(format!("{} more", state.kept.len() - MOST_NAMED));
        }
        if !names.is_empty() {
            self.watch.notice(&format!("note: what may hold your edits is kept as {}", listed(names)));
        }
    }
}

/// Git may change the line ends of a file, which is no edit.
fn checksum(bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    bytes.split(|&byte| byte == b'\r').for_each(|piece| hasher.update(piece));
    hasher.finalize()
}

/// Renames `report.tex` to `report-edited.tex`, or to `report-edited-2.tex` if that exists, and so on.
fn set_aside(path: &Path) -> Result<PathBuf> {
    let stem = path.file_stem().unwrap_or_default().display();
    let extension = path.extension().unwrap_or_default();
    let named =
        |suffix: String| path.with_file_name(format!("{stem}-{suffix}")).with_added_extension(extension);
    let mut kept = named("edited".into());
    for copy in 2.. {
        if !kept.exists() {
            break;
        }
        kept = named(format!("edited-{copy}"));
    }
    fs::rename(path, &kept).map_err(cannot_write(&kept))?;
    Ok(kept)
}
