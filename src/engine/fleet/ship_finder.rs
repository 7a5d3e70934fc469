//! Finds ships in the tiles, and lifts those with a clear way ahead.
//!
//! Nothing here can make a result wrong: cells that are lifted too near others land before the next pass.

use super::{
    course::BEAT,
    flights::{Flights, TILE_REACH},
    species::{Ship, block_around, live_area},
};
use crate::{
    base::{Area, Budget},
    engine::{
        tiles::{Sighting, TileView, Tiles},
        traits::Lifting,
    },
    kernel::Window,
    quadtree::Block,
};

/// A shorter flight saves less than it costs.
const CLEAR_BEATS: i64 = 16;

const FEWEST_PASSES_BETWEEN_SEARCHES: usize = 4;

/// What is lost, in steps of a tile: on a tile with no ship, on a ship that is put back, and on a
/// short flight.
const COST_OF_A_MISS: usize = 1;
const COST_OF_A_RETURN: usize = 4;
const COST_OF_A_SHORT_FLIGHT: usize = 32;

/// The tiles stepped for each that is lost.
const STEPS_PER_LOSS: usize = 24;

const SHIPS_PER_CHECK: usize = 1024;

pub(super) struct ShipFinder {
    passes_to_wait: usize,
    sightings: Vec<Sighting>,
    /// Whether it searches after every pass and lifts every ship, as tests need.
    is_eager: bool,
}

impl ShipFinder {
    pub fn new(lifting: Lifting) -> Self {
        let is_eager = lifting == Lifting::AtEveryChance;
        Self { passes_to_wait: 0, sightings: Vec::new(), is_eager }
    }

    /// Where the next pass is to list its sightings, if a search follows it.
    pub fn wants_sightings(&mut self) -> Option<&mut Vec<Sighting>> {
        self.passes_to_wait = self.passes_to_wait.saturating_sub(1);
        (self.passes_to_wait == 0).then_some(&mut self.sightings)
    }

    /// After each pass. It keeps the tiles and the flights within the budget, and on a stop leaves the other
    /// ships in the tiles.
    pub fn search(
        &mut self,
        tiles: &mut Tiles,
        flights: &mut Flights,
        generation: i64,
        budget: &Budget,
    ) {
        if self.passes_to_wait > 0 {
            return;
        }
        self.sightings.truncate(flights.room_for_ships(tiles, budget.memory));
        let mut loss = COST_OF_A_SHORT_FLIGHT * std::mem::take(&mut flights.short_flights);
        // All are taken out first, so that ships in formation are not in each other's way.
        let mut ships = Vec::new();
        let mut is_stopped = false;
        let mut may_go_on = |count: usize| {
            is_stopped =
                is_stopped || (count.is_multiple_of(SHIPS_PER_CHECK) && budget.check().is_err());
            !is_stopped
        };
        for (sighting, _) in self.sightings.drain(..).zip(1..).take_while(|at| may_go_on(at.1)) {
            let before = ships.len();
            take_ships(sighting, tiles, flights, generation, &mut ships);
            loss += COST_OF_A_MISS * usize::from(ships.len() == before);
        }
        let beat = generation / BEAT;
        for (ship, count) in ships.into_iter().zip(1..) {
            let way = flights.species.course(ship).sweep(beat, beat + CLEAR_BEATS);
            if may_go_on(count) && (self.is_eager || tiles.is_empty_in(way.widened(TILE_REACH))) {
                flights.launch(ship, tiles, generation);
            } else {
                tiles.flip(flights.species.cells(ship, generation));
                loss += COST_OF_A_RETURN;
            }
        }
        if !self.is_eager {
            let wait = loss * STEPS_PER_LOSS / tiles.awake_count().max(1);
            self.passes_to_wait = wait.max(FEWEST_PASSES_BETWEEN_SEARCHES);
        }
    }
}

/// Goes through a tile's newborn cells until one is not part of a ship.
fn take_ships(
    sighting: Sighting,
    tiles: &mut Tiles,
    flights: &mut Flights,
    generation: i64,
    ships: &mut Vec<Ship>,
) {
    while let Some(TileView { corner, window, newborn }) = tiles.view(sighting)
        && let Some(cells) = cluster(&window, Area::of(newborn))
        && let Some(ship) = flights.species.identify(cells.moved(corner), generation, &tiles.kernel)
    {
        tiles.flip(cells.moved(corner));
        ships.push(ship);
    }
}

/// The cells that are linked to those in an area, if they fit a block.
fn cluster(window: &Window, mut area: Area) -> Option<Block> {
    loop {
        let wider = live_area(window, area.widened(2))?;
        let cells = block_around(window, wider)?;
        if wider == area {
            return Some(cells);
        }
        area = wider;
    }
}
