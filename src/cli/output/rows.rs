//! A run's records on standard output.

use clap::Args;
use dashu_int::UBig;

use super::{
    console,
    failure::Failure,
    lines::{aligned, json_object},
    printer::Printer,
};
use crate::{
    limits::Limits,
    report::{COLUMNS, Detail, Record},
};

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
    printer: Printer,
    verdict: Option<String>,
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
            printer: Printer::default(),
            verdict: None,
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
                    self.printer.add(&self.row(COLUMNS.map(str::to_owned).into()));
                }
                Some(self.row(record.columns()))
            }
            Layout::Silent => None,
        };
        line.iter().for_each(|line| self.printer.add(line));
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

    pub fn flush(&mut self, limits: &Limits) {
        self.printer.flush(limits);
    }

    /// Whether nothing more that the run does can reach the user.
    pub fn is_pointless(&self) -> bool {
        self.printer.has_failed() && !self.outlives_its_reader
    }

    /// A closed pipe is no failure here, so that it cannot hide how the run ended.
    pub fn finish(&mut self) -> Result<(), Failure> {
        match self.printer.finish() {
            Ok(()) => self.verdict.iter().for_each(console::note),
            Err(Failure::ClosedPipe) => {}
            Err(failure) => return Err(failure),
        }
        Ok(())
    }
}
