//! Points, sizes and boxes. x grows to the right and y downwards.

use std::str::FromStr;

use dashu_int::{IBig, UBig, ops::UnsignedAbs};
use serde::Serialize;

use crate::strings::{CountError, count, json};

/// The position of a cell, exact at any distance.
///
/// ```
/// let cell = sparselife::Point::new(3, -4);
/// assert_eq!((i64::try_from(cell.x), i64::try_from(cell.y)), (Ok(3), Ok(-4)));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, derive_more::Display)]
#[display("({x}, {y})")]
pub struct Point {
    /// Grows to the right.
    #[serde(serialize_with = "json::exact")]
    pub x: IBig,
    /// Grows downwards.
    #[serde(serialize_with = "json::exact")]
    pub y: IBig,
}

impl Point {
    /// The cell at (`x`, `y`).
    pub fn new(x: impl Into<IBig>, y: impl Into<IBig>) -> Self {
        Self { x: x.into(), y: y.into() }
    }

    pub(crate) fn plus(&self, x: impl Into<IBig>, y: impl Into<IBig>) -> Self {
        Self { x: &self.x + x.into(), y: &self.y + y.into() }
    }

    pub(crate) fn moved(&self, by: &Self) -> Self {
        Self { x: &self.x + &by.x, y: &self.y + &by.y }
    }

    pub(crate) fn minus(&self, other: &Self) -> Self {
        Self { x: &self.x - &other.x, y: &self.y - &other.y }
    }
}

/// The smallest rectangle around the live cells. It includes both its corners.
///
/// ```
/// let bounds = sparselife::Pattern::builtin("lwss")?.bounding_box().unwrap();
/// assert_eq!(bounds.to_string(), "(0, 0)..(4, 3)");
/// assert_eq!((bounds.width(), bounds.height()), (5u32.into(), 4u32.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[non_exhaustive]
#[display("{min}..{max}")]
pub struct BoundingBox {
    /// The top left corner.
    pub min: Point,
    /// The bottom right corner.
    pub max: Point,
}

impl BoundingBox {
    /// The box with these two opposite corners.
    pub fn new(corner: Point, opposite: Point) -> Self {
        let of = |cell: Point| Self { min: cell.clone(), max: cell };
        of(corner).joined(of(opposite))
    }

    /// The number of columns.
    pub fn width(&self) -> UBig {
        (&self.max.x - &self.min.x + IBig::ONE).unsigned_abs()
    }

    /// The number of rows.
    pub fn height(&self) -> UBig {
        (&self.max.y - &self.min.y + IBig::ONE).unsigned_abs()
    }

    pub(crate) fn longer_side(&self) -> UBig {
        self.width().max(self.height())
    }

    pub(crate) fn around(points: &[Point]) -> Option<Self> {
        let (xs, ys) = (points.iter().map(|point| &point.x), points.iter().map(|point| &point.y));
        Some(Self {
            min: Point::new(xs.clone().min()?.clone(), ys.clone().min()?.clone()),
            max: Point::new(xs.max()?.clone(), ys.max()?.clone()),
        })
    }

    pub(crate) fn moved(&self, by: &Point) -> Self {
        Self { min: self.min.moved(by), max: self.max.moved(by) }
    }

    pub(crate) fn coordinates(&self) -> [&IBig; 4] {
        [&self.min.x, &self.min.y, &self.max.x, &self.max.y]
    }

    /// The smallest that holds both.
    pub(crate) fn joined(self, other: Self) -> Self {
        Self {
            min: Point { x: self.min.x.min(other.min.x), y: self.min.y.min(other.min.y) },
            max: Point { x: self.max.x.max(other.max.x), y: self.max.y.max(other.max.y) },
        }
    }

    /// The cells that are in both, if there are any.
    pub(crate) fn overlap(&self, other: &Self) -> Option<Self> {
        let (a, b) = (self.clone(), other.clone());
        let min = Point { x: a.min.x.max(b.min.x), y: a.min.y.max(b.min.y) };
        let max = Point { x: a.max.x.min(b.max.x), y: a.max.y.min(b.max.y) };
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }

