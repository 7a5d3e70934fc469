//! Pictures, animations and plots as files.

mod animation;
mod destination;
mod picture;
mod plots;
mod saving;

pub(crate) use self::{
    destination::{PictureFile, PictureKind},
    plots::save_plot,
    saving::save_picture,
};
pub use self::{
    plots::{Scale, plot},
    saving::save,
};
