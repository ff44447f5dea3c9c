//! One proof on several machines, none of which waits for another.
//!
//! The whole proof is a job, and a job that is too large is cut. Each part of its best guesses becomes
//! a job, and its other guesses are shared among a few more. A job finds a good tree for its position,
//! and then beats it or proves that its guesses cannot. So the [`Pieces`] of all jobs add up to the
//! optimum.

use itertools::Itertools;

use super::branch::Search;
use super::candidates::Candidate;
use super::floor::UNBOUNDED;
use super::solver::Solver;
use super::sums::{Pieces, kinds_of_guess};
use super::table::{FULL, Width};
use super::{Bounds, Problem};
use crate::code::Code;
use crate::game::{Move, Start};
use crate::search::split::Split;
use crate::search::{OneStep, Score, Ties, Tree, deal};
use crate::{Result, Watch};

/// The work of the whole proof.
const WHOLE: f64 = 1e12;

/// The work of a job can be misjudged several times over, so a share takes at least this many.
const JOBS_PER_SHARE: usize = 4;

/// How many of the most promising guesses may be among the best.
const RIVALS: usize = 8;

/// A first guess is among the best if the rule `entropy` does within this fraction as well after it as
/// after any. To rule it out would take nearly as long as to solve it.
const CLOSENESS: u64 = 128;

/// The work on a guess falls with its rank, down to this one.
const LAST_RANK: usize = 16;

/// The width of the search for a job's first tree.
const WIDTH: Width = 2;

/// One of `count` shares of a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    /// From 0.
    pub index: usize,
    pub count: usize,
}

#[derive(Clone)]
pub(super) struct Job {
    position: Start,
    codes: Vec<Code>,
    /// The most promising first; `None` for all.
    guesses: Option<Vec<Candidate>>,
    /// A rough measure. Only the four basic operations go into it, which all machines do alike.
    work: f64,
}

impl Share {
    /// Every machine cuts the proof in the same places. `codes` are those at the start.
    pub(super) fn jobs(
        self,
        solver: &Solver,
        problem: &Problem,
        codes: &[Code],
        watch: &Watch,
    ) -> Result<Vec<Job>> {
        let whole =
            Job { position: problem.start.clone(), codes: codes.to_vec(), guesses: None, work: WHOLE };
        let most_work = WHOLE / self.count as f64 / JOBS_PER_SHARE as f64;
        let jobs = whole.cut(most_work, CLOSENESS, solver, watch)?;
        let shares = deal(&Vec::from_iter(jobs.iter().map(|job| job.work as u128)), self.count);
        let own = jobs.into_iter().zip(shares).filter(|&(_, share)| share == self.index);
        // Small positions tell the search what larger ones will cost.
        Ok(own.map(|(job, _)| job).sorted_by_key(|job| job.codes.len()).collect())
    }
}

fn work_of_rank(rank: usize) -> f64 {
    1.0 / LAST_RANK.min(rank + 1) as f64
}

impl Job {
    /// Cuts it, and then its pieces, until none has much more than `most_work`.
    fn cut(self, most_work: f64, closeness: u64, solver: &Solver, watch: &Watch) -> Result<Vec<Self>> {
        let is_small = self.work <= most_work || self.codes.len() < solver.tuning.large_from;
        if is_small && self.position.next_guess.is_none() {
            return Ok(vec![self]);
        }
        let (guesses, best) = self.ranked_guesses(closeness, solver, watch)?;
        let unit = self.work / (0..guesses.len()).map(work_of_rank).sum::<f64>();
        let work_of_best = unit * (0..best).map(work_of_rank).sum::<f64>();
        let mut jobs = Vec::new();
        for part in self.parts(&guesses[..best], work_of_best, solver, watch)? {
            // In a part, a guess that is left whole does less harm.
            jobs.extend(part.cut(most_work, closeness.saturating_mul(2), solver, watch)?);
        }
        let count = ((self.work - work_of_best) / most_work).ceil() as usize;
        for first in (best..guesses.len()).take(count) {
            let ranks = (first..guesses.len()).step_by(count);
            jobs.push(Self {
                guesses: Some(ranks.clone().map(|rank| guesses[rank]).collect()),
                work: unit * ranks.map(work_of_rank).sum::<f64>(),
                ..self.clone()
            });
        }
        Ok(jobs)
    }

