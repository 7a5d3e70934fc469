//! How large the cells are shown.

use crate::strings::MAX_DIGITS;

/// The size of a dot is a whole number of 2^-12 pixels, so that places can be worked out exactly.
pub(super) const SIZE_BITS: usize = 12;

/// A cell is 2 to this power pixels wide.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Zoom(pub f64);

impl Zoom {
    /// Beyond any coordinate that a file may hold.
    pub const FURTHEST: Self = Self(-4.0 * MAX_DIGITS as f64);

    /// A dot is 2^level cells wide: the fewest that make it a pixel or more.
    pub fn level(self) -> usize {
        // Many small steps add up to a whole number only nearly.
        (-self.0 - 1e-6).ceil() as usize
    }

    /// In pixels.
    pub fn dot_size(self) -> f64 {
        f64::from(self.exact_dot_size()) / f64::from(1 << SIZE_BITS)
    }

    pub(super) fn exact_dot_size(self) -> u32 {
        (self.0 + (self.level() + SIZE_BITS) as f64).exp2().round() as u32
    }
}
