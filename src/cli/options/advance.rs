//! A run from its options to its files, however it ends. `run` and `bbox` share it.

use clap::Args;
use dashu_int::UBig;

use super::{
    engine::{EngineOptions, Memory, Timeout},
    pattern::PatternOptions,
    quantity,
    span::{SpanOptions, stops},
};
use crate::{
    analysis::StaleWatch,
    cli::{
        output::{Failure, Invocation, LazyInvocation, Report, console},
        signals, watchdog,
    },
    limits::{Limits, Stop},
    run::{Checkpoint, CheckpointOptions, Drive, Halt, Output, Outset, Resumable, Stamp, keep},
    universe::Universe,
};

const STALE_LIMIT: u32 = 1_000_000;

#[derive(Args)]
#[command(next_help_heading = "Advancing")]
pub struct AdvanceOptions {
    #[command(flatten)]
    span: SpanOptions,

    /// Stop when a step changes no cell, or the pattern is seen to repeat; -g is then the upper
    /// limit, 1,000,000 by default
    #[arg(long)]
    until_stale: bool,

    /// Report at the start, each K generations, and at the end
    #[arg(long, value_name = "K", value_parser = quantity::positive_count, allow_hyphen_values = true)]
    every: Option<UBig>,

    #[command(flatten)]
    engine: EngineOptions,

    /// Say which engine is chosen, and why
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten, next_help_heading = "Long runs")]
    timeout: Timeout,
    #[command(flatten)]
    checkpoint: CheckpointOptions,
}

impl AdvanceOptions {
    pub fn memory(&self) -> &Memory {
        &self.engine.machine.memory
    }

    pub fn has_an_end(&self) -> bool {
        self.span.is_given() || self.until_stale
    }

    pub fn reports_on_the_way(&self) -> bool {
        self.every.is_some()
    }

    pub fn run(
        &self,
        source: &PatternOptions,
        output: Option<&Output>,
        report: &mut Report,
        invocation: LazyInvocation,
    ) -> Result<(), Failure> {
        let limits = self.timeout.limits(&self.engine.machine);
        let (mut drive, first, end) = self.prepare(source, report, &limits)?;
        let now = drive.universe.generation().clone();
        let rows: Box<dyn Iterator<Item = UBig>> = match &self.every {
            Some(every) => {
                drive.report.expect_rows_up_to(&end);
                // A resumed run has the rows of an unbroken one.
                let next = (&now - &first + every - 1u8) / every * every + first;
                Box::new(stops(&next.min(end.clone()), every, Some(&end)))
            }
            None => Box::new([end.clone()].into_iter()),
        };
        signals::defer();
        let halt = drive.through(rows, &end, &limits).err();
        drive.report.flush(&limits);

        let stop = if let Some(Halt::Stopped(stop)) = halt { Some(stop) } else { None };
        let halted = halt.map_or(Ok(()), |halt| match halt {
            Halt::Stopped(stop) => Err(Failure::stopped(stop, &drive.universe)),
            Halt::Unsaved(failure) => Err(failure),
        });
        let mut outcomes = vec![halted];
        let is_unsaved = output.is_none() && drive.checkpoint.is_none();
        let resumable = keep(drive, source.file(), output, stop.is_some(), &mut outcomes);
        outcomes.push(report.finish());
        Failure::last_of(outcomes).map_err(|failure| match resumable {
            Some(from) => failure.with_note(self.advice(invocation(), from, stop, &end)),
            None if stop.is_some() && is_unsaved => failure
                .with_note("nothing was saved; with --checkpoint FILE a run can be resumed".into()),
            None => failure,
        })
    }

    /// Also gives the first and the last generation of the whole run.
    fn prepare<'a>(
        &self,
        source: &PatternOptions,
        report: &'a mut Report,
        limits: &Limits,
    ) -> Result<(Drive<'a>, UBig, UBig), Failure> {
        let place = self.checkpoint.check(*self.memory())?;
        let mut pattern = source.load_to_run(&self.engine, limits)?;
        let end_from = |start: &UBig| {
            let usual_end = || start + if self.until_stale { STALE_LIMIT } else { 0 };
            Ok(self.span.end(start)?.unwrap_or_else(usual_end))
        };
        let (checkpoint, Outset { pattern, watch }) = match place {
            Some(place) => {
                let path = place.path.clone();
                let open = || place.open(pattern, source.file(), end_from, self.until_stale);
                let (checkpoint, outset) = watchdog::while_reading(&path, limits.deadline, open)?;
                (Some(checkpoint), outset)
            }
            None => {
                Stamp::remove_from(&mut pattern.notes);
                (None, Outset { pattern, watch: None })
            }
        };
        let first =
            checkpoint.as_ref().map_or(pattern.generation(), Checkpoint::first_generation).clone();
        let (end, settings) = (end_from(&first)?, self.engine.settings());
        let universe = Universe::with_settings(pattern, settings)?;
        if let Some(engine) = settings.engine.filter(|_| self.verbose) {
            console::note(format_args!("chose {engine}, as --engine asks"));
        }
        let watch = watch.or_else(|| self.until_stale.then(|| StaleWatch::new(&universe)));
        Ok((Drive { universe, watch, checkpoint, report, is_verbose: self.verbose }, first, end))
    }

    fn advice(
        &self,
        mut command: Invocation,
        from: Resumable,
        stop: Option<Stop>,
        end: &UBig,
    ) -> String {
        if let Resumable::File(path) = from {
            // The file has all that these gave.
            let spent = [
                "generations",
                "index",
                "rule",
                "torus",
                "bounded",
                "plane",
                "seed",
                "density",
                "checkpoint",
                "checkpoint_every",
            ];
            command =
                command.without(&spent).with("pattern", path.display()).with("to_generation", end);
        }
        if stop == Some(Stop::OutOfRange) {
            command = command.without(&["engine"]);
        }
        command.advice((stop == Some(Stop::OutOfMemory)).then_some(*self.memory()))
    }
}
