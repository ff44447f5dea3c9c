//! What only the full report has.

use minijinja::{Value, context};

use super::OfferedCharts;
use super::answer::history;
use crate::Result;
use crate::game::Measure;
use crate::report::charts::Charts;
use crate::report::words::{Words, rule_name};
use crate::rows::OptimumRow;
use crate::stats::{Leaderboard, OBJECTIVES, Place, SolvedPosition, View, objective_of};

pub(super) fn findings(charts: &Charts<'_>, measure: Measure, figures: &mut OfferedCharts) -> Result<Value> {
    let (evidence, words) = (charts.evidence, charts.words);
    let views = charts.leading_views();
    let view = views[0];
    let mut rules = Vec::new();
    for objective in OBJECTIVES {
        let gaps = evidence.rule_gaps(&[view], objective)?.into_iter();
        rules.extend(gaps.map(|it| context! { name => rule_name(it.unrestricted), ..words.gaps(&it.gaps) }));
    }
    let leaderboards = evidence.leaderboards(measure);
    let featured_leaderboard = |view: &&View<'_>| {
        let cell = *view.featured_cells().first()?;
        let board = leaderboards.iter().find(|it| it.cell == cell && it.opponent == view.opponent)?;
        Some(leaderboard(words, board))
    };
    let featured = view.featured_cells();
    // The times of a small cell are too short to measure well.
    let largest = featured.iter().copied().max_by_key(|cell| (cell.n(), cell.k()));
    let shuffled = evidence.shuffled_gaps(measure);
    let positions = evidence.smallest_paying_positions();
    Ok(context! {
        against => words.against(&view.opponent),
        rules,
        gap_map => figures.offer(charts.classic_gap_map(view, objective_of(measure))?),
        luck_map => figures.offer(charts.shuffled_gap_maps(view, measure).into_iter().next()),
        misled => words.cells(shuffled.iter().filter(|gap| gap.misleads()).map(|gap| gap.cell)),
        positions => positions.iter().map(|it| position(words, it)).collect::<Value>(),
        behind => figures.offer(charts.behind_the_best(view, measure)),
        optima => evidence.optima().map(|row| optimum(words, row)).collect::<Value>(),
        featured_leaderboards => views.iter().filter_map(featured_leaderboard).collect::<Value>(),
        leaderboards => leaderboards.iter().map(|board| leaderboard(words, board)).collect::<Value>(),
        distribution => figures.offer(featured.first().and_then(|&cell| charts.distribution(view, cell))),
        time => figures.offer(largest.and_then(|cell| charts.time(view, cell))),
    })
}

/// Unless it is proven, its totals are the least that allowed guesses take and the most that any need.
fn position(words: &Words, position: &SolvedPosition) -> Value {
    context! {
        cell => words.cell(position.cell),
        moves => history(&position.moves),
        codes => position.codes(),
        allowed_total => position.allowed.lower,
        any_total => position.any.best,
        proven => position.is_proven(),
    }
}

fn optimum(words: &Words, row: &OptimumRow) -> Value {
    context! {
        cell => words.cell(row.cell),
        objective => row.objective.name(),
        pool => row.pool.name(),
        lower_bound => row.lower_bound(),
        best => row.best(),
        mean => row.mean(),
    }
}

fn leaderboard(words: &Words, leaderboard: &Leaderboard) -> Value {
    let place = |place: &Place| {
        let row = &place.summary.row;
        context! {
            rank => place.rank,
            name => words.breaker(&place.summary.breaker),
            mean => place.summary.mean(leaderboard.measure),
            ci95 => row.estimate(leaderboard.measure).and_then(|estimate| estimate.ci95),
            exact => row.exact,
            longest => row.max_turns,
            failures => Some(row.failures).filter(|&failures| failures > 0),
            above_optimum => place.above_optimum,
            microseconds => place.seconds_per_game.map(|seconds| seconds * 1e6),
            hardest => place.hardest.first().map(|hard| hard.secret.to_string()),
        }
    };
    context! {
        cell => words.cell(leaderboard.cell),
        against => words.against(&leaderboard.opponent),
        places => leaderboard.places.iter().map(place).collect::<Value>(),
    }
}
