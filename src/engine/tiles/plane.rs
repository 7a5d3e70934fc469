//! Looking at and changing single cells, between passes.

use itertools::iproduct;

use super::{
    engine::Tiles,
    halo::Surroundings,
    tile::{BANDS, Rows, Sighting},
    tiling::{HALO, SIDE, Tiling},
};
use crate::{
    base::{Area, Position, Topology},
    kernel::{Window, column_mask},
    quadtree::Block,
};

/// A tile and its halo.
pub(crate) struct TileView {
    /// The window's top left cell.
    pub corner: Position,
    pub window: Window,
    /// In the window: a live cell of the tile that was dead before the last pass.
    pub newborn: Position,
}

impl Tiles {
    /// Where the tiles of a grid with edges are whole, and lie as on the plane.
    pub fn whole_area(topology: Topology) -> Option<Area> {
        let (area, short) = (topology.surface()?.sides.area(), 1 - i64::from(2 * SIDE));
        Some(Area { max: area.max.plus(short, short), ..area })
    }

    /// As on the plane.
    pub fn area_of(tile: Position) -> Area {
        Tiling::new(Topology::Plane).area(tile)
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.store.all().map(|(tile, _)| tile.position)
    }

    pub fn has(&self, tile: Position) -> bool {
        self.store.find(tile).is_some()
    }

    /// Takes one off the list of the tiles made since the last pass began.
    pub fn next_made(&mut self) -> Option<Position> {
        self.store.made.pop()
    }

    /// On a finite grid, the area is within the [whole](Tiles::whole_area) one.
    pub fn is_empty_in(&self, area: Area) -> bool {
        let tile_of = |at: i64| at.div_euclid(SIDE.into());
        let (across, last) = (tile_of(area.min.x)..=tile_of(area.max.x), i64::from(SIDE - 1));
        (tile_of(area.min.y)..=tile_of(area.max.y)).all(|y| {
            across.clone().all(|x| {
                let Some(id) = self.store.find(Position { x, y }) else { return true };
                let Area { min, max } = area.moved(Self::area_of(Position { x, y }).min.negated());
                let rows = &self.store.rows[id as usize].0
                    [min.y.max(0) as usize..=max.y.min(last) as usize];
                let columns = HALO + min.x.max(0) as u32..HALO + max.x.min(last) as u32 + 1;
                rows.iter().fold(0, |columns, row| columns | row) & column_mask(columns) == 0
            })
        })
    }

    /// Adds the cells in such an area to a list, and gives the number of tiles that it looked for.
    pub fn list(&self, area: Area, blocks: &mut Vec<Block>) -> usize {
        let tiles =
            |first: i64, last: i64| first.div_euclid(SIDE.into())..last.div_euclid(SIDE.into()) + 1;
        let places = iproduct!(tiles(area.min.y, area.max.y), tiles(area.min.x, area.max.x));
        let list = |(y, x)| {
            let Some(id) = self.store.find(Position { x, y }) else { return };
            let (rows, corner) =
                (&self.store.rows[id as usize], Self::area_of(Position { x, y }).min);
            let band_of = |y: i64| ((y - corner.y) >> 3).clamp(0, BANDS as i64 - 1) as usize;
            for band in band_of(area.min.y)..=band_of(area.max.y) {
                for block in rows.blocks(corner, band) {
                    let is_within =
                        area.contains(block.corner) && area.contains(block.corner.plus(7, 7));
                    let block = if is_within { block } else { block.clipped(area) };
                    if block.bits != 0 {
                        blocks.push(block);
                    }
                }
            }
        };
        places.map(list).count()
    }

    /// The cells from a corner on, if they are in such an area.
    pub fn window_at(&self, corner: Position) -> Window {
        let (mut window, side) = (Window::EMPTY, i64::from(SIDE));
        let tiles = |first: i64| first.div_euclid(side)..=(first + 63).div_euclid(side);
        for (y, x) in iproduct!(tiles(corner.y), tiles(corner.x)) {
            let Some(id) = self.store.find(Position { x, y }) else { continue };
            let Position { x, y } = Self::area_of(Position { x, y }).min.moved(corner.negated());
            let rows = self.store.rows[id as usize].0[(-y).max(0) as usize..].iter();
            for (row, cells) in window.0[y.max(0) as usize..].iter_mut().zip(rows) {
                *row |= cells >> HALO >> (-x).max(0) << x.max(0);
            }
        }
        window
    }

    /// Turns these cells over, and wakes the bands that see them.
    pub fn flip(&mut self, block: Block) {
        for block in block.aligned() {
            let (id, changed) = self.store.flip(block);
            self.store.wake_around(id, changed);
        }
    }

    /// `None` if it has no newborn cell.
    pub fn view(&self, Sighting(id): Sighting) -> Option<TileView> {
        let (store, halo) = (&self.store, i64::from(HALO));
        let rows = store.rows[id as usize].0.iter().zip(&store.other_rows[id as usize].0);
        let (newborn, y) =
            rows.map(|(now, before)| now & !before).zip(halo..).find(|row| row.0 != 0)?;
        Some(TileView {
            corner: Self::area_of(store.tiles[id as usize].position).min.plus(-halo, -halo),
            window: Surroundings::of(id, &store.tiles, &store.rows).gather(),
            newborn: Position { x: newborn.trailing_zeros().into(), y },
        })
    }

    /// What these cells would add to [`Tiles::digest`].
    pub fn digest_of(&self, block: Block) -> u64 {
        let digests = block.aligned().map(|block| {
            let (tile, mut rows) = (self.store.tiling.tile_of(block.corner), Rows::EMPTY);
            rows.flip(block.moved(Self::area_of(tile).min.negated()));
            rows.digest(tile)
        });
        digests.fold(0, u64::wrapping_add)
    }
}
