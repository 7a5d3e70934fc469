//! Boxes around live cells, worked out from which columns and rows are in use.

use rustc_hash::FxHashMap;

use crate::geometry::{BoundingBox, Point, Position, Size, WrappedBox};

/// The columns and rows in use in a piece of up to 64×64 cells.
#[derive(Clone, Copy)]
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
}

pub(crate) fn bounding_box(
    origin: &Point,
    footprints: impl Iterator<Item = Footprint>,
) -> Option<BoundingBox> {
    let extents = footprints.filter(|piece| piece.columns != 0).map(|piece| {
        let Footprint { corner: Position { x, y }, columns, rows } = piece;
        [
            x + i64::from(columns.trailing_zeros()),
            y + i64::from(rows.trailing_zeros()),
            x + i64::from(columns.ilog2()),
            y + i64::from(rows.ilog2()),
        ]
    });
    let [left, top, right, bottom] =
        extents.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?;
    Some(BoundingBox { min: origin.plus(left, top), max: origin.plus(right, bottom) })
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
    let (across, down) =
        (shortest_arc(columns, torus.width())?, shortest_arc(rows, torus.height())?);
    Some(WrappedBox { x: across.start, y: down.start, width: across.length, height: down.length })
}

struct Arc {
    start: u64,
    length: u64,
}

/// Leaves out the widest gap. Of equal ones it takes that at the seam, or else the first.
fn shortest_arc(strips: FxHashMap<i64, u64>, side: u64) -> Option<Arc> {
    let mut strips: Vec<_> = strips.into_iter().collect();
    strips.sort_unstable();
    let mut lines = strips.into_iter().flat_map(|(start, used)| {
        (0..64).filter(move |bit| used >> bit & 1 == 1).map(move |bit| (start + bit) as u64)
    });
    let first = lines.next()?;
    let (mut last, mut best) = (first, Arc { start: first, length: side });
    for line in lines {
        let length = side - (line - last - 1);
        if length < best.length {
            best = Arc { start: line, length };
        }
        last = line;
    }
    let plain = Arc { start: first, length: last - first + 1 };
    Some(if plain.length <= best.length { plain } else { best })
}
