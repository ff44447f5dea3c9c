//! The folder of one experiment, and the names in it.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::input::cannot_read;
use super::output::is_standard_stream;
use super::{Checkpoints, Documents, Manifest, Overwrite, WriteLock, cannot_write, create_folder};
use crate::error::{failed, invalid};
use crate::{Error, Result, Watch};

const FILES_OF_ROWS: [&str; 4] = ["games.csv", "summary.csv", "optimum.csv", "positions.csv"];
const CHARTS: &str = "charts";
const REPORT_FLAGS: &str = "report-flags.json";
const DOCUMENTS: [&str; 4] = [CHARTS, "figures", "report.html", "report.tex"];

pub(crate) struct RunFolder {
    path: PathBuf,
}

impl RunFolder {
    /// Touches nothing on the disk.
    pub(crate) fn at(path: &Path) -> Result<Self> {
        if is_standard_stream(path) || path.is_file() {
            invalid!("a run writes several files; name a folder, not {}", path.display());
        }
        Ok(Self { path: path.to_owned() })
    }

    /// Makes the new folder `parent/name`, or `parent/name-2` if that exists, and so on.
    pub(crate) fn create_new(parent: &Path, name: &str) -> Result<Self> {
        create_folder(parent)?;
        let mut path = parent.join(name);
        for copy in 2.. {
            match fs::create_dir(&path) {
                Ok(()) => break,
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {
                    path = parent.join(format!("{name}-{copy}"))
                }
                Err(cause) => return Err(cannot_write(&path)(cause)),
            }
        }
        Ok(Self { path })
    }

    /// Takes the sole right to write those [files of rows](Self::files_of_rows) that are `needed`.
    /// Fails if the folder holds something that must stay. Unless the run `resumes`, it drops all rows.
    pub(crate) fn lock(
        &self,
        needed: [bool; 4],
        overwrite: &Overwrite,
        resumes: bool,
    ) -> Result<[Option<WriteLock>; 4]> {
        DOCUMENTS.iter().try_for_each(|name| overwrite.check(&self.path.join(name)))?;
        let files = self.files_of_rows();
        let locks: Vec<_> =
            files.iter().map(|file| WriteLock::with_manifest(file, overwrite)).collect::<Result<_>>()?;
        for (file, is_needed) in files.iter().zip(needed).filter(|(file, _)| !resumes && file.exists()) {
            Checkpoints::discard(file);
            // A file that is emptied keeps its mode.
            let dropped = if is_needed { File::create(file).map(drop) } else { fs::remove_file(file) };
            dropped.map_err(cannot_write(file))?;
            if !is_needed {
                let _ = fs::remove_file(Manifest::path(file));
            }
        }
        let mut locks = locks.into_iter();
        Ok(needed.map(|is_needed| locks.next().filter(|_| is_needed)))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// For the games, the summary, the optima of cells and those of parts. The last two may not exist.
    pub(crate) fn files_of_rows(&self) -> [PathBuf; 4] {
        FILES_OF_ROWS.map(|name| self.path.join(name))
    }

    /// The files of rows that hold something, in that order.
    pub(crate) fn data(&self) -> Vec<PathBuf> {
        self.files_of_rows()
            .into_iter()
            .filter(|file| file.metadata().is_ok_and(|found| found.len() > 0))
            .collect()
    }

    /// The file whose manifest has the latest plan, since each sitting opens it first.
    pub(crate) fn games(&self) -> PathBuf {
        self.path.join(FILES_OF_ROWS[0])
    }

    pub(crate) fn charts(&self) -> PathBuf {
        self.path.join(CHARTS)
    }

    /// The flags of the report, if the folder remembers any.
    pub(crate) fn report_flags<T: DeserializeOwned>(&self) -> Result<Option<T>> {
        let path = self.path.join(REPORT_FLAGS);
        if !path.is_file() {
            return Ok(None);
        }
        let json = fs::read(&path).map_err(cannot_read(&path))?;
        serde_json::from_slice(&json).map(Some).or_else(|cause| {
            failed!("{} is damaged ({cause}); remove it, and give the report's flags again", path.display())
        })
    }

    pub(crate) fn save_report_flags(&self, flags: &impl Serialize, watch: &Watch) -> Result<()> {
        let json = serde_json::to_vec_pretty(flags).map_err(|cause| Error::Failed(cause.to_string()))?;
        Documents::lock(&self.path, &[], true, watch)?.write(&self.path.join(REPORT_FLAGS), &json)
    }
}
