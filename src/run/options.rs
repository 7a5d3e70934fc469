//! What a run is to do.

use std::{path::PathBuf, time::Duration};

use crate::{
    analysis::Condition,
    base::{Limits, UBig},
    error::{Error, Result},
    selection::Settings,
};

/// The generations that a front end waits for a stale one, unless it is told how many.
const STALE_LIMIT: u32 = 1_000_000;

/// How far a [`Run`](crate::Run) goes, and where it saves itself.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunOptions {
    /// How many to advance, counted from the pattern's own.
    pub generations: UBig,
    /// Whether to end early, as [`Universe::advance_until_stale`](crate::Universe::advance_until_stale) does.
    pub until_stale: bool,
    /// It ends at the first generation, from the start on, in which one of these holds.
    pub until: Vec<Condition>,
    /// Whether `generations` is ignored. The run then goes on until a condition holds, or until it is
    /// proven that none ever will.
    pub open_ended: bool,
    /// Whether to keep [`Run::envelope`](crate::Run::envelope).
    pub envelope: bool,
    /// Whether to find [`Run::core_box`](crate::Run::core_box).
    pub core: bool,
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
        let (until, open_ended, envelope, core) = Default::default();
        Self {
            generations,
            until_stale,
            until,
            open_ended,
            envelope,
            core,
            checkpoint,
            checkpoint_every,
            settings,
            limits,
            to_generation,
            input,
        }
    }

    /// For an open-ended run up to a condition.
    ///
    /// ```
    /// use sparselife::{Pattern, Run, RunOptions, Verdict};
    ///
    /// let options = RunOptions::until("population=0".parse()?);
    /// let mut run = Run::new(Pattern::builtin("diehard")?, &options)?;
    /// run.finish()?;
    /// assert!(matches!(run.verdict(), Some(Verdict::Met(_))));
    /// assert_eq!(run.universe().generation().to_string(), "130");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn until(condition: Condition) -> Self {
        Self { until: vec![condition], open_ended: true, ..Self::new(0u8) }
    }

    /// As far as a user has said. With no count, a condition is waited for without end, and a stale generation up to a limit.
    pub(crate) fn as_far_as(
        generations: Option<UBig>,
        to_generation: Option<UBig>,
        until: Vec<Condition>,
        until_stale: bool,
    ) -> Self {
        let has_a_count = generations.is_some() || to_generation.is_some();
        let open_ended = !until.is_empty() && !has_a_count && !until_stale;
        let usual = || if until_stale { STALE_LIMIT.into() } else { UBig::ZERO };
        Self {
            to_generation,
            until,
            until_stale,
            open_ended,
            ..Self::new(generations.unwrap_or_else(usual))
        }
    }

    /// The last generation of a run that starts at another, if it has one.
    pub(crate) fn end_from(&self, start: &UBig) -> Result<Option<UBig>> {
        match &self.to_generation {
            Some(end) => not_before(start, end).map(Some),
            None => Ok((!self.open_ended).then(|| start + &self.generations)),
        }
    }

    pub(super) fn waits_for_contact(&self) -> bool {
        self.until.iter().any(Condition::is_contact)
    }
}

pub(crate) fn not_before(start: &UBig, end: &UBig) -> Result<UBig> {
    (end >= start).then(|| end.clone()).ok_or_else(|| {
        Error::usage(format!(
            "--to-generation {end} is in the past: the pattern is at generation {start}"
        ))
    })
}
