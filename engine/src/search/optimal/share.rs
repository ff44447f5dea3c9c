//! One proof on several machines.
//!
//! All shards make the same outline of the proof. In a large position it *follows* the most promising
//! guesses, whose parts are outlined in turn, and deals the other guesses out. A small position goes
//! whole to one shard. Each shard bounds its own guesses, so a position's optimum is the least of the
//! shards' bounds and the followed guesses' totals. No shard needs another's result.

use serde::{Deserialize, Serialize};

use super::Problem;
use super::branch::Search;
use super::candidates::{Candidate, Guesses};
use super::fingerprint::Fingerprint;
use super::floor::UNBOUNDED;
use super::solver::Solver;
use super::table::FULL;
use crate::code::Code;
use crate::game::{Move, Start};
use crate::search::split::Split;
use crate::search::{OneStep, Score, Ties, Tree, deal};
use crate::{Result, Watch};

/// A smaller position is never divided.
pub(super) const DIVIDED_FROM: usize = 50;

/// A position is divided if it has one in so many of a shard's codes.
const POSITIONS_PER_SHARD: usize = 8;

/// A position with one in so many of all codes may follow several guesses. To rule out a close rival
/// there takes nearly as long as to solve it, and one shard would do it all.
const LARGEST_POSITIONS: usize = 5;

/// How many of the most promising guesses are rivals. On the empty board, all are.
const RIVALS: usize = 4;

/// A rival is close if the rule `entropy` does within this fraction as well after it as after the best.
const CLOSE: u64 = 100;

/// One of `count` shares of a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    /// From 0.
    pub index: usize,
    pub count: usize,
}

/// What one shard has proven.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ShareBounds {
    pub share: Share,
    outline: Fingerprint,
    /// For the first positions of the outline: none of the shard's guesses there costs less.
    bounds: Vec<u32>,
}

/// The positions of a divided proof, each after its parts.
pub(super) struct Outline {
    positions: Vec<OutlineNode>,
    /// Of all guesses and their shards. Bounds from another outline would not add up.
    fingerprint: Fingerprint,
    /// Whether the start fixes the guess in the last position.
    is_fixed: bool,
    count: usize,
}

struct OutlineNode {
    moves: Vec<Move>,
    codes: Vec<Code>,
    followed: Vec<Followed>,
    /// The most promising first. With no guess followed, one task is the whole position.
    tasks: Vec<Task>,
}

struct Followed {
    guess: Code,
    /// Where its parts are in the outline.
    parts: Vec<usize>,
}

struct Task {
    /// `None` for a whole position.
    candidate: Option<Candidate>,
    shard: usize,
}

/// Bounds on the cost of one position.
#[derive(Clone, Copy)]
pub(super) struct Costs {
    pub lower: u32,
    pub upper: u32,
}

impl Outline {
    /// `codes` are those at the start. The objective must be a total, with no cap.
    pub(super) fn new(
        solver: &Solver,
        problem: &Problem,
        codes: &[Code],
        count: usize,
        watch: &Watch,
    ) -> Result<Self> {
        let divided_from = DIVIDED_FROM.max(codes.len() / (POSITIONS_PER_SHARD * count));
        let rivals_from = codes.len() / LARGEST_POSITIONS;
        let mut builder =
            Builder { solver, problem, divided_from, rivals_from, watch, positions: Vec::new() };
        builder.add(problem.start.moves.clone(), codes)?;
        let mut positions = builder.positions;
        deal_tasks(&mut positions, count);
        let tasks = positions.iter().flat_map(|position| &position.tasks);
        let fingerprint = tasks.fold(Fingerprint::of(std::iter::empty()), |so_far, task| {
            let guess = task.candidate.map_or(Code::EMPTY, |candidate| candidate.guess());
            so_far.with(guess.bits()).with(task.shard as u64)
        });
        Ok(Self { positions, fingerprint, is_fixed: problem.start.next_guess.is_some(), count })
    }

    /// The bounds of `share`, going on from `earlier` if those are of the same work.
    pub(super) fn bounds(&self, share: Share, earlier: Option<ShareBounds>) -> ShareBounds {
        let earlier = earlier.filter(|earlier| earlier.share == share && earlier.outline == self.fingerprint);
        earlier.unwrap_or(ShareBounds { share, outline: self.fingerprint, bounds: Vec::new() })
    }

    pub(super) fn is_done(&self, done: &ShareBounds) -> bool {
        done.bounds.len() == self.positions.len()
    }

    /// Does the tasks of a shard that are still to do.
    pub(super) fn search(&self, solver: &Solver, done: &mut ShareBounds, watch: &Watch) -> Result<()> {
        for position in &self.positions[done.bounds.len()..] {
            let tasks = position.tasks.iter().filter(|task| task.shard == done.share.index);
            let candidates: Option<Vec<Candidate>> = tasks.map(|task| task.candidate).collect();
            let mut search = Search::new(solver, FULL, &position.moves, watch);
            let mut node = solver.looked_up(&position.codes, position.moves.len());
            done.bounds.push(match candidates {
                Some(candidates) if candidates.is_empty() => UNBOUNDED,
                Some(candidates) => search.some_guesses(&mut node, &position.codes, &candidates)?,
                None => {
                    search.settle(&mut node, &position.codes)?;
                    node.known.upper
                }
            });
        }
        Ok(())
    }

