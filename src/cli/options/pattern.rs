//! The PATTERN argument, and the options that change its rule and grid.

use std::{
    io,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    process,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use clap::Args;

use super::{
    engine::{EngineOptions, Memory},
    quantity,
};
use crate::{
    Density, Error, Limits, Pattern, Size, Stop, Topology, Universe,
    base::RuleString,
    cli::output::{announce, console},
    error::Result,
    format::Warning,
    source::{Found, SourceOptions, drop_what_is_heeded, one_grid, soup_size},
};

#[derive(Args)]
pub struct PatternOptions {
    /// A pattern file, `-` for standard input, a built-in name, an apgcode, `soup:WxH`, or Catagolue's
    /// `soup:SYMMETRY/ID`
    pattern: PathBuf,

    #[command(flatten)]
    overrides: Overrides,
}

#[derive(Args, Default, PartialEq)]
pub struct Overrides {
    /// Which pattern of a file that holds several, from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = quantity::positive_usize, allow_negative_numbers = true)]
    #[arg(help_heading = "Pattern")]
    index: Option<NonZeroUsize>,

    /// Use this rule, such as B36/S23, B3/S2-i34q or HighLife; a suffix like :T30,15 sets the grid too
    #[arg(long, help_heading = "Pattern")]
    rule: Option<RuleString>,

    /// Run on a torus, taking coordinates modulo its size
    #[arg(long, value_name = "WxH", group = "topology", help_heading = "Pattern")]
    torus: Option<Size>,

    /// Run on a grid outside which every cell is dead
    #[arg(long, value_name = "WxH", group = "topology", help_heading = "Pattern")]
    bounded: Option<Size>,

    /// Run on the plane, which has no edge
    #[arg(long, group = "topology", help_heading = "Pattern")]
    plane: bool,

    /// Run on one of Golly's grids, such as the tube T0,20, the Klein bottle 'K30*,20' or the sphere S30
    #[arg(long, value_name = "SUFFIX", group = "topology", help_heading = "Pattern")]
    grid: Option<Topology>,

    /// Swap live and dead on a finite grid, as a file from Golly needs under B0
    #[arg(long, help_heading = "Pattern")]
    invert: bool,

    /// The seed of a soup [default: 0]
    #[arg(long, value_name = "N", value_parser = quantity::count_in::<u64>(0..=u64::MAX))]
    #[arg(allow_negative_numbers = true, help_heading = "Pattern")]
    seed: Option<u64>,

    /// The share of live cells in a soup, from 0 to 1 [default: 0.5]
    #[arg(long, value_name = "P", allow_negative_numbers = true, help_heading = "Pattern")]
    density: Option<Density>,
}

impl PatternOptions {
    /// As typed, without a folder.
    pub fn name(&self) -> String {
        self.pattern.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The file that the pattern comes from, if it may be one.
    pub fn file(&self) -> Option<&Path> {
        Some(self.pattern.as_path()).filter(|&path| path != Path::new("-") && path.is_file())
    }

    pub fn soup_size(&self) -> Option<Size> {
        soup_size(&self.pattern)
    }

    pub fn drop_what_is_heeded(&self, warnings: &mut Vec<Warning>) {
        drop_what_is_heeded(warnings, self.overrides.invert);
    }

    pub fn load(&self, memory: &Memory) -> Result<Found> {
        self.overrides.load(&self.pattern, memory)
    }

    pub fn load_to_run(&self, engine: &EngineOptions, limits: &Limits) -> Result<Pattern> {
        self.overrides.load_to_run(&self.pattern, engine, limits)
    }
}

impl Overrides {
    /// What the options alone rule out is refused before the reading, and a deadline ends that.
    pub fn load_to_run(
        &self,
        path: &Path,
        engine: &EngineOptions,
        limits: &Limits,
    ) -> Result<Pattern> {
        if let Some(topology) = self.topology()? {
            Universe::with_settings(Pattern { topology, ..Pattern::new() }, engine.settings())?;
        }
        let load = || self.load(path, &engine.machine.memory);
        Ok(while_reading(path, limits.deadline, load)?.pattern)
    }

    pub fn are_given(&self) -> bool {
        *self != Self::default()
    }

    pub fn load(&self, path: &Path, memory: &Memory) -> Result<Found> {
        let options = self.for_the_library(memory)?;
        match path.as_os_str() == "-" {
            true => options.read(io::stdin(), Path::new("standard input"), &mut console::remark),
            false => options.find(path, &mut console::remark),
        }
    }

    /// For a command that is given no pattern. A file of that name does not win.
    pub fn load_builtin(&self, name: &str, memory: &Memory) -> Result<Pattern> {
        let pattern = Pattern::builtin(name).expect("built in");
        self.for_the_library(memory)?.apply_to(pattern, &mut console::remark)
    }

    fn for_the_library(&self, &Memory { max_memory }: &Memory) -> Result<SourceOptions> {
        let Self { index, invert, seed, density, .. } = *self;
        let (rule, topology) = (self.rule.map(|rule| rule.rule), self.topology()?);
        Ok(SourceOptions {
            index,
            rule,
            topology,
            invert,
            seed,
            density,
            max_memory,
            opens_no_file: false,
        })
    }

    fn topology(&self) -> Result<Option<Topology>> {
        let option = (self.torus.map(Topology::Torus))
            .or(self.bounded.map(Topology::Bounded))
            .or(self.grid)
            .or(self.plane.then_some(Topology::Plane));
        one_grid(option, self.rule)
    }
}

/// A reading that is nearly done may end, so that the run still reports its first generation.
const GRACE: Duration = Duration::from_millis(500);

/// Ends the program when its time runs out while it reads its input. A pipe may never end.
pub fn while_reading<T>(input: &Path, deadline: Option<Instant>, read: impl FnOnce() -> T) -> T {
    let Some(deadline) = deadline else { return read() };
    thread::scope(|scope| {
        let (_reading, is_read) = mpsc::channel::<()>();
        let time_left = deadline.saturating_duration_since(Instant::now()).saturating_add(GRACE);
        // Without a thread, the time is looked at after the reading.
        _ = thread::Builder::new().spawn_scoped(scope, move || {
            if is_read.recv_timeout(time_left) == Err(RecvTimeoutError::Timeout) {
                let what = format!("stopped while reading {}", input.display());
                process::exit(announce(Error::stop(Stop::Deadline, what)).into());
            }
        });
        read()
    })
}
