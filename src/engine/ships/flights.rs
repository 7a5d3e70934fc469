//! The ships in flight, and when each must be looked at next.
//!
//! A ship that is launched, or falls due, works out its next meeting with another, and is due then. So of any two
//! that will meet, the one that looked last is due in time.
//!
//! It does the same for obstacles. But a new obstacle tells only the first ship of each lane, or it would cost
//! as much as the stream is long. A ship that lands or comes to be watched then tells the next. So in each
//! lane, the nearest ship before an obstacle that is not watched is due in time.

use std::ops::ControlFlow::{Break, Continue};

use super::{
    course::{Hull, REACH},
    lanes::{Lanes, Member, MemberId},
    species::{Ship, SpeciesTable},
    timetable::{Due, Timetable},
};
use crate::{
    base::{Area, Position},
    engine::{moments::Moments, stepping::reach_of},
    quadtree::Block,
};

const NEVER: i64 = i64::MAX;

/// The family of the obstacles. Those of the species follow.
const OBSTACLES: u32 = 0;

/// A place or a generation, times the scales of two velocities, stays below this.
const LARGEST_PRODUCT: i64 = 1 << 59;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct FlightId(MemberId);

#[derive(Clone, Copy)]
pub(crate) struct ObstacleId(MemberId);

/// What a ship may meet in the coming pass.
pub(crate) enum Encounter {
    /// Another ship, or the edge of the airspace. It must land.
    Collision(FlightId),
    /// It is watched from now on. After that generation, [`Flights::watched_until`] may end that.
    Obstacle { flight: FlightId, until: i64 },
}

#[derive(Clone, Copy)]
struct Flight {
    collision: i64,
    obstacle: i64,
    /// The generation of its launch.
    since: i64,
    /// How many obstacles had been added when it last looked at them.
    obstacles_seen: u64,
    is_watched: bool,
}

impl Flight {
    const NONE: Self =
        Self { collision: NEVER, obstacle: NEVER, since: 0, obstacles_seen: 0, is_watched: false };

    fn due(&self) -> i64 {
        self.collision.min(self.obstacle)
    }
}

pub(crate) struct Flights {
    pub species: SpeciesTable,
    lanes: Lanes,
    /// By the member.
    flights: Vec<Flight>,
    /// An entry counts only if its ship is still due then.
    timetable: Timetable,
    /// By species and start: the moments of the ships' corners.
    corners: Vec<Vec<Moments>>,
    /// The most generations in one of the ground's passes.
    pass: i64,
    /// On a finite grid, where ships may fly.
    airspace: Option<Area>,
    /// Ships are launched only this near the origin and this early, and followed for twice as long. That
    /// keeps the arithmetic of courses within 64 bits.
    range: i64,
    /// The furthest and latest that a launch or an obstacle has been.
    reach: i64,
    obstacles_added: u64,
    pub ship_count: usize,
    /// Roughly, of all the ships.
    pub block_count: usize,
}

fn range_at(scale: i64) -> i64 {
    LARGEST_PRODUCT / scale.max(4).pow(2)
}

impl Flights {
    /// An obstacle covers this area from its corner.
    pub fn new(obstacle: Area, pass: i64, airspace: Option<Area>) -> Self {
        let furthest = Position { x: range_at(1) / 2, y: range_at(1) / 2 };
        let airspace =
            airspace.map(|area| area.overlap(Area { min: furthest.negated(), max: furthest }));
        let mut lanes = Lanes::default();
        lanes.add_family(Hull::standing(obstacle));
        let (species, flights, timetable, corners) = Default::default();
        Self {
            species,
            lanes,
            flights,
            timetable,
            corners,
            pass,
            airspace,
            range: range_at(1),
            reach: airspace.map_or(0, |area| reach_of(area.max)),
            obstacles_added: 0,
            ship_count: 0,
            block_count: 0,
        }
    }

    pub fn bytes(&self) -> u64 {
        let lists = self.flights.len() * size_of::<Flight>() + self.timetable.len() * 16;
        self.lanes.bytes() + self.species.bytes() + lists as u64
    }

    pub fn ships(&self) -> impl Iterator<Item = Ship> {
        self.lanes.members().filter(|member| member.family != OBSTACLES).map(ship_of)
    }

    pub fn ship(&self, FlightId(id): FlightId) -> Ship {
        ship_of(self.lanes.member(id))
    }

