//! How long games take as N and K vary.

use std::collections::BTreeMap;

use itertools::Itertools;
use minijinja::args;

use super::breakers::mean_points;
use super::lines::{Line, line_plot};
use super::{Charts, measure_name, worth_drawing};
use crate::code::Cell;
use crate::game::Measure;
use crate::order::map_of;
use crate::report::draw::{Body, Chart, Plot, Point, Scale, Style};
use crate::report::words::{henks, trend};
use crate::search::Pool;
use crate::stats::{Along, BestPlay, Opponent, Summary, View, mean, with_choices};

/// The most breakers that a reader can tell apart as lines.
const MOST_LINES: usize = 12;

const PANELS_IN_A_ROW: usize = 4;

impl<'a> Charts<'a> {
    /// The best play that is known, with the two pools side by side.
    pub(in crate::report) fn best_play(
        &self,
        view: &View<'a>,
        measure: Measure,
        along: Along,
    ) -> Option<Chart> {
        let pools =
            [Pool::Allowed, Pool::Any].map(|pool| (pool, self.evidence.best_play(view, pool, measure)));
        let all = || pools.iter().flat_map(|(_, best)| best.values());
        let has_proofs = all().any(|best| best.proven);
        let panel = |(pool, best): &(Pool, BTreeMap<Cell, _>)| {
            let point = |(&cell, best): (&Cell, &BestPlay)| {
                (
                    cell,
                    Point {
                        y: best.mean,
                        ci95: best.ci95,
                        is_open: has_proofs && !best.proven,
                        ..Point::default()
                    },
                )
            };
            let title = self.say("pool_title", args![pool.name()]);
            let mut panel = self.fan(title, &map_of(best.iter().map(point)), along, usize::MAX);
            // The eye cannot compare the heights in two panels that are so alike.
            for series in &mut panel.series {
                let end = series.points.last().map_or(0.0, |point| point.y);
                series.label += &format!(": {}", self.words.templates.language.decimal(end, 2));
            }
            panel
        };
        let plot = line_plot(pools.iter().map(panel).collect(), self.mean_axis(measure), Scale::Close)?;
        // With one pool there is nothing to set side by side, and the breakers' chart says as much.
        if plot.panels.len() < pools.len() {
            return None;
        }
        let name = measure_name(measure);
        let title = self.say("growth_title", args![trend(&self.lowest_means(view, measure), along)?, name]);
        let against = self.words.against(&view.opponent);
        let note = self.say("best_play_note", args![has_proofs, all().any(|best| !best.proven), against]);
        let stem = self.with_maker(view, &stem("best-", measure, along));
        Some(self.chart(view, stem, title, &[note, self.marks_note(&plot)], Body::Plot(plot)))
    }

    /// In each cell that is worth drawing, the lowest mean of any breaker or optimal tree.
    pub(in crate::report) fn lowest_means(&self, view: &View<'a>, measure: Measure) -> BTreeMap<Cell, f64> {
        let of_pools = [Pool::Allowed, Pool::Any].map(|pool| self.evidence.best_play(view, pool, measure));
        let mut lowest = view.best_means(measure);
        for (cell, best) in of_pools.into_iter().flatten() {
            let mean = lowest.entry(cell).or_insert(best.mean);
            // A sample may fall below the optimum by chance.
            if best.mean < *mean || self.evidence.proven_mean(cell, measure, Pool::Any) == Some(best.mean) {
                *mean = best.mean;
            }
        }
        map_of(with_choices(lowest, |&(cell, _)| cell))
    }

    /// Every breaker's mean. `random:any` would set the scale, so it is drawn only if it is alone.
    pub(in crate::report) fn means(&self, view: &View<'a>, measure: Measure, along: Along) -> Option<Chart> {
        if view.rows().next().is_none() {
            return self.perfect_means(view, measure, along);
        }
        let is_alone = view.breakers().len() == 1;
        let shown = view.only(|breaker| is_alone || !breaker.is_wasteful()).best_few(measure, MOST_LINES);
        let title = self.leader_title(&shown, measure)?;
        let mut lines = self.breaker_lines(&shown, measure);
        lines.push(self.perfect_line(view, measure, Pool::Any));
        let plot = self.plot(&lines, along, usize::MAX, self.mean_axis(measure))?;
        let note = self.say("means_note", args![self.words.against(&view.opponent)]);
        Some(self.breakers_chart(view, &shown, measure, &stem("", measure, along), [title, note], plot))
    }

    /// Where no breaker played, the optima stand alone.
    fn perfect_means(&self, view: &View<'a>, measure: Measure, along: Along) -> Option<Chart> {
        let lines = [Pool::Any, Pool::Allowed].map(|pool| self.perfect_line(view, measure, pool));
        let leader = lines.iter().find(|line| !line.points.is_empty())?;
        let title = self.title_of_leader(&leader.label, &leader.points, "alone", measure)?;
        let plot = self.plot(&lines, along, usize::MAX, self.mean_axis(measure))?;
        let note = self.say("best_play_note", args![true, false, self.words.against(&view.opponent)]);
        Some(self.chart(
            view,
            self.with_maker(view, &stem("", measure, along)),
            title,
            &[note],
            Body::Plot(plot),
        ))
    }

