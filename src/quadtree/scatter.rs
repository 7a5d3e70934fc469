//! Builds a tree from cells or blocks that lie any distance apart.
//!
//! Sorted along the Z curve, the blocks of any square stand side by side, and the highest bit in
//! which two neighbours' corners differ says on which level they join.

use dashu_int::ops::{BitTest, UnsignedAbs};

use super::{
    block::Block,
    tree::{
        CellSet, EMPTY, LEAF_LEVEL, MAX_NODES, MAX_SPAN, NEAR_SPAN, NodeId, Overflow, Quadtree,
        Room, append,
    },
};
use crate::base::{BoundingBox, IBig, Point, Position, UBig};

/// A [`Block`](super::Block) whose corner is a multiple of 8 of any size.
pub(crate) struct FarBlock {
    pub x: UBig,
    pub y: UBig,
    pub bits: u64,
}

impl FarBlock {
    pub fn cell(x: UBig, y: UBig) -> Self {
        let (column, row) = (&x % 8u8, &y % 8u8);
        Self { x: x - column, y: y - row, bits: 1 << (8 * row + column) }
    }

    /// Its place in the square around it that is 2^(`level` + 1) wide.
    fn quarter(&self, level: usize) -> usize {
        2 * usize::from(self.y.bit(level)) + usize::from(self.x.bit(level))
    }

    /// The level of the smallest square that holds both.
    fn joins_at(&self, other: &Self) -> usize {
        (&self.x ^ &other.x).bit_len().max((&self.y ^ &other.y).bit_len())
    }
}

struct Orphan<'a> {
    node: NodeId,
    /// Any block in it.
    block: &'a FarBlock,
    /// The level on which it joins the one before.
    joins_at: usize,
}

impl CellSet {
    /// The room is for cells that lie too far apart for machine integers.
    pub fn from_points(points: &[Point], room: Room) -> Result<Self, Overflow> {
        let origin = BoundingBox::around(points).map(|bounds| bounds.min).unwrap_or_default();
        let offsets = points.iter().map(|point| point.minus(&origin));
        let narrow = |at: IBig| i64::try_from(at).ok().filter(|&at| at < MAX_SPAN);
        let near = |Point { x, y }| Some(Block::cell(Position { x: narrow(x)?, y: narrow(y)? }));
        if let Some(cells) = offsets.clone().map(near).collect::<Option<Vec<_>>>() {
            return Ok(Self::from_blocks(&origin, cells.into_iter()));
        }
        let far = |Point { x, y }| FarBlock::cell(x.unsigned_abs(), y.unsigned_abs());
        Self::from_far_blocks(origin.clone(), offsets.map(far).collect(), room)
    }

    /// Whether [`CellSet::from_far_blocks`] is sure to take such cells, or is not needed for them.
    pub fn can_be_rebuilt_from_a_list(bounds: &BoundingBox, population: &UBig) -> bool {
        let side = bounds.longer_side();
        side < NEAR_SPAN.into() || population * side.bit_len() <= MAX_NODES.into()
    }

    pub fn from_far_blocks(
        origin: Point,
        mut blocks: Vec<FarBlock>,
        room: Room,
    ) -> Result<Self, Overflow> {
        blocks.retain(|block| block.bits != 0);
        blocks.sort_unstable_by(|a, b| {
            let level = a.joins_at(b).saturating_sub(1);
            a.quarter(level).cmp(&b.quarter(level))
        });
        let mut tree = Quadtree::empty();
        let mut orphans: Vec<Orphan> = Vec::new();
        for same in blocks.chunk_by(|a, b| a.joins_at(b) == 0) {
            let node = append(&mut tree.leaves, same.iter().fold(0, |bits, at| bits | at.bits));
            let joins_at = orphans.last().map_or(0, |last| last.block.joins_at(&same[0]));
            orphans.push(Orphan { node, block: &same[0], joins_at });
        }
        let top = blocks.last().map_or(0, |last| last.x.bit_len().max(last.y.bit_len()));
        let mut nodes = orphans.len();
        for level in LEAF_LEVEL..top {
            let mut branches = vec![[EMPTY; 4]];
            let families = orphans.chunk_by(|_, next| next.joins_at <= level + 1);
            let parents = families.map(|family| {
                let mut branch = [EMPTY; 4];
                family.iter().for_each(|child| branch[child.block.quarter(level)] = child.node);
                Orphan { node: append(&mut branches, branch), ..family[0] }
            });
            orphans = parents.collect();
            tree.levels.push(branches);
            nodes += orphans.len();
            room.hold_nodes(nodes)?;
        }
        tree.root = orphans.first().map_or(EMPTY, |root| root.node);
        Ok(Self::new(origin, tree))
    }
}
