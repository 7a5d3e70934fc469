//! What a reader or writer wants the user to know, though it did its work.

use std::{fmt, path::PathBuf};

use crate::{base::Rule, strings::printable};

/// Something that was assumed or left out. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// An RLE file has no final `!`.
    NoEnd,
    /// The last block of a Life 1.05 file has no rows.
    EmptyBlock,
    /// Another pattern follows the first, and [`ReadOptions::index`](super::ReadOptions::index) chose none.
    SecondPattern,
    /// Text above a pattern that has no header was taken as its title.
    Title,
    /// A LifeHistory file was read as Life.
    LifeHistory,
    /// The file's grid is not supported, and its cells were put on the plane.
    UnsupportedGrid,
    /// A comment in a plaintext file names a rule, which was not applied.
    RuleInComment,
    /// A config has neither cells nor patterns.
    NoCells,
    /// A config for the plane has a width or a height.
    SizeIgnored,
    /// A config with no rule places a pattern whose own rule is not Life.
    RuleReplaced(Rule),
    /// A warning about a pattern that a config places.
    #[non_exhaustive]
    Placed {
        /// The file, or the built-in name.
        pattern: PathBuf,
        /// What was assumed about it.
        warning: Box<Warning>,
    },
    /// The format has no place for the position.
    PositionDropped,
    /// The format has no place for the rule.
    RuleDropped,
    /// The format has no place for a finite grid.
    TopologyDropped,
    /// The format has no place for the generation.
    GenerationDropped,
    /// The format has no place for the name, the author and the comments.
    NotesDropped,
    /// Golly cannot hold the file's grid, or its coordinates in this format.
    TooLargeForGolly,
    /// Lines of `b` and `o` with no `$` were read as one row of RLE, and may be meant as a picture.
    RowsJoined,
    /// A comment has a LifeViewer command that adds or removes cells, which was not run.
    ScriptIgnored,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoEnd => "the pattern does not end with `!`; the file may be cut short",
            Self::EmptyBlock => "no rows follow the last `#P`; the file may be cut short",
            Self::SecondPattern => "another pattern follows the first; only the first was read",
            Self::RowsJoined => {
                "with no `$`, the lines are one row of RLE; without the header and the `!` they \
                 are a picture, with a row for each line"
            }
            Self::ScriptIgnored => {
                "a LifeViewer command in the comments, such as PASTE, adds or removes cells; it \
                 was not run"
            }
            Self::Title => "the text above the pattern was taken as a title",
            Self::LifeHistory => "LifeHistory was read as two states: the odd ones are live",
            Self::UnsupportedGrid => {
                "the file's grid is not supported, so the cells are on the plane"
            }
            Self::RuleInComment => {
                "a comment names a rule, but plaintext is read as Life; --rule gives another"
            }
            Self::NoCells => "there is no `initialLiveCells` or `patterns`, so nothing lives",
            Self::SizeIgnored => "`width` and `height` mean nothing on the plane",
            Self::RuleReplaced(rule) => {
                return write!(f, "its rule is {rule}, but a config with no `rule` runs Life");
            }
            Self::Placed { pattern, warning } => {
                return write!(f, "{}: {warning}", printable(&pattern.to_string_lossy()));
            }
            Self::PositionDropped => {
                "this format cannot hold the position, so the top left corner becomes (0, 0)"
            }
            Self::RuleDropped => "this format cannot hold the rule, so it is read back as Life",
            Self::TopologyDropped => {
                "this format cannot hold the topology, so the torus or bounded grid becomes the plane"
            }
            Self::GenerationDropped => "this format cannot hold the generation, so it becomes 0",
            Self::NotesDropped => "this format cannot hold the name, the author or comments",
            Self::TooLargeForGolly => {
                "Golly will misread this file: it keeps grids in 32 bits, and coordinates too \
                 outside macrocell (.mc) files"
            }
        })
    }
}
