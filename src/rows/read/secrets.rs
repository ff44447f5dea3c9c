//! A list of secrets: one code to a line, or the column `secret` of a CSV text.

use std::io::{self, Read};

use super::codes::{Basis, CodeReader};
use super::column::Column;
use super::csv::{Csv, MAX_ROW_BYTES, SEPARATORS};
use super::text::Text;
use super::values::{Values, trim};
use crate::code::{Cell, Code, Notation};
use crate::error::failed;
use crate::text::excerpt;
use crate::{Error, Result};

/// The lines in which a header is looked for. Those above it are titles.
const HEADER_WITHIN: usize = 100;

/// The secrets as they are written, each with the number of its line.
pub(crate) struct WrittenSecrets {
    name: String,
    /// What stands above the header.
    titles: Vec<(u64, String)>,
    lines: Vec<(u64, String)>,
}

impl WrittenSecrets {
    /// Errors call the text `name`. Fails if it has no secret.
    pub(crate) fn read(name: &str, source: impl Read + Send + 'static) -> Result<Self> {
        let mut text = Text::new(source).map_err(Error::io(format!("cannot read {name}")))?;
        let mut secrets = Self { name: name.to_owned(), titles: Vec::new(), lines: Vec::new() };
        if let Err(cause) = secrets.add_lines(&mut text) {
            failed!("{name}, line {}: {cause}", text.line());
        }
        if secrets.lines.is_empty() {
            failed!("{name} has no secret; write one code to a line");
        }
        Ok(secrets)
    }

    /// Fails for the first line that is no secret of `cell`. Without a `notation`, the codes show
    /// whether colours count from 0 or from 1.
    pub(crate) fn codes(&self, cell: Cell, notation: Option<Notation>) -> Result<Vec<Code>> {
        let shown =
            || self.lines.iter().find_map(|(line, text)| CodeReader::shown_by_secret(cell, text, *line));
        let given = notation.map(|notation| CodeReader { notation, basis: Basis::Given });
        let reader = given.or_else(shown).unwrap_or_default();
        let read = |(line, text): &(u64, String)| {
            let cause = match reader.read(cell, Column::Secret, text, true) {
                Ok(Ok(code)) => return Ok(code),
                Ok(Err(illegal)) => illegal.cause,
                Err(fault) => return Err(fault.in_line(&self.name, *line)),
            };
            failed!("{}, line {line}: `{}` is no secret of {cell}: {cause}", self.name, excerpt(text))
        };
        if let Some((line, _)) = self.titles.iter().find(|title| read(title).is_ok()) {
            failed!(
                "{}, line {line}: a secret stands above the header; move the header to the top",
                self.name
            );
        }
        self.lines.iter().map(read).collect()
    }

    fn add_lines(&mut self, text: &mut Text) -> io::Result<()> {
        let mut has_header = false;
        while let (number, Some((line, _))) = (text.line(), text.next_line(MAX_ROW_BYTES)?) {
            let may_be_header = !has_header && self.lines.len() < HEADER_WITHIN;
            if may_be_header && let Some((separator, place, width)) = header_in(line) {
                has_header = true;
                self.titles = std::mem::take(&mut self.lines);
                if width > 1 {
                    self.lines = column_of(text, separator, place)?;
                    break;
                }
            }
            // A spreadsheet quotes a code, or gives each of its colours a column.
            let code = line.replace(['"', ';', '|'], " ");
            let code = trim(&code).trim_matches(',');
            // Joined files each have a header.
            if !code.is_empty() && !Column::Secret.is_called(code) {
                self.lines.push((number, code.to_owned()));
            }
        }
        Ok(())
    }
}

/// If `line` names the column of secrets: its separator, that column's place, and how many it has.
fn header_in(line: &str) -> Option<(u8, usize, usize)> {
    SEPARATORS.into_iter().find_map(|separator| {
        let names = Csv::new(separator).split(line);
        let place = names.iter().position(|name| Column::Secret.is_called(name))?;
        Some((separator, place, names.len()))
    })
}

fn column_of(text: &mut Text, separator: u8, place: usize) -> io::Result<Vec<(u64, String)>> {
    let (mut csv, mut values, mut lines) = (Csv::new(separator), Values::default(), Vec::new());
    while let (number, true) = (text.line(), csv.read(text, &mut values)?) {
        // Joined files each have a header.
        let is_row =
            values.iter().any(|value| !value.is_empty()) && !Column::Secret.is_called(values.get(place));
        if is_row {
            lines.push((number, values.get(place).to_owned()));
        }
    }
    Ok(lines)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::testing::distinct;

    fn secrets(text: &str) -> Result<Vec<String>> {
        let written = WrittenSecrets::read("s.txt", io::Cursor::new(text.to_owned()))?;
        Ok(written.codes(distinct(4, 10), None)?.iter().map(Code::to_string).collect())
    }

    #[test]
    fn secrets_are_read_as_people_save_them() {
        for text in [
            "1 2 3 4\n4 3 2 10\n",
            "\u{FEFF}1,2,3,4\r\n\r\n\"4,3,2,10\"",
            "1;2;3;4\n;;;\n4;3;2;10\n",
            "Secret\n1,2,3,4\n4-3-2-10\n",
            "Our class\n\nwho;secret;note\nA;1 2 3 4;\"two\nlines\"\n;;\nB;4 3 2 10;\n",
            "secret,turns\n123,5\n3219,6\n",
            "secret\n1 2 3 4\n\u{FEFF}secret\n4 3 2 10\n",
        ] {
            assert_eq!(secrets(text).unwrap(), ["1 2 3 4", "4 3 2 10"], "{text}");
        }
    }

    #[test]
    fn a_bad_line_is_refused_with_its_number() {
        for text in
            ["1 2 3 4\n\n1 2 3 3\n", "1 2 3 4\n\n1 2 3\n", "a,secret\n1,1234\n2,\n", "1 2 3 10\n\n0 1 2 3"]
        {
            assert!(secrets(text).unwrap_err().to_string().starts_with("s.txt, line 3"), "{text}");
        }
        assert!(
            secrets("1 2 3 4\nsecret\n4 3 2 1").unwrap_err().to_string().contains("line 1: a secret stands")
        );
        assert!(secrets("secret\n").unwrap_err().to_string().contains("no secret"));
    }
}
