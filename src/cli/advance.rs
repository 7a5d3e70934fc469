//! How far and how to advance, and the loop that does it. `run` and `bbox` share both.

use std::time::{Duration, Instant};

use clap::Args;
use sparselife::{Pattern, StaleWatch, Stop, UBig, Universe};

use super::{
    console,
    failure::Failure,
    machine::{Engine, Memory},
    progress::Progress,
    quantity,
    record::Record,
    report::Report,
    span::Span,
};

/// How often a long run comes up to move the progress bar and to print its rows.
const TICK: Duration = Duration::from_millis(100);

const STALE_LIMIT: u32 = 1_000_000;

#[derive(Args)]
#[command(next_help_heading = "Advancing")]
pub struct Advance {
    #[command(flatten)]
    span: Span,

    /// Stop when a step changes no cell, or the pattern is seen to repeat; -g is then the upper
    /// limit, 1,000,000 by default
    #[arg(long)]
    until_stale: bool,

    /// Report at the start, each K generations, and at the end
    #[arg(long, value_name = "K", value_parser = quantity::positive_count, allow_hyphen_values = true)]
    every: Option<UBig>,

    #[command(flatten)]
    engine: Engine,

    /// Say which engine is chosen, and why
    #[arg(short, long)]
    verbose: bool,
}

/// A run that is over.
pub struct Ended {
    pub universe: Universe,
    /// Why it stopped short or could not be reported, if so.
    pub outcome: Result<(), Failure>,
}

impl Advance {
    pub fn memory(&self) -> &Memory {
        &self.engine.machine.memory
    }

    pub fn has_an_end(&self) -> bool {
        self.span.is_given() || self.until_stale
    }

    pub fn reports_on_the_way(&self) -> bool {
        self.every.is_some()
    }

    /// Fails only before the first step. Later trouble is in [`Ended`], beside cells worth saving.
    pub fn run(&self, pattern: Pattern, report: &mut Report) -> Result<Ended, Failure> {
        let start = pattern.generation();
        let usual_end = || start + if self.until_stale { STALE_LIMIT } else { 0 };
        let end = self.span.end(start)?.unwrap_or_else(usual_end);
        let settings = self.engine.settings();
        let mut universe = Universe::with_settings(pattern, settings)?;

        if let Some(engine) = settings.engine.filter(|_| self.verbose) {
            console::note(format_args!("chose {engine}, as --engine asks"));
        }
        if self.reports_on_the_way() {
            report.expect_rows_up_to(&end);
        }
        let stop = self.drive(&mut universe, &end, report);
        let outcome = report.finish().and_then(|()| Failure::check(&stop, &universe));
        Ok(Ended { universe, outcome })
    }

    fn drive(&self, universe: &mut Universe, end: &UBig, report: &mut Report) -> Stop {
        let started = Instant::now();
        let mut progress = Progress::new(universe.generation(), end);
        let mut watch = self.until_stale.then(|| StaleWatch::new(universe));
        let mut limits = self.engine.machine.limits();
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
