//! What to draw, and one generation of it as pixels.

use std::time::Duration;

use crate::{
    base::{Limits, UBig},
    error::{Error, Result},
    pattern::Pattern,
    raster::{
        Framing, Layout, Playback, PlaybackEnd, Raster, Region, Scene, SceneOptions, Sizing, View,
        paint, palette,
    },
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

    pub(crate) fn playback(&self, pattern: &Pattern) -> Result<Playback> {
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
    ) -> Result<PlaybackEnd> {
        let options = SceneOptions { shows_births, ends_when_stale: false };
        self.playback(pattern)?.play(
            [&pattern.generation + &self.generations],
            Some(options),
            progress,
            |_| Ok(()),
        )
    }
}

/// A picture in memory. Dead cells are white, born ones blue, and other live ones black. Where a pixel
/// has many cells, it is a shade of grey.
#[derive(Clone, Debug)]
pub struct Image {
    pub(super) raster: Raster,
    pub(super) layout: Layout,
}

/// Advances a pattern, and draws its last generation.
///
/// ```
/// use sparselife::{Pattern, render::{self, RenderOptions, Sizing}};
///
/// let mut options = RenderOptions::default();
/// (options.generations, options.sizing) = (1u32.into(), Sizing::Cell(1));
/// let image = render::draw(&Pattern::builtin("blinker")?, &options)?;
/// assert_eq!((image.width(), image.height()), (1, 3));
/// assert_eq!(image.to_rgb(), [0, 0, 255, 0, 0, 0, 0, 0, 255]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn draw(pattern: &Pattern, options: &RenderOptions) -> Result<Image> {
    let PlaybackEnd { scene, outcome, .. } = options.last_scene(pattern, true, &mut |_| {})?;
    outcome?;
    Image::of(
        &scene,
        &options.framing(pattern).region(scene.pattern.bounding_box()),
        options.sizing,
    )
}

impl Image {
    pub(super) fn of(scene: &Scene, region: &Region, sizing: Sizing) -> Result<Self> {
        let layout = Layout::of_picture(region, sizing)?;
        Ok(Self { raster: scene.raster(&layout.viewport(region.corner.clone())), layout })
    }

    /// In pixels.
    pub fn width(&self) -> usize {
        self.layout.width()
    }

    /// In pixels.
    pub fn height(&self) -> usize {
        self.layout.height()
    }

    /// Red, green and blue for each pixel, row by row.
    pub fn to_rgb(&self) -> Vec<u8> {
        let palette = palette();
        paint(&self.raster, &self.layout)
            .into_iter()
            .flat_map(|ink| palette[usize::from(ink)])
            .collect()
    }
}
