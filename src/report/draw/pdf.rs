//! A chart as a page of PDF, in which text stays text.
//!
//! Charts have only straight lines, plain colours and letters, so that is all that is drawn. The crate
//! `svg2pdf` would write other bytes each time for a chart with two fonts.

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::LineJoinStyle;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str};
use resvg::tiny_skia::{PathSegment, Transform};
use resvg::usvg::{Group, Node, Paint, Path, Text, Tree, fontdb};

use super::pdf_font::{COMPRESSION, UsedFont};

const POINTS_PER_PIXEL: f32 = 0.75;

/// `None` if `tree` has something that no chart has.
pub(super) fn pdf(tree: &Tree) -> Option<Vec<u8>> {
    let (width, height) = (POINTS_PER_PIXEL * tree.size().width(), POINTS_PER_PIXEL * tree.size().height());
    let mut drawing = Drawing { content: Content::new(), database: tree.fontdb(), fonts: Vec::new() };
    // In PDF, y runs upwards.
    drawing.content.transform([POINTS_PER_PIXEL, 0.0, 0.0, -POINTS_PER_PIXEL, 0.0, height]);
    drawing.content.set_line_join(LineJoinStyle::RoundJoin);
    drawing.group(tree.root())?;

    let mut file = Pdf::new();
    let mut next_id = Ref::new(1);
    let [catalog, pages, page, content] = [(); 4].map(|()| next_id.bump());
    let fonts = drawing.fonts.into_iter().map(|font| font.embed(tree.fontdb(), &mut file, &mut next_id));
    let fonts: Vec<Ref> = fonts.collect::<Option<_>>()?;
    file.catalog(catalog).pages(pages);
    file.pages(pages).count(1).kids([page]);
    let mut page = file.page(page);
    page.parent(pages).media_box(Rect::new(0.0, 0.0, width, height)).contents(content);
    let names = (0..fonts.len()).map(font_name).collect::<Vec<_>>();
    page.resources().fonts().pairs(names.iter().map(|name| Name(name.as_bytes())).zip(fonts));
    page.finish();
    let compressed = compress_to_vec_zlib(&drawing.content.finish(), COMPRESSION);
    file.stream(content, &compressed).filter(Filter::FlateDecode);
    Some(file.finish())
}

struct Drawing<'a> {
    content: Content,
    database: &'a fontdb::Database,
    fonts: Vec<UsedFont>,
}

impl Drawing<'_> {
    fn group(&mut self, group: &Group) -> Option<()> {
        self.content.save_state().transform(matrix(group.transform()));
        for node in group.children() {
            match node {
                Node::Group(group) => self.group(group)?,
                Node::Path(path) => self.path(path)?,
                Node::Text(text) => self.text(text)?,
                Node::Image(_) => return None,
            }
        }
        self.content.restore_state();
        Some(())
    }

    fn path(&mut self, path: &Path) -> Option<()> {
        if let Some(fill) = path.fill() {
            let [red, green, blue] = colour(fill.paint())?;
            self.content.set_fill_rgb(red, green, blue);
            self.trace(path)?.fill_nonzero();
        }
        if let Some(stroke) = path.stroke() {
            let [red, green, blue] = colour(stroke.paint())?;
            self.content.set_stroke_rgb(red, green, blue).set_line_width(stroke.width().get());
            self.trace(path)?.stroke();
        }
        Some(())
    }

    fn trace(&mut self, path: &Path) -> Option<&mut Content> {
        for segment in path.data().segments() {
            match segment {
                PathSegment::MoveTo(point) => self.content.move_to(point.x, point.y),
                PathSegment::LineTo(point) => self.content.line_to(point.x, point.y),
                PathSegment::Close => self.content.close_path(),
                PathSegment::QuadTo(..) | PathSegment::CubicTo(..) => return None,
            };
        }
        Some(&mut self.content)
    }

    fn text(&mut self, text: &Text) -> Option<()> {
        self.content.begin_text();
        for span in text.layouted() {
            let [red, green, blue] = colour(span.fill.as_ref()?.paint())?;
            self.content.set_fill_rgb(red, green, blue);
            for glyphs in span.positioned_glyphs.chunk_by(|a, b| a.font == b.font) {
                let index = self.index_of(glyphs[0].font)?;
                let font = &mut self.fonts[index];
                // A glyph's transform is for the font's own units.
                self.content.set_font(Name(font_name(index).as_bytes()), font.units_per_em);
                for glyph in glyphs {
                    self.content.set_text_matrix(matrix(glyph.outline_transform()));
                    self.content.show(Str(&font.number_of(glyph).to_be_bytes()));
                }
            }
        }
        self.content.end_text();
        Some(())
    }

    fn index_of(&mut self, id: fontdb::ID) -> Option<usize> {
        if self.fonts.iter().all(|font| font.id != id) {
            self.fonts.push(UsedFont::new(id, self.database)?);
        }
        self.fonts.iter().position(|font| font.id == id)
    }
}

fn font_name(index: usize) -> String {
    format!("F{index}")
}

fn matrix(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> [f32; 6] {
    [sx, ky, kx, sy, tx, ty]
}

fn colour(paint: &Paint) -> Option<[f32; 3]> {
    let Paint::Color(colour) = paint else { return None };
    Some([colour.red, colour.green, colour.blue].map(|byte| f32::from(byte) / 255.0))
}
