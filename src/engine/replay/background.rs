//! The quiet cells, in chunks of 64×64, and the obstacles that they and the signals make.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::{
    base::Position,
    engine::{
        moments::Moments,
        ships::{Flights, ObstacleId},
        stepping::reach_of,
        trace::BackgroundSource,
    },
    kernel::Window,
    quadtree::Block,
};

pub(super) const CHUNK_SIDE: i64 = 64;
pub(super) const OBSTACLE_SIDE: i64 = 128;

const BYTES_PER_CHUNK: u64 = size_of::<[Window; 2]>() as u64 + 128;
const BYTES_PER_OBSTACLE: u64 = 48;

/// The corner of the square with such a side, a power of two, that a cell is in.
#[inline]
pub(super) fn corner_of(cell: Position, side: i64) -> Position {
    Position { x: cell.x & -side, y: cell.y & -side }
}

/// Left alone, it is the same after two generations.
#[derive(Default)]
pub(super) struct ReplayBackground {
    /// By their corners, in even and in odd generations.
    chunks: FxHashMap<Position, Box<[Window; 2]>>,
    /// In even and in odd generations.
    pub moments: [Moments; 2],
}

impl ReplayBackground {
    pub fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    pub fn bytes(&self) -> u64 {
        self.chunks.len() as u64 * BYTES_PER_CHUNK
    }

    /// The cells of an aligned block.
    pub fn bits_at(&self, corner: Position, phase: usize) -> u64 {
        let Some(chunk) = self.chunks.get(&corner_of(corner, CHUNK_SIDE)) else { return 0 };
        let rows = chunk[phase].0[(corner.y & (CHUNK_SIDE - 1)) as usize..][..8].iter().rev();
        rows.fold(0, |bits, row| bits << 8 | row >> (corner.x & (CHUNK_SIDE - 1)) & 0xFF)
    }

    /// What turning over the cells of an aligned block would add to the moments.
    pub fn moments_of_flip(&self, block: Block, phase: usize) -> Moments {
        let live = self.bits_at(block.corner, phase);
        let of = |bits| Moments::of_block(Block { bits, ..block });
        of(block.bits & !live) - of(block.bits & live)
    }

    /// Turns over the cells of an aligned block.
    pub fn flip(&mut self, block: Block, phase: usize) {
        self.moments[phase] = self.moments[phase] + self.moments_of_flip(block, phase);
        let corner = corner_of(block.corner, CHUNK_SIDE);
        let Position { x, y } = block.corner.moved(corner.negated());
        let rows = &mut self.chunks.entry(corner).or_default()[phase].0[y as usize..];
        rows.iter_mut().zip(block.rows()).for_each(|(row, cells)| *row ^= u64::from(cells) << x);
    }

    /// In no order.
    pub fn blocks(&self, phase: usize) -> impl Iterator<Item = Block> {
        self.chunks.iter().flat_map(move |(corner, chunk)| {
            let bands =
                chunk[phase].0.as_chunks().0.iter().zip(0..).filter(|(rows, _)| **rows != [0; 8]);
            bands.flat_map(|(rows, band)| Block::cut_band(corner.plus(0, 8 * band), rows))
        })
    }

    /// Frees the chunks that have become empty, and gives the corners of the rest.
    pub fn prune(&mut self) -> impl Iterator<Item = Position> {
        self.chunks.retain(|_, chunk| chunk.iter().any(|phase| phase.0 != [0; 64]));
        self.chunks.keys().copied()
    }
}

impl BackgroundSource for ReplayBackground {
    fn copy_to(&self, corner: Position, windows: &mut [Window; 2]) {
        static EMPTY: [Window; 2] = [Window::EMPTY; 2];
        let first = corner_of(corner, CHUNK_SIDE);
        let (x, y) = ((corner.x - first.x) as u32, (corner.y - first.y) as usize);
        let chunk = |x, y| self.chunks.get(&first.plus(x, y)).map_or(&EMPTY, |chunk| &**chunk);
        for (down, from, to) in [(0, y..64, 0), (CHUNK_SIDE, 0..y, 64 - y)] {
            let (west, east) = (chunk(0, down), chunk(CHUNK_SIDE, down));
            for phase in 0..2 {
                let sources = west[phase].0[from.clone()].iter().zip(&east[phase].0[from.clone()]);
                for (row, (west, east)) in windows[phase].0[to..].iter_mut().zip(sources) {
                    *row = west >> x | east << 1 << (63 - x);
                }
            }
        }
    }
}

/// They cover the background, and the envelope of every signal that is not in flight.
#[derive(Default)]
pub(super) struct Obstacles {
    /// By their corners.
    squares: FxHashMap<Position, ObstacleId>,
    pub reach: i64,
}

impl Obstacles {
    pub fn bytes(&self) -> u64 {
        self.squares.len() as u64 * BYTES_PER_OBSTACLE
    }

    pub fn covers(&self, cell: Position) -> bool {
        self.squares.contains_key(&corner_of(cell, OBSTACLE_SIDE))
    }

    /// The blocks are aligned.
    pub fn cover_all(&mut self, blocks: &[Block], flights: &mut Flights, now: i64) {
        for corner in blocks.iter().map(|block| corner_of(block.corner, OBSTACLE_SIDE)).dedup() {
            self.squares.entry(corner).or_insert_with(|| {
                self.reach = self.reach.max(reach_of(corner));
                flights.add_obstacle(corner, now)
            });
        }
    }

    /// Keeps only those that cover one of these cells.
    pub fn keep(&mut self, cells: impl Iterator<Item = Position>, flights: &mut Flights) {
        let kept =
            cells.filter_map(|cell| self.squares.remove_entry(&corner_of(cell, OBSTACLE_SIDE)));
        let kept = kept.collect();
        let dropped = std::mem::replace(&mut self.squares, kept);
        dropped.into_values().for_each(|obstacle| flights.remove_obstacle(obstacle));
    }
}
