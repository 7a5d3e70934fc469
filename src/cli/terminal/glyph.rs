//! How the camera's pixels become characters. A character is 2 by 4 of them, as in braille.

use std::fmt;

use ratatui::layout::{Position, Size};

use crate::{
    Point,
    viewer::{BoardSize, Camera, Spot},
};

const CHARACTER: BoardSize = BoardSize { width: 2, height: 4 };

/// The fewest characters that hold whole dots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyph {
    /// A cell is so many characters high and twice as many wide, which makes it square.
    Large(u16),
    /// Two cells to a character, one above the other.
    HalfBlocks,
    /// Two by four dots to a character, each 2^level cells wide.
    Braille { level: usize },
}

impl Glyph {
    /// In characters.
    pub fn size(self) -> Size {
        if let Self::Large(height) = self { Size::new(2 * height, height) } else { Size::new(1, 1) }
    }

    pub fn dots(self) -> Size {
        match self {
            Self::Large(_) => Size::new(1, 1),
            Self::HalfBlocks => Size::new(1, 2),
            Self::Braille { .. } => Size::new(2, 4),
        }
    }

    pub fn is_large(self) -> bool {
        matches!(self, Self::Large(_))
    }
}

impl fmt::Display for Glyph {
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

pub fn in_pixels(Size { width, height }: Size) -> BoardSize {
    BoardSize {
        width: u32::from(width) * CHARACTER.width,
        height: u32::from(height) * CHARACTER.height,
    }
}

impl Camera {
    pub(super) fn glyph(&self) -> Glyph {
        match self.zoom().dot_size() as u16 {
            1 => Glyph::Braille { level: self.zoom().level() },
            2 => Glyph::HalfBlocks,
            pixels => Glyph::Large(pixels / 4),
        }
    }

    /// The board.
    pub(super) fn characters(&self) -> Size {
        Size::new(
            (self.size.width / CHARACTER.width) as u16,
            (self.size.height / CHARACTER.height) as u16,
        )
    }

    /// The corner of the glyph at a place on the board.
    pub(super) fn glyph_at(&self, place: Position) -> Spot {
        let (place, grain) = (in_pixels(Size::new(place.x, place.y)), self.grain());
        let first = |at: u32, grain: u32| f64::from(at - at % grain);
        Spot { x: first(place.width, grain.width), y: first(place.height, grain.height) }
    }

    /// The column and the row where a cell's glyph starts, on the board or off it.
    pub(super) fn place_of(&self, cell: &Point) -> [i32; 2] {
        let Spot { x, y } = self.spot_of(cell);
        [x / f64::from(CHARACTER.width), y / f64::from(CHARACTER.height)]
            .map(|at| at.floor() as i32)
    }

    /// By at least a glyph.
    pub(super) fn pan_by_eighths(&mut self, across: i32, down: i32) {
        let distance = |eighths: i32, side: u32, grain: u32| {
            f64::from(eighths) * f64::from((side / grain / 8).max(1) * grain)
        };
        let (size, grain) = (self.size, self.grain());
        self.pan(Spot {
            x: distance(across, size.width, grain.width),
            y: distance(down, size.height, grain.height),
        });
    }
}
