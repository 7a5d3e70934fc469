//! The loop of a run: advances, tells its caller, and saves checkpoints.

use std::{
    mem,
    ops::{
        ControlFlow::{self, Break, Continue},
        RangeInclusive,
    },
};

use super::{
    checkpoint::{Checkpoint, CheckpointFile},
    options::RunOptions,
    stamp::Stamp,
};
use crate::{
    analysis::{Finding, StaleWatch},
    base::{Limits, PauseHandle, Stop, UBig},
    error::{Error, Result},
    pattern::Pattern,
    report::Report,
    selection::Decision,
    universe::{TICK, Ticker, Universe, generations_every},
};

/// A long run, which can save checkpoints and go on from one. It ends with the same cells however often
/// it was stopped, paused or killed on the way.
///
/// ```
/// use sparselife::{Pattern, Run, RunOptions};
/// # let folder = tempfile::tempdir()?;
///
/// let mut options = RunOptions::new(5206u32);
/// options.checkpoint = Some(folder.path().join("acorn.mc"));
/// Run::new(Pattern::builtin("acorn")?, &options)?.finish()?;
///
/// // The same pattern and options go on from the file.
/// let resumed = Run::new(Pattern::builtin("acorn")?, &options)?;
/// assert_eq!(resumed.universe().population(), 633u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(derive_more::Debug)]
#[debug("Run({universe:?})")]
pub struct Run {
    pub(super) universe: Universe,
    pub(super) watch: Option<StaleWatch>,
    pub(super) checkpoint: Option<Checkpoint>,
    finding: Option<Finding>,
    /// Of the whole run, with what was done before the checkpoint.
    pub(crate) generations: RangeInclusive<UBig>,
}

/// What a run tells its caller. A break ends the run, as if it were done.
pub(crate) enum RunEvent<'a> {
    /// It has come to a generation that was asked for, or stops here.
    Reached(&'a Run),
    /// About ten times a second, and before each checkpoint.
    Tick(&'a Universe),
    Decided(&'a [Decision]),
}

type OnEvent<'a> = dyn FnMut(RunEvent) -> ControlFlow<()> + 'a;

impl Run {
    /// Starts from the pattern, or from the checkpoint if there is one. That of another run is refused.
    pub fn new(pattern: Pattern, options: &RunOptions) -> Result<Self> {
        Self::with_file(pattern, options, CheckpointFile::check(options)?)
    }

    pub(crate) fn with_file(
        mut pattern: Pattern,
        options: &RunOptions,
        file: Option<CheckpointFile>,
    ) -> Result<Self> {
        let (mut checkpoint, mut watch) = (None, None);
        match file {
            Some(file) => {
                let opened;
                (opened, pattern, watch) = Checkpoint::open(file, pattern, options)?;
                checkpoint = Some(opened);
            }
            None => Stamp::remove_from(&mut pattern.notes),
        }
        let first = checkpoint.as_ref().map_or(&pattern.generation, |at| &at.run.start).clone();
        let generations = first.clone()..=options.end_from(&first)?;
        let mut universe = Universe::with_settings(pattern, options.settings)?;
        universe.set_limits(options.limits.clone());
        let watch = watch.or_else(|| options.until_stale.then(|| StaleWatch::new(&universe)));
        Ok(Self { universe, watch, checkpoint, finding: None, generations })
    }

    /// Advances to the end, and saves the checkpoint there, or where a limit stops it. After a stop or a
    /// pause it can be called again.
    pub fn finish(&mut self) -> Result<()> {
        let outcome = self.advance(None, &mut |_| Continue(()));
        let is_a_limit =
            |error: &Error| error.stopped_by().is_some_and(|stop| stop != Stop::Paused);
        if outcome.as_ref().err().is_none_or(is_a_limit) {
            self.save_checkpoint()?;
        }
        outcome
    }

    /// The present generation.
    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    /// Why it ended early, with [`RunOptions::until_stale`].
    pub fn finding(&self) -> Option<&Finding> {
        self.finding.as_ref()
    }

    /// The present generation's facts, with the finding.
    pub fn report(&self) -> Report {
        Report::new(&self.universe, self.finding())
    }

    /// As [`Universe::pause_handle`].
    pub fn pause_handle(&mut self) -> PauseHandle {
        self.universe.pause_handle()
    }

    /// As [`Universe::set_limits`].
    pub fn set_limits(&mut self, limits: Limits) {
        self.universe.set_limits(limits);
    }

    pub(crate) fn is_resumed(&self) -> bool {
        self.checkpoint.as_ref().is_some_and(Checkpoint::can_be_resumed)
    }

    /// Tells of the start and `every` so many generations too, just as an unbroken run would.
    pub(crate) fn advance(&mut self, every: Option<&UBig>, tell: &mut OnEvent) -> Result<()> {
        let (first, end) = self.generations.clone().into_inner();
        let next = every.map_or(end.clone(), |every| {
            (self.universe.generation() - &first + every - 1u8) / every * every + first
        });
        let tick = self.checkpoint.as_ref().map_or(TICK, |at| at.interval.min(TICK));
        let (mut ticker, mut told) = (Ticker::new(self.universe.limits.clone(), tick), None);
        for generation in
            generations_every(&next.min(end.clone()), every.unwrap_or(&UBig::ONE), Some(&end))
        {
            let outcome = self.reach(&generation, told.is_some(), &mut ticker, tell);
            if let (Err(error), Some(watch)) = (&outcome, &self.watch)
                && error.stopped_by() != Some(Stop::Paused)
            {
                watch.retreat(&mut self.universe, &ticker.limits);
            }
            let now = Some(self.universe.generation().clone());
            let is_unwanted =
                mem::replace(&mut told, now) != told && tell(RunEvent::Reached(self)).is_break();
            match outcome {
                Err(error) => {
                    return Err(error
                        .stopped_by()
                        .map_or(error, |stop| Error::stopped(stop, &self.universe)));
                }
                Ok(flow) if flow.is_break() || is_unwanted => break,
                Ok(_) => {}
            }
        }
        Ok(())
    }

    /// The first generation is tried before any limit is looked at, since it may need no step.
    fn reach(
        &mut self,
        end: &UBig,
        mut may_stop: bool,
        ticker: &mut Ticker,
        tell: &mut OnEvent,
    ) -> Result<ControlFlow<()>> {
        let stopped = |stop| Error::stop(stop, "");
        loop {
            if mem::replace(&mut may_stop, true)
                && ticker.is_due(&self.universe).map_err(stopped)?
            {
                // The caller's rows go first, so that none is missing after a kill.
                if tell(RunEvent::Tick(&self.universe)).is_break() {
                    return Ok(Break(()));
                } else if self.checkpoint.as_ref().is_some_and(Checkpoint::is_due) {
                    self.save_checkpoint()?;
                }
                ticker.restart();
            }
            let outcome = ticker.until_the_tick(&mut self.universe, |universe, budget| {
                match &mut self.watch {
                    Some(watch) => watch.reach(universe, end, budget),
                    None => universe.reach(end, budget).map(|()| None),
                }
            });
            _ = tell(RunEvent::Decided(&self.universe.take_decisions()));
            if let Some(finding) = outcome.map_err(stopped)? {
                self.finding = finding;
                return Ok(self.finding.as_ref().map_or(Continue(()), |_| Break(())));
            }
        }
    }

    fn save_checkpoint(&mut self) -> Result<()> {
        match self.checkpoint.as_mut().filter(|at| !at.has(self.universe.generation())) {
            Some(checkpoint) => checkpoint.save(self.universe.snapshot(), self.watch.as_ref()),
            None => Ok(()),
        }
    }
}
