//! Many guesses against many codes, in vectors. The only home of `unsafe`.
//!
//! Everything here is bit-sliced: a bit stands for a code, and a mask says which codes have some
//! colour at some position. Adding up a guess's N masks, bit by bit, gives every code's black
//! count at once; the colours in common come likewise; and a part's size is a population count.
//!
//! The algorithms are written once, over [`vector::Vector`]. A back end only supplies that trait.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;

mod adder;
mod answers;
mod backend;
mod bags;
mod batch;
mod by_colours;
mod count;
mod group_branching;
mod lowest;
mod most_parts;
mod piecewise;
mod planes;
mod sampled;
mod select;
mod sieve;
mod sizes;
mod sliced;
mod splitter;
mod vector;

pub use backend::Kernel;
pub use bags::{Bags, bag_key};
pub use batch::{Batch, Columns, LANES};
pub use by_colours::ColourBounds;
pub use group_branching::{Branchings, GroupBranching};
pub use most_parts::FewCodes;
pub use piecewise::{Costs, Piecewise, Saving};
pub use planes::{Chunk, Planes};
pub use sampled::SlicedSample;
pub use select::{Endings, Picker, Stem};
pub use sieve::{AnswerSieve, Sieve};
pub use sizes::{LaneSet, NARROW_CODES, Sizes};
pub use sliced::Sliced;
pub use splitter::{MOST_PARTS, Splitter};

#[cfg(test)]
mod tests;
