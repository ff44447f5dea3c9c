//! `mmlab merge`

use std::path::{Path, PathBuf};

use super::flags::{ReadingFlags, TableFlags, usual_table_memory};
use super::{arguments, progress};
use crate::Result;
use crate::run::add_up_proofs;
use crate::store::Merge;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mmlab merge shards/*.csv --out games.csv\n  mmlab merge small.csv large.csv --out summary.csv"
)]
pub(super) struct Args {
    /// All shards of one run, or whole files of one kind from any runs; in any order
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write to this file, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace the output if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    reading: ReadingFlags,
}

pub(super) fn run(Args { files, out, force, reading }: Args) -> Result<()> {
    let reading = reading.reading()?;
    let output = TableFlags::csv(out, force).open(&files)?;
    let merged_file = output.path().map(Path::to_owned);
    progress::watched(|watch| {
        let mut merge = Merge::open(&files, &reading, arguments(), watch)?;
        add_up_proofs(&mut merge, merged_file.as_deref(), force, usual_table_memory(), watch)?;
        merge.finish(output)
    })
}
