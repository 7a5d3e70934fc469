//! When to look for which proof.
//!
//! The run is cut into *epochs*, each as long as all since the last event. The end of an epoch is
//! sampled, and the rest is one leap. A sample that hints at ash gets a quick glance, and an epoch ends with
//! a closer look.

use super::{
    answer::{Cutoff, Fate, FateKind, Stopped},
    census::MANY_CELLS,
    far_trend::far_trend,
    growth::{self, Outlook},
    guess::Sightings,
    long_trend::long_trend,
    repeat::Repeat,
    replicator,
    series::{CoarseSeries, MOST_SAMPLES, SAMPLE_STRIDE, Series, Trend, WIDE_STRIDE},
    settled::{self, Look},
    timeline::Timeline,
    tube,
};
use crate::{
    analysis::objects::{Scope, Unsettled},
    base::UBig,
    cycle::{Cycle, CycleFinder, Landmark, LookSpacing},
};

/// On the plane, the ages from which an epoch ends with a look for growth, for ash with a steady
/// population, and for any ash. Few soups live so long, and these looks cost more than a soup.
const GROWTH_AGE: u32 = 1536;
const STEADY_AGE: u32 = 6144;
const ANY_AGE: u32 = 24_576;

/// From this age on, what seems to be a breeder gets a look far ahead.
const FAR_AGE: u64 = 1 << 16;

/// Samples make short leaps, which are slow. So an epoch has fewer of them in a large pattern, and the
/// fewest after an epoch whose population was erratic, as that of a replicator is.
const CELLS_SAMPLED: u64 = 1 << 26;
const FEWEST_SAMPLES: u64 = 16;

/// Up to this age a leap stops for the wide series, unless the population is erratic.
const WIDELY_SAMPLED_AGE: u32 = 1 << 21;

/// In a finite grid, the last look compares single generations, for periods that no stride divides.
const MOST_SINGLE_STEPS: u64 = 1 << 17;

pub(super) struct FateSearch<'a> {
    pub timeline: Timeline<'a>,
    pub stops_at_a_replicator: bool,
    /// From the last event on.
    wide: Series,
    /// Of this epoch.
    coarse: CoarseSeries,
    /// Its landmark is the start of the epoch, which finds long periods.
    finder: Option<CycleFinder>,
    /// A later generation, which finds short ones sooner.
    recent: Option<Landmark>,
    /// Whether the pattern was last seen to fly through a bounded grid, which `auto` jumps over.
    is_between_walls: bool,
    next_glance: UBig,
    /// Up to this generation, a law of this period is known to give no proof.
    unproven: Option<(UBig, u64)>,
    sightings: Sightings,
    /// Once it has been sought.
    far_trend: Option<Option<Trend>>,
    /// The population at the last event. Those cells followed a diagram, so they cost a sample little.
    regular: UBig,
    limit: UBig,
    max_population: Option<&'a UBig>,
}

/// A search goes on while it has `Ok(None)`.
type SearchStep = Result<Option<Fate>, Cutoff>;

impl<'a> FateSearch<'a> {
    pub fn new(timeline: Timeline<'a>, limit: UBig, max_population: Option<&'a UBig>) -> Self {
        let max_population = max_population.filter(|_| timeline.is_endless());
        let (coarse, finder, recent, is_between_walls, next_glance, unproven, sightings) =
            Default::default();
        Self {
            timeline,
            stops_at_a_replicator: false,
            wide: Series::new(WIDE_STRIDE),
            coarse,
            finder,
            recent,
            is_between_walls,
            next_glance,
            unproven,
            sightings,
            far_trend: None,
            regular: UBig::ZERO,
            limit,
            max_population,
        }
    }

    pub fn run(&mut self) -> Fate {
        self.sightings.note(&UBig::ZERO, &self.timeline.start.population());
        let cutoff = loop {
            let length = self.timeline.since_the_last_event().max(SAMPLE_STRIDE.into());
            let end = (self.timeline.now() + length).min(self.limit.clone());
            match self.epoch(&end, end == self.limit) {
                Ok(Some(fate)) => return fate,
                Ok(None) if *self.timeline.now() == self.limit => break Cutoff::Generations,
                Ok(None) => {}
                Err(cutoff) => break cutoff,
            }
        };
        let universe = &self.timeline.universe;
        let stopped = Stopped {
            cutoff,
            generation: universe.generation().clone(),
            population: universe.population(),
            bounding_box: universe.bounding_box(),
        };
        let (mut seen, age) = (std::mem::take(&mut self.sightings), self.timeline.age());
        seen.note(&age, &stopped.population);
        seen.meeting.take_if(|meeting| *meeting < stopped.generation);
        let guess = seen.guess(&age).filter(|_| self.timeline.is_endless());
        Fate { stopped: Some(stopped), guess, ..Fate::of_kind(FateKind::Unknown) }
    }

