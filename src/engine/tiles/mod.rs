//! The engine for chaos: a hash map of bit tiles, stepped by the vector kernel.
//!
//! A tile is 48×48 cells. With a halo of 8 cells from its neighbours it fills the kernel's 64×64
//! window, which is enough to work out its next 8 generations in one *pass*, all in registers.
//!
//! ```text
//!   +--+------------+--+
//!   |  |    halo    |  |  8
//!   +--+------------+--+
//!   |  |    tile    |  |  48
//!   +--+------------+--+
//!   |  |    halo    |  |  8
//!   +--+------------+--+
//! ```
//!
//! **Sleep.** If a window is as it was two generations ago, its tile repeats with period 2 for the
//! next 8, and a pass of even length may skip it. So each pass compares a tile's last generation
//! with the last but two. A difference keeps the tile awake, and wakes just those neighbours whose
//! halo it lies in. A pass of one generation compares with the one before, so only still tiles sleep
//! after it, and they may sleep through a pass of any length. Any other pass of odd length wakes all.
//!
//! **Absence.** A missing tile is an empty one that sleeps. It is made when it is woken, and an empty
//! tile is freed when it falls asleep. Under B0 empty space is not calm, so every tile is made at the
//! start and kept.
//!
//! The hash map is used only to make and free tiles. A pass follows the ids that tiles keep of their
//! neighbours.

mod layout;
mod pass;
mod store;

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use self::{
    layout::{HALO, Layout, SIDE},
    pass::{AnyChange, Outcome, Pass, Population},
    store::{Store, TileId},
};
use super::{
    EngineKind,
    stepping::{Statistics, Stepper},
};
use crate::{
    footprint::Footprint,
    geometry::{Point, Position, Size},
    kernel::{AnyCircuit, Cpu},
    limits::{Limits, Stop},
    quadtree::{Block, CellSet},
    rule::Rule,
    topology::Topology,
};

/// A tile, its outcome in a pass, and its entries in the map and the lists.
const BYTES_PER_TILE: u64 = (size_of::<store::Tile>() + size_of::<Outcome>() + 96) as u64;

pub(crate) struct Tiles {
    store: Store,
    circuit: AnyCircuit,
    cpu: Cpu,
    sleepers: Sleepers,
    keeps_empty_tiles: bool,
    /// The tiles of the current pass and their outcomes, kept for their capacity.
    stepped: Vec<TileId>,
    outcomes: Vec<Outcome>,
}

/// What is known of the tiles that are asleep or missing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sleepers {
    Unknown,
    Still,
    PeriodTwo,
}

impl Tiles {
    pub fn new(rule: Rule, topology: Topology, cpu: Cpu) -> Self {
        Self {
            store: Store::new(Layout::new(topology)),
            circuit: AnyCircuit::new(rule),
            cpu,
            sleepers: Sleepers::Unknown,
            keeps_empty_tiles: rule.fills_the_void(),
            stepped: Vec::new(),
            outcomes: Vec::new(),
        }
    }

    pub fn tile_count(&self) -> usize {
        self.store.tile_count()
    }

    /// A hash of the live cells. A sum, because the tiles come in no fixed order.
    pub fn digest(&self) -> u64 {
        let occupied = self.store.tiles().filter(|tile| tile.rows.0.iter().any(|&row| row != 0));
        let hashes = occupied.map(|tile| FxBuildHasher.hash_one((tile.position, tile.rows.0)));
        // Fx is linear in the position, so the bare sum would miss two ships that move apart.
        hashes.fold(0, |sum, hash| sum.wrapping_add(FxBuildHasher.hash_one(hash.to_le_bytes())))
    }

    /// Works out the outcome of each tile in `stepped`, and changes no tile.
    fn work_out(&mut self, generations: u32) {
        let (store, tiles) = (&self.store, self.stepped.as_slice());
        if self.outcomes.len() < tiles.len() {
            self.outcomes.resize(tiles.len(), Outcome::default());
        }
        let outcomes = self.outcomes.as_mut_slice();
        match &self.circuit {
            AnyCircuit::Life(circuit) => {
                self.cpu.run(Pass { store, tiles, outcomes, circuit, generations });
            }
            AnyCircuit::Table(circuit) => {
                self.cpu.run(Pass { store, tiles, outcomes, circuit, generations });
            }
        }
    }

    fn commit(&mut self) {
        for (&id, outcome) in self.stepped.iter().zip(&self.outcomes) {
            self.store[id].rows = outcome.rows;
            if outcome.changed {
                self.store.wake_with_neighbours(id, outcome.disturbed);
            }
        }
        for (&id, outcome) in self.stepped.iter().zip(&self.outcomes) {
            if outcome.is_empty && !self.keeps_empty_tiles {
                self.store.free_if_asleep(id);
            }
        }
    }
}

