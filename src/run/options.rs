//! What a run is to do.

use std::{path::PathBuf, time::Duration};

use crate::{
    base::{Limits, UBig},
    error::{Error, Result},
    selection::Settings,
};

/// How far a [`Run`](crate::Run) goes, and where it saves itself.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunOptions {
    /// How many to advance, counted from the pattern's own.
    pub generations: UBig,
    /// Whether to end early, as [`Universe::advance_until_stale`](crate::Universe::advance_until_stale) does.
    pub until_stale: bool,
    /// A pattern file that the run is saved to and goes on from. It is macrocell unless its extension
    /// names another format that holds a generation.
    pub checkpoint: Option<PathBuf>,
    /// The time between checkpoints. Default: a minute.
    pub checkpoint_every: Duration,
    /// How the pattern is run.
    pub settings: Settings,
    /// The memory, the deadline and the way to cancel.
    pub limits: Limits,
    /// In place of `generations`.
    pub(crate) to_generation: Option<UBig>,
    /// The file that the pattern came from, which may be the checkpoint itself.
    pub(crate) input: Option<PathBuf>,
}

impl RunOptions {
    /// For so many generations, with no checkpoint.
    pub fn new(generations: impl Into<UBig>) -> Self {
        let (until_stale, checkpoint, settings, limits, to_generation, input) = Default::default();
        let (generations, checkpoint_every) = (generations.into(), Duration::from_secs(60));
        Self {
            generations,
            until_stale,
            checkpoint,
            checkpoint_every,
            settings,
            limits,
            to_generation,
            input,
        }
    }

    /// The last generation of a run that starts at another.
    pub(crate) fn end_from(&self, start: &UBig) -> Result<UBig> {
        self.to_generation
            .as_ref()
            .map_or(Ok(start + &self.generations), |end| not_before(start, end))
    }
}

pub(crate) fn not_before(start: &UBig, end: &UBig) -> Result<UBig> {
    (end >= start).then(|| end.clone()).ok_or_else(|| {
        Error::usage(format!(
            "--to-generation {end} is in the past: the pattern is at generation {start}"
        ))
    })
}
