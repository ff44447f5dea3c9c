//! What `solve --certificates` writes, and forgeries of it, against the checker.
//! The packaged crate has neither the checker nor this file.

#[allow(dead_code, reason = "the tests of the commands use the rest")]
#[path = "cli/support.rs"]
mod support;

use std::collections::BTreeSet;
use std::fs;

use itertools::Itertools;
use mmlab_check::Certificate;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use support::{Lab, column, columns};

/// Games in which pool `allowed` costs more, so that its optimum is false for pool `any`.
const WITH_A_PRICE: [&str; 4] =
    ["-n 3 -k 5", "-n 2 -k 7", "-n 4 -k 3 --repeats", "-n 3 -k 7 --after '1 2 3:2B0W'"];

/// The certificates that `solve` writes, in order of name: pool `allowed` comes before `any`.
fn certificates(arguments: &str) -> Vec<String> {
    let lab = Lab::new();
    lab.ok(&format!("solve {arguments} --certificates proofs"));
    let files = fs::read_dir(lab.path("proofs")).unwrap().map(|file| file.unwrap().path());
    files.sorted().map(|file| fs::read_to_string(file).unwrap()).collect()
}

/// What `text` proves.
fn check(text: &str) -> Result<String, String> {
    let certificate = Certificate::parse(text)?;
    certificate.check(|_, _| ())?;
    Ok(certificate.statement)
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let fault = check(text).expect_err(text);
    assert!(fault.contains(cause), "`{fault}` lacks `{cause}`");
}

fn total(text: &str) -> u64 {
    text.split_whitespace().nth(6).unwrap().parse().unwrap()
}

fn with_total(text: &str, other: u64) -> String {
    let (first, rest) = text.split_once('\n').unwrap();
    let other = other.to_string();
    let words = first.split(' ').enumerate().map(|(place, word)| if place == 6 { &other } else { word });
    format!("{}\n{rest}", words.format(" "))
}

fn relabelled_any(allowed: &str) -> String {
    allowed.replacen(" allowed ", " any ", 1)
}

/// The first line with the tree, and then each claim with its symmetries, less the word `claim`.
fn sections(text: &str) -> Vec<&str> {
    text.split("claim ").collect()
}

/// Requires a certificate of each total of turns in `reference` with at most `most_rows` rows of pegs.
fn assert_certified(reference: &str, most_rows: u64, at_least: usize) {
    let mut expected = BTreeSet::new();
    let mut commands = BTreeSet::new();
    for row in columns(reference, "objective,n,k,variant,pool,optimum") {
        let ["turns", n, k, variant, pool, optimum] = row.split(',').collect_vec()[..] else { continue };
        if k.parse::<u64>().unwrap().pow(n.parse().unwrap()) <= most_rows {
            let flags = variant.split('+').filter(|&word| word != "distinct").map(|word| format!("--{word}"));
            commands.insert(format!("-n {n} -k {k} {}", flags.format(" ")));
            expected.insert(format!("{n} {k} {variant} {pool} {optimum}"));
        }
    }
    let texts = commands.iter().flat_map(|arguments| certificates(arguments));
    let proven: BTreeSet<String> = texts.map(|text| check(&text).expect(&text)).collect();
    assert_eq!(expected.difference(&proven).next(), None);
    assert!(expected.len() >= at_least, "{}", expected.len());
}

#[test]
fn the_reference_optima_are_certified() {
    assert_certified(include_str!("data/optimal.csv"), 1296, 70);
}

#[test]
fn the_reference_optima_of_the_variants_are_certified() {
    assert_certified(include_str!("../engine/tests/data/variant-optima.csv"), 256, 150);
}

#[test]
fn positions_are_certified_with_and_without_a_fixed_guess() {
    let starts = [
        "-n 7 -k 8 --after '1 2 3 4 5 6 7:6B0W'",
        "-n 4 -k 6 --after '1 2 3 4:0B2W|2 5 6 1:1B2W'",
        "-n 3 -k 4 --repeats --after '1 1 1'",
        "-n 3 -k 5 --no-leading-zero --free-guesses --black-only --after '1 1 2:0B|3 3 3'",
        // The fixed guess is not allowed; then, it tells nothing; then, one code is left.
        "-n 4 -k 6 --after '1 2 3 4:1B2W|1 2 4 3'",
        "-n 4 -k 6 --after '1 2 3 4:1B2W|1 2 3 4'",
        "-n 2 -k 3 --after '1 2:0B2W|3 1'",
    ];
    for start in starts {
        let rows = Lab::new().ok(&format!("solve {start}"));
        let proven = certificates(start).iter().map(|text| check(text).unwrap()).collect_vec();
        let expected = columns(&rows, "n,k,variant,pool,best,after");
        assert_eq!(proven, expected.iter().map(|row| row.replace(',', " ")).collect_vec());
    }
}

