//! What a frame should show, by the naive stepper.

use crate::{
    naive::{Cells, Grid, World},
    support::{builtin, cells},
};

pub struct Step {
    pub born: Cells,
    pub survived: Cells,
}

impl Step {
    pub fn live(&self) -> Cells {
        &self.born | &self.survived
    }
}

/// A built-in pattern under Life. At generation 0 no cell is born.
pub fn naive_step(name: &str, grid: Grid, generation: u32) -> Step {
    let live = cells(&builtin(name));
    let mut before = live.clone();
    let mut world = World { birth: [3].into(), survival: [2, 3].into(), grid, live };
    for _ in 0..generation {
        before = world.live.clone();
        world.step();
    }
    Step { born: &world.live - &before, survived: &world.live & &before }
}
