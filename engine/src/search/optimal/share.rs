//! One proof on several machines, none of which waits for another.
//!
//! The jobs are the parts of the best first guesses. A large part is cut into several jobs, each with
//! some of its guesses, and the other first guesses are such jobs too. A job finds a good tree for its
//! position, and then beats it or proves that its guesses cannot. So the [`Pieces`] of all jobs add up
//! to the optimum.

use itertools::{Itertools, izip};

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

/// How many of the most promising first guesses may be among the best.
const RIVALS: usize = 4;

/// A first guess is among the best if the rule `entropy` does within this fraction as well after it
/// as after any. To rule it out would take nearly as long as to solve it.
const CLOSE: u64 = 128;

/// The width of the search for a job's first tree.
const WIDTH: Width = 4;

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
    /// A rough measure of the work, which grows with the square of the size.
    cost: u128,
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
        let whole_jobs = whole_jobs(solver, problem, codes, watch)?;
        let fair_cost = whole_jobs.iter().map(|job| job.cost).sum::<u128>().div_ceil(self.count as u128);
        let mut jobs = Vec::new();
        for job in whole_jobs {
            let count = job.cost.div_ceil(fair_cost) as usize;
            jobs.extend(if count > 1 { job.cut(count, solver, watch)? } else { vec![job] });
        }
        let shares = deal(&Vec::from_iter(jobs.iter().map(|job| job.cost)), self.count);
        let own = jobs.into_iter().zip(shares).filter(|&(_, share)| share == self.index);
        // Small positions tell the search what larger ones will cost.
        Ok(own.map(|(job, _)| job).sorted_by_key(|job| job.codes.len()).collect())
    }
}

/// The parts of the best first guesses, and one job for the other first guesses.
fn whole_jobs(solver: &Solver, problem: &Problem, codes: &[Code], watch: &Watch) -> Result<Vec<Job>> {
    let moves = &problem.start.moves;
    let (best, others) = match problem.start.next_guess {
        Some(guess) => (vec![guess], Vec::new()),
        None => best_and_others(problem, kinds_of_guess(solver, moves, codes, watch)?, watch)?,
    };
    let mut jobs = Vec::new();
    for guess in best {
        for (answer, part) in Split::new(problem.cell, guess, codes).misses() {
            let position = Start { moves: [moves, &[Move { guess, answer }][..]].concat(), next_guess: None };
            jobs.push(Job {
                position,
                codes: part.to_vec(),
                guesses: None,
                cost: (part.len() as u128).pow(2),
            });
        }
    }
    if !others.is_empty() {
        let cost = jobs.iter().map(|job| job.cost).max().unwrap_or(1);
        jobs.push(Job {
            position: problem.start.clone(),
            codes: codes.to_vec(),
            guesses: Some(others),
            cost,
        });
    }
    Ok(jobs)
}

fn best_and_others(
    problem: &Problem,
    mut candidates: Vec<Candidate>,
    watch: &Watch,
) -> Result<(Vec<Code>, Vec<Candidate>)> {
    let mut best = Vec::from_iter(candidates.iter().take(RIVALS).map(Candidate::guess));
    if best.len() > 1 {
        let rule = OneStep::new(problem.cell, Score::Entropy, problem.pool, Ties::AllowedFirst);
        let mut totals = Vec::new();
        for guess in best {
            let start = Start { next_guess: Some(guess), ..problem.start.clone() };
            let tree = Tree::of_start(problem.cell, &start, &rule, watch)?;
            totals.push((problem.objective.value(&tree.figures(watch)?), guess));
        }
        totals.sort_unstable();
        let enough = totals[0].0 + totals[0].0 / CLOSE;
        best = totals.into_iter().filter(|&(total, _)| total <= enough).map(|(_, guess)| guess).collect();
    }
    candidates.retain(|candidate| !best.contains(&candidate.guess()));
    Ok((best, candidates))
}

impl Job {
    /// Deals its guesses out to at most `count` jobs.
    fn cut(self, count: usize, solver: &Solver, watch: &Watch) -> Result<Vec<Self>> {
        let guesses = match &self.guesses {
            Some(guesses) => guesses.clone(),
            None => kinds_of_guess(solver, &self.position.moves, &self.codes, watch)?,
        };
        // The first guess is often the best, which must be solved. The work on the others falls with
        // their rank to the power 1.5.
        let weight = |rank: u128| ((1 << 80) / rank.pow(3)).isqrt();
        let weights = Vec::from_iter((1..).take(guesses.len()).map(weight));
        let total_weight: u128 = weights.iter().sum();
        let mut jobs =
            vec![Self { guesses: Some(Vec::new()), cost: 0, ..self.clone() }; count.min(guesses.len())];
        for (guess, weight, index) in izip!(guesses, &weights, deal(&weights, count)) {
            jobs[index].guesses.get_or_insert_default().push(guess);
            jobs[index].cost += (self.cost * weight).div_ceil(total_weight);
        }
        Ok(jobs)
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