#[test]
fn the_example_of_the_docs_is_a_proof() {
    let example = include_str!("../docs/reference/certificates.md")
        .split("```text")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    assert_eq!(check(example.trim_start()).unwrap(), "3 4 distinct allowed 6 1 2 3:2B0W");
}

#[test]
fn the_text_is_the_same_with_any_threads_and_memory() {
    assert_eq!(certificates("-n 4 -k 6 --threads 1"), certificates("-n 4 -k 6 --threads 3 --memory 1MB"));
}

#[test]
fn only_proven_totals_of_turns_get_a_file() {
    let lab = Lab::new();
    lab.ok("solve -n 3 -k 4 --objective turns,worst-case --pool any --certificates proofs");
    let open = lab.ok("solve -n 5 -k 8 --pool any --time-limit 0.01 --certificates proofs");
    assert_eq!(column(&open, "proven"), ["false"]);
    let names = fs::read_dir(lab.path("proofs")).unwrap().map(|file| file.unwrap().file_name());
    assert_eq!(names.collect_vec(), ["3x4-distinct-turns-any.cert"]);
    for flags in ["--turn-cap 5", "--objective worst-case", "--pool any --shard 1/2 --out share.csv"] {
        assert!(
            lab.fails(&format!("solve -n 4 -k 8 {flags} --certificates more"), 2).contains("--certificates")
        );
    }
}

#[test]
fn resuming_adds_what_is_missing_and_no_file_is_lost() {
    let lab = Lab::new();
    lab.ok("solve -n 3 -k 5 --out optimum.csv");
    let rows = lab.read("optimum.csv");
    lab.ok("solve --out optimum.csv --resume --certificates proofs");
    assert_eq!(lab.read("optimum.csv"), rows);
    assert_eq!(check(&lab.read("proofs/3x5-distinct-turns-any.cert")).unwrap(), "3 5 distinct any 196");
    lab.ok("solve -k 6 --out optimum.csv --resume");
    assert_eq!(check(&lab.read("proofs/3x6-distinct-turns-any.cert")).unwrap(), "3 6 distinct any 436");

    lab.write("proofs/3x4-distinct-turns-any.cert", "notes");
    lab.fails("solve -n 3 -k 5 --certificates proofs", 1);
    lab.fails("solve -k 4 --out optimum.csv --resume", 1);
    assert_eq!(lab.read("proofs/3x4-distinct-turns-any.cert"), "notes");
}

#[test]
fn a_total_that_is_one_off_is_refused() {
    for text in WITH_A_PRICE.into_iter().flat_map(certificates) {
        assert_refused(&with_total(&text, total(&text) + 1), "the tree totals");
        assert_refused(&with_total(&text, total(&text) - 1), "the tree totals");
    }
}

#[test]
fn a_certificate_does_not_hold_for_the_other_pool() {
    for game in WITH_A_PRICE {
        let [allowed, any] = &certificates(game)[..] else { panic!() };
        assert!(total(any) < total(allowed), "{game}");
        assert_refused(&any.replacen(" any ", " allowed ", 1), "is not allowed");
        let forged = relabelled_any(allowed);
        assert!(check(&forged).is_err(), "{game}");

        // The true claims for pool `any` fall short of this tree, and cannot be raised to it.
        let borrowed = [sections(&forged)[0]].iter().chain(&sections(any)[1..]).join("claim ");
        assert_refused(&borrowed, "the claims show");
        assert_refused(&format!("{borrowed}claim {}\n", total(allowed)), "but the guess");
    }
}

#[test]
fn no_claim_can_be_raised_above_the_optimum_of_its_position() {
    let lab = Lab::new();
    for (text, pool) in certificates("-n 3 -k 7").iter().zip(["allowed", "any"]) {
        assert!(sections(text).len() > 4);
        for claim in &sections(text)[2..] {
            let (bound, moves) = claim.lines().next().unwrap().split_once(' ').unwrap();
            let rows = lab.ok(&format!("solve -n 3 -k 7 --pool {pool} --after '{moves}'"));
            let optimum: u64 = column(&rows, "best")[0].parse().unwrap();
            let raised = claim.replacen(bound, &(optimum + 1).to_string(), 1);
            assert_refused(&text.replace(claim, &raised), "but the guess");
        }
    }
}

