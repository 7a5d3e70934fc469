//! Runs a universe until it goes stale, or is seen to repeat for ever.
//!
//! A stale pattern stays stale, so the engine may run at full speed between looks. When a look
//! finds it stale, a replay from the last landmark finds the first such generation. Each look also
//! compares the cells with the landmark, which moves up whenever the run has doubled in length
//! (Brent's method). The looks fall on fixed generations, so no engine or caller can change the answer.

use dashu_int::UBig;

use crate::{
    geometry::{BoundingBox, Point},
    limits::{Limits, Repeat, Stop},
    pattern::Pattern,
    topology::Topology,
    universe::Universe,
};

/// The generations between looks, after as many single ones. The common periods divide it.
const STRIDE: u8 = 120;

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
    start: UBig,
    landmark: Landmark,
    next_look: UBig,
    /// No generation before this one is stale.
    earliest: UBig,
}

#[derive(Debug)]
struct Landmark {
    pattern: Pattern,
    population: UBig,
    bounds: Option<BoundingBox>,
}

impl StaleWatch {
    /// Watches from the universe's present generation. From then on, advance it only through this.
    pub fn new(universe: &Universe) -> Self {
        let start = universe.generation().clone();
        let landmark = Landmark::of(universe);
        Self { landmark, next_look: &start + 1u8, earliest: start.clone(), start }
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
            if universe.is_stale(limits)? {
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
        if let Some(displacement) = self.landmark.displacement_in(universe) {
            let generation = self.landmark.pattern.generation.clone();
            return Some(Repeat { generation, displacement });
        }
        let age = universe.generation() - &self.start;
        let age_at_landmark = &self.landmark.pattern.generation - &self.start;
        if age >= (age_at_landmark * 2u8).max(FIRST_MOVE.into()) {
            self.landmark = Landmark::of(universe);
        }
        self.next_look = universe.generation() + if age < STRIDE.into() { 1 } else { STRIDE };
        None
    }

    fn go_back_to_first_stale(&self, universe: &mut Universe, limits: &Limits) -> Result<(), Stop> {
        if *universe.generation() <= self.earliest {
            return Ok(());
        }
        let limits = Limits { deadline: None, ..*limits };
        *universe = universe.restarted(self.landmark.pattern.clone());
        reach(universe, &self.earliest, &limits)?;
        while !universe.is_stale(&limits)? {
            reach(universe, &(universe.generation() + 1u8), &limits)?;
        }
        Ok(())
    }
}

fn reach(universe: &mut Universe, generation: &UBig, limits: &Limits) -> Result<(), Stop> {
    match universe.advance_to(generation, limits) {
        Stop::Reached => Ok(()),
        stop => Err(stop),
    }
}

impl Landmark {
    fn of(universe: &Universe) -> Self {
        Self {
            pattern: universe.snapshot(),
            population: universe.population(),
            bounds: universe.bounding_box(),
        }
    }

    /// How far these cells have moved, if the universe holds just them and will go on doing so.
    fn displacement_in(&self, universe: &Universe) -> Option<Point> {
        if universe.population() != self.population {
            return None;
        }
        let (Some(then), Some(now)) = (&self.bounds, universe.bounding_box()) else {
            return Some(Point::default());
        };
        let displacement = now.min.minus(&then.min);
        let will_hit_a_wall =
            matches!(universe.topology(), Topology::Bounded(_)) && displacement != Point::default();
        let repeats = !will_hit_a_wall
            && now.has_shape_of(then)
            && universe.snapshot().cells.has_shape_of(&self.pattern.cells);
        repeats.then_some(displacement)
    }
}
