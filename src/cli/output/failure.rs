//! How a command can end badly, and the exit code of each way.

use std::{fmt::Display, io, path::Path, process::ExitCode};

use dashu_int::UBig;

use super::console;
use crate::{
    cli::signals::{self, Signal},
    format::{Limit, ReadError},
    limits::Stop,
    universe::{Universe, UniverseError},
};

pub const TIME_IS_UP: &str = "the time of --timeout is up";

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// A bad or oversized file, or a failed read.
    #[error(transparent)]
    Unreadable(ReadError),
    /// A file of soups or a checkpoint that is bad, or belongs to other work.
    #[error("{0}")]
    Refused(String),
    /// A failed write, or one that would be too large.
    #[error("{0}")]
    Unwritten(String),
    /// A bad option.
    #[error("{0}")]
    Usage(String),
    /// The time limit, or an engine's range.
    #[error("{0}")]
    Limit(String),
    /// Names the work.
    #[error("{0} needs more memory than --max-memory allows")]
    Memory(String),
    /// The engines gave different cells for these patterns.
    #[error("the engines disagree on {0}: this is a bug in sparselife")]
    Disagreement(String),
    /// The reader has all it wants, as with `| head`.
    #[error("the reader closed the pipe")]
    ClosedPipe,
    #[error("stopped by a signal")]
    Signalled(Signal),
    /// A signal stopped a run at this generation.
    #[error("stopped at generation {1} by a signal")]
    Interrupted(Signal, UBig),
    /// With what the user can do next.
    #[error("{0}")]
    Noted(Box<Failure>, String),
}

impl Failure {
    pub fn from_stdout(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Unwritten(format!("cannot write to standard output: {error}")),
        }
    }

    pub fn cannot_write(path: &Path, cause: impl Display) -> Self {
        Self::Unwritten(format!("cannot write {}: {cause}", path.display()))
    }

    /// Says where a result is that could not be written.
    #[must_use]
    pub fn kept_in(self, spare: Option<&Path>) -> Self {
        match (self, spare) {
            (Self::Unwritten(fault), Some(spare)) => {
                Self::Unwritten(format!("{fault}. The result is in {}", spare.display()))
            }
            (failure, _) => failure,
        }
    }

    pub fn stopped(stop: Stop, universe: &Universe) -> Self {
        let (generation, engine) = (universe.generation(), universe.engine());
        let cause = match (stop, signals::received()) {
            (Stop::Cancelled, Some(signal)) => {
                return Self::Interrupted(signal, generation.clone());
            }
            (Stop::Deadline, _) => TIME_IS_UP.to_owned(),
            (Stop::OutOfMemory, _) => {
                return Self::Memory(format!(
                    "stopped at generation {generation}: the {engine} engine"
                ));
            }
            (Stop::OutOfRange, _) => format!(
                "the {engine} engine cannot follow cells more than 4e18 from the pattern's middle; hashlife can"
            ),
            _ => stop.to_string(),
        };
        Self::Limit(format!("stopped at generation {generation}: {cause}"))
    }

    /// A closed pipe stays quiet.
    #[must_use]
    pub fn with_note(self, note: String) -> Self {
        if matches!(self, Self::ClosedPipe) { self } else { Self::Noted(Box::new(self), note) }
    }

    /// The last failure sets the exit code, and those before it are announced now.
    pub fn last_of(outcomes: impl IntoIterator<Item = Result<(), Self>>) -> Result<(), Self> {
        let last = outcomes.into_iter().filter_map(Result::err).reduce(|earlier, later| {
            if matches!(later, Self::ClosedPipe) {
                return earlier;
            }
            earlier.announce();
            later
        });
        last.map_or(Ok(()), Err)
    }

    pub fn announce(self) -> ExitCode {
        let code = match self {
            Self::ClosedPipe => return ExitCode::SUCCESS,
            Self::Signalled(signal) => return ExitCode::from(signal as u8),
            Self::Unreadable(error) => {
                console::read_error(&error);
                return ExitCode::from(if error.limit() == Some(Limit::Memory) { 3 } else { 1 });
            }
            Self::Noted(failure, note) => {
                let code = failure.announce();
                console::note(note);
                return code;
            }
            Self::Refused(_) | Self::Unwritten(_) | Self::Disagreement(_) => 1,
            Self::Usage(_) => 2,
            Self::Limit(_) | Self::Memory(_) => 3,
            Self::Interrupted(signal, _) => signal as u8,
        };
        console::error(self);
        ExitCode::from(code)
    }
}

impl From<UniverseError> for Failure {
    fn from(error: UniverseError) -> Self {
        Self::Usage(error.to_string())
    }
}

impl From<clap::Error> for Failure {
    /// Keeps the cause and the tips, on one line.
    fn from(error: clap::Error) -> Self {
        let text = error.to_string();
        let is_boilerplate =
            |part: &&str| part.starts_with("Usage:") || part.starts_with("For more");
        let parts: Vec<String> = (text.trim_start_matches("error: ").split("\n\n"))
            .filter(|part| !is_boilerplate(part))
            .map(|part| part.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect();
        Self::Usage(parts.join("; "))
    }
}
