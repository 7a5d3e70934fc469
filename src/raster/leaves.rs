//! Counts the live cells under dots that are no larger than a leaf, a block of 8×8 at a time.

use std::mem;

use super::{dots::Viewport, sight::NodesInSight};
use crate::{
    base::Position,
    quadtree::{Block, CellSet, LEAF_LEVEL},
};

/// The blocks that hold cells, each once. Their corners are multiples of 8 from the viewport's, and none is
/// above it or to its left. They may reach past its other sides, or lie just beyond them.
pub(super) fn for_each_block(cells: &CellSet, viewport: &Viewport, mut take: impl FnMut(Block)) {
    let Some(NodesInSight { across, down, visits }) =
        NodesInSight::new(cells, viewport, LEAF_LEVEL)
    else {
        return;
    };
    let (left, top) = (across.first_dot(LEAF_LEVEL, 0, 0), down.first_dot(LEAF_LEVEL, 0, 0));
    // A leaf lies across two rows of blocks, and two columns.
    let (x, y) = ((left & 7) as u32, (top & 7) as u32);
    let [nw, ne, sw, se] = Block::quarter_masks(8 - x, 8 - y);
    let length = visits.iter().map(|visit| visit.column as usize + 2).max().unwrap_or(0);
    let (mut upper, mut lower) = (vec![0u64; length], vec![0u64; length]);
    let mut hand_over = |blocks: &mut [u64], row: i32| {
        let y = (top & !7) + 8 * i64::from(row);
        for (bits, x) in blocks.iter_mut().zip((left & !7..).step_by(8)) {
            if *bits != 0 && x >= 0 && y >= 0 {
                take(Block { corner: Position { x, y }, bits: *bits });
            }
            *bits = 0;
        }
    };
    let mut rows = visits.chunk_by(|a, b| a.row == b.row).peekable();
    while let Some(leaves) = rows.next() {
        for visit in leaves {
            let (bits, at) = (cells.tree().leaves[visit.node as usize], visit.column as usize);
            upper[at] |= (bits & nw) << (8 * y + x);
            upper[at + 1] |= (bits & ne) >> (8 - x) << (8 * y);
            lower[at] |= (bits & sw).unbounded_shr(64 - 8 * y) << x;
            lower[at + 1] |= (bits & se).unbounded_shr(64 - 8 * y) >> (8 - x);
        }
        let row = leaves[0].row;
        hand_over(&mut upper, row);
        match rows.peek() {
            Some(next) if next[0].row == row + 1 => mem::swap(&mut upper, &mut lower),
            _ => hand_over(&mut lower, row + 1),
        }
    }
}

/// Row by row.
pub(super) fn small_counts(cells: &CellSet, viewport: &Viewport) -> Vec<u8> {
    let count = [counts::<8>, counts::<4>, counts::<2>, counts::<1>][viewport.level];
    count(cells, viewport)
}

/// A block is `DOTS` wide.
fn counts<const DOTS: usize>(cells: &CellSet, viewport: &Viewport) -> Vec<u8> {
    let (&Viewport { columns, rows, .. }, side) = (viewport, 8 / DOTS);
    let (mut counts, of_row) = (vec![0; columns * rows], const { &counts_of_rows(DOTS) });
    for_each_block(cells, viewport, |block| {
        let (left, top) = (block.corner.x as usize / side, block.corner.y as usize / side);
        let (lines, room) = (block.rows(), columns.saturating_sub(left));
        for (down, lines) in lines.chunks_exact(side).enumerate() {
            let sums =
                lines.iter().map(|&line| of_row[usize::from(line)]).sum::<u64>().to_le_bytes();
            match counts.get_mut((top + down) * columns + left..) {
                Some(dots @ [_, ..]) if room >= DOTS => dots[..DOTS].copy_from_slice(&sums[..DOTS]),
                Some(dots @ [_, ..]) => dots[..room].copy_from_slice(&sums[..room]),
                _ => break,
            }
        }
    });
    counts
}

/// For each row of eight cells, a byte for each of so many dots with the number that live under it.
const fn counts_of_rows(dots: usize) -> [u64; 256] {
    let (mut table, mut row) = ([0; 256], 1usize);
    while row < table.len() {
        let dot = row.trailing_zeros() as usize * dots / 8;
        table[row] = table[row & (row - 1)] + (1 << (8 * dot));
        row += 1;
    }
    table
}
