//! The phases of cells that repeat on their own, and the catalogue of those that are known.

use std::{
    collections::hash_map::Entry,
    sync::{Arc, OnceLock},
};

use rustc_hash::FxHashMap;

use super::{
    cells::{is_moved, step},
    effort::Effort,
    parting,
    runs::{RowRun, cells_in, runs_of},
};
use crate::{
    apgcode::Apgcode,
    base::{Area, Dynamics, Position},
};

/// The most cells in all the phases of one orbit.
const MOST_WEIGHT: usize = 1 << 22;

pub(crate) struct Orbit {
    /// One period of them. The first cell of the first is at (0, 0).
    pub phases: Vec<Vec<Position>>,
    /// In one period.
    pub displacement: Position,
    /// It holds every phase, if it glides along at the orbit's mean velocity.
    pub hull: Area,
    objects: OnceLock<Vec<Object>>,
}

/// An entry of a census.
#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub apgcode: Apgcode,
    pub period: usize,
    pub displacement: Position,
}

/// Why cells have no orbit.
pub(crate) enum Miss {
    /// They do not come back within the period allowed.
    Aperiodic,
    /// No longer period would help: they die, fall into another cycle, or spread too far.
    Lost,
    EffortSpent,
}

/// What an orbit is looked for within.
#[derive(Clone, Copy)]
pub(crate) struct OrbitBounds {
    pub longest_period: usize,
    /// Whether to give up once the cells take much more room than at first, as when a ship leaves.
    pub is_compact: bool,
}

/// A compact orbit grows by no more than so many cells and half its size. That is checked every few steps.
const MOST_GROWTH: i64 = 32;
const STEPS_PER_MEASURE: usize = 8;

fn longer_side(cells: &[Position]) -> i64 {
    Area::around(cells).map_or(0, |Area { min, max }| (max.x - min.x).max(max.y - min.y))
}

impl Orbit {
    /// The first of the cells is at (0, 0).
    pub fn trace(
        cells: &[Position],
        dynamics: &Dynamics,
        OrbitBounds { longest_period, is_compact }: OrbitBounds,
        effort: &mut Effort,
    ) -> Result<Self, Miss> {
        let (mut phases, mut weight) = (vec![cells.to_vec()], cells.len());
        loop {
            let last = &phases[phases.len() - 1];
            effort.spend(last.len()).ok_or(Miss::EffortSpent)?;
            let next = step(last, &dynamics.after(phases.len() as i64 - 1));
            let &displacement = next.first().ok_or(Miss::Lost)?;
            let stride = dynamics.stride();
            if phases.len().is_multiple_of(stride) && is_moved(cells, &next, displacement) {
                return Ok(Self::new(phases, displacement));
            }
            // Most cells that miss fall into a short cycle of their own.
            let is_trapped =
                phases.iter().rev().take(4).skip(stride - 1).step_by(stride).any(|earlier| {
                    is_moved(earlier, &next, displacement.moved(earlier[0].negated()))
                });
            weight += next.len();
            let has_spread = is_compact
                && phases.len().is_multiple_of(STEPS_PER_MEASURE)
                && longer_side(&next) - MOST_GROWTH > longer_side(cells) / 2 * 3;
            if is_trapped || has_spread || weight > MOST_WEIGHT {
                return Err(Miss::Lost);
            } else if phases.len() >= longest_period {
                return Err(Miss::Aperiodic);
            }
            phases.push(next);
        }
    }

    fn new(phases: Vec<Vec<Position>>, displacement: Position) -> Self {
        let period = phases.len() as i64;
        let in_hull = |(cells, phase): (&Vec<Position>, i64)| {
            let glided = |by: Position| Position {
                x: (by.x * phase).div_euclid(period),
                y: (by.y * phase).div_euclid(period),
            };
            let Area { min, max } = Area::around(cells)?;
            let (least, most) = (glided(displacement.negated()), glided(displacement).negated());
            Some(Area { min: min.moved(least), max: max.moved(most) })
        };
        let hull = phases.iter().zip(0..).filter_map(in_hull).reduce(Area::joined);
        let hull = hull.expect("an orbit has cells");
        Self { phases, displacement, hull, objects: OnceLock::new() }
    }

    pub fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    pub fn moves(&self) -> bool {
        self.displacement != Position::default()
    }

    /// The cells of all phases: what it costs to trace, and to keep.
    pub fn weight(&self) -> usize {
        self.phases.iter().map(Vec::len).sum()
    }

    /// `None` at a limit.
    pub fn objects(&self, dynamics: &Dynamics, effort: &mut Effort) -> Option<&[Object]> {
        if let Some(known) = self.objects.get() {
            return Some(known);
        }
        let objects = Object::all_in(&self.runs(), self.displacement, dynamics, effort)?;
        Some(self.objects.get_or_init(|| objects))
    }

