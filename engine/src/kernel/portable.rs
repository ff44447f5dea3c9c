//! Eight lanes in an ordinary word, for any processor.

use super::vector::{Task, Vector};

/// The lowest bit of each lane.
const ONES: u64 = 0x0101_0101_0101_0101;
const HIGH: u64 = ONES << 7;

#[inline(never)]
pub(super) fn run<T: Task, const N: usize>(task: T) -> T::Output {
    task.run::<u64, N>()
}

/// Fills each lane whose highest bit is set.
#[inline(always)]
fn fill(high_bits: u64) -> u64 {
    ((high_bits & HIGH) >> 7) * 0xFF
}

impl Vector for u64 {
    const WIDTH: usize = 8;

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        ONES * Self::from(byte)
    }

    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        let mut lanes = [0; 8];
        lanes.copy_from_slice(&bytes[..8]);
        Self::from_le_bytes(lanes)
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        bytes[..8].copy_from_slice(&self.to_le_bytes());
    }

    /// Inlined, its many copies would be a large part of the whole build.
    #[inline(never)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        let entries = (0..8).fold(0, |entries, lane| {
            entries | Self::from(table[(self >> (8 * lane)) as usize & 15]) << (8 * lane)
        });
        entries & !fill(self)
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        let pairs = self - (self >> 1 & Self::splat(0x55));
        let halves = (pairs & Self::splat(0x33)) + (pairs >> 2 & Self::splat(0x33));
        (halves + (halves >> 4)) & Self::splat(0x0F)
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        ((self & !HIGH) + (other & !HIGH)) ^ ((self ^ other) & HIGH)
    }

    #[inline(always)]
    fn saturating_add(self, other: Self) -> Self {
        let sum = Vector::wrapping_add(self, other);
        sum | fill((self & other) | ((self | other) & !sum))
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        !Vector::saturating_add(!self, other)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self - Vector::saturating_sub(self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self + Vector::saturating_sub(other, self)
    }

    #[inline(always)]
    fn highest(self) -> u8 {
        self.to_le_bytes().into_iter().fold(0, u8::max)
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        self >> bits & Self::splat(0xFF >> bits)
    }

    #[inline(always)]
    fn zero_lanes(self) -> u64 {
        let is_zero = !(((self & !HIGH) + !HIGH) | self) & HIGH;
        // The product has the highest bit of every lane in its own highest byte.
        is_zero.wrapping_mul(0x0002_0408_1020_4081) >> 56
    }
}
