//! Steps a list of blocks wherever it lies, as a difference from a background of period 2.

use super::blocks::tidy;
use crate::{
    base::Position,
    kernel::{Kernel, Window},
    quadtree::Block,
};

/// The side of a window without its outer blocks, which eight generations may spoil.
const CORE: i64 = 48;

pub(super) trait Backdrop {
    /// Sets the windows to its cells from an aligned corner, in even and in odd generations.
    fn copy_to(&self, corner: Position, windows: &mut [Window; 2]);
}

pub(super) struct EmptySpace;

impl Backdrop for EmptySpace {
    fn copy_to(&self, _corner: Position, windows: &mut [Window; 2]) {
        *windows = [Window::EMPTY; 2];
    }
}

/// What came of some generations. Both lists are tidy.
#[derive(Default)]
pub(super) struct Trace {
    pub cells: Vec<Block>,
    /// The cells that differed before the last generation, and their neighbours. Two differences whose
    /// envelopes do not overlap have not affected each other.
    pub envelope: Vec<Block>,
    background: [Window; 2],
    difference: Window,
    seen: Window,
    was_in_pieces: bool,
}

impl Trace {
    /// Follows a tidy list from an even generation, for one to eight.
    pub fn follow(
        &mut self,
        cells: &[Block],
        generations: u32,
        backdrop: &impl Backdrop,
        kernel: &Kernel,
    ) {
        self.cells.clear();
        self.envelope.clear();
        self.was_in_pieces = false;
        let (Some(first), Some(last)) = (cells.first(), cells.last()) else { return };
        let columns = cells.iter().map(|block| block.corner.x);
        let (left, right) = columns.fold((i64::MAX, i64::MIN), |(a, b), x| (a.min(x), b.max(x)));
        let corner = Position { x: left - 8, y: first.corner.y - 8 };
        if (right - left).max(last.corner.y - first.corner.y) < CORE {
            self.step(cells.iter().copied(), corner, generations, backdrop, kernel);
            let rows = &self.seen.0;
            let columns = rows.iter().fold(0, |columns, row| columns | row);
            if rows[1] | rows[62] | columns & (1 << 1 | 1 << 62) == 0 {
                return self.take(corner, 0);
            }
        }
        self.follow_in_pieces(cells, corner, generations, backdrop, kernel);
    }

    /// Whether the cells fitted one window, and stayed more than 2 cells from the background.
    pub fn is_clear_of_the_background(&self) -> bool {
        let (seen, [even, odd]) = (&self.seen.0, &self.background);
        let touches = |y: usize| {
            let near = seen[y] | seen[y] << 1 | seen[y] >> 1 | seen[y] << 2 | seen[y] >> 2;
            (y - 2..=y + 2).any(|y| near & (even.0[y] | odd.0[y]) != 0)
        };
        !self.was_in_pieces && !(2..62).any(|y| seen[y] != 0 && touches(y))
    }

    /// By the cores of windows, on a lattice from `origin`.
    #[inline(never)]
    fn follow_in_pieces(
        &mut self,
        cells: &[Block],
        origin: Position,
        generations: u32,
        backdrop: &impl Backdrop,
        kernel: &Kernel,
    ) {
        self.was_in_pieces = true;
        let mut pieces = Vec::with_capacity(2 * cells.len());
        for &block in cells {
            let cores = |at: i64| (at - 8) / CORE..=(at + 8) / CORE;
            for y in cores(block.corner.y - origin.y) {
                for x in cores(block.corner.x - origin.x) {
                    pieces.push((origin.plus(CORE * x - 8, CORE * y - 8), block));
                }
            }
        }
        pieces.sort_unstable_by_key(|&(corner, _)| corner);
        for piece in pieces.chunk_by(|a, b| a.0 == b.0) {
            let (corner, blocks) = (piece[0].0, piece.iter().map(|&(_, block)| block));
            self.step(blocks, corner, generations, backdrop, kernel);
            self.take(corner, 1);
        }
        tidy(&mut self.cells);
        tidy(&mut self.envelope);
    }

    fn step(
        &mut self,
        blocks: impl Iterator<Item = Block>,
        corner: Position,
        generations: u32,
        backdrop: &impl Backdrop,
        kernel: &Kernel,
    ) {
        self.difference = Window::EMPTY;
        for block in blocks {
            let Position { x, y } = block.corner.moved(corner.negated());
            for (row, cells) in self.difference.0[y as usize..][..8].iter_mut().zip(block.rows()) {
                *row |= u64::from(cells) << x;
            }
        }
        backdrop.copy_to(corner, &mut self.background);
        kernel.step_difference(&mut self.difference, &self.background, &mut self.seen, generations);
    }

    /// Adds the window's cells and envelope to the lists, without a `margin` of blocks.
    fn take(&mut self, corner: Position, margin: usize) {
        let columns = u64::MAX >> (16 * margin) << (8 * margin);
        let (mut wide, mut envelope) = ([0; 66], [0; 64]);
        for y in 0..64 {
            let row = self.seen.0[y];
            wide[y + 1] = row | row << 1 | row >> 1;
        }
        for y in 0..64 {
            envelope[y] = wide[y] | wide[y + 1] | wide[y + 2];
        }
        let (envelope, cells) = (envelope.as_chunks().0, self.difference.0.as_chunks().0);
        for band in margin..8 - margin {
            let corner = corner.plus(0, 8 * band as i64);
            // A cell can differ only next to one that did before.
            if cut(corner, &envelope[band], columns, &mut self.envelope) {
                cut(corner, &cells[band], columns, &mut self.cells);
            }
        }
    }
}

/// Lists the blocks of eight rows that have cells in these columns, and says if there are any. For so few it
/// is quicker than [`Block::cut_band`].
#[inline(always)]
fn cut(corner: Position, rows: &[u64; 8], mut columns: u64, blocks: &mut Vec<Block>) -> bool {
    columns &= rows.iter().fold(0, |all, row| all | row);
    let has_any = columns != 0;
    while columns != 0 {
        let x = columns.trailing_zeros() & !7;
        columns &= !(0xFF << x);
        let bits = (0..8).fold(0, |bits, y| bits | (rows[y] >> x & 0xFF) << (8 * y));
        blocks.push(Block { corner: corner.plus(x.into(), 0), bits });
    }
    has_any
}
