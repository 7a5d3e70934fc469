//! Dots from a tree.

mod dots;
mod layout;
mod palette;
mod playback;
mod region;
mod scene;
mod tally;
mod text;

pub(crate) use self::{
    dots::Raster,
    layout::{Layout, MOST_RECTANGLES, Sizing, TooLarge},
    palette::{BORDER, DEAD, Ink, UNCHANGED, ink_of, paint, palette},
    region::{Extent, Framing, Region, Window},
    text::write_text,
};
pub use self::{
    dots::{Dot, Viewport},
    playback::{Cue, Playback, Played},
    scene::{Edit, Scene},
};
