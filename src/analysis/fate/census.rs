//! The objects of a pattern that repeats as a whole.

use super::{
    answer::{Cutoff, Omission},
    settled::{Listing, Look, objects_of},
    timeline::Timeline,
};
use crate::{
    analysis::objects::{Ash, Gathering, Object, RowRun, is_moved, listed},
    base::{Point, Position, Topology, UBig},
    pattern::Pattern,
    quadtree::NEAR_SPAN,
    universe::Universe,
};

/// With more cells, and no longer a period, a pattern on the plane is parted as one orbit.
pub(super) const MANY_CELLS: u32 = 20_000;
const SHORT_PERIOD: u8 = 8;

/// In all its phases.
const MOST_CELLS: u64 = 1 << 26;
const MOST_RUNS: usize = 1 << 24;
const BYTES_PER_RUN: u64 = 80;
const BYTES_PER_CELL: u64 = 16;

pub(super) fn of_a_repeat(
    now: &Pattern,
    period: &UBig,
    displacement: &Point,
    timeline: &mut Timeline,
) -> Result<Result<Vec<Object>, Omission>, Cutoff> {
    if let Ok(period @ ..=SHORT_PERIOD) = u8::try_from(period)
        && timeline.is_plane()
        && now.population() > MANY_CELLS.into()
    {
        return Ok(
            of_one_orbit(now, period, displacement, timeline)?.ok_or(Omission::CensusOfTooMuch)
        );
    }
    let Some(ash) = ash_of(now, period, displacement, timeline)? else {
        let is_plane = timeline.is_plane();
        return Ok(Err(if is_plane {
            Omission::CensusOfTooMuch
        } else {
            Omission::CensusOfTheGrid
        }));
    };
    Ok(Ok(objects_of(&ash, timeline)?.into_iter().cloned().collect()))
}

fn of_one_orbit(
    now: &Pattern,
    period: u8,
    displacement: &Point,
    timeline: &mut Timeline,
) -> Result<Option<Vec<Object>>, Cutoff> {
    let cells = u64::try_from(now.population()).unwrap_or(u64::MAX);
    let near = now.bounding_box().filter(|bounds| bounds.longer_side() < NEAR_SPAN.into());
    let Some(bounds) = near.filter(|_| cells <= MOST_CELLS / u64::from(period)) else {
        return Ok(None);
    };
    let (mut probe, mut phases, mut runs) = (timeline.branch(now, &now.generation)?, Vec::new(), 0);
    for time in 0..period {
        timeline.runner.reach(&mut probe, &(&now.generation + time))?;
        let snapshot = probe.cells().snapshot();
        let room = (timeline.runner.share_of_memory() / BYTES_PER_RUN) as usize;
        let phase = RowRun::all_in(&snapshot, &bounds.min).take(room.min(MOST_RUNS) - runs + 1);
        phases.push(Vec::from_iter(phase));
        runs += phases[usize::from(time)].len();
        if runs > MOST_RUNS {
            return Ok(None);
        }
        timeline.runner.afford(runs as u64 * BYTES_PER_RUN + cells * BYTES_PER_CELL)?;
    }
    let by = Position::of(displacement);
    timeline.during(u64::MAX, |effort| Object::all_in(&phases, by, &now.dynamics(), effort))
}

/// `None` unless it is made of what would repeat on the plane, and is small enough to be listed.
fn ash_of(
    now: &Pattern,
    period: &UBig,
    displacement: &Point,
    timeline: &mut Timeline,
) -> Result<Option<Ash>, Cutoff> {
    /// On a grid with edges, a ship may be passing too near something. It is soon gone.
    const WAITS: [u8; 4] = [0, 11, 29, 61];
    let topology = now.topology;
    if !now.dynamics().is_void_calm() {
        return Ok(None);
    }
    let laps = u64::try_from(period).unwrap_or(u64::MAX);
    let mut look = Look::for_period(laps, if topology == Topology::Plane { u64::MAX } else { 0 });
    look.scope.longest_period = laps.min(look.scope.longest_period as u64) as usize;
    let torus = topology.torus();
    let tries = if topology == Topology::Plane { 1 } else { WAITS.len() };
    for wait in WAITS.into_iter().take(tries).filter(|&wait| u64::from(wait) < laps) {
        let mut probe = timeline.branch(now, &(&now.generation + wait))?;
        let Some(listing) = Listing::of(probe.cells(), timeline)? else { break };
        let catalogue = &mut *timeline.catalogue;
        catalogue.set_dynamics(probe.dynamics());
        let ash = timeline.runner.during(&probe, listing.steps_for(look), |effort| {
            let mut gathering = Gathering { catalogue, effort, scope: look.scope, torus };
            match topology {
                Topology::Plane => gathering.settled(&listing.cells).ok(),
                _ => gathering.bodies(&listing.cells),
            }
        })?;
        let Some(ash) = ash else { continue };
        if topology == Topology::Plane {
            return Ok(Some(ash));
        }
        let placing = Placing::of(&listing, topology);
        let is_back = || {
            let both = placing.cells(&ash, 0).zip(placing.cells(&ash, laps as i64));
            both.is_some_and(|(first, later)| is_moved(&first, &later, Position::of(displacement)))
        };
        if fits_the_grid(&ash, &placing, &mut probe, timeline)? && (laps >= 1 << 60 || is_back()) {
            return Ok(Some(ash));
        }
    }
    Ok(None)
}

/// Where the cells of a listing lie in a grid with edges.
pub(super) struct Placing {
    /// What they count from. Along a finite side it is 0.
    pub base: Point,
    origin: Position,
    topology: Topology,
}

impl Placing {
    pub fn of(listing: &Listing, topology: Topology) -> Self {
        let base = topology.sides().endless_part(listing.origin.clone());
        Self { origin: Position::of(&listing.origin.minus(&base)), base, topology }
    }

    /// `None` if one is behind a wall.
    pub fn cells(&self, ash: &Ash, time: i64) -> Option<Vec<Position>> {
        let cells =
            ash.cells(time).into_iter().map(|cell| self.topology.neighbour(self.origin, cell));
        let mut cells = cells.collect::<Option<Vec<_>>>()?;
        cells.sort_unstable();
        Some(cells)
    }
}

/// Whether the bodies do in the grid what they would on the plane, for a period of each.
pub(super) fn fits_the_grid(
    ash: &Ash,
    placing: &Placing,
    probe: &mut Universe,
    timeline: &mut Timeline,
) -> Result<bool, Cutoff> {
    let start = probe.generation().clone();
    for time in 1..=ash.longest_period() {
        timeline.runner.reach(probe, &(&start + time as u64))?;
        if placing.cells(ash, time) != Some(listed(probe.cells(), &placing.base)) {
            return Ok(false);
        }
    }
    Ok(true)
}
