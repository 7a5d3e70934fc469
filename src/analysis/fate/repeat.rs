//! The fate of a pattern that repeats as a whole. Only its census needs a list of cells, so any size will do.

use dashu_int::ops::{Gcd, UnsignedAbs};

use super::{
    answer::{Cutoff, Escape, Fate, FateKind, ObjectCount},
    series::{SAMPLE_STRIDE, Series},
    settled::{Listing, Look, objects_of},
    timeline::Timeline,
};
use crate::{
    analysis::{
        objects::{Ash, Gathering, listed},
        period::{lcm, shortest},
    },
    base::{IBig, Point, Position, Topology, UBig},
    cycle::{Cycle, Landmark},
    pattern::Pattern,
    universe::Universe,
};

/// The present generation comes again after so many, moved by so much.
pub(super) struct Repeat {
    period: UBig,
    displacement: Point,
}

impl Repeat {
    /// Compares each of so many generations after the present one with it.
    pub fn within(timeline: &mut Timeline, steps: u64) -> Result<Option<Self>, Cutoff> {
        let now = timeline.universe.bare_snapshot();
        let landmark = Landmark::new(&timeline.universe.present(), true);
        let mut probe = timeline.branch(&now, &now.generation)?;
        for step in 1..=steps {
            timeline.runner.reach(&mut probe, &(&now.generation + step))?;
            if let found @ Some(_) = Self::since(&landmark, &probe, timeline)? {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// Compares one later generation with the present one.
    pub fn after(timeline: &mut Timeline, generations: u64) -> Result<Option<Self>, Cutoff> {
        let now = timeline.universe.bare_snapshot();
        let later = timeline.branch(&now, &(&now.generation + generations))?;
        Self::since(&Landmark::new(&timeline.universe.present(), true), &later, timeline)
    }

    fn since(then: &Landmark, now: &Universe, timeline: &Timeline) -> Result<Option<Self>, Cutoff> {
        Ok(timeline
            .runner
            .within(|budget| then.cycle_in(&now.present(), budget))?
            .and_then(Self::of))
    }

    pub fn of(Cycle { period, displacement, until, .. }: Cycle) -> Option<Self> {
        let can_be_factored = odd_part(&period) < 1 << 48;
        (until.is_none() && can_be_factored).then_some(Self { period, displacement })
    }

    pub fn fate(self, timeline: &mut Timeline) -> Result<Fate, Cutoff> {
        let now = timeline.universe.bare_snapshot();
        let least = self.least(timeline, &now)?;
        let first =
            self.after_last_misfit(&timeline.series).unwrap_or(timeline.start.generation.clone());
        let settled = timeline.first_that(first, 0, |timeline, universe| {
            least.holds_from(&universe.bare_snapshot(), timeline)
        })?;

        let population = settled.population();
        let Self { period, displacement } = least.exact(timeline, &now)?;
        let kind = match FateKind::of_cycle(&period, &displacement) {
            // Under B0 an empty grid fills again.
            FateKind::StillLife if population.is_zero() => FateKind::Dies,
            kind => kind,
        };
        let ash = ash_of(&now, &period, timeline)?;
        let objects = ash.as_ref().map(|ash| objects_of(ash, timeline)).transpose()?;
        let is_ship = kind == FateKind::Spaceship;
        Ok(Fate {
            settles_at: Some(settled.generation().clone()),
            period: (kind != FateKind::Dies).then_some(period),
            displacement: is_ship.then_some(displacement),
            population: Some(population),
            census: objects.as_ref().map(|all| ObjectCount::census(all.iter().copied())),
            escaping: match is_ship {
                true => objects.map(|all| Escape::among(all.into_iter())),
                false => Some(Vec::new()),
            },
            bounding_box: settled.bounding_box(),
            core_box: settled.bounding_box().filter(|_| !is_ship),
            ..Fate::of_kind(kind)
        })
    }

    fn holds_from(&self, mark: &Pattern, timeline: &mut Timeline) -> Result<bool, Cutoff> {
        let later = timeline.branch(mark, &(&mark.generation + &self.period))?;
        Ok(later.population() == mark.cells.population()
            && later.cells().snapshot()
                == mark.cells.moved_on(later.topology(), &self.displacement))
    }

    /// The shortest return that the boxes show.
    fn least(&self, timeline: &mut Timeline, now: &Pattern) -> Result<Self, Cutoff> {
        let (landmark, mut displacement) =
            (Landmark::new(&timeline.universe.present(), true), None);
        let period = shortest(self.period.clone(), &[2, odd_part(&self.period)], |period| {
            let later = timeline.branch(now, &(&now.generation + period))?;
            let found = Self::since(&landmark, &later, timeline)?;
            Ok(found.map(|found| displacement = Some(found.displacement)).is_some())
        })?;
        Ok(Self { period, displacement: displacement.unwrap_or(self.displacement.clone()) })
    }

    /// On a torus, a pattern that moves comes back to where it was, or to where it looks the same.
    fn exact(self, timeline: &mut Timeline, now: &Pattern) -> Result<Self, Cutoff> {
        let (topology, Point { x, y }) = (timeline.universe.topology(), &self.displacement);
        let Some(torus) = topology.size().filter(|_| self.displacement != Point::default()) else {
            return Ok(self);
        };
        let laps = |step: &IBig, side: UBig| &side / (&side).gcd(step.unsigned_abs());
        let round = lcm(laps(x, torus.width().into()), laps(y, torus.height().into()));
        // A pattern that is so many copies of one part has so many times that part's cells.
        let copies = now.cells.population().gcd(&round).try_into().unwrap_or(1);
        let suspects = [2, odd_part(&self.period), copies];
        let period = shortest(&self.period * round, &suspects, |period| {
            let later = timeline.branch(now, &(&now.generation + period % &self.period))?;
            let laps = period / &self.period;
            let by = Point::new(x * &laps, y * &laps);
            Ok(later.cells().snapshot().moved_on(topology, &by) == now.cells)
        })?;
        Ok(Self { period, displacement: Point::default() })
    }

    fn after_last_misfit(&self, series: &Series) -> Option<UBig> {
        let strides = &self.period / (&self.period).gcd(UBig::from(SAMPLE_STRIDE));
        let mut pairs = series.samples().skip(strides.try_into().ok()?).zip(series.samples());
        pairs.find(|(earlier, later)| earlier.1 != later.1).map(|(earlier, _)| earlier.0 + 1u8)
    }
}

fn odd_part(number: &UBig) -> u64 {
    (number >> number.trailing_zeros().unwrap_or(0)).try_into().unwrap_or(u64::MAX)
}

/// `None` unless it is made of what would repeat on the plane, and is small enough to be listed.
fn ash_of(now: &Pattern, period: &UBig, timeline: &mut Timeline) -> Result<Option<Ash>, Cutoff> {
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
