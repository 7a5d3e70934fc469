//! Runs a universe until it goes stale, or is seen to repeat for ever.
//!
//! A stale pattern stays stale, so the engine may run at full speed between looks. When a look
//! finds it stale, bisection finds the first such generation. Each look also compares the cells with a
//! landmark, which moves up whenever the run has doubled in length (Brent's method). The looks fall on
//! fixed generations, so no engine or caller can change the answer.

use dashu_int::{UBig, ops::BitTest};

use crate::{
    budget::Budget,
    cycle::{Cycle, LOOK_STRIDE, Landmark},
    geometry::Point,
    limits::Stop,
    pattern::Pattern,
    quadtree::CellSet,
    topology::Topology,
    universe::Universe,
};

/// On the plane, looks are a [`LOOK_STRIDE`] apart up to this age. Then the distance between them is
/// multiplied by 2, 3, 4 and so on, so that common periods come to divide it, and past 2^64 by a
/// power of two as well, so that a few dozen looks reach any generation.
const DENSE_AGE: u32 = 512 * LOOK_STRIDE as u32;

/// How long the start stays the landmark, so that a plain oscillator is caught on its first return.
const FIRST_MOVE: u8 = 32;

/// Why a watch ended before its last generation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// The next step changes no cell.
    Stale,
    /// The cells are those of an earlier generation, moved or not, so they never go stale.
    Repeats {
        /// The earlier one.
        generation: UBig,
        /// How far they have moved since.
        displacement: Point,
    },
}

/// When a watch looks, and for what. With the present cells, it is all that a checkpoint needs.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Schedule {
    /// Ages count from here.
    pub start: UBig,
    pub next_look: UBig,
    /// The looks past [`DENSE_AGE`].
    pub sparse_looks: u32,
    /// No generation before this one is stale.
    pub earliest: UBig,
    pub landmark: Landmark,
}

/// Advances a universe, and stops at the first generation whose step changes no cell.
pub(crate) struct StaleWatch {
    schedule: Schedule,
    /// No later than the earliest that may be stale. It is the landmark, unless that has a fingerprint.
    base: State,
    /// The fingerprint of the landmark's cells, once those themselves are not kept.
    fingerprint: Option<u64>,
    /// During the bisection: the earliest that is known to be stale.
    stale: Option<State>,
}

struct State {
    cells: CellSet,
    generation: UBig,
}

impl State {
    fn of(universe: &Universe) -> Self {
        Self { cells: universe.cells().snapshot(), generation: universe.generation().clone() }
    }

    fn restore(&self, universe: &mut Universe) {
        universe.rewind(self.cells.clone(), self.generation.clone());
    }
}

impl Schedule {
    fn new(landmark: Landmark) -> Self {
        let start = landmark.generation.clone();
        Self { next_look: &start + 1u8, sparse_looks: 0, earliest: start.clone(), start, landmark }
    }

    /// That of a watch that starts at this pattern.
    pub fn starting_at(pattern: &Pattern) -> Self {
        Self::new(Landmark::new(&pattern.cells, &pattern.generation, pattern.topology))
    }
}

impl StaleWatch {
    /// Watches from the universe's present generation. From then on, advance it only through this.
    pub fn new(universe: &Universe) -> Self {
        let schedule = Schedule::new(landmark_of(universe));
        Self { schedule, base: State::of(universe), fingerprint: None, stale: None }
    }

