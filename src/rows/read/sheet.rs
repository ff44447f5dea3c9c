//! The rows of a CSV or JSON text under their header, with every fault located.

use std::fmt::Display;
use std::io::Read;

use strum::VariantArray;

use super::column::{Column, Kind};
use super::csv::{Csv, MAX_ROW_BYTES, SEPARATORS};
use super::dialect::Dialect;
use super::fault::Fault;
use super::fields::Fields;
use super::header::Header;
use super::json::Json;
use super::text::Text;
use super::values::{Values, trim};
use crate::error::failed;
use crate::rows::game::GameRow;
use crate::rows::write::Record;
use crate::text::excerpt;
use crate::{Error, Result};

/// The most lines of text above a header, or objects before one is complete.
const MAX_TITLES: usize = 100;

/// A text, at one of its rows.
pub(super) struct Sheet {
    pub name: String,
    pub header: Header,
    pub dialect: Dialect,
    /// How many headers there have been. Each of several joined files has one.
    pub headers: u64,
    text: Text,
    syntax: Syntax,
    values: Values,
    line: u64,
    /// What the header says of rows, looked up once.
    number_place: Option<usize>,
    fewest_values: usize,
    is_exactly_ours: bool,
}

enum Syntax {
    Csv(Csv),
    Json(Json),
}

/// What comes next in a text.
enum Next {
    Row,
    /// That of a joined file, with its separator.
    Header(Box<(Header, u8)>),
    End,
}

impl Sheet {
    /// Reads up to the first row. Errors call the text `name`.
    pub(super) fn new(name: &str, source: impl Read + Send + 'static, dialect: Dialect) -> Result<Self> {
        let text = Text::new(source).map_err(Error::io(format!("cannot read {name}")))?;
        let mut sheet = Self {
            name: name.to_owned(),
            header: Header::new(Vec::new(), &[], &dialect),
            dialect,
            headers: 0,
            syntax: Syntax::Json(Json::default()),
            text,
            values: Values::default(),
            line: 1,
            number_place: None,
            fewest_values: 0,
            is_exactly_ours: false,
        };
        if Json::begins(sheet.text.rest()) {
            sheet.and_return(Self::first_keys)?;
        } else {
            let (header, separator) = sheet.first_header()?;
            sheet.begin_csv(header, separator)?;
        }
        Ok(sheet)
    }

