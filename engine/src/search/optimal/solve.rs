//! Solving one problem, from its first tree to the tree that is reported.

use std::time::Duration;

use super::course::{Course, StartingRules};
use super::floor::Floors;
use super::solver::{Solver, Tuning};
use super::timer::{Timer, finishes};
use super::trees::FirstOptimal;
use super::{Effort, Objective, Pieces, Problem, Save, SavedState, Share};
use crate::search::policy::allowed_at;
use crate::search::{First, Pool, Tree};
use crate::{Result, Watch};

/// Up to this many codes all rules take under a second, so they are tried whatever the time limit.
const QUICK_RULES: usize = 1 << 15;

/// Up to this many codes, a proof is mostly over before `lookahead` would have paid for itself.
const QUICK_PROOFS: usize = 7000;

/// How long after the time limit a finished proof may go on choosing its tree.
const GRACE: Duration = Duration::from_secs(1);

/// The best tree found, and how far from the optimum it can be.
#[derive(Clone, Debug)]
pub struct Solution {
    pub lower_bound: u64,
    /// The value that `tree` reaches.
    pub best: u64,
    pub tree: Tree,
}

/// How a search ended. Only a cap on the turns can leave it without a tree.
#[derive(Clone, Debug)]
pub enum Solved {
    Found(Solution),
    /// It is proven that no strategy meets the cap.
    CapTooLow,
    /// The search was cut short before it found a strategy that meets the cap, or proved that none does.
    CapUndecided {
        lower_bound: u64,
    },
}

impl Solved {
    /// `None` only if the problem has a cap.
    pub fn solution(self) -> Option<Solution> {
        if let Self::Found(solution) = self { Some(solution) } else { None }
    }
}

/// What one sitting of a search starts from, and leaves for the next. By default, nothing.
#[derive(Default)]
pub struct Sitting<'a> {
    /// A complete tree that the result is never worse than. One that breaks the problem's terms is ignored.
    pub tree: Option<Tree>,
    /// What an earlier sitting saved for the same problem.
    pub state: Option<SavedState>,
    /// What earlier sittings proved about pieces of the problem, if it is divisible.
    pub pieces: Pieces,
    /// It is called at least once a minute, and at the end unless the search is over for good.
    pub save: Option<Save<'a>>,
    /// The only part of the proof to do, if the problem is divisible.
    pub share: Option<Share>,
}

/// Searches until the optimum is proven, the share is done, the time is up, or `watch` is cancelled.
/// It is an error only to be cancelled before there is any tree.
pub fn solve(problem: &Problem, effort: Effort, sitting: Sitting<'_>, watch: &Watch) -> Result<Solved> {
    solve_with(Tuning::measured(problem.pool), problem, effort, sitting, watch)
}

pub(super) fn solve_with(
    tuning: Tuning,
    problem: &Problem,
    effort: Effort,
    sitting: Sitting<'_>,
    watch: &Watch,
) -> Result<Solved> {
    let mut timer = Timer::start(effort.clock, effort.time_limit, watch);
    let codes = allowed_at(problem.cell, &problem.start)?;
    let mut tree = Tree::of_start(problem.cell, &problem.start, &First, &watch.part(0.0))?;

    // Whether a cap can be met is a question about the worst case, which is far quicker to answer.
    let mut problem = problem.clone();
    if let Some(cap) = problem.turn_cap {
        let worst_case = Problem { objective: Objective::WorstCase, turn_cap: None, ..problem.clone() };
        let solver = Solver::new(&worst_case, tuning, effort.memory);
        let mut course = Course::new(&solver, &worst_case, &codes, tree, &mut timer)?;
        course.question = Some(cap.into());
        begin(&mut course, &sitting)?;
        course.run()?;
        course.read_table()?;
        if course.solution.lower_bound > cap.into() {
            timer.advance_to(1.0);
            return Ok(Solved::CapTooLow);
        }
        if course.solution.best > cap.into() {
            course.save()?;
            timer.advance_to(1.0);
            let floors = Floors::new(problem.objective, problem.cell);
            let floor = floors.of(codes.len(), solver.most_branching).into();
            return Ok(Solved::CapUndecided { lower_bound: floor });
        }
        tree = course.solution.tree;
        if problem.objective == Objective::WorstCase {
            problem = worst_case;
        }
    }

    let solver = Solver::new(&problem, tuning, effort.memory);
    let mut course = Course::new(&solver, &problem, &codes, tree, &mut timer)?;
    begin(&mut course, &sitting)?;
    drop(sitting.state);
    course.pieces = sitting.pieces;
    match sitting.share {
        Some(share) => course.run_share(share)?,
        None => course.run()?,
    }
    let solution = conclude(&mut course)?;
    // Only this hands a shard's tree on.
    if sitting.share.is_some() && solution.lower_bound == solution.best {
        course.save()?;
    }
    timer.advance_to(1.0);
    Ok(Solved::Found(solution))
}

