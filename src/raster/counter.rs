//! Counts the live cells under each large dot, from a tree's distinct nodes.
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

use std::iter;

use dashu_int::ops::BitTest;

use super::{
    dots::Viewport,
    sight::{NodesInSight, SightRange, Visit},
};
use crate::{
    base::{IBig, Point},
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

    /// Calls `add` with a dot's index and a number of live cells under it, up to four times a dot. The dots
    /// are larger than a leaf.
    pub fn count(&self, viewport: &Viewport, mut add: impl FnMut(usize, f64)) {
        let level = viewport.level.min(self.cells.tree().level());
        let Some(nodes) = NodesInSight::new(&self.cells, viewport, level) else {
            return;
        };
        let mut add = |column: i64, row: i64, count: f64| {
            let (columns, rows) = (viewport.columns as i64, viewport.rows as i64);
            if count > 0.0 && (0..columns).contains(&column) && (0..rows).contains(&row) {
                add((row * columns + column) as usize, count);
            }
        };
        let dots = |span: &SightRange| [0, 1].map(|end| span.first_dot(level, end, viewport.level));
        let (columns, rows, parts_of) =
            (dots(&nodes.across), dots(&nodes.down), self.parts_on(level));
        for (row, &Visit { node, column }) in
            nodes.rows().flat_map(|(row, visits)| iter::repeat(row).zip(visits))
        {
            for (part, count) in parts_of(node).into_iter().enumerate() {
                add(columns[part % 2] + i64::from(column), rows[part / 2] + i64::from(row), count);
            }
        }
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
