//! A rectangle of dots, and the part of the plane that it shows.

use super::region::Region;
use crate::base::{BoundingBox, IBig, Point, Sides, UBig};

/// Where the dots lie on the plane.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Viewport {
    /// The top left cell of the top left dot.
    pub corner: Point,
    pub columns: usize,
    pub rows: usize,
    /// A dot is 2^level cells wide.
    pub level: usize,
}

impl Viewport {
    pub fn region(&self) -> Region {
        let cells = |dots: usize| UBig::from(dots) << self.level;
        Region { corner: self.corner.clone(), width: cells(self.columns), height: cells(self.rows) }
    }

    /// The column and row of the dot that holds a cell, in sight or not.
    pub fn dot_of(&self, cell: &Point) -> Point {
        let offset = cell.minus(&self.corner);
        Point { x: offset.x >> self.level, y: offset.y >> self.level }
    }
}

/// One byte, since a screen has millions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dot(pub(crate) u8);

impl Dot {
    pub const DEAD: Self = Self(0);
    /// Beyond the edge of the grid.
    pub const OUTSIDE: Self = Self(1);
    /// Alive now, and dead a generation ago.
    pub const BORN: Self = Self(2);
    /// Any other live cell.
    pub const SURVIVOR: Self = Self(3);
    const FAINTEST: Self = Self(4);

    /// The density of the densest dot of a raster.
    pub const DENSEST: u8 = 26;

    /// Several cells, of which some live.
    pub const fn shade(density: u8) -> Self {
        Self(Self::FAINTEST.0 + density)
    }

    /// That of a shade.
    pub fn density(self) -> Option<u8> {
        self.0.checked_sub(Self::FAINTEST.0)
    }

    pub fn is_alive(self) -> bool {
        self.0 >= Self::BORN.0
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Raster {
    pub viewport: Viewport,
    /// Row by row.
    pub(super) dots: Vec<Dot>,
}

impl Raster {
    /// Dead wherever there is a grid.
    pub(super) fn blank(viewport: &Viewport, grid: Sides) -> Self {
        let &Viewport { columns, rows, .. } = viewport;
        let (viewport, area) = (viewport.clone(), columns * rows);
        if grid == Sides::default() {
            return Self { viewport, dots: vec![Dot::DEAD; area] };
        }
        let Region { corner, width, height } = viewport.region();
        let grid = grid.beside(&BoundingBox::new(corner.plus(width, height), corner));
        let (first, end) = (viewport.dot_of(&grid.min), viewport.dot_of(&grid.max).plus(1, 1));
        let clamp = |at: IBig, most| usize::try_from(at.max(IBig::ZERO)).unwrap_or(most).min(most);
        let (left, right) = (clamp(first.x, columns), clamp(end.x, columns));
        let mut dots = vec![Dot::OUTSIDE; area];
        for row in clamp(first.y, rows)..clamp(end.y, rows) {
            dots[row * columns..][left..right].fill(Dot::DEAD);
        }
        Self { viewport, dots }
    }

    pub fn dot(&self, column: usize, row: usize) -> Dot {
        self.dots[row * self.viewport.columns + column]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Dot]> {
        self.dots.chunks(self.viewport.columns.max(1))
    }

    /// Changes the dot that holds a cell, if it is in sight.
    pub fn set(&mut self, cell: &Point, dot: Dot) {
        let (Point { x, y }, Viewport { columns, rows, .. }) =
            (self.viewport.dot_of(cell), &self.viewport);
        if let (Ok(column), Ok(row)) = (usize::try_from(x), usize::try_from(y))
            && column < *columns
            && row < *rows
        {
            self.dots[row * columns + column] = dot;
        }
    }
}