    /// Takes up a watch whose landmark had this fingerprint. No generation before `base` is stale.
    pub fn resume(mut schedule: Schedule, fingerprint: u64, base: &Pattern) -> Self {
        schedule.earliest = schedule.earliest.max(base.generation.clone());
        let base = State { cells: base.cells.clone(), generation: base.generation.clone() };
        Self { schedule, base, fingerprint: Some(fingerprint), stale: None }
    }

    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// That of the landmark's cells.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint.unwrap_or_else(|| self.base.cells.fingerprint())
    }

    /// `None` if it reached the generation. While it bisects, the universe goes back in time.
    pub fn reach(
        &mut self,
        universe: &mut Universe,
        end: &UBig,
        budget: &Budget,
    ) -> Result<Option<Finding>, Stop> {
        let mut outcome = Ok(());
        while self.stale.is_none() {
            let budget = &budget.less(self.base.cells.bytes());
            // Also after a pause, so that a checkpoint is of a generation that is known not to be stale.
            if *universe.generation() >= self.schedule.earliest {
                if universe.is_stale(budget)? {
                    self.begin_to_bisect(universe);
                    continue;
                }
                self.schedule.earliest = universe.generation() + 1u8;
            }
            if *universe.generation() >= self.schedule.next_look
                && let found @ Some(_) = self.look(universe, budget)?
            {
                return Ok(found);
            } else if universe.generation() >= end {
                return Ok(None);
            }
            outcome?;
            outcome = universe
                .reach(end.min(&self.schedule.next_look), budget)
                .and_then(|()| budget.check());
            // Any other stop leaves no time or memory to ask whether it is stale.
            outcome.or_else(|stop| if stop == Stop::Deadline { Ok(()) } else { Err(stop) })?;
        }
        self.bisect(universe, budget).map(|()| Some(Finding::Stale))
    }

    /// After a stop: goes back from a generation that may be past the first stale one.
    pub fn retreat(&self, universe: &mut Universe, budget: &Budget) {
        let is_past = *universe.generation() > self.schedule.earliest;
        if is_past && (self.stale.is_some() || universe.is_stale(budget) == Ok(true)) {
            self.base.restore(universe);
        }
    }

    /// A stop leaves the look to be made again.
    fn look(&mut self, universe: &Universe, budget: &Budget) -> Result<Option<Finding>, Stop> {
        let now = universe.generation();
        if self.schedule.landmark.generation < self.schedule.start {
            let earliest = self.schedule.earliest.clone();
            *self = Self::new(universe);
            self.schedule.earliest = earliest;
            return Ok(None);
        }
        let cycle = self.cycle_in(universe, budget)?;
        let Schedule { start, next_look, sparse_looks, landmark, .. } = &mut self.schedule;
        match cycle {
            Some(Cycle { since, displacement, until: None, .. }) => {
                return Ok(Some(Finding::Repeats { generation: since, displacement }));
            }
            // Nothing new happens until a wall is near. There the watch starts afresh.
            Some(Cycle { until: Some(until), .. }) => {
                (*start, *next_look) = (until.clone(), until);
                return Ok(None);
            }
            None => {}
        }

        let (age, age_at_landmark) = (now - &*start, &landmark.generation - &*start);
        let is_sparse = universe.topology() == Topology::Plane && age >= DENSE_AGE.into();
        *sparse_looks = sparse_looks.saturating_add(is_sparse.into());
        let distance = match *sparse_looks {
            0 if age < LOOK_STRIDE.into() => UBig::ONE,
            0 => LOOK_STRIDE.into(),
            1 => DENSE_AGE.into(),
            looks => {
                ((now - &landmark.generation) * looks) << (age.bit_len().saturating_sub(64) / 4)
            }
        };
        *next_look = now + distance;
        if is_sparse || age >= (age_at_landmark * 2u8).max(FIRST_MOVE.into()) {
            (*landmark, self.base, self.fingerprint) =
                (landmark_of(universe), State::of(universe), None);
        }
        Ok(None)
    }

    fn cycle_in(&self, universe: &Universe, budget: &Budget) -> Result<Option<Cycle>, Stop> {
        let (cells, now, rule) = (universe.cells(), universe.generation(), universe.rule());
        let landmark = &self.schedule.landmark;
        let Some(fingerprint) = self.fingerprint else {
            return landmark
                .cycle_in(&self.base.cells, cells, now, rule, || budget.without_pause().check());
        };
        let is_repeated = |by: &Point| {
            let moved_back =
                cells.snapshot().moved_on(landmark.topology, &Point::default().minus(by));
            moved_back.fingerprint() == fingerprint
        };
        Ok(landmark
            .likely_displacement(cells)
            .filter(is_repeated)
            .and_then(|by| landmark.cycle(by, now, rule)))
    }

    fn begin_to_bisect(&mut self, universe: &mut Universe) {
        // The base moves from here on.
        self.fingerprint = Some(self.fingerprint());
        self.stale = Some(State::of(universe));
        self.base.restore(universe);
    }

    fn bisect(&mut self, universe: &mut Universe, budget: &Budget) -> Result<(), Stop> {
        let (Some(stale), earliest) = (&mut self.stale, &mut self.schedule.earliest) else {
            return Ok(());
        };
        while *earliest < stale.generation {
            let budget = &budget.less(self.base.cells.bytes() + stale.cells.bytes());
            let middle = (&*earliest + &stale.generation) / 2u8;
            universe.reach(&middle, budget)?;
            if universe.is_stale(budget)? {
                stale.generation = middle;
                self.base.restore(universe);
            } else {
                (*earliest, self.base) = (middle + 1u8, State::of(universe));
            }
        }
        stale.restore(universe);
        Ok(())
    }
}

fn landmark_of(universe: &Universe) -> Landmark {
    Landmark::new(universe.cells(), universe.generation(), universe.topology())
}
