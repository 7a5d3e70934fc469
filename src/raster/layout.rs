//! How many dots and pixels a region takes, and when that is too many.

use dashu_int::ops::BitTest;

use super::{dots::Viewport, region::Region};
use crate::{
    base::{Lattice, Point, Size, UBig},
    error::{Error, ErrorKind, Result},
    strings::brief,
};

/// Pixels in a picture, or characters in a text frame.
const MOST_AREA: u64 = 100_000_000;

/// GIF's limit, and that of most programs that show a PNG.
const MOST_SIDE: u32 = 65_535;

/// A file of about 100 MB.
pub(crate) const MOST_RECTANGLES: usize = 2_000_000;

/// A small pattern is not blown up past this, unless it has a picture of a fixed size to fill.
const LARGEST_CHOSEN_CELL: usize = 20;

/// Smaller cells would be mostly grid lines.
const SMALLEST_LINED_CELL: usize = 8;

/// In pixels to the em.
const SMALLEST_FONT: usize = 8;

/// How large a picture is to be.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Sizing {
    /// So many pixels a cell.
    Cell(u32),
    /// At most so many pixels a side.
    Fit(u32),
    /// Exactly so many pixels. The chosen cells are in the middle, and their neighbours fill the rest.
    Exact {
        /// Of the whole picture.
        size: Size,
        /// Pixels a cell. `None` takes as many as fit.
        cell: Option<u32>,
    },
}

/// The room on each side of the cells that a picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Margin {
    /// So many cells.
    Cells(u64),
    /// A sixteenth of the longer side, and at least 3 cells. Less, if that would blur small cells.
    Auto,
}

/// The limit that a frame would break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLarge {
    #[error("a text frame is limited to {} million characters", MOST_AREA / 1_000_000)]
    Text,
    #[error("a picture is limited to {MOST_SIDE} pixels a side and {} million in all", MOST_AREA / 1_000_000)]
    Picture,
    #[error("they do not fit --size {0}")]
    Exact(Size),
    #[error("an SVG is limited to {} million rectangles", MOST_RECTANGLES / 1_000_000)]
    Svg,
}

impl TooLarge {
    pub fn of(self, Region { width, height, .. }: &Region) -> Error {
        let advice = match self {
            Self::Text => {
                "choose a part with --viewport X,Y,WxH, or scale it to fit with `render -o FILE.png`"
            }
            Self::Picture | Self::Exact(_) => {
                "lower --cell-size or leave it out, or choose a part with --viewport X,Y,WxH"
            }
            Self::Svg => "write a .png, lower --size, or choose a part with --viewport X,Y,WxH",
        };
        let (width, height) = (brief(width), brief(height));
        let message = format!("{width}x{height} cells are too large to show: {self}; {advice}");
        Error::new(ErrorKind::Write, message)
    }
}

/// A character for each cell.
pub(crate) fn text_viewport(region: Region) -> Result<Viewport> {
    if &region.width * &region.height > MOST_AREA.into() {
        return Err(TooLarge::Text.of(&region));
    }
    let [columns, rows] = [region.width, region.height].map(checked);
    Ok(Viewport { corner: region.corner, columns, rows, level: 0 })
}

/// The strip under the cells that holds a label. In pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Footer {
    pub height: usize,
    /// To the em.
    pub font: usize,
    least_width: usize,
}

impl Footer {
    /// For a label so many ems long, with the space beside it.
    fn new(ems: f32, font: usize, [width, height]: [usize; 2]) -> Result<Self> {
        let font = font.max(14).min((width as f32 / ems) as usize).min(height / 4);
        if font < SMALLEST_FONT {
            let (width, height) = ((ems * SMALLEST_FONT as f32).ceil(), 4 * SMALLEST_FONT);
            return Err(Error::usage(format!(
                "--label needs a --size of at least {width}x{height}"
            )));
        }
        Ok(Self { height: 2 * font, font, least_width: (ems * font as f32).ceil() as usize })
    }
}

#[derive(Clone, Copy, Debug)]
struct Magnification {
    level: usize,
    dot_size: usize,
}

