//! Counts and boxes, worked out from a tree's distinct nodes.

use std::iter::Sum;

use super::{
    block::Block,
    tree::{Branch, CellSet, Distinct, EMPTY, LEAF_LEVEL, MAX_NODES, NodeId, Quadtree},
};
use crate::base::{Axis, BoundingBox, Footprint, Point, Size, UBig, UsedLines, WrappedBox};

impl Axis {
    /// The quarters of a branch that lie in its first (0) or second (1) half.
    fn quarters(self, half: usize) -> [usize; 2] {
        match self {
            Self::X => [half, half + 2],
            Self::Y => [2 * half, 2 * half + 1],
        }
    }

    fn lines(self, footprint: Footprint) -> u64 {
        match self {
            Self::X => footprint.columns,
            Self::Y => footprint.rows,
        }
    }
}

/// The distinct nodes in one half of a strip of branches.
fn half_strip(level: &[Branch], strip: &[NodeId], axis: Axis, half: usize) -> Vec<NodeId> {
    let children = |&node: &NodeId| axis.quarters(half).map(|at| level[node as usize][at]);
    let mut nodes: Vec<_> = strip.iter().flat_map(children).filter(|&id| id != EMPTY).collect();
    nodes.sort_unstable();
    nodes.dedup();
    nodes
}

fn sums_on<N: for<'a> Sum<&'a N>>(level: &[Branch], below: &[N]) -> Vec<N> {
    level.iter().map(|branch| branch.iter().map(|&child| &below[child as usize]).sum()).collect()
}

impl<L> Quadtree<L> {
    /// The sum over every place where a leaf stands.
    pub fn sum(&self, of_leaf: impl Fn(&L) -> u32) -> UBig {
        self.sum_from(0, self.leaves.iter().map(|leaf| of_leaf(leaf).into()).collect())
    }

    /// How many squares so many levels above the leaves hold a live cell.
    pub fn occupied(&self, height: usize) -> UBig {
        let height = height.min(self.levels.len());
        let count = height.checked_sub(1).map_or(self.leaves.len(), |at| self.levels[at].len());
        self.sum_from(height, (0..count).map(|node| u64::from(node > 0)).collect())
    }

    /// In machine integers for as long as they are sure to hold the sums.
    fn sum_from(&self, height: usize, mut sums: Vec<u64>) -> UBig {
        let mut levels = &self.levels[height..];
        while let [level, higher @ ..] = levels
            && sums.iter().fold(0, |bits, sum| bits | sum) <= u64::MAX / 4
        {
            (sums, levels) = (sums_on(level, &sums), higher);
        }
        let sums = sums.into_iter().map(UBig::from).collect();
        levels
            .iter()
            .fold(sums, |sums: Vec<_>, level| sums_on(level, &sums))
            .swap_remove(self.root as usize)
    }

    /// The bounding box, when the root's corner is at `origin` and a leaf is 2^`leaf_level` wide.
    pub fn bounds(
        &self,
        origin: &Point,
        leaf_level: usize,
        footprint: impl Fn(&L) -> Footprint,
    ) -> Option<BoundingBox> {
        // The first (0) or last (1) line that holds a live cell.
        let extreme = |axis: Axis, outer: usize| {
            let (mut strip, mut at) = (vec![self.root], UBig::ZERO);
            for (height, level) in self.levels.iter().enumerate().rev() {
                let (mut half, mut nodes) = (outer, half_strip(level, &strip, axis, outer));
                if nodes.is_empty() {
                    (half, nodes) = (1 - outer, half_strip(level, &strip, axis, 1 - outer));
                }
                if half == 1 {
                    at.set_bit(leaf_level + height);
                }
                strip = nodes;
            }
            let lines = self.lines_in(&strip, axis, &footprint);
            at + if outer == 0 { lines.trailing_zeros() } else { lines.ilog2() }
        };
        let corner = |outer| origin.plus(extreme(Axis::X, outer), extreme(Axis::Y, outer));
        (self.root != EMPTY).then(|| BoundingBox { min: corner(0), max: corner(1) })
    }

    fn lines_in(&self, strip: &[NodeId], axis: Axis, footprint: impl Fn(&L) -> Footprint) -> u64 {
        let lines = strip.iter().map(|&leaf| axis.lines(footprint(&self.leaves[leaf as usize])));
        lines.fold(0, |all, lines| all | lines)
    }
}

