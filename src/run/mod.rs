//! Carrying out a plan on all threads. [`Remaining`] is the one driver of `sweep`, `eval`, `solve`
//! and `run`: of what their files lack, it plays the `games`, makes the `evaluations`, and searches for the `proofs`.

mod analyses;
mod analysis_input;
mod batches;
mod bot_record;
mod bot_retirement;
mod evaluations;
mod external_breakers;
mod games;
mod memory;
mod proofs;
mod remaining;
mod summary_file;
mod sums;
mod tree_cache;
mod workers;

pub(crate) use analyses::{AnalysisJob, analyse};
pub(crate) use analysis_input::{GamesToAnalyse, read_games_to_analyse};
pub(crate) use bot_record::two_guesses;
pub use evaluations::EvaluationRows;
pub(crate) use evaluations::evaluate_alone;
pub(crate) use external_breakers::{ExternalBreakers, Factory};
pub(crate) use games::GameSink;
pub(crate) use memory::check_memory;
pub(crate) use remaining::{Files, Remaining};
pub(crate) use sums::add_up_proofs;
pub(crate) use workers::no_thread;

use itertools::Itertools;

use crate::code::Cell;
use crate::plan::cost::{Cost, fraction};
use crate::plan::{EvalJob, GameJob, Jobs, Plan, game_costs};
use crate::rows::{Columns, GameRow, OptimumRow, SummaryRow};
use crate::search::Effort;
use crate::store::{CertificateFolder, Checkpoints, Destination, Loader, RowFile, TreeFile, TreeFolder};
use crate::{Result, Watch};
use bot_record::BotRecords;
use bot_retirement::Retirements;
use proofs::Proofs;
use remaining::{columns, columns_of_parts};
use summary_file::SummaryFile;
use tree_cache::TreeCache;
use workers::Workers;

/// Where trees are saved.
#[derive(Default)]
pub(crate) struct Trees {
    /// For that of the only evaluation.
    pub file: Option<TreeFile>,
    /// For those of the optima.
    pub folder: Option<TreeFolder>,
    /// For those of the proven optima, each with the proof of its lower bound.
    pub certificates: Option<CertificateFolder>,
}

/// What is left of a run that has finished.
pub(crate) struct Finished {
    /// It has read the games file if the summary needed that, so that nobody has to again.
    pub loader: Loader,
    /// An error if a bot was retired.
    pub bots: Result<()>,
}

impl Remaining {
    /// Does the jobs. With files for both, the summary also gets that of the games.
    pub(crate) fn execute(
        self,
        external: ExternalBreakers,
        effort: Effort,
        files: Files<Destination>,
        trees: &Trees,
        watch: &Watch,
    ) -> Result<Finished> {
        let (jobs, manifest) = (&self.jobs, &self.manifest);

        // 1. Open the files of games and evaluations.
        let open_games = |file| RowFile::open(file, Columns::fixed::<GameRow>(), manifest, self.games);
        let mut games = files.games.map(open_games).transpose()?;
        let open_summary =
            |file| RowFile::open(file, columns::<SummaryRow>(manifest), manifest, self.summary);
        let summary = files.summary.map(open_summary).transpose()?;
        let checkpoints = summary.as_ref().and_then(RowFile::path).map(Checkpoints::open).transpose()?;
        let max_turns = manifest.plan().and_then(Plan::sweep).map(|sweep| sweep.rules.max_turns);
        let mut summary = summary.map(|file| SummaryFile::new(file, max_turns));

        let optima = Proofs {
            problems: &jobs.proofs,
            effort,
            are_parts: false,
            tree_folder: trees.folder.as_ref(),
            certificates: trees.certificates.as_ref(),
            share: jobs.share,
        };
        let parts = Proofs {
            problems: &jobs.parts,
            effort,
            are_parts: true,
            tree_folder: None,
            certificates: None,
            share: None,
        };
        let measuring = measuring_cost(&jobs.games, &jobs.evaluations, checkpoints.as_ref());
        let total = measuring + optima.cost() + parts.cost();
        let part = |cost| watch.part(fraction(cost, total));

        // 2. Play and evaluate.
        let mut runner = Runner { retirements: self.retirements, checkpoints, ..Runner::new(external)? };
        let mut ended =
            runner.measure(jobs, games.as_mut(), summary.as_mut(), trees.file.as_ref(), &part(measuring));
        let bots = runner.retirements.check();
        // That ends the bots' processes.
        drop(runner);
        let games_path = games.as_ref().and_then(RowFile::path).map(ToOwned::to_owned);
        if let Some(games) = games {
            ended = games.close(ended);
        }
        let mut loader = Loader::default();
        if let Some(mut summary) = summary {
            ended = ended.and(summary.flush());
            if let Some(games) = games_path.filter(|_| ended.is_ok()) {
                ended =
                    loader.read(&games, &part(0)).and_then(|()| summary.add_games(loader.game_summaries()));
            }
            ended = summary.file.close(ended);
        }
        ended?;

        // 3. Prove.
        if let Some(file) = files.optima {
            let file = RowFile::open(file, columns::<OptimumRow>(manifest), manifest, self.optima)?;
            optima.prove(file, &part(optima.cost()))?;
        }
        if let Some(file) = files.positions {
            parts.prove(
                RowFile::open(file, columns_of_parts(), manifest, self.positions)?,
                &part(parts.cost()),
            )?;
        }
        Ok(Finished { loader, bots })
    }
}

