//! Cells as plain arrays: rows of bits, or pairs of machine integers.

use itertools::Itertools;

use super::{
    block::Block,
    builder::RowWriter,
    gather::Gatherer,
    tree::{CellSet, Overflow, Room},
};
use crate::base::{Area, BoundingBox, Point, Position};

/// An x and a y, each in the machine's own byte order.
pub(crate) const PAIR_BYTES: usize = 2 * size_of::<i64>();

const BLOCKS_PER_CHECK: usize = 1 << 14;

/// In rows of bits, each row starts with a new byte, and a byte's lowest bit is its leftmost cell.
impl CellSet {
    /// From (0, 0).
    pub fn from_bit_rows(bytes: &[u8], row_bytes: usize, room: Room) -> Result<Self, Overflow> {
        let mut writer = RowWriter::new(room);
        for (row, y) in bytes.chunks(row_bytes.max(1)).zip(0..) {
            let (words, rest) = row.as_chunks();
            let last = rest.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
            let words = words.iter().copied().map(u64::from_le_bytes).chain([last]);
            words.zip((0..).step_by(64)).for_each(|(bits, x)| writer.push(Position { x, y }, bits));
        }
        writer.finish(Point::default())
    }

    /// Sets the bits of the live cells, unless `check` ends it first. The rows are those of the box.
    pub fn write_bit_rows<E>(
        &self,
        area: &BoundingBox,
        bytes: &mut [u8],
        row_bytes: usize,
        check: impl Fn() -> Result<(), E>,
    ) -> Result<(), E> {
        let is_whole = self.bounding_box().is_none_or(|bounds| area.holds(&bounds));
        let cells = if is_whole { self.clone() } else { self.cropped(area) };
        for (count, block) in cells.blocks_from(&area.min).flat_map(Block::aligned).enumerate() {
            if count.is_multiple_of(BLOCKS_PER_CHECK) {
                check()?;
            }
            let first = block.corner.y as usize * row_bytes + block.corner.x as usize / 8;
            let column = bytes[first..].iter_mut().step_by(row_bytes);
            column.zip(block.rows()).for_each(|(byte, row)| *byte |= row);
        }
        Ok(())
    }

    pub fn from_pairs(bytes: &[u8], room: Room) -> Result<Self, Overflow> {
        let cells =
            bytes.as_chunks().0.as_chunks().0.iter().map(|pair| pair.map(i64::from_ne_bytes));
        let cells = cells.map(|[x, y]| Position { x, y });
        if let Some(Area { min, max }) = cells.clone().map(Area::of).reduce(Area::joined) {
            let [columns, rows] =
                [max.x.abs_diff(min.x) / 8, max.y.abs_diff(min.y)].map(|last| u128::from(last) + 1);
            // Rows of bits need no sorting, and here they are no larger than the pairs.
            if columns * rows <= bytes.len() as u128 {
                let (columns, mut bits) = (columns as usize, vec![0; (columns * rows) as usize]);
                for cell in cells {
                    let (x, y) = ((cell.x - min.x) as usize, (cell.y - min.y) as usize);
                    bits[y * columns + x / 8] |= 1 << (x % 8);
                }
                return Ok(
                    Self::from_bit_rows(&bits, columns, room)?.moved(&Point::new(min.x, min.y))
                );
            }
        }
        let mut gatherer = Gatherer::new(room);
        cells.into_iter().try_for_each(|cell| gatherer.add_cell(&Point::new(cell.x, cell.y)))?;
        gatherer.finish()
    }

    /// In reading order. There is a pair for each cell, and its coordinates fit.
    pub fn write_pairs<E>(
        &self,
        bytes: &mut [u8],
        check: impl Fn() -> Result<(), E>,
    ) -> Result<(), E> {
        let mut pairs = bytes.as_chunks_mut::<PAIR_BYTES>().0.iter_mut();
        for (_, band) in &self.blocks_from(&Point::default()).chunk_by(|block| block.corner.y) {
            check()?;
            let band = Vec::from_iter(band);
            for (row, &Block { corner, bits }) in (0..8).cartesian_product(&band) {
                let row = Block { corner: Position::default(), bits: bits & 0xFF << (8 * row) };
                for (cell, pair) in row.cells().zip(&mut pairs) {
                    // A block's corner may lie beyond the range that its cells lie in.
                    let [x, y] = [corner.x.wrapping_add(cell.x), corner.y.wrapping_add(cell.y)];
                    pair.copy_from_slice([x, y].map(i64::to_ne_bytes).as_flattened());
                }
            }
        }
        Ok(())
    }
}