impl Magnification {
    /// The greatest at which so many cells fit so many pixels.
    fn fitting(cells: &[UBig; 2], room: [usize; 2], largest: usize) -> Self {
        let levels = [0, 1].map(|axis| ((&cells[axis] - 1u8) / room[axis]).bit_len());
        let sizes = [0, 1].map(|axis| room[axis] / &cells[axis]);
        Self { level: levels[0].max(levels[1]), dot_size: sizes[0].min(sizes[1]).clamp(1, largest) }
    }

    fn pixels(self, cells: &UBig) -> UBig {
        ((cells + (UBig::ONE << self.level) - 1u8) >> self.level) * self.dot_size
    }

    /// Whether little would be lost by drawing so, in place of `finer`.
    fn will_do_for(self, finer: Self) -> bool {
        self.level == finer.level
            && (self.dot_size >= SMALLEST_LINED_CELL || 4 * self.dot_size >= 3 * finer.dot_size)
    }
}

/// The pixels of a picture, wherever on the plane its region lies. Pairs are across and down.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The pixels that show cells.
    pub(crate) board: [usize; 2],
    pub(crate) footer: Footer,
    /// A dot is 2^level cells wide.
    pub level: usize,
    /// A dot is so many pixels wide.
    pub dot_size: usize,
    /// From the board's corner to the region's: so many pixels, and then so many cells.
    padding: [usize; 2],
    margin: u64,
    /// If the cells are hexagons, each row lies half a dot further left than the one above. So the top row of the
    /// region starts so many dots further right.
    pub(crate) slant: Option<usize>,
}

impl Layout {
    /// A picture of nothing has one dead cell. `label` is its length in ems.
    pub fn new(
        region: &Region,
        sizing: Sizing,
        margin: Margin,
        label: Option<f32>,
        lattice: Lattice,
    ) -> Result<Self> {
        let fixed = if let Margin::Cells(cells) = margin { cells } else { 0 };
        let mut cells = [&region.width, &region.height]
            .map(|side| side.clone().max(UBig::ONE) + UBig::from(fixed) * 2u8);
        let [width, height] = cells.clone();
        let slant = (lattice == Lattice::Hexagonal).then(|| &height / 2u8);
        if let Some(slant) = &slant {
            // The tips of hexagons reach into the next row.
            cells = [&width + slant, &height + 1u8];
        }
        let longer = (&cells[0]).max(&cells[1]);
        let wanted =
            if margin == Margin::Auto { (longer / 16u8).max(3u8.into()) } else { UBig::ZERO };
        let refuse = |limit: TooLarge| limit.of(&Region { width, height, ..region.clone() });

        let (mut room, cell, largest, font) = match sizing {
            Sizing::Cell(cell) => {
                let pixels = checked((longer * cell).min(MOST_SIDE.into()));
                ([MOST_SIDE as usize; 2], Some(cell), 0, pixels / 56)
            }
            Sizing::Fit(side) => {
                let pixels = checked((longer * LARGEST_CHOSEN_CELL).min(side.into()));
                ([side.max(1) as usize; 2], None, LARGEST_CHOSEN_CELL, pixels / 40)
            }
            Sizing::Exact { size, cell } => {
                let room = Self::check_size(size)?;
                (room, cell, usize::MAX, room[0].min(room[1]) / 36)
            }
        };
        let footer = label.map(|ems| Footer::new(ems, font, room)).transpose()?.unwrap_or_default();
        room[1] -= footer.height;
        let scale = match cell {
            Some(cell) => Magnification { level: 0, dot_size: cell.max(1) as usize },
            None => {
                let [bare, padded] =
                    [cells.clone(), cells.clone().map(|side| side + &wanted * 2u8)]
                        .map(|cells| Magnification::fitting(&cells, room, largest));
                if padded.will_do_for(bare) { padded } else { bare }
            }
        };
        let pixels = cells.each_ref().map(|side| scale.pixels(side));
        if (0..2).any(|axis| pixels[axis] > room[axis].into()) {
            let Sizing::Exact { size, .. } = sizing else { return Err(refuse(TooLarge::Picture)) };
            return Err(refuse(TooLarge::Exact(size)));
        }
        let (pixels, Magnification { level, dot_size }) = (pixels.map(checked), scale);

        // Whole dots, so that the cells stay whole.
        let spare = |axis: usize| (room[axis] - pixels[axis]) / 2 / dot_size * dot_size;
        let around = checked(scale.pixels(&wanted).min(spare(0).min(spare(1)).into()));
        let [width, height] = pixels.map(|side| side + 2 * around);
        let board = match sizing {
            Sizing::Exact { .. } => room,
            _ => {
                let missing = footer.least_width.saturating_sub(width);
                [(width + missing.next_multiple_of(2 * dot_size)).min(room[0]), height]
            }
        };
        // The dots of slanted rows are a rectangle that is so much wider than the board.
        let beside = slant.as_ref().map_or(0, |_| (board[1] / dot_size).pow(2) as u64 / 2);
        if !is_allowed(board[0] as u64, (board[1] + footer.height) as u64) || beside > MOST_AREA {
            return Err(refuse(TooLarge::Picture));
        }
        let mut padding = [0, 1].map(|axis| (board[axis] - pixels[axis]) / 2);
        padding[1] += slant.as_ref().map_or(0, |_| dot_size / 2);
        let slant = slant.map(|cells| checked(cells >> level));
        Ok(Self { board, footer, level, dot_size, padding, margin: fixed, slant })
    }

