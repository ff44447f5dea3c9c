//! Joining shards into the bytes that one machine would have written, or whole runs into one file.

mod order;
mod rows;
mod shards;

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;

pub(crate) use order::Stored;

use super::input::{Input, Reading, two_versions};
use super::{Manifest, Output};
use crate::error::failed;
use crate::plan::Plan;
use crate::rows::{
    Columns, ComparisonRow, CsvWriter, Format, GameRow, Kind, Notes, OptimumRow, Pairing, Reader, SummaryRow,
    render_columns,
};
use crate::text::{counted, printable};
use crate::{Result, Watch};
use rows::Rows;

/// Rows are handed to the output so many at a time.
const ROWS_PER_WRITE: u64 = 1024;

/// Files that may be merged.
pub(crate) struct Merge<'a> {
    inputs: Vec<Input<'a>>,
    reading: &'a Reading,
    kind: Option<Kind>,
    manifest: Manifest,
    /// Whether the inputs are meant to have the same rows, as the shards of one proof do.
    expects_duplicates: bool,
    watch: &'a Watch,
}

/// A row, with the index of its input. It is boxed since merging moves it many times.
struct Sourced<R> {
    row: Box<R>,
    input: usize,
}

impl<R: Stored> Sourced<R> {
    fn order(&self, other: &Self) -> Ordering {
        self.row.order(&other.row).then(self.input.cmp(&other.input))
    }
}

#[derive(Clone, Copy, Default)]
struct Count {
    rows: u64,
    duplicates: u64,
}

impl<'a> Merge<'a> {
    /// Fails if some of the files are shards, and they are not all those of one finished run.
    pub(crate) fn open(
        paths: &'a [PathBuf],
        reading: &'a Reading,
        arguments: Vec<String>,
        watch: &'a Watch,
    ) -> Result<Self> {
        let mut inputs = Input::all(paths, reading, watch)?;
        inputs.iter_mut().try_for_each(Input::keep_a_copy)?;
        // Ctrl-C also stops whatever feeds a pipe, which then looks as if it had ended.
        watch.check()?;
        if let Some(versions) = two_versions(&inputs).filter(|_| !reading.names_by_file) {
            failed!("{versions}; give each a name of its own");
        }
        let mut kinds = Vec::new();
        let mut notes = Notes::default();
        for input in &inputs {
            let log = input.log_without_holding()?;
            log.add_notes(&mut notes);
            kinds.push(Reader::from(log).kind());
        }
        notes.tell(watch);
        let manifest = shards::merged_manifest(&inputs, arguments, watch)?;
        Ok(Self { inputs, reading, kind: kinds.first().copied(), manifest, expects_duplicates: false, watch })
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &'a Path> {
        self.inputs.iter().map(|input| input.path)
    }

    /// `None` if no input is a shard.
    pub(crate) fn plan_of_a_shard(&self) -> Option<Plan> {
        let mut plans = self.inputs.iter().filter_map(|input| input.manifest.as_ref()?.plan());
        plans.find(|plan| plan.shard.is_some()).cloned()
    }

    /// None, if the inputs are of another kind.
    pub(crate) fn optimum_rows(&self) -> Result<Vec<OptimumRow>> {
        if self.kind != Some(Kind::Optimum) {
            return Ok(Vec::new());
        }
        self.streamed()?.map_ok(|sourced| *sourced.row).collect()
    }

