//! A run's records on standard output.

use std::{
    io::{self, Write},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use clap::Args;

use super::{
    console,
    failure::Failure,
    lines::{aligned, json_object},
    record::{COLUMNS, Detail, Record},
    signals,
};
use crate::{Limits, UBig, budget::Budget};

/// Any pipe takes so many bytes without a reader.
const SURE_TO_FIT: usize = 4096;
/// How long a stopped run waits for its reader: before it saves, and after that.
const PATIENCE: Duration = Duration::from_millis(200);
const LAST_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Style {
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,

    /// Print CSV with a header
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}

#[derive(Clone, Copy)]
enum Layout {
    Text,
    Table { generation_width: usize },
    Json,
    Csv,
    Silent,
}

pub struct Report {
    layout: Layout,
    detail: Detail,
    has_begun: bool,
    /// Lines wait here, so that a million rows are not a million writes.
    pending: String,
    /// The bytes that have left `pending`.
    sent: usize,
    /// The outcome of the lines that a thread is printing.
    printing: Option<Receiver<Result<(), Failure>>>,
    verdict: Option<String>,
    failure: Option<Failure>,
    outlives_its_reader: bool,
}

impl Report {
    pub fn new(style: &Style, detail: Detail) -> Self {
        Self {
            layout: match style {
                Style { json: true, .. } => Layout::Json,
                Style { csv: true, .. } => Layout::Csv,
                _ => Layout::Text,
            },
            detail,
            has_begun: false,
            pending: String::new(),
            sent: 0,
            printing: None,
            verdict: None,
            failure: None,
            outlives_its_reader: false,
        }
    }

    /// Leaves standard output to something else.
    pub fn silence(&mut self) {
        self.layout = Layout::Silent;
    }

    /// The run has a result to save, so it goes on even if nobody reads the report.
    pub fn outlive_the_reader(&mut self) {
        self.outlives_its_reader = true;
    }

    /// Text becomes a table.
    pub fn expect_rows_up_to(&mut self, generation: &UBig) {
        if let Layout::Text = self.layout {
            self.layout = Layout::Table { generation_width: generation.to_string().len() };
        }
    }

    pub fn add(&mut self, record: &Record) {
        let line = match self.layout {
            Layout::Text => Some(aligned(&record.text_lines(self.detail))),
            Layout::Json => Some(json_object(record.json_fields(self.detail))),
            Layout::Csv | Layout::Table { .. } => {
                if !self.has_begun {
                    self.pending = self.row(COLUMNS.map(str::to_owned).into()) + "\n";
                }
                Some(self.row(record.columns()))
            }
            Layout::Silent => None,
        };
        self.pending.extend(line.map(|line| line + "\n"));
        self.has_begun = true;
        self.verdict = record.verdict().filter(|_| !matches!(self.layout, Layout::Text));
    }

    fn row(&self, values: Vec<String>) -> String {
        const WIDTH: usize = 10;
        let Layout::Table { generation_width } = self.layout else { return values.join(",") };
        let widths = [generation_width.max(WIDTH)].into_iter().chain([WIDTH; COLUMNS.len()]);
        let cells =
            values.iter().map(|value| if value.is_empty() { "-" } else { value }).zip(widths);
        cells.map(|(value, width)| format!("{value:>width$}")).collect::<Vec<_>>().join(" ")
    }

    /// Keeps the first failure for [`Report::finish`]. A reader that takes nothing holds a run up,
    /// but not past its limits.
    pub fn flush(&mut self, limits: &Limits) {
        self.print_pending(PATIENCE, || Budget::of(limits).check().is_err());
    }

    fn print_pending(&mut self, patience: Duration, is_stopped: impl Fn() -> bool) {
        while self.failure.is_none() && (self.printing.is_some() || !self.pending.is_empty()) {
            let printing = self.printing.take().unwrap_or_else(|| self.start_printing());
            match printing.recv_timeout(if is_stopped() { patience } else { PATIENCE }) {
                Err(RecvTimeoutError::Timeout) => {
                    self.printing = Some(printing);
                    if is_stopped() {
                        return;
                    }
                }
                outcome => self.failure = outcome.ok().and_then(Result::err),
            }
        }
        self.pending.clear();
    }

    fn start_printing(&mut self) -> Receiver<Result<(), Failure>> {
        let (text, (sender, outcome)) = (std::mem::take(&mut self.pending), mpsc::channel());
        self.sent = self.sent.saturating_add(text.len());
        let send = move || drop(sender.send(print(&text)));
        if self.sent <= SURE_TO_FIT || thread::Builder::new().spawn(send.clone()).is_err() {
            send();
        }
        outcome
    }

    /// Whether nothing more that the run does can reach the user.
    pub fn is_pointless(&self) -> bool {
        self.failure.is_some() && !self.outlives_its_reader
    }

    /// A closed pipe is no failure here, so that it cannot hide how the run ended.
    pub fn finish(&mut self) -> Result<(), Failure> {
        self.print_pending(LAST_PATIENCE, || signals::received().is_some());
        match self.failure.take() {
            None => self.verdict.iter().for_each(console::note),
            Some(Failure::ClosedPipe) => {}
            Some(failure) => return Err(failure),
        }
        Ok(())
    }
}

pub fn print(text: &str) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(Failure::from_stdout)
}
