//! `sparselife view`.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::{
    cli::{
        browser::Server,
        options::{EngineOptions, Overrides, SpanOptions, Timeout},
    },
    error::Result,
    viewer::{NOTCH_OF_EVERY_FRAME, PlaySpeed, ViewerOptions},
};

const USUAL_PATTERN: &str = "gosper-glider-gun";

/// See and edit a pattern in the browser
///
/// It serves its own page on 127.0.0.1, prints the address, and runs until Ctrl-C. Edits that are not saved by
/// then are kept in a file.
#[derive(Args)]
#[command(after_help = "\
In the page, ? lists the keys.

Examples:
  sparselife view
  sparselife view my-pattern.rle
  sparselife view gosper-glider-gun -g 1e30
  sparselife view soup:4096x4096 --port 8000 --no-open")]
pub struct ViewArgs {
    /// A pattern file, `-` for standard input, a built-in name, an apgcode, or `soup:WxH` [default:
    /// gosper-glider-gun]
    pattern: Option<PathBuf>,

    /// Listen on this port, as for an SSH tunnel [default: any that is free]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    port: Option<u16>,

    /// Print the address, and start no browser
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    overrides: Overrides,

    #[command(flatten, next_help_heading = "Advancing")]
    span: SpanOptions,

    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    timeout: Timeout,
}

impl ViewArgs {
    pub fn execute(&self) -> Result<()> {
        let (limits, memory) =
            (self.timeout.limits(&self.engine.machine), &self.engine.machine.memory);
        let server = Server::bind(self.port.unwrap_or(0))?;
        let pattern = match &self.pattern {
            Some(path) => self.overrides.load_to_run(path, &self.engine, &limits)?,
            None => self.overrides.load_builtin(USUAL_PATTERN, memory)?,
        };
        let name = self
            .pattern
            .as_deref()
            .filter(|&path| path != Path::new("-"))
            .and_then(Path::file_name);
        let end = self.span.end(pattern.generation())?;
        let options = ViewerOptions {
            pattern,
            name: name.map_or("untitled".into(), |name| name.to_string_lossy().into_owned()),
            settings: self.engine.settings(),
            limits,
            memory: memory.max_memory,
            speed: PlaySpeed::at_notch(NOTCH_OF_EVERY_FRAME),
            has_undo: true,
        };
        server.serve(options, end, !self.no_open)
    }
}
