//! Dots from a tree.

mod counter;
mod dots;
mod layout;
mod palette;
mod playback;
mod region;
mod scene;
mod text;

pub(crate) use self::{
    dots::Raster,
    layout::{Layout, MOST_RECTANGLES, Sizing, TooLarge},
    palette::{BORDER, DEAD, Ink, UNCHANGED, ink_of, paint, palette},
    region::{Extent, Framing, Region, View},
    text::write_text,
};
pub use self::{
    dots::{Dot, Viewport},
    playback::{Playback, Played, SceneOptions},
    scene::{Edit, Scene},
};
