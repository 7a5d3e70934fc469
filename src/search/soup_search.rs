//! Finds the fates of a search's soups on all its threads, until it is done or stopped.

use std::{num::NonZeroUsize, path::Path};

use super::{
    jobs::OrderedJobs,
    row::{RowFormat, RowWriting, SearchFormat, SoupFate},
    search_file::SearchFile,
    seeds::SeedRange,
    settings::SoupSettings,
    summary::Summary,
    worker::{SoupBatch, SoupWorker, Wanted},
};
use crate::{
    base::{Budget, Limits},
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
    pub(super) soups: SoupSettings,
    pub(super) seeds: SeedRange,
    pub(super) summary: Summary,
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
        self.run_for(&Wanted::Fate, |batches, _| {
            batches.iter().flat_map(|batch| &batch.fates).for_each(&mut each);
            Ok(())
        })
    }

    /// Adds a line for each seed to a `.csv` or `.jsonl` file, or keeps only the summary in a `.census` file. It goes
    /// on from the soups that the file has. One of other settings or seeds is refused.
    pub fn run_to_file(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let format = SearchFormat::for_path(path.as_ref(), None)?;
        let mut file = self.open(path.as_ref(), format)?;
        let outcome =
            self.run_in_batches(format.rows(), |batches, summary| file.add(batches, summary));
        file.finish(&self.summary).and(outcome)
    }

    /// Of the soups so far, with those that its file had.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// From here on, the soups so far are those of the file.
    pub(crate) fn open(&mut self, path: &Path, format: SearchFormat) -> Result<SearchFile> {
        let mut summary = Summary::of(Some(&self.soups));
        SearchFile::open(path, format, self.seeds, &mut summary).inspect(|_| self.summary = summary)
    }

    /// `take` gets the batches in order, with the summary of those before them. It is called about ten times a
    /// second, even if there are none.
    pub(crate) fn run_in_batches(
        &mut self,
        lines: Option<RowFormat>,
        take: impl FnMut(&[SoupBatch], &Summary) -> Result<()>,
    ) -> Result<()> {
        self.run_for(
            &lines.map_or(Wanted::Nothing, |format| {
                Wanted::Line(RowWriting::new(format, &self.soups))
            }),
            take,
        )
    }

    fn run_for(
        &mut self,
        wanted: &Wanted,
        mut take: impl FnMut(&[SoupBatch], &Summary) -> Result<()>,
    ) -> Result<()> {
        let Self { settings, limits, soups, seeds, summary } = self;
        let (first, all) = (summary.soups(), seeds.count());
        let cores = settings.wanted_threads().min(MOST_SEARCH_THREADS).min(most_threads());
        let threads = (all - u128::from(first)).clamp(1, cores as u128) as usize;
        let jobs = &OrderedJobs::starting_at(first);
        let worker = || {
            let settings = Settings { threads: NonZeroUsize::new(cores / threads), ..*settings };
            let limits = Limits::default()
                .with_memory(limits.memory / threads as u64)
                .with_cancel_token(&jobs.closing);
            let (mut worker, seeds) = (SoupWorker::new(soups, settings, limits), *seeds);
            move |index, batch: &mut SoupBatch| {
                let fate = seeds.get(index).map_or(Ok(None), |seed| worker.fate_of(seed))?;
                Ok(fate.map(|fate| batch.add(fate, wanted)).is_some())
            }
        };
        jobs.run(threads, worker, |batches| {
            take(&batches, summary)?;
            batches.iter().for_each(|batch| summary.add_all(&batch.summary));
            let stop =
                Budget::of(limits).check().err().filter(|_| u128::from(summary.soups()) < all);
            stop.map_or(Ok(()), |stop| Err(Error::stop(stop, "")))
        })
    }
}
