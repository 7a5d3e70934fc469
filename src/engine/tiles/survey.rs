//! Questions about all the tiles. As jobs, they may use the CPU's vectors and its bit count.

use super::{
    halo::{Surroundings, inside_walls},
    store::TileStore,
    tile::TileId,
};
use crate::kernel::{Job, Kernel, Vector, column_mask};

/// Whether one step would change any cell.
pub(super) struct AnyChange<'a> {
    pub store: &'a TileStore,
    pub kernel: &'a Kernel,
}

impl Job for AnyChange<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector, W: Vector<Token = V::Token>>(self, _token: V::Token) -> bool {
        let TileStore { tiles, rows, .. } = self.store;
        for (id, tile) in tiles.iter().enumerate().filter(|(_, tile)| tile.exists) {
            let now = Surroundings::of(id as TileId, tiles, rows).gather();
            let mut next = now;
            self.kernel.step(&mut next, 1, inside_walls(tile.shape).as_ref());
            // The margin finds births in missing tiles.
            let rows =
                tile.shape.down.with_margin(1).map(|y| now.0[y as usize] ^ next.0[y as usize]);
            if rows.fold(0, |columns, row| columns | row)
                & column_mask(tile.shape.across.with_margin(1))
                != 0
            {
                return true;
            }
        }
        false
    }
}

pub(super) struct Population<'a>(pub &'a TileStore);

impl Job for Population<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector, W: Vector<Token = V::Token>>(self, _token: V::Token) -> u64 {
        let mut population = 0;
        for (_, rows) in self.0.all() {
            for row in &rows.0 {
                population += u64::from(row.count_ones());
            }
        }
        population
    }
}
