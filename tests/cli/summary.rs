//! `mmlab summary`: its rows, its leaderboard and its verdict.

use crate::support::{Lab, column, columns, stderr};

#[test]
fn games_against_every_secret_sum_to_the_rows_of_eval() {
    let lab = Lab::new();
    let grid = "-n 1..3 -k 3..5 --breakers minimax:any,first";
    lab.ok(&format!("sweep {grid} --makers every,adversary --out games.csv"));
    assert_eq!(lab.ok("summary games.csv"), lab.ok(&format!("eval {grid}")));
}

#[cfg(windows)]
#[test]
fn wildcards_work_without_a_shell_that_expands_them() {
    let lab = Lab::new();
    lab.ok("sweep -n 2 -k 3 --out 'class [1]/a.csv'");
    lab.ok("sweep -n 2 -k 4 --out 'class [1]/B.CSV'");
    let named = lab.ok("summary 'class [1]/a.csv' 'class [1]/B.CSV'");
    assert_eq!(lab.ok(r"summary 'class [1]\*.csv'"), named);
    assert_eq!(lab.ok("summary 'class [1]/?.csv'"), named);
    assert!(lab.fails("summary *.csv", 1).contains("cannot read *.csv"));
}

/// The half-width is that of SciPy 1.17.1's `ttest_1samp(...).confidence_interval()`.
#[test]
fn seeds_are_pooled_and_failures_stay_out_of_the_mean() {
    let lab = Lab::new();
    let solved = "456545635564".chars().enumerate();
    let rows: String =
        solved.map(|(at, turns)| format!("4,6,mine,{},{},solved,{turns}\n", at % 2, at / 2)).collect();
    lab.write("games.csv", format!("n,k,breaker,seed,game,outcome,turns\n{rows}4,6,mine,1,6,timeout,\n"));
    assert_eq!(
        lab.ok("summary games.csv").lines().nth(1),
        Some("4,6,distinct,random,mine,false,13,1,58,4.833333,0.595619,6,,,,,0 0 1 3 5 3,")
    );
}

#[test]
fn a_row_is_exact_only_with_every_secret_of_a_deterministic_breaker() {
    let lab = Lab::new();
    let games = lab.ok("sweep -n 2 -k 3 --makers every --breakers first,random");
    let without_one: Vec<&str> = games.lines().filter(|row| !row.contains("first:allowed,,3,")).collect();
    lab.write("all.csv", &games);
    lab.write("most.csv", without_one.join("\n"));
    assert_eq!(column(&lab.ok("summary all.csv"), "exact"), ["true", "false"]);
    assert_eq!(column(&lab.ok("summary most.csv"), "exact"), ["false", "false"]);
}

#[test]
fn a_rounded_mean_without_a_total_can_be_read_again() {
    let lab = Lab::new();
    lab.write("theirs.csv", "n,k,breaker,games,mean_turns,histogram\n2,3,a,6,2.17,\n2,3,b,6,2.17,1 3 2\n");
    lab.ok("summary theirs.csv --out ours.csv");
    let again = lab.ok("summary ours.csv");
    assert_eq!(column(&again, "total_turns"), ["", "13"]);
    assert_eq!(column(&again, "mean_turns"), ["2.170000", "2.166667"]);
}

#[test]
fn standard_input_is_read_and_an_input_is_never_replaced() {
    let lab = Lab::new();
    lab.ok("sweep -n 2 -k 3 --games 5 --out games.csv");
    let games = lab.read("games.csv");
    let piped = lab.command("summary -").write_stdin(games.clone()).output().unwrap();
    assert_eq!(piped.stdout, lab.ok("summary games.csv").as_bytes(), "{}", stderr(&piped));
    assert!(lab.fails("summary games.csv --out ./games.csv --force", 2).contains("also an input"));
    assert_eq!(lab.read("games.csv"), games);
}

