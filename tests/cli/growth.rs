//! Runs that grow: `--resume` with more cells, players, seeds or games.

use crate::mock;
use crate::resume::kill_at;
use crate::support::{Lab, column};

#[test]
fn a_grown_file_has_the_bytes_of_one_fresh_run() {
    for (command, steps, joined) in [
        (
            "sweep",
            [
                "-n 3 -k 5 --repeats --breakers knuth --games 5 --seed 4 --moves",
                "-k 4 --games 9",
                "-n 2 --seed 2 --makers every --breakers random",
            ],
            "-n 2,3 -k 4,5 --repeats --breakers knuth,random --makers random,adversary,every --games 9 --seed 2,4 --moves",
        ),
        (
            "eval",
            ["-n 3 -k 5 --breakers knuth --seed 3", "-k 4", "-n 2 --breakers random,first"],
            "-n 2,3 -k 4,5 --breakers knuth,random,first --seed 3",
        ),
        (
            "eval",
            ["-n 2 -k 4 --after '1 2:1B0W'", "", "--after '1 2:0B1W'"],
            "-n 2 -k 4 --after '1 2:1B0W' --after '1 2:0B1W'",
        ),
        (
            "solve",
            ["-n 2 -k 4 --no-leading-zero --black-only --trees trees", "-k 1,3 --black-only", "-n 1"],
            "-n 1,2 -k 3,4 --no-leading-zero --black-only",
        ),
        (
            "solve",
            ["-n 3 -k 5 --pool any --turn-cap 5", "-k 4", "--pool allowed --objective known-after"],
            "-n 3 -k 4,5 --objective turns,known-after --turn-cap 5",
        ),
        ("solve", ["-n 3 -k 4,5 --max-codes 24", "-n 2", "--max-codes 60"], "-n 2,3 -k 4,5"),
    ] {
        let lab = Lab::new();
        for step in steps {
            lab.ok(&format!("{command} {step} --out rows.csv --resume"));
        }
        assert_eq!(lab.read("rows.csv"), lab.ok(&format!("{command} {joined}")), "{command} {joined}");
    }
}

#[test]
fn a_merged_file_keeps_its_rows_and_gains_those_that_the_flags_name() {
    let lab = Lab::new();
    let runs = [
        "eval -n 2 -k 4,5 --breakers knuth,random --seed 7",
        "eval -n 3 -k 4 --repeats --breakers first",
        "eval -n 3 -k 6 --breakers entropy",
    ];
    for (number, run) in runs.iter().enumerate() {
        lab.ok(&format!("{run} --out {number}.csv"));
    }
    lab.ok("merge 0.csv --out rows.csv");
    for run in [runs[1], runs[2], "eval -n 2 -k 4 --breakers random --replicates 3"] {
        lab.ok(&format!("{run} --out rows.csv --resume"));
    }
    assert_eq!(lab.read("rows.csv"), lab.ok("merge 0.csv 1.csv 2.csv"));
    assert!(lab.fails("eval --out rows.csv --resume", 2).contains("-n"));
    assert!(lab.fails("solve -n 2 -k 4 --out rows.csv --resume", 1).contains("other columns"));
}

#[test]
fn only_what_is_missing_is_computed() {
    let lab = Lab::new();
    lab.ok("sweep -n 2 -k 4 --makers random --breakers random --games 7 --out rows.csv");
    let jobs = lab.ok("sweep -k 3 --games 10 --out rows.csv --resume --dry-run");
    assert!(jobs.contains(" 10 games") && jobs.contains(" 3 games") && jobs.contains("2 jobs"), "{jobs}");
    lab.ok("sweep -k 3 --games 10 --out rows.csv --resume");
    let manifest = lab.manifest("rows.csv");
    assert_eq!([0, 1].map(|job| manifest["jobs"][job]["games"].as_u64()), [Some(10); 2]);
}

#[test]
fn a_growth_that_is_killed_loses_nothing() {
    let lab = Lab::new();
    lab.ok("sweep -n 4 -k 8 --games 2000 --out rows.csv");
    let earlier = lab.read("rows.csv");
    assert!(kill_at(
        &lab,
        "sweep -k 7 --games 30000 --out rows.csv --resume",
        "rows.csv",
        earlier.len() as u64 + 5000
    ));
    assert!(lab.read("rows.csv").starts_with(&earlier));
    lab.ok("sweep --out rows.csv --resume");
    assert!(lab.read("rows.csv") == lab.ok("sweep -n 4 -k 7,8 --games 30000"));
}

#[test]
fn what_would_change_the_earlier_rows_is_refused_by_name() {
    let lab = Lab::new();
    lab.ok("sweep -n 2,3 -k 4 --breakers knuth,random --games 5 --out rows.csv");
    let before = ["rows.csv", "rows.csv.json"].map(|file| lab.read(file));
    for flag in ["--games 4", "--moves", "--repeats", "--max-turns 9", "--max-codes 12", "--shard 1/2"] {
        let message = lab.fails(&format!("sweep {flag} --out rows.csv --resume"), 2);
        assert!(
            message.contains(flag.split(' ').next().unwrap()) && !message.contains("--force"),
            "{message}"
        );
    }
    assert!(lab.fails("eval --out rows.csv --resume", 2).contains("`sweep` wrote"));
    assert!(lab.fails("sweep -k 4 --out none.csv --resume", 2).contains("-n"));
    assert_eq!(["rows.csv", "rows.csv.json"].map(|file| lab.read(file)), before);
}

