//! The orbit of an object that is to collide, in any phase and orientation.

use std::sync::Arc;

use super::answer::{CollideError, LONGEST_PERIOD};
use crate::{
    analysis::objects::{Effort, Orbit, OrbitBounds, is_moved, listed, step},
    base::{Background, Budget, Dynamics, Position, Stop, Symmetry},
    pattern::Pattern,
};

/// A pattern with more cells, or a longer side, has too many placements whatever it meets.
const MOST_CELLS: u32 = 1 << 20;
const LONGEST_SIDE: u32 = 1 << 21;

/// That of the first or the second pattern, from a phase with a dead background.
pub(super) fn orbit_of(
    pattern: &Pattern,
    index: usize,
    budget: &Budget,
) -> Result<Arc<Orbit>, CollideError> {
    let bounds = pattern.bounding_box().ok_or(CollideError::Empty { index })?;
    if pattern.population() > MOST_CELLS.into() || bounds.longer_side() > LONGEST_SIDE.into() {
        return Err(CollideError::TooLarge);
    }
    let (mut cells, mut dynamics) = (listed(&pattern.cells, &bounds.min), pattern.dynamics());
    if dynamics.background == Some(Background::Live) {
        (cells, dynamics) = (step(&cells, &dynamics), dynamics.after(1));
    }
    let orbit = if cells.is_empty() { None } else { traced(&shape(cells), &dynamics, budget)? };
    orbit.ok_or(CollideError::DoesNotRepeat { index, rule: pattern.rule })
}

/// The same object, from this phase on and turned.
pub(super) fn turned(
    orbit: &Orbit,
    phase: usize,
    orientation: Symmetry,
    dynamics: &Dynamics,
    budget: &Budget,
) -> Result<Arc<Orbit>, Stop> {
    let cells = oriented(&orbit.phases[phase], orientation);
    Ok(traced(&shape(cells), dynamics, budget)?.expect("the rule is the same that way round"))
}

/// One for each orientation that gives another object, and not merely another phase.
pub(super) fn distinct_orientations(orbit: &Orbit, dynamics: &Dynamics) -> Vec<Symmetry> {
    let mut distinct: Vec<Symmetry> = Vec::new();
    for orientation in dynamics.rule.symmetries() {
        let first = shape(oriented(&orbit.phases[0], orientation));
        let has_it = |&known: &Symmetry| {
            let mut phases = orbit
                .phases
                .iter()
                .step_by(dynamics.stride())
                .filter(|cells| cells.len() == first.len());
            phases
                .any(|cells| is_moved(&first, &shape(oriented(cells, known)), Position::default()))
        };
        if !distinct.iter().any(has_it) {
            distinct.push(orientation);
        }
    }
    distinct
}

/// In reading order.
pub(super) fn oriented(cells: &[Position], orientation: Symmetry) -> Vec<Position> {
    let mut cells = Vec::from_iter(cells.iter().map(|&cell| orientation.apply(cell)));
    cells.sort_unstable();
    cells
}

/// With the first cell at (0, 0).
pub(super) fn shape(mut cells: Vec<Position>) -> Vec<Position> {
    let back = cells[0].negated();
    cells.iter_mut().for_each(|cell| *cell = cell.moved(back));
    cells
}

fn traced(
    cells: &[Position],
    dynamics: &Dynamics,
    budget: &Budget,
) -> Result<Option<Arc<Orbit>>, Stop> {
    let bounds = OrbitBounds { longest_period: LONGEST_PERIOD, is_compact: false };
    Effort::within(budget, |effort| {
        Some(Orbit::trace(cells, dynamics, bounds, effort).ok().map(Arc::new))
    })
}
