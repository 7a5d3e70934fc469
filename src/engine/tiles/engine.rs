//! The tiles as a whole: their passes, their memory and their cells.

use super::{
    halo::{Surroundings, inside_walls},
    runner::PassRunner,
    seams::Seams,
    store::TileStore,
    tile::{BANDS, Rows, Sighting, Tile, TileId},
    tiling::{HALO, Tiling},
};
use crate::{
    base::{Budget, Footprint, Point, Position, Stop, Usage},
    engine::{stepping::bytes_above, traits::Setup},
    kernel::{Job, Kernel, Vector, column_mask},
    quadtree::{Block, CellSet, Room},
};

/// A tile, the two copies of its cells, and its entries in the map and the lists.
const BYTES_PER_TILE: u64 = (size_of::<Tile>() + 2 * size_of::<Rows>() + 96) as u64;

/// In a snapshot: 36 leaves, the 12 branches above them, and its place in a sorted list.
const SNAPSHOT_BYTES_PER_TILE: u64 = 36 * 8 + 12 * 16 + 24;

pub(crate) struct Tiles {
    pub(super) store: TileStore,
    pub kernel: Kernel,
    runner: PassRunner,
    /// The length of the last pass, if sleeping bands repeat with it.
    period: Option<u32>,
    is_void_calm: bool,
    pub longest_pass: u32,
}

impl Tiles {
    pub fn new(setup @ Setup { dynamics, topology, threads, .. }: Setup) -> Self {
        // Past a seam that mirrors or turns them, the cells of a halo go on as they should only if the rule is
        // the same that way round.
        let may_cross = topology.surface().is_none_or(|at| dynamics.rule.keeps_the_turns_of(at));
        Self {
            store: TileStore::new(Tiling::new(topology)),
            kernel: setup.kernel(),
            runner: PassRunner::new(threads),
            period: None,
            is_void_calm: setup.dynamics.is_void_calm(),
            longest_pass: if may_cross { HALO } else { 1 },
        }
    }

    pub fn tile_count(&self) -> usize {
        self.store.tile_count()
    }

    /// A hash of the live cells.
    pub fn digest(&self) -> u64 {
        let digests = self.store.all().map(|(tile, rows)| rows.digest(tile.position));
        digests.fold(0, u64::wrapping_add)
    }

    /// Spares the copies that growing lists would take. A dense square of 64×64 needs 1.8 tiles, and
    /// the rest is room to spread.
    pub fn reserve(&mut self, squares: u64, bytes: u64) {
        self.store.reserve((squares * 5 / 2).min(bytes / BYTES_PER_TILE).try_into().unwrap_or(0));
    }

    /// Adds cells, before the first pass.
    pub fn add(&mut self, blocks: &[Block]) {
        if blocks.iter().all(|block| (block.corner.x | block.corner.y) % 8 == 0) {
            self.store.paint(blocks);
        } else {
            self.store.paint(&Vec::from_iter(blocks.iter().copied().flat_map(Block::aligned)));
        }
    }

    /// Makes every tile of a finite grid.
    pub fn cover(&mut self, budget: &Budget) -> Result<(), Stop> {
        let tiling = self.store.tiling;
        if tiling.tile_count() > budget.room_for(self.usage_per_tile(), Usage::default()).into() {
            return Err(Stop::OutOfMemory);
        }
        for position in tiling.positions() {
            budget.check()?;
            self.store.find_or_make(position);
        }
        Ok(())
    }

    /// Advances at least one generation and at most `most`, and says how many. With `sightings`, it
    /// adds the tiles that may hold a ship.
    pub fn pass(&mut self, most: u64, sightings: Option<&mut Vec<Sighting>>) -> Result<u32, Stop> {
        let generations = most.min(self.longest_pass.into()) as u32;
        self.store.made.clear();
        let keeps_time = self.period.is_some_and(|last| generations.is_multiple_of(last));
        if std::mem::take(&mut self.store.lacks_tiles) || !keeps_time {
            self.store.wake_all(self.is_void_calm);
            if self.store.lacks_tiles {
                return Err(Stop::OutOfMemory);
            }
        }
        self.period =
            Some(generations).filter(|length| length % 2 == 0 || !self.kernel.alternates());
        self.runner.pass(&mut self.store, &self.kernel, generations, !self.is_void_calm, sightings);
        self.kernel.go_on(generations.into());
        Ok(generations)
    }

    /// Bounds the tiles that passes make from now on, while so much else is `held`.
    pub fn keep_within(&mut self, budget: &Budget, held: Usage) {
        // Waking all and then a pass each add a ring of tiles at most, which spares most a division.
        let more = match budget.afford(held + self.usage().times(5 * 5)) {
            Ok(()) => u64::MAX,
            Err(_) => budget.room_for(self.usage_per_tile(), held + self.usage()),
        };
        self.store.most_tiles = more.saturating_add(self.store.slot_count() as u64);
    }

    pub fn awake_count(&self) -> usize {
        self.period.map_or(self.tile_count(), |_| self.store.awake.tiles)
    }

    /// The generations after which all the cells repeat, if every tile sleeps.
    pub fn period_of_sleep(&self) -> Option<u64> {
        self.period.filter(|_| self.awake_count() == 0 && !self.store.lacks_tiles).map(u64::from)
    }

