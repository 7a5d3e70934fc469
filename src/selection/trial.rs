//! When the other engine gets a try, for how long, and whether it has won.
//!
//! The time of a lost trial is wasted, so trials are paid for from a share of the useful time. Each is
//! longer than the last, because HashLife may need a long start before it gains.

use std::time::Duration;

use dashu_int::UBig;

use super::speedometer::Speedometer;
use crate::engine::EngineKind;

/// Moving one square of 64×64 cells to the other engine and stepping it a little.
const TIME_PER_SQUARE: Duration = Duration::from_micros(4);

const SHORTEST_TRIAL: Duration = Duration::from_micros(500);

/// The times that decide on the next trial.
#[derive(Default)]
pub(super) struct Account {
    /// All the time so far, the wasted part included.
    pub spent: Duration,
    pub wasted: Duration,
    /// The length of the last trial, if it was lost.
    pub last_loss: Duration,
}

impl Account {
    /// The time for a trial now. `outlook` is what the present engine would still need.
    pub fn budget(&self, challenger: EngineKind, outlook: Duration) -> Option<Duration> {
        let useful = self.spent.saturating_sub(self.wasted);
        let allowance = match challenger {
            // With far to go, only HashLife can arrive, so it is worth more than the usual share.
            EngineKind::HashLife => (useful / 16).max(useful.min(outlook / 50)),
            _ => useful / 32,
        };
        let budget = allowance.saturating_sub(self.wasted);
        (budget >= SHORTEST_TRIAL.max(self.last_loss * 2) && budget <= outlook / 4)
            .then_some(budget)
    }
}

/// Whether a pattern of so many squares can be moved and stepped in that time.
pub(super) fn is_affordable(squares: &UBig, budget: Duration) -> bool {
    squares * TIME_PER_SQUARE.as_nanos() <= budget.as_nanos().into()
}

pub(super) struct Trial {
    /// When it is lost, in the challenger's own time.
    pub budget: Duration,
    /// How far the budget may be stretched.
    most: Duration,
    pub rate_to_beat: f64,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Won,
    Lost,
}

impl Trial {
    pub fn new(budget: Duration, outlook: Duration, rate_to_beat: f64) -> Self {
        Self { budget, most: outlook / 16, rate_to_beat }
    }

    pub fn judge(&mut self, challenger: EngineKind, progress: &Speedometer) -> Option<Verdict> {
        // Dropping HashLife drops all that it has learnt, and it may yet speed up.
        let margin = if challenger == EngineKind::HashLife { 1.1 } else { 1.5 };
        if progress.rate > margin * self.rate_to_beat {
            return Some(Verdict::Won);
        }
        if progress.time < self.budget {
            return None;
        }
        let is_gaining = progress.earlier_rate > 0.0 && progress.rate > 1.3 * progress.earlier_rate;
        let longer = progress.time * 3 / 2;
        if is_gaining && longer <= self.most && progress.lap_time < progress.time / 2 {
            self.budget = longer;
            return None;
        }
        Some(Verdict::Lost)
    }
}
