//! Counts the live cells under each dot, from a tree's distinct nodes.
//!
//! The dots' lattice need not be the tree's, so a node as wide as a dot lies across four of them. But
//! the lattice cuts every node of one level in the same place. So each distinct node has four *parts*,
//! which follow from its children's, and a picture costs one visit to a node for each dot.
//!
//! ```text
//!   +------+--+
//!   |  nw  |ne|    a node, and the cut
//!   +------+--+
//!   |  sw  |se|
//!   +------+--+
//! ```

use dashu_int::ops::{BitTest, UnsignedAbs};

use super::dots::Viewport;
use crate::{
    base::{IBig, Point, UBig},
    quadtree::{Block, CellSet, EMPTY, LEAF_LEVEL, NodeId},
};

/// North-west, north-east, south-west, south-east. Exact up to 2^53. Counts of one level are only
/// compared with each other, so a level whose counts would overflow is scaled down.
type Parts = [f64; 4];

const LARGEST_COUNT: f64 = 1e200;

#[derive(Debug)]
pub(super) struct DotCounter {
    cells: CellSet,
    /// A corner of a dot, from the root's corner. Its low bits place the cut on each level.
    cut: Point,
    /// The parts of the tree's branches, as far up as they are needed.
    levels: Vec<Vec<Parts>>,
}

/// The nodes of one level that a viewport meets along one axis.
struct SightRange {
    /// The first and the last cell that are both in sight and under the root, from the root's corner.
    first: UBig,
    last: UBig,
    /// The viewport's first cell, from the root's corner.
    start: IBig,
}

/// A node in sight. Columns and rows count nodes of its level, from the first in sight.
struct Visit {
    node: NodeId,
    column: i32,
    row: i32,
}

impl DotCounter {
    /// For dots up to 2^`level` cells wide, one of which has its corner at `anchor`.
    pub fn new(cells: &CellSet, anchor: &Point, level: usize) -> Self {
        let cut = anchor.minus(cells.origin());
        let mut counter = Self { cells: cells.clone(), cut, levels: Vec::new() };
        for branches in cells.tree().levels.iter().take(level.saturating_sub(LEAF_LEVEL)) {
            let below = LEAF_LEVEL + counter.levels.len();
            let (cut_column, cut_row) = (counter.cut.x.bit(below), counter.cut.y.bit(below));
            // A child that the cut misses lies on one side of it with all its parts.
            let side = |child: usize, part: usize, cut| {
                if child == usize::from(cut) { part } else { child }
            };
            let parts_of = counter.parts_on(below);
            let join = |branch: &[NodeId; 4]| {
                let mut parts = [0.0; 4];
                for (at, &child) in branch.iter().enumerate().filter(|(_, id)| **id != EMPTY) {
                    for (part, count) in parts_of(child).into_iter().enumerate() {
                        let row = side(at / 2, part / 2, cut_row);
                        parts[2 * row + side(at % 2, part % 2, cut_column)] += count;
                    }
                }
                parts
            };
            let mut parts: Vec<Parts> = branches.iter().map(join).collect();
            drop(parts_of);
            scale_down(parts.as_flattened_mut());
            counter.levels.push(parts);
        }
        counter
    }

    fn parts_on(&self, level: usize) -> impl Fn(NodeId) -> Parts {
        let within_leaf = |cut: &IBig| u32::from(cut & 7u8);
        let masks = Block::quarter_masks(within_leaf(&self.cut.x), within_leaf(&self.cut.y));
        move |node| match level.checked_sub(LEAF_LEVEL + 1) {
            Some(height) => self.levels[height][node as usize],
            None => masks
                .map(|mask| (self.cells.tree().leaves[node as usize] & mask).count_ones().into()),
        }
    }

    /// Calls `add` with a dot's index and a number of live cells under it, up to four times a dot.
    pub fn count(&self, viewport: &Viewport, mut add: impl FnMut(usize, f64)) {
        let (tree, start) = (self.cells.tree(), viewport.corner.minus(self.cells.origin()));
        let span = |start, dots| SightRange::new(start, dots, viewport.level, tree.level());
        let (Some(across), Some(down)) =
            (span(start.x, viewport.columns), span(start.y, viewport.rows))
        else {
            return;
        };
        let mut add = |column: i64, row: i64, count: f64| {
            let (columns, rows) = (viewport.columns as i64, viewport.rows as i64);
            if count > 0.0 && (0..columns).contains(&column) && (0..rows).contains(&row) {
                add((row * columns + column) as usize, count);
            }
        };
        let level = viewport.level.clamp(LEAF_LEVEL, tree.level());
        let visits = self.visits(&across, &down, level);

        if viewport.level < LEAF_LEVEL {
            let (left, top) = (across.first_dot(level, 0, 0), down.first_dot(level, 0, 0));
            for Visit { node, column, row } in visits {
                let (x, y) = (left + 8 * i64::from(column), top + 8 * i64::from(row));
                let mut bits = tree.leaves[node as usize];
                while bits != 0 {
                    let bit = i64::from(bits.trailing_zeros());
                    add((x + bit % 8) >> viewport.level, (y + bit / 8) >> viewport.level, 1.0);
                    bits &= bits - 1;
                }
            }
            return;
        }
        let dots = |span: &SightRange| [0, 1].map(|end| span.first_dot(level, end, viewport.level));
        let (columns, rows, parts_of) = (dots(&across), dots(&down), self.parts_on(level));
        for Visit { node, column, row } in visits {
            for (part, count) in parts_of(node).into_iter().enumerate() {
                add(columns[part % 2] + i64::from(column), rows[part / 2] + i64::from(row), count);
            }
        }
    }

    /// The nodes of a level that are in sight and hold cells.
    fn visits(&self, across: &SightRange, down: &SightRange, level: usize) -> Vec<Visit> {
        let tree = self.cells.tree();
        let mut visits = vec![Visit { node: tree.root, column: 0, row: 0 }];
        let (mut last_column, mut last_row) = (0, 0);
        for level in (level..tree.level()).rev() {
            let (left, top) =
                (i32::from(across.first.bit(level)), i32::from(down.first.bit(level)));
            last_column = 2 * last_column + i32::from(across.last.bit(level)) - left;
            last_row = 2 * last_row + i32::from(down.last.bit(level)) - top;
            let children = |parent: Visit| {
                (0..).zip(tree.children(level + 1, parent.node)).map(move |(at, node)| Visit {
                    node,
                    column: 2 * parent.column + at % 2 - left,
                    row: 2 * parent.row + at / 2 - top,
                })
            };
            let is_seen = |visit: &Visit| {
                visit.node != EMPTY
                    && (0..=last_column).contains(&visit.column)
                    && (0..=last_row).contains(&visit.row)
            };
            visits = visits.into_iter().flat_map(children).filter(is_seen).collect();
        }
        visits
    }
}

impl SightRange {
    /// `None` if the viewport misses the root.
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
    fn first_dot(&self, node_level: usize, end: u8, dot_level: usize) -> i64 {
        let cell = (((&self.first >> node_level) + end) << node_level) - end;
        let dot = (IBig::from(cell) - &self.start) >> dot_level;
        dot.try_into().expect("the node is in sight")
    }
}

/// Keeps the counts finite, and never loses the last cell.
fn scale_down(counts: &mut [f64]) {
    if counts.iter().any(|&count| count > LARGEST_COUNT) {
        for count in counts.iter_mut().filter(|count| **count > 0.0) {
            *count = (*count / 2f64.powi(64)).max(f64::MIN_POSITIVE);
        }
    }
}
