//! Why a pattern could not be read or written.

use std::{
    error::Error,
    fmt, io,
    path::{Path, PathBuf},
};

use super::{Limit, printable, printable::Excerpt};
use crate::{
    geometry::{BoundingBox, Point, SizeError},
    rule::RuleError,
    topology::Topology,
};

/// Why a pattern could not be read. It displays as one line: the file, the line and the cause.
#[derive(Debug)]
pub struct ReadError {
    file: Option<PathBuf>,
    line: Option<usize>,
    cause: Box<Cause>,
}

impl ReadError {
    /// The line of the fault, counted from 1, unless the fault is that of the whole file.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The system's error, if the bytes could not be had at all.
    pub fn io_error(&self) -> Option<&io::Error> {
        match &*self.cause {
            Cause::Io(error) => Some(error),
            _ => None,
        }
    }

    pub(super) fn in_file(self, path: &Path) -> Self {
        Self { file: Some(path.to_owned()), ..self }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", printable(&file.to_string_lossy()))?;
        }
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        self.cause.fmt(f)
    }
}

impl Error for ReadError {}

#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error(transparent)]
    Io(io::Error),
    #[error(transparent)]
    Limit(#[from] Limit),
    #[error("this is a folder, not a pattern file")]
    Folder,
    #[error("the file is empty, or holds only comments")]
    Empty,
    #[error("this is {0}, not a pattern")]
    Foreign(&'static str),
    #[error("{0} files are not supported; the formats are RLE, macrocell, YAML and JSON")]
    UnsupportedFormat(&'static str),
    #[error("{0} is not the start of a pattern in RLE, macrocell, YAML or JSON")]
    Unrecognised(Excerpt),
    #[error("the UTF-16 text is damaged or cut short")]
    BrokenUtf16,
    #[error("the gzip data is damaged or cut short: {0}")]
    BrokenGzip(io::Error),
    #[error("expected {expected}, found {found}")]
    Expected { expected: &'static str, found: Excerpt },
    #[error("rule {0}: {1}")]
    Rule(Excerpt, RuleError),
    #[error(transparent)]
    Size(SizeError),
    #[error("the cell {0} lies outside the grid ({1}), whose top left cell is (0, 0)")]
    OutsideGrid(Point, Topology),
    #[error("the cells reach {0}, outside the grid ({1}), whose top left cell is (0, 0)")]
    BoxOutsideGrid(Box<BoundingBox>, Topology),

    #[error("a run count cannot start with 0")]
    ZeroCount,
    #[error("{0} is a state of a rule with more than two states, which is not supported")]
    ManyStates(Excerpt),
    #[error("state 6 (`F`) of LifeHistory kills its neighbours; --rule B3/S23 reads it as dead")]
    BoundaryState,
    #[error("the file is cut short: it ends inside a count, with no `!`")]
    EndsInCount,
    #[error("the file is cut short: it has {rows} of its header's {height} rows, and no `!`")]
    MissingRows { rows: u64, height: u64 },

    #[error("node {0} is not defined above this line")]
    UndefinedChild(usize),
    #[error("node {number} has level {level}, but a child here must have level {expected}")]
    ChildLevel { number: usize, level: usize, expected: usize },
    #[error("the file is cut short or damaged: its last node does not reach node {0}")]
    UnreachedNode(usize),
    #[error("the file is cut short or damaged: a row of this leaf does not end with `$`")]
    EndsInLeaf,

    #[error("unknown key {0}; did you mean `{1}`?")]
    MistypedKey(Excerpt, &'static str),
    #[error("unknown key {0}; the keys are {1}")]
    UnknownKey(Excerpt, String),
    #[error("the key `{0}` is given twice")]
    RepeatedKey(&'static str),
    #[error("{0}")]
    Config(&'static str),
    /// A parser's own words, made printable.
    #[error("{0}")]
    Syntax(String),
}

impl Cause {
    pub fn expected(expected: &'static str, found: &str) -> Self {
        Self::Expected { expected, found: Excerpt::of(found) }
    }

    pub fn at(self, line: usize) -> ReadError {
        ReadError { line: Some(line), ..self.into() }
    }
}

impl From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        Self { file: None, line: None, cause: Box::new(cause) }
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
}
