//! `sparselife bench`.

use std::{path::PathBuf, time::Duration};

use clap::{Args, ValueEnum};
use itertools::Itertools;

use crate::{
    EngineKind, Error, ErrorKind, Pattern, UBig, Universe, UniverseError,
    benchmark::{Comparison, Score, Workload, workload},
    cli::{
        options::{EngineChoice, Machine, Overrides, Style, quantity},
        output::{csv_line, printer},
    },
    error::Result,
    strings::{Digits, brief, json, printable},
};

const CSV_COLUMNS: [&str; 12] = [
    "pattern",
    "engine",
    "generations",
    "population",
    "seconds",
    "generations_per_second",
    "cell_updates_per_second",
    "peak_memory_bytes",
    "vector_path",
    "threads",
    "gave_up",
    "agrees",
];

const DEFAULT_GENERATIONS: u32 = 10_000;

/// Time the engines on your patterns or on a built-in suite, and check that they agree
#[derive(Args)]
#[command(after_help = "\
Examples:
  sparselife bench
  sparselife bench my-pattern.rle -g 1e6 --timeout 30s
  sparselife bench soup:2000x2000 --engine tiles --threads 1 --json")]
pub struct BenchArgs {
    /// Files, `-` for standard input, built-in names, or `soup:WxH` [default: the built-in suite]
    #[arg(value_name = "PATTERN")]
    patterns: Vec<PathBuf>,

    /// Generations to advance [default: 10,000, or the suite's own]
    #[arg(short, long, value_name = "N", value_parser = quantity::positive_count, allow_hyphen_values = true)]
    generations: Option<UBig>,

    /// Time only these, as in tiles,hashlife [default: all that run on the pattern's grid]
    #[arg(long, value_enum, value_delimiter = ',')]
    engine: Vec<EngineChoice>,

    /// Give up on an engine after this long on one pattern, as in 500ms, 90s or 5m
    #[arg(long, value_name = "TIME", value_parser = quantity::duration, default_value = "2s", allow_hyphen_values = true)]
    timeout: Duration,

    #[command(flatten)]
    machine: Machine,

    #[command(flatten)]
    overrides: Overrides,

    #[command(flatten)]
    style: Style,
}

impl BenchArgs {
    pub fn execute(&self) -> Result<()> {
        let (workloads, settings) = (self.workloads()?, self.machine.settings(EngineChoice::Auto));
        let names = workloads.iter().map(|at| printable(&at.name).chars().count());
        let name_width = names.fold("pattern".len(), usize::max);
        if self.style.csv {
            printer::print_line(&CSV_COLUMNS.join(","))?;
        } else if !self.style.json {
            let vector_path = settings.chosen_vector_path();
            let threads = settings.wanted_threads();
            let headings = "engine    generations    seconds  generations/s  cell updates/s  peak memory  check";
            printer::print(&format!("vector path  {vector_path}\nthreads      {threads}\n\n"))?;
            printer::print_line(&format!("{:name_width$}  {headings}", "pattern"))?;
        }

        let (mut disputed, memory, timeout) =
            (Vec::new(), self.machine.memory.bytes(), self.timeout);
        for Workload { name, pattern: start, generations } in &workloads {
            let comparison = Comparison { start, settings, memory, timeout };
            // The suite's torus is left out if only `hashlife` is asked for.
            let engines = self.engines_for(start).unwrap_or_default();
            for timing in &comparison.run(&engines, &(start.generation() + generations))? {
                let score = Score::new(name, &comparison, timing);
                printer::print_line(&match self.style {
                    Style { json: true, .. } => json::to_string(&score),
                    Style { csv: true, .. } => csv_line(json::values(&score, CSV_COLUMNS)),
                    _ => table_row(&score, name_width),
                })?;
                disputed.extend((timing.agrees == Some(false)).then_some(name.as_str()));
            }
        }
        disputed.dedup();
        let fault =
            format!("the engines disagree on {}: this is a bug in sparselife", disputed.join(", "));
        if disputed.is_empty() { Ok(()) } else { Err(Error::new(ErrorKind::Bug, fault)) }
    }

    /// All are loaded and checked first, so that a mistake shows at once.
    fn workloads(&self) -> Result<Vec<Workload>> {
        let generations = |usual| self.generations.clone().unwrap_or(usual);
        if self.patterns.is_empty() {
            if self.overrides.are_given() {
                return Err(Error::usage("a rule, grid, seed or density needs a PATTERN"));
            }
            let as_asked =
                |usual: Workload| Workload { generations: generations(usual.generations), ..usual };
            return Ok(workload::suite().into_iter().map(as_asked).collect());
        }
        let workload = |path: &PathBuf| {
            let pattern = self.overrides.load(path, &self.machine.memory)?.pattern;
            self.engines_for(&pattern)?;
            let name = path.to_string_lossy().into_owned();
            Ok(Workload { name, pattern, generations: generations(DEFAULT_GENERATIONS.into()) })
        };
        self.patterns.iter().map(workload).collect()
    }

    /// Those asked for that can run the pattern, or else why none can.
    fn engines_for(&self, pattern: &Pattern) -> Result<Vec<Option<EngineKind>>, UniverseError> {
        let is_wanted =
            |engine: &&EngineChoice| self.engine.is_empty() || self.engine.contains(engine);
        let all = EngineChoice::value_variants()
            .iter()
            .filter(is_wanted)
            .map(|&at| self.machine.settings(at));
        let tried = all.map(|at| Universe::with_settings(pattern.clone(), at).map(|_| at.engine));
        let (engines, mut refusals): (Vec<_>, Vec<_>) = tried.partition_result();
        refusals.pop().filter(|_| engines.is_empty()).map_or(Ok(engines), Err)
    }
}

fn table_row(score: &Score, name_width: usize) -> String {
    let (name, generations) = (printable(score.pattern), brief(&score.generations));
    let rates = [score.generations_per_second, score.cell_updates_per_second];
    let [rate, updates] =
        rates.map(|rate| rate.map_or("-".to_owned(), |rate| format!("{rate:.2e}")));
    let memory = match score.peak_memory_bytes.div_ceil(1024) {
        kilobytes @ ..1024 => format!("{kilobytes} KB"),
        kilobytes => format!("{:.1} MB", kilobytes as f64 / 1024.0),
    };
    let check =
        score.agrees.map_or("unchecked", |agrees| if agrees { "agrees" } else { "DIFFERS" });
    let gave_up = score.gave_up.map(|why| format!("; gave up: {why}")).unwrap_or_default();
    let Score { engine, seconds: Digits(seconds), .. } = score;
    format!(
        "{name:name_width$}  {engine:8}  {generations:>11}  {seconds:>9}  {rate:>13}  {updates:>14}  \
         {memory:>11}  {check}{gave_up}"
    )
}
