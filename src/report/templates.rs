//! The templates that hold all prose, and the filters that they may use.
//!
//! `report.md` says what the report holds, in no language. Each language has its `sentences.md` for
//! that, and its `labels.txt` for charts and names.
//!
//! A template's extension says how the values in it are escaped, so users' text stays text.

use std::fmt::Write;

use itertools::Itertools;
use minijinja::syntax::SyntaxConfig;
use minijinja::{AutoEscape, Environment, HtmlEscape, State, UndefinedBehavior, Value};

use super::{Language, latex};
use crate::text::{listed_with, printable};
use crate::{Error, Result};

/// Each path under `templates/`, with its text.
macro_rules! built_in {
    ($($path:literal),+ $(,)?) => { [$(($path, include_str!(concat!("templates/", $path)))),+] };
}

const SOURCES: &[(&str, &str)] = &built_in![
    "en/labels.txt",
    "en/sentences.md",
    "nl/labels.txt",
    "nl/sentences.md",
    "report.md",
    "full.md",
    "place.md",
    "verdict.txt",
    "page.html",
    "page.tex",
    "index.html",
    "pivot.tex",
    "report.css",
    "report.js",
];

type Rendered = std::result::Result<Value, minijinja::Error>;

pub(super) struct Templates {
    pub language: Language,
    environment: Environment<'static>,
}

impl Templates {
    pub(super) fn new(language: Language) -> Result<Self> {
        let mut environment = Environment::new();
        environment.set_syntax(
            SyntaxConfig::builder()
                .trim_blocks(true)
                .lstrip_blocks(true)
                .keep_trailing_newline(true)
                .build()
                .map_err(fault)?,
        );
        environment.set_undefined_behavior(UndefinedBehavior::Strict);
        environment.set_auto_escape_callback(|name| AutoEscape::Custom(extension(name).to_owned().into()));
        environment.set_formatter(|out, state, value| Ok(out.write_str(&escaped(state, value))?));
        environment.add_global("language", language.to_string());
        add_filters(&mut environment, language);
        for (name, source) in SOURCES {
            environment.add_template(name, source).map_err(fault)?;
        }
        Ok(Self { language, environment })
    }

    pub(super) fn render(&self, name: &str, context: Value) -> Result<String> {
        self.environment.get_template(name).and_then(|template| template.render(context)).map_err(fault)
    }

    /// Plain text from the macro `name` in this language's `labels.txt`.
    pub(super) fn label(&self, name: &str, arguments: &[Value]) -> String {
        let labels = self.environment.get_template(&format!("{}/labels.txt", self.language));
        let text = labels.and_then(|labels| {
            labels.render_captured(())?.with_state_mut(|state| state.call_macro(name, arguments))
        });
        on_one_line(&text.expect("every language has every label, as a test checks"))
    }
}

fn on_one_line(text: &str) -> String {
    text.split_ascii_whitespace().join(" ")
}

fn fault(cause: minijinja::Error) -> Error {
    Error::Failed(format!("cannot fill in a template: {cause}"))
}

fn extension(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or_default()
}

/// The extension of the template that is being rendered.
fn format_of<'a>(state: &'a State<'_, '_>) -> &'a str {
    match state.auto_escape() {
        AutoEscape::Custom(extension) => extension,
        _ => "",
    }
}

fn escaped(state: &State<'_, '_>, value: &Value) -> String {
    if value.is_none() {
        return String::new();
    }
    let text = value.to_string();
    match format_of(state) {
        // A phrase may be laid out over several lines.
        "md" | "txt" if value.is_safe() => on_one_line(&text),
        _ if value.is_safe() => text,
        "md" => markdown_escaped(&text),
        "html" => HtmlEscape(&printable(&text)).to_string(),
        "tex" => latex::escaped(&text),
        _ => printable(&text),
    }
}

/// A character's number means that character anywhere in Markdown, even in a table.
fn markdown_escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text).chars() {
        if character.is_ascii_punctuation() {
            let _ = write!(escaped, "&#{};", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

fn add_filters(environment: &mut Environment<'_>, language: Language) {
    // A number that is not there stays away, so that a table needs no test for each entry.
    environment.add_filter("fixed", move |value: Option<f64>, decimals: usize| {
        value.map(|it| language.decimal(it, decimals))
    });
    environment.add_filter("signed", move |value: Option<f64>, decimals: usize| {
        value.map(|it| language.signed(it, decimals))
    });
    environment.add_filter("size", move |value: Option<f64>| value.map(|it| language.size(it)));
    environment.add_filter("lower_bound", move |value: f64| language.lower_bound(value));
    environment.add_filter("upper_bound", move |value: f64| language.upper_bound(value));
    environment.add_filter("grouped", move |count: Option<u64>| count.map(|it| language.grouped(it)));
    environment.add_filter("verbatim", |line: &str| Value::from_safe_string(latex::verbatim(line)));
    environment.add_filter("name", |state: &State<'_, '_>, value: &Value| tagged(state, "code", value));
    environment.add_filter("code", |state: &State<'_, '_>, value: &Value| tagged(state, "kbd", value));
    environment.add_filter("listed", move |state: &State<'_, '_>, items: &Value, most: Option<usize>| {
        listed(state, items, most.unwrap_or(usize::MAX), language)
    });
}

/// In Markdown, `code` marks a player's name and `kbd` a code of the game.
fn tagged(state: &State<'_, '_>, tag: &str, value: &Value) -> Value {
    if format_of(state) == "md" {
        Value::from_safe_string(format!("<{tag}>{}</{tag}>", escaped(state, value)))
    } else {
        value.clone()
    }
}

/// Writes `a, b and c`; of more than `most` items, `a, b and 7 more`.
fn listed(state: &State<'_, '_>, items: &Value, most: usize, language: Language) -> Rendered {
    let mut items: Vec<String> = items.try_iter()?.map(|item| escaped(state, &item)).collect();
    if items.len() > most {
        let rest = items.split_off(most - 1).len();
        items.push(format!("{rest} {}", language.more()));
    }
    Ok(Value::from_safe_string(listed_with(language.and(), items)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_the_same_phrases() {
        let signatures = |path: &str| {
            let (_, source) = SOURCES.iter().find(|(name, _)| *name == path).unwrap();
            let macros = source.lines().filter_map(|line| line.strip_prefix("{% macro ")?.split_once(')'));
            macros.map(|(signature, _)| signature).collect::<Vec<_>>()
        };
        for file in ["labels.txt", "sentences.md"] {
            assert!(signatures(&format!("en/{file}")).len() > 20);
            assert_eq!(signatures(&format!("en/{file}")), signatures(&format!("nl/{file}")));
        }
    }
}
