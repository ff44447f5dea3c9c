//! The course of a search, which has a tree and a true bound to show at any moment.
//!
//! Each round spends a slice of time on each of three things: widening, which improves the tree;
//! raising the bound by steps; and finishing the proof in one pass. That pass is the quickest way to
//! the optimum, but shows little until it ends. Work that a slice cuts short is taken up again
//! through the table.

mod saving;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::branch::Search;
use super::saved_state::{LONGEST_INTERVAL, SaveSchedule};
use super::solver::Solver;
use super::table::{FULL, Width};
use super::timer::{Timer, finishes};
use super::trees::BestKnown;
use super::{Objective, Pieces, Problem, Save, Share, Solution};
use crate::code::Code;
use crate::search::split::Split;
use crate::search::{Lookahead, OneStep, Policy, Pool, Score, Situation, Ties, Tree};
use crate::{Result, Watch};

const SHORTEST_SLICE: Duration = Duration::from_millis(5);

/// The first bound to prove is this fraction below the best tree. Each further step takes 0.7 of that.
const FIRST_MARGIN: u32 = 17;

/// A step to within this fraction of the best tree takes nearly as long as finishing.
const LAST_MARGIN: u32 = 500;

/// How many slices the finishing pass gets in a round, when there is no time limit.
const FINISHING_SLICES: u32 = 32;

/// About how many times as long as `entropy` the rule `lookahead` takes.
const LOOKAHEAD_COST: u32 = 30;

/// The rules to start from, the likeliest to be best first.
const SCORES: [Score; 5] =
    [Score::Entropy, Score::Leximax, Score::ExpectedSize, Score::MostParts, Score::Minimax];

/// The bounds to prove on the way. Each lacks one part in so many of the best tree's cost.
fn steps() -> impl Iterator<Item = u32> {
    std::iter::successors(Some(FIRST_MARGIN), |margin| Some(margin * 10 / 7))
        .take_while(|&margin| margin < LAST_MARGIN)
}

/// The rules whose trees a search starts from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StartingRules {
    Entropy,
    EntropyAndLookahead,
    All,
}

/// How far the search for better trees has come.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Widening {
    /// The width of the pass under way.
    width: Width,
    /// How many passes before it found nothing.
    stale: u32,
}

pub(super) struct Course<'a, 'w> {
    pub solver: &'a Solver,
    pub problem: &'a Problem,
    /// The codes that are allowed at the start.
    pub codes: &'a [Code],
    pub solution: Solution,
    pub timer: &'a mut Timer<'w>,
    /// If only this matters: whether the optimum is at most this value.
    pub question: Option<u64>,
    /// The least cost that a search has found, whose tree may not have been read from the table.
    upper: u32,
    widening: Widening,
    /// Whether the table may know a better tree than the solution's.
    is_unread: bool,
    is_resumed: bool,
    pub save: Option<Save<'a>>,
    schedule: SaveSchedule,
    pub pieces: Pieces,
}

impl<'a, 'w> Course<'a, 'w> {
    /// `tree` must keep to the pool and the cap.
    pub(super) fn new(
        solver: &'a Solver,
        problem: &'a Problem,
        codes: &'a [Code],
        tree: Tree,
        timer: &'a mut Timer<'w>,
    ) -> Result<Self> {
        let best = problem.objective.value(&tree.figures(&timer.watch.part(0.0))?);
        let lower_bound = solver.floors.of(codes.len(), solver.most_branching).into();
        let solution = Solution { lower_bound, best, tree };
        let upper = best as u32;
        let schedule = SaveSchedule::start(timer.now());
        Ok(Self {
            solver,
            problem,
            codes,
            solution,
            timer,
            question: None,
            upper,
            widening: Widening { width: 1, stale: 0 },
            is_unread: false,
            is_resumed: false,
            save: None,
            schedule,
            pieces: Pieces::default(),
        })
    }

    /// Offers the trees of the rules to start from.
    pub(super) fn offer_rules(&mut self, rules: StartingRules, watch: &Watch) -> Result<()> {
        let entropy_time = self.offer_one_step_rules(rules == StartingRules::All, watch)?;
        if rules == StartingRules::Entropy { Ok(()) } else { self.offer_lookahead(entropy_time) }
    }

