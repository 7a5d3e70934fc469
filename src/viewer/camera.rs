//! Which cells the board shows, and how large.

use std::fmt;

use ratatui::layout::{Position, Size};

use crate::{
    IBig, Point, UBig,
    raster::{Region, Viewport},
    strings::MAX_DIGITS,
};

const LARGEST_CELL: u16 = 4;

/// Beyond any coordinate that a file may hold.
const HIGHEST_LEVEL: usize = 4 * MAX_DIGITS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    /// A cell is so many characters high and twice as many wide, which makes it square.
    Large(u16),
    /// Two cells to a character, one above the other.
    HalfBlocks,
    /// Two by four dots to a character, each 2^level cells wide.
    Braille { level: usize },
}

impl Zoom {
    pub const NORMAL: Self = Self::Large(1);

    pub fn closer(self) -> Self {
        match self {
            Self::Large(height) => Self::Large((2 * height).min(LARGEST_CELL)),
            Self::HalfBlocks => Self::NORMAL,
            Self::Braille { level: 0 } => Self::HalfBlocks,
            Self::Braille { level } => Self::Braille { level: level - 1 },
        }
    }

    pub fn further(self) -> Self {
        match self {
            Self::NORMAL => Self::HalfBlocks,
            Self::Large(height) => Self::Large(height / 2),
            Self::HalfBlocks => Self::Braille { level: 0 },
            Self::Braille { level } => Self::Braille { level: (level + 1).min(HIGHEST_LEVEL) },
        }
    }

    fn level(self) -> usize {
        if let Self::Braille { level } = self { level } else { 0 }
    }

    /// The characters of a *glyph*: the least that hold whole dots.
    pub fn glyph_size(self) -> Size {
        if let Self::Large(height) = self { Size::new(2 * height, height) } else { Size::new(1, 1) }
    }

    /// The dots of a glyph.
    pub fn glyph_dots(self) -> Size {
        match self {
            Self::Large(_) => Size::new(1, 1),
            Self::HalfBlocks => Size::new(1, 2),
            Self::Braille { .. } => Size::new(2, 4),
        }
    }

    /// So many glyphs across and down, in cells.
    fn cells_in(self, columns: impl Into<IBig>, rows: impl Into<IBig>) -> Point {
        let Size { width, height } = self.glyph_dots();
        Point::new((columns.into() * width) << self.level(), (rows.into() * height) << self.level())
    }

    /// The glyph that holds a cell, counted from the one at (0, 0).
    fn glyph_of(self, cell: &Point) -> Point {
        let Size { width, height } = self.glyph_dots();
        let glyph = |at: &IBig, dots: u16| at >> (self.level() + dots.ilog2() as usize);
        Point::new(glyph(&cell.x, width), glyph(&cell.y, height))
    }
}

impl fmt::Display for Zoom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Large(height) => write!(f, "zoom {height}:1"),
            Self::HalfBlocks => f.write_str("half blocks"),
            Self::Braille { level: 0 } => f.write_str("1 cell a dot"),
            Self::Braille { level: level @ ..10 } => write!(f, "{} cells a dot", 1 << level),
            Self::Braille { level } => write!(f, "2^{level} cells a dot"),
        }
    }
}

/// Glyphs have a corner at (0, 0), so that panning moves the picture and never changes it.
#[derive(Clone, Debug)]
pub struct Camera {
    pub centre: Point,
    pub zoom: Zoom,
    /// The board, in characters.
    pub size: Size,
}

impl Camera {
    /// The whole glyphs on the board.
    fn glyphs(&self) -> Size {
        let glyph = self.zoom.glyph_size();
        Size::new(self.size.width / glyph.width, self.size.height / glyph.height)
    }

    fn first_glyph(&self) -> Point {
        let (Point { x, y }, glyphs) = (self.zoom.glyph_of(&self.centre), self.glyphs());
        Point::new(x - glyphs.width / 2, y - glyphs.height / 2)
    }

    fn viewport_of(&self, glyphs: Size) -> Viewport {
        let (Point { x, y }, dots) = (self.first_glyph(), self.zoom.glyph_dots());
        Viewport {
            corner: self.zoom.cells_in(x, y),
            columns: usize::from(glyphs.width) * usize::from(dots.width),
            rows: usize::from(glyphs.height) * usize::from(dots.height),
            level: self.zoom.level(),
        }
    }

    /// With the glyphs that the board's edge cuts.
    pub fn viewport(&self) -> Viewport {
        let (Size { width, height }, glyph) = (self.size, self.zoom.glyph_size());
        self.viewport_of(Size::new(width.div_ceil(glyph.width), height.div_ceil(glyph.height)))
    }

    pub fn shows(&self, region: &Region) -> bool {
        self.viewport_of(self.glyphs()).region().holds(region)
    }

    /// The first cell of the glyph at a place on the board.
    pub fn cell_at(&self, place: Position) -> Point {
        let (Point { x, y }, glyph) = (self.first_glyph(), self.zoom.glyph_size());
        self.zoom.cells_in(x + place.x / glyph.width, y + place.y / glyph.height)
    }

    /// The column and row where a cell's glyph starts, on the board or off it.
    pub fn place_of(&self, cell: &Point) -> Point {
        let (at, first) = (self.zoom.glyph_of(cell), self.first_glyph());
        let glyph = self.zoom.glyph_size();
        Point::new((at.x - first.x) * glyph.width, (at.y - first.y) * glyph.height)
    }

    /// By so many eighths of the board, and at least a glyph.
    pub fn pan(&mut self, across: i32, down: i32) {
        let distance = |eighths: i32, glyphs: u16| eighths * i32::from(glyphs / 8).max(1);
        let glyphs = self.glyphs();
        let by = self.zoom.cells_in(distance(across, glyphs.width), distance(down, glyphs.height));
        self.centre = self.centre.moved(&by);
    }

    /// Moves so that a cell comes to a place on the board.
    pub fn put(&mut self, cell: &Point, place: Position) {
        self.centre = self.centre.moved(&cell.minus(&self.cell_at(place)));
    }

    /// Centres a region, and zooms out from `closest` until it shows whole.
    pub fn fit(&mut self, region: &Region, closest: Zoom) {
        (self.centre, self.zoom) = (region.centre(), closest);
        let longer = (&region.width).max(&region.height).max(&UBig::ONE).ilog(&2u8.into());
        // No board has 2^20 dots a side, and one that is too small for any region must not hold this up.
        if longer > 20 + closest.level() {
            self.zoom = Zoom::Braille { level: longer - 20 };
        }
        while !self.shows(region) && self.zoom.level() <= longer.min(HIGHEST_LEVEL - 1) {
            self.zoom = self.zoom.further();
        }
    }
}
