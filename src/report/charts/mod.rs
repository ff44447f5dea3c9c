//! Which charts there are, and which rows each shows.

mod breakers;
mod by_size;
mod cell;
mod lines;
mod maps;

use std::cmp::Reverse;

use itertools::Itertools;
use minijinja::{Value, args};
use strum::VariantArray;

use super::draw::{Body, Chart};
use super::words::{Words, list_name, options};
use crate::Result;
use crate::code::{Cell, Variant};
use crate::game::Measure;
use crate::order::sorted_by_key;
use crate::search::Objective;
use crate::stats::{Along, Evidence, OBJECTIVES, Opponent, Price, View, objective_of, with_choices};
use crate::strategy::{MakerName, Rule};

/// The most charts that matter, for each variant.
const MAIN_CHARTS: usize = 12;

/// The sections of the index of charts, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Topic {
    /// Those that matter most.
    Main,
    Prices,
    BySize,
    Pools,
    OneCell,
}

/// Makes the charts of one body of evidence. A chart without data is `None`.
pub(super) struct Charts<'a> {
    pub evidence: &'a Evidence,
    pub words: &'a Words,
    pub views: Vec<View<'a>>,
    prices: Vec<Price>,
}

impl<'a> Charts<'a> {
    pub(super) fn new(evidence: &'a Evidence, words: &'a Words) -> Result<Self> {
        let mut prices = Vec::new();
        for objective in OBJECTIVES {
            prices.extend(evidence.prices_to_show(objective)?);
        }
        Ok(Self { evidence, words, views: evidence.views(), prices })
    }

    /// The answer first, and then how long games take and how the breakers compare.
    pub(super) fn main(&self, measure: Measure) -> Result<Vec<Chart>> {
        let objective = objective_of(measure);
        let mut main = Vec::new();
        for view in self.leading_views() {
            let mut charts = vec![self.price_maps(view, &OBJECTIVES), self.price_maps(view, &[objective])];
            charts.push(self.price_curves(view, objective));
            charts.extend(Along::BOTH.map(|along| self.best_play(view, measure, along)));
            charts.extend(Along::BOTH.map(|along| self.means(view, measure, along)));
            charts.push(self.behind_the_best(view, measure));
            charts.extend(Along::BOTH.map(|along| self.four_pairs(view, measure, along)));
            charts.push(self.classic_gap_map(view, objective)?);
            if let Some(&cell) = view.featured_cells().first() {
                let is_ranked_already = view.cells_played().count() == 1;
                charts.push(self.ranking(view, cell, measure).filter(|_| !is_ranked_already));
                charts.extend([self.distribution(view, cell), self.time(view, cell)]);
            }
            let others =
                self.views.iter().filter(|it| it.variant == view.variant && it.opponent != view.opponent);
            charts.extend(others.map(|other| self.means(other, measure, Along::K)));
            main.extend(charts.into_iter().flatten().take(MAIN_CHARTS));
        }
        Ok(main)
    }

    /// The full set, by topic. `cells` get the charts of one cell; if there are none, the featured ones do.
    pub(super) fn all(&self, cells: &[Cell]) -> Result<Vec<(Topic, Chart)>> {
        let usual_measure = self.evidence.usual_measure();
        let mut charts =
            self.main(usual_measure)?.into_iter().map(|chart| (Topic::Main, chart)).collect_vec();
        let mut add = |topic, chart: Option<Chart>| charts.extend(chart.map(|chart| (topic, chart)));
        for view in &self.views {
            for objective in OBJECTIVES {
                add(Topic::Prices, self.price_maps(view, &[objective]));
                add(Topic::Prices, self.price_curves(view, objective));
                for rule in self.evidence.rule_gaps(&[view], objective)? {
                    add(Topic::Pools, Some(self.gap_map(view, &rule)));
                }
            }
            for &measure in Measure::VARIANTS {
                for along in Along::BOTH {
                    add(Topic::BySize, self.best_play(view, measure, along));
                    add(Topic::BySize, self.means(view, measure, along));
                    add(Topic::BySize, self.four_pairs(view, measure, along));
                }
                add(Topic::BySize, self.behind_the_best(view, measure));
                for chart in self.shuffled_gap_maps(view, measure) {
                    add(Topic::Pools, Some(chart));
                }
            }
            for cell in if cells.is_empty() { view.featured_cells() } else { cells.to_vec() } {
                add(Topic::OneCell, self.ranking(view, cell, usual_measure));
                add(Topic::OneCell, self.distribution(view, cell));
                add(Topic::OneCell, self.time(view, cell));
            }
        }
        let charts = sorted_by_key(charts, |&(topic, _)| topic);
        Ok(charts.into_iter().unique_by(|(_, chart)| chart.name.clone()).collect())
    }

