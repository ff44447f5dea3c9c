//! The results of one series, in the order in which they came. There may be billions, so all but the
//! latest wait in a temporary file.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, PoisonError};

use tempfile::SpooledTempFile;

use super::result::GameResult;
use crate::{Error, Result};

const RESULTS_PER_PAGE: usize = 1024;
const PAGE_BYTES: usize = RESULTS_PER_PAGE * GameResult::BYTES;

/// Fewer bytes stay in memory, so that most commands need no disk.
const SMALLEST_FILE: usize = 2 << 20;

/// The full pages of all series. Clones share it.
#[derive(Clone)]
pub(super) struct PageFile(Arc<Mutex<SpooledTempFile>>);

impl Default for PageFile {
    fn default() -> Self {
        Self(Arc::new(Mutex::new(SpooledTempFile::new(SMALLEST_FILE))))
    }
}

impl PageFile {
    /// Returns where the page begins.
    fn append(&self, page: &[u8]) -> io::Result<u64> {
        let mut file = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let start = file.seek(SeekFrom::End(0))?;
        file.write_all(page)?;
        Ok(start)
    }

    fn read(&self, start: u64) -> io::Result<Vec<u8>> {
        let mut file = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut page = vec![0; PAGE_BYTES];
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut page)?;
        Ok(page)
    }
}

/// The page that was read last from one file. Results are mostly asked for in order.
#[derive(Default)]
pub(super) struct OpenPage {
    start: Option<u64>,
    bytes: Vec<u8>,
}

pub(super) struct Results {
    file: PageFile,
    /// Where each full page begins.
    full_pages: Vec<u64>,
    last_page: Vec<u8>,
}

impl Results {
    pub(super) fn new(file: &PageFile) -> Self {
        Self { file: file.clone(), full_pages: Vec::new(), last_page: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.full_pages.len() * RESULTS_PER_PAGE + self.last_page.len() / GameResult::BYTES
    }

    #[inline]
    pub(super) fn push(&mut self, result: GameResult) -> Result<()> {
        result.append_to(&mut self.last_page);
        if self.last_page.len() == PAGE_BYTES {
            self.full_pages.push(self.file.append(&self.last_page).map_err(unusable)?);
            self.last_page.clear();
        }
        Ok(())
    }

    #[inline]
    pub(super) fn get(&self, place: usize, open: &mut OpenPage) -> Result<GameResult> {
        let offset = place % RESULTS_PER_PAGE * GameResult::BYTES;
        let Some(&start) = self.full_pages.get(place / RESULTS_PER_PAGE) else {
            return Ok(GameResult::at_start_of(&self.last_page[offset..]));
        };
        if open.start != Some(start) {
            *open = OpenPage { start: Some(start), bytes: self.file.read(start).map_err(unusable)? };
        }
        Ok(GameResult::at_start_of(&open.bytes[offset..]))
    }
}

fn unusable(cause: io::Error) -> Error {
    let folder = std::env::temp_dir();
    Error::Failed(format!(
        "so many games need a temporary file, which fails in {}: {cause}; make room there, or set TMPDIR",
        folder.display()
    ))
}
