//! The rows of an optimum file.

use super::format::{Table, Value};
use super::write::Record;
use crate::code::Cell;
use crate::game::Start;
use crate::search::{Bounds, Objective, Pool, Problem};

/// What is known about the optimum for one objective and pool.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptimumRow {
    /// The game that is played.
    pub cell: Cell,
    /// What is made least.
    pub objective: Objective,
    /// Where the guesses come from.
    pub pool: Pool,
    /// The most turns that a game may take.
    pub turn_cap: Option<u32>,
    pub(crate) start: Start,
    pub(crate) bounds: Bounds,
}

impl OptimumRow {
    pub(crate) fn new(problem: &Problem, bounds: Bounds) -> Self {
        let Problem { cell, objective, pool, start, turn_cap } = problem.clone();
        Self { cell, objective, pool, start, turn_cap, bounds }
    }

    pub(crate) fn problem(&self) -> Problem {
        let Self { cell, objective, pool, start, turn_cap, .. } = self.clone();
        Problem { cell, objective, pool, start, turn_cap }
    }

    /// Whether it is about a position or a guess that follows the start of `problem`, under the same terms.
    pub(crate) fn is_piece_of(&self, problem: &Problem) -> bool {
        let has_same_terms = (self.cell, self.objective, self.pool, self.turn_cap)
            == (problem.cell, problem.objective, problem.pool, problem.turn_cap);
        has_same_terms && self.start.moves.starts_with(&problem.start.moves) && self.start > problem.start
    }

    /// `best` for one secret, if it is a total.
    pub(crate) fn mean(&self) -> Option<f64> {
        let is_total = self.objective != Objective::WorstCase && self.bounds.best != Bounds::NONE;
        is_total.then(|| self.bounds.best as f64 / self.start.codes(self.cell) as f64)
    }

    /// No strategy does better than this. `None` if it is proven that none meets the cap.
    pub fn lower_bound(&self) -> Option<u64> {
        (self.bounds.lower != Bounds::NONE).then_some(self.bounds.lower)
    }

    /// What the best strategy found reaches. `None` if none was found, as under a low cap.
    pub fn best(&self) -> Option<u64> {
        (self.bounds.best != Bounds::NONE).then_some(self.bounds.best)
    }

    /// The position that the figures count from, as in the column `after`; `None` for the empty board.
    pub fn after(&self) -> Option<String> {
        (!self.start.is_empty_board()).then(|| self.start.to_string())
    }

    /// Whether the lower bound and the best meet.
    pub fn proven(&self) -> bool {
        self.bounds.is_proven()
    }

    /// Rows of a file are sorted by this.
    pub(crate) fn key(&self) -> (Cell, &Start, Option<u32>, &'static str, &'static str) {
        (self.cell, &self.start, self.turn_cap, self.objective.name(), self.pool.name())
    }
}

impl Record for OptimumRow {
    const COLUMNS: &[&str] = &["n", "k", "variant", "objective", "pool", "lower_bound", "best", "proven"];
    const OPTIONAL_COLUMNS: &[&str] = &["after", "turn_cap"];

    fn push_values(&self, values: &mut Vec<Value>) {
        values.extend(Value::cell(self.cell));
        values.extend([Value::Word(self.objective.name()), Value::Word(self.pool.name())]);
        values.extend([Value::count(self.lower_bound()), Value::count(self.best())]);
        values.push(Value::Flag(self.proven()));
    }

    fn optional_value(&self, column: &str) -> Value {
        match column {
            "after" => self.after().map_or(Value::Empty, Value::Text),
            _ => Value::count(self.turn_cap.map(u64::from)),
        }
    }

    fn terminal_table(rows: &[Self]) -> Table {
        let values = |row: &OptimumRow| {
            vec![
                Value::text(row.cell),
                row.optional_value("after"),
                Value::count((!row.start.moves.is_empty()).then(|| row.start.codes(row.cell) as u64)),
                row.optional_value("turn_cap"),
                Value::text(row.objective),
                Value::text(row.pool),
                Value::count(row.lower_bound()),
                row.best().map_or(Value::Word("none"), Value::Count),
                row.mean().map_or(Value::Empty, |mean| Value::Number(format!("{mean:.4}"))),
                Value::Flag(row.proven()),
            ]
        };
        let header = "cell,after,codes,turn cap,objective,pool,lower bound,best,as a mean,proven";
        Table::new(header.split(','), rows.iter().map(values)).without_empty_columns()
    }
}
