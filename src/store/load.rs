//! Reading files of rows, and their manifests, into evidence.

use std::path::Path;

use super::input::{Input, Reading, two_versions};
use super::manifest::Manifest;
use super::output::is_standard_stream;
use crate::error::failed;
use crate::plan::Plan;
use crate::rows::{OptimumRow, Pairing, Reader, Row, SummaryRow};
use crate::search::{First, evaluate_from};
use crate::stats::{Evidence, EvidenceBuilder, Origin, Source, counting_bound};
use crate::{Result, Watch};

/// The rows between two looks at whether the work was cancelled.
const ROWS_PER_CHECK: u64 = 1 << 16;

/// What a set of files holds.
pub(crate) struct Loaded {
    pub evidence: Evidence,
    /// Those that lay beside the files, in the order of the files.
    pub manifests: Vec<Manifest>,
}

/// Reads games, summary and optimum files in any mix. `-` is standard input.
pub(crate) fn load(paths: &[impl AsRef<Path>], reading: &Reading, watch: &Watch) -> Result<Loaded> {
    let inputs = Input::all(paths, reading, watch)?;
    if let Some(versions) = two_versions(&inputs) {
        watch.notice(&format!("note: {versions}, so each is named after its file"));
    }
    let plans = Vec::from_iter(inputs.iter().filter_map(plan_of));
    let mut loader = Loader::default();
    for (index, input) in inputs.iter().enumerate() {
        let lacks_shards = plan_of(input).is_some_and(|plan| !plan.has_all_shards_in(&plans));
        let read = input.log().and_then(|log| loader.add(input, log.into(), lacks_shards, watch));
        if read.is_err() && reading.names_by_file {
            tell_faults(&inputs[index + 1..], watch);
        }
        read?;
    }
    reading.dialect.check_renamings_were_used()?;
    loader.finish(watch)
}

fn plan_of<'a>(input: &'a Input<'_>) -> Option<&'a Plan> {
    input.manifest.as_ref()?.plan()
}

