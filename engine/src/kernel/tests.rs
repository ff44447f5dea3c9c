//! Each back end that the processor has, against the plain scorer.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::most_parts::PartCounts;
use super::*;
use crate::code::testing::{cell_and_codes, plain_answer, seeded};
use crate::code::{Answer, Cell, Code};

fn plain_parts(cell: Cell, guess: Code, codes: &[Code]) -> BTreeMap<Answer, usize> {
    let mut parts = BTreeMap::new();
    codes.iter().for_each(|&code| *parts.entry(plain_answer(cell, guess, code)).or_default() += 1);
    parts
}

/// The sizes in the kernel's order: by colours in common, then by black.
fn plain_sizes(cell: Cell, guess: Code, codes: &[Code]) -> Vec<Vec<usize>> {
    let parts = plain_parts(cell, guess, codes);
    let size = |common, black| parts.get(&cell.rules().feedback.with(black, common)).copied().unwrap_or(0);
    let commons = cell.rules().fewest_common()..=cell.n();
    commons.map(|common| (0..=common).map(|black| size(common, black)).collect()).collect()
}

fn lane(sizes: &Sizes, lane: usize) -> Vec<usize> {
    sizes.fold(lane, Vec::new(), |list, size| [list, vec![size]].concat())
}

fn passes(sieve: &Sieve, sizes: &[usize]) -> bool {
    let weight = |&n: &usize| {
        usize::from(sieve.weights[(n >> sieve.shift).min(15)]) + n.saturating_sub(sieve.knee.into())
    };
    match sizes.iter().sum() {
        0..=248 => sizes.iter().map(weight).sum::<usize>() <= sieve.limit.into(),
        _ => sizes.iter().all(|&size| size <= sieve.largest as usize),
    }
}

fn sieves() -> impl Strategy<Value = Sieve> {
    let parts = (0..3u32, proptest::array::uniform16(0..20u8), 0..80u8, 0..255u8, 40..200u32);
    parts.prop_map(|(shift, weights, knee, limit, largest)| Sieve { shift, weights, knee, limit, largest })
}

fn functions() -> impl Strategy<Value = Piecewise> {
    let saving = proptest::sample::select(vec![Saving::Parts, Saving::Singles, Saving::Nothing]);
    (saving, 1..20u32, 0..60u32, 0..300u32).prop_map(|(saving, first, more, most)| Piecewise {
        saving,
        knees: [first, first + more, first + more + most],
    })
}

/// Checks the costs of parts, or with `spans` of groups.
fn check_costs(function: &Piecewise, sizes: &Sizes, spans: Option<&[u8]>, lanes: usize) {
    let mut expected = Vec::new();
    let mut most_parts = i32::MIN;
    for sizes in (0..lanes).map(|at| lane(sizes, at)) {
        let span = |slot: usize| spans.map_or(1, |spans| i32::from(spans[slot]));
        let beyond = |knee: u32| -> i32 {
            sizes
                .iter()
                .enumerate()
                .map(|(slot, &size)| (size as i32 - knee as i32 * span(slot)).max(0))
                .sum()
        };
        let hit = if spans.is_none() { sizes[sizes.len() - 1].min(1) as i32 } else { 0 };
        let parts = beyond(0) - beyond(1);
        let crowded = sizes.iter().enumerate().filter(|&(slot, &size)| size as i32 > span(slot)).count();
        let saved = match function.saving {
            Saving::Parts => parts + hit,
            Saving::Singles => parts - crowded as i32,
            Saving::Nothing => 0,
        };
        expected.push(function.knees.into_iter().map(beyond).sum::<i32>() - saved);
        most_parts = most_parts.max(parts - hit);
    }
    let limit = expected[0];
    let mut costs = Costs::NONE;
    match spans {
        None => function.of_parts(sizes, limit, &mut costs),
        Some(spans) => function.of_groups(sizes, spans, limit, &mut costs),
    }
    assert_eq!(costs.by_lane[..lanes], expected);
    assert!(costs.below.eq((0..lanes).filter(|&at| expected[at] < limit)));
    assert_eq!((costs.least_other, costs.most_parts.into()), (limit, most_parts));
}

fn check_counts(counts: &PartCounts, expected: &[usize]) {
    assert!((0..expected.len()).map(|at| usize::from(counts.get(at))).eq(expected.iter().copied()));
    assert_eq!(Some(&usize::from(counts.most)), expected.iter().max());
    assert_eq!(expected[counts.best_lane()], usize::from(counts.most));
    assert!(
        counts
            .lanes_with(expected[0] as u8)
            .eq((0..expected.len()).filter(|&at| expected[at] == expected[0]))
    );
}

