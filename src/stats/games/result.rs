//! The result of a game in 12 bytes: enough to pair it, and to check a second copy against it.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::game::{MAX_TURNS, Measure, Outcome};
use crate::rows::GameRow;

/// Stands for what a row did not say.
const UNSAID: u16 = u16::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) struct GameResult {
    /// The turns. Values past [`MAX_TURNS`] are the outcomes of games without turns.
    ending: u16,
    known_after: u16,
    outside_guesses: u16,
    /// Checksums, which are 0 for what the row did not say.
    moves: u16,
    secret: u32,
}

impl GameResult {
    pub(super) const BYTES: usize = 12;

    #[inline]
    pub(super) fn new(row: &GameRow) -> Self {
        let small = |count: Option<u32>| count.map_or(UNSAID, |count| count as u16);
        Self {
            ending: row.turns.map_or(MAX_TURNS as u16 + 1 + row.outcome as u16, |turns| turns as u16),
            known_after: small(row.known_after.filter(|_| row.outcome == Outcome::Solved)),
            outside_guesses: small(row.outside_guesses),
            moves: if row.moves.is_empty() { 0 } else { checksum(&row.moves, u16::MAX.into()) as u16 },
            secret: row.secret.map_or(0, |secret| checksum(secret, u32::MAX)),
        }
    }

    #[inline]
    pub(super) fn append_to(self, bytes: &mut Vec<u8>) {
        let small = [self.ending, self.known_after, self.outside_guesses, self.moves];
        bytes.extend_from_slice(small.map(u16::to_le_bytes).as_flattened());
        bytes.extend_from_slice(&self.secret.to_le_bytes());
    }

    /// The reverse of [`append_to`](Self::append_to).
    #[inline]
    pub(super) fn at_start_of(bytes: &[u8]) -> Self {
        let secret = u32::from_le_bytes([bytes[8], bytes[9], bytes[10], bytes[11]]);
        let small = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        Self { ending: small(0), known_after: small(2), outside_guesses: small(4), moves: small(6), secret }
    }

    /// `None` for a failed game, or if the row did not say.
    pub(super) fn count(self, measure: Measure) -> Option<u16> {
        let count = if measure == Measure::Turns { self.ending } else { self.known_after };
        (usize::from(count) <= MAX_TURNS).then_some(count)
    }

    pub(super) fn has_other_secret(self, other: Self) -> bool {
        differ(self.secret, other.secret, 0)
    }

    /// The columns in which two rows contradict each other, if any.
    pub(super) fn conflict(self, other: Self) -> Option<&'static str> {
        let columns = [
            ("`turns` or `outcome`", self.ending != other.ending),
            ("`known_after`", differ(self.known_after, other.known_after, UNSAID)),
            ("`outside_guesses`", differ(self.outside_guesses, other.outside_guesses, UNSAID)),
            ("`secret`", self.has_other_secret(other)),
            ("`moves`", differ(self.moves, other.moves, 0)),
        ];
        columns.into_iter().find_map(|(columns, differ)| differ.then_some(columns))
    }
}

fn differ<T: Eq>(one: T, other: T, unsaid: T) -> bool {
    one != other && one != unsaid && other != unsaid
}

/// From 1 to `most`.
#[inline]
fn checksum(value: impl Hash, most: u32) -> u32 {
    (FxBuildHasher.hash_one(value) % u64::from(most)) as u32 + 1
}
