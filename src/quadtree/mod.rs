//! The immutable tree that holds a pattern's cells.
//!
//! A leaf is 8×8 cells in one word. A branch names four nodes of the level below, and each level
//! is an array whose node 0 is the empty square, so empty space costs nothing at any scale.
//!
//! Branches may share children. Population and bounds therefore work level by level on distinct
//! nodes: they neither expand the tree nor recurse.

mod block;
mod builder;
mod cell_set;
mod rows;

use dashu_int::UBig;

pub(crate) use self::{
    block::Block,
    cell_set::{CellSet, MAX_SPAN, Run},
    rows::RowWriter,
};
use crate::geometry::{BoundingBox, Point, Position};

type NodeId = u32;
const EMPTY: NodeId = 0;

/// North-west, north-east, south-west, south-east.
type Branch = [NodeId; 4];

#[derive(Debug)]
struct Quadtree {
    leaves: Vec<u64>,
    /// The children of `levels[0]` are leaves.
    levels: Vec<Vec<Branch>>,
    /// A node of the last level. Its top left cell is (0, 0).
    root: NodeId,
}

/// A node in a row of nodes of one level.
#[derive(Clone, Copy)]
struct Entry {
    column: i64,
    node: NodeId,
}

#[derive(Clone, Copy)]
enum Side {
    West,
    East,
    North,
    South,
}

impl Quadtree {
    fn population(&self) -> UBig {
        let mut counts: Vec<UBig> =
            self.leaves.iter().map(|leaf| leaf.count_ones().into()).collect();
        for level in &self.levels {
            let sum = |branch: &Branch| branch.iter().map(|&child| &counts[child as usize]).sum();
            counts = level.iter().map(sum).collect();
        }
        counts.swap_remove(self.root as usize)
    }

    fn bounds(&self) -> Option<BoundingBox> {
        (self.root != EMPTY).then(|| BoundingBox {
            min: Point::new(self.extreme(Side::West), self.extreme(Side::North)),
            max: Point::new(self.extreme(Side::East), self.extreme(Side::South)),
        })
    }

    /// The coordinate of the live cell that lies furthest to one side.
    fn extreme(&self, side: Side) -> UBig {
        let (halves, outer) = match side {
            Side::West => ([[0, 2], [1, 3]], 0),
            Side::East => ([[0, 2], [1, 3]], 1),
            Side::North => ([[0, 1], [2, 3]], 0),
            Side::South => ([[0, 1], [2, 3]], 1),
        };
        let (mut nodes, mut at) = (vec![self.root], UBig::ZERO);
        for level in self.levels.iter().rev() {
            let children = |half: usize| {
                let all = nodes.iter().flat_map(move |&node| {
                    halves[half].map(|quarter| level[node as usize][quarter])
                });
                all.filter(|&child| child != EMPTY)
            };
            let half = if children(outer).next().is_some() { outer } else { 1 - outer };
            nodes = children(half).collect();
            nodes.sort_unstable();
            nodes.dedup();
            at = (at << 1) + half;
        }
        let bits = nodes.iter().fold(0, |bits, &leaf| bits | self.leaves[leaf as usize]);
        let footprint = Block { corner: Position::default(), bits }.footprint();
        let lines = match side {
            Side::West | Side::East => footprint.columns,
            Side::North | Side::South => footprint.rows,
        };
        (at << 3) + if outer == 0 { lines.trailing_zeros() } else { lines.ilog2() }
    }

    /// The leaves, row by row from the top, each row from the left.
    fn leaf_rows(&self) -> impl Iterator<Item = Vec<Block>> {
        let mut stack = Vec::new();
        if self.root != EMPTY {
            stack.push((self.levels.len(), 0, vec![Entry { column: 0, node: self.root }]));
        }
        std::iter::from_fn(move || {
            loop {
                let (height, row, entries) = stack.pop()?;
                if height == 0 {
                    let block = |entry: &Entry| Block {
                        corner: Position { x: entry.column * 8, y: row * 8 },
                        bits: self.leaves[entry.node as usize],
                    };
                    return Some(entries.iter().map(block).collect());
                }
                for half in [1, 0] {
                    let children = self.child_row(height, &entries, half);
                    if !children.is_empty() {
                        stack.push((height - 1, 2 * row + half as i64, children));
                    }
                }
            }
        })
    }

    fn child_row(&self, height: usize, parents: &[Entry], half: usize) -> Vec<Entry> {
        let children = parents.iter().flat_map(|parent| {
            let branch = self.levels[height - 1][parent.node as usize];
            [0, 1].map(|side| Entry {
                column: 2 * parent.column + side as i64,
                node: branch[2 * half + side],
            })
        });
        children.filter(|child| child.node != EMPTY).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shared_tree_is_measured_without_expanding_it() {
        let cell_at_2_5 = 1 << (8 * 5 + 2);
        let levels = vec![vec![[EMPTY; 4], [1; 4]]; 200];
        let tree = Quadtree { leaves: vec![0, cell_at_2_5], levels, root: 1 };
        let last_leaf = (UBig::ONE << 203) - 8u8;
        assert_eq!(tree.population(), UBig::ONE << 400);
        let bounds = tree.bounds().unwrap();
        assert_eq!(bounds.min, Point::new(2, 5));
        assert_eq!(bounds.max, Point::new(&last_leaf + 2u8, &last_leaf + 5u8));
    }
}
