//! Keeps ships in flight clear of the tiles.
//!
//! Each tile is an obstacle. A ship that meets one is watched while it passes, and lands only if a live cell is
//! near. A tile stays an obstacle for a while after it is freed, as it is often made again.

use rustc_hash::FxHashMap;

use super::period::PeriodCheck;
use crate::{
    base::{Area, Position},
    engine::{
        ships::{Encounter, FlightId, Flights, ObstacleId, REACH, Ship},
        stepping::LONGEST_PASS,
        tiles::Tiles,
    },
    kernel::column_mask,
};

/// The cells of tiles are seen at the start of a pass, and may then spread at the speed of light.
pub(super) const TILE_REACH: i64 = REACH + LONGEST_PASS;

/// A ship or an obstacle, with its entries in the lanes and the lists.
const BYTES_PER_MEMBER: u64 = 400;
const BYTES_PER_OBSTACLE: u64 = 48;

const SHORT_FLIGHT: i64 = 64;

struct WatchedShip {
    flight: FlightId,
    until: i64,
}

#[derive(Default)]
pub(super) struct TileWatch {
    /// From the first launch on, they are kept up.
    obstacles: FxHashMap<Position, Option<ObstacleId>>,
    has_launched: bool,
    watched: Vec<WatchedShip>,
    /// Those that landed soon after they were lifted, since someone last took the count.
    pub short_flights: usize,
    /// Of the tiles, between one ship's coming or going and the next.
    pub period_check: PeriodCheck,
}

impl TileWatch {
    pub fn bytes(&self) -> u64 {
        self.obstacles.len() as u64 * BYTES_PER_OBSTACLE
    }

    /// Those that it watches.
    pub fn ship_count(&self) -> usize {
        self.watched.len()
    }

    /// How many more can fly, and still leave as much of the `memory` to tiles yet to be made.
    pub fn room_for_ships(&self, tiles: &Tiles, flights: &Flights, memory: u64) -> usize {
        let most = memory.saturating_sub(tiles.usage().engine + flights.species.bytes())
            / BYTES_PER_MEMBER;
        let members = flights.ship_count + self.obstacles.len().max(tiles.tile_count());
        usize::try_from(most).unwrap_or(usize::MAX).saturating_sub(members) / 2
    }

    /// Takes a ship that has left the tiles.
    pub fn launch(&mut self, ship: Ship, tiles: &Tiles, flights: &mut Flights, now: i64) {
        if !std::mem::replace(&mut self.has_launched, true) {
            tiles.positions().for_each(|tile| self.add_obstacle(tile, flights, now));
        }
        // By then its own tiles are freed.
        let until = now + 2 * LONGEST_PASS;
        self.watched.push(WatchedShip { flight: flights.launch(ship, now), until });
        self.period_check = PeriodCheck::Unknown;
    }

    /// Lands every ship that might touch something in the next pass.
    pub fn clear_the_way(&mut self, tiles: &mut Tiles, flights: &mut Flights, now: i64) {
        if !self.has_launched {
            return;
        }
        // A ship that has landed is something to touch, so the check is repeated.
        loop {
            let before = flights.ship_count;
            while let Some(tile) = tiles.next_made() {
                self.add_obstacle(tile, flights, now);
            }
            let mut has_landed_any = false;
            while let Some(encounter) = flights.next_encounter(now) {
                match encounter {
                    Encounter::Obstacle { flight, until } => {
                        self.watched.push(WatchedShip { flight, until })
                    }
                    Encounter::Collision(flight) => {
                        self.land(flight, tiles, flights, now);
                        has_landed_any = true;
                    }
                }
            }
            if has_landed_any {
                self.watched.retain(|ship| flights.is_flying(ship.flight));
            }
            self.look_at_each(tiles, flights, now);
            if flights.ship_count == before {
                return self.drop_freed_tiles(tiles, flights, now);
            }
        }
    }

    fn add_obstacle(&mut self, tile: Position, flights: &mut Flights, now: i64) {
        self.obstacles.entry(tile).or_insert_with(|| {
            let area = Tiles::area_of(tile);
            flights.may_reach(area.widened(TILE_REACH)).then(|| flights.add_obstacle(area.min, now))
        });
    }

    fn look_at_each(&mut self, tiles: &mut Tiles, flights: &mut Flights, now: i64) {
        let mut watched = std::mem::take(&mut self.watched);
        watched.retain_mut(|WatchedShip { flight, until }| {
            if *until < now {
                let Some(later) = flights.watched_until(*flight, now) else { return false };
                *until = later;
            }
            let is_clear = is_clear_for_a_pass(flights.ship(*flight), tiles, flights, now);
            if !is_clear {
                self.land(*flight, tiles, flights, now);
            }
            is_clear
        });
        self.watched = watched;
    }

    fn land(&mut self, flight: FlightId, tiles: &mut Tiles, flights: &mut Flights, now: i64) {
        self.short_flights += usize::from(now - flights.since(flight) < SHORT_FLIGHT);
        let ship = flights.land(flight, now);
        flights.species.cells(ship, now).for_each(|block| tiles.flip(block));
        self.period_check = PeriodCheck::Unknown;
    }

    /// Once they are the greater part.
    fn drop_freed_tiles(&mut self, tiles: &Tiles, flights: &mut Flights, now: i64) {
        if self.obstacles.len() > 2 * tiles.tile_count() + 8 && !self.period_check.spans_a_period()
        {
            let freed = self.obstacles.extract_if(|&tile, _| !tiles.has(tile));
            freed
                .filter_map(|(_, obstacle)| obstacle)
                .for_each(|obstacle| flights.remove_obstacle(obstacle));
            self.obstacles.shrink_to(2 * self.obstacles.len());
            self.watched.iter_mut().for_each(|ship| ship.until = now);
        }
    }
}

/// Whether a ship stays more than 2 cells from those of the tiles.
fn is_clear_for_a_pass(ship: Ship, tiles: &Tiles, flights: &Flights, now: i64) -> bool {
    let around = flights.species.sweep(ship, now, now + LONGEST_PASS).widened(TILE_REACH);
    tiles.is_empty_in(around) || passes_closely(ship, around, tiles, flights, now)
}

/// The same for a ship with cells `around` it, as in a close stream. They are stepped to see where they go.
#[inline(never)]
fn passes_closely(ship: Ship, around: Area, tiles: &Tiles, flights: &Flights, now: i64) -> bool {
    let mut window = tiles.window_at(around.min);
    let Position { x: right, y: bottom } = around.max.moved(around.min.negated());
    right.max(bottom) < 64
        && (now..now + LONGEST_PASS).zip(0..).all(|(now, done)| {
            let Area { min, max } =
                flights.species.sweep(ship, now, now).widened(REACH).moved(around.min.negated());
            let columns =
                window.0[min.y as usize..=max.y as usize].iter().fold(0, |all, row| all | row);
            let is_clear = columns & column_mask(min.x as u32..max.x as u32 + 1) == 0;
            tiles.kernel.after(done).step(&mut window, 1, None);
            is_clear
        })
}
