//! The one reader of rows. It takes files as spreadsheets and other programs save them, and refuses
//! what is damaged or ambiguous with its file, line, column and cause.
//!
//! | layer | files | gives |
//! |---|---|---|
//! | text | `text`, `csv`, `json` | the values of each row |
//! | sheet | `column`, `dialect`, `header`, `sheet`, `fields`, `spelling` | those by column, with types |
//! | log | `names`, `codes`, `guesses`, `logged_game`, `guess_rows`, `summaries`, `findings`, `log` | what the file states |
//! | reader | `contradictions`, `replay`, `own_lines`, `reader` | rows that were checked and completed |

mod carried;
mod codes;
mod column;
mod contradictions;
mod csv;
mod dialect;
mod fault;
mod fields;
mod findings;
mod guess_rows;
mod guesses;
mod header;
mod hours;
mod json;
mod log;
mod logged_game;
mod names;
mod own_lines;
mod reader;
mod replay;
mod secrets;
mod sheet;
mod spelling;
mod summaries;
mod text;
mod values;

pub(crate) use column::Kind;
pub(crate) use dialect::Dialect;
pub(crate) use guesses::LoggedGuess;
pub(crate) use hours::{HoursRow, hours_in};
pub(crate) use log::{Log, Row};
pub(crate) use logged_game::LoggedGame;
pub(crate) use names::PlayerNames;
pub(crate) use reader::Reader;
pub(crate) use secrets::WrittenSecrets;
pub(crate) use text::text_in;