impl CellSet {
    pub fn population(&self) -> UBig {
        self.tree.sum(|leaf| leaf.count_ones())
    }

    /// How many of the tree's 64×64 squares hold a live cell: about as many as there would be tiles.
    pub fn occupied_squares(&self) -> UBig {
        self.tree.occupied(6 - LEAF_LEVEL)
    }

    pub fn bounding_box(&self) -> Option<BoundingBox> {
        self.tree.bounds(&self.origin, LEAF_LEVEL, Block::footprint_of)
    }

    /// No fewer than the runs.
    pub fn most_runs(&self) -> UBig {
        self.tree.sum(|&leaf| Block::run_starts(leaf).count_ones())
    }

    /// For cells that lie on the torus. `None` for a tree that is empty, or too intricate.
    pub fn wrapped_box(&self, torus: Size) -> Option<WrappedBox> {
        let most_nodes = self.tree.node_count() + MAX_NODES;
        let columns = self.tree.lines(Axis::X, most_nodes)?.moved(&self.origin.x & u64::MAX);
        let rows = self.tree.lines(Axis::Y, most_nodes)?.moved(&self.origin.y & u64::MAX);
        Some(UsedLines::wrapped_box(torus, columns, rows))
    }
}

impl Quadtree {
    /// Strips of the same nodes use the same lines, so each is measured once. Their number can still
    /// double with each level, so the search ends once they hold `most_nodes`.
    fn lines(&self, axis: Axis, most_nodes: usize) -> Option<UsedLines> {
        let mut nodes = 0;
        let (mut strips, mut splits) = (vec![Vec::new(), vec![self.root]], Vec::new());
        for level in self.levels.iter().rev() {
            let mut below = Distinct::new();
            let split = |strip: &Vec<_>| {
                [0, 1].map(|half| below.id_of(half_strip(level, strip, axis, half)))
            };
            splits.push(strips.iter().map(split).collect::<Vec<_>>());
            strips = below.into_nodes();
            nodes += strips.iter().map(Vec::len).sum::<usize>();
            if nodes > most_nodes {
                return None;
            }
        }
        let of_leaves =
            |strip: &Vec<_>| UsedLines::of(self.lines_in(strip, axis, Block::footprint_of));
        let mut lines: Vec<_> = strips.iter().map(of_leaves).collect();
        let mut width = 1 << LEAF_LEVEL;
        for halves in splits.iter().rev() {
            let join = |&[first, second]: &[NodeId; 2]| {
                let second = lines[second as usize].map(|lines| lines.moved(width));
                lines[first as usize].into_iter().chain(second).reduce(UsedLines::then)
            };
            lines = halves.iter().map(join).collect();
            width <<= 1;
        }
        lines[1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A column meets node n + 1 just when its n-th last turn was to the east.
    #[test]
    fn the_search_for_a_gap_ends_when_strips_multiply() {
        const NODES: NodeId = 40;
        let next = |node: NodeId| (node + 1).min(NODES);
        let level = [[EMPTY; 4], [1, 1, EMPTY, 2]].into_iter();
        let level = level.chain((2..=NODES).map(|node| [next(node), next(node), EMPTY, EMPTY]));
        let leaves = (0..=u64::from(NODES)).collect();
        let tree = Quadtree { leaves, levels: vec![level.collect(); 58], root: 1 };
        assert!(tree.lines(Axis::X, 10_000).is_none());
        assert!(tree.lines(Axis::Y, 10_000).is_some());
    }

    #[test]
    fn a_shared_tree_is_measured_without_expanding_it() {
        let cell_at_2_5 = 1 << (8 * 5 + 2);
        let levels = vec![vec![[EMPTY; 4], [1; 4]]; 200];
        let tree = Quadtree { leaves: vec![0, cell_at_2_5], levels, root: 1 };
        let cells = CellSet::new(Point::default(), tree);
        let last_leaf = (UBig::ONE << 203) - 8u8;
        assert_eq!(cells.population(), UBig::ONE << 400);
        let bounds = cells.bounding_box().unwrap();
        assert_eq!(bounds.min, Point::new(2, 5));
        assert_eq!(bounds.max, Point::new(&last_leaf + 2u8, &last_leaf + 5u8));
    }
}
