//! One generation as pixels.

use super::options::RenderOptions;
use crate::{
    error::Error,
    pattern::Pattern,
    raster::{Layout, PlaybackEnd, Raster, Region, Scene, Sizing, paint, palette},
};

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
pub fn draw(pattern: &Pattern, options: &RenderOptions) -> Result<Image, Error> {
    let PlaybackEnd { scene, outcome, .. } = options.last_scene(pattern, true, &mut |_| {})?;
    outcome?;
    Image::of(
        &scene,
        &options.framing(pattern).region(scene.pattern.bounding_box()),
        options.sizing,
    )
}

impl Image {
    pub(super) fn of(scene: &Scene, region: &Region, sizing: Sizing) -> Result<Self, Error> {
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
