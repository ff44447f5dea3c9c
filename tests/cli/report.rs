//! `mmlab report`. That LaTeX compiles it and a browser shows it is checked by `.ci/report`.

use crate::plot::{MARKUP, OPTIMA};
use crate::support::Lab;

/// Writes a report, and returns its HTML and LaTeX.
fn report(lab: &Lab, arguments: &str) -> [String; 2] {
    lab.ok(&format!("report {arguments} --out report --force"));
    ["report/report.html", "report/report.tex"].map(|name| lab.read(name))
}

#[track_caller]
fn assert_holds(document: &str, texts: &[&str]) {
    for text in texts {
        assert!(document.contains(text), "the report lacks: {text}");
    }
}

fn figures(latex: &str) -> Vec<&str> {
    latex.lines().filter_map(|line| line.strip_prefix("\\chart{")?.strip_suffix('}')).collect()
}

/// The text of the box that the report opens with.
fn answer(html: &str) -> &str {
    let (before, rest) = html.split_once("<p class=\"answer\">").unwrap();
    assert!(!before.contains("<h2"));
    rest.split_once("</p>").unwrap().0
}

#[test]
fn both_languages_have_the_same_sections_and_figures() {
    let lab = Lab::new();
    let shuffles = [1, 2].map(|order| format!("minimax:allowed:shuffle-{order},minimax:any:shuffle-{order}"));
    lab.ok("sweep -n 2..3 -k 5..6 --games 30 --out games.csv");
    lab.ok(&format!(
        "eval -n 2..3 -k 5..6 --breakers minimax:allowed,knuth,{} --out summary.csv",
        shuffles.join(",")
    ));
    lab.write("optimum.csv", OPTIMA);
    lab.ok("solve -n 3 -k 5 --out solved.csv");
    lab.write("hours.csv", "person,week,hours\nA,10,1.5\nB,9,2\nA,10,1\n");
    let inputs = "games.csv summary.csv optimum.csv solved.csv --hours hours.csv --author A --author B";
    let mut counts = Vec::new();
    for length in ["", "--full"] {
        let [html, english] = report(&lab, &format!("{inputs} {length}"));
        let [_, dutch] = report(&lab, &format!("{inputs} {length} --lang nl"));
        assert_eq!(figures(&english), figures(&dutch));
        assert_eq!(english.matches("\\section").count(), dutch.matches("\\section").count());
        assert!(figures(&english).iter().all(|figure| lab.path("report").join(figure).is_file()));
        assert_eq!(html.matches("<svg xmlns").count(), 2 * figures(&english).len());
        let first = ["best-turns-by-k-random", "best-turns-by-n-random", "four-pairs-turns-by-k"];
        assert_eq!(figures(&english)[..3], first.map(|name| format!("figures/{name}.pdf")));
        assert_holds(&english, &["9 & 0 & 2 & 2 \\\\\n10 & 2.5 & 0 & 2.5 \\\\"]);
        assert_holds(&dutch, &["10 & 2,5 &", "figuur~1"]);
        assert!(!html.contains("--games") && !html.contains("games.csv"), "no command line is shown");
        counts.push(figures(&english).len());
    }
    assert!(counts[0] < counts[1]);
}

/// At 2x8 the optimal totals are 246 and 238 turns over 56 secrets, and differ by 32 until the code is known.
#[test]
fn the_report_opens_with_all_three_prices_and_leads_with_the_chosen_one() {
    let lab = Lab::new();
    lab.ok("solve -n 2 -k 7..8 --objective turns,known-after,worst-case --out optimum.csv");
    for (measure, in_order) in
        [("turns", ["0.143", "0.571", " 2 "]), ("known-after", ["0.571", "0.143", " 2 "])]
    {
        let [html, latex] = report(&lab, &format!("optimum.csv --measure {measure}"));
        let verdict = lab.ok(&format!("summary optimum.csv --verdict --measure {measure}"));
        for text in [answer(&html), &verdict] {
            let places = in_order.map(|figure| text.rfind(figure).expect(figure));
            assert!(places.is_sorted(), "{text}");
        }
        assert_eq!(answer(&html).matches(".\n").count() + answer(&html).matches(".<").count(), 2);
        assert_eq!(figures(&latex)[0], format!("figures/best-{measure}-by-k-random.pdf"));
    }
}

#[test]
fn an_estimate_comes_with_its_error_on_the_solved_cells() {
    let lab = Lab::new();
    lab.ok("solve -n 3 -k 7 --out optimum.csv");
    lab.ok("eval -n 3 -k 7..8 --breakers entropy:allowed,entropy:any --out summary.csv");
    // At 3x7 the price is 10 turns over 210 secrets, and the rule's gap is 3.
    assert_holds(&report(&lab, "optimum.csv summary.csv")[0], &["0.033"]);
}

