//! The orbits that have been traced under one rule. It saves time, and changes no answer.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    effort::Effort,
    orbit::{Miss, Orbit},
};
use crate::base::{Position, Rule};

/// Past so many cells it starts again, so that a search of any length takes the same memory.
const MOST_TOTAL_WEIGHT: usize = 1 << 18;

#[derive(Default)]
pub(crate) struct Catalogue {
    rule: Rule,
    orbits: FxHashMap<Vec<Position>, Arc<Orbit>>,
    weight: usize,
    /// Kept for its capacity.
    shape: Vec<Position>,
}

impl Catalogue {
    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn set_rule(&mut self, rule: Rule) {
        if rule != self.rule {
            *self = Self { rule, ..Self::default() };
        }
    }

    pub(super) fn orbit(
        &mut self,
        cells: &[Position],
        longest_period: usize,
        effort: &mut Effort,
    ) -> Result<Arc<Orbit>, Miss> {
        self.shape.clear();
        self.shape.extend(cells.iter().map(|cell| cell.moved(cells[0].negated())));
        let known = self.orbits.get(&self.shape);
        if let Some(orbit) = known.filter(|orbit| orbit.phases.len() <= longest_period) {
            effort.spend(orbit.weight()).ok_or(Miss::EffortSpent)?;
            return Ok(Arc::clone(orbit));
        }
        let orbit = Arc::new(Orbit::trace(&self.shape, self.rule, longest_period, effort)?);
        if self.weight > MOST_TOTAL_WEIGHT {
            (self.orbits, self.weight) = (FxHashMap::default(), 0);
        }
        self.weight += orbit.weight();
        self.orbits.insert(self.shape.clone(), Arc::clone(&orbit));
        Ok(orbit)
    }
}
