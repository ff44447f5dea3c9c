//! Games at a terminal: `play`, with a person on either side or none, the commentary on a game, and
//! the MOO dialogue.

mod board;
mod command;
mod commentary;
mod computer;
mod console;
mod hint;
mod interview;
pub(crate) mod moo;
mod session;
mod setup;
mod state;

pub(crate) use commentary::{accuracy_table, commentary};
pub(crate) use computer::{Computer, RunSearch, Search};
pub(crate) use console::{Console, notice, print};
pub(crate) use interview::{Choices, Sides};
pub(crate) use session::Session;
pub(crate) use setup::{BreakerSide, Setup, fresh_seed, read_secret};
pub(crate) use state::{EndRules, GameState};
