//! All that can be wrong with a file, and what to do about it.

use std::{io, num::NonZeroUsize};

use super::{
    error::{Fault, ReadError},
    limit::Limit,
};
use crate::{
    apgcode::ApgcodeError,
    format::builtin::Builtin,
    geometry::{BoundingBox, Point, SizeError},
    rule::RuleError,
    strings::Excerpt,
    topology::Topology,
};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error(transparent)]
    Io(io::Error),
    #[error(transparent)]
    Limit(#[from] Limit),
    #[error("no such file or built-in pattern; did you mean `{}`?", .0.name())]
    MistypedName(Builtin),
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
    MistypedKey(Excerpt, &'static str),
    #[error("unknown key {0}; the keys are {1}")]
    UnknownKey(Excerpt, String),
    #[error("the key `{0}` is given twice")]
    RepeatedKey(&'static str),
    #[error("YAML anchors, aliases and tags are not supported")]
    Alias,
    #[error("this config includes itself")]
    IncludesItself,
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
            Self::Io(_)
            | Self::Limit(_)
            | Self::MistypedName(_)
            | Self::UnknownName
            | Self::Apgcode(_)
            | Self::NoSuchPattern { .. }
            | Self::Expected { .. }
            | Self::Size(_)
            | Self::BoundaryState
            | Self::MistypedKey(..)
            | Self::UnknownKey(..)
            | Self::Config(_) => return None,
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
            Self::Rule(..) => "--rule B3/S23, or another B/S rule, reads any file of two states",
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
            Self::Syntax(_) => "a config looks like `initialLiveCells: [[1, 0], [2, 1]]`",
        })
    }
}

/// The fault of a slice that is not what belongs there.
pub(crate) fn expected<'a>(expected: &'static str, found: &'a str) -> Fault<'a> {
    Cause::Expected { expected, found: Excerpt::of(found) }.at(found)
}
