//! Compare Mastermind and Bulls-and-Cows strategies: the library behind `mmlab`.
//!
//! A [`Cell`] is a game with N positions and K colours. A maker gives an [`Answer`] to each [`Code`]
//! that a [`Breaker`] guesses, and a code stays [`Allowed`] while it would have given every answer.
//!
//! ```
//! use mastermind_lab::{Answer, Cell, Move, Position, Variant};
//!
//! let cell = Cell::new(4, 8, Variant::Distinct)?;
//! let (secret, guess) = (cell.parse("3 5 1 6")?, cell.parse("7 5 3 1")?);
//! let answer = Answer::of(guess, secret);
//! assert_eq!(answer.to_string(), "1B2W");
//!
//! let position = Position::start(cell).after(Move { guess, answer });
//! assert_eq!(position.allowed().len(), 144);
//! assert!(!position.allowed().contains(cell.parse("3 5 1 7")?));
//! # Ok::<(), mastermind_lab::Error>(())
//! ```
//!
//! # From games to a conclusion
//!
//! | to | use | which gives |
//! |---|---|---|
//! | get the figures of a built-in breaker over all secrets | [`evaluate`] | a [`SummaryRow`] |
//! | get them from a position, or for a [`Policy`] or [`score`] of your own | [`Evaluation`] | [`SummaryRow`]s, or a [`Tree`] |
//! | find perfect play, and prove it | [`Solve`] | an [`OptimumRow`] and a [`Tree`] |
//! | grade the guesses of a game | [`analyse`] | an [`AnalysisRow`] for each |
//! | play games, with any breakers | [`Sweep`] | a [`GameRow`] for each |
//! | get means, intervals and histograms | [`summarise`] | [`SummaryRow`]s |
//! | test one breaker against another | [`compare`] | [`ComparisonRow`]s |
//! | write and read the files of `mmlab` | [`render`], [`read_games`], [`read_summaries`] | text, or rows |
//!
//! Built-in breakers have the names that `mmlab strategies` lists. Is it wise to guess only allowed
//! codes? For Knuth's rule at 4x6 without repeats, it is:
//!
//! ```
//! use mastermind_lab::{Cell, MakerName, Measure, Sweep, Variant, compare};
//!
//! let games = Sweep::new([Cell::new(4, 6, Variant::Distinct)?])
//!     .makers([MakerName::Every])
//!     .breaker("minimax:allowed")?
//!     .breaker("minimax:any")?
//!     .play()?;
//!
//! let rows = compare(&games, "minimax:allowed", "minimax:any")?;
//! let turns = rows.iter().find(|row| row.measure == Measure::Turns).unwrap();
//! assert!(turns.exact);
//! assert_eq!(turns.conclusion(), "minimax:allowed");
//! # Ok::<(), mastermind_lab::Error>(())
//! ```
//!
//! # A strategy of your own
//!
//! Implement [`Breaker`], and enter it with [`Sweep::custom`]. This is `examples/own_breaker.rs`:
//!
#![doc = concat!("```\n", include_str!("../examples/own_breaker.rs"), "```")]

use engine::{advice, code, error, game, kernel, names, search, text};

mod api;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod clock;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(all(test, feature = "charts", not(fuzzing)))]
mod fuzzing;
mod home;
mod order;
#[cfg(feature = "charts")]
mod report;
#[cfg(feature = "cli")]
mod terminal;

// The library uses only a part of each of these. The command line uses the rest.
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod bot;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod plan;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod rows;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod run;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod stats;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod store;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod strategy;

#[doc(hidden)]
pub use api::bindings;
pub use api::{Evaluation, EvaluationRows, Optimum, Solve, Sweep, Tree, analyse, evaluate, score};
pub use code::{Answer, Cell, Code, Variant, VariantOption};
pub use engine::Watch;
pub use error::{Error, Result};
pub use game::{Allowed, Breaker, Measure, Move, Outcome, Position, Stop};
pub use rows::{
    AnalysisRow, Better, ComparisonRow, Estimate, Format, GameRow, Method, Name, OptimumRow, Pairing, Pairs,
    SummaryRow, WastedTurn, render,
};
pub use search::{BestGuess, Grade, Objective, PlayedGuess, Policy, Pool, Situation};
pub use stats::{compare, summarise};
pub use store::{read_games, read_summaries};
pub use strategy::MakerName;
