//! 16 lanes, for 64-bit Arm processors.

#![allow(unsafe_code, reason = "intrinsics")]

use std::arch::aarch64::*;

use super::vector::{Task, Vector, bit_operators, lanewise};

/// Proof that the processor has the instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Neon(());

impl Neon {
    pub(super) fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }

    pub(super) fn run<T: Task, const N: usize>(self, task: T) -> T::Output {
        #[target_feature(enable = "neon")]
        fn enabled<T: Task, const N: usize>(task: T) -> T::Output {
            task.run::<Lanes, N>()
        }
        // SAFETY: `self` comes from `detect`, which found this feature.
        unsafe { enabled::<T, N>(task) }
    }
}

/// Only `run` names this type, so its methods run only where the instructions exist.
#[derive(Clone, Copy)]
struct Lanes(uint8x16_t);

bit_operators!(Lanes: vandq_u8, vorrq_u8, veorq_u8);

impl Vector for Lanes {
    const WIDTH: usize = 16;

    lanewise!(
        wrapping_add = vaddq_u8,
        saturating_add = vqaddq_u8,
        saturating_sub = vqsubq_u8,
        min = vminq_u8,
        max = vmaxq_u8
    );

    #[inline(always)]
    fn highest(self) -> u8 {
        // SAFETY: see `Lanes`.
        unsafe { vmaxvq_u8(self.0) }
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        // SAFETY: see `Lanes`.
        Self(unsafe { vdupq_n_u8(byte) })
    }

    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        // SAFETY: see `Lanes`; the slice has the 16 bytes that are read.
        Self(unsafe { vld1q_u8(bytes[..16].as_ptr()) })
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        // SAFETY: see `Lanes`; the slice has the 16 bytes that are written.
        unsafe { vst1q_u8(bytes[..16].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        // SAFETY: see `Lanes`.
        Self(unsafe { vqtbl1q_u8(Self::load(table).0, self.0) })
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        // SAFETY: see `Lanes`.
        Self(unsafe { vcntq_u8(self.0) })
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        // SAFETY: see `Lanes`.
        Self(unsafe { vshlq_u8(self.0, vdupq_n_s8(-(bits as i8))) })
    }

    /// NEON has no instruction for this: each lane gets its own bit, and the halves are summed.
    #[inline(always)]
    fn zero_lanes(self) -> u64 {
        let own_bit = Self::load(&[1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128]);
        // SAFETY: see `Lanes`.
        unsafe {
            let bits = vandq_u8(vceqzq_u8(self.0), own_bit.0);
            u64::from(vaddv_u8(vget_low_u8(bits))) | u64::from(vaddv_u8(vget_high_u8(bits))) << 8
        }
    }
}
