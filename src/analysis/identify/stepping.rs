//! The single steps of every run over a period, within the limits.

use std::time::Instant;

use crate::{
    analysis::block_map::{BlockInputs, BlockMap},
    base::{Budget, Stop, UBig},
    universe::TICK,
};

/// Asking the time costs as much as a step of a small pattern, so it waits for so many blocks.
const BLOCKS_PER_LOOK: usize = 4096;

pub(super) struct SingleStepper<'a> {
    pub budget: Budget<'a>,
    /// That of the first step. The progress counts on from it through all the runs.
    generation: UBig,
    steps: u64,
    blocks: usize,
    next_tick: Instant,
    progress: &'a mut dyn FnMut(&UBig),
}

impl<'a> SingleStepper<'a> {
    pub fn new(budget: Budget<'a>, generation: UBig, progress: &'a mut dyn FnMut(&UBig)) -> Self {
        Self { budget, generation, steps: 0, blocks: 0, next_tick: Instant::now() + TICK, progress }
    }

    pub fn step(&mut self, map: &mut BlockMap) -> Result<(), Stop> {
        self.step_and_look(map, |_| {})
    }

    pub fn step_and_look(
        &mut self,
        map: &mut BlockMap,
        look: impl FnMut(&BlockInputs),
    ) -> Result<(), Stop> {
        map.step_and_look(&self.budget, look)?;
        self.steps += 1;
        self.blocks += map.flips().len();
        if self.blocks > BLOCKS_PER_LOOK {
            self.blocks = 0;
            if Instant::now() >= self.next_tick {
                (self.progress)(&(&self.generation + self.steps));
                self.next_tick = Instant::now() + TICK;
            }
        }
        Ok(())
    }
}
