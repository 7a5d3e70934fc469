//! NEON: two lanes in a register.

use std::arch::aarch64::*;

use super::{pair::Pair, traits::Vector, words::FourLanes};

token!(Neon, is_aarch64_feature_detected("neon"), Pair<Quadword>, Pair<Pair<Quadword>>);

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Quadword(uint64x2_t);

operators! {
    impl for Quadword;
    |a, b| {
        & Self(intrinsics!(vandq_u64(a.0, b.0))),
        | Self(intrinsics!(vorrq_u64(a.0, b.0))),
        ^ Self(intrinsics!(veorq_u64(a.0, b.0))),
    }
    |by| {
        << Self(intrinsics!(vshlq_u64(a.0, vdupq_n_s64(by.into())))),
        >> Self(intrinsics!(vshlq_u64(a.0, vdupq_n_s64(-i64::from(by))))),
    }
}

impl FourLanes for Pair<Quadword> {}

impl Vector for Quadword {
    register!(Neon);

    #[inline(always)]
    fn splat(_: Neon, lane: u64) -> Self {
        Self(intrinsics!(vdupq_n_u64(lane)))
    }

    #[inline(always)]
    fn behind_last_of(self, previous: Self) -> Self {
        previous.before_first_of(self)
    }

    #[inline(always)]
    fn before_first_of(self, next: Self) -> Self {
        Self(intrinsics!(vextq_u64::<1>(self.0, next.0)))
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        [
            Self(intrinsics!(vzip1q_u64(self.0, other.0))),
            Self(intrinsics!(vzip2q_u64(self.0, other.0))),
        ]
    }

    #[inline(always)]
    fn nonzero_bytes(self) -> u64 {
        let first = intrinsics!(vgetq_lane_u64::<0>(self.0));
        let second = intrinsics!(vgetq_lane_u64::<1>(self.0));
        first.nonzero_bytes() | second.nonzero_bytes() << 8
    }
}
