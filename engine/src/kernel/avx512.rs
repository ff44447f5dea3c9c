//! 64 lanes, for x86-64 processors from Skylake servers and Zen 4 on.

#![allow(unsafe_code, reason = "intrinsics")]

use std::arch::x86_64::*;

use super::vector::{Task, Vector, bit_operators, count_by_halves, halves, lanewise};

/// For each pair of lanes, where [`Lanes::pick_bytes`] has gathered it.
const GATHERED: [u8; 64] = {
    let mut places = [0; 64];
    let mut pair = 0;
    while pair < 32 {
        places[2 * pair] = (pair % 4 * 8 + pair / 4) as u8;
        pair += 1;
    }
    places
};

/// Proof that the processor has the instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx512 {
    /// Whether to count the bits of each byte in one instruction, which came with Ice Lake.
    bitalg: bool,
}

impl Avx512 {
    pub(super) fn detect(bitalg: bool) -> Option<Self> {
        let present = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("popcnt")
            && (!bitalg || is_x86_feature_detected!("avx512bitalg"));
        present.then_some(Self { bitalg })
    }

    pub(super) fn run<T: Task, const N: usize>(self, task: T) -> T::Output {
        #[target_feature(enable = "avx512bw,avx512vl,popcnt")]
        fn basic<T: Task, const N: usize>(task: T) -> T::Output {
            task.run::<Lanes<false>, N>()
        }
        #[target_feature(enable = "avx512bw,avx512vl,popcnt,avx512bitalg")]
        fn bitalg<T: Task, const N: usize>(task: T) -> T::Output {
            task.run::<Lanes<true>, N>()
        }
        // The `const` condition keeps other tasks from being compiled twice.
        if const { T::COUNTS_BITS } && self.bitalg {
            // SAFETY: `self` comes from `detect`, which found these features.
            return unsafe { bitalg::<T, N>(task) };
        }
        // SAFETY: as above.
        unsafe { basic::<T, N>(task) }
    }
}

/// Only `run` names this type, so its methods run only where the instructions exist.
#[derive(Clone, Copy)]
struct Lanes<const BITALG: bool>(__m512i);

bit_operators!(Lanes<BITALG>: _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl<const BITALG: bool> Vector for Lanes<BITALG> {
    const WIDTH: usize = 64;

    lanewise!(
        wrapping_add = _mm512_add_epi8,
        saturating_add = _mm512_adds_epu8,
        saturating_sub = _mm512_subs_epu8,
        min = _mm512_min_epu8,
        max = _mm512_max_epu8
    );

    #[inline(always)]
    fn highest(self) -> u8 {
        // SAFETY: see `Lanes`; AVX-512 includes AVX2.
        unsafe {
            let upper = _mm512_extracti64x4_epi64::<1>(self.0);
            super::avx2::highest_byte(_mm256_max_epu8(_mm512_castsi512_si256(self.0), upper))
        }
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        // SAFETY: see `Lanes`.
        Self(unsafe { _mm512_set1_epi8(byte as i8) })
    }

    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        // SAFETY: see `Lanes`; the slice has the 64 bytes that are read.
        Self(unsafe { _mm512_loadu_si512(bytes[..64].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        // SAFETY: see `Lanes`; the slice has the 64 bytes that are written.
        unsafe { _mm512_storeu_si512(bytes[..64].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        // SAFETY: see `Lanes`; the table has the 16 bytes that are read.
        Self(unsafe {
            _mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128(table.as_ptr().cast())), self.0)
        })
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        self.count_shared(Self::splat(0xFF))
    }

    #[inline(always)]
    fn count_shared(self, other: Self) -> Self {
        if BITALG {
            // SAFETY: see `Lanes`.
            Self(unsafe { _mm512_popcnt_epi8((self & other).0) })
        } else {
            // SAFETY: see `Lanes`.
            count_by_halves([self, Self(unsafe { _mm512_srli_epi16::<4>(self.0) })], halves(other))
        }
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        // SAFETY: see `Lanes`.
        Self(unsafe { _mm512_srl_epi16(self.0, _mm_cvtsi32_si128(bits as i32)) }) & Self::splat(0xFF >> bits)
    }

    #[inline(always)]
    fn zero_lanes(self) -> u64 {
        // SAFETY: see `Lanes`.
        unsafe { _mm512_testn_epi8_mask(self.0, self.0) }
    }

    /// A shuffle picks from two words in each quarter; eight of them each fill a pair of lanes there.
    #[inline(always)]
    fn pick_bytes(words: &[u64], byte: usize) -> Self {
        let words = words[..64].as_ptr();
        // SAFETY: see `Lanes`; the loads cover the 64 words of the slice.
        unsafe {
            let places = _mm512_set1_epi16(i16::from_le_bytes([byte as u8, byte as u8 + 8]));
            let mut picked = _mm512_setzero_si512();
            for pair in 0..8 {
                let eight = _mm512_loadu_si512(words.add(8 * pair).cast());
                picked = _mm512_mask_shuffle_epi8(picked, 0x0003_0003_0003_0003 << (2 * pair), eight, places);
            }
            Self(_mm512_permutexvar_epi16(Self::load(&GATHERED).0, picked))
        }
    }

    #[inline(always)]
    fn full_add(self, a: Self, b: Self) -> (Self, Self) {
        const ODD: i32 = 0x96;
        const MAJORITY: i32 = 0xE8;
        // SAFETY: see `Lanes`.
        unsafe {
            (
                Self(_mm512_ternarylogic_epi32::<ODD>(self.0, a.0, b.0)),
                Self(_mm512_ternarylogic_epi32::<MAJORITY>(self.0, a.0, b.0)),
            )
        }
    }
}
