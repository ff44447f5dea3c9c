//! Reading a tree, and checking that it solves every secret.

use serde_json::value::RawValue;

use super::json::{self, Document, fault};
use super::{Node, Tree};
use crate::code::{Answer, Cell, Code, Notation};
use crate::error::failed;
use crate::game::Start;
use crate::search::policy::allowed_at;
use crate::search::split::Split;
use crate::{Error, Result};

/// The most guesses on one path. The rules need about 20.
const MAX_DEPTH: usize = 100;

impl Tree {
    /// Reads the JSON of a tree. Fails unless it solves every secret from where it starts.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let document = json::document(bytes)?;
        let (cell, start) = heading(&document).map_err(|error| Error::Failed(error.to_string()))?;
        let root = checked(cell, document.root, &allowed_at(cell, &start)?, &mut Vec::new())?;
        Ok(Self { cell, start, root })
    }

    /// Fails unless it was saved from `start`, or comes by it from the empty board.
    pub fn check_plays(&self, cell: Cell, start: &Start) -> Result<()> {
        if self.cell != cell {
            failed!("this tree is for {}, not {cell}; play it in its own cell", self.cell);
        }
        if !self.start.is_empty_board() && self.start != *start {
            failed!("this tree starts after `{}`; save one for the position that is played", self.start);
        }
        match self.guess_after(&start.moves) {
            Some(guess) if start.next_guess.is_none_or(|next| next == guess) => Ok(()),
            _ => failed!("this tree never plays `{start}`; save a tree from those moves"),
        }
    }
}

fn heading(document: &Document<'_>) -> Result<(Cell, Start)> {
    let cell = Cell::new(document.n, document.k, document.variant.parse()?)?;
    cell.check_listed("a decision tree")?;
    let after = document.after.as_deref().unwrap_or_default();
    Ok((cell, Start::read(cell, Notation::Colours, after).map_err(|error| error.about("after"))?))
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
