//! `sparselife render`.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use clap::Args;
use dashu_int::UBig;

use crate::{
    cli::{
        options::{
            EngineOptions, FramingOptions, PatternOptions, SpanOptions, TextFrames, Timeout,
            quantity, stops, too_large,
        },
        output::{Failure, brief},
        signals,
    },
    limits::Limits,
    pattern::Pattern,
    raster::{Extent, Layout, Region, Scene, SceneOptions, Sizing},
    render::{Animation, PictureFile, PictureKind, Reel, check_svg, write_png, write_svg},
};

const EXAMPLES: &str = "\
Examples:
  sparselife render demo
  sparselife render pulsar -g 1 -o pulsar.svg
  sparselife render gosper-glider-gun -g 1e30 -o far.png
  sparselife render gosper-glider-gun -g 119 --viewport -1,-1,48x18 --cell-size 8 -o gun.gif
  sparselife render lwss -g 40 --follow -o lwss.gif";

const MOST_FRAMES: u32 = 1_000_000;
const DEFAULT_DELAY: Duration = Duration::from_millis(100);

/// GIF has 16 bits for hundredths of a second.
const LONGEST_GIF_DELAY: Duration = Duration::from_secs(655);

const NO_BIRTHS: SceneOptions = SceneOptions { shows_births: false, ends_when_stale: false };
const BIRTHS: SceneOptions = SceneOptions { shows_births: true, ends_when_stale: false };

/// Draw a generation as text, PNG or SVG, or a run as an animated GIF
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct RenderArgs {
    #[command(flatten)]
    source: PatternOptions,

    /// Write .png, .svg or .gif [default: text on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten, next_help_heading = "Picture")]
    framing: FramingOptions,

    /// Draw each cell this wide; from 8 up, cells have borders [default: what fits --size, up to 20]
    #[arg(long, value_name = "PIXELS", value_parser = quantity::count_in::<u32>(1..=u32::MAX.into()))]
    #[arg(allow_negative_numbers = true)]
    cell_size: Option<u32>,

    /// Fit the picture into a square this wide, with several cells to a pixel if need be
    #[arg(long, value_name = "PIXELS", value_parser = quantity::count_in::<u32>(1..=8192))]
    #[arg(default_value_t = 1024, conflicts_with = "cell_size", allow_negative_numbers = true)]
    size: u32,

    /// How long each frame of a GIF shows, as in 50ms or 1s [default: 100ms]
    #[arg(long, value_name = "TIME", value_parser = quantity::delay, allow_hyphen_values = true)]
    delay: Option<Duration>,

    #[command(flatten, next_help_heading = "Advancing")]
    span: SpanOptions,

    /// A frame of GIF or text at the start, each K generations, and at the end [default for GIF: 1]
    #[arg(long, value_name = "K", value_parser = quantity::positive_count, allow_hyphen_values = true)]
    every: Option<UBig>,

    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    timeout: Timeout,
}

impl RenderArgs {
    pub fn execute(&self) -> Result<(), Failure> {
        let limits = &self.timeout.limits(&self.engine.machine);
        let kinds = [PictureKind::Png, PictureKind::Svg, PictureKind::Gif];
        let path = self.output.as_deref().filter(|&path| path != Path::new("-"));
        let file = path.map(|path| PictureFile::check(path, &kinds)).transpose()?;
        self.check_options(file.as_ref().map(|file| file.kind))?;

        let pattern = self.source.load_to_run(&self.engine, limits)?;
        let start = pattern.generation();
        let end = self.span.end(start)?.unwrap_or_else(|| start.clone());
        match file {
            None => self.print(&pattern, &end, limits),
            Some(file) if file.kind == PictureKind::Gif => {
                self.animate(&pattern, &end, limits, &file)
            }
            Some(file) => self.photograph(&pattern, &end, limits, &file),
        }
    }

    fn check_options(&self, kind: Option<PictureKind>) -> Result<(), Failure> {
        let is_gif = kind == Some(PictureKind::Gif);
        let fault = if self.delay.is_some() && !is_gif {
            "--delay needs -o FILE.gif; `watch --plain` plays text"
        } else if self.delay > Some(LONGEST_GIF_DELAY) {
            "the --delay of a GIF is limited to 655s"
        } else if self.every.is_some() && kind.is_some() && !is_gif {
            "a PNG or SVG has one frame; --every needs -o FILE.gif, or text"
        } else if self.cell_size.is_some() && kind.is_none() {
            "--cell-size needs a picture: -o FILE.png, .svg or .gif"
        } else {
            return Ok(());
        };
        Err(Failure::Usage(fault.to_owned()))
    }

