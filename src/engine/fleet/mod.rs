//! Ships in flight over a ground that holds the other cells.
//!
//! While the ground sleeps or repeats, time jumps to the next encounter. When there is none, the pattern has
//! *parted*, and any generation is a matter of arithmetic.

mod period;
mod ship_finder;
mod tile_ground;
mod watch;

use dashu_int::ops::BitTest;

pub(crate) use self::tile_ground::TileGround;
use super::{
    ships::{FarFlights, Flights, Ground},
    stepping::{Statistics, Stepper, Stepping, bytes_above},
    traits::{AutoEngine, EngineKind, Setup},
};
use crate::{
    base::{BoundingBox, Budget, Footprint, Point, Size, Stop, UBig, Usage, WrappedBox, footprint},
    quadtree::{Block, CellSet, FarBlock},
};

/// Ships that have rested longer are put in a tree by big integers, a pair for each block.
const LONGEST_NEAR_REST: u64 = 1 << 55;

/// These bound the bits of one such integer, and of all.
const MOST_FAR_BITS: usize = 100_000;
const MOST_FAR_BITS_IN_ALL: usize = 1 << 31;

/// Once it is aligned it is up to four, in a list and as leaves.
const SNAPSHOT_BYTES_PER_BLOCK: u64 = 4 * 32;

pub(crate) struct Fleet<G> {
    ground: G,
    flights: Flights,
    /// The generations that it has gone through, without `rested`.
    clock: i64,
    /// The generations skipped since it parted. Until then, 0.
    rested: UBig,
}

impl<G: Ground> Fleet<G> {
    /// The ground's squares and the ships.
    fn part_count(&self) -> usize {
        self.ground.square_count() + self.flights.ship_count
    }

    fn is_parted(&self) -> bool {
        !self.rested.is_zero()
            || (self.ground.period().is_some() && self.flights.calm_until().is_none())
    }

    /// Whole periods of the ground in which no ship is due, up to so many generations.
    fn calm(&self, most: u64) -> Option<u64> {
        let (period, until) =
            (self.ground.period()?, self.flights.calm_until().unwrap_or(i64::MAX));
        let calm =
            u64::try_from(until.min(self.flights.last_generation()) - self.clock).ok()?.min(most);
        Some(calm - calm % period).filter(|&calm| calm > 0)
    }

    /// `None` once the ships have flown too far for machine integers.
    fn near_ships(&self) -> Option<impl Iterator<Item = Block>> {
        let rested =
            u64::try_from(&self.rested).ok().filter(|&rested| rested < LONGEST_NEAR_REST)?;
        Some(self.flights.cells(self.clock + rested as i64))
    }

    fn far_ships(&self) -> FarFlights<'_> {
        FarFlights::new(&self.flights, self.clock, &self.rested)
    }

    #[inline]
    fn flight_usage(&self) -> Usage {
        // Those of one species drift together, so the time that they have rested does not spread them.
        let Flights { ship_count: ships, block_count: blocks, .. } = self.flights;
        let above = bytes_above(3, ships, self.ground.reach().max(self.clock));
        let snapshot = blocks as u64 * SNAPSHOT_BYTES_PER_BLOCK + ships as u64 * above;
        Usage { engine: self.flights.bytes(), snapshot }
    }

    /// What a snapshot takes besides, when coordinates have so many bits. It is counted twice.
    fn far_snapshot_bytes(&self, bits: usize) -> u64 {
        let blocks = self.ground.blocks().count() + 4 * self.flights.block_count;
        (blocks * (size_of::<FarBlock>() + bits / 8) + bits * 256) as u64
    }
}

impl<G: Ground> Stepper for Fleet<G> {
    const KIND: EngineKind = EngineKind::Tiles;

    fn new(setup: Setup) -> Self {
        Self { ground: G::new(setup), flights: G::flights(setup), clock: 0, rested: UBig::ZERO }
    }

    fn reserve(&mut self, squares: u64, bytes: u64) {
        self.ground.reserve(squares, bytes);
    }

