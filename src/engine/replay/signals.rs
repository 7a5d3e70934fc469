//! The signals, and their passes.

use super::{
    background::{Obstacles, ReplayBackground},
    reservations::{Contest, Reservations},
    stages::{GONE, Stage, StageId, Stages, flags},
};
use crate::{
    base::Position,
    engine::{
        blocks::{area_of, population_of, tidy},
        ships::{Encounter, FlightId, Flights},
        trace::{LONGEST_TRACE, Trace},
    },
    kernel::{Kernel, prefetch},
    quadtree::Block,
};

/// The generations from one stage to the next.
pub(super) const PASS: i64 = LONGEST_TRACE as i64;

const NEVER: i64 = i64::MAX;

/// The largest ship that is looked for here, and the longest period.
const SHIP_SIDE: i64 = 8;
pub(super) const SHIP_PERIOD: usize = 8;

/// Cells that differ from the background, apart from all others that do.
#[derive(Clone, Copy)]
pub(super) struct CircuitSignal {
    pub stage: StageId,
    /// A ship that the obstacles do not cover is in flight as well, and watched.
    pub flight: Option<FlightId>,
    /// The generation after which it may need watching no longer.
    until: i64,
    /// The flags of a stage that do not suit it.
    alarms: u8,
    /// Whether it was at rest at the last settling, and so has been ever since.
    pub was_resting: bool,
}

impl CircuitSignal {
    #[inline]
    pub fn new(stage: StageId) -> Self {
        let alarms = flags::UNTRACED | flags::UNCOVERED;
        Self { stage, flight: None, until: NEVER, alarms, was_resting: false }
    }

    fn flying(stage: StageId, flight: FlightId, until: i64) -> Self {
        Self {
            flight: Some(flight),
            until,
            alarms: flags::UNTRACED | flags::REACTS,
            ..Self::new(stage)
        }
    }
}

pub(super) struct Signals {
    pub all: Vec<CircuitSignal>,
    pub stages: Stages,
    pub background: ReplayBackground,
    pub obstacles: Obstacles,
    pub kernel: Kernel,
    reservations: Reservations,
    pub trace: Trace,
    /// The blocks that it has stepped, since someone last took the count.
    pub work: usize,
    cells: Vec<Block>,
    /// Those of the next pass that come of a split.
    newcomers: Vec<CircuitSignal>,
    /// Those whose envelopes overlap that of the signal at hand.
    touched: Vec<usize>,
}

impl Signals {
    pub fn new(kernel: Kernel) -> Self {
        let (all, background, obstacles, reservations, trace, cells, newcomers) =
            Default::default();
        Self {
            all,
            stages: Stages::new(),
            background,
            obstacles,
            kernel,
            reservations,
            trace,
            work: 0,
            cells,
            newcomers,
            touched: Vec::new(),
        }
    }

    /// Makes a signal of a ship in flight.
    pub fn watch(&mut self, flight: FlightId, until: i64, flights: &Flights, now: i64) {
        self.cells.clear();
        self.cells
            .extend(flights.species.cells(flights.ship(flight), now).flat_map(Block::aligned));
        tidy(&mut self.cells);
        self.all.push(CircuitSignal::flying(self.stages.intern(&self.cells), flight, until));
    }

    /// Joins signals and lands ships, until no two can affect each other in the pass from `now`.
    pub fn prepare(&mut self, flights: &mut Flights, now: i64) {
        self.reservations.begin_a_pass();
        let mut index = 0;
        loop {
            while index < self.all.len() {
                index = self.claim_while_plain(index, now);
                if !self.touched.is_empty() {
                    self.join(index - 1, flights, now);
                } else if index < self.all.len() {
                    self.attend_to(index, flights, now);
                }
            }
            match flights.next_encounter(now) {
                None => return,
                Some(Encounter::Obstacle { flight, until }) => {
                    self.watch(flight, until, flights, now)
                }
                Some(Encounter::Collision(flight)) => self.land_to_collide(flight, flights, now),
            }
        }
    }

    /// Ends a pass that has been prepared.
    pub fn step(&mut self) {
        let Self { all, stages, newcomers, .. } = self;
        let mut kept = 0;
        let signals = &mut all[..];
        for index in 0..signals.len() {
            let signal = signals[index];
            let stage = stages.get(signal.stage);
            if stage.next.len == 1 {
                prefetch(stages.get(stage.next.start));
                signals[kept] = CircuitSignal { stage: stage.next.start, ..signal };
                kept += 1;
            } else {
                for &part in stages.parts(stage) {
                    prefetch(stages.get(part));
                    newcomers.push(CircuitSignal::new(part));
                }
            }
        }
        all.truncate(kept);
        all.append(newcomers);
    }

    #[inline(never)]
    fn attend_to(&mut self, index: usize, flights: &mut Flights, now: i64) {
        let CircuitSignal { stage, flight, until, .. } = self.all[index];
        self.trace_if_need_be(stage, flights, now);
        let known = self.stages.get(stage).flags;
        match flight {
            Some(_) if known & flags::REACTS != 0 => self.land(index, flights, now),
            Some(flight) if until < now => match flights.watched_until(flight, now) {
                Some(until) => self.all[index].until = until,
                None => self.all[index] = CircuitSignal::new(GONE),
            },
            None if known & flags::UNCOVERED != 0 => self.launch(index, flights, now),
            _ => {}
        }
    }

