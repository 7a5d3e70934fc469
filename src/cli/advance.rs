//! How far and how to advance, and the loop that does it. `run` and `bbox` share both.

use std::{
    num::NonZeroUsize,
    time::{Duration, Instant},
};

use clap::{
    Args, ValueEnum,
    builder::{PossibleValuesParser, TypedValueParser},
};
use sparselife::{
    EngineKind, Limits, Pattern, Settings, StaleWatch, Stop, UBig, Universe, VectorPath,
};

use super::{
    console, failure::Failure, progress::Progress, quantity, record::Record, report::Report,
};

/// How often a long run comes up to move the progress bar and to print its rows.
const TICK: Duration = Duration::from_millis(100);

const STALE_LIMIT: u32 = 1_000_000;

#[derive(Args)]
#[command(next_help_heading = "Advancing")]
pub struct Advance {
    /// Generations to advance, counted from the pattern's own: 1000, 1_000, 1e6, 2^20
    #[arg(short, long, value_name = "N", value_parser = quantity::count, allow_hyphen_values = true)]
    generations: Option<UBig>,

    /// Advance up to this absolute generation, to resume a saved run
    #[arg(long, value_name = "N", value_parser = quantity::count, allow_hyphen_values = true)]
    #[arg(conflicts_with = "generations")]
    to_generation: Option<UBig>,

    /// Stop when a step changes no cell, or the pattern is seen to repeat; -g is then the upper
    /// limit, 1,000,000 by default
    #[arg(long)]
    until_stale: bool,

    /// Report at the start, each K generations, and at the end
    #[arg(long, value_name = "K", value_parser = quantity::positive_count, allow_hyphen_values = true)]
    every: Option<UBig>,

    /// Every engine gives the same cells; only auto jumps ahead when the pattern repeats
    #[arg(long, value_enum, default_value_t)]
    engine: EngineChoice,

    /// The kernel's instruction set [default: the fastest that the CPU has]
    #[arg(long, value_name = "PATH", value_parser = vector_paths(), hide_short_help = true)]
    vector_path: Option<VectorPath>,

    /// The most threads to use; the result never depends on it [default: all cores]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    threads: Option<NonZeroUsize>,

    /// Stop when the engine needs more, as in 500M or 4G [default: 3/4 of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = quantity::memory)]
    max_memory: Option<u64>,

    /// Say which engine is chosen, and why
    #[arg(short, long)]
    verbose: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum EngineChoice {
    #[default]
    Auto,
    Cells,
    Tiles,
    Hashlife,
}

fn vector_paths() -> impl TypedValueParser<Value = VectorPath> {
    let names = PossibleValuesParser::new(VectorPath::ALL.iter().map(|path| path.name()));
    names.try_map(|name| {
        VectorPath::available().find(|path| path.name() == name).ok_or("this CPU cannot run it")
    })
}

/// A run that is over.
pub struct Ended {
    pub universe: Universe,
    /// Why it stopped short or could not be reported, if so.
    pub outcome: Result<(), Failure>,
}

impl Advance {
    pub fn has_an_end(&self) -> bool {
        self.generations.is_some() || self.to_generation.is_some() || self.until_stale
    }

    pub fn reports_on_the_way(&self) -> bool {
        self.every.is_some()
    }

    /// Fails only before the first step. Later trouble is in [`Ended`], beside cells worth saving.
    pub fn run(&self, pattern: Pattern, report: &mut Report) -> Result<Ended, Failure> {
        let end = self.end(pattern.generation())?;
        let mut settings = Settings::default();
        settings.vector_path = self.vector_path;
        settings.threads = self.threads;
        settings.engine = match self.engine {
            EngineChoice::Auto => None,
            EngineChoice::Cells => Some(EngineKind::Cells),
            EngineChoice::Tiles => Some(EngineKind::Tiles),
            EngineChoice::Hashlife => Some(EngineKind::HashLife),
        };
        let universe = Universe::with_settings(pattern, settings);
        let mut universe = universe.map_err(|error| Failure::Usage(error.to_string()))?;

        if let Some(engine) = settings.engine.filter(|_| self.verbose) {
            console::note(format_args!("chose {engine}, as --engine asks"));
        }
        if self.reports_on_the_way() {
            report.expect_rows_up_to(&end);
        }
        let stop = self.drive(&mut universe, &end, report);
        let outcome = report.finish().and_then(|()| check(&stop, &universe));
        Ok(Ended { universe, outcome })
    }

    fn end(&self, start: &UBig) -> Result<UBig, Failure> {
        match (&self.to_generation, &self.generations) {
            (Some(end), _) if end < start => Err(Failure::Usage(format!(
                "--to-generation {end} is in the past: the pattern is at generation {start}"
            ))),
            (Some(end), _) => Ok(end.clone()),
            (None, Some(generations)) => Ok(start + generations),
            (None, None) => Ok(start + if self.until_stale { STALE_LIMIT } else { 0 }),
        }
    }

    fn drive(&self, universe: &mut Universe, end: &UBig, report: &mut Report) -> Stop {
        let started = Instant::now();
        let mut progress = Progress::new(universe.generation(), end);
        let mut watch = self.until_stale.then(|| StaleWatch::new(universe));
        let mut limits = Limits::default();
        limits.memory = self.max_memory.unwrap_or(limits.memory);
        limits.deadline = Some(started + TICK);

        let mut next_row =
            if self.reports_on_the_way() { universe.generation() } else { end }.clone();
        let mut last_row = None;
        loop {
            let stop = match &mut watch {
                Some(watch) => watch.advance_to(universe, &next_row, &limits),
                None => universe.advance_to(&next_row, &limits),
            };
            let decisions = universe.take_decisions();
            if self.verbose && !decisions.is_empty() {
                progress.hidden(|| decisions.iter().for_each(console::note));
            }
            let is_over = match stop {
                Stop::Reached => next_row == *end,
                Stop::Deadline => false,
                _ => true,
            };
            if stop != Stop::Deadline && last_row.as_ref() != Some(universe.generation()) {
                report.add(&Record { universe, stop: &stop, elapsed: started.elapsed() });
                last_row = Some(universe.generation().clone());
            }
            if is_over || report.is_pointless() {
                return stop;
            }
            if let (Stop::Reached, Some(every)) = (&stop, &self.every) {
                next_row = (next_row + every).min(end.clone());
            }
            if limits.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                progress.show(universe);
                progress.hidden(|| report.flush());
                limits.deadline = Some(Instant::now() + TICK);
            }
        }
    }
}

fn check(stop: &Stop, universe: &Universe) -> Result<(), Failure> {
    let cause = match stop {
        Stop::OutOfMemory => "needs more memory than --max-memory allows",
        Stop::OutOfRange => {
            "cannot follow cells more than 4e18 from the pattern's middle; hashlife can"
        }
        _ => return Ok(()),
    };
    let (generation, engine) = (universe.generation(), universe.engine());
    Err(Failure::Limit(format!("stopped at generation {generation}: the {engine} engine {cause}")))
}
