//! Which of the files that exist a command may replace.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use same_file::is_same_file;

use super::{Manifest, create_folder, is_standard_stream};
use crate::advice::Advice;
use crate::error::invalid;
use crate::{Error, Result};

/// Enough of a file to tell its kind.
const HEAD_BYTES: u64 = 1 << 16;

/// By default, no file may be replaced.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overwrite {
    force: bool,
    /// Tells from its first bytes whether a file is ours, and of the kind that is to take its place.
    is_same_kind: Option<fn(&str) -> bool>,
    /// What the command reads.
    inputs: Vec<PathBuf>,
}

impl Overwrite {
    /// With `force`, any file but the `inputs` and their manifests may be replaced.
    pub(crate) fn new(force: bool, inputs: &[PathBuf]) -> Self {
        let manifests = inputs.iter().map(|input| Manifest::path(input));
        Self { force, is_same_kind: None, inputs: inputs.iter().cloned().chain(manifests).collect() }
    }

    pub(crate) fn forced_if(&self, force: bool) -> Self {
        Self { force: self.force || force, ..self.clone() }
    }

    /// If the command `is_repeated`, also lets a file be replaced whose beginning `is_same_kind`.
    pub(super) fn or_same_kind(&self, is_repeated: bool, is_same_kind: fn(&str) -> bool) -> Self {
        Self { is_same_kind: is_repeated.then_some(is_same_kind), ..self.clone() }
    }

    /// Creates the folder for some `files`. Fails if one of them exists, and must stay.
    pub(super) fn prepare_folder(
        &self,
        folder: &Path,
        files: impl IntoIterator<Item = PathBuf>,
    ) -> Result<()> {
        if is_standard_stream(folder) {
            invalid!("several files cannot go to standard output; name a folder");
        }
        files.into_iter().try_for_each(|file| self.check(&file))?;
        create_folder(folder)
    }

    /// Fails if `path` exists, and must stay.
    pub(crate) fn check(&self, path: &Path) -> Result<()> {
        if !path.exists() {
            return Ok(());
        }
        if self.inputs.iter().any(|input| is_same_file(input, path).unwrap_or(false)) {
            invalid!("{} is also an input; choose another name", path.display());
        }
        let cause = match self.is_same_kind {
            _ if self.force => return Ok(()),
            Some(is_same_kind) if head(path).is_some_and(|head| is_same_kind(&head)) => return Ok(()),
            Some(_) => format!("{} exists, and holds something else", path.display()),
            None => format!("{} exists", path.display()),
        };
        Err(Error::Failed(cause).advise(Advice::Replace))
    }

    /// As [`check`](Self::check), for the manifest of `file`. The user did not name that, so force
    /// replaces a damaged one, but no JSON that is someone else's.
    pub(super) fn check_manifest(&self, file: &Path) -> Result<()> {
        let path = Manifest::path(file);
        let is_ours = Manifest::read(file).is_some();
        let is_json = |bytes: Vec<u8>| serde_json::from_slice::<serde::de::IgnoredAny>(&bytes).is_ok();
        self.forced_if(true).check(&path)?;
        if !is_ours && path.is_file() && std::fs::read(&path).is_ok_and(is_json) {
            let cause = format!("{} exists, and is no manifest; choose another name", path.display());
            return Err(Error::Failed(cause));
        }
        self.forced_if(is_ours).check(&path)
    }
}

fn head(path: &Path) -> Option<String> {
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(HEAD_BYTES).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}
