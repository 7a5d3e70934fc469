//! A run as the frames of a GIF.

use std::time::Instant;

use super::{destination::PictureFile, picture::Animation};
use crate::{
    base::{Budget, Stop, UBig},
    error::{Error, ErrorKind, Result},
    pattern::Pattern,
    raster::{Aim, Extent, Layout, Played, Scene, SceneOptions},
    render::{image::Image, options::RenderOptions},
    strings::brief,
    universe::{OnProgress, generations_every},
};

/// A GIF is limited to so many steps.
const MOST_FRAMES: u32 = 1_000_000;

pub(super) fn check_length(generations: &UBig, every: &UBig) -> Result<()> {
    if *generations > every * MOST_FRAMES {
        let frames = brief(&(generations / every + 1u8));
        let fault = "frames are too many: a GIF is limited to a million steps; skip generations with --every K";
        return Err(Error::new(ErrorKind::Write, format!("{frames} {fault}")));
    }
    Ok(())
}

/// The frames from one scene up to a generation.
pub(super) struct Film<'a> {
    pub first: Scene,
    pub end: UBig,
    pub layout: Layout,
    pub options: &'a RenderOptions,
}

impl Film<'_> {
    pub fn save(
        self,
        mut aim: impl FnMut(&Pattern) -> Aim,
        file: &PictureFile,
        progress: OnProgress,
    ) -> Result<()> {
        let Self { first, end, layout, options } = self;
        let frames = generations_every(&first.pattern.generation, &options.stride()?, Some(&end));
        let playback = options.playback_of(first)?;
        let scenes = SceneOptions { shows_births: layout.level == 0, ends_when_stale: false };
        let ended = file.write(|output| {
            let mut gif = Animation::new(output, &layout, options.theme, options.delay)?;
            let ended = playback.play(frames, Some(scenes), progress, |now| {
                let scene = now.scene();
                gif.add(&Image::new(scene, &aim(&scene.pattern), layout.clone(), options))
            })?;
            gif.finish().map(|()| ended)
        })?;
        ended.outcome.map(drop)
    }
}

/// From the pattern's own generation to the last.
pub(super) fn save_run(
    pattern: &Pattern,
    options: &RenderOptions,
    file: &PictureFile,
    progress: OnProgress,
) -> Result<()> {
    let every = options.stride()?;
    check_length(&options.generations, &every)?;
    // The size comes before the first frame, so the run may be made twice rather than kept.
    let (framing, mut extent) = (options.framing(pattern), Extent::default());
    let (mut end, mut measured) = (&pattern.generation + &options.generations, Ok(Played::Reached));
    if framing.needs_the_extent() {
        // Half of the time is left for the frames.
        let (mut half, now) = (options.clone(), Instant::now());
        half.limits.deadline =
            half.limits.deadline.map(|end| now + end.saturating_duration_since(now) / 2);
        let frames = generations_every(&pattern.generation, &every, Some(&end));
        let ended = half.playback(pattern)?.play(frames, None, progress, |now| {
            extent.include(framing.subject_in(now.universe())?);
            Ok::<_, Error>(())
        })?;
        if Budget::of(&options.limits).check() == Err(Stop::Cancelled) {
            // No frame has been drawn.
            return ended.outcome.and(Err(Error::stop(Stop::Cancelled, "")));
        }
        (end, measured) = (ended.generation, ended.outcome);
    }
    let layout = options.layout(
        &framing.region_within(&extent, None),
        &pattern.rule,
        &[&pattern.generation, &end],
    )?;
    let aim = |now: &Pattern| {
        let subject = framing.follows.then(|| framing.subject(now).ok()).flatten();
        framing.region_within(&extent, subject.unwrap_or_else(|| now.bounding_box())).into()
    };
    Film { first: Scene::new(pattern.clone()), end, layout, options }.save(aim, file, progress)?;
    measured.map(drop)
}
