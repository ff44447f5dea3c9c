//! Who played, and the literature that their rules come from.

use itertools::Itertools;
use minijinja::{Value, context};

use crate::order::sorted;
use crate::report::charts::Charts;
use crate::report::words::list_name;
use crate::search::Ties;
use crate::stats::{BreakerKind, MakerId, Opponent};
use crate::strategy::{Paper, Rule};

pub(super) fn players(charts: &Charts<'_>) -> Value {
    let (evidence, words) = (charts.evidence, charts.words);
    let breakers = evidence.breakers();
    let makers = evidence.makers();
    let strategies = evidence.shown().filter_map(|summary| summary.breaker.strategy()).unique().collect_vec();
    let rules = sorted(strategies.iter().map(|strategy| strategy.rule));

    let mut sources = vec![Paper::KNUTH];
    sources.extend(evidence.has_optima().then_some(Paper::KOYAMA));
    sources.extend(rules.iter().filter_map(|rule| rule.definition().source));
    let sources = sources.into_iter().unique_by(|source| source.title).collect_vec();
    let number_of = |source: Paper| sources.iter().position(|cited| *cited == source).map(|index| index + 1);
    let rule = |rule: &Rule| {
        let definition = rule.definition();
        let picks = context! { en => definition.picks, nl => definition.picks_in_dutch };
        context! { name => rule.to_string(), picks, source => definition.source.and_then(number_of) }
    };
    let source =
        |&Paper { authors, title, journal, place }: &Paper| context! { authors, title, journal, place };
    let of_kind = |kind| words.breakers(breakers.iter().copied().filter(|breaker| breaker.kind == kind));
    let opponents = makers.iter().map(|maker| maker.opponent()).collect_vec();
    let is_foreign = |maker: &MakerId| maker.built_in.is_none() && list_name(&maker.opponent()).is_none();
    let sample_games = evidence.preferred().filter(|it| !it.row.exact).map(|it| it.row.games).minmax();
    context! {
        has_secrets => opponents.contains(&Opponent::UniformSecrets),
        has_adversary => opponents.contains(&Opponent::adversary()),
        lists => opponents.iter().filter_map(list_name).collect::<Value>(),
        other_makers => makers.iter().filter(|maker| is_foreign(maker)).map(|maker| &maker.name).collect::<Value>(),
        rules => rules.iter().map(rule).collect::<Value>(),
        has_other_ties => strategies.iter().any(|strategy| strategy.ties != Ties::AllowedFirst),
        has_henks => words.has_henks,
        trees => of_kind(BreakerKind::Tree),
        others => of_kind(BreakerKind::Other),
        has_optima => evidence.has_optima(),
        sample_games => sample_games.into_option().map(|(least, most)| context! { least, most }),
        source_of_perfect_play => number_of(Paper::KOYAMA),
        sources => sources.iter().map(source).collect::<Value>(),
    }
}
