//! Standard output. A reader that takes nothing holds a run up, but not past its limits.

use std::{
    io::{self, Write},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use crate::{Error, Limits, base::Budget, error::Result, signals};

/// Any pipe takes so many bytes without a reader.
const SURE_TO_FIT: usize = 4096;
/// How long a stopped run waits for its reader: before it saves, and after that.
const PATIENCE: Duration = Duration::from_millis(200);
const LAST_PATIENCE: Duration = Duration::from_secs(2);

pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(Error::from_stdout)
}

pub fn print_line(text: &str) -> Result<()> {
    print(&format!("{text}\n"))
}

#[derive(Default)]
pub struct Printer {
    /// Lines wait here, so that a million rows are not a million writes.
    pending: String,
    /// The bytes that have left `pending`.
    sent: usize,
    /// The outcome of the lines that a thread is printing.
    printing: Option<Receiver<Result<()>>>,
    /// After the first, nothing is printed.
    failure: Option<Error>,
}

impl Printer {
    pub fn add(&mut self, line: &str) {
        self.pending.extend([line, "\n"]);
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    pub fn flush(&mut self, limits: &Limits) {
        self.print_pending(PATIENCE, || Budget::of(limits).check().is_err());
    }

    /// Only after a signal are lines given up.
    pub fn finish(&mut self) -> Result<()> {
        self.print_pending(LAST_PATIENCE, || signals::received().is_some());
        self.failure.take().map_or(Ok(()), Err)
    }

    fn print_pending(&mut self, patience: Duration, is_stopped: impl Fn() -> bool) {
        while self.failure.is_none() && (self.printing.is_some() || !self.pending.is_empty()) {
            let printing = self.printing.take().unwrap_or_else(|| self.start_printing());
            let was_stopped = is_stopped();
            match printing.recv_timeout(if was_stopped { patience } else { PATIENCE }) {
                Err(RecvTimeoutError::Timeout) => {
                    self.printing = Some(printing);
                    if was_stopped {
                        return;
                    }
                }
                outcome => self.failure = outcome.ok().and_then(Result::err),
            }
        }
        self.pending.clear();
    }

    fn start_printing(&mut self) -> Receiver<Result<()>> {
        let (text, (sender, outcome)) = (std::mem::take(&mut self.pending), mpsc::channel());
        self.sent = self.sent.saturating_add(text.len());
        let send = move || drop(sender.send(print(&text)));
        if self.sent <= SURE_TO_FIT || thread::Builder::new().spawn(send.clone()).is_err() {
            send();
        }
        outcome
    }
}
