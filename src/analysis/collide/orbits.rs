//! The orbit of an object that is to collide, in any phase and orientation.

use std::sync::Arc;

use super::answer::{CollideError, LONGEST_PERIOD};
use crate::{
    analysis::objects::{Effort, Orbit, OrbitBounds, is_moved, listed},
    base::{Budget, Position, Rule, Stop},
    pattern::{Orientation, Pattern},
};

/// A pattern with more cells, or a longer side, has too many placements whatever it meets.
const MOST_CELLS: u32 = 1 << 20;
const LONGEST_SIDE: u32 = 1 << 21;

/// That of the first or the second pattern.
pub(super) fn orbit_of(
    pattern: &Pattern,
    index: usize,
    budget: &Budget,
) -> Result<Arc<Orbit>, CollideError> {
    let bounds = pattern.bounding_box().ok_or(CollideError::Empty { index })?;
    if pattern.population() > MOST_CELLS.into() || bounds.longer_side() > LONGEST_SIDE.into() {
        return Err(CollideError::TooLarge);
    }
    let (cells, rule) = (listed(&pattern.cells, &bounds.min), pattern.rule);
    traced(&shape(cells), rule, budget)?.ok_or(CollideError::DoesNotRepeat { index, rule })
}

/// The same object, from this phase on and turned.
pub(super) fn turned(
    orbit: &Orbit,
    phase: usize,
    orientation: Orientation,
    rule: Rule,
    budget: &Budget,
) -> Result<Arc<Orbit>, Stop> {
    let cells = oriented(&orbit.phases[phase], orientation);
    Ok(traced(&shape(cells), rule, budget)?.expect("a rule is the same in every orientation"))
}

/// One for each orientation that gives another object, and not merely another phase.
pub(super) fn distinct_orientations(orbit: &Orbit) -> Vec<Orientation> {
    let mut distinct: Vec<Orientation> = Vec::new();
    for orientation in Orientation::all() {
        let first = shape(oriented(&orbit.phases[0], orientation));
        let has_it = |&known: &Orientation| {
            let mut phases = orbit.phases.iter().filter(|cells| cells.len() == first.len());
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
pub(super) fn oriented(cells: &[Position], orientation: Orientation) -> Vec<Position> {
    let mut cells = Vec::from_iter(cells.iter().map(|&cell| orientation.of_position(cell)));
    cells.sort_unstable();
    cells
}

/// With the first cell at (0, 0).
pub(super) fn shape(mut cells: Vec<Position>) -> Vec<Position> {
    let back = cells[0].negated();
    cells.iter_mut().for_each(|cell| *cell = cell.moved(back));
    cells
}

fn traced(cells: &[Position], rule: Rule, budget: &Budget) -> Result<Option<Arc<Orbit>>, Stop> {
    let bounds = OrbitBounds { longest_period: LONGEST_PERIOD, is_compact: false };
    Effort::within(budget, |effort| {
        Some(Orbit::trace(cells, rule, bounds, effort).ok().map(Arc::new))
    })
}
