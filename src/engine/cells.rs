//! The plain engine: a set of live cells, looked at only where something changed.
//!
//! A cell's next state depends on itself and its eight neighbours. If none of the nine changed in
//! the last step, the cell will do as it did then: nothing. So a step judges only the *restless*
//! cells, those at or beside a change, and an area of still lifes costs no time. Where the background
//! alternates, one step is not like the last, so the cells at or beside any held one are restless.

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{
    stepping::{Statistics, Stepper, bytes_above, reach_of},
    traits::{Changes, EngineKind, Setup},
};
use crate::{
    base::{
        Budget, COMPASS, Dynamics, Footprint, Pattern3x3, Point, Position, Size, Stop, Topology,
        Usage,
    },
    quadtree::{Block, CellSet},
};

type Cell = Position;

/// With the slack of a table that has just doubled while the old one is still held. A live cell also
/// stands for the removed ones, and a restless cell for those of the next step.
const BYTES_PER_CELL: u64 = 110;

const CELLS_PER_CHECK: usize = 4096;

#[derive(Default)]
pub(crate) struct Cells {
    dynamics: Dynamics,
    topology: Topology,
    live: FxHashSet<Cell>,
    restless: FxHashSet<Cell>,
    born: Vec<Cell>,
    died: Vec<Cell>,
    reach: i64,
}

impl Cells {
    fn step(&mut self, budget: &Budget) -> Result<(), Stop> {
        let (mut born, mut died) = (Vec::new(), Vec::new());
        let mut restless = FxHashSet::with_capacity_and_hasher(self.restless.len(), FxBuildHasher);

        // Every cell is judged before any is touched, so all see the same old state.
        for (&cell, judged) in self.restless.iter().zip(1..) {
            let will_change = self.will_change(cell);
            if will_change {
                if self.live.contains(&cell) { &mut died } else { &mut born }.push(cell);
            }
            if will_change || (self.dynamics.alternates() && self.live.contains(&cell)) {
                restless.extend(neighbours(self.topology, cell).chain([cell]));
                self.reach = self.reach.max(reach_of(cell));
            }
            if judged % CELLS_PER_CHECK == 0 {
                budget.check()?;
                budget.afford(self.usage(born.len(), restless.len()))?;
            }
        }

        for cell in &died {
            self.live.remove(cell);
        }
        self.live.extend(&born);
        (self.born, self.died, self.restless) = (born, died, restless);
        self.dynamics = self.dynamics.after(1);
        Ok(())
    }

    fn will_change(&self, cell: Cell) -> bool {
        let is_held = |step| {
            self.topology.neighbour(cell, step).is_some_and(|cell| self.live.contains(&cell))
        };
        let held = Pattern3x3::from_fn(is_held);
        self.dynamics.next(held) != held.is_alive()
    }

    /// Once the next step has come to so many born and restless cells.
    fn usage(&self, born: usize, restless: usize) -> Usage {
        // A table keeps its size when cells die.
        let live = (self.live.len() + born).max(self.live.capacity() / 5);
        let (listed, block) = (self.born.len() + self.died.len(), size_of::<Block>() as u64);
        Usage {
            engine: (live + self.restless.len().max(restless)) as u64 * BYTES_PER_CELL
                + (listed * size_of::<Cell>()) as u64,
            snapshot: live as u64 * (block + bytes_above(3, live, self.reach)),
        }
    }
}

/// On a torus narrower than three cells, one cell comes up several times, as the modulo says.
fn neighbours(topology: Topology, cell: Cell) -> impl Iterator<Item = Cell> {
    COMPASS.into_iter().filter_map(move |step| topology.neighbour(cell, step))
}

impl Stepper for Cells {
    const KIND: EngineKind = EngineKind::Cells;

    fn new(Setup { dynamics, topology, .. }: Setup) -> Self {
        Self { dynamics, topology, ..Self::default() }
    }

    fn add(&mut self, blocks: &[Block]) {
        for cell in blocks.iter().flat_map(|block| block.cells()) {
            self.live.insert(cell);
            self.reach = self.reach.max(reach_of(cell));
            self.restless.extend(neighbours(self.topology, cell).chain([cell]));
        }
    }

    fn cover(&mut self, grid: Size, budget: &Budget) -> Result<(), Stop> {
        if grid.area() > u128::from(budget.memory / BYTES_PER_CELL) {
            return Err(Stop::OutOfMemory);
        }
        for y in 0..grid.height() as i64 {
            budget.check()?;
            self.restless.extend((0..grid.width() as i64).map(|x| Cell { x, y }));
        }
        Ok(())
    }

    fn leap(&mut self, _most: u64, budget: &Budget) -> Result<u64, Stop> {
        self.step(budget).map(|()| 1)
    }

    fn statistics(&self) -> Statistics {
        let awake = self.restless.len();
        Statistics { awake, can_rest: awake == 0, usage: self.usage(0, 0), reach: self.reach }
    }

    fn is_stale(&self) -> bool {
        !self.restless.iter().any(|&cell| self.will_change(cell))
    }

    fn population(&self) -> u64 {
        self.live.len() as u64
    }

    fn footprints(&self) -> impl Iterator<Item = Footprint> {
        self.live.iter().copied().map(Footprint::of_cell)
    }

    fn snapshot(&self, origin: &Point) -> CellSet {
        CellSet::from_blocks(origin, self.live.iter().copied().map(Block::cell))
    }

    fn changes(&self, origin: &Point) -> Option<Changes> {
        let points = |mut cells: Vec<Cell>| {
            cells.sort_unstable();
            cells.iter().map(|cell| origin.plus(cell.x, cell.y)).collect()
        };
        let born: FxHashSet<Cell> = self.born.iter().copied().collect();
        Some(Changes {
            born: points(self.born.clone()),
            survived: points(self.live.difference(&born).copied().collect()),
            died: points(self.died.clone()),
        })
    }
}
