//! The loop of a run: advances, tells its caller, and saves checkpoints.

use std::{
    mem,
    ops::ControlFlow::{self, Break, Continue},
    time::Duration,
};

use itertools::Either;

use super::{
    checkpoint::{Checkpoint, CheckpointFile, Resumed, Watches},
    options::RunOptions,
    stamp::Stamp,
};
use crate::{
    analysis::{EventOptions, EventWatch, Finding, StaleWatch, Verdict, core_box},
    base::{BoundingBox, Budget, Limits, PauseHandle, Stop, UBig},
    error::{Error, Result},
    pattern::Pattern,
    report::Report,
    selection::Decision,
    universe::{TICK, Ticker, Universe, generations_every},
};

/// After a stop, the time to find the core of the last generation.
const LAST_SURVEY: Duration = Duration::from_millis(500);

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
    pub(super) events: Option<EventWatch>,
    pub(super) keeps_an_envelope: bool,
    pub(super) checkpoint: Option<Checkpoint>,
    has_conditions: bool,
    finds_the_core: bool,
    /// Of the generation that was last reported, unless a limit came first.
    core_box: Option<Option<BoundingBox>>,
    finding: Option<Finding>,
    /// Of the whole run, with what was done before the checkpoint.
    pub(crate) first: UBig,
    pub(crate) end: Option<UBig>,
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
        let start = options.waits_for_contact().then(|| pattern.clone());
        let (checkpoint, Resumed { pattern, watch, envelope }) = match file {
            Some(file) => {
                Checkpoint::open(file, pattern, options).map(|(file, at)| (Some(file), at))?
            }
            None => {
                Stamp::remove_from(&mut pattern.notes);
                (None, Resumed::at_the_start(pattern))
            }
        };
        let first = checkpoint.as_ref().map_or(&pattern.generation, |at| &at.run.start).clone();
        let (end, settings) = (options.end_from(&first)?, options.settings);
        let mut universe = Universe::with_settings(pattern, settings)?;
        universe.set_limits(options.limits.clone());
        let has_conditions = !options.until.is_empty();
        let events = (has_conditions || options.envelope || end.is_none()).then(|| {
            let (conditions, envelope) =
                (options.until.clone(), options.envelope.then_some(envelope));
            EventWatch::new(
                &universe,
                EventOptions { conditions, envelope, start, end: end.clone(), settings },
            )
        });
        Ok(Self {
            watch: watch.or_else(|| options.until_stale.then(|| StaleWatch::new(&universe))),
            universe,
            events,
            keeps_an_envelope: options.envelope,
            checkpoint,
            has_conditions,
            finds_the_core: options.core,
            core_box: None,
            finding: None,
            first,
            end,
        })
    }

    /// Advances to the end, and saves the checkpoint there, or where a limit stops it. After a stop or a
    /// pause it can be called again.
    pub fn finish(&mut self) -> Result<()> {
        let outcome = self.advance(None, &mut |_| Continue(()));
        self.save_after(outcome)
    }

    /// Saves the checkpoint, if an advance has come to the end or to a limit.
    pub(crate) fn save_after(&mut self, outcome: Result<()>) -> Result<()> {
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

    /// What is known of [`RunOptions::until`], if that has conditions.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.events.as_ref().filter(|_| self.has_conditions).map(|events| &events.verdict)
    }

    /// With [`RunOptions::envelope`]: the box of every cell that has lived, from the start to the present.
    ///
    /// ```
    /// # use sparselife::{Pattern, Run, RunOptions};
    /// let mut options = RunOptions::new(15u8);
    /// options.envelope = true;
    /// let mut run = Run::new(Pattern::builtin("pentadecathlon")?, &options)?;
    /// run.finish()?;
    /// let envelope = run.envelope().unwrap();
    /// assert_eq!((envelope.width(), envelope.height()), (16u8.into(), 9u8.into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn envelope(&self) -> Option<BoundingBox> {
        self.events.as_ref()?.envelope()
    }

    /// With [`RunOptions::core`], once it has finished: as [`ObjectFinder::core_box`](crate::ObjectFinder::core_box).
    pub fn core_box(&self) -> Option<&BoundingBox> {
        self.core_box.as_ref()?.as_ref()
    }

    /// Whether the core was found, be it empty.
    pub(crate) fn knows_the_core(&self) -> bool {
        self.core_box.is_some()
    }

    /// The present generation's facts, with all that the options asked for.
    pub fn report(&self) -> Report {
        let mut report = Report::new(&self.universe, self.finding(), self.verdict());
        report.envelope = self.keeps_an_envelope.then(|| self.envelope());
        report.core_box = self.core_box.clone();
        report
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
        let (first, end) = (self.first.clone(), self.end.clone());
        let targets = match every {
            Some(every) => {
                let next =
                    (self.universe.generation() - &first + every - 1u8) / every * every + first;
                let next = end.iter().cloned().fold(next, Ord::min);
                Either::Left(generations_every(&next, every, end.as_ref()).map(Some))
            }
            None => Either::Right([end].into_iter()),
        };
        let tick = self.checkpoint.as_ref().map_or(TICK, |at| at.interval.min(TICK));
        let (mut ticker, mut told) = (Ticker::new(self.universe.limits.clone(), tick), None);
        for target in targets {
            let mut outcome = self.reach(target.as_ref(), told.is_some(), &mut ticker, tell);
            if let (Err(error), Some(watch)) = (&outcome, &self.watch)
                && error.stopped_by() != Some(Stop::Paused)
            {
                watch.retreat(&mut self.universe, &ticker.limits);
            }
            if let Err(stop) = self.find_the_core(outcome.is_err(), &ticker.limits) {
                outcome = outcome.and(Err(Error::stop(stop, "")));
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

    fn find_the_core(&mut self, has_stopped: bool, limits: &Limits) -> Result<(), Stop> {
        self.core_box = None;
        if self.finds_the_core {
            let last = Limits::default().with_memory(limits.memory).with_timeout(LAST_SURVEY);
            let budget = Budget::of(if has_stopped { &last } else { limits });
            self.core_box = Some(core_box(&self.universe.bare_snapshot(), &budget)?);
        }
        Ok(())
    }

    /// The first generation is tried before any limit is looked at, since it may need no step.
    fn reach(
        &mut self,
        target: Option<&UBig>,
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
                let end = || target.expect("an open-ended run watches for events");
                match (&mut self.events, &mut self.watch) {
                    (Some(events), watch) => events.reach(universe, watch.as_mut(), target, budget),
                    (None, Some(watch)) => watch.reach(universe, end(), budget),
                    (None, None) => universe.reach(end(), budget).map(|()| None),
                }
            });
            _ = tell(RunEvent::Decided(&self.universe.take_decisions()));
            if let Some(finding) = outcome.map_err(stopped)? {
                self.finding = finding;
                let has_ended = self.events.as_ref().is_some_and(EventWatch::ends_the_run);
                return Ok(if has_ended || self.finding.is_some() {
                    Break(())
                } else {
                    Continue(())
                });
            }
        }
    }

    fn save_checkpoint(&mut self) -> Result<()> {
        let events = self.events.as_ref().filter(|_| self.keeps_an_envelope);
        let watches = Watches { stale: self.watch.as_ref(), events };
        match self.checkpoint.as_mut().filter(|at| !at.has(self.universe.generation())) {
            Some(checkpoint) => checkpoint.save(self.universe.snapshot(), watches),
            None => Ok(()),
        }
    }
}
