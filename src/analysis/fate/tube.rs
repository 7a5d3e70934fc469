//! The fate of a pattern on a tube or a strip that has become bodies which part along it.
//!
//! Round a tube, a ship may come to any place across it. So two bodies are safe from each other only while there is
//! a gap between them along the endless side.

use super::{
    answer::{Cutoff, Fate},
    placing::Placing,
    settled::{Listing, Look, fate_of, objects_of, times_from},
    timeline::Timeline,
};
use crate::{
    analysis::objects::{Ash, listed},
    base::{Area, Position},
    quadtree::NEAR_SPAN,
    universe::Universe,
};

/// `None` unless they part. What goes on as one is left to the search for a repeat.
pub(super) fn fate(timeline: &mut Timeline, look: Look) -> Result<Option<Fate>, Cutoff> {
    let topology = timeline.universe.topology();
    let listing = Listing::of(timeline.universe.cells(), timeline)?
        .filter(|_| timeline.age() < NEAR_SPAN.into());
    let Some(listing) = listing else { return Ok(None) };
    let (placing, catalogue) = (Placing::of(&listing, topology), &mut *timeline.catalogue);
    catalogue.set_dynamics(timeline.universe.dynamics());
    let ash = timeline.runner.during(&timeline.universe, listing.steps_for(look), |effort| {
        placing.bodies(&listing, look.scope, catalogue, effort)
    })?;
    let sides = topology.sides();
    let along = Position { x: sides.width.is_none().into(), y: sides.height.is_none().into() };
    let Some(ash) = ash.filter(|ash| ash.flies_only_along(along, topology.has_seams())) else {
        return Ok(None);
    };
    let parted = timeline.during(u64::MAX, |effort| ash.parting_time(along, effort))?;
    let Some(parted @ ..=0) = parted else { return Ok(None) };
    let now = timeline.universe.bare_snapshot();
    let mut probe = timeline.branch(&now, &now.generation)?;
    if !placing.fits(&ash, &mut probe, timeline)? {
        return Ok(None);
    }

    let time = settling_time(&ash, &placing, parted, timeline)?;
    let area = |ash: &Ash| Some(Area::around(&placing.cells(ash, time)?)?.placed_at(&placing.base));
    Ok(Some(Fate {
        settles_at: Some(timeline.now() - time.unsigned_abs()),
        bounding_box: area(&ash),
        core_box: area(&ash.core()),
        ..fate_of(&ash, &objects_of(&ash, timeline)?, &listing.origin, time)
    }))
}

/// It counts from now. Until the bodies have `parted`, a clash may leave no trace, so each generation is compared.
fn settling_time(
    ash: &Ash,
    placing: &Placing,
    parted: i64,
    timeline: &mut Timeline,
) -> Result<i64, Cutoff> {
    let now = timeline.now().clone();
    let time_of = times_from(&now);
    let is_the_ash = |universe: &Universe| {
        let time = time_of(universe.generation());
        universe.population() == ash.population(time).into()
            && placing.cells(ash, time) == Some(listed(universe.cells(), &placing.base))
    };
    let mut probe = timeline.first_that(timeline.start.generation.clone(), is_the_ash)?;
    let mut first = time_of(probe.generation());
    for time in first + 1..=parted {
        timeline.runner.reach(&mut probe, &(&now - time.unsigned_abs()))?;
        if !is_the_ash(&probe) {
            first = time + 1;
        }
    }
    if first <= parted.max(time_of(probe.generation())) {
        return Ok(first);
    }
    Ok(time_of(timeline.first_that(probe.generation().clone(), is_the_ash)?.generation()))
}
