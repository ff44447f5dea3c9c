//! Grading the guesses of a game against perfect play.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Duration;

use itertools::Itertools;
use rayon::prelude::*;

use super::relabel::Relabel;
use super::{Advisor, Assessment, FEW_CODES, Pool, review_few};
use crate::code::{Answer, Cell, Code};
use crate::error::invalid;
use crate::game::{Move, Start};
use crate::watch::Clock;
use crate::{Result, Watch};

/// Positions with fewer pairs of a code and a guess are solved side by side, each on one thread.
const SMALL_SEARCH: usize = 2_000_000;

/// Past so many, grades are forgotten. The solvers' tables keep what took long to find.
const MOST_KNOWN: usize = 200_000;

/// One turn of a game, beside the best that could be done in it. Each total counts the turns over
/// all allowed codes, from this turn on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grade {
    /// The turn's number, from 1.
    pub turn: usize,
    /// The number of codes that were allowed before it.
    pub codes: usize,
    /// `None` for the turn that is still to be played.
    pub played: Option<PlayedGuess>,
    /// Perfect play with allowed guesses only.
    pub best_allowed: BestGuess,
    /// Perfect play with any guesses.
    pub best_any: BestGuess,
    /// Whether the total of `best_allowed` is proven, even if another is not.
    pub allowed_proven: bool,
    /// False if the time limit, or a large cell, left a total as the best that was found.
    pub proven: bool,
}

/// The guess that was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayedGuess {
    /// What the breaker tried.
    pub guess: Code,
    /// `None` if it has not been answered yet.
    pub answer: Option<Answer>,
    /// Whether it could have been the secret.
    pub allowed: bool,
    /// The total of this guess and then perfect play with any guesses.
    pub total: u64,
}

/// How perfect play begins, and what it totals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BestGuess {
    /// One of the guesses that reach the total.
    pub guess: Code,
    /// The turns over all allowed codes.
    pub total: u64,
}

impl Grade {
    /// From what the searches found. `played_total` counts only if the turn has a guess.
    pub(super) fn unproven(
        cell: Cell,
        turn: &Turn,
        codes: usize,
        best_allowed: BestGuess,
        best_any: BestGuess,
        played_total: u64,
    ) -> Self {
        let played = turn.start.next_guess.map(|guess| PlayedGuess {
            guess,
            answer: turn.answer,
            allowed: turn.start.allows(cell, guess),
            total: played_total,
        });
        // Of equals, an allowed guess is the better advice.
        let as_played = played.map(|played| BestGuess { guess: played.guess, total: played.total });
        let candidates = [Some(best_allowed), Some(best_any), as_played];
        Self {
            turn: turn.start.moves.len() + 1,
            codes,
            played,
            best_allowed,
            best_any: candidates.into_iter().flatten().min_by_key(|it| it.total).unwrap_or(best_any),
            allowed_proven: false,
            proven: false,
        }
    }

    /// The turns that the guess is expected to cost, against perfect play with any guesses.
    pub fn loss(&self) -> Option<f64> {
        self.played.map(|played| (played.total - self.best_any.total) as f64 / self.codes as f64)
    }
}

/// One turn to grade: its position with the guess that was made, if any, and that guess's answer.
#[derive(Clone, Debug)]
pub struct Turn {
    pub start: Start,
    pub answer: Option<Answer>,
}

/// Grades turns in one cell. What it has solved for one game serves all later ones.
pub struct Reviewer {
    cell: Cell,
    clock: Clock,
    allowed: Advisor,
    any: Advisor,
    /// By pool and standard start.
    known: HashMap<(Pool, Start), Known>,
}

#[derive(Clone, Copy)]
struct Known {
    assessment: Assessment,
    codes: usize,
    /// The time that the search was given.
    time_limit: Option<Duration>,
}

impl Reviewer {
    /// For each position, unless a user says otherwise.
    pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(30);

    /// `memory` is for the solved positions, in bytes. It is taken only as it is needed.
    pub fn new(cell: Cell, memory: usize, clock: Clock) -> Self {
        Self {
            cell,
            clock,
            allowed: Advisor::new(cell, Pool::Allowed, memory / 2, clock),
            any: Advisor::new(cell, Pool::Any, memory / 2, clock),
            known: HashMap::new(),
        }
    }

    /// As [`grade_in_reach`](Self::grade_in_reach), but fails if a turn is out of reach.
    pub fn grade(
        &mut self,
        turns: &[Turn],
        time_limit: Option<Duration>,
        watch: &Watch,
    ) -> Result<Vec<Grade>> {
        let Some(grades) = self.grade_in_reach(turns, time_limit, watch)?.into_iter().collect() else {
            invalid!("at {}, a turn can be graded only once at most {FEW_CODES} codes are left", self.cell);
        };
        Ok(grades)
    }

