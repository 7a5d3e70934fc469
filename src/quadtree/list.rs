//! A tree's leaves and cells in reading order. One band of eight rows is held at a time.

use std::{num::Wrapping, ops::Add};

use super::{
    block::Block,
    tree::{Branch, CellSet, EMPTY, NodeId},
};
use crate::base::{IBig, Point, Position};

/// Live cells side by side, with a dead one at each end.
pub(crate) struct CellRun {
    pub start: Point,
    pub length: u64,
}

/// 8×8 cells at any distance.
pub(crate) struct PlacedLeaf {
    pub corner: Point,
    /// As in a [`Block`].
    pub bits: u64,
}

/// A row of nodes of one level, from the left. `N` counts columns and rows of such nodes.
struct Band<N> {
    height: usize,
    row: N,
    entries: Vec<BandNode<N>>,
}

struct BandNode<N> {
    column: N,
    node: NodeId,
}

impl CellSet {
    /// The live cells in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.runs().flat_map(|CellRun { start, length }| (0..length).map(move |x| start.plus(x, 0)))
    }

    /// The blocks in reading order, as offsets from `origin`. Each must lie within 64 bits, though the
    /// root's corner need not: the arithmetic wraps.
    pub fn blocks_from(&self, origin: &Point) -> impl Iterator<Item = Block> + use<'_> {
        let origin = self.origin.minus(origin);
        let wrap = |at: &IBig| Wrapping((at & u64::MAX) as i64);
        let (x, y) = (wrap(&origin.x), wrap(&origin.y));
        self.leaf_bands(Wrapping(0i64), Wrapping(1)).flat_map(
            move |Band { row, entries, .. }| {
                entries.into_iter().map(move |BandNode { column, node }| Block {
                    corner: Position { x: (x + (column << 3)).0, y: (y + (row << 3)).0 },
                    bits: self.tree.leaves[node as usize],
                })
            },
        )
    }

    pub fn leaves(&self) -> impl Iterator<Item = PlacedLeaf> {
        self.leaf_bands(IBig::ZERO, IBig::ONE).flat_map(move |Band { row, entries, .. }| {
            entries.into_iter().map(move |BandNode { column, node }| PlacedLeaf {
                corner: self.origin.plus(column << 3, &row << 3),
                bits: self.tree.leaves[node as usize],
            })
        })
    }

    pub fn runs(&self) -> impl Iterator<Item = CellRun> {
        let is_near = self.tree.level() < 64;
        let near = is_near.then(|| self.leaf_bands(0i64, 1)).into_iter().flatten();
        let far = (!is_near).then(|| self.leaf_bands(IBig::ZERO, IBig::ONE)).into_iter().flatten();
        let near = near.flat_map(move |band| self.runs_in(band));
        near.chain(far.flat_map(move |band| self.runs_in(band)))
    }

    fn runs_in<N>(&self, band: Band<N>) -> impl Iterator<Item = CellRun>
    where
        N: Clone + Add<Output = N> + PartialEq + From<u8> + Into<IBig>,
    {
        let (Band { row, entries, .. }, origin) = (band, &self.origin);
        let cells = |entry: &BandNode<N>, row: u8| {
            (self.tree.leaves[entry.node as usize] >> (8 * row)) as u8
        };
        // The corner of the leaf's row that is being read, the cells left in that, and the next leaf.
        let (mut corner, mut bits, mut next) = (origin.plus(0, row.into() << 3), 0, 0);
        let mut row = 0;
        std::iter::from_fn(move || {
            while bits == 0 {
                if next == entries.len() {
                    (row, next) = (Some(row + 1).filter(|&row| row < 8)?, 0);
                    corner.y += 1;
                }
                bits = cells(&entries[next], row);
                if bits != 0 {
                    corner.x = &origin.x + (entries[next].column.clone().into() << 3);
                }
                next += 1;
            }
            let column = bits.trailing_zeros();
            let mut end = column + (bits >> column).trailing_ones();
            let mut run = CellRun {
                start: Point { x: &corner.x + column, y: corner.y.clone() },
                length: (end - column).into(),
            };
            while end == 8
                && let [last, beside, ..] = &entries[next - 1..]
                && last.column.clone() + 1.into() == beside.column
            {
                (bits, next) = (cells(beside, row), next + 1);
                end = bits.trailing_ones();
                run.length += u64::from(end);
                corner.x += 8;
            }
            bits &= u8::MAX.unbounded_shl(end);
            Some(run)
        })
    }

    /// No less than the bands take that are held at one time.
    pub fn bytes_to_list(&self) -> u64 {
        let entry = if self.tree.level() < 64 {
            size_of::<BandNode<i64>>()
        } else {
            size_of::<BandNode<IBig>>() + self.tree.level() / 8
        };
        // For each node: no fewer than the leaves in any of its bands.
        let of_leaves: Vec<u32> =
            (0..self.tree.leaves.len()).map(|leaf| u32::from(leaf > 0)).collect();
        let widths = self.tree.levels.iter().fold(of_leaves, |below, level| {
            let widest = |branch: &Branch| {
                let [nw, ne, sw, se] = branch.map(|child| below[child as usize]);
                nw.saturating_add(ne).max(sw.saturating_add(se))
            };
            level.iter().map(widest).collect()
        });
        3 * entry as u64 * u64::from(widths[self.tree.root as usize])
    }

    fn leaf_bands<N>(&self, zero: N, one: N) -> impl Iterator<Item = Band<N>>
    where
        N: Clone + Add<Output = N>,
    {
        let mut stack = Vec::new();
        if self.tree.root != EMPTY {
            let entries = vec![BandNode { column: zero.clone(), node: self.tree.root }];
            stack.push(Band { height: self.tree.levels.len(), row: zero, entries });
        }
        let within = move |parent: &N, half: usize| {
            let first = parent.clone() + parent.clone();
            if half == 0 { first } else { first + one.clone() }
        };
        std::iter::from_fn(move || {
            loop {
                let band = stack.pop()?;
                let Some(height) = band.height.checked_sub(1) else { return Some(band) };
                for half in [1, 0] {
                    let mut entries = Vec::with_capacity(2 * band.entries.len());
                    for parent in &band.entries {
                        let pair = &self.tree.levels[height][parent.node as usize][2 * half..][..2];
                        for (side, &node) in pair.iter().enumerate().filter(|at| *at.1 != EMPTY) {
                            entries.push(BandNode { column: within(&parent.column, side), node });
                        }
                    }
                    if !entries.is_empty() {
                        stack.push(Band { height, row: within(&band.row, half), entries });
                    }
                }
            }
        })
    }
}
