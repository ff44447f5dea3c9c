//! The part of a font that one PDF needs.

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};
use resvg::usvg::fontdb::{Database, ID};
use resvg::usvg::layout::PositionedGlyph;
use subsetter::GlyphRemapper;
use ttf_parser::{Face, GlyphId};

/// The usual level of zlib.
pub(super) const COMPRESSION: u8 = 6;

/// Says that text names its glyphs by their numbers.
const BY_NUMBER: SystemInfo<'_> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub(super) struct UsedFont {
    pub id: ID,
    pub units_per_em: f32,
    glyphs: GlyphRemapper,
    /// What each glyph stands for, so that text can be found and copied.
    characters: UnicodeCmap,
}

impl UsedFont {
    pub(super) fn new(id: ID, database: &Database) -> Option<Self> {
        let face_units = |data: &[u8], index| Face::parse(data, index).map(|face| face.units_per_em());
        Some(Self {
            id,
            units_per_em: database.with_face_data(id, face_units)?.ok()?.into(),
            glyphs: GlyphRemapper::new(),
            characters: UnicodeCmap::new(Name(b"Characters"), BY_NUMBER),
        })
    }

    /// The number of `glyph` among those that are used.
    pub(super) fn number_of(&mut self, glyph: &PositionedGlyph) -> u16 {
        let is_new = self.glyphs.get(glyph.id.0).is_none();
        let number = self.glyphs.remap(glyph.id.0);
        if is_new && !glyph.text.is_empty() {
            self.characters.pair_with_multiple(number, glyph.text.chars());
        }
        number
    }

    /// Writes the font into `file`, and returns its object.
    pub(super) fn embed(self, database: &Database, file: &mut Pdf, next_id: &mut Ref) -> Option<Ref> {
        let data = database.with_face_data(self.id, |data, _| data.to_vec())?;
        let face = Face::parse(&data, 0).ok()?;
        let subset = subsetter::subset(&data, 0, &self.glyphs).ok()?;
        let name = format!("{}+{}", tag(&subset), database.face(self.id)?.post_script_name);
        let name = Name(name.as_bytes());
        let thousandths = |units: i16| 1000.0 * f32::from(units) / self.units_per_em;
        let width = |glyph| thousandths(face.glyph_hor_advance(GlyphId(glyph)).unwrap_or(0) as i16);
        let bounds = face.global_bounding_box();
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(thousandths);

        let [font, glyphs, descriptor, characters, program] = [(); 5].map(|()| next_id.bump());
        file.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(characters);
        file.cid_font(glyphs)
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(BY_NUMBER)
            .font_descriptor(descriptor)
            .cid_to_gid_map_predefined(Name(b"Identity"))
            .widths()
            .consecutive(0, self.glyphs.remapped_gids().map(width));
        file.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(thousandths(face.ascender()))
            .descent(thousandths(face.descender()))
            .cap_height(thousandths(face.ascender()))
            .stem_v(0.0)
            .font_file2(program);
        file.stream(characters, &self.characters.finish());
        file.stream(program, &compress_to_vec_zlib(&subset, COMPRESSION)).filter(Filter::FlateDecode);
        Some(font)
    }
}

/// Six capitals, by which a document with several charts tells their parts of one font apart.
fn tag(subset: &[u8]) -> String {
    let checksum = crc32fast::hash(subset);
    (0..6).map(|place| char::from(b'A' + (checksum / 26_u32.pow(place) % 26) as u8)).collect()
}