    /// Minimax is the classic rule, so it is the one if it played in both pools.
    pub(super) fn classic_gap_map(&self, view: &View<'_>, objective: Objective) -> Result<Option<Chart>> {
        let rules = self.evidence.rule_gaps(&[view], objective)?;
        let classic = rules.iter().min_by_key(|it| it.unrestricted.rule != Rule::MINIMAX);
        Ok(classic.map(|rule| self.gap_map(view, rule)))
    }

    /// For each variant, the view of uniform secrets, or else of its first maker. The variant with
    /// the most rows comes first.
    pub(super) fn leading_views(&self) -> Vec<&View<'a>> {
        let variants = self.views.chunk_by(|a, b| a.variant == b.variant);
        let leading =
            variants.map(|views| views.iter().find(|view| view.rows().next().is_some()).unwrap_or(&views[0]));
        sorted_by_key(leading, |view| Reverse(view.rows().count()))
    }

    /// The view of this opponent, in the variant of `view`.
    pub(super) fn view_against(&self, view: &View<'_>, opponent: &Opponent) -> Option<&View<'a>> {
        self.views.iter().find(|other| other.variant == view.variant && other.opponent == *opponent)
    }

    /// Those of one variant, without N = 1 if there are others.
    pub(super) fn prices(&self, variant: Variant, objective: Objective) -> Vec<Price> {
        let prices =
            self.prices.iter().filter(|it| it.objective == objective && it.cell.variant() == variant);
        with_choices(prices.copied(), |price| price.cell)
    }

    fn say(&self, label: &str, arguments: &[Value]) -> String {
        self.words.say(label, arguments)
    }

    /// `notes` are the sentences of its subtitle; empty ones are left out.
    fn chart(&self, view: &View<'_>, stem: String, title: String, notes: &[String], body: Body) -> Chart {
        let options = options(view.variant);
        let variant_note = self.say("variant_note", args![options.clone()]);
        Chart {
            name: [&*stem].into_iter().chain(options).join("-"),
            title,
            subtitle: notes.iter().chain([&variant_note]).filter(|note| !note.is_empty()).join(" "),
            language: self.words.templates.language,
            body,
        }
    }

    /// `stem`, and the maker of `view`.
    fn with_maker(&self, view: &View<'_>, stem: &str) -> String {
        let is_plain = |name: &&str| name.bytes().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit());
        let maker = match &view.opponent {
            Opponent::UniformSecrets => MakerName::Random.to_string(),
            opponent if opponent.is_adversary() => MakerName::Adversary.to_string(),
            // Other makers may be called anything, so their files are numbered unless the name suits a file.
            opponent => list_name(opponent).filter(is_plain).map_or_else(
                || {
                    let is_before = |it: &&View<'_>| it.variant != view.variant || it.opponent != *opponent;
                    format!("maker-{}", self.views.iter().take_while(is_before).count() + 1)
                },
                |list| format!("list-{list}"),
            ),
        };
        format!("{stem}-{maker}")
    }
}

pub(super) fn worth_drawing(cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    with_choices(cells, |&cell| cell)
}

/// As files and labels call it.
pub(super) fn measure_name(measure: Measure) -> &'static str {
    objective_of(measure).name()
}