    fn add(&mut self, blocks: &[Block]) {
        self.ground.add(blocks);
    }

    fn cover(&mut self, _grid: Size, budget: &Budget) -> Result<(), Stop> {
        self.ground.cover(budget)
    }

    fn leap(&mut self, most: u64, budget: &Budget) -> Result<u64, Stop> {
        if let Some(skipped) = self.calm(most) {
            self.clock += skipped as i64;
            return Ok(skipped);
        }
        let held = self.flight_usage();
        let flights = Some(&mut self.flights).filter(|_| self.rested.is_zero());
        let generations = self.ground.advance(flights, self.clock, most, budget, held)?;
        self.clock += generations as i64;
        Ok(generations)
    }

    fn rest(&mut self, generations: &UBig, budget: &Budget) -> Result<(), Stop> {
        if self.flights.ship_count > 0 {
            let rested = &self.rested + generations;
            let blocks = 64 * (self.ground.square_count() + self.flights.block_count);
            let (bits, is_near) = (rested.bit_len(), rested < UBig::from(LONGEST_NEAR_REST));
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
        let can_rest = self.is_parted();
        let is_overtime = self.clock >= self.flights.last_generation()
            && self.flights.ship_count > 0
            && !can_rest;
        Statistics {
            awake: self.ground.awake_count(),
            can_rest,
            usage: self.ground.usage() + self.flight_usage(),
            reach: if is_overtime { i64::MAX } else { self.ground.reach() },
        }
    }

    fn is_stale(&self) -> bool {
        self.flights.ship_count == 0 && self.ground.is_stale()
    }

    fn population(&self) -> u64 {
        let ships = if self.flights.ship_count > 0 { self.far_ships().population() } else { 0 };
        self.ground.population() + ships
    }

    fn footprints(&self) -> impl Iterator<Item = Footprint> {
        self.ground.footprints()
    }

    fn bounding_box(&self, origin: &Point) -> Option<BoundingBox> {
        let ground = footprint::bounding_box(origin, self.footprints());
        self.far_ships().bounding_box(origin).into_iter().chain(ground).reduce(BoundingBox::joined)
    }

    fn wrapped_box(&self, torus: Size) -> Option<WrappedBox> {
        if self.flights.ship_count == 0 {
            return footprint::wrapped_box(torus, self.footprints());
        }
        let blocks =
            self.ground.blocks().chain(self.flights.cells(self.clock).flat_map(Block::aligned));
        footprint::wrapped_box(torus, blocks.map(Block::footprint))
    }

    fn snapshot(&self, origin: &Point) -> CellSet {
        match self.near_ships() {
            Some(ships) => self.ground.snapshot(origin, ships.flat_map(Block::aligned).collect()),
            None => self.far_ships().snapshot(origin, self.ground.blocks()),
        }
    }

    fn blocks(&self) -> Option<Vec<Block>> {
        let mut blocks = Vec::with_capacity(8 * self.part_count());
        self.ground.blocks().chain(self.near_ships()?).for_each(|block| blocks.push(block));
        Some(blocks)
    }
}

impl<G: Ground> AutoEngine for Stepping<Fleet<G>> {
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
        self.stepper.flights.ship_count.saturating_sub(self.stepper.ground.awake_count())
    }

    fn is_at_rest(&self) -> bool {
        self.stepper.is_parted()
    }

    fn digest(&self) -> Option<u64> {
        // Ships that have parted are never in the same place again, so `rested` may be left out.
        let Fleet { ground, flights, clock, .. } = &self.stepper;
        ground.digest(flights.cells(*clock))
    }

    fn calm(&self) -> u64 {
        self.stepper.calm(u64::MAX).unwrap_or(0)
    }

    fn signature(&self) -> Option<u64> {
        let Fleet { ground, flights, clock, rested } = &self.stepper;
        let moments = ground.moments().filter(|_| rested.is_zero())?;
        Some((moments + flights.moments(*clock)).signature())
    }

    fn shift(&mut self, by: &Point) {
        self.origin = self.origin.moved(by);
    }
}
