//! Opening files of rows. Every command that reads rows gets them from here.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::manifest::{Manifest, PlayerVersion};
use super::output::{is_device, is_standard_stream};
use crate::error::{failed, invalid};
use crate::rows::{
    Dialect, GameRow, HoursRow, Kind, Log, PlayerNames, Reader, Row, SummaryRow, hours_in, text_in,
};
use crate::text::{excerpt, printable};
use crate::{Error, Result, Watch};

/// How to read a set of files.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    pub dialect: Dialect,
    /// Whether each file's label goes before the breakers of its games.
    pub names_by_file: bool,
}

/// A file of rows; `-` is standard input.
pub(crate) struct Input<'a> {
    pub path: &'a Path,
    pub manifest: Option<Manifest>,
    /// Its stem, and the folders that tell it from other inputs with that stem.
    pub label: String,
    /// Those of its players of which other inputs have another version are renamed here.
    pub players: PlayerNames,
    dialect: Dialect,
    /// Holds what came through a pipe.
    copy: Option<TempPath>,
}

impl<'a> Input<'a> {
    /// Each file once, however often and by whatever path it is named.
    pub(crate) fn all(paths: &'a [impl AsRef<Path>], reading: &Reading, watch: &Watch) -> Result<Vec<Self>> {
        if paths.iter().filter(|path| is_standard_stream(path.as_ref())).count() > 1 {
            invalid!("standard input can be read only once; name `-` once");
        }
        let mut seen = HashSet::new();
        let mut files = Vec::new();
        for path in paths.iter().map(AsRef::as_ref) {
            if seen.insert(path.canonicalize().unwrap_or_else(|_| path.to_owned())) {
                files.push(path);
            } else {
                watch.notice(&format!("note: the duplicate file {} is counted once", name_of(path)));
            }
        }
        let input = |(path, label)| Self::labelled(path, label, reading);
        let mut inputs: Vec<Self> = files.iter().copied().zip(labels(&files)).map(input).collect();
        keep_versions_apart(&mut inputs);
        Ok(inputs)
    }

    /// A file that is read by itself, and needs no flags.
    pub(super) fn new(path: &'a Path) -> Self {
        Self::labelled(path, labels(&[path]).concat(), &Reading::default())
    }

    fn labelled(path: &'a Path, label: String, reading: &Reading) -> Self {
        let manifest = Manifest::read(path);
        let mut dialect = reading.dialect.clone();
        // What this program wrote has its colours from 1, whatever the other files have.
        dialect.notation.take_if(|_| manifest.is_some());
        let prefix = reading.names_by_file.then(|| label.clone());
        let players = PlayerNames { prefix, sole_breaker: label.clone(), ..PlayerNames::default() };
        Self { path, manifest, label, players, dialect, copy: None }
    }

    /// Rows that are in no file. Messages call them `name`.
    pub(super) fn of_text(name: &'a str, text: &str) -> Result<Self> {
        let copy = copy_of(text.as_bytes()).map_err(Error::io("cannot write a temporary file"))?;
        Ok(Self { copy: Some(copy), manifest: None, ..Self::new(Path::new(name)) })
    }

    /// As messages call it.
    pub(crate) fn name(&self) -> String {
        name_of(self.path)
    }

    /// The number of rows that its manifest promises.
    pub(super) fn promised_rows(&self) -> Option<u64> {
        self.manifest.as_ref()?.rows
    }

    /// Copies a pipe, so that it can be read more than once.
    pub(super) fn keep_a_copy(&mut self) -> Result<()> {
        if is_standard_stream(self.path) || is_device(self.path) {
            self.copy = Some(copy_of(self.open()?).map_err(cannot_read(self.path))?);
        }
        Ok(())
    }

    /// What the file states.
    pub(crate) fn log(&self) -> Result<Log> {
        self.log_of(self.open()?)
    }

    /// As [`log`](Self::log), but the file is open only while it is being read. A merge may have more
    /// inputs than a process may have open files: macOS allows 256.
    pub(super) fn log_without_holding(&self) -> Result<Log> {
        self.check_no_folder()?;
        self.log_of(Reopened { path: self.copy.as_deref().unwrap_or(self.path).to_owned(), position: 0 })
    }

    fn log_of(&self, source: impl Read + Send + 'static) -> Result<Log> {
        Log::new(&self.name(), source, self.dialect.clone(), self.players.clone())
    }

    pub(super) fn open(&self) -> Result<Box<dyn Read + Send>> {
        if is_standard_stream(self.path) {
            return Ok(Box::new(io::stdin()));
        }
        self.check_no_folder()?;
        Ok(Box::new(open(self.path)?))
    }

    fn check_no_folder(&self) -> Result<()> {
        if self.copy.is_none() && self.path.is_dir() {
            let pattern = self.path.join("*.csv");
            failed!("{} is a folder; name the CSV files in it, as {}", self.name(), name_of(&pattern));
        }
        Ok(())
    }

    fn version_of(&self, player: &str) -> Option<&PlayerVersion> {
        self.manifest.as_ref()?.players.get(player)
    }
}

pub(super) fn open(path: &Path) -> Result<File> {
    File::open(path).map_err(cannot_read(path))
}

