//! Counting what a search does, which tells more about a change than the clock of a noisy machine.

/// Positions are classed by the power of two that their size rounds down to.
const SIZE_CLASSES: usize = 25;

/// What was searched in the positions of 1 code, of 2 to 3, of 4 to 7, and so on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// The positions whose guesses were tried, since no bound sufficed.
    pub positions: [u64; SIZE_CLASSES],
    /// The guesses that were split into parts there.
    pub guesses: [u64; SIZE_CLASSES],
}

impl Work {
    #[inline]
    pub(super) fn count_position(&mut self, size: usize) {
        self.positions[size.ilog2() as usize] += 1;
    }

    #[inline]
    pub(super) fn count_guess(&mut self, size: usize) {
        self.guesses[size.ilog2() as usize] += 1;
    }
}
