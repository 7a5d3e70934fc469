//! AVX-512: eight lanes in a register, and any gate in one instruction.

use std::arch::x86_64::*;

use super::traits::{EightLanes, Vector};

token!(
    Avx512,
    is_x86_feature_detected("avx512f", "avx512bw", "avx512vl", "bmi1", "bmi2", "lzcnt", "popcnt"),
    Zmm,
    Zmm
);

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Zmm(__m512i);

operators! {
    impl for Zmm;
    |a, b| {
        & Self(intrinsics!(_mm512_and_si512(a.0, b.0))),
        | Self(intrinsics!(_mm512_or_si512(a.0, b.0))),
        ^ Self(intrinsics!(_mm512_xor_si512(a.0, b.0))),
    }
    |by| {
        << Self(intrinsics!(_mm512_sllv_epi64(a.0, _mm512_set1_epi64(by.into())))),
        >> Self(intrinsics!(_mm512_srlv_epi64(a.0, _mm512_set1_epi64(by.into())))),
    }
}

impl Vector for Zmm {
    register!(Avx512);
    const HAS_TERNARY_LOGIC: bool = true;

    #[inline(always)]
    fn splat(_: Avx512, lane: u64) -> Self {
        Self(intrinsics!(_mm512_set1_epi64(lane as i64)))
    }

    #[inline(always)]
    fn behind_last_of(self, previous: Self) -> Self {
        Self(intrinsics!(_mm512_alignr_epi64::<7>(self.0, previous.0)))
    }

    #[inline(always)]
    fn before_first_of(self, next: Self) -> Self {
        Self(intrinsics!(_mm512_alignr_epi64::<1>(next.0, self.0)))
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        let first = Self::load(self.token(), &[0, 8, 1, 9, 2, 10, 3, 11]);
        let second = Self::load(self.token(), &[4, 12, 5, 13, 6, 14, 7, 15]);
        [
            Self(intrinsics!(_mm512_permutex2var_epi64(self.0, first.0, other.0))),
            Self(intrinsics!(_mm512_permutex2var_epi64(self.0, second.0, other.0))),
        ]
    }

    #[inline(always)]
    fn nonzero_bytes(self) -> u64 {
        intrinsics!(_mm512_test_epi8_mask(self.0, self.0))
    }

    // The compiler fuses gates by itself, but not those that share a term, as those of an adder do.
    #[inline(always)]
    fn ternary_logic<const TRUTH_TABLE: i32>([a, b, c]: [Self; 3]) -> Option<Self> {
        Some(Self(intrinsics!(_mm512_ternarylogic_epi64::<TRUTH_TABLE>(a.0, b.0, c.0))))
    }
}

impl Zmm {
    #[inline(always)]
    fn words_in_order(self, [first, second]: [[u32; 8]; 2]) -> Self {
        let order = Self::from_words(self.token(), [&first, &second]);
        Self(intrinsics!(_mm512_permutexvar_epi32(order.0, self.0)))
    }
}

impl EightLanes for Zmm {
    #[inline(always)]
    fn from_words(_: Avx512, [first, second]: [&[u32; 8]; 2]) -> Self {
        // SAFETY: the token proves the instructions, and each array has the length that is read.
        Self(unsafe {
            let first = _mm512_castsi256_si512(_mm256_loadu_si256(first.as_ptr().cast()));
            _mm512_inserti64x4::<1>(first, _mm256_loadu_si256(second.as_ptr().cast()))
        })
    }

    #[inline(always)]
    fn words(self) -> [[u32; 8]; 2] {
        // SAFETY: both have the same size, and any bits are valid in both.
        unsafe { std::mem::transmute(self.0) }
    }

    #[inline(always)]
    fn halves_on(self) -> Self {
        self.words_in_order([[15, 8, 9, 10, 11, 12, 13, 14], [0, 1, 2, 3, 4, 5, 6, 7]])
    }

    #[inline(always)]
    fn halves_back(self) -> Self {
        self.words_in_order([[8, 9, 10, 11, 12, 13, 14, 15], [1, 2, 3, 4, 5, 6, 7, 0]])
    }

    #[inline(always)]
    fn words_shl(self, by: u32) -> Self {
        Self(intrinsics!(_mm512_sllv_epi32(self.0, _mm512_set1_epi32(by as i32))))
    }

    #[inline(always)]
    fn words_shr(self, by: u32) -> Self {
        Self(intrinsics!(_mm512_srlv_epi32(self.0, _mm512_set1_epi32(by as i32))))
    }

    #[inline(always)]
    fn nonzero_words(self) -> [u8; 2] {
        intrinsics!(_mm512_test_epi32_mask(self.0, self.0)).to_le_bytes()
    }
}
