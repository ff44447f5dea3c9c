//! Choosing guesses: one step ahead, in whole decision trees, and optimally.

mod certificate;
mod deal;
mod entropy;
mod evaluate;
mod few;
mod optimal;
mod policy;
mod relabel;
mod review;
mod review_few;
mod sampled;
mod split;
mod step;
mod symmetry;
mod tree;

pub use certificate::certificate;
pub use deal::deal;
#[cfg(any(test, feature = "testing"))]
pub use evaluate::evaluate;
pub use evaluate::{Checkpoint, Figures, evaluate_from};
pub use few::FEW_CODES;
pub use optimal::Objective;
pub use optimal::{
    Advisor, Assessment, Bounds, Effort, Pieces, Problem, SavedState, Share, Sitting, Solution, Solved,
    bound, join, measure_proof, solve,
};
pub use policy::First;
pub use policy::{Policy, Pool, Situation};
pub use review::{BestGuess, Grade, PlayedGuess};
pub use review::{Reviewer, Turn};
pub use sampled::SampleSearch;
pub use split::Split;
pub use step::{Lookahead, OneStep, Score, Ties, Weights};
pub use tree::Reach;
pub use tree::{Tree, TreeView};
