//! Boxes around live cells, worked out from which columns and rows are in use.

use rustc_hash::FxHashMap;

use super::geometry::{Area, BoundingBox, Point, Position, Size, WrappedBox};

/// The columns and rows in use in a piece of up to 64×64 cells.
#[derive(Clone, Copy, Default)]
pub(crate) struct Footprint {
    pub corner: Position,
    pub columns: u64,
    pub rows: u64,
}

impl Footprint {
    pub fn of_cell(cell: Position) -> Self {
        Self { corner: cell, columns: 1, rows: 1 }
    }

    pub fn of_rows(corner: Position, rows: &[u64]) -> Self {
        Self {
            corner,
            columns: rows.iter().fold(0, |columns, row| columns | row),
            rows: rows.iter().rev().fold(0, |used, &row| used << 1 | u64::from(row != 0)),
        }
    }

    /// `None` if it is empty.
    pub fn area(self) -> Option<Area> {
        let Self { corner, columns, rows } = self;
        let max = corner.plus(columns.checked_ilog2()?.into(), rows.checked_ilog2()?.into());
        Some(Area {
            min: corner.plus(columns.trailing_zeros().into(), rows.trailing_zeros().into()),
            max,
        })
    }
}

pub(crate) fn bounding_box(
    origin: &Point,
    footprints: impl Iterator<Item = Footprint>,
) -> Option<BoundingBox> {
    Some(footprints.filter_map(Footprint::area).reduce(Area::joined)?.placed_at(origin))
}

/// The pieces must lie on one lattice, so that two with different corners share no line.
pub(crate) fn wrapped_box(
    torus: Size,
    footprints: impl Iterator<Item = Footprint>,
) -> Option<WrappedBox> {
    let (mut columns, mut rows) = (FxHashMap::default(), FxHashMap::default());
    for piece in footprints {
        *columns.entry(piece.corner.x).or_default() |= piece.columns;
        *rows.entry(piece.corner.y).or_default() |= piece.rows;
    }
    let join = |strips: FxHashMap<i64, u64>| {
        let mut strips: Vec<_> = strips.into_iter().collect();
        strips.sort_unstable();
        let lines = |(start, used)| Some(UsedLines::of(used)?.moved(start as u64));
        strips.into_iter().filter_map(lines).reduce(UsedLines::then)
    };
    Some(UsedLines::wrapped_box(torus, join(columns)?, join(rows)?))
}

/// The columns, or the rows, that hold cells: their ends and their widest gap.
///
/// Places are taken modulo 2^64. That keeps the distances within a grid right, whatever they count from.
#[derive(Clone, Copy)]
pub(crate) struct UsedLines {
    first: u64,
    last: u64,
    /// The empty lines in the first of the widest gaps.
    gap: u64,
    after_gap: u64,
}

impl UsedLines {
    /// From a bit for each line.
    pub fn of(used: u64) -> Option<Self> {
        let one = |line| Self { first: line, last: line, gap: 0, after_gap: line };
        (0..64).filter(|line| used >> line & 1 == 1).map(one).reduce(Self::then)
    }

    pub fn moved(self, by: u64) -> Self {
        let [first, last, after_gap] =
            [self.first, self.last, self.after_gap].map(|line| line.wrapping_add(by));
        Self { first, last, after_gap, ..self }
    }

    /// These and some that come after them.
    pub fn then(self, next: Self) -> Self {
        let between =
            Self { gap: next.first.wrapping_sub(self.last) - 1, after_gap: next.first, ..self };
        let wider = |a: Self, b: Self| if b.gap > a.gap { b } else { a };
        Self { first: self.first, last: next.last, ..wider(wider(self, between), next) }
    }

    pub fn wrapped_box(torus: Size, columns: Self, rows: Self) -> WrappedBox {
        // Leaves out the widest gap. Of equal ones it takes that at the seam.
        let shortest_arc = |lines: Self, side: u64| match lines.last - lines.first + 1 {
            plain if plain <= side - lines.gap => (lines.first, plain),
            _ => (lines.after_gap, side - lines.gap),
        };
        let (x, width) = shortest_arc(columns, torus.width());
        let (y, height) = shortest_arc(rows, torus.height());
        WrappedBox { x, y, width, height }
    }
}
