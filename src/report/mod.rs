//! Findings into words, tables and charts. All figures come from `stats`, and the prose from `templates/`.
//! Only a rule's own description, in both languages, stands with the rule in `strategy/registry.rs`.

mod chart_files;
mod charts;
mod document;
mod draw;
mod example;
mod facts;
mod hours;
mod language;
mod latex;
mod leaderboard;
mod markdown;
mod pivot;
mod prices;
mod templates;
mod words;

use std::path::{Path, PathBuf};

pub(crate) use chart_files::{ChartChoice, ChartLabels, ChartSet, write_chart, write_charts};
pub(crate) use document::{Date, Listing, ReportOptions, write_report};
pub(crate) use draw::ChartFormat;
pub(crate) use language::Language;
pub(crate) use leaderboard::render_leaderboards;
use minijinja::context;
pub(crate) use pivot::render_pivot;
pub(crate) use prices::render_prices;
pub(crate) use words::options;

use crate::error::failed;
use crate::game::Measure;
use crate::stats::Evidence;
use crate::store::Documents;
use crate::{Result, Watch};
use words::Words;

/// The folder that files go to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OutputFolder<'a> {
    pub folder: &'a Path,
    /// Whether files that exist may be replaced.
    pub replace: bool,
}

impl OutputFolder<'_> {
    /// The sole right to write `paths`. It fails before anything is written if one of them is taken.
    fn lock(self, paths: &[PathBuf], watch: &Watch) -> Result<Documents> {
        Documents::lock(self.folder, paths, self.replace, watch)
    }
}

/// The verdict for a terminal, in at most eight lines. The last sends the reader to `read_more`.
pub(crate) fn render_verdict(evidence: &Evidence, measure: Measure, read_more: &str) -> Result<String> {
    let words = Words::new(evidence, Language::English)?;
    let context = context! { read_more, ..facts::answer(evidence, &words, measure)? };
    // Cells are written as they are typed.
    Ok(words.templates.render("verdict.txt", context)?.replace('×', "x"))
}

fn require_rows(evidence: &Evidence) -> Result<()> {
    if evidence.is_empty() {
        failed!("the files have no rows; make some with `mmlab sweep`, `eval` or `solve`");
    }
    Ok(())
}
