//! Takes a run up from its checkpoint, and saves it there on a timer.

use std::{
    fmt::Display,
    mem,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use itertools::Itertools;

use super::{
    options::RunOptions,
    stamp::{RunIdentity, Stamp, StampError, Watched, digest},
};
use crate::{
    analysis::{EventWatch, StaleWatch},
    base::{BoundingBox, UBig},
    cycle::{CycleFinder, LookSpacing, Present},
    error::{Error, Result},
    format::{self, Format, ReadOptions, WriteError, WriteOptions},
    pattern::Pattern,
    platform::{check_writable, is_same_file, is_stream},
    strings::printable,
};

pub struct Checkpoint {
    pub file: CheckpointFile,
    pub run: RunIdentity,
    pub interval: Duration,
    /// The generation that the file has.
    saved: Option<UBig>,
    /// Whether the file, if there is one, is this run's own.
    may_replace: bool,
    last_save: Instant,
}

/// What a run goes on with.
pub struct Resumed {
    pub pattern: Pattern,
    pub watch: Option<StaleWatch>,
    /// Of the generations before the pattern's.
    pub envelope: Option<BoundingBox>,
}

impl Resumed {
    pub fn at_the_start(pattern: Pattern) -> Self {
        Self { pattern, watch: None, envelope: None }
    }
}

/// What a checkpoint keeps besides the cells.
#[derive(Clone, Copy)]
pub struct Watches<'a> {
    pub stale: Option<&'a StaleWatch>,
    /// Only if it keeps an envelope.
    pub events: Option<&'a EventWatch>,
}

impl Checkpoint {
    /// Takes up the run that the file has, or begins one.
    pub fn open(
        file: CheckpointFile,
        mut start: Pattern,
        options: &RunOptions,
    ) -> Result<(Self, Resumed)> {
        let is_input = options.input.as_ref().is_some_and(|input| is_same_file(input, &file.path));
        if is_input && options.waits_for_contact() {
            let cause = "--until contact needs the first cells to go on, so the checkpoint cannot be the pattern's file";
            return Err(Error::usage(cause));
        }
        let own = is_input
            .then(|| Stamp::of(&start))
            .filter(|stamp| !matches!(stamp, Err(StampError::Missing)));
        let own = own.transpose().map_err(|error| file.refuse(error))?;
        Stamp::remove_from(&mut start.notes);
        let (first, cells) = match &own {
            Some(Stamp { run, .. }) => (run.start.clone(), run.cells),
            None => (start.generation.clone(), digest(&start)),
        };
        let until = options.until.iter().map(ToString::to_string).sorted().dedup().join(",");
        let run = RunIdentity { end: options.end_from(&first)?, start: first, cells, until };
        let (interval, last_save) = (options.checkpoint_every, Instant::now());
        let new = Self { file, run, interval, saved: None, may_replace: is_input, last_save };
        let (stamp, saved) = match own {
            Some(stamp) => (stamp, start.clone()),
            None if is_input || !new.file.is_taken() => {
                return Ok((new, Resumed::at_the_start(start)));
            }
            None => {
                // Only a watch may need the first cells again.
                if !options.until_stale {
                    start.cells = Pattern::new().cells;
                }
                let saved = new.file.load(start.cells.bytes())?;
                (Stamp::of(&saved).map_err(|error| new.file.refuse(error))?, saved)
            }
        };
        let lacks_the_envelope = options.envelope && stamp.envelope.is_none();
        let lack = || lacks_the_envelope.then(|| "it has kept no envelope".to_owned());
        if let Some(difference) = difference([&stamp.run, &new.run], [&saved, &start]).or_else(lack)
        {
            return Err(new
                .file
                .refuse(format!("this is a checkpoint of another run: {difference}")));
        }
        let (notes, generation) = (mem::take(&mut start.notes), saved.generation.clone());
        let watch = options.until_stale.then(|| resume_watch(stamp.watched, &saved, &start));
        let (saved_at, last_save) = (Some(generation), Instant::now());
        let opened = Self { saved: saved_at, may_replace: true, last_save, ..new };
        Ok((
            opened,
            Resumed { pattern: saved.with_notes(notes), watch, envelope: stamp.envelope.flatten() },
        ))
    }

    pub fn is_due(&self) -> bool {
        self.last_save.elapsed() >= self.interval
    }

    pub fn has(&self, generation: &UBig) -> bool {
        self.saved.as_ref() == Some(generation)
    }

    /// Whether the same command would find something to go on from.
    pub fn can_be_resumed(&self) -> bool {
        self.saved.is_some() && !is_stream(&self.file.path)
    }

    pub fn save(&mut self, mut pattern: Pattern, watches: Watches) -> Result<()> {
        if !self.may_replace && self.file.is_taken() {
            return Err(self
                .file
                .refuse("something else has written this file since the run began"));
        }
        let watched =
            watches.stale.map(|at| Watched::new(at.finder.clone(), at.bisection.first.clone()));
        let envelope = watches.events.map(EventWatch::envelope);
        Stamp { run: self.run.clone(), watched, envelope }.add_to(&mut pattern);
        self.file.write(&pattern).map_err(|error| Error::cannot_write(&self.file.path, error))?;
        // The time counts from here, so that a slow disk leaves time for the run.
        (self.saved, self.may_replace, self.last_save) =
            (Some(pattern.generation), true, Instant::now());
        Ok(())
    }
}

