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
    /// Since the last lap ended.
    pub lap_time: Duration,
    lap_generations: f64,
}

impl Speedometer {
    /// Says whether that ends a lap. One ends only on progress, so it holds whole leaps.
    pub fn add(&mut self, generations: &UBig, time: Duration) -> bool {
        self.time += time;
        self.lap_time += time;
        self.lap_generations += roughly(generations);
        let ends = *generations > UBig::ZERO && self.lap_time >= SHORTEST_LAP.max(self.time / 6);
        if ends {
            self.earlier_rate = self.rate;
            self.rate = self.lap_generations / self.lap_time.as_secs_f64();
            (self.lap_time, self.lap_generations) = (Duration::ZERO, 0.0);
        }
        ends
    }

    /// How long so many generations would take at the present rate.
    pub fn time_for(&self, generations: &UBig) -> Duration {
        Duration::try_from_secs_f64(roughly(generations) / self.rate).unwrap_or(Duration::MAX)
    }
}

/// Capped, so that sums and rates stay finite.
fn roughly(generations: &UBig) -> f64 {
    generations.to_f64().value().min(1e200)
}
