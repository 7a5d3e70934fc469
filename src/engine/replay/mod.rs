//! The ground for machines: quiet circuits in which the same few reactions happen over and over.
//!
//! The cells are a *background* of period 1 or 2, and *signals*: clusters of cells that differ from it. A
//! signal that is alone goes the same way whenever it has the same cells in the same place. So each such
//! *stage* is stepped once, and from then on a pass of the signal is a look-up.
//!
//! Two signals cannot affect each other while they stay more than 2 cells apart. A stage knows its *envelope*,
//! the cells that differ during its pass and their neighbours. Signals whose envelopes overlap are joined into
//! one, and a signal whose cells come apart is split. So signals follow each other through a circuit at any
//! spacing, and only those that touch make new stages.
//!
//! A signal that has long been at rest becomes background, and the stages near it are stepped again. A
//! signal that is a ship is launched as it leaves the obstacles. While a ship in flight is watched, it is a
//! signal too, until it reacts.

mod background;
mod reservations;
mod signals;
mod stages;
mod upkeep;

use self::{
    background::OBSTACLE_SIDE,
    signals::{PASS, Signals},
};
use super::{
    blocks::{Clusters, population_of, tidy},
    moments::Moments,
    ships::{FlightId, Flights, Ground},
    stepping::{bytes_above, reach_of},
    trace::{EmptySpace, Trace},
    traits::Setup,
};
use crate::{
    base::{Area, Budget, Footprint, Point, Position, Stop, Usage},
    quadtree::{Block, CellSet},
};

/// Passes of a signal, and blocks that are stepped, between two looks at the limits.
const WORK_PER_LEAP: usize = 1024;

const CLUSTERS_PER_CHECK: usize = 4096;

/// The generations for which a signal must rest, at first and at most. In between it is a share of the age.
const SHORTEST_REST: i64 = 32;
const LONGEST_REST: i64 = 4096;

/// When their room is full, the reactions are forgotten, since most were never of use again. The room doubles
/// whenever more than a share of them had to be learnt again.
const FIRST_STAGE_BYTES: u64 = 64 << 20;
const MOST_STAGE_BYTES: u64 = 4 << 30;
const MOST_RELEARNT: f64 = 0.25;

/// It is well within the range of the flights.
const RANGE: i64 = 1 << 50;

/// With what it may then become.
const BYTES_TO_SORT_A_BLOCK: u64 = 256;

/// In a snapshot: a chunk's cells in a list and as leaves, and the same for a block.
const SNAPSHOT_BYTES_PER_CHUNK: u64 = 64 * SNAPSHOT_BYTES_PER_BLOCK / 2;
const SNAPSHOT_BYTES_PER_BLOCK: u64 = 40;

pub(crate) struct Replay {
    signals: Signals,
    /// The cells, until the first step.
    unsorted: Vec<Block>,
    /// The ships among them, which have not yet looked for obstacles.
    launched: Vec<FlightId>,
    reach: i64,
    /// The generations since the start of a pass. Unless there are none, the pass has been prepared.
    lag: u32,
    next_settling: i64,
    room_for_stages: u64,
}

impl Replay {
    /// Parts the cells into ships, background and signals. What a stop leaves is still unsorted.
    fn sort(&mut self, flights: &mut Flights, budget: &Budget) -> Result<(), Stop> {
        let (mut blocks, mut count, mut outcome) =
            (std::mem::take(&mut self.unsorted), 0usize, Ok(()));
        tidy(&mut blocks);
        Clusters::default().for_each(&blocks, |cells| {
            count += 1;
            if count.is_multiple_of(CLUSTERS_PER_CHECK) {
                outcome = outcome.and_then(|()| budget.check());
            }
            match outcome {
                Ok(()) => self.launched.extend(self.signals.add(cells, flights)),
                Err(_) => self.unsorted.extend_from_slice(cells),
            }
        });
        outcome?;
        for flight in std::mem::take(&mut self.launched) {
            if let Some(until) = flights.watched_until(flight, 0) {
                self.signals.watch(flight, until, flights, 0);
            }
        }
        Ok(())
    }

    fn begin_a_pass(&mut self, flights: &mut Flights, now: i64, memory: u64) {
        if now >= self.next_settling {
            self.signals.settle_all(flights, now);
            self.next_settling = now + (now / 16).clamp(SHORTEST_REST, LONGEST_REST);
        }
        if self.signals.stages.bytes() > self.room_for_stages.min(memory / 4)
            && self.signals.forget(flights) > MOST_RELEARNT
        {
            self.room_for_stages = MOST_STAGE_BYTES.min(2 * self.room_for_stages);
        }
        self.signals.prepare(flights, now);
    }

    /// How the present cells differ from the background, without the ships in flight.
    fn for_each_difference(&self, mut visit: impl FnMut(Block)) {
        let Signals { all, stages, background, kernel, .. } = &self.signals;
        let mut trace = Trace::default();
        self.unsorted.iter().copied().for_each(&mut visit);
        for signal in all.iter().filter(|signal| signal.flight.is_none()) {
            let mut cells = stages.cells(signal.stage);
            if self.lag > 0 {
                trace.follow(cells, self.lag, background, kernel);
                cells = &trace.cells;
            }
            cells.iter().copied().for_each(&mut visit);
        }
    }

