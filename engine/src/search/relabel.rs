//! Renaming positions and colours, which changes no answer.

use crate::code::{Cell, Code, LISTED_N, MAX_K};
use crate::game::{Move, Stream};

/// A permutation of the positions together with one of the colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Relabel {
    /// The position that each position takes its peg from.
    pub source: [u8; LISTED_N],
    /// What each peg becomes.
    pub peg: [u8; MAX_K],
}

impl Relabel {
    pub(super) const IDENTITY: Self = Self {
        source: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
        peg: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
    };

    /// Exchanges two colours.
    pub(super) fn swapping(one: u8, other: u8) -> Self {
        let mut swap = Self::IDENTITY;
        swap.peg.swap(one.into(), other.into());
        swap
    }

    /// One of the symmetries of `cell`.
    pub(super) fn drawn(cell: Cell, stream: &mut Stream) -> Self {
        let mut drawn = Self::IDENTITY;
        let fixed = cell.rules().fixed();
        stream.shuffle(&mut drawn.source[fixed..cell.n()]);
        stream.shuffle(&mut drawn.peg[fixed..cell.k()]);
        drawn
    }

    /// The relabelled code's peg at `position`.
    #[inline]
    pub(super) fn peg_at(&self, code: Code, position: usize) -> u8 {
        self.peg[usize::from(code.peg(self.source[position].into()))]
    }

    pub(super) fn apply(&self, code: Code) -> Code {
        Code::from_pegs((0..code.len()).map(|position| self.peg_at(code, position)))
    }

    /// The moves with their guesses relabelled.
    pub(super) fn moves(&self, moves: &[Move]) -> Vec<Move> {
        moves.iter().map(|&made| Move { guess: self.apply(made.guess), ..made }).collect()
    }

    pub(super) fn inverse(&self) -> Self {
        let mut inverse = Self::IDENTITY;
        for (&source, position) in self.source.iter().zip(0..) {
            inverse.source[usize::from(source)] = position;
        }
        for (&image, peg) in self.peg.iter().zip(0..) {
            inverse.peg[usize::from(image)] = peg;
        }
        inverse
    }

    /// `first`, and then this.
    pub(super) fn after(&self, first: &Self) -> Self {
        Self {
            source: self.source.map(|source| first.source[usize::from(source)]),
            peg: first.peg.map(|peg| self.peg[usize::from(peg)]),
        }
    }
}
