//! `FILE.proofs/`: the progress of each proof that an optimum file leaves open.
//!
//! `NAME.csv` has the optimum rows of its pieces. `NAME.proof` has the state of its search, which only
//! saves time: a line that names its version and problem, the state, and a checksum of both.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::trees::file_stem;
use super::{Input, write_whole};
use crate::game::Start;
use crate::rows::{Columns, Format, OptimumRow, Reader, render_columns};
use crate::search::{Pieces, Problem, SavedState};
use crate::{Error, Result, Watch};

pub(crate) struct ProofFolder {
    path: PathBuf,
}

impl ProofFolder {
    /// The folder that belongs to an optimum file. It exists only while it holds something.
    pub(crate) fn beside(rows: &Path) -> Self {
        Self { path: rows.with_added_extension("proofs") }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn has(&self, problem: &Problem) -> bool {
        self.rows_file(problem).exists()
    }

    /// Adds to `pieces` those that were saved for `problem`.
    pub(crate) fn read_pieces(&self, problem: &Problem, pieces: &mut Pieces) -> Result<()> {
        if !self.has(problem) {
            return Ok(());
        }
        let mut reader = Reader::from(Input::new(&self.rows_file(problem)).log()?);
        while let Some(row) = reader.next_row()? {
            if let Some(row) = row.try_as_optimum().filter(|row| row.is_piece_of(problem)) {
                pieces.note(&row.start, row.bounds).map_err(|error| error.about(reader.place()))?;
            }
        }
        Ok(())
    }

    /// What was saved for `problem`. A file that cannot be trusted is left aside, with a notice.
    pub(crate) fn load(&self, problem: &Problem, watch: &Watch) -> Option<SavedState> {
        let file = self.file(problem);
        let loaded = match fs::read(&file) {
            Ok(bytes) => decode(&bytes, problem),
            Err(cause) if cause.kind() == ErrorKind::NotFound => return None,
            Err(cause) => Err(format!("cannot be read ({cause})")),
        };
        let warn = |fault: &String| {
            watch.notice(&format!("warning: {} {fault}, so the work in it is not used", file.display()));
        };
        loaded.inspect_err(warn).ok()
    }

    pub(crate) fn save(&self, problem: &Problem, state: &SavedState, pieces: &Pieces) -> Result<()> {
        if problem.is_divisible() {
            let row = |(start, bounds): (&Start, _)| OptimumRow {
                start: start.clone(),
                ..OptimumRow::new(problem, bounds)
            };
            let rows = Vec::from_iter(pieces.iter().map(row).filter(|row| row.is_piece_of(problem)));
            let text =
                render_columns(&rows, &Columns::new::<OptimumRow>(|column| column == "after"), Format::Csv);
            write_whole(&self.rows_file(problem), text.as_bytes())?;
        }
        let encoded = postcard::to_extend(state, heading(problem).into_bytes());
        let mut bytes = encoded.map_err(|cause| Error::Failed(format!("cannot save {problem}: {cause}")))?;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        write_whole(&self.file(problem), &bytes)
    }

    pub(crate) fn discard(&self, problem: &Problem) {
        let _ = fs::remove_file(self.file(problem));
        let _ = fs::remove_file(self.rows_file(problem));
        // This fails, rightly, while other files are left.
        let _ = fs::remove_dir(&self.path);
    }

    fn rows_file(&self, problem: &Problem) -> PathBuf {
        self.path.join(file_stem(problem) + ".csv")
    }

    fn file(&self, problem: &Problem) -> PathBuf {
        self.path.join(file_stem(problem) + ".proof")
    }
}

fn heading(problem: &Problem) -> String {
    format!("mmlab proof, version {}: {problem}\n", SavedState::VERSION)
}

/// The error says what is wrong with the file.
fn decode(bytes: &[u8], problem: &Problem) -> Result<SavedState, String> {
    let is_intact =
        |&(content, checksum): &(&[u8], &[u8; 4])| crc32fast::hash(content).to_le_bytes() == *checksum;
    let (content, _) = bytes.split_last_chunk().filter(is_intact).ok_or("is damaged")?;
    let state =
        content.strip_prefix(heading(problem).as_bytes()).ok_or("is from another search or release")?;
    postcard::from_bytes(state).map_err(|_| "is damaged".into())
}
