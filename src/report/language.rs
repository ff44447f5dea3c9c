//! The languages of the report, and how each writes numbers.

use strum::{Display, IntoStaticStr, VariantArray};

use crate::names;
use crate::text::rounded_down;

/// The most decimals that a small number gets.
const MOST_DECIMALS: f64 = 8.0;

/// Written as its code, which also names its folder of templates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
pub(crate) enum Language {
    #[default]
    #[strum(serialize = "en")]
    English,
    #[strum(serialize = "nl")]
    Dutch,
}

impl std::str::FromStr for Language {
    type Err = crate::Error;

    fn from_str(text: &str) -> crate::Result<Self> {
        names::parse("language", text, &[("english", Self::English), ("dutch", Self::Dutch)])
    }
}

impl Language {
    /// With a true minus sign, and no sign on a zero.
    pub(super) fn decimal(self, value: f64, decimals: usize) -> String {
        let digits = self.with_decimal_mark(&format!("{:.decimals$}", value.abs()));
        let is_zero = !digits.contains(|digit| ('1'..='9').contains(&digit));
        if value < 0.0 && !is_zero { format!("−{digits}") } else { digits }
    }

    /// A difference. Only an exact zero has no sign, so `+0.000` is small but real.
    pub(super) fn signed(self, value: f64, decimals: usize) -> String {
        match value {
            0.0 => "0".to_owned(),
            ..0.0 => format!("−{}", self.decimal(-value, decimals)),
            _ => format!("+{}", self.decimal(value, decimals)),
        }
    }

    /// The size of a difference, with as many decimals as it takes to see it.
    pub(super) fn size(self, value: f64) -> String {
        self.decimal(value.abs(), decimals_to_see(value))
    }

    /// As [`size`](Self::size), for a lower bound: it is rounded down, so that it stays true.
    pub(super) fn lower_bound(self, value: f64) -> String {
        let decimals = decimals_to_see(value);
        self.decimal(rounded_down(value, decimals), decimals)
    }

    /// The same for an upper bound, which is rounded up.
    pub(super) fn upper_bound(self, value: f64) -> String {
        let decimals = decimals_to_see(value);
        self.decimal(-rounded_down(-value, decimals), decimals)
    }

    /// Writes `3,628,800`.
    pub(super) fn grouped(self, count: u64) -> String {
        let separator = if self == Self::Dutch { '.' } else { ',' };
        match count {
            0..1000 => count.to_string(),
            _ => format!("{}{separator}{:03}", self.grouped(count / 1000), count % 1000),
        }
    }

    /// For a number that was written with a decimal point.
    pub(super) fn with_decimal_mark(self, number: &str) -> String {
        if self == Self::Dutch { number.replace('.', ",") } else { number.to_owned() }
    }

    pub(super) fn and(self) -> &'static str {
        if self == Self::Dutch { "en" } else { "and" }
    }

    pub(super) fn more(self) -> &'static str {
        if self == Self::Dutch { "andere" } else { "more" }
    }
}

/// Three or more; none for a whole number.
fn decimals_to_see(value: f64) -> usize {
    if value.fract() == 0.0 { 0 } else { (-value.abs().log10()).ceil().clamp(3.0, MOST_DECIMALS) as usize }
}

#[cfg(test)]
mod tests {
    use super::Language::{Dutch, English};

    #[test]
    fn numbers_are_written_for_readers() {
        assert_eq!([English.decimal(-0.0001, 2), Dutch.decimal(-0.5, 1)], ["0.00", "−0,5"]);
        assert_eq!([English.lower_bound(0.0219), English.size(0.0219)], ["0.021", "0.022"]);
        assert_eq!([English.lower_bound(0.000_008_9), English.size(-2.0)], ["0.000008", "2"]);
        assert_eq!([English.upper_bound(0.0211), English.upper_bound(2.0)], ["0.022", "2"]);
        assert_eq!([English.grouped(3_028_800), Dutch.grouped(6720)], ["3,028,800", "6.720"]);
    }
}
