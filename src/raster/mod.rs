//! Dots from a tree.

mod bulk;
mod counter;
mod dots;
mod layout;
mod leaves;
mod marks;
mod playback;
mod region;
mod scene;
mod sight;

pub(crate) use self::{
    dots::Raster,
    layout::{Aim, Layout, MOST_RECTANGLES, TooLarge, text_viewport},
    playback::PlaybackEnd,
    region::{Extent, Framing, Region},
};
pub use self::{
    dots::{Dot, Viewport},
    layout::{Margin, Sizing},
    playback::{Playback, Played, SceneOptions},
    region::View,
    scene::{Edit, Scene},
};
