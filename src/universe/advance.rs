//! Advances a universe in ticks, between which its caller may look at it.

use std::{
    ops::ControlFlow,
    sync::atomic::Ordering::SeqCst,
    time::{Duration, Instant},
};

use super::state::{Universe, UniverseError};
use crate::{
    base::{Budget, IBig, Limits, Stop, UBig},
    pattern::Pattern,
};

/// Often enough for a progress bar.
pub(crate) const TICK: Duration = Duration::from_millis(100);

/// Called on each tick. A break is [`Stop::Cancelled`].
pub type OnTick<'a> = dyn FnMut(&Universe) -> ControlFlow<()> + 'a;

/// The same for a caller that only looks.
pub(crate) type OnProgress<'a> = &'a mut dyn FnMut(&Universe);

/// An [`OnTick`] that never breaks.
pub(crate) fn only_looking(
    mut progress: impl FnMut(&Universe),
) -> impl FnMut(&Universe) -> ControlFlow<()> {
    move |universe| {
        progress(universe);
        ControlFlow::Continue(())
    }
}

pub(crate) struct Ticker {
    pub limits: Limits,
    tick: Duration,
    next: Instant,
}

impl Ticker {
    pub fn new(limits: Limits, tick: Duration) -> Self {
        Self { limits, tick, next: Instant::now() + tick }
    }

    /// Whether it is time to tick, if the work may go on.
    pub fn is_due(&self, universe: &Universe) -> Result<bool, Stop> {
        Budget::of(&self.limits).check()?;
        let is_paused = universe.pause.as_ref().is_some_and(|pause| pause.0.swap(false, SeqCst));
        if is_paused { Err(Stop::Paused) } else { Ok(Instant::now() >= self.next) }
    }

    pub fn check(&mut self, universe: &Universe, on_tick: &mut OnTick) -> Result<(), Stop> {
        if self.is_due(universe)? {
            let flow = on_tick(universe);
            self.restart();
            return flow.continue_value().ok_or(Stop::Cancelled);
        }
        Ok(())
    }

    /// Counts the next tick from now, so that a slow observer leaves time for the work.
    pub fn restart(&mut self) {
        self.next = Instant::now() + self.tick;
    }

    /// Calls `work` again after each pause.
    pub fn run<T>(
        &mut self,
        universe: &mut Universe,
        on_tick: &mut OnTick,
        mut work: impl FnMut(&mut Universe, &Budget) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        loop {
            self.check(universe, on_tick)?;
            if let Some(result) = self.until_the_tick(universe, &mut work)? {
                return Ok(result);
            }
        }
    }

    /// `None` if the work paused. Then [`Ticker::check`] comes next.
    pub fn until_the_tick<T>(
        &self,
        universe: &mut Universe,
        work: impl FnOnce(&mut Universe, &Budget) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let (mut budget, handle) = (Budget::of(&self.limits), universe.pause.clone());
        (budget.pause, budget.pause_now) = (Some(self.next), handle.as_ref().map(|at| &*at.0));
        match work(universe, &budget) {
            Err(Stop::Deadline) => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    /// A generation that is not ahead counts as reached.
    pub fn reach(
        &mut self,
        universe: &mut Universe,
        generation: &UBig,
        on_tick: &mut OnTick,
    ) -> Result<(), Stop> {
        if generation <= universe.generation() {
            return Ok(());
        }
        self.run(universe, on_tick, |universe, budget| universe.reach(generation, budget))
    }
}

/// The start, each so many generations, and exactly the end.
pub(crate) fn generations_every(
    start: &UBig,
    every: &UBig,
    end: Option<&UBig>,
) -> impl Iterator<Item = UBig> + use<> {
    let (every, end) = (every.clone(), end.cloned());
    std::iter::successors(Some(start.clone()), move |now| match &end {
        Some(end) => (now < end).then(|| (now + &every).min(end.clone())),
        None => Some(now + &every),
    })
}

impl Universe {
    /// Advances by so many generations: an integer of any type, or a [`UBig`].
    pub fn advance(&mut self, generations: impl Into<IBig>) -> Result<(), Stop> {
        self.advance_with_progress(generations, |_| {})
    }

    /// Advances up to an absolute generation, as a saved run is resumed.
    pub fn advance_to(&mut self, generation: impl Into<IBig>) -> Result<(), Stop> {
        self.advance(generation.into() - self.generation())
    }

    /// As [`Universe::advance`], and shows itself to `progress` about ten times a second.
    ///
    /// ```
    /// # use sparselife::{Pattern, Universe};
    /// let mut universe = Universe::new(Pattern::builtin("acorn")?)?;
    /// universe.advance_with_progress(5206, |now| eprintln!("generation {}", now.generation()))?;
    /// assert_eq!(universe.population(), 633u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn advance_with_progress(
        &mut self,
        generations: impl Into<IBig>,
        progress: impl FnMut(&Self),
    ) -> Result<(), Stop> {
        let end = self.generation_after(generations)?;
        Ticker::new(self.limits.clone(), TICK).reach(self, &end, &mut only_looking(progress))
    }

    pub(crate) fn generation_after(&self, generations: impl Into<IBig>) -> Result<UBig, Stop> {
        Ok(UBig::try_from(generations.into()).or(Err(Stop::InThePast))? + self.generation())
    }
}

impl Pattern {
    /// The pattern so many generations later. For limits, progress or many steps, use a [`Universe`].
    ///
    /// ```
    /// # use sparselife::Pattern;
    /// let glider = Pattern::builtin("glider")?;
    /// assert!(glider.advance(400)?.has_same_cells(&glider.shift(100, 100)?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn advance(&self, generations: impl Into<IBig>) -> Result<Self, UniverseError> {
        let mut universe = Universe::new(self.clone())?;
        universe.advance(generations)?;
        Ok(universe.snapshot())
    }
}
