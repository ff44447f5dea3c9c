//! The solver against known optima, and against a search that prunes nothing.

mod sittings;

use std::collections::{BTreeMap, HashMap};

use itertools::iproduct;
use proptest::prelude::*;
use strum::VariantArray;

use super::solve::solve_with;
use super::solver::Tuning;
use super::*;
use crate::Watch;
use crate::code::testing::{cell_and_codes, cells, distinct, now, plain_answer, repeats, seeded};
use crate::code::{Code, Feedback};
use crate::game::Move;

const AMPLE: Effort = Effort { time_limit: None, memory: 1 << 28, clock: now };
const NO_TIME: Effort = Effort { time_limit: Some(Duration::ZERO), ..AMPLE };
const NEVER: usize = usize::MAX;

/// Each technique wherever it can be used.
const EAGER: Tuning = Tuning {
    tabled_from: 3,
    bounds_tabled_from: 0,
    canonical_from: 0,
    part_sizes_from: 65,
    large_from: 0,
    symmetry_first_from: 0,
    symmetry_from_candidates: 0,
    group_branching_from: 0,
    bounds_colours: true,
    parallel_from: 0,
};

/// Each technique nowhere, but for the table.
const PLAIN: Tuning = Tuning {
    tabled_from: 3,
    bounds_tabled_from: NEVER,
    canonical_from: NEVER,
    part_sizes_from: 0,
    large_from: NEVER,
    symmetry_first_from: NEVER,
    symmetry_from_candidates: NEVER,
    group_branching_from: NEVER,
    bounds_colours: false,
    parallel_from: NEVER,
};

/// The measured tuning, with one technique turned off at a time.
fn each_shortcut_off(pool: Pool) -> [Tuning; 8] {
    let measured = Tuning::measured(pool);
    [
        Tuning { bounds_tabled_from: NEVER, ..measured },
        Tuning { canonical_from: NEVER, ..measured },
        Tuning { part_sizes_from: 0, ..measured },
        Tuning { large_from: 0, ..measured },
        Tuning { symmetry_first_from: NEVER, symmetry_from_candidates: NEVER, ..measured },
        Tuning { group_branching_from: NEVER, ..measured },
        Tuning { bounds_colours: false, ..measured },
        Tuning { parallel_from: NEVER, ..measured },
    ]
}

fn rows(file: &str) -> impl Iterator<Item = (Cell, Vec<&str>)> {
    file.lines().skip(1).map(|line| {
        let fields: Vec<&str> = line.split(',').collect();
        let cell =
            Cell::new(fields[0].parse().unwrap(), fields[1].parse().unwrap(), fields[2].parse().unwrap());
        (cell.unwrap(), fields[3..].to_vec())
    })
}

/// The problems of the reference file, with their optima.
fn references(max_codes: usize) -> Vec<(Problem, u64)> {
    let rows =
        rows(include_str!("../../../../tests/data/optimal.csv")).filter(|(cell, _)| cell.size() <= max_codes);
    let reference = |(cell, fields): (Cell, Vec<&str>)| {
        (
            Problem::new(cell, fields[0].parse().unwrap(), fields[1].parse().unwrap()),
            fields[2].parse().unwrap(),
        )
    };
    rows.map(reference).collect()
}

fn solution(tuning: Tuning, problem: &Problem, effort: Effort) -> Option<Solution> {
    match solve_with(tuning, problem, effort, Sitting::default(), &Watch::default()).unwrap() {
        Solved::Found(solution) => {
            assert_eq!(problem.value_of(&solution.tree).unwrap(), Some(solution.best), "{problem}");
            Some(solution)
        }
        Solved::CapTooLow => None,
        Solved::CapUndecided { .. } => panic!("{problem} is undecided"),
    }
}

/// The proven optimum, once playing the tree has confirmed it; `None` if the cap cannot be met.
fn optimum_with(tuning: Tuning, problem: &Problem) -> Option<u64> {
    let solution = solution(tuning, problem, AMPLE)?;
    assert_eq!(solution.lower_bound, solution.best, "{problem}");
    Some(solution.best)
}

fn optimum(problem: &Problem) -> Option<u64> {
    optimum_with(Tuning::measured(problem.pool), problem)
}

