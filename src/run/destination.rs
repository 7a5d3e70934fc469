//! Where a pattern is saved, however its run ended. One that cannot go there is kept in a spare file.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::{advance::Run, checkpoint::Watches};
use crate::{
    error::{Error, ErrorKind, Result},
    format::{self, Format, Warning, WriteError, WriteOptions},
    pattern::Pattern,
    platform::{check_writable, is_same_file, is_stream, save_spare},
};

pub(crate) struct Destination {
    /// `None` for standard output.
    pub file: Option<PathBuf>,
    options: WriteOptions,
}

impl Destination {
    /// Refuses, before the work, what would fail after it. `-` is standard output.
    pub fn check(path: &Path, format: Option<Format>, memory: Option<u64>) -> Result<Self> {
        let format = format.or(Format::for_path(path)).ok_or_else(|| {
            let fault = WriteError::UnknownExtension;
            Error::usage(format!("{}: {fault}; `convert` also takes --to FORMAT", path.display()))
        })?;
        let file = (path != Path::new("-")).then(|| path.to_owned());
        file.as_deref()
            .map_or(Ok(()), check_writable)
            .map_err(|error| Error::cannot_write(path, error))?;
        Ok(Self { file, options: WriteOptions { memory, ..WriteOptions::new(format) } })
    }

    pub fn name(&self) -> &Path {
        self.file.as_deref().unwrap_or(Path::new("standard output"))
    }

    /// For a pattern that can be had again, and so is kept only if the format cannot hold it.
    pub fn save(&self, pattern: &Pattern) -> Result<Vec<Warning>> {
        self.write(pattern).map_err(|error| {
            let is_too_large =
                matches!(error, WriteError::TooLarge(_)) && self.plain_file().is_some();
            self.error(error).kept_in(is_too_large.then(|| self.keep(pattern)).flatten().as_deref())
        })
    }

    /// A result that cannot be written goes to a spare file, unless it is `kept` already. So does one
    /// that `must_go_on`, if the format cannot hold a run. Also gives the file that can, or `-`.
    pub(super) fn save_run(
        &self,
        pattern: &Pattern,
        must_go_on: bool,
        kept: Option<&Path>,
    ) -> (Result<Vec<Warning>>, Option<PathBuf>) {
        let written = self.write(pattern).map_err(|error| self.error(error));
        let whole = match (&written, self.plain_file()) {
            (Err(error), _) if error.kind() != ErrorKind::Write => None,
            (Err(_), _) => kept.map(Path::to_owned).or_else(|| self.keep(pattern)),
            (Ok(_), Some(path)) if self.options.format.holds_a_run() => Some(path.to_owned()),
            (Ok(_), Some(_)) => must_go_on.then(|| self.keep(pattern)).flatten(),
            (Ok(_), None) => self.file.is_none().then(|| "-".into()),
        };
        (written.map_err(|error| error.kept_in(whole.as_deref())), whole)
    }

    fn plain_file(&self) -> Option<&Path> {
        self.file.as_deref().filter(|path| !is_stream(path))
    }

    fn write(&self, pattern: &Pattern) -> Result<Vec<Warning>, WriteError> {
        match &self.file {
            None => format::write(pattern, &self.options, io::stdout().lock()),
            Some(path) => format::save(pattern, &self.options, path),
        }
    }

    fn error(&self, error: WriteError) -> Error {
        match error {
            WriteError::Io(error) if self.file.is_none() => Error::from_stdout(error),
            WriteError::Rule(error) => Error::usage(error),
            error => Error::cannot_write(self.name(), error),
        }
    }

    fn keep(&self, pattern: &Pattern) -> Option<PathBuf> {
        let asked = self.file.as_deref().unwrap_or(Path::new("-"));
        keep_in_a_spare(pattern, asked, self.options.memory)
    }
}

/// As a macrocell file of any size, which holds all that a run needs.
pub(crate) fn keep_in_a_spare(
    pattern: &Pattern,
    asked: &Path,
    memory: Option<u64>,
) -> Option<PathBuf> {
    let options = WriteOptions { format: Format::Macrocell, memory, any_size: true };
    save_spare(asked, "mc", |spare| format::save(pattern, &options, spare).is_ok())
}

/// What a run that ended short can go on from.
pub(crate) enum Resumable {
    Checkpoint,
    File(PathBuf),
}

#[derive(Default)]
pub(crate) struct Closed {
    /// In their order, from that of the run itself.
    pub errors: Vec<Error>,
    /// Of the destination's format.
    pub warnings: Vec<Warning>,
    pub resumable: Option<Resumable>,
}

impl Run {
    /// Writes the checkpoint and the destination, each whatever became of the other.
    pub(crate) fn close(
        self,
        error: Option<Error>,
        input: Option<&Path>,
        destination: Option<&Destination>,
    ) -> Closed {
        let Self { universe, watch, events, keeps_an_envelope, mut checkpoint, .. } = self;
        let watches = Watches {
            stale: watch.as_ref(),
            events: events.as_ref().filter(|_| keeps_an_envelope),
        };
        let (is_short, has_failed) =
            (error.is_some(), error.as_ref().is_some_and(|at| at.stopped_by().is_none()));
        let mut closed = Closed { errors: Vec::from_iter(error), ..Closed::default() };
        if destination.is_none() && checkpoint.is_none() {
            return closed;
        }
        let pattern = universe.snapshot();
        drop(universe);
        // A checkpoint that has just failed is not tried again.
        if let Some(checkpoint) =
            checkpoint.as_mut().filter(|at| !has_failed && !at.has(&pattern.generation))
        {
            closed.errors.extend(checkpoint.save(pattern.clone(), watches).err());
        }
        let failed =
            checkpoint.as_ref().filter(|at| !at.has(&pattern.generation)).map(|at| &at.file);
        let resumable =
            checkpoint.as_ref().filter(|at| at.can_be_resumed()).map(|at| at.file.path.as_path());
        let is_destination = |path: Option<&Path>| {
            path.zip(destination.and_then(|at| at.file.as_ref()))
                .is_some_and(|(a, b)| is_same_file(a, b))
        };
        // The same run needs the checkpoint, and the input that it was made from.
        let is_needed =
            is_destination(resumable) || (resumable.is_some() && is_short && is_destination(input));
        let mut whole = None;
        if let Some(destination) = destination.filter(|_| !is_needed) {
            let (must_go_on, kept) =
                (is_short && resumable.is_none(), resumable.filter(|_| failed.is_none()));
            let written;
            (written, whole) = destination.save_run(&pattern, must_go_on, kept);
            closed.warnings =
                written.map_err(|error| closed.errors.push(error)).unwrap_or_default();
        }
        if let Some(file) = failed.filter(|_| whole.is_none()) {
            whole = keep_in_a_spare(&pattern, &file.path, Some(file.memory));
            if let (Some(spare), Some(last)) = (&whole, closed.errors.last_mut()) {
                let (generation, spare) = (&pattern.generation, spare.display());
                last.notes.push(format!("generation {generation} is in {spare}"));
            }
        }
        let file = whole.filter(|_| is_short).map(Resumable::File);
        Closed { resumable: resumable.map(|_| Resumable::Checkpoint).or(file), ..closed }
    }
}
