//! 8×8 cells in one word: the unit in which cells pass between the tree and the engines.

use crate::base::{Area, Footprint, Position, Size};

pub(crate) const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Block {
    /// The top left cell.
    pub corner: Position,
    /// Bit `8 × row + column`.
    pub bits: u64,
}

impl Block {
    pub fn cell(at: Position) -> Self {
        Self { corner: at, bits: 1 }
    }

    /// The blocks that hold cells, in eight rows of 64.
    #[inline]
    pub fn cut_band(corner: Position, rows: &[u64; 8]) -> impl Iterator<Item = Self> + use<> {
        let (blocks, mut columns) =
            (Self::transpose(*rows), rows.iter().fold(0, |all, row| all | row));
        std::iter::from_fn(move || {
            let x = (columns != 0).then(|| columns.trailing_zeros() & !7)?;
            columns &= !(0xFF << x);
            Some(Self { corner: corner.plus(x.into(), 0), bits: blocks[x as usize / 8] })
        })
    }

    /// Turns eight rows of 64 cells into eight blocks, and back.
    #[inline]
    pub fn transpose(mut words: [u64; 8]) -> [u64; 8] {
        for (step, low) in
            [(4, 0xFFFF_FFFF), (2, 0x0000_FFFF_0000_FFFF), (1, 0x00FF_00FF_00FF_00FF)]
        {
            for first in [0, 1, 2, 3].map(|pair| pair + (pair & !(step - 1))) {
                let swapped = (words[first] >> (8 * step) ^ words[first + step]) & low;
                words[first] ^= swapped << (8 * step);
                words[first + step] ^= swapped;
            }
        }
        words
    }

    /// The 8×8 cells that start `x` and `y` (below 8) into a square of four blocks.
    pub fn window([nw, ne, sw, se]: [u64; 4], x: u32, y: u32) -> u64 {
        let column =
            |north, south| ((u128::from(south) << 64 | u128::from(north)) >> (8 * y)) as u64;
        let from_west = FIRST_COLUMN * (0xFF >> x);
        column(nw, sw) >> x & from_west | column(ne, se) << (8 - x) & !from_west
    }

    /// North-west, north-east, south-west and south-east of a cut behind up to 8 columns and rows.
    pub fn quarter_masks(columns: u32, rows: u32) -> [u64; 4] {
        let west = FIRST_COLUMN * (0xFF >> (8 - columns));
        let north = !u64::MAX.unbounded_shl(8 * rows);
        [west & north, !west & north, west & !north, !west & !north]
    }

    /// The live cells that have no live one to their left.
    pub fn run_starts(bits: u64) -> u64 {
        bits & !(bits << 1 & !FIRST_COLUMN)
    }

    pub fn moved(self, by: Position) -> Self {
        Self { corner: self.corner.plus(by.x, by.y), ..self }
    }

    pub fn rows(self) -> [u8; 8] {
        self.bits.to_le_bytes()
    }

    pub fn cells(self) -> impl Iterator<Item = Position> {
        let mut left = self.bits;
        std::iter::from_fn(move || {
            let bit = (left != 0).then(|| i64::from(left.trailing_zeros()))?;
            left &= left - 1;
            Some(self.corner.plus(bit % 8, bit / 8))
        })
    }

    pub fn footprint(self) -> Footprint {
        Footprint::of_rows(self.corner, &self.rows().map(u64::from))
    }

    /// The box around its cells, of which there is at least one.
    #[inline]
    pub fn area(self) -> Area {
        let columns = [32, 16, 8].iter().fold(self.bits, |bits, half| bits | bits >> half) as u8;
        let at = |x: u32, bit: u32| self.corner.plus(x.into(), (bit / 8).into());
        let min = at(columns.trailing_zeros(), self.bits.trailing_zeros());
        Area { min, max: at(columns.ilog2(), self.bits.ilog2()) }
    }

    /// Its cells within an area.
    pub fn clipped(self, area: Area) -> Self {
        let before = |x: i64, y: i64| {
            let within = |at: i64| at.clamp(0, 8) as u32;
            Self::quarter_masks(within(x - self.corner.x), within(y - self.corner.y))
        };
        let within = before(area.min.x, area.min.y)[3] & before(area.max.x + 1, area.max.y + 1)[0];
        Self { bits: self.bits & within, ..self }
    }

    pub fn footprint_of(bits: &u64) -> Footprint {
        Self { corner: Position::default(), bits: *bits }.footprint()
    }

    /// The same cells in up to four blocks whose corners are multiples of 8.
    pub fn aligned(self) -> impl Iterator<Item = Self> {
        let (x, y) = (self.corner.x & 7, self.corner.y & 7);
        self.quarters(8 - x, 8 - y).map(move |piece| {
            let (x, y) = (piece.corner.x & 7, piece.corner.y & 7);
            Self { bits: piece.bits << (8 * y + x), ..piece.moved(Position { x: -x, y: -y }) }
        })
    }

    /// The same cells taken modulo a torus.
    pub fn wrapped(self, size: Size) -> Vec<Self> {
        let (width, height) = (size.width() as i64, size.height() as i64);
        let corner =
            Position { x: self.corner.x.rem_euclid(width), y: self.corner.y.rem_euclid(height) };
        let pieces = Self { corner, ..self }.quarters(width - corner.x, height - corner.y);
        pieces
            .flat_map(
                |piece| if piece.corner == corner { vec![piece] } else { piece.wrapped(size) },
            )
            .collect()
    }

    /// The pieces that hold cells, after a cut behind so many columns and rows (at least 1).
    fn quarters(self, columns: i64, rows: i64) -> impl Iterator<Item = Self> {
        let (x, y) = (columns.min(8), rows.min(8));
        let [nw, ne, sw, se] = Self::quarter_masks(x as u32, y as u32);
        [(0, 0, nw), (x, 0, ne), (0, y, sw), (x, y, se)]
            .into_iter()
            .filter(move |(_, _, mask)| self.bits & mask != 0)
            .map(move |(x, y, mask)| Self {
                bits: (self.bits & mask) >> (8 * y + x),
                ..self.moved(Position { x, y })
            })
    }
}
