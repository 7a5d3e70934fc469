//! How long the next leap is.
//!
//! Leaps that double do the same work as one great leap, and leave whole generations on the way. They
//! stop doubling where one would take much of the run, or would not fit in memory.

use dashu_int::ops::BitTest;

use super::{leap::Leap, plan::KERNEL_LEVEL};
use crate::base::UBig;

/// One step of the kernel. A shorter leap would need no less memory.
const SHORTEST: usize = KERNEL_LEVEL - 2;

/// Work that takes a few hundredths of a second.
const SMALL_WORK: u64 = 100_000;

/// Each collection drops futures that must be worked out again, so with many, a leap never ends.
const MOST_COLLECTIONS: u32 = 8;
const MOST_COLLECTIONS_IN_SHORTEST: u32 = 256;

/// A run is given up when memory has held its leaps back so often, and 2^32 of them are left.
const MOST_SETBACKS: u32 = 64;
const HOPELESS_BITS: usize = 32;

pub(super) struct Pace {
    /// A leap ends where the age is a multiple of 2^exponent, so a run of 2^n has no odd piece.
    exponent: usize,
    highest_exponent: usize,
    /// Since the exponent was last at a new height.
    setbacks: u32,
    age: UBig,
    work: u64,
}

impl Pace {
    pub fn new() -> Self {
        let exponent = SHORTEST;
        Self { exponent, highest_exponent: exponent, setbacks: 0, age: UBig::ZERO, work: 0 }
    }

    pub fn leap(&self) -> UBig {
        let length = UBig::ONE << self.exponent;
        &length - (&self.age & (&length - 1u8))
    }

    pub fn landed(&mut self, leap: &Leap) {
        let is_whole = *leap.generations() == self.leap();
        self.age += leap.generations();
        self.work += leap.work();
        if leap.collections > 1 {
            self.setbacks += 1;
        } else if is_whole && leap.work() <= SMALL_WORK + self.work / 4 {
            // Every leap rebuilds the levels above its own. Where they are most of the work, or very
            // many, they are climbed faster.
            let is_top_heavy = leap.idle_work() * 2 > leap.work();
            let above = leap.level().saturating_sub(self.exponent);
            self.exponent += 1 + usize::from(is_top_heavy) + above / 32;
            if self.exponent > self.highest_exponent {
                (self.highest_exponent, self.setbacks) = (self.exponent, 0);
            }
        }
    }

    pub fn is_thrashing(leap: &Leap) -> bool {
        let is_shortest = exponent_for(leap.generations()) <= SHORTEST;
        leap.collections > if is_shortest { MOST_COLLECTIONS_IN_SHORTEST } else { MOST_COLLECTIONS }
    }

    /// After a leap that did not fit. Says whether there is a shorter one to try.
    pub fn shorten(&mut self, failed: &UBig) -> bool {
        let exponent = exponent_for(failed);
        self.exponent = exponent.saturating_sub(1 + exponent / 32).max(SHORTEST);
        self.setbacks += 1;
        exponent > SHORTEST
    }

    /// Whether the memory limit keeps leaps too short ever to go so far. If so, it starts afresh,
    /// for a caller that raises the limit.
    pub fn gives_up(&mut self, generations: &UBig) -> bool {
        let is_hopeless =
            self.setbacks > MOST_SETBACKS && generations.bit_len() > self.exponent + HOPELESS_BITS;
        if is_hopeless {
            self.setbacks = 0;
        }
        is_hopeless
    }
}

/// Of the least power of two that is no smaller.
pub(super) fn exponent_for(generations: &UBig) -> usize {
    (generations - 1u8).bit_len()
}