    /// Offers the tree of entropy, and with `all` those of the other one-step rules. Returns the
    /// time that the first took.
    fn offer_one_step_rules(&mut self, all: bool, watch: &Watch) -> Result<Duration> {
        let started = self.timer.now();
        let mut first_time = None;
        let Problem { cell, pool, ref start, .. } = *self.problem;
        let pools = Pool::VARIANTS.iter().filter(|&&other| other == pool || (all && other == Pool::Allowed));
        let scores = if all { &SCORES[..] } else { &SCORES[..1] };
        for (&score, &pool) in itertools::iproduct!(scores, pools.rev()) {
            let rule = OneStep::new(cell, score, pool, Ties::AllowedFirst);
            self.offer(Tree::of_start(cell, start, &rule, watch)?)?;
            first_time.get_or_insert(self.timer.now() - started);
            self.save_if_due()?;
        }
        Ok(first_time.unwrap_or_default())
    }

    /// Offers the tree of `lookahead`, if that should take at most half the time. It is all or
    /// nothing, so it must also fit between two saves. Widening does the same work in steps.
    fn offer_lookahead(&mut self, entropy_time: Duration) -> Result<()> {
        let Problem { cell, pool, ref start, .. } = *self.problem;
        let mut time = self.timer.limit.map_or(Duration::MAX, |limit| limit / 2);
        if self.save.is_some() {
            time = time.min(LONGEST_INTERVAL);
        }
        if entropy_time * LOOKAHEAD_COST > time {
            return Ok(());
        }
        let watch = self.timer.within(time, &self.timer.timed(Duration::ZERO));
        let rule = Lookahead::new(cell, pool, Lookahead::DEFAULT_WIDTH);
        finishes(Tree::of_start(cell, start, &rule, &watch).and_then(|tree| self.offer(tree))).map(drop)
    }

    /// Keeps `tree` if playing it shows that it keeps to the problem's terms and is no worse.
    pub(super) fn offer(&mut self, tree: Tree) -> Result<()> {
        if let Some(value) = self.problem.value_of(&tree)?
            && value <= self.solution.best
        {
            self.solution.best = value;
            self.solution.tree = tree;
            self.upper = self.upper.min(value as u32);
        }
        self.timer.show(self.problem, &self.solution);
        Ok(())
    }

    /// Searches until the optimum is known, or the question is answered. The best tree may then be in
    /// the table only.
    pub(super) fn run(&mut self) -> Result<()> {
        finishes(self.rounds()).map(drop)
    }

    /// Likewise, or until the jobs of `share` are done.
    pub(super) fn run_share(&mut self, share: Share) -> Result<()> {
        finishes(self.do_jobs(share)).and_then(|_| self.add_up())
    }

    fn do_jobs(&mut self, share: Share) -> Result<()> {
        let watch = &self.timer.timed(Duration::ZERO);
        self.take_up(watch)?;
        if self.is_decided() {
            return Ok(());
        }
        let jobs = share.jobs(self.solver, self.problem, self.codes, watch)?;
        // Steps pay only if the work may be cut short.
        let is_timed = self.timer.limit.is_some();
        for closeness in steps().filter(|_| is_timed).chain([u32::MAX]) {
            for job in &jobs {
                let prove = |course: &mut Self, watch: &Watch| {
                    job.prove(closeness, course.solver, &mut course.pieces, watch)
                };
                self.spend(Duration::MAX, prove, watch)?;
                watch.check()?;
            }
        }
        Ok(())
    }

    /// Teaches the table the best tree, and the pieces of earlier sittings.
    fn take_up(&mut self, watch: &Watch) -> Result<()> {
        if !self.is_resumed {
            self.teach_table(watch)?;
        }
        if self.pieces.is_empty() { Ok(()) } else { self.add_up() }
    }

    /// Whether the optimum is known, or the question is answered.
    pub(super) fn is_decided(&self) -> bool {
        let lower = self.solution.lower_bound;
        let upper = u64::from(self.upper);
        lower >= upper || self.question.is_some_and(|value| upper <= value || lower > value)
    }

    fn rounds(&mut self) -> Result<()> {
        let setting_up = SHORTEST_SLICE.max(self.timer.elapsed());
        let longest_slice = self.timer.limit.map_or(Duration::MAX, |limit| SHORTEST_SLICE.max(limit / 16));
        // Each slice begins by finding its place again, so a search that is known to be long takes long ones.
        let is_long = (self.is_resumed || !self.pieces.is_empty()) && self.timer.limit.is_some();
        let mut slice = if is_long { longest_slice } else { SHORTEST_SLICE };
        let mut last_read = self.timer.now();
        let watch = &self.timer.timed(Duration::ZERO);
        self.take_up(watch)?;
        while !self.is_decided() {
            watch.check()?;
            // That keeps the best tree from being evicted. It takes about as long as setting up.
            if self.timer.now() - last_read > 50 * setting_up {
                self.read_table()?;
                self.teach_table(watch)?;
                last_read = self.timer.now();
            }
            self.spend(slice / (1 << (2 * self.widening.stale)), Self::widen, watch)?;
            // A long search that will be cut short has most to show if it takes all steps first.
            self.spend(if is_long { Duration::MAX } else { slice }, Self::raise_by_steps, watch)?;
            let finishing_slices = if self.timer.limit.is_none() || is_long { FINISHING_SLICES } else { 1 };
            self.spend(slice.saturating_mul(finishing_slices), Self::finish, watch)?;
            slice = slice.saturating_mul(2).min(longest_slice);
        }
        Ok(())
    }

