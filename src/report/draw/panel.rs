//! Drawing one panel of a plot.

use itertools::Itertools;
use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Ticks;
use super::font::Font;
use super::legend::Symbol;
use super::plot::ROW_HEIGHT;
use super::style::{AXIS, Dashes, GRID, THIN, tint};
use super::{Area, Drawn, GAP, Kind, Point, Series, px};
use crate::order::sorted_by_key;

/// The space between the end of a line and its name.
pub(super) const BEFORE_NAME: i32 = px(12.0);

/// The least distance between the names of two lines.
const NAME_HEIGHT: i32 = px(11.5);

/// The share of a slot that its bar fills.
const SLOT_FILL: f64 = 0.8;

/// The box of a panel, with its axes.
pub(super) struct Frame {
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
    x: Ticks,
    y: Ticks,
}

impl Frame {
    pub(super) fn new((left, top): (i32, i32), (width, height): (i32, i32), x: Ticks, y: Ticks) -> Self {
        Self { left, top, right: left + width, bottom: top + height, x, y }
    }

    fn at(&self, x: f64, y: f64) -> (i32, i32) {
        let map = |ticks: &Ticks, value, ends| RangedCoordf64::from(ticks.range.clone()).map(&value, ends);
        (map(&self.x, x, (self.left, self.right)), map(&self.y, y, (self.bottom, self.top)))
    }

    pub(super) fn draw_axes(&self, area: &Area<'_>, kind: Kind, has_y_labels: bool) -> Drawn {
        let rule =
            |from, to, colour: RGBColor| area.draw(&PathElement::new([from, to], colour.stroke_width(THIN)));
        for value in self.x.values() {
            let (x, _) = self.at(value, 0.0);
            if matches!(kind, Kind::Rows | Kind::Points) {
                rule((x, self.top), (x, self.bottom), GRID)?;
            }
            rule((x, self.bottom), (x, self.bottom + px(2.0)), AXIS)?;
            area.draw_text(
                &self.x.label(value),
                &Font::TICK.anchored(HPos::Center),
                (x, self.bottom + px(9.0)),
            )?;
        }
        for value in self.y.values().into_iter().filter(|_| kind != Kind::Rows) {
            let (_, y) = self.at(0.0, value);
            rule((self.left, y), (self.right, y), GRID)?;
            if has_y_labels {
                area.draw_text(
                    &self.y.label(value),
                    &Font::TICK.anchored(HPos::Right),
                    (self.left - px(4.0), y),
                )?;
            }
        }
        rule((self.left, self.bottom), (self.right, self.bottom), AXIS)
    }

    /// Rows have `name_room` to their left.
    pub(super) fn draw_series(&self, area: &Area<'_>, kind: Kind, all: &[Series], name_room: i32) -> Drawn {
        for (index, series) in all.iter().enumerate() {
            match kind {
                Kind::Bars => self.draw_bars(area, series)?,
                Kind::Rows => self.draw_row(area, series, index, name_room)?,
                Kind::Points => self.draw_points(area, series, 3.0)?,
                Kind::Lines => {
                    let path = series.points.iter().map(|point| self.at(point.x, point.y)).collect();
                    series.style.dashes.draw(area, path, series.style.line())?;
                    self.draw_points(area, series, 2.3)?;
                }
            }
        }
        Ok(())
    }

    fn draw_points(&self, area: &Area<'_>, series: &Series, radius: f64) -> Drawn {
        series.points.iter().try_for_each(|point| {
            let place = |offset: f64| self.at(point.x, point.y + offset);
            draw_point(area, series, point, place, radius)
        })
    }

    fn draw_row(&self, area: &Area<'_>, series: &Series, index: usize, name_room: i32) -> Drawn {
        let y = self.top + index as i32 * ROW_HEIGHT + ROW_HEIGHT / 2;
        let name = Font::LABEL.shorten(&series.label, name_room - GAP);
        area.draw_text(&name, &Font::LABEL.anchored(HPos::Right), (self.left - GAP, y))?;
        area.draw(&PathElement::new([(self.left, y), (self.right, y)], GRID.stroke_width(THIN)))?;
        series.points.iter().try_for_each(|point| {
            let place = |offset: f64| (self.at(point.x + offset, 0.0).0, y);
            draw_point(area, series, point, place, 3.0)
        })
    }

