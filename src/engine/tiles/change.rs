//! Where a tile has changed, and so which bands around it must be stepped.

use super::{
    tile::{BANDS, Rows},
    tiling::{HALO, Shape},
};
use crate::kernel::column_mask;

/// A set of a tile's bands: bit 0 for the top one.
pub(super) type BandSet = u8;

pub(super) const ALL_BANDS: BandSet = (1 << BANDS) - 1;

/// The bands with a change: anywhere, and in the columns that a neighbour has in its halo.
#[derive(Clone, Copy, Default)]
pub(super) struct BandChanges {
    pub anywhere: BandSet,
    pub west: BandSet,
    pub east: BandSet,
}

impl BandChanges {
    /// From the cells that have changed.
    #[inline(always)]
    pub fn of(changes: &Rows, shape: Shape) -> Self {
        let mut changed = Self::default();
        for (band, rows) in changes.bands().iter().enumerate() {
            changed.add(band, rows.iter().fold(0, |columns, row| columns | row), shape);
        }
        changed
    }

    /// Takes the columns in which a band has changed.
    #[inline(always)]
    pub fn add(&mut self, band: usize, columns: u64, shape: Shape) {
        let (west, east) = (column_mask(HALO..2 * HALO), column_mask(shape.across.length()..64));
        self.anywhere |= BandSet::from(columns != 0) << band;
        self.west |= BandSet::from(columns & west != 0) << band;
        self.east |= BandSet::from(columns & east != 0) << band;
    }

    /// The tile's own bands to step.
    #[inline(always)]
    pub fn own_bands(self) -> BandSet {
        widened(self.anywhere)
    }

    /// Each neighbour's bands to step, as a byte, in the order of the compass.
    #[inline(always)]
    pub fn neighbours_bands(self, shape: Shape) -> u64 {
        let last_bands = ALL_BANDS << (shape.down.length().saturating_sub(HALO) / 8);
        let above = |bands: BandSet| (bands & 1) << (BANDS - 1);
        let below = |bands: BandSet| BandSet::from(bands & last_bands != 0);
        let Self { anywhere, west, east } = self;
        u64::from_le_bytes([
            above(west),
            above(anywhere),
            above(east),
            widened(west),
            widened(east),
            below(west),
            below(anywhere),
            below(east),
        ])
    }
}

#[inline(always)]
fn widened(bands: BandSet) -> BandSet {
    (bands | bands << 1 | bands >> 1) & ALL_BANDS
}

/// The place and the value of each byte that is not 0.
#[inline(always)]
pub(super) fn band_sets_in(mut bytes: u64) -> impl Iterator<Item = (usize, BandSet)> {
    std::iter::from_fn(move || {
        let shift = (bytes != 0).then(|| bytes.trailing_zeros() & !7)?;
        let bands = (bytes >> shift) as BandSet;
        bytes &= !(0xFF << shift);
        Some((shift as usize / 8, bands))
    })
}
