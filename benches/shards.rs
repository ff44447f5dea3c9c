//! How evenly `--shard` splits a sweep and a proof, and how fast `mmlab merge` joins the shards.
//! Run `cargo bench --bench shards`; it needs 2 GB of temporary space.

mod support;

use std::path::Path;

use support::{Result, measure};

const SHARDS: u32 = 8;

fn main() -> Result {
    balance()?;
    proof("-n 4 -k 12 --pool any", 3)?;
    proof("-n 6 -k 8 --pool allowed", 8)?;
    println!("\n{:<8} {:>9} {:>8} {:>9} {:>7}", "command", "rows", "seconds", "rows/s", "peak MB");
    merge(1_000_000)?;
    merge(10_000_000)
}

/// Writes `1.csv`, `2.csv` and so on, one after another, and returns the seconds of each.
fn shards(folder: &Path, command: &str, count: u32) -> Result<Vec<f64>> {
    let shard = |number| measure(folder, &format!("{command} --shard {number}/{count} --out {number}.csv"));
    (1..=count).map(|number| Ok(shard(number)?.seconds)).collect()
}

fn proof(problem: &str, count: u32) -> Result {
    let folder = tempfile::tempdir()?;
    let solve = format!("solve {problem} --threads 1");
    let whole = measure(folder.path(), &solve)?.seconds;
    let seconds = shards(folder.path(), &solve, count)?;
    let slowest = seconds.iter().copied().fold(0.0, f64::max);
    println!("\nseconds for each shard of {problem}: {seconds:.2?}");
    println!("the slowest takes {:.2} of the whole, which takes {whole:.2}", slowest / whole);
    Ok(())
}

fn balance() -> Result {
    let seconds = shards(
        tempfile::tempdir()?.path(),
        "sweep -n 1..10 -k 1..10 --breakers random:allowed --threads 1",
        SHARDS,
    )?;
    let mean = seconds.iter().sum::<f64>() / f64::from(SHARDS);
    let slowest = seconds.iter().copied().fold(0.0, f64::max);
    println!("seconds for each shard of random:allowed over the grid: {seconds:.2?}");
    println!("the slowest takes {:.2} times the mean", slowest / mean);
    Ok(())
}

fn merge(rows: u32) -> Result {
    let folder = tempfile::tempdir()?;
    shards(
        folder.path(),
        &format!("sweep -n 4 -k 10 --makers random --breakers minimax:any --games {rows}"),
        SHARDS,
    )?;
    let files: Vec<String> = (1..=SHARDS).map(|number| format!("{number}.csv")).collect();
    let cost = measure(folder.path(), &format!("merge {} --out games.csv", files.join(" ")))?;
    let (seconds, rate) = (cost.seconds, f64::from(rows) / cost.seconds);
    println!("{:<8} {rows:>9} {seconds:>8.2} {rate:>9.0} {:>7}", "merge", cost.peak());
    Ok(())
}
