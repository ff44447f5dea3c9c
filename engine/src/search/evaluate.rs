//! Playing every secret through a policy's tree, depth first, without keeping the tree.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::policy::{FromStart, allowed_at};
use super::split::{PartSizes, into_parts};
use super::{Policy, Situation};
use crate::code::{Answer, Cell, Code};
use crate::game::{Move, Start, Tally, largest_part};
use crate::{Result, Watch};

/// Parts of fewer codes are not worth handing to another thread.
pub(super) const PARALLEL_FROM: usize = 48;

/// Positions of fewer codes are quicker to search again than to write down.
const CHECKPOINT_FROM: usize = 1000;

/// The share of a position's work that is put down to choosing its own guess.
pub(super) const OWN_SHARE: f64 = 0.03;

/// The exact results of a tree, or of the subtree below one position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figures {
    /// One game for each secret.
    pub every: Tally,
    /// The one game against the adversary.
    pub adversary: Tally,
}

/// Keeps finished work of one cell and policy, so that a run that was cut short can take it up.
/// A position is named by the answers that lead to it from the start.
pub trait Checkpoint: Sync {
    fn guess(&self, path: &[Answer]) -> Option<Code>;
    fn figures(&self, path: &[Answer]) -> Option<Figures>;
    fn save_guess(&self, path: &[Answer], guess: Code) -> Result<()>;
    fn save_figures(&self, path: &[Answer], figures: &Figures) -> Result<()>;
}

/// From the empty board.
#[cfg(any(test, feature = "testing"))]
pub fn evaluate(
    cell: Cell,
    policy: &dyn Policy,
    checkpoint: Option<&dyn Checkpoint>,
    watch: &Watch,
) -> Result<Figures> {
    evaluate_from(cell, &Start::default(), policy, checkpoint, watch)
}

/// The exact figures of `policy` from the last answer of `start` on, found on all threads. The
/// policy sees all moves.
pub fn evaluate_from(
    cell: Cell,
    start: &Start,
    policy: &dyn Policy,
    checkpoint: Option<&dyn Checkpoint>,
    watch: &Watch,
) -> Result<Figures> {
    let walk = Walk {
        cell,
        policy: &FromStart { start, policy },
        foregone_up_to: policy.guesses_allowed_up_to().min(2),
        checkpoint,
        earlier_moves: start.moves.len(),
        unwatched: watch.part(0.0),
    };
    let allowed = allowed_at(cell, start)?;
    let counts = Counts { turns: 0, known_after: 0, outside_guesses: 0, has_adversary: true };
    let mut figures = Figures::default();
    walk.in_parallel(start.moves.clone(), allowed, counts, &mut figures, watch)?;
    Ok(figures)
}

/// The counts so far of the games through one position.
#[derive(Clone, Copy)]
struct Counts {
    turns: u32,
    known_after: u32,
    outside_guesses: u32,
    /// Whether the adversary's game is among them.
    has_adversary: bool,
}

impl Counts {
    /// The counts of the games after one more guess, among so many `codes`.
    fn after(self, codes: usize, can_hit: bool) -> Self {
        Self {
            turns: self.turns + 1,
            known_after: self.known_after + u32::from(codes > 1),
            outside_guesses: self.outside_guesses + u32::from(!can_hit),
            ..self
        }
    }

    /// The answer that the adversary gives, if its game is among these.
    fn adversary_answer(self, parts: impl Iterator<Item = (Answer, usize)>) -> Option<Answer> {
        self.has_adversary.then(|| largest_part(parts, |&(_, size)| size)).flatten().map(|(answer, _)| answer)
    }
}

impl Figures {
    /// Counts a game that is over.
    fn count(&mut self, game: Counts) {
        self.every.count(game.turns, game.known_after, game.outside_guesses);
        if game.has_adversary {
            self.adversary.count(game.turns, game.known_after, game.outside_guesses);
        }
    }

    fn add(&mut self, other: &Self) {
        self.every.add(&other.every);
        self.adversary.add(&other.adversary);
    }
}

struct Walk<'a> {
    cell: Cell,
    policy: &'a dyn Policy,
    /// The policy need not be asked in a part of up to so many codes.
    foregone_up_to: usize,
    checkpoint: Option<&'a dyn Checkpoint>,
    /// The number of moves before the start.
    earlier_moves: usize,
    unwatched: Watch,
}

