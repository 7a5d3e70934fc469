//! Finds the fates of a search's soups on all its threads, until it is done or stopped.

use std::{
    num::NonZeroUsize,
    time::{Duration, Instant},
};

use dashu_int::UBig;

use super::{
    jobs::OrderedJobs, row::SoupFate, seeds::SeedRange, settings::SoupSettings, summary::Summary,
};
use crate::{
    analysis::{Cutoff, FateFinder},
    cli::{EngineChoice, Failure, Machine, Progress, TIME_IS_UP, commands::fate, signals},
    platform::memory,
};

/// More threads than cores only take turns.
const MOST_SEARCH_THREADS: usize = 1024;

pub struct SoupSearch<'a> {
    pub settings: &'a SoupSettings,
    pub seeds: SeedRange,
    pub machine: &'a Machine,
    pub timeout: Option<Duration>,
}

impl SoupSearch<'_> {
    /// Goes on from the seeds that the summary has.
    pub fn run(
        &self,
        summary: &mut Summary,
        mut write: impl FnMut(&[SoupFate]) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let (started, first, all) = (Instant::now(), summary.soups(), self.seeds.count);
        let cores =
            self.machine.thread_count().min(MOST_SEARCH_THREADS).min(memory::most_threads());
        let threads = (all - u128::from(first)).clamp(1, cores as u128) as usize;
        let pool = &OrderedJobs::starting_at(first);
        signals::defer();

        let worker = || {
            let mut finder = self.finder(cores, threads);
            finder.limits.cancel = Some(pool.closing.clone());
            move |index| match self.seeds.get(index) {
                Some(seed) => self.line(seed, &mut finder),
                None => Ok(None),
            }
        };
        let mut progress = Progress::new(&UBig::ZERO, &all.into()).resumed_at(&first.into());
        pool.run(threads, worker, |lines| {
            progress.hidden(|| write(&lines))?;
            lines.into_iter().for_each(|line| summary.add(line));
            let (done, elapsed) = (summary.soups(), started.elapsed());
            let rate = (done - first) as f64 / elapsed.as_secs_f64();
            progress.show_count(&done.into(), format!("{done} of {all} soups, {rate:.0} a second"));
            match (signals::received(), self.timeout) {
                _ if u128::from(done) == all => Ok(()),
                (Some(signal), _) => Err(Failure::Signalled(signal)),
                (_, Some(timeout)) if elapsed >= timeout => Err(Failure::Limit(TIME_IS_UP.into())),
                _ => Ok(()),
            }
        })
    }

    /// With one thread's share of the cores and the memory.
    fn finder(&self, cores: usize, threads: usize) -> FateFinder {
        let mut finder = FateFinder::default();
        finder.generations = self.settings.generations.clone();
        finder.max_population = Some(self.settings.max_population.clone());
        finder.settings = self.machine.settings(EngineChoice::Auto);
        finder.settings.threads = NonZeroUsize::new(cores / threads);
        finder.limits.memory = self.machine.memory.bytes() / threads as u64;
        finder
    }

    /// `None` if the pool closes first.
    fn line(&self, seed: u64, finder: &mut FateFinder) -> Result<Option<SoupFate>, Failure> {
        let soup = self.settings.soup(seed, finder.limits.memory)?;
        let fate = finder.find(&soup)?;
        let stopped = fate.stopped.as_ref();
        if stopped.is_some_and(|stopped| stopped.cutoff == Cutoff::Cancelled) {
            return Ok(None);
        }
        match stopped.and_then(fate::failure) {
            Some(Failure::Memory(work)) => Err(Failure::Memory(format!("seed {seed} {work}"))),
            Some(failure) => Err(Failure::Limit(format!("seed {seed} {failure}"))),
            None => Ok(Some(SoupFate::new(seed, fate))),
        }
    }
}
