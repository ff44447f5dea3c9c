//! What to compute, as plain data: a [`Plan`] is what a user asks for and a manifest stores, and
//! [`Jobs`] are the pieces that it comes to. Nothing here computes a result or touches an output.

mod as_text;
pub(crate) mod cost;
mod evaluations;
mod experiment;
mod games;
mod grid;
mod maker;
mod numbers;
mod player;
mod proofs;
mod shard;

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) use evaluations::{EvalJob, EvalPlan, MAX_REPLICATES, Sampling};
pub(crate) use experiment::{USUAL_MAX_CODES, WITHOUT_LIST, is_only_bounded};
pub(crate) use games::{GameJob, GameRules, MAX_GAMES, SweepPlan, game_costs, growth_costs};
pub(crate) use grid::{Grid, guesses};
pub(crate) use maker::{MakerChoice, SecretList};
pub(crate) use numbers::Numbers;
pub(crate) use player::Player;
pub(crate) use proofs::SolvePlan;
pub(crate) use shard::Shard;

use crate::Result;
use crate::bot::Bots;
use crate::code::{Cell, Notation};
use crate::error::invalid;
use crate::game::Start;
use crate::order::sorted;
use crate::search::{Problem, Share};
use crate::strategy::BreakerName;

/// The most jobs in one run.
const MAX_JOBS: usize = 1_000_000;

/// Everything that decides the rows of a run. Threads, memory and time limits do not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub grid: Grid,
    pub work: Work,
    pub shard: Option<Shard>,
}

/// What to do in each cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Work {
    Sweep(SweepPlan),
    Eval(EvalPlan),
    Solve(SolvePlan),
    /// The games, and then the exact figures and optima that a report on them needs.
    #[serde(rename = "run")]
    Experiment(SweepPlan),
}

/// What stands behind a player that is not built in.
pub(crate) struct PlayerSource {
    /// As the rows have it.
    pub name: String,
    pub command: Option<String>,
    /// A saved tree, a list of secrets, or a bot's script or program.
    pub files: Vec<PathBuf>,
    /// What tells its versions apart, if that is not the bytes of its files.
    pub checksum: Option<u64>,
}

/// The pieces of a plan. Each list is in the order of its rows.
#[derive(Clone, Default)]
pub(crate) struct Jobs {
    pub games: Vec<GameJob>,
    pub evaluations: Vec<EvalJob>,
    pub proofs: Vec<Problem>,
    /// Small positions of the cells that are too large to solve.
    pub parts: Vec<Problem>,
    /// If only a share of each of the `proofs` is to be done.
    pub share: Option<Share>,
}

impl Plan {
    /// This shard's jobs. Fails if a breaker cannot play a cell, or the jobs are too many.
    pub(crate) fn jobs(&self) -> Result<Jobs> {
        let cells = self.grid.cells();
        let jobs = match &self.work {
            Work::Sweep(sweep) => Jobs { games: sweep.jobs(&cells)?, ..Jobs::default() },
            Work::Eval(eval) => Jobs { evaluations: eval.jobs(&cells)?, ..Jobs::default() },
            Work::Solve(solve) => Jobs { proofs: solve.problems(&cells)?, ..Jobs::default() },
            Work::Experiment(sweep) => experiment::jobs(sweep, &cells)?,
        };
        Ok(match self.shard {
            Some(shard) => shard.share_of(jobs),
            None => jobs,
        })
    }

    /// If this is a shard of too few proofs to go round: all of them, to be divided. Otherwise `None`.
    pub(crate) fn shared_proofs(&self) -> Result<Option<Jobs>> {
        let (Work::Solve(solve), Some(shard)) = (&self.work, self.shard) else { return Ok(None) };
        let proofs = solve.problems(&self.grid.cells())?;
        let share = Share { index: shard.number as usize - 1, count: shard.count as usize };
        if proofs.len() >= share.count || !proofs.iter().all(Problem::is_divisible) {
            return Ok(None);
        }
        Ok(Some(Jobs { proofs, share: Some(share), ..Jobs::default() }))
    }

    /// Whether `plans` has each shard of this plan's run, if that has shards.
    pub(crate) fn has_all_shards_in(&self, plans: &[&Self]) -> bool {
        let Some(Shard { count, .. }) = self.shard else { return true };
        let of_run = plans.iter().filter(|plan| plan.grid == self.grid && plan.work == self.work);
        let shards = of_run.filter_map(|plan| plan.shard).filter(|shard| shard.count == count);
        sorted(shards.map(|shard| shard.number)).len() == count as usize
    }

