//! What to draw, and one generation of it as pixels.

use std::time::Duration;

use crate::{
    base::{Limits, UBig},
    error::{Error, Result},
    pattern::Pattern,
    raster::{
        Dot, Framing, Layout, Playback, PlaybackEnd, Raster, Region, Scene, SceneOptions, Sizing,
        View,
    },
    selection::Settings,
    universe::OnProgress,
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
        progress: OnProgress,
    ) -> Result<PlaybackEnd> {
        let options = SceneOptions { shows_births, ends_when_stale: false };
        let end = &pattern.generation + &self.generations;
        self.playback(pattern)?.play([end], Some(options), progress, |_| Ok(()))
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
    let region = options.framing(pattern).region(scene.pattern.bounding_box());
    Image::of(&scene, &region, options.sizing)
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

/// A place in the palette.
pub(crate) type Ink = u8;

pub(crate) const DEAD: Ink = 0;
pub(crate) const BORDER: Ink = SURVIVOR;
const BORN: Ink = 1;
const SURVIVOR: Ink = 2;
const OUTSIDE: Ink = 3;
/// Transparent in a GIF, so that the frame before shows through.
pub(crate) const UNCHANGED: Ink = 4;
const FIRST_SHADE: Ink = 5;

/// Dark enough for a lone glider to show beside a dense core.
const LIGHTEST_SHADE: u16 = 176;

pub(crate) fn ink_of(dot: Dot) -> Ink {
    match dot {
        Dot::Dead => DEAD,
        Dot::Born => BORN,
        Dot::Survivor => SURVIVOR,
        Dot::Outside => OUTSIDE,
        Dot::Shade(shade) => FIRST_SHADE + shade,
    }
}

/// Red, green and blue, by ink.
pub(crate) fn palette() -> Vec<[u8; 3]> {
    let densest = u16::from(Dot::DENSEST);
    let grey = |shade| [(LIGHTEST_SHADE * (densest - shade) / densest) as u8; 3];
    [[255; 3], [0, 0, 255], [0; 3], [224; 3], [255; 3]]
        .into_iter()
        .chain((0..=densest).map(grey))
        .collect()
}

/// Row by row. A border takes the top row and left column of each cell, and the picture's last row
/// and column.
pub(crate) fn paint(raster: &Raster, layout: &Layout) -> Vec<Ink> {
    let mut picture = Vec::with_capacity(layout.width() * layout.height());
    let (size, border) = (layout.dot_size, vec![BORDER; layout.width()]);
    let mut pixels = border.clone();
    let inset = usize::from(layout.has_borders());
    for (top, dots) in (0..).step_by(size).zip(raster.rows()) {
        for (cell, &dot) in pixels.chunks_exact_mut(size).zip(dots) {
            cell[inset..].fill(ink_of(dot));
        }
        pixels[layout.width() - inset..].fill(BORDER);
        for y in top..top + size {
            let is_border = layout.has_borders() && (y == top || y + 1 == layout.height());
            picture.extend_from_slice(if is_border { &border } else { &pixels });
        }
    }
    picture
}
