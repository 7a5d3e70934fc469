//! What to draw, and how.

use std::time::Duration;

use crate::{
    base::{Limits, UBig},
    error::Error,
    pattern::Pattern,
    raster::{Framing, Playback, PlaybackEnd, Scene, SceneOptions, Sizing, View},
    selection::Settings,
    universe::Universe,
};

/// What to draw, and how. A plot takes no notice of the view, the sizing and the delay.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RenderOptions {
    /// How many to advance. A picture shows the last, and a GIF or a plot all of them. Default: 0.
    pub generations: UBig,
    /// The generations from one frame of a GIF, or one sample of a plot, to the next. With `None`, a GIF
    /// has every one, and a plot enough to show the range of each value.
    pub every: Option<UBig>,
    /// `None` shows a whole finite grid, or else all the live cells.
    pub view: Option<View>,
    /// Whether every frame has the live cells in its middle.
    pub follow: bool,
    /// Default: at most 1024 pixels a side.
    pub sizing: Sizing,
    /// How long each frame of a GIF shows, up to 655 s. Default: 100 ms.
    pub delay: Duration,
    /// How the pattern is run.
    pub settings: Settings,
    /// The memory, the deadline and the way to cancel.
    pub limits: Limits,
}

impl Default for RenderOptions {
    fn default() -> Self {
        let (generations, every, view, follow, settings, limits) = Default::default();
        let (sizing, delay) = (Sizing::Fit(1024), Duration::from_millis(100));
        Self { generations, every, view, follow, sizing, delay, settings, limits }
    }
}

impl RenderOptions {
    pub(crate) fn framing(&self, pattern: &Pattern) -> Framing {
        Framing { view: self.view.clone(), follows: self.follow, topology: pattern.topology }
    }

    pub(crate) fn playback(&self, pattern: &Pattern) -> Result<Playback, Error> {
        if self.every == Some(UBig::ZERO) {
            return Err(Error::usage("`every` must be at least 1"));
        }
        Ok(Playback::new(Scene::new(pattern.clone()), self.settings, self.limits.clone())?)
    }

    /// The last generation, or the last whole one before a stop.
    pub(crate) fn last_scene(
        &self,
        pattern: &Pattern,
        shows_births: bool,
        progress: &mut dyn FnMut(&Universe),
    ) -> Result<PlaybackEnd, Error> {
        let options = SceneOptions { shows_births, ends_when_stale: false };
        self.playback(pattern)?.play(
            [&pattern.generation + &self.generations],
            Some(options),
            progress,
            |_| Ok(()),
        )
    }
}
