//! How one proof fares on two threads and in short sittings. Run `cargo bench --bench proofs`.

mod support;

use std::path::Path;

use support::{Result, measure};

/// The sittings are this fraction of an unbroken proof.
const SITTING: f64 = 1.0 / 8.0;
const MOST_SITTINGS: usize = 100;

/// The number of sittings of `seconds` that finish the proof.
fn sittings(folder: &Path, solve: &str, seconds: f64) -> Result<usize> {
    for count in 1..=MOST_SITTINGS {
        measure(folder, &format!("{solve} --threads 1 --time-limit {seconds} --out sittings.csv --resume"))?;
        if std::fs::read_to_string(folder.join("sittings.csv"))?.contains(",true") {
            return Ok(count);
        }
    }
    Err(format!("{MOST_SITTINGS} sittings did not finish `{solve}`").into())
}

fn main() -> Result {
    println!("proof          seconds  peak MB  gain of two threads  sittings");
    for (n, k, pool) in [(4, 10, "any"), (5, 9, "allowed"), (5, 8, "any"), (6, 7, "allowed")] {
        let folder = tempfile::tempdir()?;
        let folder = folder.path();
        let solve = format!("solve -n {n} -k {k} --pool {pool}");
        let whole = measure(folder, &format!("{solve} --threads 1"))?;
        let on_two = measure(folder, &format!("{solve} --threads 2"))?;
        println!(
            "{:<14} {:>7.2} {:>8} {:>20.2} {:>9}",
            format!("{n}x{k} {pool}"),
            whole.seconds,
            whole.peak(),
            whole.seconds / on_two.seconds,
            sittings(folder, &solve, SITTING * whole.seconds)?,
        );
    }
    Ok(())
}
