//! The plain engine: a set of live cells, looked at only where something changed.
//!
//! A cell's next state depends on itself and its eight neighbours. If none of the nine changed in
//! the last step, the cell will do as it did then: nothing. So a step judges only the *restless*
//! cells, those at or beside a change, and an area of still lifes costs no time.

use rustc_hash::FxHashSet;

use super::{
    Changes, EngineKind,
    stepping::{Statistics, Stepper, reach_of},
};
use crate::{
    footprint::Footprint,
    geometry::{COMPASS, Point, Position, Size},
    limits::{Limits, Stop},
    quadtree::{Block, CellSet},
    rule::Rule,
    topology::Topology,
};

type Cell = Position;

/// A set entry, with the slack of a table that has just doubled while the old one is still held.
const BYTES_PER_CELL: u64 = 60;

#[derive(Default)]
pub(crate) struct Cells {
    rule: Rule,
    topology: Topology,
    live: FxHashSet<Cell>,
    restless: FxHashSet<Cell>,
    born: Vec<Cell>,
    died: Vec<Cell>,
    reach: i64,
}

impl Cells {
    pub fn new(rule: Rule, topology: Topology) -> Self {
        Self { rule, topology, ..Self::default() }
    }

    fn step(&mut self) {
        // Every cell is judged before any is touched, so all see the same old state.
        let changing = self.restless.iter().copied().filter(|&cell| self.will_change(cell));
        (self.died, self.born) = changing.partition(|cell| self.live.contains(cell));

        for cell in &self.died {
            self.live.remove(cell);
        }
        self.live.extend(&self.born);

        self.restless.clear();
        for &cell in self.born.iter().chain(&self.died) {
            self.restless.extend(neighbours(self.topology, cell).chain([cell]));
            self.reach = self.reach.max(reach_of(cell));
        }
    }

    fn will_change(&self, cell: Cell) -> bool {
        let alive = self.live.contains(&cell);
        let count = neighbours(self.topology, cell).filter(|cell| self.live.contains(cell)).count();
        self.rule.next_state(alive, count) != alive
    }
}

/// On a torus narrower than three cells, one cell comes up several times, as the modulo says.
fn neighbours(topology: Topology, cell: Cell) -> impl Iterator<Item = Cell> {
    COMPASS.into_iter().filter_map(move |step| topology.neighbour(cell, step))
}

impl Stepper for Cells {
    const KIND: EngineKind = EngineKind::Cells;

    fn add(&mut self, blocks: &[Block]) {
        for cell in blocks.iter().flat_map(|block| block.cells()) {
            self.live.insert(cell);
            self.restless.extend(neighbours(self.topology, cell).chain([cell]));
        }
    }

    fn cover(&mut self, grid: Size, limits: &Limits) -> Result<(), Stop> {
        if grid.area() > u128::from(limits.memory / BYTES_PER_CELL) {
            return Err(Stop::OutOfMemory);
        }
        for y in 0..grid.height() as i64 {
            self.restless.extend((0..grid.width() as i64).map(|x| Cell { x, y }));
        }
        Ok(())
    }

    fn leap(&mut self, _most: u64, _memory: u64) -> u64 {
        self.step();
        // Walking a table takes time in step with its capacity, so give back what a calm frees.
        if self.restless.capacity() > 16 * self.restless.len() + 1024 {
            self.restless.shrink_to(4 * self.restless.len());
        }
        1
    }

    fn statistics(&self) -> Statistics {
        let bytes = (self.live.len() + self.restless.len()) as u64 * BYTES_PER_CELL;
        let awake = self.restless.len();
        Statistics { awake, can_rest: awake == 0, bytes, reach: self.reach }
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
            cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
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
