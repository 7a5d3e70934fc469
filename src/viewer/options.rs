//! What the viewer starts with.

use dashu_int::UBig;

use super::{speed::PlaySpeed, theme::Theme};
use crate::{limits::Limits, pattern::Pattern, raster::Framing, selection::Settings};

pub struct ViewerOptions {
    pub pattern: Pattern,
    pub settings: Settings,
    pub limits: Limits,
    /// As [`WriteOptions::memory`](crate::format::WriteOptions::memory).
    pub memory: Option<u64>,
    pub framing: Framing,
    pub speed: PlaySpeed,
    /// Where playing pauses.
    pub end: Option<UBig>,
    pub theme: Theme,
    pub is_paused: bool,
}
