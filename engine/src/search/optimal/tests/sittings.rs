//! Proofs that are interrupted, or divided among shards, against unbroken ones.

use std::cell::RefCell;

use super::*;

/// What a sitting saved last.
#[derive(Clone)]
struct Saved {
    state: SavedState,
    pieces: Pieces,
}

fn sit(problem: &Problem, effort: Effort, sitting: Sitting<'_>) -> (Solution, Option<Saved>) {
    let saved = RefCell::new(None);
    let save = |state: &SavedState, pieces: &Pieces, _: Option<&Solution>| {
        saved.replace(Some(Saved { state: state.clone(), pieces: pieces.clone() }));
        Ok(())
    };
    let sitting = Sitting { save: Some(&save), ..sitting };
    let solution = solve(problem, effort, sitting, &Watch::default()).unwrap().solution().unwrap();
    (solution, saved.into_inner())
}

fn shards(problem: &Problem, effort: Effort, count: usize) -> Vec<Saved> {
    let shard = |index| Sitting { share: Some(Share { index, count }), ..Sitting::default() };
    (0..count).map(|index| sit(problem, effort, shard(index)).1.unwrap()).collect()
}

/// The rows of `shards` that are to be kept. That of the whole problem never is.
fn pieces_of(problem: &Problem, shards: &[Saved], mut keeps: impl FnMut(&Start) -> bool) -> Pieces {
    let mut pieces = Pieces::default();
    for (start, bounds) in shards.iter().flat_map(|shard| shard.pieces.iter()) {
        if *start != problem.start && keeps(start) {
            pieces.note(start, bounds).unwrap();
        }
    }
    pieces
}

fn sum(problem: &Problem, mut pieces: Pieces) -> Bounds {
    pieces.add_up(problem, &Watch::default()).unwrap()
}

fn joined(problem: &Problem, shards: &[Saved]) -> Solution {
    let states = shards.iter().map(|shard| shard.state.clone());
    join(problem, states, pieces_of(problem, shards, |_| true), AMPLE, None, &Watch::default()).unwrap()
}

fn exactly(value: u64) -> Bounds {
    Bounds { lower: value, best: value }
}

fn unbroken(problem: &Problem) -> Solution {
    solution(Tuning::measured(problem.pool), problem, AMPLE).unwrap()
}

fn assert_same(found: &Solution, whole: &Solution, problem: &Problem) {
    assert_eq!((found.lower_bound, found.best), (whole.best, whole.best), "{problem}");
    assert!(found.tree == whole.tree, "{problem}");
}

#[test]
fn short_sittings_add_up_to_the_unbroken_proof() {
    let effort = Effort { time_limit: Some(Duration::from_millis(20)), ..AMPLE };
    for pool in [Pool::Allowed, Pool::Any] {
        let problem = Problem::new(distinct(4, 8), Objective::Turns, pool);
        let whole = unbroken(&problem);
        let (mut found, mut saved) = sit(&problem, NO_TIME, Sitting::default());
        for _ in 0..5000 {
            assert!((found.lower_bound..=found.best).contains(&whole.best));
            let Some(Saved { state, pieces }) = saved else { break };
            (found, saved) =
                sit(&problem, effort, Sitting { state: Some(state), pieces, ..Sitting::default() });
        }
        assert_same(&found, &whole, &problem);
    }
}

#[test]
fn a_missing_shard_leaves_the_proof_open() {
    let problem = Problem::new(distinct(4, 8), Objective::Turns, Pool::Any);
    let optimum = unbroken(&problem).best;
    let three = shards(&problem, AMPLE, 3);
    for missing in 0..3 {
        let twice = [1, 2, 2].map(|step| three[(missing + step) % 3].clone());
        assert!(sum(&problem, pieces_of(&problem, &twice, |_| true)).lower < optimum);
    }
}

#[test]
fn the_whole_cell_needs_every_part_of_every_opening() {
    let cell = repeats(4, 4);
    let problem = Problem::new(cell, Objective::Turns, Pool::Any);
    let mut rows = Vec::new();
    for (guess, answer) in iproduct!(cell.openings(), cell.rules().answers().collect::<Vec<_>>()) {
        let start = Start { moves: vec![Move { guess, answer }], next_guess: None };
        if answer != cell.hit() && start.codes(cell) > 0 {
            rows.push((start.clone(), exactly(optimum(&Problem { start, ..problem.clone() }).unwrap())));
        }
    }
    let sum_without = |is_missing: &dyn Fn(Move) -> bool| {
        let mut pieces = Pieces::default();
        for (start, bounds) in rows.iter().filter(|(start, _)| !is_missing(start.moves[0])) {
            pieces.note(start, *bounds).unwrap();
        }
        sum(&problem, pieces)
    };
    let whole = unbroken(&problem);
    assert_eq!(sum_without(&|_| false), exactly(whole.best));

    // Without the best opening, the others alone would claim too much.
    let best = whole.tree.guess_after(&[]).unwrap();
    let without_best = sum_without(&|made| made.guess == best);
    assert!(without_best.lower < whole.best && whole.best < without_best.best);
    let without_part = sum_without(&|made| made == Move { guess: best, answer: "1B1W".parse().unwrap() });
    assert!(without_part.lower < whole.best && whole.best < without_part.best);
}

#[test]
fn a_row_that_cannot_be_true_is_refused() {
    let cell = distinct(3, 6);
    let problem = Problem::new(cell, Objective::Turns, Pool::Any);
    for claim in [1, 100_000, u64::MAX - 1] {
        let mut pieces = Pieces::default();
        pieces.note(&Start::written(cell, "1 2 3:0B1W"), exactly(claim)).unwrap();
        let sitting = Sitting { pieces, ..Sitting::default() };
        let error = solve(&problem, AMPLE, sitting, &Watch::default()).unwrap_err();
        assert!(error.to_string().contains("conflict"), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn shards_add_up_to_the_unbroken_proof(
        (cell, codes) in cell_and_codes(900, 3),
        count in 2..12usize,
        moves in 0..2usize,
        fixes_a_guess: bool,
        pick: prop::sample::Selector,
        kept: [bool; 31],
    ) {
        prop_assume!(is_quick(cell));
        let next_guess = if fixes_a_guess { Some(codes[2]) } else { None };
        let start = Start { moves: moves_against(cell, codes[0], &codes[1..=moves]), next_guess };
        let problem = Problem { start, ..pick.select(problems(cell).filter(Problem::is_divisible)) };
        let whole = unbroken(&problem);
        let finished = shards(&problem, AMPLE, count);
        assert_same(&joined(&problem, &finished), &whole, &problem);

        // Any choice of rows gives true bounds, and a search can go on from them alone.
        let mut keeps = kept.into_iter().cycle();
        let some = pieces_of(&problem, &finished, |_| keeps.next() == Some(true));
        assert!(sum(&problem, some.clone()).join(exactly(whole.best)).is_some(), "{problem}");
        assert_same(&sit(&problem, AMPLE, Sitting { pieces: some, ..Sitting::default() }).0, &whole, &problem);

        // The rows are enough for the optimum, unless the shards had no need of any.
        let all = pieces_of(&problem, &finished, |_| true);
        let is_solved_whole = finished.iter().all(|shard| shard.state.lower_bound == whole.best);
        assert!(is_solved_whole || sum(&problem, all) == exactly(whole.best), "{problem}");

        let hurried = Effort { time_limit: Some(Duration::from_millis(3)), ..AMPLE };
        let open = joined(&problem, &shards(&problem, hurried, count));
        assert!((open.lower_bound..=open.best).contains(&whole.best), "{problem}");
    }
}
