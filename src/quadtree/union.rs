//! Joins sets of cells, none of which is expanded.

use dashu_int::ops::BitTest;

use super::tree::{CellSet, Distinct, EMPTY, LEAF_LEVEL, NodeId, Overflow, Quadtree, Room};
use crate::base::{BoundingBox, Point};

/// Joins many sets in pairs, as a binary counter carries, so that each takes part in few joins.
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
        if self.tree.root == EMPTY { Ok(other) } else { self.combined(other, room, |a, b| a | b) }
    }

    /// `of_leaves` works cell by cell, and gives none where neither leaf has one.
    pub fn combined(
        self,
        other: Self,
        room: Room,
        of_leaves: fn(u64, u64) -> u64,
    ) -> Result<Self, Overflow> {
        let Some(bounds) = other.bounding_box() else {
            return Ok(if of_leaves(1, 0) == 1 { self } else { other });
        };
        let bounds = self.bounding_box().into_iter().fold(bounds, BoundingBox::joined);
        let level = bounds.longer_side().bit_len().max(LEAF_LEVEL);
        // Each level has a node of either set.
        room.hold_nodes(2 * (level - LEAF_LEVEL))?;
        let in_frame = |cells: Self| {
            let mut tree = cells.tree_at(&bounds.min, level, room, u64::MAX)?;
            tree.levels.resize(level - LEAF_LEVEL, vec![[EMPTY; 4]]);
            Ok(tree)
        };
        let (a, b) = (in_frame(self)?, in_frame(other)?);

        // A node of the result is a distinct pair of nodes that lie in one place.
        let (mut pairs, mut levels, mut nodes) =
            (vec![[EMPTY; 2], [a.root, b.root]], Vec::new(), 0);
        for (of_a, of_b) in a.levels.iter().zip(&b.levels).rev() {
            let mut below = Distinct::new();
            let mut split = |&[a, b]: &[NodeId; 2]| {
                [0, 1, 2, 3].map(|at| below.id_of([of_a[a as usize][at], of_b[b as usize][at]]))
            };
            levels.push(Vec::from_iter(pairs.iter().map(&mut split)));
            pairs = below.into_nodes();
            nodes += pairs.len();
            room.hold_nodes(nodes)?;
        }
        let leaf =
            |[of_a, of_b]: [NodeId; 2]| of_leaves(a.leaves[of_a as usize], b.leaves[of_b as usize]);
        Ok(Self::new(bounds.min, Quadtree::pruned(levels, pairs.into_iter().map(leaf))))
    }
}
