//! What a back end must supply, and the shape of the work that it runs.

use std::ops::{BitAnd, BitOr, BitXor};

use super::Kernel;

/// A vector of byte lanes. Every method with intrinsics must be `#[inline(always)]`, so that it is
/// compiled with the instruction set of the back end's entry point.
pub(super) trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// The number of lanes, which divides 64.
    const WIDTH: usize;

    fn splat(byte: u8) -> Self;
    /// Reads the first `WIDTH` bytes.
    fn load(bytes: &[u8]) -> Self;
    /// Writes the first `WIDTH` bytes.
    fn store(self, bytes: &mut [u8]);
    /// Replaces each lane below 16 by its entry in `table`, and each from 128 up by 0.
    fn look_up(self, table: &[u8; 16]) -> Self;
    fn count_ones(self) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// The highest lane.
    fn highest(self) -> u8;
    /// `bits` is below 8.
    fn shift_right(self, bits: u32) -> Self;
    /// Bit i is set when lane i is 0.
    fn zero_lanes(self) -> u64;

    /// All bits set in the lanes before `lane`, which is at most 64, and none in the others.
    #[inline(always)]
    fn lanes_before(lane: usize) -> Self {
        static SET_THEN_CLEAR: [[u8; 64]; 2] = [[u8::MAX; 64], [0; 64]];
        Self::load(&SET_THEN_CLEAR.as_flattened()[64 - lane..])
    }

    /// Byte number `byte` of each of the first `WIDTH` words.
    #[inline(always)]
    fn pick_bytes(words: &[u64], byte: usize) -> Self {
        let mut bytes = [0; 64];
        for (picked, word) in bytes.iter_mut().zip(&words[..Self::WIDTH]) {
            *picked = (word >> (8 * byte)) as u8;
        }
        Self::load(&bytes)
    }

    /// The sum and the carry of three bits, at every bit.
    #[inline(always)]
    fn full_add(self, a: Self, b: Self) -> (Self, Self) {
        let half = a ^ b;
        (self ^ half, (a & b) | (self & half))
    }

    /// The number of bits that are set in both vectors, lane by lane.
    #[inline(always)]
    fn count_shared(self, other: Self) -> Self {
        (self & other).count_ones()
    }
}

/// The low and the high half of each byte.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn halves<V: Vector>(mask: V) -> [V; 2] {
    [mask & V::splat(15), mask.shift_right(4)]
}

/// [`Vector::count_shared`] by looking up the [`halves`] of two masks; those of the first may have any
/// higher bits. Halving each mask before they meet lets all the parts that a mask belongs to share that work.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn count_by_halves<V: Vector>([low, high]: [V; 2], [other_low, other_high]: [V; 2]) -> V {
    const BITS_SET: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
    (low & other_low).look_up(&BITS_SET).wrapping_add((high & other_high).look_up(&BITS_SET))
}

/// Work that a back end compiles for its own vectors and for each number of positions.
pub(super) trait Task {
    type Output;

    /// Whether counting bits in lanes is much of the work, so that a form just for that pays.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "only AVX-512 has two forms"))]
    const COUNTS_BITS: bool = false;

    /// Must be `#[inline(always)]`, like all that it calls.
    fn run<V: Vector, const N: usize>(self) -> Self::Output;
}

impl Kernel {
    /// Runs plain loops with the back end's instructions. `work` must be `#[inline(always)]`, like all
    /// that it calls.
    #[inline]
    pub fn vectorise<T>(self, work: impl FnOnce() -> T) -> T {
        self.run_for::<_, 0>(Plain(work))
    }
}

struct Plain<F>(F);

impl<T, F: FnOnce() -> T> Task for Plain<F> {
    type Output = T;

    #[inline(always)]
    fn run<V: Vector, const N: usize>(self) -> T {
        self.0()
    }
}

/// Implements `&`, `|` and `^` for a wrapper around a register, from three intrinsics.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! bit_operators {
    ($vector:ident $(<$flag:ident>)?: $and:ident, $or:ident, $xor:ident) => {
        bit_operators!($vector $(<$flag>)?, BitAnd, bitand, $and);
        bit_operators!($vector $(<$flag>)?, BitOr, bitor, $or);
        bit_operators!($vector $(<$flag>)?, BitXor, bitxor, $xor);
    };
    ($vector:ident $(<$flag:ident>)?, $operator:ident, $method:ident, $intrinsic:ident) => {
        impl $(<const $flag: bool>)? std::ops::$operator for $vector $(<$flag>)? {
            type Output = Self;

            lanewise!($method = $intrinsic);
        }
    };
}

/// Implements methods that are one intrinsic of two registers.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! lanewise {
    ($($method:ident = $intrinsic:ident),+) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            // SAFETY: a back end's vectors exist only under its `run`, which has the instructions.
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )+};
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) use {bit_operators, lanewise};

/// Runs the body with `$index` as the constants 0 to 10, in so far as they are in the range.
/// The optimiser gives up on unrolling nested loops, and masks would then leave the registers.
/// A `const` condition keeps the other copies from even reaching it.
macro_rules! unrolled {
    ($index:ident in 0..=$last:expr => $body:block) => {
        unrolled!($index in 0..$last + 1 => $body)
    };
    ($index:ident in 0..$end:expr => $body:block) => {
        unrolled!($index, $end, $body, 0 1 2 3 4 5 6 7 8 9 10)
    };
    ($index:ident, $end:expr, $body:block, $($value:literal)+) => {{$({
        const $index: usize = $value;
        #[allow(clippy::absurd_extreme_comparisons, reason = "the body is the same for 0")]
        if const { $index < $end } $body
    })+}};
}

pub(super) use unrolled;