    /// The name of the command that carries out such a plan.
    pub(crate) fn command(&self) -> &'static str {
        match self.work {
            Work::Sweep(_) => "sweep",
            Work::Eval(_) => "eval",
            Work::Solve(_) => "solve",
            Work::Experiment(_) => "run",
        }
    }

    /// Whether its files have this optional column. All shards agree on that.
    pub(crate) fn needs_column(&self, column: &str) -> bool {
        match (&self.work, column) {
            (Work::Eval(eval), "after") => !eval.after.is_empty(),
            (Work::Solve(solve), "after") => !solve.after.is_empty(),
            (Work::Solve(solve), "turn_cap") => solve.turn_cap.is_some(),
            _ => false,
        }
    }

    /// The seed of its random trees, if it has any.
    pub(crate) fn seed_of_random_trees(&self) -> Option<u64> {
        match &self.work {
            Work::Eval(eval) => Some(eval.sampling.seed),
            Work::Experiment(sweep) => Some(experiment::sampling(sweep).seed),
            Work::Sweep(_) | Work::Solve(_) => None,
        }
    }

    /// Its games, if it has any.
    pub(crate) fn sweep(&self) -> Option<&SweepPlan> {
        if let Work::Sweep(sweep) | Work::Experiment(sweep) = &self.work { Some(sweep) } else { None }
    }

    /// The bots that play, and whose commands were given.
    pub(crate) fn bots(&self) -> Bots {
        let Some((breakers, bots)) = self.players() else { return Bots::default() };
        let mut playing = bots.clone();
        playing.commands.retain(|bot| breakers.iter().any(|breaker| *breaker.name == *bot.name()));
        playing
    }

    /// For each player that was given with a command or a file.
    pub(crate) fn player_sources(&self) -> Vec<PlayerSource> {
        let mut sources = Vec::new();
        for bot in self.bots().commands {
            let command = Some(bot.command().into());
            sources.push(PlayerSource {
                name: bot.name().into(),
                command,
                files: bot.files(),
                checksum: None,
            });
        }
        for breaker in self.players().into_iter().flat_map(|(breakers, _)| breakers) {
            if let Some(BreakerName::Tree(saved)) = breaker.named().filter(|_| !breaker.is_only_a_name) {
                sources.push(PlayerSource {
                    name: breaker.to_string(),
                    command: None,
                    files: vec![saved.path.clone()],
                    checksum: saved.checksum,
                });
            }
        }
        let makers = self.sweep().into_iter().flat_map(|sweep| &sweep.makers);
        for (maker, list) in makers.filter(|it| !it.is_only_a_name()).filter_map(|it| Some((it, it.list()?)))
        {
            let (files, checksum) = (Vec::from_iter(list.file.clone()), Some(list.checksum()));
            sources.push(PlayerSource { name: maker.to_string(), command: None, files, checksum });
        }
        sources
    }

    /// The files that its players may read.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        let mut inputs: Vec<PathBuf> = self.player_sources().into_iter().flat_map(|it| it.files).collect();
        for bot in self.players().into_iter().flat_map(|(_, bots)| &bots.commands) {
            inputs.extend(bot.words().iter().map(PathBuf::from));
        }
        inputs
    }

    pub(crate) fn players(&self) -> Option<(&[Player], &Bots)> {
        match &self.work {
            Work::Sweep(sweep) | Work::Experiment(sweep) => Some((&sweep.breakers, &sweep.bots)),
            Work::Eval(eval) => Some((&eval.breakers, &eval.bots)),
            Work::Solve(_) => None,
        }
    }
}

impl Jobs {
    pub(crate) fn is_empty(&self) -> bool {
        self.games.is_empty()
            && self.evaluations.is_empty()
            && self.proofs.is_empty()
            && self.parts.is_empty()
    }

    /// The breaker of each game and evaluation.
    pub(crate) fn players(&self) -> impl Iterator<Item = &Player> {
        self.games.iter().map(|job| &*job.breaker).chain(self.evaluations.iter().map(|job| &job.breaker))
    }

    /// The rough cost of them all, if each proof stops at `time_limit`.
    pub(crate) fn cost(&self, time_limit: Option<Duration>) -> cost::Cost {
        let evaluations = self.evaluations.iter().map(EvalJob::cost);
        game_costs(&self.games)
            .into_iter()
            .chain(evaluations)
            .chain(self.proofs.iter().map(|problem| cost::limited_proof(problem, self.share, time_limit)))
            .chain(self.parts.iter().map(cost::part))
            .sum()
    }
}

/// The positions of `cell` that the texts `after` name, in order; with none, the empty board.
fn starts(cell: Cell, after: &[String]) -> Result<Vec<Start>> {
    if after.is_empty() {
        return Ok(vec![Start::default()]);
    }
    let starts: Result<Vec<Start>> =
        after.iter().map(|text| Start::read(cell, Notation::Colours, text)).collect();
    starts.map(sorted)
}

fn check_job_count(count: usize) -> Result<()> {
    if count > MAX_JOBS {
        invalid!("the run is past the limit of {MAX_JOBS} jobs; name fewer cells, breakers or seeds");
    }
    Ok(())
}
