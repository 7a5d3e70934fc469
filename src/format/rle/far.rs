//! The cells of an RLE file that lie too far from its first run for machine integers.

use crate::{
    base::{Position, UBig},
    quadtree::{Block, CellSet, FarBlock, Overflow, Room},
};

/// Each block holds its own coordinates, which may have thousands of digits.
const MAX_BYTES: usize = 512 << 20;

pub(super) struct FarCells {
    /// What the reader's small position counts from. `x` is a multiple of 64.
    pub x: UBig,
    pub y: UBig,
    blocks: Vec<FarBlock>,
    bytes: usize,
    room: Room,
}

impl FarCells {
    pub fn new(room: Room) -> Self {
        Self { x: UBig::ZERO, y: UBig::ZERO, blocks: Vec::new(), bytes: 0, room }
    }

    #[inline]
    pub fn is_in_use(&self) -> bool {
        !self.x.is_zero() || !self.y.is_zero()
    }

    /// Takes 64 cells of a row. `at.x` is a multiple of 64.
    pub fn push(&mut self, at: Position, bits: u64) -> Result<(), Overflow> {
        let (x, y) = (&self.x + at.x.unsigned_abs(), &self.y + at.y.unsigned_abs());
        let row = &y % 8u8;
        for (cells, column) in bits.to_le_bytes().into_iter().zip(0u8..).filter(|at| at.0 != 0) {
            let bits = u64::from(cells) << (8 * row);
            self.bytes +=
                size_of::<FarBlock>() + size_of_val(x.as_words()) + size_of_val(y.as_words());
            self.blocks.push(FarBlock { x: &x + 8 * column, y: &y - row, bits });
        }
        if self.bytes > MAX_BYTES {
            Err(Overflow::Nodes)
        } else {
            self.room.hold_bytes(2 * self.bytes as u64)
        }
    }

    /// These cells and the `near` ones, whose origin is the first run's start.
    pub fn join(mut self, near: CellSet) -> Result<CellSet, Overflow> {
        if self.blocks.is_empty() {
            return Ok(near);
        }
        self.room.hold_nodes(near.tree().node_count())?;
        self.blocks.extend(near.blocks_from(near.origin()).map(|Block { corner, bits }| {
            FarBlock { x: corner.x.unsigned_abs().into(), y: corner.y.unsigned_abs().into(), bits }
        }));
        CellSet::from_far_blocks(near.origin().clone(), self.blocks, self.room)
    }
}
