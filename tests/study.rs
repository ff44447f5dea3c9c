//! The published study against the program, so that neither can drift.
//! The packaged crate has neither the study nor this file.

#[allow(dead_code, reason = "the tests of the commands use the rest")]
#[path = "cli/support.rs"]
mod support;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use support::{Lab, column, columns};

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("results/study").join(name)
}

fn published(name: &str) -> String {
    fs::read_to_string(path(name)).unwrap()
}

fn assert_published(name: &str, computed: &str, rows: usize) {
    let published = published(name);
    let published: BTreeSet<&str> = published.lines().collect();
    assert_eq!(computed.lines().count(), 1 + rows);
    assert_eq!(computed.lines().find(|row| !published.contains(row)), None, "{name} lacks this row");
}

#[test]
fn the_quick_rows_are_what_the_program_gives() {
    let (lab, summary) = (Lab::new(), published("summary.csv"));
    let breakers: BTreeSet<String> = column(&summary, "breaker").into_iter().collect();
    let exact = Vec::from_iter(breakers.into_iter().filter(|name| !name.starts_with("random")));
    let eval = lab.ok(&format!("eval -n 1..10 -k 1..10 --max-codes 2000 --breakers {}", exact.join(",")));
    assert_published("summary.csv", &eval, 35 * 2 * exact.len());

    let random = "--breakers random:allowed,random:any";
    assert_published("summary.csv", &lab.ok(&format!("eval -n 4 -k 4..5 {random} --replicates 8000")), 4);
    lab.ok(&format!("sweep -n 3..4 -k 6 --makers adversary {random} --games 2800 --out games.csv"));
    assert_published("summary.csv", &lab.ok("summary games.csv"), 4);

    let solve = "solve -n 1..10 -k 1..10 --max-codes 900 --objective turns,known-after,worst-case";
    assert_published("optimum.csv", &lab.ok(solve), 34 * 6);
    assert_eq!(lab.ok("sweep -n 4 -k 6,8,10 --games 200 --moves"), published("games.csv"));

    let lookahead = "eval -n 1..10 -k 1..10 --max-codes 900 --breakers lookahead:allowed,lookahead:any";
    assert_published("lookahead.csv", &lab.ok(lookahead), 34 * 4);
    let classic = "-n 2..4 -k 2..5 --repeats";
    assert_published("classic/optimum.csv", &lab.ok(&format!("solve {classic}")), 12 * 2);
    assert_published(
        "classic/summary.csv",
        &lab.ok(&format!("eval {classic} --breakers knuth,entropy")),
        12 * 4,
    );
}

#[test]
fn each_proven_total_has_a_tree_that_reaches_it() {
    let (lab, mut trees) = (Lab::new(), 0);
    for row in columns(&published("optimum.csv"), "objective,proven,n,k,pool,best") {
        let ["turns", "true", n, k, pool, best] = row.split(',').collect::<Vec<_>>()[..] else { continue };
        fs::copy(path(&format!("trees/{n}x{k}-distinct-turns-{pool}.json")), lab.path("tree.json")).unwrap();
        let played = lab.ok(&format!("eval -n {n} -k {k} --breakers tree:tree.json"));
        assert_eq!(columns(&played, "maker,total_turns")[1], format!("every,{best}"), "{row}");
        assert!(pool == "any" || column(&played, "total_outside_guesses")[1] == "0", "{row}");
        trees += 1;
    }
    assert!(trees >= 82);
}

/// `scripts/check_study.py` plays them all.
#[test]
fn the_trees_are_those_of_the_rows_and_an_example_for_each_large_cell() {
    let rows = ["optimum.csv", "classic/optimum.csv"]
        .map(|name| columns(&published(name), "n,k,variant,objective,pool"));
    let of_rows = rows.iter().flatten().map(|row| row.replacen(',', "x", 1).replace(',', "-"));
    let large_cells = columns(&published("positions.csv"), "n,k");
    let examples = large_cells.iter().map(|cell| format!("{}-distinct-example", cell.replace(',', "x")));
    let expected: BTreeSet<String> = of_rows.chain(examples).map(|stem| stem + ".json").collect();
    let files = fs::read_dir(path("trees")).unwrap();
    let names: BTreeSet<String> =
        files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    assert_eq!(names, expected);
}

