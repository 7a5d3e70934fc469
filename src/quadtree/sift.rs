//! Keeps the cells that have certain others around them, without expanding a tree.

use dashu_int::ops::BitTest;

use super::{
    block::Block,
    shifted::{BLANK, ShiftedTree},
    tree::{CellSet, Distinct, EMPTY, LEAF_LEVEL, Overflow, Quadtree, Room},
};
use crate::base::{Point, Position};

/// What 8×8 cells must be, at some offset from each cell that is kept.
pub(crate) struct Stencil {
    pub offset: Point,
    /// As in a [`Block`].
    pub live: u64,
    pub dead: u64,
}

impl Stencil {
    /// Those cells of a leaf that it fits, given the square of four leaves at its offset.
    fn sift(&self, mut kept: u64, square: [u64; 4]) -> u64 {
        for (bits, flip) in [(self.live, 0), (self.dead, u64::MAX)] {
            for Position { x, y } in (Block { corner: Position::default(), bits }).cells() {
                kept &= Block::window(square, x as u32, y as u32) ^ flip;
                if kept == 0 {
                    return 0;
                }
            }
        }
        kept
    }
}

impl CellSet {
    /// The same cells, in leaves whose corners are multiples of 8.
    pub fn aligned(&self, room: Room) -> Result<Self, Overflow> {
        let Some(bounds) = self.bounding_box() else { return Ok(self.clone()) };
        let corner = Point::new(&bounds.min.x >> 3 << 3, &bounds.min.y >> 3 << 3);
        let level = (bounds.longer_side() + 8u8).bit_len();
        let tree = self.tree_at(&corner, level, room, u64::MAX)?;
        Ok(Self::new(corner, tree))
    }

    /// Its cells from which the stencil fits the other set. The two origins and the stencil's offset are multiples of 8
    /// apart.
    pub fn sifted(&self, other: &Self, stencil: &Stencil, room: Room) -> Result<Self, Overflow> {
        let (own, level) = (self.tree(), self.tree().level());
        // One cell further, a window has the same square of leaves, and reaches into all of it.
        let corner = self.origin.moved(&stencil.offset).minus(&other.origin).plus(1, 1);
        let (windows, square) = ShiftedTree::new(other.tree(), &corner, level);

        // A node of the result is a distinct pair of a node and what it sees.
        let (mut pairs, mut levels, mut nodes) =
            (vec![(EMPTY, BLANK), (own.root, square)], Vec::new(), 0);
        for (height, branches) in own.levels.iter().enumerate().rev() {
            let mut below = Distinct::new();
            let split = |&(node, square): &(_, _)| {
                let squares = windows.quarters(LEAF_LEVEL + height + 1, square);
                [0, 1, 2, 3].map(|at| match branches[node as usize][at] {
                    EMPTY => EMPTY,
                    child => below.id_of((child, squares[at])),
                })
            };
            levels.push(Vec::from_iter(pairs.iter().map(split)));
            pairs = below.into_nodes();
            nodes += pairs.len();
            room.hold_nodes(nodes)?;
        }
        let leaves = pairs.into_iter().map(|(node, square)| {
            stencil.sift(own.leaves[node as usize], square.map(|at| other.tree.leaves[at as usize]))
        });
        Ok(Self::new(self.origin.clone(), Quadtree::pruned(levels, leaves)))
    }
}