/// Tells the first fault of each file, so that a whole class need not be checked once for each.
fn tell_faults(inputs: &[Input<'_>], watch: &Watch) {
    for input in inputs.iter().filter(|input| !is_standard_stream(input.path)) {
        let read = input.log().and_then(|log| Loader::default().add_rows(&mut log.into(), &Watch::default()));
        if let Err(fault) = read {
            watch.notice(&format!("error: {fault}"));
        }
    }
}

/// As [`load`], for files that come one at a time.
#[derive(Default)]
pub(crate) struct Loader {
    builder: EvidenceBuilder,
    manifests: Vec<Manifest>,
}

impl Loader {
    /// Reads a file that this run has written.
    pub(crate) fn read(&mut self, path: &Path, watch: &Watch) -> Result<()> {
        let input = Input::new(path);
        self.add(&input, Reader::of_own_rows(&input.name(), input.open()?)?, false, watch)
    }

    /// A row for each pairing of the games that were read so far.
    pub(crate) fn game_summaries(&self) -> Vec<SummaryRow> {
        self.builder.game_summaries()
    }

    pub(crate) fn finish(mut self, watch: &Watch) -> Result<Loaded> {
        let evidence = self.builder.finish()?;
        self.builder.notes.tell(watch);
        Ok(Loaded { evidence, manifests: self.manifests })
    }

    fn add(
        &mut self,
        input: &Input<'_>,
        mut reader: Reader,
        lacks_shards: bool,
        watch: &Watch,
    ) -> Result<()> {
        let (name, manifest) = (input.name(), input.manifest.as_ref());
        manifest.inspect(|manifest| manifest.warn_if_unfinished(input.path, watch));
        let rows = self.add_rows(&mut reader, watch)?;
        let written = input.promised_rows().unwrap_or(0);
        if rows < written {
            watch
                .notice(&format!("warning: {name} has only {rows} of the {written} rows that its run wrote"));
        } else if rows == 0 {
            watch.notice(&format!("note: {name} has a header but no rows"));
        }
        if let Some(guess) = &reader.illegal_guess {
            let note = || format!("note: each illegal guess counts as a turn (the first: {guess})");
            self.builder.notes.add("files with illegal guesses", None, note);
        }
        reader.log().add_notes(&mut self.builder.notes);
        let source = Source {
            name,
            label: input.label.clone(),
            is_described: manifest.is_some(),
            // What `summary` wrote has no plan, and may have come from anywhere.
            is_ours: manifest.is_some_and(|manifest| manifest.plan().is_some()),
            is_partial: lacks_shards || rows < written || manifest.is_some_and(|manifest| !manifest.finished),
            aliases: reader.log().aliases().clone(),
        };
        self.builder.end_source(source, manifest.map(|manifest| origin(manifest, input)));
        self.manifests.extend(manifest.cloned());
        Ok(())
    }

    /// Returns their number.
    fn add_rows(&mut self, reader: &mut Reader, watch: &Watch) -> Result<u64> {
        let mut rows = 0;
        while let Some(row) = &reader.next_row()? {
            // Before any conflict with another row, since this says which of the two is wrong.
            if let Row::Optimum(row) = row {
                check_optimum(row).map_err(|error| error.about(reader.place()))?;
            }
            self.builder.add(row, || reader.place())?;
            rows += 1;
            if rows % ROWS_PER_CHECK == 0 {
                watch.check()?;
            }
        }
        Ok(rows)
    }
}

/// An optimum lies between the counting bound and what the simplest strategy reaches. That one is
/// played only if the row claims so much that it may be of another game.
fn check_optimum(row: &OptimumRow) -> Result<()> {
    const FIX: &str = "check its cell, and its column `variant`";
    const QUICK_TO_PLAY: usize = 10_000;
    let OptimumRow { cell, objective, bounds, .. } = *row;
    if row.turn_cap.is_some() || row.start.next_guess.is_some() {
        return Ok(());
    }
    let codes = row.start.codes(cell);
    let least = counting_bound(cell, codes as u128, objective) as u64;
    if bounds.best < least {
        failed!("`best` is {}, but no strategy at {cell} gets below {least}; {FIX}", bounds.best);
    }
    if bounds.lower > least && (codes <= QUICK_TO_PLAY || bounds.lower > 2 * least) {
        let reached = objective.value(&evaluate_from(cell, &row.start, &First, None, &Watch::default())?);
        if bounds.lower > reached {
            failed!(
                "`lower_bound` is {}, but at {cell} even first:allowed reaches {reached}; {FIX}",
                bounds.lower
            );
        }
    }
    Ok(())
}

fn origin(manifest: &Manifest, input: &Input<'_>) -> Origin {
    let grid = manifest.plan().map(|plan| &plan.grid);
    let as_renamed = |(pairing, seconds): (Pairing, f64)| {
        let [maker, breaker] = [&pairing.maker, &pairing.breaker].map(|name| input.players.replaced(name));
        (Pairing { maker, breaker, ..pairing }, seconds)
    };
    Origin {
        version: manifest.version.clone(),
        finished: manifest.finished,
        code_limit: grid.filter(|grid| !grid.dropped().is_empty()).and_then(|grid| grid.max_codes),
        seconds_per_game: manifest.seconds_per_game().map(as_renamed).collect(),
    }
}

#[cfg(any(test, fuzzing))]
impl Evidence {
    /// The evidence in some CSV text, in which files of several kinds may follow each other.
    pub(crate) fn from_csv(text: &(impl AsRef<[u8]> + ?Sized)) -> Result<Self> {
        let watch = Watch::default();
        let mut reader = Reader::new("test.csv", std::io::Cursor::new(text.as_ref().to_vec()))?;
        let mut loader = Loader::default();
        loader.add_rows(&mut reader, &watch)?;
        Ok(loader.finish(&watch)?.evidence)
    }
}