    /// A grade for each turn, but `None` while a large cell has too many codes left. The turns must
    /// be those of games that can have been played. `time_limit` is for each.
    pub fn grade_in_reach(
        &mut self,
        turns: &[Turn],
        time_limit: Option<Duration>,
        watch: &Watch,
    ) -> Result<Vec<Option<Grade>>> {
        if self.cell.is_large() {
            let grade = |turn| {
                let grade = review_few::grade(self.cell, turn, time_limit, self.clock, watch);
                watch.advance(1.0 / turns.len() as f64);
                grade
            };
            return turns.par_iter().map(grade).collect();
        }
        if self.known.len() > MOST_KNOWN {
            self.known.retain(|(_, start), _| start.moves.is_empty());
        }
        let time = |parts: u32| time_limit.map(|limit| limit / parts);
        let starts: Vec<Start> = turns.iter().map(|turn| standard(self.cell, &turn.start)).collect();
        let positions: Vec<Start> = starts.iter().map(Start::without_next_guess).collect();
        self.solve(Pool::Allowed, &positions, time(4), &watch.part(0.2))?;
        self.solve(Pool::Any, &positions, time(2), &watch.part(0.5))?;
        let others: Vec<Start> = starts.into_iter().filter(|start| !self.plays_best_guess(start)).collect();
        self.solve(Pool::Any, &others, time(4), &watch.part(0.3))?;
        Ok(turns.iter().map(|turn| Some(self.look_up(turn))).collect())
    }

    /// Whether the next guess, if there is one, is the one whose total is already known.
    fn plays_best_guess(&self, start: &Start) -> bool {
        let best = self.known[&(Pool::Any, start.without_next_guess())].assessment.guess;
        start.next_guess.is_none_or(|guess| guess == best)
    }

    fn solve(
        &mut self,
        pool: Pool,
        starts: &[Start],
        time_limit: Option<Duration>,
        watch: &Watch,
    ) -> Result<()> {
        let is_open = |start: &&Start| match self.known.get(&(pool, (*start).clone())) {
            Some(known) => !known.assessment.is_proven() && known.time_limit != time_limit,
            None => true,
        };
        let count = |start: &Start| match self.known.get(&(Pool::Allowed, start.without_next_guess())) {
            Some(known) => known.codes,
            None => start.codes(self.cell),
        };
        let mut open: Vec<(&Start, usize)> =
            starts.iter().unique().filter(is_open).map(|start| (start, count(start))).collect();
        // Large positions come first, since their searches solve many of the small ones.
        open.sort_by_key(|&(_, codes)| Reverse(codes));
        let all_codes: usize = open.iter().map(|&(_, codes)| codes).sum();
        let advisor = if pool == Pool::Allowed { &self.allowed } else { &self.any };
        let assess = |&(start, codes): &(&Start, usize)| {
            watch.set_status(format!("turn {}, {codes} codes", start.moves.len() + 1));
            let assessment = advisor.assess(start, time_limit, watch)?;
            watch.advance(codes as f64 / all_codes as f64);
            Ok(((pool, start.clone()), Known { assessment, codes, time_limit }))
        };
        let large = open.partition_point(|&(_, codes)| {
            codes.saturating_mul(self.cell.rules().guesses.size()) >= SMALL_SEARCH
        });
        let mut found: Vec<_> = open[..large].iter().map(assess).collect::<Result<_>>()?;
        found.extend(open[large..].par_iter().map(assess).collect::<Result<Vec<_>>>()?);
        if found.is_empty() {
            watch.advance(1.0);
        }
        self.known.extend(found);
        Ok(())
    }

    fn look_up(&self, turn: &Turn) -> Grade {
        let position = turn.start.without_next_guess();
        let back = relabelling(self.cell, &position).inverse();
        let standard_position = standard(self.cell, &position);
        let allowed = self.known[&(Pool::Allowed, standard_position.clone())];
        let any = self.known[&(Pool::Any, standard_position)];
        let standard_start = standard(self.cell, &turn.start);
        let played = if self.plays_best_guess(&standard_start) {
            any
        } else {
            self.known[&(Pool::Any, standard_start.clone())]
        };

        let best = |known: Known| BestGuess {
            guess: back.apply(known.assessment.guess),
            total: known.assessment.best,
        };
        // A search that ran out of time may have missed what the other two found.
        let is_as_played = |found: &BestGuess| {
            let start = Start { next_guess: Some(found.guess), ..position.clone() };
            standard(self.cell, &start) == standard_start
        };
        let other_ways = [best(allowed), best(any)].into_iter().filter(is_as_played);
        let played_total = other_ways.map(|found| found.total).fold(played.assessment.best, u64::min);
        Grade {
            allowed_proven: allowed.assessment.is_proven(),
            proven: [allowed, any, played].iter().all(|known| known.assessment.is_proven()),
            ..Grade::unproven(self.cell, turn, any.codes, best(allowed), best(any), played_total)
        }
    }
}

