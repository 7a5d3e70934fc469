//! An object in one orientation, whatever its place and its phase.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    effort::Effort,
    orbit::{Object, Orbit},
    parting,
    runs::{RowRun, cells_in},
};
use crate::{
    apgcode::Apgcode,
    base::{Area, Dynamics, Position},
};

pub(crate) struct ObjectType {
    /// Counts the types of one [`ObjectTypes`].
    pub id: usize,
    pub apgcode: Apgcode,
    /// One period of them. The box of phase 0 has its top left corner at (0, 0).
    pub phases: Vec<Vec<Position>>,
    /// The box of each phase.
    pub areas: Vec<Area>,
    /// In one period.
    pub displacement: Position,
}

/// An object that repeats alone, in a place.
#[derive(Clone)]
pub(crate) struct Instance {
    pub of: Arc<ObjectType>,
    pub phase: usize,
    /// The top left corner that it had when it was last in phase 0.
    pub origin: Position,
}

impl ObjectType {
    pub fn period(&self) -> usize {
        self.phases.len()
    }

    pub fn moves(&self) -> bool {
        self.displacement != Position::default()
    }
}

impl Instance {
    pub(super) fn go_back(&mut self, generations: i64) {
        let (age, period) = (self.phase as i64 - generations, self.of.period() as i64);
        self.origin = self.origin.moved(self.of.displacement.times(age.div_euclid(period)));
        self.phase = age.rem_euclid(period) as usize;
    }

    pub fn cells(&self) -> impl Iterator<Item = Position> {
        self.of.phases[self.phase].iter().map(|cell| cell.moved(self.origin))
    }
}

/// The types that have been met under one rule, and on one background.
#[derive(Default)]
pub(super) struct ObjectTypes {
    /// By their cells, the first of which is at (0, 0).
    instances: FxHashMap<Vec<Position>, Instance>,
    /// The objects in the first phase of each orbit, by its cells.
    parts: FxHashMap<Vec<Position>, Vec<Instance>>,
    count: usize,
}

impl ObjectTypes {
    /// The objects in an orbit's first phase. `None` at a limit.
    pub fn within(
        &mut self,
        orbit: &Orbit,
        dynamics: &Dynamics,
        effort: &mut Effort,
    ) -> Option<&[Instance]> {
        if !self.parts.contains_key(&orbit.phases[0]) {
            let parts = parting::parts(&orbit.runs(), orbit.displacement, dynamics, effort)?;
            let parts = parts.iter().map(|phases| self.instance(orbit, phases, dynamics, effort));
            let parts = parts.collect::<Option<_>>()?;
            self.parts.insert(orbit.phases[0].clone(), parts);
        }
        Some(&self.parts[&orbit.phases[0]])
    }

    fn instance(
        &mut self,
        whole: &Orbit,
        phases: &[Vec<RowRun>],
        dynamics: &Dynamics,
        effort: &mut Effort,
    ) -> Option<Instance> {
        let anchor = phases[0][0].first;
        let shape = moved(&cells_in(&phases[0]), anchor.negated());
        if !self.instances.contains_key(&shape) {
            let object = Object::of(phases, whole.displacement, dynamics, effort)?;
            let phases = phases[..object.period].iter().map(|runs| cells_in(runs));
            self.learn(&Vec::from_iter(phases), object, dynamics);
        }
        let known = self.instances[&shape].clone();
        Some(Instance { origin: known.origin.moved(anchor), ..known })
    }

    fn learn(
        &mut self,
        phases: &[Vec<Position>],
        Object { apgcode, displacement, .. }: Object,
        dynamics: &Dynamics,
    ) {
        let (symmetries, stride) = (dynamics.rule.symmetries(), dynamics.stride());
        let corner = |cells: &[Position]| area_of(cells).min;
        let rank = |&phase: &usize| {
            let cells = &phases[phase];
            (
                !apgcode.spells(cells, &symmetries),
                cells.len(),
                moved(cells, corner(cells).negated()),
            )
        };
        let first = (dynamics.first_dead_phase()..phases.len())
            .step_by(stride)
            .min_by_key(rank)
            .unwrap_or(0);
        let back = corner(&phases[first]).negated();
        let later = phases[first..].iter().map(|cells| moved(cells, back));
        let next_lap = phases[..first].iter().map(|cells| moved(cells, back.moved(displacement)));
        let phases: Vec<_> = later.chain(next_lap).collect();
        let areas = phases.iter().map(|cells| area_of(cells)).collect();
        let of = Arc::new(ObjectType { id: self.count, apgcode, phases, areas, displacement });
        self.count += 1;
        for (phase, cells) in of.phases.iter().enumerate().skip(first % stride).step_by(stride) {
            let origin = cells[0].negated();
            self.instances.insert(moved(cells, origin), Instance { of: of.clone(), phase, origin });
        }
    }
}

fn area_of(cells: &[Position]) -> Area {
    Area::around(cells).expect("a phase has cells")
}

fn moved(cells: &[Position], by: Position) -> Vec<Position> {
    cells.iter().map(|cell| cell.moved(by)).collect()
}