    pub(crate) fn holds(&self, other: &Self) -> bool {
        let is_before = |a: &Point, b: &Point| a.x <= b.x && a.y <= b.y;
        is_before(&self.min, &other.min) && is_before(&other.max, &self.max)
    }

    pub(crate) fn widened(&self, margin: impl Into<IBig>) -> Self {
        let margin = margin.into();
        Self { min: self.min.plus(-&margin, -&margin), max: self.max.plus(margin.clone(), margin) }
    }

    pub(crate) fn of_grid(size: Size) -> Self {
        Self { min: Point::default(), max: Point::new(size.width - 1, size.height - 1) }
    }

    pub(crate) fn has_shape_of(&self, other: &Self) -> bool {
        self.max.minus(&self.min) == other.max.minus(&other.min)
    }
}

/// The smallest rectangle around the live cells of a torus, when it may cross the seam.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WrappedBox {
    /// The first column.
    pub x: u64,
    /// The first row.
    pub y: u64,
    /// The number of columns, counted rightwards from `x` and around the seam.
    pub width: u64,
    /// The number of rows, counted downwards from `y` and around the seam.
    pub height: u64,
}

impl WrappedBox {
    /// As if the cells went on past the seam.
    pub(crate) fn unrolled(self) -> BoundingBox {
        let Self { x, y, width, height } = self;
        BoundingBox { min: Point::new(x, y), max: Point::new(x + width - 1, y + height - 1) }
    }
}

/// The width and height of a finite grid or a soup, written `30x15`.
///
/// ```
/// # use sparselife::Size;
/// assert_eq!("30x15".parse(), Size::new(30, 15));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{width}x{height}")]
pub struct Size {
    width: u64,
    height: u64,
}

/// Why a [`Size`] was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// The text is not two whole numbers.
    #[error("a size is written WIDTHxHEIGHT, as in 30x15")]
    Malformed,
    /// A side is 0.
    #[error("width and height must be at least 1")]
    Zero,
    /// A side is longer than 2^62.
    #[error("width and height must be at most 2^62")]
    TooLarge,
}

impl Size {
    const MAX_SIDE: u64 = 1 << 62;

    /// A size whose sides are each from 1 to 2^62.
    pub fn new(width: u64, height: u64) -> Result<Self, SizeError> {
        if width == 0 || height == 0 {
            Err(SizeError::Zero)
        } else if width.max(height) > Self::MAX_SIDE {
            Err(SizeError::TooLarge)
        } else {
            Ok(Self { width, height })
        }
    }

    /// The number of columns.
    pub fn width(self) -> u64 {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> u64 {
        self.height
    }

    pub(crate) fn from_sides(width: &str, height: &str) -> Result<Self, SizeError> {
        let side = |text: &str| match count(text) {
            Ok(side) => u64::try_from(side).map_err(|_| SizeError::TooLarge),
            Err(CountError::TooLong) => Err(SizeError::TooLarge),
            Err(_) => Err(SizeError::Malformed),
        };
        Self::new(side(width)?, side(height)?)
    }

    pub(crate) fn area(self) -> u128 {
        u128::from(self.width) * u128::from(self.height)
    }

    pub(crate) fn contains(self, point: &Point) -> bool {
        let within = |at: &IBig, side| u64::try_from(at).is_ok_and(|at| at < side);
        within(&point.x, self.width) && within(&point.y, self.height)
    }

    /// Whether the box would fit, wherever it lies now.
    pub(crate) fn has_room_for(self, bounds: &BoundingBox) -> bool {
        bounds.width() <= self.width.into() && bounds.height() <= self.height.into()
    }

    pub(crate) fn holds(self, bounds: &BoundingBox) -> bool {
        self.contains(&bounds.min) && self.contains(&bounds.max)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (width, height) = text.split_once(['x', 'X', '×']).ok_or(SizeError::Malformed)?;
        Self::from_sides(width, height)
    }
}

/// The coordinate that [`Pattern::flip`](crate::Pattern::flip) negates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Left and right change places.
    X,
    /// Top and bottom change places.
    Y,
}

