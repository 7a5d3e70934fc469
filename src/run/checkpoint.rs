//! Takes a run up from its checkpoint, and saves it there on a timer.

use std::{
    fmt::Display,
    path::Path,
    time::{Duration, Instant},
};

use dashu_int::UBig;

use super::{
    checkpoint_file::CheckpointFile,
    stamp::{RunIdentity, Stamp, StampError, Watched, digest},
};
use crate::{
    analysis::StaleWatch,
    cli::{Failure, output::console},
    cycle::{CycleFinder, LookSpacing, Present},
    pattern::Pattern,
    platform::file,
};

pub struct Checkpoint {
    pub place: CheckpointFile,
    run: RunIdentity,
    /// The generation that the file has.
    saved: Option<UBig>,
    /// Whether the file, if there is one, is this run's own.
    may_replace: bool,
    last_save: Instant,
}

/// Where a run begins or goes on.
pub struct Outset {
    pub pattern: Pattern,
    /// With `--until-stale`.
    pub watch: Option<StaleWatch>,
}

impl CheckpointFile {
    /// Takes up the run that the file has, or begins one. `end_from` gives the last generation of a run
    /// that starts at another.
    pub fn open(
        self,
        mut start: Pattern,
        input: Option<&Path>,
        end_from: impl Fn(&UBig) -> Result<UBig, Failure>,
        is_watched: bool,
    ) -> Result<(Checkpoint, Outset), Failure> {
        let is_input = input.is_some_and(|input| file::is_same_file(input, &self.path));
        let own = is_input
            .then(|| Stamp::of(&start))
            .filter(|stamp| !matches!(stamp, Err(StampError::Missing)));
        let own = own.transpose().map_err(|error| self.refuse(error))?;
        Stamp::remove_from(&mut start.notes);
        let run = match &own {
            Some(stamp) => RunIdentity { end: end_from(&stamp.run.start)?, ..stamp.run.clone() },
            None => {
                let generation = start.generation().clone();
                RunIdentity {
                    cells: digest(&start),
                    end: end_from(&generation)?,
                    start: generation,
                }
            }
        };
        let (stamp, saved) = match own {
            Some(stamp) => (stamp, start.clone()),
            None if is_input || !self.is_taken() => {
                return Ok((
                    self.into_checkpoint(run, None, is_input),
                    Outset { pattern: start, watch: None },
                ));
            }
            None => {
                // Only a watch may need the first cells again.
                if !is_watched {
                    start.cells = Pattern::new().cells;
                }
                let saved = self.load(start.cells.bytes())?;
                (Stamp::of(&saved).map_err(|error| self.refuse(error))?, saved)
            }
        };
        let saved = saved.with_notes(start.notes.clone());
        if let Some(difference) = difference([&stamp.run, &run], [&saved, &start]) {
            return Err(self.refuse(format!("this is a checkpoint of another run: {difference}")));
        }
        let generation = saved.generation().clone();
        console::note(format_args!(
            "going on from generation {generation} in {}",
            self.path.display()
        ));
        let watch = is_watched.then(|| resume_watch(stamp.watched, &saved, &start));
        Ok((self.into_checkpoint(run, Some(generation), true), Outset { pattern: saved, watch }))
    }

    fn into_checkpoint(
        self,
        run: RunIdentity,
        saved: Option<UBig>,
        may_replace: bool,
    ) -> Checkpoint {
        Checkpoint { place: self, run, saved, may_replace, last_save: Instant::now() }
    }
}

/// Between the file's run and the one that is asked for.
fn difference([found, asked]: [&RunIdentity; 2], [saved, start]: [&Pattern; 2]) -> Option<String> {
    let differs = |name: &str, found: &dyn Display, asked: &dyn Display| {
        let (found, asked) = (found.to_string(), asked.to_string());
        (found != asked).then(|| format!("its {name} is {found}, not {asked}"))
    };
    differs("rule", &saved.rule, &start.rule)
        .or_else(|| differs("topology", &saved.topology, &start.topology))
        .or_else(|| (found.cells != asked.cells).then(|| "it started from other cells".to_owned()))
        .or_else(|| differs("first generation", &found.start, &asked.start))
        .or_else(|| differs("last generation", &found.end, &asked.end))
}

/// If the saved generation may be past the first stale one, the search for that begins at the start.
fn resume_watch(watched: Option<Watched>, saved: &Pattern, start: &Pattern) -> StaleWatch {
    let Watched { finder, earliest } = watched.unwrap_or_else(|| {
        let (now, spacing) = (saved.generation(), LookSpacing::Fixed { sparse_looks: 0 });
        let finder = CycleFinder::new(
            now,
            spacing,
            &Present::of(&saved.cells, now, saved.rule, saved.topology),
        );
        Watched::new(finder, start.generation().clone())
    });
    let base = if earliest >= *saved.generation() { saved } else { start };
    StaleWatch::resume(finder, earliest, base.clone())
}

impl Checkpoint {
    pub fn first_generation(&self) -> &UBig {
        &self.run.start
    }

    pub fn interval(&self) -> Duration {
        self.place.interval
    }

    pub fn is_due(&self, generation: &UBig) -> bool {
        self.last_save.elapsed() >= self.interval() && !self.has(generation)
    }

    pub fn has(&self, generation: &UBig) -> bool {
        self.saved.as_ref() == Some(generation)
    }

    /// Whether the same command would find something to go on from.
    pub fn can_be_resumed(&self) -> bool {
        self.saved.is_some() && !file::is_stream(&self.place.path)
    }

    pub fn save(
        &mut self,
        mut pattern: Pattern,
        watch: Option<&StaleWatch>,
    ) -> Result<(), Failure> {
        if self.has(pattern.generation()) {
            return Ok(());
        } else if !self.may_replace && self.place.is_taken() {
            return Err(self
                .place
                .refuse("something else has written this file since the run began"));
        }
        let watched = watch.map(|at| Watched::new(at.finder.clone(), at.bisection.first.clone()));
        Stamp { run: self.run.clone(), watched }.add_to(&mut pattern);
        self.place
            .write(&pattern)
            .map_err(|error| Failure::cannot_write(&self.place.path, error))?;
        // The time counts from here, so that a slow disk leaves time for the run.
        (self.saved, self.may_replace, self.last_save) =
            (Some(pattern.generation), true, Instant::now());
        Ok(())
    }
}