#[test]
fn names_stay_text_in_every_format() {
    let lab = Lab::new();
    lab.write("games.csv", "n,k,breaker,turns\n2,3,=1+1,2\n2,3,a_b & <i>50%</i> \\input{x}|,3\n");
    let markup = r"a_b & <i>50%</i> \input{x}|";
    let compare = format!("compare games.csv --breakers '=1+1,{markup}'");
    for command in ["summary games.csv", "summary games.csv --leaderboard", &compare] {
        for (format, written) in [
            ("csv", ",'=1+1,"),
            ("table", markup),
            ("json", r#""a_b & <i>50%</i> \\input{x}|""#),
            ("markdown", r"a_b &amp; &lt;i&gt;50%&lt;/i&gt; \\input{x}\| |"),
            (
                "latex",
                r"a\_b \& \textless{}i\textgreater{}50\%\textless{}/i\textgreater{} \textbackslash{}input\{x\}",
            ),
        ] {
            let table = lab.ok(&format!("{command} --format {format}"));
            assert!(table.contains(written), "{command}:\n{table}");
        }
    }
    lab.ok("summary games.csv --out summary.csv");
    assert_eq!(lab.ok("summary summary.csv"), lab.read("summary.csv"));
}

#[test]
fn a_breaker_with_failures_ranks_below_all_without() {
    let lab = Lab::new();
    let rows = "2,3,lucky,solved,1\n2,3,lucky,turn-limit,\n2,3,mute,timeout,\n\
                2,3,slow,solved,9\n2,3,quick,solved,2\n2,3,twin,solved,2\n";
    lab.write("games.csv", format!("n,k,breaker,outcome,turns\n{rows}"));
    let board = lab.ok("summary games.csv --leaderboard");
    assert_eq!(column(&board, "breaker"), ["quick", "twin", "slow", "lucky", "mute"]);
    assert_eq!(column(&board, "rank"), ["1", "1", "3", "4", "5"]);
}

#[test]
fn the_leaderboard_joins_games_exact_rows_optima_and_times() {
    let lab = Lab::new();
    let grid = "-n 4 -k 6 --breakers minimax:allowed,minimax:any";
    lab.ok(&format!("sweep {grid} --makers random --games 200 --out games.csv"));
    lab.ok(&format!("eval {grid} --out exact.csv"));
    lab.write(
        "optima.csv",
        "n,k,objective,pool,lower_bound,best\n4,6,turns,any,1440,1440\n4,6,turns,allowed,1440,1460\n",
    );
    let board = lab.ok("summary games.csv exact.csv optima.csv --leaderboard");
    assert_eq!(column(&board, "maker"), ["every", "every", "adversary", "adversary"]);
    // The totals are 1470 and 1490 over 360 secrets.
    assert_eq!(column(&board, "above_optimum"), ["0.083333", "0.138889", "", ""]);
    assert_eq!(column(&board, "above_allowed_optimum"), [""; 4], "bounds are no optimum");
    assert!(column(&board, "seconds_per_game")[0].parse::<f64>().unwrap() > 0.0);

    let games = lab.read("games.csv");
    let played = column(&games, "turns").into_iter().zip(column(&games, "secret")).take(200);
    let (turns, secret) =
        played.min_by_key(|(turns, secret)| (std::cmp::Reverse(turns.clone()), secret.clone())).unwrap();
    assert!(column(&board, "hardest_secrets")[0].starts_with(&format!("{secret} ({turns}), ")), "{board}");
}

#[test]
fn a_file_without_rows_gives_a_notice_and_no_verdict() {
    let lab = Lab::new();
    lab.write("none.csv", "n,k,breaker,turns\n");
    let output = lab.command("summary none.csv").output().unwrap();
    assert!(output.status.success() && stderr(&output).contains("none.csv has a header but no rows"));
    assert!(lab.ok("summary none.csv --verdict").contains("cannot answer"));
    assert!(lab.fails("compare none.csv --breakers a,b", 1).contains("no games or summary rows"));
}

#[test]
fn rows_are_chosen_by_cell_maker_and_breaker() {
    let lab = Lab::new();
    lab.ok("eval -n 2..3 -k 3..5 --breakers knuth,first,entropy --out all.csv");
    let chosen = lab.ok("summary all.csv -n 3 -k 4,5 --breakers Henk-Slim,first");
    assert_eq!(chosen, lab.ok("eval -n 3 -k 4,5 --breakers knuth,first"));
    assert_eq!(column(&lab.ok("summary all.csv -k 3 --makers klaas-slim"), "maker"), ["adversary"; 6]);
    for (flags, cause) in [
        ("-n 7", "-n 2 -k 3"),
        ("--breakers frist:allowed", "`first:allowed`?"),
        ("--makers random", "every"),
    ] {
        let message = lab.fails(&format!("summary all.csv {flags}"), 2);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_pivot_has_a_row_for_each_cell_and_a_column_for_each_breaker() {
    let lab = Lab::new();
    lab.ok("eval -n 4 -k 5..6 --breakers minimax:allowed,minimax:any --out exact.csv");
    lab.write("mine.csv", "n,k,breaker,turns,known_after\n4,6,mine,4,3\n4,6,mine,5,5\n");
    let pivot = |flags: &str| lab.ok(&format!("summary exact.csv mine.csv --pivot {flags}"));
    // The totals at 4x6 are 1470 and 1490 over 360 secrets.
    assert_eq!(
        pivot("-k 6"),
        "n,k,variant,minimax:allowed,minimax:any,mine\n4,6,distinct,4.083333,4.138889,4.500000\n"
    );
    assert_eq!(column(&pivot("--measure known-after"), "mine"), ["", "4.000000"]);
    assert!(
        pivot("--format table").ends_with("4.139  ~4.500\n\nmean turns on uniform secrets; ~ is a sample\n")
    );
    assert!(pivot("--format latex").contains(r"4x6 & 4.083 & 4.139 & $\sim$4.500 \\"));
    assert!(pivot("--makers adversary --format table").contains("against adversary"));
}

#[test]
fn games_with_only_known_after_are_solved_and_ranked_by_it() {
    let lab = Lab::new();
    lab.write("games.csv", "n,k,breaker,game,known_after\n4,6,a,0,4\n4,6,a,1,5\n4,6,b,0,3\n4,6,b,1,3\n");
    let board = lab.ok("summary games.csv --leaderboard");
    assert_eq!(column(&board, "breaker"), ["b", "a"]);
    assert_eq!(column(&board, "mean_known_after"), ["3.000000", "4.500000"]);
    assert_eq!(column(&board, "failures"), ["0", "0"]);
    assert_eq!(column(&lab.ok("compare games.csv --breakers a,b"), "pairs"), ["2", ""]);
}

#[test]
fn a_breaker_without_the_measure_has_no_rank() {
    let lab = Lab::new();
    let rows = "4,6,a,,3,solved\n4,6,b,5,,solved\n4,6,c,4,3,solved\n4,6,c,,,timeout\n";
    lab.write("games.csv", format!("n,k,breaker,turns,known_after,outcome\n{rows}"));
    let ranks = |flags| columns(&lab.ok(&format!("summary games.csv --leaderboard {flags}")), "breaker,rank");
    assert_eq!(ranks(""), ["b,1", "c,2", "a,"]);
    assert_eq!(ranks("--measure known-after"), ["a,1", "c,2", "b,"]);
    assert!(lab.ok("summary games.csv --leaderboard --format table").contains("`--measure` chooses"));
}

#[test]
fn shuffles_are_ranked_if_there_is_nothing_else() {
    let lab = Lab::new();
    lab.ok("eval -n 3 -k 4 --breakers minimax:any:shuffle-1 --out rows.csv");
    assert_eq!(column(&lab.ok("summary rows.csv --leaderboard"), "breaker"), ["minimax:any:shuffle-1"; 2]);
}

#[test]
fn close_samples_get_a_caveat_against_any_maker() {
    let lab = Lab::new();
    for maker in ["random", "every", "adversary"] {
        let games = ["a,3", "a,5", "b,4", "b,5"].map(|game| format!("4,6,{maker},{game}\n"));
        lab.write("games.csv", format!("n,k,maker,breaker,turns\n{}", games.concat()));
        let board = lab.ok("summary games.csv --leaderboard --format table");
        assert!(board.contains("less than their samples can tell"), "{board}");
        assert_eq!(board.contains("--makers every"), maker == "random");
    }
}

#[test]
fn prices_have_proven_bounds_and_one_estimate() {
    let lab = Lab::new();
    lab.ok("solve -n 2 -k 6 --objective turns,known-after,worst-case --out optimum.csv");
    lab.write(
        "bounds.csv",
        "n,k,objective,pool,lower_bound,best\n2,10,turns,allowed,470,490\n2,10,turns,any,440,460\n",
    );
    lab.ok("eval -n 2 -k 10 --breakers entropy:allowed,entropy:any --out exact.csv");
    // 2x6 has 30 secrets, and 2x10 has 90.
    assert_eq!(
        lab.ok("summary optimum.csv bounds.csv exact.csv --prices"),
        "n,k,variant,objective,price_lower,price_upper,proven,estimate,ci95,estimated_by\n\
         2,6,distinct,known-after,0.266667,0.266667,true,0.266667,,\n\
         2,6,distinct,turns,0.000000,0.000000,true,0.000000,,\n\
         2,6,distinct,worst-case,1.000000,1.000000,true,1.000000,,\n\
         2,10,distinct,known-after,0.000000,,false,0.888889,,entropy\n\
         2,10,distinct,turns,0.111111,0.555556,false,0.355556,,entropy\n\
         2,10,distinct,worst-case,0.000000,,false,,,\n"
    );
    lab.ok("sweep -n 2 -k 10 --makers random --breakers entropy:allowed,entropy:any --out games.csv");
    assert!(column(&lab.ok("summary games.csv --prices"), "ci95")[1].parse::<f64>().unwrap() > 0.0);
}

#[test]
fn a_person_sees_the_hardest_secrets_in_the_colours_of_the_file() {
    let lab = Lab::new();
    lab.write("games.csv", "n,k,breaker,secret,turns\n3,4,mine,YGR,5\n");
    assert!(lab.ok("summary games.csv --colours RGBY --leaderboard --format table").contains("YGR (5)"));
    assert!(lab.ok("summary games.csv --colours RGBY --leaderboard").contains("4 2 1 (5)"));
}

#[test]
fn a_verdict_on_another_measure_than_the_chosen_one_is_that_of_its_own() {
    let lab = Lab::new();
    let rows = "2,4,every,minimax:allowed,true,12,3\n2,4,every,minimax:any,true,12,4\n";
    lab.write("turns.csv", format!("n,k,maker,breaker,exact,games,mean_turns\n{rows}"));
    let verdict = |measure: &str| lab.ok(&format!("summary turns.csv --verdict --measure {measure}"));
    assert_eq!(verdict("known-after"), verdict("turns"));
}
