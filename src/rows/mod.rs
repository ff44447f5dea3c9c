//! The typed rows of each kind of file, and their text. Nothing here opens a file.
//!
//! Imports go from `read` to the kinds of row, from those to `write`, and from there to `format`.

mod analysis;
mod comparison;
mod format;
mod game;
mod game_lines;
mod notes;
mod optimum;
mod pairing;
mod read;
mod summary;
mod write;

pub(crate) use crate::search::Bounds;
pub use analysis::{AnalysisRow, WastedTurn};
pub use comparison::{Better, ComparisonRow, Method, Pairs};
pub use format::{Format, Value};
pub(crate) use format::{Table, drop_empty_columns, escape};
pub use game::GameRow;
pub(crate) use notes::Notes;
pub use optimum::OptimumRow;
pub(crate) use pairing::full_name;
pub use pairing::{Name, Pairing};
pub(crate) use read::{
    Dialect, HoursRow, Kind, Log, LoggedGame, LoggedGuess, PlayerNames, Reader, Row, WrittenSecrets,
    hours_in, text_in,
};
pub use summary::{Estimate, SummaryRow};
pub(crate) use write::{Columns, CsvWriter, render_columns};
pub use write::{Record, named_values, render};
