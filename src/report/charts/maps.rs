//! Allowed-only less unrestricted play: for a perfect player, and under one rule.

use itertools::Itertools;
use minijinja::{Value, args};

use super::lines::line_plot;
use super::{Charts, measure_name};
use crate::game::Measure;
use crate::order::map_of;
use crate::report::draw::{Body, Certainty, Chart, Map, Maps, Point, Scale, Tile};
use crate::report::words::{rule_name, trend};
use crate::rows::Better;
use crate::search::Objective;
use crate::stats::{Along, Gap, Gaps, Price, Proof, RuleGaps, View, objective_of};

/// The curves of the price in one panel. Most prices are small, so more would hide each other.
const MOST_CURVES: usize = 4;

impl Charts<'_> {
    /// A map of the price for each of `objectives` that something is known of.
    pub(in crate::report) fn price_maps(&self, view: &View<'_>, objectives: &[Objective]) -> Option<Chart> {
        let known =
            objectives.iter().filter_map(|&objective| self.known_prices(view, objective)).collect_vec();
        let stem = match (objectives, &known[..]) {
            ([objective], [_]) => format!("price-{objective}"),
            (_, [_, _, ..]) => "prices".to_owned(),
            _ => return None,
        };
        // Maps side by side have narrow tiles.
        let decimals = if known.len() > 1 { 2 } else { 3 };
        let map = |prices: &Vec<Price>| Map {
            title: self.say("price_axis", args![prices[0].objective.name()]),
            tiles: map_of(
                prices.iter().map(|it| ((it.cell.n(), it.cell.k()), self.price_tile(it, decimals))),
            ),
        };
        let findings: Value = known.iter().map(|prices| self.words.prices(prices)).collect();
        let title = self.say("price_title", args![findings]);
        let notes = [self.say("price_note", &[]), self.estimates_note(&known.concat())];
        Some(self.chart(view, stem, title, &notes, self.maps(known.iter().map(map).collect())))
    }

    /// The price along K, beside the price along N.
    pub(in crate::report) fn price_curves(&self, view: &View<'_>, objective: Objective) -> Option<Chart> {
        let prices = self.known_prices(view, objective)?;
        let point = |price: &Price| {
            let ci95 = price.estimate.and_then(|estimate| estimate.ci95);
            Some((
                price.cell,
                Point { y: price.figure()?, ci95, is_open: !price.is_proven(), ..Point::default() },
            ))
        };
        let points = map_of(prices.iter().filter_map(point));
        let panels = Along::BOTH.map(|along| {
            self.fan(self.say("growing_title", args![along.to_string()]), &points, along, MOST_CURVES)
        });
        let plot = line_plot(panels.into(), self.say("cost_axis", args![objective.name()]), Scale::WithZero)?;
        let title = self.say("price_trend_title", args![self.price_trends(view, objective)]);
        let has_estimates = points.values().any(|point| point.is_open);
        let note = self.say("curves_note", args![objective.name(), has_estimates]);
        let notes = [note, self.estimates_note(&prices), self.marks_note(&plot)];
        Some(self.chart(view, format!("price-{objective}-curves"), title, &notes, Body::Plot(plot)))
    }

    /// Along K and along N, as far as they vary.
    pub(in crate::report) fn price_trends(&self, view: &View<'_>, objective: Objective) -> Value {
        let prices = self.known_prices(view, objective).unwrap_or_default();
        let figures = map_of(prices.iter().filter_map(|it| Some((it.cell, it.figure()?))));
        Along::BOTH.into_iter().filter_map(|along| trend(&figures, along)).collect()
    }

    /// Without any optimum, the rules' gaps are only that, and have maps of their own.
    fn known_prices(&self, view: &View<'_>, objective: Objective) -> Option<Vec<Price>> {
        let prices = self.prices(view.variant, objective);
        let is_known =
            view.opponent.is_uniform() && prices.iter().any(|price| price.proof != Proof::Unsolved);
        is_known.then_some(prices)
    }

    fn estimates_note(&self, prices: &[Price]) -> String {
        let rules = prices.iter().filter_map(|price| Some(rule_name(price.estimate?.rule)));
        self.say("estimates_note", args![rules.unique().collect_vec()])
    }

    fn price_tile(&self, price: &Price, decimals: usize) -> Tile {
        let language = self.words.templates.language;
        // Only the whole numbers of a worst case leave room for both bounds.
        let upper = price.upper.filter(|_| price.objective == Objective::WorstCase);
        let (certainty, meaning) = match (price.proof, price.estimate) {
            (Proof::Zero, _) => (Certainty::Exact, "zero"),
            (Proof::Size, _) => (Certainty::Exact, "size"),
            (_, Some(_)) => (Certainty::Estimate, "estimate"),
            (Proof::AtLeast, None) if upper.is_some() => (Certainty::Bounded, "bounds"),
            (Proof::AtLeast, None) => (Certainty::Bounded, "at-least"),
            (Proof::Open, None) if upper.is_some() => (Certainty::Unknown, "bounds"),
            (Proof::Open | Proof::Unsolved, None) => (Certainty::Unknown, "unknown"),
        };
        let value = price.figure().unwrap_or(price.lower);
        let smallest = 0.1f64.powi(decimals as i32);
        let text = match (price.figure(), upper) {
            (None, Some(upper)) => format!("{value}–{upper}"),
            (None, None) if price.lower > 0.0 => format!("≥{}", language.lower_bound(value)),
            (None, None) => "?".to_owned(),
            _ if price.is_proven() && value.fract() == 0.0 => language.decimal(value, 0),
            _ if value < smallest / 2.0 => format!("<{}", language.decimal(smallest, decimals)),
            _ => language.decimal(value, decimals),
        };
        Tile { value, text, certainty, meaning: self.say("price_meaning", args![meaning]) }
    }

    /// The gap between the pools under one rule.
    pub(in crate::report) fn gap_map(&self, view: &View<'_>, rule: &RuleGaps) -> Chart {
        let name = rule_name(rule.unrestricted);
        let stem = self.with_maker(view, &format!("gap-{}-{}", name.replace(':', "-"), rule.gaps.objective));
        self.map_of_gaps(view, stem, &name, &rule.gaps, String::new())
    }

    /// For each rule that played with shuffled orders of ties: its mean gap over those.
    pub(in crate::report) fn shuffled_gap_maps(&self, view: &View<'_>, measure: Measure) -> Vec<Chart> {
        let mut shuffled = self.evidence.shuffled_gaps(measure);
        shuffled.retain(|gap| view.opponent.is_uniform() && gap.cell.variant() == view.variant);
        let charts = shuffled.chunk_by(|a, b| a.rule == b.rule).filter_map(|of_rule| {
            let gaps = of_rule.iter().map(|gap| Gap::by_interval(gap.cell, gap.mean, gap.ci95));
            let gaps = Gaps::new(objective_of(measure), gaps.collect())?;
            let rule = of_rule[0].rule.to_string();
            let stem = format!("luck-{rule}-{}", measure_name(measure));
            Some(self.map_of_gaps(view, stem, &rule, &gaps, self.say("shuffled_note", &[])))
        });
        charts.collect()
    }

    fn map_of_gaps(&self, view: &View<'_>, stem: String, rule: &str, gaps: &Gaps, note: String) -> Chart {
        let decimals = if gaps.cells.iter().all(|gap| gap.turns.fract() == 0.0) { 0 } else { 3 };
        let tiles = gaps.cells.iter().map(|gap| ((gap.cell.n(), gap.cell.k()), self.gap_tile(gap, decimals)));
        let map = Map { title: self.say("price_axis", args![gaps.objective.name()]), tiles: map_of(tiles) };
        let title = self.say("gap_title", args![rule, self.words.gaps(gaps)]);
        let notes = [self.say("gap_note", args![self.words.against(&view.opponent)]), note];
        self.chart(view, stem, title, &notes, self.maps(vec![map]))
    }

    fn gap_tile(&self, gap: &Gap, decimals: usize) -> Tile {
        let (certainty, meaning) = match gap.better {
            Better::Undecided => (Certainty::Unknown, "undecided"),
            Better::Equal => (Certainty::Exact, "equal"),
            Better::A => (if gap.exact { Certainty::Exact } else { Certainty::Estimate }, "allowed"),
            Better::B => (if gap.exact { Certainty::Exact } else { Certainty::Estimate }, "any"),
        };
        let text = self.words.templates.language.signed(gap.turns, decimals);
        let meaning = self.say("gap_meaning", args![meaning, certainty == Certainty::Estimate]);
        Tile { value: gap.turns, text, certainty, meaning }
    }

    fn maps(&self, maps: Vec<Map>) -> Body {
        let [x_label, y_label] = Along::BOTH.map(|along| self.say("size_axis", args![along.to_string()]));
        Body::Maps(Maps { maps, x_label, y_label })
    }
}
