//! The published study against the program, so that neither can drift.
//! The packaged crate has neither the study nor this file.

#[allow(dead_code, reason = "the tests of the commands use the rest")]
#[path = "cli/support.rs"]
mod support;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use support::{Lab, column, columns};

const OBJECTIVES: &str = "--objective turns,known-after,worst-case";

/// The files about the 55 cells. The folder `beyond` has the same ones.
const FILES: [&str; 3] = ["summary.csv", "optimum.csv", "positions.csv"];

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("results/study").join(name)
}

fn published(name: &str) -> String {
    fs::read_to_string(path(name)).unwrap()
}

/// These columns of all optimum rows of whole cells.
fn optima(names: &str) -> Vec<String> {
    ["optimum.csv", "beyond/optimum.csv"].map(|file| columns(&published(file), names)).concat()
}

/// Copies the files of the study with this `prefix` into `lab`, and returns their names there.
fn copied(lab: &Lab, prefix: &str) -> String {
    let copy = |file: &str| {
        let name = format!("{}{file}", prefix.replace('/', "-"));
        lab.write(&name, published(&format!("{prefix}{file}")));
        name
    };
    FILES.map(copy).join(" ")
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

    let solve = format!("solve -n 1..10 -k 1..10 --max-codes 900 {OBJECTIVES}");
    assert_published("optimum.csv", &lab.ok(&solve), 34 * 6);
    assert_eq!(lab.ok("sweep -n 4 -k 6,8,10 --games 200 --moves"), published("games.csv"));

    let grids = [("-n 2..4 -k 2..5 --repeats", 12), ("-n 2..3 -k 11", 2)];
    for (grid, cells) in grids {
        let eval = lab.ok(&format!("eval {grid} --breakers knuth,entropy"));
        assert_published("beyond/summary.csv", &eval, cells * 4);
    }
    for (grid, cells) in grids.into_iter().chain([("-n 2..3 -k 3..5 --black-only", 6)]) {
        assert_published("beyond/optimum.csv", &lab.ok(&format!("solve {grid} {OBJECTIVES}")), cells * 6);
    }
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
fn each_tree_is_of_a_row_or_an_example_and_the_rows_have_those_that_are_promised() {
    let files = fs::read_dir(path("trees")).unwrap();
    let mut trees = BTreeSet::from_iter(files.map(|file| file.unwrap().file_name().into_string().unwrap()));
    for row in optima("n,k,variant,objective,pool") {
        let [n, k, variant, objective, pool] = row.split(',').collect::<Vec<_>>()[..] else { panic!() };
        let has_tree = trees.remove(&format!("{n}x{k}-{variant}-{objective}-{pool}.json"));
        let [n, k] = [n, k].map(|number| number.parse::<u64>().unwrap());
        let is_in_grid = variant == "distinct" && k <= 10;
        let is_promised = match objective {
            _ if is_in_grid => {
                (k - n + 1..=k).product::<u64>() <= if objective == "turns" { 32_768 } else { 7000 }
            }
            "turns" => variant != "distinct" || n < 4,
            _ => (n, k, variant) == (4, 6, "repeats"),
        };
        assert_eq!(has_tree, is_promised, "{row}");
    }
    assert!(trees.len() == 17 && trees.iter().all(|name| name.ends_with("-example.json")), "{trees:?}");
}

#[test]
fn the_table_of_prices_follows_from_the_rows_and_bounds_every_cell() {
    let lab = Lab::new();
    let prices = lab.ok(&format!("summary --prices {} {}", copied(&lab, ""), copied(&lab, "beyond/")));
    assert_eq!(prices, published("prices.csv"));
    let mut in_grid = 0;
    for row in columns(&prices, "k,variant,objective,price_upper,estimate") {
        let [k, "distinct", objective, upper, estimate] = row.split(',').collect::<Vec<_>>()[..] else {
            continue;
        };
        if k.parse::<u64>().unwrap() <= 10 {
            assert!(!upper.is_empty() && (!estimate.is_empty() || objective == "worst-case"), "{row}");
            in_grid += 1;
        }
    }
    assert_eq!(in_grid, 55 * 3);
}

#[test]
fn the_readme_has_the_figures_and_the_chart_of_the_study() {
    let lab = Lab::new();
    let files = copied(&lab, "");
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
    let rows = optima("n,k,variant,objective,lower_bound,best");
    let figures = |cell: &str, objective: &str| {
        let start = format!("{cell},{objective},");
        let bounds = rows.iter().filter_map(|row| row.strip_prefix(&start)?.split_once(','));
        let text = |(lower, best): (&str, &str)| {
            if lower == best { best.to_owned() } else { format!("{lower}–{best}") }
        };
        Vec::from_iter(bounds.map(text)).join(", ")
    };
    let page = include_str!("../docs/explanation/study.md");
    let (_, section) = page.split_once("## Optimal totals").unwrap();
    let table =
        section.lines().skip_while(|line| !line.starts_with('|')).take_while(|line| line.starts_with('|'));
    let lines = Vec::from_iter(table.skip(2));
    for line in &lines {
        let name = line.split('|').nth(1).unwrap().trim();
        let (size, variant) = name.split_once(' ').unwrap_or((name, "distinct"));
        let cell = format!("{},{variant}", size.replace('x', ","));
        let entries = ["turns", "known-after", "worst-case"].map(|objective| figures(&cell, objective));
        assert_eq!(*line, format!("| {name} | {} |", entries.join(" | ")));
    }
    assert!(lines.len() >= 6);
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