impl Walk<'_> {
    fn choose(&self, moves: &[Move], allowed: &[Code]) -> Result<Code> {
        self.policy.choose(Situation { cell: self.cell, moves, allowed }, &self.unwatched)
    }

    /// Walks a subtree on all threads, and adds its games to `sum`.
    fn in_parallel(
        &self,
        mut moves: Vec<Move>,
        allowed: Vec<Code>,
        counts: Counts,
        sum: &mut Figures,
        watch: &Watch,
    ) -> Result<()> {
        if allowed.len() < PARALLEL_FROM {
            self.on_this_thread(&mut moves, &allowed, counts, sum)?;
            watch.advance(1.0);
            return watch.check();
        }
        sum.add(&match self.checkpoint {
            Some(checkpoint) if allowed.len() >= CHECKPOINT_FROM => {
                self.with_checkpoint(checkpoint, &moves, allowed, counts, watch)?
            }
            _ => self.parts_in_parallel(&moves, self.choose(&moves, &allowed)?, allowed, counts, watch)?,
        });
        Ok(())
    }

    fn with_checkpoint(
        &self,
        checkpoint: &dyn Checkpoint,
        moves: &[Move],
        allowed: Vec<Code>,
        counts: Counts,
        watch: &Watch,
    ) -> Result<Figures> {
        let path: Vec<Answer> = moves[self.earlier_moves..].iter().map(|made| made.answer).collect();
        if let Some(figures) = checkpoint.figures(&path) {
            watch.advance(1.0);
            return Ok(figures);
        }
        let guess = match checkpoint.guess(&path) {
            Some(guess) => guess,
            None => {
                let guess = self.choose(moves, &allowed)?;
                checkpoint.save_guess(&path, guess)?;
                guess
            }
        };
        let figures = self.parts_in_parallel(moves, guess, allowed, counts, watch)?;
        checkpoint.save_figures(&path, &figures)?;
        Ok(figures)
    }

    fn parts_in_parallel(
        &self,
        moves: &[Move],
        guess: Code,
        allowed: Vec<Code>,
        counts: Counts,
        watch: &Watch,
    ) -> Result<Figures> {
        watch.advance(OWN_SHARE);
        let codes = allowed.len();
        let next = counts.after(codes, allowed.binary_search(&guess).is_ok());
        let mut parts = into_parts(self.cell, guess, allowed);
        let adversary_answer =
            counts.adversary_answer(parts.iter().map(|(answer, part)| (*answer, part.len())));
        let counts = |answer| Counts { has_adversary: adversary_answer == Some(answer), ..next };
        let share = |size: usize| (1.0 - OWN_SHARE) * size as f64 / codes as f64;
        let mut sum = Figures::default();
        parts.retain(|&(answer, ref part)| {
            !self.count_if_foregone(answer, part.len(), counts(answer), &mut sum)
        });
        watch.advance(share(sum.every.games() as usize));
        let add_part = |mut sum: Figures, (answer, part): (Answer, Vec<u64>)| {
            let part: Vec<Code> = part.into_iter().map(Code::from_bits).collect();
            let watch = watch.part(share(part.len()));
            let moves = [moves, &[Move { guess, answer }]].concat();
            self.in_parallel(moves, part, counts(answer), &mut sum, &watch).map(|()| sum)
        };
        // Large parts are a task each. Others are only handed over when a thread is idle.
        let parts = parts.into_par_iter().with_max_len(if codes >= CHECKPOINT_FROM { 1 } else { usize::MAX });
        let sums: Vec<Figures> = parts.try_fold(Figures::default, add_part).collect::<Result<_>>()?;
        sums.iter().for_each(|figures| sum.add(figures));
        Ok(sum)
    }

    /// Walks a subtree of fewer than [`PARALLEL_FROM`] codes, and adds its games to `sum`.
    fn on_this_thread(
        &self,
        moves: &mut Vec<Move>,
        allowed: &[Code],
        counts: Counts,
        sum: &mut Figures,
    ) -> Result<()> {
        let guess = self.choose(moves, allowed)?;
        if allowed == [guess] {
            sum.count(counts.after(1, true));
            return Ok(());
        }
        let hit = self.cell.hit();
        let answers = &mut [hit; PARALLEL_FROM][..allowed.len()];
        let sizes = PartSizes::new(self.cell, guess, allowed, answers);
        let next = counts.after(allowed.len(), sizes.of(hit) > 0);
        let adversary_answer = counts.adversary_answer(sizes.iter());
        for (answer, size) in sizes.iter() {
            let counts = Counts { has_adversary: adversary_answer == Some(answer), ..next };
            if self.count_if_foregone(answer, size, counts, sum) {
                continue;
            }
            // Each code is written, and only a member stays. That has no branch to mispredict.
            let mut part = [Code::EMPTY; PARALLEL_FROM];
            let mut len = 0;
            for (&code, &own) in allowed.iter().zip(&*answers) {
                part[len] = code;
                len += usize::from(own == answer);
            }
            moves.push(Move { guess, answer });
            self.on_this_thread(moves, &part[..size], counts, sum)?;
            moves.pop();
        }
        Ok(())
    }

    /// Adds the games of a part to `sum` if they are known without the policy, as those of most parts
    /// are. Returns whether it did.
    #[inline]
    fn count_if_foregone(&self, answer: Answer, size: usize, mut counts: Counts, sum: &mut Figures) -> bool {
        if usize::from(answer.black) == self.cell.n() {
            sum.count(counts);
            return true;
        } else if size > self.foregone_up_to {
            return false;
        }
        // Whichever code is guessed, each guess ends one game. The adversary's is the last.
        for left in (1..=size).rev() {
            counts = counts.after(left, true);
            sum.count(Counts { has_adversary: counts.has_adversary && left == 1, ..counts });
        }
        true
    }
}
