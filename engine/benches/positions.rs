//! The work of some proofs on one thread, by the size of the position. The counts are the same on
//! every run. Run `cargo bench -p mastermind-lab-engine --bench positions`.

#![expect(clippy::disallowed_types, reason = "a benchmark needs the time")]

use std::time::Instant;

use engine::code::Cell;
use engine::search::measure_proof;

const PROOFS: [(usize, usize, &str, &str, &str); 4] = [
    (5, 8, "distinct", "turns", "any"),
    (5, 6, "repeats", "turns", "any"),
    (6, 7, "distinct", "turns", "allowed"),
    (4, 10, "distinct", "known-after", "any"),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    for (n, k, variant, objective, pool) in PROOFS {
        let cell = Cell::new(n, k, variant.parse()?)?;
        let started = Instant::now();
        let (optimum, work) = measure_proof(cell, objective.parse()?, pool.parse()?)?;
        println!("\n{cell} {objective} {pool}: {optimum} in {:.2} s", started.elapsed().as_secs_f64());
        println!("codes from  positions    guesses");
        for (class, (positions, guesses)) in work.positions.iter().zip(&work.guesses).enumerate() {
            if *positions > 0 {
                println!("{:>10} {positions:>10} {guesses:>10}", 1 << class);
            }
        }
    }
    Ok(())
}
