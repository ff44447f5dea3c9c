//! `FILE.json`: how the file beside it was made.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::migration::migrated;
use super::times::JobTime;
use super::write_whole;
use crate::advice::Advice;
use crate::error::invalid;
use crate::game::Stream;
use crate::home::without_home;
use crate::kernel::Kernel;
use crate::plan::Plan;
use crate::rows::Pairing;
use crate::text::printable;
use crate::{Error, Result, Watch};

/// The version of a manifest's layout.
pub(super) const FORMAT: u32 = 2;

const PROGRAM: &str = env!("CARGO_PKG_NAME");

/// The flags of the report that take a value. They hold people's names and words.
const PERSONAL_FLAGS: [&str; 8] =
    ["--lang", "--title", "--author", "--date", "--description", "--fault", "--hours", "--appendix"];

/// The record of the run that wrote a file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Manifest {
    pub format: u32,
    pub program: String,
    pub version: String,
    /// The subcommand, such as `sweep`. A file that was joined from whole runs keeps `merge` as it grows.
    pub command: String,
    /// The command line, without the program's name and anything personal. It is only ever shown.
    pub arguments: Vec<String>,
    /// Those of the earlier sittings, or of the runs that the file was made from.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<Vec<String>>,
    /// `None` for a file that was made from others.
    pub plan: Option<Plan>,
    /// The players that files or programs stand behind, by their names in the rows.
    pub players: BTreeMap<String, PlayerVersion>,
    /// The vector back end.
    pub kernel: String,
    pub finished: bool,
    /// The number of rows in the finished file, if the command counts them.
    pub rows: Option<u64>,
    pub jobs: Vec<JobTime>,
    /// The report's flags, from the arguments of format 1.
    #[serde(skip_serializing)]
    pub report_flags: Vec<String>,
}

/// What tells two players of one name apart.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct PlayerVersion {
    /// A bot's command. It is compared, and never run.
    pub command: Option<String>,
    /// Of its script, program or file.
    pub checksum: Option<u64>,
}

impl Manifest {
    /// For a run of `plan` that has not finished. Fails if a player is not the one that the
    /// `earlier` sitting knew by its name.
    pub(crate) fn for_plan(plan: &Plan, arguments: Vec<String>, earlier: Option<&Self>) -> Result<Self> {
        let command = earlier.map_or(plan.command(), |earlier| &earlier.command);
        let mut manifest = Self { plan: Some(plan.clone()), ..Self::derived(command, arguments, earlier) };
        for source in plan.player_sources() {
            let command = source.command.as_deref().map(without_home);
            let now =
                PlayerVersion { command, checksum: source.checksum.or_else(|| checksum(&source.files)) };
            if let Some(change) = manifest.players.get(&source.name).and_then(|was| was.change_to(&now)) {
                invalid!(
                    "cannot resume: `{}` {change}; put back what played the earlier rows, or give it another name",
                    printable(&source.name)
                );
            }
            manifest.players.insert(source.name, now);
        }
        Ok(manifest)
    }