    #[inline]
    pub(super) fn fields(&self) -> Fields<'_> {
        Fields { header: &self.header, values: &self.values, dialect: &self.dialect, line: self.line }
    }

    /// The error for a fault in this row.
    pub(super) fn error(&self, fault: Fault) -> Error {
        fault.in_line(&self.name, self.line)
    }

    /// Moves to the next row, past empty ones and the headers of joined files. False at the end.
    #[inline]
    pub(super) fn advance(&mut self) -> Result<bool> {
        loop {
            match self.next()? {
                Next::Row => return Ok(true),
                Next::Header(found) => self.begin_csv(found.0, found.1)?,
                Next::End => return Ok(false),
            }
        }
    }

    /// The latest row as it was written, if the file is laid out like our games files and needs no flag.
    pub(super) fn line_like_ours(&self) -> Option<&str> {
        let Syntax::Csv(csv) = &self.syntax else { return None };
        self.is_exactly_ours.then_some(&csv.row)
    }

    /// Moves to the next line if `read` makes something of the text ahead, and gives its length.
    #[inline]
    pub(super) fn read_line<T>(&mut self, read: impl FnOnce(&[u8]) -> Option<(T, usize)>) -> Option<T> {
        let (found, length) = read(self.text.rest().as_bytes())?;
        self.line = self.text.line();
        self.text.skip_line(length);
        Some(found)
    }

    /// The first thing that `find` finds in this row or the next ones under its header, of which it
    /// sees so many at most. The sheet stays at this row.
    pub(super) fn look_ahead<T>(
        &mut self,
        rows: usize,
        mut find: impl FnMut(Fields<'_>) -> Option<T>,
    ) -> Option<T> {
        let row = (self.values.clone(), self.line);
        let found = self.and_return(|sheet| {
            for _ in 0..rows {
                let found = find(sheet.fields());
                if found.is_some() || !matches!(sheet.next(), Ok(Next::Row)) {
                    return found;
                }
            }
            None
        });
        (self.values, self.line) = row;
        found
    }

    /// Lets `read` move on in the text, and then goes back.
    fn and_return<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let envelope = if let Syntax::Json(json) = &self.syntax { json.envelope.clone() } else { None };
        let written = if let Syntax::Csv(csv) = &self.syntax {
            Some((csv.row.clone(), csv.has_line_end))
        } else {
            None
        };
        self.text.mark();
        let result = read(self);
        self.text.return_to_mark();
        if let Syntax::Json(json) = &mut self.syntax {
            json.envelope = envelope;
        }
        if let (Syntax::Csv(csv), Some(written)) = (&mut self.syntax, written) {
            (csv.row, csv.has_line_end) = written;
        }
        result
    }

    #[inline]
    fn next(&mut self) -> Result<Next> {
        // A line that is no row is a title if a header follows it, and otherwise damage.
        let mut stray_line = None;
        while self.read_values()? {
            let Syntax::Csv(csv) = &self.syntax else { return Ok(Next::Row) };
            if !self.has_its_number(&self.values) {
                let filled = self.values.iter().filter(|value| !value.is_empty()).count();
                if filled == 0 {
                    continue;
                }
                if let Some(found) = self.joined_header(&csv.row) {
                    return Ok(Next::Header(Box::new(found)));
                }
                if filled == 1 && self.fewest_values > 1 {
                    let cause =
                        format!("`{}` is no row; correct or remove the line", excerpt(trim(&csv.row)));
                    stray_line.get_or_insert_with(|| self.error_in_line(cause));
                    continue;
                }
            }
            return stray_line.map_or_else(|| self.check_width(csv).map(|()| Next::Row), Err);
        }
        stray_line.map_or(Ok(Next::End), Err)
    }

    #[inline]
    fn read_values(&mut self) -> Result<bool> {
        let json = match &mut self.syntax {
            Syntax::Csv(csv) => {
                self.line = self.text.line();
                return csv.read(&mut self.text, &mut self.values).map_err(|cause| self.error_in_line(cause));
            }
            Syntax::Json(json) => json,
        };
        let read = json.read(&mut self.text, &self.dialect, &mut self.values, &mut self.line);
        if json.names.len() > self.header.names.len() {
            let header = Header::new(json.names.clone(), &json.are_listed, &self.dialect);
            self.take_header(header)?;
        }
        read.map_err(|cause| self.error_in_line(cause))
    }

    #[inline]
    fn has_its_number(&self, values: &Values) -> bool {
        self.number_place.is_some_and(|place| values.get(place).starts_with(|c: char| c.is_ascii_digit()))
    }

    #[inline]
    fn check_width(&self, csv: &Csv) -> Result<()> {
        let (found, width) = (self.values.len(), self.header.names.len());
        if found < self.fewest_values || (found < width && !csv.has_line_end) {
            let cause = format!("the row ends after {found} of {width} values; it may have been cut off");
            return Err(match self.header.columns[found] {
                Some(column) => self.error(Fault::new(column, cause)),
                None => self.error_in_line(cause),
            });
        }
        if (width..found).any(|place| !self.values.get(place).is_empty()) {
            let fix = "put quotes around a value that holds the separator";
            return Err(self.error_in_line(format!("the header has only {width} columns; {fix}")));
        }
        Ok(())
    }

    /// The keys of the first objects are the header. A lost game, say, may lack one that is needed.
    fn first_keys(&mut self) -> Result<()> {
        let Err(fault) = self.advance() else { return Ok(()) };
        let is_mended = (0..MAX_TITLES).any(|_| self.advance().is_ok()) && self.header.is_complete();
        if is_mended { Ok(()) } else { Err(fault) }
    }

    /// Skips the titles above the header, but not rows.
    fn first_header(&mut self) -> Result<(Header, u8)> {
        let mut titles: Vec<(u64, String)> = Vec::new();
        while titles.len() <= MAX_TITLES {
            self.line = self.text.line();
            let line = match self.text.next_line(MAX_ROW_BYTES) {
                Ok(Some((line, _))) if trim(line).is_empty() => continue,
                Ok(Some((line, _))) => line.to_owned(),
                Ok(None) => break,
                Err(cause) => return Err(self.error_in_line(cause)),
            };
            let (header, separator) = self.likeliest_header(&line);
            if header.is_complete() {
                self.check_no_row_among(&titles, &header, separator)?;
                return Ok((header, separator));
            }
            titles.push((self.line, line));
        }
        Err(self.why_no_header(&titles))
    }

    fn check_no_row_among(&self, titles: &[(u64, String)], header: &Header, separator: u8) -> Result<()> {
        for (line, title) in titles {
            let values = Csv::new(separator).split(title);
            let is_number = |place| values.get(place).parse::<f64>().is_ok();
            let filled = values.iter().filter(|value| !value.is_empty()).count();
            if header.place_of_a_number().is_some_and(is_number) && filled >= header.names.len().min(3) {
                let (name, header_line) = (&self.name, self.line);
                failed!(
                    "{name}, line {line}: a row stands above the header; move line {header_line} to the top"
                );
            }
        }
        Ok(())
    }

    fn why_no_header(&self, titles: &[(u64, String)]) -> Error {
        let name = &self.name;
        let headers = titles.iter().map(|(line, title)| (line, self.likeliest_header(title).0));
        Error::Failed(match headers.rev().max_by_key(|(_, header)| (header.fit(), header.names.len())) {
            None => format!("{name} is empty"),
            Some(_) if titles[0].1.contains('\0') => {
                format!("{name} holds zero bytes; save it as CSV in UTF-8")
            }
            Some(_) if titles.iter().any(|(_, title)| title.starts_with("{\"")) => {
                format!("{name}, line {}: text stands above the JSON; remove it", titles[0].0)
            }
            Some((line, header)) => format!("{name}, line {line}: {}", header.complaint()),
        })
    }

    /// With the separator that fits `line` best.
    fn likeliest_header(&self, line: &str) -> (Header, u8) {
        let reading = |separator| {
            let names = Csv::new(separator).split(line).iter().map(str::to_owned).collect();
            (Header::new(names, &[], &self.dialect), separator)
        };
        let readings = SEPARATORS.into_iter().rev().map(reading);
        readings.max_by_key(|(header, _)| (header.fit(), header.names.len())).expect("there are separators")
    }

    fn joined_header(&self, line: &str) -> Option<(Header, u8)> {
        // Rows come here too, so first a quick look for the name of a column that some kind needs.
        let is_needed = |name: &str| {
            let needs = Kind::VARIANTS.iter().flat_map(|kind| kind.needs().last()).flat_map(|it| it.iter());
            needs.into_iter().any(|column| column.is_called(name)) || self.dialect.renamed(name).is_some()
        };
        let names = line.split(|c| c == '"' || SEPARATORS.map(char::from).contains(&c)).map(trim);
        let may_be_header =
            names.filter(|name| name.starts_with(|c: char| !c.is_ascii_digit())).any(is_needed);
        may_be_header.then(|| self.likeliest_header(line)).filter(|(header, _)| header.is_complete())
    }

    fn begin_csv(&mut self, header: Header, separator: u8) -> Result<()> {
        self.syntax = Syntax::Csv(Csv::new(separator));
        self.headers += 1;
        self.is_exactly_ours =
            separator == b',' && header.names == GameRow::COLUMNS && self.dialect.keeps_all(&header.names);
        self.take_header(header)
    }

    fn take_header(&mut self, header: Header) -> Result<()> {
        if !header.is_complete() {
            return Err(self.error_in_line(header.complaint()));
        }
        if let Some(column) = header.doubled() {
            return Err(self.error(Fault::new(column, "the header names it twice; remove one")));
        }
        header.names.iter().for_each(|name| self.dialect.meet(name));
        self.number_place = header.place_of_a_number();
        self.fewest_values = header.fewest_values();
        self.header = header;
        Ok(())
    }

    /// The columns that were given a value for all rows, but have values of their own here.
    pub(super) fn columns_not_set(&self) -> impl Iterator<Item = Column> {
        self.dialect.values.iter().map(|(column, _)| *column).filter(|&column| self.header.has(column))
    }

    fn error_in_line(&self, cause: impl Display) -> Error {
        Error::Failed(format!("{}, line {}: {cause}", self.name, self.line))
    }
}