    fn epoch(&mut self, end: &UBig, is_last: bool) -> SearchStep {
        let (leap, age) = (self.leap(end), self.timeline.since_the_last_event());
        let is_sampled_widely = self.timeline.is_plane()
            && age < WIDELY_SAMPLED_AGE.into()
            && !self.coarse.is_erratic();
        self.coarse = match self.timeline.is_plane() && age >= STEADY_AGE.into() {
            true => CoarseSeries::new(self.timeline.now(), end, &self.timeline.start.population()),
            false => CoarseSeries::default(),
        };
        if !self.timeline.is_plane() || age >= GROWTH_AGE.into() || !leap.is_zero() {
            let Timeline { last_event, universe, .. } = &self.timeline;
            let new = || CycleFinder::new(last_event, LookSpacing::Sampled, &universe.present());
            (self.finder, self.recent) = (self.finder.take().or_else(|| Some(new())), None);
        }
        if !leap.is_zero() {
            let landing = self.timeline.now() + leap;
            while let Some(stop) = self.next_stop(is_sampled_widely).filter(|stop| *stop <= landing)
            {
                if let fate @ Some(_) = self.advance_to(&stop)? {
                    return Ok(fate);
                }
            }
            self.timeline.advance_to(&landing)?;
            self.take_a_landmark();
        }
        while self.timeline.now() + SAMPLE_STRIDE <= *end {
            if let fate @ Some(_) = self.advance_to(&(self.timeline.now() + SAMPLE_STRIDE))? {
                return Ok(fate);
            }
        }
        self.timeline.advance_to(end)?;
        match (self.timeline.is_plane(), is_last) {
            (true, _) => self.look(is_last),
            (false, true) => match self.step_singly()? {
                None => self.look_along_a_tube(Look::blind(u64::MAX)),
                fate => Ok(fate),
            },
            (false, false) if age >= STEADY_AGE.into() && !self.timeline.series.has_risen() => {
                self.look_along_a_tube(Look::blind(0))
            }
            (false, false) => Ok(None),
        }
    }

    fn look_along_a_tube(&mut self, look: Look) -> SearchStep {
        if self.timeline.is_endless() { tube::fate(&mut self.timeline, look) } else { Ok(None) }
    }

    fn next_stop(&self, is_sampled_widely: bool) -> Option<UBig> {
        let past = self.timeline.since_the_last_event() % WIDE_STRIDE;
        let wide = is_sampled_widely.then(|| self.timeline.now() + (WIDE_STRIDE - past));
        self.coarse.next().cloned().into_iter().chain(wide).min()
    }

    /// And takes a sample there.
    fn advance_to(&mut self, generation: &UBig) -> SearchStep {
        self.timeline.advance_to(generation)?;
        let now = self.timeline.universe.present();
        let cycle = self.timeline.runner.within(|budget| {
            let Some(finder) = &mut self.finder else { return Ok(None) };
            let cycle = finder.look(&now, budget)?.inspect(|_| finder.go_on(&now));
            let recent = self.recent.as_ref().filter(|_| cycle.is_none());
            recent.map_or(Ok(cycle), |recent| recent.cycle_in(&now, budget))
        })?;
        let population = now.population;
        let fate = self.sample(&population, cycle)?;
        if fate.is_some() || self.max_population.is_none_or(|most| population <= *most) {
            return Ok(fate);
        }
        let Some(Trend::Rising(period)) =
            self.timeline.series.trend().filter(|_| self.timeline.is_plane())
        else {
            return Err(Cutoff::Population);
        };
        match growth::outlook(&mut self.timeline, period, &self.limit)? {
            Outlook::Proven(fate) => Ok(Some(*fate)),
            _ => Err(Cutoff::Population),
        }
    }

    /// The whole strides before the samples of this epoch.
    fn leap(&self, end: &UBig) -> UBig {
        let strides = (end - self.timeline.now()) / SAMPLE_STRIDE;
        let may_leap = self.timeline.is_plane() || self.is_between_walls;
        if strides <= FEWEST_SAMPLES.into() || !may_leap {
            return UBig::ZERO;
        }
        let population = self.timeline.universe.population().max(self.regular.clone());
        let population = (population - &self.regular).try_into().unwrap_or(u64::MAX);
        let samples = if self.coarse.is_erratic() { 0 } else { CELLS_SAMPLED / population.max(1) };
        let samples = samples.clamp(FEWEST_SAMPLES, MOST_SAMPLES as u64);
        (strides.max(samples.into()) - samples) * SAMPLE_STRIDE
    }

    fn take_a_landmark(&mut self) {
        self.recent = Some(Landmark::new(&self.timeline.universe.present(), true));
        self.is_between_walls = false;
    }

