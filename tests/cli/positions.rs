//! `solve` and `eval` from a position, and under a cap on the turns.

use crate::support::{Lab, column, columns};

const CLASSIC: &str = "-n 4 -k 6 --repeats";

#[test]
fn positions_give_their_reference_optima() {
    let lab = Lab::new();
    let reference = include_str!("../data/positions.csv");
    // The solver's own tests have every row. These go through the flags.
    for row in columns(reference, "n,k,variant,pool,after,turn_cap,codes,optimum").iter().step_by(7) {
        let [n, k, variant, pool, after, cap, codes, optimum] = row.split(',').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        if codes.parse::<u32>().unwrap() > 400 {
            continue;
        }
        let repeats = if variant == "repeats" { "--repeats" } else { "" };
        let cap = if cap.is_empty() { String::new() } else { format!("--turn-cap {cap}") };
        let found = lab.ok(&format!("solve -n {n} -k {k} {repeats} --pool {pool} --after '{after}' {cap}"));
        assert_eq!(columns(&found, "after,best,proven"), [format!("{after},{optimum},true")]);
    }
}

#[test]
fn an_opening_can_be_fixed() {
    let lab = Lab::new();
    let found = lab.ok(&format!("solve {CLASSIC} --pool allowed --after 1234 --after 1,1,2,2"));
    assert_eq!(columns(&found, "after,best"), ["1 1 2 2,5752", "1 2 3 4,5743"]);
    let played = lab.ok(&format!("eval {CLASSIC} --breakers entropy:any --digits --after 0012"));
    assert_eq!(columns(&played, "maker,games,total_turns,after")[1], "every,1296,5680,1 1 2 3");
}

#[test]
fn a_cap_that_cannot_be_met_is_proven_to_have_no_optimum() {
    let lab = Lab::new();
    let solve = format!("solve {CLASSIC} --pool any --turn-cap 4 --trees trees --out none.csv");
    lab.ok(&solve);
    let written =
        "n,k,variant,objective,pool,lower_bound,best,proven,turn_cap\n4,6,repeats,turns,any,,,true,4\n";
    assert_eq!(lab.read("none.csv"), written);
    lab.ok(&format!("{solve} --resume"));
    assert_eq!(lab.ok("merge none.csv"), written);
}

#[test]
fn a_tree_from_a_position_is_played_from_there() {
    let lab = Lab::new();
    let place = "-n 4 -k 6 --after '4 6 2 1:0B3W|3 1 5 2'";
    assert_eq!(column(&lab.ok(&format!("solve {place} --pool any --trees trees")), "best"), ["288"]);
    let tree = "tree:trees/4x6-distinct-turns-any-after-4.6.2.1-0B3W_3.1.5.2.json";
    let played = lab.ok(&format!("eval {place} --breakers optimal:any,{tree}"));
    assert_eq!(columns(&played, "maker,games,total_turns")[2..], ["every,88,288", "every,88,288"]);
    assert!(lab.fails(&format!("eval -n 4 -k 6 --breakers {tree}"), 1).contains("4 6 2 1:0B3W"));
}

#[test]
fn rows_of_positions_are_resumed_sharded_and_merged() {
    let lab = Lab::new();
    for command in ["solve", "eval --breakers knuth,random,first"] {
        let command = format!("{command} -n 3 -k 6 --after '1 2 3:1B0W' --after '1 2 3:0B1W' --after ''");
        let whole = lab.ok(&command);
        for shard in ["1", "2"] {
            lab.ok(&format!("{command} --shard {shard}/2 --out {shard}.csv --force"));
        }
        assert_eq!(lab.ok("merge 2.csv 1.csv"), whole);
        lab.ok(&format!("{command} --out all.csv --force"));
        lab.write("all.csv", &whole[..whole.len() / 2]);
        lab.ok(&format!("{command} --out all.csv --resume"));
        assert_eq!(lab.read("all.csv"), whole);
        lab.ok(&format!("{command} --after 456 --out all.csv --resume"));
        assert_eq!(lab.read("all.csv"), lab.ok(&format!("{command} --after 456")));
    }
}

#[test]
fn a_row_of_a_position_is_not_taken_for_its_cell() {
    let lab = Lab::new();
    lab.ok("eval -n 3 -k 5 --breakers knuth --out plain.csv");
    lab.ok("eval -n 3 -k 5 --breakers knuth,first --after 123:1B0W --out after.csv");
    lab.ok("solve -n 3 -k 5 --turn-cap 5 --out capped.csv");
    assert_eq!(
        lab.ok("summary plain.csv after.csv capped.csv --leaderboard"),
        lab.ok("summary plain.csv --leaderboard")
    );
}

#[test]
fn a_position_that_cannot_be_is_refused() {
    let lab = Lab::new();
    for (arguments, cause) in [
        ("solve -n 3,4 -k 6 --after 1234", "one cell"),
        ("solve -n 4 -k 6 --after 1122", "or add --repeats"),
        ("eval -n 4 -k 10 --after 0123:1B0W", "or add --digits"),
        ("eval -n 4 -k 6 --after '1234:0B2W|4321:0B4W'", "turn 2 together with turn 1"),
        ("solve -n 4 -k 6 --after 1234:4B0W", "over"),
        ("solve -n 4 -k 6 --turn-cap 0", "--turn-cap"),
        ("eval -n 4 -k 6 --after 1234 --bot mine=sort", "empty board"),
    ] {
        let message = lab.fails(arguments, 2);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn the_interval_of_random_trees_is_over_the_codes_of_the_position() {
    let lab = Lab::new();
    let eval = "eval -n 4 -k 6 --after '1 2 3 4:2B1W' --breakers random";
    let figure =
        |flags: &str, name| column(&lab.ok(&format!("{eval} {flags}")), name)[0].parse::<f64>().unwrap();
    let truth = figure("--replicates 2000", "mean_turns");
    let covers = |seed: &u32| {
        let [mean, ci95] = ["mean_turns", "ci95_turns"].map(|name| figure(&format!("--seed {seed}"), name));
        (mean - truth).abs() <= ci95 && ci95 < 0.05
    };
    assert!((2..12).filter(covers).count() >= 8);
}
