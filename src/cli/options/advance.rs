//! The options of a run, which `run` and `bbox` share.

use std::{
    ops::ControlFlow,
    path::{Path, PathBuf},
    time::Duration,
};

use clap::Args;

use super::{
    engine::{EngineOptions, Timeout},
    pattern::{PatternOptions, while_reading},
    quantity,
    span::SpanOptions,
    style::Style,
};
use crate::{
    Condition, Error, Run, RunOptions, Stop, UBig,
    cli::output::{Invocation, LazyInvocation, Progress, RowLayout, RowPrinter, console, last_of},
    error::Result,
    run::{CheckpointFile, Closed, Destination, Resumable, RunEvent},
    search::RowFormat,
    signals,
};

#[derive(Args)]
#[command(next_help_heading = "Advancing")]
pub struct AdvanceOptions {
    #[command(flatten)]
    span: SpanOptions,

    /// Stop when a step changes no cell, or the pattern is seen to repeat; -g is then the upper
    /// limit, 1,000,000 by default
    #[arg(long)]
    until_stale: bool,

    /// Stop at the first generation where this holds: `contact`, or a column of --csv compared with an
    /// integer, as in 'width>1000'; twice means either; -g is then the upper limit
    #[arg(long, value_name = "COND")]
    until: Vec<Condition>,

    /// Also report the box of every cell that lives in any generation of the run
    #[arg(long)]
    envelope: bool,

    /// Also report the bounding box without the ships that have escaped
    #[arg(long)]
    core: bool,

    /// Report at the start, each K generations, and at the end
    #[arg(long, value_name = "K", value_parser = quantity::positive_count, allow_hyphen_values = true)]
    pub every: Option<UBig>,

    #[command(flatten)]
    pub engine: EngineOptions,

    /// Say which engine is chosen, and why
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten, next_help_heading = "Long runs")]
    timeout: Timeout,
    /// Save the run to this pattern file on a timer and when it stops; the same command goes on from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// The time between checkpoints, as in 10s or 5m [default: 60s]
    #[arg(long, value_name = "TIME", value_parser = quantity::duration, requires = "checkpoint")]
    #[arg(allow_hyphen_values = true)]
    checkpoint_every: Option<Duration>,
}

impl AdvanceOptions {
    pub fn has_an_end(&self) -> bool {
        self.span.is_given() || self.until_stale || !self.until.is_empty()
    }

    pub fn run(
        &self,
        source: &PatternOptions,
        style: &Style,
        destination: Option<&Destination>,
        is_timed: bool,
        invocation: LazyInvocation,
    ) -> Result<()> {
        let options = self.for_the_library(source);
        let mut run = self.start(source, &options)?;
        let (first, end) = (run.first.clone(), run.end.clone());
        let layout = match (style.row_format(), &self.every) {
            _ if destination.is_some_and(|at| at.file.is_none()) => RowLayout::Silent,
            (Some(RowFormat::Json), _) => RowLayout::Json,
            (Some(_), _) => RowLayout::Csv,
            (None, Some(_)) => RowLayout::Table {
                generation_width: end.as_ref().unwrap_or(&first).to_string().len(),
            },
            (None, None) => RowLayout::Text,
        };
        let mut rows = RowPrinter::new(layout, is_timed, &options);
        let mut progress = end
            .as_ref()
            .map_or_else(|| Progress::open_ended(&first), |end| Progress::new(&first, end));
        progress = progress.resumed_at(run.universe().generation());
        signals::defer();
        let outcome = run.advance(self.every.as_ref(), &mut |event| {
            match event {
                RunEvent::Reached(run) => rows.add(run),
                RunEvent::Tick(universe) => {
                    progress.show(universe);
                    progress.hidden(|| rows.printer.flush(&options.limits));
                }
                RunEvent::Decided(decisions @ [_, ..]) if self.verbose => {
                    progress.hidden(|| decisions.iter().for_each(console::note))
                }
                RunEvent::Decided(_) => {}
            }
            // With a result to save, the run goes on though nobody reads the rows.
            let is_pointless = rows.printer.has_failed() && destination.is_none();
            if is_pointless { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        drop(progress);
        rows.printer.flush(&options.limits);

        let stop = outcome.as_ref().err().and_then(Error::stopped_by);
        let endings = if outcome.is_ok() { rows.endings(&run) } else { Vec::new() };
        let Closed { errors, warnings, resumable } =
            run.close(outcome.err(), source.file(), destination);
        destination.inspect(|destination| console::warnings(destination.name(), &warnings));
        last_of(errors.into_iter().chain(rows.finish(&endings))).map_err(|error| match resumable {
            Some(Resumable::File(path))
                if self.envelope || self.until.iter().any(Condition::is_contact) =>
            {
                let rest =
                    "but only with --checkpoint FILE can --envelope or --until contact be resumed";
                error.with_note(format!("the cells are in {}, {rest}", path.display()))
            }
            Some(from) => error.with_note(self.advice(invocation(), from, stop, end.as_ref())),
            None if stop.is_some() && destination.is_none() && self.checkpoint.is_none() => error
                .with_note("nothing was saved; with --checkpoint FILE a run can be resumed".into()),
            None => error,
        })
    }

    fn for_the_library(&self, source: &PatternOptions) -> RunOptions {
        let (generations, end) = (self.span.generations.clone(), self.span.to_generation.clone());
        let usual = RunOptions::as_far_as(generations, end, self.until.clone(), self.until_stale);
        RunOptions {
            envelope: self.envelope,
            core: self.core,
            checkpoint: self.checkpoint.clone(),
            checkpoint_every: self.checkpoint_every.unwrap_or(usual.checkpoint_every),
            settings: self.engine.settings(),
            limits: self.timeout.limits(&self.engine.machine),
            input: source.file().map(Path::to_owned),
            ..usual
        }
    }

    fn start(&self, source: &PatternOptions, options: &RunOptions) -> Result<Run> {
        let file = CheckpointFile::check(options)?;
        let pattern = source.load_to_run(&self.engine, &options.limits)?;
        let (path, deadline) = (self.checkpoint.as_deref(), options.limits.deadline);
        let start = || Run::with_file(pattern, options, file);
        let run = while_reading(path.unwrap_or(Path::new("")), path.and(deadline), start)?;
        if let Some(path) = path.filter(|_| run.is_resumed()) {
            let generation = run.universe().generation();
            console::note(format_args!(
                "going on from generation {generation} in {}",
                path.display()
            ));
        }
        if let Some(engine) = options.settings.engine.filter(|_| self.verbose) {
            console::note(format_args!("chose {engine}, as --engine asks"));
        }
        Ok(run)
    }

    fn advice(
        &self,
        mut command: Invocation,
        from: Resumable,
        stop: Option<Stop>,
        end: Option<&UBig>,
    ) -> String {
        if let Resumable::File(path) = from {
            // The file has all that these gave.
            let spent = "generations index rule torus bounded plane grid invert seed density checkpoint checkpoint_every";
            command = command.without(spent).with("pattern", path.display());
            if let Some(end) = end {
                command = command.with("to_generation", end);
            }
        }
        if stop == Some(Stop::OutOfRange) {
            command = command.without("engine");
        }
        command.advice((stop == Some(Stop::OutOfMemory)).then_some(self.engine.machine.memory))
    }
}