#[test]
fn a_stored_run_starts_no_bot_and_opens_no_tree() {
    let lab = Lab::new();
    lab.ok("eval -n 2 -k 4 --breakers first --tree t.json");
    let bot = mock::flag("seeded");
    lab.ok(&format!("sweep -n 2 -k 4 --games 3 --breakers mock,tree:t.json {bot} --out rows.csv"));
    std::fs::rename(lab.path("t.json"), lab.path("away.json")).unwrap();
    let started = mock::pids(&lab);
    lab.ok("sweep --breakers random,mock --out rows.csv --resume");
    assert!(lab.fails("sweep --games 5 --out rows.csv --resume", 2).contains("--bot"));
    assert_eq!(mock::pids(&lab), started);

    std::fs::rename(lab.path("away.json"), lab.path("t.json")).unwrap();
    let more = format!("sweep --games 5 {bot} --out rows.csv --resume");
    assert!(lab.fails(&more, 2).contains("`tree:t.json` has jobs to do"));
    lab.ok(&format!("{more} --breakers tree:t.json"));
    assert_eq!(
        lab.read("rows.csv"),
        lab.ok(&format!("sweep -n 2 -k 4 --games 5 --breakers mock,tree:t.json,random {bot}"))
    );
    assert!(
        lab.fails(&format!("sweep {} --out rows.csv --resume", mock::flag("other")), 2)
            .contains("had the command")
    );
}

#[test]
fn a_grown_run_has_the_rows_of_a_fresh_one_and_keeps_its_report() {
    let lab = Lab::new();
    lab.write("hours.csv", "person,week,hours\nZelda,1,37.5\n");
    lab.write("code.py", "listedword");
    let bot = mock::flag("");
    let personal = "--author Zelda --author Bram --title Sometitle --hours hours.csv --appendix code.py";
    lab.ok(&format!(
        "run -n 2 -k 4 --games 5 --seed 3 --breakers random,knuth,mock {bot} {personal} --out grown"
    ));
    ["hours.csv", "code.py"].iter().for_each(|file| std::fs::remove_file(lab.path(file)).unwrap());
    lab.ok(&format!("run -k 3 --seed 2 --makers every --breakers most-parts {bot} --out grown --resume"));
    lab.ok("run --breakers first --author Yara --title '' --out grown --resume");
    let players = "--makers random,adversary,every --breakers random,knuth,mock,most-parts,first";
    lab.ok(&format!("run -n 2 -k 3,4 --games 5 --seed 2,3 {players} {bot} --out fresh"));
    for file in ["games.csv", "summary.csv", "optimum.csv"] {
        assert_eq!(lab.read(&format!("grown/{file}")), lab.read(&format!("fresh/{file}")), "{file}");
    }

    lab.ok("report grown --lang nl --out dutch");
    lab.ok("report grown/summary.csv --out plain");
    for (folder, remembers) in [("grown", true), ("dutch", true), ("plain", false)] {
        let page = lab.read(&format!("{folder}/report.html"));
        assert_eq!(
            ["Yara", "Zelda", "listedword"].map(|word| page.contains(word)),
            [remembers; 3],
            "{folder}"
        );
        assert!(!page.contains("Bram") && !page.contains("Sometitle"));
    }
}

#[test]
fn a_limit_on_turns_holds_for_every_row_of_a_run() {
    let lab = Lab::new();
    lab.ok("run -n 2 -k 6 --breakers first --games 50 --max-turns 3 --out run");
    let longest = column(&lab.read("run/summary.csv"), "max_turns");
    assert!(
        longest.iter().all(|turns| turns.is_empty() || turns.parse::<u32>().unwrap() <= 3),
        "{longest:?}"
    );
}

#[cfg(unix)]
#[test]
fn a_tree_from_a_pipe_must_stay_the_same() {
    let lab = Lab::new();
    let sweep = |breaker: &str, games: u32| {
        lab.ok(&format!("eval -n 3 -k 5 --breakers {breaker} --tree t.json --force"));
        let sweep = format!("sweep -n 3 -k 5 --makers random --games {games} --breakers tree:/dev/fd/0");
        let mut command = lab.command(&format!("{sweep} --out rows.csv --resume"));
        command.write_stdin(lab.read("t.json")).output().unwrap().status.code()
    };
    assert_eq!([sweep("first", 3), sweep("first", 4), sweep("knuth", 5)], [Some(0), Some(0), Some(2)]);
}

#[test]
fn a_tree_that_was_cut_off_is_made_again() {
    let lab = Lab::new();
    let (solve, file) =
        ("solve -n 3 -k 5 --trees t --out rows.csv --resume", "t/3x5-distinct-turns-any.json");
    lab.ok(solve);
    let tree = lab.read(file);
    lab.write(file, &tree[..100]);
    lab.ok(solve);
    assert_eq!(lab.read(file), tree);
}

#[test]
fn the_rows_before_a_failure_are_kept() {
    let lab = Lab::new();
    let bot = mock::flag("seeded");
    lab.fails(&format!("eval -n 3 -k 5 --breakers first,mock {bot} --out rows.csv"), 1);
    assert_eq!(column(&lab.read("rows.csv"), "maker"), ["adversary", "every"]);
}