/// A search that prunes nothing.
struct Exhaustive<'a> {
    problem: &'a Problem,
    known: HashMap<(Vec<Code>, Option<u32>), Option<u64>>,
}

impl Exhaustive<'_> {
    fn optimum(problem: &Problem) -> Option<u64> {
        let mut search = Exhaustive { problem, known: HashMap::new() };
        let codes = problem.start.allowed(problem.cell);
        match problem.start.next_guess {
            Some(guess) => search.guess(&codes, guess, problem.turn_cap),
            None => search.position(&codes, problem.turn_cap),
        }
    }

    fn position(&mut self, codes: &[Code], turns: Option<u32>) -> Option<u64> {
        if let Some(&cost) = self.known.get(&(codes.to_vec(), turns)) {
            return cost;
        }
        let cell = self.problem.cell;
        let pool = if self.problem.pool == Pool::Any {
            self.problem.cell.rules().guesses.list()
        } else {
            codes.to_vec()
        };
        let tells_something = |&guess: &Code| {
            codes == [guess]
                || codes
                    .iter()
                    .any(|&code| plain_answer(cell, guess, code) != plain_answer(cell, guess, codes[0]))
        };
        let least = pool
            .into_iter()
            .filter(tells_something)
            .filter_map(|guess| self.guess(codes, guess, turns))
            .min();
        self.known.insert((codes.to_vec(), turns), least);
        least
    }

    fn guess(&mut self, codes: &[Code], guess: Code, turns: Option<u32>) -> Option<u64> {
        if turns == Some(0) {
            return None;
        }
        let mut parts = BTreeMap::<_, Vec<Code>>::new();
        for &code in codes.iter().filter(|&&code| code != guess) {
            parts.entry(plain_answer(self.problem.cell, guess, code)).or_default().push(code);
        }
        let costs = parts.values().map(|part| self.position(part, turns.map(|turns| turns - 1)));
        let costs: Vec<u64> = costs.collect::<Option<_>>()?;
        Some(match self.problem.objective {
            Objective::WorstCase => 1 + costs.iter().max().unwrap_or(&0),
            Objective::KnownAfter if codes.len() == 1 => 0,
            _ => codes.len() as u64 + costs.iter().sum::<u64>(),
        })
    }
}

/// Black pegs alone tell so little that a proof takes long in all but tiny cells.
fn is_quick(cell: Cell) -> bool {
    cell.rules().feedback == Feedback::BlackAndWhite || cell.rules().guesses.size() <= 64
}

fn problems(cell: Cell) -> impl Iterator<Item = Problem> {
    iproduct!(Objective::VARIANTS, Pool::VARIANTS)
        .map(move |(&objective, &pool)| Problem::new(cell, objective, pool))
}

/// The moves of `guesses` against `secret`, short of a hit.
fn moves_against(cell: Cell, secret: Code, guesses: &[Code]) -> Vec<Move> {
    let misses = guesses.iter().filter(|&&guess| guess != secret);
    misses.map(|&guess| Move { guess, answer: plain_answer(cell, guess, secret) }).collect()
}

#[test]
fn known_optima_are_proven() {
    let references = references(1300);
    assert!(references.len() > 200);
    for (problem, known) in references {
        assert_eq!(optimum(&problem), Some(known), "{problem}");
    }
}

#[test]
fn the_known_optima_of_the_larger_cells_are_proven() {
    let larger: Vec<_> =
        references(NEVER).into_iter().filter(|(problem, _)| problem.cell.size() > 1300).collect();
    assert!(larger.iter().any(|&(_, known)| known == 26274));
    for (problem, known) in larger {
        assert_eq!(optimum(&problem), Some(known), "{problem}");
    }
}

#[test]
fn known_optima_under_house_rules_are_proven() {
    let rows: Vec<_> = rows(include_str!("../../../../tests/data/variant-optima.csv")).collect();
    assert!(rows.len() > 300);
    for (cell, fields) in rows {
        let problem = Problem::new(cell, fields[0].parse().unwrap(), fields[1].parse().unwrap());
        for tuning in [Tuning::measured(problem.pool), EAGER] {
            assert_eq!(optimum_with(tuning, &problem), fields[2].parse().ok(), "{problem} {tuning:?}");
        }
    }
}

