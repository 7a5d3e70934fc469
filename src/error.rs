//! Why work with files failed: a run, a search of soups, or a picture.

use std::{
    fmt::{self, Display},
    io,
    path::Path,
};

use itertools::Itertools;

use crate::{
    analysis::{Cutoff, Stopped},
    base::Stop,
    format::{Limit, ReadError},
    strings::printable,
    universe::{Universe, UniverseError},
};

/// What the command calls the limits on time and on memory.
pub(crate) const LIMIT_OPTIONS: [&str; 2] = ["the time of --timeout", "--max-memory"];

/// Why a [`Run`](crate::Run), a [`search`](crate::search) or a picture failed. It displays as one line.
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    /// For a stop by a limit or a cancellation, only what was stopped.
    pub(crate) message: String,
    pub(crate) unread: Option<Box<ReadError>>,
    /// What became of the user's files, and what to do next.
    pub(crate) notes: Vec<String>,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of [`Error`] it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The options are malformed, or do not go together.
    Usage,
    /// A file could not be read, is damaged, or belongs to other work. It is left as it is.
    Read,
    /// A file could not be written, or would be too large.
    Write,
    /// The reader of a pipe has all that it wants.
    ClosedPipe,
    /// The work ended short.
    Stopped(Stop),
    /// The system gave no thread.
    System,
    /// Two engines gave different cells.
    Bug,
}

impl Error {
    /// What a program can act on.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string(), unread: None, notes: Vec::new() }
    }

    pub(crate) fn usage(message: impl Display) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub(crate) fn cannot_read(place: impl Display, cause: impl Display) -> Self {
        Self::new(ErrorKind::Read, format_args!("{place}: {cause}"))
    }

    pub(crate) fn cannot_write(path: &Path, cause: impl Display) -> Self {
        Self::new(ErrorKind::Write, format_args!("cannot write {}: {cause}", path.display()))
    }

    pub(crate) fn from_stdout(error: io::Error) -> Self {
        let is_closed = error.kind() == io::ErrorKind::BrokenPipe;
        let kind = if is_closed { ErrorKind::ClosedPipe } else { ErrorKind::Write };
        Self::new(kind, format_args!("cannot write to standard output: {error}"))
    }

    pub(crate) fn stop(stop: Stop, what: impl Display) -> Self {
        Self::new(ErrorKind::Stopped(stop), what)
    }

    pub(crate) fn stopped(stop: Stop, universe: &Universe) -> Self {
        let cause = match (stop, universe.engine()) {
            (Stop::OutOfMemory, engine) => format!(": the {engine} engine"),
            (Stop::OutOfRange, engine) => format!(
                ": the {engine} engine cannot follow cells more than 4e18 from the pattern's middle; hashlife can"
            ),
            _ => String::new(),
        };
        Self::stop(stop, format_args!("stopped at generation {}{cause}", universe.generation()))
    }

    pub(crate) fn of_a_survey(stop: Stop) -> Self {
        Self::of_work(stop, "the search for objects")
    }

    pub(crate) fn of_figures(stop: Stop) -> Self {
        Self::of_work(stop, "the run over one period")
    }

    fn of_work(stop: Stop, work: &str) -> Self {
        let cause = if stop == Stop::OutOfMemory { "" } else { " was stopped" };
        Self::stop(stop, format_args!("{work}{cause}"))
    }

    /// After so many were done.
    pub(crate) fn of_collisions(stop: Stop, done: usize) -> Self {
        let cause = if stop == Stop::OutOfMemory { ": the search" } else { "" };
        Self::stop(stop, format_args!("stopped after {done} collisions{cause}"))
    }

    /// For a tree that is made for a piece of work.
    #[cfg(feature = "python")]
    pub(crate) fn of_overflow(overflow: crate::quadtree::Overflow, work: &str) -> Self {
        match overflow {
            crate::quadtree::Overflow::Memory => Self::stop(Stop::OutOfMemory, work),
            crate::quadtree::Overflow::Nodes => Self::usage(crate::PatternError::TooIntricate),
        }
    }

    /// `None` for the limits that do not depend on the machine, which are answers.
    pub(crate) fn of_unknown_fate(stopped: &Stopped) -> Option<Self> {
        let stop = stopped.cutoff.stop()?;
        let cause = match stopped.cutoff {
            Cutoff::Cancelled => return Some(Self::stop(stop, "")),
            Cutoff::Memory => ": the search",
            Cutoff::Range => ": the engine cannot follow cells so far apart; hashlife can",
            Cutoff::Generations | Cutoff::Population | Cutoff::Deadline => "",
        };
        Some(Self::stop(stop, format_args!("stopped at generation {}{cause}", stopped.generation)))
    }

    pub(crate) fn stopped_by(&self) -> Option<Stop> {
        if let ErrorKind::Stopped(stop) = self.kind { Some(stop) } else { None }
    }

    /// Says where a result is that could not be written.
    pub(crate) fn kept_in(mut self, spare: Option<&Path>) -> Self {
        self.message.extend(spare.map(|spare| format!(". The result is in {}", spare.display())));
        self
    }

    pub(crate) fn with_note(mut self, note: String) -> Self {
        self.notes.push(note);
        self
    }

    /// Without the notes, and with a front end's own names for the limits on time and on memory.
    pub(crate) fn describe(&self, [time, memory]: [&str; 2]) -> String {
        let (what, colon) = (&self.message, if self.message.is_empty() { "" } else { ": " });
        match self.stopped_by().filter(|_| self.unread.is_none()) {
            None | Some(Stop::OutOfRange) => what.clone(),
            Some(Stop::OutOfMemory) => format!("{what} needs more memory than {memory} allows"),
            Some(Stop::Deadline) => format!("{what}{colon}{time} is up"),
            Some(stop) => format!("{what}{colon}{stop}"),
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts =
            [self.describe(["the time", "its limit"])].into_iter().chain(self.notes.clone());
        printable(&parts.format("; ").to_string()).fmt(f)
    }
}

impl std::error::Error for Error {}

impl From<UniverseError> for Error {
    fn from(error: UniverseError) -> Self {
        match error {
            UniverseError::Stopped(stop) => Self::stop(stop, "the run"),
            error => Self::usage(error),
        }
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        let is_large = error.limit() == Some(Limit::Memory);
        let kind = if is_large { ErrorKind::Stopped(Stop::OutOfMemory) } else { ErrorKind::Read };
        Self { message: error.to_string(), unread: Some(error.into()), ..Self::new(kind, "") }
    }
}
