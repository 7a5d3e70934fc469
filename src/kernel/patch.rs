//! A square of 32×32 cells, which fits two vectors of eight lanes.

use std::{
    hash::{Hash, Hasher},
    ops::{BitAnd, BitOr, BitXor},
};

use super::vector::EightLanes;
use crate::base::{Area, Position};

/// The even rows come first. This order is its own inverse.
const PLANES: [usize; 4] = [0, 2, 1, 3];

/// A patch in memory, with x as the bit number. Row `y` is at `[PLANES[y % 4]][y / 4]`, so three rows in four have
/// the rows beside them in the same place of another plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct Patch([[u32; 8]; 4]);

impl Patch {
    pub const AREA: Area = Area { min: Position { x: 0, y: 0 }, max: Position { x: 31, y: 31 } };

    /// Every cell of an area that lies within the patch.
    #[inline(always)]
    pub const fn filled(Area { min, max }: Area) -> Self {
        let (mut rows, mut y) = ([[0; 8]; 4], min.y as usize);
        while y <= max.y as usize {
            rows[PLANES[y % 4]][y / 4 % 8] = u32::MAX << min.x & u32::MAX >> (31 - max.x);
            y += 1;
        }
        Self(rows)
    }

    /// All but so many rings at the rim.
    pub const fn inside(rings: i64) -> Self {
        let (min, max) =
            (Position { x: rings, y: rings }, Position { x: 31 - rings, y: 31 - rings });
        Self::filled(Area { min, max })
    }

    #[inline(always)]
    pub fn row(&self, y: i64) -> u32 {
        self.0[PLANES[y as usize % 4]][y as usize / 4 % 8]
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Position> {
        (0..32).flat_map(|y| ones(self.row(y)).map(move |x| Position { x: x.into(), y }))
    }

    /// Adds a cell, unless it lies outside. Says whether it was there already.
    #[inline(always)]
    pub fn insert(&mut self, cell: Position) -> bool {
        if !Self::AREA.contains(cell) {
            return false;
        }
        let row = &mut self.0[PLANES[cell.y as usize % 4]][cell.y as usize / 4];
        std::mem::replace(row, *row | 1 << cell.x) >> cell.x & 1 == 1
    }

    #[inline(always)]
    pub fn load<W: EightLanes>(&self, token: W::Token) -> PatchRows<W> {
        let [a, b, c, d] = &self.0;
        PatchRows { even: W::from_words(token, [a, b]), odd: W::from_words(token, [c, d]) }
    }
}

impl Hash for Patch {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        u32::hash_slice(self.0.as_flattened(), state);
    }
}

/// The numbers of the bits that are set.
#[inline(always)]
pub(super) fn ones(mut bits: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let first = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        first
    })
}

/// A patch in registers.
#[derive(Clone, Copy)]
pub(crate) struct PatchRows<W> {
    pub(super) even: W,
    pub(super) odd: W,
}

macro_rules! operator {
    ($trait:ident, $method:ident) => {
        impl<W: EightLanes> $trait for PatchRows<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { even: self.even.$method(other.even), odd: self.odd.$method(other.odd) }
            }
        }
    };
}
operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl<W: EightLanes> PatchRows<W> {
    #[inline(always)]
    pub fn stored(self) -> Patch {
        let ([a, b], [c, d]) = (self.even.words(), self.odd.words());
        Patch([a, b, c, d])
    }

    #[inline(always)]
    pub fn within(self, other: &Patch) -> Self {
        self & other.load(self.even.token())
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self { even: self.even & !other.even, odd: self.odd & !other.odd }
    }

    #[inline(always)]
    pub(super) fn left(self, by: u32) -> Self {
        Self { even: self.even.words_shr(by), odd: self.odd.words_shr(by) }
    }

    #[inline(always)]
    pub(super) fn right(self, by: u32) -> Self {
        Self { even: self.even.words_shl(by), odd: self.odd.words_shl(by) }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        (self.even | self.odd).nonzero_groups() == 0
    }

    #[inline(always)]
    pub fn population(self) -> u32 {
        let mut lanes = [0; 16];
        self.even.store(&mut lanes);
        self.odd.store(&mut lanes[8..]);
        lanes.iter().map(|lane| u64::from(lane.count_ones())).sum::<u64>() as u32
    }

    /// The first and the last that have a cell.
    #[inline(always)]
    fn rows(self) -> Option<[i64; 2]> {
        let ([a, c], [b, d]) = (self.even.nonzero_words(), self.odd.nonzero_words());
        let (groups, planes) = (a | b | c | d, u32::from_le_bytes([a, b, c, d]));
        let (last, first) = (groups.checked_ilog2()?, groups.trailing_zeros());
        let top = 4 * first + (planes >> first & 0x0101_0101).trailing_zeros() / 8;
        let bottom = 4 * last + 3 - (planes >> last & 0x0101_0101).leading_zeros() / 8;
        Some([top.into(), bottom.into()])
    }

    /// Around its cells.
    #[inline(always)]
    pub fn area(self) -> Option<Area> {
        let ([top, bottom], mut lanes) = (self.rows()?, [0; 8]);
        (self.even | self.odd).store(&mut lanes);
        let both = lanes.iter().fold(0, |all, lane| all | lane);
        let columns = (both | both >> 32) as u32;
        let min = Position { x: columns.trailing_zeros().into(), y: top };
        Some(Area { min, max: Position { x: columns.checked_ilog2()?.into(), y: bottom } })
    }

    /// In reading order.
    #[inline(always)]
    pub fn first_cell(self) -> Option<Position> {
        let [y, _] = self.rows()?;
        Some(Position { x: self.stored().row(y).trailing_zeros().into(), y })
    }

    /// With every cell that is within two of one. The top and the bottom are joined.
    #[inline(always)]
    pub fn widened_by_two(self) -> Self {
        let wider = self | self.left(1) | self.right(1);
        let Self { even, odd } = wider | wider.left(1) | wider.right(1);
        let (above, below) = (odd.halves_on(), even.halves_back());
        let both = even | odd;
        Self {
            even: both | above | below | even.halves_on(),
            odd: both | above | below | odd.halves_back(),
        }
    }
}
