//! The grid that a pattern lives on.

use std::{fmt, str::FromStr};

use super::{
    sides::Sides,
    suffix,
    surface::{Joining, Surface},
};
use crate::base::{
    geometry::{Position, Size, SizeError},
    rule_error::RuleError,
};

/// The grid that a pattern lives on. A finite one has the cells (0, 0) to (W-1, H-1).
///
/// It is read as it displays, or from Golly's suffix alone.
///
/// ```
/// # use sparselife::{Size, Topology};
/// assert_eq!("T30,15".parse(), Ok(Topology::Torus(Size::new(30, 15)?)));
/// assert_eq!("T30+5,15".parse::<Topology>()?.to_string(), "golly:T30+5,15");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topology {
    /// No edge.
    #[default]
    Plane,
    /// Opposite edges are joined.
    Torus(Size),
    /// Every cell outside the grid is dead.
    Bounded(Size),
    /// A tube, a strip, a shifted torus, a Klein bottle, a cross-surface or a sphere.
    Other(Surface),
}

const UNSHIFTED: Joining = Joining::Torus { shift: Position { x: 0, y: 0 } };

impl Topology {
    /// The size of a finite grid; `None` for the plane, a tube and a strip.
    #[inline]
    pub fn size(self) -> Option<Size> {
        match self {
            Self::Plane => None,
            Self::Torus(size) | Self::Bounded(size) => Some(size),
            Self::Other(surface) => surface.sides.size(),
        }
    }

    pub(crate) fn of(surface: Surface) -> Self {
        match (surface.sides.size(), surface.joining) {
            _ if surface.sides == Sides::default() => Self::Plane,
            (Some(size), Joining::Walls) => Self::Bounded(size),
            (Some(size), UNSHIFTED) => Self::Torus(size),
            _ => Self::Other(surface),
        }
    }

    /// Reads the `T30,15` of `B3/S23:T30,15`.
    pub(crate) fn from_suffix(text: &str) -> Result<Self, RuleError> {
        if text.trim().is_empty() { Ok(Self::Plane) } else { suffix::parse(text).map(Self::of) }
    }

    /// `None` for the plane.
    #[inline]
    pub(crate) fn surface(self) -> Option<Surface> {
        match self {
            Self::Plane => None,
            Self::Torus(size) => Some(Surface { sides: size.into(), joining: UNSHIFTED }),
            Self::Bounded(size) => Some(Surface { sides: size.into(), joining: Joining::Walls }),
            Self::Other(surface) => Some(surface),
        }
    }

    /// `None` unless a seam moves, turns or mirrors what crosses it.
    pub(crate) fn twisted(self) -> Option<Surface> {
        self.surface().filter(|surface| surface.is_twisted())
    }

    pub(crate) fn sides(self) -> Sides {
        self.surface().map(|surface| surface.sides).unwrap_or_default()
    }

    /// The size of a plain torus, the one grid on which coordinates are simply taken modulo the sides.
    pub(crate) fn torus(self) -> Option<Size> {
        if let Self::Torus(size) = self { Some(size) } else { None }
    }

    /// Whether any edges are joined.
    pub(crate) fn has_seams(self) -> bool {
        self.surface().is_some_and(|surface| surface.joining != Joining::Walls)
    }

    pub(crate) fn kind(self) -> &'static str {
        match self {
            Self::Plane => "plane",
            Self::Torus(_) => "torus",
            Self::Bounded(_) => "bounded",
            Self::Other(_) => "golly",
        }
    }

    /// As in "a 30x15 grid".
    pub(crate) fn name_in_a_sentence(self) -> String {
        match self {
            Self::Torus(size) | Self::Bounded(size) => size.to_string(),
            Self::Other(surface) => surface.to_string(),
            Self::Plane => self.to_string(),
        }
    }

    /// The cell that is seen one `step` away, unless that is behind a wall.
    #[inline]
    pub(crate) fn neighbour(self, of: Position, step: Position) -> Option<Position> {
        let Some(surface) = self.surface() else { return Some(of.moved(step)) };
        surface.copy_at(of.moved(step)).map(|copy| copy.corner)
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind())?;
        match self {
            Self::Plane => Ok(()),
            Self::Torus(size) | Self::Bounded(size) => write!(f, ":{size}"),
            Self::Other(surface) => write!(f, ":{surface}"),
        }
    }
}

impl FromStr for Topology {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let (kind, rest) = text.split_once(':').unwrap_or(("", text));
        let size = || rest.parse().map_err(|error: SizeError| RuleError::GridSize(error));
        match kind.trim().to_ascii_lowercase().as_str() {
            "" if rest.trim().eq_ignore_ascii_case("plane") => Ok(Self::Plane),
            "torus" => size().map(Self::Torus),
            "bounded" => size().map(Self::Bounded),
            "" | "golly" => {
                let front = &text[..text.len() - rest.len()];
                suffix::parse(rest).map(Self::of).map_err(|error| error.behind(front))
            }
            _ => Err(RuleError::MalformedGrid),
        }
    }
}
