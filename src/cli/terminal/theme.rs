//! The viewer's colours. They come from the fixed part of the 256, which a terminal's scheme leaves alone.

use std::env;

use crate::{raster::Dot, render::Theme};

const BLACK: u8 = 16;
const WHITE: u8 = 231;

impl Theme {
    /// When the user has chosen none.
    pub(crate) fn usual() -> Self {
        let is_colour_unwanted = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        if is_colour_unwanted { Self::Mono } else { Self::Light }
    }

    pub(crate) fn next(self) -> Self {
        match self {
            Self::Light => Self::Dark,
            Self::Dark => Self::Mono,
            Self::Mono => Self::Light,
        }
    }

    /// Its place among a terminal's 256 colours.
    pub(crate) fn colour(self, dot: Dot) -> Option<u8> {
        // The greys run from 232, nearly black, to 255. Six are enough, and keep a frame small to send.
        let grey = |shade: Dot| 2 * ((Dot::DENSEST - shade.density().unwrap_or_default()) / 5);
        let [light, dark] = match dot {
            Dot::DEAD => [WHITE, BLACK],
            Dot::BORN => [21, 39],
            Dot::SURVIVOR => [BLACK, WHITE],
            Dot::OUTSIDE => [253, 235],
            shade => [232 + grey(shade), 255 - grey(shade)],
        };
        self.choose(light, dark)
    }

    /// It shows beside dead cells and live ones.
    pub(crate) fn line_colour(self) -> Option<u8> {
        self.choose(248, 240)
    }

    fn choose(self, light: u8, dark: u8) -> Option<u8> {
        match self {
            Self::Light => Some(light),
            Self::Dark => Some(dark),
            Self::Mono => None,
        }
    }
}