#[test]
fn a_search_that_was_cut_short_shows_its_bounds() {
    let lab = Lab::new();
    let rows = [
        "n,k,objective,pool,lower_bound,best",
        "2,10,turns,allowed,480,490",
        "2,10,turns,any,440,451",
        "2,10,worst-case,allowed,7,9",
        "2,10,worst-case,any,6,7",
    ];
    lab.write("optimum.csv", rows.join("\n"));
    lab.ok("eval -n 2 -k 9..10 --breakers entropy:allowed,entropy:any --out summary.csv");
    // Over 90 secrets, the bounds are 29 and 50 turns, and the rule's gap is 32.
    let [html, latex] = report(&lab, "optimum.csv summary.csv --full");
    assert_holds(&html, &["0.322 to 0.556 (0.36)", "0 to 3", "0–3"]);
    assert_holds(&latex, &["0.322 to 0.556 (0.36)"]);
}

#[test]
fn a_line_of_any_length_and_a_double_quote_stay_text_for_latex() {
    let lab = Lab::new();
    lab.write("games.csv", "n,k,breaker,turns\n2,3,mine,2\n");
    lab.write("one-line.js", "f(\"a\", 1);".repeat(30_000));
    let [_, latex] = report(&lab, "games.csv --lang nl --appendix one-line.js --title '\"enige\" titel'");
    assert!(latex.lines().all(|line| line.len() < 20_000) && !latex.contains('"'));
    assert_eq!(latex.matches(';').count() / 100, 300);
}

#[test]
fn the_personal_parts_are_the_users_own() {
    let lab = Lab::new();
    lab.write("games.csv", "n,k,breaker,turns\n2,3,mine,2\n");
    lab.write("main.cc", "int main() {\n\treturn 0; // \\end{document} </pre>\n}\n");
    let parts = "--date 'last Monday' --description 'It *plays*.\n\n# Twice.' --fault '1. It is slow.' --appendix main.cc";
    let [html, latex] = report(&lab, &format!("games.csv {parts} --title 'Tiếng Việt'"));
    assert_holds(
        &html,
        &[
            ">last Monday<",
            "<p>It *plays*.</p>\n<p># Twice.</p>",
            "<li>1. It is slow.</li>",
            "Appendix: main.cc",
        ],
    );
    assert_holds(&latex, &["Tiếng Việt", "{1EBF}{\\drawn", r"\listed{2}{\ \ \ \ return\ 0;"]);
    assert_eq!([latex.matches(r"\end{document}").count(), html.matches("</pre>").count()], [1, 1]);
}

#[test]
fn an_appendix_is_decoded_as_other_files_are() {
    let lab = Lab::new();
    lab.write("games.csv", "n,k,breaker,turns\n2,3,mine,2\n");
    lab.write("western.cc", b"// by Zo\xEB\n");
    lab.write(
        "wide.cc",
        Vec::from_iter("\u{FEFF}// by Ren\u{E9}\n".encode_utf16().flat_map(u16::to_le_bytes)),
    );
    let [html, _] = report(&lab, "games.csv --appendix western.cc --appendix wide.cc");
    assert_holds(&html, &["by Zoë", "by René"]);

    lab.write("long.cc", "x\n".repeat(600_000));
    assert!(lab.fails("report games.csv --appendix long.cc --out long", 1).contains("1 MiB"));
}

#[test]
fn the_answer_follows_the_data() {
    let lab = Lab::new();
    for (players, english, dutch) in [
        ("-n 4 -k 6 --breakers minimax:allowed,minimax:any", "Yes", "Ja"),
        ("-n 2 -k 9 --breakers minimax:allowed,minimax:any", "No", "Nee"),
        ("-n 4 -k 6 --breakers minimax:any", "These data cannot", "Deze gegevens"),
    ] {
        lab.ok(&format!("eval {players} --out summary.csv --force"));
        for (language, start) in [("en", english), ("nl", dutch)] {
            let [html, _] = report(&lab, &format!("summary.csv --lang {language}"));
            assert!(answer(&html).starts_with(&format!("<strong>{start}")), "{}", answer(&html));
        }
    }
}

#[test]
fn the_leaderboard_ranks_failures_last() {
    let lab = Lab::new();
    let games = "2,3,lucky,1,solved\n2,3,lucky,,timeout\n2,3,steady,3,solved\n2,3,steady,3,solved\n";
    lab.write("games.csv", format!("n,k,breaker,turns,outcome\n{games}"));
    lab.write("optimum.csv", OPTIMA);
    let [_, latex] = report(&lab, "games.csv optimum.csv --full");
    // The optimum is 13/6 turns.
    assert_holds(&latex, &["1 & \\texttt{steady} & 3.0000", "+0.8333", "2 & \\texttt{lucky} & 1.0000"]);
}

