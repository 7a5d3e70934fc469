//! Eight lanes as words of 32 bits, where they are two vectors of four.

use super::{
    pair::Pair,
    traits::{EightLanes, Vector, eight},
};

/// As [`EightLanes`], for one half. The low word of a lane comes first.
pub(super) trait FourLanes: Vector {
    #[inline(always)]
    fn from_words(token: Self::Token, words: &[u32; 8]) -> Self {
        let lane = |at: usize| u64::from(words[2 * at]) | u64::from(words[2 * at + 1]) << 32;
        Self::load(token, &[lane(0), lane(1), lane(2), lane(3)])
    }

    #[inline(always)]
    fn words(self) -> [u32; 8] {
        let mut lanes = [0; 4];
        self.store(&mut lanes);
        eight!(at => (lanes[at / 2] >> (at % 2 * 32)) as u32)
    }

    /// The last comes first.
    #[inline(always)]
    fn words_on(self) -> Self {
        self << 32 | self.behind_last_of(self) >> 32
    }

    /// The first comes last.
    #[inline(always)]
    fn words_back(self) -> Self {
        self >> 32 | self.before_first_of(self) << 32
    }

    #[inline(always)]
    fn words_shl(self, by: u32) -> Self {
        self << by & Self::from_words(self.token(), &[u32::MAX << by; 8])
    }

    #[inline(always)]
    fn words_shr(self, by: u32) -> Self {
        self >> by & Self::from_words(self.token(), &[u32::MAX >> by; 8])
    }

    #[inline(always)]
    fn nonzero_words(self) -> u8 {
        let words = self.words();
        (0..8).fold(0, |bits, at| bits | u8::from(words[at] != 0) << at)
    }
}

impl<H: FourLanes> EightLanes for Pair<H> {
    #[inline(always)]
    fn from_words(token: H::Token, [first, second]: [&[u32; 8]; 2]) -> Self {
        Self(H::from_words(token, first), H::from_words(token, second))
    }

    #[inline(always)]
    fn words(self) -> [[u32; 8]; 2] {
        [self.0.words(), self.1.words()]
    }

    #[inline(always)]
    fn halves_on(self) -> Self {
        Self(self.1.words_on(), self.0)
    }

    #[inline(always)]
    fn halves_back(self) -> Self {
        Self(self.1, self.0.words_back())
    }

    #[inline(always)]
    fn words_shl(self, by: u32) -> Self {
        Self(self.0.words_shl(by), self.1.words_shl(by))
    }

    #[inline(always)]
    fn words_shr(self, by: u32) -> Self {
        Self(self.0.words_shr(by), self.1.words_shr(by))
    }

    #[inline(always)]
    fn nonzero_words(self) -> [u8; 2] {
        [self.0.nonzero_words(), self.1.nonzero_words()]
    }

    #[inline(always)]
    fn nonzero_groups(self) -> u8 {
        (self.0 | self.1).nonzero_words()
    }
}