#[test]
fn no_claim_can_be_dropped() {
    for text in certificates("-n 3 -k 7") {
        for dropped in 1..sections(&text).len() {
            let mut kept = sections(&text);
            kept.remove(dropped);
            assert_refused(
                &kept.join("claim "),
                if dropped == 1 { "the claims show" } else { "but the guess" },
            );
        }
    }
}

#[test]
fn a_false_symmetry_is_refused() {
    let text = &certificates("-n 3 -k 5")[1];
    let with = |symmetry: &str| format!("{text}claim 1 1 2 3:2B0W\nsymmetry {symmetry}\n");
    assert!(check(&with("2 1 3 / 2 1 3 5 4")).is_ok());
    assert_refused(&with("2 1 3 / 1 2 3 4 5"), "which is not allowed");
    assert_refused(&with("1 2 3 / 4 2 3 1 5"), "which is not allowed");
    assert_refused(&with("1 2 3 / 1 2 3 4 4"), "not a permutation");
    assert_refused(&with("1 1 3 / 1 2 3 4 5"), "not a permutation");

    // No code that is left has the colours 1 or 2, but only one of them may begin a guess.
    let text = &certificates("-n 2 -k 5 --no-leading-zero")[1];
    assert_refused(&format!("{text}claim 1 2 1:0B0W\nsymmetry 1 2 / 2 1 3 4 5\n"), "not in the pool");
}

#[test]
fn a_tree_must_be_whole_and_legal_and_begin_with_the_fixed_guess() {
    let text = &certificates("-n 3 -k 4 --repeats --after '1 2 3'")[1];
    let last_guess = text.lines().rfind(|line| line.starts_with("guess")).unwrap();
    let cut = text.rsplit_once(last_guess).map(|(before, after)| [before, after].concat());
    assert_refused(&cut.unwrap(), "the tree ends");
    assert_refused(&format!("{text}guess 1 2 3\n"), "already found");
    assert_refused(&text.replacen("1 2 3", "1 1 2", 1), "must begin with");
    assert_refused(&text.replacen("repeats", "distinct", 1), "not a legal guess");
}

/// Makes one change of a `kind` to a line that `place` picks. `other` picks what it becomes.
fn damage(lines: &mut Vec<String>, spare: &[&str], (kind, place, other): (u8, Index, Index)) {
    // Half of the changes spare the tree, since a damaged tree hides all else.
    let first =
        if kind % 2 == 0 { 0 } else { lines.iter().rposition(|line| line.starts_with("guess")).unwrap_or(0) };
    let line = first + place.index(lines.len() - first);
    let mut words = lines[line].split(' ').map(String::from).collect_vec();
    let (word, digit) = (other.index(words.len()), place.index(1000) % 10);
    match kind / 2 {
        0 => drop(lines.remove(line)),
        1 => lines.insert(line + 1, spare[other.index(spare.len())].into()),
        2 => lines.push(lines[line].clone()),
        3 => {
            words[word] = words[word]
                .parse()
                .map_or(digit, |number: usize| (number + digit).saturating_sub(3))
                .to_string();
            lines[line] = words.join(" ");
        }
        _ => {
            let next = (word + 1) % words.len();
            words.swap(word, next);
            lines[line] = words.join(" ");
        }
    }
}

#[test]
fn no_random_damage_makes_a_false_statement_pass() {
    for game in WITH_A_PRICE {
        let [allowed, any] = &certificates(game)[..] else { panic!() };
        let truths = [check(allowed).unwrap(), check(any).unwrap()];
        let spare =
            allowed.lines().chain(any.lines()).filter(|line| !line.starts_with("guess")).collect_vec();
        let originals = [allowed.clone(), any.clone(), relabelled_any(allowed), relabelled_any(allowed)];
        let changes = prop::collection::vec((0..10u8, Index::arbitrary(), Index::arbitrary()), 1..5);
        let config = Config {
            cases: 1000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        };
        let outcome = TestRunner::new(config).run(&(0..originals.len(), changes), |(original, changes)| {
            let mut lines = originals[original].lines().map(String::from).collect_vec();
            changes.into_iter().for_each(|change| damage(&mut lines, &spare, change));
            if let Ok(statement) = check(&lines.join("\n")) {
                prop_assert!(truths.contains(&statement), "{statement}");
            }
            Ok(())
        });
        outcome.unwrap();
    }
}
