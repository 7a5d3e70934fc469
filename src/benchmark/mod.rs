//! Times the engines, and checks them against each other.

pub(crate) mod workload;

use std::time::{Duration, Instant};

use serde::{Serialize, Serializer};

pub(crate) use self::workload::Workload;
use crate::{
    base::{Limits, Stop, UBig},
    engine::EngineKind,
    pattern::Pattern,
    platform::heap,
    selection::Settings,
    strings::{Digits, json},
    universe::{Universe, UniverseError},
};

/// One short run would measure noise, so the fastest counts of those that begin within this time.
const TIME_FOR_REPEATS: Duration = Duration::from_millis(200);
const MOST_RUNS: usize = 5;

pub struct Comparison<'a> {
    pub start: &'a Pattern,
    /// The engine is that of each timing.
    pub settings: Settings,
    pub memory: u64,
    pub timeout: Duration,
}

/// How one engine did.
pub struct Timing {
    /// `None` for the automatic choice.
    pub engine: Option<EngineKind>,
    /// Why it gave up, if it did.
    pub stop: Option<Stop>,
    /// As far as it came.
    pub result: Pattern,
    pub time: Duration,
    pub peak_bytes: u64,
    /// Whether another engine has the same cells there. `None` if none came so far, or it took no step.
    pub agrees: Option<bool>,
}

impl Comparison<'_> {
    pub fn run(
        &self,
        engines: &[Option<EngineKind>],
        end: &UBig,
    ) -> Result<Vec<Timing>, UniverseError> {
        let timings = engines.iter().map(|&engine| self.fastest_run(engine, end));
        let mut timings = timings.collect::<Result<Vec<_>, _>>()?;
        for index in 0..timings.len() {
            timings[index].agrees = self.check(&timings[index], &timings)?;
        }
        Ok(timings)
    }

    fn fastest_run(&self, engine: Option<EngineKind>, end: &UBig) -> Result<Timing, UniverseError> {
        let began = Instant::now();
        let mut best = self.run_once(engine, end)?;
        for _ in 1..MOST_RUNS {
            if best.stop.is_some() || began.elapsed() > TIME_FOR_REPEATS {
                break;
            }
            let next = self.run_once(engine, end)?;
            if next.stop.is_none() && next.time < best.time {
                best = next;
            }
        }
        Ok(best)
    }

    fn run_once(&self, engine: Option<EngineKind>, end: &UBig) -> Result<Timing, UniverseError> {
        let mut universe =
            Universe::with_settings(self.start.clone(), Settings { engine, ..self.settings })?;
        universe.set_limits(Limits::default().with_memory(self.memory).with_timeout(self.timeout));
        let (began, mut stop) = (Instant::now(), None);
        let peak_bytes = heap::peak_of(|| stop = universe.advance_to(end.clone()).err());
        let time = began.elapsed();
        Ok(Timing { engine, stop, result: universe.snapshot(), time, peak_bytes, agrees: None })
    }

    /// Compares the cells with those of each engine that ended at the same generation. If there is
    /// none, the one that came furthest is run again to there.
    fn check(&self, own: &Timing, all: &[Timing]) -> Result<Option<bool>, UniverseError> {
        let generation = own.result.generation();
        if own.stop.is_some() && generation == self.start.generation() {
            return Ok(None);
        }
        let others = all.iter().filter(|other| other.engine != own.engine);
        let agrees = |other: &Timing| {
            (other.result.generation() == generation).then(|| other.result == own.result)
        };
        if let Some(agrees) = others.clone().filter_map(agrees).min() {
            return Ok(Some(agrees));
        }
        let ahead = others.filter(|other| other.result.generation() > generation);
        match ahead.max_by_key(|other| (other.result.generation(), std::cmp::Reverse(other.time))) {
            Some(witness) => Ok(agrees(&self.run_once(witness.engine, generation)?)),
            None => Ok(None),
        }
    }
}

/// One engine's figures on one pattern.
#[derive(Serialize)]
pub(crate) struct Score<'a> {
    pub pattern: &'a str,
    pub engine: String,
    #[serde(serialize_with = "json::exact")]
    pub generations: UBig,
    pub population: Digits,
    pub seconds: Digits,
    #[serde(serialize_with = "rate")]
    pub generations_per_second: Option<f64>,
    /// Those of a plain array, so that they mean the same for every engine.
    #[serde(serialize_with = "rate")]
    pub cell_updates_per_second: Option<f64>,
    pub peak_memory_bytes: u64,
    pub vector_path: &'static str,
    pub threads: usize,
    pub gave_up: Option<&'static str>,
    pub agrees: Option<bool>,
}

impl<'a> Score<'a> {
    pub fn new(
        name: &'a str,
        Comparison { start, settings, .. }: &Comparison,
        timing: &Timing,
    ) -> Self {
        let (generations, seconds) =
            (timing.result.generation() - start.generation(), timing.time.as_secs_f64());
        let area = |pattern: &Pattern| match pattern.topology().size() {
            Some(grid) => grid.area().into(),
            None => pattern.bounding_box().map_or(UBig::ZERO, |at| at.width() * at.height()),
        };
        let per_second =
            |count: &UBig| Some(count.to_f64().value() / seconds).filter(|rate| rate.is_finite());
        Self {
            pattern: name,
            engine: timing.engine.map_or("auto".to_owned(), |engine| engine.to_string()),
            population: Digits(timing.result.population().to_string()),
            seconds: Digits(format!("{seconds:.6}")),
            generations_per_second: per_second(&generations),
            cell_updates_per_second: per_second(
                &((area(start) + area(&timing.result)) * &generations / 2u8),
            ),
            generations,
            peak_memory_bytes: timing.peak_bytes,
            vector_path: settings.chosen_vector_path().name(),
            threads: settings.wanted_threads(),
            gave_up: timing.stop.map(|stop| match stop {
                Stop::OutOfMemory => "memory",
                Stop::OutOfRange => "range",
                _ => "time",
            }),
            agrees: timing.agrees,
        }
    }
}

fn rate<S: Serializer>(rate: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    rate.map(|rate| Digits(format!("{rate:.5e}"))).serialize(serializer)
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::platform::sync::in_one_schedule;

    #[test]
    fn one_wrong_cell_is_found_whether_the_engine_finished_or_not() {
        in_one_schedule(|| {
            let right = Pattern::builtin("glider").unwrap();
            let wrong =
                right.union(&Pattern::builtin("block").unwrap().shift(99, 0).unwrap()).unwrap();
            let (settings, memory, timeout) = (Settings::default(), 1 << 30, Duration::MAX);
            let of = |start| Comparison { start, settings, memory, timeout };
            let run = |start, engine, end: u8| of(start).run_once(engine, &end.into()).unwrap();
            let (comparison, all) = (of(&right), [run(&right, None, 20)]);
            for (end, verdicts) in [
                (20, [Some(true), Some(false)]),
                (7, [Some(true), Some(false)]),
                (21, [None, None]),
            ] {
                let check = |start| {
                    comparison.check(&run(start, Some(EngineKind::Tiles), end), &all).unwrap()
                };
                assert_eq!([&right, &wrong].map(check), verdicts);
            }
        });
    }
}
