//! The options that commands share.

mod advance;
mod engine;
mod fate;
mod framing;
mod pattern;
mod picture;
pub(crate) mod quantity;
mod rectangle;
mod span;
mod style;

pub(crate) use self::{
    advance::AdvanceOptions,
    engine::{EngineChoice, EngineOptions, Machine, Memory, Timeout},
    fate::FateOptions,
    framing::FramingOptions,
    pattern::{Found, Overrides, PatternOptions, one_grid},
    picture::{PictureOptions, themes},
    rectangle::rectangle,
    span::SpanOptions,
    style::Style,
};
