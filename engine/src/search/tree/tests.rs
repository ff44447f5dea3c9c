//! Trees in files.

use super::*;
use crate::code::testing::{distinct, repeats};
use crate::search::{OneStep, Pool, Score, Ties};

fn minimax(cell: Cell) -> Tree {
    let rule = OneStep::new(cell, Score::Minimax, Pool::Any, Ties::AllowedFirst);
    Tree::of(cell, &rule, &Watch::default()).unwrap()
}

fn with_root(root: &str) -> String {
    format!(r#"{{"format": 1, "n": 2, "k": 2, "variant": "distinct", "root": {root}}}"#)
}

fn refusal(text: &str) -> String {
    Tree::read(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_saved_tree_is_read_back() {
    for tree in [distinct(1, 1), distinct(4, 6), repeats(3, 12)].map(minimax) {
        let text = format!("\u{FEFF}{}", tree.to_json());
        assert_eq!(Tree::read(text.as_bytes()).unwrap(), tree);
    }
}

#[test]
fn a_tree_from_a_position_is_played_from_there_alone() {
    let cell = repeats(4, 6);
    let rule = OneStep::new(cell, Score::Entropy, Pool::Any, Ties::AllowedFirst);
    let opening = Start::written(cell, "1 1 2 3");
    let tree = Tree::of_start(cell, &opening, &rule, &Watch::default()).unwrap();
    assert_eq!(tree.figures(&Watch::default()).unwrap().every.turns(), 5680);

    let start = Start::written(cell, "1 1 2 2:0B1W|3 3 3 3");
    let tree = Tree::of_start(cell, &start, &rule, &Watch::default()).unwrap();
    let text = tree.to_json();
    assert!(text.contains(r#""after":"1 1 2 2:0B1W|3 3 3 3","root":{"guess":[3,3,3,3]"#));
    assert_eq!(Tree::read(text.as_bytes()).unwrap(), tree);
    let refusal = tree.check_plays(cell, &opening).unwrap_err().to_string();
    assert!(refusal.contains("starts after `1 1 2 2:0B1W|3 3 3 3`"), "{refusal}");

    let whole = minimax(cell);
    let refusal = |cell, start| whole.check_plays(cell, start).unwrap_err().to_string();
    assert!(whole.check_plays(cell, &Start::written(cell, "1 1 2 2:0B1W")).is_ok());
    assert!(refusal(cell, &start).contains("never plays"));
    assert!(refusal(repeats(4, 7), &start).contains("this tree is for 4x6 repeats, not 4x7 repeats"));
}

#[test]
fn the_name_chooses_the_format() {
    let tree = minimax(distinct(2, 2));
    assert!(tree.text_in("TXT", TreeView::default()).ends_with("\n1 2  (2 codes)\n  0B2W: 2 1  (1 code)\n"));
    let graph = tree.text_in("dot", TreeView::default());
    assert!(graph.ends_with("  n0 -> n1 [label=\"0B2W\"];\n  n1 [label=\"2 1\\n1 code\"];\n}\n"), "{graph}");
}

#[test]
fn three_guesses_of_the_classic_tree_fit_a_page_in_the_notation_of_its_reader() {
    let view = TreeView { notation: "ABCDEF".parse().unwrap(), depth: Some(3) };
    let page = minimax(repeats(4, 6)).text_in("txt", view);
    assert!(page.lines().count() <= 60 && page.lines().all(|line| line.len() <= 80), "{page}");
    assert!(
        page.contains("\nAABB  (1296 codes)\n  0B0W: CCDE  (256 codes)\n    0B0W: FFFF  0B1W: "),
        "{page}"
    );
    let graph = minimax(repeats(4, 6)).text_in("dot", TreeView { depth: Some(2), ..view });
    assert_eq!(graph.matches("->").count(), 12);
}

#[test]
fn a_fault_is_named_with_the_answers_that_lead_to_it() {
    let below = |node: &str| with_root(&format!(r#"{{"guess": [1, 2], "next": {{"0B2W": {node}}}}}"#));
    let good = below(r#"{"guess": [2, 1]}"#);
    assert_eq!(Tree::read(good.as_bytes()).unwrap(), minimax(distinct(2, 2)));
    let endless = r#"{"guess": [1, 2], "next": {"0B2W": "#.repeat(10_000) + "{}" + &"}}".repeat(10_000);
    for (text, expected) in [
        (good[..good.len() - 6].to_owned(), "the file is cut off"),
        (good.replace("\"k\": 2", "\"k\": 3"), "at the root: there is no branch for 0B1W"),
        (good.replace("\"n\": 2", "\"n\": 16").replace("\"k\": 2", "\"k\": 16"), "a decision tree"),
        (good.replace("\"root\"", "\"after\": \"1 3\", \"root\""), "after: turn 1, `1 3`"),
        (good.replace("\"format\": 1", "\"format\": 2"), "a release that knows format 2"),
        (below(r#"{"guess": [2, 2]}"#), "after 0B2W: the guess is illegal: colour 2 is repeated"),
        (below(r#"{"guess": [2, 300]}"#), "after 0B2W: the guess is illegal: 300 is no colour"),
        (below(r#"{"guess": [1, 2]}"#), "after 0B2W: there is no branch for 0B2W, which the secret 2 1"),
        (below(r#"{"guess": [2, 1], "next": {"2B0W": {"guess": [1, 2]}}}"#), "the branch 2B0W; remove it"),
        (with_root(r#"{"guess": [1, 2]}"#), "at the root: there is no branch for 0B2W"),
        (with_root(&endless), "more than 100 guesses deep"),
        (format!("{{\"notes\": {}", "[".repeat(100_000)), "the file is cut off"),
        (below(r#"{"guess": [2, 1], "guess": [2, 1]}"#), "after 0B2W: duplicate field `guess`"),
        (below(r#"{"guess": [2, 1]}, "0 2": {"guess": [2, 1]}"#), "the branch 0B2W; remove it"),
        (below(r#"{"guess": "2 1"}"#), "after 0B2W: invalid type"),
        (below(r#"{"guess": [2, 1], "next": {"x": {}}}"#), "after 0B2W: `x` is not an answer"),
        ("n,k".to_owned(), "cannot read a tree"),
    ] {
        assert!(refusal(&text).contains(expected), "{}", refusal(&text));
    }
}