    /// `false` after it has landed, until another ship or an obstacle is added.
    pub fn is_flying(&self, FlightId(id): FlightId) -> bool {
        self.lanes.has(id)
    }

    /// The generation of its launch.
    pub fn since(&self, FlightId(id): FlightId) -> i64 {
        self.flights[id as usize].since
    }

    /// The blocks are not aligned.
    pub fn cells(&self, generation: i64) -> impl Iterator<Item = Block> {
        self.ships().flat_map(move |ship| self.species.cells(ship, generation))
    }

    /// It takes no longer for more ships.
    pub fn moments(&self, generation: i64) -> Moments {
        (0..self.corners.len()).map(|species| self.moments_of(species, generation)).sum()
    }

    pub(super) fn moments_of(&self, species: usize, generation: i64) -> Moments {
        let groups = self.corners.get(species).into_iter().flatten().zip(0..);
        let flown = groups.filter(|(corners, _)| corners.population() > 0);
        flown
            .map(|(&corners, start)| self.species.all[species].moments(start, corners, generation))
            .sum()
    }

    /// The generation up to which no pass has an encounter, if there is an end to that.
    pub fn calm_until(&self) -> Option<i64> {
        let due = self.timetable.first().filter(|_| self.ship_count > 0);
        due.map(|due| due.generation.saturating_sub(self.pass))
    }

    /// Ships can be followed up to this generation. On a finite grid they land in time.
    pub fn last_generation(&self) -> i64 {
        if self.airspace.is_some() { LARGEST_PRODUCT } else { 2 * self.range }
    }

    /// Whether a ship may ever come near an area.
    pub fn may_reach(&self, area: Area) -> bool {
        self.airspace.is_none_or(|airspace| airspace.distance(area) <= REACH)
    }

    /// A ship [may reach](Flights::may_reach) it.
    pub fn add_obstacle(&mut self, corner: Position, now: i64) -> ObstacleId {
        let id = self.insert(Member { family: OBSTACLES, start: 0, corner }, Flight::NONE);
        self.obstacles_added += 1;
        self.reach = self.reach.max(reach_of(corner));
        for family in OBSTACLES + 1..self.lanes.family_count() {
            self.lanes.meetings(id, family, now, |ship, times| {
                let flight = &mut self.flights[ship as usize];
                if flight.is_watched {
                    return Continue(());
                } else if *times.start() < flight.due() {
                    self.timetable.add(Due { generation: *times.start(), id: ship }, now);
                }
                flight.obstacle = flight.obstacle.min(*times.start());
                Break(())
            });
        }
        ObstacleId(id)
    }

    pub fn remove_obstacle(&mut self, ObstacleId(id): ObstacleId) {
        self.lanes.remove(id);
    }

    /// Whether a ship could fly for so many generations, if nothing were in its way. No cell of the ground
    /// is further than `reach` from the origin.
    pub fn can_launch(&self, ship: Ship, now: i64, generations: i64, reach: i64) -> bool {
        let range = self.range.min(range_at(self.species.all[ship.species as usize].hull.scale));
        let stays = |airspace| {
            let stay = self.species.course(ship).stay_in(airspace);
            stay.is_some_and(|stay| stay.contains(&now) && stay.contains(&(now + generations)))
        };
        self.reach.max(now) < range && self.airspace.map_or(reach < range, stays)
    }

    /// It starts as a ship that is watched.
    pub fn launch(&mut self, ship: Ship, now: i64) -> FlightId {
        for species in &self.species.all[self.corners.len()..] {
            self.lanes.add_family(species.hull);
            self.corners.push(vec![Moments::default(); species.hull.period as usize]);
        }
        let Ship { species, start, corner } = ship;
        self.range = self.range.min(range_at(self.species.all[species as usize].hull.scale));
        self.reach = self.reach.max(reach_of(corner));
        let flight = Flight { collision: now, since: now, is_watched: true, ..Flight::NONE };
        let id = self.insert(Member { family: species + 1, start, corner }, flight);
        self.schedule(id, now);
        let corners = &mut self.corners[species as usize][start as usize];
        *corners = *corners + Moments::of_cell(corner);
        self.ship_count += 1;
        self.block_count += self.species.size_of(ship);
        FlightId(id)
    }

