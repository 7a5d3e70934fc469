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
    Density, Error, HashSoup, Limits, Pattern, Size, Soup, SoupSymmetry, Stop, Topology, Universe,
    base::{RuleString, budget},
    cli::output::{announce, console},
    error::Result,
    format::{self, Format, Loaded, ReadOptions, Warning, find_named, object},
    quadtree::Room,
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

pub struct Found {
    pub pattern: Pattern,
    /// `None` for a soup or an apgcode.
    pub format: Option<Format>,
    /// How many the file holds.
    pub patterns: usize,
}

impl Found {
    fn without_a_file(pattern: Pattern) -> Self {
        Self { pattern, format: None, patterns: 1 }
    }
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
        let soup = soup_name(&self.pattern)?;
        match soup.split_once('/') {
            Some((symmetry, _)) => symmetry.parse().ok().map(SoupSymmetry::size),
            None => soup.parse().ok(),
        }
    }

    /// Leaves out the warnings whose advice the options follow.
    pub fn drop_what_is_heeded(&self, warnings: &mut Vec<Warning>) {
        self.overrides.drop_what_is_heeded(warnings);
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
        let options = ReadOptions {
            rule: self.rule.map(|rule| rule.rule),
            ignore_grid: self.topology()?.is_some(),
            memory: memory.max_memory,
            folder: Some(PathBuf::new()),
            index: self.index,
            ..ReadOptions::default()
        };
        let found = self.find(path, &options)?;
        Ok(Found { pattern: self.apply_to(found.pattern, memory)?, ..found })
    }

    pub fn apply_to(&self, mut pattern: Pattern, memory: &Memory) -> Result<Pattern> {
        if let Some(rule) = self.rule {
            pattern = pattern.with_rule(rule.rule);
        }
        if let Some(topology) = self.topology()? {
            pattern = place(pattern, topology, memory)?;
        }
        if self.invert {
            pattern.invert().map_err(|error| Error::usage(format!("--invert: {error}")))
        } else {
            Ok(pattern)
        }
    }

    fn topology(&self) -> Result<Option<Topology>> {
        let option = (self.torus.map(Topology::Torus))
            .or(self.bounded.map(Topology::Bounded))
            .or(self.grid)
            .or(self.plane.then_some(Topology::Plane));
        one_grid(option, self.rule)
    }

    fn find(&self, path: &Path, options: &ReadOptions) -> Result<Found> {
        let name = path.to_string_lossy();
        let soup = soup_name(path);
        if (self.seed.is_some() || self.density.is_some())
            && soup.is_none_or(|soup| soup.contains('/'))
        {
            console::warning("--seed and --density apply only to a soup:WxH");
        }
        if let Some(soup) = soup {
            return self
                .soup(soup, Memory { max_memory: options.memory })
                .map(Found::without_a_file);
        }
        if let Some(pattern) = object(path, options) {
            return pattern.map(Found::without_a_file).map_err(Error::from);
        }
        let (name, loaded) = if name == "-" {
            let name = Path::new("standard input");
            (name, format::read(io::stdin(), options).map_err(|error| error.in_file(name)))
        } else {
            (path, find_named(path, options))
        };
        let Loaded { pattern, format, mut warnings, patterns, .. } = loaded?;
        let is_one_of_many = warnings.pop_if(|last| *last == Warning::SecondPattern).is_some();
        self.drop_what_is_heeded(&mut warnings);
        console::warnings(name, &warnings);
        if is_one_of_many {
            console::warning(format_args!(
                "{}: it holds {patterns} patterns, and only the first was read; --index picks another",
                name.display()
            ));
        }
        Ok(Found { pattern, format: Some(format), patterns })
    }

    fn drop_what_is_heeded(&self, warnings: &mut Vec<Warning>) {
        warnings.retain(|warning| !self.invert || *warning != Warning::InvertedInGolly);
    }

    fn soup(&self, name: &str, memory: Memory) -> Result<Pattern> {
        let refuse = |cause: String| Error::usage(format!("soup:{name}: {cause}"));
        if let Some(index) = self.index.filter(|index| index.get() > 1) {
            return Err(refuse(format!("a soup is one pattern, so there is no pattern {index}")));
        }
        let topology = self.topology()?.unwrap_or_default();
        let too_large = || {
            refuse(format!("the soup is larger than the {} grid", topology.name_in_a_sentence()))
        };
        let size = match (name.split_once('/'), name.parse::<Size>()) {
            (Some((symmetry, id)), _) if !id.is_empty() => {
                let symmetry =
                    symmetry.parse::<SoupSymmetry>().map_err(|error| refuse(error.to_string()))?;
                let pattern = HashSoup::new(symmetry, id).pattern();
                let fits = pattern
                    .bounding_box()
                    .is_none_or(|bounds| topology.sides().has_room_for(&bounds));
                return fits.then_some(pattern).ok_or_else(too_large);
            }
            (_, Ok(size)) => size,
            _ if name.trim_end_matches('/').parse::<SoupSymmetry>().is_ok() => {
                return Err(refuse(
                    "a symmetry is followed by an id, as in soup:C1/k_abc123".into(),
                ));
            }
            (_, Err(error)) => return Err(refuse(error.to_string())),
        };
        let soup =
            Soup::new(size, self.seed.unwrap_or(0)).map_err(|error| refuse(error.to_string()))?;
        let soup = soup.with_density(self.density.unwrap_or_default());
        if !soup.fits(topology.sides()) {
            return Err(too_large());
        }
        let pattern =
            soup.pattern_within(Room::of_bytes(budget::room_for_a_tree(memory.bytes(), 0)));
        pattern.map_err(|_| Error::stop(Stop::OutOfMemory, format!("soup:{size}")))
    }
}

/// The grid that an option or a rule's suffix names.
pub fn one_grid(option: Option<Topology>, rule: Option<RuleString>) -> Result<Option<Topology>> {
    match (option, rule.and_then(|rule| rule.topology)) {
        (Some(option), Some(suffix)) if option != suffix => Err(Error::usage(format!(
            "--rule names the grid {suffix}, and another option names {option}"
        ))),
        (option, suffix) => Ok(option.or(suffix)),
    }
}

/// The text after `soup:`, unless a file has that name.
fn soup_name(path: &Path) -> Option<&str> {
    path.to_str()?.strip_prefix("soup:").filter(|_| !path.exists() || path.is_dir())
}

fn place(pattern: Pattern, topology: Topology, memory: &Memory) -> Result<Pattern> {
    let before = pattern.bounding_box();
    if topology != Topology::Plane
        && pattern.bytes_to_place_on(topology) > budget::ceiling(memory.bytes()).into()
    {
        return Err(Error::stop(Stop::OutOfMemory, "wrapping the pattern round the torus"));
    }
    let placed = pattern.with_topology(topology).map_err(Error::usage)?;
    if let Topology::Bounded(_) | Topology::Other(_) = topology
        && let Some(now) = placed.bounding_box().filter(|now| Some(now) != before.as_ref())
    {
        let grid = topology.name_in_a_sentence();
        console::note(format_args!(
            "the pattern lay outside the {grid} grid, so it was centred at {now}"
        ));
    }
    Ok(placed)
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