impl Stepper for Tiles {
    const KIND: EngineKind = EngineKind::Tiles;

    fn add(&mut self, block: Block) {
        block.aligned().for_each(|block| self.store.paint(block));
    }

    fn cover(&mut self, _grid: Size, limits: &Limits) -> Result<(), Stop> {
        let layout = self.store.layout();
        if layout.tile_count() > u128::from(limits.memory / BYTES_PER_TILE) {
            return Err(Stop::OutOfMemory);
        }
        for position in layout.positions() {
            self.store.find_or_make(position);
        }
        Ok(())
    }

    fn leap(&mut self, most: u64) -> u64 {
        let generations = most.min(HALO.into()) as u32;
        let may_sleep = match self.sleepers {
            Sleepers::Unknown => false,
            Sleepers::Still => true,
            Sleepers::PeriodTwo => generations.is_multiple_of(2),
        };
        if !may_sleep {
            self.store.wake_all();
        }
        self.store.take_awake(&mut self.stepped);
        self.work_out(generations);
        self.commit();
        self.sleepers = if generations == 1 { Sleepers::Still } else { Sleepers::PeriodTwo };
        generations.into()
    }

    fn statistics(&self) -> Statistics {
        Statistics {
            awake: self.store.awake_count(),
            bytes: self.store.slot_count() as u64 * BYTES_PER_TILE,
            reach: self.store.reach(),
        }
    }

    fn is_stale(&self) -> bool {
        let store = &self.store;
        !match &self.circuit {
            AnyCircuit::Life(circuit) => self.cpu.run(AnyChange { store, circuit }),
            AnyCircuit::Table(circuit) => self.cpu.run(AnyChange { store, circuit }),
        }
    }

    fn population(&self) -> u64 {
        self.cpu.run(Population(&self.store))
    }

    fn footprints(&self) -> impl Iterator<Item = Footprint> {
        let layout = self.store.layout();
        self.store.tiles().map(move |tile| tile.rows.footprint(layout.corner(tile.position)))
    }

    fn snapshot(&self, origin: &Point) -> CellSet {
        let layout = self.store.layout();
        let placed = self.store.tiles().map(|tile| (layout.corner(tile.position), &tile.rows));
        let mut tiles: Vec<_> = placed.collect();
        tiles.sort_unstable_by_key(|(corner, _)| (corner.y, corner.x));
        let left = tiles.iter().map(|(corner, _)| corner.x).min().unwrap_or(0);
        let top = tiles.first().map_or(0, |(corner, _)| corner.y);
        let blocks = tiles.chunk_by(|a, b| a.0.y == b.0.y).flat_map(|row| {
            let band = move |band| row.iter().flat_map(move |(at, rows)| rows.blocks(*at, band));
            (0..SIDE as usize / 8).flat_map(band)
        });
        CellSet::from_ordered_blocks(origin, Position { x: left, y: top }, blocks)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::VectorPath;

    const GLIDER: u64 = 0x07_04_02;
    const BLINKER: u64 = 0x07;
    const BLOCK: u64 = 0x03_03;

    fn tiles_with(topology: Topology, bits: u64, corners: &[i64]) -> Tiles {
        let mut tiles = Tiles::new(Rule::LIFE, topology, Cpu::with(VectorPath::best()).unwrap());
        for &at in corners {
            tiles.add(Block { corner: Position { x: at, y: at }, bits });
        }
        tiles
    }

    #[test]
    fn still_and_period_two_areas_sleep() {
        for bits in [BLOCK, BLINKER] {
            let mut tiles = tiles_with(Topology::Plane, bits, &[0, 20, 47, 95]);
            tiles.leap(8);
            assert_eq!(tiles.statistics().awake, 0);
        }
    }

    #[test]
    fn a_glider_frees_the_tiles_behind_it_on_any_grid() {
        let huge = Size::new(1_000_000_000, 1_000_000_000).unwrap();
        for topology in [Topology::Plane, Topology::Torus(huge), Topology::Bounded(huge)] {
            let mut tiles = tiles_with(topology, GLIDER, &[0]);
            for _ in 0..20_000 {
                tiles.leap(8);
                assert!(tiles.statistics().awake <= 4);
            }
            assert_eq!(tiles.population(), 5);
            assert!(tiles.store.slot_count() <= 8, "{} slots", tiles.store.slot_count());
        }
    }
}
