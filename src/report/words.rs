//! The names of players, cells and variants, and findings as the templates see them.

use std::collections::BTreeMap;

use itertools::Itertools;
use minijinja::{Value, args, context};

use super::Language;
use super::templates::Templates;
use crate::Result;
use crate::code::{Cell, Variant};
use crate::rows::Better;
use crate::stats::{Along, BreakerId, Evidence, Gap, Gaps, Opponent, Price, Proof, Step, Trend};
use crate::strategy::Strategy;

/// One name for each thing, in the charts and the prose alike.
pub(super) struct Words {
    pub templates: Templates,
    /// Whether the players that have them go by the names of the Leiden assignment.
    pub has_henks: bool,
    /// Whether a cell must say which variant it is of.
    has_several_variants: bool,
}

impl Words {
    pub(super) fn new(evidence: &Evidence, language: Language) -> Result<Self> {
        let has_several_variants = !evidence.cells().iter().map(|cell| cell.variant()).all_equal();
        Ok(Self { templates: Templates::new(language)?, has_henks: false, has_several_variants })
    }

    /// With the Leiden assignment's names, if its four pairs played.
    pub(super) fn with_henks(self, evidence: &Evidence) -> Self {
        let has_met = |((_, henk), opponent): ((_, BreakerId), Opponent)| {
            evidence.summaries().any(|it| it.breaker == henk && it.maker.opponent() == opponent)
        };
        let mut pairs =
            henks().into_iter().cartesian_product([Opponent::UniformSecrets, Opponent::adversary()]);
        Self { has_henks: pairs.all(has_met), ..self }
    }

    pub(super) fn say(&self, label: &str, arguments: &[Value]) -> String {
        self.templates.label(label, arguments)
    }

    /// Writes `4×6`, or `4×6 with repeats`.
    pub(super) fn cell(&self, cell: Cell) -> String {
        let options = if self.has_several_variants { options(cell.variant()) } else { Vec::new() };
        self.say("cell", args![size_name(cell), options])
    }

    pub(super) fn cells(&self, cells: impl IntoIterator<Item = Cell>) -> Value {
        cells.into_iter().map(|cell| self.cell(cell)).collect()
    }

    pub(super) fn breaker(&self, breaker: &BreakerId) -> String {
        let henk = henks().into_iter().find(|(_, henk)| self.has_henks && henk == breaker);
        henk.map_or_else(|| self.by_rule(breaker), |(alias, _)| alias.to_owned())
    }

    /// Writes `entropy (any code)`, or a name that is not ours as it is.
    pub(super) fn by_rule(&self, breaker: &BreakerId) -> String {
        let in_words = |it: Strategy| self.say("breaker", args![rule_name(it), it.pool.name()]);
        breaker.strategy().map_or_else(|| breaker.name.to_string(), in_words)
    }

