//! The union of many sets of cells, none of which is expanded.
//!
//! Sets are joined in pairs, as a binary counter carries, so that each takes part in few joins.

use dashu_int::ops::BitTest;

use super::{
    cell_set::CellSet,
    room::{Overflow, Room},
    tree::{Distinct, EMPTY, LEAF_LEVEL, NodeId, Quadtree},
};
use crate::base::Point;

pub(crate) struct Union {
    /// A set for each 1 in `count`, the largest first.
    sets: Vec<CellSet>,
    count: usize,
    room: Room,
}

impl Union {
    pub fn new(room: Room) -> Self {
        Self { sets: Vec::new(), count: 0, room }
    }

    pub fn add(&mut self, cells: CellSet) -> Result<(), Overflow> {
        let carries = self.count.trailing_ones() as usize;
        let joined = self.join_last(carries, cells)?;
        self.sets.push(joined);
        self.count += 1;
        Ok(())
    }

    pub fn finish(mut self) -> Result<CellSet, Overflow> {
        self.join_last(self.sets.len(), CellSet::new(Point::default(), Quadtree::empty()))
    }

    fn join_last(&mut self, count: usize, cells: CellSet) -> Result<CellSet, Overflow> {
        let mut last = self.sets.drain(self.sets.len() - count..).rev();
        last.try_fold(cells, |a, b| a.union(b, self.room))
    }
}

impl CellSet {
    pub fn union(self, other: Self, room: Room) -> Result<Self, Overflow> {
        if self.tree.root == EMPTY {
            return Ok(other);
        }
        let both = other.bounding_box().and_then(|other| Some(other.joined(self.bounding_box()?)));
        let Some(bounds) = both else { return Ok(self) };
        let level = bounds.longer_side().bit_len().max(LEAF_LEVEL);
        let in_frame = |cells: Self| cells.tree_at(&bounds.min, level, room, u64::MAX);
        let (a, b) = (in_frame(self)?, in_frame(other)?);

        // A node of the union is a distinct pair of nodes that lie in one place.
        let (mut pairs, mut levels, mut nodes) =
            (vec![[EMPTY; 2], [a.root, b.root]], Vec::new(), 0);
        for (of_a, of_b) in a.levels.iter().zip(&b.levels).rev() {
            let mut below = Distinct::new();
            let mut split = |&[a, b]: &[NodeId; 2]| {
                [0, 1, 2, 3].map(|at| below.id_of([of_a[a as usize][at], of_b[b as usize][at]]))
            };
            levels.push(pairs.iter().map(&mut split).collect());
            pairs = below.into_nodes();
            nodes += pairs.len();
            room.hold_nodes(nodes)?;
        }
        levels.reverse();
        let leaf = |&[of_a, of_b]: &[NodeId; 2]| a.leaves[of_a as usize] | b.leaves[of_b as usize];
        let tree = Quadtree { leaves: pairs.iter().map(leaf).collect(), levels, root: 1 };
        Ok(Self::new(bounds.min, tree))
    }
}
