//! An analysis in words.

use std::cmp::Reverse;

use itertools::Itertools;

use super::board::Board;
use crate::Watch;
use crate::code::{Cell, Code, Notation};
use crate::game::{Move, Sampler, Start};
use crate::order::{sorted_by, sorted_by_key};
use crate::rows::{AnalysisRow, Format, Table, Value};
use crate::search::{BestGuess, FEW_CODES, Grade, PlayedGuess};
use crate::stats::Accuracies;
use crate::text::{counted, excerpt};

/// The most parts of a split that are listed.
const LISTED_PARTS: usize = 14;

/// A paragraph for each turn of a game, and then its loss in all. `moves` has what each turn told.
pub(crate) fn commentary(
    cell: Cell,
    notation: Notation,
    moves: &[Option<Move>],
    rows: &[AnalysisRow],
) -> String {
    let board = Board { cell, notation };
    let mut paragraphs: Vec<String> = Vec::new();
    match rows.first().map(|row| row.grade.turn) {
        None if cell.is_large() => paragraphs.push(
            "Too many codes are left to grade any turn; `hint` in `mmlab play` suggests a guess.".into(),
        ),
        Some(turn @ 2..) => {
            paragraphs.push(format!("Before turn {turn}, too many codes were left to grade a guess."))
        }
        _ => {}
    }
    for AnalysisRow { grade, illegal, .. } in rows {
        let position =
            Start { moves: moves[..grade.turn - 1].iter().flatten().copied().collect(), next_guess: None };
        let illegal = illegal.as_ref().map(|illegal| illegal.text.as_str());
        paragraphs.push(Comment { board, grade, illegal, codes: allowed_codes(cell, &position) }.paragraph());
    }
    let losses: Vec<f64> = rows.iter().filter_map(AnalysisRow::loss).collect();
    if !losses.is_empty() {
        paragraphs.push(format!(
            "Best guesses: {} of {}. Expected loss against perfect play: {:.3} turns.",
            losses.iter().filter(|&&loss| loss == 0.0).count(),
            losses.len(),
            losses.iter().sum::<f64>()
        ));
    }
    if rows.iter().any(|row| !row.grade.proven) {
        let caveat = if cell.is_large() && rows.iter().all(|row| row.grade.allowed_proven) {
            "The figures for `allowed only` are proven. Others that are marked are the best that were found."
        } else {
            "Where the time ran out, a figure is the best that was found, and not proven."
        };
        paragraphs.push(caveat.into());
    }
    paragraphs.iter().map(|paragraph| format!("{paragraph}\n")).join("\n")
}

/// Those of a position that has been graded.
fn allowed_codes(cell: Cell, position: &Start) -> Vec<Code> {
    if !cell.is_large() {
        return position.allowed(cell);
    }
    let sample = Sampler::quick(cell, &position.moves, FEW_CODES, &Watch::default());
    sample.ok().flatten().map(|sample| sample.codes).unwrap_or_default()
}

/// What there is to say about one turn.
struct Comment<'a> {
    board: Board,
    grade: &'a Grade,
    /// The guess as it was logged, if it was illegal.
    illegal: Option<&'a str>,
    codes: Vec<Code>,
}

impl Comment<'_> {
    fn paragraph(&self) -> String {
        let Grade { turn, codes, played, best_allowed, best_any, proven, .. } = *self.grade;
        let verdict = match (played, self.illegal) {
            (Some(played), _) => self.verdict(played),
            (None, Some(guess)) => format!("`{}` is illegal, and loses the whole turn", excerpt(guess)),
            (None, None) => "still to be played".to_owned(),
        };
        let mark = if proven { "" } else { " (not proven)" };
        let mut lines = vec![format!("Turn {turn}, {} left: {verdict}{mark}.", counted(codes, "code"))];
        if let Some(played) = played {
            if codes == 1 && played.allowed {
                return lines.concat();
            }
            lines.push(self.line("played", BestGuess { guess: played.guess, total: played.total }));
        }
        if played.is_none_or(|played| played.total > best_any.total) {
            lines.push(self.line("best", best_any));
        }
        if !self.codes.contains(&best_any.guess) || (self.board.cell.is_large() && !proven) {
            lines.push(self.line("allowed only", best_allowed));
        }
        lines.join("\n")
    }

    fn verdict(&self, played: PlayedGuess) -> String {
        let answer = match played.answer {
            Some(answer) if answer == self.board.cell.hit() => " hits the secret, and".to_owned(),
            Some(answer) => format!(" gets {answer}, and"),
            None => String::new(),
        };
        let quality = match self.grade.loss() {
            Some(loss) if loss >= 0.0005 => format!("loses {loss:.3} turns"),
            Some(loss) if loss > 0.0 => "loses under 0.001 turns".to_owned(),
            _ => "is a best guess".to_owned(),
        };
        format!("{}{answer} {quality}", self.board.code(played.guess))
    }

    /// A guess, with the turns that are expected from it on, and how it splits the codes.
    fn line(&self, label: &str, BestGuess { guess, total }: BestGuess) -> String {
        let notation = self.board.notation;
        let Grade { played, best_allowed, best_any, .. } = self.grade;
        let shown = [best_allowed.guess, best_any.guess].into_iter().chain(played.map(|played| played.guess));
        let widest = shown.map(|code| notation.write(code).len()).max().unwrap_or_default();
        let padding = " ".repeat(widest - notation.write(guess).len());
        format!(
            "  {label:<12}  {}{padding}  {}  {:.3} turns to go  parts {}",
            self.board.code(guess),
            if self.codes.contains(&guess) { "allowed" } else { "outside" },
            total as f64 / self.codes.len() as f64,
            self.part_sizes(guess)
        )
    }

    /// The largest first.
    fn part_sizes(&self, guess: Code) -> String {
        let sizes = self.board.cell.rules().feedback.parts(guess, &self.codes);
        let largest_first = sorted_by_key(sizes.iter().map(|&(_, size)| size), |&size| Reverse(size));
        let listed = largest_first.iter().take(LISTED_PARTS).join(" ");
        if sizes.len() > LISTED_PARTS { format!("{listed} … ({} in all)", sizes.len()) } else { listed }
    }
}

/// A row for each breaker and cell, the most accurate of a cell first.
pub(crate) fn accuracy_table(accuracies: &Accuracies) -> String {
    let ranked = sorted_by(accuracies, |(a, of_a), (b, of_b)| {
        a.0.cmp(&b.0).then(of_a.mean_loss().total_cmp(&of_b.mean_loss()))
    });
    let rows = ranked.into_iter().map(|((cell, breaker), accuracy)| {
        let if_graded = |figure| if accuracy.games > 0 { Value::Number(figure) } else { Value::Empty };
        vec![
            Value::text(cell),
            breaker.as_ref().map_or(Value::Empty, Value::text),
            Value::Count(accuracy.games),
            Value::Count(accuracy.guesses),
            if_graded(format!("{:.4}", accuracy.mean_loss())),
            if_graded(format!("{:.1}%", 100.0 * accuracy.share_of_best())),
            Value::Count(accuracy.outside_guesses),
            Value::unless_zero(accuracy.illegal_guesses),
            Value::unless_zero(accuracy.unproven_guesses),
            Value::unless_zero(accuracy.contradictory_games),
        ]
    });
    let header = [
        "cell",
        "breaker",
        "games",
        "guesses",
        "mean loss per game",
        "best guesses",
        "outside",
        "illegal",
        "not proven",
        "games not graded",
    ];
    Table::new(header, rows).without_empty_columns().render(Format::Table)
}
