//! The jobs that the files of a run still lack. This is all there is to resuming a run, and to
//! letting it grow.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::Path;

use super::Trees;
use super::bot_retirement::Retirements;
use crate::Result;
use crate::game::{Outcome, Start};
use crate::order::sorted_by_key;
use crate::plan::{EvalJob, GameJob, Jobs, Plan, is_only_bounded};
use crate::rows::{Bounds, Columns, GameRow, OptimumRow, Pairing, Record, SummaryRow};
use crate::search::Problem;
use crate::store::{Earlier, Manifest, RowIndex};
use crate::strategy::MakerName;

/// Something for each kind of job that a command has.
pub(crate) struct Files<T> {
    pub games: Option<T>,
    pub summary: Option<T>,
    pub optima: Option<T>,
    /// For the optima of the small parts.
    pub positions: Option<T>,
}

impl<T> Default for Files<T> {
    fn default() -> Self {
        Self { games: None, summary: None, optima: None, positions: None }
    }
}

/// The work that is left, and the rows that it will be added to.
pub(crate) struct Remaining {
    pub jobs: Jobs,
    pub(super) manifest: Manifest,
    pub(super) games: Earlier<GameRow>,
    pub(super) summary: Earlier<SummaryRow>,
    pub(super) optima: Earlier<OptimumRow>,
    pub(super) positions: Earlier<OptimumRow>,
    /// As the earlier games left them.
    pub(super) retirements: Retirements,
}

/// The games of one job have these in common.
type JobKey = (Pairing, Option<u64>);

impl Remaining {
    /// Takes out of `jobs` what the `resumed` files hold, and writes nothing. A job whose tree is
    /// to be saved needs that too.
    pub(crate) fn find(
        jobs: Jobs,
        manifest: Manifest,
        resumed: &Files<&Path>,
        trees: &Trees,
    ) -> Result<Self> {
        let bots: HashSet<_> =
            jobs.games.iter().filter(|job| job.breaker.is_bot()).map(|job| &job.breaker.name).collect();
        let mut outcomes_of_bots = HashMap::<JobKey, Vec<Outcome>>::new();
        let games =
            Earlier::read(resumed.games, &Columns::fixed::<GameRow>(), &manifest, |game: &GameRow| {
                if bots.contains(&game.pairing.breaker) {
                    outcomes_of_bots.entry((game.pairing.clone(), game.seed)).or_default().push(game.outcome);
                }
            })?;
        let mut summary =
            Earlier::read(resumed.summary, &columns::<SummaryRow>(&manifest), &manifest, |_| ())?;
        let optima = Earlier::read(resumed.optima, &columns::<OptimumRow>(&manifest), &manifest, |_| ())?;
        let positions = Earlier::read(resumed.positions, &columns_of_parts(), &manifest, |_| ())?;

        let retirements = Retirements::default();
        let to_play = without_retired(jobs.games, &outcomes_of_bots, &retirements);
        let to_play = missing_games(to_play, &games.index);
        remove_outdated(&mut summary, &to_play, &manifest);
        let mut jobs = Jobs { games: to_play, ..jobs };
        if trees.file.is_none() {
            remove_evaluated(&mut jobs.evaluations, &summary.index);
        }
        jobs.proofs.retain(|problem| {
            let lacks_tree = |bounds: Bounds| {
                bounds.best != Bounds::NONE && trees.folder.as_ref().is_some_and(|it| it.has_lost(problem))
            };
            let lacks_certificate = trees.certificates.as_ref().is_some_and(|it| it.lacks(problem));
            bounds_of(problem, &optima.index)
                .is_none_or(|bounds| !bounds.is_proven() || lacks_tree(bounds) || lacks_certificate)
        });
        jobs.parts.retain(|part| {
            bounds_of(part, &positions.index)
                .is_none_or(|bounds| !bounds.is_proven() && !is_only_bounded(part))
        });
        Ok(Self { jobs, manifest, games, summary, optima, positions, retirements })
    }
}

/// All shards of a run agree on its optional columns.
pub(super) fn columns<R: Record>(manifest: &Manifest) -> Columns {
    Columns::new::<R>(|column| manifest.plan().is_some_and(|plan| plan.needs_column(column)))
}

