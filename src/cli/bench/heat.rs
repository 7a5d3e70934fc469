//! Times the engines on one pattern, and checks them against each other.

use std::time::{Duration, Instant};

use sparselife::{Pattern, Stop, UBig, Universe, UniverseError};

use super::heap;
use crate::cli::machine::{EngineChoice, Machine};

/// One short run would measure noise, so the fastest counts of those that begin within this time.
const TIME_FOR_REPEATS: Duration = Duration::from_millis(200);
const MOST_RUNS: usize = 5;

/// A step of `cells` cannot be broken off, and takes about so many times as long as loading it.
const LOADS_PER_STEP_OF_CELLS: u32 = 3;

pub struct Heat<'a> {
    pub start: &'a Pattern,
    pub machine: &'a Machine,
    pub timeout: Duration,
}

/// How one engine did.
pub struct Timing {
    pub engine: EngineChoice,
    pub stop: Stop,
    /// As far as it came.
    pub result: Pattern,
    pub time: Duration,
    pub peak_bytes: u64,
    /// Whether another engine has the same cells there. `None` if none came so far, or it took no step.
    pub agrees: Option<bool>,
}

impl Heat<'_> {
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
            if best.stop != Stop::Reached || began.elapsed() > TIME_FOR_REPEATS {
                break;
            }
            let next = self.run_once(engine, end)?;
            if next.stop == Stop::Reached && next.time < best.time {
                best = next;
            }
        }
        Ok(best)
    }

    fn run_once(&self, engine: EngineChoice, end: &UBig) -> Result<Timing, UniverseError> {
        let mut universe =
            Universe::with_settings(self.start.clone(), self.machine.settings(engine))?;
        let (mut limits, mut stop) = (self.machine.limits(), Stop::Reached);
        let loads = if engine == EngineChoice::Cells { LOADS_PER_STEP_OF_CELLS } else { 1 };
        let began = Instant::now();
        limits.deadline = began.checked_add(self.timeout);
        limits.load_deadline = began.checked_add(self.timeout / loads);
        let peak_bytes = heap::peak_of(|| stop = universe.advance_to(end, &limits));
        let time = began.elapsed();
        Ok(Timing { engine, stop, result: universe.snapshot(), time, peak_bytes, agrees: None })
    }

    /// Compares the cells with those of each engine that ended at the same generation. If there is
    /// none, the one that came furthest is run again to there.
    fn check(&self, own: &Timing, all: &[Timing]) -> Result<Option<bool>, UniverseError> {
        let generation = own.result.generation();
        if own.stop != Stop::Reached && generation == self.start.generation() {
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
    use sparselife::Builtin;

    use super::*;

    #[test]
    fn one_wrong_cell_is_found_whether_the_engine_finished_or_not() {
        let defaults = Machine::augment_args(Command::new("test")).get_matches_from(["test"]);
        let machine = &Machine::from_arg_matches(&defaults).unwrap();
        let glider = Builtin::find("glider").unwrap().pattern();
        let far_block = Builtin::find("block").unwrap().pattern().cells().collect::<Vec<_>>();
        let far_block =
            far_block.iter().map(|cell| sparselife::Point::new(&cell.x + 99, cell.y.clone()));
        let [right, wrong] =
            [glider.cells().collect::<Vec<_>>(), glider.cells().chain(far_block).collect()]
                .map(|cells| Pattern::from_cells(cells).unwrap());
        let run = |start, engine, end: u8| {
            Heat { start, machine, timeout: Duration::MAX }.run_once(engine, &end.into()).unwrap()
        };

        let (heat, all) = (
            Heat { start: &right, machine, timeout: Duration::MAX },
            [run(&right, EngineChoice::Auto, 20)],
        );
        for (end, verdicts) in
            [(20, [Some(true), Some(false)]), (7, [Some(true), Some(false)]), (21, [None, None])]
        {
            let check = |start| heat.check(&run(start, EngineChoice::Tiles, end), &all).unwrap();
            assert_eq!([&right, &wrong].map(check), verdicts);
        }
    }
}
