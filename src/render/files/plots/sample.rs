//! What a plot knows of one generation.

use crate::{base::UBig, universe::Universe};

/// How a plot spaces its samples and both its axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scale {
    /// Evenly.
    Linear,
    /// By their logarithms.
    Logarithmic,
}

#[derive(Clone)]
pub struct Sample {
    /// Generations since the start.
    pub(super) age: UBig,
    pub(super) population: UBig,
    pub(super) width: UBig,
    pub(super) height: UBig,
}

impl Sample {
    /// When nothing lives, the box counts as 0 by 0.
    pub fn of(universe: &Universe, start: &UBig) -> Self {
        let bounds = universe.bounding_box();
        let (width, height) = bounds.map(|at| (at.width(), at.height())).unwrap_or_default();
        Self {
            age: universe.generation() - start,
            population: universe.population(),
            width,
            height,
        }
    }

    pub(crate) fn values(&self) -> [&UBig; 3] {
        [&self.population, &self.width, &self.height]
    }
}
