//! A tree's leaves and cells in reading order. One band of eight rows is held at a time.

use std::{num::Wrapping, ops::Add};

use dashu_int::IBig;

use super::{Block, EMPTY, NodeId, Quadtree};
use crate::geometry::{Point, Position};

/// Live cells side by side, with a dead one at each end.
pub(crate) struct Run {
    pub start: Point,
    pub length: u64,
}

/// 8×8 cells at any distance.
pub(crate) struct Leaf {
    pub corner: Point,
    /// As in a [`Block`].
    pub bits: u64,
}

/// A row of nodes of one level, from the left. `N` counts columns and rows of such nodes.
struct Band<N> {
    height: usize,
    row: N,
    entries: Vec<Entry<N>>,
}

struct Entry<N> {
    column: N,
    node: NodeId,
}

impl Quadtree {
    /// The leaves when the root's corner is at `origin`. Each must then lie within 64 bits, though
    /// the corner need not: the arithmetic wraps.
    pub(super) fn blocks(&self, origin: &Point) -> impl Iterator<Item = Block> + use<'_> {
        let wrap = |at: &IBig| Wrapping((at & u64::MAX) as i64);
        let (x, y) = (wrap(&origin.x), wrap(&origin.y));
        self.leaf_bands(Wrapping(0i64), Wrapping(1)).flat_map(
            move |Band { row, entries, .. }| {
                entries.into_iter().map(move |Entry { column, node }| Block {
                    corner: Position { x: (x + (column << 3)).0, y: (y + (row << 3)).0 },
                    bits: self.leaves[node as usize],
                })
            },
        )
    }

    /// The leaves when the root's corner is at `origin`.
    pub(super) fn placed_leaves(&self, origin: &Point) -> impl Iterator<Item = Leaf> {
        self.leaf_bands(IBig::ZERO, IBig::ONE).flat_map(move |Band { row, entries, .. }| {
            entries.into_iter().map(move |Entry { column, node }| Leaf {
                corner: origin.plus(column << 3, &row << 3),
                bits: self.leaves[node as usize],
            })
        })
    }

    /// The runs when the root's corner is at `origin`.
    pub(super) fn runs(&self, origin: &Point) -> impl Iterator<Item = Run> {
        let is_near = self.level() < 64;
        let near = is_near.then(|| self.leaf_bands(0i64, 1)).into_iter().flatten();
        let far = (!is_near).then(|| self.leaf_bands(IBig::ZERO, IBig::ONE)).into_iter().flatten();
        let near = near.flat_map(move |band| self.runs_in(&band, origin));
        near.chain(far.flat_map(move |band| self.runs_in(&band, origin)))
    }

    fn runs_in<N>(&self, band: &Band<N>, origin: &Point) -> Vec<Run>
    where
        N: Clone + Add<Output = N> + PartialEq + From<u8> + Into<IBig>,
    {
        let mut runs: Vec<Run> = Vec::new();
        let in_cells = |leaves: &N| leaves.clone().into() << 3;
        // Within a stretch of leaves side by side, machine integers will do.
        let stretches = band.entries.chunk_by(|a, b| a.column.clone() + 1.into() == b.column);
        let stretches: Vec<_> =
            stretches.map(|leaves| (&origin.x + in_cells(&leaves[0].column), leaves)).collect();
        for row in 0..8u8 {
            let y: IBig = &origin.y + in_cells(&band.row) + row;
            for (left, leaves) in &stretches {
                let mut end = None;
                for (leaf, first) in leaves.iter().zip((0u64..).step_by(8)) {
                    let mut bits = self.leaves[leaf.node as usize] >> (8 * row) & 0xFF;
                    while bits != 0 {
                        let column = u64::from(bits.trailing_zeros());
                        let length = u64::from((bits >> column).trailing_ones());
                        bits &= u64::MAX << (column + length);
                        match runs.last_mut() {
                            Some(run) if end == Some(first + column) => run.length += length,
                            _ => {
                                let start = Point { x: left + (first + column), y: y.clone() };
                                runs.push(Run { start, length });
                            }
                        }
                        end = Some(first + column + length);
                    }
                }
            }
        }
        runs
    }

    fn leaf_bands<N>(&self, zero: N, one: N) -> impl Iterator<Item = Band<N>>
    where
        N: Clone + Add<Output = N>,
    {
        let mut stack = Vec::new();
        if self.root != EMPTY {
            let entries = vec![Entry { column: zero.clone(), node: self.root }];
            stack.push(Band { height: self.levels.len(), row: zero, entries });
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
                        let pair = &self.levels[height][parent.node as usize][2 * half..][..2];
                        for (side, &node) in pair.iter().enumerate().filter(|at| *at.1 != EMPTY) {
                            entries.push(Entry { column: within(&parent.column, side), node });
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
