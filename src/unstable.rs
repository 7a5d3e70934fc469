//! For this crate's own binary, benchmarks and tests. It is no part of the API, and may change in any
//! release.

use crate::{
    analysis::{Fate, QuickFinder, QuickStepper},
    base::{BoundingBox, Budget, Limits, Position, Size, Stop, UBig},
    format::ReadError,
    kernel::VectorPath,
    pattern::Pattern,
    soup::CellWord,
    universe::Universe,
};
pub use crate::{
    base::RuleString,
    format::common::snippet::Snippet,
    kernel::step_window,
    selection::{always_sharing, lifting_ships, replaying},
};
#[cfg(feature = "cli")]
pub use crate::{cli::main, platform::heap::Metered};

#[cfg(feature = "cli")]
pub mod quantity {
    pub use crate::{
        cli::options::quantity::*,
        strings::count::{CountError, count},
    };
}

#[cfg(feature = "cli")]
pub mod render {
    pub use crate::raster::{Dot, Edit, Playback, Played, Scene, SceneOptions, Viewport};
}

pub mod workload {
    pub use crate::benchmark::workload::{fleet, scatter, soup, torus};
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

/// As an envelope is found where there is no law, whatever the clock says.
pub fn envelope_by_leaps(universe: &mut Universe, end: &UBig) -> Result<Option<BoundingBox>, Stop> {
    crate::analysis::envelope_by_leaps(universe, end)
}

/// As a search of soups finds it first, or `None` where that leaves it to the general search. The pattern is small.
pub fn quick_fate(pattern: &Pattern, path: VectorPath) -> Option<Fate> {
    let bounds = pattern.bounding_box()?;
    let size = Size::new(bounds.width().try_into().ok()?, bounds.height().try_into().ok()?).ok()?;
    let words = pattern
        .cells()
        .map(|cell| CellWord { at: Position::of(&cell.minus(&bounds.min)), bits: 1 });
    Some(QuickFinder::new(pattern.rule(), size, u64::MAX, path)?.find(words)?.fate)
}

/// Advances small patterns one after another, as the Python package does first. Each may come only part of the way.
pub fn quick_stepper() -> impl FnMut(&Pattern, &UBig, VectorPath) -> Option<Pattern> {
    let mut stepper = QuickStepper::default();
    move |pattern, generations, path| stepper.towards(pattern, generations, path)
}

/// How many lines `--verbose` would have printed.
pub fn count_decisions(universe: &mut Universe) -> usize {
    universe.take_decisions().len()
}

/// The text at fault.
pub fn snippet_of(error: &ReadError) -> Option<&Snippet> {
    error.snippet()
}
