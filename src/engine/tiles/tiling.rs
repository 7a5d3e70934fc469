//! How a grid is cut into tiles.
//!
//! On the plane every tile is whole. On a finite grid the last tile of each row and column is cut
//! short. If that would leave it narrower than a halo, the one before it gives up a halo's width,
//! so that a halo always comes from the next tile alone.

use std::ops::Range;

use crate::{
    base::{Area, COMPASS, Joining, Position, Sides, Size, Surface, Topology},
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
    /// The grid of tiles. It has walls where the cells have twisted seams, since tiles do not line up there.
    topology: Topology,
    /// The grid of cells, if its seams are twisted.
    pub twisted: Option<Surface>,
}

impl Tiling {
    pub fn new(cells: Topology) -> Self {
        let Some(surface @ Surface { sides, joining }) = cells.surface() else {
            return Self::default();
        };
        let (edge, joining) = match joining {
            _ if surface.is_twisted() => (GridEdge::Twisted, Joining::Walls),
            Joining::Walls => (GridEdge::Wall, joining),
            _ => (GridEdge::Open, joining),
        };
        let axis = |side: Option<u64>| {
            side.map_or(GridAxis::Endless, |side| GridAxis::Finite { side: side as i64, edge })
        };
        let count = |side: Option<u64>| side.map(|side| side.div_ceil(SIDE.into()));
        let tiles = Sides { width: count(sides.width), height: count(sides.height) };
        Self {
            across: axis(sides.width),
            down: axis(sides.height),
            topology: Topology::of(Surface { sides: tiles, joining }),
            twisted: cells.twisted(),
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

    /// The cells of a tile and its halo.
    pub fn reach(self, tile: Position) -> Area {
        self.area(tile).widened(HALO.into())
    }

    /// The tiles that overlap some cells of the grid.
    pub fn tiles_in(self, cells: Area) -> impl Iterator<Item = Position> {
        let (first, last) = (self.tile_of(cells.min), self.tile_of(cells.max));
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Position { x, y }))
    }

    pub fn shape(self, tile: Position) -> Shape {
        Shape { across: self.across.span(tile.x), down: self.down.span(tile.y) }
    }
}

/// What lies beside a tile.
#[derive(Clone, Copy, PartialEq, Eq)]
enum GridEdge {
    /// Another tile, perhaps across a plain seam.
    Open,
    Wall,
    Twisted,
}

#[derive(Clone, Copy, Default)]
enum GridAxis {
    #[default]
    Endless,
    Finite {
        side: i64,
        edge: GridEdge,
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
        let Self::Finite { side, edge } = self else { return TileSpan::WHOLE };
        let length = |tile| (self.start(tile + 1) - self.start(tile)) as u8;
        let last = (side - 1) / i64::from(SIDE);
        TileSpan {
            length: length(tile),
            length_before: length(if tile == 0 { last } else { tile - 1 }),
            before: if tile == 0 { edge } else { GridEdge::Open },
            after: if tile == last { edge } else { GridEdge::Open },
        }
    }
}

/// A tile's place along one axis. Its ranges count from the edge of the window.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TileSpan {
    length: u8,
    length_before: u8,
    before: GridEdge,
    after: GridEdge,
}

impl TileSpan {
    const WHOLE: Self = Self {
        length: SIDE as u8,
        length_before: SIDE as u8,
        before: GridEdge::Open,
        after: GridEdge::Open,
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
        self.length() < HALO && self.before == GridEdge::Open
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
        (if self.before == GridEdge::Wall { tile.start } else { 0 })
            ..if self.after == GridEdge::Wall { tile.end } else { 64 }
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
