//! Games files from other programs: read as they were meant, or refused with the way out.

use crate::support::{Lab, columns};

/// The rows of `csv` as `mmlab` writes them, cut down to some columns.
fn read(csv: &str, names: &str) -> Vec<String> {
    let lab = Lab::new();
    lab.write("games.csv", csv);
    columns(&lab.ok("merge games.csv"), names)
}

fn refusal(csv: &str) -> String {
    let lab = Lab::new();
    lab.write("games.csv", csv);
    lab.fails("summary games.csv", 1)
}

#[test]
fn moves_that_cannot_have_been_played_are_refused() {
    let header = "n,k,breaker,secret,outcome,turns,known_after,outside_guesses,moves\n";
    for (row, column, cause) in [
        ("4,8,a,3 5 1 6,,2,,,7 5 3 1:2B1W|3 5 1 6:4B0W", "moves", "answers 1B2W"),
        ("4,8,a,3 5 1 6,,2,,,7 5 3 1:1B2W|3 5 1 2:4B0W", "moves", "turn 2 is `3 5 1 2:4B0W`"),
        ("4,8,a,,,2,,,7 5 3 1:2B1W|3 5 1 6:4B0W", "moves", "answers 1B2W"),
        ("4,8,a,,,2,,,3 5 1 6:4B0W|3 5 1 6:4B0W", "moves", "goes on after the hit"),
        ("4,8,a,,timeout,,,,1 2 3 4:0B0W|1 2 5 6:3B0W", "moves", "turn 2 is `1 2 5 6:3B0W`, but no code"),
        ("4,8,a,,,2,,,7 5 3 1:1B2W", "moves", "do not reach the hit"),
        ("4,8,a,,,1,,,7 5 3 1:1B2W|3 5 1 6:4B0W", "turns", "the moves give 2"),
        ("4,8,a,,,2,1,,7 5 3 1:1B2W|3 5 1 6:4B0W", "known_after", "the moves give 2"),
        ("4,8,a,,,2,,1,7 5 3 1:1B2W|3 5 1 6:4B0W", "outside_guesses", "the moves give 0"),
        ("4,16,a,,,3,1,,1 2 3 4:3B0W|1 2 3 5:3B0W|1 2 3 6:4B0W", "known_after", "the moves give 3"),
    ] {
        let message = refusal(&format!("{header}{row}\n"));
        assert!(
            message.contains(&format!("line 2, column `{column}`")) && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn the_moves_alone_give_every_other_column() {
    let games = Lab::new().ok("sweep -n 3 -k 5,6 --makers random --games 40 --moves");
    let names = "n,k,breaker,game,moves";
    let bare = format!("{names}\n{}\n", columns(&games, names).join("\n"));
    let derived = "secret,outcome,turns,known_after,outside_guesses";
    assert_eq!(read(&bare, derived), columns(&games, derived));
}

#[test]
fn a_game_may_stop_when_the_code_is_known() {
    assert_eq!(read("n,k,breaker,moves\n2,3,a,1 2:0B2W\n", "outcome,turns,known_after"), ["solved,,1"]);
    assert_eq!(read("n,k,breaker,known_after\n4,6,a,3\n", "outcome,turns,known_after"), ["solved,,3"]);
}

#[test]
fn other_programs_words_for_a_lost_game_are_its_outcome() {
    for (name, won, lost) in [
        ("success", "True", "False"),
        ("Solved", "1", "0"),
        ("won", "yes", "no"),
        ("failed", "false", "true"),
        ("result", "win", "loss"),
        ("status", "SUCCESS", "FAILED"),
        ("outcome", "won", "lost"),
    ] {
        let csv = format!("n,k,breaker,turns,{name}\n4,10,a,5,{won}\n4,10,a,12,{lost}\n");
        assert_eq!(read(&csv, "outcome,turns"), ["solved,5", "turn-limit,"], "{name}");
    }
    let message = refusal("n,k,breaker,turns,outcome,success\n4,10,a,12,solved,False\n");
    assert!(message.contains("column `success`: it contradicts"), "{message}");
}

#[test]
fn an_unknown_word_is_never_a_win() {
    let lab = Lab::new();
    let csv =
        |word| format!("n,k,breaker,result,turns\n4,6,a,win,6\n4,6,a,win,8\n4,6,a,loss,10\n4,6,a,{word},1\n");
    lab.write("games.csv", csv("error"));
    assert_eq!(columns(&lab.ok("summary games.csv"), "failures,mean_turns"), ["2,7.000000"]);
    assert!(refusal(&csv("aborted")).contains("line 5, column `result`: `aborted`"));
    let with_moves = "n,k,breaker,status,moves\n2,3,a,over,1 2:2B0W\n2,3,a,over,1 2:1B0W\n";
    assert_eq!(read(with_moves, "outcome"), ["solved", "turn-limit"]);
}

#[test]
fn a_summary_may_count_its_wins_and_losses() {
    let lab = Lab::new();
    for (names, values) in [
        ("wins,losses", "2,18"),
        ("wins", "2"),
        ("losses", "18"),
        ("win_rate", "0.1"),
        ("Win rate", "10%"),
        ("win_rate,wins", "10,2"),
    ] {
        lab.write("theirs.csv", format!("n,k,breaker,games,{names},mean_turns\n4,6,a,20,{values},4.5\n"));
        assert_eq!(
            columns(&lab.ok("summary theirs.csv"), "games,failures,total_turns"),
            ["20,18,9"],
            "{names}"
        );
    }
    assert!(
        refusal("n,k,breaker,games,wins,win_rate,mean_turns\n4,6,a,20,2,0.9,4.5\n").contains("`win_rate`")
    );
}

#[test]
fn a_histogram_may_be_a_list_as_pandas_writes_it() {
    let csv = ",n,k,breaker,exact,games,total_turns,histogram\n0,2,3,a,False,6,13,\"[1, 3, 2]\"\n";
    assert_eq!(read(csv, "histogram"), ["1 3 2"]);
}

#[test]
fn a_player_that_goes_on_to_the_hit_has_lost_a_game_that_stops_before() {
    let [whole, stopped] = ["2,3,a,1 2:0B2W|2 1:2B0W\n", "2,3,a,1 2:0B2W\n"];
    let outcomes = |rows: &[&str]| read(&format!("n,k,breaker,moves\n{}", rows.concat()), "outcome");
    assert_eq!(outcomes(&[whole, stopped]), ["solved", "turn-limit"]);
    assert_eq!(outcomes(&[stopped, whole]), ["turn-limit", "solved"]);
    // A lucky hit shows nothing, nor does another player.
    assert_eq!(outcomes(&[stopped, "2,3,a,1 2:2B0W\n", &whole.replace('a', "b")]), ["solved"; 3]);
}

#[test]
fn known_after_is_recounted_in_every_cell() {
    let games = Lab::new().ok("sweep -n 5 -k 9 --makers random --breakers random --games 30 --moves");
    let flattered = columns(&games, "moves,turns").into_iter().map(|row| {
        let turns: u32 = row.rsplit(',').next().unwrap().parse().unwrap();
        format!("5,9,a,{row},{}\n", turns - 1)
    });
    let message = refusal(&format!("n,k,breaker,moves,turns,known_after\n{}", flattered.collect::<String>()));
    assert!(message.contains("column `known_after`"), "{message}");
}

#[test]
fn a_stray_zero_is_refused_with_both_lines() {
    let lab = Lab::new();
    let [stray, plain, last] =
        ["1 0 3:0B2W|2 3 1:3B0W", "1 2 3:3B0W", "1 2 6:3B0W"].map(|it| format!("3,6,a,{it}\n"));
    for rows in [[&stray, &plain, &last], [&last, &plain, &stray]] {
        lab.write("games.csv", format!("n,k,breaker,moves\n{}", rows.map(String::as_str).concat()));
        for command in ["summary", "analyse"] {
            let message = lab.fails(&format!("{command} games.csv"), 1);
            assert!(message.contains("line 2") && message.contains("line 4"), "{message}");
        }
    }
}

#[test]
fn codes_in_digits_are_read_so_throughout_their_file() {
    let digits =
        "n,k,breaker,game,secret,turns\n4,10,a,0,1234,5\n4,10,a,1,7031,5\n4,10,a,2,123,5\n4,10,a,3,9876,5\n";
    assert_eq!(read(digits, "secret"), ["2 3 4 5", "8 1 4 2", "1 2 3 4", "10 9 8 7"]);
    let with_moves = "n,k,breaker,moves\n4,10,a,1234:0A2B|7310:4A0B\n";
    assert_eq!(read(with_moves, "moves"), ["2 3 4 5:0B2W|8 4 2 1:4B0W"]);
    assert_eq!(read("n,k,breaker,secret,turns\n4,10,a,1234,5\n", "secret"), ["1 2 3 4"]);

    let joined = format!("{digits}n,k,breaker,game,secret,turns\n4,10,b,0,1234,5\n");
    assert_eq!(read(&joined, "secret")[4], "1 2 3 4");
    let mixed = refusal("n,k,breaker,secret,turns\n4,6,a,3456,5\n4,6,a,0123,5\n");
    assert!(mixed.contains("line 3") && mixed.contains("line 2"), "{mixed}");
}

#[test]
fn a_repeated_colour_points_to_the_variant() {
    assert!(refusal("n,k,breaker,secret,turns\n4,6,a,3312,5\n").contains("variant `repeats`"));
    assert!(refusal("n,k,variant,breaker,secret,turns\n4,6,distinct,a,3312,5\n").contains("at most once"));
}

#[test]
fn the_exponents_that_r_writes_are_exact() {
    assert_eq!(read("n,k,breaker,seed,turns\n4,6,a,1.2e+07,5\n", "seed"), ["12000000"]);
}

#[test]
fn a_seed_that_r_would_round_gets_a_warning() {
    let lab = Lab::new();
    let notices = |seed: &str| lab.notices(&format!("sweep -n 1 -k 2 --games 1 --seed {seed}"));
    assert!(notices("1760000000123456789").contains("round the seed 1760000000123456789"));
    assert_eq!(notices("999999999999999"), "");
}

#[test]
fn a_stray_quote_in_an_extra_column_swallows_no_row() {
    let csv = |note| format!("n,k,breaker,turns,note\n2,3,a,2,{note}\n2,3,a,3,\n2,3,a,4,\"fine\"\n");
    assert!(refusal(&csv("\"oops")).contains("line 2: a quote is never closed"));
    assert!(refusal(&csv("\"oops").replace("fine\"", "again")).contains("never closed"));
    let reasoning = format!("\"{}\"", "so, not 1, 2, 3, or \"\"4\"\", then\n".repeat(200));
    assert_eq!(read(&csv(&reasoning), "turns"), ["2", "3", "4"]);
}

#[test]
fn the_name_of_a_tree_chooses_its_form() {
    let lab = Lab::new();
    lab.ok("eval -n 2 -k 3 --breakers knuth --tree t.gv");
    assert!(lab.read("t.gv").starts_with("digraph"));
    assert!(lab.fails("solve -n 1 -k 2 --trees -", 2).contains("name a folder") && !lab.path("-").exists());
}

#[test]
fn a_bare_win_rate_is_never_taken_for_a_percentage() {
    let lab = Lab::new();
    lab.write("theirs.csv", "n,k,breaker,games,win_rate,mean_turns\n4,6,a,100,1,4\n4,6,b,100,80,4\n");
    assert!(lab.fails("summary theirs.csv", 1).contains("25%"));
}