/// Puts together what the shards of a proof saved, for the tree that goes with their `pieces`.
pub fn join(
    problem: &Problem,
    shards: impl Iterator<Item = SavedState>,
    pieces: Pieces,
    effort: Effort,
    save: Option<Save<'_>>,
    watch: &Watch,
) -> Result<Solution> {
    let mut timer = Timer::start(effort.clock, None, watch);
    let codes = allowed_at(problem.cell, &problem.start)?;
    let tree = Tree::of_start(problem.cell, &problem.start, &First, &watch.part(0.0))?;
    let solver = Solver::new(problem, Tuning::measured(problem.pool), effort.memory);
    let mut course = Course::new(&solver, problem, &codes, tree, &mut timer)?;
    course.save = save;
    for state in shards {
        watch.check()?;
        course.resume(&state)?;
    }
    course.pieces = pieces;
    course.add_up()?;
    conclude(&mut course)
}

/// Starts `course` from where an earlier sitting left it, or else from the best of the rules.
fn begin<'a>(course: &mut Course<'a, '_>, sitting: &Sitting<'a>) -> Result<()> {
    course.save = sitting.save;
    if let Some(tree) = &sitting.tree {
        course.offer(tree.clone())?;
    }
    if let Some(state) = &sitting.state {
        course.resume(state)?;
    }
    if course.is_resumed() || course.is_decided() {
        return Ok(());
    }
    let Course { problem, ref timer, .. } = *course;
    let is_quick = problem.cell.rules().guesses.size() <= QUICK_RULES;
    let watch = if is_quick { timer.watch.part(0.0) } else { timer.timed(Duration::ZERO) };
    // A quick proof that will run to its end only needs a fair start.
    let may_be_cut_short = timer.limit.is_some() || course.codes.len() > QUICK_RULES;
    let rules = if may_be_cut_short {
        StartingRules::All
    } else if course.codes.len() <= QUICK_PROOFS || sitting.share.is_some() {
        StartingRules::Entropy
    } else {
        StartingRules::EntropyAndLookahead
    };
    if !finishes(course.offer_rules(rules, &watch))? {
        watch.notice(&format!("note: {} was cut short before every one-step rule was tried", problem.cell));
    }
    Ok(())
}

/// The optimum with the tree that every run chooses, or else what is known, which is then saved.
fn conclude(course: &mut Course<'_, '_>) -> Result<Solution> {
    let Course { solver, problem, .. } = *course;
    if course.is_decided() {
        let last_move = problem.start.moves.len() + course.solution.lower_bound as usize;
        let first = FirstOptimal { solver, last_move };
        let chosen = Tree::of_start(problem.cell, &problem.start, &first, &course.timer.timed(GRACE));
        if finishes(chosen.and_then(|tree| course.offer(tree)))? {
            return Ok(course.solution.clone());
        }
    }
    course.save()?;
    course.unproven()
}

impl Problem {
    /// The value of a complete tree; `None` unless it has this start and keeps to the pool and the cap.
    pub fn value_of(&self, tree: &Tree) -> Result<Option<u64>> {
        if tree.cell() != self.cell || *tree.start() != self.start {
            return Ok(None);
        }
        let figures = tree.figures(&Watch::default())?;
        let keeps_to_pool = self.pool == Pool::Any || !tree.chooses_outside();
        let keeps_to_cap = self.turn_cap.is_none_or(|cap| figures.every.max_turns() <= cap.into());
        Ok(if keeps_to_pool && keeps_to_cap { Some(self.objective.value(&figures)) } else { None })
    }
}
