//! Tiles on the plane, with a shortcut: a ship that is clear of everything is not stepped.
//!
//! Such a ship is *lifted* out of the tiles and kept as a course. It *lands* again before anything can
//! touch it, and then collisions and debris are stepped like any other cells. The promise is this: in a
//! pass, a ship in flight stays more than 2 cells from every other ship, and more than 10 from every cell
//! that the tiles hold at its start. Those spread by at most 8, so no cell has neighbours in both.
//!
//! While the tiles sleep or repeat, time jumps to the next meeting. When there is none, the pattern has *parted*,
//! and any generation is a matter of arithmetic.

mod course;
mod flights;
mod lanes;
mod period;
mod ship_finder;
mod species;

use dashu_int::ops::{BitTest, UnsignedAbs};

use self::{
    course::{BEAT, Heading},
    flights::Flights,
    period::{PERIOD, PeriodCheck},
    ship_finder::ShipFinder,
};
use super::{
    stepping::{Statistics, Stepper, Stepping, bytes_above},
    tiles::Tiles,
    traits::{AutoEngine, EngineKind, Lifting, Setup},
};
use crate::{
    base::{BoundingBox, Budget, Footprint, IBig, Point, Size, Stop, UBig, Usage, footprint},
    quadtree::{Block, CellSet, FarBlock, Room},
};

/// Ships are lifted only this near the origin, and followed only for this long until they have parted.
/// That keeps the arithmetic of courses within 64 bits.
const FLIGHT_RANGE: i64 = 1 << 55;

/// Ships that have flown further are put in a tree by big integers, a pair for each block. These bound
/// the bits of one, and of all.
const MOST_FAR_BITS: usize = 100_000;
const MOST_FAR_BITS_IN_ALL: usize = 1 << 31;

/// Up to four blocks, in a list and as leaves.
const SNAPSHOT_BYTES_PER_SHIP: u64 = 4 * 32;

pub(crate) struct Fleet {
    tiles: Tiles,
    flights: Flights,
    /// `None` where ships are not lifted.
    finder: Option<ShipFinder>,
    /// The generations that it has gone through, without `rested`.
    clock: i64,
    /// The generations skipped since it parted. Until then, 0.
    rested: UBig,
}

impl Fleet {
    /// The tiles and the ships.
    pub fn part_count(&self) -> usize {
        self.tiles.tile_count() + self.flights.ship_count
    }

    /// The ships of one heading, before they are moved by [`Fleet::drift`].
    fn flock(&self, heading: Heading) -> impl Iterator<Item = Block> {
        let species = &self.flights.species;
        let ships =
            self.flights.ships().filter(move |&ship| species.course(ship).heading == heading);
        ships.map(|ship| species.cells(ship, self.clock))
    }

    fn drift(&self, heading: Heading) -> Point {
        let (beats, step) = (IBig::from(&self.rested / BEAT as u8), heading.step());
        Point::new(&beats * step.x, beats * step.y)
    }

    /// Whether any generation is a matter of arithmetic.
    fn is_parted(&self) -> bool {
        !self.rested.is_zero() || (self.period().is_some() && self.flights.calm_until().is_none())
    }

    /// The generations after which the tiles repeat, if that is known.
    fn period(&self) -> Option<u64> {
        let is_steady = matches!(self.flights.period_check, PeriodCheck::Steady);
        self.tiles.period_of_sleep().or(is_steady.then_some(PERIOD as u64))
    }

    /// Skips whole periods of the tiles, while no ship is due.
    fn skip(&mut self, most: u64) -> Option<u64> {
        let (period, until) = (self.period()?, self.flights.calm_until().unwrap_or(i64::MAX));
        let calm = u64::try_from(until.min(2 * FLIGHT_RANGE) - self.clock).ok()?.min(most);
        let skipped = Some(calm - calm % period).filter(|&skipped| skipped > 0)?;
        self.clock += skipped as i64;
        Some(skipped)
    }

    /// `None` once the ships have flown too far for machine integers.
    fn near_ships(&self) -> Option<impl Iterator<Item = Block>> {
        let now = self.clock
            + i64::try_from(&self.rested).ok().filter(|&rested| rested < FLIGHT_RANGE)?;
        Some(self.flights.cells(now))
    }

    #[inline]
    fn flight_usage(&self) -> Usage {
        // Those of one heading drift together, so the time that they have rested does not spread them.
        let (ships, reach) = (self.flights.ship_count, self.tiles.reach().max(self.clock));
        let snapshot = ships as u64 * (SNAPSHOT_BYTES_PER_SHIP + bytes_above(3, ships, reach));
        Usage { engine: self.flights.bytes(), snapshot }
    }

    /// What [`Fleet::far_snapshot`] takes besides, when coordinates have so many bits. It is counted twice.
    fn far_snapshot_bytes(&self, bits: usize) -> u64 {
        let blocks = self.tiles.blocks().count() + 4 * self.flights.ship_count;
        (blocks * (size_of::<FarBlock>() + bits / 8) + bits * 256) as u64
    }

    fn far_snapshot(&self, origin: &Point) -> CellSet {
        let margin = IBig::from(&self.rested + 8 * FLIGHT_RANGE as u64) >> 3 << 3;
        let mut far = Vec::new();
        let mut add = |block: Block, drift: &Point| {
            let at = |near: i64, drift: &IBig| (&margin + drift + near).unsigned_abs();
            let (x, y) = (at(block.corner.x, &drift.x), at(block.corner.y, &drift.y));
            far.push(FarBlock { x, y, bits: block.bits });
        };
        self.tiles.blocks().for_each(|block| add(block, &Point::default()));
        for heading in Heading::all() {
            let drift = self.drift(heading);
            self.flock(heading).flat_map(Block::aligned).for_each(|block| add(block, &drift));
        }
        let cells = CellSet::from_far_blocks(origin.plus(-&margin, -&margin), far, Room::ANY);
        cells.expect("a rest is refused if its tree might be too large")
    }
}

