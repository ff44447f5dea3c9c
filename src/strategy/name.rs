//! Reading and writing the names of breakers.

use std::fmt;
use std::str::FromStr;

use strum::VariantArray;

use super::{ALIASES, Rule, SavedTree};
use crate::error::invalid;
use crate::names::unknown;
use crate::search::{Lookahead, Pool, SampleSearch, Ties};
use crate::text::excerpt;
use crate::{Error, Result};

/// The most guesses that `lookahead` can be asked to play out.
const MAX_WIDTH: u16 = 1000;

/// A built-in breaker: `RULE:POOL[:TIES]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Strategy {
    pub rule: Rule,
    pub pool: Pool,
    pub ties: Ties,
}

/// A breaker that is no program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BreakerName {
    BuiltIn(Strategy),
    Tree(SavedTree),
}

impl Strategy {
    /// With the default order of ties.
    pub(crate) fn new(rule: Rule, pool: Pool) -> Self {
        Self { rule, pool, ties: Ties::AllowedFirst }
    }

    /// Every rule in each of its pools.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let combinations = itertools::iproduct!(Rule::all(), Pool::VARIANTS);
        combinations
            .filter(|(rule, pool)| rule.definition().pools.contains(pool))
            .map(|(rule, &pool)| Self::new(rule, pool))
    }
}

impl BreakerName {
    pub(crate) fn is_deterministic(&self) -> bool {
        !matches!(self, Self::BuiltIn(strategy) if strategy.rule.has_chance())
    }

    /// Whether it cannot play a large cell.
    pub(crate) fn needs_list(&self) -> bool {
        self.is_deterministic()
    }
}

/// Writes the full name, as files hold it.
impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.rule, self.pool)?;
        match self.ties {
            Ties::AllowedFirst => Ok(()),
            Ties::Lowest => write!(f, ":lowest"),
            Ties::Shuffle(number) => write!(f, ":shuffle-{number}"),
        }
    }
}

impl fmt::Display for BreakerName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(strategy) => strategy.fmt(f),
            Self::Tree(saved) => write!(f, "tree:{}", saved.path.display()),
        }
    }
}

/// Reads a full name, a bare rule or an alias, in any letter case.
impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let alias = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(text));
        if let Some((word, _)) = text.split_once(':')
            && let Some((alias, name)) =
                ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(word.trim()))
        {
            invalid!("`{alias}` is short for `{name}`, and takes nothing after it; start from the full name");
        }
        let mut words = alias.map_or(text, |&(_, name)| name).splitn(3, ':');
        let rule = parse_rule(words.next().unwrap_or_default())?;
        let pools = rule.definition().pools;
        let pool = words.next().map_or(Ok(pools[0]), str::parse)?;
        if !pools.contains(&pool) {
            invalid!("`{rule}` has no pool `{pool}`; use `{rule}:{}`", pools[0]);
        }
        let ties = words.next().map_or(Ok(Ties::AllowedFirst), parse_ties)?;
        if ties != Ties::AllowedFirst && rule.score().is_none() {
            invalid!("`{rule}` has no ties to order; use `{rule}:{pool}`");
        }
        Ok(Self { rule, pool, ties })
    }
}

/// Opens no file.
impl FromStr for BreakerName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().split_once(':') {
            Some((kind, "")) if kind.eq_ignore_ascii_case("tree") => {
                invalid!("`tree:` needs a file, as in `tree:best.json`")
            }
            Some((kind, path)) if kind.eq_ignore_ascii_case("tree") => {
                Ok(Self::Tree(SavedTree { path: path.into(), tree: None, checksum: None }))
            }
            _ => text.parse().map(Self::BuiltIn),
        }
    }
}

