//! How a leap of any length is divided among the levels.
//!
//! In a full step, each of the two stages is a full step of the level below. In a partial step, the
//! first stage is either that or no time at all, as one bit of the leap's length says, and the second
//! stage does the rest. So a leap of any length is one descent, with two kinds of step on each level.

use dashu_int::ops::BitTest;

use super::{leaf, node::Step};
use crate::base::UBig;

/// The level whose nodes the kernel steps.
pub(super) const KERNEL_LEVEL: usize = leaf::LEVEL + 1;
/// A full step on that level.
const KERNEL_STEP: u32 = 1 << (KERNEL_LEVEL - 2);

pub(super) struct Plan {
    pub generations: UBig,
    /// `generations` - 1. Bit `k` says whether a partial step on level `k + 3` has a first stage.
    bits: UBig,
    /// Up to this level, a node's share of the leap is a full step.
    full_level: usize,
    /// The generations of a partial step in the kernel.
    kernel_share: u32,
}

impl Plan {
    pub fn new(generations: UBig) -> Self {
        let bits = &generations - 1u8;
        Self {
            full_level: generations.trailing_zeros().unwrap_or(0) + 2,
            kernel_share: &bits % KERNEL_STEP + 1,
            generations,
            bits,
        }
    }

    #[inline]
    pub fn has_first_stage(&self, level: usize, step: Step) -> bool {
        step == Step::Full || self.bits.bit(level - 3)
    }

    #[inline]
    pub fn step_of_second_stage(&self, level: usize, step: Step) -> Step {
        if level - 1 <= self.full_level { Step::Full } else { step }
    }

    #[inline]
    pub fn kernel_generations(&self, step: Step) -> u32 {
        if step == Step::Full { KERNEL_STEP } else { self.kernel_share }
    }
}