    pub fn land(&mut self, flight @ FlightId(id): FlightId, now: i64) -> Ship {
        let ship = self.ship(flight);
        if !self.flights[id as usize].is_watched {
            self.tell_the_follower(id, now);
        }
        self.flights[id as usize] = Flight::NONE;
        self.lanes.remove(id);
        let corners = &mut self.corners[ship.species as usize][ship.start as usize];
        *corners = *corners - Moments::of_cell(ship.corner);
        self.ship_count -= 1;
        self.block_count -= self.species.size_of(ship);
        ship
    }

    /// Before the pass from `now`, the ground deals with each until there is none.
    #[inline]
    pub fn next_encounter(&mut self, now: i64) -> Option<Encounter> {
        while let Some(Due { generation: due, id }) = self.timetable.first() {
            let is_current = self.flights[id as usize].due() == due;
            if is_current && due > now + self.pass {
                break;
            }
            self.timetable.remove_first();
            if is_current && let found @ Some(_) = self.look_ahead(id, now) {
                return found;
            }
        }
        if self.timetable.len() > 2 * self.flights.len() {
            self.timetable = Timetable::default();
            (0..self.flights.len() as MemberId).for_each(|id| self.schedule(id, now));
        }
        None
    }

    /// For a ship that is watched: the end of its meetings with obstacles in the pass from `now`. If there
    /// are none, it is watched no longer.
    pub fn watched_until(&mut self, FlightId(id): FlightId, now: i64) -> Option<i64> {
        let until = self.look_for_obstacles(id, now);
        if until.is_none() {
            self.schedule(id, now);
        }
        until
    }

    #[inline(never)]
    fn look_ahead(&mut self, id: MemberId, now: i64) -> Option<Encounter> {
        let (horizon, Flight { collision, obstacle, .. }) =
            (now + self.pass, self.flights[id as usize]);
        if collision <= horizon && self.look_for_collisions(id, now) <= horizon {
            return Some(Encounter::Collision(FlightId(id)));
        }
        let until = if obstacle <= horizon { self.look_for_obstacles(id, now) } else { None };
        self.schedule(id, now);
        until.map(|until| {
            self.tell_the_follower(id, now);
            Encounter::Obstacle { flight: FlightId(id), until }
        })
    }

    fn look_for_collisions(&mut self, id: MemberId, now: i64) -> i64 {
        let stay = |airspace| self.lanes.course(id).stay_in(airspace).map_or(now, |at| *at.end());
        let mut first = self.airspace.map_or(NEVER, stay);
        for family in OBSTACLES + 1..self.lanes.family_count() {
            self.lanes.meetings(id, family, now, |_, times| {
                first = first.min(*times.start());
                Break(())
            });
        }
        self.flights[id as usize].collision = first;
        first
    }

    fn look_for_obstacles(&mut self, id: MemberId, now: i64) -> Option<i64> {
        let (mut first, mut until) = (NEVER, None);
        self.lanes.meetings(id, OBSTACLES, now, |_, times| {
            if *times.start() > now + self.pass {
                first = first.min(*times.start());
            } else {
                until = until.max(Some(*times.end()));
            }
            Break(())
        });
        let flight = &mut self.flights[id as usize];
        (flight.is_watched, flight.obstacles_seen) = (until.is_some(), self.obstacles_added);
        flight.obstacle = if flight.is_watched { NEVER } else { first };
        until
    }

    fn tell_the_follower(&mut self, id: MemberId, now: i64) {
        let follower = self.lanes.follower(id, |other| !self.flights[other as usize].is_watched);
        if let Some(follower) = follower
            && self.flights[follower as usize].obstacles_seen != self.obstacles_added
        {
            self.flights[follower as usize].obstacle = now;
            self.schedule(follower, now);
        }
    }

    fn schedule(&mut self, id: MemberId, now: i64) {
        let generation = self.flights[id as usize].due();
        if generation != NEVER {
            self.timetable.add(Due { generation, id }, now);
        }
    }

    fn insert(&mut self, member: Member, flight: Flight) -> MemberId {
        let id = self.lanes.insert(member);
        self.flights.resize(self.flights.len().max(id as usize + 1), Flight::NONE);
        self.flights[id as usize] = flight;
        id
    }
}

fn ship_of(Member { family, start, corner }: Member) -> Ship {
    Ship { species: family - 1, start, corner }
}
