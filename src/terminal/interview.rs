//! The questions before a game, on what the flags leave open.

use std::fmt::Display;

use itertools::Itertools;
use strum::VariantArray;

use super::Console;
use super::command::Command;
use super::setup::{BreakerSide, HUMAN, is_human};
use crate::code::{Cell, MAX_K, Notation, Variant, VariantOption};
use crate::error::invalid;
use crate::names::{self, look_up};
use crate::plan::MakerChoice;
use crate::strategy::MakerName;
use crate::text::excerpt;
use crate::{Result, store};

/// What was chosen beforehand; `None` is still open.
pub(crate) struct Choices {
    pub n: Option<usize>,
    pub k: Option<usize>,
    pub variant: Option<Variant>,
    pub notation: Notation,
    /// As it was typed, since a list can be read only for a cell.
    pub maker: Option<String>,
    pub breaker: Option<BreakerSide>,
    /// Whether the secret is given, which leaves the maker no choice.
    pub has_secret: bool,
}

/// The cell and the two sides of a game.
pub(crate) struct Sides {
    pub cell: Cell,
    /// `None` for a person.
    pub maker: Option<MakerChoice>,
    pub breaker: BreakerSide,
}

impl Choices {
    /// Fills the gaps. `None` if the player leaves before the game.
    pub(crate) fn settle(self, console: &mut Console) -> Result<Option<Sides>> {
        let mut interview = Interview { console, asked: false, left: false };
        let person_breaks = match &self.breaker {
            Some(side) => matches!(side, BreakerSide::Human),
            None => interview.who_breaks(self.maker.as_deref().is_some_and(is_human))?,
        };
        // No flag names the plain game, so flags that settle all else mean that.
        let knows_maker = self.maker.is_some() || self.has_secret;
        let is_settled = self.n.is_some() && self.k.is_some() && knows_maker && self.breaker.is_some();
        let variant = match self.variant {
            None if !is_settled => interview.rules()?,
            given => given.unwrap_or_default(),
        };
        let cell = self.cell(variant, &mut interview)?;
        let read = |text: &str| read_maker(text, cell, self.notation);
        let maker = match &self.maker {
            Some(text) => read(text).map_err(|error| error.about("--maker"))?,
            None if self.has_secret => Some(MakerName::Random.into()),
            None => {
                let default = if person_breaks || self.breaker.is_some() { "random" } else { HUMAN };
                interview.ask("Maker: random, adversary or human", default, read)?
            }
        };
        let breaker = match self.breaker.clone() {
            Some(breaker) => breaker,
            None if person_breaks => BreakerSide::Human,
            None => interview.strategy(cell)?,
        };
        if interview.left {
            return Ok(None);
        }
        if interview.asked {
            console.say("")?;
        }
        Ok(Some(Sides { cell, maker, breaker }))
    }

    fn cell(&self, variant: Variant, interview: &mut Interview<'_>) -> Result<Cell> {
        let cell = |n, k| {
            let cell = Cell::new(n, k, variant)?;
            self.notation.check(cell).map(|()| cell)
        };
        let usual_k = if matches!(self.notation, Notation::Symbols(_)) { MAX_K } else { 8 };
        // The given K; or the usual one, or else the nearest that makes a game.
        let with_default_k = |n| {
            let mut near = (1..=usual_k).rev().chain(usual_k..=MAX_K);
            cell(n, self.k.or_else(|| near.find(|&k| cell(n, k).is_ok())).unwrap_or(n))
        };
        let default = match self.n {
            Some(n) => with_default_k(n)?,
            None => {
                let usual_n = (1..=4).rev().find(|&n| with_default_k(n).is_ok()).unwrap_or(4);
                interview.ask("Positions, N", usual_n, |text| with_default_k(number(text)?))?
            }
        };
        if self.k.is_some() {
            return Ok(default);
        }
        interview.ask("Colours, K", default.k(), |text| cell(default.n(), number(text)?))
    }
}

/// With nobody to ask, each question gets its default.
struct Interview<'a> {
    console: &'a mut Console,
    asked: bool,
    left: bool,
}

impl Interview<'_> {
    /// Asks until `read` accepts the reply.
    fn ask<T>(
        &mut self,
        question: &str,
        default: impl Display,
        read: impl Fn(&str) -> Result<T>,
    ) -> Result<T> {
        let default = default.to_string();
        while self.console.is_attended() && !self.left {
            self.asked = true;
            let reply = match self.console.ask(&format!("{question} [{default}]: "))? {
                Some(Ok(text)) if text.is_empty() => read(&default),
                Some(Ok(text))
                    if !matches!(Command::read(&text, Notation::Colours), Ok(Some(Command::Quit))) =>
                {
                    read(&text)
                }
                Some(Err(fault)) => Err(fault),
                Some(Ok(_)) | None => {
                    self.left = true;
                    break;
                }
            };
            match reply {
                Ok(value) => return Ok(value),
                Err(fault) => self.console.say_error(&fault.to_string())?,
            }
        }
        read(&default)
    }

    /// Whether a person breaks the code.
    fn who_breaks(&mut self, person_makes: bool) -> Result<bool> {
        let default = if person_makes && self.console.is_attended() { "computer" } else { HUMAN };
        let known = [(HUMAN, true), ("computer", false), ("h", true), ("c", false), ("me", true)];
        self.ask("Who breaks the code: human or computer", default, |text| look_up("breaker", text, &known))
    }

    fn rules(&mut self) -> Result<Variant> {
        let replies = [("yes", true), ("no", false), ("y", true), ("n", false)];
        let repeats =
            self.ask("May a code hold a colour twice", "no", |text| look_up("reply", text, &replies))?;
        let question = format!("House rules: any of {}", VariantOption::VARIANTS.iter().join(", "));
        self.ask(&question, "none", |text| {
            let words = text.split([' ', ',', '+']).filter(|word| !["", "none"].contains(word));
            let options: Result<Vec<_>> = words.map(|word| names::parse("house rule", word, &[])).collect();
            Ok(Variant::new(repeats, options?))
        })
    }

    fn strategy(&mut self, cell: Cell) -> Result<BreakerSide> {
        let default = if cell.is_large() { "sampled:any" } else { "minimax:any" };
        self.ask("Strategy: random, minimax, entropy, ...", default, |text| {
            let name = store::read_breaker(text)?;
            name.check(cell).map(|()| BreakerSide::Named(name))
        })
    }
}

fn number(text: &str) -> Result<usize> {
    text.parse().or_else(|_| invalid!("`{}` is not a whole number", excerpt(text)))
}

/// A maker that can play `cell`; `None` for a person.
fn read_maker(text: &str, cell: Cell, notation: Notation) -> Result<Option<MakerChoice>> {
    let notation = Some(notation).filter(|&given| given != Notation::default());
    match store::read_maker(text, &[cell], notation) {
        Ok(maker) => maker.check(cell).map(|()| Some(maker)),
        Err(error) if text.contains(':') => Err(error),
        // For the suggestions after a slip, the other names are listed too.
        Err(_) => {
            let names = MakerName::VARIANTS.iter().map(|name| name.name()).chain([HUMAN]);
            look_up("maker", text, &names.map(|name| (name, ())).collect_vec()).map(|()| None)
        }
    }
}