    /// For a run of `command` on files with these manifests. It keeps how their data were made.
    pub(crate) fn derived<'a>(
        command: &str,
        arguments: Vec<String>,
        inputs: impl IntoIterator<Item = &'a Self>,
    ) -> Self {
        let inputs = Vec::from_iter(inputs);
        let (arguments, _) = split_personal(&arguments);
        let sources = inputs.iter().flat_map(|input| input.history()).filter(|&source| *source != arguments);
        Self {
            format: FORMAT,
            program: PROGRAM.into(),
            version: env!("CARGO_PKG_VERSION").into(),
            command: command.into(),
            sources: sources.unique().cloned().collect(),
            arguments,
            players: inputs.iter().flat_map(|input| input.players.clone()).collect(),
            kernel: Kernel::active().name().into(),
            ..Self::default()
        }
    }

    pub(crate) fn plan(&self) -> Option<&Plan> {
        self.plan.as_ref()
    }

    /// Whether its file holds the rows of several whole runs, which no one plan describes.
    fn is_of_several_runs(&self) -> bool {
        self.command == "merge"
    }

    /// Where the manifest of `file` is.
    pub(crate) fn path(file: &Path) -> PathBuf {
        file.with_added_extension("json")
    }

    /// The manifest of `file`; `None` if there is none that this program wrote.
    pub(crate) fn read(file: &Path) -> Option<Self> {
        let path = Self::path(file);
        if !path.is_file() {
            return None;
        }
        let json: Value = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
        if json["program"] != PROGRAM {
            return None;
        }
        serde_json::from_value(migrated(json)).ok()
    }

    /// The manifest that a sitting of `command`, or a merge, left beside `file`; `None` if that is
    /// missing or empty.
    pub(crate) fn to_resume(file: &Path, command: &str) -> Result<Option<Self>> {
        if !file.metadata().is_ok_and(|found| found.is_file() && found.len() > 0) {
            return Ok(None);
        }
        let name = file.display();
        let Some(earlier) = Self::read(file) else {
            let cause = format!("cannot resume: {name}.json is missing or damaged, so its run is not known");
            return Err(Error::Failed(cause).advise(Advice::StartAfresh));
        };
        if earlier.format > FORMAT {
            invalid!("cannot resume: {name} is from a later release; use that one");
        }
        let is_same_run = earlier.plan().map(Plan::command) == Some(command);
        // The files of a `run` must agree with each other, so they cannot come from elsewhere.
        let can_add_rows = earlier.is_of_several_runs() && command != "run";
        if !is_same_run && !can_add_rows {
            let other = printable(&earlier.command);
            invalid!("cannot resume: `{other}` wrote {name}, and this is `{command}`; choose another name");
        }
        Ok(Some(earlier))
    }

    pub(super) fn warn_if_unfinished(&self, file: &Path, watch: &Watch) {
        if !self.finished {
            let warning = format!("warning: {} is from a run that did not finish", file.display());
            watch.advise(&warning, Advice::Resume);
        }
    }

    /// Writes the manifest of `file`, all or nothing.
    pub(crate) fn save(&self, file: &Path) -> Result<()> {
        let stored = Self { plan: self.plan.clone().filter(|_| !self.is_of_several_runs()), ..self.clone() };
        let json = serde_json::to_string_pretty(&stored).map_err(|cause| Error::Failed(cause.to_string()))?;
        write_whole(&Self::path(file), (json + "\n").as_bytes())
    }

    /// The arguments of each command that went into the file, in the order to repeat them in.
    fn history(&self) -> impl Iterator<Item = &Vec<String>> {
        self.sources.iter().chain([&self.arguments])
    }

    /// The computing time for one game of each pairing.
    pub(super) fn seconds_per_game(&self) -> impl Iterator<Item = (Pairing, f64)> {
        let played = self.jobs.iter().filter(|job| job.games > 0);
        played.filter_map(|job| Some((job.pairing()?, job.seconds / job.games as f64)))
    }
}

impl PlayerVersion {
    /// `None` if nothing shows that `now` is another player.
    pub(super) fn change_to(&self, now: &Self) -> Option<String> {
        if let Some((was, is)) = self.command.as_ref().zip(now.command.as_ref()).filter(|(was, is)| was != is)
        {
            return Some(format!("had the command `{}`, and now `{}`", printable(was), printable(is)));
        }
        let has_changed = self.checksum.zip(now.checksum).is_some_and(|(was, is)| was != is);
        has_changed.then(|| "has a file that has changed".into())
    }
}

/// Parts a command line into what a manifest may hold, and the flags of the report as `FLAG=VALUE`.
pub(super) fn split_personal(arguments: &[String]) -> (Vec<String>, Vec<String>) {
    let mut public = Vec::new();
    let mut personal = Vec::new();
    let mut words = arguments.iter();
    while let Some(word) = words.next() {
        match word.split_once('=') {
            Some((flag, _)) if PERSONAL_FLAGS.contains(&flag) => personal.push(word.clone()),
            None if PERSONAL_FLAGS.contains(&word.as_str()) => {
                personal.extend(words.next().map(|value| format!("{word}={value}")));
            }
            _ => public.push(without_home(word)),
        }
    }
    (public, personal)
}

/// `None` unless all are plain files that can be read.
fn checksum(files: &[PathBuf]) -> Option<u64> {
    if files.is_empty() || !files.iter().all(|file| file.is_file()) {
        return None;
    }
    let contents: Vec<Vec<u8>> = files.iter().map(|file| fs::read(file).ok()).collect::<Option<_>>()?;
    Some(checksum_of(contents.concat()))
}

/// The same on every machine and in every release.
pub(super) fn checksum_of(bytes: Vec<u8>) -> u64 {
    Stream::named(bytes.into_iter().map(u64::from)).word()
}
