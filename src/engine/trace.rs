//! Steps a list of blocks wherever it lies, as a difference from a background of period 2.

use super::blocks::tidy;
use crate::{
    base::Position,
    kernel::{Kernel, LEG, Window},
    quadtree::Block,
};

/// A trace has up to so many *legs* of eight generations, each with its own envelope. With one for the whole,
/// ships that follow each other closely would seem to touch.
pub(super) const LEGS: usize = 2;

pub(super) const LONGEST_TRACE: u32 = LEGS as u32 * LEG;

/// The side of a window without its outer blocks, which a leg may spoil.
const CORE: i64 = 48;

/// A bit for each block of a window.
const ALL_BLOCKS: u64 = u64::MAX;
const CORE_BLOCKS: u64 = 0x007E_7E7E_7E7E_7E00;

pub(super) trait BackgroundSource {
    /// Sets the windows to its cells from an aligned corner, in even and in odd generations.
    fn copy_to(&self, corner: Position, windows: &mut [Window; 2]);
}

pub(super) struct EmptySpace;

impl BackgroundSource for EmptySpace {
    fn copy_to(&self, _corner: Position, windows: &mut [Window; 2]) {
        *windows = [Window::EMPTY; 2];
    }
}

/// What came of some generations. The lists are tidy.
#[derive(Default)]
pub(super) struct Trace {
    pub cells: Vec<Block>,
    /// For each leg: the cells that differed before its last generation, and their neighbours. Two differences
    /// whose envelopes do not overlap have not affected each other.
    pub envelopes: [Vec<Block>; LEGS],
    windows: TraceWindows,
    was_in_pieces: bool,
}

#[derive(Default)]
struct TraceWindows {
    background: [Window; 2],
    difference: Window,
    envelopes: [Window; LEGS],
}

impl Trace {
    /// Follows a tidy list from an even generation, for at least one more.
    pub fn follow(
        &mut self,
        cells: &[Block],
        generations: u32,
        background: &impl BackgroundSource,
        kernel: &Kernel,
    ) {
        self.cells.clear();
        self.envelopes.iter_mut().for_each(Vec::clear);
        self.was_in_pieces = false;
        let (Some(first), Some(last)) = (cells.first(), cells.last()) else { return };
        let columns = cells.iter().map(|block| block.corner.x);
        let (left, right) = columns.fold((i64::MAX, i64::MIN), |(a, b), x| (a.min(x), b.max(x)));
        let (corner, legs) =
            (Position { x: left, y: first.corner.y }, generations.div_ceil(LEG) as usize);
        let (across, down) = (right - left, last.corner.y - first.corner.y);
        if across.max(down) < CORE {
            let margin = |span: i64| (56 - span) / 16 * 8;
            let (corner, windows) =
                (corner.plus(-margin(across), -margin(down)), &mut self.windows);
            windows.step(cells.iter().copied(), corner, generations, background, kernel);
            if !windows.envelopes[..legs].iter().any(touches_the_rim) {
                for (blocks, window) in self.envelopes.iter_mut().zip(&windows.envelopes[..legs]) {
                    cut(corner, window, ALL_BLOCKS, blocks);
                }
                return cut(corner, &windows.difference, ALL_BLOCKS, &mut self.cells);
            }
        }
        self.was_in_pieces = true;
        self.cells.extend_from_slice(cells);
        for (leg, done) in (0..generations).step_by(LEG as usize).enumerate() {
            self.follow_in_pieces(leg, (generations - done).min(LEG), background, kernel);
        }
    }

    /// Whether the cells fitted one window, and stayed more than 2 cells from the background through all
    /// the legs.
    pub fn is_clear_of_the_background(&self) -> bool {
        let TraceWindows { background: [even, odd], envelopes: [first, second], .. } =
            &self.windows;
        let mut touched = 0;
        for y in 1..63 {
            let (envelope, live) = (first.0[y] | second.0[y], |y: usize| even.0[y] | odd.0[y]);
            touched |=
                (envelope | envelope << 1 | envelope >> 1) & (live(y - 1) | live(y) | live(y + 1));
        }
        !self.was_in_pieces && touched == 0
    }

    /// Takes the cells through one leg, by the cores of windows that lie side by side.
    #[inline(never)]
    fn follow_in_pieces(
        &mut self,
        leg: usize,
        generations: u32,
        background: &impl BackgroundSource,
        kernel: &Kernel,
    ) {
        let Some(first) = self.cells.iter().map(|block| block.corner).reduce(Position::top_left)
        else {
            return;
        };
        let (origin, mut pieces) = (first.plus(-8, -8), Vec::with_capacity(2 * self.cells.len()));
        for block in self.cells.drain(..) {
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
            self.windows.step(blocks, corner, generations, background, kernel);
            cut(corner, &self.windows.envelopes[0], CORE_BLOCKS, &mut self.envelopes[leg]);
            cut(corner, &self.windows.difference, CORE_BLOCKS, &mut self.cells);
        }
        tidy(&mut self.cells);
        tidy(&mut self.envelopes[leg]);
    }
}

impl TraceWindows {
    #[inline]
    fn step(
        &mut self,
        blocks: impl Iterator<Item = Block>,
        corner: Position,
        generations: u32,
        background: &impl BackgroundSource,
        kernel: &Kernel,
    ) {
        self.difference = Window::EMPTY;
        for block in blocks {
            let Position { x, y } = block.corner.moved(corner.negated());
            for (row, cells) in self.difference.0[y as usize..][..8].iter_mut().zip(block.rows()) {
                *row |= u64::from(cells) << x;
            }
        }
        background.copy_to(corner, &mut self.background);
        let envelopes = &mut self.envelopes[..generations.div_ceil(LEG) as usize];
        kernel.step_difference(&mut self.difference, &self.background, envelopes, generations);
    }
}

fn touches_the_rim(Window(rows): &Window) -> bool {
    rows[0] | rows[63] | rows.iter().fold(0, |columns, row| columns | row) & (1 | 1 << 63) != 0
}

/// Lists the `wanted` blocks of a window that have cells. For so few it is quicker than
/// [`Block::cut_band`].
#[inline]
fn cut(corner: Position, window: &Window, wanted: u64, blocks: &mut Vec<Block>) {
    let (bands, mut occupied) = (window.0.as_chunks::<8>().0, 0);
    for (band, rows) in bands.iter().enumerate() {
        occupied |= nonzero_bytes(rows.iter().fold(0, |columns, row| columns | row)) << (8 * band);
    }
    occupied &= wanted;
    while occupied != 0 {
        let (x, band) = (occupied.trailing_zeros() % 8 * 8, occupied.trailing_zeros() as usize / 8);
        occupied &= occupied - 1;
        let bits = (0..8).fold(0, |bits, y| bits | (bands[band][y] >> x & 0xFF) << (8 * y));
        blocks.push(Block { corner: corner.plus(x.into(), 8 * band as i64), bits });
    }
}

/// Bit `i` says whether byte `i` is not 0.
#[inline]
fn nonzero_bytes(word: u64) -> u64 {
    const LOW: u64 = 0x7F7F_7F7F_7F7F_7F7F;
    let tops = (((word & LOW) + LOW) | word) & !LOW;
    tops.wrapping_mul(0x0002_0408_1020_4081) >> 56
}
