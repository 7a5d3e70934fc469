//! What a reader or writer wants the user to know, though it did its work.

use std::fmt;

/// Something that was assumed or left out. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// An RLE file has no final `!`.
    NoEnd,
    /// Another RLE pattern follows the first.
    SecondPattern,
    /// A LifeHistory file was read as Life.
    LifeHistory,
    /// The file's grid is not supported, and its cells were put on the plane.
    GridDropped,
    /// A config has no list of cells.
    NoCells,
    /// A config for the plane has a width or a height.
    SizeIgnored,
    /// The format has no place for the author and the comments.
    CommentsDropped,
    /// Golly cannot hold the file's grid, or its coordinates as RLE.
    TooLargeForGolly,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoEnd => "the pattern does not end with `!`; the file may be cut short",
            Self::SecondPattern => "another pattern follows the first `!`; only the first was read",
            Self::LifeHistory => "LifeHistory was read as two states: the odd ones are live",
            Self::GridDropped => "the file's grid is not supported, so the cells are on the plane",
            Self::NoCells => "there is no `initialLiveCells`, so nothing lives",
            Self::SizeIgnored => "`width` and `height` mean nothing on the plane",
            Self::CommentsDropped => "JSON has no place for the author and the comments",
            Self::TooLargeForGolly => {
                "Golly will misread this file: it keeps grids and RLE coordinates in 32 bits"
            }
        })
    }
}
