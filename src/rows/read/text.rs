//! The bytes of a file as text, a block at a time.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, DecoderResult};

const BLOCK: usize = 1 << 16;

/// A name or two say little, and this tips the detector towards Windows-1252.
const WESTERN_DOMAIN: &[u8] = b"nl";

/// What people hand over in place of a text file, by its first bytes.
const OTHER_FILES: [(&[u8], &str); 3] = [
    (b"PK\x03\x04", "a workbook or a zip archive; save the sheet as CSV"),
    (b"\xD0\xCF\x11\xE0", "an Excel workbook; save the sheet as CSV"),
    (b"\x1F\x8B", "compressed; unpack it first, or pipe it through `gunzip -c` to `-`"),
];

/// A text, and a place in it.
pub(super) struct Text {
    source: Box<dyn Read + Send>,
    /// `None` while all is ASCII, which shows no encoding.
    decoder: Option<Decoder>,
    buffer: String,
    /// The bytes that came before the buffer.
    dropped: usize,
    place: Place,
    /// A place to come back to. The text from there on is kept.
    mark: Option<Place>,
    has_ended: bool,
}

#[derive(Clone, Copy)]
struct Place {
    offset: usize,
    line: u64,
}

impl Text {
    pub(super) fn new(mut source: impl Read + Send + 'static) -> io::Result<Self> {
        let block = read_block(&mut source, BLOCK)?;
        if let Some((_, what)) = OTHER_FILES.iter().find(|(start, _)| block.starts_with(start)) {
            return Err(io::Error::other(format!("the file is {what}")));
        }
        let mut text = Self {
            source: Box::new(source),
            decoder: None,
            buffer: String::new(),
            dropped: 0,
            place: Place { offset: 0, line: 1 },
            mark: None,
            has_ended: false,
        };
        text.decode(&block, block.len() < BLOCK)?;
        Ok(text)
    }

    /// The number of the line that the [rest](Self::rest) begins in, from 1.
    pub(super) fn line(&self) -> u64 {
        self.place.line
    }

    /// The bytes before the rest.
    pub(super) fn position(&self) -> usize {
        self.dropped + self.place.offset
    }

    /// The text ahead, as far as it has been read.
    #[inline]
    pub(super) fn rest(&self) -> &str {
        &self.buffer[self.place.offset..]
    }

    /// Moves on by so many bytes of the rest.
    pub(super) fn skip(&mut self, bytes: usize) {
        self.place.line += self.rest()[..bytes].matches('\n').count() as u64;
        self.place.offset += bytes;
    }

    /// The same for the bytes of one line, with its end.
    #[inline]
    pub(super) fn skip_line(&mut self, bytes: usize) {
        self.place = Place { offset: self.place.offset + bytes, line: self.place.line + 1 };
    }

    /// Lengthens the rest, unless the text has ended. Fails if a row of `limit` bytes did not need that.
    pub(super) fn read_on(&mut self, limit: usize) -> io::Result<bool> {
        if self.rest().len() > limit {
            return Err(too_long(limit));
        }
        if self.has_ended {
            return Ok(false);
        }
        if self.mark.is_none() {
            self.buffer.drain(..self.place.offset);
            self.dropped += std::mem::take(&mut self.place.offset);
        }
        // By doubling, a long row is not scanned over and over.
        let wanted = BLOCK.max(self.rest().len());
        let block = read_block(&mut self.source, wanted)?;
        self.decode(&block, block.len() < wanted)?;
        Ok(true)
    }

    /// The next line, and whether it had a line end: LF, CRLF or CR.
    #[inline]
    pub(super) fn next_line(&mut self, limit: usize) -> io::Result<Option<(&str, bool)>> {
        let (length, ending) = loop {
            let rest = self.rest().as_bytes();
            let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            match rest[length..] {
                [b'\r', b'\n', ..] => break (length, 2),
                [b'\n', ..] | [b'\r', _, ..] => break (length, 1),
                _ if self.has_ended => break (length, rest.len() - length),
                _ => self.read_on(limit)?,
            };
        };
        if length > limit {
            return Err(too_long(limit));
        }
        let start = self.place.offset;
        self.skip_line(length + ending);
        Ok((length + ending > 0).then(|| (&self.buffer[start..start + length], ending > 0)))
    }

    pub(super) fn mark(&mut self) {
        self.mark = Some(self.place);
    }

    pub(super) fn return_to_mark(&mut self) {
        self.place = self.mark.take().unwrap_or(self.place);
    }

    fn decode(&mut self, block: &[u8], is_last: bool) -> io::Result<()> {
        self.has_ended = is_last;
        if self.decoder.is_none() && !block.is_ascii() {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(block, is_last);
            self.decoder = Some(detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow).new_decoder());
        }
        let Some(decoder) = &mut self.decoder else {
            self.buffer.push_str(str::from_utf8(block).map_err(io::Error::other)?);
            return Ok(());
        };
        self.buffer.reserve(decoder.max_utf8_buffer_length(block.len()).unwrap_or_default());
        match decoder.decode_to_string_without_replacement(block, &mut self.buffer, is_last) {
            (DecoderResult::InputEmpty, _) => Ok(()),
            _ => Err(io::Error::other("the text is damaged, or in more than one encoding; save it as UTF-8")),
        }
    }
}

/// All of a text; `None` if it is longer than `most_bytes`.
pub(crate) fn text_in(source: impl Read + Send + 'static, most_bytes: usize) -> io::Result<Option<String>> {
    let mut text = Text::new(source)?;
    while text.buffer.len() <= most_bytes && text.read_on(most_bytes)? {}
    Ok(Some(text.buffer).filter(|text| text.len() <= most_bytes))
}

fn read_block(source: &mut impl Read, length: usize) -> io::Result<Vec<u8>> {
    let mut block = Vec::with_capacity(length);
    source.take(length as u64).read_to_end(&mut block)?;
    Ok(block)
}

pub(super) fn too_long(limit: usize) -> io::Error {
    io::Error::other(format!(
        "the row is longer than the limit of {limit} bytes; look for a quote that is not closed"
    ))
}
