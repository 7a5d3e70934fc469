//! Where a pattern is saved.

use std::{
    io,
    path::{Path, PathBuf},
};

use sparselife::{
    Pattern,
    format::{self, Format, Limit, Warning, WriteError, WriteOptions},
};

use super::{console, failure::Failure, machine::Memory};

pub struct Output {
    pub target: Target,
    options: WriteOptions,
}

pub enum Target {
    Stdout,
    File(PathBuf),
}

impl Output {
    /// Refuses, before the work, what would fail after it.
    pub fn check(path: &Path, format: Option<Format>, memory: &Memory) -> Result<Self, Failure> {
        let format = format.or(Format::for_path(path)).ok_or_else(|| {
            Failure::Usage(format!(
                "{}: the extension must be .rle, .cells, .lif, .life106, .mc, .yaml or .json, with \
                 or without .gz; `convert` also takes --to FORMAT",
                path.display()
            ))
        })?;
        let mut options = WriteOptions::new(format);
        options.memory = memory.max_memory;
        if path == Path::new("-") {
            return Ok(Self { target: Target::Stdout, options });
        }
        format::check_writable(path).map_err(|error| Failure::cannot_write(path, error))?;
        Ok(Self { target: Target::File(path.to_owned()), options })
    }

    fn name(&self) -> &Path {
        match &self.target {
            Target::Stdout => Path::new("standard output"),
            Target::File(path) => path,
        }
    }

    pub fn save(&self, pattern: &Pattern) -> Result<(), Failure> {
        console::warnings(self.name(), &self.write(pattern)?);
        Ok(())
    }

    /// As [`Output::save`], but it prints no warning.
    pub fn write(&self, pattern: &Pattern) -> Result<Vec<Warning>, Failure> {
        let outcome = match &self.target {
            Target::Stdout => format::write(pattern, &self.options, io::stdout().lock()),
            Target::File(path) => format::save(pattern, &self.options, path),
        };
        outcome.map_err(|error| match (error, &self.target) {
            (WriteError::Io(error), Target::Stdout) => Failure::from_stdout(error),
            (WriteError::Rule(error), _) => Failure::Usage(error.to_string()),
            (WriteError::TooLarge(limit), Target::File(path))
                if self.options.format != Format::Macrocell =>
            {
                self.rescue(pattern, path, limit)
            }
            (error, _) => Failure::cannot_write(self.name(), error),
        })
    }

    /// Keeps the pattern as a macrocell file, under a name that no file has.
    fn rescue(&self, pattern: &Pattern, path: &Path, limit: Limit) -> Failure {
        let mut options = self.options.clone();
        options.format = Format::Macrocell;
        let numbered = (2..).map(|number| path.with_extension(format!("{number}.mc")));
        let mut names = [path.with_extension("mc")].into_iter().chain(numbered);
        let spare = names.find(|name| name.symlink_metadata().is_err());
        match spare.filter(|spare| format::save(pattern, &options, spare).is_ok()) {
            Some(spare) => Failure::cannot_write(
                path,
                format!("{limit}. The result is in {}", spare.display()),
            ),
            None => Failure::cannot_write(path, limit),
        }
    }
}
