//! Times whole searches of soups beside apgluxe, and beside an earlier `sparselife`, whose lines must be the same.
//!
//! It prints a Markdown table. `docs/performance.md` has the method.

#[path = "peers/stopwatch.rs"]
#[allow(dead_code, reason = "the runs here take turns")]
mod stopwatch;

use std::{
    env,
    error::Error,
    ffi::OsStr,
    path::{self, PathBuf},
    process::Command,
    time::Duration,
};

use clap::Parser;

use self::stopwatch::Run;

const ROUNDS: usize = 3;
const LIMIT: Duration = Duration::from_secs(600);
const ROOT: &str = "k_abc";

#[derive(Parser)]
struct Options {
    /// An earlier sparselife
    #[arg(long)]
    baseline: Option<PathBuf>,

    /// A folder with apgluxe for Life, built for each symmetry as `apgluxe-C1` and so on
    #[arg(long)]
    apgluxe: Option<PathBuf>,

    /// The soups of each run
    #[arg(long, default_value_t = 50_000)]
    soups: u32,

    /// Cargo passes it for `cargo bench`, and not for `cargo test`.
    #[arg(long, hide = true)]
    bench: bool,
}

fn command(program: impl AsRef<OsStr>, words: &str) -> Command {
    let mut command = Command::new(program);
    command.args(words.split_whitespace());
    command
}

/// The fastest run of each. They take turns, so that a slow spell of the machine hits all.
fn fastest(commands: &[Command]) -> Result<Vec<Run>, Box<dyn Error>> {
    let mut runs = Vec::from_iter(commands.iter().map(|_| Vec::new()));
    for _ in 0..ROUNDS {
        for (command, runs) in commands.iter().zip(&mut runs) {
            runs.push(
                stopwatch::once(command, LIMIT).ok_or_else(|| format!("{command:?} failed"))?,
            );
        }
    }
    Ok(runs.into_iter().filter_map(|runs| runs.into_iter().min_by_key(|run| run.time)).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    let Options { baseline, apgluxe, soups, bench } = Options::parse();
    if !bench {
        return Ok(());
    }
    let (baseline, apgluxe) =
        (baseline.map(path::absolute).transpose()?, apgluxe.map(path::absolute).transpose()?);
    // apgluxe leaves a log where it runs.
    let folder = tempfile::tempdir()?;
    env::set_current_dir(&folder)?;

    let search = format!("soups --seeds 0..{soups} --csv");
    let own = [("Life", ""), ("HighLife", "--rule HighLife")].map(|(name, options)| {
        let other =
            baseline.as_ref().map(|at| command(at, &format!("{search} {options} --threads 1")));
        (name, options.to_owned(), "baseline", other)
    });
    let hashed = ["C1", "C2_1", "C4_1", "D2_+1", "D4_x1", "D8_1"].map(|symmetry| {
        let program = apgluxe
            .as_ref()
            .map(|at| at.join(format!("apgluxe-{symmetry}")))
            .filter(|at| at.exists());
        // With `-t 1` it uploads nothing.
        let other = program.map(|at| command(at, &format!("-s {ROOT} -n {soups} -t 1 -i 1")));
        (symmetry, format!("--root {ROOT} --symmetry {symmetry}"), "apgluxe", other)
    });

    println!(
        "| Soups | One thread | All threads | MB | Against | Its one thread | Ratio |\n|---|--:|--:|--:|---|--:|--:|"
    );
    let rate = |run: &Run| f64::from(soups) / run.time.as_secs_f64();
    for (name, options, against, other) in own.into_iter().chain(hashed) {
        let ours = ["--threads 1", ""].map(|threads| {
            command(env!("CARGO_BIN_EXE_sparselife"), &format!("{search} {options} {threads}"))
        });
        let runs = fastest(&Vec::from_iter(ours.into_iter().chain(other)))?;
        let (one, all, other) = (&runs[0], &runs[1], runs.get(2));
        if all.output != one.output
            || other.is_some_and(|other| against == "baseline" && other.output != one.output)
        {
            return Err(format!("{name}: the lines differ").into());
        }
        let comparison = other.map_or("| |".into(), |other| {
            format!("{against} | {:.0} | {:.1}", rate(other), rate(one) / rate(other))
        });
        println!(
            "| {name} | {:.0} | {:.0} | {:.0} | {comparison} |",
            rate(one),
            rate(all),
            all.megabytes
        );
    }
    Ok(())
}
