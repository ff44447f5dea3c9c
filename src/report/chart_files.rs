//! Saving charts: all of them with their index page, or a chosen one.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use minijinja::{Value, args, context};
use rayon::prelude::*;

use super::charts::{Charts, Topic};
use super::draw::{Chart, ChartFormat, export};
use super::words::Words;
use super::{Language, OutputFolder, require_rows};
use crate::code::Cell;
use crate::error::failed;
use crate::game::Measure;
use crate::names::unknown;
use crate::stats::Evidence;
use crate::store::{WriteLock, write_whole};
use crate::{Result, Watch};

const INDEX: &str = "index.html";

/// Which charts to draw.
#[derive(Clone, Copy)]
pub(crate) enum ChartChoice<'a> {
    /// The dozen that matter most, on this measure.
    Main(Measure),
    /// These cells get charts of their own; if there are none, a few are chosen.
    All(&'a [Cell]),
}

/// How to draw a set of charts.
pub(crate) struct ChartSet<'a> {
    pub choice: ChartChoice<'a>,
    pub formats: &'a [ChartFormat],
    pub language: Language,
}

/// A user's own words for a chart.
#[derive(Clone, Debug, Default)]
pub(crate) struct ChartLabels {
    pub title: Option<String>,
    pub x: Option<String>,
    pub y: Option<String>,
}

/// Draws the chosen charts that `evidence` has data for. Returns the index page, and then the other files.
pub(crate) fn write_charts(
    evidence: &Evidence,
    set: &ChartSet<'_>,
    destination: OutputFolder<'_>,
    watch: &Watch,
) -> Result<Vec<PathBuf>> {
    let words = Words::new(evidence, set.language)?;
    let by_topic = chosen_charts(evidence, &words, set.choice)?;
    let charts = by_topic.iter().map(|(_, chart)| chart).collect_vec();
    let paths = chart_paths(&charts, set.formats, destination.folder);
    let written = [&[destination.folder.join(INDEX)], &paths[..]].concat();
    let documents = destination.lock(&written, watch)?;
    save(&charts, set.formats, &paths, |path, bytes| documents.write(path, bytes), watch)?;
    documents.write(&written[0], index(&by_topic, set.formats, &words)?.as_bytes())?;
    Ok(written)
}

/// Draws the chart called `name` into the locked file.
pub(crate) fn write_chart(
    evidence: &Evidence,
    name: &str,
    labels: &ChartLabels,
    language: Language,
    (file, format): (&WriteLock, ChartFormat),
    watch: &Watch,
) -> Result<()> {
    let words = Words::new(evidence, language)?;
    let find = |charts: &[(Topic, Chart)]| {
        charts.iter().map(|(_, chart)| chart).find(|chart| chart.name.eq_ignore_ascii_case(name)).cloned()
    };
    let usual = chosen_charts(evidence, &words, ChartChoice::All(&[]))?;
    let chart = match find(&usual) {
        Some(chart) => Some(chart),
        None => find(&chosen_charts(evidence, &words, ChartChoice::All(&evidence.cells()))?),
    };
    let Some(mut chart) = chart else {
        return Err(unknown("chart", name, &usual.iter().map(|(_, chart)| &*chart.name).collect_vec()));
    };
    if let Some(title) = &labels.title {
        title.clone_into(&mut chart.title);
    }
    chart.rename_axes(labels.x.as_deref(), labels.y.as_deref());
    save(&[&chart], &[format], &[file.path().to_owned()], write_whole, watch)
}

fn chosen_charts(evidence: &Evidence, words: &Words, choice: ChartChoice<'_>) -> Result<Vec<(Topic, Chart)>> {
    require_rows(evidence)?;
    let charts = Charts::new(evidence, words)?;
    let charts = match choice {
        ChartChoice::Main(measure) => charts.main(measure)?.into_iter().map(|it| (Topic::Main, it)).collect(),
        ChartChoice::All(cells) => charts.all(cells)?,
    };
    if charts.is_empty() {
        failed!("there is nothing to draw: no game was solved, and no mean is proven optimal");
    }
    Ok(charts)
}

/// A file for each chart and format, in that order.
pub(super) fn chart_paths(charts: &[&Chart], formats: &[ChartFormat], folder: &Path) -> Vec<PathBuf> {
    charts
        .iter()
        .cartesian_product(formats)
        .map(|(chart, format)| folder.join(format!("{}.{format}", chart.name)))
        .collect()
}

/// Writes the files that [`chart_paths`] gave.
pub(super) fn save(
    charts: &[&Chart],
    formats: &[ChartFormat],
    paths: &[PathBuf],
    write: impl Fn(&Path, &[u8]) -> Result<()> + Sync,
    watch: &Watch,
) -> Result<()> {
    let files = charts.iter().cartesian_product(formats).zip(paths).collect_vec();
    files.par_iter().with_max_len(1).try_for_each(|&((chart, &format), path)| {
        watch.check()?;
        write(path, &export(chart, format)?)?;
        watch.advance(1.0 / paths.len() as f64);
        Ok(())
    })
}

fn index(charts: &[(Topic, Chart)], formats: &[ChartFormat], words: &Words) -> Result<String> {
    let section = |charts: &[(Topic, Chart)]| {
        let topic: &str = charts[0].0.into();
        let charts = charts.iter().map(|(_, chart)| context! { name => &chart.name, title => &chart.title });
        context! { topic, heading => words.say("topic_heading", args![topic]), charts => charts.collect::<Value>() }
    };
    let context = context! {
        title => words.say("index_title", &[]),
        guide => words.say("index_guide", &[]),
        sections => charts.chunk_by(|(a, _), (b, _)| a == b).map(section).collect::<Value>(),
        formats => formats.iter().map(ChartFormat::to_string).collect::<Value>(),
    };
    words.templates.render("index.html", context)
}