    fn launch(&mut self, index: usize, flights: &mut Flights, now: i64) {
        let stage = self.all[index].stage;
        let is_covered =
            self.stages.envelope(stage).iter().all(|block| self.obstacles.covers(block.corner));
        let ship = || flights.species.recognise(self.stages.cells(stage), now);
        match (!is_covered).then(ship).flatten() {
            Some(ship) if flights.can_launch(ship, now, 0, self.obstacles.reach) => {
                // It has left the obstacles by then, most likely.
                let until = now + 64;
                self.all[index] = CircuitSignal::flying(stage, flights.launch(ship, now), until);
            }
            _ => self.cover(stage, flights, now),
        }
    }

    fn land(&mut self, index: usize, flights: &mut Flights, now: i64) {
        let CircuitSignal { stage, flight, .. } = self.all[index];
        if let Some(flight) = flight {
            flights.land(flight, now);
            self.all[index] = CircuitSignal::new(stage);
        }
    }

    fn land_to_collide(&mut self, flight: FlightId, flights: &mut Flights, now: i64) {
        let index =
            self.all.iter().rposition(|signal| signal.flight == Some(flight)).unwrap_or_else(
                || {
                    self.watch(flight, NEVER, flights, now);
                    self.all.len() - 1
                },
            );
        self.land(index, flights, now);
        self.trace_if_need_be(self.all[index].stage, flights, now);
        self.cover(self.all[index].stage, flights, now);
    }

    fn cover(&mut self, stage: StageId, flights: &mut Flights, now: i64) {
        self.obstacles.cover_all(self.stages.envelope(stage), flights, now);
        self.stages.all[stage as usize].flags &= !flags::UNCOVERED;
    }

    fn trace_if_need_be(&mut self, id: StageId, flights: &mut Flights, now: i64) {
        if self.stages.get(id).flags != flags::UNTRACED {
            return;
        }
        let cells = self.stages.cells(id);
        self.work += cells.len();
        self.trace.follow(cells, LONGEST_TRACE, &self.background, &self.kernel);
        let is_ship = has_moved(cells, &self.trace.cells)
            && self.trace.is_clear_of_the_background()
            && flights.species.identify(cells, now, SHIP_PERIOD, &self.kernel).is_some();
        self.stages.remember(id, &self.trace);
        self.reservations.make_room(self.stages.chunk_count());
        let stage = &mut self.stages.all[id as usize];
        if is_ship && stage.next.len == 1 {
            stage.flags = flags::UNCOVERED;
        } else {
            stage.flags = flags::REACTS;
            self.cover(id, flights, now);
        }
    }

    /// Makes the claims of the signals from an index on, and gives the first that is left. It ends before one
    /// that needs attention, or after one that has touched others.
    #[inline(never)]
    fn claim_while_plain(&mut self, first: usize, now: i64) -> usize {
        let Self { all, stages, reservations, touched, .. } = self;
        let all = &all[..];
        for (index, signal) in all.iter().enumerate().skip(first) {
            let Stage { claims, more_claims, flags, .. } = *stages.get(signal.stage);
            if (flags & signal.alarms != 0) | (signal.until < now) {
                return index;
            }
            let contests =
                [reservations.claim(claims[0], index), reservations.claim(claims[1], index)];
            if contests.iter().any(Option::is_some) | (more_claims.len > 0) {
                let mut look_at =
                    |contest: Option<Contest>, reservations: &Reservations, stages: &mut Stages| {
                        let Some(contest) = contest else { return };
                        let rivals = reservations.rivals(contest);
                        touched.extend(
                            rivals.filter(|&rival| stages.touch(signal.stage, all[rival].stage)),
                        );
                    };
                contests.into_iter().for_each(|contest| look_at(contest, reservations, stages));
                for place in more_claims.start..more_claims.start + more_claims.len {
                    let contest = reservations.claim(stages.claim(place), index);
                    look_at(contest, reservations, stages);
                }
                if !touched.is_empty() {
                    return index + 1;
                }
            }
        }
        all.len()
    }

    /// Replaces a signal and those that it has touched by one, which is placed last.
    #[inline(never)]
    fn join(&mut self, index: usize, flights: &mut Flights, now: i64) {
        let mut joined = GONE;
        for index in self.touched.drain(..).chain([index]) {
            let CircuitSignal { stage, flight, .. } =
                std::mem::replace(&mut self.all[index], CircuitSignal::new(GONE));
            flight.map(|flight| flights.land(flight, now));
            joined = self.stages.join(joined, stage);
        }
        self.all.push(CircuitSignal::new(joined));
    }
}

/// Whether few cells have kept their number and the size of their box, and changed their place.
pub(super) fn has_moved(before: &[Block], after: &[Block]) -> bool {
    before.len() <= 4
        && population_of(before) == population_of(after)
        && area_of(before).zip(area_of(after)).is_some_and(|(before, after)| {
            let Position { x, y } = before.max.moved(before.min.negated());
            x.max(y) < SHIP_SIDE && after.min != before.min && after.min.plus(x, y) == after.max
        })
}
