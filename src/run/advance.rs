//! The loop of `run` and `bbox`: advances, reports rows, moves the progress bar and saves checkpoints.

use std::{ops::ControlFlow, time::Instant};

use dashu_int::UBig;

use super::checkpoint::Checkpoint;
use crate::{
    analysis::{Finding, StaleWatch},
    cli::{Failure, Progress, Report, output::console},
    limits::{Limits, Stop},
    report::Record,
    universe::{TICK, Ticker, Universe},
};

pub struct Drive<'a> {
    pub universe: Universe,
    pub watch: Option<StaleWatch>,
    pub checkpoint: Option<Checkpoint>,
    pub report: &'a mut Report,
    pub is_verbose: bool,
}

/// Why a run ended short.
pub enum Halt {
    Stopped(Stop),
    /// A checkpoint could not be written.
    Unsaved(Failure),
}

impl Drive<'_> {
    /// Reports each of the generations, which end with `end`, or else the one where it stops.
    pub fn through(
        &mut self,
        rows: impl Iterator<Item = UBig>,
        end: &UBig,
        limits: &Limits,
    ) -> Result<(), Halt> {
        let (started, mut last_row) = (Instant::now(), None);
        let tick =
            self.checkpoint.as_ref().map_or(TICK, |checkpoint| checkpoint.interval().min(TICK));
        let mut ticker = Ticker::new(limits.clone(), tick);
        let now = self.universe.generation();
        let first = self.checkpoint.as_ref().map_or(now, Checkpoint::first_generation);
        let mut progress = Progress::new(first, end).resumed_at(now);
        for row in rows {
            let outcome = self.reach(&row, last_row.is_some(), &mut ticker, &mut progress);
            if let (Err(_), Some(watch)) = (&outcome, &self.watch) {
                watch.retreat(&mut self.universe, limits);
            }
            let (universe, finding) =
                (&self.universe, outcome.as_ref().ok().and_then(Option::as_ref));
            if last_row.as_ref() != Some(universe.generation()) {
                self.report.add(&Record { universe, finding, elapsed: started.elapsed() });
                last_row = Some(universe.generation().clone());
            }
            if outcome?.is_some() || self.report.is_pointless() {
                break;
            }
        }
        Ok(())
    }

    /// The first row is tried before any limit is looked at, since it may need no step.
    fn reach(
        &mut self,
        row: &UBig,
        mut may_stop: bool,
        ticker: &mut Ticker,
        progress: &mut Progress,
    ) -> Result<Option<Finding>, Halt> {
        loop {
            if std::mem::replace(&mut may_stop, true) {
                self.tick(ticker, progress)?;
            }
            let Self { universe, watch, .. } = self;
            let outcome = ticker.until_the_tick(universe, |universe, budget| match watch {
                Some(watch) => watch.reach(universe, row, budget),
                None => universe.reach(row, budget).map(|()| None),
            });
            let decisions = universe.take_decisions();
            if self.is_verbose && !decisions.is_empty() {
                progress.hidden(|| decisions.iter().for_each(console::note));
            }
            match outcome.map_err(Halt::Stopped)? {
                Some(finding) => return Ok(finding),
                None if self.report.is_pointless() => return Ok(None),
                None => {}
            }
        }
    }

    fn tick(&mut self, ticker: &mut Ticker, progress: &mut Progress) -> Result<(), Halt> {
        let mut has_ticked = false;
        let checked = ticker.check(&self.universe, &mut |universe| {
            progress.show(universe);
            has_ticked = true;
            ControlFlow::Continue(())
        });
        checked.map_err(Halt::Stopped)?;
        if !has_ticked {
            return Ok(());
        }
        // The rows go first, so that none is missing after a kill.
        progress.hidden(|| self.report.flush(&ticker.limits));
        if let Some(checkpoint) =
            self.checkpoint.as_mut().filter(|at| at.is_due(self.universe.generation()))
        {
            checkpoint
                .save(self.universe.snapshot(), self.watch.as_ref())
                .map_err(Halt::Unsaved)?;
            ticker.restart();
        }
        Ok(())
    }
}
