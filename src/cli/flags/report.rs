//! The flags of the report, for `report` and `run`, and how a run's folder remembers them.

use std::ffi::OsString;
use std::path::Path;

use chrono::Datelike;
use clap::{Args, FromArgMatches};
use serde::{Deserialize, Serialize};

use crate::cli::progress::notice;
use crate::error::failed;
use crate::game::Measure;
use crate::report::{Date, Language, Listing, ReportOptions};
use crate::rows::HoursRow;
use crate::store::{Manifest, RunFolder, read_hours, read_text};
use crate::text::printable;
use crate::{Error, Result};

/// The largest file that an appendix takes: some hundreds of pages.
const MAX_LISTING_BYTES: usize = 1 << 20;

#[derive(clap::Args)]
#[command(next_help_heading = "Report (a run's folder remembers these; an empty value clears one)")]
pub(in crate::cli) struct ReportFlags {
    /// The language of the report and its charts: en or nl [default: en]
    #[arg(long, value_name = "LANGUAGE", value_parser = name_or_empty::<Language>)]
    lang: Option<String>,
    /// The measure that the answer and the figures lead with: turns or known-after [default: turns]
    #[arg(long, value_name = "MEASURE", value_parser = name_or_empty::<Measure>)]
    measure: Option<String>,
    /// Write the long report: the short one, and all further findings
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "false")]
    #[arg(value_parser = clap::builder::FalseyValueParser::new(), hide_possible_values = true)]
    full: Option<bool>,
    /// The title of the report
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Who hands the report in; may be given several times
    #[arg(long, value_name = "TEXT")]
    author: Vec<String>,
    /// The date under the title, as it is to be written [default: today]
    #[arg(long, value_name = "TEXT")]
    date: Option<String>,
    /// Your own description of the program
    #[arg(long, value_name = "TEXT", value_parser = no_file_name)]
    description: Option<String>,
    /// A known fault of the program; may be given several times
    #[arg(long, value_name = "TEXT")]
    fault: Vec<String>,
    /// A CSV file with the columns person, week and hours, for a table of the time spent
    #[arg(long, value_name = "FILE")]
    hours: Option<OsString>,
    /// A text file to list at the end, such as your code; may be given several times
    #[arg(long, value_name = "FILE")]
    appendix: Vec<OsString>,
}

/// The values of those flags, with the content of files in place of their names. An empty one is not set.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::cli) struct ReportValues {
    lang: String,
    measure: String,
    full: bool,
    title: String,
    authors: Vec<String>,
    date: String,
    description: String,
    faults: Vec<String>,
    hours: Vec<HoursRow>,
    appendix: Vec<Listing>,
}

impl ReportFlags {
    /// Each flag that is given replaces its `earlier` values. Reads the files that the flags name,
    /// so call it before any long work.
    pub(in crate::cli) fn values(&self, earlier: ReportValues) -> Result<ReportValues> {
        let texts = |given: &[String]| {
            (!given.is_empty()).then(|| given.iter().filter_map(|text| filled(text)).collect())
        };
        let hours = match &self.hours {
            None => earlier.hours,
            Some(file) if file.is_empty() => Vec::new(),
            Some(file) => read_hours(Path::new(file)).map_err(|error| error.about("--hours"))?,
        };
        let listings =
            self.appendix.iter().filter(|file| !file.is_empty()).map(|file| read_listing(Path::new(file)));
        let listings = listings.collect::<Result<_>>().map_err(|error| error.about("--appendix"))?;
        Ok(ReportValues {
            lang: self.lang.clone().unwrap_or(earlier.lang),
            measure: self.measure.clone().unwrap_or(earlier.measure),
            full: self.full.unwrap_or(earlier.full),
            title: self.title.clone().unwrap_or(earlier.title),
            authors: texts(&self.author).unwrap_or(earlier.authors),
            date: self.date.clone().unwrap_or(earlier.date),
            description: self.description.clone().unwrap_or(earlier.description),
            faults: texts(&self.fault).unwrap_or(earlier.faults),
            hours,
            appendix: if self.appendix.is_empty() { earlier.appendix } else { listings },
        })
    }
}

impl ReportValues {
    /// Those of the last run in `folder`.
    pub(in crate::cli) fn remembered(folder: &RunFolder) -> Result<Self> {
        match folder.report_flags()? {
            Some(values) => Ok(values),
            None => Self::of_arguments(Manifest::read(&folder.games()).unwrap_or_default().report_flags),
        }
    }

    /// From the flags in a manifest of format 1. A stored file never names another to read.
    fn of_arguments(mut words: Vec<String>) -> Result<Self> {
        let names_file = |word: &mut String| word.starts_with("--hours=") || word.starts_with("--appendix=");
        if words.extract_if(.., names_file).count() > 0 {
            notice(
                "note: this folder has no copy of its hours and appendices; give --hours and --appendix again",
            );
        }
        let command = ReportFlags::augment_args(clap::Command::default().no_binary_name(true));
        match command.try_get_matches_from(words).and_then(|matches| ReportFlags::from_arg_matches(&matches))
        {
            Ok(flags) => flags.values(Self::default()),
            Err(_) => Ok(Self::default()),
        }
    }

    pub(in crate::cli) fn options(&self) -> Result<ReportOptions> {
        Ok(ReportOptions {
            language: filled(&self.lang).map_or(Ok(Language::English), |name| name.parse())?,
            measure: filled(&self.measure).map(|name| name.parse()).transpose()?,
            full: self.full,
            title: filled(&self.title),
            authors: self.authors.clone(),
            date: filled(&self.date).map_or_else(today, Date::Text),
            description: filled(&self.description),
            faults: self.faults.clone(),
            hours: self.hours.clone(),
            appendix: self.appendix.clone(),
        })
    }
}

fn filled(text: &str) -> Option<String> {
    (!text.trim().is_empty()).then(|| text.to_owned())
}

fn name_or_empty<T: std::str::FromStr<Err = Error>>(text: &str) -> Result<String> {
    filled(text).map(|name| name.parse::<T>()).transpose()?;
    Ok(text.to_owned())
}

/// The name of a file would end up in the report in place of its text.
fn no_file_name(text: &str) -> std::result::Result<String, String> {
    if Path::new(text).is_file() {
        let file = printable(&shell_words::quote(text));
        return Err(format!("give the text itself; for that of a file, write \"$(cat {file})\""));
    }
    Ok(text.to_owned())
}

fn today() -> Date {
    let now = chrono::Local::now();
    Date::Day { year: now.year(), month: now.month(), day: now.day() }
}

fn read_listing(path: &Path) -> Result<Listing> {
    let name = path.display();
    let Some(text) = read_text(path, MAX_LISTING_BYTES)? else {
        failed!("{name} is past the limit of 1 MiB; list a smaller file");
    };
    if text.contains('\0') {
        failed!("{name} is not a text file; list the source, not the program");
    }
    Ok(Listing { name: path.file_name().unwrap_or_default().display().to_string(), text })
}
