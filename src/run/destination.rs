//! Where a pattern is saved.

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::{
    cli::{Failure, Memory, output::console},
    format::{self, Format, Warning, WriteError, WriteOptions},
    pattern::Pattern,
    platform::file,
};

pub struct Output {
    pub target: Target,
    options: WriteOptions,
}

pub enum Target {
    Stdout,
    File(PathBuf),
}

/// How the last generation of a run was saved.
pub struct Saved {
    pub outcome: Result<(), Failure>,
    /// The file that has all that a run needs to go on, or `-`.
    pub whole: Option<PathBuf>,
}

impl Output {
    /// Refuses, before the work, what would fail after it.
    pub fn check(path: &Path, format: Option<Format>, memory: &Memory) -> Result<Self, Failure> {
        let format = format.or(Format::for_path(path)).ok_or_else(|| {
            let fault = WriteError::UnknownExtension;
            Failure::Usage(format!("{}: {fault}; `convert` also takes --to FORMAT", path.display()))
        })?;
        let mut options = WriteOptions::new(format);
        options.memory = memory.max_memory;
        if path == Path::new("-") {
            return Ok(Self { target: Target::Stdout, options });
        }
        file::check_writable(path).map_err(|error| Failure::cannot_write(path, error))?;
        Ok(Self { target: Target::File(path.to_owned()), options })
    }

    pub fn file(&self) -> Option<&Path> {
        match &self.target {
            Target::Stdout => None,
            Target::File(path) => Some(path),
        }
    }

    fn name(&self) -> &Path {
        self.file().unwrap_or(Path::new("standard output"))
    }

    /// For a pattern that can be had again.
    pub fn save(&self, pattern: &Pattern) -> Result<(), Failure> {
        self.write(pattern).map(|warnings| console::warnings(self.name(), &warnings))
    }

    /// As [`Output::save`], but it prints no warning.
    pub fn write(&self, pattern: &Pattern) -> Result<Vec<Warning>, Failure> {
        self.try_write(pattern).map_err(|error| {
            let is_too_large =
                matches!(error, WriteError::TooLarge(_)) && self.plain_file().is_some();
            self.failure(error)
                .kept_in(is_too_large.then(|| self.keep(pattern)).flatten().as_deref())
        })
    }

    /// A result that cannot be written goes to a spare file, unless it is `kept` already. So does one
    /// that `must_go_on`, if the format cannot hold a run.
    pub fn save_run(&self, pattern: &Pattern, must_go_on: bool, kept: Option<&Path>) -> Saved {
        let warnings = match self.try_write(pattern).map_err(|error| self.failure(error)) {
            Ok(warnings) => warnings,
            Err(failure @ Failure::Unwritten(_)) => {
                let whole = kept.map(Path::to_owned).or_else(|| self.keep(pattern));
                return Saved { outcome: Err(failure.kept_in(whole.as_deref())), whole };
            }
            Err(failure) => return Saved { outcome: Err(failure), whole: None },
        };
        console::warnings(self.name(), &warnings);
        let whole = match self.plain_file() {
            Some(path) if self.options.format.holds_a_run() => Some(path.to_owned()),
            Some(_) => must_go_on.then(|| self.keep(pattern)).flatten(),
            None => self.file().is_none().then(|| "-".into()),
        };
        Saved { outcome: Ok(()), whole }
    }

    fn plain_file(&self) -> Option<&Path> {
        self.file().filter(|path| !file::is_stream(path))
    }

    fn try_write(&self, pattern: &Pattern) -> Result<Vec<Warning>, WriteError> {
        match &self.target {
            Target::Stdout => format::write(pattern, &self.options, io::stdout().lock()),
            Target::File(path) => format::save(pattern, &self.options, path),
        }
    }

    fn failure(&self, error: WriteError) -> Failure {
        match (error, &self.target) {
            (WriteError::Io(error), Target::Stdout) => Failure::from_stdout(error),
            (WriteError::Rule(error), _) => Failure::Usage(error.to_string()),
            (error, _) => Failure::cannot_write(self.name(), error),
        }
    }

    fn keep(&self, pattern: &Pattern) -> Option<PathBuf> {
        keep_in_a_spare(pattern, self.file().unwrap_or(Path::new("-")), self.options.memory)
    }
}

/// As a macrocell file of any size, which holds all that a run needs.
pub fn keep_in_a_spare(pattern: &Pattern, asked: &Path, memory: Option<u64>) -> Option<PathBuf> {
    let options = WriteOptions { format: Format::Macrocell, memory, any_size: true };
    file::spare::keep(asked, "mc", |spare| format::save(pattern, &options, spare).is_ok())
}
