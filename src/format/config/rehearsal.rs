//! Runs a pattern alone while its config is read. The work is counted, never timed, so a config that
//! loads once always does.

use std::{num::NonZeroUsize, sync::atomic::AtomicBool};

use dashu_int::ops::{DivRemEuclid, UnsignedAbs};

use crate::{
    base::{Budget, Dynamics, IBig, Limits, Point, Stop, Topology, UBig},
    cycle::{Cycle, CycleFinder, Landmark, LookSpacing, Present},
    engine::EngineKind,
    format::common::{Cause, Limit, world},
    pattern::Pattern,
    quadtree::CellSet,
    selection::Settings,
    universe::Universe,
};

/// Work is counted in nodes of HashLife, which pauses after so many.
const WORK_PER_PAUSE: u64 = 256;
/// What all the runs for one file may do together, and what each entry that needs a run gives back.
const MOST_WORK: u64 = 1 << 22;
const WORK_PER_ENTRY: u64 = 1 << 14;

/// The generations between two looks for a repeat in a finite grid. The common periods divide it.
const STRIDE: u8 = 120;
/// A stride of one square of 64×64.
const WORK_PER_SQUARE: u64 = 48;

/// The work that is left.
pub(crate) struct Stamina(u64);

impl Default for Stamina {
    fn default() -> Self {
        Self(MOST_WORK)
    }
}

impl Stamina {
    /// So that a long list of ships is not refused for its length.
    pub(super) fn add_an_entry(&mut self) {
        self.0 = (self.0 + WORK_PER_ENTRY).min(MOST_WORK);
    }

    fn spend(&mut self, work: impl TryInto<u64>) -> Result<(), Limit> {
        let left = work.try_into().ok().and_then(|work| self.0.checked_sub(work));
        self.0 = left.ok_or(Limit::Work)?;
        Ok(())
    }
}

/// The first return of a pattern's very cells.
pub(super) struct Recurrence {
    pub period: u32,
    pub displacement: Point,
}

pub(super) struct Rehearsal<'s> {
    pub dynamics: Dynamics,
    pub limits: Limits,
    pub stamina: &'s mut Stamina,
}

