//! What the viewer starts with.

use super::{speed::PlaySpeed, theme::Theme};
use crate::{Limits, Pattern, Settings, UBig, raster::Framing};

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
