//! The trees of a run. All makers and seeds of a cell share one for each deterministic breaker.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::workers::{Timed, Workers};
use crate::code::{Cell, Code};
use crate::game::{Maker, Start};
use crate::order::grouped;
use crate::plan::cost::Cost;
use crate::plan::{EvalJob, GameJob, Player};
use crate::rows::Name;
use crate::search::{Policy, Reach, Situation, Tree};
use crate::strategy::{MakerName, no_one_tree};
use crate::{Result, Watch};

/// A policy, with as much of its tree as has been grown.
pub(super) struct CachedTree {
    pub tree: Tree,
    policy: Arc<dyn Policy>,
}

impl CachedTree {
    fn new(cell: Cell, breaker: &Player, watch: &Watch) -> Result<Self> {
        let name = breaker.named().ok_or_else(|| no_one_tree(breaker))?;
        let policy = name.policy_from(cell, &Start::default(), &watch.part(0.0))?;
        Ok(Self { tree: Tree::new(cell), policy })
    }

    /// Grows all that the games of `jobs` will reach.
    fn grow_for(&mut self, jobs: &[&GameJob], watch: &Watch) -> Result<()> {
        let Self { tree, policy } = self;
        let (against_adversary, with_secrets): (Vec<&GameJob>, Vec<&GameJob>) =
            jobs.iter().partition(|job| job.maker == MakerName::Adversary);
        let games: u64 = with_secrets.iter().map(|job| job.count()).sum();
        if games >= tree.cell().size() as u64 {
            return tree.grow(&**policy, Reach::Every, watch);
        }
        if !against_adversary.is_empty() {
            let share = if games == 0 { 1.0 } else { 0.0 };
            tree.grow(&**policy, Reach::Adversary, &watch.part(share))?;
        }
        let secrets = with_secrets
            .iter()
            .flat_map(|job| job.games.clone().filter_map(|game| job.maker_of(game).secret()));
        let mut secrets: Vec<Code> = secrets.collect();
        secrets.sort_unstable();
        secrets.dedup();
        if secrets.is_empty() { Ok(()) } else { tree.grow(&**policy, Reach::Secrets(&secrets), watch) }
    }
}

/// Searches only where the tree ends.
impl Policy for CachedTree {
    fn choose(&self, situation: Situation<'_>, watch: &Watch) -> Result<Code> {
        match self.tree.guess_after(situation.moves) {
            Some(guess) => Ok(guess),
            None => self.policy.choose(situation, watch),
        }
    }
}

type Key = (Cell, Name);

fn key(cell: Cell, breaker: &Name) -> Key {
    (cell, Name::clone(breaker))
}

/// Trees by cell and breaker.
#[derive(Default)]
pub(super) struct TreeCache {
    trees: HashMap<Key, CachedTree>,
    /// The trees that are still needed after their last game.
    kept: HashSet<Key>,
}

/// The jobs that want more of one tree.
struct Growth<'a> {
    jobs: Vec<&'a GameJob>,
    cost: Cost,
    cached: Option<CachedTree>,
}

impl TreeCache {
    /// An empty cache that keeps the trees of `evaluations`.
    pub(super) fn kept_for(evaluations: &[EvalJob]) -> Self {
        let kept = evaluations.iter().map(|job| key(job.cell, &job.breaker.name)).collect();
        Self { trees: HashMap::new(), kept }
    }

    pub(super) fn get(&self, cell: Cell, breaker: &Name) -> Option<&CachedTree> {
        self.trees.get(&key(cell, breaker))
    }

    /// Drops the tree of a job, which no later game needs.
    pub(super) fn release(&mut self, job: &GameJob) {
        let key = key(job.cell, &job.breaker.name);
        if !self.kept.contains(&key) {
            self.trees.remove(&key);
        }
    }

    /// Grows all that the games of `jobs` will reach. One task owns each tree meanwhile, so nothing
    /// needs a lock. `progress` gives the watch for work of some cost, and `add_time` hears the
    /// seconds that went into each tree.
    pub(super) fn grow_for<'a>(
        &mut self,
        jobs: &[(&'a GameJob, Cost)],
        workers: &Workers,
        progress: impl Fn(Cost) -> Watch + Sync,
        mut add_time: impl FnMut(&[&GameJob], f64),
    ) -> Result<()> {
        let with_trees = jobs.iter().filter(|(job, _)| job.tree().is_some());
        let mut tasks = Vec::new();
        for (key, of_tree) in grouped(with_trees.map(|it @ (job, _)| (key(job.cell, &job.breaker.name), it)))
        {
            let jobs = of_tree.iter().map(|(job, _)| *job).collect();
            let cost = of_tree.iter().map(|(_, cost)| cost).sum();
            tasks.push((Growth { jobs, cost, cached: self.trees.remove(&key) }, cost));
        }
        let grow = |Growth { jobs, cost, cached }: Growth<'a>| {
            let GameJob { cell, breaker, .. } = jobs[0];
            let watch = progress(cost);
            watch.set_status(format!("{cell} {breaker}: growing the tree"));
            let mut cached = cached.map_or_else(|| CachedTree::new(*cell, breaker, &watch), Ok)?;
            cached.grow_for(&jobs, &watch)?;
            Ok((jobs, cached))
        };
        workers.run_by_cost(tasks, grow, |Timed { result: (jobs, cached), seconds }| {
            add_time(&jobs, seconds);
            self.trees.insert(key(jobs[0].cell, &jobs[0].breaker.name), cached);
            Ok(())
        })
    }
}
