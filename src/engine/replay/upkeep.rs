//! What is done between passes: cells are parted into background, ships and signals, and reactions are forgotten.

use super::{
    signals::{CircuitSignal, SHIP_PERIOD, Signals, has_moved},
    stages::{GONE, flags},
};
use crate::{
    engine::{
        ships::{FlightId, Flights},
        trace::LONGEST_TRACE,
    },
    quadtree::Block,
};

impl Signals {
    /// Takes a cluster that is more than 4 cells from all others, before the first pass. It launches a ship.
    pub fn add(&mut self, cells: &[Block], flights: &mut Flights) -> Option<FlightId> {
        if let Some(ship) =
            flights.species.recognise(cells, 0).filter(|&ship| flights.can_launch(ship, 0, 0, 0))
        {
            return Some(flights.launch(ship, 0));
        } else if !self.settle(cells, flights, 0) {
            self.trace.follow(cells, LONGEST_TRACE, &self.background, &self.kernel);
            if has_moved(cells, &self.trace.cells) {
                flights.species.identify(cells, 0, SHIP_PERIOD, &self.kernel);
            }
            self.all.push(CircuitSignal::new(self.stages.intern(cells)));
        }
        None
    }

    /// Gives the signals that have rested since the last call to the background.
    pub fn settle_all(&mut self, flights: &mut Flights, now: i64) {
        for index in 0..self.all.len() {
            let CircuitSignal { stage: id, was_resting, .. } = self.all[index];
            let stage = self.stages.get(id);
            let is_resting =
                stage.flags == flags::REACTS && stage.next.len == 1 && stage.next.start == id;
            self.all[index].was_resting = is_resting;
            if is_resting && was_resting {
                let cells = self.stages.cells(id).to_vec();
                if self.settle(&cells, flights, now) {
                    self.all[index] = CircuitSignal::new(GONE);
                }
            }
        }
    }

    /// Gives a difference to the background, if it has period 2.
    fn settle(&mut self, cells: &[Block], flights: &mut Flights, now: i64) -> bool {
        let trace = &mut self.trace;
        trace.follow(cells, 2, &self.background, &self.kernel);
        if trace.cells != cells {
            return false;
        }
        self.stages.forget_near(&trace.envelopes[0]);
        self.obstacles.cover_all(&trace.envelopes[0], flights, now);
        trace.follow(cells, 1, &self.background, &self.kernel);
        for (phase, cells) in [cells, &trace.cells].into_iter().enumerate() {
            cells.iter().for_each(|&block| self.background.flip(block, phase));
        }
        true
    }

    /// Forgets every reaction, and the obstacles that they made. Gives the share that had been
    /// forgotten before.
    pub fn forget(&mut self, flights: &mut Flights) -> f64 {
        let cells =
            Vec::from_iter(self.all.iter().map(|signal| self.stages.cells(signal.stage).to_vec()));
        let relearnt = self.stages.clear();
        for (signal, cells) in self.all.iter_mut().zip(cells) {
            signal.stage = self.stages.intern(&cells);
        }
        self.obstacles.keep(self.background.prune(), flights);
        relearnt
    }
}