    #[inline]
    pub fn usage(&self) -> Usage {
        self.usage_per_tile().times(self.store.slot_count() as u64)
    }

    #[inline]
    fn usage_per_tile(&self) -> Usage {
        let above = bytes_above(6, self.store.slot_count(), self.reach());
        Usage { engine: BYTES_PER_TILE, snapshot: SNAPSHOT_BYTES_PER_TILE + above }
    }

    /// The furthest that a tile has been from the origin, along either axis.
    pub fn reach(&self) -> i64 {
        self.store.reach
    }

    pub fn is_stale(&self) -> bool {
        let Self { store, kernel, .. } = self;
        match Seams::of(&store.tiling, &store.ids, &store.rows) {
            Some(seams) => seams.is_stale(kernel),
            None => !kernel.cpu.run(AnyChange { store, kernel }),
        }
    }

    pub fn population(&self) -> u64 {
        self.kernel.cpu.run(Population(&self.store))
    }

    pub fn footprints(&self) -> impl Iterator<Item = Footprint> {
        self.placed().map(|(corner, rows)| rows.footprint(corner))
    }

    /// In no order.
    pub fn blocks(&self) -> impl Iterator<Item = Block> {
        self.placed()
            .flat_map(|(corner, rows)| (0..BANDS).flat_map(move |band| rows.blocks(corner, band)))
    }

    /// With other cells, in aligned blocks.
    pub fn snapshot(&self, origin: &Point, others: Vec<Block>) -> CellSet {
        let mut tiles: Vec<_> = self.placed().collect();
        tiles.sort_unstable_by_key(|&(corner, _)| corner);
        let bands = tiles.chunk_by(|a, b| a.0.y == b.0.y).flat_map(|row| {
            let band = move |band: usize| {
                row.iter().map(move |(at, rows)| {
                    (at.plus(0, 8 * band as i64), rows.bands()[band].map(|row| row >> HALO))
                })
            };
            (0..BANDS).flat_map(band)
        });
        let corner = tiles.iter().map(|&(corner, _)| corner).reduce(Position::top_left);
        CellSet::build(origin, corner, bands, others, Room::ANY).expect("any tree fits")
    }

    fn placed(&self) -> impl Iterator<Item = (Position, &Rows)> {
        self.store.all().map(|(tile, rows)| (self.store.tiling.corner(tile.position), rows))
    }
}

/// Whether one step would change any cell. As a job, it may use the CPU's vectors and its bit count.
struct AnyChange<'a> {
    pub store: &'a TileStore,
    pub kernel: &'a Kernel,
}

impl Job for AnyChange<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector, W: Vector<Token = V::Token>>(self, _token: V::Token) -> bool {
        let TileStore { tiles, rows, .. } = self.store;
        for (id, tile) in tiles.iter().enumerate().filter(|(_, tile)| tile.exists) {
            let now = Surroundings::of(id as TileId, tiles, rows).gather();
            let mut next = now;
            self.kernel.step(&mut next, 1, inside_walls(tile.shape).as_ref());
            // The margin finds births in missing tiles.
            let rows =
                tile.shape.down.with_margin(1).map(|y| now.0[y as usize] ^ next.0[y as usize]);
            if rows.fold(0, |columns, row| columns | row)
                & column_mask(tile.shape.across.with_margin(1))
                != 0
            {
                return true;
            }
        }
        false
    }
}

struct Population<'a>(pub &'a TileStore);

impl Job for Population<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector, W: Vector<Token = V::Token>>(self, _token: V::Token) -> u64 {
        let mut population = 0;
        for (_, rows) in self.0.all() {
            population += u64::from(rows.population());
        }
        population
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Rule, Settings, Size, Topology,
        kernel::{Cpu, VectorPath},
        platform::sync::in_one_schedule,
    };

    const GLIDER: u64 = 0x07_04_02;
    const BLINKER: u64 = 0x07;
    const BLOCK: u64 = 0x03_03;

    fn tiles_with(topology: Topology, bits: u64, corners: &[i64]) -> Tiles {
        let cpu = Cpu::with(VectorPath::best()).unwrap();
        let mut tiles = Tiles::new(Setup::new(Rule::LIFE, topology, cpu, Settings::default()));
        for &at in corners {
            tiles.add(&[Block { corner: Position { x: at, y: at }, bits }]);
        }
        tiles
    }

    #[test]
    fn still_and_period_two_areas_sleep() {
        in_one_schedule(|| {
            for bits in [BLOCK, BLINKER] {
                let mut tiles = tiles_with(Topology::Plane, bits, &[0, 20, 47, 95]);
                tiles.pass(8, None).unwrap();
                assert_eq!(tiles.period_of_sleep(), Some(8));
            }
        });
    }

    #[test]
    fn a_glider_frees_the_tiles_behind_it_on_any_grid() {
        in_one_schedule(|| {
            let huge = Size::new(1_000_000_000, 1_000_000_000).unwrap();
            for topology in [Topology::Plane, Topology::Torus(huge), Topology::Bounded(huge)] {
                let mut tiles = tiles_with(topology, GLIDER, &[0]);
                for _ in 0..20_000 {
                    tiles.pass(8, None).unwrap();
                    assert!(tiles.awake_count() <= 4);
                }
                assert_eq!(tiles.population(), 5);
                assert!(tiles.store.slot_count() <= 8, "{} slots", tiles.store.slot_count());
            }
        });
    }
}
