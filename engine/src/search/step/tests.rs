//! The search, with each shortcut forced on and off, against one that has none.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::code::Answer;
use crate::code::testing::{cell_and_codes, cells, repeats, seeded};
use crate::game::{Move, Tally, largest_part};
use crate::search::split::Split;
use crate::search::{Figures, First, entropy, evaluate};

const SCORES: [Score; 7] = [
    Score::Minimax,
    Score::Leximax,
    Score::ExpectedSize,
    Score::Entropy,
    Score::MostParts,
    Score::Power(350),
    Score::Sum(|size| size * (size % 3)),
];
const NEVER: usize = usize::MAX;
const FEWEST_SHORTCUTS: Tuning = Tuning {
    symmetry_from: NEVER,
    parallel_from: NEVER,
    bags_from: NEVER,
    allowed_bags_from: NEVER,
    perfect_split_to: 0,
};
const TUNINGS: [Tuning; 5] = [
    Tuning::MEASURED,
    FEWEST_SHORTCUTS,
    Tuning { bags_from: 0, allowed_bags_from: 0, ..FEWEST_SHORTCUTS },
    Tuning { symmetry_from: 0, ..FEWEST_SHORTCUTS },
    Tuning { symmetry_from: 0, parallel_from: 0, bags_from: 0, allowed_bags_from: 0, perfect_split_to: 20 },
];

type Parts = BTreeMap<Answer, usize>;

/// Each code of the cell with its parts.
fn plain_parts(at: Situation<'_>) -> Vec<(Code, Parts)> {
    let parts = |guess| {
        let mut parts = Parts::new();
        for &code in at.allowed {
            *parts.entry(at.cell.answer(guess, code)).or_default() += 1;
        }
        (guess, parts)
    };
    at.cell.rules().guesses.list().into_iter().map(parts).collect()
}

/// The score as it is defined, in a position of up to `codes` codes.
fn plain_cost(score: Score, codes: usize) -> impl Fn(&Parts) -> Vec<i128> {
    let n_log_n = entropy::n_log_n(codes);
    let powers =
        if let Score::Power(hundredths) = score { power::powers(hundredths, codes) } else { Vec::new() };
    move |parts| {
        let mut sizes: Vec<i128> = parts.values().map(|&size| size as i128).collect();
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        let sum = |weigh: &dyn Fn(i128) -> i128| vec![sizes.iter().map(|&size| weigh(size)).sum()];
        match score {
            Score::Minimax => vec![sizes[0]],
            Score::Leximax => sizes,
            Score::ExpectedSize => sum(&|size| size * size),
            Score::Entropy => sum(&|size| n_log_n[size as usize].into()),
            Score::MostParts => sum(&|_| -1),
            Score::Power(_) => sum(&|size| powers[size as usize]),
            Score::Sum(weigh) => sum(&weigh),
        }
    }
}

/// Checks a rule in each pool, with each order of ties and each tuning.
fn check_rule<T: Ord>(
    at: Situation<'_>,
    guesses: &[(Code, Parts)],
    cost: impl Fn(&Parts) -> T,
    mut rule: OneStep,
    name: &str,
) {
    let telling = guesses.iter().filter(|(guess, parts)| parts.len() > 1 || at.allowed == [*guess]);
    let costed: Vec<(Code, T)> = telling.map(|(guess, parts)| (*guess, cost(parts))).collect();
    for pool in [Pool::Allowed, Pool::Any] {
        for ties in [Ties::AllowedFirst, Ties::Lowest, Ties::Shuffle(3)] {
            let order =
                if let Ties::Shuffle(number) = ties { shuffle(number, at) } else { Relabel::IDENTITY };
            let in_pool = costed.iter().filter(|(guess, _)| pool == Pool::Any || at.allows(*guess));
            let best = in_pool.min_by_key(|(guess, cost)| {
                (cost, ties != Ties::Lowest && !at.allows(*guess), order.apply(*guess))
            });
            let (expected, _) = best.unwrap();
            rule.pool = pool;
            rule.ties = ties;
            for tuning in TUNINGS {
                rule.tuning = tuning;
                let chosen = rule.choose(at, &Watch::default()).unwrap();
                assert_eq!(
                    chosen, *expected,
                    "{name} {pool} {ties:?} {tuning:?} {} after {:?}",
                    at.cell, at.moves
                );
            }
        }
    }
}

