//! `mmlab plot`

use std::fs;

use crate::support::Lab;

/// A name that is markup in LaTeX, HTML and SVG.
pub const MARKUP: &str = r"a_b & <i>50%</i> \input{x}";

/// One proven price of nothing, one of 4/72 turns, one bounded and one open.
pub const OPTIMA: &str = "n,k,variant,objective,pool,lower_bound,best,proven
2,3,distinct,turns,allowed,13,13,true
2,3,distinct,turns,any,13,13,true
2,9,distinct,turns,allowed,336,336,true
2,9,distinct,turns,any,332,332,true
2,10,distinct,turns,allowed,470,490,false
2,10,distinct,turns,any,440,460,false
3,10,distinct,turns,allowed,3500,3700,false
3,10,distinct,turns,any,3400,3600,false
";

fn files(lab: &Lab, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(lab.path(folder)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    names
}

/// The texts of a chart, with `|` between them.
fn labels(lab: &Lab, chart: &str) -> String {
    let svg = lab.read(&format!("charts/{chart}.svg"));
    let texts = svg.split("<text ").skip(1).filter_map(|element| element.lines().nth(1));
    texts.map(|text| format!("{text}|")).collect()
}

#[track_caller]
fn assert_shows(lab: &Lab, chart: &str, texts: &[&str]) {
    let labels = labels(lab, chart);
    for text in texts {
        assert!(labels.contains(text), "{chart} lacks {text}: {labels}");
    }
}

#[test]
fn every_maker_and_measure_gets_its_charts() {
    let lab = Lab::new();
    lab.ok("eval -n 2..3 -k 4..5 --breakers minimax:allowed,minimax:any --out summary.csv");
    lab.ok("plot summary.csv --out charts --format svg --cells 3x4");
    let drawn = files(&lab, "charts");
    let mut expected = Vec::from(
        ["gap-minimax-worst-case-random", "time-3x4-random", "behind-turns-random"].map(String::from),
    );
    for maker in ["adversary", "random"] {
        expected.extend(["distribution", "ranking"].map(|stem| format!("{stem}-3x4-{maker}")));
        for it in ["known-after", "turns"] {
            let stems = [
                format!("{it}-by-k"),
                format!("{it}-by-n"),
                format!("best-{it}-by-k"),
                format!("gap-minimax-{it}"),
            ];
            expected.extend(stems.map(|stem| format!("{stem}-{maker}")));
        }
    }
    for name in expected {
        assert!(drawn.contains(&format!("{name}.svg")), "{name} is not among {drawn:?}");
    }
    assert_shows(&lab, "known-after-by-n-adversary", &["|K = 4|", "|K = 5|"]);
}

#[test]
fn a_map_prints_the_gaps() {
    let lab = Lab::new();
    lab.ok("eval -n 3..4 -k 6 --breakers minimax:allowed,minimax:any --out summary.csv");
    lab.ok("plot summary.csv --out charts --format svg");
    // 4x6 totals 1470 against 1490, over 360 secrets.
    assert_shows(&lab, "gap-minimax-turns-random", &["|−0.056|"]);
}

#[test]
fn exact_rows_are_preferred_to_samples() {
    let lab = Lab::new();
    lab.ok("sweep -n 4 -k 6 --makers random --breakers minimax:allowed --games 20 --out games.csv");
    lab.ok("plot games.csv --out charts --format svg");
    assert!(!labels(&lab, "turns-by-k-random").contains("4.083"));
    lab.ok("eval -n 4 -k 6 --breakers minimax:allowed --out summary.csv");
    lab.ok("plot games.csv summary.csv --out charts --format svg --force");
    assert_shows(&lab, "turns-by-k-random", &["4.083"]);
}

#[test]
fn a_tile_has_the_best_figure_that_is_known() {
    let lab = Lab::new();
    lab.write("optimum.csv", OPTIMA);
    lab.ok("plot optimum.csv --out charts --format svg");
    assert_shows(&lab, "price-turns", &["|0|", "|0.056|", "|≥0.111|", "|?|"]);
    // The rule's totals at 2x10 are 483 and 451, over 90 secrets.
    lab.ok("eval -n 2 -k 10 --breakers entropy:allowed,entropy:any --out summary.csv");
    lab.ok("plot optimum.csv summary.csv --out charts --format svg --force");
    assert_shows(&lab, "price-turns", &["|0.356|"]);
    assert!(!labels(&lab, "price-turns").contains('≥'));
}

#[test]
fn one_point_draws_in_every_format_and_a_name_stays_text() {
    let lab = Lab::new();
    lab.write("games.csv", format!("n,k,breaker,turns\n4,6,{MARKUP},5\n"));
    lab.ok("plot games.csv --out charts");
    assert_shows(&lab, "turns-by-k-random", &[r"|a_b &amp; &lt;i&gt;50%&lt;/i&gt; \input{x}: 5.000|"]);
    for (extension, start) in [("png", &b"\x89PNG"[..]), ("pdf", b"%PDF")] {
        let bytes = fs::read(lab.path(&format!("charts/turns-by-k-random.{extension}"))).unwrap();
        assert!(bytes.starts_with(start), "{extension}");
    }
}

#[test]
fn a_refusal_names_its_cause_and_changes_nothing() {
    let lab = Lab::new();
    lab.write("games.csv", "n,k,breaker,turns\n4,6,mine,5\n");
    lab.write("empty.csv", "n,k,breaker,turns\n");
    lab.write("failed.csv", "n,k,breaker,turns,outcome\n4,6,mine,,timeout\n");
    fs::create_dir(lab.path("charts")).unwrap();
    lab.write("charts/turns-by-k-random.pdf", "mine");
    for (arguments, status, cause) in [
        ("games.csv --out charts", 1, "--force"),
        ("games.csv --out charts --force --cells 5x9", 2, "--cells"),
        ("games.csv --out charts --force --format jpg", 2, "--format"),
        ("games.csv --out games.csv --force", 1, "--out"),
        ("games.csv --out -", 2, "--out"),
        ("empty.csv --out charts --force", 1, "no rows"),
        ("failed.csv --out charts --force", 1, "no game was solved"),
    ] {
        let message = lab.fails(&format!("plot {arguments}"), status);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
    assert_eq!(files(&lab, "charts"), ["turns-by-k-random.pdf"]);
    assert_eq!(lab.read("charts/turns-by-k-random.pdf"), "mine");
}

/// Exact rows at 2x4 and 2x5, for breakers that are so many turns above 3.
fn breakers_above_three(lab: &Lab, distances: &[f64]) {
    let mut rows = "n,k,maker,breaker,exact,games,mean_turns\n".to_owned();
    for (index, distance) in distances.iter().enumerate() {
        for (k, secrets) in [(4, 12), (5, 20)] {
            rows += &format!("2,{k},every,b{index},true,{secrets},{}\n", 3.0 + distance);
        }
    }
    lab.write("summary.csv", rows);
}

#[test]
fn differences_leave_out_a_breaker_that_would_dwarf_them() {
    let lab = Lab::new();
    breakers_above_three(&lab, &[0.0, 0.02, 0.04, 2.0]);
    lab.ok("plot summary.csv --out charts --format svg");
    assert_shows(&lab, "turns-by-k-random", &["|b3|"]);
    assert_shows(&lab, "behind-turns-random", &["|0.040|", "|b2|", "b3"]);
    assert!(!labels(&lab, "behind-turns-random").contains("|b3|"));
}

#[test]
fn no_panel_has_one_dot_and_wasteful_guessing_sets_no_scale() {
    let lab = Lab::new();
    lab.ok("eval -n 3..5 -k 3..5 --breakers knuth,random:any --out summary.csv");
    lab.ok("plot summary.csv --out charts --format svg");
    let labels = labels(&lab, "turns-by-k-random");
    assert!(labels.contains("|N = 4|") && !labels.contains("|N = 5|"), "{labels}");
    assert!(!labels.contains("|random"), "{labels}");
}

/// The memory that drawing takes follows the size of the pictures.
#[test]
fn thousands_of_breakers_give_small_charts_of_the_best() {
    let lab = Lab::new();
    breakers_above_three(&lab, &Vec::from_iter((0..3000).map(|index| f64::from(2999 - index) / 3000.0)));
    lab.ok("plot summary.csv --out charts --format svg");
    for name in files(&lab, "charts") {
        assert!(lab.read(&format!("charts/{name}")).len() < 200_000, "{name}");
    }
    assert_shows(&lab, "turns-by-k-random", &["|b2999|"]);
}

#[test]
fn a_run_draws_a_dozen_charts_that_plot_draws_too() {
    let lab = Lab::new();
    lab.ok("run -n 2..3 -k 4..5 --games 10 --measure known-after --out run");
    lab.ok("plot run/games.csv run/summary.csv run/optimum.csv --out charts --format svg");
    let mut drawn = files(&lab, "run/charts");
    drawn.retain(|name| name.ends_with(".svg"));
    assert_eq!(drawn.len(), 12, "{drawn:?}");
    assert!(
        drawn.iter().all(|name| files(&lab, "charts").contains(name) && !name.contains("turns")),
        "{drawn:?}"
    );
}

#[test]
fn the_index_links_every_chart_and_starts_with_the_answer() {
    let lab = Lab::new();
    lab.write("optimum.csv", OPTIMA);
    lab.ok("eval -n 2 -k 3..4 --breakers knuth,first --out summary.csv");
    lab.ok("plot optimum.csv summary.csv --out charts --format svg --lang nl");
    let index = lab.read("charts/index.html");
    let mut pictures: Vec<&str> =
        index.split("<img src=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    assert_eq!(pictures[..2], ["price-turns.svg", "price-turns-curves.svg"]);
    pictures.push("index.html");
    pictures.sort();
    assert_eq!(pictures, files(&lab, "charts"));
    assert_shows(&lab, "price-turns", &["|0,056|", "|kleuren K|"]);
}

#[test]
fn one_chosen_chart_has_the_chosen_rows_and_words() {
    let lab = Lab::new();
    lab.ok("eval -n 2..3 -k 3..6 --breakers knuth,first,entropy --out summary.csv");
    let words = "--title 'My <title>' --x-label across --y-label up";
    lab.ok(&format!("plot summary.csv -n 3 --breakers henk-slim,first --chart turns-by-k-random {words} --out charts/mine.svg"));
    assert_shows(&lab, "mine", &["My &lt;title&gt;|", "|across|", "|up|", "|minimax", "|N = 3|"]);
    assert!(!labels(&lab, "mine").contains("entropy") && !labels(&lab, "mine").contains("N = 2"));
    lab.ok("plot summary.csv --chart distribution-2x4-random --out charts/small.png");
    assert_eq!(files(&lab, "charts"), ["mine.svg", "small.png"]);
    for (arguments, status, cause) in [
        ("--chart turns-by-k-randon --out a.svg", 2, "did you mean `turns-by-k-random`?"),
        ("--chart turns-by-k-random --out a.jpg", 2, ".svg, .png or .pdf"),
        ("--chart turns-by-k-random --out charts/mine.svg", 1, "--force"),
        ("--title mine --out all", 2, "--chart"),
    ] {
        let message = lab.fails(&format!("plot summary.csv {arguments}"), status);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn the_optima_of_one_pool_make_a_line() {
    let lab = Lab::new();
    lab.ok("solve -n 2 -k 3..5 --pool any --out optima.csv");
    lab.ok("plot optima.csv --format svg --out charts");
    assert_eq!(files(&lab, "charts"), ["index.html", "turns-by-k-random.svg"]);
    let chart = lab.read("charts/turns-by-k-random.svg");
    assert!(
        chart.contains("perfect (any code) needs 2.17 to ") && !chart.contains("allowed only"),
        "{chart}"
    );
}
