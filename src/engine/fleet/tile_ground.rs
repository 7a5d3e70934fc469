//! Tiles as the ground of a fleet.

use super::{
    period::PERIOD,
    ship_finder::ShipFinder,
    watch::{TILE_REACH, TileWatch},
};
use crate::{
    base::{Budget, Footprint, Point, Position, Stop, Usage},
    engine::{
        ships::{Flights, Ground, REACH},
        stepping::LONGEST_PASS,
        tiles::Tiles,
        traits::{Lifting, Setup},
    },
    quadtree::{Block, CellSet},
};

/// On a smaller grid, no flight would be long enough to pay.
const LEAST_SIDE: u64 = 256;

pub(crate) struct TileGround {
    tiles: Tiles,
    watch: TileWatch,
    /// `None` where ships are not lifted.
    finder: Option<ShipFinder>,
}

impl Ground for TileGround {
    fn new(setup @ Setup { lifting, topology, .. }: Setup) -> Self {
        let has_room = topology.sides().lengths().all(|side| side >= LEAST_SIDE);
        let finder = (lifting != Lifting::Never && has_room)
            .then(|| ShipFinder::new(lifting, Tiles::whole_area(topology)));
        Self { tiles: Tiles::new(setup), watch: TileWatch::default(), finder }
    }

    /// On a grid with edges a ship lands before a wall or a seam, and what lies across that is out of its reach.
    fn flights(setup: Setup) -> Flights {
        let airspace = Tiles::whole_area(setup.topology).map(|whole| whole.widened(-TILE_REACH));
        Flights::new(
            Tiles::area_of(Position::default()).widened(TILE_REACH - REACH),
            LONGEST_PASS,
            airspace,
        )
    }

    fn reserve(&mut self, squares: u64, bytes: u64) {
        self.tiles.reserve(squares, bytes);
    }

    fn add(&mut self, blocks: &[Block]) {
        self.tiles.add(blocks);
    }

    fn cover(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.tiles.cover(budget)
    }

    fn advance(
        &mut self,
        flights: Option<&mut Flights>,
        now: i64,
        most: u64,
        budget: &Budget,
        held: Usage,
    ) -> Result<u64, Stop> {
        let Self { tiles, watch, finder } = self;
        let held = held + Usage { engine: watch.bytes(), snapshot: 0 };
        let Some((flights, finder)) = flights.zip(finder.as_mut()) else {
            tiles.keep_within(budget, held);
            return tiles.pass(most, None).map(u64::from);
        };
        watch.clear_the_way(tiles, flights, now);
        tiles.keep_within(budget, held);
        // Where the background alternates, a shape is one ship in even generations and another in odd ones. So ships
        // are sought in even ones, and a pass ends in one if it can.
        let most = match most.min(tiles.longest_pass.into()) {
            most @ 2.. if tiles.kernel.alternates() => most - (now as u64 + most) % 2,
            most => most,
        };
        let may_search = !tiles.kernel.alternates() || (now as u64 + most).is_multiple_of(2);
        let generations =
            tiles.pass(most, may_search.then(|| finder.wants_sightings(tiles)).flatten())?;
        let now = now + i64::from(generations);
        if may_search {
            let budget = budget.with_memory(budget.room_to_save(tiles.usage().snapshot));
            finder.search(tiles, flights, watch, now, &budget);
        }
        watch.period_check.take(tiles, now);
        Ok(generations.into())
    }

    fn period(&self) -> Option<u64> {
        let steady = self.watch.period_check.is_steady().then_some(PERIOD as u64);
        self.tiles.period_of_sleep().or(steady).filter(|_| self.watch.ship_count() == 0)
    }

    fn awake_count(&self) -> usize {
        self.tiles.awake_count() + self.watch.ship_count()
    }

    fn square_count(&self) -> usize {
        self.tiles.tile_count()
    }

    #[inline]
    fn usage(&self) -> Usage {
        self.tiles.usage() + Usage { engine: self.watch.bytes(), snapshot: 0 }
    }

    fn reach(&self) -> i64 {
        self.tiles.reach()
    }

    fn is_stale(&self) -> bool {
        self.tiles.is_stale()
    }

    fn population(&self) -> u64 {
        self.tiles.population()
    }

    fn footprints(&self) -> impl Iterator<Item = Footprint> {
        self.tiles.footprints()
    }

    fn blocks(&self) -> impl Iterator<Item = Block> {
        self.tiles.blocks()
    }

    fn snapshot(&self, origin: &Point, others: Vec<Block>) -> CellSet {
        self.tiles.snapshot(origin, others)
    }

    fn digest(&self, ships: impl Iterator<Item = Block>) -> Option<u64> {
        Some(
            ships
                .map(|cells| self.tiles.digest_of(cells))
                .fold(self.tiles.digest(), u64::wrapping_add),
        )
    }
}