impl Rehearsal<'_> {
    /// `None` if there is none within [`Limit::PERIOD`].
    pub fn recurrence(
        &mut self,
        cells: &CellSet,
        topology: Topology,
    ) -> Result<Option<Recurrence>, Cause> {
        let mut universe = self.start(cells, topology);
        let start = Landmark::new(&Present::of(cells, &UBig::ZERO, self.dynamics, topology), true);
        let mut now = cells.clone();
        for period in 1..=Limit::PERIOD {
            let generation = period.into();
            self.stamina.spend(self.work_in_a_stride(&now, topology) / STRIDE)?;
            self.reach(&mut universe, &generation)?;
            now = universe.cells().snapshot();
            self.stamina.spend(now.tree().node_count())?;
            let present = Present::of(&now, &generation, self.dynamics, topology);
            let cycle = start.cycle_in(&present, &Budget::of(&self.limits)).map_err(limit_of)?;
            if let Some(Cycle { displacement, .. }) = cycle {
                return Ok(Some(Recurrence { period, displacement }));
            }
        }
        Ok(None)
    }

    /// The cells, which lie in the grid, so many generations later or earlier.
    pub fn advanced(
        &mut self,
        cells: &CellSet,
        topology: Topology,
        generations: &IBig,
    ) -> Result<CellSet, Cause> {
        match UBig::try_from(generations.clone()) {
            Ok(generations) => self.later(cells, topology, &generations),
            Err(_) => self.earlier(cells, topology, generations),
        }
    }

    /// What repeats on the plane may not in a grid, and the reverse. So both are tried, and the result is
    /// run forwards again.
    fn earlier(
        &mut self,
        cells: &CellSet,
        topology: Topology,
        generations: &IBig,
    ) -> Result<CellSet, Cause> {
        let mut refusal = Cause::NoPast;
        let plane = Some(Topology::Plane).filter(|_| self.dynamics.is_void_calm());
        for space in plane.into_iter().chain(topology.surface().map(|_| topology)) {
            let Some(Recurrence { period, displacement }) = self.recurrence(cells, space)? else {
                continue;
            };
            let (periods, phase) = generations.div_rem_euclid(IBig::from(period));
            let by = Point::new(displacement.x * &periods, displacement.y * &periods);
            let mut past = self.later(cells, space, &phase)?.moved(&by);
            let Some(bounds) = topology.surface().and_then(|_| past.bounding_box()) else {
                return Ok(past);
            };
            if let Some(torus) = topology.torus().filter(|_| topology.sides().has_room_for(&bounds))
            {
                past = past.wrapped(torus);
            } else if let Err(outside) = world::check_box(Some(&bounds), topology) {
                refusal = outside;
                continue;
            }
            if self.later(&past, topology, &generations.unsigned_abs())? == *cells {
                return Ok(past);
            }
            refusal = Cause::Config(
                "the grid is too tight for this to run backwards; move it from the edge, or enlarge the grid",
            );
        }
        Err(refusal)
    }

    fn later(
        &mut self,
        cells: &CellSet,
        topology: Topology,
        generations: &UBig,
    ) -> Result<CellSet, Cause> {
        let reach = cells.bounding_box().map(|bounds| bounds.widened(generations.clone()));
        let meets_an_edge = world::check_box(reach.as_ref(), topology).is_err();
        if meets_an_edge || !self.dynamics.is_void_calm() {
            return self.later_in_a_grid(cells, topology, generations);
        }
        let mut universe = self.start(cells, Topology::Plane);
        self.reach(&mut universe, generations)?;
        Ok(universe.cells().snapshot())
    }

    /// Steps, and jumps over whole periods once the cells repeat.
    fn later_in_a_grid(
        &mut self,
        cells: &CellSet,
        topology: Topology,
        end: &UBig,
    ) -> Result<CellSet, Cause> {
        let (mut cells, mut left, dynamics) = (cells.clone(), end.clone(), self.dynamics);
        'jumped: loop {
            let (mut universe, mut now) = (self.start(&cells, topology), UBig::ZERO);
            let start = Present::of(&cells, &now, dynamics, topology);
            let mut finder = CycleFinder::new(&now, LookSpacing::Sampled, &start);
            while now < left {
                self.stamina.spend(self.work_in_a_stride(&cells, topology))?;
                now = (now + STRIDE).min(left.clone());
                self.reach(&mut universe, &now)?;
                cells = universe.cells().snapshot();
                let present = Present::of(&cells, &now, dynamics, topology);
                let cycle = finder.look(&present, &Budget::of(&self.limits)).map_err(limit_of)?;
                match cycle.map(|cycle| cycle.jump(&now, &left)) {
                    Some(Some(jump)) => {
                        cells = cells.moved_on(topology, &jump.displacement);
                        left -= now + jump.generations;
                        continue 'jumped;
                    }
                    Some(None) => finder.go_on(&present),
                    None => {}
                }
            }
            return Ok(cells);
        }
    }

    /// On the plane it is counted as it is done.
    fn work_in_a_stride(&self, cells: &CellSet, topology: Topology) -> UBig {
        if topology == Topology::Plane {
            return UBig::ZERO;
        }
        let empty = topology
            .size()
            .filter(|_| !self.dynamics.is_void_calm())
            .map_or(0, |grid| grid.area() >> 12);
        (cells.occupied_squares() + empty) * WORK_PER_SQUARE + WORK_PER_PAUSE
    }

    /// One thread and a named engine do the same work every time.
    fn start(&self, cells: &CellSet, topology: Topology) -> Universe {
        let engine = topology.surface().map_or(EngineKind::HashLife, |_| EngineKind::Tiles);
        let settings = Settings {
            engine: Some(engine),
            threads: Some(NonZeroUsize::MIN),
            ..Settings::default()
        };
        let (rule, generation) = (self.dynamics.rule, self.dynamics.first_dead_phase().into());
        let pattern = Pattern { rule, topology, generation, ..Pattern::of(cells.clone()) };
        Universe::with_settings(pattern, settings).expect("the engine suits the grid")
    }

    /// HashLife is asked to pause at every chance, and the pauses are counted.
    fn reach(&mut self, universe: &mut Universe, age: &UBig) -> Result<(), Limit> {
        let generation = &(age + self.dynamics.first_dead_phase());
        let (always, mut budget) = (AtomicBool::new(true), Budget::of(&self.limits));
        budget.pause_now = (universe.topology() == Topology::Plane).then_some(&always);
        loop {
            match universe.reach(generation, &budget) {
                Err(Stop::Deadline) => self.stamina.spend(WORK_PER_PAUSE)?,
                outcome => return outcome.map_err(limit_of),
            }
        }
    }
}

/// There is no deadline, and what is out of range would not fit either.
fn limit_of(_: Stop) -> Limit {
    Limit::Memory
}
