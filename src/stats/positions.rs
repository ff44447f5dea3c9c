//! Optima from positions within a game, and what they prove of their cell's price.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::Evidence;
use crate::Result;
use crate::code::{Answer, Cell, Code};
use crate::error::failed;
use crate::game::Move;
use crate::rows::{Bounds, OptimumRow};
use crate::search::{Objective, Pool};

/// What is known of one position in each pool.
#[derive(Clone, Copy, Debug)]
struct Optima {
    codes: usize,
    allowed: Option<Bounds>,
    any: Option<Bounds>,
}

#[derive(Default)]
pub(super) struct Positions {
    by_cell: BTreeMap<(Cell, Objective), BTreeMap<Vec<Move>, Optima>>,
}

/// A position with bounds in both pools.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SolvedPosition {
    pub cell: Cell,
    pub moves: Vec<Move>,
    pub codes: usize,
    /// On the totals over those codes.
    pub allowed: Bounds,
    pub any: Bounds,
}

impl SolvedPosition {
    /// The least that the restriction costs here, in total.
    fn least_price(&self) -> u64 {
        self.allowed.lower.saturating_sub(self.any.best)
    }

    pub(crate) fn is_proven(&self) -> bool {
        self.allowed.is_proven() && self.any.is_proven()
    }
}

impl Positions {
    /// `row` starts after some moves, which leave so many `codes`.
    pub(super) fn add(&mut self, row: &OptimumRow, codes: usize) -> Result<()> {
        let positions = self.by_cell.entry((row.cell, row.objective)).or_default();
        let optima =
            positions.entry(row.start.moves.clone()).or_insert(Optima { codes, allowed: None, any: None });
        let kept = if row.pool == Pool::Allowed { &mut optima.allowed } else { &mut optima.any };
        *kept = kept.unwrap_or(row.bounds).join(row.bounds);
        let is_contradicted = kept.is_none();
        if is_contradicted
            || optima.allowed.zip(optima.any).is_some_and(|(allowed, any)| allowed.best < any.lower)
        {
            failed!("`lower_bound` and `best` conflict with an earlier row for this position; remove one");
        }
        Ok(())
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.by_cell.keys().map(|&(cell, _)| cell)
    }

    pub(super) fn retain(&mut self, keeps: impl Fn(&Cell) -> bool) {
        self.by_cell.retain(|(cell, _), _| keeps(cell));
    }

    fn solved(&self, cell: Cell, objective: Objective) -> impl Iterator<Item = SolvedPosition> {
        self.by_cell.get(&(cell, objective)).into_iter().flatten().filter_map(move |(moves, optima)| {
            Some(SolvedPosition {
                cell,
                moves: moves.clone(),
                codes: optima.codes,
                allowed: optima.allowed?,
                any: optima.any?,
            })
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
            let solved = self.positions.solved(cell, Objective::Turns);
            solved.filter(|position| position.least_price() > 0).min_by_key(|it| (it.codes, it.moves.len()))
        };
        self.positions.cells().dedup().filter_map(smallest).collect()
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
        let start = crate::game::Start { moves, next_guess: None };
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
        assert_eq!(evidence.smallest_paying_positions().iter().map(|it| it.codes).collect_vec(), [6, 7]);
    }
}
