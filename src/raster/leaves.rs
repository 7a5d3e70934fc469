//! Counts the live cells under dots that are no larger than a leaf, a block of 8×8 at a time.

use std::{array, mem};

use super::{dots::Viewport, sight::NodesInSight};
use crate::{
    base::Position,
    quadtree::{Block, CellSet, LEAF_LEVEL},
};

/// Gives each band of blocks that holds cells, with its corner. That is a multiple of 8 from the viewport's, and
/// not above it or to its left. A band may reach past its other sides, or lie just beyond them.
pub(super) fn for_each_band(
    cells: &CellSet,
    viewport: &Viewport,
    mut take: impl FnMut(Position, &[u64]),
) {
    let Some(nodes) = NodesInSight::new(cells, viewport, LEAF_LEVEL) else {
        return;
    };
    let (left, top) =
        (nodes.across.first_dot(LEAF_LEVEL, 0, 0), nodes.down.first_dot(LEAF_LEVEL, 0, 0));
    // A leaf lies across two bands, and two columns.
    let (x, y) = ((left & 7) as u32, (top & 7) as u32);
    let [nw, ne, sw, se] = Block::quarter_masks(8 - x, 8 - y);
    let length = nodes
        .rows()
        .filter_map(|(_, leaves)| Some(leaves.last()?.column as usize + 2))
        .max()
        .unwrap_or(0);
    let (mut upper, mut lower) = (vec![0u64; length], vec![0u64; length]);
    let mut hand_over = |blocks: &mut [u64], row: i32| {
        let corner = Position { x: left & !7, y: (top & !7) + 8 * i64::from(row) };
        let end = blocks.iter().rposition(|&bits| bits != 0).map_or(0, |last| last + 1);
        let first = (usize::from(corner.x < 0)..end).find(|&at| blocks[at] != 0);
        if let Some(first) = first.filter(|_| corner.y >= 0) {
            take(corner.plus(8 * first as i64, 0), &blocks[first..end]);
        }
        blocks[..end].fill(0);
    };
    let mut rows = nodes.rows().peekable();
    while let Some((row, leaves)) = rows.next() {
        for visit in leaves {
            let (bits, at) = (cells.tree().leaves[visit.node as usize], visit.column as usize);
            if (x, y) == (0, 0) {
                upper[at] = bits;
                continue;
            }
            upper[at] |= (bits & nw) << (8 * y + x);
            upper[at + 1] |= (bits & ne) >> (8 - x) << (8 * y);
            lower[at] |= (bits & sw).unbounded_shr(64 - 8 * y) << x;
            lower[at + 1] |= (bits & se).unbounded_shr(64 - 8 * y) >> (8 - x);
        }
        hand_over(&mut upper, row);
        match rows.peek() {
            Some(&(next, _)) if next == row + 1 => mem::swap(&mut upper, &mut lower),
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
    for_each_band(cells, viewport, |corner, blocks| {
        let (left, top) = ((corner.x as usize / side).min(columns), corner.y as usize / side);
        for (down, row) in counts.chunks_mut(columns.max(1)).skip(top).take(DOTS).enumerate() {
            let sums = |bits: u64| -> [u8; DOTS] {
                let lines = (bits >> (8 * side * down)).to_le_bytes();
                let sums = match DOTS {
                    1 => bits.count_ones().into(),
                    _ => lines[..side].iter().map(|&line| of_row[usize::from(line)]).sum::<u64>(),
                };
                array::from_fn(|dot| sums.to_le_bytes()[dot])
            };
            let (whole, cut) = row[left..].as_chunks_mut();
            whole.iter_mut().zip(blocks).for_each(|(dots, &bits)| *dots = sums(bits));
            if let Some(&bits) = blocks.get(whole.len()) {
                cut.copy_from_slice(&sums(bits)[..cut.len()]);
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
