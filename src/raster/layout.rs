//! How many dots and pixels a region takes, and when that is too many.

use dashu_int::ops::BitTest;

use super::{dots::Viewport, region::Region};
use crate::{
    base::{Point, UBig},
    error::{Error, ErrorKind, Result},
    strings::brief,
};

/// Pixels in a picture, or characters in a text frame.
const MOST_AREA: u64 = 100_000_000;

/// GIF's limit, and that of most programs that show a PNG.
const MOST_SIDE: u32 = 65_535;

/// A file of about 100 MB.
pub(crate) const MOST_RECTANGLES: usize = 2_000_000;

/// A small pattern is not blown up past this.
const LARGEST_CHOSEN_CELL: usize = 20;

/// Smaller cells would be mostly border.
const SMALLEST_BORDERED_CELL: usize = 8;

/// How large a picture is to be.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Sizing {
    /// So many pixels a cell.
    Cell(u32),
    /// At most so many pixels a side.
    Fit(u32),
}

/// The limit that a frame would break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLarge {
    #[error("a text frame is limited to {} million characters", MOST_AREA / 1_000_000)]
    Text,
    #[error("a picture is limited to {MOST_SIDE} pixels a side and {} million in all", MOST_AREA / 1_000_000)]
    Picture,
    #[error("an SVG is limited to {} million rectangles", MOST_RECTANGLES / 1_000_000)]
    Svg,
}

impl TooLarge {
    pub fn of(self, Region { width, height, .. }: &Region) -> Error {
        let advice = match self {
            Self::Text => {
                "choose a part with --viewport X,Y,WxH, or scale it to fit with `render -o FILE.png`"
            }
            Self::Picture => {
                "lower --cell-size or leave it out, or choose a part with --viewport X,Y,WxH"
            }
            Self::Svg => "write a .png, lower --size, or choose a part with --viewport X,Y,WxH",
        };
        let (width, height) = (brief(width), brief(height));
        let message = format!("{width}x{height} cells are too large to show: {self}; {advice}");
        Error::new(ErrorKind::Write, message)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    columns: usize,
    rows: usize,
    /// A dot is 2^level cells wide.
    pub level: usize,
    /// A dot is so many pixels wide.
    pub dot_size: usize,
}

impl Layout {
    /// A character for each cell.
    pub fn of_text(region: &Region) -> Result<Self> {
        if &region.width * &region.height > MOST_AREA.into() {
            return Err(TooLarge::Text.of(region));
        }
        Ok(Self::new(&region.width, &region.height, 0, 1))
    }

    /// A picture of nothing has one dead cell.
    pub fn of_picture(region: &Region, sizing: Sizing) -> Result<Self> {
        let [width, height] =
            [&region.width, &region.height].map(|side| side.clone().max(UBig::ONE));
        let longer = (&width).max(&height);
        let (level, dot_size) = match sizing {
            Sizing::Cell(pixels) => (0, pixels.max(1) as usize),
            Sizing::Fit(pixels) => {
                let pixels = pixels.max(1);
                let whole = usize::try_from(pixels / longer).unwrap_or(usize::MAX);
                (((longer - 1u8) / pixels).bit_len(), whole.clamp(1, LARGEST_CHOSEN_CELL))
            }
        };
        let pixels = |cells| dots(cells, level) * dot_size;
        if pixels(longer) > MOST_SIDE.into() || pixels(&width) * pixels(&height) > MOST_AREA.into()
        {
            return Err(TooLarge::Picture.of(region));
        }
        Ok(Self::new(&width, &height, level, dot_size))
    }

    fn new(width: &UBig, height: &UBig, level: usize, dot_size: usize) -> Self {
        let count = |cells| dots(cells, level).try_into().expect("the limits were checked");
        Self { columns: count(width), rows: count(height), level, dot_size }
    }

    pub fn viewport(&self, corner: Point) -> Viewport {
        Viewport { corner, columns: self.columns, rows: self.rows, level: self.level }
    }

    /// In pixels.
    pub(crate) fn width(&self) -> usize {
        self.columns * self.dot_size
    }

    pub(crate) fn height(&self) -> usize {
        self.rows * self.dot_size
    }

    pub(crate) fn has_borders(&self) -> bool {
        self.dot_size >= SMALLEST_BORDERED_CELL
    }
}

fn dots(cells: &UBig, level: usize) -> UBig {
    (cells + (UBig::ONE << level) - 1u8) >> level
}