impl Stepper for Fleet {
    const KIND: EngineKind = EngineKind::Tiles;

    fn new(setup @ Setup { lifting, .. }: Setup) -> Self {
        let finder = (lifting != Lifting::Never).then(|| ShipFinder::new(lifting));
        let (tiles, flights) = (Tiles::new(setup), Flights::default());
        Self { tiles, flights, finder, clock: 0, rested: UBig::ZERO }
    }

    fn reserve(&mut self, squares: u64, bytes: u64) {
        self.tiles.reserve(squares, bytes);
    }

    fn add(&mut self, blocks: &[Block]) {
        self.tiles.add(blocks);
    }

    fn cover(&mut self, _grid: Size, budget: &Budget) -> Result<(), Stop> {
        self.tiles.cover(budget)
    }

    fn leap(&mut self, most: u64, budget: &Budget) -> Result<u64, Stop> {
        let has_rested = !self.rested.is_zero();
        if let Some(skipped) = self.skip(most) {
            return Ok(skipped);
        } else if !has_rested {
            self.flights.clear_the_way(&mut self.tiles, self.clock);
        }
        self.tiles.keep_within(budget, self.flight_usage());
        let is_in_range = self.tiles.reach().max(self.clock) < FLIGHT_RANGE;
        let mut finder = self.finder.as_mut().filter(|_| is_in_range && !has_rested);
        let generations =
            self.tiles.pass(most, finder.as_mut().and_then(|finder| finder.wants_sightings()))?;
        self.clock += i64::from(generations);
        if let Some(finder) = finder {
            let budget = budget.with_memory(budget.room_to_save(self.tiles.usage().snapshot));
            finder.search(&mut self.tiles, &mut self.flights, self.clock, &budget);
            self.flights.period_check.take(&self.tiles, self.clock);
        }
        Ok(generations.into())
    }

    fn rest(&mut self, generations: &UBig, budget: &Budget) -> Result<(), Stop> {
        if self.flights.ship_count > 0 {
            let (rested, blocks) = (&self.rested + generations, 64 * self.part_count());
            let (bits, is_near) = (rested.bit_len(), rested < UBig::from(FLIGHT_RANGE as u64));
            if !is_near && (bits > MOST_FAR_BITS || (bits + 256) * blocks > MOST_FAR_BITS_IN_ALL) {
                return Err(Stop::OutOfRange);
            } else if !is_near {
                let snapshot = self.far_snapshot_bytes(bits);
                budget.afford(self.statistics().usage + Usage { engine: 0, snapshot })?;
            }
            self.rested = rested;
        }
        Ok(())
    }

    fn statistics(&self) -> Statistics {
        let is_overtime =
            self.clock >= 2 * FLIGHT_RANGE && self.flights.ship_count > 0 && !self.is_parted();
        Statistics {
            awake: self.tiles.awake_count() + self.flights.watched_count(),
            can_rest: self.is_parted(),
            usage: self.tiles.usage() + self.flight_usage(),
            reach: if is_overtime { i64::MAX } else { self.tiles.reach() },
        }
    }

    fn is_stale(&self) -> bool {
        self.flights.ship_count == 0 && self.tiles.is_stale()
    }

    fn population(&self) -> u64 {
        let ships = self.flights.cells(self.clock).map(|cells| cells.bits.count_ones());
        self.tiles.population() + ships.map(u64::from).sum::<u64>()
    }

    fn footprints(&self) -> impl Iterator<Item = Footprint> {
        self.tiles.footprints()
    }

    fn bounding_box(&self, origin: &Point) -> Option<BoundingBox> {
        let flocks = Heading::all().filter_map(|heading| {
            let origin = origin.moved(&self.drift(heading));
            footprint::bounding_box(&origin, self.flock(heading).map(Block::footprint))
        });
        flocks.chain(footprint::bounding_box(origin, self.footprints())).reduce(BoundingBox::joined)
    }

    fn snapshot(&self, origin: &Point) -> CellSet {
        match self.near_ships() {
            Some(ships) => self.tiles.snapshot(origin, ships.flat_map(Block::aligned).collect()),
            None => self.far_snapshot(origin),
        }
    }

    fn blocks(&self) -> Option<Vec<Block>> {
        let mut blocks = Vec::with_capacity(8 * self.part_count());
        self.tiles.blocks().chain(self.near_ships()?).for_each(|block| blocks.push(block));
        Some(blocks)
    }
}

impl AutoEngine for Stepping<Fleet> {
    fn usage(&self) -> Usage {
        self.stepper.statistics().usage
    }

    fn occupied_squares(&self) -> UBig {
        self.stepper.part_count().into()
    }

    fn next_leap(&self) -> Option<UBig> {
        None
    }

    fn ships_in_flight(&self) -> usize {
        self.stepper.flights.ship_count
    }

    fn is_at_rest(&self) -> bool {
        self.stepper.statistics().can_rest
    }

    fn digest(&self) -> Option<u64> {
        // Ships that have parted are never in the same place again, so `rested` may be left out.
        let Fleet { tiles, flights, clock, .. } = &self.stepper;
        let ships = flights.cells(*clock).map(|cells| tiles.digest_of(cells));
        Some(ships.fold(tiles.digest(), u64::wrapping_add))
    }

    fn shift(&mut self, by: &Point) {
        self.origin = self.origin.moved(by);
    }
}
