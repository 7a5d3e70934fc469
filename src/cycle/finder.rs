//! Looks for a cycle beside a running engine, in a small share of its time.
//!
//! Each look compares the pattern with a landmark, which moves up at doubling distances (Brent's
//! method). Where looks cost too much, they are spread out: that finds a multiple of the period, later.

use std::time::{Duration, Instant};

use dashu_int::UBig;

use super::{jump::Cycle, landmark::Landmark};
use crate::{
    budget::Budget, engine::AutoEngine, geometry::Point, quadtree::CellSet, rule::Rule,
    topology::Topology,
};

/// The usual distance between looks for a repeat. The common periods divide it, and so does a pass.
pub(crate) const LOOK_STRIDE: u8 = 120;

/// The engine's time over that of the looks: less is too little, and more is plenty.
const LEAST_RATIO: u32 = 16;
const AMPLE_RATIO: u32 = 64;

pub(crate) struct CycleFinder {
    rule: Rule,
    topology: Topology,
    mark: Option<Mark>,
    /// The distance at which the landmark moves up.
    epoch: UBig,
    stride: UBig,
    next_look: UBig,
    looking: Duration,
}

struct Mark {
    landmark: Landmark,
    digest: Option<u64>,
    /// With a digest, they are copied only after a likely repeat, and the next one is checked.
    cells: Option<CellSet>,
}

impl CycleFinder {
    pub fn new(generation: &UBig, rule: Rule, topology: Topology) -> Self {
        let (epoch, stride, next_look) =
            (LOOK_STRIDE.into(), LOOK_STRIDE.into(), generation + LOOK_STRIDE);
        Self { rule, topology, mark: None, epoch, stride, next_look, looking: Duration::ZERO }
    }

    /// Where an engine that can stop anywhere should stop.
    pub fn next_look(&self) -> &UBig {
        &self.next_look
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        self.mark.as_ref().and_then(|mark| mark.cells.as_ref()).map_or(0, CellSet::bytes)
    }

    /// Looks, if a look is due. `stepping` is the engine's time so far. Unless it `may_move`, only a
    /// repeat in place counts.
    pub fn look(
        &mut self,
        engine: &dyn AutoEngine,
        generation: &UBig,
        stepping: Duration,
        may_move: bool,
        budget: &Budget,
    ) -> Option<Cycle> {
        let has_time = self.looking * AMPLE_RATIO < stepping;
        if *generation < self.next_look || (engine.next_leap().is_some() && !has_time) {
            return None;
        }
        let began = Instant::now();
        let cycle = self.compare(engine, generation, stepping, may_move, budget);
        self.next_look = generation + &self.stride;
        self.looking += began.elapsed();
        cycle
    }

    fn compare(
        &mut self,
        engine: &dyn AutoEngine,
        now: &UBig,
        stepping: Duration,
        may_move: bool,
        budget: &Budget,
    ) -> Option<Cycle> {
        let Some(Mark { landmark, digest, cells }) = &self.mark else {
            self.move_up(engine, now, false);
            return None;
        };
        let is_likely = |by: &Point| match *by == Point::default() {
            true => engine.digest() == *digest,
            false => may_move,
        };
        if let Some(displacement) = landmark.likely_displacement(engine).filter(is_likely) {
            let Some(cells) = cells else {
                self.move_up(engine, now, true);
                return None;
            };
            if landmark
                .is_repeated(cells, &displacement, engine, || budget.without_pause().check())
                .ok()?
                && let found @ Some(_) = landmark.cycle(displacement, now, self.rule)
            {
                return found;
            }
        }
        if now - &landmark.generation >= self.epoch {
            self.epoch = (now - &landmark.generation) * 2u8;
            if self.looking * LEAST_RATIO > stepping {
                self.stride *= 2u8;
            } else if self.looking * AMPLE_RATIO < stepping && self.stride > LOOK_STRIDE.into() {
                self.stride /= 2u8;
            }
            self.move_up(engine, now, false);
        }
        None
    }

    fn move_up(&mut self, engine: &dyn AutoEngine, now: &UBig, expects_a_repeat: bool) {
        let (landmark, digest) = (Landmark::new(engine, now, self.topology), engine.digest());
        let cells = (expects_a_repeat || digest.is_none()).then(|| engine.snapshot());
        self.mark = Some(Mark { landmark, digest, cells });
    }
}
