//! `sparselife render`.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use clap::Args;

use crate::{
    Error, FateFinder, UBig,
    cli::{
        options::{
            EngineOptions, FramingOptions, PatternOptions, PictureOptions, SpanOptions, Timeout,
            picture::LONGEST_GIF_DELAY, quantity,
        },
        output::{Progress, frame_printer},
    },
    error::Result,
    raster::SceneOptions,
    render::{PictureFile, PictureKind, RenderOptions, save_picture},
    signals,
    universe::generations_every,
};

/// Draw a generation as text, PNG or SVG, or a run as an animated GIF
#[derive(Args)]
#[command(after_help = "\
Examples:
  sparselife render demo
  sparselife render pulsar -g 1 -o pulsar.svg
  sparselife render gosper-glider-gun -g 1e30 -o far.png
  sparselife render acorn -g 5206 --viewport core --size 1920x1080 --theme dark --label -o acorn.png
  sparselife render r-pentomino -g 100 -o r-pentomino.gif
  sparselife render lwss --loop -o lwss.gif
  sparselife render gosper-glider-gun --loop --viewport core -o gun.gif")]
pub struct RenderArgs {
    #[command(flatten)]
    source: PatternOptions,

    /// Write .png, .svg or .gif [default: text on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten, next_help_heading = "Picture")]
    framing: FramingOptions,

    #[command(flatten)]
    picture: PictureOptions,

    /// Make a GIF of one period that loops with no jump: from -g, or from where the pattern repeats
    #[arg(long = "loop")]
    loops: bool,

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
    pub fn execute(&self) -> Result<()> {
        let limits = self.timeout.limits(&self.engine.machine);
        let path = self.output.as_deref().filter(|&path| path != Path::new("-"));
        let file = path.map(|path| PictureFile::check(path, PictureKind::ALL)).transpose()?;
        self.check_options(file.as_ref().map(|file| file.kind))?;

        let pattern = self.source.load_to_run(&self.engine, &limits)?;
        let start = pattern.generation();
        let end = self.span.end(start)?.unwrap_or_else(|| start.clone());
        let framing = self.framing.on(pattern.topology(), &limits);
        let options = RenderOptions {
            generations: &end - start,
            every: self.every.clone(),
            loops: self.loops,
            delay: self.delay.unwrap_or(RenderOptions::default().delay),
            settings: self.engine.settings(),
            limits,
            ..self.picture.for_the_library(&framing)
        };
        let mut print = frame_printer(framing);
        if let (None, Some(every)) = (&file, &self.every) {
            let frames = generations_every(start, every, Some(&end));
            let scenes = Some(SceneOptions { shows_births: false, ends_when_stale: false });
            let ended = options
                .playback(&pattern)?
                .play(frames, scenes, &mut |_| {}, |at| print(at.scene()));
            return ended?.outcome.map(drop);
        }
        // A period may have to be sought for so long.
        let search = if self.loops { FateFinder::default().generations } else { UBig::ZERO };
        let mut progress = Progress::new(start, &(&end + search));
        signals::defer();
        if let Some(file) = file {
            return save_picture(&pattern, &options, &file, &mut |now| progress.show(now));
        }
        let ended = options.last_scene(&pattern, false, &mut |now| progress.show(now))?;
        drop(progress);
        print(&ended.scene).and(ended.outcome.map(drop))
    }

    fn check_options(&self, kind: Option<PictureKind>) -> Result<()> {
        let is_gif = kind == Some(PictureKind::Gif);
        let fault = if self.delay.is_some() && !is_gif {
            "--delay needs -o FILE.gif; `watch --plain` plays text"
        } else if self.delay > Some(LONGEST_GIF_DELAY) {
            "the --delay of a GIF is limited to 655s"
        } else if self.every.is_some() && kind.is_some() && !is_gif {
            "a PNG or SVG has one frame; --every needs -o FILE.gif, or text"
        } else if self.loops && !is_gif {
            "--loop needs -o FILE.gif"
        } else {
            return self.picture.check(kind.is_some());
        };
        Err(Error::usage(fault))
    }
}