#[test]
fn the_readme_has_the_figures_and_the_chart_of_the_study() {
    let lab = Lab::new();
    let files = ["summary.csv", "lookahead.csv", "optimum.csv", "positions.csv"];
    for name in files {
        lab.write(name, published(name));
    }
    let files = files.join(" ");
    let prices = lab.ok(&format!("summary --prices {files}"));
    let prices = columns(&prices, "objective,n,k,price_lower,estimate");
    let readme = include_str!("../README.md");
    for (objective, decimals) in [("turns", 2), ("known-after", 2), ("worst-case", 0)] {
        let rows = prices.iter().map(|row| Vec::from_iter(row.split(','))).filter(|row| row[0] == objective);
        let figure = |text: &str| text.parse::<f64>().unwrap_or(0.0);
        let costly = rows.clone().filter(|row| figure(row[3]) > 0.0).count();
        let highest = rows.max_by(|a, b| figure(a[4]).total_cmp(&figure(b[4]))).unwrap();
        let entries =
            format!("{costly} | {:.decimals$}, at {}x{}", figure(highest[4]), highest[1], highest[2]);
        assert!(readme.contains(&entries), "the README lacks `{entries}`");
    }
    lab.ok(&format!("plot {files} --chart prices --out prices.svg"));
    let numbers = |svg: String| {
        Vec::from_iter(
            svg.lines()
                .filter(|line| line.contains("0."))
                .filter(|line| !line.starts_with('<'))
                .map(str::to_owned),
        )
    };
    let drawn = numbers(lab.read("prices.svg"));
    assert!(drawn.len() >= 37);
    assert_eq!(drawn, numbers(published("charts/prices.svg")));
}

#[test]
fn the_table_of_optima_in_the_docs_has_the_figures_of_the_study() {
    let rows = ["optimum.csv", "classic/optimum.csv"]
        .map(|name| columns(&published(name), "n,k,variant,objective,lower_bound,best"))
        .concat();
    let mut checked = 0;
    // The pool `allowed` comes first, and then `any`.
    for pools in rows.chunks(2) {
        let [allowed, any] = [&pools[0], &pools[1]].map(|row| Vec::from_iter(row.split(',')));
        let [n, k, variant, objective, ..] = allowed[..] else { panic!("{pools:?}") };
        let is_large = allowed[5].parse::<u64>().unwrap() > 20_000;
        if is_large {
            let cell = format!("{n}x{k}{}", if variant == "repeats" { " repeats" } else { "" });
            let [allowed, any] = [&allowed, &any].map(|row| match row[4..] {
                [lower, best] if lower != best => format!("{lower} to {best}"),
                _ => row[5].to_owned(),
            });
            let line = format!("| {cell} | `{objective}` | {allowed} | {any} |");
            assert!(
                include_str!("../docs/explanation/study.md").contains(&line),
                "docs/explanation/study.md lacks {line}"
            );
            checked += 1;
        }
    }
    assert!(checked >= 18);
}

#[test]
fn every_cell_is_covered_as_sharply_as_promised() {
    let rows = columns(&published("summary.csv"), "maker,breaker,exact,ci95_turns");
    let of = |start: &str| Vec::from_iter(rows.iter().filter_map(|row| row.strip_prefix(start)));
    for (maker, width) in [("every", 0.005), ("adversary", 0.05)] {
        for pool in ["allowed", "any"] {
            for rule in ["minimax", "leximax", "expected-size", "entropy", "most-parts"] {
                assert_eq!(of(&format!("{maker},{rule}:{pool},true,")).len(), 55);
            }
            let intervals = of(&format!("{maker},random:{pool},false,"));
            assert_eq!(intervals.len(), 55);
            assert!(intervals.iter().all(|half| half.is_empty() || half.parse::<f64>().unwrap() <= width));
        }
    }
}
