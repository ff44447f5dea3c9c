//! The optimum rows that follow from the inputs of a merge together.

use std::path::Path;

use itertools::Itertools;

use crate::advice::Advice;
use crate::home::with_home;
use crate::plan::Work;
use crate::rows::{Bounds, OptimumRow};
use crate::search::{Effort, Pieces, Problem, SavedState, Solution, join};
use crate::store::{Merge, Overwrite, ProofFolder, TreeFolder};
use crate::{Result, Watch};

/// Adds up the pieces of each proof in `merge`: those among its rows, and those saved beside its files.
/// The tree of a proof that shards have shared goes where they were told to put it. If that proof is
/// still open, it is saved beside `output`, so that one machine can go on with it.
pub(crate) fn add_up_proofs(
    merge: &mut Merge<'_>,
    output: Option<&Path>,
    replace: bool,
    table_memory: usize,
    watch: &Watch,
) -> Result<()> {
    let (shared, tree_folder) = shared_proofs(merge, replace)?;
    let folders: Vec<ProofFolder> = merge.paths().map(ProofFolder::beside).collect();
    let own_folder = output.map(ProofFolder::beside);
    let effort = Effort { time_limit: None, memory: table_memory, clock: crate::clock::now };
    let watch = &watch.part(0.0);

    let rows = merge.optimum_rows()?;
    let to_add_up = rows.iter().filter(|row| !row.proven() || !shared.is_empty()).map(OptimumRow::problem);
    let mut sums = Vec::new();
    for problem in to_add_up.filter(Problem::is_divisible).dedup() {
        let mut pieces = Pieces::default();
        for row in rows.iter().filter(|row| row.is_piece_of(&problem)) {
            pieces.note(&row.start, row.bounds)?;
        }
        folders.iter().try_for_each(|folder| folder.read_pieces(&problem, &mut pieces))?;
        let is_shared = shared.contains(&problem);
        if pieces.is_empty() && !is_shared {
            continue;
        }
        for row in rows.iter().filter(|row| row.problem() == problem) {
            pieces.note(&row.start, row.bounds)?;
        }
        let mut sum = pieces.add_up(&problem, watch)?;
        if is_shared && (tree_folder.is_some() || !sum.is_proven()) {
            let save = |state: &SavedState, pieces: &Pieces, _: Option<&Solution>| {
                own_folder.as_ref().map_or(Ok(()), |folder| folder.save(&problem, state, pieces))
            };
            let states = folders.iter().filter_map(|folder| folder.load(&problem, watch));
            let solution = join(&problem, states, pieces, effort, Some(&save), watch)?;
            watch.check()?;
            tree_folder.iter().try_for_each(|folder| folder.save(&problem, &solution.tree))?;
            sum = sum.join(Bounds::from(&solution)).unwrap_or(sum);
        }
        if is_shared && sum.is_proven() {
            own_folder.iter().for_each(|folder| folder.discard(&problem));
        } else if is_shared {
            say_what_is_missing(&problem, &folders, watch);
        }
        sums.push(OptimumRow::new(&problem, sum));
    }
    merge.add_optima(&sums)
}

/// The proofs that the inputs have shared, if they are such shards, and the folder for their trees.
fn shared_proofs(merge: &Merge<'_>, replace: bool) -> Result<(Vec<Problem>, Option<TreeFolder>)> {
    let Some(plan) = merge.plan_of_a_shard() else { return Ok(Default::default()) };
    let (Work::Solve(solve), Some(jobs)) = (&plan.work, plan.shared_proofs()?) else {
        return Ok(Default::default());
    };
    let create =
        |path: &str| TreeFolder::create(&with_home(path), &jobs.proofs, &Overwrite::new(replace, &[]), false);
    let tree_folder = solve.tree_folder.as_deref().map(create).transpose()?;
    Ok((jobs.proofs, tree_folder))
}

fn say_what_is_missing(problem: &Problem, folders: &[ProofFolder], watch: &Watch) {
    match folders.iter().find(|folder| !folder.has(problem)) {
        Some(folder) => watch.advise(
            &format!(
                "warning: {problem} stays open, as a shard's work is missing from {}",
                folder.path().display()
            ),
            Advice::CopyOrResume,
        ),
        None => watch.advise(&format!("note: {problem} is still open"), Advice::ResumeShards),
    }
}
