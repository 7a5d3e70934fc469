//! AVX2: four lanes in a register.

use std::arch::x86_64::*;

use super::{pair::Pair, traits::Vector, words::FourLanes};

token!(Avx2, is_x86_feature_detected("avx2", "bmi1", "bmi2", "lzcnt", "popcnt"), Ymm, Pair<Ymm>);

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Ymm(__m256i);

operators! {
    impl for Ymm;
    |a, b| {
        & Self(intrinsics!(_mm256_and_si256(a.0, b.0))),
        | Self(intrinsics!(_mm256_or_si256(a.0, b.0))),
        ^ Self(intrinsics!(_mm256_xor_si256(a.0, b.0))),
    }
    |by| {
        << Self(intrinsics!(_mm256_sllv_epi64(a.0, _mm256_set1_epi64x(by.into())))),
        >> Self(intrinsics!(_mm256_srlv_epi64(a.0, _mm256_set1_epi64x(by.into())))),
    }
}

impl Vector for Ymm {
    register!(Avx2);

    #[inline(always)]
    fn splat(_: Avx2, lane: u64) -> Self {
        Self(intrinsics!(_mm256_set1_epi64x(lane as i64)))
    }

    #[inline(always)]
    fn behind_last_of(self, previous: Self) -> Self {
        let middle = intrinsics!(_mm256_permute2x128_si256::<0x21>(previous.0, self.0));
        Self(intrinsics!(_mm256_alignr_epi8::<8>(self.0, middle)))
    }

    #[inline(always)]
    fn before_first_of(self, next: Self) -> Self {
        let middle = intrinsics!(_mm256_permute2x128_si256::<0x21>(self.0, next.0));
        Self(intrinsics!(_mm256_alignr_epi8::<8>(middle, self.0)))
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        let even = intrinsics!(_mm256_unpacklo_epi64(self.0, other.0));
        let odd = intrinsics!(_mm256_unpackhi_epi64(self.0, other.0));
        [
            Self(intrinsics!(_mm256_permute2x128_si256::<0x20>(even, odd))),
            Self(intrinsics!(_mm256_permute2x128_si256::<0x31>(even, odd))),
        ]
    }

    #[inline(always)]
    fn nonzero_bytes(self) -> u64 {
        let zero = intrinsics!(_mm256_cmpeq_epi8(self.0, _mm256_setzero_si256()));
        u64::from(!intrinsics!(_mm256_movemask_epi8(zero)) as u32)
    }
}

impl FourLanes for Ymm {
    #[inline(always)]
    fn from_words(_: Avx2, words: &[u32; 8]) -> Self {
        // SAFETY: the array has a register's length, and the read needs no alignment.
        unsafe { words.as_ptr().cast::<Self>().read_unaligned() }
    }

    #[inline(always)]
    fn words(self) -> [u32; 8] {
        // SAFETY: both have the same size, and any bits are valid in both.
        unsafe { std::mem::transmute(self.0) }
    }

    #[inline(always)]
    fn words_on(self) -> Self {
        let order = Self::from_words(self.token(), &[7, 0, 1, 2, 3, 4, 5, 6]);
        Self(intrinsics!(_mm256_permutevar8x32_epi32(self.0, order.0)))
    }

    #[inline(always)]
    fn words_back(self) -> Self {
        let order = Self::from_words(self.token(), &[1, 2, 3, 4, 5, 6, 7, 0]);
        Self(intrinsics!(_mm256_permutevar8x32_epi32(self.0, order.0)))
    }

    #[inline(always)]
    fn words_shl(self, by: u32) -> Self {
        Self(intrinsics!(_mm256_sllv_epi32(self.0, _mm256_set1_epi32(by as i32))))
    }

    #[inline(always)]
    fn words_shr(self, by: u32) -> Self {
        Self(intrinsics!(_mm256_srlv_epi32(self.0, _mm256_set1_epi32(by as i32))))
    }

    #[inline(always)]
    fn nonzero_words(self) -> u8 {
        let zero = intrinsics!(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256()));
        !intrinsics!(_mm256_movemask_ps(_mm256_castsi256_ps(zero))) as u8
    }
}
