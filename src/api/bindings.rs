//! What the Python package needs beside the library. It may change in any release.

use std::sync::Arc;

pub use strum::VariantArray;

pub use super::check_own_name;
pub use super::policy::{Score, Weigh};
pub use crate::advice::Advice;
pub use crate::clock::now;
pub use crate::code::Notation;
pub use crate::game::{GameId, MAX_TURNS, Maker, Sampler, Start, way_out};
pub use crate::rows::{Record, Value, named_values};
pub use crate::search::{Reviewer, Turn};

use crate::Result;
use crate::code::Cell;
use crate::error::invalid;
use crate::game::Move;
use crate::store::read_maker;
use crate::strategy::BreakerName;

/// What the rows call a built-in breaker. Fails if the name is not known.
pub fn full_name(breaker: &str) -> Result<String> {
    Ok(breaker.parse::<BreakerName>()?.to_string())
}

/// The maker of one game of a sweep.
pub fn maker_of_game(maker: &str, id: GameId) -> Result<Arc<dyn Maker + Send + Sync>> {
    Ok(Arc::new(read_maker(maker, &[id.cell], None)?.for_chosen_game(id)?))
}

/// The moves of a game that can have been played, each with its answer. It may be over.
pub fn read_moves(cell: Cell, text: &str) -> Result<Vec<Move>> {
    let game = Start::read_game(cell, Notation::Colours, text)?;
    if let Some(guess) = game.next_guess {
        invalid!("`{guess}` has no answer; add one, or leave the guess out");
    }
    Ok(game.moves)
}
