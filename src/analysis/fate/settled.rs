//! The fate of a pattern on the plane that has become bodies which never clash.

use super::{
    answer::{Cutoff, Escape, Fate, FateKind, ObjectCount, Omission},
    timeline::Timeline,
};
use crate::{
    analysis::objects::{Ash, Gathering, Object, Scope, Unsettled, listed},
    base::{Point, Position, UBig},
    engine::CellQuery,
    quadtree::NEAR_SPAN,
};

/// More cells are not listed.
const MOST_LISTED_CELLS: u64 = 1 << 22;
const LISTING_BYTES_PER_CELL: u64 = 100;

/// What each cell adds to the effort of a look.
const STEPS_PER_CELL: u64 = 64;

#[derive(Clone, Copy)]
pub(super) struct Look {
    pub scope: Scope,
    pub steps: u64,
}

impl Look {
    /// With no hint from the population, which may be that of many periods at once.
    pub fn blind(age: u64) -> Self {
        let longest_period = age.clamp(128, 1024) as usize;
        let steps = age.saturating_mul(64).clamp(1 << 16, 1 << 24);
        Self { scope: Scope { longest_period, widest_gap: 64, most_clashes: 16 }, steps }
    }

    /// Cells may take several times as long to repeat as their population.
    pub fn for_period(period: u64, age: u64) -> Self {
        let longest_period = period.saturating_mul(8).clamp(1024, 1 << 16) as usize;
        let widest_gap = age.clamp(64, 1 << 20) as i64;
        let steps = age.saturating_mul(256).clamp(1 << 21, 1 << 24);
        Self { scope: Scope { longest_period, widest_gap, most_clashes: 64 }, steps }
    }
}

/// Cells as a list of offsets.
pub(super) struct Listing {
    pub origin: Point,
    pub cells: Vec<Position>,
}

impl Listing {
    /// `None` if they are too many, or too far apart.
    pub fn of(cells: &dyn CellQuery, timeline: &Timeline) -> Result<Option<Self>, Cutoff> {
        let population = cells.population().try_into().unwrap_or(u64::MAX);
        let bounds = cells.bounding_box();
        let is_near = bounds.as_ref().is_none_or(|bounds| bounds.longer_side() < NEAR_SPAN.into());
        if population > MOST_LISTED_CELLS || !is_near {
            return Ok(None);
        }
        timeline.runner.afford(population * LISTING_BYTES_PER_CELL)?;
        let origin = bounds.map(|bounds| bounds.min).unwrap_or_default();
        Ok(Some(Self { cells: listed(cells, &origin), origin }))
    }

    pub fn steps_for(&self, look: Look) -> u64 {
        look.steps + STEPS_PER_CELL * self.cells.len() as u64
    }
}

pub(super) fn fate(timeline: &mut Timeline, look: Look) -> Result<Result<Fate, Unsettled>, Cutoff> {
    if timeline.age() >= NEAR_SPAN.into() {
        return Ok(Err(Unsettled::Unknown));
    }
    let Some(listing) = Listing::of(timeline.universe.cells(), timeline)? else {
        return Ok(Err(Unsettled::Unknown));
    };
    let catalogue = &mut *timeline.catalogue;
    catalogue.set_dynamics(timeline.universe.dynamics());
    let ash = timeline.runner.during(&timeline.universe, listing.steps_for(look), |effort| {
        Gathering { catalogue, effort, scope: look.scope, torus: None }.settled(&listing.cells)
    })?;
    let ash = match ash {
        Ok(ash) => ash,
        Err(unsettled) => return Ok(Err(unsettled)),
    };
    let time = settling_time(&ash, &listing.origin, timeline)?;
    let settles_at = timeline.now() - time.unsigned_abs();
    let objects = objects_of(&ash, timeline)?;
    Ok(Ok(Fate { settles_at: Some(settles_at), ..fate_of(&ash, &objects, &listing.origin, time) }))
}

pub(super) fn objects_of<'a>(
    ash: &'a Ash,
    timeline: &mut Timeline,
) -> Result<Vec<&'a Object>, Cutoff> {
    let objects =
        timeline.runner.during(&timeline.universe, u64::MAX, |effort| ash.objects(effort))?;
    Ok(objects.expect("only a limit ends so great an effort"))
}

/// Gives the time of a generation that is not after `now`.
pub(super) fn times_from(now: &UBig) -> impl Fn(&UBig) -> i64 {
    move |generation| -i64::try_from(now - generation).unwrap_or(i64::MAX)
}

/// The first time from which the pattern is the ash. It counts from now, so it is not above 0.
fn settling_time(ash: &Ash, origin: &Point, timeline: &mut Timeline) -> Result<i64, Cutoff> {
    let now = timeline.now().clone();
    let time_of = times_from(&now);
    let misfit = timeline.runner.during(&timeline.universe, u64::MAX, |effort| {
        let mut samples = timeline
            .series
            .samples()
            .take_while(|_| effort.heed_limits(ash.body_count()).is_some());
        samples.find(|(generation, population)| {
            ash.population(time_of(generation)) as u64 != *population
        })
    })?;
    let mut first = match misfit {
        Some((generation, _)) => generation + 1u8,
        None => timeline.start.generation.clone(),
    };
    loop {
        let settled = timeline.first_that(first, |universe| {
            let time = time_of(universe.generation());
            universe.population() == ash.population(time).into()
                && listed(universe.cells(), origin) == ash.cells(time)
        })?;
        // A clash may leave no trace, as when a passing ship lights a spark.
        let time = time_of(settled.generation());
        let clash =
            timeline.runner.during(&settled, u64::MAX, |effort| ash.clash(time, -1, effort))?;
        let Ok(Some(clash)) = clash else { return Ok(time) };
        first = &now + 1u8 - clash.time.unsigned_abs();
    }
}

pub(super) fn fate_of(ash: &Ash, objects: &[&Object], origin: &Point, time: i64) -> Fate {
    let (core, population) = (ash.core(), ash.population(time));
    let (kind, cycle) = match ash.cycle() {
        None if population == 0 => (FateKind::Dies, None),
        None => (FateKind::Stabilises, core.cycle()),
        Some(cycle) => (FateKind::of_cycle(&cycle.0, &cycle.1), Some(cycle)),
    };
    let (period, displacement) = cycle.unzip();
    let only_ships = kind == FateKind::Stabilises && period.is_none();
    Fate {
        omissions: only_ships.then_some(Omission::Period).into_iter().collect(),
        period,
        displacement: displacement.filter(|_| kind == FateKind::Spaceship),
        population: Some(population.into()),
        census: Some(ObjectCount::census(objects.iter().copied())),
        escaping: Some(Escape::among(objects.iter().copied())),
        bounding_box: ash.area(time).map(|area| area.placed_at(origin)),
        core_box: core.area(time).map(|area| area.placed_at(origin)),
        ..Fate::of_kind(kind)
    }
}