    /// Enters into the table what the `shards` prove together, and returns that for the start.
    pub(super) fn join(&self, solver: &Solver, shards: &[ShareBounds]) -> Costs {
        let of_shard = |index| {
            let share = Share { index, count: self.count };
            self.bounds(share, shards.iter().find(|bounds| bounds.share == share).cloned()).bounds
        };
        let by_shard: Vec<Vec<u32>> = (0..self.count).map(of_shard).collect();
        let mut costs: Vec<Costs> = Vec::new();
        for (place, position) in self.positions.iter().enumerate() {
            // A task that is not done has no bound.
            let bound_of = |task: &Task| by_shard[task.shard].get(place).copied().unwrap_or(0);
            let mut lower = position.tasks.iter().map(bound_of).min().unwrap_or(UNBOUNDED);
            let is_solved_whole = position.followed.is_empty() && lower > 0;
            let mut upper = if is_solved_whole { lower } else { UNBOUNDED };
            let mut node = solver.looked_up(&position.codes, position.moves.len());
            for Followed { guess, parts } in &position.followed {
                let total = |cost: fn(Costs) -> u32| {
                    let add = |sum: u32, &part: &usize| UNBOUNDED.min(sum + cost(costs[part]));
                    parts.iter().fold(position.codes.len() as u32, add)
                };
                lower = lower.min(total(|part| part.lower));
                upper = upper.min(total(|part| part.upper));
                node.reach(upper, *guess);
            }
            // A fixed guess says nothing about its position's optimum.
            if self.is_fixed && place + 1 == self.positions.len() {
                return Costs { lower, upper };
            }
            node.known.raise(FULL, lower);
            solver.store(&node);
            costs.push(Costs { lower: node.known.lower, upper: upper.min(node.known.upper) });
        }
        costs[costs.len() - 1]
    }
}

struct Builder<'a> {
    solver: &'a Solver,
    problem: &'a Problem,
    divided_from: usize,
    rivals_from: usize,
    watch: &'a Watch,
    positions: Vec<OutlineNode>,
}

impl Builder<'_> {
    /// Adds the position that `moves` lead to, after its parts, and returns its place.
    fn add(&mut self, moves: Vec<Move>, codes: &[Code]) -> Result<usize> {
        let mut position =
            OutlineNode { moves, codes: codes.to_vec(), followed: Vec::new(), tasks: Vec::new() };
        if codes.len() < self.divided_from {
            position.tasks.push(Task { candidate: None, shard: 0 });
        } else {
            let (to_follow, to_deal) = self.guesses(&position.moves, codes)?;
            position.tasks.extend(to_deal.into_iter().map(|other| Task { candidate: Some(other), shard: 0 }));
            for guess in to_follow {
                let mut parts = Vec::new();
                for (answer, part) in Split::new(self.solver.cell, guess, codes).misses() {
                    parts.push(self.add([&position.moves[..], &[Move { guess, answer }]].concat(), part)?);
                }
                position.followed.push(Followed { guess, parts });
            }
        }
        self.positions.push(position);
        Ok(self.positions.len() - 1)
    }

    /// The guesses to follow, and one of each other kind. Nothing that a search has found may
    /// influence them, so the table is not asked.
    fn guesses(&self, moves: &[Move], codes: &[Code]) -> Result<(Vec<Code>, Vec<Candidate>)> {
        let Self { solver, problem, watch, .. } = *self;
        if let Some(fixed) = problem.start.next_guess
            && moves.len() == problem.start.moves.len()
        {
            return Ok((vec![fixed], Vec::new()));
        }
        let mut node = solver.node(codes, solver.most_branching, moves.len());
        let mut candidates = Vec::new();
        let mut search = Search::new(solver, FULL, moves, watch);
        search.list_candidates(&mut node, codes, Guesses::WholePool, UNBOUNDED, &mut candidates)?;
        candidates.sort_unstable();
        let to_follow = if codes.len() < self.rivals_from || candidates.len() == 1 {
            vec![candidates[0].guess()]
        } else {
            self.close_rivals(moves, &candidates)?
        };
        candidates.retain(|candidate| !to_follow.contains(&candidate.guess()));
        Ok((to_follow, candidates))
    }

    fn close_rivals(&self, moves: &[Move], candidates: &[Candidate]) -> Result<Vec<Code>> {
        let Problem { cell, objective, pool, .. } = *self.problem;
        let rule = OneStep::new(cell, Score::Entropy, pool, Ties::AllowedFirst);
        let mut totals = Vec::new();
        let rivals = if moves.is_empty() { candidates.len() } else { RIVALS };
        for guess in candidates.iter().take(rivals).map(Candidate::guess) {
            let start = Start { moves: moves.to_vec(), next_guess: Some(guess) };
            let tree = Tree::of_start(cell, &start, &rule, self.watch)?;
            totals.push((objective.value(&tree.figures(self.watch)?), guess));
        }
        totals.sort_unstable();
        let best = totals[0].0;
        totals.retain(|&(total, _)| total <= best + best / CLOSE);
        Ok(totals.into_iter().map(|(_, guess)| guess).collect())
    }
}

fn deal_tasks(positions: &mut [OutlineNode], count: usize) {
    let mut costs = Vec::new();
    for position in positions.iter() {
        // A rough model: the work grows with the cube of the size, and falls with a guess's promise.
        let work = (position.codes.len() as u128).pow(3);
        costs.extend((4..).take(position.tasks.len()).map(|rank| work / rank + 1));
    }
    let tasks = positions.iter_mut().flat_map(|position| &mut position.tasks);
    for (task, shard) in tasks.zip(deal(&costs, count)) {
        task.shard = shard;
    }
}
