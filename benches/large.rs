//! Large cells on one thread: the built-in players. Run `cargo bench --bench large`.

mod support;

use std::path::Path;

use support::{Result, measure};

/// The cell, the breaker and the number of games.
const SWEEPS: [(&str, &str, usize); 9] = [
    ("-n 8 -k 12 --repeats", "random:allowed", 5000),
    ("-n 8 -k 12 --repeats", "sampled:allowed", 1000),
    ("-n 8 -k 12 --repeats", "sampled:any", 5000),
    ("-n 8 -k 16", "sampled:any", 300),
    ("-n 10 -k 12 --repeats", "sampled:any", 100),
    ("-n 12 -k 12", "random:allowed", 100),
    ("-n 12 -k 14 --repeats", "random:allowed", 50),
    ("-n 12 -k 14 --repeats", "sampled:any", 20),
    ("-n 8 -k 12 --repeats --black-only", "sampled:any", 100),
];

fn main() -> Result {
    let folder = tempfile::tempdir()?;
    for (cell, breaker, games) in SWEEPS {
        play(folder.path(), cell, breaker, games)?;
    }
    beside_entropy(folder.path())
}

fn sweep(cell: &str, breaker: &str, games: usize) -> String {
    format!(
        "sweep {cell} --makers random --breakers {breaker} --games {games} --threads 1 --out games.csv --force"
    )
}

/// The values of a column of a file, with `None` for an empty one.
fn numbers(file: &Path, column: &str) -> Result<Vec<Option<f64>>> {
    let mut reader = csv::Reader::from_path(file)?;
    let place = reader.headers()?.iter().position(|name| name == column).ok_or("a column is missing")?;
    reader.records().map(|row| Ok(row?[place].parse().ok())).collect()
}

fn play(folder: &Path, cell: &str, breaker: &str, games: usize) -> Result {
    let cost = measure(folder, &sweep(cell, breaker, games))?;
    measure(folder, "summary games.csv --out summary.csv --force")?;
    let figure = |column| numbers(&folder.join("summary.csv"), column).map(|it| it[0].unwrap_or(f64::NAN));
    println!(
        "{cell}, {breaker}, {games} games: {:.3} ± {:.3} turns, {:.1} ms a game, {} MB",
        figure("mean_turns")?,
        figure("ci95_turns")?,
        1000.0 * cost.seconds / games as f64,
        cost.peak()
    );
    Ok(())
}

fn beside_entropy(folder: &Path) -> Result {
    measure(
        folder,
        "eval -n 6 -k 9 --repeats --breakers entropy:any,sampled:any --replicates 4 --out summary.csv --force",
    )?;
    let summary = folder.join("summary.csv");
    // The rows are entropy's against the adversary and all secrets, and then sampled's.
    let [_, Some(entropy), Some(sampled)] = numbers(&summary, "mean_turns")?[..] else {
        return Err("a row is missing".into());
    };
    let ci95 = numbers(&summary, "ci95_turns")?[2].unwrap_or(f64::NAN);
    println!(
        "-n 6 -k 9 --repeats, all secrets: entropy:any {entropy:.3}, sampled:any {sampled:.3} ± {ci95:.3}"
    );
    Ok(())
}
