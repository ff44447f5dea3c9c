//! `mmlab run`

use std::path::{Path, PathBuf};

use clap::builder::Resettable::Reset;

use super::conclusion::{Results, conclusion, quoted};
use super::flags::{GridFlags, ReportFlags, ReportValues, SweepFlags, WorkFlags};
use super::request::{DEFAULT_EFFORT, check, offer_to_resume};
use super::{arguments, dry_run, print, progress};
use crate::code::Variant;
use crate::plan::cost::{CHARTS, REPORT, fraction};
use crate::plan::{Grid, Plan, USUAL_MAX_CODES, Work};
use crate::report::{self, ChartChoice, ChartFormat, ChartSet, ReportOptions, write_charts, write_report};
use crate::run::{ExternalBreakers, Files, Finished, Remaining, Trees};
use crate::stats::Evidence;
use crate::store::{Destination, Documents, Manifest, Overwrite, RunFolder};
use crate::{Result, Watch};

#[derive(clap::Args)]
#[command(
    mut_arg("n", |n| n.required_unless_present(Reset).help("Numbers of positions: 4, 2,4,6 or 2..6 [default: 1..10]")),
    mut_arg("k", |k| k.required_unless_present(Reset).help("Numbers of colours [default: 1..10]")),
    mut_arg("max_codes", |most| most.help("Leave out cells with more codes than this [default: 200000, unless -n and -k name a large cell]")),
    after_help = "Examples:\n  mmlab run\n  mmlab run -n 4 -k 6 --repeats --bot \"mine=python3 bot.py\" --out mine"
)]
pub(super) struct Args {
    #[command(flatten)]
    grid: GridFlags,
    #[command(flatten)]
    sweep: SweepFlags,
    /// The folder to write into [default: a new one, results/run-<date>-<time>]
    #[arg(short, long, value_name = "DIR", help_heading = "Output")]
    out: Option<PathBuf>,
    /// Replace the run that the folder holds
    #[arg(long, help_heading = "Output")]
    force: bool,
    #[command(flatten)]
    report: ReportFlags,
    #[command(flatten)]
    work: WorkFlags,
}

pub(super) fn run(args: Args) -> Result<()> {
    args.work.threads.start()?;
    let named = args.out.as_deref().map(RunFolder::at).transpose().map_err(|error| error.about("--out"))?;
    let resumed = named.as_ref().filter(|_| args.work.resume);
    let earlier = resumed.map(|folder| Manifest::to_resume(&folder.games(), "run")).transpose()?.flatten();
    let earlier_plan = earlier.as_ref().and_then(Manifest::plan);
    let grid = args.grid.grid(earlier_plan, Some(&usual_grid()))?;
    let plan =
        Plan { work: Work::Experiment(args.sweep.plan(&grid, earlier_plan, false)?), grid, shard: None };
    let report =
        args.report.values(resumed.map(ReportValues::remembered).transpose()?.unwrap_or_default())?;
    let options = report.options()?;

    let jobs = plan.jobs()?;
    if plan.grid.cells().iter().any(|cell| cell.is_large()) {
        progress::notice(&format!(
            "note: the grid has a large cell, so above {USUAL_MAX_CODES} codes only the players that need no list take part, as far as they are quick"
        ));
    }
    let needed_files = [true, true, !jobs.proofs.is_empty(), !jobs.parts.is_empty()];
    let manifest = Manifest::for_plan(&plan, arguments(), earlier.as_ref())?;
    let earlier_files = resumed.filter(|_| earlier.is_some()).map(RunFolder::files_of_rows);
    let files =
        earlier_files.as_ref().map(|files| four_files(files.each_ref().map(|file| Some(file.as_path()))));
    let remaining = Remaining::find(jobs, manifest, &files.unwrap_or_default(), &Trees::default())?;
    if args.work.dry_run {
        return dry_run::print(&remaining.jobs, DEFAULT_EFFORT, Some(CHARTS + REPORT));
    }
    check(&remaining.jobs)?;

    let is_begun = resumed.is_some_and(|folder| folder.games().exists());
    let overwrite = Overwrite::new(args.force || is_begun, &plan.inputs());
    let results = progress::watched(|watch| {
        let external = ExternalBreakers::start(&plan.bots(), watch)?;
        let folder = named.map_or_else(new_folder, Ok)?;
        let locks =
            folder.lock(needed_files, &overwrite, earlier.is_some()).map_err(|error| error.about("--out"))?;
        let files = four_files(locks.map(|lock| lock.map(Destination::Resumable)));
        let flags = if args.out.is_some() {
            "--resume".into()
        } else {
            format!("--out {} --resume", quoted(folder.path()))
        };
        dry_run::announce_if_long(&remaining.jobs, DEFAULT_EFFORT, true);
        folder
            .save_report_flags(&report, watch)
            .and_then(|()| run_experiment(&folder, remaining, files, external, &options, watch))
            .map_err(|error| offer_to_resume(error, &flags))
    })?;
    let printed = print(&conclusion(&results, &plan, options.measure_for(&results.evidence))?);
    results.bots.and(printed)
}

fn usual_grid() -> Grid {
    Grid {
        n: (1..=10).collect(),
        k: (1..=10).collect(),
        variant: Variant::default(),
        max_codes: Some(USUAL_MAX_CODES),
    }
}

fn four_files<T>([games, summary, optima, positions]: [Option<T>; 4]) -> Files<T> {
    Files { games, summary, optima, positions }
}

/// Makes `results/run-<date>-<time>`, in local time.
fn new_folder() -> Result<RunFolder> {
    RunFolder::create_new(Path::new("results"), &chrono::Local::now().format("run-%Y%m%d-%H%M%S").to_string())
}

/// Does whatever `folder` still lacks. The charts and the report rest on the files alone.
fn run_experiment(
    folder: &RunFolder,
    remaining: Remaining,
    files: Files<Destination>,
    external: ExternalBreakers,
    options: &ReportOptions,
    watch: &Watch,
) -> Result<Results> {
    let computing = remaining.jobs.cost(None);
    let part = |cost| watch.part(fraction(cost, computing + CHARTS + REPORT));
    let Finished { mut loader, bots } =
        remaining.execute(external, DEFAULT_EFFORT, files, &Trees::default(), &part(computing))?;
    let data = folder.data();
    for file in data.iter().filter(|&file| *file != folder.games()) {
        loader.read(file, &part(0))?;
    }
    let evidence = loader.finish(watch)?.evidence;
    let mut documents = vec![draw(&evidence, &folder.charts(), options, &part(CHARTS))?];
    watch.set_status("writing the report".into());
    let destination = report::OutputFolder { folder: folder.path(), replace: true };
    documents.extend(write_report(&evidence, options, destination, &part(REPORT))?);
    Ok(Results { evidence, data, documents, bots })
}

/// Returns the index of the charts. Those of an earlier run that were not drawn again are removed.
fn draw(evidence: &Evidence, folder: &Path, options: &ReportOptions, watch: &Watch) -> Result<PathBuf> {
    watch.set_status("drawing the charts".into());
    let destination = report::OutputFolder { folder, replace: true };
    let choice = ChartChoice::Main(options.measure_for(evidence));
    let set = ChartSet { choice, formats: &[ChartFormat::Svg, ChartFormat::Png], language: options.language };
    let mut drawn = write_charts(evidence, &set, destination, watch)?;
    Documents::lock(folder, &[], true, watch)?.remove_others(&drawn);
    Ok(drawn.swap_remove(0))
}
