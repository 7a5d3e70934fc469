//! Patterns made visible: as text, pictures, animations and plots.
//!
//! A [`Playback`] gives a [`Scene`] for each generation that is shown. A [`Viewport`] on a scene gives a
//! [`Raster`] of dots, at a cost that depends on the viewport and not on the population. The writers
//! and the terminal viewer see only dots.

mod animation;
mod layout;
mod palette;
mod picture;
mod playback;
mod plot;
mod raster;
mod region;
mod scene;
mod tally;
mod text;

pub use self::{
    animation::Animation,
    layout::{Layout, Sizing, TooLarge},
    picture::{check_svg, write_png, write_svg},
    playback::{Cue, Playback, Played},
    plot::{Plot, Sample, Sampler, Scale},
    raster::{Dot, Raster, Viewport},
    region::{Extent, Framing, Region, Window},
    scene::{Edit, Scene},
    text::write_text,
};
