//! The files behind the makers `list:FILE`.

use std::path::Path;

use super::input::open;
use crate::Result;
use crate::code::{Cell, Notation};
use crate::error::invalid;
use crate::plan::{MakerChoice, SecretList};
use crate::rows::WrittenSecrets;

/// Reads names as users type them. A list must hold secrets of each of `cells`.
pub(crate) fn read_makers(
    names: &[String],
    cells: &[Cell],
    notation: Option<Notation>,
) -> Result<Vec<MakerChoice>> {
    let mut makers: Vec<MakerChoice> = Vec::new();
    for name in names {
        let maker = read_maker(name, cells, notation)?;
        if makers.iter().any(|other| *other == maker && other.secrets() != maker.secrets()) {
            invalid!("two different lists would both be called `{maker}`; rename one file");
        }
        makers.push(maker);
    }
    Ok(makers)
}

/// One of [`read_makers`].
pub(crate) fn read_maker(name: &str, cells: &[Cell], notation: Option<Notation>) -> Result<MakerChoice> {
    let path = match name.trim().split_once(':') {
        Some((kind, path)) if kind.eq_ignore_ascii_case("list") => Path::new(path),
        _ => return name.parse().map(MakerChoice::Named),
    };
    let Some(stem) = path.file_stem() else { invalid!("`list:` needs a file, as in `list:secrets.txt`") };
    let written = WrittenSecrets::read(&path.display().to_string(), open(path)?)?;
    // All cells that take the list read the same codes from it.
    let secrets = cells.iter().try_fold(Vec::new(), |_, &cell| written.codes(cell, notation))?;
    let mut list = SecretList::new(&stem.to_string_lossy(), secrets)?;
    list.file = Some(path.into());
    Ok(MakerChoice::List(list))
}
