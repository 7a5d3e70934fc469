//! Times the engines on one pattern, and checks them against each other.

use std::time::{Duration, Instant};

use dashu_int::UBig;

use crate::{
    cli::{EngineChoice, Machine},
    limits::Stop,
    pattern::Pattern,
    platform::heap,
    universe::{Universe, UniverseError},
};

/// One short run would measure noise, so the fastest counts of those that begin within this time.
const TIME_FOR_REPEATS: Duration = Duration::from_millis(200);
const MOST_RUNS: usize = 5;

pub struct Comparison<'a> {
    pub start: &'a Pattern,
    pub machine: &'a Machine,
    pub timeout: Duration,
}

/// How one engine did.
pub struct Timing {
    pub engine: EngineChoice,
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
    pub fn run(&self, engines: &[EngineChoice], end: &UBig) -> Result<Vec<Timing>, UniverseError> {
        let timings = engines.iter().map(|&engine| self.fastest_run(engine, end));
        let mut timings = timings.collect::<Result<Vec<_>, _>>()?;
        for index in 0..timings.len() {
            timings[index].agrees = self.check(&timings[index], &timings)?;
        }
        Ok(timings)
    }

    fn fastest_run(&self, engine: EngineChoice, end: &UBig) -> Result<Timing, UniverseError> {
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

    fn run_once(&self, engine: EngineChoice, end: &UBig) -> Result<Timing, UniverseError> {
        let mut universe =
            Universe::with_settings(self.start.clone(), self.machine.settings(engine))?;
        universe.set_limits(self.machine.limits().with_timeout(self.timeout));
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

#[cfg(test)]
mod tests {
    use clap::{Args, Command, FromArgMatches};

    use super::*;
    use crate::platform::sync::in_one_schedule;

    #[test]
    fn one_wrong_cell_is_found_whether_the_engine_finished_or_not() {
        in_one_schedule(|| {
            let defaults = Machine::augment_args(Command::new("test")).get_matches_from(["test"]);
            let machine = &Machine::from_arg_matches(&defaults).unwrap();
            let right = Pattern::builtin("glider").unwrap();
            let wrong =
                right.union(&Pattern::builtin("block").unwrap().shift(99, 0).unwrap()).unwrap();
            let run = |start, engine, end: u8| {
                Comparison { start, machine, timeout: Duration::MAX }
                    .run_once(engine, &end.into())
                    .unwrap()
            };

            let (comparison, all) = (
                Comparison { start: &right, machine, timeout: Duration::MAX },
                [run(&right, EngineChoice::Auto, 20)],
            );
            for (end, verdicts) in [
                (20, [Some(true), Some(false)]),
                (7, [Some(true), Some(false)]),
                (21, [None, None]),
            ] {
                let check =
                    |start| comparison.check(&run(start, EngineChoice::Tiles, end), &all).unwrap();
                assert_eq!([&right, &wrong].map(check), verdicts);
            }
        });
    }
}
