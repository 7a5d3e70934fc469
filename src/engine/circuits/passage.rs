//! One signal's pass, stepped on the background.

use super::background::Background;
use crate::{
    engine::{stepping::LONGEST_PASS, trace::Trace},
    kernel::Kernel,
    quadtree::Block,
};

/// A pass has so many *legs*, each with its own envelope. With one for the whole, signals that follow each
/// other closely would seem to touch.
pub(super) const LEGS: usize = 2;

/// The generations from one stage to the next.
pub(super) const PASS: i64 = LEGS as i64 * LONGEST_PASS;

#[derive(Default)]
pub(super) struct Passage {
    /// The last has the cells at the end.
    pub legs: [Trace; LEGS],
}

impl Passage {
    /// Gives the cells after up to a pass.
    pub fn follow<'a>(
        &'a mut self,
        mut cells: &'a [Block],
        generations: u32,
        background: &Background,
        kernel: &Kernel,
    ) -> &'a [Block] {
        for (leg, done) in self.legs.iter_mut().zip((0..generations).step_by(LONGEST_PASS as usize))
        {
            leg.follow(cells, (generations - done).min(LONGEST_PASS as u32), background, kernel);
            cells = &leg.cells;
        }
        cells
    }
}
