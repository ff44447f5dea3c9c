//! `mmlab play` through pipes.

use crate::support::{Lab, column, stderr};

/// The output of a game that must end well.
pub fn dialogue(lab: &Lab, arguments: &str, input: impl Into<Vec<u8>>) -> String {
    let output = lab.command(arguments).write_stdin(input).output().unwrap();
    assert!(output.status.success(), "mmlab {arguments}: {}", stderr(&output));
    String::from_utf8(output.stdout).unwrap()
}

fn play(arguments: &str, input: impl Into<Vec<u8>>) -> String {
    dialogue(&Lab::new(), &format!("play {arguments}"), input)
}

/// The last board of a game, as the `moves` column of a games file would hold it.
pub fn moves_shown(transcript: &str) -> String {
    let rows = transcript.rsplit("\n\n").next().unwrap().lines().filter(|line| line.contains(" black, "));
    let moves = rows.map(|row| {
        let words: Vec<&str> = row.split_whitespace().collect();
        let at = words.iter().position(|&word| word == "black,").unwrap();
        format!("{}:{}B{}W", words[1..at - 2].join(" "), words[at - 1], words[at + 1])
    });
    moves.collect::<Vec<_>>().join("|")
}

/// Each file holds its command, and after each prompt its input.
#[test]
fn every_pairing_gives_its_golden_transcript() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/transcripts");
    let paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(paths.len(), 7);
    for path in paths {
        let file = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let (arguments, golden) = file.strip_prefix("$ mmlab play ").unwrap().split_once('\n').unwrap();
        let input: String =
            golden.split_inclusive('\n').filter_map(|line| Some(line.split_once("> ")?.1)).collect();
        assert_eq!(play(arguments, input), golden, "{}", path.display());
    }
}

#[test]
fn a_pipe_gets_the_defaults_and_a_fresh_seed() {
    let [first, second] = [(); 2].map(|()| play("", ""));
    assert!(
        first.starts_with("Mastermind 4x8:") && first.contains("Maker: random. Breaker: you."),
        "{first}"
    );
    assert_ne!(first, second);
}

#[test]
fn an_answer_rules_out_the_codes_that_would_not_give_it() {
    let shown = play("--secret '3 5 1 6' --show 0", "7 5 3 1\nshow all\n");
    assert!(shown.contains("7 5 3 1  ●○○·  1 black, 2 white"), "{shown}");
    let list = shown.split_once("show all").unwrap().1;
    assert!(list.contains("3 5 1 6") && !list.contains("3 5 1 7"), "{list}");

    let shown = play("-k 10 --digits --maker human", "4089\n0 0\n");
    assert!(shown.contains("360 codes allowed; the first 10:\n  1235 |"), "{shown}");
    let shown = play("-n 2 -k 3 --maker human", "1 2\n1 0\n");
    assert!(shown.contains("2 codes allowed:\n  1 3 | 3 2\n"), "{shown}");
}

#[test]
fn a_contradiction_is_not_applied() {
    let shown = play("-n 3 -k 4 --maker human", "1 2 3\n0 3\n2 3 1\n2 0\n0 3\n");
    assert!(
        shown.contains("Contradiction: no code fits this answer in turn 2 together with turn 1."),
        "{shown}"
    );
    assert!(shown.ends_with("One code is left after 2 guesses: the secret is 3 1 2.\n"), "{shown}");
}

#[test]
fn bad_lines_are_named_and_cost_no_turn() {
    let input =
        [&b"1 2 3\n1 2 3 3\n1 2 3 9\n\n\xff\xfe\n\x1b[2J\n"[..], "  ３５１６ \r\n".as_bytes()].concat();
    let shown = play("--secret 3516", input);
    let faults = ["Wrong length", "is repeated", "out of range", "is empty", "not UTF-8", "not a number"];
    let replies: Vec<&str> = shown.split("Guess 1> ").skip(1).collect();
    assert!(faults.iter().zip(&replies).all(|(fault, reply)| reply.contains(fault)), "{shown}");
    assert!(shown.ends_with("Solved in 1 guess: the secret is 3 5 1 6.\n") && !shown.contains('\x1b'));
}

#[test]
fn a_cell_with_one_code_is_known_at_once() {
    assert!(play("-n 1 -k 1", "").ends_with("One code is left after 0 guesses: the secret is 1.\n"));
    assert!(play("-n 1 -k 1 --until-hit", "1\n").ends_with("Solved in 1 guess: the secret is 1.\n"));
}

#[test]
fn only_the_computer_has_a_turn_limit() {
    let shown = play("--secret 8765 --breaker first --max-turns 2", "");
    assert!(shown.ends_with("The breaker has lost after 2 guesses: turn-limit.\n"), "{shown}");
    let shown = play("--secret 8765 --max-turns 2", "1234\n1234\n8765\n");
    assert!(shown.ends_with("Solved in 3 guesses: the secret is 8 7 6 5.\n"), "{shown}");
}

#[test]
fn two_computers_play_the_very_game_of_a_sweep() {
    let lab = Lab::new();
    let breakers = "random:allowed,random:any,entropy:any:shuffle-3";
    let games = lab.ok(&format!(
        "sweep -n 3 -k 5 --makers random,adversary,every --breakers {breakers} --games 7 --seed 5 --moves"
    ));
    let [makers, breakers, numbers, moves] =
        ["maker", "breaker", "game", "moves"].map(|name| column(&games, name));
    assert_eq!(moves.len(), 3 * (7 + 60) + 2 * 7 + 1);
    for row in (0..moves.len()).step_by(5) {
        let (maker, breaker, game) = (&makers[row], &breakers[row], &numbers[row]);
        let flags =
            format!("-n 3 -k 5 --maker {maker} --breaker {breaker} --seed 5 --game {game} --until-hit");
        assert_eq!(moves_shown(&play(&flags, "")), moves[row], "{flags}");
    }
}

