//! The options that commands share.

mod advance;
mod engine;
mod framing;
pub(crate) mod quantity;
mod source;
mod span;

pub(crate) use self::{
    advance::Advance,
    engine::{Engine, EngineChoice, Machine, Memory, Timeout},
    framing::{FramingOptions, TextFrames, too_large},
    source::{Found, Overrides, Source, one_grid},
    span::{Span, stops},
};
