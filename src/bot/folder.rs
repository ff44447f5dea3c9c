//! A folder of programs, such as a class has handed in, as bots.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use super::command::{is_name_character, is_reserved};
use super::{BotCommand, Bots};
use crate::error::invalid;
use crate::order::sorted;
use crate::{Error, Result};

/// What runs a file with each extension.
const INTERPRETERS: &[(&str, &[&str])] = &[
    ("py", &["python3"]),
    ("js", &["node"]),
    ("mjs", &["node"]),
    ("rb", &["ruby"]),
    ("pl", &["perl"]),
    ("php", &["php"]),
    ("lua", &["lua"]),
    ("jl", &["julia"]),
    ("r", &["Rscript"]),
    ("sh", &["bash"]),
    ("jar", &["java", "-jar"]),
    ("java", &["java"]),
];

/// Of several programs in a folder, that with one of these stems is the bot.
const MAIN_STEMS: [&str; 2] = ["bot", "main"];

impl Bots {
    /// Adds a bot for each program in `folder`, named after its file, and for each subfolder that
    /// holds one, named after that. Returns the entries that are neither.
    pub(crate) fn add_folder(&mut self, folder: &Path) -> Result<Vec<PathBuf>> {
        let bots_before = self.commands.len();
        let mut passed_over = Vec::new();
        for entry in entries(folder)? {
            let (name, program) = if entry.is_dir() {
                (entry.file_name(), main_program(&entry)?)
            } else {
                (entry.file_stem(), Some(entry.clone()))
            };
            match program.as_deref().and_then(command_for) {
                Some(words) => self.add_named_after(name, words)?,
                None => passed_over.push(entry),
            }
        }
        if self.commands.len() == bots_before {
            invalid!("{} holds no program; compile them, or make them executable", folder.display());
        }
        Ok(passed_over)
    }

    /// Adds a bot that is named after `file`. Returns false if that is no program.
    pub(crate) fn add_file(&mut self, file: &Path) -> Result<bool> {
        let Some(words) = command_for(file) else { return Ok(false) };
        self.add_named_after(file.file_stem(), words)?;
        Ok(true)
    }

    fn add_named_after(&mut self, file_name: Option<&OsStr>, words: Vec<String>) -> Result<()> {
        let name = self.free_name(&file_name.unwrap_or_default().to_string_lossy());
        self.add(BotCommand::from_words(name, words))
    }

    /// The nearest name that is legal and that no other player has.
    fn free_name(&self, wanted: &str) -> String {
        let legal = wanted.replace(|c| !is_name_character(c), "_");
        let mut name = legal.clone();
        for copy in 2.. {
            if !is_reserved(&name) && self.find(&name).is_none() {
                break;
            }
            name = format!("{legal}_{copy}");
        }
        name
    }
}

impl BotCommand {
    /// The command that runs `file`, if that is a program.
    pub(crate) fn for_file(file: &Path) -> Option<String> {
        command_for(file).map(|words| Self::join(&words))
    }
}

/// In the order of their names, without hidden ones and the caches of tools.
fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listed = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listed.map_err(Error::io(format!("cannot read {}", folder.display())))?;
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        !name.starts_with('.') && !name.starts_with("__")
    });
    Ok(sorted(paths))
}

fn main_program(folder: &Path) -> Result<Option<PathBuf>> {
    let mut programs = entries(folder)?;
    programs.retain(|path| command_for(path).is_some());
    if programs.len() > 1 {
        programs.retain(|path| {
            MAIN_STEMS.iter().any(|stem| path.file_stem().is_some_and(|it| it.eq_ignore_ascii_case(stem)))
        });
    }
    Ok(if programs.len() == 1 { programs.pop() } else { None })
}

/// `None` unless `file` is a program.
fn command_for(file: &Path) -> Option<Vec<String>> {
    if !file.is_file() {
        return None;
    }
    let interpreter = interpreter(file).or(is_executable(file).then_some(&[]))?;
    // The system would look for a bare name among its own programs.
    let is_bare = interpreter.is_empty() && file.components().count() == 1;
    let file = if is_bare { &Path::new(".").join(file) } else { file };
    Some(interpreter.iter().copied().chain([file.to_str()?]).map(str::to_owned).collect())
}

pub(super) fn interpreter(file: &Path) -> Option<&'static [&'static str]> {
    let extension = file.extension()?;
    INTERPRETERS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known)).map(|&(_, words)| words)
}

/// Files from a Windows disk all have the permission, so the content must be a program's too.
#[cfg(unix)]
fn is_executable(file: &Path) -> bool {
    use std::io::Read;
    use std::os::unix::fs::PermissionsExt;
    const STARTS: [&[u8]; 4] = [b"#!", b"\x7FELF", b"\xCF\xFA\xED\xFE", b"\xCA\xFE\xBA\xBE"];
    let mut start = [0; 4];
    let is_read = fs::File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    let is_permitted = file.metadata().is_ok_and(|found| found.permissions().mode() & 0o111 != 0);
    is_read && is_permitted && STARTS.iter().any(|known| start.starts_with(known))
}

#[cfg(not(unix))]
fn is_executable(file: &Path) -> bool {
    file.extension()
        .is_some_and(|extension| ["exe", "bat", "cmd"].iter().any(|it| extension.eq_ignore_ascii_case(it)))
}
