//! Runs a pattern, and saves a picture, an animation or a plot of it.

mod destination;
mod picture;
mod plots;

use std::{path::Path, time::Instant};

use self::picture::{Animation, check_svg, write_png, write_svg};
pub use self::plots::{Scale, plot};
pub(crate) use self::{
    destination::{PictureFile, PictureKind},
    plots::save_plot,
};
use super::image::{Image, RenderOptions};
use crate::{
    base::{Budget, Stop, UBig},
    error::{Error, ErrorKind, Result},
    pattern::Pattern,
    raster::{Extent, Layout, PlaybackEnd, Played, SceneOptions},
    strings::brief,
    universe::{OnProgress, generations_every},
};

/// A GIF is limited to so many steps.
const MOST_FRAMES: u32 = 1_000_000;

/// Writes the last generation as `.png` or `.svg`, or all of them as `.gif`. An old file is replaced
/// whole or not at all. If a limit stops the run, what it came to is written, and the stop is the error.
///
/// ```
/// use sparselife::{Pattern, render::{self, RenderOptions}};
/// # let folder = tempfile::tempdir()?;
///
/// let mut options = RenderOptions::default();
/// options.generations = 2u32.into();
/// render::save(&Pattern::builtin("pulsar")?, &options, folder.path().join("pulsar.gif"))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn save(pattern: &Pattern, options: &RenderOptions, path: impl AsRef<Path>) -> Result<()> {
    let file = PictureFile::check(path.as_ref(), PictureKind::ALL)?;
    save_picture(pattern, options, &file, &mut |_| {})
}

pub(crate) fn save_picture(
    pattern: &Pattern,
    options: &RenderOptions,
    file: &PictureFile,
    progress: OnProgress,
) -> Result<()> {
    let framing = options.framing(pattern);
    if file.kind == PictureKind::Gif {
        return animate(pattern, options, file, progress);
    } else if !framing.needs_the_extent() {
        // What can be refused is refused before the run.
        Layout::of_picture(&framing.region(None), options.sizing)?;
    }
    let PlaybackEnd { scene, outcome, .. } = options.last_scene(pattern, true, progress)?;
    let region = framing.region(scene.pattern.bounding_box());
    let Image { raster, layout } = Image::of(&scene, &region, options.sizing)?;
    if file.kind == PictureKind::Png {
        file.write(|output| write_png(&raster, &layout, output))?;
    } else {
        check_svg(&raster).map_err(|limit| limit.of(&region))?;
        file.write(|output| write_svg(&raster, &layout, output))?;
    }
    outcome.map(drop)
}

fn animate(
    pattern: &Pattern,
    options: &RenderOptions,
    file: &PictureFile,
    progress: OnProgress,
) -> Result<()> {
    let (playback, every) =
        (options.playback(pattern)?, options.every.clone().unwrap_or(UBig::ONE));
    if options.generations > &every * MOST_FRAMES {
        let frames = brief(&(&options.generations / every + 1u8));
        let fault = "frames are too many: a GIF is limited to a million steps; skip generations with --every K";
        return Err(Error::new(ErrorKind::Write, format!("{frames} {fault}")));
    }
    let frames = |end: &UBig| generations_every(&pattern.generation, &every, Some(end));
    // The size comes before the first frame, so the run may be made twice rather than kept.
    let (framing, mut extent) = (options.framing(pattern), Extent::default());
    let (mut end, mut measured) = (&pattern.generation + &options.generations, Ok(Played::Reached));
    if framing.needs_the_extent() {
        // Half of the time is left for the frames.
        let (mut half, now) = (options.clone(), Instant::now());
        half.limits.deadline =
            half.limits.deadline.map(|end| now + end.saturating_duration_since(now) / 2);
        let ended = half.playback(pattern)?.play(frames(&end), None, progress, |now| {
            extent.include(now.universe().bounding_box());
            Ok::<_, Error>(())
        })?;
        if Budget::of(&options.limits).check() == Err(Stop::Cancelled) {
            // No frame has been drawn.
            return ended.outcome.and(Err(Error::stop(Stop::Cancelled, "")));
        }
        (end, measured) = (ended.generation, ended.outcome);
    }
    let layout = Layout::of_picture(&framing.region_within(&extent, None), options.sizing)?;
    let scenes = SceneOptions { shows_births: layout.level == 0, ends_when_stale: false };
    let ended = file.write(|output| {
        let mut gif = Animation::new(output, layout, options.delay)?;
        let ended = playback.play(frames(&end), Some(scenes), progress, |now| {
            let region = framing.region_within(&extent, now.scene().pattern.bounding_box());
            gif.add(&now.scene().raster(&layout.viewport(region.corner)))
        })?;
        gif.finish().map(|()| ended)
    })?;
    ended.outcome.and(measured).map(drop)
}
