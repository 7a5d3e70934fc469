//! The file that a run is saved to on a timer, and goes on from.

mod mark;

use std::{
    fmt::Display,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use clap::Args;

pub use self::mark::Mark;
use self::mark::{MarkError, Run, Watched};
use super::{console, failure::Failure, machine::Memory, quantity};
use crate::{
    Pattern, UBig,
    analysis::stale::{Schedule, StaleWatch},
    format::{self, Format, ReadOptions, WriteError, WriteOptions, file},
};

const USUAL_INTERVAL: Duration = Duration::from_secs(60);
/// More cells than this take a config too much memory to read.
const MOST_CELLS_IN_A_CONFIG: u32 = 5000;
/// So many blocks of 8×8 are listed in a moment, however small their tree.
const FEW_BLOCKS: usize = 100_000;

#[derive(Args)]
pub struct CheckpointOptions {
    /// Save the run to this pattern file on a timer and when it stops; the same command goes on from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// The time between checkpoints, as in 10s or 5m [default: 60s]
    #[arg(long, value_name = "TIME", value_parser = quantity::duration, requires = "checkpoint")]
    #[arg(allow_hyphen_values = true)]
    checkpoint_every: Option<Duration>,
}

/// A path that is fit for a checkpoint.
pub struct Place {
    pub path: PathBuf,
    format: Format,
    memory: Memory,
    interval: Duration,
}

pub struct Checkpoint {
    pub place: Place,
    run: Run,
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

impl CheckpointOptions {
    /// Refuses, before the work, what would fail during it.
    pub fn check(&self, memory: Memory) -> Result<Option<Place>, Failure> {
        let Some(path) = self.checkpoint.clone() else { return Ok(None) };
        let format = Format::for_path(&path).filter(|_| path.extension().is_some());
        let format = format.unwrap_or(Format::Macrocell);
        if !format.holds_a_run() || path == Path::new("-") {
            return Err(Failure::Usage(format!(
                "--checkpoint {}: name a file that can hold the generation, such as .mc or .rle",
                path.display()
            )));
        }
        file::check_writable(&path).map_err(|error| Failure::cannot_write(&path, error))?;
        let interval = self.checkpoint_every.unwrap_or(USUAL_INTERVAL);
        Ok(Some(Place { path, format, memory, interval }))
    }
}

impl Place {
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
        let own =
            is_input.then(|| Mark::of(&start)).filter(|mark| *mark != Err(MarkError::Missing));
        let own = own.transpose().map_err(|error| self.refuse(error))?;
        Mark::remove_from(&mut start.notes);
        let run = match &own {
            Some(mark) => Run { end: end_from(&mark.run.start)?, ..mark.run.clone() },
            None => {
                let generation = start.generation().clone();
                Run { cells: mark::digest(&start), end: end_from(&generation)?, start: generation }
            }
        };
        let (mark, outset) = match own {
            Some(mark) => (mark, None),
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
                (Mark::of(&saved).map_err(|error| self.refuse(error))?, Some(saved))
            }
        };
        let saved = outset.unwrap_or_else(|| start.clone()).with_notes(start.notes.clone());
        if let Some(difference) = difference([&mark.run, &run], [&saved, &start]) {
            return Err(self.refuse(format!("this is a checkpoint of another run: {difference}")));
        }
        let generation = saved.generation().clone();
        console::note(format_args!(
            "going on from generation {generation} in {}",
            self.path.display()
        ));
        let watch = is_watched.then(|| resume_watch(mark.watched, &saved, &start));
        Ok((self.into_checkpoint(run, Some(generation), true), Outset { pattern: saved, watch }))
    }

    fn into_checkpoint(self, run: Run, saved: Option<UBig>, may_replace: bool) -> Checkpoint {
        Checkpoint { place: self, run, saved, may_replace, last_save: Instant::now() }
    }

    /// An empty file, as `mktemp` makes, holds nothing to lose.
    fn is_taken(&self) -> bool {
        !file::is_stream(&self.path) && self.path.metadata().is_ok_and(|found| found.len() > 0)
    }

    fn load(&self, held: u64) -> Result<Pattern, Failure> {
        let memory = self.memory.max_memory;
        let options = ReadOptions { memory, any_size: true, held, ..ReadOptions::default() };
        let note = || format!("{} is left as it is", self.path.display());
        let loaded = format::load(&self.path, &options);
        Ok(loaded.map_err(|error| Failure::Unreadable(error).with_note(note()))?.pattern)
    }

    fn refuse(&self, cause: impl Display) -> Failure {
        let path = self.path.display();
        Failure::Refused(format!(
            "{path}: {cause}; it is left as it is: name another, or remove it"
        ))
    }

    /// Macrocell, wherever the extension's format would be slow to write or large to read.
    fn write(&self, pattern: &Pattern) -> Result<(), WriteError> {
        let tree = pattern.cells.tree();
        let is_handy = match self.format {
            Format::Rle => tree.occupied(0) <= (tree.node_count() + FEW_BLOCKS).into(),
            Format::Macrocell => false,
            _ => pattern.population() <= MOST_CELLS_IN_A_CONFIG.into(),
        };
        let save = |format| {
            let options = WriteOptions { format, memory: self.memory.max_memory, any_size: true };
            format::save(pattern, &options, &self.path).map(drop)
        };
        match is_handy.then(|| save(self.format)) {
            None | Some(Err(WriteError::TooLarge(_))) => save(Format::Macrocell),
            Some(outcome) => outcome,
        }
    }
}

/// Between the file's run and the one that is asked for.
fn difference([found, asked]: [&Run; 2], [saved, start]: [&Pattern; 2]) -> Option<String> {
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
    let Watched { schedule, fingerprint } = watched.unwrap_or_else(|| Watched {
        schedule: Schedule { earliest: start.generation().clone(), ..Schedule::starting_at(saved) },
        fingerprint: saved.cells.fingerprint(),
    });
    let base = if schedule.earliest >= *saved.generation() { saved } else { start };
    StaleWatch::resume(schedule, fingerprint, base)
}

impl Checkpoint {
    pub fn first_generation(&self) -> &UBig {
        &self.run.start
    }

    pub fn interval(&self) -> Duration {
        self.place.interval
    }

    pub fn is_due(&self, generation: &UBig) -> bool {
        self.last_save.elapsed() >= self.interval() && self.saved.as_ref() != Some(generation)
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
        if self.saved.as_ref() == Some(pattern.generation()) {
            return Ok(());
        } else if !self.may_replace && self.place.is_taken() {
            return Err(self
                .place
                .refuse("something else has written this file since the run began"));
        }
        let watched = watch.map(|watch| Watched {
            schedule: watch.schedule().clone(),
            fingerprint: watch.fingerprint(),
        });
        Mark { run: self.run.clone(), watched }.add_to(&mut pattern);
        self.place
            .write(&pattern)
            .map_err(|error| Failure::cannot_write(&self.place.path, error))?;
        // The time counts from here, so that a slow disk leaves time for the run.
        (self.saved, self.may_replace, self.last_save) =
            (Some(pattern.generation), true, Instant::now());
        Ok(())
    }
}
