//! Runs a universe until it goes stale, or is seen to repeat for ever.
//!
//! A stale pattern stays stale, so the engine may run at full speed between looks. When a look
//! finds it stale, bisection finds the first such generation. Each look also compares the cells with a
//! landmark, which moves up whenever the run has doubled in length (Brent's method). The looks fall on
//! fixed generations, so no engine or caller can change the answer.

use dashu_int::{UBig, ops::BitTest};

use crate::{
    cycle::{Cycle, Landmark, STRIDE},
    limits::{Limits, Repeat, Stop},
    quadtree::CellSet,
    topology::Topology,
    universe::Universe,
};

/// On the plane, looks are a [`STRIDE`] apart up to this age. Then the distance between them is
/// multiplied by 2, 3, 4 and so on, so that common periods come to divide it, and past 2^64 by a
/// power of two as well, so that a few dozen looks reach any generation.
const DENSE_AGE: u32 = 512 * STRIDE as u32;

/// How long the start stays the landmark, so that a plain oscillator is caught on its first return.
const FIRST_MOVE: u8 = 32;

/// Advances a universe, and stops at the first generation whose step changes no cell.
///
/// ```
/// # use sparselife::{Builtin, Limits, StaleWatch, Stop, Universe};
/// let mut universe = Universe::new(Builtin::find("diehard").unwrap().pattern())?;
/// let stop = StaleWatch::new(&universe).advance_to(&mut universe, &1000u32.into(), &Limits::default());
/// assert_eq!((stop, universe.generation()), (Stop::Stale, &130u32.into()));
/// # Ok::<(), sparselife::UniverseError>(())
/// ```
#[derive(Debug)]
pub struct StaleWatch {
    /// Ages count from here.
    start: UBig,
    landmark: Landmark,
    /// The landmark's cells.
    cells: CellSet,
    next_look: UBig,
    /// The looks past [`DENSE_AGE`].
    sparse_looks: u32,
    /// No generation before this one is stale.
    earliest: UBig,
}

impl StaleWatch {
    /// Watches from the universe's present generation. From then on, advance it only through this.
    pub fn new(universe: &Universe) -> Self {
        let start = universe.generation().clone();
        Self {
            landmark: landmark_of(universe),
            cells: universe.cells().snapshot(),
            next_look: &start + 1u8,
            sparse_looks: 0,
            earliest: start.clone(),
            start,
        }
    }

    /// As [`Universe::advance_to`], but it may also end with [`Stop::Stale`] or [`Stop::Repeats`].
    pub fn advance_to(
        &mut self,
        universe: &mut Universe,
        generation: &UBig,
        limits: &Limits,
    ) -> Stop {
        self.watch(universe, generation, limits).unwrap_or_else(|stop| stop)
    }

    fn watch(
        &mut self,
        universe: &mut Universe,
        end: &UBig,
        limits: &Limits,
    ) -> Result<Stop, Stop> {
        let began = universe.generation().clone();
        loop {
            if *universe.generation() >= self.earliest && universe.is_stale(limits)? {
                self.go_back_to_first_stale(universe, limits)?;
                return Ok(Stop::Stale);
            }
            self.earliest = universe.generation() + 1u8;
            if *universe.generation() >= self.next_look
                && let Some(repeat) = self.look(universe)
            {
                return Ok(Stop::Repeats(repeat));
            }
            if universe.generation() >= end {
                return Ok(Stop::Reached);
            }
            if *universe.generation() > began && limits.is_overdue() {
                return Ok(Stop::Deadline);
            }
            reach(universe, end.min(&self.next_look), limits)?;
        }
    }

    fn look(&mut self, universe: &Universe) -> Option<Repeat> {
        let now = universe.generation();
        if self.landmark.generation < self.start {
            *self = Self { earliest: self.earliest.clone(), ..Self::new(universe) };
            return None;
        }
        match self.cycle_in(universe) {
            Some(Cycle { since, displacement, until: None, .. }) => {
                return Some(Repeat { generation: since, displacement });
            }
            // Nothing new happens until a wall is near. There the watch starts afresh.
            Some(Cycle { until: Some(until), .. }) => {
                (self.start, self.next_look) = (until.clone(), until);
                return None;
            }
            None => {}
        }

        let (age, age_at_landmark) = (now - &self.start, &self.landmark.generation - &self.start);
        let is_sparse = universe.topology() == Topology::Plane && age >= DENSE_AGE.into();
        self.sparse_looks += u32::from(is_sparse);
        let distance = match self.sparse_looks {
            0 if age < STRIDE.into() => UBig::ONE,
            0 => STRIDE.into(),
            1 => DENSE_AGE.into(),
            looks => {
                ((now - &self.landmark.generation) * looks)
                    << (age.bit_len().saturating_sub(64) / 4)
            }
        };
        self.next_look = now + distance;
        if is_sparse || age >= (age_at_landmark * 2u8).max(FIRST_MOVE.into()) {
            (self.landmark, self.cells) = (landmark_of(universe), universe.cells().snapshot());
        }
        None
    }

    fn cycle_in(&self, universe: &Universe) -> Option<Cycle> {
        let (cells, now) = (universe.cells(), universe.generation());
        let displacement = self.landmark.likely_displacement(cells)?;
        self.landmark.confirm(&self.cells, displacement, cells, now, universe.rule())
    }

    fn go_back_to_first_stale(&self, universe: &mut Universe, limits: &Limits) -> Result<(), Stop> {
        let (mut first, mut last) = (self.earliest.clone(), universe.generation().clone());
        if first >= last {
            return Ok(());
        }
        let limits = Limits::with_memory(limits.memory);
        let (mut cells, mut generation) = (self.cells.clone(), self.landmark.generation.clone());
        let mut probe = universe.restarted(&cells, &generation);
        while first < last {
            let middle = (&first + &last) / 2u8;
            reach(&mut probe, &middle, &limits)?;
            if probe.is_stale(&limits)? {
                (probe, last) = (universe.restarted(&cells, &generation), middle);
            } else {
                first = &middle + 1u8;
                (cells, generation) = (probe.cells().snapshot(), middle);
            }
        }
        universe.backdate(first);
        Ok(())
    }
}

fn landmark_of(universe: &Universe) -> Landmark {
    Landmark::new(universe.cells(), universe.generation(), universe.topology())
}

fn reach(universe: &mut Universe, generation: &UBig, limits: &Limits) -> Result<(), Stop> {
    match universe.advance_to(generation, limits) {
        Stop::Reached => Ok(()),
        stop => Err(stop),
    }
}
