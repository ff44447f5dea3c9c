//! Logs as their writers keep them, read with flags alone.

use crate::support::{Lab, column, columns};

const CELL: &str = "--set n=3,k=4,variant=repeats";
const GUESSES: &str =
    "game,turn,guess,black,white\n0,1,112,0,1\n0,2,233,0,2\n0,3,324,3,0\n1,1,112,1,1\n1,2,141,3,0\n";

/// The moves of the games in `log`, as `merge` writes them.
fn moves(log: &str, flags: &str) -> Vec<String> {
    let lab = Lab::new();
    lab.write("log", log);
    column(&lab.ok(&format!("merge log {CELL} --set breaker=a {flags}")), "moves")
}

#[test]
fn rows_for_each_guess_make_games() {
    let lab = Lab::new();
    lab.write("log.csv", GUESSES);
    let summary = lab.ok(&format!("summary log.csv {CELL}"));
    assert_eq!(columns(&summary, "breaker,games,failures,total_turns"), ["log,2,0,5"]);
    assert_eq!(column(&lab.ok(&format!("analyse log.csv {CELL}")), "turn"), ["1", "2", "3", "1", "2"]);
}

#[test]
fn every_shape_of_log_gives_the_same_games() {
    let expected = ["1 1 2:0B1W|2 3 3:0B2W|3 2 4:3B0W", "1 1 2:1B1W|1 4 1:3B0W"];
    for (log, flags) in [
        (GUESSES, ""),
        (&GUESSES.repeat(2), ""),
        ("game,turn,guess,answer\nb,1,141,3B0W\na,2,324,3 0\nb,0,112,1B1W\na,0,112,0 1\na,1,233,0A2B\n", ""),
        ("game,guess,answer\n0,112,0 1\n1,112,1 1\n0,233,0 2\n1,141,3 0\n0,324,3 0\n", ""),
        ("turn,guess,secret\n1,112,324\n2,233,324\n3,324,324\n1,112,141\n2,141,141\n", ""),
        (
            "id,try,b,c\n0,001,0,1\n0,122,0,2\n0,213,3,0\n1,1,1,1\n1,30,3,0\n",
            "--digits --column id=game,try=guess,b=black,c=white",
        ),
        (
            "{\"moves\": \"112:0B1W|233:0B2W|324:3B0W\"}\n\n{\"moves\": [[\"112\", 1, 1], [\"141\", \"3B0W\"]], \"note\": null}",
            "",
        ),
        (
            r#"[{"tries": ["112", "233", "324"], "black": [0, 0, 3], "white": [1, 2, 0]},
                {"tries": [112, 141], "black": [1, 3], "white": [1, 0]}]"#,
            "--column tries=moves",
        ),
        (
            r#"{"config": {"runs": 2}, "runs": [{"history": [["112", [0, 1]], ["233", [0, 2]], ["324", [3, 0]]]},
                {"history": [["112", [1, 1]], ["141", [3, 0]]]}], "seconds": 9}"#,
            "--column runs=games,history=moves",
        ),
        ("moves\nAAB:0S1B|bcc:0S2B|CBD:3S0B\n\"[A, A, B]:(1, 1)|ADA:3 black, 0 white\"\n", "--colors ABCD"),
        (
            r#"{"secret": [3, 2, 4], "moves": [[1, 1, 2], [2, 3, 3], [3, 2, 4]]}
               {"moves": [[1, 1, 2], [1, 4, 1]], "answer": [[1, 1], [3, 0]]}"#,
            "",
        ),
        ("secret,moves\n324,\"['112', '233', '324']\"\n141,\"['112', '141']\"\n", ""),
        (
            r#"{"secret": "324", "turns": [{"guess": "112", "pegs": {"black": 0, "white": 1}}, {"guess": "233"}, {"guess": "324"}]}
               {"turns": [{"guess": "112", "pegs": {"black": 1, "white": 1}}, {"guess": "141", "pegs": {"black": 3, "white": 0}}]}"#,
            "--column turns=moves,turns.pegs=answer",
        ),
    ] {
        assert_eq!(moves(log, flags), expected, "{log}");
    }
}

