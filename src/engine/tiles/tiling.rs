//! How a grid is cut into tiles.
//!
//! On the plane every tile is whole. On a finite grid the last tile of each row and column is cut
//! short. If that would leave it narrower than a halo, the one before it gives up a halo's width,
//! so that a halo always comes from the next tile alone.

use std::ops::Range;

use crate::{
    base::{Area, COMPASS, Position, Size, Topology},
    engine::stepping::LONGEST_PASS,
};

/// The width of the halo, and so the most generations in a pass.
pub(super) const HALO: u32 = LONGEST_PASS as u32;
/// The width and height of a whole tile.
pub(super) const SIDE: u32 = 64 - 2 * HALO;

#[derive(Clone, Copy, Default)]
pub(super) struct Tiling {
    across: GridAxis,
    down: GridAxis,
    /// The grid of tiles.
    topology: Topology,
}

impl Tiling {
    pub fn new(cells: Topology) -> Self {
        let axis = |side: u64| GridAxis::Finite { side: side as i64, wraps: cells.wraps() };
        let count = |size: Size| {
            Size::new(size.width().div_ceil(SIDE.into()), size.height().div_ceil(SIDE.into()))
                .expect("a grid has at least one tile, and no more tiles than cells")
        };
        Self {
            across: cells.size().map_or(GridAxis::Endless, |size| axis(size.width())),
            down: cells.size().map_or(GridAxis::Endless, |size| axis(size.height())),
            topology: match cells {
                Topology::Plane => Topology::Plane,
                Topology::Torus(size) => Topology::Torus(count(size)),
                Topology::Bounded(size) => Topology::Bounded(count(size)),
            },
        }
    }

    pub fn tile_count(self) -> u128 {
        self.topology.size().map_or(u128::MAX, Size::area)
    }

    /// Every tile of a finite grid.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        self.topology.size().into_iter().flat_map(|size| {
            let row = move |y| (0..size.width() as i64).map(move |x| Position { x, y });
            (0..size.height() as i64).flat_map(row)
        })
    }

    pub fn neighbour(self, tile: Position, direction: usize) -> Option<Position> {
        self.topology.neighbour(tile, COMPASS[direction])
    }

    pub fn tile_of(self, cell: Position) -> Position {
        Position { x: self.across.tile_of(cell.x), y: self.down.tile_of(cell.y) }
    }

    pub fn corner(self, tile: Position) -> Position {
        Position { x: self.across.start(tile.x), y: self.down.start(tile.y) }
    }

    pub fn area(self, tile: Position) -> Area {
        Area { min: self.corner(tile), max: self.corner(tile.plus(1, 1)).plus(-1, -1) }
    }

    pub fn shape(self, tile: Position) -> Shape {
        Shape { across: self.across.span(tile.x), down: self.down.span(tile.y) }
    }
}

#[derive(Clone, Copy, Default)]
enum GridAxis {
    #[default]
    Endless,
    Finite {
        side: i64,
        wraps: bool,
    },
}

impl GridAxis {
    /// The first cell of a tile. One past the last tile, it is the grid's side.
    fn start(self, tile: i64) -> i64 {
        let start = tile * i64::from(SIDE);
        match self {
            Self::Finite { side, .. } if start >= side => side,
            Self::Finite { side, .. } if tile > 0 && side - start < HALO.into() => {
                start - i64::from(HALO)
            }
            _ => start,
        }
    }

    fn tile_of(self, cell: i64) -> i64 {
        let tile = cell.div_euclid(SIDE.into());
        tile + i64::from(cell >= self.start(tile + 1))
    }

    fn span(self, tile: i64) -> TileSpan {
        let Self::Finite { side, wraps } = self else { return TileSpan::WHOLE };
        let length = |tile| (self.start(tile + 1) - self.start(tile)) as u8;
        let last = (side - 1) / i64::from(SIDE);
        TileSpan {
            length: length(tile),
            length_before: length(if tile == 0 { last } else { tile - 1 }),
            wall_before: !wraps && tile == 0,
            wall_after: !wraps && tile == last,
        }
    }
}

/// A tile's place along one axis. Its ranges count from the edge of the window.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TileSpan {
    length: u8,
    length_before: u8,
    wall_before: bool,
    wall_after: bool,
}

impl TileSpan {
    const WHOLE: Self = Self {
        length: SIDE as u8,
        length_before: SIDE as u8,
        wall_before: false,
        wall_after: false,
    };

    #[inline(always)]
    pub fn length(self) -> u32 {
        self.length.into()
    }

    /// The length of the tile to the west, or to the north.
    #[inline(always)]
    pub fn length_before(self) -> u32 {
        self.length_before.into()
    }

    /// Whether this is a torus so small that the tile fills its own halo more than once.
    #[inline(always)]
    pub fn repeats_in_halo(self) -> bool {
        self.length() < HALO && !self.wall_before
    }

    /// The tile and `margin` cells on each side.
    #[inline(always)]
    pub fn with_margin(self, margin: u32) -> Range<u32> {
        HALO - margin..HALO + self.length() + margin
    }

    /// The cells that are not behind a wall.
    #[inline(always)]
    pub fn inside_walls(self) -> Range<u32> {
        let tile = self.with_margin(0);
        (if self.wall_before { tile.start } else { 0 })..if self.wall_after { tile.end } else { 64 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Shape {
    pub across: TileSpan,
    pub down: TileSpan,
}

impl Shape {
    pub const WHOLE: Self = Self { across: TileSpan::WHOLE, down: TileSpan::WHOLE };
}
