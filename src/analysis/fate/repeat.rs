//! The fate of a pattern that repeats as a whole. Only its census needs a list of cells, so any size will do.

use dashu_int::ops::{Gcd, UnsignedAbs};

use super::{
    answer::{Cutoff, Escape, Fate, FateKind, ObjectCount},
    census,
    series::{SAMPLE_STRIDE, Series},
    timeline::Timeline,
};
use crate::{
    analysis::period::{lcm, shortest},
    base::{IBig, Point, UBig},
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
        let settled = least.first_to_come_again(first, timeline)?;

        let population = settled.population();
        let Self { period, displacement } = least.exact(timeline, &now)?;
        let kind = match FateKind::of_cycle(&period, &displacement) {
            // Under B0 an empty grid fills again.
            FateKind::StillLife if population.is_zero() => FateKind::Dies,
            _ if population.is_zero() && now.dynamics().alternates() => FateKind::Dies,
            kind => kind,
        };
        let objects = census::of_a_repeat(&now, &period, &displacement, timeline)?;
        let is_ship = kind == FateKind::Spaceship;
        Ok(Fate {
            settles_at: Some(settled.generation().clone()),
            period: (kind != FateKind::Dies).then_some(period),
            displacement: is_ship.then_some(displacement),
            population: Some(population),
            census: objects.as_ref().ok().map(|all| ObjectCount::census(all.iter())),
            omissions: objects.as_ref().err().copied().into_iter().collect(),
            escaping: match is_ship {
                true => objects.ok().map(|all| Escape::among(all.iter())),
                false => Some(Vec::new()),
            },
            bounding_box: settled.bounding_box(),
            core_box: settled.bounding_box().filter(|_| !is_ship),
            ..Fate::of_kind(kind)
        })
    }

    /// No generation before `first` does. Two runs go on a period apart, in ever longer steps, and then bisect.
    fn first_to_come_again(
        &self,
        first: UBig,
        timeline: &mut Timeline,
    ) -> Result<Universe, Cutoff> {
        let mut early = timeline.branch(&timeline.last_mark_by(&first), &first)?;
        let mut late = timeline.branch(&early.bare_snapshot(), &(&first + &self.period))?;
        let (mut last, mut step, mut unsettled) = (timeline.now().clone(), UBig::ONE, None);
        loop {
            let pair = [&early, &late].map(Universe::bare_snapshot);
            if early.population() != late.population()
                || pair[1].cells != pair[0].cells.moved_on(late.topology(), &self.displacement)
            {
                (unsettled, step) = (Some(pair), step * 4u8);
            } else if let Some(pair) = &unsettled {
                last = early.generation().clone();
                early.rewind(&pair[0]);
                late.rewind(&pair[1]);
            } else {
                return Ok(early);
            }
            let left = &last - early.generation();
            let next = early.generation() + (&left / 2u8).clamp(UBig::ONE, step.clone());
            timeline.runner.reach(&mut early, &next)?;
            if next == last {
                return Ok(early);
            }
            if next > *late.generation() {
                late.rewind(&early.bare_snapshot());
            }
            timeline.runner.reach(&mut late, &(next + &self.period))?;
        }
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
