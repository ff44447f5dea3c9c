//! Charts of one cell: its ranking, the lengths of its games, and what good play costs in time.

use itertools::Itertools;
use minijinja::args;

use super::breakers::mean_point;
use super::{Charts, measure_name};
use crate::code::Cell;
use crate::game::Measure;
use crate::report::draw::{Body, Chart, Kind, Panel, Plot, Point, Scale, Series};
use crate::report::words::size_name;
use crate::search::Pool;
use crate::stats::{Summary, View};

/// The most breakers in a ranking, and in the other two charts.
const MOST_RANKED: usize = 60;
const MOST_SHOWN: usize = 24;

impl<'a> Charts<'a> {
    /// The breakers by their means, with intervals.
    pub(in crate::report) fn ranking(&self, view: &View<'a>, cell: Cell, measure: Measure) -> Option<Chart> {
        let view = view.only_cells(&[cell]);
        let shown = self.close_rivals(&view, measure, MOST_RANKED);
        let title = self.leader_title(&shown, measure)?;
        let mut lines =
            Vec::from([Pool::Any, Pool::Allowed].map(|pool| self.perfect_line(&view, measure, pool)));
        lines.extend(self.breaker_lines(&shown, measure));
        let plot = self.rankings(&[cell], &lines, self.mean_axis(measure))?;
        let left_out = self.left_out_note(&view, &shown, |summary| summary.mean(measure).is_some());
        Some(self.chart_of_cell(&shown, cell, "ranking", [title, left_out], plot))
    }

    /// The share of games that took each number of turns, with a panel for each breaker.
    pub(in crate::report) fn distribution(&self, view: &View<'a>, cell: Cell) -> Option<Chart> {
        let view = view.only_cells(&[cell]);
        let shown = self.close_rivals(&view, Measure::Turns, MOST_SHOWN);
        let mut panels = Vec::new();
        for (breaker, style) in self.styled(&shown) {
            let row = &shown.row(cell, breaker)?.row;
            let share = |(turns, &games): (u32, &u64)| Point {
                x: turns.into(),
                y: 100.0 * games as f64 / row.games as f64,
                ..Point::default()
            };
            let points = (1..).zip(&row.histogram).map(share).collect_vec();
            if !points.is_empty() {
                let series = vec![Series { label: String::new(), style, points }];
                panels.push(Panel {
                    title: self.words.breaker(breaker),
                    x_label: self.say("turns_axis", &[]),
                    series,
                });
            }
        }
        let bars = || panels.iter().flat_map(|panel| &panel.series[0].points).filter(|bar| bar.y > 0.0);
        let by_length = bars().map(|bar| (bar.x as u32, bar.y)).into_grouping_map().sum();
        let (&usual, _) = by_length.iter().max_by(|a, b| a.1.total_cmp(b.1).then(a.0.cmp(b.0)))?;
        let title = self.say("distribution_title", args![usual, by_length.into_keys().max()]);
        let y_label = self.say("share_axis", &[]);
        let plot =
            Plot { kind: Kind::Bars, x_scale: Scale::Slots, y_scale: Scale::FromZero, y_label, panels };
        let left_out = self.left_out_note(&view, &shown, |summary| !summary.row.histogram.is_empty());
        Some(self.chart_of_cell(&shown, cell, "distribution", [title, left_out], plot))
    }

    /// Mean turns against the computing time for one game.
    pub(in crate::report) fn time(&self, view: &View<'a>, cell: Cell) -> Option<Chart> {
        let point = |summary: &Summary| {
            let seconds = self.evidence.seconds_per_game(summary).filter(|&seconds| seconds > 0.0)?;
            Some(Point { x: seconds.log10(), ..mean_point(summary, Measure::Turns)? })
        };
        let view = view.only_cells(&[cell]);
        let shown = self.close_rivals(&view, Measure::Turns, MOST_SHOWN);
        let series = self.styled(&shown).into_iter().filter_map(|(breaker, style)| {
            Some(Series {
                label: self.words.breaker(breaker),
                style,
                points: vec![point(shown.row(cell, breaker)?)?],
            })
        });
        // One dot is no chart.
        let series = Some(series.collect_vec()).filter(|series| series.len() > 1)?;
        let lowest = |figure: fn(&Point) -> f64| {
            let lowest = series.iter().min_by(|a, b| figure(&a.points[0]).total_cmp(&figure(&b.points[0])));
            lowest.map(|series| series.label.clone())
        };
        let title = self.say("time_title", args![lowest(|point| point.y), lowest(|point| point.x)]);
        let plot = Plot {
            kind: Kind::Points,
            x_scale: Scale::LogSeconds,
            y_scale: Scale::Close,
            y_label: self.say("mean_axis", args![measure_name(Measure::Turns)]),
            panels: vec![Panel { title: String::new(), x_label: self.say("time_axis", &[]), series }],
        };
        let left_out = self.left_out_note(&view, &shown, |summary| point(summary).is_some());
        Some(self.chart_of_cell(&shown, cell, "time", [title, left_out], plot))
    }

    fn chart_of_cell(
        &self,
        shown: &View<'_>,
        cell: Cell,
        subject: &str,
        [title, left_out]: [String; 2],
        plot: Plot,
    ) -> Chart {
        let stem = self.with_maker(shown, &format!("{subject}-{}x{}", cell.n(), cell.k()));
        let place = self.say("cell_note", args![size_name(cell), self.words.against(&shown.opponent)]);
        let notes = [place, self.sampling_note(shown.rows()), self.marks_note(&plot), left_out];
        self.chart(shown, stem, title, &notes, Body::Plot(plot))
    }
}
