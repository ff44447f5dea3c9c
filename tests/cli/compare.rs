//! `mmlab compare`, and the verdict on the same figures.

use crate::mock;
use crate::support::{Lab, column, stderr};

#[test]
fn the_cells_of_up_to_7000_codes_give_the_known_counts() {
    let lab = Lab::new();
    let breakers = "minimax:allowed,minimax:any,entropy:allowed,entropy:any";
    lab.ok(&format!("eval -n 1..10 -k 1..10 --max-codes 7000 --breakers {breakers} --out exact.csv"));
    let wins = |rule: &str, measure: &str| {
        let rows = lab.ok(&format!("compare exact.csv --breakers {rule}:allowed,{rule}:any"));
        let wanted = |row: &&str| row.contains(",every,") && row.contains(&format!(",{measure},"));
        [format!("{rule}:allowed"), "equal".to_owned(), format!("{rule}:any")].map(|better| {
            rows.lines().filter(wanted).filter(|row| row.contains(&format!(",{better},exact,"))).count()
        })
    };
    assert_eq!(wins("minimax", "turns"), [18, 18, 5]);
    assert_eq!(wins("minimax", "known_after"), [5, 15, 21]);
    assert_eq!(wins("entropy", "turns"), [2, 18, 21]);

    let verdict = lab.ok("summary exact.csv --verdict");
    for said in ["Mostly not", "0.356", "18 of 31"] {
        assert!(verdict.contains(said), "no `{said}` in: {verdict}");
    }
    assert!(verdict.lines().count() <= 8, "{verdict}");
}

#[test]
fn everyone_is_set_beside_one_breaker_in_one_family_of_tests() {
    let lab = Lab::new();
    lab.ok(
        "sweep -n 3 -k 6 --makers random --breakers random,random:any,first,knuth --games 40 --out games.csv",
    );
    let all = lab.ok("compare games.csv --against henk-slim");
    assert_eq!(
        column(&all, "a").chunks(2).map(|both| &*both[0]).collect::<Vec<_>>(),
        ["first:allowed", "random:allowed", "random:any"]
    );
    assert_eq!(column(&all, "b"), ["minimax:any"; 6]);
    let one = lab.ok("compare games.csv --breakers random:any,knuth");
    assert_eq!(one, lab.ok("compare games.csv --breakers random:any --against knuth"));
    assert_eq!(column(&all, "p_value")[5], column(&one, "p_value")[1]);
    let p_holm = |rows: &str, index: usize| column(rows, "p_holm")[index].parse::<f64>().unwrap();
    assert!((p_holm(&all, 5) / p_holm(&one, 1) - 3.0).abs() < 1e-4, "{all}");
    assert!(lab.ok("compare games.csv --against knuth --format table").contains("random  first:allowed"));
}

#[test]
fn henk_dom_meets_henk_slim_against_both_makers() {
    let lab = Lab::new();
    lab.ok("sweep -n 3 -k 7 --makers klaas-dom,klaas-slim --breakers henk-dom,henk-slim --games 50 --out games.csv");
    let output = lab.command("compare games.csv --breakers henk-dom,henk-slim").output().unwrap();
    let rows = String::from_utf8_lossy(&output.stdout);
    assert_eq!(column(&rows, "maker"), ["adversary", "adversary", "random", "random"]);
    assert_eq!(column(&rows, "method"), ["one-sample", "one-sample", "paired", "paired"]);
    assert_eq!(column(&rows, "pairs"), ["", "", "50", "50"]);
    assert_eq!(column(&rows, "better")[3], "undecided");
    assert!(stderr(&output).contains("`mmlab eval`"), "{}", stderr(&output));
}

#[test]
fn against_every_secret_games_pair_by_their_number_alone() {
    let lab = Lab::new();
    lab.ok("sweep -n 4 -k 6 --makers every --breakers random,minimax:allowed,minimax:any --seed 1,2 --out games.csv");
    let exact = lab.ok("compare games.csv --breakers minimax:allowed,minimax:any");
    // The totals are 1470 and 1490 over 360 secrets.
    assert!(exact.contains(",turns,true,360,-0.055556,,,,"), "{exact}");
    let sampled = lab.ok("compare games.csv --breakers random,minimax:any");
    assert_eq!(
        (column(&sampled, "pairs"), column(&sampled, "exact")),
        (vec!["720".into(); 2], vec!["false".into(); 2])
    );
}

#[test]
fn a_bot_that_met_every_secret_is_not_sent_to_play_more() {
    let lab = Lab::new();
    lab.ok(&format!(
        "sweep -n 3 -k 4 --makers every --breakers mock,knuth {} --out games.csv",
        mock::flag("")
    ));
    let output = lab.command("compare games.csv --breakers mock,knuth").output().unwrap();
    let notes = stderr(&output);
    assert!(notes.contains("exact if no breaker uses chance") && !notes.contains("--games"), "{notes}");
}

#[test]
fn wrong_breakers_get_their_fix() {
    let lab = Lab::new();
    lab.write("games.csv", "n,k,breaker,turns\n2,3,minimax:any,2\n2,4,mine,3\n");
    for (breakers, status, fix) in [
        ("mine", 2, "name two breakers"),
        ("knuth,mien", 2, "did you mean `mine`?"),
        ("knuth,minimax", 2, "two different breakers"),
        ("knuth,mine,mine", 2, "exactly two"),
        ("knuth,mine", 1, "no cell and maker in common"),
    ] {
        let message = lab.fails(&format!("compare games.csv --breakers {breakers}"), status);
        assert!(message.contains(fix) && message.lines().count() == 1, "{message}");
    }
}

#[test]
fn shuffles_are_set_against_a_breaker_only_if_named_or_alone() {
    let lab = Lab::new();
    lab.ok("eval -n 3 -k 4 --breakers knuth,first,minimax:any:shuffle-1 --out all.csv");
    lab.ok("eval -n 3 -k 4 --breakers knuth,minimax:any:shuffle-1 --out two.csv");
    let side_a = |arguments: &str| column(&lab.ok(&format!("compare {arguments} --against knuth")), "a");
    assert_eq!(side_a("all.csv"), ["first:allowed"; 4]);
    assert!(lab.notices("compare all.csv --against knuth").contains("1 breaker with shuffled ties left out"));
    assert_eq!(side_a("all.csv --breakers minimax:any:shuffle-1"), ["minimax:any:shuffle-1"; 4]);
    assert_eq!(side_a("two.csv"), ["minimax:any:shuffle-1"; 4]);
}

/// These are too many games to keep their results in memory.
#[test]
fn many_games_are_paired_and_held_against_their_copies() {
    let lab = Lab::new();
    let mut games = "n,k,breaker,game,turns\n".to_owned();
    for game in 0..90_000 {
        games += &format!("4,6,a,{game},{}\n4,6,b,{game},4\n", 3 + game % 3);
    }
    lab.write("games.csv", games + "4,6,a,2000,5\n");
    let rows = lab.ok("compare games.csv --breakers a,b");
    assert!(rows.contains(",turns,false,90000,0.000000,") && rows.contains(",30000,30000,30000,"), "{rows}");

    lab.write("copy.csv", "n,k,breaker,game,turns\n4,6,a,2001,5\n");
    assert!(lab.fails("summary games.csv copy.csv", 1).contains("game 2001 of a"));
}
