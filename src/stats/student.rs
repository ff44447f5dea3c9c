//! Student's t tests, and Holm's adjustment for making many of them.

use statrs::distribution::{ContinuousCDF, StudentsT};

use super::sample::Moments;
use crate::game::Measure;
use crate::order::sorted_by;
use crate::rows::SummaryRow;

/// A difference is decided when its adjusted p is below this.
pub(super) const ALPHA: f64 = 0.05;

/// The 97.5% quantile of Student's t: a 95% interval's half-width in standard errors.
pub(super) fn t_quantile(degrees: f64) -> f64 {
    const Z: f64 = 1.959_963_984_540_054;
    match StudentsT::new(0.0, 1.0, degrees) {
        Ok(t) if degrees < 1000.0 => t.inverse_cdf(0.975),
        // statrs loses digits here, where the series around the normal quantile is good to 1e-8.
        _ => {
            Z + (Z.powi(3) + Z) / (4.0 * degrees)
                + (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / (96.0 * degrees * degrees)
        }
    }
}

/// The outcome of a t test.
#[derive(Clone, Copy, Debug)]
pub(super) struct Test {
    /// Half the width of the difference's 95% interval.
    pub ci95: f64,
    /// Two-sided.
    pub p: f64,
}

/// How uncertain a mean is. An exact one has no error.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spread {
    standard_error: f64,
    degrees: f64,
}

impl Spread {
    pub(super) fn of_values(values: &Moments) -> Option<Self> {
        Some(Self { standard_error: values.standard_error()?, degrees: values.count() as f64 - 1.0 })
    }

    /// Recovered from the row's interval; `None` for a sample that has none.
    fn of_row(row: &SummaryRow, measure: Measure) -> Option<Self> {
        if row.exact {
            return Some(Self { standard_error: 0.0, degrees: f64::INFINITY });
        }
        let observations = row.random_trees.unwrap_or(row.solved());
        let degrees = (observations > 1).then(|| (observations - 1) as f64)?;
        Some(Self { standard_error: row.estimate(measure)?.ci95? / t_quantile(degrees), degrees })
    }

    /// That of the difference of two independent means, by Welch and Satterthwaite. If one of them
    /// is exact, this is the one-sample test.
    pub(super) fn between_rows(a: &SummaryRow, b: &SummaryRow, measure: Measure) -> Option<Self> {
        let a = Self::of_row(a, measure)?;
        let b = Self::of_row(b, measure)?;
        let variance = |side: Self| side.standard_error.powi(2);
        let weight = |side: Self| variance(side) * variance(side) / side.degrees;
        let sum = variance(a) + variance(b);
        Some(Self { standard_error: sum.sqrt(), degrees: sum.powi(2) / (weight(a) + weight(b)) })
    }

    /// `None` if there is no variance.
    pub(super) fn test(self, difference: f64) -> Option<Test> {
        if self.standard_error <= 0.0 {
            return None;
        }
        // Past a million degrees, t is as good as normal, and statrs would not converge.
        let degrees = if self.degrees > 1e6 { f64::INFINITY } else { self.degrees };
        let t = StudentsT::new(0.0, 1.0, degrees).ok()?;
        let p = 2.0 * t.sf((difference / self.standard_error).abs());
        Some(Test { ci95: self.standard_error * t_quantile(self.degrees), p: p.min(1.0) })
    }
}

/// Adjusts a family of p values in place.
pub(super) fn holm<'a>(family: impl IntoIterator<Item = &'a mut f64>) {
    let family = sorted_by(family, |a, b| a.total_cmp(b));
    let mut floor = 0.0;
    for (left, p) in (1..=family.len()).rev().zip(family) {
        floor = (left as f64 * *p).clamp(floor, 1.0);
        *p = floor;
    }
}

/// The expected values are from SciPy 1.17.1 (`stats.t`) and statsmodels 0.15 (`multipletests`).
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_agree_with_scipy() {
        for (degrees, expected) in [
            (1.0, 12.706_204_736_175),
            (2.5, 3.574_654_842_004),
            (15.0, 2.131_449_545_56),
            (100.0, 1.983_971_518_524),
            (999.0, 1.962_341_461_133),
            (1000.0, 1.962_339_080_826),
            (1e7, 1.959_964_221_767),
        ] {
            assert!((t_quantile(degrees) - expected).abs() < 1e-8, "{degrees}: {}", t_quantile(degrees));
        }
    }

    #[test]
    fn p_values_agree_with_scipy() {
        for (degrees, t, expected) in [
            (1.0, 2.0, 2.951_672_353e-1),
            (7.5, -2.0, 8.289_699_529_8e-2),
            (999.0, 12.0, 4.343_103_907_7e-31),
            (5e4, 2.0, 4.550_566_304_4e-2),
            (999_999.0, 2.0, 4.550_053_385_2e-2),
            (999_999.0, 0.01, 9.920_212_893_7e-1),
            (1e7, 2.0, 4.550_029_089_2e-2),
        ] {
            let p = Spread { standard_error: 1.0, degrees }.test(t).unwrap().p;
            assert!((p / expected - 1.0).abs() < 1e-6, "t = {t} with {degrees} degrees: {p}");
        }
    }

    #[test]
    fn holm_agrees_with_statsmodels() {
        let mut family = [0.04, 0.001, 0.03, 0.7, 0.012, 0.6];
        holm(&mut family);
        assert_eq!(family.map(|p| (p * 1e9).round() / 1e9), [0.12, 0.006, 0.12, 1.0, 0.06, 1.0]);
    }
}
