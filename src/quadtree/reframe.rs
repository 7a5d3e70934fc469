//! The same cells under a root in another place.
//!
//! Each node of the new tree is a window on a 2×2 square of old nodes of its level, and on one level
//! all windows have the same offset. So distinct squares are listed from the top down, and turned
//! into nodes from the bottom up.

use dashu_int::{IBig, UBig, ops::BitTest};

use super::{Block, Branch, Distinct, EMPTY, LEAF_LEVEL, NodeId, Quadtree, grid_of, square_at};
use crate::geometry::Point;

/// Where the new root starts along one axis.
struct Shift {
    /// From the start of the 2×2 square that it is a window on.
    offset: UBig,
    /// Which half of that square the old root is.
    half: usize,
}

impl Shift {
    fn new(start: &IBig, level: usize) -> Self {
        let half = usize::from(*start < IBig::ZERO);
        let offset = start + (IBig::from(half) << level);
        Self { offset: offset.try_into().expect("the two roots overlap"), half }
    }

    /// Whether windows at this level reach into the second half of their squares.
    fn straddles(&self, level: usize) -> bool {
        self.offset.trailing_zeros().is_some_and(|zeros| zeros < level)
    }

    fn within_leaf(&self) -> u32 {
        (&self.offset % 8u8).into()
    }
}

impl Quadtree {
    /// The tree of a square that holds every live cell. Its nodes are distinct and numbered by
    /// their first place, so equal cells give equal trees. `None` past `most_nodes`.
    pub(super) fn reframed(&self, corner: &Point, level: usize, most_nodes: usize) -> Option<Self> {
        if self.root == EMPTY {
            return Some(Self::empty());
        }
        let top = level.max(self.level());
        let (x, y) = (Shift::new(&corner.x, top), Shift::new(&corner.y, top));
        let mut squares = vec![[EMPTY; 4]; 2];
        squares[1][2 * y.half + x.half] = self.root_at(top);

        let (mut windows, mut nodes) = (Vec::new(), 0);
        for level in (LEAF_LEVEL..top).rev() {
            let (left, upper) =
                (usize::from(x.offset.bit(level)), usize::from(y.offset.bit(level)));
            let (east, south) = (x.straddles(level), y.straddles(level));
            let mut below = Distinct::new();
            let mut split = |square: &Branch| {
                let grid = grid_of(square.map(|node| self.children(level + 1, node)));
                [0, 1, 2, 3].map(|quarter| {
                    let [nw, ne, sw, se] =
                        square_at(&grid, left + quarter % 2, upper + quarter / 2);
                    let seen = |node, is_seen| if is_seen { node } else { EMPTY };
                    below.id_of([nw, seen(ne, east), seen(sw, south), seen(se, east && south)])
                })
            };
            windows.push(squares.iter().map(&mut split).collect::<Vec<Branch>>());
            squares = below.into_nodes();
            nodes += squares.len();
            if nodes > most_nodes {
                return None;
            }
        }

        let (x, y) = (x.within_leaf(), y.within_leaf());
        let window =
            |square: &Branch| Block::window(square.map(|id| self.leaves[id as usize]), x, y);
        let mut leaves = Distinct::new();
        let mut ids: Vec<NodeId> = squares.iter().map(|at| leaves.id_of(window(at))).collect();
        let mut levels = Vec::new();
        for windows in windows.into_iter().rev().take(level - LEAF_LEVEL) {
            let mut branches = Distinct::new();
            ids = windows.iter().map(|at| branches.id_of(at.map(|id| ids[id as usize]))).collect();
            levels.push(branches.into_nodes());
        }
        Some(Self { leaves: leaves.into_nodes(), levels, root: 1 })
    }
}
