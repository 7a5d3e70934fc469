//! AVX-512: eight lanes in a register, and any gate in one instruction.

use std::arch::x86_64::*;

use super::traits::Vector;

token!(Avx512, is_x86_feature_detected("avx512f", "avx512bw", "bmi2", "popcnt"), Zmm, Zmm);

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
