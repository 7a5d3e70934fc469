//! Patterns made visible: as text, pictures, animations and plots.
//!
//! A [`Playback`] gives a [`Scene`] for each generation that is shown. A [`Viewport`] on a scene gives a
//! [`Raster`] of dots, at a cost that depends on the viewport and not on the population. The writers
//! and the terminal viewer see only dots.

mod animation;
mod file;
mod frames;
mod picture;
mod plot;

pub use self::{
    animation::Animation,
    picture::{check_svg, write_png, write_svg},
    plot::{Plot, Sample, Sampler, Scale},
};
pub(crate) use self::{
    file::{PictureFile, PictureKind},
    frames::Reel,
};
