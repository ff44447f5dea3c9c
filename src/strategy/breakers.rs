//! From a breaker's name to something that plays.

use std::fmt::Display;
use std::sync::Arc;

use super::{BreakerName, RandomRule, Rule, RuleKind, Strategy, optimal};
use crate::code::{Cell, Code};
use crate::error::invalid;
use crate::game::{Breaker, Position, Start, Stop};
use crate::search::{Lookahead, OneStep, Policy};
use crate::{Error, Result, Watch};

/// A named breaker, ready for one cell.
#[derive(Clone)]
pub(crate) enum ReadyBreaker {
    Random(RandomRule),
    Deterministic(Arc<dyn Policy>),
}

impl BreakerName {
    /// Fails, before any long work, if the breaker cannot play `cell`.
    pub(crate) fn check(&self, cell: Cell) -> Result<()> {
        self.check_from(cell, &Start::default())
    }

    pub(crate) fn check_from(&self, cell: Cell, start: &Start) -> Result<()> {
        self.check_listed(cell)?;
        match self {
            Self::BuiltIn(Strategy { rule: Rule::OPTIMAL, pool, .. }) => {
                optimal::check_reach(cell, start, *pool).map(drop)
            }
            Self::BuiltIn(_) => Ok(()),
            Self::Tree(saved) => saved.playing(cell, start).map(drop),
        }
    }

    fn check_listed(&self, cell: Cell) -> Result<()> {
        if self.needs_list() { cell.check_listed(format_args!("`{self}`")) } else { Ok(()) }
    }

    /// Readies the breaker for `cell`. For `optimal`, that solves the cell.
    pub(crate) fn ready(&self, cell: Cell, watch: &Watch) -> Result<ReadyBreaker> {
        self.ready_from(cell, &Start::default(), watch)
    }

    /// As [`ready_from`](Self::ready_from), where the breaker must have one tree.
    pub(crate) fn policy_from(&self, cell: Cell, start: &Start, watch: &Watch) -> Result<Arc<dyn Policy>> {
        match self.ready_from(cell, start, watch)? {
            ReadyBreaker::Deterministic(policy) => Ok(policy),
            ReadyBreaker::Random(_) => Err(no_one_tree(self)),
        }
    }

    /// Readies the breaker for the games that pass through `start`.
    pub(crate) fn ready_from(&self, cell: Cell, start: &Start, watch: &Watch) -> Result<ReadyBreaker> {
        self.check_listed(cell)?;
        let Strategy { rule, pool, ties } = match self {
            Self::BuiltIn(strategy) => *strategy,
            Self::Tree(saved) => return Ok(ReadyBreaker::Deterministic(saved.playing(cell, start)?)),
        };
        if let Some(score) = rule.score() {
            return Ok(ReadyBreaker::Deterministic(Arc::new(OneStep::new(cell, score, pool, ties))));
        }
        Ok(ReadyBreaker::Deterministic(match rule.definition().kind {
            RuleKind::Random | RuleKind::Sampled => {
                return Ok(ReadyBreaker::Random(RandomRule { pool, sample_size: rule.sample_size() }));
            }
            RuleKind::OneStep(_) | RuleKind::Power => invalid!("`{rule}` needs a number in its name"),
            RuleKind::Policy(make) => make(),
            RuleKind::Lookahead => Arc::new(Lookahead::new(cell, pool, rule.width())),
            RuleKind::Optimal => Arc::new(optimal::tree(cell, start, pool, watch)?),
        }))
    }
}

pub(crate) fn no_one_tree(breaker: impl Display) -> Error {
    Error::Invalid(format!("`{breaker}` has no one tree; name a breaker that is not random"))
}

impl ReadyBreaker {
    /// The breaker as one side of the game loop.
    pub(crate) fn breaker(&self, watch: &Watch) -> Box<dyn Breaker + Send> {
        match self {
            Self::Random(rule) => rule.breaker(watch),
            Self::Deterministic(policy) => {
                Box::new(PolicyBreaker { policy: Arc::clone(policy), watch: watch.clone() })
            }
        }
    }
}

/// Plays a policy by searching at every turn. Many games are quicker through a tree.
struct PolicyBreaker {
    policy: Arc<dyn Policy>,
    watch: Watch,
}

impl Breaker for PolicyBreaker {
    fn guess(&mut self, position: &Position) -> Result<Code, Stop> {
        Ok(self.policy.choose_at(position, &self.watch)?)
    }
}
