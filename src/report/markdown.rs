//! The report's prose is Markdown. This cuts it into blocks, which the page of each format lays out.
//!
//! | Markdown | gives |
//! |---|---|
//! | `![caption](name)` | the chart of that name, as a figure |
//! | `[Figure](name)`, `[Table](next)` | that word, with the number of that figure or of the next table |
//! | a paragraph `Table: caption`, and a table | a table, without its empty columns |
//! | the same with `Folded: caption` | a table too long for paper, which only the web page has |
//! | the same with `Beside: caption` | a small table, beside the paragraph before it |
//! | `> text` | the answer, which stands out |
//! | a numbered list | the references |

use minijinja::{HtmlEscape, Value, context};
use pulldown_cmark::{Alignment, Event, Options, Parser, Tag, TagEnd, TextMergeStream};

use super::latex;
use crate::rows::drop_empty_columns;

/// A longer heading of a column is set on two lines in LaTeX.
const LONGEST_HEADING: usize = 9;

/// Opens a name or a command.
const LATEX_CODE: &str = "\\texttt{";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Html,
    Latex,
}

pub(super) struct Prose<'a> {
    events: Vec<Event<'a>>,
    /// The names of the charts that it shows, in order.
    pub figures: Vec<String>,
}

impl<'a> Prose<'a> {
    pub(super) fn parse(markdown: &'a str) -> Self {
        let events: Vec<_> =
            TextMergeStream::new(Parser::new_ext(markdown, Options::ENABLE_TABLES)).collect();
        let name = |event: &Event<'_>| match event {
            Event::Start(Tag::Image { dest_url, .. }) => Some(dest_url.to_string()),
            _ => None,
        };
        Self { figures: events.iter().filter_map(name).collect(), events }
    }

    /// Each block has a `kind`, and its texts are marked up for `target`.
    pub(super) fn blocks(&self, target: Target) -> Vec<Value> {
        let mut reader =
            BlockReader { events: self.events.iter(), target, figures: &self.figures, tables: 0 };
        std::iter::from_fn(|| reader.next_block()).collect()
    }
}

struct BlockReader<'a> {
    events: std::slice::Iter<'a, Event<'a>>,
    target: Target,
    figures: &'a [String],
    /// The numbered tables so far.
    tables: usize,
}