    fn sample(&mut self, population: &UBig, cycle: Option<Cycle>) -> SearchStep {
        self.timeline.series.push(self.timeline.universe.generation(), population);
        if self.timeline.since_the_last_event() % WIDE_STRIDE == 0 {
            self.wide.push(self.timeline.now(), population);
        }
        self.coarse.offer(self.timeline.now(), population);
        self.sightings.note(&self.timeline.age(), population);
        self.is_between_walls = cycle.as_ref().is_some_and(|cycle| cycle.until.is_some());
        if let Some(repeat) = cycle.and_then(Repeat::of) {
            return repeat.fate(&mut self.timeline).map(Some);
        }
        let is_due = |_: &usize| *self.timeline.now() >= self.next_glance;
        let Some(longest_period) = self.timeline.series.common_period().filter(is_due) else {
            return Ok(None);
        };
        let mut wait = (self.timeline.age() / 8u8).max(SAMPLE_STRIDE.into());
        if self.timeline.is_plane() {
            if *population > MANY_CELLS.into()
                && let Some(repeat) = Repeat::after(&mut self.timeline, longest_period as u64)?
            {
                return repeat.fate(&mut self.timeline).map(Some);
            }
            let scope = Scope { longest_period, widest_gap: 16, most_clashes: 0 };
            match settled::fate(&mut self.timeline, Look { scope, steps: 1 << 16 })? {
                Ok(fate) => return Ok(Some(fate)),
                // Something else may come first.
                Err(Unsettled::Clashing(time)) => {
                    self.sightings.meeting = Some(self.timeline.now() + time as u64);
                    wait = self.timeline.age().min((time as u64).into())
                }
                Err(Unsettled::Unknown) => {}
            }
        } else {
            let scope = Scope { longest_period, widest_gap: 16, most_clashes: 0 };
            if let fate @ Some(_) = self.look_along_a_tube(Look { scope, steps: 1 << 16 })? {
                return Ok(fate);
            }
            self.take_a_landmark();
            wait += 2 * longest_period;
        }
        self.next_glance = self.timeline.now() + wait;
        Ok(None)
    }

    fn look(&mut self, is_last: bool) -> SearchStep {
        let [age, since] = [self.timeline.age(), self.timeline.since_the_last_event()]
            .map(|age| u64::try_from(age).unwrap_or(u64::MAX));
        let is_due = |due: u32| is_last || since >= due.into();
        let is_hopeless = self.coarse.is_erratic() || self.timeline.series.has_risen();
        // Each event starts the looks afresh, so each has to be as cheap again.
        let run = if is_last { age } else { since };
        let blind = Look::blind(if self.coarse.is_erratic() { 0 } else { run });
        let mut trend = is_due(GROWTH_AGE).then(|| self.timeline.series.trend()).flatten();
        if self.stops_at_a_replicator
            && trend.is_none()
            && since >= GROWTH_AGE.into()
            && replicator::has_got_away(&mut self.timeline)?
        {
            return Err(Cutoff::Generations);
        }
        if trend.is_none() && !self.coarse.is_erratic() {
            trend = long_trend(&mut self.timeline)?.or_else(|| self.wide.trend());
            if let Some(Trend::Steady(period)) = trend
                && let Some(repeat) = Repeat::after(&mut self.timeline, period)?
            {
                return repeat.fate(&mut self.timeline).map(Some);
            }
        }
        if trend.is_none() && since >= FAR_AGE && self.sightings.is_quadratic(&age.into()) {
            if self.far_trend.is_none() {
                self.far_trend = Some(far_trend(&mut self.timeline)?);
            }
            trend = self.far_trend.flatten();
        }
        self.sightings.period = trend.map(Trend::period);
        let look = match trend {
            Some(Trend::Rising(period)) => match self.look_for_growth(period)? {
                None if is_last => blind,
                fate => return Ok(fate),
            },
            Some(Trend::Steady(period)) if is_due(STEADY_AGE) => Look::for_period(period, run),
            None if is_last || (is_due(ANY_AGE) && !is_hopeless) => blind,
            _ => return Ok(None),
        };
        let outcome = settled::fate(&mut self.timeline, look)?;
        if let Err(Unsettled::Clashing(time)) = outcome {
            self.sightings.meeting = Some(self.timeline.now() + time as u64);
        }
        Ok(outcome.ok())
    }

    fn look_for_growth(&mut self, period: u64) -> SearchStep {
        let now = self.timeline.now();
        if self.unproven.as_ref().is_some_and(|(end, tried)| now <= end && *tried == period) {
            return Ok(None);
        }
        match growth::outlook(&mut self.timeline, period, &self.limit)? {
            Outlook::Proven(fate) => return Ok(Some(*fate)),
            Outlook::Unproven(end) => self.unproven = Some((end, period)),
            Outlook::LawfulUntil(end) => self.leap_to(end)?,
            Outlook::Meeting(end) => {
                self.sightings.meeting = Some(end.clone());
                self.leap_to(end)?
            }
        }
        Ok(None)
    }

    /// The next event, or to the limit.
    fn leap_to(&mut self, event: UBig) -> Result<(), Cutoff> {
        let landing = event.min(self.limit.clone());
        self.timeline.leap_to_an_event(landing)?;
        (self.finder, self.recent) = (None, None);
        self.regular = self.timeline.universe.population();
        match self.max_population {
            Some(most) if self.regular > *most => Err(Cutoff::Population),
            _ => Ok(()),
        }
    }

    fn step_singly(&mut self) -> SearchStep {
        let age = u64::try_from(self.timeline.age()).unwrap_or(u64::MAX);
        let steps = (age / 8 + 128).min(MOST_SINGLE_STEPS);
        let cycle = Repeat::within(&mut self.timeline, steps)?;
        cycle.map(|cycle| cycle.fate(&mut self.timeline)).transpose()
    }
}
