//! The options that name a checkpoint's file, and reading and writing that.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
    time::Duration,
};

use clap::Args;

use crate::{
    cli::{Failure, Memory, options::quantity},
    format::{self, Format, ReadOptions, WriteError, WriteOptions},
    pattern::Pattern,
    platform::file,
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
#[derive(Clone)]
pub struct CheckpointFile {
    pub path: PathBuf,
    format: Format,
    pub memory: Memory,
    pub(super) interval: Duration,
}

impl CheckpointOptions {
    /// Refuses, before the work, what would fail during it.
    pub fn check(&self, memory: Memory) -> Result<Option<CheckpointFile>, Failure> {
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
        Ok(Some(CheckpointFile { path, format, memory, interval }))
    }
}

impl CheckpointFile {
    /// An empty file, as `mktemp` makes, holds nothing to lose.
    pub(super) fn is_taken(&self) -> bool {
        !file::is_stream(&self.path) && self.path.metadata().is_ok_and(|found| found.len() > 0)
    }

    pub(super) fn load(&self, held: u64) -> Result<Pattern, Failure> {
        let memory = self.memory.max_memory;
        let options = ReadOptions { memory, any_size: true, held, ..ReadOptions::default() };
        let note = || format!("{} is left as it is", self.path.display());
        let loaded = format::load(&self.path, &options);
        Ok(loaded.map_err(|error| Failure::Unreadable(error).with_note(note()))?.pattern)
    }

    pub(super) fn refuse(&self, cause: impl Display) -> Failure {
        let path = self.path.display();
        Failure::Refused(format!(
            "{path}: {cause}; it is left as it is: name another, or remove it"
        ))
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
            let options = WriteOptions { format, memory: self.memory.max_memory, any_size: true };
            format::save(pattern, &options, &self.path).map(drop)
        };
        match is_handy.then(|| save(self.format)) {
            None | Some(Err(WriteError::TooLarge(_))) => save(Format::Macrocell),
            Some(outcome) => outcome,
        }
    }
}
