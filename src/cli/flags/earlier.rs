//! How a flag joins its value in the run that is resumed. `earlier` is `None` in a fresh run.

use std::fmt::Display;

use crate::Result;
use crate::error::invalid;
use crate::order::sorted;

/// For a list that adds to the earlier one; in order. With neither, it is the `usual` one.
pub(in crate::cli) fn added<T: Ord + Clone>(earlier: Option<&[T]>, given: &[T], usual: &[T]) -> Vec<T> {
    let others = earlier.unwrap_or(if given.is_empty() { usual } else { &[] });
    sorted([given, others].concat())
}

/// For a value that cannot change, since the earlier rows would then be others.
pub(in crate::cli) fn kept<T: PartialEq + Display>(
    flag: &str,
    earlier: Option<T>,
    given: Option<T>,
) -> Result<Option<T>> {
    match (earlier, given) {
        (Some(was), Some(is)) if was != is => refuse(format!("{flag} was {was}, and cannot become {is}")),
        (earlier, given) => Ok(earlier.or(given)),
    }
}

/// As [`kept`], for a flag that the earlier run may have done without.
pub(in crate::cli) fn kept_if_any<T: PartialEq + Display>(
    flag: &str,
    earlier: Option<Option<T>>,
    given: Option<T>,
) -> Result<Option<T>> {
    if matches!(earlier, Some(None)) && given.is_some() {
        return refuse(format!("the earlier rows were made without {flag}"));
    }
    kept(flag, earlier.flatten(), given)
}

/// For a number that may rise.
pub(in crate::cli) fn raised(flag: &str, earlier: Option<u64>, given: Option<u64>) -> Result<Option<u64>> {
    match (earlier, given) {
        (Some(was), Some(is)) if is < was => {
            refuse(format!("{flag} was {was}, and can rise but not fall to {is}"))
        }
        _ => Ok(given.or(earlier)),
    }
}

pub(in crate::cli) fn refuse<T>(cause: String) -> Result<T> {
    invalid!("cannot resume: {cause}; leave the flag out, or choose another --out")
}
