//! Finds the fates of a search's soups on all its threads, until it is done or stopped.

use std::{num::NonZeroUsize, path::Path};

use super::{
    appender::Appender,
    jobs::OrderedJobs,
    row::{RowFormat, SoupFate},
    seeds::SeedRange,
    settings::SoupSettings,
    summary::Summary,
};
use crate::{
    analysis::{Fate, FateFinder},
    base::{Budget, Limits, Stop},
    error::{Error, Result},
    platform::most_threads,
    selection::Settings,
};

/// More threads than cores only take turns.
const MOST_SEARCH_THREADS: usize = 1024;

/// A search of soups. After a stop it can be run again, and goes on from the seeds that it has.
///
/// ```
/// use sparselife::search::{SoupSearch, SoupSettings};
///
/// let mut search = SoupSearch::new(SoupSettings::new("16x16".parse()?), (0..50).into())?;
/// search.run(|soup| println!("seed {} {}", soup.seed, soup.kind))?;
/// assert!(search.summary().census()[0].count > 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct SoupSearch {
    /// The threads are those of the whole search.
    pub settings: Settings,
    /// Those of the whole search. The threads share its memory.
    pub limits: Limits,
    soups: SoupSettings,
    seeds: SeedRange,
    summary: Summary,
}

impl SoupSearch {
    /// Refuses settings that some seed would fail on.
    pub fn new(soups: SoupSettings, seeds: SeedRange) -> Result<Self> {
        soups.check()?;
        let (settings, limits, summary) =
            (Settings::default(), Limits::default(), Summary::of(Some(&soups)));
        Ok(Self { settings, limits, soups, seeds, summary })
    }

    /// Gives `each` the fates in the order of their seeds, on the calling thread.
    pub fn run(&mut self, mut each: impl FnMut(&SoupFate)) -> Result<()> {
        self.run_in_batches(|fates| {
            fates.iter().for_each(&mut each);
            Ok(())
        })
    }

    /// Adds a line for each seed to a `.csv` or `.jsonl` file, and goes on from the lines that it has. A
    /// file of other settings or seeds is refused.
    pub fn run_to_file(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let format = RowFormat::for_path(path.as_ref(), None)?;
        let (mut file, line_of) =
            (self.open(path.as_ref(), format)?, format.writer(self.soups.clone()));
        let outcome =
            self.run_in_batches(|fates| file.add(&String::from_iter(fates.iter().map(&line_of))));
        file.sync().and(outcome)
    }

    /// Of the soups so far, with those that its file had.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// From here on, the soups so far are those of the file.
    pub(crate) fn open(&mut self, path: &Path, format: RowFormat) -> Result<Appender> {
        let mut summary = Summary::of(Some(&self.soups));
        Appender::open(path, format, self.seeds, &mut summary).inspect(|_| self.summary = summary)
    }

    /// `take` gets a batch, which may be empty, about ten times a second.
    pub(crate) fn run_in_batches(
        &mut self,
        mut take: impl FnMut(&[SoupFate]) -> Result<()>,
    ) -> Result<()> {
        let Self { settings, limits, soups, seeds, summary } = self;
        let (first, all) = (summary.soups(), seeds.count());
        let wanted = settings.wanted_threads();
        let cores = wanted.min(MOST_SEARCH_THREADS).min(most_threads());
        let threads = (all - u128::from(first)).clamp(1, cores as u128) as usize;
        let jobs = &OrderedJobs::starting_at(first);
        let worker = || {
            let mut finder = FateFinder::default();
            finder.generations = soups.generations.clone();
            finder.max_population = Some(soups.max_population.clone());
            finder.settings = Settings { threads: NonZeroUsize::new(cores / threads), ..*settings };
            finder.limits = Limits::default()
                .with_memory(limits.memory / threads as u64)
                .with_cancel_token(&jobs.closing);
            let (soups, seeds) = (&*soups, *seeds);
            move |index| seeds.get(index).map_or(Ok(None), |seed| fate_of(soups, seed, &mut finder))
        };
        jobs.run(threads, worker, |fates| {
            take(&fates)?;
            fates.iter().for_each(|fate| summary.add(fate));
            let stop =
                Budget::of(limits).check().err().filter(|_| u128::from(summary.soups()) < all);
            stop.map_or(Ok(()), |stop| Err(Error::stop(stop, "")))
        })
    }
}

/// `None` if the search is stopped first.
fn fate_of(soups: &SoupSettings, seed: u64, finder: &mut FateFinder) -> Result<Option<SoupFate>> {
    let soup = soups.soup(seed, finder.limits.memory)?;
    let Fate { kind, settles_at, period, population, census, stopped, .. } = finder.find(&soup)?;
    match stopped.as_ref().and_then(Error::of_unknown_fate) {
        None => Ok(Some(SoupFate { seed, kind, settles_at, period, population, census })),
        Some(error) if error.stopped_by() == Some(Stop::Cancelled) => Ok(None),
        Some(error) => Err(Error::new(error.kind(), format!("seed {seed} {}", error.message))),
    }
}
