//! What one thread of a search does with each of its seeds.

use super::{
    row::{RowWriting, SoupFate},
    settings::SoupSettings,
    summary::Summary,
};
use crate::{
    analysis::{Fate, FateFinder, FateKind, QuickFate, QuickFinder},
    base::{Budget, Limits, Stop, Topology},
    error::{Error, Result},
    selection::Settings,
};

/// What is wanted of each soup, besides its part in the summary.
pub(super) enum Wanted {
    Nothing,
    Line(RowWriting),
    Fate,
}

/// Of some seeds in a row.
#[derive(Default)]
pub(crate) struct SoupBatch {
    pub(super) summary: Summary,
    pub lines: String,
    pub(super) fates: Vec<SoupFate>,
}

impl SoupBatch {
    pub(super) fn add(&mut self, fate: SoupFate, wanted: &Wanted) {
        self.summary.add(&fate);
        match wanted {
            Wanted::Nothing => {}
            Wanted::Line(writing) => writing.add(&fate, &mut self.lines),
            Wanted::Fate => self.fates.push(fate),
        }
    }
}

pub(super) struct SoupWorker<'a> {
    soups: &'a SoupSettings,
    quick: Option<QuickFinder>,
    general: FateFinder,
}

impl<'a> SoupWorker<'a> {
    pub fn new(soups: &'a SoupSettings, settings: Settings, limits: Limits) -> Self {
        let may_be_quick = soups.topology == Topology::Plane
            && settings.engine.is_none()
            && limits.memory >= QuickFinder::BYTES;
        let max_population = (&soups.max_population).try_into().unwrap_or(u64::MAX);
        let quick = may_be_quick
            .then(|| {
                QuickFinder::new(
                    soups.rule,
                    soups.size,
                    max_population,
                    settings.chosen_vector_path(),
                )
            })
            .flatten();
        let mut general = FateFinder::default();
        general.generations = soups.generations.clone();
        general.max_population = Some(soups.max_population.clone());
        general.stops_at_a_replicator = true;
        (general.settings, general.limits) = (settings, limits);
        Self { soups, quick, general }
    }

    /// `None` if the search is stopped first.
    pub fn fate_of(&mut self, seed: u64) -> Result<Option<SoupFate>> {
        if Budget::of(&self.general.limits).check().is_err() {
            return Ok(None);
        }
        let quick = match &mut self.quick {
            Some(quick) => quick.find(self.soups.words(seed)?),
            None => None,
        };
        let fate = match quick.and_then(|fate| self.within_the_limit(fate)) {
            Some(fate) => fate,
            None => self.general_fate(seed)?,
        };
        let Fate { kind, settles_at, period, population, census, stopped, .. } = fate;
        match stopped.as_ref().and_then(Error::of_unknown_fate) {
            None => Ok(Some(SoupFate { seed, kind, settles_at, period, population, census })),
            Some(error) if error.stopped_by() == Some(Stop::Cancelled) => Ok(None),
            Some(error) => Err(Error::new(error.kind(), format!("seed {seed} {}", error.message))),
        }
    }

    /// `None` where the limit is so near that the general search might miss the fate.
    fn within_the_limit(&self, QuickFate { fate, sure_from }: QuickFate) -> Option<Fate> {
        let limit = &self.soups.generations;
        match fate.kind != FateKind::Grows && fate.settles_at.as_ref() > Some(limit) {
            true => Some(Fate::of_kind(FateKind::Unknown)),
            false => (*limit >= sure_from.into()).then_some(fate),
        }
    }

    fn general_fate(&mut self, seed: u64) -> Result<Fate> {
        let soup = self.soups.soup(seed, self.general.limits.memory)?;
        Ok(self.general.find(&soup)?)
    }
}
