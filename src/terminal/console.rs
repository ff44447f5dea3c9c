//! Lines from and to the player, at a terminal or through pipes.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, BufRead, ErrorKind, IsTerminal, Read, Write};

use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use crate::code::narrow;
use crate::text::excerpt;
use crate::{Error, Result};

/// Room for a whole pasted game.
const LONGEST_LINE: usize = 1 << 16;
const NOT_TEXT: &str = "the line has bytes that are not UTF-8; type it again";

/// A line in ASCII where that is possible, and trimmed; or why it cannot be read.
pub(super) type Line = Result<String>;

/// Standard input and output.
pub(crate) struct Console {
    /// `None` unless both are a terminal.
    editor: Option<DefaultEditor>,
    /// The further lines of a paste, which the editor hands over in one piece.
    pasted: VecDeque<String>,
}

impl Console {
    pub(crate) fn open() -> Self {
        let config = Config::builder().auto_add_history(true).build();
        let editable = io::stdin().is_terminal() && io::stdout().is_terminal();
        let editor = editable.then(|| DefaultEditor::with_config(config).ok()).flatten();
        Self { editor, pasted: VecDeque::new() }
    }

    /// Whether somebody is there to answer questions.
    pub(super) fn is_attended(&self) -> bool {
        io::stdin().is_terminal()
    }

    /// Whether more than blank lines were pasted or piped in. It waits for a pipe, but not for a person.
    pub(super) fn has_more_input(&self) -> bool {
        let has_text = |bytes: &[u8]| !bytes.trim_ascii().is_empty();
        let is_piped = || !self.is_attended() && io::stdin().lock().fill_buf().is_ok_and(has_text);
        self.pasted.iter().any(|line| has_text(line.as_bytes())) || is_piped()
    }

    pub(super) fn width(&self) -> usize {
        console::Term::stdout().size_checked().map_or(80, |(_, columns)| columns.into())
    }

    pub(super) fn say(&self, text: impl Display) -> Result<()> {
        print(&format!("{text}\n"))
    }

    /// Says an error's message as a sentence of the dialogue.
    pub(super) fn say_error(&self, message: &str) -> Result<()> {
        let mut letters = message.chars();
        let capital = letters.next().map(|first| first.to_ascii_uppercase());
        let stop = (!message.ends_with('?')).then_some('.');
        self.say(capital.into_iter().chain(letters).chain(stop).collect::<String>())
    }

    /// The next line, or `None` at the end of input. A line that was not typed is echoed after its
    /// prompt, so that a transcript reads like the screen.
    pub(super) fn ask(&mut self, prompt: &str) -> Result<Option<Line>> {
        let line = if let Some(line) = self.pasted.pop_front() {
            Some(Ok(line))
        } else if let Some(editor) = &mut self.editor {
            return Ok(edit(editor, prompt, &mut self.pasted)?.map(tidy));
        } else {
            print(prompt)?;
            let line = read_line(&mut io::stdin().lock()).map_err(Error::io("cannot read standard input"))?;
            if !prompt.is_empty() && !self.is_attended() {
                self.say(line.iter().flatten().next().map(|text| excerpt(text.trim())).unwrap_or_default())?;
            }
            line
        };
        Ok(line.map(tidy))
    }
}

/// Writes a line to standard error. If that is closed, there is nobody to tell.
pub(crate) fn notice(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Writes to standard output. Unlike `print!`, it does not panic when the pipe is closed.
pub(crate) fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    write!(out, "{text}").and_then(|()| out.flush()).map_err(Error::io("cannot write to standard output"))
}

fn tidy(line: Line) -> Line {
    line.map(|text| narrow(&text).trim_start_matches('\u{FEFF}').trim().to_owned())
}

fn edit(editor: &mut DefaultEditor, prompt: &str, pasted: &mut VecDeque<String>) -> Result<Option<Line>> {
    match editor.readline(prompt) {
        Ok(text) => {
            pasted.extend(text.lines().map(str::to_owned));
            Ok(Some(Ok(pasted.pop_front().unwrap_or_default())))
        }
        Err(ReadlineError::Eof) => Ok(None),
        Err(ReadlineError::Interrupted) => Err(Error::Interrupted),
        Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
            Ok(Some(Err(Error::Invalid(NOT_TEXT.to_owned()))))
        }
        Err(error) => Err(Error::Failed(format!("cannot read from the terminal: {error}"))),
    }
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    if input.take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(Error::Invalid("the line is far too long; type it again".to_owned()))));
    }
    Ok(Some(String::from_utf8(bytes).map_err(|_| Error::Invalid(NOT_TEXT.to_owned()))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_line_does_not_spoil_the_next() {
        let input = [&b"\xff\n"[..], &[b'1'; 3 * LONGEST_LINE], "\n\u{FEFF} １２\r\nend".as_bytes()].concat();
        let mut input = &input[..];
        let mut next =
            || read_line(&mut input).unwrap().map(|line| tidy(line).unwrap_or_else(|e| e.to_string()));
        assert!(next().unwrap().contains("UTF-8"));
        assert!(next().unwrap().contains("too long"));
        assert_eq!([next(), next(), next()], [Some("12".to_owned()), Some("end".to_owned()), None]);
    }
}