#[test]
fn our_own_json_is_read_back() {
    let lab = Lab::new();
    for command in ["eval -n 2 -k 4", "solve -n 2 -k 4"] {
        lab.write("rows.json", lab.ok(&format!("{command} --format json")));
        assert_eq!(lab.ok("merge rows.json"), lab.ok(command), "{command}");
    }
}

#[test]
fn a_missing_column_shows_the_flags_with_the_files_own_names() {
    let lab = Lab::new();
    lab.write("log.csv", "Results\nmodel,n_guesses,turns_allowed\na,4,10\nb,5,10\na,6,10\n");
    let message = lab.fails("summary log.csv", 1);
    for part in ["line 2", "--set n=VALUE,k=VALUE", "--column", "THEIRS=turns", "model, n_guesses"] {
        assert!(message.contains(part), "{message}");
    }
    let flags = "--set n=4,k=6 --column model=breaker,n_guesses=turns";
    assert_eq!(columns(&lab.ok(&format!("summary log.csv {flags}")), "breaker,total_turns"), ["a,10", "b,5"]);
    for command in ["compare --breakers a,b", "merge", "plot --out charts", "report --out report"] {
        lab.ok(&format!("{command} log.csv {flags}"));
    }
    for (flag, fault) in [("--set varient=repeats", "`variant`?"), ("--column wom=success", "no file has")] {
        assert!(lab.fails(&format!("summary log.csv {flags} {flag}"), 2).contains(fault));
    }
}

#[test]
fn flags_for_their_file_leave_ours_as_it_is() {
    let lab = Lab::new();
    lab.write("ours.csv", lab.ok("sweep -n 2 -k 3 --makers every --breakers first --moves"));
    lab.write("theirs.csv", "secret,turns\n12,2\n");
    let rows = lab.ok("merge ours.csv theirs.csv --set n=2,k=4,breaker=zed --digits");
    assert_eq!(rows, lab.read("ours.csv") + "2,4,distinct,random,zed,,,2 3,solved,2,,,\n");
}

#[test]
fn games_pair_by_any_id() {
    let lab = Lab::new();
    let rows = "a,x-1,4\nb,x-2,6\na,x-2,5\nb,x-1,6\na,007,3\nb,7,9\na,x-1,4\n";
    lab.write("log.csv", format!("breaker,game,turns\n{rows}"));
    let compared = lab.ok("compare log.csv --set n=4,k=6 --breakers a,b");
    assert_eq!(columns(&compared, "method,pairs,mean_difference")[1], "paired,2,-1.500000");
    assert_eq!(column(&lab.ok("merge log.csv --set n=4,k=6"), "game")[..3], ["007", "x-1", "x-2"]);
}

