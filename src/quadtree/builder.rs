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

    /// Takes aligned blocks side by side, from a corner with no negative coordinate that is further on than the
    /// last block with cells.
    #[inline]
    pub fn push(&mut self, corner: Position, blocks: &[u64]) {
        if self.is_full() || blocks.iter().fold(0, |any, bits| any | bits) == 0 {
            return;
        }
        let (row, before) = (corner.y >> 3, self.leaves.len());
        self.begin_row(0, row);
        let orphans = &mut self.orphans[0].rows[row as usize % 2];
        let room = orphans.capacity();
        for (&bits, column) in blocks.iter().zip(corner.x >> 3..).filter(|(bits, _)| **bits != 0) {
            orphans.push(RowNode { column, node: append(&mut self.leaves, bits) });
        }
        let more = (orphans.capacity() - room) * size_of::<RowNode>();
        self.spend(more + size_of_val(&self.leaves[before..]));
    }

    #[inline]
    fn begin_row(&mut self, level: usize, row: i64) {
        if level == self.orphans.len() {
            self.orphans.push(RowPair::default());
        }
        if self.orphans[level].parent_row != row >> 1 {
            self.join(level);
            self.orphans[level].parent_row = row >> 1;
        }
    }

    #[inline(never)]
    fn join(&mut self, level: usize) {
        if level == self.levels.len() {
            self.levels.push(vec![[EMPTY; 4]]);
        }
        let row = self.orphans[level].parent_row;
        if self.orphans[level].rows.iter().all(Vec::is_empty) {
            return;
        }
        self.begin_row(level + 1, row);
        let [pair, above] =
            self.orphans.get_disjoint_mut([level, level + 1]).expect("both are begun");
        let (branches, parents) = (&mut self.levels[level], &mut above.rows[row as usize % 2]);
        let [mut north, mut south] = pair.rows.each_ref().map(Vec::as_slice);
        let first = |row: &[RowNode]| row.first().map_or(i64::MAX, |child| child.column >> 1);
        let take = |row: &mut &[RowNode], column: i64| match row.split_first() {
            Some((child, rest)) if child.column == column => {
                *row = rest;
                child.node
            }
            _ => EMPTY,
        };
        while !(north.is_empty() && south.is_empty()) && self.bytes <= self.room.bytes {
            let (column, room) = (first(north).min(first(south)), parents.capacity());
            let (west, east) = (2 * column, 2 * column + 1);
            let branch = [
                take(&mut north, west),
                take(&mut north, east),
                take(&mut south, west),
                take(&mut south, east),
            ];
            parents.push(RowNode { column, node: append(branches, branch) });
            self.bytes +=
                (size_of::<Branch>() + (parents.capacity() - room) * size_of::<RowNode>()) as u64;
        }
        pair.rows.iter_mut().for_each(Vec::clear);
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
            self.builder.push(Position { x, y: self.band }, &Block::transpose(rows));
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

    /// Takes aligned bands of 64×8 cells in reading order, none of them above or to the left of `corner`, and
    /// aligned `strays` in any order. A band's cells end before the next band's corner.
    pub fn build(
        origin: &Point,
        corner: Option<Position>,
        bands: impl Iterator<Item = (Position, [u64; 8])>,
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
        let mut push =
            |at: Position, blocks: &[u64]| builder.push(at.moved(corner.negated()), blocks);
        bands.for_each(|(start, rows)| {
            let mut blocks = Block::transpose(rows);
            let Some(last) = blocks.iter().rposition(|&bits| bits != 0) else { return };
            while let Some(stray) =
                strays.next_if(|stray| stray.corner <= start.plus(8 * last as i64, 0))
            {
                match stray.corner < start {
                    true => push(stray.corner, &[stray.bits]),
                    false => blocks[(stray.corner.x - start.x) as usize / 8] |= stray.bits,
                }
            }
            push(start, &blocks[..=last]);
        });
        strays.for_each(|stray| push(stray.corner, &[stray.bits]));
        Ok(Self::new(origin.plus(corner.x, corner.y), builder.finish()?))
    }
}
