//! The other programs: how each is found, asked and understood.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    thread,
    time::Duration,
};

use sparselife::{
    Rule, Topology,
    format::{self, ReadOptions},
};

use crate::rows::Task;

/// lifelib counts cells modulo this, so all answers are compared that way.
pub const MODULUS: u64 = 1_000_000_007;

pub enum Peer {
    Golly,
    Lifelib { driver: PathBuf },
    GolEngines,
}

impl Peer {
    /// Builds lifelib's driver in `folder`.
    pub fn installed(folder: &Path) -> Vec<Self> {
        let starts = |program| Command::new(program).output().is_ok();
        let golly = starts("bgolly").then_some(Self::Golly);
        let lifelib = build_lifelib(folder).map(|driver| Self::Lifelib { driver });
        let gol_engines = starts("gol_engines_cli").then_some(Self::GolEngines);
        [golly, lifelib, gol_engines].into_iter().flatten().collect()
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Golly => "Golly",
            Self::Lifelib { .. } => "lifelib",
            Self::GolEngines => "gol_engines",
        }
    }

    pub fn has_threads(&self) -> bool {
        matches!(self, Self::GolEngines)
    }

    /// Those that can do the task, steppers first.
    pub fn engines(&self, task: &Task) -> &'static [&'static str] {
        match self {
            Self::Golly if task.is_giant => &[],
            _ if task.is_giant => &["streamlife"],
            Self::Golly if task.topology != Topology::Plane => &["QuickLife"],
            Self::Golly => &["QuickLife", "HashLife"],
            _ if task.rule != Rule::LIFE || task.topology != Topology::Plane => &[],
            Self::Lifelib { .. } if task.file.ends_with("input.mc") => &["streamlife", "hashlife"],
            Self::Lifelib { .. } => &["tiles", "streamlife", "hashlife"],
            Self::GolEngines if task.generations.is_power_of_two() => &["hashlife"],
            Self::GolEngines => &[],
        }
    }

    pub fn command(&self, engine: &str, task: &Task) -> Command {
        let generations = &task.generations.to_string();
        let mut command = Command::new(match self {
            Self::Golly => Path::new("bgolly"),
            Self::Lifelib { driver } => driver,
            Self::GolEngines => Path::new("gol_engines_cli"),
        });
        match self {
            Self::Golly => {
                command.args(["-a", engine, "-M", "2000", "-m", generations]);
                // On a torus it steps by one, and would count the cells at each step.
                match task.topology {
                    Topology::Plane => command.args(["-i", generations]),
                    _ => command.args(["-q", "-q", "-o"]).arg(task.result.with_extension("rle")),
                }
                .arg(&task.file)
            }
            Self::Lifelib { .. } => command.arg(engine).arg(&task.file).arg(generations),
            Self::GolEngines => {
                let cores = thread::available_parallelism().map_or(1, usize::from).to_string();
                command.arg("update").arg(&task.file).arg("-o").arg(&task.result);
                command.args(["-p", "-m", "2", "-e", engine, "-w", &cores]);
                command.args(["-g", &task.generations.ilog2().to_string()])
            }
        };
        command
    }

    /// gol_engines clears its whole table as it loads, which says nothing about its engine.
    pub fn uncounted_time(&self, output: &str) -> Duration {
        let seconds = word_after(output, "Loaded pattern in ").and_then(|word| word.parse().ok());
        Duration::from_secs_f64(seconds.unwrap_or(0.0))
    }

    /// Modulo [`MODULUS`].
    pub fn population(&self, output: &str, task: &Task) -> Option<u64> {
        let word = match self {
            Self::Golly if task.topology != Topology::Plane => {
                let file = task.result.with_extension("rle");
                let loaded = format::load(&file, &ReadOptions::default()).ok()?;
                fs::remove_file(file).ok()?;
                return Some(loaded.pattern.population() % MODULUS);
            }
            Self::Golly | Self::Lifelib { .. } => output.split_whitespace().last()?,
            Self::GolEngines => word_after(output, "Population: ")?,
        };
        Some(word.replace([',', '_'], "").parse::<u64>().ok()? % MODULUS)
    }
}

fn word_after<'a>(output: &'a str, label: &str) -> Option<&'a str> {
    output.rsplit_once(label)?.1.split_whitespace().next()
}

fn build_lifelib(folder: &Path) -> Option<PathBuf> {
    // Loading the rule makes lifelib write the headers for it.
    const FIND: &str =
        "import lifelib; lifelib.load_rules('b3s23'); print(); print(lifelib.__path__[0])";
    let found = Command::new("python3").args(["-c", FIND]).output().ok()?;
    let headers =
        str::from_utf8(&found.stdout).ok().filter(|_| found.status.success())?.lines().last()?;
    let (mut compiler, driver) = (Command::new("c++"), folder.join("lifelib"));
    compiler.args(["-std=c++11", "-O3", "-march=native", "-w", "-I", headers, "-o"]).arg(&driver);
    compiler.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers/lifelib.cpp"));
    compiler.status().ok()?.success().then_some(driver)
}