#[test]
fn an_analysis_carries_the_other_columns_over() {
    let lab = Lab::new();
    let header = "model,game,turn,guess,answer,prompt,loss";
    lab.write("log.csv", format!("{header}\nm,=a,1,112,0 1,short,-0.5\nm,=a,2,233,0 2,short,1\n"));
    let rows = lab.ok(&format!("analyse log.csv {CELL} --column model=breaker"));
    assert!(rows.lines().next().unwrap().ends_with(",loss,proven,prompt,their_loss"), "{rows}");
    assert_eq!(
        columns(&rows, "breaker,game,prompt,their_loss"),
        ["m,'=a,short,-0.5", "m,'=a,short,1", "m,'=a,short,"]
    );

    let turns = r#"[{"guess": "112", "answer": "1 1", "ms": 7}, {"guess": "141", "answer": "3 0", "ms": 9}]"#;
    lab.write("log.jsonl", format!(r#"{{"breaker": "m", "llm": {{"heat": 0.5}}, "moves": {turns}}}"#));
    assert_eq!(
        columns(&lab.ok(&format!("analyse log.jsonl {CELL}")), "llm.heat,moves.ms"),
        ["0.5,7", "0.5,9"]
    );
}

#[test]
fn rows_that_are_not_one_games_are_a_contradiction() {
    let lab = Lab::new();
    for (log, cause) in [
        (GUESSES.replace("0,2,233,0,2\n", ""), "turn 2 has no row"),
        (GUESSES.replace("0,3,", "0,2,"), "turn 2 has two rows"),
        (GUESSES.replace("233,0,2", "233,,"), "turn 2 has no answer"),
        (GUESSES.replace("233,0,2", "233,1,1"), "the secret 3 2 4 answers 0B2W"),
    ] {
        lab.write("log.csv", log);
        assert!(lab.fails(&format!("summary log.csv {CELL}"), 1).contains(cause), "{cause}");
        assert!(lab.fails(&format!("analyse log.csv {CELL} --out rows.csv --force"), 1).contains(cause));
        assert_eq!(column(&lab.read("rows.csv"), "game"), ["1", "1"]);
    }
}

#[test]
fn a_game_without_the_hit_is_lost_and_an_unanswered_illegal_guess_is_a_turn() {
    let lab = Lab::new();
    lab.write("log.csv", format!("{GUESSES}2,1,112,0,0\n3,1,no idea,,\n3,2,112,3,0\n"));
    let summary = lab.ok(&format!("summary log.csv {CELL}"));
    assert_eq!(columns(&summary, "games,failures,total_turns,total_known_after"), ["4,1,7,6"]);
}

#[test]
fn damaged_json_is_refused_with_its_line() {
    let lab = Lab::new();
    let row = r#"{"n": 2, "k": 3, "breaker": "a", "turns": 2}"#;
    for (last, cause) in
        [(r#"{"n": 2, "k""#, "cut off"), ("{'n': 2}", "no JSON object"), ("{}", "column `n`")]
    {
        lab.write("log.jsonl", format!("{row}\n\n{row}\n{last}\n"));
        let message = lab.fails("summary log.jsonl", 1);
        assert!(message.contains("log.jsonl, line 4") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_move_and_a_guess_are_told_apart_at_every_length() {
    let lab = Lab::new();
    for (n, moves) in [
        (1, r#"[["2", 0, 0], ["3", [1, 0]]]"#),
        (2, r#"[["12", [0, 1]], ["31", 2, 0]]"#),
        (2, r#"[["12", "0B1W"], [[3, 1], "2B0W"]]"#),
        (2, "[[1, 2], [3, 1]]"),
        (3, "[[1.0, 2.0, 4.0], [3.0, 1.0, 2.0]]"),
    ] {
        let secret = &"312"[..n];
        lab.write("log.jsonl", format!(r#"{{"n": {n}, "k": 4, "secret": "{secret}", "moves": {moves}}}"#));
        assert_eq!(
            columns(&lab.ok("summary log.jsonl --set breaker=a"), "failures,total_turns"),
            ["0,2"],
            "{moves}"
        );
    }
}

#[test]
fn the_games_of_a_json_file_do_not_depend_on_what_comes_first() {
    let lab = Lab::new();
    let [lost, won] = [r#"{"won": false}"#, r#"{"won": true, "turns": 4}"#];
    for log in [
        format!("{won}\n{lost}\n"),
        format!("{lost}\n{won}\n"),
        format!(r#"{{"warm-up": {{"games": [{{"turns": 9}}]}}, "games": [{lost}, {won}]}}"#),
        format!(r#"{{"games": []}} {{"games": [{won}]}} {{"games": []}} {{"games": [{lost}]}}"#),
    ] {
        lab.write("log.json", &log);
        let summary = lab.ok(&format!("summary log.json {CELL} --set breaker=a"));
        assert_eq!(columns(&summary, "games,failures,total_turns"), ["2,1,4"], "{log}");
    }
}

#[test]
fn a_hexadecimal_id_is_no_number() {
    let lab = Lab::new();
    lab.write("log.csv", "game,turns\n12e3,4\n12000,5\n1e+05,3\n100000,3\n");
    assert_eq!(
        columns(&lab.ok(&format!("summary log.csv {CELL} --set breaker=a")), "games,total_turns"),
        ["3,12"]
    );
}

#[test]
fn two_games_with_one_number_are_not_analysed() {
    let lab = Lab::new();
    lab.write("log.csv", "game,moves\n0,112:3B0W\n0,123:3B0W\n");
    assert!(
        lab.fails(&format!("analyse log.csv {CELL} --set breaker=a"), 1)
            .contains("line 3: the game conflicts with line 2")
    );
}