    pub(super) fn breakers<'a>(&self, breakers: impl IntoIterator<Item = &'a BreakerId>) -> Value {
        breakers.into_iter().map(|breaker| self.breaker(breaker)).collect()
    }

    /// Writes `against the adversary`.
    pub(super) fn against(&self, opponent: &Opponent) -> String {
        let (kind, name) = match opponent {
            Opponent::UniformSecrets if self.has_henks => ("named", "klaas-dom"),
            Opponent::UniformSecrets => ("secrets", ""),
            _ if opponent.is_adversary() && self.has_henks => ("named", "klaas-slim"),
            _ if opponent.is_adversary() => ("adversary", ""),
            Opponent::Maker(maker) => {
                list_name(opponent).map_or(("named", &*maker.name), |list| ("list", list))
            }
        };
        self.say("against", args![kind, name])
    }

    /// A less B. Between the pools, A is allowed-only play, which `costs` or `saves` in so many cells.
    pub(super) fn gaps(&self, gaps: &Gaps) -> Value {
        let amount = |gap: &Gap| {
            let kind = if gap.exact { "exact" } else { "sample" };
            context! { cell => self.cell(gap.cell), turns => gap.turns, ci95 => gap.ci95, kind }
        };
        context! {
            objective => gaps.objective.name(),
            basis => if gaps.is_exact() { "exact" } else { "sample" },
            cells => gaps.cells.len(),
            costs => gaps.count(Better::B),
            saves => gaps.count(Better::A),
            equal => gaps.count(Better::Equal),
            unknown => gaps.count(Better::Undecided),
            mean => gaps.mean(),
            most_cost => gaps.widest(Better::B).map(amount),
            most_saved => gaps.widest(Better::A).map(amount),
        }
    }

    /// The same for a perfect player. `prices` are of one objective, and there is at least one.
    pub(super) fn prices(&self, prices: &[Price]) -> Value {
        let count = |proofs: &[Proof]| prices.iter().filter(|price| proofs.contains(&price.proof)).count();
        let size = |price: &Price| price.figure().unwrap_or(price.lower);
        let highest = prices.iter().rev().max_by(|a, b| size(a).total_cmp(&size(b)));
        let has_cost = prices.iter().any(|price| price.lower > 0.0);
        context! {
            objective => prices[0].objective.name(),
            basis => "proven",
            cells => prices.len(),
            costs => count(&[Proof::Size, Proof::AtLeast]),
            saves => 0,
            equal => count(&[Proof::Zero]),
            unknown => count(&[Proof::Open, Proof::Unsolved]),
            most_cost => highest.filter(|_| has_cost).map(|price| self.price(price)),
            most_saved => (),
        }
    }

    fn price(&self, price: &Price) -> Value {
        let (turns, kind) = match price.figure() {
            _ if price.is_proven() => (price.lower, "exact"),
            Some(estimate) if estimate > price.lower => (estimate, "estimate"),
            _ => (price.lower, "least"),
        };
        context! { cell => self.cell(price.cell), turns, ci95 => (), kind }
    }
}

/// How `figures` change along N or K. A place is given `at` its N or K, on the line where the other
/// side is `fixed`.
pub(super) fn trend(figures: &BTreeMap<Cell, f64>, along: Along) -> Option<Value> {
    let Trend { mean_slope, flattest, steepest, line, steps } = Trend::new(figures, along)?;
    let (first, last) = (*line.first()?, *line.last()?);
    let lowest = line.iter().copied().min_by(|a, b| figures[a].total_cmp(&figures[b]))?;
    let shape = match figures[&last] - figures[&first] {
        _ if figures[&lowest] < figures[&first].min(figures[&last]) => "dips",
        0.0 => "flat",
        ..0.0 => "falls",
        _ => "rises",
    };
    let place = |cell: Cell| context! { at => along.of(cell), value => figures[&cell] };
    let step = |step: &Step| {
        let fixed = along.other().of(step.from);
        context! { from => along.of(step.from), to => along.of(step.to), fixed, slope => step.slope }
    };
    Some(context! {
        letter => along.to_string(),
        other => along.other().to_string(),
        slope => mean_slope,
        flattest => step(&flattest),
        steepest => step(&steepest),
        fixed => along.other().of(first),
        shape,
        first => place(first),
        lowest => place(lowest),
        last => place(last),
        steps => steps.iter().map(step).collect::<Value>(),
    })
}

/// The breakers of the Leiden assignment, by its names.
pub(super) fn henks() -> [(&'static str, BreakerId); 2] {
    [("henk-dom", BreakerId::henk_dom()), ("henk-slim", BreakerId::henk_slim())]
}

/// What sets a variant apart from the plain game, such as `repeats` and `black-only`.
pub(crate) fn options(variant: Variant) -> Vec<&'static str> {
    variant.name().split('+').filter(|&word| word != Variant::Distinct.name()).collect()
}

/// The name of its list, for a maker that plays one.
pub(super) fn list_name(opponent: &Opponent) -> Option<&str> {
    let Opponent::Maker(maker) = opponent else { return None };
    maker.name.strip_prefix("list:")
}

/// Writes `minimax`, or `minimax:lowest`: the name without its pool.
pub(super) fn rule_name(strategy: Strategy) -> String {
    strategy.to_string().replacen(&format!(":{}", strategy.pool), "", 1)
}

/// Writes `4×10`.
pub(super) fn size_name(cell: Cell) -> String {
    format!("{}×{}", cell.n(), cell.k())
}
