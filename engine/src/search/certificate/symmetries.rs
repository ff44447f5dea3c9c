//! Choosing the symmetries that a claim lists.

use itertools::Itertools;

use crate::code::Code;
use crate::search::Situation;
use crate::search::relabel::Relabel;
use crate::search::symmetry::Symmetry;
use crate::{Result, Watch};

/// With fewer guesses to rule out, the checker is quicker to try them all than to verify a symmetry.
const FEWEST_GUESSES: usize = 8;

/// Leaves the lowest of each kind among `guesses`, which are those of `pool` that the floors do not
/// rule out. Returns the symmetries that make the others alike, each verified as the checker will.
pub(super) fn keep_one_of_each_kind(
    at: Situation<'_>,
    pool: &[Code],
    guesses: &mut Vec<Code>,
    watch: &Watch,
) -> Result<Vec<Relabel>> {
    let mut chosen = Vec::new();
    if guesses.len() < FEWEST_GUESSES {
        return Ok(chosen);
    }
    let mut kinds = Kinds { lower: (0..guesses.len()).collect() };
    let symmetry = Symmetry::of(at);
    for relabel in colour_swaps(at.cell.k()).chain(symmetry.relabellings().iter().copied()) {
        watch.check()?;
        let Some(images) = images(&relabel, at.allowed).and_then(|_| images(&relabel, guesses)) else {
            continue;
        };
        let is_new =
            images.iter().enumerate().any(|(place, &image)| kinds.lowest(place) != kinds.lowest(image));
        if is_new && self::images(&relabel, pool).is_some() {
            images.into_iter().enumerate().for_each(|(place, image)| kinds.join(place, image));
            chosen.push(relabel);
        }
    }
    *guesses =
        (0..guesses.len()).filter(|&place| kinds.lower[place] == place).map(|place| guesses[place]).collect();
    Ok(chosen)
}

fn colour_swaps(k: usize) -> impl Iterator<Item = Relabel> {
    (0..k as u8).array_combinations().map(|[one, other]| Relabel::swapping(one, other))
}

/// The place of each code's image, if all are among the sorted `codes`.
fn images(relabel: &Relabel, codes: &[Code]) -> Option<Vec<usize>> {
    codes.iter().map(|&code| codes.binary_search(&relabel.apply(code)).ok()).collect()
}

/// A union-find structure over the places of a list.
struct Kinds {
    /// For each place, a lower one of its kind; for the lowest, itself.
    lower: Vec<usize>,
}

impl Kinds {
    fn lowest(&mut self, mut place: usize) -> usize {
        while self.lower[place] != place {
            self.lower[place] = self.lower[self.lower[place]];
            place = self.lower[place];
        }
        place
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.lowest(one), self.lowest(other));
        self.lower[one.max(other)] = one.min(other);
    }
}