#[test]
fn a_ranking_shows_no_game_longer_than_its_worst() {
    let lab = Lab::new();
    lab.ok("eval -n 4 -k 7 --breakers random --replicates 2 --out trees.csv");
    lab.ok("sweep -n 4 -k 7 --makers random --breakers random --games 30000 --out games.csv");
    let worst = |files: &str| {
        let table = lab.ok(&format!("summary {files} --leaderboard --format table"));
        table.split_whitespace().skip_while(|&word| word != "trees").nth(1).unwrap().to_owned()
    };
    assert_eq!([worst("trees.csv"), worst("trees.csv games.csv")], ["7", "8"]);
}

#[test]
fn both_variants_are_reported_apart() {
    let lab = Lab::new();
    lab.ok("eval -n 2 -k 3..5 --breakers knuth --out distinct.csv");
    lab.ok("eval -n 2 -k 3..4 --repeats --breakers knuth --out repeats.csv");
    let [_, latex] = report(&lab, "distinct.csv repeats.csv");
    assert_holds(&latex, &["turns-by-k-random.pdf", "turns-by-k-random-repeats.pdf"]);
}

#[test]
fn cells_that_were_left_out_are_named() {
    let lab = Lab::new();
    lab.ok("eval -n 2..4 -k 4..5 --max-codes 100 --breakers knuth --out summary.csv");
    let [html, _] = report(&lab, "summary.csv");
    assert_holds(&html, &["100 codes"]);
    lab.write("theirs.csv", "n,k,breaker,turns\n2,4,a,3\n2,5,a,3\n3,4,a,3\n");
    assert_holds(&report(&lab, "theirs.csv")[0], &["3×5"]);
}

#[test]
fn one_game_gives_a_small_report_without_the_personal_parts() {
    let lab = Lab::new();
    lab.write("games.csv", "n,k,breaker,turns\n2,3,mine,2\n");
    let [html, latex] = report(&lab, "games.csv");
    assert_eq!(figures(&latex).len(), 1);
    assert!(html.contains("2×3") && !html.contains("class=\"author\""));
}

#[test]
fn names_stay_text() {
    let lab = Lab::new();
    lab.write(
        "games.csv",
        format!("n,k,maker,breaker,turns\n2,3,{MARKUP},{MARKUP},2\n2,4,{MARKUP},=1+1,3\n"),
    );
    lab.write("hours.csv", format!("person,week,hours\n{MARKUP},{MARKUP},1\n"));
    let [html, latex] =
        report(&lab, &format!("games.csv --hours hours.csv --title '{MARKUP}' --author \"Zoë O'Neil\""));
    assert!(!html.contains("<i>") && !latex.contains("\\input") && !latex.contains("50%"));
    assert_holds(
        &html,
        &[r"<h1>a_b &amp; &lt;i&gt;50%&lt;&#x2f;i&gt; \input{x}</h1>", "Zoë O&#x27;Neil", "=1+1"],
    );
    assert_holds(&latex, &[r"a\_b \& \textless{}i", r"\textbackslash{}input\{x\}", "Zoë O'Neil"]);
}

