//! Exact figures for programs that use the library.

use super::Tree;
use super::check_own_name;
use super::policy::OwnPolicy;
use crate::code::{Cell, Notation};
use crate::game::Start;
use crate::plan::{EvalJob, Sampling};
use crate::rows::{Name, SummaryRow};
use crate::run::{EvaluationRows, evaluate_alone};
use crate::search::{self, Figures, Policy, evaluate_from};
use crate::store::read_breaker;
use crate::strategy::BreakerName;
use crate::{Error, Result, Watch};

/// The figures of a built-in breaker over all secrets of a cell, as `mmlab eval` gives them.
///
/// They are exact, unless the breaker is `random`: that is estimated from 16 random trees.
///
/// ```
/// use mastermind_lab::{Cell, Variant, evaluate};
///
/// let knuth = evaluate(Cell::new(4, 6, Variant::Repeats)?, "minimax:any")?;
/// assert_eq!(knuth.turns.map(|turns| turns.total), Some(5801));
/// assert_eq!(knuth.max_turns, Some(5));
/// # Ok::<(), mastermind_lab::Error>(())
/// ```
pub fn evaluate(cell: Cell, breaker: &str) -> Result<SummaryRow> {
    Ok(Evaluation::of_breaker(cell, breaker)?.run()?.every)
}

/// Plays every secret through one breaker's tree, on all of rayon's threads.
///
/// ```
/// use mastermind_lab::{Cell, Evaluation, Variant};
///
/// let cell = Cell::new(4, 6, Variant::Repeats)?;
/// let figures = Evaluation::of_breaker(cell, "entropy:any")?.after("1 1 2 3")?.run()?;
/// assert_eq!(figures.every.turns.map(|turns| turns.total), Some(5680));
/// # Ok::<(), mastermind_lab::Error>(())
/// ```
#[derive(Clone)]
#[must_use = "nothing is played until `run` or `tree` is called"]
pub struct Evaluation {
    cell: Cell,
    breaker: Evaluated,
    start: Start,
    watch: Watch,
}

#[derive(Clone)]
enum Evaluated {
    BuiltIn(BreakerName),
    Own(Name, OwnPolicy),
}

impl Evaluation {
    /// For a breaker that `mmlab strategies` lists, or `tree:FILE`. Fails if the name is not known, or
    /// the file holds no tree.
    pub fn of_breaker(cell: Cell, name: &str) -> Result<Self> {
        Ok(Self::new(cell, Evaluated::BuiltIn(read_breaker(name)?)))
    }

    /// For a [`Policy`] of your own, such as a closure. The rows call it `name`. Fails if that is
    /// empty, or is the name of a built-in breaker.
    ///
    /// The policy is asked about each position more than once, and the evaluation fails unless it
    /// repeats itself. Give a strategy with chance or memory to [`Sweep::custom`](crate::Sweep::custom).
    ///
    /// ```
    /// use mastermind_lab::{Cell, Evaluation, Situation, Variant};
    ///
    /// let lowest = |situation: Situation<'_>| Ok(situation.allowed[0]);
    /// let figures = Evaluation::of_policy(Cell::new(4, 6, Variant::Repeats)?, "lowest", lowest)?.run()?;
    /// assert_eq!(figures.every.turns.map(|turns| turns.total), Some(7471));
    /// # Ok::<(), mastermind_lab::Error>(())
    /// ```
    pub fn of_policy(cell: Cell, name: &str, policy: impl Policy + 'static) -> Result<Self> {
        check_own_name(name, [])?;
        Ok(Self::new(cell, Evaluated::Own(name.into(), OwnPolicy::new(policy))))
    }

    fn new(cell: Cell, breaker: Evaluated) -> Self {
        Self { cell, breaker, start: Start::default(), watch: Watch::default() }
    }

    /// Counts from the position after `moves`, such as `1 2 3 4:0B2W|2 1 5 6:1B2W`. A last guess
    /// without an answer is played next. Fails if no game can reach that position.
    pub fn after(mut self, moves: &str) -> Result<Self> {
        self.start = Start::read(self.cell, Notation::Colours, moves).map_err(Error::without_advice)?;
        Ok(self)
    }

    /// Lets another thread follow and cancel the work.
    pub fn watch(mut self, watch: &Watch) -> Self {
        self.watch = watch.clone();
        self
    }

    /// The rows of `mmlab eval`.
    pub fn run(&self) -> Result<EvaluationRows> {
        match &self.breaker {
            Evaluated::Own(_, policy) => {
                let policy = policy.ready(self.cell, &self.start, &self.watch)?;
                Ok(self.rows(&evaluate_from(self.cell, &self.start, &*policy, None, &self.watch)?))
            }
            Evaluated::BuiltIn(name) => self.run_built_in(name).map_err(Error::without_advice),
        }
    }

    /// What [`run`](Self::run) and [`tree`](Self::tree) give, from one search.
    pub fn run_with_tree(&self) -> Result<(EvaluationRows, Tree)> {
        let tree = self.tree()?;
        let figures = tree.0.figures(&self.watch.part(0.0))?;
        Ok((self.rows(&figures), tree))
    }

    fn rows(&self, figures: &Figures) -> EvaluationRows {
        let breaker: Name = match &self.breaker {
            Evaluated::Own(name, _) => name.clone(),
            Evaluated::BuiltIn(name) => name.to_string().into(),
        };
        EvaluationRows::exact(self.cell, &self.start, &breaker, figures)
    }

    fn run_built_in(&self, name: &BreakerName) -> Result<EvaluationRows> {
        let job = EvalJob::new(self.cell, self.start.clone(), name.clone().into(), Sampling::DEFAULT)?;
        evaluate_alone(&job, &self.watch)
    }

    /// The breaker's whole [`Tree`]. Fails for a `random` breaker.
    pub fn tree(&self) -> Result<Tree> {
        let policy = match &self.breaker {
            Evaluated::Own(_, policy) => policy.ready(self.cell, &self.start, &self.watch)?,
            Evaluated::BuiltIn(name) => name
                .policy_from(self.cell, &self.start, &self.watch.part(0.0))
                .map_err(Error::without_advice)?,
        };
        search::Tree::of_start(self.cell, &self.start, &*policy, &self.watch).map(Tree)
    }
}
