//! Cells as a short list of blocks. A list is *tidy* if its blocks are aligned, not empty, and in reading
//! order with no corner twice. Then equal cells are equal lists.

use crate::{
    base::{Area, Position},
    quadtree::Block,
};

/// Makes a list of aligned blocks tidy. A cell that is listed twice cancels out.
pub(super) fn tidy(blocks: &mut Vec<Block>) {
    blocks.sort_unstable_by_key(|block| block.corner);
    blocks.dedup_by(|next, kept| {
        let is_same = next.corner == kept.corner;
        kept.bits ^= if is_same { next.bits } else { 0 };
        is_same
    });
    blocks.retain(|block| block.bits != 0);
}

/// No block is empty.
#[inline]
pub(super) fn area_of(blocks: &[Block]) -> Option<Area> {
    blocks.iter().map(|block| block.area()).reduce(Area::joined)
}

pub(super) fn population_of(blocks: &[Block]) -> u64 {
    blocks.iter().map(|block| u64::from(block.bits.count_ones())).sum()
}

/// Makes `shape` a tidy list of these cells with the corner of their box at (0, 0), and gives that box.
pub(super) fn shape_of(blocks: &[Block], shape: &mut Vec<Block>) -> Option<Area> {
    let area @ Area { min, max } = area_of(blocks)?;
    let moved = blocks.iter().flat_map(|block| block.moved(min.negated()).aligned());
    shape.clear();
    if (max.x - min.x).max(max.y - min.y) < 8 {
        let bits = moved.fold(0, |bits, block| bits | block.bits);
        shape.push(Block { corner: Position::default(), bits });
    } else {
        shape.extend(moved);
        tidy(shape);
    }
    Some(area)
}

/// Whether two tidy lists have a cell in common.
pub(super) fn overlap(mut some: &[Block], mut others: &[Block]) -> bool {
    while let ([one, ..], [other, ..]) = (some, others) {
        if one.corner == other.corner && one.bits & other.bits != 0 {
            return true;
        }
        some = &some[usize::from(one.corner <= other.corner)..];
        others = &others[usize::from(other.corner <= one.corner)..];
    }
    false
}

/// Cuts tidy lists into clusters, and keeps its memory from one to the next.
#[derive(Default)]
pub(super) struct Clusters {
    areas: Vec<Area>,
    /// For each block, an earlier one of its cluster, or itself.
    links: Vec<usize>,
    /// The first block of a cluster, and one of its blocks.
    members: Vec<[usize; 2]>,
    blocks: Vec<Block>,
}

impl Clusters {
    /// Cells of two clusters are further apart than this, and so more than 2 a generation later.
    const GAP: i64 = 4;

    /// Visits each cluster, as a tidy list.
    pub fn for_each(&mut self, blocks: &[Block], mut visit: impl FnMut(&[Block])) {
        self.link(blocks);
        if !blocks.is_empty() && self.links.iter().all(|&first| first == 0) {
            return visit(blocks);
        }
        self.members.clear();
        self.members.extend(self.links.iter().enumerate().map(|(block, &first)| [first, block]));
        self.members.sort_unstable();
        for cluster in self.members.chunk_by(|a, b| a[0] == b[0]) {
            self.blocks.clear();
            self.blocks.extend(cluster.iter().map(|&[_, block]| blocks[block]));
            visit(&self.blocks);
        }
    }

    /// Links each block to the first of its cluster.
    fn link(&mut self, blocks: &[Block]) {
        self.areas.clear();
        self.areas.extend(blocks.iter().map(|block| block.area()));
        self.links.clear();
        self.links.extend(0..blocks.len());
        let mut above = 0;
        for (index, block) in blocks.iter().enumerate() {
            while blocks[above].corner < block.corner.plus(-8, -8) {
                above += 1;
            }
            for other in (above..index.min(above + 3)).chain(index.checked_sub(1)) {
                if self.areas[index].distance(self.areas[other]) <= Self::GAP {
                    let (own, others) = (self.first_of(index), self.first_of(other));
                    self.links[own.max(others)] = own.min(others);
                }
            }
        }
        for index in 0..blocks.len() {
            self.links[index] = self.links[self.links[index]];
        }
    }

    fn first_of(&mut self, mut index: usize) -> usize {
        while self.links[index] != index {
            self.links[index] = self.links[self.links[index]];
            index = self.links[index];
        }
        index
    }
}