#[test]
fn known_optima_of_positions_are_proven() {
    let rows: Vec<_> = rows(include_str!("../../../../tests/data/positions.csv")).collect();
    assert_eq!(rows.len(), 88);
    for (cell, fields) in rows {
        let [pool, after, turn_cap, codes, known] = fields[..] else { panic!("{fields:?}") };
        let start = Start::written(cell, after);
        assert_eq!(start.allowed(cell).len().to_string(), codes);
        let plain = Problem::new(cell, Objective::Turns, pool.parse().unwrap());
        let problem = Problem { start, turn_cap: turn_cap.parse().ok(), ..plain };
        assert_eq!(optimum(&problem), known.parse().ok(), "{problem}");
    }
}

/// The figures are Koyama and Lai's, and from supermastermind.github.io.
#[test]
fn published_optima_under_a_cap_or_an_opening_are_proven() {
    let cell = repeats(4, 6);
    let capped = |cap| Problem { turn_cap: Some(cap), ..Problem::new(cell, Objective::Turns, Pool::Any) };
    assert_eq!(optimum(&capped(5)), Some(5626));
    assert_eq!(optimum(&capped(4)), None);
    for (opening, known) in [("1 1 2 3", 5660), ("1 2 3 4", 5743), ("1 1 2 2", 5752)] {
        let start = Start::written(cell, opening);
        assert_eq!(
            optimum(&Problem { start, ..Problem::new(cell, Objective::Turns, Pool::Allowed) }),
            Some(known)
        );
    }
}

#[test]
fn tiny_cells_agree_with_a_search_that_prunes_nothing() {
    let tiny =
        [distinct(1, 1), distinct(1, 7), distinct(2, 6), distinct(3, 4), distinct(3, 5), distinct(4, 4)];
    let with_repeats =
        [repeats(3, 1), repeats(2, 5), repeats(3, 3), repeats(4, 2), repeats(5, 2), repeats(6, 2)];
    for problem in tiny.into_iter().chain(with_repeats).flat_map(problems) {
        let expected = Exhaustive::optimum(&problem);
        for tuning in [Tuning::measured(problem.pool), EAGER, PLAIN] {
            assert_eq!(optimum_with(tuning, &problem), expected, "{problem} {tuning:?}");
        }
    }
}

#[test]
fn no_shortcut_changes_an_optimum() {
    let cells = [distinct(4, 6), distinct(5, 5), distinct(3, 8), repeats(4, 4)];
    let references: Vec<_> =
        references(400).into_iter().filter(|(problem, _)| cells.contains(&problem.cell)).collect();
    assert!(references.len() > 20);
    for (problem, known) in references {
        for tuning in each_shortcut_off(problem.pool) {
            assert_eq!(optimum_with(tuning, &problem), Some(known), "{problem} {tuning:?}");
        }
    }
}

#[test]
fn a_saved_tree_is_a_floor_unless_it_breaks_the_pool() {
    let any = Problem::new(distinct(4, 7), Objective::Turns, Pool::Any);
    let saved = solution(Tuning::measured(any.pool), &any, AMPLE).unwrap().tree;
    let resume = |problem| {
        let sitting = Sitting { tree: Some(saved.clone()), ..Sitting::default() };
        solve(&problem, NO_TIME, sitting, &Watch::default()).unwrap().solution().unwrap()
    };
    assert_eq!(resume(any.clone()).best, 3639);
    assert!(resume(Problem { pool: Pool::Allowed, ..any }).best > 3671);
}

#[test]
fn even_with_no_time_the_best_rule_is_reached() {
    let problem = Problem::new(distinct(4, 10), Objective::Turns, Pool::Any);
    assert_eq!(solution(Tuning::measured(problem.pool), &problem, NO_TIME).unwrap().best, 26424);
}

