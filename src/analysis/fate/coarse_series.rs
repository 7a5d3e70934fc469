//! A few populations across an epoch, to tell whether sampling it closely can pay.

use super::series::SAMPLE_STRIDE;
use crate::base::UBig;

/// A prime, so that the stops do not fall in step with a replicator's powers of two.
const STOPS: u8 = 7;

/// What the phases of small oscillators may add.
const NOISE: f64 = 256.0;

#[derive(Default)]
pub(super) struct CoarseSeries {
    /// Those still to come, the next one last.
    stops: Vec<UBig>,
    populations: Vec<f64>,
}

impl CoarseSeries {
    pub fn new(start: &UBig, end: &UBig) -> Self {
        let distance = (end - start) / SAMPLE_STRIDE / STOPS * SAMPLE_STRIDE;
        let stops = (1..=STOPS).rev().map(|stop| start + &distance * stop).collect();
        Self { stops, populations: Vec::new() }
    }

    pub fn next(&self) -> Option<&UBig> {
        self.stops.last()
    }

    pub fn offer(&mut self, generation: &UBig, population: &UBig) {
        if self.stops.pop_if(|stop| *stop <= *generation).is_some() {
            self.populations.push(population.to_f64().value());
        }
    }

    /// Whether the populations are far from any smooth curve.
    pub fn is_erratic(&self) -> bool {
        let most = self.populations.iter().copied().fold(0.0, f64::max);
        self.populations
            .windows(3)
            .any(|at| (at[0] - 2.0 * at[1] + at[2]).abs() > most / 4.0 + NOISE)
    }
}
