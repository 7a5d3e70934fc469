//! Why a pattern could not be read: all that can be wrong with a file, and what to do about it.

use std::{
    error::Error,
    fmt, io,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use super::{limit::Limit, snippet::Snippet, text::range_of};
use crate::{
    apgcode::ApgcodeError,
    base::{BoundingBox, Point, RuleError, SizeError, Topology},
    strings::{excerpt, printable},
};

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

    /// What the system said, if that is the fault. A name that nothing has is not found.
    #[cfg(feature = "python")]
    pub(crate) fn io_kind(&self) -> Option<io::ErrorKind> {
        match &*self.cause {
            Cause::Io(error) => Some(error.kind()),
            Cause::Folder => Some(io::ErrorKind::IsADirectory),
            Cause::MistypedName(_) | Cause::UnknownName => Some(io::ErrorKind::NotFound),
            _ => None,
        }
    }

    /// Whether nothing has the name, or one that a config places.
    pub(crate) fn is_of_an_unknown_name(&self) -> bool {
        match &*self.cause {
            Cause::Placed(inner) => inner.is_of_an_unknown_name(),
            cause => matches!(cause, Cause::MistypedName(_) | Cause::UnknownName),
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

pub(crate) type Parsed<'a, T> = Result<T, Fault<'a>>;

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

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error(transparent)]
    Io(io::Error),
    #[error(transparent)]
    Limit(#[from] Limit),
    #[error("no such file or built-in pattern; did you mean `{0}`?")]
    MistypedName(&'static str),
    #[error("no such file or built-in pattern; `sparselife patterns` lists the built-in ones")]
    UnknownName,
    #[error(transparent)]
    Apgcode(ApgcodeError),
    #[error("this is a folder, not a pattern file")]
    Folder,
    #[error("the file is empty, or holds only comments")]
    Empty,
    #[error("there is no pattern {index}: it holds only {patterns}")]
    NoSuchPattern { index: NonZeroUsize, patterns: usize },
    #[error("this is {0}, not a pattern")]
    Foreign(&'static str),
    #[error("this is {0}, which is not supported")]
    Archive(&'static str),
    #[error("this is a web page (HTML), not a pattern")]
    WebPage,
    #[error("this is rich text (RTF), not a pattern")]
    RichText,
    #[error("the {0} format is not supported")]
    UnsupportedFormat(&'static str),
    #[error("{0} is not the start of a pattern in any known format")]
    Unrecognised(String),
    #[error("the UTF-16 text is damaged or cut short")]
    BrokenUtf16,
    #[error("the gzip data is damaged or cut short: {0}")]
    BrokenGzip(io::Error),
    #[error("expected {expected}, found {found}")]
    Expected { expected: &'static str, found: String },
    #[error("rule {0}: {1}")]
    Rule(String, RuleError),
    #[error("grid {0}: {1}")]
    Grid(String, RuleError),
    #[error(transparent)]
    Size(SizeError),
    #[error("the cell {0} lies outside the grid ({1}), whose top left cell is (0, 0)")]
    OutsideGrid(Point, Topology),
    #[error("the cells reach {0}, outside the grid ({1}), whose top left cell is (0, 0)")]
    BoxOutsideGrid(Box<BoundingBox>, Topology),

    #[error("a run count cannot start with 0")]
    ZeroCount,
    #[error("{0} is a state of a rule with more than two states, which is not supported")]
    ManyStates(String),
    #[error(
        "state 6 (`F`) kills its neighbours; --rule with the rule before `History` or `Super` reads it as dead"
    )]
    BoundaryState,
    #[error("the file is cut short: it ends inside a count, with no `!`")]
    EndsInCount,
    #[error("the file is cut short: it has {rows} of its header's {height} rows, and no `!`")]
    MissingRows { rows: u64, height: u64 },

    #[error("this white space may or may not stand for dead cells")]
    UnclearSpace,
    #[error("this line may be a comment or a row of live cells")]
    UnclearHashes,

    #[error("node {0} is not defined above this line")]
    UndefinedChild(usize),
    #[error("node {number} has level {level}, but a child here must have level {expected}")]
    ChildLevel { number: usize, level: usize, expected: usize },
    #[error("the file is cut short or damaged: its last node does not reach node {0}")]
    UnreachedNode(usize),
    #[error("the file is cut short or damaged: a row of this leaf does not end with `$`")]
    EndsInLeaf,

    #[error("unknown key {0}; did you mean `{1}`?")]
    MistypedKey(String, &'static str),
    #[error("unknown key {0}; the keys are {1}")]
    UnknownKey(String, String),
    #[error("the key `{0}` is given twice")]
    RepeatedKey(&'static str),
    #[error("YAML anchors, aliases and tags are not supported")]
    Alias,
    #[error("this config includes itself")]
    IncludesItself,
    #[error("expected a heading that this ship can fly ({headings}), found {found}")]
    Heading { headings: String, found: String },
    #[error(
        "`heading` is for a ship, as in `{{pattern: glider, heading: north-east}}`, and this {0}"
    )]
    NoShip(String),
    #[error(
        "a negative `advance` is for a ship or an oscillator, and this does not repeat within {} generations",
        Limit::PERIOD
    )]
    NoPast,
    #[error(transparent)]
    Placed(ReadError),
    #[error("{0}")]
    Config(&'static str),
    /// A parser's own words, made printable.
    #[error("{0}")]
    Syntax(String),
}

impl Cause {
    pub fn at(self, place: &str) -> Fault<'_> {
        Fault { place: Some(place), ..self.into() }
    }

    pub fn advice(&self) -> Option<&'static str> {
        Some(match self {
            Self::Placed(inner) => return inner.advice(),

            Self::Folder => "name a file inside it",
            Self::Empty => "copy the pattern again; if you mean an empty one, write `!`",
            Self::Foreign(_) | Self::Unrecognised(_) => {
                "the formats are RLE, plaintext, Life 1.05, Life 1.06, macrocell, YAML and JSON"
            }
            Self::Archive(_) => "unpack it, and name the pattern file inside",
            Self::WebPage => "download the raw file, or copy just the pattern's text",
            Self::RichText => "save it again as plain text",
            Self::UnsupportedFormat(_) => "open it in Golly, and save the pattern as RLE",
            Self::BrokenUtf16
            | Self::BrokenGzip(_)
            | Self::EndsInCount
            | Self::MissingRows { .. }
            | Self::UndefinedChild(_)
            | Self::ChildLevel { .. }
            | Self::UnreachedNode(_)
            | Self::EndsInLeaf => "download or copy the whole file again",
            Self::Rule(_, RuleError::Unknown) => {
                "if it has two states and you know it in B/S notation or as a MAP, give that with --rule"
            }
            Self::Rule(_, RuleError::Unsupported(_)) => "Golly or LifeViewer runs it",
            Self::Rule(..) => "correct it in the file, or give the right rule and grid with --rule",
            Self::OutsideGrid(..) | Self::BoxOutsideGrid(..) => {
                "move the cells or enlarge the grid; --plane reads the file without its grid"
            }
            Self::ZeroCount => "remove the 0; a live cell is the letter `o`",
            Self::ManyStates(_) => "Golly runs rules with more states",
            Self::UnclearSpace => "write each dead cell as `.`, and start every row in one column",
            Self::UnclearHashes => "start each comment with `!`, or write live cells as `O`",
            Self::RepeatedKey(_) => "remove one of the two",
            Self::Alias => "write the value out, or quote text that starts with `&`, `*` or `!`",
            Self::IncludesItself => "remove this entry from `patterns`",
            Self::NoShip(_) => "`rotate` and `flip` turn any pattern",
            Self::Syntax(_) => "a config looks like `initialLiveCells: [[1, 0], [2, 1]]`",
            // The message says so itself.
            _ => return None,
        })
    }
}

/// The fault of a slice that is not what belongs there.
pub(crate) fn expected<'a>(expected: &'static str, found: &'a str) -> Fault<'a> {
    Cause::Expected { expected, found: excerpt(found) }.at(found)
}

impl Limit {
    pub(crate) fn at(self, place: &str) -> Fault<'_> {
        Cause::Limit(self).at(place)
    }
}
