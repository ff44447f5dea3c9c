//! Certificates of proven optima, in the format of `docs/reference/certificates.md`.
//!
//! The solver's table holds only hashes and forgets, so this is a second pass. It follows the
//! checker's reasoning (`claims`, with its `bounds` and `symmetries`), and asks the solver only what
//! a position costs. So the text is the same on every run, whatever shortcuts the solver takes.

mod bounds;
mod claims;
mod symmetries;

use itertools::Itertools;

use super::policy::allowed_at;
use super::relabel::Relabel;
use super::split::Split;
use super::{Advisor, Effort, Objective, Policy, Problem, Situation, Solution, Tree};
use crate::code::Cell;
use crate::error::failed;
use crate::game::Move;
use crate::{Result, Watch};
use claims::Claims;

impl Problem {
    /// Whether its optimum is of the kind that a certificate can show.
    pub fn has_certificate(&self) -> bool {
        self.objective == Objective::Turns && self.turn_cap.is_none()
    }
}

/// The certificate of a proven `solution`. It keeps to the memory of `effort`, but has no time limit.
pub fn certificate(problem: &Problem, solution: &Solution, effort: Effort, watch: &Watch) -> Result<String> {
    let Problem { cell, pool, ref start, .. } = *problem;
    let codes = allowed_at(cell, start)?;
    let Ok(total) = u32::try_from(solution.best) else { failed!("the total of {problem} is too large") };

    let (n, k, variant) = (cell.n(), cell.k(), cell.variant());
    let mut lines = vec![format!("mmlab-certificate 1 {n} {k} {variant} {pool} {total} {start}")];
    add_guesses(&solution.tree, Situation { cell, moves: &start.moves, allowed: &codes }, &mut lines, watch)?;

    let mut claims =
        Claims::new(cell, pool, Advisor::new(cell, pool, effort.memory, effort.clock), &start.moves, watch);
    match start.next_guess {
        Some(guess) => claims.bound_guess(&codes, guess, total)?,
        None => claims.bound_position(&codes, total)?,
    }
    for claim in claims.finish() {
        lines.push(format!("claim {} {}", claim.bound, claim.moves[start.moves.len()..].iter().join("|")));
        lines.extend(claim.symmetries.iter().map(|relabel| symmetry_line(cell, relabel)));
    }
    Ok(lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect())
}

/// The guess of `tree` in one position, and then those in each part.
fn add_guesses(tree: &Tree, at: Situation<'_>, lines: &mut Vec<String>, watch: &Watch) -> Result<()> {
    let guess = tree.choose(at, watch)?;
    lines.push(format!("guess {guess}"));
    for (answer, allowed) in Split::new(at.cell, guess, at.allowed).misses() {
        let moves = &[at.moves, &[Move { guess, answer }]].concat();
        add_guesses(tree, Situation { moves, allowed, ..at }, lines, watch)?;
    }
    Ok(())
}

fn symmetry_line(cell: Cell, relabel: &Relabel) -> String {
    let from_one = |numbers: &[u8]| numbers.iter().map(|number| number + 1).join(" ");
    format!("symmetry {} / {}", from_one(&relabel.source[..cell.n()]), from_one(&relabel.peg[..cell.k()]))
}