#[test]
fn a_refusal_names_its_cause_and_writes_nothing() {
    let lab = Lab::new();
    lab.write("games.csv", "n,k,breaker,turns\n2,3,mine,2\n");
    lab.write("empty.csv", "n,k,breaker,turns\n");
    lab.write("hours.csv", "person,week,hours\nA,1,many\n");
    lab.write("report.tex", "mine");
    for (arguments, status, cause) in [
        ("games.csv", 1, "--force"),
        ("empty.csv --force", 1, "no rows"),
        ("games.csv --force --hours hours.csv", 1, "--hours"),
        ("games.csv --force --appendix missing.cc", 1, "--appendix"),
        ("games.csv --force --lang fr", 2, "en, nl"),
    ] {
        let message = lab.fails(&format!("report {arguments} --out ."), status);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
    assert!(lab.read("report.tex") == "mine" && !lab.path("report.html").exists());
}

#[test]
fn one_folder_has_one_writer() {
    let lab = Lab::new();
    lab.write("games.csv", "n,k,breaker,turns\n2,3,mine,2\n");
    let other_writer = std::fs::File::create(lab.path("..mmlab-checksums.lock")).unwrap();
    other_writer.lock().unwrap();
    for command in ["report", "plot"] {
        assert!(lab.fails(&format!("{command} games.csv --out . --force"), 1).contains("another process"));
    }
    assert_eq!(lab.path("").read_dir().unwrap().count(), 2);
}

#[test]
fn the_parts_of_an_opening_prove_a_cost() {
    let lab = Lab::new();
    let solve = "solve -n 7 -k 8 --after '1 2 3 4 5 6 7:6B0W'";
    lab.ok(&format!("{solve} --out positions.csv"));
    lab.ok(&format!("{solve} --turn-cap 3 --out capped.csv"));
    // Seven codes take 28 turns with allowed guesses and 18 with any, in a cell of 40,320 codes.
    assert_holds(&lab.ok("summary positions.csv capped.csv --verdict"), &["No.", "at least 0.0002"]);
    assert_holds(&report(&lab, "positions.csv capped.csv --full")[1], &["& 7 & 28 & 18"]);
}

#[test]
fn a_report_on_the_two_henks_calls_them_so_and_says_where_the_random_one_wins() {
    let lab = Lab::new();
    lab.ok("sweep -n 4 -k 4,7 --breakers henk-dom,henk-slim --games 1000 --out games.csv");
    let [html, _] = report(&lab, "games.csv");
    // At 4x4 the means are 3.62 and 3.875 turns; at 4x7, 4.49 and 4.42.
    assert!(html.contains("4×4"));
    assert_eq!(html.matches("minimax:any").count(), 1);
}

#[test]
fn the_name_of_a_file_is_refused_as_a_description() {
    let lab = Lab::new();
    lab.write("games.csv", "n,k,breaker,turns\n2,3,mine,2\n");
    lab.write("about us.txt", "Ours.");
    let message = lab.fails("report games.csv -o out --description 'about us.txt'", 2);
    assert!(message.contains("$(cat 'about us.txt')"), "{message}");
}

/// A summary of minimax in both pools at 2x4, with these totals.
fn totals(variant: &str, secrets: u32, [allowed, any]: [u32; 2]) -> String {
    let row = |pool, total| format!("2,4,{variant},every,minimax:{pool},true,{secrets},{total}\n");
    row("allowed", allowed) + &row("any", any)
}

const TOTALS: &str = "n,k,variant,maker,breaker,exact,games,total_turns\n";

#[test]
fn each_variant_has_its_own_rules_in_both_languages() {
    let lab = Lab::new();
    let variants =
        ["distinct", "repeats", "distinct+no-leading-zero", "distinct+free-guesses", "distinct+black-only"];
    for language in ["en", "nl"] {
        let rules = variants.map(|variant| {
            lab.write("games.csv", format!("n,k,variant,breaker,turns\n2,4,{variant},mine,3\n"));
            let [html, _] = report(&lab, &format!("games.csv --lang {language}"));
            html.split("<p>").nth(1).unwrap().to_owned()
        });
        assert!(
            rules.iter().all(|text| rules.iter().filter(|other| *other == text).count() == 1),
            "{rules:?}"
        );
        assert!(!rules[4].contains("white") && !rules[4].contains("wit<"), "{}", rules[4]);
    }
}

#[test]
fn a_cell_with_and_without_free_guesses_gives_the_cost_of_distinct_guesses() {
    let lab = Lab::new();
    lab.write("plain.csv", TOTALS.to_owned() + &totals("distinct", 12, [36, 36]));
    lab.write("free.csv", TOTALS.to_owned() + &totals("distinct+free-guesses", 12, [36, 31]));
    let count = |files| report(&lab, files)[1].matches("0.417").count();
    assert_eq!(count("plain.csv free.csv"), count("free.csv") + 1);
}

#[test]
fn lines_go_on_into_large_cells_and_a_list_has_its_own_table() {
    let lab = Lab::new();
    let mut games = "n,k,variant,maker,breaker,turns\n".to_owned();
    for (n, k, maker) in [(4, 12, "random"), (8, 12, "random"), (16, 12, "random"), (4, 12, "list:birthdays")]
    {
        games +=
            &format!("{n},{k},repeats,{maker},mine,{}\n{n},{k},repeats,{maker},random:allowed,{n}\n", n + 1);
    }
    lab.write("games.csv", games);
    let [html, latex] = report(&lab, "games.csv --full");
    assert!(figures(&latex).contains(&"figures/turns-by-n-random-repeats.pdf"), "{:?}", figures(&latex));
    assert!(figures(&latex).contains(&"figures/turns-by-k-list-birthdays-repeats.pdf"));
    assert_holds(&html, &["17.00", "16×12", "birthdays"]);
}
