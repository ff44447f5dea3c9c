//! The report: facts go into its prose, and the prose into a web page and a LaTeX document.

use std::path::PathBuf;

use itertools::Itertools;
use minijinja::{Value, args, context};
use rayon::prelude::*;

use super::chart_files::{chart_paths, save};
use super::charts::Charts;
use super::draw::{Chart, ChartFormat, Medium};
use super::facts::{self, OfferedCharts};
use super::markdown::{Prose, Target};
use super::templates::Templates;
use super::words::Words;
use super::{Language, OutputFolder, hours, latex, require_rows};
use crate::game::Measure;
use crate::rows::HoursRow;
use crate::stats::Evidence;
use crate::{Result, Watch};

/// The folder of the LaTeX document's figures.
const FIGURES: &str = "figures";

const PAGE_WORDS: [&str; 4] = ["figure", "table", "appendix", "contents"];

const TAB: &str = "    ";

/// A longer line of an appendix is set in pieces, since TeX holds a whole paragraph in its memory.
const LONGEST_LINE: usize = 2000;

/// The kind of report, and its personal parts. What is not given is left out.
#[derive(Clone, Debug)]
pub(crate) struct ReportOptions {
    pub language: Language,
    /// What the answer and the figures lead with; by default, what the rows have.
    pub measure: Option<Measure>,
    /// Whether it has the further findings.
    pub full: bool,
    pub title: Option<String>,
    pub authors: Vec<String>,
    pub date: Date,
    /// Takes the place of our description of the program. Blank lines part its paragraphs.
    pub description: Option<String>,
    /// Where the program fails, before what the data show.
    pub faults: Vec<String>,
    pub hours: Vec<HoursRow>,
    pub appendix: Vec<Listing>,
}

impl ReportOptions {
    pub(crate) fn measure_for(&self, evidence: &Evidence) -> Measure {
        self.measure.unwrap_or_else(|| evidence.usual_measure())
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Date {
    /// Written as the language does.
    Day {
        year: i32,
        month: u32,
        day: u32,
    },
    Text(String),
}

/// A file for the appendix.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Listing {
    pub name: String,
    pub text: String,
}

/// Writes `report.html`, `report.tex` and the latter's figures, and returns the two documents.
pub(crate) fn write_report(
    evidence: &Evidence,
    options: &ReportOptions,
    destination: OutputFolder<'_>,
    watch: &Watch,
) -> Result<[PathBuf; 2]> {
    require_rows(evidence)?;
    let words = Words::new(evidence, options.language)?.with_henks(evidence);
    let templates = &words.templates;
    let charts = Charts::new(evidence, &words)?;
    let measure = options.measure_for(evidence);
    let mut figures = OfferedCharts::default();
    let facts = facts::report(&charts, measure, options.full, &mut figures)?;
    let markdown = templates.render("report.md", context! { ..personal_parts(options), ..facts })?;
    let prose = Prose::parse(&markdown);
    let shown = prose.figures.iter().filter_map(|name| figures.get(name)).collect_vec();

    let html_path = destination.folder.join("report.html");
    let latex_path = destination.folder.join("report.tex");
    let figure_paths = chart_paths(&shown, &[ChartFormat::Pdf], &destination.folder.join(FIGURES));
    let documents =
        destination.lock(&[&[html_path.clone(), latex_path.clone()], &figure_paths[..]].concat(), watch)?;

    let page = page(options, templates);
    let (saved, (html, latex)) = rayon::join(
        || {
            save(
                &shown,
                &[ChartFormat::Pdf],
                &figure_paths,
                |path, bytes| documents.write(path, bytes),
                watch,
            )
        },
        || (html(&prose, &shown, &page, templates, watch), latex(&prose, &page, templates, watch)),
    );
    saved?;
    documents.write(&html_path, html?.as_bytes())?;
    documents.write(&latex_path, latex?.as_bytes())?;
    Ok([html_path, latex_path])
}

/// Those that are part of the prose.
fn personal_parts(options: &ReportOptions) -> Value {
    let on_one_line = |text: &str| text.split_whitespace().join(" ");
    let description = options.description.as_deref().unwrap_or_default().lines().collect_vec();
    let paragraphs = description.split(|line| line.trim().is_empty()).filter(|lines| !lines.is_empty());
    context! {
        description => paragraphs.map(|lines| on_one_line(&lines.join(" "))).collect::<Value>(),
        faults => options.faults.iter().map(|fault| on_one_line(fault)).collect::<Value>(),
        hours => hours::table(&options.hours, options.language),
    }
}

/// What stands around the prose.
fn page(options: &ReportOptions, templates: &Templates) -> Value {
    let date = match &options.date {
        Date::Day { year, month, day } => templates.label("date", args![*day, *month, *year]),
        Date::Text(text) => text.clone(),
    };
    let listing = |listing: &Listing| {
        let pieces = |line: &str| {
            let characters = line.trim_end().replace('\t', TAB).chars().collect_vec();
            characters.chunks(LONGEST_LINE).map(String::from_iter).collect::<Value>()
        };
        let lines = listing.text.lines().map(pieces);
        context! { name => &listing.name, lines => lines.collect::<Value>() }
    };
    context! {
        title => options.title.clone().unwrap_or_else(|| templates.label("report_title", &[])),
        authors => options.authors.iter().collect::<Value>(),
        date,
        appendix => options.appendix.iter().map(listing).collect::<Value>(),
        words => Value::from_pairs(PAGE_WORDS.map(|word| (word, templates.label("page_word", args![word])))),
    }
}

/// Each chart is there twice, and the style sheet shows the layout that suits the screen.
fn html(
    prose: &Prose<'_>,
    charts: &[&Chart],
    page: &Value,
    templates: &Templates,
    watch: &Watch,
) -> Result<String> {
    let layouts = |chart: &&Chart| {
        let picture = |medium| watch.check().and_then(|()| chart.svg(medium)).map(Value::from_safe_string);
        Ok((
            chart.name.clone(),
            context! { page => picture(Medium::Screen)?, phone => picture(Medium::Phone)? },
        ))
    };
    let pictures = Value::from_pairs(charts.par_iter().map(layouts).collect::<Result<Vec<_>>>()?);
    let blocks = prose.blocks(Target::Html);
    templates.render("page.html", context! { blocks, pictures, ..page.clone() })
}

fn latex(prose: &Prose<'_>, page: &Value, templates: &Templates, watch: &Watch) -> Result<String> {
    let blocks = Value::from(prose.blocks(Target::Latex));
    let render = |definitions: &[latex::Definition]| {
        let characters: Value = definitions.iter().map(latex::Definition::to_value).collect();
        templates
            .render("page.tex", context! { blocks => &blocks, characters, folder => FIGURES, ..page.clone() })
    };
    let document = render(&[])?;
    let definitions = latex::definitions(&document);
    if definitions.is_empty() {
        return Ok(document);
    }
    if let Some(first) = definitions.iter().find(|definition| definition.drawing.is_none()) {
        watch.notice(&format!(
            "note: report.tex has no font for some characters, such as {}, and gives their numbers; report.html shows them",
            first.character
        ));
    }
    render(&definitions)
}