    /// Does `work` for at most `time`, and stops in between whenever a save is due.
    fn spend(
        &mut self,
        time: Duration,
        work: impl Fn(&mut Self, &Watch) -> Result<()>,
        watch: &Watch,
    ) -> Result<()> {
        let slice = self.timer.within(time, watch);
        while !slice.is_cancelled() {
            self.save_if_due()?;
            self.is_unread = true;
            let until_save = self.timer.within(self.time_to_save(), &slice);
            if finishes(work(self, &until_save))? {
                break;
            }
        }
        Ok(())
    }

    fn root(&self) -> Situation<'a> {
        Situation { cell: self.problem.cell, moves: &self.problem.start.moves, allowed: self.codes }
    }

    fn teach_table(&self, watch: &Watch) -> Result<()> {
        let tree = &self.solution.tree;
        match self.problem.start.next_guess {
            Some(guess) => self
                .solver
                .learn_parts(tree, self.root(), &Split::new(self.problem.cell, guess, self.codes), watch)
                .map(drop),
            None => self.solver.learn(tree, self.root(), watch).map(drop),
        }
    }

    /// This saves what was found, so nothing may cut it short.
    pub(super) fn read_table(&mut self) -> Result<()> {
        if !self.is_unread {
            return Ok(());
        }
        self.is_unread = false;
        let policy: &dyn Policy = &BestKnown { solver: self.solver, earlier: &self.solution.tree };
        self.offer(Tree::of_start(self.problem.cell, &self.problem.start, policy, &Watch::default())?)
    }

    /// Looks for a tree below `limit`. At full width, that raises the bound.
    fn search(&mut self, width: Width, limit: u32, watch: &Watch) -> Result<()> {
        let root = self.root();
        let mut search = Search::new(self.solver, width, root.moves, watch);
        let mut node = self.solver.looked_up(self.codes, root.moves.len());
        let lower = match self.problem.start.next_guess {
            Some(guess) => {
                let cost = search.guess(&node, self.codes, guess, limit)?;
                if cost < limit {
                    self.upper = cost;
                }
                let is_any_tree = cost < limit && self.problem.objective == Objective::WorstCase;
                if is_any_tree { 0 } else { cost }
            }
            None => {
                search.position(&mut node, self.codes, limit)?;
                self.upper = self.upper.min(node.known.upper);
                node.known.lower
            }
        };
        if width == FULL {
            self.solution.lower_bound = self.solution.lower_bound.max(lower.into());
            self.timer.show(self.problem, &self.solution);
        }
        Ok(())
    }

    fn widen(&mut self, watch: &Watch) -> Result<()> {
        while self.widening.width < FULL && !self.is_decided() {
            let Widening { width, stale } = self.widening;
            let before = self.upper;
            self.search(width, before, watch)?;
            // For the worst case, a search stops at the first better tree.
            if self.upper < before && self.problem.objective == Objective::WorstCase {
                continue;
            }
            let stale = if self.upper < before { 0 } else { stale + 1 };
            self.widening = Widening { width: width.saturating_mul(2), stale };
        }
        Ok(())
    }

    /// Each step costs about three times the one before, and builds on it through the table.
    fn raise_by_steps(&mut self, watch: &Watch) -> Result<()> {
        for closeness in steps() {
            let limit = self.upper - self.upper / closeness;
            if u64::from(limit) > self.solution.lower_bound && limit < self.upper && !self.is_decided() {
                self.search(FULL, limit, watch)?;
            }
        }
        Ok(())
    }

    fn finish(&mut self, watch: &Watch) -> Result<()> {
        while !self.is_decided() {
            // For the worst case, a search stops at any tree below its limit, so the limit must be low.
            let limit = match self.problem.objective {
                Objective::WorstCase => self.solution.lower_bound as u32 + 1,
                _ => self.upper,
            };
            self.search(FULL, limit, watch)?;
        }
        Ok(())
    }
}
