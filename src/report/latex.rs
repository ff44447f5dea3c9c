//! Any text in a document that plain `pdflatex` compiles.

use std::fmt::Write;

use minijinja::{Value, context};
use ttf_parser::{Face, OutlineBuilder};
use unicode_normalization::UnicodeNormalization;

use crate::order::sorted;
use crate::rows::escape;
use crate::text::printable;

/// The most characters in a row that a line cannot be broken in.
const LONGEST_WORD: usize = 28;

/// TeX refuses a line of 200,000 bytes, so one of the source ends after about so many.
const LONGEST_LINE: usize = 2000;

/// The signs that `page.tex` or the fonts provide.
const SIGNS: &str = "×±≤≥≈−·²µ†–—‘’“”„…«»¡¿§";

/// The letters of the Latin blocks that LaTeX or Palatino lacks.
const MISSING_LETTERS: &str = "÷ĦħĸĿŀŉŊŋŦŧĵ";

/// DejaVu's letters are larger than those of the text around them.
const DRAWN_SIZE: f32 = 0.92;

/// Characters beyond ASCII stay as they are, so the document needs their [`definitions`].
pub(super) fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    let mut previous = ' ';
    let mut unbroken = 0;
    let mut line_start = 0;
    for character in printable(text).nfc() {
        unbroken = if character == ' ' { 0 } else { unbroken + 1 };
        if unbroken > LONGEST_WORD || (previous == ',' && character.is_alphabetic()) {
            escaped.push_str("\\maybreak{}");
            unbroken = 0;
        }
        // TeX drops the spaces that start a line.
        if escaped.len() - line_start > LONGEST_LINE && character != ' ' {
            escaped.push_str("%\n");
            line_start = escaped.len();
        }
        if escape::forms_ligature(previous, character) {
            escaped.push_str("\\kern0pt{}");
        }
        match character {
            '\u{A0}' => escaped.push('~'),
            // Dutch babel, which a student may add, would make an accent of it.
            '"' => escaped.push_str("\\textquotedbl{}"),
            _ if character.is_ascii() => escaped.push_str(&escape::latex(character.encode_utf8(&mut [0; 4]))),
            _ => escaped.push(character),
        }
        previous = character;
    }
    escaped
}

/// A name or a command. Its quotes stay straight, so that it can be copied.
pub(super) fn code(text: &str) -> String {
    escaped(text).replace('\'', "\\textquotesingle{}").replace('`', "\\textasciigrave{}")
}

/// A line of a program, with all its spaces.
pub(super) fn verbatim(line: &str) -> String {
    code(line).replace(' ', "\\ ")
}

/// A character that LaTeX's fonts lack.
pub(super) struct Definition {
    pub character: char,
    /// `None` if DejaVu lacks it too, so that only its number can be written.
    pub drawing: Option<Drawing>,
}

/// A letter's outline as PDF operators, for a font size of one point.
pub(super) struct Drawing {
    width: f32,
    path: String,
    /// From the font's units to points.
    scale: f32,
    /// Where the path has got to.
    pen: (f32, f32),
}

/// One for each character of `document` that needs it. The fonts for other letters are packages
/// that few installations have, so the document draws those itself.
pub(super) fn definitions(document: &str) -> Vec<Definition> {
    let characters = sorted(document.chars().filter(|&character| !is_provided(character)));
    let face = Face::parse(dejavu::serif::regular(), 0).ok();
    let define = |character| Definition {
        character,
        drawing: face.as_ref().and_then(|face| Drawing::of(face, character)),
    };
    characters.into_iter().map(define).collect()
}

fn is_provided(character: char) -> bool {
    let is_latin = ('À'..='ž').contains(&character) && !MISSING_LETTERS.contains(character);
    character.is_ascii() || is_latin || SIGNS.contains(character)
}

impl Definition {
    pub(super) fn to_value(&self) -> Value {
        let utf16: String =
            self.character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("{unit:04X}")).collect();
        context! {
            number => format!("{:04X}", u32::from(self.character)),
            utf16,
            width => self.drawing.as_ref().map(|drawing| format!("{:.3}", drawing.width)),
            path => self.drawing.as_ref().map(|drawing| Value::from_safe_string(drawing.path.clone())),
        }
    }
}

impl Drawing {
    fn of(face: &Face<'_>, character: char) -> Option<Self> {
        let glyph = face.glyph_index(character)?;
        let scale = DRAWN_SIZE / f32::from(face.units_per_em());
        let width = scale * f32::from(face.glyph_hor_advance(glyph)?);
        let mut drawing = Self { width, path: String::new(), scale, pen: (0.0, 0.0) };
        face.outline_glyph(glyph, &mut drawing);
        Some(drawing)
    }

    fn add(&mut self, points: &[(f32, f32)], operator: char) {
        for &(x, y) in points {
            let _ = write!(self.path, "{:.3} {:.3} ", x * self.scale, y * self.scale);
            self.pen = (x, y);
        }
        self.path.extend([operator, ' ']);
    }
}

impl OutlineBuilder for Drawing {
    fn move_to(&mut self, x: f32, y: f32) {
        self.add(&[(x, y)], 'm');
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add(&[(x, y)], 'l');
    }

    /// PDF has only cubic curves.
    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let towards_control = |(x, y): (f32, f32)| ((x + 2.0 * control_x) / 3.0, (y + 2.0 * control_y) / 3.0);
        self.add(&[towards_control(self.pen), towards_control((x, y)), (x, y)], 'c');
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.add(&[(x1, y1), (x2, y2), (x, y)], 'c');
    }

    fn close(&mut self) {
        self.add(&[], 'h');
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_is_set_as_text() {
        assert_eq!(escaped("Zoe\u{308} Dvor\u{30C}a\u{301}k, 4×6"), "Zo\u{EB} Dvo\u{159}\u{E1}k, 4×6");
        assert_eq!(escaped("--title a%"), r"-\kern0pt{}-title a\%");
    }

    #[test]
    fn letters_that_latex_lacks_are_drawn() {
        let found = definitions("Zoë Tiếng ŋ Ж 日");
        let drawn: Vec<_> = found.iter().map(|it| (it.character, it.drawing.is_some())).collect();
        assert_eq!(drawn, [('ŋ', true), ('Ж', true), ('ế', true), ('日', false)]);
    }
}
