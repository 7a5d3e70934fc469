//! Builds a tree from leaves that arrive in reading order, with no sorting and no hashing.
//!
//! Each level waits for a pair of rows, joins them into a row of branches, and hands that up,
//! as a binary counter carries.

use super::{
    block::Block,
    room::{Overflow, Room},
    tree::{Branch, EMPTY, NodeId, Quadtree, append},
};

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