    pub fn runs(&self) -> Vec<Vec<RowRun>> {
        self.phases.iter().map(|cells| runs_of(cells)).collect()
    }
}

impl Object {
    /// In one period of cells that repeat on their own. `None` at a limit.
    pub fn all_in(
        phases: &[Vec<RowRun>],
        displacement: Position,
        dynamics: &Dynamics,
        effort: &mut Effort,
    ) -> Option<Vec<Self>> {
        let parts = parting::parts(phases, displacement, dynamics, effort)?;
        let mut known = FxHashMap::default();
        let object = |part: Vec<Vec<RowRun>>| {
            let shape =
                Vec::from_iter(part[0].iter().map(|run| run.moved(part[0][0].first.negated())));
            Some(match known.entry(shape) {
                Entry::Occupied(known) => Self::clone(known.get()),
                Entry::Vacant(new) => {
                    new.insert(Self::of(&part, displacement, dynamics, effort)?).clone()
                }
            })
        };
        parts.into_iter().map(object).collect()
    }

    /// A part may repeat sooner than the whole.
    pub(super) fn of(
        phases: &[Vec<RowRun>],
        displacement: Position,
        dynamics: &Dynamics,
        effort: &mut Effort,
    ) -> Option<Self> {
        let stride = dynamics.stride();
        let returns = (stride..phases.len()).step_by(stride).find_map(|period| {
            let by = phases[period][0].first.moved(phases[0][0].first.negated());
            let moved = phases[0].iter().map(|run| run.moved(by));
            moved.eq(phases[period].iter().copied()).then_some((period, by))
        });
        let (period, displacement) = returns.unwrap_or((phases.len(), displacement));
        let cells = phases[dynamics.first_dead_phase()..period]
            .iter()
            .step_by(stride)
            .map(|runs| cells_in(runs));
        let heeded = cells.take_while(|at| effort.heed_limits(8 * at.len()).is_some());
        let apgcode = Apgcode::of(
            heeded,
            period,
            displacement != Position::default(),
            &dynamics.rule.symmetries(),
        );
        effort.heed_limits(0).map(|()| Self { apgcode, period, displacement })
    }
}

/// Past so many cells it starts again, so that a search of any length takes the same memory.
const MOST_TOTAL_WEIGHT: usize = 1 << 18;

/// The orbits that have been traced under one rule, from one background. It saves time, and changes no answer.
#[derive(Default)]
pub(crate) struct Catalogue {
    dynamics: Dynamics,
    orbits: FxHashMap<Vec<Position>, Arc<Orbit>>,
    weight: usize,
    /// Kept for its capacity.
    shape: Vec<Position>,
}

impl Catalogue {
    pub fn dynamics(&self) -> &Dynamics {
        &self.dynamics
    }

    pub fn set_dynamics(&mut self, dynamics: Dynamics) {
        if dynamics != self.dynamics {
            *self = Self { dynamics, ..Self::default() };
        }
    }

    pub fn orbit(
        &mut self,
        cells: &[Position],
        bounds: OrbitBounds,
        effort: &mut Effort,
    ) -> Result<Arc<Orbit>, Miss> {
        self.shape.clear();
        self.shape.extend(cells.iter().map(|cell| cell.moved(cells[0].negated())));
        let known = self.orbits.get(&self.shape);
        if let Some(orbit) = known.filter(|orbit| orbit.phases.len() <= bounds.longest_period) {
            effort.spend(orbit.weight()).ok_or(Miss::EffortSpent)?;
            return Ok(Arc::clone(orbit));
        }
        let orbit = Arc::new(Orbit::trace(&self.shape, &self.dynamics, bounds, effort)?);
        if self.weight > MOST_TOTAL_WEIGHT {
            (self.orbits, self.weight) = (FxHashMap::default(), 0);
        }
        self.weight += orbit.weight();
        self.orbits.insert(self.shape.clone(), Arc::clone(&orbit));
        Ok(orbit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_ends_the_parting_and_leaves_no_part_of_an_answer() {
        let block = |x| [(x, 0), (x + 1, 0), (x, 1), (x + 1, 1)].map(|(x, y)| Position { x, y });
        let mut cells = Vec::from_iter((0..100_000).flat_map(|at| block(3 * at)));
        cells.sort_unstable();
        let orbit = Orbit::new(vec![cells], Position::default());
        let objects = |mut questions: u32| {
            let mut may_go_on = || {
                questions -= 1;
                questions > 0
            };
            orbit
                .objects(&Dynamics::default(), &mut Effort::new(u64::MAX, &mut may_go_on))
                .map(<[_]>::len)
        };
        assert_eq!([1, 2, 3, u32::MAX].map(objects), [None, None, None, Some(100_000)]);
    }
}
