//! How the edges of a grid are joined.
//!
//! Copies of the grid, moved, turned or mirrored, cover the plane. What a cell sees past an edge is the copy
//! that lies there.

use super::sides::Sides;
use crate::base::{
    geometry::{Area, Axis, Position},
    symmetry::Symmetry,
};

/// One of Golly's grids. It displays as its suffix on a rule, such as `K30*,20`.
///
/// ```
/// # use sparselife::Topology;
/// let Topology::Other(bottle) = "k30*,20".parse()? else { panic!() };
/// assert_eq!(bottle.to_string(), "K30*,20");
/// # Ok::<(), sparselife::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Surface {
    /// Only walls, and a torus with no shift, may have an endless one.
    pub(crate) sides: Sides,
    pub(crate) joining: Joining,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Joining {
    Walls,
    /// A cell that leaves by the bottom comes back `shift.x` further right, and one that leaves on the right
    /// comes back `shift.y` further down. One of the two is 0.
    Torus {
        shift: Position,
    },
    /// One pair of edges is joined with this coordinate reversed, and then perhaps 1 taken from it.
    Klein {
        reversed: Axis,
        is_shifted: bool,
    },
    /// Both pairs are reversed.
    Cross,
    /// The top is joined to the left, and the bottom to the right.
    Sphere,
}

/// A rectangle of the plane within one copy of the grid.
#[derive(Clone, Copy)]
pub(crate) struct GridCopy {
    pub area: Area,
    /// The cell of the grid that its top left corner shows.
    pub corner: Position,
    /// Takes steps in the rectangle to steps in the grid.
    pub turn: Symmetry,
}

impl GridCopy {
    /// The cells of the grid that it shows.
    pub fn source(&self) -> Area {
        let span = self.area.max.moved(self.area.min.negated());
        Area::of(self.corner).joined(Area::of(self.corner.moved(self.turn.apply(span))))
    }

    /// Where it shows a cell of its source.
    pub fn place_of(&self, cell: Position) -> Position {
        let (step, Symmetry { right, down }) = (cell.moved(self.corner.negated()), self.turn);
        self.area.min.plus(step.dot(right) as i64, step.dot(down) as i64)
    }
}

impl Surface {
    /// Whether a seam moves, turns or mirrors what crosses it.
    pub(crate) fn is_twisted(self) -> bool {
        !matches!(self.joining, Joining::Walls | Joining::Torus { shift: Position { x: 0, y: 0 } })
    }

    /// What its seams do to a pattern, besides moving it.
    pub(crate) fn turns(self) -> &'static [Symmetry] {
        match self.joining {
            Joining::Walls | Joining::Torus { .. } => &[],
            Joining::Klein { reversed: Axis::X, .. } => &[Symmetry::MIRROR_X],
            Joining::Klein { reversed: Axis::Y, .. } => &[Symmetry::MIRROR_Y],
            Joining::Cross => &[Symmetry::MIRROR_X, Symmetry::MIRROR_Y],
            Joining::Sphere => &[Symmetry::CLOCKWISE],
        }
    }

    /// What one cell of the plane shows. `None` behind a wall.
    #[inline]
    pub(crate) fn copy_at(self, cell: Position) -> Option<GridCopy> {
        let copy = |corner, turn| Some(GridCopy { area: Area::of(cell), corner, turn });
        if self.sides.area().contains(cell) {
            return copy(cell, Symmetry::IDENTITY);
        }
        let Sides { width, height } = self.sides;
        let laps = |at: i64, side: Option<u64>| side.map_or(0, |side| at.div_euclid(side as i64));
        let wrapped =
            |at: i128, side: Option<u64>| side.map_or(at, |side| at.rem_euclid(side.into())) as i64;
        let (across, down) = (laps(cell.x, width), laps(cell.y, height));
        let (x, y) = (i128::from(cell.x), i128::from(cell.y));
        let (x, y, turn) = match (self.joining, across % 2 != 0, down % 2 != 0) {
            (Joining::Walls, ..) => return None,
            (Joining::Torus { shift }, ..) => {
                let by = |laps: i64, shift: i64| i128::from(laps) * i128::from(shift);
                (x + by(down, shift.x), y + by(across, shift.y), Symmetry::IDENTITY)
            }
            (Joining::Klein { reversed: Axis::X, is_shifted }, _, true) => {
                (-1 - i128::from(is_shifted) - x, y, Symmetry::MIRROR_X)
            }
            (Joining::Klein { reversed: Axis::Y, is_shifted }, true, _) => {
                (x, -1 - i128::from(is_shifted) - y, Symmetry::MIRROR_Y)
            }
            (Joining::Cross, false, true) => (-1 - x, y, Symmetry::MIRROR_X),
            (Joining::Cross, true, false) => (x, -1 - y, Symmetry::MIRROR_Y),
            (Joining::Sphere, false, true) => (-1 - y, x, Symmetry::CLOCKWISE),
            (Joining::Sphere, true, false) => (y, -1 - x, Symmetry::COUNTERCLOCKWISE),
            (Joining::Cross | Joining::Sphere, true, true) => (-1 - x, -1 - y, Symmetry::HALF_TURN),
            _ => (x, y, Symmetry::IDENTITY),
        };
        copy(Position { x: wrapped(x, width), y: wrapped(y, height) }, turn)
    }

    /// Those that lie within so many cells of the grid, and no further than it is long.
    pub(crate) fn copies_around(self, margin: u64) -> Vec<GridCopy> {
        const FAR: i64 = 1 << 61;
        let [(left, right), (top, bottom)] = self.sides.both().map(|side| {
            side.map_or((-FAR, FAR), |side| {
                (-(margin.min(side) as i64), (side + margin.min(side)) as i64 - 1)
            })
        });
        let mut copies = Vec::new();
        let around =
            Area { min: Position { x: left, y: top }, max: Position { x: right, y: bottom } };
        self.for_each_copy(around, &mut |copy| copies.push(copy));
        copies.retain(|copy| !self.sides.area().contains(copy.area.min));
        copies
    }

    /// Cuts a rectangle of the plane at the seams of a finite grid.
    pub(crate) fn for_each_copy(self, area: Area, visit: &mut impl FnMut(GridCopy)) {
        let Some(copy @ GridCopy { corner, turn, .. }) = self.copy_at(area.min) else { return };
        let last = self.sides.area().max;
        let room = |step: Position| match step {
            Position { x: 1, .. } => last.x - corner.x,
            Position { x: -1, .. } => corner.x,
            Position { y: 1, .. } => last.y - corner.y,
            _ => corner.y,
        };
        let span = area.max.moved(area.min.negated());
        let max = area.min.plus(room(turn.right).min(span.x), room(turn.down).min(span.y));
        visit(GridCopy { area: Area { max, ..area }, ..copy });
        if max.x < area.max.x {
            let (min, max) =
                (Position { x: max.x + 1, ..area.min }, Position { y: max.y, ..area.max });
            self.for_each_copy(Area { min, max }, visit);
        }
        if max.y < area.max.y {
            self.for_each_copy(Area { min: Position { y: max.y + 1, ..area.min }, ..area }, visit);
        }
    }
}
