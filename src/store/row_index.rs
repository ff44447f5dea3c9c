//! Which rows a CSV file of ours holds, and where. With that a run knows what it lacks, and can put
//! new rows among old ones without holding either in memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use itertools::Itertools;

use super::Stored;
use super::replace::Draft;
use crate::advice::Advice;
use crate::order::sorted_by;
use crate::rows::{Columns, Reader};
use crate::{Error, Result};

/// One row, or consecutive games of one pairing and seed.
pub(crate) struct Block<R> {
    pub first: R,
    pub count: u64,
    bytes: Range<u64>,
}

impl<R: Stored> Block<R> {
    /// For a game of the same pairing and seed: how many games after this block's first it comes.
    fn distance_to(&self, row: &R) -> Option<u64> {
        let (first, game) = self.first.as_game().zip(row.as_game())?;
        let is_same_job = first.pairing == game.pairing && first.seed == game.seed;
        game.game?.checked_sub(first.game?).filter(|_| is_same_job)
    }
}

/// By default, that of a file with nothing in it.
pub(crate) struct RowIndex<R> {
    /// In the order in which they were written.
    blocks: Vec<Block<R>>,
    header_length: u64,
    /// Where the last complete line ends.
    end: u64,
}

impl<R> Default for RowIndex<R> {
    fn default() -> Self {
        Self { blocks: Vec::new(), header_length: 0, end: 0 }
    }
}

impl<R: Stored> RowIndex<R> {
    /// Shows each row to `visit`. A last line that was cut is left out; any other damage is refused.
    pub(crate) fn read(path: &Path, columns: &Columns, mut visit: impl FnMut(&R)) -> Result<Self> {
        let name = path.display().to_string();
        let unreadable = || Error::io(format!("cannot read {name}"));
        let refusal =
            |cause: String| Error::Failed(format!("cannot resume: {cause}")).advise(Advice::StartAfresh);
        let length = complete_length(path).map_err(unreadable())?;
        let open = || File::open(path).map(|file| file.take(length)).map_err(unreadable());
        let mut lines = BufReader::new(open()?).split(b'\n').zip(1..);
        let Some((header, _)) = lines.next() else { return Ok(Self::default()) };
        let header = header.map_err(unreadable())?;
        if header.trim_ascii_end() != columns.to_string().as_bytes() {
            return Err(refusal(format!("{name} has other columns than this command writes")));
        }
        let mut index = Self::default();
        index.add_header(header.len() + 1);
        let mut reader = Reader::of_own_rows(&name, open()?)?;
        for (line, number) in lines {
            let line = line.map_err(|cause| unreadable()(cause))?;
            // The reader passes over what is no row, and would then be a line ahead.
            let is_row = line.first().is_some_and(u8::is_ascii_digit);
            let row = reader.next_row().map_err(|error| refusal(error.without_advice().to_string()))?;
            let Some(row) = row.and_then(R::from_row).filter(|row| is_row && row.is_identified()) else {
                return Err(refusal(format!("line {number} of {name} is not what this command writes")));
            };
            visit(&row);
            index.add(row, 1, line.len() + 1);
        }
        let blocks = sorted_by(&index.blocks, |a, b| a.first.order(&b.first));
        let overlaps =
            |(a, b): (&Block<R>, &Block<R>)| a.distance_to(&b.first).is_some_and(|it| it < a.count);
        if blocks.into_iter().tuple_windows().any(overlaps) {
            return Err(refusal(format!("{name} holds a game twice")));
        }
        Ok(index)
    }

    pub(crate) fn blocks(&self) -> &[Block<R>] {
        &self.blocks
    }

    /// The first row of each block: every row, unless they are games.
    pub(crate) fn rows(&self) -> impl DoubleEndedIterator<Item = &R> {
        self.blocks.iter().map(|block| &block.first)
    }

    /// Forgets the rows that are `outdated`, so that the file loses them when it is put in order.
    pub(crate) fn remove(&mut self, outdated: impl Fn(&R) -> bool) {
        self.blocks.retain(|block| !outdated(&block.first));
    }

    pub(super) fn end(&self) -> u64 {
        self.end
    }

    pub(super) fn count(&self) -> u64 {
        self.blocks.iter().map(|block| block.count).sum()
    }

    pub(super) fn add_header(&mut self, length: usize) {
        self.header_length = length as u64;
        self.end = self.header_length;
    }

    /// Notes that `length` bytes were appended, with `count` rows from `first` on.
    pub(super) fn add(&mut self, first: R, count: u64, length: usize) {
        let bytes = self.end..self.end + length as u64;
        self.end = bytes.end;
        match self.blocks.last_mut() {
            Some(last) if last.bytes.end == bytes.start && last.distance_to(&first) == Some(last.count) => {
                last.count += count;
                last.bytes.end = bytes.end;
            }
            _ => self.blocks.push(Block { first, count, bytes }),
        }
    }

    /// Whether the file holds just these rows, in order, and each once.
    pub(super) fn is_in_order(&self) -> bool {
        let length: u64 = self.blocks.iter().map(|block| block.bytes.end - block.bytes.start).sum();
        self.header_length + length == self.end
            && self.blocks.is_sorted_by(|a, b| a.first.order(&b.first).is_lt())
    }

    /// Replaces the file by one that is in order. Of two rows about the same thing, the later stays.
    pub(super) fn put_in_order(&mut self, path: &Path) -> io::Result<()> {
        self.blocks = sorted_by(self.blocks.drain(..).rev(), |a, b| a.first.order(&b.first));
        self.blocks.dedup_by(|a, b| a.first.order(&b.first).is_eq());

        let draft = Draft::new(path)?;
        let mut old = File::open(path)?;
        let mut copy = |bytes: &Range<u64>| {
            old.seek(SeekFrom::Start(bytes.start))?;
            io::copy(&mut (&old).take(bytes.end - bytes.start), &mut draft.file())
        };
        self.end = copy(&(0..self.header_length))?;
        for block in &mut self.blocks {
            block.bytes = self.end..self.end + copy(&block.bytes)?;
            self.end = block.bytes.end;
        }
        drop(old);
        draft.publish()
    }
}

/// The bytes of a file up to its last line end.
pub(super) fn complete_length(path: &Path) -> io::Result<u64> {
    const STEP: u64 = 1 << 16;
    let mut file = File::open(path)?;
    let mut end = file.metadata()?.len();
    while end > 0 {
        let start = end.saturating_sub(STEP);
        let mut bytes = vec![0; (end - start) as usize];
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut bytes)?;
        if let Some(last) = bytes.iter().rposition(|&byte| byte == b'\n') {
            return Ok(start + last as u64 + 1);
        }
        end = start;
    }
    Ok(0)
}
