//! Ends the program when its time runs out while it reads its input. A pipe may never end.

use std::{
    path::Path,
    process,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use crate::{Error, Stop, cli::output::announce};

/// A reading that is nearly done may end, so that the run still reports its first generation.
const GRACE: Duration = Duration::from_millis(500);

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
