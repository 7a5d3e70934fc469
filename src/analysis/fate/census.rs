//! The objects of a pattern that repeats as a whole.

use super::{
    answer::{Cutoff, Omission},
    placing::Placing,
    settled::{Listing, Look, objects_of},
    timeline::Timeline,
};
use crate::{
    analysis::objects::{Ash, Gathering, Object, RowRun, is_moved},
    base::{Point, Position, Topology, UBig},
    pattern::Pattern,
    quadtree::NEAR_SPAN,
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
    let tries = if topology == Topology::Plane { 1 } else { WAITS.len() };
    for wait in WAITS.into_iter().take(tries).filter(|&wait| u64::from(wait) < laps) {
        let mut probe = timeline.branch(now, &(&now.generation + wait))?;
        let Some(listing) = Listing::of(probe.cells(), timeline)? else { break };
        let (placing, catalogue) = (Placing::of(&listing, topology), &mut *timeline.catalogue);
        catalogue.set_dynamics(probe.dynamics());
        let ash = timeline.runner.during(&probe, listing.steps_for(look), |effort| {
            let scope = look.scope;
            match topology {
                Topology::Plane => {
                    Gathering { catalogue, effort, scope, torus: None }.settled(&listing.cells).ok()
                }
                _ => placing.bodies(&listing, scope, catalogue, effort),
            }
        })?;
        let Some(ash) = ash else { continue };
        if topology == Topology::Plane {
            return Ok(Some(ash));
        }
        let is_back = || {
            let both = placing.cells(&ash, 0).zip(placing.cells(&ash, laps as i64));
            both.is_some_and(|(first, later)| is_moved(&first, &later, Position::of(displacement)))
        };
        if placing.fits(&ash, &mut probe, timeline)? && (laps >= 1 << 60 || is_back()) {
            return Ok(Some(ash));
        }
    }
    Ok(None)
}
