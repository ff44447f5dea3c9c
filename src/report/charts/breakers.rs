//! Which breakers a chart shows, and how they look.

use std::collections::HashSet;

use itertools::Itertools;
use minijinja::{Value, args, context};

use super::lines::{Line, Points};
use super::{Charts, measure_name, worth_drawing};
use crate::game::Measure;
use crate::order::{map_of, sorted};
use crate::report::draw::{Point, Style};
use crate::search::{Pool, Ties};
use crate::stats::{BreakerId, Summary, View};

impl<'a> Charts<'a> {
    /// A rule has the same look in every chart. Any other breaker gets one that no other in `view` has.
    pub(super) fn styled(&self, view: &View<'a>) -> Vec<(&'a BreakerId, Style)> {
        let mut rules_seen = HashSet::new();
        let mut others = (0..).map(Style::other);
        let mut style = |breaker: &BreakerId| {
            let strategy = breaker.strategy().filter(|strategy| strategy.ties == Ties::AllowedFirst);
            // Rules that differ only in a parameter share their index, and the first of them gets its look.
            let first = strategy.filter(|it| rules_seen.insert((it.rule.index(), it.pool)));
            first.map(|it| Style::of_rule(it.rule.index(), it.pool)).or_else(|| others.next())
        };
        view.breakers().into_iter().filter_map(|breaker| Some((breaker, style(breaker)?))).collect()
    }

    pub(super) fn breaker_lines(&self, view: &View<'a>, measure: Measure) -> Vec<Line> {
        let line = |(breaker, style)| Line {
            label: self.words.breaker(breaker),
            style,
            points: mean_points(view, breaker, measure),
        };
        self.styled(view).into_iter().map(line).collect()
    }

    /// It has points only on uniform secrets, where the optimum is proven. Beside breakers, it keeps to their cells.
    pub(super) fn perfect_line(&self, view: &View<'_>, measure: Measure, pool: Pool) -> Line {
        let is_alone = view.rows().next().is_none();
        let cells = view.cells().filter(|&cell| is_alone || view.rows_of(cell).next().is_some());
        let cells = cells.filter(|_| view.opponent.is_uniform());
        let point = |cell| {
            Some((cell, Point { y: self.evidence.proven_mean(cell, measure, pool)?, ..Point::default() }))
        };
        Line {
            label: self.say("perfect_play", args![pool.name()]),
            style: Style::optimum(pool),
            points: map_of(cells.filter_map(point)),
        }
    }

    /// The best `count` breakers, without those that would dwarf the differences between the others.
    pub(super) fn close_rivals(&self, view: &View<'a>, measure: Measure, count: usize) -> View<'a> {
        let far_behind = view.far_behind(measure);
        view.only(|breaker| !far_behind.contains(&breaker)).best_few(measure, count)
    }

    /// Names the breakers that a chart lacks: those of `view` that are not `shown`, and the variant's
    /// others, which have no row that `has_figure`.
    pub(super) fn left_out_note(
        &self,
        view: &View<'a>,
        shown: &View<'a>,
        has_figure: impl Fn(&Summary) -> bool,
    ) -> String {
        let with_figure = sorted(view.rows().filter(|it| has_figure(it)).map(|it| &it.breaker));
        let shown = sorted(shown.breakers());
        let of_variant = self.views.iter().filter(|other| other.variant == view.variant);
        let all = sorted(of_variant.flat_map(View::breakers));
        let names = |these: &[&BreakerId], but: &[&BreakerId]| {
            self.words.breakers(these.iter().copied().filter(|breaker| but.binary_search(breaker).is_err()))
        };
        self.say("left_out_note", args![names(&with_figure, &shown), names(&all, &with_figure)])
    }

    /// The title that says which breaker is the best, and how long its games are. As in the report's
    /// table, only the cells that all played count, if there are any.
    pub(super) fn leader_title(&self, view: &View<'a>, measure: Measure) -> Option<String> {
        let shared = view.averages(measure).map(|averages| view.only_cells(&averages.cells));
        let distances = shared.as_ref().unwrap_or(view).distances_from_best(measure);
        let leader = distances.first().map(|&(breaker, _)| breaker).or(view.breakers().first().copied())?;
        let place = match distances[..] {
            [] | [_] => "alone",
            [(_, first), (_, second), ..] if first == second => "shared",
            _ => "first",
        };
        self.title_of_leader(&self.words.breaker(leader), &mean_points(view, leader, measure), place, measure)
    }

    /// `place` is `alone`, `shared` or `first`.
    pub(super) fn title_of_leader(
        &self,
        name: &str,
        points: &Points,
        place: &str,
        measure: Measure,
    ) -> Option<String> {
        let means = worth_drawing(points.keys().copied()).into_iter().map(|cell| points[&cell].y);
        let (least, most) = means.minmax().into_option()?;
        let leader: Value = context! { name, place, least, most };
        Some(self.say("leader_title", args![leader, measure_name(measure)]))
    }
}

pub(super) fn mean_points(view: &View<'_>, breaker: &BreakerId, measure: Measure) -> Points {
    map_of(view.cells().filter_map(|cell| Some((cell, mean_point(view.row(cell, breaker)?, measure)?))))
}

/// Its `x` is left to the caller.
pub(super) fn mean_point(summary: &Summary, measure: Measure) -> Option<Point> {
    let estimate = summary.row.estimate(measure)?;
    let has_failures = summary.row.failures > 0;
    Some(Point { y: estimate.mean, ci95: estimate.ci95, has_failures, ..Point::default() })
}
