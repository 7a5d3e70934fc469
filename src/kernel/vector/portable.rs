//! A plain `u64` as a vector of one lane, for any CPU.

use super::{
    pair::Pair,
    traits::{Job, Vector},
    words::FourLanes,
};

/// As wide as AVX-512, so that the code for eight lanes is tested on every CPU.
type Eight = Pair<Pair<Pair<u64>>>;

#[inline(never)]
pub(crate) fn run<J: Job>(job: J) -> J::Output {
    job.run::<Eight, Eight>(())
}

impl FourLanes for Pair<Pair<u64>> {}

impl Vector for u64 {
    const LANES: usize = 1;
    const IS_PLAIN: bool = true;

    type Token = ();

    #[inline(always)]
    fn token(self) {}

    #[inline(always)]
    fn splat((): (), lane: u64) -> Self {
        lane
    }

    #[inline(always)]
    fn load((): (), lanes: &[u64]) -> Self {
        lanes[0]
    }

    #[inline(always)]
    fn store(self, lanes: &mut [u64]) {
        lanes[0] = self;
    }

    #[inline(always)]
    fn behind_last_of(self, previous: Self) -> Self {
        previous
    }

    #[inline(always)]
    fn before_first_of(self, next: Self) -> Self {
        next
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        [self, other]
    }

    #[inline(always)]
    fn nonzero_bytes(self) -> u64 {
        const LOW_SEVEN: u64 = 0x7F7F_7F7F_7F7F_7F7F;
        // Any low bit carries into its byte's top bit, and the product gathers the eight top bits.
        let top_bits = (((self & LOW_SEVEN) + LOW_SEVEN) | self) & !LOW_SEVEN;
        top_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56
    }
}
