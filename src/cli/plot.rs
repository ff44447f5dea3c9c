//! `mmlab plot`

use std::path::PathBuf;

use super::flags::{RowFlags, output_folder};
use super::progress;
use crate::Result;
use crate::code::Cell;
use crate::error::invalid;
use crate::order::sorted;
use crate::report::{ChartChoice, ChartFormat, ChartLabels, ChartSet, Language, write_chart, write_charts};
use crate::stats::Evidence;
use crate::store::{Overwrite, WriteLock};
use crate::text::{counted, excerpt};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mmlab plot summary.csv optimum.csv --out charts --format svg,png\n  \
    mmlab plot summary.csv -n 4 --chart turns-by-k-random --title \"Four positions\" --out slide.png")]
pub(super) struct Args {
    /// Games, summary and optimum files, in any mix; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The folder to write into; with --chart, a file that ends in .svg, .png or .pdf
    #[arg(short, long, value_name = "PATH")]
    out: PathBuf,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    /// The kinds of file to save each chart as
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "svg,png,pdf")]
    format: Vec<ChartFormat>,
    /// The cells that get charts of their own, such as 4x6,5x8 [default: up to three]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    cells: Vec<String>,
    /// The language of the charts: en or nl
    #[arg(long, value_name = "LANGUAGE", default_value = "en")]
    lang: Language,
    /// Draw only this chart; the names are those of the files that all charts get
    #[arg(long, value_name = "NAME", conflicts_with_all = ["format", "cells"], help_heading = "One chart")]
    chart: Option<String>,
    /// Its title
    #[arg(long, value_name = "TEXT", requires = "chart", help_heading = "One chart")]
    title: Option<String>,
    /// The name of its horizontal axis
    #[arg(long, value_name = "TEXT", requires = "chart", help_heading = "One chart")]
    x_label: Option<String>,
    /// The name of its vertical axis
    #[arg(long, value_name = "TEXT", requires = "chart", help_heading = "One chart")]
    y_label: Option<String>,
    #[command(flatten)]
    rows: RowFlags,
}

pub(super) fn run(args: Args) -> Result<()> {
    match &args.chart {
        Some(name) => draw_one(name, &args),
        None => draw_all(&args),
    }
}

fn draw_all(args: &Args) -> Result<()> {
    let destination = output_folder(&args.out, args.force)?;
    let formats = sorted(args.format.clone());
    let evidence = args.rows.load(&args.files)?.evidence;
    let cells = named_cells(&args.cells, &evidence)?;
    let set = ChartSet { choice: ChartChoice::All(&cells), formats: &formats, language: args.lang };
    let paths = progress::watched(|watch| write_charts(&evidence, &set, destination, watch))?;
    let charts = counted((paths.len() - 1) / formats.len(), "chart");
    progress::notice(&format!("wrote {charts} to {}; start with {}", args.out.display(), paths[0].display()));
    Ok(())
}

fn draw_one(name: &str, args: &Args) -> Result<()> {
    let Some(Ok(format)) = args.out.extension().map(|extension| extension.to_string_lossy().parse()) else {
        invalid!("--out: with --chart, name a file that ends in .svg, .png or .pdf");
    };
    let evidence = args.rows.load(&args.files)?.evidence;
    let file = WriteLock::new(&args.out, &Overwrite::new(args.force, &args.files))
        .map_err(|error| error.about("--out"))?;
    let labels = ChartLabels { title: args.title.clone(), x: args.x_label.clone(), y: args.y_label.clone() };
    // A name may be copied from a file of the full set.
    let name = name
        .rsplit_once('.')
        .filter(|(_, ending)| ending.parse::<ChartFormat>().is_ok())
        .map_or(name, |(stem, _)| stem);
    progress::watched(|watch| write_chart(&evidence, name, &labels, args.lang, (&file, format), watch))?;
    progress::notice(&format!("wrote {}", args.out.display()));
    Ok(())
}

/// The cells in the files that `names` stand for, in any variant.
fn named_cells(names: &[String], evidence: &Evidence) -> Result<Vec<Cell>> {
    let is_named =
        |cell: &Cell, name: &str| name.trim().eq_ignore_ascii_case(&format!("{}x{}", cell.n(), cell.k()));
    let cells = evidence.cells();
    if let Some(name) = names.iter().find(|name| !cells.iter().any(|cell| is_named(cell, name))) {
        invalid!("--cells: the files have no cell `{}`; write one of theirs as NxK, like 4x6", excerpt(name));
    }
    Ok(cells.into_iter().filter(|cell| names.iter().any(|name| is_named(cell, name))).collect())
}