impl BlockReader<'_> {
    fn next_block(&mut self) -> Option<Value> {
        let tag =
            self.events.find_map(|event| if let Event::Start(tag) = event { Some(tag) } else { None })?;
        let end = tag.to_end();
        Some(match tag {
            Tag::Heading { .. } => context! { kind => "heading", text => safe(self.text_until(end)) },
            Tag::BlockQuote(_) => context! { kind => "answer", text => safe(self.text_until(end)) },
            Tag::List(first_number) => {
                let kind = if first_number.is_some() { "references" } else { "list" };
                context! { kind, items => all_safe(self.parts()) }
            }
            _ => self.paragraph(end),
        })
    }

    fn paragraph(&mut self, end: TagEnd) -> Value {
        if let Some(Event::Start(Tag::Image { dest_url, .. })) = self.events.as_slice().first() {
            let name = dest_url.to_string();
            let number = self.figure_number(&name);
            return context! { kind => "figure", name, number, caption => safe(self.text_until(end)) };
        }
        let text = self.text_until(end);
        if let Some((kind @ ("Table" | "Beside" | "Folded"), caption)) = text.split_once(": ")
            && let Some(table) = self.table()
        {
            self.tables += usize::from(kind != "Folded");
            return context! { kind => kind.to_lowercase(), number => self.tables, caption => safe(caption.into()), ..table };
        }
        context! { kind => "paragraph", text => safe(text) }
    }

    /// The table that comes next, if one does.
    fn table(&mut self) -> Option<Value> {
        let Some(Event::Start(Tag::Table(alignments))) = self.events.as_slice().first() else {
            return None;
        };
        self.events.next();
        let mut rows = Vec::new();
        while let Some(Event::Start(_)) = self.events.next() {
            rows.push(self.parts());
        }
        let column = |(heading, alignment): (String, &Alignment)| {
            let lines = if self.target == Target::Latex { two_lines(&heading) } else { vec![heading] };
            context! { lines => all_safe(lines), right => *alignment == Alignment::Right }
        };
        let mut columns: Vec<Value> = rows.remove(0).into_iter().zip(alignments).map(column).collect();
        drop_empty_columns(&mut columns, &mut rows, String::is_empty);
        Some(context! { columns, rows => rows.into_iter().map(all_safe).collect::<Value>() })
    }

    /// The items of a list, or the entries of a table's row.
    fn parts(&mut self) -> Vec<String> {
        let mut parts = Vec::new();
        while let Some(Event::Start(tag)) = self.events.next() {
            parts.push(self.text_until(tag.to_end()));
        }
        parts
    }

    fn text_until(&mut self, end: TagEnd) -> String {
        let mut text = String::new();
        while let Some(event) = self.events.next() {
            match event {
                Event::End(found) if *found == end => break,
                Event::Start(Tag::Link { dest_url, .. }) => {
                    let number =
                        if &**dest_url == "next" { self.tables + 1 } else { self.figure_number(dest_url) };
                    text += &format!("{}{}{number}", self.text_until(TagEnd::Link), self.escaped("\u{A0}"));
                }
                Event::Text(code) if self.target == Target::Latex && text.ends_with(LATEX_CODE) => {
                    text += &latex::code(code);
                }
                _ => text += &self.inline(event),
            }
        }
        text
    }

    fn inline(&self, event: &Event<'_>) -> String {
        let either =
            |html: &str, latex: &str| if self.target == Target::Html { html } else { latex }.to_owned();
        match event {
            Event::Text(text) => self.escaped(&tied(text)),
            Event::Code(text) => either("<code>", LATEX_CODE) + &self.escaped(text) + &either("</code>", "}"),
            Event::SoftBreak => "\n".to_owned(),
            Event::Start(Tag::Emphasis) => either("<em>", "\\emph{"),
            Event::End(TagEnd::Emphasis) => either("</em>", "}"),
            Event::Start(Tag::Strong) => either("<strong>", "\\textbf{"),
            Event::End(TagEnd::Strong) => either("</strong>", "}"),
            Event::InlineHtml(tag) => match &**tag {
                "<code>" => either(tag, LATEX_CODE),
                "<kbd>" => either(tag, "\\code{"),
                _ => either(tag, "}"),
            },
            _ => String::new(),
        }
    }

    fn escaped(&self, text: &str) -> String {
        match self.target {
            Target::Html => HtmlEscape(text).to_string(),
            Target::Latex => latex::escaped(text),
        }
    }

    fn figure_number(&self, name: &str) -> usize {
        self.figures.iter().take_while(|figure| *figure != name).count() + 1
    }
}

fn safe(markup: String) -> Value {
    Value::from_safe_string(markup)
}

fn all_safe(texts: Vec<String>) -> Value {
    texts.into_iter().map(safe).collect()
}

/// Keeps numbers on the line of what they belong to.
fn tied(text: &str) -> String {
    let tie = |text: String, loose: &str| text.replace(loose, &loose.replace(' ', "\u{A0}"));
    ["N = ", "K = ", " ± ", " ["].into_iter().fold(text.to_owned(), tie)
}

/// A heading of plain words, broken near its middle.
fn two_lines(heading: &str) -> Vec<String> {
    let before_markup = heading.find('\\').unwrap_or(heading.len());
    let spaces = heading[..before_markup].match_indices(' ').map(|(at, _)| at);
    match spaces.min_by_key(|at| at.abs_diff(heading.len() / 2)) {
        Some(at) if heading.len() > LONGEST_HEADING => {
            vec![heading[..at].to_owned(), heading[at + 1..].to_owned()]
        }
        _ => vec![heading.to_owned()],
    }
}
