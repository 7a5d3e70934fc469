//! The cells of ships that have flown for any number of generations, past the range of machine integers.

use dashu_int::ops::{DivRem, UnsignedAbs};

use super::{flights::Flights, species::Ship};
use crate::{
    base::{Area, BoundingBox, IBig, Point, UBig},
    quadtree::{Block, CellSet, FarBlock, Room},
};

/// The ships of one species, as they are at a near generation, and how much further they have gone.
struct Flock {
    generation: i64,
    /// Whole blocks.
    drift: Point,
}

pub(crate) struct FarFlights<'a> {
    flights: &'a Flights,
    /// By species.
    flocks: Vec<Flock>,
    beyond: &'a UBig,
}

impl<'a> FarFlights<'a> {
    /// So many generations `beyond` a near one.
    pub fn new(flights: &'a Flights, generation: i64, beyond: &'a UBig) -> Self {
        let flocks = flights.species.all.iter().map(|species| {
            let (laps, odd) = beyond.div_rem(8 * species.hull.period as u64);
            let (laps, lap) = (IBig::from(laps), species.displacement.times(8));
            Flock {
                generation: generation + odd as i64,
                drift: Point::new(&laps * lap.x, laps * lap.y),
            }
        });
        Self { flights, flocks: flocks.collect(), beyond }
    }

    fn cells_of(&self, ship: Ship) -> impl Iterator<Item = Block> {
        self.flights.species.cells(ship, self.flocks[ship.species as usize].generation)
    }

    pub fn population(&self) -> u64 {
        let flocks = self.flocks.iter().enumerate();
        flocks
            .map(|(species, flock)| self.flights.moments_of(species, flock.generation).population())
            .sum()
    }

    pub fn bounding_box(&self, origin: &Point) -> Option<BoundingBox> {
        let mut areas: Vec<Option<Area>> = vec![None; self.flocks.len()];
        for ship in self.flights.ships() {
            let area = &mut areas[ship.species as usize];
            *area = self.cells_of(ship).map(Block::area).chain(*area).reduce(Area::joined);
        }
        let boxes = areas.into_iter().zip(&self.flocks);
        let placed =
            boxes.filter_map(|(area, flock)| Some(area?.placed_at(&origin.moved(&flock.drift))));
        placed.reduce(BoundingBox::joined)
    }

    /// With other cells, in aligned blocks.
    pub fn snapshot(&self, origin: &Point, others: impl Iterator<Item = Block>) -> CellSet {
        let margin = IBig::from(self.beyond + (1u64 << 63)) >> 3 << 3;
        let mut far = Vec::new();
        let mut add = |block: Block, drift: &Point| {
            let at = |near: i64, drift: &IBig| (&margin + drift + near).unsigned_abs();
            let (x, y) = (at(block.corner.x, &drift.x), at(block.corner.y, &drift.y));
            far.push(FarBlock { x, y, bits: block.bits });
        };
        others.for_each(|block| add(block, &Point::default()));
        for ship in self.flights.ships() {
            let drift = &self.flocks[ship.species as usize].drift;
            self.cells_of(ship).flat_map(Block::aligned).for_each(|block| add(block, drift));
        }
        let cells = CellSet::from_far_blocks(origin.plus(-&margin, -&margin), far, Room::ANY);
        cells.expect("a rest is refused if its tree might be too large")
    }
}
