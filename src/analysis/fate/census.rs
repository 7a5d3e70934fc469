//! The objects in a pattern that is known to repeat.

use super::{
    answer::Cutoff,
    settled::{Listing, Look},
    timeline::Timeline,
};
use crate::{
    analysis::objects::{Ash, Gathering, listed},
    base::{IBig, Point, Position, Topology, UBig},
    pattern::Pattern,
    universe::Universe,
};

/// `None` unless it is made of what would repeat on the plane, and is small enough to be listed.
pub(super) fn ash_of(
    now: &Pattern,
    period: &UBig,
    timeline: &mut Timeline,
) -> Result<Option<Ash>, Cutoff> {
    /// In a finite grid, a ship may be passing too near something. It is soon gone.
    const WAITS: [u8; 4] = [0, 11, 29, 61];
    let (topology, rule) = (timeline.universe.topology(), timeline.universe.rule());
    if rule.fills_the_void() {
        return Ok(None);
    }
    let laps = u64::try_from(period).unwrap_or(u64::MAX);
    let mut look = Look::for_period(laps, if topology == Topology::Plane { u64::MAX } else { 0 });
    look.scope.longest_period = laps.min(look.scope.longest_period as u64) as usize;
    let torus = topology.size().filter(|_| topology.wraps());
    let tries = if topology == Topology::Plane { 1 } else { WAITS.len() };
    for wait in WAITS.into_iter().take(tries).filter(|&wait| u64::from(wait) < laps) {
        let mut probe = timeline.branch(now, &(&now.generation + wait))?;
        let Some(listing) = Listing::of(probe.cells(), timeline)? else { break };
        let catalogue = &mut *timeline.catalogue;
        let ash = timeline.runner.during(&probe, listing.steps_for(look), |effort| {
            let mut gathering = Gathering { catalogue, effort, scope: look.scope, torus };
            match topology {
                Topology::Plane => gathering.settled(&listing.cells).ok(),
                _ => gathering.bodies(&listing.cells),
            }
        })?;
        let Some(ash) = ash else { continue };
        if topology == Topology::Plane || fits_the_grid(&ash, &listing, laps, &mut probe, timeline)?
        {
            return Ok(Some(ash));
        }
    }
    Ok(None)
}

/// Whether the bodies do in the grid what they would on the plane, and come back after the period.
fn fits_the_grid(
    ash: &Ash,
    listing: &Listing,
    period: u64,
    probe: &mut Universe,
    timeline: &mut Timeline,
) -> Result<bool, Cutoff> {
    let (topology, start) = (probe.topology(), probe.generation().clone());
    let corner = |at: &IBig| i64::try_from(at).unwrap_or(0);
    let origin = Position { x: corner(&listing.origin.x), y: corner(&listing.origin.y) };
    let in_grid = |time: i64| {
        let cells = ash.cells(time).into_iter().map(|cell| topology.neighbour(origin, cell));
        let mut cells = cells.collect::<Option<Vec<_>>>()?;
        cells.sort_unstable();
        Some(cells)
    };
    for time in 1..=ash.longest_period() {
        timeline.runner.reach(probe, &(&start + time as u64))?;
        if in_grid(time) != Some(listed(probe.cells(), &Point::default())) {
            return Ok(false);
        }
    }
    Ok(period >= 1 << 60 || in_grid(period as i64) == in_grid(0))
}
