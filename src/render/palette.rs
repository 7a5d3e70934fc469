//! The colours of a picture.

use crate::raster::Dot;

/// The colours of a picture, or of the viewer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// Dead cells are white, born ones blue, and survivors black.
    #[default]
    Light,
    /// Dead cells are black, born ones light blue, and survivors white.
    Dark,
    /// No colour. In a picture, dead cells are white and all live ones black.
    Mono,
}

/// A place in the palette.
pub(super) type Ink = u8;

pub(super) const DEAD: Ink = 0;
const BORN: Ink = 1;
pub(super) const SURVIVOR: Ink = 2;
const OUTSIDE: Ink = 3;
/// Transparent in a GIF, so that the frame before shows through.
pub(super) const UNCHANGED: Ink = 4;
pub(super) const GRID_LINE: Ink = 5;
const FIRST_SHADE: Ink = 6;
/// For the edges of letters.
const FIRST_TINT: Ink = FIRST_SHADE + Dot::DENSEST + 1;
const FULLEST_TINT: u8 = 15;

/// How far the faintest live pixel is from dead to alive, out of 255.
const FAINTEST_SHADE: u8 = 143;

pub(super) fn ink_of(dot: Dot) -> Ink {
    match dot {
        Dot::DEAD => DEAD,
        Dot::BORN => BORN,
        Dot::SURVIVOR => SURVIVOR,
        Dot::OUTSIDE => OUTSIDE,
        shade => FIRST_SHADE + shade.density().unwrap_or_default(),
    }
}

/// For a pixel of which a letter covers so much, from 0 to 1.
pub(super) fn tint(coverage: f32) -> Ink {
    FIRST_TINT + (coverage.min(1.0) * f32::from(FULLEST_TINT)).round() as u8
}

impl Theme {
    /// Red, green and blue, by ink.
    pub(super) fn palette(self) -> Vec<[u8; 3]> {
        let grey = |strength: u8| [if self == Self::Dark { strength } else { 255 - strength }; 3];
        let ramp = |from: u8, steps: u8| {
            let rise = move |step| u16::from(255 - from) * u16::from(step) / u16::from(steps);
            (0..=steps).map(move |step| grey(from + rise(step) as u8))
        };
        let born = match self {
            Self::Light => [0, 0, 255],
            Self::Dark => [0, 175, 255],
            Self::Mono => grey(255),
        };
        // A grid line is far from both dead and alive.
        [grey(0), born, grey(255), grey(31), grey(0), grey(80)]
            .into_iter()
            .chain(ramp(FAINTEST_SHADE, Dot::DENSEST))
            .chain(ramp(0, FULLEST_TINT))
            .collect()
    }
}
