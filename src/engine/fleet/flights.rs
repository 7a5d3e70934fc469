//! The ships in flight, and when each must be looked at next.
//!
//! Ships and tiles are both *occupants*, with a course each. An occupant that joins, or falls due, works out its
//! next meeting with any other, and is due then. So of any two that will meet, the one that looked last
//! is due in time.
//!
//! A ship that meets another lands. One that meets a tile is *watched* while it passes, and lands only if
//! a live cell is near. A tile stays an occupant for a while after it is freed, as it is often made again.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use super::{
    course::{BEAT, Beat, Course, Heading},
    lanes::Lanes,
    period::PeriodCheck,
    species::{Ship, SpeciesTable},
};
use crate::{
    base::Position,
    engine::tiles::{LONGEST_PASS, Tiles},
    quadtree::Block,
};

/// Cells further apart than this have no neighbour in common.
const SHIP_REACH: i64 = 2;
/// The cells of tiles are seen at the start of a pass, and may then spread at the speed of light.
pub(super) const TILE_REACH: i64 = SHIP_REACH + LONGEST_PASS;

/// An occupant with its entries in the lanes and the lists.
const BYTES_PER_OCCUPANT: u64 = 400;

const NEVER: Beat = Beat::MAX;

type OccupantId = u32;

#[derive(Clone, Copy)]
enum Role {
    Ship(Flight),
    Tile(Position),
    Gone,
}

#[derive(Clone, Copy)]
struct Flight {
    ship: Ship,
    /// The generation at which it was lifted.
    since: i64,
    /// The last beat of its meetings with tiles, while it is watched.
    watched_until: Option<Beat>,
}

struct Occupant {
    course: Course,
    role: Role,
    due: Beat,
}

#[derive(Default)]
pub(super) struct Flights {
    pub species: SpeciesTable,
    occupants: Vec<Occupant>,
    free: Vec<OccupantId>,
    lanes: Lanes<OccupantId>,
    tiles: FxHashMap<Position, OccupantId>,
    /// An entry counts only if its occupant is still due then.
    agenda: BinaryHeap<Reverse<(Beat, OccupantId)>>,
    watched: Vec<OccupantId>,
    pub ship_count: usize,
    /// Those that landed soon after they were lifted, since someone last took the count.
    pub short_flights: usize,
    /// Of the tiles, between one ship's coming or going and the next.
    pub period_check: PeriodCheck,
}

/// The generation at the start of a pass.
#[derive(Clone, Copy)]
struct Now(i64);

impl Now {
    fn beat(self) -> Beat {
        self.0 / BEAT
    }

    /// The last beat that the pass may reach.
    fn horizon(self) -> Beat {
        (self.0 + LONGEST_PASS) / BEAT
    }
}

impl Flights {
    pub fn bytes(&self) -> u64 {
        self.occupants.len() as u64 * BYTES_PER_OCCUPANT
    }

    /// How many more it can take, and still leave as much of the `memory` to tiles yet to be made.
    pub fn room_for_ships(&self, tiles: &Tiles, memory: u64) -> usize {
        let most = memory.saturating_sub(tiles.usage().engine) / BYTES_PER_OCCUPANT;
        let occupants = self.ship_count + self.tiles.len().max(tiles.tile_count());
        usize::try_from(most).unwrap_or(usize::MAX).saturating_sub(occupants) / 2
    }

    pub fn ships(&self) -> impl Iterator<Item = Ship> {
        self.occupants.iter().filter_map(|occupant| match occupant.role {
            Role::Ship(flight) => Some(flight.ship),
            _ => None,
        })
    }

    pub fn cells(&self, generation: i64) -> impl Iterator<Item = Block> {
        self.ships().map(move |ship| self.species.cells(ship, generation))
    }

    pub fn watched_count(&self) -> usize {
        self.watched.len()
    }

    /// The generation up to which no pass needs [`Flights::clear_the_way`] while the tiles repeat, if there
    /// is an end to that.
    pub fn calm_until(&self) -> Option<i64> {
        let due =
            self.agenda.peek().map(|Reverse((due, _))| due.saturating_mul(BEAT) - LONGEST_PASS);
        if self.watched.is_empty() { due.filter(|_| self.ship_count > 0) } else { Some(0) }
    }

    /// Takes a ship that has left the tiles.
    pub fn launch(&mut self, ship: Ship, tiles: &Tiles, generation: i64) {
        if self.occupants.is_empty() {
            tiles.positions().for_each(|tile| _ = self.add_tile(tile));
        }
        let flight = Flight { ship, since: generation, watched_until: None };
        let id = self.add(self.species.course(ship), Role::Ship(flight));
        self.ship_count += 1;
        self.period_check = PeriodCheck::Unknown;
        self.set_due(id, Now(generation).beat());
    }

    /// Lands every ship that might touch something in the next pass.
    pub fn clear_the_way(&mut self, tiles: &mut Tiles, generation: i64) {
        if self.occupants.is_empty() {
            return;
        }
        let now = Now(generation);
        // A ship that has landed is something to touch, so the check is repeated.
        loop {
            let before = self.ship_count;
            while let Some(tile) = tiles.next_made() {
                if let Some(id) = self.add_tile(tile) {
                    self.look_ahead(id, tiles, now);
                }
            }
            while let Some(&Reverse((due, id))) = self.agenda.peek()
                && (due <= now.horizon() || self.occupants[id as usize].due != due)
            {
                self.agenda.pop();
                if self.occupants[id as usize].due == due {
                    self.look_ahead(id, tiles, now);
                }
            }
            self.watch(tiles, now);
            if self.ship_count == before {
                return self.tidy(tiles);
            }
        }
    }

