//! The shape of the world.

use std::fmt;

use super::geometry::{Position, Size};

/// The grid that a pattern lives on. A finite one has the cells (0, 0) to (W-1, H-1).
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
}

impl Topology {
    /// The size of a finite grid; `None` for the plane.
    pub fn size(self) -> Option<Size> {
        match self {
            Self::Plane => None,
            Self::Torus(size) | Self::Bounded(size) => Some(size),
        }
    }

    pub(crate) fn wraps(self) -> bool {
        matches!(self, Self::Torus(_))
    }

    pub(crate) fn kind(self) -> &'static str {
        match self {
            Self::Plane => "plane",
            Self::Torus(_) => "torus",
            Self::Bounded(_) => "bounded",
        }
    }

    /// The position one `step` away, unless that is off a bounded grid.
    #[inline]
    pub(crate) fn neighbour(self, of: Position, step: Position) -> Option<Position> {
        let (x, y) = (of.x + step.x, of.y + step.y);
        let Some(size) = self.size() else { return Some(Position { x, y }) };
        let locate = |at: i64, side: u64| {
            if (0..side as i64).contains(&at) {
                Some(at)
            } else {
                self.wraps().then(|| at.rem_euclid(side as i64))
            }
        };
        Some(Position { x: locate(x, size.width())?, y: locate(y, size.height())? })
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind())?;
        self.size().map_or(Ok(()), |size| write!(f, ":{size}"))
    }
}