/// `start` with its colours named in the order in which they come up. Games that differ only in
/// names then share their searches.
fn standard(cell: Cell, start: &Start) -> Start {
    let relabel = relabelling(cell, start);
    Start {
        moves: start.moves.iter().map(|made| Move { guess: relabel.apply(made.guess), ..*made }).collect(),
        next_guess: start.next_guess.map(|guess| relabel.apply(guess)),
    }
}

fn relabelling(cell: Cell, start: &Start) -> Relabel {
    let mut relabel = Relabel::IDENTITY;
    let fixed = cell.rules().fixed();
    // With its commonest colours in front, openings of one kind become the same.
    if let Some(opening) = start.guesses().next() {
        let counts = opening.counts();
        relabel.source[fixed..cell.n()].sort_by_key(|&position| {
            let peg = opening.peg(position.into());
            (Reverse(counts[usize::from(peg)]), opening.pegs().position(|other| other == peg))
        });
    }
    let guessed: Vec<u8> = start.guesses().flat_map(|guess| relabel.apply(guess).pegs()).collect();
    // An illegal guess may have a colour past the last, which must stay so.
    let guessed = guessed.into_iter().filter(|&peg| usize::from(peg) < cell.k());
    for (peg, name) in (0..fixed as u8).chain(guessed).chain(0..cell.k() as u8).unique().zip(0..) {
        relabel.peg[usize::from(peg)] = name;
    }
    relabel
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::testing::{cell_and_codes, distinct, now, repeats, seeded};
    use crate::search::{Effort, Objective, Problem, solve};

    const MEMORY: usize = 1 << 20;

    fn optimum(cell: Cell, pool: Pool, moves: &[Move], next_guess: Option<Code>) -> u64 {
        let start = Start { moves: moves.to_vec(), next_guess };
        let problem = Problem { start, ..Problem::new(cell, Objective::Turns, pool) };
        let solved = solve(
            &problem,
            Effort { time_limit: None, memory: MEMORY, clock: now },
            Default::default(),
            &Watch::default(),
        );
        solved.unwrap().solution().unwrap().best
    }

    /// One for each move, and then the coming one.
    fn turns_of(moves: &[Move]) -> Vec<Turn> {
        let turn = |index: usize| Turn {
            start: Start {
                moves: moves[..index].to_vec(),
                next_guess: moves.get(index).map(|made| made.guess),
            },
            answer: moves.get(index).map(|made| made.answer),
        };
        (0..=moves.len()).map(turn).collect()
    }

    proptest::proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn grades_agree_with_solving_each_position_as_it_was_played((cell, codes) in cell_and_codes(130, 4)) {
            let misses = codes[1..].iter().filter(|&&guess| guess != codes[0]);
            let moves = misses.map(|&guess| Move { guess, answer: cell.answer(guess, codes[0]) }).collect();
            let game = Start { moves, next_guess: None };
            let grades = Reviewer::new(cell, MEMORY, now).grade(&turns_of(&game.moves), None, &Watch::default());
            let grades = grades.unwrap();
            assert_eq!(grades.len(), game.moves.len() + 1);
            for (index, grade) in grades.iter().enumerate() {
                let before = Start { moves: game.moves[..index].to_vec(), next_guess: None };
                let allowed = before.allowed(cell);
                assert!(grade.proven && grade.codes == allowed.len());
                for (pool, best) in [(Pool::Allowed, grade.best_allowed), (Pool::Any, grade.best_any)] {
                    assert_eq!(best.total, optimum(cell, pool, &before.moves, None));
                    assert_eq!(best.total, optimum(cell, pool, &before.moves, Some(best.guess)));
                }
                assert!(allowed.contains(&grade.best_allowed.guess));
                if let Some(played) = grade.played {
                    assert_eq!(played.total, optimum(cell, Pool::Any, &before.moves, Some(played.guess)));
                    assert_eq!(played.allowed, allowed.contains(&played.guess));
                }
            }
        }
    }

    #[test]
    fn the_best_guess_loses_nothing_when_only_one_search_had_the_time() {
        let cell = distinct(3, 5);
        let turn = Turn { start: Start::written(cell, "5 2 4"), answer: None };
        let mut reviewer = Reviewer::new(cell, MEMORY, now);
        reviewer.grade(std::slice::from_ref(&turn), None, &Watch::default()).unwrap();
        let hurried = reviewer.known.get_mut(&(Pool::Any, Start::default())).unwrap();
        hurried.assessment.best += 50;

        let grade = reviewer.look_up(&turn);
        assert!(!grade.proven);
        assert_eq!(grade.played.unwrap().total, optimum(cell, Pool::Allowed, &[], None));
        assert_eq!(grade.loss(), Some(0.0));
    }

    #[test]
    fn openings_of_one_kind_have_one_standard_form() {
        let cell = repeats(4, 6);
        for (opening, form) in [("6 2 4 2", "1 1 2 3"), ("5 3 3 5", "1 1 2 2"), ("4 3 2 1", "1 2 3 4")] {
            assert_eq!(standard(cell, &Start::written(cell, opening)).to_string(), form);
        }
    }
}
