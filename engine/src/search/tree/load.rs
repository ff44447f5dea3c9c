//! Reading a tree, and checking that it solves every secret.

use serde_json::value::RawValue;

use super::json::{self, fault};
use super::{Node, Tree};
use crate::code::{Answer, Cell, Code};
use crate::error::failed;
use crate::game::Start;
use crate::search::policy::allowed_at;
use crate::search::split::Split;
use crate::{Error, Result};

/// The most guesses on one path. The rules need about 20.
const MAX_DEPTH: usize = 100;

/// In characters; enough for the moves of a long game.
const LONGEST_QUOTE: usize = 400;

impl Tree {
    /// Reads the JSON of a tree that can play from `start`: one that was saved from there, or one from
    /// the empty board that comes by.
    pub fn read(bytes: &[u8], cell: Cell, start: &Start) -> Result<Self> {
        let document = json::document(bytes)?;
        let own = document.variant.parse().and_then(|variant| Cell::new(document.n, document.k, variant));
        let own = own.map_err(|error| Error::Failed(error.to_string()))?;
        if own != cell {
            failed!("this tree is for {own}, not {cell}; play it in its own cell");
        }
        let own_start = match document.after {
            None => Start::default(),
            Some(after) if after == start.to_string() => start.clone(),
            Some(after) => failed!("this tree starts after `{}`; play it from those moves", one_line(&after)),
        };
        let root = checked(cell, document.root, &allowed_at(cell, &own_start)?, &mut Vec::new())?;
        let tree = Self { cell, start: own_start, root };
        match tree.guess_after(&start.moves) {
            Some(guess) if start.next_guess.is_none_or(|next| next == guess) => Ok(tree),
            _ => failed!("this tree never plays `{start}`; save a tree from those moves"),
        }
    }
}

/// Text from a file, made fit for a message. Real moves are left as they are.
fn one_line(text: &str) -> String {
    text.escape_debug().take(LONGEST_QUOTE).collect()
}

/// The node that `text` describes, where the answers in `path` leave `allowed`.
fn checked(cell: Cell, text: &RawValue, allowed: &[Code], path: &mut Vec<Answer>) -> Result<Node> {
    if path.len() == MAX_DEPTH {
        return Err(fault(path, format!("the tree is more than {MAX_DEPTH} guesses deep")));
    }
    let written = json::node(text, path)?;
    let guess = code_of(cell, &written.guess)
        .map_err(|error| fault(path, format!("the guess is illegal: {error}")))?;
    let split = Split::new(cell, guess, allowed);
    let mut branches: Vec<(Answer, &RawValue)> = Vec::new();
    for (answer, below) in written.next {
        branches.push((answer.parse().map_err(|error| fault(path, error))?, below));
    }
    let mut next = Vec::new();
    for (answer, part) in split.misses() {
        let Some(found) = branches.iter().position(|&(given, _)| given == answer) else {
            let cause = format!("there is no branch for {answer}, which the secret {} gives", part[0]);
            return Err(fault(path, cause));
        };
        path.push(answer);
        next.push(checked(cell, branches.swap_remove(found).1, part, path)?);
        path.pop();
    }
    if let Some((spare, _)) = branches.first() {
        return Err(fault(path, format!("no game goes on through the branch {spare}; remove it")));
    }
    Ok(Node {
        guess: Some(guess),
        outside: split.part(cell.hit()).is_empty(),
        complete: true,
        next: next.into(),
        ..Node::ungrown(path.last().copied().unwrap_or(cell.hit()), allowed.len())
    })
}

fn code_of(cell: Cell, numbers: &[i64]) -> Result<Code> {
    let colour = |&number| u8::try_from(number).map_err(|_| Error::Failed(format!("{number} is no colour")));
    cell.code(&numbers.iter().map(colour).collect::<Result<Vec<u8>>>()?)
}
