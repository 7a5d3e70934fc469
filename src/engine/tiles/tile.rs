//! A tile, and what names one.

use super::tiling::Shape;
use crate::base::Position;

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