    fn print(&self, pattern: &Pattern, end: &UBig, limits: &Limits) -> Result<(), Failure> {
        let mut frames = TextFrames::new(self.framing.on(pattern.topology()));
        let Some(every) = &self.every else {
            return self
                .with_last_scene(pattern, end, limits, NO_BIRTHS, |scene| frames.print(scene));
        };
        let stops = stops(pattern.generation(), every, Some(end));
        let reel = Reel::new(pattern, &self.engine, limits.clone())?;
        reel.play(stops, NO_BIRTHS, |at| frames.print(at))?.outcome
    }

    fn photograph(
        &self,
        pattern: &Pattern,
        end: &UBig,
        limits: &Limits,
        file: &PictureFile,
    ) -> Result<(), Failure> {
        let framing = self.framing.on(pattern.topology());
        if !framing.needs_the_extent() {
            // What can be refused is refused before the run.
            self.layout(&framing.region(None))?;
        }
        self.with_last_scene(pattern, end, limits, BIRTHS, |scene| {
            let region = framing.region(scene.pattern.bounding_box());
            let layout = self.layout(&region)?;
            let raster = scene.raster(&layout.viewport(region.corner.clone()));
            if file.kind == PictureKind::Png {
                return file.write(|output| write_png(&raster, &layout, output));
            }
            let advice = "write a .png, lower --size, or choose a part with --viewport X,Y,WxH";
            check_svg(&raster).map_err(|limit| too_large(&region, limit, advice))?;
            file.write(|output| write_svg(&raster, &layout, output))
        })
    }

    /// The progress bar is gone by the time the scene is shown.
    fn with_last_scene(
        &self,
        pattern: &Pattern,
        end: &UBig,
        limits: &Limits,
        options: SceneOptions,
        show: impl FnOnce(&Scene) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut last = Scene::new(pattern.clone());
        let ending =
            self.reel(pattern, end, limits.clone())?.play([end.clone()], options, |scene| {
                last.clone_from(scene);
                Ok::<(), Failure>(())
            })?;
        show(&last).and(ending.outcome)
    }

    fn animate(
        &self,
        pattern: &Pattern,
        end: &UBig,
        limits: &Limits,
        file: &PictureFile,
    ) -> Result<(), Failure> {
        let (start, every) = (pattern.generation(), self.every.clone().unwrap_or(UBig::ONE));
        if end - start > &every * MOST_FRAMES {
            return Err(Failure::Unwritten(format!(
                "{} frames are too many: a GIF is limited to a million steps; skip generations \
                 with --every K",
                brief(&((end - start) / every + 1u8))
            )));
        }
        // The size comes before the first frame, so the run may be made twice rather than kept.
        let (framing, mut extent) = (self.framing.on(pattern.topology()), Extent::default());
        let (mut end, mut outcome) = (end.clone(), Ok(()));
        if framing.needs_the_extent() {
            // Half of the time is left for the frames.
            let half =
                limits.clone().with_timeout(self.timeout.timeout.unwrap_or(Duration::MAX) / 2);
            let ending = (self.reel(pattern, &end, half)?)
                .skim(stops(start, &every, Some(&end)), |now| extent.include(now.bounding_box()));
            if let Some(signal) = signals::received() {
                // No frame has been drawn.
                return ending.outcome.and(Err(Failure::Signalled(signal)));
            }
            (end, outcome) = (ending.generation, ending.outcome);
        }
        let layout = self.layout(&framing.region_within(&extent, None))?;
        let options = if layout.level == 0 { BIRTHS } else { NO_BIRTHS };
        let reel = self.reel(pattern, &end, limits.clone())?;
        let ending = file.write(|output| {
            let mut gif = Animation::new(output, layout, self.delay.unwrap_or(DEFAULT_DELAY))?;
            let ending = reel.play(stops(start, &every, Some(&end)), options, |scene| {
                let region = framing.region_within(&extent, scene.pattern.bounding_box());
                gif.add(&scene.raster(&layout.viewport(region.corner)))
            })?;
            gif.finish().map(|()| ending)
        })?;
        ending.outcome.and(outcome)
    }

    fn reel(&self, pattern: &Pattern, end: &UBig, limits: Limits) -> Result<Reel, Failure> {
        signals::defer();
        Ok(Reel::new(pattern, &self.engine, limits)?.with_progress_to(end))
    }

    fn layout(&self, region: &Region) -> Result<Layout, Failure> {
        let advice = "lower --cell-size or leave it out, or choose a part with --viewport X,Y,WxH";
        let sizing = self.cell_size.map_or(Sizing::Fit(self.size), Sizing::Cell);
        Layout::of_picture(region, sizing).map_err(|limit| too_large(region, limit, advice))
    }
}
