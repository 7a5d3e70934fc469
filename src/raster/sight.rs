//! Finds the nodes of a tree that a viewport meets.

use std::ops::Range;

use dashu_int::ops::{BitTest, UnsignedAbs};

use super::dots::Viewport;
use crate::{
    base::{IBig, UBig},
    quadtree::{CellSet, EMPTY, NodeId},
};

/// The nodes of one level that are in sight and hold cells.
pub(super) struct NodesInSight {
    pub across: SightRange,
    pub down: SightRange,
    /// In reading order.
    visits: Vec<Visit>,
    /// Each row that has any, with its place among them.
    rows: Vec<(i32, Range<usize>)>,
}

/// The nodes of one level that a viewport meets along one axis.
pub(super) struct SightRange {
    /// The first and the last cell that are both in sight and under the root, from the root's corner.
    first: UBig,
    last: UBig,
    /// The viewport's first cell, from the root's corner.
    start: IBig,
}

/// A node in sight. Columns and rows count nodes of its level, from the first in sight.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub node: NodeId,
    pub column: i32,
}

impl NodesInSight {
    /// `None` if the viewport misses the root.
    pub fn new(cells: &CellSet, viewport: &Viewport, level: usize) -> Option<Self> {
        let (tree, start) = (cells.tree(), viewport.corner.minus(cells.origin()));
        let range = |start, dots| SightRange::new(start, dots, viewport.level, tree.level());
        let (across, down) = (range(start.x, viewport.columns)?, range(start.y, viewport.rows)?);
        let (mut visits, mut rows) = (vec![Visit { node: tree.root, column: 0 }], vec![(0, 0..1)]);
        let (mut last_column, mut last_row) = (0, 0);
        for level in (level..tree.level()).rev() {
            let (left, top) =
                (i32::from(across.first.bit(level)), i32::from(down.first.bit(level)));
            last_column = 2 * last_column + i32::from(across.last.bit(level)) - left;
            last_row = 2 * last_row + i32::from(down.last.bit(level)) - top;
            let mut below = vec![Visit { node: EMPTY, column: 0 }; 4 * visits.len()];
            let (mut kept, mut rows_below) = (0, Vec::new());
            for (row, parents) in rows {
                for (half, row) in [0, 2]
                    .into_iter()
                    .zip(2 * row - top..)
                    .filter(|(_, row)| (0..=last_row).contains(row))
                {
                    let first = kept;
                    for parent in &visits[parents.clone()] {
                        let children = tree.children(level + 1, parent.node);
                        // Both are written, and only some are kept: in chaos a branch would be mispredicted.
                        for (&node, column) in
                            children[half..][..2].iter().zip(2 * parent.column - left..)
                        {
                            below[kept] = Visit { node, column };
                            kept +=
                                usize::from((node != EMPTY) & (0..=last_column).contains(&column));
                        }
                    }
                    rows_below.extend((first < kept).then_some((row, first..kept)));
                }
            }
            below.truncate(kept);
            (visits, rows) = (below, rows_below);
        }
        Some(Self { across, down, visits, rows })
    }

    /// From the top. None is empty.
    pub fn rows(&self) -> impl Iterator<Item = (i32, &[Visit])> {
        self.rows.iter().map(|(row, visits)| (*row, &self.visits[visits.clone()]))
    }
}

impl SightRange {
    fn new(start: IBig, dots: usize, dot_level: usize, root_level: usize) -> Option<Self> {
        let end = (&start + (IBig::from(dots) << dot_level)).min(IBig::ONE << root_level);
        let first = start.clone().max(IBig::ZERO);
        (first < end).then(|| Self {
            first: first.unsigned_abs(),
            last: (end - IBig::ONE).unsigned_abs(),
            start,
        })
    }

    /// The dot of the first (0) or last (1) cell of the first node in sight.
    pub fn first_dot(&self, node_level: usize, end: u8, dot_level: usize) -> i64 {
        let cell = (((&self.first >> node_level) + end) << node_level) - end;
        let dot = (IBig::from(cell) - &self.start) >> dot_level;
        dot.try_into().expect("the node is in sight")
    }
}
