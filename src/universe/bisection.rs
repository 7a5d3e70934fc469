//! Finds the first generation that passes a test, which all later ones pass too.

use super::state::Universe;
use crate::{base::UBig, pattern::Pattern};

pub(crate) struct Bisection {
    /// No generation before this one passes.
    pub first: UBig,
    /// No later than `first`. The universe goes back to it.
    pub base: Pattern,
}

impl Bisection {
    /// Brings `first` and `last`, which passes, together. `passes_at` advances the universe to a
    /// generation and tests it there, and is shown the base. After an error it can be called again.
    pub fn narrow<E>(
        &mut self,
        last: &mut UBig,
        universe: &mut Universe,
        mut passes_at: impl FnMut(&mut Universe, &UBig, &Pattern) -> Result<bool, E>,
    ) -> Result<(), E> {
        while self.first < *last {
            let middle = (&self.first + &*last) / 2u8;
            if passes_at(universe, &middle, &self.base)? {
                *last = middle;
                universe.rewind(&self.base);
            } else {
                *self = Self { first: middle + 1u8, base: universe.bare_snapshot() };
            }
        }
        Ok(())
    }
}
