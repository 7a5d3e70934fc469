//! The square of cells that the kernel steps.

use std::ops::Range;

/// A square of 64×64 cells: rows from the top, with x as the bit number.
///
/// Nothing is known outside it, so each generation spoils one more ring of cells at its rim.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Window(pub [u64; 64]);

impl Default for Window {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Window {
    pub const EMPTY: Self = Self([0; 64]);
    pub const FULL: Self = Self([u64::MAX; 64]);

    #[inline]
    pub fn invert(&mut self) {
        self.0.iter_mut().for_each(|row| *row = !*row);
    }

    /// Keeps only the cells of `other`.
    #[inline]
    pub fn mask(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(row, other)| *row &= other);
    }
}

/// The bits of these columns of a window. There is at least one.
#[inline(always)]
pub(crate) fn column_mask(columns: Range<u32>) -> u64 {
    u64::MAX >> (64 - columns.end) & u64::MAX << columns.start
}
