//! A tree as it is seen from a root in another place.
//!
//! Each node under that root is a window on a 2×2 *square* of the tree's own nodes of its level, and on
//! one level all windows have the same offset.

use std::cell::OnceCell;

use dashu_int::ops::{BitTest, UnsignedAbs};

use super::{
    block::Block,
    tree::{Branch, EMPTY, LEAF_LEVEL, NodeId, Quadtree, grid_of, square_at},
};
use crate::base::{IBig, Point, UBig};

pub(crate) type Quad = Branch;
pub(crate) const BLANK: Quad = [EMPTY; 4];

pub(crate) struct ShiftedTree<'a> {
    tree: &'a Quadtree,
    x: AxisOffset,
    y: AxisOffset,
    sharing: OnceCell<Sharing>,
}

/// Where the new root starts along one axis.
struct AxisOffset {
    /// From the start of the highest square.
    offset: UBig,
    /// The windows above this level reach into the second half of their squares.
    aligned_up_to: usize,
    /// Which half of the highest square the old root is.
    half: usize,
}

impl AxisOffset {
    fn new(start: &IBig, level: usize) -> Self {
        let half = usize::from(*start < IBig::ZERO);
        let offset = start + (IBig::from(half) << level);
        let offset = UBig::try_from(offset).expect("the highest square reaches the corner");
        Self { aligned_up_to: offset.trailing_zeros().unwrap_or(usize::MAX), offset, half }
    }

    fn within_leaf(&self) -> u32 {
        (&self.offset % 8u8).into()
    }
}

impl<'a> ShiftedTree<'a> {
    /// Also gives the square under the new root.
    pub fn new(tree: &'a Quadtree, corner: &Point, level: usize) -> (Self, Quad) {
        let distance = ((&corner.x).unsigned_abs() | (&corner.y).unsigned_abs()).bit_len();
        let top = level.max(tree.level()).max(distance);
        let (x, y) = (AxisOffset::new(&corner.x, top), AxisOffset::new(&corner.y, top));
        let mut square = BLANK;
        square[2 * y.half + x.half] = tree.root_at(top);
        let windows = Self { tree, x, y, sharing: OnceCell::new() };
        for above in (level + 1..=top).rev() {
            square = windows.quarters(above, square)[0];
        }
        (windows, square)
    }

    /// The squares under the four quarters of a window of this level.
    pub fn quarters(&self, level: usize, square: Quad) -> [Quad; 4] {
        let (Self { x, y, .. }, below) = (self, level - 1);
        let (left, upper) = (usize::from(x.offset.bit(below)), usize::from(y.offset.bit(below)));
        let (east, south) = (x.aligned_up_to < below, y.aligned_up_to < below);
        let grid = grid_of(square.map(|node| self.tree.children(level, node)));
        [0, 1, 2, 3].map(|quarter| {
            let [nw, ne, sw, se] = square_at(&grid, left + quarter % 2, upper + quarter / 2);
            let seen = |node, is_seen| if is_seen { node } else { EMPTY };
            [nw, seen(ne, east), seen(sw, south), seen(se, east && south)]
        })
    }

    pub fn leaf(&self, square: Quad) -> u64 {
        let leaves = square.map(|node| self.tree.leaves[node as usize]);
        Block::window(leaves, self.x.within_leaf(), self.y.within_leaf())
    }

    /// Whether the square may stand in another place too, and so is worth remembering.
    pub fn may_recur(&self, level: usize, square: Quad) -> bool {
        let sharing = self.sharing.get_or_init(|| Sharing::of(self.tree));
        square.iter().all(|&node| node == EMPTY || sharing.is_shared(level, node))
    }
}

/// By level, leaves first: a bit for each node that stands in several places.
struct Sharing(Vec<Vec<u64>>);

impl Sharing {
    fn of(tree: &Quadtree) -> Self {
        let lengths = [tree.leaves.len()].into_iter().chain(tree.levels.iter().map(Vec::len));
        let mut sharing = Self(lengths.map(|length| vec![0; length.div_ceil(64)]).collect());
        for (height, branches) in tree.levels.iter().enumerate().rev() {
            let mut seen = sharing.0[height].clone();
            for (branch, node) in branches.iter().zip(0..) {
                let is_shared = sharing.is_shared(LEAF_LEVEL + height + 1, node);
                for &child in branch {
                    let (word, bit) = (child as usize / 64, 1 << (child % 64));
                    sharing.0[height][word] |= if is_shared { bit } else { seen[word] & bit };
                    seen[word] |= bit;
                }
            }
        }
        sharing
    }

    fn is_shared(&self, level: usize, node: NodeId) -> bool {
        let bits = self.0.get(level - LEAF_LEVEL);
        bits.is_some_and(|bits| bits[node as usize / 64] >> (node % 64) & 1 == 1)
    }
}
