//! When to try `replay` against the engine that works, and the others against `replay`.
//!
//! It has to learn a machine, as HashLife does, so neither is dropped on a guess. The other engine is timed on a
//! copy, for a small share of the time so far.

use std::time::Duration;

use super::{
    policy::{PatternSize, Trial},
    setup::Method,
    speedometer::Speedometer,
};

/// The time so far, and the time still needed, over that of a trial.
const TIME_PER_TRIAL: u32 = 16;

/// Where `replay` would need so many times as long as it has had, HashLife may be the only hope. After a
/// while it gets more.
const HOPELESS: u32 = 1000;
const PATIENCE: Duration = Duration::from_secs(1);
const TIME_PER_LONG_TRIAL: u32 = 3;

/// What an engine needs to load a pattern and show its speed: at least, and for each square of 64×64.
const SHORTEST: Duration = Duration::from_millis(20);
const TILES_PER_SQUARE: Duration = Duration::from_micros(5);
const LEARNING_PER_SQUARE: Duration = Duration::from_micros(20);

/// A denser pattern is ash or chaos, where `replay` has nothing to gain.
const MOST_CELLS_PER_SQUARE: f64 = 80.0;

#[derive(Default)]
pub(super) struct Challenges {
    /// In the time of the whole run.
    next: Duration,
    count: u32,
}

/// An engine, and its trial.
pub(super) struct Challenger {
    pub method: Method,
    pub trial: Trial,
}

impl Challenges {
    /// After an interval of the engine that works. `outlook` is the time that it would still need.
    pub fn next(
        &mut self,
        working: Method,
        progress: &Speedometer,
        spent: Duration,
        outlook: Duration,
        extent: impl FnOnce() -> PatternSize,
    ) -> Option<Challenger> {
        let budget = spent.min(outlook) / TIME_PER_TRIAL;
        let is_learning = working == Method::HashLife && progress.is_gaining();
        if spent < self.next || budget < SHORTEST || is_learning {
            return None;
        }
        (self.next, self.count) = (spent * 2, self.count + 1);
        let PatternSize { squares, population, .. } = extent();
        let (method, per_square) = match working {
            Method::Replay if self.count % 2 == 1 => (Method::HashLife, LEARNING_PER_SQUARE),
            Method::Replay => (Method::Tiles, TILES_PER_SQUARE),
            _ if population > MOST_CELLS_PER_SQUARE * f64::from(squares) => return None,
            _ => (Method::Replay, LEARNING_PER_SQUARE),
        };
        let needed = per_square * squares;
        let budget = match method {
            Method::Tiles => needed.max(SHORTEST).min(budget),
            Method::HashLife if spent > PATIENCE && outlook / HOPELESS > spent => {
                spent / TIME_PER_LONG_TRIAL
            }
            _ => budget,
        };
        (needed <= budget)
            .then(|| Challenger { method, trial: Trial::to_win(budget, progress.rate) })
    }
}
