//! Looks now and then for something that says what the population and the box will do.
//!
//! That is a survey in which every object repeats, up to the first clash, or else the pattern's fate. The
//! looks fall by the steps taken, so they are the same in every engine unless one is too slow.

use std::time::{Duration, Instant};

use dashu_int::ops::UnsignedAbs;
use itertools::Itertools;

use super::{
    extremes::Extremes,
    law::{LONGEST_LAW, Law, Term, TermPhase},
};
use crate::{
    analysis::{
        fate::{FateFinder, FateKind},
        objects::Effort,
        survey::{ClashSearch, Entry, Horizon, Stream, Survey, Traffic},
    },
    base::{Budget, IBig, Point, Stop, UBig},
    pattern::Pattern,
    selection::Settings,
    universe::Universe,
};

/// The first look waits for a step for so many of the tree's nodes. Each later one waits four times as long.
const NODES_PER_STEP: usize = 256;
const LEAST_WAIT: u64 = 16;

/// A leap counts as no more than so many steps.
const STEPS_PER_LEAP: u64 = 128;

/// A fate is looked for after so many steps, and one for so many nodes, over four times as many generations,
/// or the fewest.
const STEPS_BEFORE_A_FATE: u64 = 64;
const NODES_PER_FATE_STEP: usize = 16;
const FEWEST_GENERATIONS: u64 = 2048;

/// The effort of a look, and what each step since the last law adds to it.
const LEAST_EFFORT: u64 = 1 << 14;
const EFFORT_PER_STEP: u64 = 256;

/// The search for a fate is given up after this, or after as long as the run has taken.
const LEAST_PATIENCE: Duration = Duration::from_secs(1);

/// More cells than these, and some for each step, are surveyed only if their number repeats after this period.
const FEW_CELLS: u64 = 500;
const CELLS_PER_STEP: u64 = 2;
const COMMON_PERIOD: u32 = 120;

const MOST_STREAMS: u64 = 1 << 21;

pub(super) enum Forecast {
    Law(Law),
    /// From this generation on, each is one that came before it.
    RepeatsBy(UBig),
}

pub(super) struct Forecaster {
    /// Where the last long law ended. Growth is proven from where it began.
    base: Pattern,
    settings: Settings,
    /// Since then.
    pub steps: u64,
    next_look: u64,
    /// It has been found, so no later look would say more.
    knows_the_fate: bool,
    began: Instant,
}

impl Forecaster {
    pub fn new(universe: &Universe, settings: Settings) -> Self {
        let base = universe.bare_snapshot();
        let next_look = (base.cells.tree().node_count() / NODES_PER_STEP) as u64;
        Self { base, settings, steps: 0, next_look, knows_the_fate: false, began: Instant::now() }
    }

    pub fn bytes(&self) -> u64 {
        self.base.cells.bytes()
    }

    pub fn count_a_step(&mut self, generations: &UBig) {
        self.steps += u64::try_from(generations).unwrap_or(u64::MAX).min(STEPS_PER_LEAP);
    }

    /// At the end of a law that spared more steps than were taken, the looks start afresh.
    pub fn law_has_ended(&mut self, law: &Law, universe: &Universe) {
        if universe.generation() - &law.first > (4 * self.steps.max(STEPS_BEFORE_A_FATE)).into() {
            *self = Self::new(universe, self.settings);
            self.next_look += LEAST_WAIT;
        }
    }

