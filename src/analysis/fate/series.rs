//! Populations at even distances. They hint at a fate, and prove none.

use crate::base::UBig;

/// The distance between samples: three passes of `tiles`, and a multiple of the common periods.
pub(super) const SAMPLE_STRIDE: u8 = 24;

/// That of a second series, which reaches further back. The periods of most ships and ash divide it.
pub(super) const WIDE_STRIDE: u16 = 32 * 3 * 5 * 7;

/// That of most ships, some of which keep their population all through it.
pub(super) const SHIPS_PERIOD: u64 = 4;

/// No more are needed.
pub(super) const MOST_SAMPLES: usize = 4096;

pub(super) struct Series {
    stride: u16,
    /// Modulo 2^64.
    populations: Vec<u64>,
    /// The generation of the last.
    last: UBig,
}

/// A law that the latest populations follow, with its period in generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trend {
    Steady(u64),
    Rising(u64),
}

impl Trend {
    pub fn new(period: u64, is_steady: bool) -> Self {
        if is_steady { Self::Steady(period) } else { Self::Rising(period) }
    }

    pub fn period(self) -> u64 {
        let (Self::Steady(period) | Self::Rising(period)) = self;
        period
    }
}

impl Series {
    pub fn new(stride: u16) -> Self {
        Self { stride, populations: Vec::new(), last: UBig::ZERO }
    }

    /// A sample that is not one stride on starts a new series.
    pub fn push(&mut self, generation: &UBig, population: &UBig) {
        if *generation != &self.last + self.stride {
            self.populations.clear();
        } else if self.populations.len() == 2 * MOST_SAMPLES {
            self.populations.drain(..MOST_SAMPLES);
        }
        self.last.clone_from(generation);
        self.populations.push(population & u64::MAX);
    }

    fn back(&self, samples: usize) -> Option<u64> {
        self.populations.len().checked_sub(samples + 1).map(|index| self.populations[index])
    }

    /// 24 or 120, if the last few samples have that period. Those cover nearly all of Life's ash.
    pub fn common_period(&self) -> Option<usize> {
        let repeats = |lag: usize, times: usize| {
            (0..times)
                .all(|at| self.back(at + lag).is_some() && self.back(at + lag) == self.back(at))
        };
        let lag = [(1, 2), (5, 4)].into_iter().find(|&(lag, times)| repeats(lag, times))?.0;
        Some(lag * usize::from(self.stride))
    }

    /// Whether the last population is above all in the first half.
    pub fn has_risen(&self) -> bool {
        self.populations[..self.populations.len() / 2].iter().max() < self.populations.last()
    }

    /// The shortest law that holds for a quarter of the samples.
    pub fn trend(&self) -> Option<Trend> {
        const FEWEST_CHECKS: usize = 4;
        let all = &self.populations[self.populations.len().saturating_sub(MOST_SAMPLES)..];
        let checks = (all.len() / 4).max(FEWEST_CHECKS);
        let is_law = |&lag: &usize| {
            (all.len() - checks..all.len()).rev().all(|last| follows_law(&all[..=last], lag))
        };
        let lag = (1..=all.len().checked_sub(checks)? / 3).find(is_law)?;
        Some(Trend::new(lag as u64 * u64::from(self.stride), self.back(0) == self.back(lag)))
    }

    /// The generations and their populations, the latest first.
    pub fn samples(&self) -> impl Iterator<Item = (UBig, u64)> {
        let back = (0u64..).step_by(self.stride.into());
        self.populations.iter().rev().zip(back).map(|(&cells, back)| (&self.last - back, cells))
    }
}

/// Whether the last population and the three before it, each `lag` apart, lie on a line or a parabola.
pub(super) fn follows_law(populations: &[u64], lag: usize) -> bool {
    let [d, c, b, a] = [0, 1, 2, 3].map(|laps| populations[populations.len() - 1 - laps * lag]);
    d.wrapping_sub(a) == c.wrapping_sub(b).wrapping_mul(3)
}

/// A prime, so that the stops do not fall in step with a replicator's powers of two.
const STOPS: u8 = 7;

/// What the phases of small oscillators may add.
const NOISE: f64 = 256.0;

/// A few populations across an epoch, to tell whether sampling it closely can pay.
#[derive(Default)]
pub(super) struct CoarseSeries {
    /// Those still to come, the next one last.
    stops: Vec<UBig>,
    populations: Vec<f64>,
    /// What the phases of a large machine may add.
    machine: f64,
}

impl CoarseSeries {
    pub fn new(start: &UBig, end: &UBig, first_population: &UBig) -> Self {
        let distance = (end - start) / SAMPLE_STRIDE / STOPS * SAMPLE_STRIDE;
        let stops = (1..=STOPS).rev().map(|stop| start + &distance * stop).collect();
        Self { stops, populations: Vec::new(), machine: first_population.to_f64().value() }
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
            .any(|at| (at[0] - 2.0 * at[1] + at[2]).abs() > most / 4.0 + NOISE.max(self.machine))
    }
}
