//! The optima of cells and of positions in them, and what the latter prove of their cell's price.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::Evidence;
use crate::Result;
use crate::code::{Answer, Cell, Code};
use crate::error::failed;
use crate::game::{Move, Start};
use crate::rows::{Bounds, OptimumRow};
use crate::search::{Objective, Pool};

/// The tightest row for each position and pool. A whole cell is the position without moves.
#[derive(Default)]
pub(super) struct Optima {
    by_cell: BTreeMap<(Cell, Objective), BTreeMap<Vec<Move>, ByPool>>,
}

type ByPool = BTreeMap<Pool, OptimumRow>;

/// A position with bounds in both pools.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SolvedPosition {
    pub cell: Cell,
    pub moves: Vec<Move>,
    /// On the totals over the codes that they leave.
    pub allowed: Bounds,
    pub any: Bounds,
}

impl SolvedPosition {
    pub(crate) fn codes(&self) -> usize {
        Start { moves: self.moves.clone(), next_guess: None }.codes(self.cell)
    }

    /// The least that the restriction costs here, in total.
    fn least_price(&self) -> u64 {
        self.allowed.lower.saturating_sub(self.any.best)
    }

    pub(crate) fn is_proven(&self) -> bool {
        self.allowed.is_proven() && self.any.is_proven()
    }
}

/// Those of the pools `allowed` and `any`, if both have a row.
fn both_bounds(rows: &ByPool) -> Option<(Bounds, Bounds)> {
    Some((rows.get(&Pool::Allowed)?.bounds, rows.get(&Pool::Any)?.bounds))
}

impl Optima {
    /// A row under a cap on the turns, with a guess that must be played, or without a strategy, says
    /// nothing of perfect play.
    pub(super) fn add(&mut self, row: &OptimumRow) -> Result<()> {
        if row.turn_cap.is_some() || row.start.next_guess.is_some() || row.best().is_none() {
            return Ok(());
        }
        let positions = self.by_cell.entry((row.cell, row.objective)).or_default();
        let rows = positions.entry(row.start.moves.clone()).or_default();
        let kept = rows.entry(row.pool).or_insert_with(|| row.clone());
        let Some(joined) = kept.bounds.join(row.bounds) else {
            failed!("`lower_bound` and `best` conflict with an earlier row for {}; remove one", row.cell);
        };
        kept.bounds = joined;
        if let Some((allowed, any)) = both_bounds(rows).filter(|(allowed, any)| allowed.best < any.lower) {
            failed!(
                "at {}, pool `allowed` reaches {}, so pool `any` cannot need {}; remove one of the two rows",
                row.cell,
                allowed.best,
                any.lower
            );
        }
        Ok(())
    }

    pub(super) fn of_whole_cells(&self) -> impl Iterator<Item = &OptimumRow> {
        self.by_cell.values().filter_map(|positions| positions.get(&Vec::new())).flat_map(ByPool::values)
    }

    pub(super) fn of_whole_cell(&self, cell: Cell, objective: Objective, pool: Pool) -> Option<&OptimumRow> {
        self.by_cell.get(&(cell, objective))?.get(&Vec::new())?.get(&pool)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.by_cell.keys().map(|&(cell, _)| cell)
    }

    pub(super) fn retain(&mut self, keeps: impl Fn(&Cell) -> bool) {
        self.by_cell.retain(|(cell, _), _| keeps(cell));
    }

    /// Those after at least one move.
    fn solved(&self, cell: Cell, objective: Objective) -> impl Iterator<Item = SolvedPosition> {
        let positions = self.by_cell.get(&(cell, objective)).into_iter().flatten();
        positions.filter(|(moves, _)| !moves.is_empty()).filter_map(move |(moves, rows)| {
            let (allowed, any) = both_bounds(rows)?;
            Some(SolvedPosition { cell, moves: moves.clone(), allowed, any })
        })
    }

    /// The least that the restriction costs `cell` in total; `None` if no part of an opening is solved.
    ///
    /// An unrestricted player can open as the best allowed-only one does, and then save each part's
    /// price. Which opening that is, is not known, so the cheapest kind of allowed opening counts. Later positions prove
    /// nothing, since the allowed-only player may never get there; nor do worst cases, which do not add up.
    pub(super) fn least_price(&self, cell: Cell, objective: Objective) -> Option<u64> {
        if objective == Objective::WorstCase {
            return None;
        }
        // Openings of one kind are relabellings of each other, and so are their parts.
        let mut by_kind: HashMap<Code, HashMap<Answer, u64>> = HashMap::new();
        for position in self.solved(cell, objective) {
            if let [opening] = position.moves[..]
                && cell.rules().secrets.contains(opening.guess)
            {
                let price = by_kind
                    .entry(cell.opening_like(opening.guess))
                    .or_default()
                    .entry(opening.answer)
                    .or_default();
                *price = position.least_price().max(*price);
            }
        }
        let cheapest = by_kind.values().map(|parts| parts.values().sum()).min()?;
        Some(if by_kind.len() == cell.openings().len() { cheapest } else { 0 })
    }
}