/// Plays `jobs` into a sink that is no file.
pub(crate) fn play(
    jobs: &[GameJob],
    external: ExternalBreakers,
    sink: &mut impl GameSink,
    watch: &Watch,
) -> Result<()> {
    Runner::new(external)?.play(jobs, sink, watch)
}

/// What the games and evaluations of one run share.
struct Runner {
    workers: Workers,
    external: ExternalBreakers,
    retirements: Retirements,
    trees: TreeCache,
    bot_records: BotRecords,
    /// `None` unless a later sitting can take up the evaluations.
    checkpoints: Option<Checkpoints>,
}

impl Runner {
    fn new(external: ExternalBreakers) -> Result<Self> {
        Ok(Self {
            workers: Workers::new()?,
            external,
            retirements: Retirements::default(),
            trees: TreeCache::default(),
            bot_records: BotRecords::default(),
            checkpoints: None,
        })
    }

    fn measure(
        &mut self,
        jobs: &Jobs,
        mut games: Option<&mut RowFile<GameRow>>,
        mut summary: Option<&mut SummaryFile>,
        tree_file: Option<&TreeFile>,
        watch: &Watch,
    ) -> Result<()> {
        let total = measuring_cost(&jobs.games, &jobs.evaluations, self.checkpoints.as_ref());
        for (to_play, to_evaluate) in stages(jobs) {
            let playing = watch.part(fraction(measuring_cost(to_play, &[], None), total));
            let evaluating =
                watch.part(fraction(measuring_cost(&[], to_evaluate, self.checkpoints.as_ref()), total));
            self.trees = TreeCache::kept_for(to_evaluate);
            self.bot_records = BotRecords::kept_for(to_evaluate);
            if let Some(games) = &mut games {
                self.play(to_play, *games, &playing)?;
            }
            if let Some(summary) = &mut summary {
                self.evaluate(to_evaluate, summary, tree_file, &evaluating)?;
            }
        }
        Ok(())
    }
}

/// With both kinds of job, each cell is played and then evaluated, so that both use the same trees
/// and no position is searched twice. One kind alone is done in one go, which keeps all threads busy.
fn stages(jobs: &Jobs) -> Vec<(&[GameJob], &[EvalJob])> {
    if jobs.games.is_empty() || jobs.evaluations.is_empty() {
        return vec![(&jobs.games, &jobs.evaluations)];
    }
    let cells = jobs.games.iter().map(|job| job.cell).merge(jobs.evaluations.iter().map(|job| job.cell));
    let stage =
        |cell| (in_cell(&jobs.games, cell, |job| job.cell), in_cell(&jobs.evaluations, cell, |job| job.cell));
    cells.dedup().map(stage).collect()
}

/// The jobs in one cell, out of a list in the order of rows.
fn in_cell<T>(jobs: &[T], cell: Cell, cell_of: fn(&T) -> Cell) -> &[T] {
    let start = jobs.partition_point(|job| cell_of(job) < cell);
    let end = jobs.partition_point(|job| cell_of(job) <= cell);
    &jobs[start..end]
}

fn measuring_cost(games: &[GameJob], evaluations: &[EvalJob], checkpoints: Option<&Checkpoints>) -> Cost {
    let evaluating: Cost = evaluations.iter().map(|job| evaluations::cost_left(job, checkpoints)).sum();
    game_costs(games).iter().sum::<Cost>() + evaluating
}
