//! Times the `sparselife` command beside whichever of Golly, lifelib and gol_engines are installed.
//!
//! It prints a Markdown table, and fails if any two populations differ. `docs/performance.md` has the method.

mod peer;
mod rows;
mod stopwatch;

use std::{error::Error, path::PathBuf, process::Command, time::Duration};

use clap::Parser;
use serde_json::Value;

use self::{
    peer::{MODULUS, Peer},
    rows::{ROWS, Row, Task},
    stopwatch::Run,
};

#[derive(Parser)]
struct Options {
    /// Only the rows whose name holds one of these
    rows: Vec<String>,

    /// Seconds after which a run is given up
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,

    /// The folder of Golly's pattern collection
    #[arg(long, default_value = "/usr/share/golly/Patterns")]
    collection: PathBuf,

    /// A folder with the giants, each as NAME.mc.gz
    #[arg(long)]
    giants: Option<PathBuf>,

    /// Cargo passes it for `cargo bench`, and not for `cargo test`.
    #[arg(long, hide = true)]
    bench: bool,
}

/// The fastest engine of a peer.
struct Best<'a> {
    peer: &'a Peer,
    engine: &'static str,
    run: Run,
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let is_wanted = |row: &&Row| {
        options.rows.is_empty() || options.rows.iter().any(|part| row.name.contains(part))
    };
    let (rows, limit) =
        (Vec::from_iter(ROWS.iter().filter(is_wanted)), Duration::from_secs(options.limit));
    if !options.bench || rows.is_empty() {
        return Ok(());
    }
    stopwatch::once(&Command::new("true"), limit).ok_or("GNU `time` and `timeout` are needed")?;
    let folder = tempfile::tempdir()?;
    let peers = Peer::installed(folder.path());
    if peers.is_empty() {
        eprintln!("No peer is installed, so there are no ratios.");
    }

    let names: String = peers.iter().map(|peer| format!(" {} |", peer.name())).collect();
    println!(
        "| Pattern | Generations | sparselife | One thread |{names} Ratio | Ratio, one thread | MB | Peer's MB |"
    );
    println!("|---|{}", "--:|".repeat(peers.len() + 7));
    let mut ratios = Vec::new();
    for row in rows {
        match row.prepare(&options.collection, options.giants.as_deref(), folder.path())? {
            Some(task) => ratios.extend(race(row, &task, &peers, limit)?),
            None => eprintln!("{} is left out: it is not in --collection or --giants", row.name),
        }
    }
    if !ratios.is_empty() {
        let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
        println!("\nThe geometric mean of the ratios is {mean:.1}.");
    }
    Ok(())
}

/// Prints the row, and gives the best peer's time over ours.
fn race(
    row: &Row,
    task: &Task,
    peers: &[Peer],
    limit: Duration,
) -> Result<Option<f64>, Box<dyn Error>> {
    let (own, alone) =
        (sparselife(task, &[], limit)?, sparselife(task, &["--threads", "1"], limit)?);
    let population = population_of(&own).filter(|&own| Some(own) == population_of(&alone));
    let population = population.ok_or(format!("{}: the threads change the result", row.name))?;

    let (mut bests, mut times) = (Vec::new(), String::new());
    for peer in peers {
        let best = best_of(peer, row, task, population, limit)?;
        times += &match &best {
            Some(Best { engine, run, .. }) => {
                format!(" {} {} |", seconds(run), engine[..1].to_uppercase())
            }
            None if peer.engines(task).is_empty() => " |".to_owned(),
            None => " no answer |".to_owned(),
        };
        bests.extend(best);
    }
    bests.sort_by_key(|best| best.run.time);
    let ratio = |best: Option<&Best>, own: &Run| Some(best?.run.time.div_duration_f64(own.time));
    let ratios = [
        ratio(bests.first(), &own),
        ratio(bests.iter().find(|best| !best.peer.has_threads()), &alone),
    ];
    let megabytes = [Some(own.megabytes), bests.first().map(|best| best.run.megabytes)];
    let figures =
        ratios.into_iter().chain(megabytes).map(|figure| figure.map_or(String::new(), rounded));
    let generations = match row.generations {
        power if power.is_power_of_two() => format!("2^{}", power.ilog2()),
        other => other.to_string(),
    };
    let (own, alone, figures) =
        (seconds(&own), seconds(&alone), Vec::from_iter(figures).join(" | "));
    println!("| {} | {generations} | {own} | {alone} |{times} {figures} |", row.name);
    Ok(ratios[0])
}

fn sparselife(task: &Task, options: &[&str], limit: Duration) -> Result<Run, &'static str> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sparselife"));
    command
        .arg("run")
        .arg(&task.file)
        .args(["--json", "-g", &task.generations.to_string()])
        .args(options);
    stopwatch::fastest(&command, limit, |_| Duration::ZERO).ok_or("sparselife gave no answer")
}

fn population_of(run: &Run) -> Option<u64> {
    Some(serde_json::from_str::<Value>(&run.output).ok()?["population"].as_u64()? % MODULUS)
}

/// An engine is given up once it is well behind another of the same peer.
fn best_of<'a>(
    peer: &'a Peer,
    row: &Row,
    task: &Task,
    population: u64,
    limit: Duration,
) -> Result<Option<Best<'a>>, String> {
    let (mut engines, mut best) = (peer.engines(task).to_vec(), None::<Best>);
    if row.is_regular {
        engines.reverse();
    }
    for engine in engines {
        let limit = best.as_ref().map_or(limit, |best| limit.min(best.run.time.mul_f64(1.25)));
        let command = peer.command(engine, task);
        let Some(run) = stopwatch::fastest(&command, limit, |output| peer.uncounted_time(output))
        else {
            continue;
        };
        let theirs = peer.population(&run.output, task);
        if theirs != Some(population) {
            return Err(format!(
                "{}: {} {engine} counts {theirs:?}, not {population}",
                row.name,
                peer.name()
            ));
        }
        best =
            best.into_iter().chain([Best { peer, engine, run }]).min_by_key(|best| best.run.time);
    }
    Ok(best)
}

fn seconds(run: &Run) -> String {
    let seconds = run.time.as_secs_f64();
    format!("{seconds:.*}", if seconds < 1.0 { 3 } else { 2 })
}

fn rounded(figure: f64) -> String {
    format!("{figure:.*}", usize::from(figure < 10.0))
}
