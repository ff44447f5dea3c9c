//! The folder that keeps the certificate of each proven optimum.

use std::path::{Path, PathBuf};

use super::trees::file_stem;
use super::{Overwrite, write_whole};
use crate::Result;
use crate::search::Problem;

pub(crate) struct CertificateFolder(PathBuf);

impl CertificateFolder {
    /// Fails if it holds a file for one of the `problems`, unless that is to be replaced or resumed.
    pub(crate) fn create(
        path: &Path,
        problems: &[Problem],
        overwrite: &Overwrite,
        resume: bool,
    ) -> Result<Self> {
        let folder = Self(path.to_owned());
        let is_certificate = |head: &str| head.starts_with("mmlab-certificate ");
        let files = problems.iter().filter(|it| it.has_certificate()).map(|problem| folder.file(problem));
        overwrite.or_same_kind(resume, is_certificate).prepare_folder(path, files)?;
        Ok(folder)
    }

    /// Whether `problem` can have a certificate, and has none here.
    pub(crate) fn lacks(&self, problem: &Problem) -> bool {
        problem.has_certificate() && !self.file(problem).exists()
    }

    pub(crate) fn save(&self, problem: &Problem, text: &str) -> Result<()> {
        write_whole(&self.file(problem), text.as_bytes())
    }

    fn file(&self, problem: &Problem) -> PathBuf {
        self.0.join(file_stem(problem) + ".cert")
    }
}