/// Scores `guess` with each rotation of its pegs.
fn check_bags(kernel: Kernel, cell: Cell, guess: Code, codes: &[Code]) {
    if cell.rules().spans().len() == 1 {
        return;
    }
    let rotated = |by| Code::from_pegs(guess.pegs().cycle().skip(by).take(cell.n()));
    let guesses = Vec::from_iter((0..LANES - 3).map(rotated));
    let mut sizes = Sizes::new();
    let mut bags = Bags::new(kernel, cell, codes);
    assert!(bags.regroup(guess).parts(&Batch::all(kernel, &guesses)[0], &mut sizes, Some(|_: &Sizes| true)));
    for at in [0, 1, 33, guesses.len() - 1] {
        assert_eq!(lane(&sizes, at), plain_sizes(cell, guesses[at], codes).concat(), "{}", kernel.name());
    }
}

fn check_splitter(kernel: Kernel, cell: Cell, guess: Code, codes: &[Code]) {
    let mut splitter = Splitter::new(kernel, cell);
    splitter.refill(codes);
    splitter.split(guess);
    assert_eq!(
        splitter.sizes().iter().sum::<u32>() as usize,
        codes.iter().filter(|&&code| code != guess).count()
    );
    for (index, &size) in splitter.sizes().iter().enumerate() {
        let answer = splitter.answer(index);
        let mut part = Vec::new();
        splitter.append_part(codes, answer, &mut part);
        assert_eq!(part.len(), size as usize);
        if (1..=LANES).contains(&part.len()) {
            let mut few = FewCodes::NONE;
            splitter.small_part(codes, answer, &mut few);
            assert!(few.codes().eq(part.iter().copied()));
            let count = |code| plain_parts(cell, code, &part).len() + 1;
            let (most, best) = Sliced::new(kernel, cell, &[]).refill_and_count_parts(&few);
            assert!(part.contains(&best) && count(best) == usize::from(most));
            assert_eq!(part.iter().map(|&code| count(code)).max(), Some(most.into()));
        }
        assert!(part.iter().eq(codes.iter().filter(|&&code| plain_answer(cell, guess, code) == answer)));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn batches_are_split_as_by_the_plain_scorer(
        (cell, codes) in cell_and_codes(1 << 24, 600),
        (guesses, len) in (1..=LANES, prop_oneof![1..40usize, 240..260usize, 490..530usize]),
        (sieve, function) in (sieves(), functions()),
    ) {
        // The lists overlap, so that some guesses hit.
        let secret = |&code: &Code| if cell.rank(code).is_some() { code } else { cell.code_at((code.bits() % 1_000_003) as usize % cell.size()) };
        let (guesses, codes) = (&codes[..guesses], &Vec::from_iter(codes[guesses / 2..][..len].iter().map(secret))[..]);
        let expected: Vec<_> = guesses.iter().map(|&guess| plain_sizes(cell, guess, codes)).collect();
        for kernel in Kernel::available() {
            let (sliced, batch, mut sizes) = (Sliced::new(kernel, cell, codes), &Batch::all(kernel, guesses)[0], Sizes::new());
            sliced.parts(batch, &mut sizes);
            let passed: Vec<usize> = sieve.sift(&sizes).collect();
            let by_answer = AnswerSieve { shift: sieve.shift, slots: vec![(sieve.weights, sieve.knee); sizes.slots()], limit: sieve.limit };
            let passed_by_answer: Vec<usize> = by_answer.sift(&sizes).collect();
            assert_eq!(passed_by_answer, if len <= NARROW_CODES { passed.clone() } else { (0..guesses.len()).collect() });
            for (at, groups) in expected.iter().enumerate() {
                assert_eq!(lane(&sizes, at), groups.concat(), "{}", kernel.name());
                assert_eq!(passed.contains(&at), passes(&sieve, &groups.concat()), "{}", kernel.name());
            }
            let mut answers = vec![cell.hit(); len];
            kernel.answers(cell.rules().feedback, guesses[0], codes, &mut answers);
            assert!(answers.into_iter().eq(codes.iter().map(|&code| plain_answer(cell, guesses[0], code))));
            check_bags(kernel, cell, guesses[0], codes);
            check_costs(&function, &sizes, None, guesses.len());
            check_splitter(kernel, cell, guesses[0], codes);
            let non_empty = |sizes: &[usize]| sizes.iter().filter(|&&size| size > 0).count();
            let count = |groups: &Vec<Vec<usize>>| non_empty(&groups.concat()) + non_empty(&groups[groups.len() - 1][cell.n()..]);
            check_counts(&sliced.part_counts(batch), &Vec::from_iter(expected.iter().map(count)));
            sliced.low_parts(batch, &mut sizes);
            for (at, groups) in expected.iter().enumerate() {
                let low = groups.iter().flat_map(|group| group.iter().zip(0..)).map(|(&size, black)| if black < 3 || cell.n() < 6 { size } else { 0 });
                assert_eq!(lane(&sizes, at), Vec::from_iter(low));
            }
            sliced.groups(batch, &mut sizes);
            for (at, groups) in expected.iter().enumerate() {
                assert_eq!(lane(&sizes, at), groups.iter().map(|group| group.iter().sum()).collect::<Vec<usize>>());
            }
            let spans: Vec<u8> = cell.rules().spans().iter().map(|&span| span.max(1)).collect();
            check_costs(&function, &sizes, Some(&spans), guesses.len());
            if len <= NARROW_CODES {
                let mut bounds = ColourBounds::default();
                sliced.bound_by_colours(std::slice::from_ref(batch), &spans, &mut bounds);
                let earned = |guess| codes.iter().map(|&code| usize::from(plain_answer(cell, guess, code).black)).sum::<usize>();
                let black = earned(guesses[0]).min(255);
                let mut found = Vec::new();
                sliced.find_earning(&bounds, &Columns::new(cell.n(), &Vec::from_iter(guesses.iter().map(|guess| guess.bits()))), 0..guesses.len(), black as u8, &mut found);
                assert!(found.into_iter().eq((0..guesses.len()).filter(|&at| earned(guesses[at]) >= black)));
                let most = |at| lane(&sizes, at).iter().zip(&spans).map(|(&size, &span)| size.min(span.into())).sum();
                check_counts(&bounds.batches[0].most_parts, &Vec::from_iter((0..guesses.len()).map(most)));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn sets_are_split_as_by_the_plain_scorer((cell, codes) in cell_and_codes(41_000, 4)) {
        for kernel in Kernel::available() {
            let planes = Planes::new(kernel, cell);
            let (mut set, mut expected) = (planes.all(), cell.codes());
            for &guess in &codes[1..] {
                assert_eq!(planes.parts(&set, guess), Vec::from_iter(plain_parts(cell, guess, &expected)));
                let answer = plain_answer(cell, guess, codes[0]);
                set = planes.part(&set, guess, answer);
                expected.retain(|&code| plain_answer(cell, guess, code) == answer);
                assert!(set.iter().flat_map(Chunk::ranks).map(|rank| cell.code_at(rank)).eq(expected.iter().copied()));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_guess_splits_a_group_into_more_parts_than_its_branching(
        (cell, codes) in cell_and_codes(1500, 100),
        len in 1..100usize,
        is_any: bool,
    ) {
        let guess = codes[0];
        let codes = Vec::from_iter(codes[..len].iter().copied().filter(|&code| cell.rank(code).is_some()));
        prop_assume!(!codes.is_empty());
        let rules = cell.rules();
        let legal = rules.guesses.list();
        for kernel in Kernel::available() {
            let mut position = GroupBranching::new(kernel, cell);
            position.refill(&codes, u8::MAX, is_any.then_some(&Batch::all(kernel, &legal)));
            let branchings = position.of(guess);
            for group in rules.fewest_common()..=cell.n() {
                let is_member = |&code: &Code| rules.group(plain_answer(cell, guess, code)) == group;
                let members = Vec::from_iter(codes.iter().copied().filter(is_member));
                for &next in if is_any { &legal } else { &members } {
                    let misses = plain_parts(cell, next, &members).len() - usize::from(members.contains(&next));
                    assert!(misses <= branchings.of_group(cell.n() - group).into(), "{}", kernel.name());
                }
            }
        }
    }
}

#[test]
fn a_group_of_a_whole_cell_has_less_branching_than_the_cell() {
    let cell = crate::code::testing::distinct(5, 8);
    for kernel in Kernel::available() {
        let mut position = GroupBranching::new(kernel, cell);
        position.refill(&cell.codes(), 16, None);
        let branchings = position.of(cell.code_at(0));
        assert_eq!([0, 1, 2, 3].map(|lacking| branchings.of_group(lacking)), [5, 13, 16, 13]);
    }
}