impl Evidence {
    /// For each cell, the position with the fewest codes in which guesses outside save turns.
    pub(crate) fn smallest_paying_positions(&self) -> Vec<SolvedPosition> {
        let smallest = |cell| {
            let solved = self.optima.solved(cell, Objective::Turns);
            solved.filter(|position| position.least_price() > 0).min_by_key(|it| (it.codes(), it.moves.len()))
        };
        self.optima.cells().dedup().filter_map(smallest).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::testing::{distinct, repeats};
    use crate::game::Position;
    use crate::search::{Effort, Problem, solve};
    use crate::stats::Proof;

    fn evidence(rows: &str) -> Evidence {
        Evidence::from_csv(&format!("n,k,variant,objective,pool,lower_bound,best,after,turn_cap\n{rows}"))
            .unwrap()
    }

    /// The solver's rows in both pools.
    fn solved(cell: Cell, moves: Vec<Move>) -> String {
        let start = Start { moves, next_guess: None };
        let row = |pool| {
            let problem =
                Problem { cell, objective: Objective::Turns, pool, start: start.clone(), turn_cap: None };
            let effort = Effort { time_limit: None, memory: 1 << 20, clock: crate::clock::now };
            let Bounds { lower, best } =
                Bounds::of(&solve(&problem, effort, Default::default(), &Default::default()).unwrap());
            format!("{},{},{},turns,{pool},{lower},{best},{start},\n", cell.n(), cell.k(), cell.variant())
        };
        [Pool::Allowed, Pool::Any].map(row).concat()
    }

    fn parts_of(cell: Cell, opening: &str) -> String {
        let guess = cell.parse(opening).unwrap();
        let answers = Position::start(cell).allowed().parts(guess).into_iter().map(|(answer, _)| answer);
        answers
            .filter(|&answer| answer != cell.hit())
            .map(|answer| solved(cell, vec![Move { guess, answer }]))
            .collect()
    }

    fn price(rows: &str) -> (Proof, f64) {
        let prices = evidence(rows).prices(Objective::Turns).unwrap();
        prices.first().map_or((Proof::Unsolved, 0.0), |price| (price.proof, price.lower))
    }

    #[test]
    fn the_parts_of_an_opening_add_up_to_the_price_and_count_once() {
        let cell = distinct(3, 7);
        let (proof, whole) = price(&solved(cell, Vec::new()));
        assert_eq!(proof, Proof::Size);
        assert_eq!(price(&(parts_of(cell, "1 2 3") + &parts_of(cell, "7 5 2"))), (Proof::AtLeast, whole));
    }

    #[test]
    fn with_repeats_every_kind_of_opening_must_have_a_price() {
        let cell = repeats(3, 6);
        let (_, whole) = price(&solved(cell, Vec::new()));
        let some_kinds = parts_of(cell, "1 2 3") + &parts_of(cell, "2 1 2");
        assert_eq!(price(&some_kinds), (Proof::Open, 0.0));
        let (proof, least) = price(&(some_kinds + &parts_of(cell, "4 4 4")));
        assert!(proof == Proof::AtLeast && least <= whole, "{least} of {whole}");
    }

    #[test]
    fn under_house_rules_the_parts_of_the_allowed_openings_bound_the_price() {
        for name in
            ["distinct+no-leading-zero", "distinct+free-guesses", "distinct+no-leading-zero+free-guesses"]
        {
            let cell = Cell::new(3, 6, name.parse().unwrap()).unwrap();
            let (_, whole) = price(&solved(cell, Vec::new()));
            let parts =
                cell.openings().iter().map(|opening| parts_of(cell, &opening.to_string())).collect_vec();
            let (proof, least) = price(&parts.concat());
            assert!(proof == Proof::AtLeast && least <= whole, "{name}: {least} of {whole}");
            assert_eq!(price(&parts[1..].concat()).1, 0.0, "{name}");
        }
        // No allowed-only player opens so.
        let cell = Cell::new(3, 6, "distinct+free-guesses".parse().unwrap()).unwrap();
        assert_eq!(price(&parts_of(cell, "1 1 2")), (Proof::Unsolved, 0.0));
    }

    const SEVEN_CODES: &str = "7,8,distinct,turns,allowed,28,28,1 2 3 4 5 6 7:6B0W,\n7,8,distinct,turns,any,18,18,1 2 3 4 5 6 7:6B0W,\n";

    #[test]
    fn only_parts_of_an_opening_prove_a_price() {
        assert_eq!(price(SEVEN_CODES), (Proof::AtLeast, 10.0 / 40320.0));
        assert_eq!(evidence(SEVEN_CODES).optima().count(), 0);
        let twice = SEVEN_CODES.replace("6B0W", "6B0W|1 2 3 4 5 6 7:6B0W");
        for rows in
            [twice, SEVEN_CODES.replace("6B0W", "6B0W|1 2 3 4 5 6 8"), SEVEN_CODES.replace("W,", "W,9")]
        {
            assert_eq!(price(&rows), (Proof::Unsolved, 0.0), "{rows}");
        }
    }

    #[test]
    fn each_cell_has_its_smallest_position_with_a_price() {
        let cell = distinct(3, 5);
        let evidence = evidence(&(parts_of(cell, "1 2 3") + SEVEN_CODES));
        assert_eq!(evidence.smallest_paying_positions().iter().map(|it| it.codes()).collect_vec(), [6, 7]);
    }
}