/// A place in machine integers: a cell's offset from an origin, or a tile's column and row. They
/// sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Position {
    pub y: i64,
    pub x: i64,
}

impl Position {
    #[inline]
    pub fn plus(self, x: i64, y: i64) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }

    #[inline]
    pub fn moved(self, by: Self) -> Self {
        self.plus(by.x, by.y)
    }

    /// The corner of the rectangle around both.
    #[inline]
    pub fn top_left(self, other: Self) -> Self {
        Self { x: self.x.min(other.x), y: self.y.min(other.y) }
    }

    /// Of a point that is known to be near (0, 0).
    pub fn of(Point { x, y }: &Point) -> Self {
        let [x, y] = [x, y].map(|at| i64::try_from(at).expect("the point is near"));
        Self { x, y }
    }

    /// Whichever way they point. No step at all is parallel to any.
    pub fn is_parallel_to(self, other: Self) -> bool {
        self.dot(Self { x: other.y, y: -other.x }) == 0
    }

    pub fn dot(self, other: Self) -> i128 {
        i128::from(self.x) * i128::from(other.x) + i128::from(self.y) * i128::from(other.y)
    }

    /// Rounded towards zero.
    pub fn divided(self, parts: i64) -> Self {
        Self { x: self.x / parts, y: self.y / parts }
    }

    #[inline]
    pub fn times(self, factor: i64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }

    #[inline]
    pub fn negated(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}

/// A rectangle in machine integers. It includes both its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub min: Position,
    pub max: Position,
}

impl Area {
    pub fn of(cell: Position) -> Self {
        Self { min: cell, max: cell }
    }

    pub fn around(cells: &[Position]) -> Option<Self> {
        cells.iter().copied().map(Self::of).reduce(Self::joined)
    }

    #[inline]
    pub fn contains(self, cell: Position) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x) && (self.min.y..=self.max.y).contains(&cell.y)
    }

    #[inline]
    pub fn holds(self, other: Self) -> bool {
        self.joined(other) == self
    }

    /// The fewest king's moves from one to the other; not above 0 if they overlap.
    #[inline]
    pub fn distance(self, other: Self) -> i64 {
        let across = (self.min.x - other.max.x).max(other.min.x - self.max.x);
        across.max(self.min.y - other.max.y).max(other.min.y - self.max.y)
    }

    pub fn placed_at(self, origin: &Point) -> BoundingBox {
        let [min, max] = [self.min, self.max].map(|corner| origin.plus(corner.x, corner.y));
        BoundingBox { min, max }
    }

    #[inline]
    pub fn moved(self, by: Position) -> Self {
        Self { min: self.min.plus(by.x, by.y), max: self.max.plus(by.x, by.y) }
    }

    #[inline]
    pub fn widened(self, margin: i64) -> Self {
        Self { min: self.min.plus(-margin, -margin), max: self.max.plus(margin, margin) }
    }

    /// The cells that are in both, of which there are some.
    #[inline]
    pub fn overlap(self, other: Self) -> Self {
        Self {
            min: Position { x: self.min.x.max(other.min.x), y: self.min.y.max(other.min.y) },
            max: self.max.top_left(other.max),
        }
    }

    /// The smallest that holds both.
    #[inline]
    pub fn joined(self, other: Self) -> Self {
        Self {
            min: self.min.top_left(other.min),
            max: Position { x: self.max.x.max(other.max.x), y: self.max.y.max(other.max.y) },
        }
    }
}

/// The steps to the eight neighbours, in reading order. Step `7 - i` undoes step `i`.
pub(crate) const COMPASS: [Position; 8] = [
    Position { x: -1, y: -1 },
    Position { x: 0, y: -1 },
    Position { x: 1, y: -1 },
    Position { x: -1, y: 0 },
    Position { x: 1, y: 0 },
    Position { x: -1, y: 1 },
    Position { x: 0, y: 1 },
    Position { x: 1, y: 1 },
];
