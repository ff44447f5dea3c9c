//! Optimum rows: one search after another, each from what is already known.

use std::cell::RefCell;

use super::remaining::bounds_of;
use super::workers::{Timed, timed_on_all_threads};
use crate::error::failed;
use crate::plan::cost::{self, Cost, fraction};
use crate::plan::is_only_bounded;
use crate::rows::{Bounds, OptimumRow};
use crate::search::{
    Effort, Pieces, Pool, Problem, SavedState, Share, Sitting, Solution, Solved, Tree, bound, certificate,
    solve,
};
use crate::store::{CertificateFolder, ProofFolder, RowFile, TreeFolder};
use crate::{Result, Watch};

/// The problems of one optimum file, and how to go about them.
pub(super) struct Proofs<'a> {
    pub problems: &'a [Problem],
    pub effort: Effort,
    /// Whether they are the small parts of large cells.
    pub are_parts: bool,
    pub tree_folder: Option<&'a TreeFolder>,
    pub certificates: Option<&'a CertificateFolder>,
    /// If only a share of each proof is to be done.
    pub share: Option<Share>,
}

impl Proofs<'_> {
    pub(super) fn cost(&self) -> Cost {
        self.problems.iter().map(|problem| self.cost_of(problem)).sum()
    }

    fn cost_of(&self, problem: &Problem) -> Cost {
        if self.are_parts {
            cost::part(problem)
        } else {
            cost::limited_proof(problem, self.share, self.effort.time_limit)
        }
    }

    /// When cancelled, it first writes what it has.
    pub(super) fn prove(&self, file: RowFile<OptimumRow>, watch: &Watch) -> Result<()> {
        let proof_folder = file.path().map(ProofFolder::beside);
        if let Some(folder) = proof_folder.as_ref().filter(|_| !file.is_resumed()) {
            self.problems.iter().for_each(|problem| folder.discard(problem));
        }
        let mut prover = Prover { proofs: self, proof_folder, file, latest: None };
        let total_cost = self.cost();
        let ended = self.problems.iter().try_for_each(|problem| {
            prover.solve(problem, &watch.part(fraction(self.cost_of(problem), total_cost)))?;
            watch.check()
        });
        prover.file.close(ended)
    }

    fn search(&self, problem: &Problem, sitting: Sitting<'_>, watch: &Watch) -> Result<Solved> {
        if self.are_parts && is_only_bounded(problem) {
            return bound(problem, sitting.tree, watch);
        }
        solve(problem, self.effort, sitting, watch)
    }

    /// Saves the certificate of an optimal `solution`, if one is wanted.
    fn certify(&self, problem: &Problem, solution: &Solution, watch: &Watch) -> Result<()> {
        let Some(folder) = self.certificates.filter(|_| problem.has_certificate()) else { return Ok(()) };
        watch.set_status(format!("the certificate of {problem}"));
        folder.save(problem, &certificate(problem, solution, self.effort, watch)?)
    }
}

struct Prover<'a> {
    proofs: &'a Proofs<'a>,
    /// `None` unless a later sitting can take up the file.
    proof_folder: Option<ProofFolder>,
    file: RowFile<OptimumRow>,
    /// The problem that was solved last, with its tree.
    latest: Option<(Problem, Tree)>,
}

