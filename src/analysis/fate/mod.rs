//! What becomes of a pattern.
//!
//! The pattern runs at full speed, and its population is sampled. That is only a hint of when to look.
//! A fate then rests on one of three proofs: the whole pattern has repeated (`repeat`), it has become
//! bodies that never clash (`settled`, `tube`), or it grows by a fixed law (`growth`). Every look falls on a
//! fixed generation and has a fixed effort, so no engine, thread or clock can change the answer.

mod answer;
mod census;
mod far_trend;
mod growth;
mod guess;
mod long_trend;
mod placing;
mod repeat;
mod replicator;
mod search;
mod series;
mod settled;
mod speed;
mod timeline;
mod tube;

pub(crate) use self::answer::Omission;
use self::{
    answer::GrowthProof,
    search::FateSearch,
    timeline::{Runner, Timeline},
};
pub use self::{
    answer::{Cutoff, Emission, Escape, Fate, FateKind, ObjectCount, Stopped},
    guess::{GrowthOrder, Guess},
    speed::Speed,
};
use super::objects::Catalogue;
use crate::{
    base::{Limits, UBig},
    pattern::Pattern,
    selection::Settings,
    universe::{Universe, UniverseError, only_looking},
};

/// Finds what becomes of patterns. It remembers the objects that it meets, so use one for many.
///
/// ```
/// use sparselife::{FateFinder, FateKind, Size, Soup};
///
/// let mut finder = FateFinder::default();
/// finder.generations = 50_000u32.into();
/// for seed in 0..10 {
///     let fate = finder.find(&Soup::new(Size::new(16, 16)?, seed)?.pattern())?;
///     assert_ne!(fate.kind, FateKind::Unknown);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(derive_more::Debug)]
pub struct FateFinder {
    /// A pattern that has not settled after so many generations is unknown. Default: 1,000,000.
    pub generations: UBig,
    /// Unless its grid is finite, so is one that is seen to have more live cells than this. Default: any number.
    pub max_population: Option<UBig>,
    /// The memory, the deadline and the way to cancel.
    pub limits: Limits,
    /// How the pattern is run.
    pub settings: Settings,
    /// Whether the fate is unknown as soon as a replicator has got away, and not only at a limit.
    pub(crate) stops_at_a_replicator: bool,
    #[debug(skip)]
    catalogue: Catalogue,
}

impl Default for FateFinder {
    fn default() -> Self {
        let (max_population, limits, settings, stops_at_a_replicator, catalogue) =
            Default::default();
        Self {
            generations: 1_000_000u32.into(),
            max_population,
            limits,
            settings,
            stops_at_a_replicator,
            catalogue,
        }
    }
}

impl FateFinder {
    /// What becomes of a pattern. It fails only if a [`Universe`] would refuse the pattern: at a limit,
    /// the fate is [`FateKind::Unknown`].
    pub fn find(&mut self, pattern: &Pattern) -> Result<Fate, UniverseError> {
        self.find_with_progress(pattern, |_| {})
    }

    /// As [`FateFinder::find`], and about ten times a second shows `progress` the universe that is run.
    pub fn find_with_progress(
        &mut self,
        pattern: &Pattern,
        progress: impl FnMut(&Universe),
    ) -> Result<Fate, UniverseError> {
        self.search(pattern, true, progress).map(|(fate, _)| fate)
    }

    /// For what grows it gives the proof, and of the fate only the kind.
    pub(super) fn find_with_proof(
        &mut self,
        pattern: &Pattern,
    ) -> Result<(Fate, Option<GrowthProof>), UniverseError> {
        self.search(pattern, false, |_| {})
    }

    pub(super) fn search(
        &mut self,
        pattern: &Pattern,
        wants_the_onset: bool,
        progress: impl FnMut(&Universe),
    ) -> Result<(Fate, Option<GrowthProof>), UniverseError> {
        let mut on_tick = only_looking(progress);
        let runner = Runner::new(&self.limits, &mut on_tick);
        let mut timeline = Timeline::new(pattern, self.settings, runner, &mut self.catalogue)?;
        timeline.wants_the_onset = wants_the_onset;
        let limit = pattern.generation() + &self.generations;
        let mut search = FateSearch::new(timeline, limit, self.max_population.as_ref());
        search.stops_at_a_replicator = self.stops_at_a_replicator;
        let fate = search.run().on(pattern.rule.lattice());
        Ok((fate, search.timeline.growth))
    }
}

impl Pattern {
    /// What becomes of it within a million generations. For other limits, use a [`FateFinder`].
    ///
    /// ```
    /// # use sparselife::{FateKind, Pattern};
    /// let fate = Pattern::builtin("r-pentomino")?.fate()?;
    /// assert_eq!((fate.kind, fate.settles_at), (FateKind::Stabilises, Some(1103u32.into())));
    /// let commonest = &fate.census.unwrap()[0];
    /// assert_eq!((commonest.apgcode.name(), commonest.count), (Some("block"), 8));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fate(&self) -> Result<Fate, UniverseError> {
        FateFinder::default().find(self)
    }
}