    /// The sides of a picture of a fixed size.
    pub(crate) fn check_size(size: Size) -> Result<[usize; 2]> {
        if !is_allowed(size.width(), size.height()) {
            let fault = format!("--size {size} is too large: {}", TooLarge::Picture);
            return Err(Error::new(ErrorKind::Write, fault));
        }
        Ok([size.width() as usize, size.height() as usize])
    }

    /// The dots of a frame.
    pub(crate) fn viewport(&self, aim: &Aim) -> Viewport {
        let [left, top] =
            self.dots_before().map(|dots| (UBig::from(dots) << self.level) + self.margin);
        let hidden = self.hidden(aim);
        let [mut columns, mut rows] =
            [0, 1].map(|axis| (hidden[axis] + self.board[axis]).div_ceil(self.dot_size));
        if self.slant.is_some() {
            (columns, rows) = (columns + rows / 2 + 2, rows + 1);
        }
        Viewport { corner: aim.corner.plus(-left, -top), columns, rows, level: self.level }
    }

    /// Those of a frame that lie before the region and its margin.
    fn dots_before(&self) -> [usize; 2] {
        let [left, top] = self.padding.map(|pixels| pixels.div_ceil(self.dot_size));
        self.slant.map_or([left, top], |slant| [left + slant + top / 2 + 3, top + 1])
    }

    /// The pixels of those dots that lie before the board, in the top row.
    pub(crate) fn hidden(&self, aim: &Aim) -> [usize; 2] {
        let (dots, size) = (self.dots_before(), self.dot_size);
        let [left, top] =
            [0, 1].map(|axis| dots[axis] * size - self.padding[axis] + aim.nudge[axis]);
        [
            left - self.slant.map_or(0, |slant| slant * size + (dots[1] * size + aim.nudge[1]) / 2),
            top,
        ]
    }

    /// The pixels by which a row of dots lies further left than the top one.
    pub(crate) fn shift_of(&self, row: usize) -> usize {
        self.slant.map_or(0, |_| row * self.dot_size / 2)
    }

    /// In pixels.
    pub(crate) fn width(&self) -> usize {
        self.board[0]
    }

    pub(crate) fn height(&self) -> usize {
        self.board[1] + self.footer.height
    }

    pub(crate) fn has_room_for_lines(&self) -> bool {
        self.dot_size >= SMALLEST_LINED_CELL
    }
}

/// Where the region of a frame starts: at a cell, and so many pixels into it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Aim {
    pub corner: Point,
    pub nudge: [usize; 2],
}

impl From<Region> for Aim {
    fn from(region: Region) -> Self {
        Self { corner: region.corner, nudge: [0; 2] }
    }
}

fn is_allowed(width: u64, height: u64) -> bool {
    width.max(height) <= MOST_SIDE.into() && width * height <= MOST_AREA
}

fn checked(count: UBig) -> usize {
    count.try_into().expect("the limits were checked")
}
