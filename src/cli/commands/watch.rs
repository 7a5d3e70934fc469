//! `sparselife watch`.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    thread,
    time::{Duration, Instant},
};

use clap::Args;

use crate::{
    Pattern, UBig,
    cli::{
        options::{EngineOptions, FramingOptions, Overrides, SpanOptions, quantity, themes},
        output::{console, frame_printer},
        terminal::{self, TerminalOptions},
    },
    error::Result,
    raster::{Playback, Played, Scene, SceneOptions},
    render::Theme,
    universe::generations_every,
    viewer::{PlaySpeed, ViewerOptions},
};

/// Play a pattern in the terminal
#[derive(Args)]
#[command(after_help = "\
In the viewer, ? lists the keys and q quits.

Examples:
  sparselife watch
  sparselife watch glider --follow --delay 100ms
  sparselife watch soup:512x512 --delay 0 --theme dark
  sparselife watch diehard --plain --delay 50ms")]
pub struct WatchArgs {
    /// A pattern file, `-` for standard input, a built-in name, or `soup:WxH` [default: demo]
    pattern: Option<PathBuf>,

    #[command(flatten)]
    overrides: Overrides,

    /// Print frame after frame of X and spaces, as when the output is not a terminal
    #[arg(long)]
    plain: bool,

    /// The time between frames, as in 50ms or 1s
    #[arg(long, value_name = "TIME", value_parser = quantity::delay, allow_hyphen_values = true)]
    #[arg(default_value = "500ms")]
    delay: Duration,

    /// The viewer's colours [default: light, or mono if NO_COLOR is set]
    #[arg(long, value_parser = themes())]
    theme: Option<Theme>,

    /// Open the viewer with lines between large cells
    #[arg(long, conflicts_with = "plain")]
    grid_lines: bool,

    /// Open the viewer without playing
    #[arg(long, conflicts_with = "plain")]
    paused: bool,

    #[command(flatten)]
    framing: FramingOptions,

    #[command(flatten, next_help_heading = "Advancing")]
    span: SpanOptions,

    /// Generations from one frame to the next
    #[arg(long, value_name = "K", value_parser = quantity::positive_count, allow_hyphen_values = true)]
    #[arg(default_value = "1")]
    every: UBig,

    #[command(flatten)]
    engine: EngineOptions,
}

impl WatchArgs {
    pub fn execute(&self) -> Result<()> {
        let memory = &self.engine.machine.memory;
        let pattern = match &self.pattern {
            Some(path) => self.overrides.load(path, memory)?.pattern,
            None => self.overrides.load_builtin("demo", memory)?,
        };
        let end = self.span.end(pattern.generation())?;
        if self.plain || !io::stdout().is_terminal() {
            return self.print_frames(&pattern, end.as_ref());
        }
        let looks = TerminalOptions {
            framing: self.framing.on(pattern.topology(), &self.engine.machine.limits()),
            end,
            theme: self.theme.unwrap_or_else(Theme::usual),
            has_grid_lines: self.grid_lines,
            is_paused: self.paused,
        };
        let options = ViewerOptions {
            pattern,
            name: String::new(),
            settings: self.engine.settings(),
            limits: self.engine.machine.limits(),
            memory: memory.max_memory,
            speed: PlaySpeed::new(self.every.clone(), self.delay),
            has_undo: false,
        };
        terminal::open(options, looks)
    }

    fn print_frames(&self, pattern: &Pattern, end: Option<&UBig>) -> Result<()> {
        let mut print =
            frame_printer(self.framing.on(pattern.topology(), &self.engine.machine.limits()));
        let stops = generations_every(pattern.generation(), &self.every, end);
        let scenes = SceneOptions { shows_births: false, ends_when_stale: true };
        let mut shown: Option<Instant> = None;
        let (settings, limits) = (self.engine.settings(), self.engine.machine.limits());
        let playback = Playback::new(Scene::new(pattern.clone()), settings, limits)?;
        let ended = playback.play(stops, Some(scenes), &mut |_| {}, |now| {
            shown.inspect(|at| thread::sleep(self.delay.saturating_sub(at.elapsed())));
            shown = Some(Instant::now());
            print(now.scene())
        })?;
        if ended.outcome? == Played::Stale {
            let generation = ended.generation;
            console::note(format_args!("stale at generation {generation}: a step changes nothing"));
        }
        Ok(())
    }
}
