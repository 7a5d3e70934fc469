//! Draws patterns to pixels, and writes pictures, animations and plots.
//!
//! The cost of a picture depends on its pixels, and not on the population. The files need the feature
//! `pictures`, which is on by default.

#[cfg(feature = "pictures")]
mod files;
mod hexagons;
mod image;
mod label;
mod options;
mod palette;

#[cfg(feature = "pictures")]
pub(crate) use self::files::{PictureFile, PictureKind, save_picture, save_plot};
#[cfg(feature = "pictures")]
pub use self::files::{Scale, plot, save};
pub use self::{
    image::{Image, draw},
    options::RenderOptions,
    palette::Theme,
};
pub use crate::raster::{Margin, Sizing, View};