/// Between the file's run and the one that is asked for.
fn difference([found, asked]: [&RunIdentity; 2], [saved, start]: [&Pattern; 2]) -> Option<String> {
    let differs = |name: &str, found: &dyn Display, asked: &dyn Display| {
        let (found, asked) = (found.to_string(), asked.to_string());
        (found != asked).then(|| format!("its {name} is {found}, not {asked}"))
    };
    let end = |run: &RunIdentity| run.end.as_ref().map_or("open".to_owned(), UBig::to_string);
    let until = |run: &RunIdentity| {
        if run.until.is_empty() { "none".to_owned() } else { printable(&run.until) }
    };
    differs("rule", &saved.rule, &start.rule)
        .or_else(|| differs("topology", &saved.topology, &start.topology))
        .or_else(|| (found.cells != asked.cells).then(|| "it started from other cells".to_owned()))
        .or_else(|| differs("first generation", &found.start, &asked.start))
        .or_else(|| differs("condition", &until(found), &until(asked)))
        .or_else(|| differs("last generation", &end(found), &end(asked)))
}

/// If the saved generation may be past the first stale one, the search for that begins at the start.
fn resume_watch(watched: Option<Watched>, saved: &Pattern, start: &Pattern) -> StaleWatch {
    let Watched { finder, earliest } = watched.unwrap_or_else(|| {
        let (now, spacing) = (saved.generation(), LookSpacing::Fixed { sparse_looks: 0 });
        let present = Present::of(&saved.cells, now, saved.dynamics(), saved.topology);
        Watched::new(CycleFinder::new(now, spacing, &present), start.generation().clone())
    });
    let base = if earliest >= *saved.generation() { saved } else { start };
    StaleWatch::resume(finder, earliest, base.clone())
}

/// More cells than this take a config too much memory to read.
const MOST_CELLS_IN_A_CONFIG: u32 = 5000;
/// So many blocks of 8×8 are listed in a moment, however small their tree.
const FEW_BLOCKS: usize = 100_000;

/// A path that is fit for a checkpoint.
#[derive(Clone)]
pub struct CheckpointFile {
    pub path: PathBuf,
    format: Format,
    pub memory: u64,
}

impl CheckpointFile {
    /// Refuses, before the work, what would fail during it.
    pub fn check(options: &RunOptions) -> Result<Option<Self>> {
        let Some(path) = options.checkpoint.clone() else { return Ok(None) };
        let format = Format::for_path(&path).filter(|_| path.extension().is_some());
        let format = format.unwrap_or(Format::Macrocell);
        if !format.holds_a_run() || path == Path::new("-") {
            let advice = "name a file that can hold the generation, such as .mc or .rle";
            return Err(Error::usage(format!("--checkpoint {}: {advice}", path.display())));
        }
        check_writable(&path).map_err(|error| Error::cannot_write(&path, error))?;
        Ok(Some(Self { path, format, memory: options.limits.memory }))
    }

    /// An empty file, as `mktemp` makes, holds nothing to lose.
    pub(super) fn is_taken(&self) -> bool {
        !is_stream(&self.path) && self.path.metadata().is_ok_and(|found| found.len() > 0)
    }

    pub(super) fn load(&self, held: u64) -> Result<Pattern> {
        let memory = Some(self.memory);
        let options = ReadOptions { memory, any_size: true, held, ..ReadOptions::default() };
        let note = || format!("{} is left as it is", self.path.display());
        let loaded = format::load(&self.path, &options);
        Ok(loaded.map_err(|error| Error::from(error).with_note(note()))?.pattern)
    }

    pub(super) fn refuse(&self, cause: impl Display) -> Error {
        let cause = format!("{cause}; it is left as it is: name another, or remove it");
        Error::cannot_read(self.path.display(), cause)
    }

    /// Macrocell, wherever the extension's format would be slow to write or large to read.
    pub(super) fn write(&self, pattern: &Pattern) -> Result<(), WriteError> {
        let tree = pattern.cells.tree();
        let is_handy = match self.format {
            Format::Rle => tree.occupied(0) <= (tree.node_count() + FEW_BLOCKS).into(),
            Format::Macrocell => false,
            _ => pattern.population() <= MOST_CELLS_IN_A_CONFIG.into(),
        };
        let save = |format| {
            let options = WriteOptions { format, memory: Some(self.memory), any_size: true };
            format::save(pattern, &options, &self.path).map(drop)
        };
        match is_handy.then(|| save(self.format)) {
            None | Some(Err(WriteError::TooLarge(_))) => save(Format::Macrocell),
            Some(outcome) => outcome,
        }
    }
}
