//! Times a whole process. It needs GNU `time` and `timeout`.

use std::{
    process::{Command, Stdio},
    time::{Duration, Instant},
};

const MOST_RUNS: usize = 7;
const TIME_FOR_REPEATS: Duration = Duration::from_secs(5);

pub struct Run {
    pub time: Duration,
    /// The peak resident size.
    pub megabytes: f64,
    pub output: String,
}

/// The fastest of a few runs. `None` if the first fails, or passes the limit.
pub fn fastest(
    command: &Command,
    limit: Duration,
    uncounted: impl Fn(&str) -> Duration,
) -> Option<Run> {
    let began = Instant::now();
    let runs = (0..MOST_RUNS).take_while(|_| began.elapsed() < TIME_FOR_REPEATS);
    let runs = runs.map_while(|_| once(command, limit));
    runs.map(|run| Run { time: run.time.saturating_sub(uncounted(&run.output)), ..run })
        .min_by_key(|run| run.time)
}

pub fn once(command: &Command, limit: Duration) -> Option<Run> {
    let mut timed = Command::new("time");
    timed.args([
        "-f",
        "\n%M",
        "timeout",
        "-s",
        "KILL",
        "--foreground",
        &format!("{:.3}", limit.as_secs_f64()),
    ]);
    timed.arg(command.get_program()).args(command.get_args()).stdin(Stdio::null());
    let began = Instant::now();
    let done = timed.output().ok().filter(|done| done.status.success())?;
    let time = began.elapsed();
    let kilobytes: f64 = String::from_utf8_lossy(&done.stderr).lines().last()?.parse().ok()?;
    let output = String::from_utf8_lossy(&done.stdout).into_owned();
    Some(Run { time, megabytes: kilobytes / 1024.0, output })
}