    fn add(&mut self, course: Course, role: Role) -> OccupantId {
        let occupant = Occupant { course, role, due: NEVER };
        let id = self.free.pop().unwrap_or(self.occupants.len() as OccupantId);
        match self.occupants.get_mut(id as usize) {
            Some(slot) => *slot = occupant,
            None => self.occupants.push(occupant),
        }
        self.lanes.insert(course, id);
        id
    }

    /// `None` if it is an occupant already.
    fn add_tile(&mut self, tile: Position) -> Option<OccupantId> {
        (!self.tiles.contains_key(&tile)).then(|| {
            let course = Course { area: Tiles::area_of(tile), heading: Heading::STILL };
            let id = self.add(course, Role::Tile(tile));
            self.tiles.insert(tile, id);
            id
        })
    }

    /// A watched ship must be off the list.
    fn remove(&mut self, id: OccupantId) {
        let occupant = &mut self.occupants[id as usize];
        match std::mem::replace(&mut occupant.role, Role::Gone) {
            Role::Ship(_) => self.ship_count -= 1,
            Role::Tile(tile) => _ = self.tiles.remove(&tile),
            Role::Gone => return,
        }
        occupant.due = NEVER;
        self.lanes.remove(occupant.course, id);
        self.free.push(id);
    }

    fn set_due(&mut self, id: OccupantId, due: Beat) {
        self.occupants[id as usize].due = due;
        if due != NEVER {
            self.agenda.push(Reverse((due, id)));
        }
    }

    /// Deals with an occupant's meetings in the next pass, and makes it due at the first after that.
    fn look_ahead(&mut self, id: OccupantId, tiles: &mut Tiles, now: Now) {
        let Occupant { course, role, .. } = self.occupants[id as usize];
        if let Role::Tile(tile) = role
            && !tiles.has(tile)
            && !self.period_check.spans_a_period()
        {
            return self.remove(id);
        }
        let (mut due, mut collides) = (NEVER, false);
        for heading in Heading::all() {
            let with_tile = heading == Heading::STILL || course.heading == Heading::STILL;
            if with_tile && heading == course.heading {
                continue;
            }
            let reach = if with_tile { TILE_REACH } else { SHIP_REACH };
            self.lanes.near(course, heading, reach, |other| {
                let meeting = course.meeting(self.occupants[other as usize].course, reach);
                let Some(beats) = meeting.filter(|beats| *beats.end() >= now.beat() && other != id)
                else {
                    return;
                };
                let ship = if heading == Heading::STILL { id } else { other };
                if *beats.start() > now.horizon() {
                    due = due.min(*beats.start());
                } else if !with_tile {
                    collides = true;
                } else if let Role::Ship(flight) = &mut self.occupants[ship as usize].role {
                    if flight.watched_until.is_none() {
                        self.watched.push(ship);
                    }
                    flight.watched_until = flight.watched_until.max(Some(*beats.end()));
                }
            });
        }
        if collides {
            self.watched.retain(|&watched| watched != id);
            self.land(id, tiles, now);
        } else {
            self.set_due(id, due);
        }
    }

    fn watch(&mut self, tiles: &mut Tiles, now: Now) {
        let mut watched = std::mem::take(&mut self.watched);
        watched.retain(|&id| {
            let Occupant { course, role: Role::Ship(flight), .. } =
                &mut self.occupants[id as usize]
            else {
                return false;
            };
            if flight.watched_until.take_if(|until| *until < now.beat()).is_some() {
                return false;
            }
            let is_clear =
                tiles.is_empty_in(course.sweep(now.beat(), now.horizon()).widened(TILE_REACH));
            if !is_clear {
                self.land(id, tiles, now);
            }
            is_clear
        });
        self.watched = watched;
    }

    fn land(&mut self, id: OccupantId, tiles: &mut Tiles, now: Now) {
        const SHORT_FLIGHT: i64 = 64;
        if let Role::Ship(Flight { ship, since, .. }) = self.occupants[id as usize].role {
            self.short_flights += usize::from(now.0 - since < SHORT_FLIGHT);
            tiles.flip(self.species.cells(ship, now.0));
            self.period_check = PeriodCheck::Unknown;
            self.remove(id);
        }
    }

    /// Drops freed tiles and dead entries, once they are the greater part.
    fn tidy(&mut self, tiles: &Tiles) {
        if self.tiles.len() > 2 * tiles.tile_count() + 8 && !self.period_check.spans_a_period() {
            let freed = self.tiles.iter().filter(|(tile, _)| !tiles.has(**tile));
            freed.map(|(_, &id)| id).collect::<Vec<_>>().into_iter().for_each(|id| self.remove(id));
        }
        if self.agenda.len() > 2 * self.occupants.len() {
            let due = self.occupants.iter().zip(0..).filter(|(occupant, _)| occupant.due != NEVER);
            self.agenda = due.map(|(occupant, id)| Reverse((occupant.due, id))).collect();
        }
    }
}