    /// How far each breaker is above the best play that is known in the cell.
    pub(in crate::report) fn behind_the_best(&self, view: &View<'a>, measure: Measure) -> Option<Chart> {
        let shown = self.close_rivals(view, measure, MOST_LINES);
        let lowest = self.lowest_means(view, measure);
        let mut lines = self.breaker_lines(&shown, measure);
        for line in &mut lines {
            let above = |(cell, point): (&Cell, &Point)| {
                Some((*cell, Point { y: point.y - lowest.get(cell)?, ..*point }))
            };
            line.points = map_of(line.points.iter().filter_map(above));
        }
        let widest = lines.iter().flat_map(|line| line.points.values()).map(|point| point.y).reduce(f64::max);
        let name = measure_name(measure);
        let title = self.say("behind_title", args![widest.filter(|&widest| widest > 0.0)?, name]);
        let axis = self.say("behind_axis", args![name]);
        let along = Along::BOTH.into_iter().find(|along| !along.lines(lowest.keys().copied(), 1).is_empty());
        let plot = self.plot(&lines, along.unwrap_or(Along::K), usize::MAX, axis)?;
        let plot = Plot { y_scale: Scale::WithZero, ..plot };
        let note = self.say("behind_note", args![self.words.against(&view.opponent)]);
        Some(self.breakers_chart(view, &shown, measure, &format!("behind-{name}"), [title, note], plot))
    }

    /// The Leiden assignment's two breakers against its two makers.
    pub(in crate::report) fn four_pairs(
        &self,
        view: &View<'a>,
        measure: Measure,
        along: Along,
    ) -> Option<Chart> {
        let against_adversary =
            self.view_against(view, &Opponent::adversary()).filter(|_| view.opponent.is_uniform())?;
        let mut lines = Vec::new();
        for (henk, breaker) in henks() {
            let style = breaker.strategy().map(|it| Style::of_rule(it.rule.index(), it.pool))?;
            for (klaas, view, style) in
                [("klaas-dom", view, style), ("klaas-slim", against_adversary, style.darker())]
            {
                let label = self.say("pair", args![henk, klaas]);
                lines.push(Line { label, style, points: mean_points(view, &breaker, measure) });
            }
        }
        // Only the cells that all four pairs played are compared.
        let shared =
            lines[0].points.keys().filter(|cell| lines.iter().all(|line| line.points.contains_key(cell)));
        let shared = worth_drawing(shared.copied());
        lines.iter_mut().for_each(|line| line.points.retain(|cell, _| shared.contains(cell)));
        let means: Option<Vec<f64>> =
            lines.iter().map(|line| mean(line.points.values().map(|point| point.y))).collect();
        let (dom_dom, dom_slim, slim_dom, slim_slim) = means?.into_iter().collect_tuple()?;
        let name = measure_name(measure);
        let title = match along {
            Along::K => self.say("henks_title", args![dom_dom - slim_dom, dom_slim - slim_slim, name]),
            Along::N => self.say("klaases_title", args![dom_slim - dom_dom, slim_slim - slim_dom, name]),
        };
        // Short lines say little, so they do not start a row of panels that they cannot fill.
        let whole_rows = (along.lines(shared.clone(), usize::MAX).len() / PANELS_IN_A_ROW).max(1);
        let plot = self.plot(&lines, along, whole_rows * PANELS_IN_A_ROW, self.mean_axis(measure))?;
        let notes = [self.say("pairs_note", args![shared.len()]), self.marks_note(&plot)];
        Some(self.chart(view, stem("four-pairs-", measure, along), title, &notes, Body::Plot(plot)))
    }

    fn breakers_chart(
        &self,
        view: &View<'a>,
        shown: &View<'a>,
        measure: Measure,
        stem: &str,
        [title, note]: [String; 2],
        plot: Plot,
    ) -> Chart {
        let left_out = self.left_out_note(view, shown, |summary| summary.mean(measure).is_some());
        let notes = [note, self.sampling_note(shown.rows()), self.marks_note(&plot), left_out];
        self.chart(view, self.with_maker(view, stem), title, &notes, Body::Plot(plot))
    }

    /// Says whether the rows are exact.
    pub(super) fn sampling_note<'s>(&self, rows: impl Iterator<Item = &'s Summary>) -> String {
        let kinds = rows.map(|summary| summary.row.exact).unique().collect_vec();
        self.say("sampling_note", args![kinds.contains(&true), kinds.contains(&false)])
    }

    pub(super) fn mean_axis(&self, measure: Measure) -> String {
        self.say("mean_axis", args![measure_name(measure)])
    }
}

fn stem(subject: &str, measure: Measure, along: Along) -> String {
    format!("{subject}{}-by-{}", measure_name(measure), along.to_string().to_lowercase())
}
