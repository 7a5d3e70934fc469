//! An engine's progress, measured in intervals that grow with its time so far.

use std::time::Duration;

use crate::base::UBig;

/// A shorter interval would measure noise.
const SHORTEST_INTERVAL: Duration = Duration::from_micros(200);

#[derive(Default)]
pub(super) struct Speedometer {
    pub time: Duration,
    /// Generations a second in the last interval; 0 before the first.
    pub rate: f64,
    /// The same in the interval before.
    pub earlier_rate: f64,
    interval: Interval,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Interval {
    pub time: Duration,
    pub generations: f64,
}

impl Interval {
    /// How long it would have taken at so many generations a second.
    pub fn time_at(self, rate: f64) -> Duration {
        Duration::try_from_secs_f64(self.generations / rate).unwrap_or(Duration::MAX)
    }
}

impl Speedometer {
    /// Gives the interval that this ends, if any. One ends only on progress, so it holds whole leaps.
    pub fn add(&mut self, generations: &UBig, time: Duration) -> Option<Interval> {
        self.time += time;
        self.interval.time += time;
        self.interval.generations += roughly(generations);
        if generations.is_zero() || self.interval.time < SHORTEST_INTERVAL.max(self.time / 6) {
            return None;
        }
        self.earlier_rate = self.rate;
        self.rate = self.interval.generations / self.interval.time.as_secs_f64();
        Some(std::mem::take(&mut self.interval))
    }

    pub fn is_gaining(&self) -> bool {
        self.rate > 1.3 * self.earlier_rate
    }

    /// How long so many generations would take at the present rate.
    pub fn time_for(&self, generations: &UBig) -> Duration {
        Interval { generations: roughly(generations), ..Interval::default() }.time_at(self.rate)
    }
}

/// Capped, so that sums and rates stay finite.
pub(super) fn roughly(count: &UBig) -> f64 {
    count.to_f64().value().min(1e200)
}
