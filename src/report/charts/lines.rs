//! The ways to set out a figure that each cell has.

use std::collections::BTreeMap;

use itertools::Itertools;
use minijinja::args;

use super::{Charts, worth_drawing};
use crate::code::Cell;
use crate::order::{sorted, sorted_by};
use crate::report::draw::{Kind, Panel, Plot, Point, Scale, Series, Style};
use crate::report::words::size_name;
use crate::stats::Along;

/// A smaller interval, as a share of the highest value, is hidden by its marker.
const VISIBLE: f64 = 0.02;

/// The `x` of each is set by its panel.
pub(super) type Points = BTreeMap<Cell, Point>;

/// One player's figures.
pub(super) struct Line {
    pub label: String,
    pub style: Style,
    pub points: Points,
}

impl Charts<'_> {
    /// The players along N or K, with a panel for each value of the other that has more than a dot, of
    /// which there are at `most` so many.
    /// Where neither side has a line, a ranking of each cell takes the place of the plot along K.
    pub(super) fn plot(&self, lines: &[Line], along: Along, most: usize, y_label: String) -> Option<Plot> {
        let cells = sorted(lines.iter().flat_map(|line| line.points.keys().copied()));
        let cells = worth_drawing(cells);
        let panel = |cells: &Vec<Cell>| {
            let series = lines.iter().filter_map(|line| {
                let points = points_along(&line.points, cells, along);
                (!points.is_empty()).then(|| Series { label: line.label.clone(), style: line.style, points })
            });
            self.panel(fixed_side(cells, along), along, series.collect())
        };
        let panels = along.lines(cells.clone(), most).iter().map(panel).collect_vec();
        if panels.is_empty() && along == Along::K && Along::N.lines(cells.clone(), 1).is_empty() {
            return self.rankings(&cells, lines, y_label);
        }
        line_plot(panels, y_label, Scale::Close)
    }

    /// One figure along N or K, with a line for each value of the other, of which there are at `most` so many.
    pub(super) fn fan(&self, title: String, points: &Points, along: Along, most: usize) -> Panel {
        let lines = along.lines(worth_drawing(points.keys().copied()), most);
        let series = lines.iter().enumerate().map(|(index, cells)| Series {
            label: fixed_side(cells, along),
            style: Style::in_order(index, lines.len()),
            points: points_along(points, cells, along),
        });
        self.panel(title, along, series.collect())
    }

    /// For each cell, the players on rows of their own, the lowest first.
    pub(super) fn rankings(&self, cells: &[Cell], lines: &[Line], x_label: String) -> Option<Plot> {
        let row = |(line, point): (&Line, Point)| Series {
            label: format!("{}: {}", line.label, self.words.templates.language.decimal(point.y, 3)),
            style: line.style,
            points: vec![Point { x: point.y, ..point }],
        };
        let panel = |cell: &Cell| {
            let points = lines.iter().filter_map(|line| Some((line, *line.points.get(cell)?)));
            let ranked = sorted_by(points, |(_, a), (_, b)| {
                a.has_failures.cmp(&b.has_failures).then(a.y.total_cmp(&b.y))
            });
            Panel {
                title: size_name(*cell),
                x_label: x_label.clone(),
                series: ranked.into_iter().map(row).collect(),
            }
        };
        let plot = line_plot(cells.iter().map(panel).collect(), String::new(), Scale::Close)?;
        Some(Plot { kind: Kind::Rows, x_scale: Scale::Close, ..plot })
    }

    fn panel(&self, title: String, along: Along, series: Vec<Series>) -> Panel {
        Panel { title, x_label: self.say("size_axis", args![along.to_string()]), series }
    }

    /// What the marks on the points mean.
    pub(super) fn marks_note(&self, plot: &Plot) -> String {
        let series = plot.panels.iter().flat_map(|panel| &panel.series);
        let points = series.flat_map(|series| &series.points).collect_vec();
        let highest = points.iter().map(|point| point.y.abs()).fold(0.0, f64::max);
        let widest = points.iter().filter_map(|point| point.ci95).reduce(f64::max);
        let margins = widest.map(|widest| widest > highest * VISIBLE || plot.kind != Kind::Lines);
        self.say("marks_note", args![margins, points.iter().any(|point| point.has_failures)])
    }
}

/// Of the panels that have something in them; `None` if none has.
pub(super) fn line_plot(mut panels: Vec<Panel>, y_label: String, y_scale: Scale) -> Option<Plot> {
    panels.retain(|panel| !panel.series.is_empty());
    (!panels.is_empty()).then_some(Plot {
        kind: Kind::Lines,
        x_scale: Scale::Slots,
        y_scale,
        y_label,
        panels,
    })
}

/// Writes `N = 4`, for a line along K.
fn fixed_side(cells: &[Cell], along: Along) -> String {
    format!("{} = {}", along.other(), along.other().of(cells[0]))
}

fn points_along(points: &Points, cells: &[Cell], along: Along) -> Vec<Point> {
    cells.iter().filter_map(|&cell| Some(Point { x: along.of(cell) as f64, ..*points.get(&cell)? })).collect()
}
