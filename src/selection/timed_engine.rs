//! An engine under the automatic choice, with its generation, its speed and its search for a cycle.

use std::time::Instant;

use super::{
    policy::PatternSize,
    setup::Method,
    speedometer::{Interval, Speedometer, roughly},
};
use crate::{
    base::{Budget, LEAST_GRACE, Point, Stop, UBig},
    cycle::{Cycle, CycleFinder, Jump, LongPeriodSearch, Present},
    engine::{Advance, AutoEngine, Setup},
    quadtree::CellSet,
};

/// For each occupied square of 64×64 cells, when it is dense.
const TILE_BYTES_PER_SQUARE: u64 = 2000;
const COPY_BYTES_PER_SQUARE: u64 = 600;

/// The snapshots that there must be room for: a landmark beside the two of a save, and a pattern that
/// is moved round a torus.
const COPIES_TO_SEEK: u64 = 3;
const COPIES_TO_WRAP: u64 = 12;

pub(super) struct TimedEngine {
    pub engine: Box<dyn AutoEngine>,
    pub generation: UBig,
    pub progress: Speedometer,
    pub method: Method,
    setup: Setup,
    /// `None` while there is no search.
    finder: Option<CycleFinder>,
    /// In its place, for `replay`.
    long_search: Option<LongPeriodSearch>,
}

/// What came of a stretch of work.
pub(super) struct Stretch {
    pub outcome: Result<(), Stop>,
    /// The interval that it ended.
    pub interval: Option<Interval>,
    pub cycle: Option<Cycle>,
}

impl TimedEngine {
    pub fn load(
        setup: Setup,
        method: Method,
        cells: &CellSet,
        generation: &UBig,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let engine = setup.at(generation).load_auto(method, cells, budget)?;
        let (generation, progress) = (generation.clone(), Speedometer::default());
        Ok(Self { engine, generation, progress, method, setup, finder: None, long_search: None })
    }

    pub fn squares(&self) -> u32 {
        self.engine.occupied_squares().try_into().unwrap_or(u32::MAX)
    }

    pub fn extent(&self) -> PatternSize {
        let side = self.engine.bounding_box().map(|bounds| bounds.longer_side());
        let (side, population) =
            (roughly(&side.unwrap_or_default()), roughly(&self.engine.population()));
        PatternSize { squares: self.squares(), side, population }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        self.engine.usage().engine + self.landmark_bytes()
    }

    fn landmark_bytes(&self) -> u64 {
        self.finder.as_ref().and_then(CycleFinder::cells).map_or(0, CellSet::bytes)
            + self.long_search.as_ref().map_or(0, LongPeriodSearch::bytes)
    }

    fn has_room_for(&self, copies: u64, budget: &Budget) -> bool {
        let usage = self.engine.usage();
        usage.engine <= budget.room_beside(usage.times(copies).snapshot)
    }

    /// The present cells in another engine, if the two engines and the copy between them fit in
    /// the budget. The size is judged first, so that too large a pattern is never unpacked.
    pub fn copied_to(&mut self, rival: Method, budget: &Budget) -> Option<Self> {
        let budget = budget.without_pause();
        if rival != Method::HashLife {
            let needed =
                u64::from(self.squares()) * (TILE_BYTES_PER_SQUARE + COPY_BYTES_PER_SQUARE);
            self.engine.shrink_to(&budget.with_memory(budget.memory.checked_sub(needed)?));
        }
        let budget = budget.with_memory(budget.memory.checked_sub(self.bytes())?);
        budget.check().ok()?;
        Self::load(self.setup, rival, &self.engine.snapshot(), &self.generation, &budget).ok()
    }

    /// Goes towards `end` by one leap, or as far as the next look for a cycle.
    pub fn run_a_stretch(&mut self, end: &UBig, seeks_a_cycle: bool, budget: &Budget) -> Stretch {
        let seeks_a_cycle =
            seeks_a_cycle && self.has_room_for(COPIES_TO_SEEK, budget) && !self.engine.is_at_rest();
        if self.method == Method::Replay {
            let left = end - &self.generation;
            let new_search = || LongPeriodSearch::for_a_run(&self.generation, &left);
            let search = self.long_search.take().or_else(new_search);
            self.long_search = search.filter(|search| seeks_a_cycle && search.may_pay(&left));
        } else {
            let new_finder = || CycleFinder::timed(&self.generation);
            self.finder = seeks_a_cycle.then(|| self.finder.take().unwrap_or_else(new_finder));
            // While ships only fly, looks would be all the time there is.
            if let (Some(finder), calm @ 1..) = (&mut self.finder, self.engine.calm()) {
                finder.postpone_to(&(&self.generation + calm));
            }
        }
        let long_look = self.long_search.as_ref().map(|search| &search.next_look);
        let next_look =
            self.finder.as_ref().map(|finder| &finder.next_look).or(long_look).unwrap_or(end);
        let stretch = self.engine.next_leap().unwrap_or_else(|| next_look - &self.generation);

        // A small landmark is not worth a failed step.
        let held = self.landmark_bytes().saturating_sub(LEAST_GRACE / 4);
        let began = Instant::now();
        let Advance { generations, mut outcome } =
            self.engine.advance(&stretch.min(end - &self.generation), &budget.less(held));
        let interval = self.progress.add(&generations, began.elapsed());
        self.generation += generations;
        if outcome == Err(Stop::OutOfMemory) {
            (self.finder, self.long_search) = (None, None);
            outcome = if held > 0 { Ok(()) } else { outcome };
        }

        let cycle = if outcome == Err(Stop::Cancelled) { None } else { self.look(budget) };
        Stretch { outcome, interval, cycle }
    }

    fn look(&mut self, budget: &Budget) -> Option<Cycle> {
        let Setup { dynamics, topology, .. } = self.setup;
        let may_move = topology.torus().is_none() || self.has_room_for(COPIES_TO_WRAP, budget);
        let (cells, generation, time) =
            (self.engine.as_ref(), &self.generation, self.progress.time);
        let digest = || cells.digest();
        let now = || Present {
            digest: &digest,
            may_move,
            ..Present::of(cells, generation, dynamics, topology)
        };
        if let Some(search) =
            self.long_search.as_mut().filter(|search| search.next_look == *generation)
        {
            return search.look(|| cells.signature(), now, time, budget).ok()?;
        }
        let finder = self.finder.as_mut()?;
        let has_time = finder.has_time(time);
        if *generation < finder.next_look || (cells.next_leap().is_some() && !has_time) {
            return None;
        }
        finder.look(&now(), budget).ok()?
    }

    pub fn jump(&mut self, jump: Jump, budget: &Budget) -> Result<(), Stop> {
        let topology = self.setup.topology;
        if topology.size().is_none() || self.method != Method::Tiles {
            self.engine.shift(&jump.displacement);
        } else if jump.displacement != Point::default() {
            let cells = self.engine.snapshot().moved_on(topology, &jump.displacement);
            let budget = budget.without_pause().less(self.bytes());
            self.engine =
                self.setup.at(&self.generation).load_auto(self.method, &cells, &budget)?;
        }
        self.generation += jump.generations;
        (self.finder, self.long_search) = (None, None);
        Ok(())
    }
}
