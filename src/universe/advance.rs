//! The public ways to advance.

use std::ops::ControlFlow;

use super::{
    state::{Universe, UniverseError},
    ticker::{TICK, Ticker},
};
use crate::{
    base::{IBig, Stop, UBig},
    pattern::Pattern,
};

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
        mut progress: impl FnMut(&Self),
    ) -> Result<(), Stop> {
        let end = self.generation_after(generations)?;
        Ticker::new(self.limits.clone(), TICK).reach(self, &end, &mut |universe| {
            progress(universe);
            ControlFlow::Continue(())
        })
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