    /// With so many generations left, which may be too few to pay for a look. Where the run `is_leaping`
    /// without one, a search for a fate is given up sooner.
    pub fn look(
        &mut self,
        universe: &Universe,
        left: Option<UBig>,
        is_leaping: bool,
        budget: &Budget,
    ) -> Result<Option<Forecast>, Stop> {
        let is_within =
            |generations: u64| left.as_ref().is_some_and(|left| *left <= generations.into());
        if self.steps < self.next_look || is_within(2 * self.steps.max(LEAST_WAIT)) {
            return Ok(None);
        }
        let (budget, effort) =
            (&budget.without_pause(), LEAST_EFFORT + EFFORT_PER_STEP * self.steps);
        let generations = FEWEST_GENERATIONS.max(4 * self.steps);
        let of_objects = || match self.may_be_ash(universe, budget)? {
            true => law_of_objects(&universe.bare_snapshot(), effort, budget),
            false => Ok(None),
        };
        let mut forecast = or_none(of_objects())?.map(Forecast::Law);
        let ends =
            |forecast: &Forecast| matches!(forecast, Forecast::Law(Law { last: Some(_), .. }));
        // A ship has a law only from one seam to the next.
        let needs_a_fate =
            forecast.as_ref().is_none_or(|at| ends(at) && universe.topology().has_seams());
        if needs_a_fate
            && self.steps
                >= STEPS_BEFORE_A_FATE
                    .max((self.base.cells.tree().node_count() / NODES_PER_FATE_STEP) as u64)
            && !self.knows_the_fate
            && !is_within(generations)
        {
            let of_fate = or_none(self.of_fate(universe, generations, is_leaping, budget))?;
            self.knows_the_fate = of_fate.is_some();
            forecast = of_fate.or(forecast);
        }
        self.next_look = LEAST_WAIT.max(4 * self.steps);
        Ok(forecast)
    }

    fn may_be_ash(&self, universe: &Universe, budget: &Budget) -> Result<bool, Stop> {
        let population = universe.population();
        if population <= (FEW_CELLS + CELLS_PER_STEP * self.steps).into() {
            return Ok(true);
        }
        let mut probe = universe.restarted(&universe.bare_snapshot());
        probe.reach(&(universe.generation() + COMMON_PERIOD), budget)?;
        Ok(probe.population() == population)
    }

    fn of_fate(
        &self,
        universe: &Universe,
        generations: u64,
        is_leaping: bool,
        budget: &Budget,
    ) -> Result<Option<Forecast>, Stop> {
        let mut finder = fate_finder(&self.base, generations, self.settings, budget);
        let patience = LEAST_PATIENCE.max(self.began.elapsed()) / if is_leaping { 4 } else { 1 };
        finder.limits.deadline =
            finder.limits.deadline.into_iter().chain([Instant::now() + patience]).min();
        let Ok((fate, growth)) = finder.find_with_proof(&self.base) else {
            return Ok(None);
        };
        budget.check()?;
        let (first, period, drift) =
            match (fate.kind, fate.settles_at, fate.period, fate.displacement, growth) {
                (.., Some(proof)) => {
                    let drift = proof
                        .displacements
                        .iter()
                        .map(|by| Extremes::of_cell(Point::new(by.x, by.y)))
                        .reduce(Extremes::joined);
                    (proof.generation, proof.lap.into(), drift.unwrap_or_default())
                }
                (FateKind::Spaceship, Some(first), Some(period), Some(by), _) => {
                    (first, period, Extremes::of_cell(by))
                }
                (
                    FateKind::Dies | FateKind::StillLife | FateKind::Oscillator,
                    Some(first),
                    period,
                    ..,
                ) => {
                    return Ok(Some(Forecast::RepeatsBy(first + period.unwrap_or_default())));
                }
                _ => return Ok(None),
            };
        let Some(period) = usize::try_from(period).ok().filter(|&period| period <= LONGEST_LAW)
        else {
            return Ok(None);
        };
        let term = measure(universe.restarted(&self.base), &first, period, drift, budget)?;
        Ok(term.and_then(|term| Law::new(first, None, vec![term])).map(Forecast::Law))
    }
}

/// It gives up on a pattern that grows much faster than a puffer.
pub(super) fn fate_finder(
    pattern: &Pattern,
    generations: u64,
    settings: Settings,
    budget: &Budget,
) -> FateFinder {
    let mut finder = FateFinder::default();
    finder.max_population = Some(pattern.population() * 4u8 + 32 * generations);
    (finder.generations, finder.limits) = (generations.into(), budget.limits());
    finder.settings = Settings { engine: None, ..settings };
    finder
}

/// A run does without a forecast that the memory is short for.
pub(super) fn or_none<T>(outcome: Result<Option<T>, Stop>) -> Result<Option<T>, Stop> {
    outcome.or_else(|stop| {
        if matches!(stop, Stop::OutOfMemory | Stop::OutOfRange) { Ok(None) } else { Err(stop) }
    })
}

