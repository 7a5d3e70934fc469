//! Twisted seams: those of a shifted torus, a Klein bottle, a cross-surface or a sphere.
//!
//! Tiles do not line up across them, so they are not linked. A tile at such a seam looks its halo up by position.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    tile::{Rows, TileId},
    tiling::{HALO, Shape, Tiling},
};
use crate::{
    base::{Area, COMPASS, GridCopy, Position, Surface, Symmetry},
    kernel::{Kernel, Window, column_mask},
};

/// The cells of a grid with such seams.
#[derive(Clone, Copy)]
pub(super) struct Seams<'a> {
    surface: Surface,
    tiling: &'a Tiling,
    ids: &'a FxHashMap<Position, TileId>,
    rows: &'a [Rows],
}

impl<'a> Seams<'a> {
    /// `None` if the grid has none.
    pub fn of(
        tiling: &'a Tiling,
        ids: &'a FxHashMap<Position, TileId>,
        rows: &'a [Rows],
    ) -> Option<Self> {
        tiling.twisted.map(|surface| Self { surface, tiling, ids, rows })
    }

    /// Adds what lies across the seams to a tile's window.
    #[inline(never)]
    pub fn add_halo(self, tile: Position, window: &mut Window) {
        let (reach, grid) = (self.tiling.reach(tile), self.surface.sides.area());
        self.surface.for_each_copy(reach, &mut |copy| {
            if !grid.contains(copy.area.min) {
                self.add(copy, reach.min, window);
            }
        });
    }

    /// Whether one step would change no cell, in a tile or in a missing one that sees it.
    pub fn is_stale(self, kernel: &Kernel) -> bool {
        let mut tiles = FxHashSet::default();
        for &tile in self.ids.keys() {
            self.surface.for_each_copy(self.tiling.area(tile).widened(1), &mut |copy| {
                tiles.extend(self.tiling.tiles_in(copy.source()));
            });
        }
        tiles.into_iter().all(|tile| {
            let (reach, mut now) = (self.tiling.reach(tile), Window::EMPTY);
            self.surface.for_each_copy(reach, &mut |copy| self.add(copy, reach.min, &mut now));
            let (mut next, Shape { across, down }) = (now, self.tiling.shape(tile));
            kernel.step(&mut next, 1, None);
            let columns = column_mask(across.with_margin(0));
            down.with_margin(0).all(|y| (now.0[y as usize] ^ next.0[y as usize]) & columns == 0)
        })
    }

    /// `corner` is the window's top left cell.
    fn add(self, copy: GridCopy, corner: Position, Window(window): &mut Window) {
        let (source, Symmetry { right, down }) = (copy.source(), copy.turn);
        let start = copy.area.min.moved(corner.negated());
        for tile in self.tiling.tiles_in(source) {
            let Some(&id) = self.ids.get(&tile) else { continue };
            // From here on, cells count as in the tile's rows.
            let area = self.tiling.area(tile);
            let origin = area.min.plus(-i64::from(HALO), 0).negated();
            let (Area { min, max }, first) =
                (source.overlap(area).moved(origin), copy.corner.moved(origin));
            let columns = column_mask(min.x as u32..max.x as u32 + 1);
            let rows = self.rows[id as usize].0[min.y as usize..=max.y as usize].iter();
            let rows = rows.map(|row| row & columns).zip(min.y - first.y..);
            if right.x == 0 {
                for (mut row, y) in rows {
                    while row != 0 {
                        let x = i64::from(row.trailing_zeros()) - first.x;
                        window[(start.y + x * down.x) as usize] |= 1 << (start.x + y * right.y);
                        row &= row - 1;
                    }
                }
            } else if right.x == 1 {
                let turn = (start.x - first.x).rem_euclid(64) as u32;
                rows.for_each(|(row, y)| {
                    window[(start.y + y * down.y) as usize] |= row.rotate_left(turn)
                });
            } else {
                let turn = (start.x + first.x + 1).rem_euclid(64) as u32;
                rows.for_each(|(row, y)| {
                    window[(start.y + y * down.y) as usize] |= row.reverse_bits().rotate_left(turn)
                });
            }
        }
    }
}

/// The part of a tile's halo that lies one way, in the order of the compass.
pub(super) fn halo_towards(Area { min, max }: Area, direction: usize) -> Area {
    let (step, halo) = (COMPASS[direction], i64::from(HALO));
    let span = |step: i64, first: i64, last: i64| match step {
        -1 => (first - halo, first - 1),
        0 => (first, last),
        _ => (last + 1, last + halo),
    };
    let ((left, right), (top, bottom)) = (span(step.x, min.x, max.x), span(step.y, min.y, max.y));
    Area { min: Position { x: left, y: top }, max: Position { x: right, y: bottom } }
}
