//! The cells that a grid has, however its edges are joined.

use dashu_int::IBig;

use crate::base::geometry::{Area, BoundingBox, Point, Position, Size};

/// `None` where the grid is endless. A finite side runs from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sides {
    pub width: Option<u64>,
    pub height: Option<u64>,
}

impl From<Size> for Sides {
    fn from(size: Size) -> Self {
        Self { width: Some(size.width()), height: Some(size.height()) }
    }
}

impl Sides {
    /// If both are finite.
    #[inline]
    pub fn size(self) -> Option<Size> {
        Size::new(self.width?, self.height?).ok()
    }

    pub fn both(self) -> [Option<u64>; 2] {
        [self.width, self.height]
    }

    /// The finite ones.
    pub fn lengths(self) -> impl Iterator<Item = u64> {
        self.width.into_iter().chain(self.height)
    }

    pub fn contains(self, Point { x, y }: &Point) -> bool {
        let within = |at: &IBig, side| u64::try_from(at).is_ok_and(|at| at < side);
        self.width.is_none_or(|side| within(x, side))
            && self.height.is_none_or(|side| within(y, side))
    }

    pub fn holds(self, bounds: &BoundingBox) -> bool {
        self.contains(&bounds.min) && self.contains(&bounds.max)
    }

    /// Whether the box would fit, wherever it lies now.
    pub fn has_room_for(self, bounds: &BoundingBox) -> bool {
        self.contains(&bounds.max.minus(&bounds.min))
    }

    /// The cell that Golly calls (0, 0).
    pub fn middle(self) -> Point {
        Point::new(self.width.unwrap_or(0) / 2, self.height.unwrap_or(0) / 2)
    }

    /// Along an endless side it reaches further than any engine follows cells.
    #[inline]
    pub fn area(self) -> Area {
        const FAR: i64 = 1 << 62;
        let [(left, right), (top, bottom)] =
            self.both().map(|side| side.map_or((-FAR, FAR), |side| (0, side as i64 - 1)));
        Area { min: Position { x: left, y: top }, max: Position { x: right, y: bottom } }
    }

    /// The grid, which along an endless side is taken to be as long as `other`.
    pub fn beside(self, other: &BoundingBox) -> BoundingBox {
        let along = |side: Option<u64>, first: &IBig, last: &IBig| {
            side.map_or_else(
                || (first.clone(), last.clone()),
                |side| (IBig::ZERO, IBig::from(side - 1)),
            )
        };
        let (left, right) = along(self.width, &other.min.x, &other.max.x);
        let (top, bottom) = along(self.height, &other.min.y, &other.max.y);
        BoundingBox { min: Point::new(left, top), max: Point::new(right, bottom) }
    }

    /// The part of a step that runs along the endless sides.
    pub fn endless_part(self, Point { x, y }: Point) -> Point {
        let part = |at, side: Option<u64>| if side.is_none() { at } else { IBig::ZERO };
        Point::new(part(x, self.width), part(y, self.height))
    }
}
