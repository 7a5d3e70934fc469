//! `sparselife bench`.

use std::{path::PathBuf, time::Duration};

use clap::{Args, ValueEnum};
use dashu_int::UBig;

use crate::{
    benchmark::{Comparison, FIELDS, HEADINGS, Score, workload},
    cli::{
        options::{EngineChoice, Machine, Overrides, quantity},
        output::{Failure, Style, printer},
    },
    kernel::VectorPath,
    pattern::Pattern,
    strings::printable,
    universe::{Universe, UniverseError},
};

const EXAMPLES: &str = "\
Examples:
  sparselife bench
  sparselife bench my-pattern.rle -g 1e6 --timeout 30s
  sparselife bench soup:2000x2000 --engine tiles --threads 1 --json";

const DEFAULT_GENERATIONS: u32 = 10_000;

/// Time the engines on your patterns or on a built-in suite, and check that they agree
#[derive(Args)]
#[command(after_help = EXAMPLES)]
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

struct Entry {
    name: String,
    pattern: Pattern,
    generations: UBig,
}

impl BenchArgs {
    pub fn execute(&self) -> Result<(), Failure> {
        let entries = self.entries()?;
        let name_width =
            entries.iter().map(|entry| printable(&entry.name).to_string().chars().count()).max();
        let name_width = name_width.unwrap_or(0).max(HEADINGS[0].len());
        let vector_path = self.machine.vector_path.unwrap_or_else(VectorPath::best);
        let threads = self.machine.thread_count();
        if self.style.csv {
            printer::print(&(FIELDS.join(",") + "\n"))?;
        } else if !self.style.json {
            let headings = table_row(HEADINGS.map(str::to_owned), name_width);
            printer::print(&format!(
                "vector path  {vector_path}\nthreads      {threads}\n\n{headings}\n"
            ))?;
        }

        let mut disputed = Vec::new();
        for Entry { name, pattern: start, generations } in &entries {
            let comparison = Comparison { start, machine: &self.machine, timeout: self.timeout };
            // The suite's torus is left out if only `hashlife` is asked for.
            let engines = self.engines_for(start).unwrap_or_default();
            for timing in &comparison.run(&engines, &(start.generation() + generations))? {
                let score = Score { name, start, timing, vector_path, threads };
                let line = match self.style {
                    Style { json: true, .. } => score.json(),
                    Style { csv: true, .. } => score.csv(),
                    _ => table_row(score.columns(), name_width),
                };
                printer::print(&(line + "\n"))?;
                if timing.agrees == Some(false) && disputed.last() != Some(name) {
                    disputed.push(name.clone());
                }
            }
        }
        if disputed.is_empty() { Ok(()) } else { Err(Failure::Disagreement(disputed.join(", "))) }
    }

    /// All are loaded and checked first, so that a mistake shows at once.
    fn entries(&self) -> Result<Vec<Entry>, Failure> {
        if self.patterns.is_empty() {
            if self.overrides.are_given() {
                return Err(Failure::Usage("a rule, grid, seed or density needs a PATTERN".into()));
            }
            let entries = workload::suite().into_iter().map(|workload| Entry {
                name: workload.name.to_owned(),
                pattern: workload.pattern,
                generations: self.generations.clone().unwrap_or(workload.generations),
            });
            return Ok(entries.collect());
        }
        let entry = |path: &PathBuf| {
            let pattern = self.overrides.load(path, &self.machine.memory)?.pattern;
            self.engines_for(&pattern)?;
            let generations = self.generations.clone().unwrap_or(DEFAULT_GENERATIONS.into());
            Ok(Entry { name: path.to_string_lossy().into_owned(), pattern, generations })
        };
        self.patterns.iter().map(entry).collect()
    }

    /// Those asked for that can run the pattern, or else why none can.
    fn engines_for(&self, pattern: &Pattern) -> Result<Vec<EngineChoice>, UniverseError> {
        let is_wanted =
            |engine: &&EngineChoice| self.engine.is_empty() || self.engine.contains(engine);
        let (mut engines, mut refusal) = (Vec::new(), None);
        for &engine in EngineChoice::value_variants().iter().filter(is_wanted) {
            match Universe::with_settings(pattern.clone(), self.machine.settings(engine)) {
                Ok(_) => engines.push(engine),
                Err(error) => refusal = Some(error),
            }
        }
        refusal.filter(|_| engines.is_empty()).map_or(Ok(engines), Err)
    }
}

fn table_row(columns: [String; HEADINGS.len()], name_width: usize) -> String {
    let [name, engine, generations, seconds, rate, updates, memory, check] = columns;
    format!(
        "{name:name_width$}  {engine:8}  {generations:>11}  {seconds:>9}  {rate:>13}  {updates:>14}  \
         {memory:>11}  {check}"
    )
}
