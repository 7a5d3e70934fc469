//! Builds a tree from leaves or rows that arrive in reading order, with no sorting and no hashing.
//!
//! Each level waits for a pair of rows, joins them into a row of branches, and hands that up,
//! as a binary counter carries.

use std::iter;

use super::{
    block::Block,
    tree::{Branch, CellSet, EMPTY, NodeId, Overflow, Quadtree, Room, append},
};
use crate::base::{Point, Position};

pub(super) struct Builder {
    leaves: Vec<u64>,
    levels: Vec<Vec<Branch>>,
    /// By level, leaves first: the nodes that have no parent yet.
    orphans: Vec<RowPair>,
    /// The nodes and orphans so far. Once they outgrow the room, no more are made.
    bytes: u64,
    room: Room,
}

/// A node in a row of nodes of one level.
#[derive(Clone, Copy)]
struct RowNode {
    column: i64,
    node: NodeId,
}

#[derive(Default)]
struct RowPair {
    parent_row: i64,
    rows: [Vec<RowNode>; 2],
}

impl Builder {
    pub fn new(room: Room) -> Self {
        Self { leaves: vec![0], levels: Vec::new(), orphans: Vec::new(), bytes: 0, room }
    }

    /// Counts so many more bytes, and says whether all still fit.
    #[inline]
    pub fn spend(&mut self, bytes: usize) -> bool {
        self.bytes += bytes as u64;
        !self.is_full()
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.bytes > self.room.bytes
    }

    /// Takes an aligned block with no negative coordinate, further on than the last one.
    pub fn push(&mut self, block: Block) {
        if block.bits != 0 && self.spend(size_of::<u64>()) {
            let node = append(&mut self.leaves, block.bits);
            self.adopt(0, block.corner.y / 8, RowNode { column: block.corner.x / 8, node });
        }
    }

    #[inline]
    fn adopt(&mut self, level: usize, row: i64, entry: RowNode) {
        if level == self.orphans.len() {
            self.orphans.push(RowPair::default());
        }
        if self.orphans[level].parent_row != row / 2 {
            self.join(level);
            self.orphans[level].parent_row = row / 2;
        }
        let entries = &mut self.orphans[level].rows[row as usize % 2];
        if entries.len() == entries.capacity() {
            self.bytes += size_of_val(entries.as_slice()) as u64;
        }
        entries.push(entry);
    }

    #[inline(never)]
    fn join(&mut self, level: usize) {
        if level == self.levels.len() {
            self.levels.push(vec![[EMPTY; 4]]);
        }
        let mut pair = std::mem::take(&mut self.orphans[level]);
        let mut rows = pair.rows.each_ref().map(|row| row.as_slice());
        while let Some(column) = rows.iter().filter_map(|row| Some(row.first()?.column / 2)).min() {
            if !self.spend(size_of::<Branch>()) {
                break;
            }
            let mut branch = [EMPTY; 4];
            for (half, row) in rows.iter_mut().enumerate() {
                while let Some(child) = row.first().filter(|child| child.column / 2 == column) {
                    branch[2 * half + child.column as usize % 2] = child.node;
                    *row = &row[1..];
                }
            }
            let node = append(&mut self.levels[level], branch);
            self.adopt(level + 1, pair.parent_row, RowNode { column, node });
        }
        pair.rows.iter_mut().for_each(Vec::clear);
        self.orphans[level] = pair;
    }

    pub fn finish(mut self) -> Result<Quadtree, Overflow> {
        let mut level = 0;
        let root = loop {
            let Some(pair) = self.orphans.get(level) else { break EMPTY };
            if let ([only], []) = (pair.rows[0].as_slice(), pair.rows[1].as_slice())
                && (only.column, pair.parent_row) == (0, 0)
            {
                break only.node;
            }
            self.join(level);
            level += 1;
        };
        self.room.hold_bytes(self.bytes)?;
        self.levels.truncate(level);
        Ok(Quadtree { leaves: self.leaves, levels: self.levels, root })
    }
}

/// Collects cells that arrive row by row, as a file or a soup gives them.
pub(crate) struct RowWriter {
    builder: Builder,
    /// The top row of the band of eight that is being filled.
    band: i64,
    rows: [Vec<Word>; 8],
}

struct Word {
    x: i64,
    bits: u64,
}

impl RowWriter {
    pub fn new(room: Room) -> Self {
        Self { builder: Builder::new(room), band: 0, rows: Default::default() }
    }

    /// Takes 64 cells of a row. `at.x` is a multiple of 64, and words come in reading order.
    pub fn push(&mut self, at: Position, bits: u64) {
        if bits == 0 {
            return;
        }
        if at.y & !7 != self.band {
            self.finish_band();
            self.band = at.y & !7;
        }
        let words = &mut self.rows[at.y as usize & 7];
        if words.len() < words.capacity() || self.builder.spend(size_of_val(words.as_slice())) {
            words.push(Word { x: at.x, bits });
        }
    }

    /// Whether [`RowWriter::finish`] is going to fail.
    pub fn is_full(&self) -> bool {
        self.builder.is_full()
    }

    fn finish_band(&mut self) {
        let mut rest = self.rows.each_ref().map(|words| words.as_slice());
        while let Some(x) = rest.iter().filter_map(|words| Some(words.first()?.x)).min() {
            let mut rows = [0; 8];
            for (row, words) in rows.iter_mut().zip(&mut rest) {
                while let Some((word, others)) = words.split_first().filter(|(word, _)| word.x == x)
                {
                    (*row, *words) = (*row | word.bits, others);
                }
            }
            Block::cut_band(Position { x, y: self.band }, &rows)
                .for_each(|block| self.builder.push(block));
        }
        self.rows.iter_mut().for_each(Vec::clear);
    }

    pub fn finish(mut self, origin: Point) -> Result<CellSet, Overflow> {
        self.finish_band();
        Ok(CellSet::new(origin, self.builder.finish()?))
    }
}

impl CellSet {
    /// Takes blocks at any offsets from `origin`, in any order.
    pub fn from_blocks(origin: &Point, blocks: impl Iterator<Item = Block>) -> Self {
        let strays = blocks.flat_map(Block::aligned).collect();
        Self::build(origin, None, iter::empty(), strays, Room::ANY).expect("any tree fits")
    }

    /// Takes aligned blocks in reading order, none of them above or to the left of `corner`, and
    /// aligned `strays` in any order.
    pub fn build(
        origin: &Point,
        corner: Option<Position>,
        blocks: impl Iterator<Item = Block>,
        mut strays: Vec<Block>,
        room: Room,
    ) -> Result<Self, Overflow> {
        strays.sort_unstable_by_key(|block| block.corner);
        strays.dedup_by(|next, kept| {
            let is_same = next.corner == kept.corner;
            kept.bits |= if is_same { next.bits } else { 0 };
            is_same
        });
        strays.shrink_to_fit();
        let corners = strays.iter().map(|block| block.corner).chain(corner);
        let corner = corners.reduce(Position::top_left).unwrap_or_default();
        let (mut builder, mut strays) = (Builder::new(room), strays.into_iter().peekable());
        let mut push = |block: Block| builder.push(block.moved(corner.negated()));
        blocks.for_each(|mut block| {
            while let Some(stray) = strays.next_if(|stray| stray.corner <= block.corner) {
                if stray.corner == block.corner { block.bits |= stray.bits } else { push(stray) }
            }
            push(block);
        });
        strays.for_each(push);
        Ok(Self::new(origin.plus(corner.x, corner.y), builder.finish()?))
    }
}
