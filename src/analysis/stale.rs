//! Runs a universe until it goes stale, or is seen to repeat for ever.
//!
//! A stale pattern stays stale, so the engine may run at full speed between the looks for a repeat. When
//! one finds it stale, bisection finds the first such generation.

use std::{ops::ControlFlow, time::Duration};

use crate::{
    base::{Budget, IBig, Limits, Point, Stop, UBig},
    cycle::{Cycle, CycleFinder, Landmark, LookSpacing},
    pattern::Pattern,
    universe::{Bisection, TICK, Ticker, Universe},
};

/// After a stop, the time to find out whether the last generation is stale.
const LAST_LOOK: Duration = Duration::from_millis(200);

/// Why a run that looks for a stale generation ended early.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// The next step changes no cell.
    Stale,
    /// The cells are those of an earlier generation, moved or not, so they never go stale.
    Repeats {
        /// The earlier one.
        generation: UBig,
        /// How far they have moved since.
        displacement: Point,
    },
}

/// Advances a universe, and stops at the first generation whose step changes no cell. With the present
/// cells, its finder and the first generation that may be stale are all that a checkpoint needs.
pub(crate) struct StaleWatch {
    pub finder: CycleFinder,
    /// Its base is the landmark, while that keeps its cells.
    pub bisection: Bisection,
    /// During the bisection: the earliest that is known to be stale.
    stale: Option<Pattern>,
}

impl StaleWatch {
    /// Watches from the universe's present generation. From then on, advance it only through this.
    pub fn new(universe: &Universe) -> Self {
        let (now, spacing) = (universe.generation(), LookSpacing::Fixed { sparse_looks: 0 });
        let finder = CycleFinder::new(now, spacing, &universe.present());
        let base = base_of(&finder, universe);
        Self::resume(finder, now.clone(), base)
    }

    /// No generation before `earliest` or before `base` is stale.
    pub fn resume(finder: CycleFinder, earliest: UBig, base: Pattern) -> Self {
        let bisection = Bisection { first: earliest.max(base.generation.clone()), base };
        Self { finder, bisection, stale: None }
    }

    /// `None` if it reached the generation. While it bisects, the universe goes back in time.
    pub fn reach(
        &mut self,
        universe: &mut Universe,
        end: &UBig,
        budget: &Budget,
    ) -> Result<Option<Finding>, Stop> {
        let mut outcome = Ok(());
        let stale = loop {
            if let Some(stale) = &mut self.stale {
                break stale;
            }
            let budget = &budget.less(self.bisection.base.cells.bytes());
            // Also after a pause, so that a checkpoint is of a generation that is known not to be stale.
            if *universe.generation() >= self.bisection.first {
                if universe.is_stale(budget)? {
                    // The base moves from here on.
                    self.finder.landmark.iter_mut().for_each(Landmark::drop_cells);
                    self.stale = Some(universe.bare_snapshot());
                    universe.rewind(&self.bisection.base);
                    continue;
                }
                self.bisection.first = universe.generation() + 1u8;
            }
            if *universe.generation() >= self.finder.next_look
                && let found @ Some(_) = self.look(universe, budget)?
            {
                return Ok(found);
            } else if universe.generation() >= end {
                return Ok(None);
            }
            outcome?;
            outcome = universe
                .reach(end.min(&self.finder.next_look), budget)
                .and_then(|()| budget.check());
            // Any other stop leaves no time or memory to ask whether it is stale.
            outcome.or_else(|stop| if stop == Stop::Deadline { Ok(()) } else { Err(stop) })?;
        };
        let budget = budget.less(stale.cells.bytes());
        self.bisection.narrow(&mut stale.generation, universe, |universe, middle, base| {
            let budget = &budget.less(base.cells.bytes());
            universe.reach(middle, budget).and_then(|()| universe.is_stale(budget))
        })?;
        universe.rewind(stale);
        Ok(Some(Finding::Stale))
    }

    /// After a stop: goes back from a generation that may be past the first stale one.
    pub fn retreat(&self, universe: &mut Universe, limits: &Limits) {
        let last_look = Limits::default().with_memory(limits.memory).with_timeout(LAST_LOOK);
        if *universe.generation() > self.bisection.first
            && (self.stale.is_some() || universe.is_stale(&Budget::of(&last_look)) == Ok(true))
        {
            universe.rewind(&self.bisection.base);
        }
    }

    fn look(&mut self, universe: &Universe, budget: &Budget) -> Result<Option<Finding>, Stop> {
        let finder = &mut self.finder;
        match finder.look(&universe.present(), budget)? {
            Some(Cycle { since, displacement, until: None, .. }) => {
                return Ok(Some(Finding::Repeats { generation: since, displacement }));
            }
            // Nothing new happens until a wall is near. There the search starts afresh.
            Some(Cycle { until: Some(until), .. }) => {
                (finder.start, finder.next_look) = (until.clone(), until)
            }
            None if finder.has_landmark_at(universe.generation()) => {
                self.bisection.base = base_of(finder, universe)
            }
            None => {}
        }
        Ok(None)
    }
}

/// The present generation, whose cells a new landmark has copied already.
fn base_of(finder: &CycleFinder, universe: &Universe) -> Pattern {
    let cells = finder.cells().cloned().unwrap_or_else(|| universe.cells().snapshot());
    Pattern { generation: universe.generation().clone(), ..Pattern::of(cells) }
}

impl Universe {
    /// Advances by at most so many generations, and stops at the first whose step changes no cell, or
    /// once the pattern is seen to repeat. `None` if neither happened.
    ///
    /// ```
    /// # use sparselife::{Finding, Pattern, Universe};
    /// let mut diehard = Universe::new(Pattern::builtin("diehard")?)?;
    /// assert_eq!(diehard.advance_until_stale(1_000_000)?, Some(Finding::Stale));
    /// assert_eq!(diehard.generation().to_string(), "130");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// A stop never leaves it past the first stale generation, and so may take it back some way. A
    /// [`Run`](crate::Run) keeps its search over a pause.
    pub fn advance_until_stale(
        &mut self,
        generations: impl Into<IBig>,
    ) -> Result<Option<Finding>, Stop> {
        let (end, mut watch) = (self.generation_after(generations)?, StaleWatch::new(self));
        let mut ticker = Ticker::new(self.limits.clone(), TICK);
        let reach = |universe: &mut Self, budget: &Budget| watch.reach(universe, &end, budget);
        let found = ticker.run(self, &mut |_| ControlFlow::Continue(()), reach);
        found.inspect_err(|_| watch.retreat(self, &ticker.limits))
    }
}
