//! An engine's progress, measured in laps that grow with its time so far.

use std::time::Duration;

use dashu_int::UBig;

/// A shorter lap would measure noise.
const SHORTEST_LAP: Duration = Duration::from_micros(200);

#[derive(Default)]
pub(super) struct Speedometer {
    pub time: Duration,
    /// Generations a second in the last lap; 0 before the first.
    pub rate: f64,
    /// The same in the lap before.
    pub earlier_rate: f64,
    lap: Lap,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Lap {
    pub time: Duration,
    pub generations: f64,
}

impl Lap {
    /// How long it would have taken at so many generations a second.
    pub fn time_at(self, rate: f64) -> Duration {
        Duration::try_from_secs_f64(self.generations / rate).unwrap_or(Duration::MAX)
    }
}

impl Speedometer {
    /// Gives the lap that this ends, if any. One ends only on progress, so it holds whole leaps.
    pub fn add(&mut self, generations: &UBig, time: Duration) -> Option<Lap> {
        self.time += time;
        self.lap.time += time;
        self.lap.generations += roughly(generations);
        if generations.is_zero() || self.lap.time < SHORTEST_LAP.max(self.time / 6) {
            return None;
        }
        self.earlier_rate = self.rate;
        self.rate = self.lap.generations / self.lap.time.as_secs_f64();
        Some(std::mem::take(&mut self.lap))
    }

    /// How long so many generations would take at the present rate.
    pub fn time_for(&self, generations: &UBig) -> Duration {
        Lap { generations: roughly(generations), ..Lap::default() }.time_at(self.rate)
    }
}

/// Capped, so that sums and rates stay finite.
pub(super) fn roughly(count: &UBig) -> f64 {
    count.to_f64().value().min(1e200)
}
