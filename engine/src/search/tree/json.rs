//! The syntax of a tree file. Each node stays text until it is reached, so a fault is named by the
//! answers that lead to it, and no depth exhausts the stack.

use std::collections::BTreeMap;
use std::fmt::Display;

use itertools::Itertools;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::code::Answer;
use crate::error::failed;
use crate::{Error, Result};

pub(super) const FORMAT: u64 = 1;

/// Of a path with more answers than this, a message shows half as many.
const MOST_SHOWN: usize = 24;

#[derive(Deserialize)]
#[serde(expecting = "an object with `format`, `n`, `k`, `variant` and `root`")]
pub(super) struct Document<'a> {
    #[serde(rename = "format", deserialize_with = "known_format")]
    _format: (),
    pub n: usize,
    pub k: usize,
    pub variant: String,
    pub after: Option<String>,
    #[serde(borrow)]
    pub root: &'a RawValue,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a `guess`")]
pub(super) struct WrittenNode<'a> {
    pub guess: Vec<i64>,
    /// By answer.
    #[serde(default, borrow)]
    pub next: BTreeMap<String, &'a RawValue>,
}

pub(super) fn document(bytes: &[u8]) -> Result<Document<'_>> {
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    match serde_json::from_slice(bytes) {
        Ok(document) => Ok(document),
        Err(cause) if cause.is_eof() => failed!("the file is cut off; save the tree again"),
        Err(cause) => failed!("cannot read a tree: {cause}"),
    }
}

/// The node that `path` leads to.
pub(super) fn node<'a>(text: &'a RawValue, path: &[Answer]) -> Result<WrittenNode<'a>> {
    serde_json::from_str(text.get()).map_err(|cause| {
        // Its line and column count from the node, and not from the top of the file.
        let place = format!(" at line {} column {}", cause.line(), cause.column());
        fault(path, cause.to_string().trim_end_matches(&place))
    })
}

/// A fault in the node that `path` leads to.
pub(super) fn fault(path: &[Answer], cause: impl Display) -> Error {
    Error::Failed(match path.len() {
        0 => format!("at the root: {cause}"),
        1..=MOST_SHOWN => format!("after {}: {cause}", path.iter().join(" ")),
        _ => format!("after {} …: {cause}", path[..MOST_SHOWN / 2].iter().join(" ")),
    })
}

/// Stops at once at another format, whose other keys may mean anything.
fn known_format<'de, D: Deserializer<'de>>(json: D) -> Result<(), D::Error> {
    match u64::deserialize(json)? {
        FORMAT => Ok(()),
        other => Err(D::Error::custom(format!(
            "use a release that knows format {other}; this one reads {FORMAT}, and stopped"
        ))),
    }
}