impl Prover<'_> {
    fn solve(&mut self, problem: &Problem, watch: &Watch) -> Result<()> {
        watch.set_status(problem.to_string());
        let proofs = self.proofs;
        let tree = self.best_known_tree(problem)?;
        let state = self.proof_folder.as_ref().and_then(|folder| folder.load(problem, watch));
        let mut pieces = Pieces::default();
        if let Some(folder) = &self.proof_folder {
            folder.read_pieces(problem, &mut pieces)?;
        }
        let can_save = self.proof_folder.is_some() || proofs.tree_folder.is_some();
        let prover = RefCell::new(&mut *self);
        let save = |state: &SavedState, pieces: &Pieces, solution: Option<&Solution>| {
            prover.borrow_mut().save_state(problem, state, pieces, solution)
        };
        let sitting = Sitting { tree, state, pieces, save: can_save.then_some(&save), share: proofs.share };
        let Timed { result: solved, seconds } =
            timed_on_all_threads(|| proofs.search(problem, sitting, watch))?;
        self.file.times.add_proof(problem, seconds);

        let bounds = Bounds::of(&solved);
        // The tree comes first, so that no row is ever without its evidence.
        let solution = solved.solution();
        if let Some(solution) = &solution {
            self.save_tree(problem, solution)?;
            self.note_lost_tree(problem, solution, watch);
        }
        let row = self.write_row(problem, bounds)?;
        // The certificate comes last, as it takes far longer than the row, which must not be lost.
        if let Some(solution) = solution {
            if row.lower == solution.best {
                proofs.certify(problem, &solution, watch)?;
            }
            self.latest = Some((problem.clone(), solution.tree));
        }
        let Some(folder) = &self.proof_folder else { return Ok(()) };
        if proofs.share.is_some() {
            let folder = folder.path().display();
            watch.notice(&format!(
                "note: this shard's part of {problem} is in {folder}; merging needs that folder"
            ));
        } else if bounds.is_proven() {
            folder.discard(problem);
        }
        Ok(())
    }

    /// Saves a search that is under way. Its row is written only where it can be corrected later.
    fn save_state(
        &mut self,
        problem: &Problem,
        state: &SavedState,
        pieces: &Pieces,
        solution: Option<&Solution>,
    ) -> Result<()> {
        if let Some(folder) = &self.proof_folder {
            folder.save(problem, state, pieces)?;
        }
        let Some(solution) = solution else { return Ok(()) };
        self.save_tree(problem, solution)?;
        if self.proof_folder.is_none() {
            return Ok(());
        }
        self.write_row(problem, solution.into()).map(drop)
    }

    /// Joins `bounds` with those of an earlier row, whose place it takes. Returns what it wrote.
    fn write_row(&mut self, problem: &Problem, bounds: Bounds) -> Result<Bounds> {
        let Some(earlier) = bounds_of(problem, &self.file.index) else {
            self.file.push(OptimumRow::new(problem, bounds))?;
            return Ok(bounds);
        };
        let Some(joined) = earlier.join(bounds) else {
            failed!("the earlier row for {problem} cannot be right, since {bounds}; remove it");
        };
        self.file.push(OptimumRow::new(problem, joined))?;
        self.file.put_in_order()?;
        Ok(joined)
    }

    fn save_tree(&self, problem: &Problem, solution: &Solution) -> Result<()> {
        self.proofs.tree_folder.map_or(Ok(()), |folder| folder.save(problem, &solution.tree))
    }

    fn note_lost_tree(&self, problem: &Problem, solution: &Solution, watch: &Watch) {
        if let Some(folder) = self.proofs.tree_folder
            && bounds_of(problem, &self.file.index).is_some_and(|earlier| earlier.best < solution.best)
        {
            watch.notice(&format!(
                "note: {problem} keeps its earlier `best`, but that tree is gone from {}; the one there now reaches {}",
                folder.path().display(),
                solution.best
            ));
        }
    }

    /// The best tree to start from. One that keeps to allowed codes also serves the pool `any`.
    fn best_known_tree(&mut self, problem: &Problem) -> Result<Option<Tree>> {
        let restricted = Problem { pool: Pool::Allowed, ..problem.clone() };
        let saved = |problem: &Problem| self.proofs.tree_folder?.earlier(problem);
        let own = saved(problem);
        let borrowed = match self.latest.take() {
            Some((latest, tree)) if latest == restricted => Some(tree),
            _ if *problem != restricted => saved(&restricted),
            _ => None,
        };
        let (Some(own), Some(borrowed)) = (&own, &borrowed) else { return Ok(own.or(borrowed)) };
        let value = |tree| problem.value_of(tree).map(|value| value.unwrap_or(Bounds::NONE));
        Ok(Some(if value(own)? < value(borrowed)? { own.clone() } else { borrowed.clone() }))
    }
}
