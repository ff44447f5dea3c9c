//! A course's dealings with other sittings and shards: saving, resuming and adding up.

use std::time::Duration;

use super::Course;
use crate::search::Tree;
use crate::search::optimal::saved_state::MOST_SAVED;
use crate::search::optimal::sums::to_cost;
use crate::search::optimal::{Bounds, SavedState, Solution};
use crate::{Result, Watch};

impl Course<'_, '_> {
    /// Takes in what an earlier sitting or a shard knew. The time limit counts from then on, so
    /// that even short sittings get on.
    pub(in crate::search::optimal) fn resume(&mut self, state: &SavedState) -> Result<()> {
        self.offer(Tree::read(state.tree.as_bytes())?)?;
        if state.problem == self.problem.to_string() {
            for (key, known) in &state.positions {
                self.solver.table.learn(*key, known);
            }
            self.solution.lower_bound = self.solution.lower_bound.max(state.lower_bound);
            self.widening = state.widening;
            self.is_resumed = true;
            self.teach_table(&self.timer.watch.part(0.0))?;
            self.timer.restart();
        }
        Ok(())
    }

    pub(in crate::search::optimal) fn is_resumed(&self) -> bool {
        self.is_resumed
    }

    /// Brings the pieces and the table up to date with each other, and takes the bounds of their sum.
    pub(in crate::search::optimal) fn add_up(&mut self) -> Result<()> {
        if !self.problem.is_divisible() {
            return Ok(());
        }
        let start = &self.problem.start;
        let sum = self.pieces.add_up_with(self.solver, start, self.codes, &Watch::default())?;
        self.pieces.note(start, sum)?;
        let sum = self.pieces.note(start, Bounds::from(&self.solution))?;
        self.is_unread |= sum.best < self.solution.best;
        self.solution.lower_bound = sum.lower;
        self.upper = self.upper.min(to_cost(sum.best));
        Ok(())
    }

    /// The best tree, and a bound that stays below it. A proof counts only with the one tree that
    /// every run chooses, so that this tree depends on no interruption.
    pub(in crate::search::optimal) fn unproven(&mut self) -> Result<Solution> {
        self.read_table()?;
        let lower_bound = self.solution.lower_bound.min(self.upper.saturating_sub(1).into());
        Ok(Solution { lower_bound, ..self.solution.clone() })
    }

    pub(super) fn time_to_save(&self) -> Duration {
        if self.save.is_some() { self.schedule.next.saturating_sub(self.timer.now()) } else { Duration::MAX }
    }

    pub(super) fn save_if_due(&mut self) -> Result<()> {
        if self.time_to_save().is_zero() { self.save() } else { Ok(()) }
    }

    pub(in crate::search::optimal) fn save(&mut self) -> Result<()> {
        let Some(save) = self.save else { return Ok(()) };
        self.add_up()?;
        let solution = self.unproven()?;
        let state = SavedState {
            problem: self.problem.to_string(),
            lower_bound: self.solution.lower_bound,
            tree: solution.tree.to_json(),
            widening: self.widening,
            unused: None,
            positions: self.solver.table.worthiest(MOST_SAVED),
        };
        save(&state, &self.pieces, if self.question.is_none() { Some(&solution) } else { None })?;
        self.schedule.advance(self.timer.now(), self.solver.table.len());
        Ok(())
    }
}