/// Calls `check` on the positions, small enough for a plain search, of a game for the secret `codes[0]`.
fn along_a_game(cell: Cell, codes: &[Code], check: impl Fn(Situation<'_>, &[(Code, Parts)])) {
    let mut moves = Vec::new();
    let mut allowed = cell.codes();
    for &guess in &codes[1..] {
        let at = Situation { cell, moves: &moves, allowed: &allowed };
        if allowed.len() * cell.rules().guesses.size() < 2_000_000 {
            check(at, &plain_parts(at));
        }
        let answer = cell.answer(guess, codes[0]);
        moves.push(Move { guess, answer });
        allowed.retain(|&code| cell.answer(guess, code) == answer);
    }
}

/// Weights in whole eighths, whose sums are exact: convex, concave or noisy, and perhaps by answer.
fn odd_weight(seed: u64, size: usize, answer: Answer) -> f64 {
    let draw = |name: [usize; 3], below| {
        Stream::named([seed].into_iter().chain(name.map(|n| n as u64))).below(below)
    };
    let kind = match draw([0, 0, 0], 3) {
        0 => 0,
        1 => usize::from(answer.told_white().unwrap_or(0) == 0 && answer.black > 1),
        _ => 16 * answer.common() + usize::from(answer.black),
    };
    let shape = match draw([1, 0, 0], 4) {
        0 => size * size,
        1 => (64 * size).isqrt(),
        2 => (size * size * size).isqrt(),
        _ => 0,
    };
    let noise = draw([2, size, kind], [1, 3, 40][draw([3, 0, 0], 3)]);
    ((1 + draw([4, kind, 0], 2)) * shape + noise) as f64 / 8.0 - draw([5, kind, 0], 3) as f64
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_shortcut_changes_a_guess((cell, codes) in cell_and_codes(7000, 5), kernel: prop::sample::Selector) {
        let kernel = kernel.select(Kernel::available());
        along_a_game(cell, &codes, |at, guesses| {
            for score in SCORES {
                let rule = OneStep { kernel, ..OneStep::new(cell, score, Pool::Any, Ties::Lowest) };
                check_rule(at, guesses, plain_cost(score, at.allowed.len()), rule, &format!("{score:?}"));
            }
        });
    }

    #[test]
    fn any_weights_agree_with_a_plain_search((cell, codes) in cell_and_codes(3000, 5), seeds: [u64; 4]) {
        along_a_game(cell, &codes, |at, guesses| {
            for seed in seeds {
                let weights = Weights::from_fn(cell, |size, answer| Ok([odd_weight(seed, size, answer), 0.0])).unwrap();
                let eighths = |(&answer, &size): (&Answer, &usize)| (8.0 * odd_weight(seed, size, answer)) as i64;
                let rule = OneStep::weighted(weights, Pool::Any, Ties::Lowest);
                check_rule(at, guesses, |parts| parts.iter().map(eighths).sum::<i64>(), rule, &seed.to_string());
            }
        });
    }
}

#[test]
fn a_power_gives_the_known_totals_however_it_is_given() {
    let cell = repeats(4, 6);
    let turns = |rule: OneStep| evaluate(cell, &rule, None, &Watch::default()).unwrap().every.turns();
    for (pool, total) in [(Pool::Any, 5681), (Pool::Allowed, 5716)] {
        assert_eq!(turns(OneStep::new(cell, Score::Power(150), pool, Ties::AllowedFirst)), total);
        let weights =
            Weights::from_fn(cell, |size, _| Ok([size as f64 * (size as f64).sqrt(), 0.0])).unwrap();
        assert_eq!(turns(OneStep::weighted(weights, pool, Ties::AllowedFirst)), total);
    }
    assert_eq!(turns(OneStep::new(cell, Score::Power(200), Pool::Any, Ties::AllowedFirst)), 5696);
}

/// Plays every secret, and the adversary, one by one.
fn plain_figures(cell: Cell, policy: &dyn Policy) -> Figures {
    let mut guesses = BTreeMap::new();
    let mut play = |secret: Option<Code>, tally: &mut Tally| {
        let (mut moves, mut allowed) = (Vec::new(), cell.codes());
        let (mut known_after, mut outside) = (0, 0);
        while moves.last().is_none_or(|last: &Move| last.answer != cell.hit()) {
            let at = Situation { cell, moves: &moves, allowed: &allowed };
            let guess = *guesses
                .entry(moves.clone())
                .or_insert_with(|| policy.choose(at, &Watch::default()).unwrap());
            let largest = || largest_part(at.parts(guess), |&(_, size)| size).unwrap().0;
            let answer = secret.map_or_else(largest, |secret| cell.answer(guess, secret));
            known_after += u32::from(allowed.len() > 1);
            outside += u32::from(!at.allows(guess));
            allowed.retain(|&code| cell.answer(guess, code) == answer);
            moves.push(Move { guess, answer });
        }
        tally.count(moves.len() as u32, known_after, outside);
    };
    let mut figures = Figures::default();
    cell.codes().into_iter().for_each(|secret| play(Some(secret), &mut figures.every));
    play(None, &mut figures.adversary);
    figures
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn an_evaluation_agrees_with_playing_every_game(cell in cells(400), seed: u64) {
        let check = |policy: &dyn Policy| {
            assert_eq!(evaluate(cell, policy, None, &Watch::default()).unwrap(), plain_figures(cell, policy), "{cell}");
        };
        check(&First);
        for pool in [Pool::Allowed, Pool::Any] {
            check(&Lookahead::new(cell, pool, 2));
            for ties in [Ties::AllowedFirst, Ties::Lowest, Ties::Shuffle(3)] {
                let weights = Weights::from_fn(cell, |size, answer| Ok([odd_weight(seed, size, answer), 0.0])).unwrap();
                check(&OneStep::weighted(weights, pool, ties));
                check(&OneStep::new(cell, Score::Minimax, pool, ties));
            }
        }
    }
}

/// The rule `lookahead` as it is defined.
struct PlainLookahead {
    cell: Cell,
    pool: Pool,
}

impl PlainLookahead {
    fn candidates(&self, allowed: &[Code], width: usize) -> Vec<Code> {
        let n_log_n = entropy::n_log_n(allowed.len());
        let bit = 1i64 << 32;
        let mut ranked = Vec::new();
        for (guess, parts) in plain_parts(Situation { cell: self.cell, moves: &[], allowed }) {
            let is_allowed = allowed.contains(&guess);
            if is_allowed || (self.pool == Pool::Any && parts.len() > 1) {
                let entropy: u64 = parts.values().map(|&size| n_log_n[size]).sum();
                ranked.push((entropy as i64 - if is_allowed { 5 * bit / 2 } else { 0 }, !is_allowed, guess));
            }
        }
        ranked.sort_unstable();
        ranked.dedup_by_key(|&mut (promise, ..)| promise);
        let (best, ..) = ranked[0];
        ranked.retain(|&(promise, ..)| promise <= best + allowed.len() as i64 * bit / 4);
        ranked.into_iter().take(width).map(|(.., guess)| guess).collect()
    }

    fn play_out(&self, allowed: &[Code], guess: Code) -> usize {
        let split = Split::new(self.cell, guess, allowed);
        allowed.len()
            + split.misses().map(|(_, part)| self.play_out(part, self.candidates(part, 1)[0])).sum::<usize>()
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn lookahead_follows_its_definition((cell, codes) in cell_and_codes(400, 4), width in 1..10u16) {
        along_a_game(cell, &codes, |at, _| {
            for pool in [Pool::Allowed, Pool::Any] {
                let plain = PlainLookahead { cell, pool };
                let candidates = plain.candidates(at.allowed, width.into());
                let expected = candidates.into_iter().min_by_key(|&guess| plain.play_out(at.allowed, guess));
                let mut rule = Lookahead::new(cell, pool, width);
                for tuning in TUNINGS {
                    rule.most_promising.tuning = tuning;
                    assert_eq!(rule.choose(at, &Watch::default()).ok(), expected, "{cell} {pool} {:?}", at.moves);
                }
            }
        });
    }
}

#[test]
fn a_weight_must_be_finite() {
    let refusal = Weights::from_fn(repeats(2, 2), |_, _| Ok([f64::NAN, 0.0])).err().unwrap().to_string();
    assert!(refusal.contains("weighs NaN"), "{refusal}");
}
