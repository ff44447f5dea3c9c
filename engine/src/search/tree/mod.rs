//! Decision trees: grown on demand from a policy, played by walking, and kept in files.

mod grow;
mod json;
mod load;
mod write;

pub use grow::Reach;
pub use write::TreeView;

use super::{Figures, Policy, Situation};
use crate::code::{Answer, Cell, Code};
use crate::error::failed;
use crate::game::{Move, Outcome, Played, Start, largest_part};
use crate::kernel::Kernel;
use crate::{Result, Watch};

/// A deterministic breaker's guess for each position that it reaches. It is a [`Policy`] too.
/// It may be grown only as far as some games need it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    cell: Cell,
    /// The position at the root.
    start: Start,
    root: Node,
}

/// One position of a tree.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Node {
    /// The answer that leads here; meaningless at the root.
    answer: Answer,
    /// The number of allowed codes.
    size: u32,
    /// `None` until the node is grown.
    guess: Option<Code>,
    outside: bool,
    /// Whether every node from here down is grown.
    complete: bool,
    /// A node for each non-empty part but the winning one, in order of answer.
    next: Box<[Node]>,
}

impl Node {
    fn ungrown(answer: Answer, size: usize) -> Self {
        Self { answer, size: size as u32, guess: None, outside: false, complete: false, next: Box::default() }
    }

    fn has_outside(&self) -> bool {
        self.outside || self.next.iter().any(Self::has_outside)
    }

    fn child(&self, answer: Answer) -> Option<&Self> {
        self.next.iter().find(|child| child.answer == answer)
    }

    /// The adversary's answer. The winning part has one code and comes last, so it never wins a tie.
    fn adversary_answer(&self, cell: Cell) -> Answer {
        largest_part(&self.next, |child| child.size as usize).map_or(cell.hit(), |child| child.answer)
    }
}

impl Tree {
    /// A tree with nothing grown yet.
    pub fn new(cell: Cell) -> Self {
        Self { cell, start: Start::default(), root: Node::ungrown(cell.hit(), cell.size()) }
    }

    /// The whole tree of `policy`.
    pub fn of(cell: Cell, policy: &dyn Policy, watch: &Watch) -> Result<Self> {
        Self::of_start(cell, &Start::default(), policy, watch)
    }

    /// The whole tree of `policy` from `start` on.
    pub fn of_start(cell: Cell, start: &Start, policy: &dyn Policy, watch: &Watch) -> Result<Self> {
        let mut tree = Self { start: start.clone(), ..Self::new(cell) };
        tree.grow(policy, Reach::Every, watch)?;
        Ok(tree)
    }

    pub fn cell(&self) -> Cell {
        self.cell
    }

    pub fn start(&self) -> &Start {
        &self.start
    }

    /// Whether any guess is outside the allowed codes, other than one that the start fixes.
    pub fn chooses_outside(&self) -> bool {
        match self.start.next_guess {
            Some(_) => self.root.next.iter().any(Node::has_outside),
            None => self.root.has_outside(),
        }
    }

    /// The game against `secret`, which the tree must have been grown to reach.
    pub fn play(&self, secret: Code, max_turns: usize) -> Result<Played> {
        // Answers count bits, for which only the back ends have an instruction.
        let played = Kernel::active().vectorise(
            #[inline(always)]
            || self.walk(max_turns, |_, guess| self.cell.answer(guess, secret)),
        )?;
        Ok(Played { secret: Some(secret), ..played })
    }

    /// The game against the adversary, which the tree must have been grown to reach.
    pub fn play_adversary(&self, max_turns: usize) -> Result<Played> {
        let played = self.walk(max_turns, |node, _| node.adversary_answer(self.cell))?;
        if played.outcome == Outcome::Solved {
            return Ok(played);
        }
        let reached = Start { moves: [&self.start.moves[..], &played.moves].concat(), next_guess: None };
        match reached.allowed(self.cell)[..] {
            [only] => Ok(Played { secret: Some(only), ..played }),
            _ => Ok(played),
        }
    }

    #[inline(always)]
    fn walk(&self, max_turns: usize, answer_to: impl Fn(&Node, Code) -> Answer) -> Result<Played> {
        let mut played = Played {
            secret: None,
            outcome: Outcome::TurnLimit,
            moves: Vec::with_capacity(8),
            known_after: None,
            outside_guesses: 0,
        };
        let mut next = Some(&self.root);
        let mut known_after = 0;
        while played.moves.len() < max_turns {
            let Some(node @ &Node { guess: Some(guess), .. }) = next else {
                failed!("the tree for {} does not reach this game", self.cell);
            };
            let answer = answer_to(node, guess);
            played.moves.push(Move { guess, answer });
            played.outside_guesses += u32::from(node.outside);
            known_after += u32::from(node.size > 1);
            if answer == self.cell.hit() {
                played.secret = Some(guess);
                played.outcome = Outcome::Solved;
                played.known_after = Some(known_after);
                break;
            }
            next = node.child(answer);
        }
        Ok(played)
    }

    /// The exact figures of a complete tree.
    pub fn figures(&self, watch: &Watch) -> Result<Figures> {
        super::evaluate_from(self.cell, &self.start, self, None, watch)
    }

    /// The guess after `moves`, counted from the empty board, if the tree makes those moves.
    pub fn guess_after(&self, moves: &[Move]) -> Option<Code> {
        let mut node = &self.root;
        for made in moves.strip_prefix(&self.start.moves[..])? {
            if node.guess != Some(made.guess) {
                return None;
            }
            node = node.child(made.answer)?;
        }
        node.guess
    }
}

impl Policy for Tree {
    fn choose(&self, situation: Situation<'_>, _: &Watch) -> Result<Code> {
        match self.guess_after(situation.moves) {
            Some(guess) => Ok(guess),
            None => failed!("the tree for {} does not reach this position", self.cell),
        }
    }
}

#[cfg(test)]
mod tests;
