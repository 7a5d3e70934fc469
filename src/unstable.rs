//! For this crate's own binary, benchmarks and tests. It is no part of the API, and may change in any
//! release.

use dashu_int::UBig;

#[cfg(feature = "cli")]
pub use crate::cli::{Metered, main};
use crate::{
    Limits, Stop, Universe, analysis::stale::StaleWatch, budget::Budget, format::ReadError,
};
pub use crate::{
    analysis::stale::Finding,
    format::snippet::Snippet,
    kernel::step_window,
    rule::RuleString,
    selection::{always_sharing, lifting_ships},
};

#[cfg(feature = "cli")]
pub mod quantity {
    pub use crate::cli::quantity::*;
}

#[cfg(feature = "cli")]
pub mod render {
    pub use crate::render::{Cue, Dot, Edit, Playback, Played, Scene, Viewport};
}

pub mod workload {
    pub use crate::workload::{fleet, soup, torus, usual_max_population};
}

/// As `--until-stale` does.
pub fn watch_until_stale(universe: &mut Universe, end: &UBig) -> Result<Option<Finding>, Stop> {
    StaleWatch::new(universe).reach(universe, end, &Budget::of(&Limits::default()))
}

/// Advances, and pauses at every chance. Gives the number of pauses.
pub fn reach_in_pauses(universe: &mut Universe, end: &UBig) -> usize {
    let limits = Limits::default();
    let mut budget = Budget::of(&limits);
    budget.pause = Some(std::time::Instant::now());
    std::iter::repeat_with(|| universe.reach(end, &budget))
        .take_while(|outcome| *outcome == Err(Stop::Deadline))
        .count()
}

/// How many lines `--verbose` would have printed.
pub fn count_decisions(universe: &mut Universe) -> usize {
    universe.take_decisions().len()
}

/// The text at fault.
pub fn snippet_of(error: &ReadError) -> Option<&Snippet> {
    error.snippet()
}