    /// Its guesses, the most promising first, and how many of them are among the best.
    fn ranked_guesses(
        &self,
        closeness: u64,
        solver: &Solver,
        watch: &Watch,
    ) -> Result<(Vec<Candidate>, usize)> {
        let moves = &self.position.moves;
        if let Some(guess) = self.position.next_guess {
            return Ok((vec![Candidate::unscored(guess, &solver.looked_up(&self.codes, moves.len()))], 1));
        }
        let mut guesses = kinds_of_guess(solver, moves, &self.codes, watch)?;
        let rule = OneStep::new(solver.cell, Score::Entropy, solver.pool, Ties::AllowedFirst);
        let mut rivals = Vec::new();
        for &rival in guesses.iter().take(RIVALS) {
            let start = Start { moves: moves.clone(), next_guess: Some(rival.guess()) };
            let tree = Tree::of_start(solver.cell, &start, &rule, watch)?;
            rivals.push((solver.objective.value(&tree.figures(watch)?), rival));
        }
        rivals.sort_unstable();
        guesses.splice(..rivals.len(), rivals.iter().map(|&(_, rival)| rival));
        let enough = rivals[0].0 + rivals[0].0 / closeness;
        Ok((guesses, rivals.partition_point(|&(total, _)| total <= enough)))
    }

    /// A job for each part of `guesses`. They have `work` in all.
    fn parts(&self, guesses: &[Candidate], work: f64, solver: &Solver, watch: &Watch) -> Result<Vec<Self>> {
        let mut parts = Vec::new();
        for guess in guesses.iter().map(Candidate::guess) {
            for (answer, codes) in Split::new(solver.cell, guess, &self.codes).misses() {
                let moves = [&self.position.moves[..], &[Move { guess, answer }]].concat();
                // Measured: work grows with the kinds of guess, and with the fourth power of the size.
                let kinds = kinds_of_guess(solver, &moves, codes, watch)?.len();
                let work = kinds.max(1) as f64 * (codes.len() as u128).pow(4) as f64;
                let position = Start { moves, next_guess: None };
                parts.push(Self { position, codes: codes.to_vec(), guesses: None, work });
            }
        }
        let scale = work / parts.iter().map(|part| part.work).sum::<f64>();
        parts.iter_mut().for_each(|part| part.work *= scale);
        Ok(parts)
    }

    /// Proves and notes a bound that lacks at most one part in `closeness` of the best tree's cost.
    pub(super) fn prove(
        &self,
        closeness: u32,
        solver: &Solver,
        pieces: &mut Pieces,
        watch: &Watch,
    ) -> Result<()> {
        let Self { position, codes, .. } = self;
        let mut node = solver.looked_up(codes, position.moves.len());
        Search::new(solver, WIDTH, &position.moves, watch).settle(&mut node, codes)?;
        let goal = |upper: u32| upper - upper / closeness;
        let mut search = Search::new(solver, FULL, &position.moves, watch);
        if self.guesses.is_none() {
            let limit = goal(node.known.upper);
            search.position(&mut node, codes, limit)?;
        }
        for (rank, candidate) in self.guesses.iter().flatten().enumerate() {
            let guess = candidate.guess();
            let start = Start { next_guess: Some(guess), ..position.clone() };
            let limit = goal(node.known.upper);
            // The sum knows the floors itself, but it looks at the guesses only if one of them has a row.
            if pieces.get(&start).lower >= limit.into() || (candidate.bound >= limit && rank > 0) {
                continue;
            }
            let cost = search.guess(&node, codes, guess, limit)?;
            let upper = if cost < limit { cost } else { UNBOUNDED };
            pieces.note(&start, Bounds::between(cost, upper))?;
            node.reach(upper, guess);
            solver.store(&node);
        }
        pieces.note(position, Bounds::between(node.known.lower, node.known.upper)).map(drop)
    }
}
