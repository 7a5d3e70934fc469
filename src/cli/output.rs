//! Where `-o` puts the result.

use std::{
    fmt::Display,
    io,
    path::{Path, PathBuf},
};

use sparselife::{
    Pattern,
    format::{self, Format, Limit, Warning, WriteError},
};

use super::{console, failure::Failure};

pub enum Output {
    Stdout,
    File { path: PathBuf, format: Format },
}

impl Output {
    /// Refuses, before the run, what would fail after it.
    pub fn check(path: &Path) -> Result<Self, Failure> {
        if path == Path::new("-") {
            return Ok(Self::Stdout);
        }
        let format = Format::for_path(path).ok_or_else(|| {
            Failure::Usage(format!(
                "-o {}: the extension must be .rle, .mc, .yaml or .json, with or without .gz",
                path.display()
            ))
        })?;
        format::check_writable(path).map_err(|error| cannot_write(path, error))?;
        Ok(Self::File { path: path.to_owned(), format })
    }

    pub fn save(&self, pattern: &Pattern) -> Result<(), Failure> {
        let Self::File { path, format } = self else {
            return match format::write(pattern, Format::Rle, io::stdout().lock()) {
                Ok(warnings) => pass_on(Path::new("standard output"), warnings),
                Err(WriteError::Io(error)) => Err(Failure::from_stdout(error)),
                Err(error) => Err(cannot_write(Path::new("standard output"), error)),
            };
        };
        match format::save(pattern, *format, path) {
            Ok(warnings) => pass_on(path, warnings),
            Err(WriteError::TooLarge(limit)) if *format != Format::Macrocell => {
                Err(rescue(pattern, path, limit))
            }
            Err(error) => Err(cannot_write(path, error)),
        }
    }
}

fn pass_on(path: &Path, warnings: Vec<Warning>) -> Result<(), Failure> {
    for warning in warnings {
        console::warning(format_args!("{}: {warning}", path.display()));
    }
    Ok(())
}

/// Keeps the result of the run as a macrocell file, under a name that no file has.
fn rescue(pattern: &Pattern, path: &Path, limit: Limit) -> Failure {
    let numbered = (2..).map(|number| path.with_extension(format!("{number}.mc")));
    let mut names = [path.with_extension("mc")].into_iter().chain(numbered);
    let spare = names.find(|name| name.symlink_metadata().is_err());
    match spare.filter(|spare| format::save(pattern, Format::Macrocell, spare).is_ok()) {
        Some(spare) => cannot_write(path, format!("{limit}. The result is in {}", spare.display())),
        None => cannot_write(path, limit),
    }
}

fn cannot_write(path: &Path, cause: impl Display) -> Failure {
    Failure::File(format!("cannot write {}: {cause}", path.display()))
}
