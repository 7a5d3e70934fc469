//! Generations on standard output: as text, as a table, or as lines of CSV or JSON.

use std::{iter, time::Instant};

use itertools::Itertools;

use super::{
    console,
    lines::{Field, aligned, shown},
    printer::Printer,
};
use crate::{
    Error, ErrorKind, Finding, Point, Run, UBig, Universe, WrappedBox,
    report::{BOX_FIELDS, TimedReport, box_values},
    strings::{Digits, json},
};

#[derive(Clone, Copy)]
pub enum RowLayout {
    Text,
    Table { generation_width: usize },
    Json,
    Csv,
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
                    lines.push(("engine", engine.to_string()));
                    lines.push(("seconds", format!("{seconds:.3}")));
                }
                let finding = run.finding().map(|at| finding_text(at, universe.generation()));
                lines.extend(finding.map(|text| ("stopped", text)));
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

pub fn generation_columns() -> impl Iterator<Item = String> {
    ["generation", "population"].into_iter().chain(BOX_FIELDS).map(str::to_owned)
}

/// A value for each column. Those of the box are empty when nothing lives.
pub fn generation_row(universe: &Universe) -> impl Iterator<Item = String> {
    let bounds = universe.bounding_box().as_ref().map(box_values).unwrap_or_default();
    [universe.generation().to_string(), universe.population().to_string()].into_iter().chain(bounds)
}

pub fn cell_lines(universe: &Universe) -> Vec<Field> {
    let bounds = universe.bounding_box();
    let mut lines = vec![
        ("generation", universe.generation().to_string()),
        ("population", universe.population().to_string()),
        ("bounding box", shown(&bounds).unwrap_or("none".to_owned())),
    ];
    lines.extend(bounds.map(|bounds| ("size", format!("{}x{}", bounds.width(), bounds.height()))));
    if let Some(WrappedBox { x, y, width, height, .. }) = universe.wrapped_box() {
        lines.push(("wrapped box", format!("{width}x{height} from ({x}, {y})")));
    }
    lines
}

pub fn world_lines(universe: &Universe) -> [Field; 2] {
    [("rule", universe.rule().to_string()), ("topology", universe.topology().to_string())]
}

pub fn finding_text(finding: &Finding, now: &UBig) -> String {
    let Finding::Repeats { generation, displacement } = finding else {
        return format!("stale at generation {now}: the next step changes no cell");
    };
    let has_moved = *displacement != Point::default();
    let moved = if has_moved { format!(", moved by {displacement}") } else { String::new() };
    format!("never stale: generation {now} repeats generation {generation}{moved}")
}
