//! Refusing work that cannot get its memory. An allocation that fails later ends the program at once.

use crate::Result;
use crate::error::failed;
use crate::plan::Jobs;
use crate::plan::cost::memory_beside_table;

/// A list of the cell's codes, the parts that it is split into on the way down, and a rule's weights.
const BYTES_PER_CODE: usize = 48;

const MEGABYTE: usize = 1 << 20;

/// Fails if a limit on this process leaves too little for the largest cell.
pub(crate) fn check_memory(jobs: &Jobs) -> Result<()> {
    let cells = jobs.games.iter().map(|job| job.cell).chain(jobs.evaluations.iter().map(|job| job.cell));
    let listed = cells.filter(|cell| !cell.is_large()).map(|cell| (BYTES_PER_CODE * cell.size(), cell));
    let solved = jobs.proofs.iter().map(|problem| (memory_beside_table(problem), problem.cell));
    let Some((bytes, cell)) = listed.chain(solved).max() else { return Ok(()) };
    let mut trial = Vec::<u8>::new();
    if trial.try_reserve_exact(bytes).is_err() {
        failed!(
            "{cell} needs about {} MB of memory, which this process cannot get; raise its limit, or choose a smaller cell",
            bytes.div_ceil(MEGABYTE)
        );
    }
    // The optimiser would drop an allocation that nobody looks at. And once glibc has freed a large
    // block, it keeps the memory of later ones up to that size, so the block is made small first.
    std::hint::black_box(trial).shrink_to(1);
    Ok(())
}
