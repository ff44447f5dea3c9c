//! The named makers and breakers.

mod breakers;
mod game_time;
mod makers;
mod name;
mod optimal;
mod proof_time;
mod random;
mod registry;
mod saved_tree;
mod sources;

pub(crate) use breakers::{ReadyBreaker, no_one_tree};
pub(crate) use game_time::{sampling_seconds, slow_move_notice};
pub(crate) use makers::GameMaker;
pub use makers::MakerName;
pub(crate) use name::{BreakerName, Strategy};
pub(crate) use proof_time::{codes_in_a_second, proof_seconds};
pub(crate) use random::{RandomRule, RandomTree};
pub(crate) use registry::{ALIASES, Rule, RuleKind};
use saved_tree::SavedTree;
pub(crate) use sources::Paper;

#[cfg(test)]
mod tests;
