//! Finding a typed name among the known ones.

use strum::VariantArray;

use crate::text::excerpt;
use crate::{Error, Result};

/// The value of an enum that `text` names. `noun` is what an error calls the enum.
// Unlike strum's own parser, it allows spaces around the name, and suggests the nearest one.
pub fn parse<T>(noun: &str, text: &str, aliases: &[(&str, T)]) -> Result<T>
where
    T: Copy + VariantArray + Into<&'static str>,
{
    // A games file has millions of these, nearly all spelled as we write them.
    if let Some(&value) = T::VARIANTS.iter().find(|&&value| value.into() == text) {
        return Ok(value);
    }
    let known = T::VARIANTS.iter().map(|&value| (value.into(), value));
    find(noun, text, known.chain(aliases.iter().copied()))
}

/// Finds `text` among the known names, in any letter case.
pub fn look_up<T: Copy>(noun: &str, text: &str, known: &[(&str, T)]) -> Result<T> {
    find(noun, text, known.iter().copied())
}

fn find<'a, T>(noun: &str, text: &str, known: impl Iterator<Item = (&'a str, T)> + Clone) -> Result<T> {
    let typed = text.trim();
    match known.clone().find(|(name, _)| name.eq_ignore_ascii_case(typed)) {
        Some((_, value)) => Ok(value),
        None => Err(unknown(noun, text, &known.map(|(name, _)| name).collect::<Vec<_>>())),
    }
}

/// The error for a name that is not known: it suggests the nearest one, or else lists them all.
pub fn unknown(noun: &str, text: &str, names: &[&str]) -> Error {
    let shown = excerpt(text);
    let typed = shown.to_lowercase();
    let distances = names.iter().map(|name| (strsim::osa_distance(&typed, name), name));
    let fix = match distances.min_by_key(|&(distance, _)| distance) {
        Some((distance, name)) if distance <= name.len().div_ceil(3) => format!("did you mean `{name}`?"),
        _ => format!("use one of {}", names.join(", ")),
    };
    Error::Invalid(format!("unknown {noun} `{shown}`; {fix}"))
}
