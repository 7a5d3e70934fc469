//! The options that commands share.

mod advance;
pub(crate) mod choices;
mod engine;
mod fate;
pub(crate) mod framing;
mod pattern;
pub(crate) mod picture;
pub(crate) mod quantity;
mod rectangle;
mod span;
mod style;

pub(crate) use self::{
    advance::AdvanceOptions,
    engine::{EngineChoice, EngineOptions, Machine, Memory, Timeout},
    fate::FateOptions,
    framing::FramingOptions,
    pattern::{Overrides, PatternOptions},
    picture::{PictureOptions, themes},
    rectangle::rectangle,
    span::SpanOptions,
    style::Style,
};