/// For `map_err`.
pub(super) fn cannot_read(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |source| Error::Io { action: format!("cannot read {}", name_of(path)), source }
}

fn name_of(path: &Path) -> String {
    if is_standard_stream(path) { "standard input".into() } else { printable(&path.to_string_lossy()) }
}

/// Each file's stem. Where two are the same, the folders that tell them apart go before them, or
/// else their extensions stay.
fn labels(paths: &[&Path]) -> Vec<String> {
    let parts = |path: &&Path| -> Vec<String> {
        if is_standard_stream(path) {
            return vec!["stdin".to_owned()];
        }
        let stem = path.with_extension("");
        let has_twin = paths.iter().any(|other| other != path && other.with_extension("") == stem);
        let path = if has_twin { path } else { stem.as_path() };
        path.iter().map(|part| part.to_string_lossy().into_owned()).collect()
    };
    let all: Vec<Vec<String>> = paths.iter().map(parts).collect();
    let label = |own: &Vec<String>| {
        let is_shared = |ending: &[String]| all.iter().any(|other| other != own && other.ends_with(ending));
        let start = (0..own.len()).rev().find(|&start| !is_shared(&own[start..])).unwrap_or(0);
        own[start..].join("/")
    };
    all.iter().map(label).collect()
}

/// Names each version of a bot, tree or list of secrets after the first input that has it.
fn keep_versions_apart(inputs: &mut [Input<'_>]) {
    for index in 0..inputs.len() {
        let mut replacements = Vec::new();
        for (player, own) in inputs[index].manifest.iter().flat_map(|manifest| &manifest.players) {
            let versions = inputs.iter().filter_map(|input| Some((input, input.version_of(player)?)));
            let (same, others): (Vec<_>, Vec<_>) = versions.partition(|(_, other)| may_be_one(own, other));
            if let ([(Input { label, .. }, _), ..], [_, ..]) = (&same[..], &others[..]) {
                let (kind, name) =
                    player.split_at(if player.starts_with("list:") { "list:".len() } else { 0 });
                replacements.push((player.clone(), format!("{kind}{label}/{name}")));
            }
        }
        inputs[index].players.replacements.extend(replacements);
    }
}

/// A script stays the same when it moves to another folder, but not when it gets other arguments.
fn may_be_one(one: &PlayerVersion, other: &PlayerVersion) -> bool {
    fn words(command: &str) -> impl Iterator<Item = Option<&str>> {
        command.split(' ').map(|word| word.rsplit(['/', '\\']).next())
    }
    let commands = one.command.as_ref().zip(other.command.as_ref());
    one.checksum.zip(other.checksum).is_none_or(|(one, other)| one == other)
        && commands.is_none_or(|(one, other)| words(one).eq(words(other)))
}

/// A player of which the manifests show two versions, as a message says it.
pub(crate) fn two_versions(inputs: &[Input<'_>]) -> Option<String> {
    let (first, (player, renamed)) =
        inputs.iter().find_map(|input| Some((input, input.players.replacements.first_key_value()?)))?;
    let has_another =
        |input: &&Input<'_>| input.players.replacements.get(player).is_some_and(|it| it != renamed);
    let other = inputs.iter().find(has_another)?;
    Some(format!("{} and {} have two versions of {}", first.name(), other.name(), excerpt(player)))
}

fn copy_of(mut source: impl Read) -> io::Result<TempPath> {
    let mut copy = NamedTempFile::new()?;
    io::copy(&mut source, &mut copy)?;
    Ok(copy.into_temp_path())
}

struct Reopened {
    path: PathBuf,
    position: u64,
}

impl Read for Reopened {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.position))?;
        let count = file.read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

/// Reads a games file, as written by [`render`](crate::render), a spreadsheet or another program.
/// `-` is standard input.
pub fn read_games(path: impl AsRef<Path>) -> Result<Vec<GameRow>> {
    read_all(path.as_ref(), Kind::Games, Row::try_as_game)
}

/// Reads a summary file, as [`read_games`] does a games file.
pub fn read_summaries(path: impl AsRef<Path>) -> Result<Vec<SummaryRow>> {
    read_all(path.as_ref(), Kind::Summary, |row| row.try_as_summary().map(|row| *row))
}

fn read_all<R>(path: &Path, kind: Kind, of_this_kind: fn(Row) -> Option<R>) -> Result<Vec<R>> {
    let mut reader = Reader::from(Input::new(path).log()?);
    let mut rows = Vec::new();
    while let Some(row) = reader.next_row()? {
        let Some(row) = of_this_kind(row) else {
            failed!("{}: this is a {} row; give a {kind} file", reader.place(), reader.kind());
        };
        rows.push(row);
    }
    Ok(rows)
}

/// Reads a text file in any encoding; `None` if it is longer than `most_bytes`.
pub(crate) fn read_text(path: &Path, most_bytes: usize) -> Result<Option<String>> {
    text_in(open(path)?, most_bytes).map_err(cannot_read(path))
}

/// Reads a file with the columns `person`, `week` and `hours`.
pub(crate) fn read_hours(path: &Path) -> Result<Vec<HoursRow>> {
    hours_in(&name_of(path), Input::new(path).open()?)
}