    fn phase(&self) -> usize {
        self.lag as usize % 2
    }

    fn cells(&self) -> Vec<Block> {
        let mut blocks = Vec::from_iter(self.signals.background.blocks(self.phase()));
        self.for_each_difference(|block| blocks.push(block));
        tidy(&mut blocks);
        blocks
    }
}

impl Ground for Replay {
    fn new(setup: Setup) -> Self {
        let signals = Signals::new(setup.kernel());
        Self {
            signals,
            unsorted: Vec::new(),
            launched: Vec::new(),
            reach: 0,
            lag: 0,
            next_settling: 0,
            room_for_stages: FIRST_STAGE_BYTES,
        }
    }

    fn flights(_setup: Setup) -> Flights {
        let max = Position { x: OBSTACLE_SIDE - 1, y: OBSTACLE_SIDE - 1 };
        Flights::new(Area { min: Position::default(), max }, PASS, None)
    }

    fn add(&mut self, blocks: &[Block]) {
        self.reach = blocks.iter().map(|block| reach_of(block.corner)).fold(self.reach, i64::max);
        self.unsorted.extend(blocks.iter().copied().flat_map(Block::aligned));
    }

    fn advance(
        &mut self,
        flights: Option<&mut Flights>,
        now: i64,
        most: u64,
        budget: &Budget,
        _held: Usage,
    ) -> Result<u64, Stop> {
        // With no flights to meet there are no signals either.
        let Some(flights) = flights else {
            self.lag = (self.lag + 1) % PASS as u32;
            return Ok(1);
        };
        if !self.unsorted.is_empty() {
            self.sort(flights, budget)?;
        }
        let (mut done, mut work) = (0, 0);
        loop {
            if self.lag == 0 {
                self.begin_a_pass(flights, now + done as i64, budget.memory);
            }
            let generations = (most - done).min(PASS as u64 - u64::from(self.lag));
            (done, self.lag) = (done + generations, (self.lag + generations as u32) % PASS as u32);
            if self.lag == 0 {
                self.signals.step();
            }
            work += self.signals.all.len() + std::mem::take(&mut self.signals.work);
            if done == most || work >= WORK_PER_LEAP || self.signals.all.is_empty() {
                return Ok(done);
            }
        }
    }

    fn period(&self) -> Option<u64> {
        (self.signals.all.is_empty() && self.unsorted.is_empty()).then_some(PASS as u64)
    }

    fn awake_count(&self) -> usize {
        if self.signals.all.is_empty() { 0 } else { WORK_PER_LEAP.max(self.signals.all.len()) }
    }

    fn square_count(&self) -> usize {
        self.signals.background.chunk_count() + self.signals.all.len() + self.unsorted.len() / 4
    }

    fn usage(&self) -> Usage {
        let Signals { all, stages, background, obstacles, .. } = &self.signals;
        let lists =
            size_of_val(&**all) as u64 * 4 + self.unsorted.len() as u64 * BYTES_TO_SORT_A_BLOCK;
        let (chunks, blocks) = (background.chunk_count(), self.unsorted.len() + 16 * all.len());
        let per_chunk = SNAPSHOT_BYTES_PER_CHUNK + bytes_above(6, chunks, self.reach().min(RANGE));
        Usage {
            engine: lists + stages.bytes() + background.bytes() + obstacles.bytes(),
            snapshot: chunks as u64 * per_chunk + blocks as u64 * SNAPSHOT_BYTES_PER_BLOCK,
        }
    }

    fn reach(&self) -> i64 {
        Some(self.reach.max(self.signals.obstacles.reach))
            .filter(|&reach| reach < RANGE)
            .unwrap_or(i64::MAX)
    }

    fn is_stale(&self) -> bool {
        let (cells, mut trace) = (self.cells(), Trace::default());
        let is_flying = self.signals.all.iter().any(|signal| signal.flight.is_some());
        trace.follow(&cells, 1, &EmptySpace, &self.signals.kernel);
        !is_flying && trace.cells == cells
    }

    fn population(&self) -> u64 {
        self.moments().map_or_else(|| population_of(&self.cells()), Moments::population)
    }

    fn footprints(&self) -> impl Iterator<Item = Footprint> {
        self.blocks().map(Block::footprint)
    }

    fn blocks(&self) -> impl Iterator<Item = Block> {
        self.cells().into_iter()
    }

    fn snapshot(&self, origin: &Point, others: Vec<Block>) -> CellSet {
        CellSet::from_blocks(origin, self.blocks().chain(others))
    }

    fn moments(&self) -> Option<Moments> {
        let (background, phase) = (&self.signals.background, self.phase());
        let mut moments = Some(background.moments[phase]).filter(|_| self.unsorted.is_empty())?;
        self.for_each_difference(|block| {
            moments = moments + background.moments_of_flip(block, phase)
        });
        Some(moments)
    }
}