#[test]
fn advice_without_time_is_not_called_proven() {
    let advisor = Advisor::new(distinct(4, 10), Pool::Any, AMPLE.memory, now);
    let hurried: Assessment =
        advisor.assess(&Start::default(), NO_TIME.time_limit, &Watch::default()).unwrap();
    assert!(!hurried.is_proven() && (hurried.lower_bound..=hurried.best).contains(&26274));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_start_and_cap_agree_with_a_search_that_prunes_nothing(
        (cell, codes) in cell_and_codes(130, 4),
        fixes_a_guess: bool,
        turn_cap in prop::option::of(1..6u32),
        pick: prop::sample::Selector,
    ) {
        let mut start = Start { moves: moves_against(cell, codes[0], &codes[1..2]), next_guess: None };
        if start.allowed(cell).len() > 20 {
            start.moves = moves_against(cell, codes[0], &codes[1..3]);
        }
        prop_assume!(start.allowed(cell).len() <= 20);
        start.next_guess = if fixes_a_guess { Some(codes[3]) } else { None };
        let problem = Problem { start, turn_cap, ..pick.select(problems(cell)) };
        let expected = Exhaustive::optimum(&problem);
        for tuning in [Tuning::measured(problem.pool), EAGER, PLAIN] {
            assert_eq!(optimum_with(tuning, &problem), expected, "{problem} {tuning:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn an_optimum_is_the_least_over_guesses_of_the_size_and_the_parts_optima(
        (cell, codes) in cell_and_codes(400, 2),
        pool in prop::sample::select(Pool::VARIANTS),
    ) {
        prop_assume!(is_quick(cell));
        let advisor = Advisor::new(cell, pool, AMPLE.memory, now); let assess = |moves: &[Move], next_guess| {
            advisor.assess(&Start { moves: moves.to_vec(), next_guess }, None, &Watch::default()).unwrap()
        };
        let start = Start { moves: moves_against(cell, codes[0], &codes[1..]), next_guess: None };
        let allowed = start.allowed(cell);
        let total_of = |guess: Code| {
            let mut moves: Vec<Move> = allowed.iter().flat_map(|&code| moves_against(cell, code, &[guess])).collect();
            moves.sort();
            moves.dedup();
            let parts = moves.iter().map(|&made| assess(&[&start.moves[..], &[made]].concat(), None).best);
            let total = allowed.len() as u64 + parts.sum::<u64>();
            assert_eq!(assess(&start.moves, Some(guess)).best, total);
            total
        };
        let guesses = if pool == Pool::Any { cell.rules().guesses.list() } else { allowed.clone() };
        let least = guesses.into_iter().map(total_of).min();
        let assessment = assess(&start.moves, None);
        assert!(assessment.is_proven());
        assert_eq!(Some(assessment.best), least);
        assert_eq!(Some(total_of(assessment.guess)), least);
        assert_eq!(optimum(&Problem { start, ..Problem::new(cell, Objective::Turns, pool) }), least);
    }

    #[test]
    fn the_tree_depends_on_no_thread_memory_or_tuning(cell in cells(400), pick: prop::sample::Selector) {
        prop_assume!(is_quick(cell));
        let problem = pick.select(problems(cell));
        let tree = |threads, tuning, memory| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| solution(tuning, &problem, Effort { memory, ..AMPLE })).unwrap().tree
        };
        let alone = tree(1, Tuning::measured(problem.pool), AMPLE.memory);
        // With neither symmetry nor memory, a cell with many colours would take hours.
        let frugal = Tuning { symmetry_from_candidates: 0, ..PLAIN };
        assert!(alone == tree(4, EAGER, AMPLE.memory) && alone == tree(2, frugal, 50_000), "{problem}");
    }

    #[test]
    fn a_search_that_is_cut_short_brackets_the_optimum(
        (problem, known) in prop::sample::select(Vec::from_iter(references(7000).into_iter().filter(|&(_, known)| known > 3000))),
        milliseconds in 0..300u64,
        memory in prop_oneof![Just(0), Just(100_000), Just(AMPLE.memory)],
    ) {
        let effort = Effort { time_limit: Some(Duration::from_millis(milliseconds)), memory, clock: now };
        let Solution { lower_bound, best, .. } = solution(Tuning::measured(problem.pool), &problem, effort).unwrap();
        assert!((lower_bound..=best).contains(&known), "{problem}: {lower_bound} to {best}");
    }
}