    fn draw_bars(&self, area: &Area<'_>, series: &Series) -> Drawn {
        let bar =
            Symbol::Box { fill: series.style.bar_fill(), frame: Some((series.style.colour, Dashes::SOLID)) };
        series.points.iter().filter(|point| point.y > 0.0).try_for_each(|point| {
            bar.draw(
                area,
                [self.at(point.x - SLOT_FILL / 2.0, point.y), self.at(point.x + SLOT_FILL / 2.0, 0.0)],
            )
        })
    }

    /// Writes each line's name where it ends, or `in_a_column` beside the panel. A thin line leads to a
    /// name that had to move.
    pub(super) fn name_lines(&self, area: &Area<'_>, all: &[Series], in_a_column: bool) -> Drawn {
        let ends =
            all.iter().filter_map(|series| series.points.last().map(|end| (self.at(end.x, end.y), series)));
        let ends = ends.collect_vec();
        let last_x = ends.iter().map(|&((x, _), _)| x).max().unwrap_or(self.right);
        // Most lines rise, so the room beside one that ends early is a little lower.
        let wish = |(x, y): (i32, i32)| if x < last_x && !in_a_column { y + NAME_HEIGHT / 2 } else { y };
        let ends = sorted_by_key(ends, |&(at, _)| wish(at));
        let heights = spread(ends.iter().map(|&(at, _)| wish(at)), self.top, self.bottom - NAME_HEIGHT / 2);
        for (((x, y), series), height) in ends.into_iter().zip(heights) {
            let font = Font { colour: series.style.ink(), ..Font::LABEL };
            let left = if in_a_column { last_x } else { x } + BEFORE_NAME;
            let leader = vec![(x + px(4.0), y), (left - px(2.0), height)];
            if left > x + BEFORE_NAME {
                // It must not look as if the line went on.
                Dashes::DOTTED.draw(area, leader, AXIS.stroke_width(THIN / 2))?;
            } else if height != y {
                Dashes::SOLID.draw(area, leader, tint(font.colour, 0.6).stroke_width(THIN / 2))?;
            }
            area.draw_text(&series.label, &font.anchored(HPos::Left), (left, height))?;
        }
        Ok(())
    }
}

/// `place` gives the spot of a value that lies so far from the point's own.
fn draw_point(
    area: &Area<'_>,
    series: &Series,
    point: &Point,
    place: impl Fn(f64) -> (i32, i32),
    radius: f64,
) -> Drawn {
    if let Some(half) = point.ci95 {
        area.draw(&PathElement::new([place(-half), place(half)], series.style.line()))?;
    }
    let (x, y) = place(0.0);
    if point.has_failures {
        area.draw_text("†", &Font::LABEL.style(), (x + px(4.0), y - px(10.0)))?;
    }
    series.style.draw_marker(area, (x, y), radius, point.is_open)
}

/// Moves rising `heights` apart until names fit at them. Names that collide form a block, which is
/// centred on their heights but stays between `ceiling` and, if it fits, `floor`.
fn spread(heights: impl Iterator<Item = i32>, ceiling: i32, floor: i32) -> Vec<i32> {
    let top = |block: &[i32]| {
        let count = block.len() as i32;
        let height = (count - 1) * NAME_HEIGHT;
        (block.iter().sum::<i32>() / count - height / 2).min(floor - height).max(ceiling)
    };
    let mut blocks: Vec<Vec<i32>> = Vec::new();
    for height in heights {
        let mut block = vec![height];
        while let Some(above) =
            blocks.pop_if(|above| top(above) + above.len() as i32 * NAME_HEIGHT > top(&block))
        {
            block = [above, block].concat();
        }
        blocks.push(block);
    }
    blocks
        .iter()
        .flat_map(|block| (0..block.len() as i32).map(|row| top(block) + row * NAME_HEIGHT))
        .collect()
}