/// No cell moves further in a period than the drift. So an extreme that keeps up with it belongs to a part
/// that moves by just that, for good. `None` while a slower part is still in front, and for a breeder.
fn measure(
    mut probe: Universe,
    first: &UBig,
    period: usize,
    drift: Extremes,
    budget: &Budget,
) -> Result<Option<Term>, Stop> {
    let mut phases: Vec<TermPhase> = Vec::new();
    for time in 0..3 * period {
        probe.reach(&(first + time), budget).and_then(|()| budget.check())?;
        let (population, laps) = (IBig::from(probe.population()), IBig::from(time / period));
        let Some(extremes) = probe.bounding_box().map(Extremes::of) else { return Ok(None) };
        let Some(phase) = phases.get_mut(time % period).filter(|_| time >= period) else {
            phases.push(TermPhase { population, gain: IBig::ZERO, extremes });
            continue;
        };
        if laps.is_one() {
            phase.gain = &population - &phase.population;
        }
        if extremes != phase.extremes.plus(&drift, &laps)
            || population != &phase.population + &phase.gain * laps
        {
            return Ok(None);
        }
    }
    Ok(Some(Term { phases, drift }))
}

/// `None` unless every object repeats, and is sure not to be changed by one of its own velocity.
pub(super) fn traffic_of(
    pattern: &Pattern,
    effort: u64,
    budget: &Budget,
) -> Result<Option<Traffic>, Stop> {
    let survey = Survey::of(pattern, effort, budget)?;
    let entries = (survey.is_sure && !survey.has_active_cells())
        .then(|| survey.into_list(MOST_STREAMS, budget));
    let streams = |entries: Vec<Entry>| entries.iter().filter_map(Entry::stream).cloned().collect();
    Ok(entries.flatten().map(|entries| Traffic::new(streams(entries), pattern.dynamics())))
}

pub(super) fn horizon_of(traffic: &Traffic, effort: u64, budget: &Budget) -> Result<Horizon, Stop> {
    let effort = effort + LEAST_EFFORT * (4 + traffic.streams.len() as u64 / 16);
    Effort::within(budget, |limits| {
        Some(limits.up_to(effort, |effort| ClashSearch::new(traffic).horizon(traffic, effort)))
    })
}

fn law_of_objects(pattern: &Pattern, effort: u64, budget: &Budget) -> Result<Option<Law>, Stop> {
    if !pattern.dynamics().is_void_calm() {
        return Ok(None);
    }
    let Some(mut traffic) = traffic_of(pattern, effort, budget)? else { return Ok(None) };
    // The populations are added up, so no cell may belong to two.
    traffic.overlap_is_a_clash = true;
    let clash = match horizon_of(&traffic, effort, budget)? {
        Horizon::Never => None,
        Horizon::Clash(time) | Horizon::NotBefore(time) => Some(time - 1),
    };
    let edges =
        traffic.roots.iter().filter_map(|convoy| convoy.time_within(pattern.topology.sides()));
    let last = clash.into_iter().chain(edges).min();
    if last.as_ref().is_some_and(|last| *last < IBig::ONE) {
        return Ok(None);
    }
    let key = |stream: &&Stream| (stream.of.period(), stream.of.displacement);
    let streams = Vec::from_iter(traffic.streams.iter().sorted_unstable_by_key(key));
    let terms = streams
        .chunk_by(|a, b| key(a) == key(b))
        .map(|alike| term_of(alike, budget))
        .try_collect()?;
    let last = last.map(|last| &pattern.generation + last.unsigned_abs());
    let mut law = Law::new(pattern.generation.clone(), last, terms);
    law.iter_mut().for_each(|law| {
        law.population_lasts = pattern.topology.torus().is_some() && traffic.roots.len() == 1
    });
    Ok(law)
}

/// The streams have one period and one displacement.
fn term_of(streams: &[&Stream], budget: &Budget) -> Result<Term, Stop> {
    let phase = |time: usize| {
        budget.check()?;
        let boxes = streams.iter().map(|stream| Extremes::of(stream.bounding_box(time)));
        let population = streams.iter().map(|stream| stream.population(time)).sum();
        Ok(TermPhase {
            population,
            gain: IBig::ZERO,
            extremes: boxes.reduce(Extremes::joined).unwrap_or_default(),
        })
    };
    let (of, phases) = (&streams[0].of, (0..streams[0].of.period()).map(phase).try_collect()?);
    Ok(Term { phases, drift: Extremes::of_cell(Point::new(of.displacement.x, of.displacement.y)) })
}
