//! A run's generations on standard output.

use std::{iter, time::Instant};

use itertools::Itertools;

use super::{
    console,
    generation::{cell_lines, finding_text, generation_columns, generation_row, world_lines},
    lines::aligned,
    printer::Printer,
};
use crate::{
    Error, ErrorKind, Run,
    report::TimedReport,
    strings::{Digits, json},
};

#[derive(Clone, Copy)]
pub enum RowLayout {
    Text,
    Table {
        generation_width: usize,
    },
    Json,
    Csv,
    /// Standard output is left to something else.
    Silent,
}

pub struct RowPrinter {
    layout: RowLayout,
    /// When the run began, if it says how the work was done.
    started: Option<Instant>,
    has_begun: bool,
    pub printer: Printer,
}

impl RowPrinter {
    pub fn new(layout: RowLayout, is_timed: bool) -> Self {
        let started = is_timed.then(Instant::now);
        Self { layout, started, has_begun: false, printer: Printer::default() }
    }

    pub fn add(&mut self, run: &Run) {
        let (universe, engine) = (run.universe(), run.universe().engine());
        let seconds = self.started.map(|started| started.elapsed().as_secs_f64());
        let line = match (self.layout, seconds) {
            (RowLayout::Silent, _) => return,
            (RowLayout::Json, None) => json::to_string(&run.report()),
            (RowLayout::Json, Some(seconds)) => {
                let seconds = Digits(format!("{seconds:.6}"));
                json::to_string(&TimedReport { report: run.report(), engine, seconds })
            }
            (RowLayout::Text, _) => {
                let mut lines = cell_lines(universe);
                if let Some(seconds) = seconds {
                    lines.extend(world_lines(universe));
                    lines.extend([
                        ("engine", engine.to_string()),
                        ("seconds", format!("{seconds:.3}")),
                    ]);
                }
                lines.extend(
                    run.finding().map(|at| ("stopped", finding_text(at, universe.generation()))),
                );
                aligned(&lines)
            }
            (RowLayout::Csv | RowLayout::Table { .. }, _) => {
                if !std::mem::replace(&mut self.has_begun, true) {
                    self.printer.add(&self.row(generation_columns()));
                }
                self.row(generation_row(universe))
            }
        };
        self.printer.add(&line);
    }

    fn row(&self, mut values: impl Iterator<Item = String>) -> String {
        const COLUMN: usize = 10;
        let RowLayout::Table { generation_width } = self.layout else { return values.join(",") };
        let widths = iter::once(generation_width.max(COLUMN)).chain(iter::repeat(COLUMN));
        let cell = |(value, width): (String, usize)| {
            format!("{:>width$}", if value.is_empty() { "-" } else { &value })
        };
        values.zip(widths).map(cell).join(" ")
    }

    /// A closed pipe is no failure here, so that it cannot hide how the run ended.
    pub fn finish(mut self, finding: Option<String>) -> Option<Error> {
        let error = self.printer.finish().err();
        if error.is_none() && !matches!(self.layout, RowLayout::Text) {
            finding.iter().for_each(console::note);
        }
        error.filter(|error| error.kind() != ErrorKind::ClosedPipe)
    }
}
