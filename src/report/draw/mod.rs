//! How charts look. Nothing here knows of rows: a [`Chart`] holds labels and numbers, and plotters
//! draws them.

mod axis;
mod export;
mod font;
mod legend;
mod map;
mod panel;
mod pdf;
mod pdf_font;
mod plot;
mod style;
#[cfg(test)]
mod tests;

pub(super) use axis::Scale;
pub(crate) use export::ChartFormat;
pub(super) use export::export;
pub(super) use map::{Certainty, Map, Maps, Tile};
pub(super) use plot::{Kind, Panel, Plot, Point, Series};
pub(super) use style::Style;

use minijinja::HtmlEscape;
use plotters::coord::Shift;
use plotters::prelude::*;

use super::Language;
use crate::text::printable;
use crate::{Error, Result};
use font::Font;
use legend::Legend;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn<T = ()> = std::result::Result<T, DrawingAreaErrorKind<std::io::Error>>;

/// Plotters draws at whole coordinates, so a pixel is split into this many.
const UNITS_PER_PIXEL: i32 = 5;

/// A length in CSS pixels, in the units that plotters draws in.
const fn px(pixels: f64) -> i32 {
    (pixels * UNITS_PER_PIXEL as f64).round() as i32
}

/// The blank border of every chart.
const MARGIN: i32 = px(6.0);

/// The space between the parts of a chart.
const GAP: i32 = px(6.0);

/// A chart, ready to draw.
#[derive(Clone, Debug)]
pub(super) struct Chart {
    /// The stem of its files.
    pub name: String,
    /// The finding.
    pub title: String,
    /// What is drawn, and what its marks mean.
    pub subtitle: String,
    pub language: Language,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub(super) enum Body {
    Plot(Plot),
    Maps(Maps),
}

/// What a chart is laid out for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Medium {
    /// A browser, which has fonts of its own.
    Screen,
    Phone,
    /// PNG or PDF, with only the built-in font.
    Paper,
}

impl Chart {
    pub(super) fn rename_axes(&mut self, x: Option<&str>, y: Option<&str>) {
        let (x_labels, y_label) = match &mut self.body {
            Body::Maps(maps) => (vec![&mut maps.x_label], &mut maps.y_label),
            Body::Plot(plot) => {
                (plot.panels.iter_mut().map(|it| &mut it.x_label).collect(), &mut plot.y_label)
            }
        };
        if let Some(x) = x {
            x_labels.into_iter().for_each(|label| x.clone_into(label));
        }
        if let Some(y) = y {
            y.clone_into(y_label);
        }
    }

    pub(super) fn svg(&self, medium: Medium) -> Result<String> {
        let mut chart = self.clone();
        for text in chart.users_texts() {
            *text = printable(text);
            if medium == Medium::Paper {
                *text = font::spelled_out(text);
            }
        }
        let width = px(if medium == Medium::Phone { 380.0 } else { 680.0 });
        chart
            .svg_of_width(width)
            .map_err(|cause| Error::Failed(format!("cannot draw {}: {cause}", self.name)))
    }

    /// Every text that can hold a user's words.
    fn users_texts(&mut self) -> Vec<&mut String> {
        let mut texts = vec![&mut self.title, &mut self.subtitle];
        match &mut self.body {
            Body::Maps(maps) => texts.extend([&mut maps.x_label, &mut maps.y_label]),
            Body::Plot(plot) => {
                texts.push(&mut plot.y_label);
                for panel in &mut plot.panels {
                    texts.extend([&mut panel.title, &mut panel.x_label]);
                    texts.extend(panel.series.iter_mut().map(|series| &mut series.label));
                }
            }
        }
        texts
    }

    fn svg_of_width(&self, width: i32) -> Drawn<String> {
        let inner_width = width - 2 * MARGIN;
        let mut heading = Font::TITLE.wrap(&self.title, inner_width);
        heading.extend(Font::NOTE.wrap(&self.subtitle, inner_width));
        let (entries, body_height) = match &self.body {
            Body::Plot(plot) => (plot.legend_entries(inner_width), plot.height(inner_width)),
            Body::Maps(maps) => (maps.legend_entries(), maps.height(inner_width)),
        };
        let legend = Legend::new(entries, inner_width);
        let heading_height: i32 = heading.iter().map(|(_, font)| font.line_height()).sum();
        let height = 2 * MARGIN + heading_height + GAP + legend.height() + body_height;

        let mut drawing = String::new();
        let root = SVGBackend::with_string(&mut drawing, (width as u32, height as u32)).into_drawing_area();
        root.fill(&WHITE)?;
        let mut rest = root.margin(MARGIN, MARGIN, MARGIN, MARGIN);
        for (line, font) in &heading {
            take_top(&mut rest, font.line_height()).draw_text(line, &font.style(), (0, 0))?;
        }
        take_top(&mut rest, GAP);
        legend.draw(&take_top(&mut rest, legend.height()))?;
        match &self.body {
            Body::Plot(plot) => plot.draw(&rest, self.language)?,
            Body::Maps(maps) => maps.draw(&rest)?,
        }
        root.present()?;
        drop((root, rest));

        // The outer element scales plotters' document down to pixels.
        Ok(format!(
            include_str!("../templates/chart.svg"),
            pixel_width = width / UNITS_PER_PIXEL,
            pixel_height = height / UNITS_PER_PIXEL,
            width = width,
            height = height,
            title = HtmlEscape(&self.title),
            drawing = drawing,
        ))
    }
}

/// Cuts a strip off the top of `area`.
fn take_top<'a>(area: &mut Area<'a>, height: i32) -> Area<'a> {
    let (strip, rest) = area.split_vertically(height);
    *area = rest;
    strip
}

fn width_of(area: &Area<'_>) -> i32 {
    let (width, _) = area.dim_in_pixel();
    width as i32
}

/// The columns for `count` things, of which `most` fit side by side: as few as that number of rows
/// needs, so that the last row is nearly full.
fn columns_for(count: usize, most: i32) -> usize {
    let rows = count.div_ceil(most.max(1) as usize);
    count.div_ceil(rows.max(1)).max(1)
}

/// The closed path around a box.
fn frame_of([(left, top), (right, bottom)]: [(i32, i32); 2]) -> Vec<(i32, i32)> {
    vec![(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
}

/// The name of a vertical axis, centred on `at`.
fn draw_upright(area: &Area<'_>, text: &str, at: (i32, i32), room: i32) -> Drawn {
    let style = Font::LABEL.fitting(text, room).anchored(plotters::style::text_anchor::HPos::Center);
    area.draw_text(text, &style.transform(FontTransform::Rotate270), at)
}
