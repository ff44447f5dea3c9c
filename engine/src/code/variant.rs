//! The name of a game's rules, whatever its size.
//!
//! To add a house rule:
//!
//! 1. Add it to [`VariantOption`]. That gives its name in files and for bots, its flag, its keyword in
//!    Python, and its question in `play`.
//! 2. Say in `Rules::of` what it changes. A new condition on codes goes into `CodeSet`, with the
//!    positions and colours that it keeps fixed, and a new kind of answer into `Feedback`. New secrets
//!    need their own seeds in `game/chance.rs`, and a mention in `Variant::new`, which gives one game
//!    one name.
//! 3. Turn off what no longer holds in `code/shortcuts.rs`, `search/symmetry.rs`, `kernel/sampled.rs`
//!    and `game/sampling/`. Teach `code/testing.rs` the plain definition: the property tests then
//!    compare each shortcut with a search that has none.
//! 4. Let errors suggest it, in `game/transcript.rs` and the top crate's `rows/read/codes.rs`. Give it
//!    its phrases in each language of the report, and its own lines in `checker/`.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use strum::{Display, IntoStaticStr, VariantArray};

use crate::{Error, Result, names};

/// A house rule. Each changes the secrets, the legal guesses or the answers, and they combine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum VariantOption {
    /// A code may not begin with the first colour, the digit 0.
    NoLeadingZero,
    /// A guess is any row of colours, whatever the secrets obey.
    FreeGuesses,
    /// The answer is the number of black pegs alone.
    BlackOnly,
}

impl VariantOption {
    /// The name in files and on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What it means, in a line.
    pub fn description(self) -> &'static str {
        match self {
            Self::NoLeadingZero => "A code may not begin with the first colour, the digit 0",
            Self::FreeGuesses => "A guess may be any row of colours, whatever the secrets obey",
            Self::BlackOnly => "An answer gives only the number of black pegs",
        }
    }

    fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// Whether a secret may hold a colour twice, and any [options](VariantOption). Variants sort by name.
///
/// ```
/// # use engine::code::{Variant, VariantOption};
/// let house_rules = Variant::new(false, [VariantOption::NoLeadingZero]);
/// assert_eq!(house_rules.name(), "distinct+no-leading-zero");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Variant {
    repeats: bool,
    /// A bit for each option.
    options: u8,
}

/// The number of sets of options.
const OPTION_SETS: u8 = 1 << VariantOption::VARIANTS.len();

#[expect(non_upper_case_globals, reason = "they are used as the values of an enum are")]
impl Variant {
    /// No colour twice, in secrets and in guesses: Bulls and Cows.
    pub const Distinct: Self = Self { repeats: false, options: 0 };
    /// Classic Mastermind.
    pub const Repeats: Self = Self { repeats: true, options: 0 };
}

impl Variant {
    /// One game has one name, so `repeats+free-guesses` is `repeats`.
    pub fn new(repeats: bool, options: impl IntoIterator<Item = VariantOption>) -> Self {
        let mut variant =
            Self { repeats, options: options.into_iter().fold(0, |bits, option| bits | option.bit()) };
        let every_row_is_a_secret = repeats && !variant.has(VariantOption::NoLeadingZero);
        if every_row_is_a_secret {
            variant.options &= !VariantOption::FreeGuesses.bit();
        }
        variant
    }

    /// Every variant, once.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::spellings().filter(|&variant| variant == Self::new(variant.repeats, variant.options()))
    }

    fn spellings() -> impl Iterator<Item = Self> {
        [false, true]
            .into_iter()
            .flat_map(|repeats| (0..OPTION_SETS).map(move |options| Self { repeats, options }))
    }

    /// Whether a secret may hold a colour twice.
    pub fn repeats(self) -> bool {
        self.repeats
    }

    /// Whether the name has `option`.
    #[inline]
    pub fn has(self, option: VariantOption) -> bool {
        self.options & option.bit() != 0
    }

    /// The options, in the order of the name.
    pub fn options(self) -> impl Iterator<Item = VariantOption> {
        VariantOption::VARIANTS.iter().copied().filter(move |&option| self.has(option))
    }

    /// This variant with one more option.
    #[must_use]
    pub fn with(self, option: VariantOption) -> Self {
        Self::new(self.repeats, self.options().chain([option]))
    }

    /// This variant, less an option.
    #[must_use]
    pub fn without(self, option: VariantOption) -> Self {
        Self::new(self.repeats, self.options().filter(|&other| other != option))
    }

    /// The name in files, such as `distinct+no-leading-zero`.
    pub fn name(self) -> &'static str {
        static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
            let name = |variant: Variant| {
                let base = if variant.repeats { "repeats" } else { "distinct" };
                variant.options().fold(base.to_owned(), |name, option| format!("{name}+{option}"))
            };
            Variant::spellings().map(name).collect()
        });
        &NAMES[usize::from(u8::from(self.repeats) * OPTION_SETS + self.options)]
    }
}

impl Ord for Variant {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other { Ordering::Equal } else { self.name().cmp(other.name()) }
    }
}

impl PartialOrd for Variant {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads a name in any letter case, with its options in any order.
impl FromStr for Variant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut words = text.split('+');
        let base = words.next().unwrap_or_default();
        let repeats = names::look_up("variant", base, &[("distinct", false), ("repeats", true)])?;
        let options: Result<Vec<_>> =
            words.map(|word| names::parse("option of a variant", word, &[])).collect();
        Ok(Self::new(repeats, options?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_game_has_one_name() {
        assert_eq!(Variant::all().count(), 14);
        assert!(Variant::all().all(|variant| variant.name().parse::<Variant>().unwrap() == variant));
        for (typed, name) in [
            ("repeats+free-guesses", "repeats"),
            ("repeats+free-guesses+no-leading-zero", "repeats+no-leading-zero+free-guesses"),
            (" Distinct + Black-Only", "distinct+black-only"),
        ] {
            assert_eq!(typed.parse::<Variant>().unwrap().name(), name);
        }
        assert!("distinct+black".parse::<Variant>().is_err());
    }
}
