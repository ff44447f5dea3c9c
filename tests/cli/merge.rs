//! `--shard` and `mmlab merge`

use crate::resume::shorten;
use crate::support::{Lab, columns, stderr};

const SWEEP: &str = "sweep -n 2..4 -k 4,6 --makers random,adversary,every --games 25 --seed 1,2 --moves";

/// Writes the shards as `NAME1.csv` and so on, and returns their names with the last one first.
fn shards(lab: &Lab, command: &str, name: &str, count: u32) -> String {
    let shard = |number| {
        lab.ok(&format!("{command} --shard {number}/{count} --out {name}{number}.csv --force"));
        format!("{name}{number}.csv")
    };
    (1..=count).rev().map(shard).collect::<Vec<_>>().join(" ")
}

#[test]
fn shards_merge_into_the_bytes_of_one_machine() {
    let lab = Lab::new();
    let commands = [
        SWEEP,
        "sweep -n 1 -k 1 --games 1",
        "eval -n 2..4 -k 4,6",
        "solve -n 2,3 -k 3,4 --objective turns,worst-case",
    ];
    for command in commands {
        let whole = lab.ok(command);
        for count in [1, 3, 17] {
            let files = shards(&lab, command, "part", count);
            let merged = lab.command(&format!("merge {files} --out all.csv --force")).output().unwrap();
            assert_eq!(stderr(&merged), "");
            assert!(lab.read("all.csv") == whole && lab.ok(&format!("merge {files}")) == whole, "{command}");
        }
    }
}

#[test]
fn a_merged_file_is_as_good_as_that_of_one_machine() {
    let lab = Lab::new();
    lab.ok(&format!("merge {} --out all.csv", shards(&lab, SWEEP, "part", 2)));
    lab.ok(&format!("{SWEEP} --out all.csv --resume"));
    lab.ok(&format!("{SWEEP} --out one.csv"));
    assert_eq!(lab.manifest("all.csv")["plan"], lab.manifest("one.csv")["plan"]);
    assert!(lab.read("all.csv") == lab.ok(SWEEP));
}

#[test]
fn missing_unfinished_and_foreign_shards_are_named() {
    let lab = Lab::new();
    shards(&lab, SWEEP, "a", 4);
    shards(&lab, &SWEEP.replace("25", "26"), "b", 4);
    shards(&lab, SWEEP, "c", 2);
    lab.write("c2.csv.json", lab.read("c2.csv.json").replace("\"finished\": true", "\"finished\": false"));
    shorten(&lab, "b3.csv", lab.read("b3.csv").lines().last().unwrap().len() as u64 + 1);
    for (files, fault) in [
        ("a3.csv a1.csv", "missing shards 2/4, 4/4"),
        ("a1.csv a2.csv a3.csv a3.csv", "missing shard 4/4"),
        ("a1.csv a2.csv a3.csv b4.csv", "`games` is 25 and 26"),
        ("a1.csv a2.csv c2.csv", "of 4 and of 2 shards"),
        ("c1.csv c2.csv", "shard 2/2 (c2.csv) did not finish"),
        ("b1.csv b2.csv b3.csv b4.csv", "b3.csv has"),
        ("a1.csv none.csv", "none.csv"),
    ] {
        let message = lab.fails(&format!("merge {files} --out all.csv"), 1);
        assert!(message.contains(fault) && !lab.path("all.csv").exists(), "{message}");
    }
}

#[test]
fn duplicates_count_once_and_conflicts_are_refused() {
    let lab = Lab::new();
    let games = lab.ok("sweep -n 1 -k 3 --makers every --breakers first");
    lab.write("a.csv", &games);
    lab.write("b.csv", games.replace("solved,3,", "solved,4,"));
    lab.write("copy.csv", &games);
    let twice = lab.command("merge a.csv copy.csv").output().unwrap();
    assert!(twice.stdout == games.as_bytes() && stderr(&twice).contains("3 duplicate rows taken once"));
    let conflict = lab.command("merge a.csv b.csv").output().unwrap();
    assert!(conflict.status.code() == Some(1) && conflict.stdout.is_empty());
    assert!(stderr(&conflict).contains("solved,3,2,0,` in a.csv, and `1,3,"), "{}", stderr(&conflict));
    assert!(lab.fails("merge a.csv b.csv --out a.csv --force", 2).contains("also an input"));
}

