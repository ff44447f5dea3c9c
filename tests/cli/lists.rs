//! The maker `list:FILE`.

use crate::support::{Lab, column, columns};

const SWEEP: &str = "sweep -n 3 -k 5 --makers list:class.txt --out games.csv";

fn lab() -> Lab {
    let lab = Lab::new();
    lab.write("class.txt", "5 4 3\n123\n\n5,4,3\n");
    lab
}

#[test]
fn each_line_is_played_once_for_each_seed_that_matters() {
    let lab = lab();
    lab.ok(&format!("{SWEEP} --breakers knuth,random --seed 1,2 --games 50"));
    let games = lab.read("games.csv");
    assert_eq!(column(&games, "secret"), ["5 4 3", "1 2 3", "5 4 3"].repeat(3));
    assert_eq!(column(&games, "seed"), ["", "", "", "1", "1", "1", "2", "2", "2"]);
    let summary = lab.ok("summary games.csv --format csv");
    let expected = ["list:class,minimax:any,true,3", "list:class,random:allowed,false,6"];
    assert_eq!(columns(&summary, "maker,breaker,exact,games"), expected);
}

#[test]
fn a_games_file_gives_its_secrets_to_a_baseline_in_a_large_cell() {
    let lab = Lab::new();
    lab.ok("sweep -n 8 -k 10 --repeats --makers random --breakers random --games 4 --out theirs.csv");
    lab.ok("sweep -n 8 -k 10 --repeats --makers list:theirs.csv --breakers random,sampled-20 --out ours.csv");
    let secrets = column(&lab.read("theirs.csv"), "secret");
    assert_eq!(column(&lab.read("ours.csv"), "secret"), [secrets.clone(), secrets].concat());
    let comparison = lab.ok("compare ours.csv --breakers random,sampled-20 --format csv");
    assert_eq!(column(&comparison, "method")[0], "paired");
}

#[test]
fn bad_lists_are_refused_before_any_game() {
    let lab = lab();
    assert!(lab.fails("sweep -n 3 -k 4..5 --makers list:class.txt", 1).contains("class.txt, line 1"));
    lab.write("class.csv", "1 2 3\n");
    assert!(lab.fails("sweep -n 3 -k 5 --makers list:class.txt,list:class.csv", 2).contains("rename"));
    lab.command("sweep -n 3 -k 5 --makers list:class.csv --out class.csv --force").assert().failure();
    assert_eq!(lab.read("class.csv"), "1 2 3\n");
}

#[test]
fn a_resumed_run_needs_the_same_list_again() {
    let lab = lab();
    lab.ok(&format!("{SWEEP} --breakers knuth"));
    lab.ok("sweep --out games.csv --resume");
    assert!(lab.fails("sweep --breakers first --out games.csv --resume", 2).contains("--makers list:FILE"));
    lab.write("class.txt", "5 4 3\n1 2 4\n5 4 3\n");
    assert!(lab.fails(&format!("{SWEEP} --breakers first --resume"), 2).contains("has changed"));
    lab.write("class.txt", "EDC\r\nABC\r\nEDC");
    lab.ok(&format!("{SWEEP} --breakers first --colours ABCDE --resume"));
    assert_eq!(column(&lab.read("games.csv"), "game"), ["0", "1", "2"].repeat(2));
}

#[test]
fn a_list_is_exact_only_with_all_shards_of_its_own_run() {
    let lab = lab();
    lab.write("class.txt", "543\n123\n412\n235\n");
    for (k, shard) in [(5, 1), (5, 2), (6, 1)] {
        let sweep = format!("sweep -n 3 -k {k} --makers list:class.txt --breakers first");
        lab.ok(&format!("{sweep} --shard {shard}/2 --out {k}-{shard}.csv"));
    }
    let summary = |files: &str| columns(&lab.ok(&format!("summary {files}")), "k,exact,games");
    assert_eq!(summary("5-1.csv 5-2.csv 6-1.csv"), ["5,true,4", "6,false,2"]);
    assert_eq!(summary("5-1.csv 6-1.csv"), ["5,false,2", "6,false,2"]);
}
