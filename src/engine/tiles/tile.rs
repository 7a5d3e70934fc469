//! One tile: its place, its neighbours and its cells.

use super::tiling::{HALO, SIDE, Shape};
use crate::{
    base::{Footprint, Position},
    quadtree::Block,
};

pub(super) type TileId = u32;

/// Stands for every missing tile. It stays empty, so reading a halo needs no test.
pub(super) const MISSING: TileId = 0;

pub(super) struct Tile {
    /// In the order of the compass.
    pub neighbours: [TileId; 8],
    pub position: Position,
    pub shape: Shape,
    pub exists: bool,
}

/// A tile that may hold a ship. It holds until the next pass.
#[derive(Clone, Copy)]
pub(crate) struct Sighting(pub(super) TileId);

/// A tile is stepped, and sleeps, in bands of eight rows.
pub(super) const BANDS: usize = SIDE as usize / 8;

/// A tile's cells where the window has them: bits 8 to 55 of each row. The other bits are 0.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Rows(pub [u64; SIDE as usize]);

impl Rows {
    pub const EMPTY: Self = Self([0; SIDE as usize]);

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |columns, row| columns | row) == 0
    }

    #[inline(always)]
    pub fn population(&self) -> u32 {
        let mut population = 0;
        for row in &self.0 {
            population += row.count_ones();
        }
        population
    }

    #[inline(always)]
    pub fn bands(&self) -> &[[u64; 8]] {
        self.0.as_chunks().0
    }

    pub fn footprint(&self, corner: Position) -> Footprint {
        let footprint = Footprint::of_rows(corner, &self.0);
        Footprint { columns: footprint.columns >> HALO, ..footprint }
    }

    /// The blocks with cells in one band.
    pub fn blocks(&self, corner: Position, band: usize) -> impl Iterator<Item = Block> {
        let start = Position { x: corner.x - i64::from(HALO), y: corner.y + 8 * band as i64 };
        let rows = Some(&self.bands()[band]).filter(|rows| **rows != [0; 8]);
        rows.into_iter().flat_map(move |rows| Block::cut_band(start, rows))
    }

    /// Adds the cells of a band, which are given as the eight blocks across its window.
    #[inline]
    pub fn paint(&mut self, band: usize, blocks: [u64; 8]) {
        for (row, cells) in self.0[8 * band..][..8].iter_mut().zip(Block::transpose(blocks)) {
            *row |= cells;
        }
    }

    /// Turns over the cells of an aligned block, whose corner counts from the tile's.
    pub fn flip(&mut self, block: Block) {
        for (row, cells) in self.0[block.corner.y as usize..].iter_mut().zip(block.rows()) {
            *row ^= u64::from(cells) << (block.corner.x + i64::from(HALO));
        }
    }

    /// A hash that adds up: that of two sets of cells with none in common is the sum of theirs.
    pub fn digest(&self, tile: Position) -> u64 {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        const WEIGHTS: [u64; SIDE as usize] = {
            let (mut weights, mut y) = ([ODD; SIDE as usize], 1);
            while y < weights.len() {
                (weights[y], y) = (weights[y - 1].wrapping_mul(ODD), y + 1);
            }
            weights
        };
        let terms =
            self.0.iter().zip(WEIGHTS).map(|(row, weight)| (row >> HALO).wrapping_mul(weight));
        let sum = terms.fold(0, u64::wrapping_add);
        let place = (tile.x as u64).wrapping_mul(ODD).rotate_left(29) ^ tile.y as u64;
        sum.wrapping_mul(place.wrapping_mul(ODD).rotate_left(29).wrapping_mul(ODD) | 1)
    }
}
