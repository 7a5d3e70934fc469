//! Where a pattern is saved.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::{console, failure::Failure, machine::Memory};
use crate::{
    Pattern, format,
    format::{Format, Warning, WriteError, WriteOptions, file},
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

    pub fn save(&self, pattern: &Pattern) -> Result<(), Failure> {
        self.save_run(pattern, false).outcome
    }

    /// If the run `must_go_on` and the format cannot hold it, it is kept in a spare file too.
    pub fn save_run(&self, pattern: &Pattern, must_go_on: bool) -> Saved {
        let mut spare = None;
        let written = self.write_or_rescue(pattern, &mut spare);
        let outcome = written.map(|warnings| console::warnings(self.name(), &warnings));
        let whole = match self.file().filter(|path| !file::is_stream(path)) {
            _ if outcome.is_err() => spare,
            Some(path) if self.options.format.holds_a_run() => Some(path.to_owned()),
            Some(path) => must_go_on.then(|| self.keep_beside(pattern, path)).flatten(),
            None => self.file().is_none().then(|| "-".into()),
        };
        Saved { outcome, whole }
    }

    /// As [`Output::save`], but it prints no warning.
    pub fn write(&self, pattern: &Pattern) -> Result<Vec<Warning>, Failure> {
        self.write_or_rescue(pattern, &mut None)
    }

    /// A pattern that is too large for the file goes to a `spare` one.
    fn write_or_rescue(
        &self,
        pattern: &Pattern,
        spare: &mut Option<PathBuf>,
    ) -> Result<Vec<Warning>, Failure> {
        let outcome = match &self.target {
            Target::Stdout => format::write(pattern, &self.options, io::stdout().lock()),
            Target::File(path) => format::save(pattern, &self.options, path),
        };
        outcome.map_err(|error| match (error, &self.target) {
            (WriteError::Io(error), Target::Stdout) => Failure::from_stdout(error),
            (WriteError::Rule(error), _) => Failure::Usage(error.to_string()),
            (WriteError::TooLarge(limit), Target::File(path)) if !file::is_stream(path) => {
                *spare = self.keep_beside(pattern, path);
                let place =
                    spare.as_ref().map(|spare| format!(". The result is in {}", spare.display()));
                Failure::cannot_write(path, format!("{limit}{}", place.unwrap_or_default()))
            }
            (error, _) => Failure::cannot_write(self.name(), error),
        })
    }

    /// Keeps the pattern as a macrocell file of any size, under a name that no file has.
    fn keep_beside(&self, pattern: &Pattern, path: &Path) -> Option<PathBuf> {
        let options = WriteOptions { format: Format::Macrocell, any_size: true, ..self.options };
        let numbered = (2..).map(|number| path.with_extension(format!("{number}.mc")));
        let mut names = [path.with_extension("mc")].into_iter().chain(numbered);
        let spare = names.find(|name| name != path && name.symlink_metadata().is_err())?;
        format::save(pattern, &options, &spare).is_ok().then_some(spare)
    }
}