fn parse_rule(word: &str) -> Result<Rule> {
    let lower = word.trim().to_ascii_lowercase();
    if let Some(exponent) = lower.strip_prefix("power-") {
        return match hundredths(exponent) {
            Some(hundredths @ 101..=400) => Ok(Rule::POWER.with_number(hundredths)),
            _ => invalid!(
                "`{}` needs an exponent above 1 and up to 4, with at most two decimals, as in `power-1.5`",
                excerpt(word)
            ),
        };
    }
    if let Some(width) = lower.strip_prefix("lookahead-") {
        return match width.parse() {
            // One breaker has one name.
            Ok(Lookahead::DEFAULT_WIDTH) => Ok(Rule::LOOKAHEAD),
            Ok(width @ 1..=MAX_WIDTH) => Ok(Rule::LOOKAHEAD.with_number(width)),
            _ => invalid!("`{}` needs a width from 1 to {MAX_WIDTH}, as in `lookahead-4`", excerpt(word)),
        };
    }
    if let Some(size) = lower.strip_prefix("sampled-") {
        return match size.parse() {
            Ok(SampleSearch::DEFAULT_SIZE) => Ok(Rule::SAMPLED),
            Ok(size @ 1..) => Ok(Rule::SAMPLED.with_number(size)),
            _ => {
                invalid!("`{}` needs a sample of 1 to {} codes, as in `sampled-500`", excerpt(word), u16::MAX)
            }
        };
    }
    Rule::all().find(|rule| rule.definition().name == lower).ok_or_else(|| {
        let names: Vec<String> = Rule::all().map(|rule| rule.to_string()).collect();
        let names = names.iter().map(String::as_str).chain(ALIASES.map(|(alias, _)| alias));
        unknown("breaker", word, &names.collect::<Vec<_>>())
    })
}

/// Reads a number with at most two decimals.
fn hundredths(text: &str) -> Option<u16> {
    let (whole, decimals) = text.split_once('.').unwrap_or((text, "0"));
    if !whole.starts_with(|digit: char| digit.is_ascii_digit()) || !(1..=2).contains(&decimals.len()) {
        return None;
    }
    format!("{whole}{decimals:0<2}").parse().ok()
}

fn parse_ties(word: &str) -> Result<Ties> {
    let lower = word.trim().to_ascii_lowercase();
    match lower.strip_prefix("shuffle-").map(str::parse) {
        Some(Ok(number)) => Ok(Ties::Shuffle(number)),
        None if lower == "lowest" => Ok(Ties::Lowest),
        _ => invalid!(
            "unknown order of ties `{}`; use `lowest`, or `shuffle-S` with a whole number S",
            excerpt(word)
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_names_and_aliases_give_the_full_name() {
        for (typed, full) in [
            ("henk-dom", "random:allowed"),
            ("Knuth", "minimax:any"),
            ("random", "random:allowed"),
            ("first", "first:allowed"),
            ("ENTROPY", "entropy:any"),
            ("minimax:any:lowest", "minimax:any:lowest"),
            ("leximax:allowed:Shuffle-07", "leximax:allowed:shuffle-7"),
            ("Power-1.50", "power-1.5:any"),
            ("power-2.0:allowed:lowest", "power-2:allowed:lowest"),
            ("power-1.07", "power-1.07:any"),
            ("lookahead-8", "lookahead:any"),
            ("Lookahead-04:allowed", "lookahead-4:allowed"),
            ("sampled-2000", "sampled:any"),
            ("Sampled-50:allowed", "sampled-50:allowed"),
            ("tree:C:/Best.json", "tree:C:/Best.json"),
        ] {
            assert_eq!(typed.parse::<BreakerName>().unwrap().to_string(), full);
        }
    }

    #[test]
    fn a_wrong_name_gets_its_fix() {
        for (typed, fix) in [
            ("minmax", "did you mean `minimax`?"),
            ("entropy:alowed", "did you mean `allowed`?"),
            ("Knuth:allowed", "short for `minimax:any`"),
            ("first:any", "use `first:allowed`"),
            ("random:any:lowest", "use `random:any`"),
            ("minimax:any:shuffle-x", "whole number"),
            ("power", "power-1.5"),
            ("power-1", "above 1"),
            ("power-4.01", "up to 4"),
            ("power-1.505", "two decimals"),
            ("lookahead-0", "from 1 to 1000"),
            ("lookahead:any:lowest", "use `lookahead:any`"),
            ("sampled-0", "1 to 65535"),
            ("tree:", "needs a file"),
        ] {
            let message = typed.parse::<BreakerName>().unwrap_err().to_string();
            assert!(message.contains(fix), "{message}");
        }
    }
}
