//! Keeps every run of a search within the limits, and its observer informed.

use super::answer::Cutoff;
use crate::{
    analysis::objects::Effort,
    base::{Budget, Limits, Stop, UBig},
    universe::{OnTick, TICK, Ticker, Universe},
};

/// A search may hold the run itself and two branches from it, with their marks, so each gets a share.
const SHARES_OF_MEMORY: u64 = 3;

pub(super) struct Runner<'a> {
    ticker: Ticker,
    on_tick: &'a mut OnTick<'a>,
}

impl<'a> Runner<'a> {
    pub fn new(limits: &Limits, on_tick: &'a mut OnTick<'a>) -> Self {
        let share = limits.clone().with_memory(limits.memory / SHARES_OF_MEMORY);
        Self { ticker: Ticker::new(share, TICK), on_tick }
    }

    pub fn reach(&mut self, universe: &mut Universe, generation: &UBig) -> Result<(), Cutoff> {
        self.ticker.reach(universe, generation, self.on_tick).map_err(cutoff)
    }

    /// Does work that needs no tick.
    pub fn within<T>(&self, work: impl FnOnce(&Budget) -> Result<T, Stop>) -> Result<T, Cutoff> {
        work(&Budget::of(&self.ticker.limits)).map_err(cutoff)
    }

    /// Fails if so many bytes are more than a share.
    pub fn afford(&self, bytes: u64) -> Result<(), Cutoff> {
        if bytes > self.ticker.limits.memory { Err(Cutoff::Memory) } else { Ok(()) }
    }

    /// Does work of a bounded effort. If a limit cuts that short, its result is not to be trusted.
    pub fn during<T>(
        &mut self,
        universe: &Universe,
        steps: u64,
        work: impl FnOnce(&mut Effort) -> T,
    ) -> Result<T, Cutoff> {
        let mut outcome = Ok(());
        let mut may_go_on = || {
            outcome =
                outcome.and_then(|()| self.ticker.check(universe, self.on_tick).map_err(cutoff));
            outcome.is_ok()
        };
        let result = work(&mut Effort::new(steps, &mut may_go_on));
        outcome.map(|()| result)
    }
}

fn cutoff(stop: Stop) -> Cutoff {
    match stop {
        Stop::Deadline => Cutoff::Deadline,
        Stop::Cancelled | Stop::Paused => Cutoff::Cancelled,
        Stop::OutOfMemory => Cutoff::Memory,
        Stop::OutOfRange | Stop::InThePast => Cutoff::Range,
    }
}