#[test]
fn a_game_with_and_without_its_moves_is_one_game() {
    let lab = Lab::new();
    let sweep = "sweep -n 2 -k 4 --games 5";
    let with_moves = lab.ok(&format!("{sweep} --moves"));
    lab.write("with.csv", &with_moves);
    lab.write("without.csv", lab.ok(sweep));
    assert_eq!(lab.ok("merge with.csv without.csv"), with_moves);
    assert_eq!(lab.ok("merge without.csv with.csv"), with_moves);
}

#[test]
fn a_shard_that_a_spreadsheet_saved_still_merges() {
    let lab = Lab::new();
    let files = shards(&lab, SWEEP, "part", 2);
    let text = lab.read("part1.csv").replace(',', ";");
    let mut lines: Vec<&str> = text.lines().collect();
    lines[1..].reverse();
    lab.write("part1.csv", format!("\u{feff}{}\r\n", lines.join("\r\n")));
    lab.ok(&format!("merge {files} --out all.csv"));
    let piped = lab.command("merge - part2.csv").write_stdin(lab.read("part1.csv")).output().unwrap();
    assert!(lab.read("all.csv") == lab.ok(SWEEP) && piped.stdout == lab.ok(SWEEP).as_bytes());
}

#[test]
fn the_files_of_several_runs_join_and_keep_their_commands() {
    let lab = Lab::new();
    lab.ok("eval -n 3,4 -k 6 --breakers knuth --out a.csv");
    lab.ok("eval -n 2..4 -k 6 --breakers random,first --out b.csv");
    lab.ok("eval -n 2,3 -k 6 --breakers knuth --out c.csv");
    lab.ok("merge a.csv b.csv --out ab.csv");
    lab.ok("merge ab.csv c.csv --out all.csv");
    assert_eq!(lab.read("all.csv"), lab.ok("eval -n 2..4 -k 6 --breakers knuth,random,first"));
    let sources = lab.manifest("all.csv")["sources"].as_array().unwrap().clone();
    assert!(sources.iter().map(|words| &words[0]).eq(["eval", "eval", "merge", "eval"]));
    lab.ok("solve -n 2 -k 3 --out optimum.csv");
    assert!(lab.fails("merge a.csv optimum.csv", 1).contains("one kind at a time"));
}

#[test]
fn bounds_on_one_optimum_are_tightened_unless_they_conflict() {
    let lab = Lab::new();
    for (name, lower_bound, best) in [("a", 90, 103), ("b", 103, 110), ("c", 104, 110)] {
        let row = format!("2,6,distinct,turns,any,{lower_bound},{best},false");
        lab.write(name, format!("n,k,variant,objective,pool,lower_bound,best,proven\n{row}\n"));
    }
    assert_eq!(columns(&lab.ok("merge a b"), "lower_bound,best,proven"), ["103,103,true"]);
    assert!(lab.fails("merge a c", 1).contains("conflict"));
}

#[cfg(unix)]
#[test]
fn more_inputs_merge_than_can_be_open_at_once() {
    let lab = Lab::new();
    let whole = lab.ok("sweep -n 2 -k 4 --makers random --breakers first --games 100");
    let (header, rows) = whole.split_once('\n').unwrap();
    for (number, row) in rows.lines().enumerate() {
        lab.write(&format!("part{number}.csv"), format!("{header}\n{row}\n"));
    }
    let output = lab.in_shell("ulimit -n 32", "merge part*.csv");
    assert!(output.stdout == whole.as_bytes(), "{}", stderr(&output));
}
