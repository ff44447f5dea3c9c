//! 32 lanes, for most x86-64 processors.

#![allow(unsafe_code, reason = "intrinsics")]

use std::arch::x86_64::*;

use super::vector::{Task, Vector, bit_operators, count_by_halves, halves, lanewise};

/// For each pair of lanes, the shuffle that fills it from the first bytes of two words.
const PAIRS: [[u8; 32]; 8] = {
    let mut pairs = [[0x80; 32]; 8];
    let mut lane = 0;
    while lane < 32 {
        pairs[lane % 16 / 2][lane] = lane as u8 % 2 * 8;
        lane += 1;
    }
    pairs
};

/// Proof that the processor has the instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1"))
        .then_some(Self(()))
    }

    pub(super) fn run<T: Task, const N: usize>(self, task: T) -> T::Output {
        #[target_feature(enable = "avx2,popcnt,bmi1")]
        fn enabled<T: Task, const N: usize>(task: T) -> T::Output {
            task.run::<Lanes, N>()
        }
        // SAFETY: `self` comes from `detect`, which found these features.
        unsafe { enabled::<T, N>(task) }
    }
}

/// Hides how `bytes` came about. The optimiser would otherwise halve a mask anew for each part.
#[inline]
#[target_feature(enable = "avx2")]
fn opaque(mut bytes: __m256i) -> __m256i {
    // SAFETY: it has no instruction.
    unsafe {
        std::arch::asm!("/* {} */", inout(ymm_reg) bytes, options(pure, nomem, nostack, preserves_flags))
    };
    bytes
}

/// The only instruction that works across lanes finds the least of eight pairs, so bits are inverted.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn highest_byte(bytes: __m256i) -> u8 {
    let half = _mm_max_epu8(_mm256_castsi256_si128(bytes), _mm256_extracti128_si256::<1>(bytes));
    let inverted = _mm_xor_si128(half, _mm_set1_epi8(-1));
    let pairs = _mm_min_epu8(inverted, _mm_srli_epi16::<8>(inverted));
    !(_mm_cvtsi128_si32(_mm_minpos_epu16(pairs)) as u8)
}

/// Only `run` names this type, so its methods run only where the instructions exist.
#[derive(Clone, Copy)]
struct Lanes(__m256i);

bit_operators!(Lanes: _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl Vector for Lanes {
    const WIDTH: usize = 32;

    lanewise!(
        wrapping_add = _mm256_add_epi8,
        saturating_add = _mm256_adds_epu8,
        saturating_sub = _mm256_subs_epu8,
        min = _mm256_min_epu8,
        max = _mm256_max_epu8
    );

    #[inline(always)]
    fn highest(self) -> u8 {
        // SAFETY: see `Lanes`.
        unsafe { highest_byte(self.0) }
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        // SAFETY: see `Lanes`.
        Self(unsafe { _mm256_set1_epi8(byte as i8) })
    }

    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        // SAFETY: see `Lanes`; the slice has the 32 bytes that are read.
        Self(unsafe { _mm256_loadu_si256(bytes[..32].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        // SAFETY: see `Lanes`; the slice has the 32 bytes that are written.
        unsafe { _mm256_storeu_si256(bytes[..32].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        // SAFETY: see `Lanes`; the table has the 16 bytes that are read.
        Self(unsafe {
            _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(table.as_ptr().cast())), self.0)
        })
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        count_by_halves([Self::splat(0xFF); 2], halves(self))
    }

    #[inline(always)]
    fn count_shared(self, other: Self) -> Self {
        // SAFETY: see `Lanes`.
        unsafe {
            let [low, high] = halves(other);
            count_by_halves(
                [self, Self(_mm256_srli_epi16::<4>(self.0))],
                [Self(opaque(low.0)), Self(opaque(high.0))],
            )
        }
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        // SAFETY: see `Lanes`.
        Self(unsafe { _mm256_srl_epi16(self.0, _mm_cvtsi32_si128(bits as i32)) }) & Self::splat(0xFF >> bits)
    }

    /// A shuffle picks from two words in each half; eight of them each fill two lanes of a half.
    #[inline(always)]
    fn pick_bytes(words: &[u64], byte: usize) -> Self {
        let words = words[..32].as_ptr();
        let mut picked = Self::splat(0);
        for (pair, places) in PAIRS.iter().enumerate() {
            let places = Self::load(places).wrapping_add(Self::splat(byte as u8));
            // SAFETY: see `Lanes`; the loads cover the 32 words of the slice.
            let two = unsafe {
                let both = _mm256_loadu2_m128i(words.add(16 + 2 * pair).cast(), words.add(2 * pair).cast());
                _mm256_shuffle_epi8(both, places.0)
            };
            picked = picked | Self(two);
        }
        picked
    }

    #[inline(always)]
    fn zero_lanes(self) -> u64 {
        // SAFETY: see `Lanes`.
        u64::from(unsafe { _mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, _mm256_setzero_si256())) } as u32)
    }
}