    /// Takes in rows that follow from the inputs together.
    pub(crate) fn add_optima(&mut self, rows: &[OptimumRow]) -> Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        let text = render_columns(rows, &self.columns::<OptimumRow>()?, Format::Csv);
        self.inputs.push(Input::of_text("the sum of the parts", &text)?);
        self.expects_duplicates = true;
        Ok(())
    }

    /// Writes all rows in order, each once. It streams, unless a file's rows have been put in another
    /// order: then all are sorted in memory.
    pub(crate) fn finish(mut self, output: Output) -> Result<()> {
        let (output, count) = match self.kind {
            Some(Kind::Games) => self.write::<GameRow>(output)?,
            Some(Kind::Summary) => self.write::<SummaryRow>(output)?,
            Some(Kind::Comparison) => self.write::<ComparisonRow>(output)?,
            Some(Kind::Optimum) => self.write::<OptimumRow>(output)?,
            Some(Kind::Hours) | None => {
                failed!("there are no results to merge; name games, summary or optimum files")
            }
        };
        if count.duplicates > 0 && !self.expects_duplicates {
            self.watch.notice(&format!("note: {} taken once", counted(count.duplicates, "duplicate row")));
        }
        self.reading.dialect.check_renamings_were_used()?;
        self.manifest.rows = Some(count.rows);
        output.publish(&self.manifest)
    }

    fn write<R: Stored>(&self, mut output: Output) -> Result<(Output, Count)> {
        let columns = self.columns::<R>()?;
        // A pipe cannot take back what it was given, so the first pass only checks.
        let is_pipe = output.path().is_none();
        let mut put = |bytes: &[u8]| if is_pipe { Ok(()) } else { output.put(bytes) };
        let first_pass = self.join(self.streamed::<R>()?, &columns, &mut put)?;
        if let Some(count) = first_pass
            && !is_pipe
        {
            return Ok((output, count));
        }
        let mut output = output.restart()?;
        let mut put = |bytes: &[u8]| output.put(bytes);
        let count = match first_pass {
            Some(_) => self.join(self.streamed::<R>()?, &columns, &mut put)?,
            None => self.join(self.sorted::<R>()?.map(Ok), &columns, &mut put)?,
        };
        Ok((output, count.unwrap_or_default()))
    }

    /// The optional columns are those that some input has or, under a later header, fills.
    fn columns<R: Stored>(&self) -> Result<Columns> {
        let mut needed = Vec::new();
        for input in self.inputs.iter().filter(|_| !R::OPTIONAL_COLUMNS.is_empty()) {
            let mut reader = Reader::from(input.log_without_holding()?);
            loop {
                needed.extend(R::OPTIONAL_COLUMNS.iter().filter(|column| reader.has_column(column)));
                needed = needed.into_iter().unique().collect();
                if reader.next_row()?.is_none() {
                    break;
                }
            }
        }
        Ok(Columns::new::<R>(|column| needed.contains(&column)))
    }

    /// All rows, in order if those of each input are. An error comes out at once.
    fn streamed<R: Stored>(&self) -> Result<impl Iterator<Item = Result<Sourced<R>>>> {
        let mut streams = Vec::new();
        for (index, input) in self.inputs.iter().enumerate() {
            let mut rows = Rows::new(input)?;
            let rows = std::iter::from_fn(move || rows.next::<R>().transpose());
            streams.push(rows.map_ok(move |row| Sourced { row, input: index }));
        }
        Ok(streams.into_iter().kmerge_by(|a, b| match (a, b) {
            (Ok(a), Ok(b)) => a.order(b).is_lt(),
            _ => a.is_err(),
        }))
    }

    fn sorted<R: Stored>(&self) -> Result<impl Iterator<Item = Sourced<R>>> {
        let rows = self.streamed::<R>()?.map(|row| self.watch.check().and(row));
        // Where breakers take turns, the games of each are in order as they are.
        let mut by_pairing: BTreeMap<Option<Pairing>, Vec<Sourced<R>>> = BTreeMap::new();
        for sourced in rows {
            let sourced = sourced?;
            by_pairing
                .entry(sourced.row.as_game().map(|game| game.pairing.clone()))
                .or_default()
                .push(sourced);
        }
        by_pairing.values_mut().for_each(|rows| rows.sort_by(Sourced::order));
        Ok(by_pairing.into_values().flatten())
    }

    /// Writes `rows`, each once; `None` if they turn out not to be in order.
    fn join<R: Stored>(
        &self,
        rows: impl Iterator<Item = Result<Sourced<R>>>,
        columns: &Columns,
        put: &mut dyn FnMut(&[u8]) -> Result<()>,
    ) -> Result<Option<Count>> {
        let promised_rows = self.inputs.iter().filter_map(Input::promised_rows).fold(0, u64::saturating_add);
        let mut count = Count::default();
        let mut lines = CsvWriter::new();
        lines.header(columns);
        let mut rows = rows.peekable();
        while let Some(mut kept) = rows.next().transpose()? {
            while let Some(Ok(next)) = rows.peek() {
                match next.row.order(&kept.row) {
                    Ordering::Less => return Ok(None),
                    Ordering::Equal if kept.row.is_identified() => self.absorb(&mut kept, next, columns)?,
                    _ => break,
                }
                count.duplicates += 1;
                rows.next();
            }
            lines.row(&*kept.row, columns);
            count.rows += 1;
            if count.rows % ROWS_PER_WRITE == 0 {
                put(&lines.into_bytes())?;
                lines = CsvWriter::new();
                if promised_rows > 0 {
                    self.watch.advance(ROWS_PER_WRITE as f64 / promised_rows as f64);
                }
                self.watch.check()?;
            }
        }
        put(&lines.into_bytes())?;
        Ok(Some(count))
    }

    fn absorb<R: Stored>(&self, kept: &mut Sourced<R>, other: &Sourced<R>, columns: &Columns) -> Result<()> {
        if kept.row.absorb(&other.row) {
            return Ok(());
        }
        let [first, second] = [&*kept, other].map(|Sourced { row, input }| {
            let mut line = CsvWriter::new();
            line.row(&**row, columns);
            format!("`{:.200}` in {}", printable(line.into_text().trim_end()), self.inputs[*input].name())
        });
        failed!("two rows conflict: {first}, and {second}; remove the wrong one")
    }
}
