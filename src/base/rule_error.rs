//! Why a rule, or the grid after its `:`, was refused.

use std::fmt::Display;

use super::geometry::SizeError;

/// Why a rule or a grid was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// Neither a known notation nor a known name.
    #[error("not a B/S rule such as B3/S23, nor a known name (rule tables are not supported)")]
    Unknown,
    /// The digit 9 among the neighbour counts.
    #[error("a cell has 8 neighbours, so the counts go from 0 to 8")]
    TooManyNeighbours,
    /// A family of rules that is not supported, by name.
    #[error("{0} are not supported")]
    Unsupported(&'static str),
    /// The part after `:` is not a grid.
    #[error(
        "the suffix for a grid is :T30,15 (a torus), :P30,15 (bounded), :K30*,15 (a Klein bottle), :C30,15 (a cross-surface) or :S30 (a sphere)"
    )]
    MalformedGrid,
    /// The grid after `:` has a size out of range.
    #[error(transparent)]
    GridSize(SizeError),
    /// It is never given: a rule with B0 runs on the plane too.
    #[error("a rule with B0 would fill the infinite plane")]
    FillsPlane,
    /// A fault at one place of a rule or a grid, such as a wrong letter.
    #[non_exhaustive]
    #[error("at character {column}: {cause}")]
    Invalid {
        /// The place in the text, in characters, counted from 1.
        column: usize,
        /// What is wrong there.
        cause: String,
    },
}

impl RuleError {
    /// At the character that has so many before it.
    pub(crate) fn at(before: usize, cause: impl Display) -> Self {
        Self::Invalid { column: before + 1, cause: cause.to_string() }
    }

    /// As it is in a longer text, which has this in front.
    pub(crate) fn behind(mut self, front: &str) -> Self {
        if let Self::Invalid { column, .. } = &mut self {
            *column += front.chars().count();
        }
        self
    }

    /// The character at fault in the text that was refused, or else all of that.
    pub(crate) fn place_in<'a>(&self, text: &'a str) -> &'a str {
        let Self::Invalid { column, .. } = self else { return text };
        let place = text.char_indices().nth(column - 1);
        place.map_or(&text[text.len()..], |(at, found)| &text[at..at + found.len_utf8()])
    }
}
