//! How a command can end badly, and the exit code of each way.

use std::{io, process::ExitCode};

use sparselife::{UniverseError, format::ReadError};

use super::console;

#[derive(Debug)]
pub enum Failure {
    /// A bad or oversized file, or a failed read.
    Unreadable(ReadError),
    /// A failed write.
    Unwritten(String),
    /// A bad option.
    Usage(String),
    /// The memory limit, or an engine's range.
    Limit(String),
    /// The engines gave different cells for these patterns.
    Disagreement(String),
    /// The reader has all it wants, as with `| head`.
    ClosedPipe,
}

impl Failure {
    pub fn from_stdout(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Unwritten(format!("cannot write to standard output: {error}")),
        }
    }

    pub fn announce(self) -> ExitCode {
        let (code, message) = match self {
            Self::ClosedPipe => return ExitCode::SUCCESS,
            Self::Unreadable(error) => {
                console::read_error(&error);
                return ExitCode::from(1);
            }
            Self::Unwritten(message) => (1, message),
            Self::Disagreement(patterns) => {
                (1, format!("the engines disagree on {patterns}: this is a bug in sparselife"))
            }
            Self::Usage(message) => (2, message),
            Self::Limit(message) => (3, message),
        };
        console::error(message);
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
