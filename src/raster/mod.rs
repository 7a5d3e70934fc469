//! Dots from a tree.

mod bulk;
mod counter;
mod dots;
mod layout;

mod playback;
mod region;
mod scene;

pub(crate) use self::{
    dots::Raster,
    layout::{Layout, MOST_RECTANGLES, TooLarge},
    playback::PlaybackEnd,
    region::{Extent, Framing, Region},
};
pub use self::{
    dots::{Dot, Viewport},
    layout::Sizing,
    playback::{Playback, Played, SceneOptions},
    region::View,
    scene::{Edit, Scene},
};
