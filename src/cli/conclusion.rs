//! What `run` prints when it has finished.

use std::path::{Path, PathBuf};

use crate::Result;
use crate::code::Notation;
use crate::game::Measure;
use crate::plan::Plan;
use crate::report::{render_leaderboards, render_verdict};
use crate::rows::{Format, SummaryRow};
use crate::stats::{Evidence, Leaderboard};

/// With more cells than this, the terminal gets the leaderboard of one.
const FEW_CELLS: usize = 3;

/// More bots than this share one hint.
const FEW_BOTS: usize = 2;

/// What an experiment leaves.
pub(super) struct Results {
    pub evidence: Evidence,
    /// The files of rows: games, summary, and any optima and positions.
    pub data: Vec<PathBuf>,
    /// The index of the charts, and the two reports.
    pub documents: Vec<PathBuf>,
    /// An error if a bot was retired.
    pub bots: Result<()>,
}

/// The leaderboard, the verdict and the paths.
pub(super) fn conclusion(
    Results { evidence, data, documents, .. }: &Results,
    plan: &Plan,
    measure: Measure,
) -> Result<String> {
    let boards = boards_to_show(evidence.leaderboards(measure));
    let comparison = comparison(plan, &boards, data).unwrap_or_default();
    let boards = render_leaderboards(&boards, Format::Table, Notation::Colours, super::advice::worded);
    let files: Vec<String> = data.iter().map(|path| quoted(path)).collect();
    let paths: Vec<String> =
        data.iter().chain(documents).map(|path| format!("  {}\n", path.display())).collect();
    Ok(format!(
        "{boards}\nEvery cell and maker: mmlab summary --leaderboard {}\n{comparison}\n{}\nWrote:\n{}",
        files.join(" "),
        render_verdict(evidence, measure, &documents[1].display().to_string())?,
        paths.concat()
    ))
}

/// The command that tests the bots against the best of the other breakers.
fn comparison(plan: &Plan, boards: &[Leaderboard], data: &[PathBuf]) -> Option<String> {
    let bots = plan.bots();
    let rows = || boards.iter().take(1).flat_map(|board| &board.places).map(|place| &place.summary.row);
    let is_bot = |row: &&SummaryRow| bots.find(&row.pairing.breaker).is_some();
    let rival = &rows().find(|row| !is_bot(row))?.pairing.breaker;
    // Only the summary knows that a bot proved deterministic.
    let has_exact_bot = rows().filter(is_bot).any(|row| row.exact);
    let files: Vec<String> =
        data.iter().take(if has_exact_bot { 2 } else { 1 }).map(|path| quoted(path)).collect();
    let line =
        |players: String| format!("Test the difference: mmlab compare {} {players}\n", files.join(" "));
    if bots.commands.len() > FEW_BOTS {
        return Some(line(format!("--against {}", shell_words::quote(rival))));
    }
    let pairs = bots.commands.iter().map(|bot| format!("{},{rival}", bot.name()));
    Some(pairs.map(|pair| line(format!("--breakers {}", shell_words::quote(&pair)))).collect())
}

/// One board for each of a few cells; of many, that of the largest in which all breakers played.
fn boards_to_show(mut boards: Vec<Leaderboard>) -> Vec<Leaderboard> {
    // Uniform secrets come first, so the adversary's board stays only for a bot that met no other maker.
    boards.dedup_by(|later, first| later.cell == first.cell && later.places.len() <= first.places.len());
    if boards.len() <= FEW_CELLS {
        return boards;
    }
    boards.into_iter().max_by_key(|board| (board.places.len(), board.cell.size())).into_iter().collect()
}

pub(super) fn quoted(path: &Path) -> String {
    shell_words::quote(&path.to_string_lossy()).into_owned()
}
