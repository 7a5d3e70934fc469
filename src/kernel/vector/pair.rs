//! Two vectors side by side, as one of twice the width.

use super::traits::Vector;

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Pair<H>(pub H, pub H);

operators! {
    impl<H> for Pair<H>;
    |a, b| {
        & Self(a.0 & b.0, a.1 & b.1),
        | Self(a.0 | b.0, a.1 | b.1),
        ^ Self(a.0 ^ b.0, a.1 ^ b.1),
    }
    |by| {
        << Self(a.0 << by, a.1 << by),
        >> Self(a.0 >> by, a.1 >> by),
    }
}

impl<H: Vector> Vector for Pair<H> {
    const LANES: usize = 2 * H::LANES;
    const IS_PLAIN: bool = H::IS_PLAIN;

    type Token = H::Token;

    #[inline(always)]
    fn token(self) -> H::Token {
        self.0.token()
    }

    #[inline(always)]
    fn splat(token: H::Token, lane: u64) -> Self {
        let half = H::splat(token, lane);
        Self(half, half)
    }

    #[inline(always)]
    fn load(token: H::Token, lanes: &[u64]) -> Self {
        let (first, second) = lanes[..Self::LANES].split_at(H::LANES);
        Self(H::load(token, first), H::load(token, second))
    }

    #[inline(always)]
    fn store(self, lanes: &mut [u64]) {
        let (first, second) = lanes[..Self::LANES].split_at_mut(H::LANES);
        self.0.store(first);
        self.1.store(second);
    }

    #[inline(always)]
    fn behind_last_of(self, previous: Self) -> Self {
        Self(self.0.behind_last_of(previous.1), self.1.behind_last_of(self.0))
    }

    #[inline(always)]
    fn before_first_of(self, next: Self) -> Self {
        Self(self.0.before_first_of(self.1), self.1.before_first_of(next.0))
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        let ([a, b], [c, d]) = (self.0.zip(other.0), self.1.zip(other.1));
        [Self(a, b), Self(c, d)]
    }

    #[inline(always)]
    fn nonzero_bytes(self) -> u64 {
        self.0.nonzero_bytes() | self.1.nonzero_bytes() << (8 * H::LANES)
    }
}
