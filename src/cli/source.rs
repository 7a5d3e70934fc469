//! The PATTERN argument, and the options that change its rule and grid.

use std::{
    io,
    path::{Path, PathBuf},
};

use clap::Args;
use sparselife::{
    Builtin, Density, Pattern, RuleString, Size, Soup, Topology,
    format::{self, Loaded, ReadOptions},
};

use super::{console, failure::Failure};

#[derive(Args)]
pub struct Source {
    /// A file (RLE, macrocell, YAML or JSON), `-` for standard input, a built-in name, or `soup:WxH`
    pattern: PathBuf,

    #[command(flatten)]
    overrides: Overrides,
}

#[derive(Args, Default, PartialEq)]
pub struct Overrides {
    /// Use this rule, such as B36/S23 or HighLife; a suffix like :T30,15 sets the grid too
    #[arg(long, help_heading = "Pattern")]
    rule: Option<RuleString>,

    /// Run on a torus, taking coordinates modulo its size
    #[arg(long, value_name = "WxH", group = "grid", help_heading = "Pattern")]
    torus: Option<Size>,

    /// Run on a grid outside which every cell is dead
    #[arg(long, value_name = "WxH", group = "grid", help_heading = "Pattern")]
    bounded: Option<Size>,

    /// Run on the plane, which has no edge
    #[arg(long, group = "grid", help_heading = "Pattern")]
    plane: bool,

    /// The seed of a soup [default: 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = "Pattern")]
    seed: Option<u64>,

    /// The share of live cells in a soup, from 0 to 1 [default: 0.5]
    #[arg(long, value_name = "P", allow_negative_numbers = true, help_heading = "Pattern")]
    density: Option<Density>,
}

impl Source {
    pub fn load(&self) -> Result<Pattern, Failure> {
        self.overrides.load(&self.pattern)
    }
}

impl Overrides {
    pub fn are_given(&self) -> bool {
        *self != Self::default()
    }

    pub fn load(&self, path: &Path) -> Result<Pattern, Failure> {
        let topology = self.topology()?;
        let mut options = ReadOptions::default();
        options.rule = self.rule.map(|rule| rule.rule);
        options.ignore_grid = topology.is_some();

        let mut pattern = self.find(path, &options)?;
        if let Some(rule) = options.rule {
            pattern = pattern.with_rule(rule);
        }
        match topology {
            Some(topology) => place(pattern, topology),
            None => Ok(pattern),
        }
    }

    fn topology(&self) -> Result<Option<Topology>, Failure> {
        let option = (self.torus.map(Topology::Torus))
            .or(self.bounded.map(Topology::Bounded))
            .or(self.plane.then_some(Topology::Plane));
        match (option, self.rule.and_then(|rule| rule.topology)) {
            (Some(option), Some(suffix)) if option != suffix => Err(Failure::Usage(format!(
                "--rule names the grid {suffix}, and another option names {option}"
            ))),
            (option, suffix) => Ok(option.or(suffix)),
        }
    }

    fn find(&self, path: &Path, options: &ReadOptions) -> Result<Pattern, Failure> {
        let name = path.to_string_lossy();
        let is_file = path.exists() && !path.is_dir();
        if let Some(size) = name.strip_prefix("soup:").filter(|_| !is_file) {
            return self.soup(size);
        }
        if self.seed.is_some() || self.density.is_some() {
            console::warning("--seed and --density apply only to a soup:WxH");
        }
        if name == "-" {
            let loaded = format::read(io::stdin(), options);
            let loaded =
                loaded.map_err(|error| Failure::File(format!("standard input: {error}")))?;
            return Ok(pass_on_warnings("standard input", loaded));
        }
        if !is_file && let Ok(builtin) = Builtin::find(&name) {
            return Ok(builtin.pattern());
        }
        match format::load(path, options) {
            Ok(loaded) => Ok(pass_on_warnings(&name, loaded)),
            Err(error) if error.io_error().is_some_and(|e| e.kind() == io::ErrorKind::NotFound) => {
                Err(not_found(path))
            }
            Err(error) => Err(Failure::File(error.to_string())),
        }
    }

    fn soup(&self, size: &str) -> Result<Pattern, Failure> {
        let refuse = |cause: String| Failure::Usage(format!("soup:{size}: {cause}"));
        let size = size.parse::<Size>().map_err(|error| refuse(error.to_string()))?;
        let soup =
            Soup::new(size, self.seed.unwrap_or(0)).map_err(|error| refuse(error.to_string()))?;
        Ok(soup.with_density(self.density.unwrap_or_default()).pattern())
    }
}

fn pass_on_warnings(name: &str, loaded: Loaded) -> Pattern {
    for warning in loaded.warnings {
        console::warning(format_args!("{name}: {warning}"));
    }
    loaded.pattern
}

fn not_found(path: &Path) -> Failure {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let advice = match Builtin::find(&stem).map_or_else(|unknown| unknown.nearest, Some) {
        Some(builtin) => format!("did you mean `{}`?", builtin.name()),
        None => "`sparselife patterns` lists the built-in ones".to_owned(),
    };
    Failure::File(format!("{}: no such file or built-in pattern; {advice}", path.display()))
}

fn place(pattern: Pattern, topology: Topology) -> Result<Pattern, Failure> {
    let before = pattern.bounding_box();
    let placed =
        pattern.with_topology(topology).map_err(|error| Failure::Usage(error.to_string()))?;
    if let Topology::Bounded(grid) = topology
        && let Some(now) = placed.bounding_box().filter(|now| Some(now) != before.as_ref())
    {
        console::note(format_args!(
            "the pattern lay outside the {grid} grid, so it was centred at {now}"
        ));
    }
    Ok(placed)
}
