//! A tile among its neighbours, as a window for the kernel.

use super::{
    tile::{BANDS, Rows, Tile, TileId},
    tiling::{HALO, SIDE, Shape},
};
use crate::kernel::{Vector, Window, column_mask, prefetch};

/// The cells of a tile and of its eight neighbours, by rows of three.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    trios: [[&'a Rows; 3]; 3],
    shape: Shape,
}

impl<'a> Surroundings<'a> {
    #[inline(always)]
    pub fn of(id: TileId, tiles: &[Tile], rows: &'a [Rows]) -> Self {
        let Tile { neighbours: [nw, n, ne, w, e, sw, s, se], shape, .. } = tiles[id as usize];
        let trio = |ids: [TileId; 3]| {
            [&rows[ids[0] as usize], &rows[ids[1] as usize], &rows[ids[2] as usize]]
        };
        Self { trios: [trio([nw, n, ne]), trio([w, id, e]), trio([sw, s, se])], shape }
    }

    /// Asks for what [`Surroundings::gather_bands`] will read, and the tiles before have not.
    #[inline(always)]
    pub fn prefetch(self, first: usize, count: usize) {
        let [_, [_, own, east], [_, _, south_east]] = self.trios;
        for band in first.saturating_sub(1)..BANDS.min(first + count + 1) {
            prefetch(&own.bands()[band]);
            prefetch(&east.bands()[band]);
        }
        prefetch(&south_east.bands()[0]);
    }

    /// For a whole tile: `count` bands and one more at each end, from the top of the window.
    #[inline(always)]
    pub fn gather_bands<V: Vector>(
        self,
        token: V::Token,
        first: usize,
        count: usize,
        window: &mut Window,
    ) {
        let [north, middle, south] = self.trios;
        let (end, rows) = (8 * (first + count), SIDE as usize);
        let (above, rest) = window.0.split_at_mut(8);
        let (own, below) = rest.split_at_mut(8 * count);
        let (trio, top) = if first == 0 { (north, rows - 8) } else { (middle, 8 * first - 8) };
        join::<V>(token, trio, top, above);
        join::<V>(token, middle, 8 * first, own);
        let (trio, top) = if end == rows { (south, 0) } else { (middle, end) };
        join::<V>(token, trio, top, &mut below[..8]);
    }

    /// For a tile of any shape. Past the halo of a short one, the window holds anything.
    #[inline(always)]
    pub fn gather(self) -> Window {
        let (Shape { across, down }, [north, middle, south]) = (self.shape, self.trios);
        let (halo, height) = (HALO as usize, down.length() as usize);
        let (mut window, last_rows) =
            (Window::EMPTY, down.length_before().saturating_sub(HALO) as usize);
        let rows = &mut window.0;
        let parts = [
            (north, last_rows, 0..halo),
            (middle, 0, halo..halo + height),
            (south, 0, halo + height..2 * halo + height),
        ];
        for ([west, own, east], top, range) in parts {
            let sources = west.0[top..].iter().zip(&own.0[top..]).zip(&east.0[top..]);
            for (row, ((west, own), east)) in rows[range].iter_mut().zip(sources) {
                *row = own | west >> across.length_before() | east << across.length();
            }
        }
        if across.repeats_in_halo() {
            for period in [2, 4, 8].map(|copies| copies * across.length()) {
                rows.iter_mut().for_each(|row| *row |= *row << period | *row >> period);
            }
        }
        if down.repeats_in_halo() {
            (0..halo).rev().for_each(|row| rows[row] = rows[row + height]);
            (halo + height..2 * halo + height).for_each(|row| rows[row] = rows[row - height]);
        }
        window
    }
}

/// Rows of a whole tile, between the last columns of one neighbour and the first of the other.
#[inline(always)]
fn join<V: Vector>(token: V::Token, [west, own, east]: [&Rows; 3], top: usize, rows: &mut [u64]) {
    let (west, own, east) =
        (&west.0[top..][..rows.len()], &own.0[top..][..rows.len()], &east.0[top..][..rows.len()]);
    let sources = west
        .chunks_exact(V::LANES)
        .zip(own.chunks_exact(V::LANES))
        .zip(east.chunks_exact(V::LANES));
    for (rows, ((west, own), east)) in rows.chunks_exact_mut(V::LANES).zip(sources) {
        (V::load(token, own) | V::load(token, west) >> SIDE | V::load(token, east) << SIDE)
            .store(rows);
    }
}

/// The cells of a tile's window that are not behind a wall; `None` if that is all of them.
#[inline(always)]
pub(super) fn inside_walls(Shape { across, down }: Shape) -> Option<Window> {
    let (columns, rows) = (across.inside_walls(), down.inside_walls());
    (columns != (0..64) || rows != (0..64)).then(|| {
        let mut grid = Window::EMPTY;
        grid.0[rows.start as usize..rows.end as usize].fill(column_mask(columns));
        grid
    })
}
