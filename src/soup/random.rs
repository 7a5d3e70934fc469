//! Seeded random patterns. A seed's cells are a promise: `docs/formats.md` defines them.

use std::{fmt, str::FromStr};

use super::{
    error::SoupError,
    words::{CellWord, pattern_of},
};
use crate::{
    base::{Position, Sides, Size},
    pattern::Pattern,
    quadtree::{Overflow, Room},
};

/// A random rectangle with its top left at (0, 0), the same on every platform and in every release.
///
/// ```
/// use sparselife::{Density, Size, Soup};
///
/// let soup = Soup::new(Size::new(100, 100)?, 7)?.with_density(Density::new(0.25)?);
/// assert!((2300..2700).contains(&soup.pattern().cells().count()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Soup {
    size: Size,
    seed: u64,
    density: Density,
}

/// The chance that a cell of a soup lives, in steps of 2^-32.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Density(u64);

impl Density {
    const CERTAIN: u64 = 1 << 32;

    /// Takes a chance from 0 to 1.
    pub fn new(chance: f64) -> Result<Self, SoupError> {
        let steps = (chance * Self::CERTAIN as f64).round() as u64;
        (0.0..=1.0).contains(&chance).then_some(Self(steps)).ok_or(SoupError::Density)
    }

    /// 64 cells. Read from its lowest 1 up, each binary digit of the chance halves what came
    /// before and adds itself, so one half costs a single draw.
    fn draw(self, random: &mut SplitMix64) -> u64 {
        if self.0 == Self::CERTAIN {
            return u64::MAX;
        }
        (self.0.trailing_zeros()..32).fold(0, |cells, digit| match self.0 >> digit & 1 {
            1 => cells | random.next(),
            _ => cells & random.next(),
        })
    }
}

impl Default for Density {
    fn default() -> Self {
        Self(Self::CERTAIN / 2)
    }
}

impl FromStr for Density {
    type Err = SoupError;

    fn from_str(text: &str) -> Result<Self, SoupError> {
        Self::new(text.trim().parse().map_err(|_| SoupError::Density)?)
    }
}

/// The shortest decimal that gives the same density again.
impl fmt::Display for Density {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let chance = self.0 as f64 / Self::CERTAIN as f64;
        let mut roundings = (0..=10).map(|digits| format!("{chance:.digits$}"));
        f.pad(&roundings.find(|text| text.parse() == Ok(*self)).unwrap_or(chance.to_string()))
    }
}

impl Soup {
    const MAX_LEAVES: u64 = 1 << 26;

    /// A soup of density one half.
    pub fn new(size: Size, seed: u64) -> Result<Self, SoupError> {
        if size.width().div_ceil(8).saturating_mul(size.height().div_ceil(8)) > Self::MAX_LEAVES {
            return Err(SoupError::TooLarge);
        }
        Ok(Self { size, seed, density: Density::default() })
    }

    /// The same size and seed at another density.
    #[must_use]
    pub fn with_density(self, density: Density) -> Self {
        Self { density, ..self }
    }

    /// Its cells, under Life, on the plane.
    pub fn pattern(&self) -> Pattern {
        self.pattern_within(Room::ANY).expect("any tree fits")
    }

    pub(crate) fn pattern_within(&self, room: Room) -> Result<Pattern, Overflow> {
        pattern_of(self.words(), room)
    }

    /// Whether its live cells would fit a grid. It keeps none, and ends at the first that does not.
    pub(crate) fn fits(&self, grid: Sides) -> bool {
        let [width, height] = grid.both().map(|side| side.unwrap_or(u64::MAX));
        if self.size.width() <= width && self.size.height() <= height {
            return true;
        }
        let (mut left, mut right, mut top) = (i64::MAX, 0, i64::MAX);
        self.words().filter(|word| word.bits != 0).all(|CellWord { at, bits }| {
            left = left.min(at.x + i64::from(bits.trailing_zeros()));
            (right, top) = (right.max(at.x + i64::from(bits.ilog2())), top.min(at.y));
            ((right - left) as u64) < width && ((at.y - top) as u64) < height
        })
    }

    /// In reading order.
    pub(crate) fn words(self) -> impl Iterator<Item = CellWord> {
        let (width, height) = (self.size.width() as i64, self.size.height() as i64);
        let mut random = SplitMix64(self.seed);
        let places =
            (0..height).flat_map(move |y| (0..width).step_by(64).map(move |x| Position { x, y }));
        places.map(move |at| {
            let inside = u64::MAX >> (64 - (width - at.x).min(64));
            CellWord { at, bits: self.density.draw(&mut random) & inside }
        })
    }
}

/// Steele, Lea and Flood's generator. It is spelled out so that no upgrade can change a soup.
pub(crate) struct SplitMix64(pub u64);

impl SplitMix64 {
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }
}