pub(super) fn columns_of_parts() -> Columns {
    Columns::new::<OptimumRow>(|column| column == "after")
}

/// What the latest row about `problem` says.
pub(super) fn bounds_of(problem: &Problem, index: &RowIndex<OptimumRow>) -> Option<Bounds> {
    let is_about =
        |row: &&OptimumRow| row.cell == problem.cell && OptimumRow::new(problem, row.bounds) == **row;
    index.rows().rfind(is_about).map(|row| row.bounds)
}

/// Counts the earlier games of the bots again, and leaves out the jobs in which they were retired.
fn without_retired(
    mut jobs: Vec<GameJob>,
    outcomes: &HashMap<JobKey, Vec<Outcome>>,
    retirements: &Retirements,
) -> Vec<GameJob> {
    let earlier = |job: &GameJob| outcomes.get(&(job.pairing(), job.seed));
    let begun = jobs.iter().zip(0..).filter(|(job, _)| earlier(job).is_some());
    let last_begun: HashMap<_, usize> = begun.map(|(job, place)| (job.breaker.name.clone(), place)).collect();
    for (place, job) in jobs.iter().enumerate() {
        for &outcome in earlier(job).into_iter().flatten() {
            retirements.count(job, outcome);
        }
        // A retired bot's one try in a job leaves no row if it fails.
        let was_passed = last_begun.get(&job.breaker.name).is_some_and(|&last| place < last);
        if was_passed && earlier(job).is_none() {
            retirements.abandon_if_retired(job);
        }
    }
    jobs.retain(|job| !retirements.is_abandoned(job));
    jobs
}

/// A job for each stretch of games that the file lacks.
fn missing_games(jobs: Vec<GameJob>, index: &RowIndex<GameRow>) -> Vec<GameJob> {
    let mut played = HashMap::<JobKey, Vec<Range<u64>>>::new();
    for block in index.blocks() {
        let start = block.first.game.unwrap_or_default();
        played
            .entry((block.first.pairing.clone(), block.first.seed))
            .or_default()
            .push(start..start + block.count);
    }
    let mut missing = Vec::new();
    for job in jobs {
        let stretches = played.remove(&(job.pairing(), job.seed)).unwrap_or_default();
        let mut next = job.games.start;
        for games in sorted_by_key(stretches, |games| games.start) {
            missing.push(GameJob { games: next..games.start.min(job.games.end), ..job.clone() });
            next = next.max(games.end);
        }
        missing.push(GameJob { games: next..job.games.end, ..job });
    }
    missing.retain(|job| !job.games.is_empty());
    missing
}

/// Forgets the rows that a fresh run might not give: random trees from another seed, and those of
/// a bot whose further games may show that it is not deterministic.
fn remove_outdated(summary: &mut Earlier<SummaryRow>, to_play: &[GameJob], manifest: &Manifest) {
    let seed = |manifest: &Manifest| manifest.plan().and_then(Plan::seed_of_random_trees);
    let earlier_seed = summary.manifest.as_ref().and_then(seed);
    let has_other_seed = earlier_seed.is_some() && earlier_seed != seed(manifest);
    let bots = to_play.iter().filter(|job| job.breaker.is_bot());
    let playing: HashSet<_> = bots.map(|job| (job.cell, &job.breaker.name)).collect();
    summary.index.remove(|row| {
        (has_other_seed && row.random_trees.is_some())
            || playing.contains(&(row.pairing.cell, &row.pairing.breaker))
    });
}

fn remove_evaluated(jobs: &mut Vec<EvalJob>, index: &RowIndex<SummaryRow>) {
    let present: HashSet<(&Start, &Pairing)> = index.rows().map(|row| (&row.start, &row.pairing)).collect();
    jobs.retain(|job| {
        // A bot without a tree has only the rows of its games.
        let needed = if job.breaker.is_bot() { vec![job.pairing(MakerName::Every)] } else { job.pairings() };
        !needed.iter().all(|pairing| present.contains(&(&job.start, pairing)))
    });
}
