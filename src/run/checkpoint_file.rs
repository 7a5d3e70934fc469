//! Reads and writes a checkpoint's file.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

use super::options::RunOptions;
use crate::{
    error::Error,
    format::{self, Format, ReadOptions, WriteError, WriteOptions},
    pattern::Pattern,
    platform::{check_writable, is_stream},
};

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
    pub fn check(options: &RunOptions) -> Result<Option<Self>, Error> {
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

    pub(super) fn load(&self, held: u64) -> Result<Pattern, Error> {
        let memory = Some(self.memory);
        let options = ReadOptions { memory, any_size: true, held, ..ReadOptions::default() };
        let note = || format!("{} is left as it is", self.path.display());
        let loaded = format::load(&self.path, &options);
        Ok(loaded.map_err(|error| Error::from(error).with_note(note()))?.pattern)
    }

    pub(super) fn refuse(&self, cause: impl Display) -> Error {
        Error::cannot_read(
            self.path.display(),
            format!("{cause}; it is left as it is: name another, or remove it"),
        )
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