#[test]
fn wrong_flags_are_refused_before_the_game() {
    for (flags, fault) in [
        ("-n 5 -k 4", "raise K"),
        ("-k 11 --digits", "10 symbols"),
        ("--secret 1123", "--secret: colour 1 is repeated"),
        ("--secret 1234 --maker adversary", "keeps no secret"),
        ("--maker every --game 1680", "0 to 1679"),
        ("--maker every --game 1 --secret 1234", "game 0"),
        ("--maker humen", "did you mean `human`?"),
        ("--breaker minmax", "did you mean `minimax`?"),
        ("--bot a=x --bot b=y", "--breaker"),
        ("--bot a=x --breaker knuth", "would not play"),
        ("--bot a=./no-such-program", "cannot start"),
    ] {
        let message = Lab::new().fails(&format!("play {flags}"), 2);
        assert!(message.contains(fault) && message.lines().count() == 1, "{flags}: {message}");
    }
}

#[test]
fn the_rest_of_a_pasted_game_is_not_dropped_silently() {
    let shown = play("-k 10 --digits --maker human", "4089:0A0B|1123:0A1B|1235:0A2B|2167:1A1B\n");
    assert!(shown.contains("In `1123:0A1B`, colour 1 is repeated"), "{shown}");
    assert!(shown.contains("The 2 moves after it on the line did not count."), "{shown}");
    assert_eq!(shown.matches(" black, ").count(), 1, "{shown}");
}

#[test]
fn a_clue_after_the_code_is_known_is_still_checked() {
    for between in ["|", "\n"] {
        let game = |last| play("-n 3 -k 6 --maker human", ["123:0B3W", "245:1B0W", last].join(between));
        let wrong = game("314:1B0W");
        assert!(
            wrong.contains("no code fits this answer in turn 3") && !wrong.contains("secret is"),
            "{wrong}"
        );
        assert!(game("314:0B2W").ends_with("the secret is 2 3 1.\n"));
    }
}

#[test]
fn colours_may_be_letters() {
    for flag in ["--colours", "--colors"] {
        let shown =
            play(&format!("-n 3 --repeats {flag} ABCD --maker human"), "aab\n1 0\nBCD:1B1W|DAC:1B2W\n");
        assert!(shown.starts_with("Mastermind 3x4") && shown.ends_with("the secret is CAD.\n"), "{shown}");
    }
}

#[test]
fn house_rules_hold_for_guesses_answers_and_hints() {
    let shown = play("-n 3 -k 5 --digits --no-leading-zero --secret 102", "012\n123\nhint\n");
    assert!(shown.contains("may not begin with 0") && shown.contains("guess: "), "{shown}");
    assert!(!shown.replace("guess:  ", "guess: ").contains("guess: 0"), "{shown}");
    let shown = play("-n 3 -k 5 --free-guesses --secret 123", "112\n");
    assert!(shown.contains("1 black, 1 white") && shown.contains("* outside"), "{shown}");
    let shown = play("-n 2 -k 3 --black-only --maker human --breaker first", "1\n0\n");
    assert!(shown.contains("●·  1 black  2 left") && shown.ends_with("the secret is 3 2.\n"), "{shown}");
    assert!(Lab::new().fails("play --free-guesses --secret 1123", 2).contains("repeated"));
}

#[test]
fn a_large_cell_is_played_to_the_hit() {
    let secret = "16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1";
    let input = format!("{}\nshow\nundo\n{secret}\n", "1 ".repeat(16));
    let shown = play(&format!("-n 16 -k 16 --repeats --secret '{secret}'"), input);
    assert!(shown.contains(" 1 black, 0 white") && shown.contains("Solved in 1 guess"), "{shown}");
    let shown = play("-n 11 -k 2 --repeats --secret 21111111111", "11111111111\nshow 1\n");
    assert!(shown.contains("11 codes allowed; the first 1:\n  1 1 1 1 1 1 1 1 1 1 2\n"), "{shown}");
    for flags in ["--maker adversary", "--breaker knuth"] {
        assert!(Lab::new().fails(&format!("play -n 12 -k 12 {flags}"), 2).contains("list of all codes"));
    }
}

#[test]
fn a_game_of_a_list_is_played_by_its_number() {
    let lab = Lab::new();
    lab.write("mine.txt", "1 2 3 4\n3 5 1 6\n");
    let shown = dialogue(&lab, "play --maker list:mine.txt --game 1 --breaker first", "");
    assert!(shown.contains("Maker: list:mine.") && shown.ends_with("the secret is 3 5 1 6.\n"), "{shown}");
    assert!(lab.fails("play --maker list:mine.txt --game 2", 2).contains("games 0 to 1"));
}

#[test]
fn an_answer_of_another_variant_does_not_end_the_game() {
    for (breaker, input) in [("knuth", "1B\n1B0W\n"), ("human", "1 2 3:1B|2 3 4:0B1W\n1 2 3:1B0W\n")] {
        let shown = play(&format!("-n 3 -k 5 --maker human --breaker {breaker}"), input);
        assert!(shown.contains("answer has one number"), "{shown}");
        assert_eq!(moves_shown(&shown), "1 2 3:1B0W");
    }
}
