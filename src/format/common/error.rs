//! Why a pattern could not be read or written.

use std::{
    error::Error,
    fmt, io,
    path::{Path, PathBuf},
};

use super::{cause::Cause, limit::Limit, snippet::Snippet, text::range_of};
use crate::{rule::RuleError, strings::printable};

/// Why a pattern could not be read. It displays as one line: the file, the line and the cause.
///
/// ```
/// let error = "x = 3, y = 1\n2o?!".parse::<sparselife::Pattern>().unwrap_err();
/// assert_eq!(error.to_string(), "line 2: expected a count, `b`, `o`, `$` or `!`, found `?`");
/// ```
#[derive(Debug)]
pub struct ReadError {
    file: Option<PathBuf>,
    snippet: Option<Snippet>,
    cause: Box<Cause>,
}

impl ReadError {
    /// The line of the fault, counted from 1, unless the fault is that of the whole file.
    pub fn line(&self) -> Option<usize> {
        self.snippet.as_ref().map(|snippet| snippet.line)
    }

    /// The limit that the file is past, if that is the fault.
    pub fn limit(&self) -> Option<Limit> {
        match &*self.cause {
            Cause::Limit(limit) => Some(*limit),
            Cause::Placed(inner) => inner.limit(),
            _ => None,
        }
    }

    /// The text at fault. It is that of the inner file, if a config placed a broken one.
    pub(crate) fn snippet(&self) -> Option<&Snippet> {
        let inner = if let Cause::Placed(inner) = &*self.cause { inner.snippet() } else { None };
        inner.or(self.snippet.as_ref())
    }

    /// What the user can do, where the message does not say so itself.
    pub(crate) fn advice(&self) -> Option<&'static str> {
        self.cause.advice()
    }

    /// The same error with the name of its file, for one that came from a stream.
    #[must_use]
    pub(crate) fn in_file(self, path: impl AsRef<Path>) -> Self {
        Self { file: Some(path.as_ref().to_owned()), ..self }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", printable(&file.to_string_lossy()))?;
        }
        if let Some(line) = self.line() {
            write!(f, "line {line}: ")?;
        }
        self.cause.fmt(f)
    }
}

impl Error for ReadError {}

impl From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        Fault::from(cause).found_in("")
    }
}

/// A cause and the slice of the file that has it, so that no reader counts lines.
#[derive(Debug)]
pub(crate) struct Fault<'a> {
    pub cause: Box<Cause>,
    /// `None` for the whole file.
    pub place: Option<&'a str>,
}

impl Fault<'_> {
    /// From a copy of the text in which every byte kept its place.
    pub fn moved<'a>(self, copy: &str, text: &'a str) -> Fault<'a> {
        let place = self.place.and_then(|place| text.get(range_of(place, copy)?));
        Fault { cause: self.cause, place }
    }

    pub fn found_in(self, file: &str) -> ReadError {
        let snippet = self.place.and_then(|place| Snippet::of(place, file));
        ReadError { file: None, snippet, cause: self.cause }
    }
}

impl<C: Into<Cause>> From<C> for Fault<'_> {
    fn from(cause: C) -> Self {
        Self { cause: Box::new(cause.into()), place: None }
    }
}

/// Why a pattern could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The format cannot hold the pattern. Nothing was written.
    #[error(transparent)]
    TooLarge(#[from] Limit),
    /// [`Pattern::save`](crate::Pattern::save) knows no format by the path's extension.
    #[error(
        "the extension must be .rle, .cells, .lif, .life106, .mc, .yaml or .json, with or without .gz"
    )]
    UnknownExtension,
    /// A reader would refuse the rule on this grid. Nothing was written.
    #[error(transparent)]
    Rule(#[from] RuleError),
}
