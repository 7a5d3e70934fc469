//! Generations on standard output: as text, as a table, or as lines of CSV or JSON.

use std::{iter, time::Instant};

use itertools::Itertools;

use super::{
    console,
    lines::{Field, aligned, box_columns, shown, text_box},
    printer::Printer,
};
use crate::{
    Condition, Error, ErrorKind, Finding, Point, Run, RunOptions, UBig, Universe, Verdict,
    WrappedBox,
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
    has_envelope: bool,
    has_core: bool,
    conditions: Vec<Condition>,
    /// Of the names of the further columns.
    widths: Vec<usize>,
    has_begun: bool,
    pub printer: Printer,
}

impl RowPrinter {
    pub fn new(layout: RowLayout, is_timed: bool, options: &RunOptions) -> Self {
        Self {
            layout,
            started: is_timed.then(Instant::now),
            has_envelope: options.envelope,
            has_core: options.core,
            conditions: options.until.clone(),
            widths: Vec::new(),
            has_begun: false,
            printer: Printer::default(),
        }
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
                let text = |bounds| text_box(&bounds).unwrap_or("none".to_owned());
                lines.extend(self.has_envelope.then(|| ("envelope", text(run.envelope()))));
                lines.extend(
                    run.knows_the_core().then(|| ("core box", text(run.core_box().cloned()))),
                );
                if let Some(seconds) = seconds {
                    lines.extend(world_lines(universe));
                    lines.push(("engine", engine.to_string()));
                    lines.push(("seconds", format!("{seconds:.3}")));
                }
                lines.extend(self.endings(run));
                aligned(&lines)
            }
            (RowLayout::Csv | RowLayout::Table { .. }, _) => {
                let (names, values): (Vec<_>, Vec<_>) =
                    self.further_columns(run).into_iter().unzip();
                if !std::mem::replace(&mut self.has_begun, true) {
                    self.widths.extend(names.iter().map(String::len));
                    self.printer.add(&self.row(generation_columns().chain(names)));
                }
                self.row(generation_row(universe).chain(values))
            }
        };
        self.printer.add(&line);
    }

    /// The names and the values that the options add.
    fn further_columns(&self, run: &Run) -> Vec<(String, String)> {
        let mut columns = Vec::new();
        if self.has_envelope {
            columns.extend(box_columns("envelope_", run.envelope().as_ref()));
        }
        if self.has_core {
            columns.extend(box_columns("core_", run.core_box()));
        }
        let met_at = |verdict: &Verdict| {
            matches!(verdict, Verdict::Met(_)).then(|| run.universe().generation().to_string())
        };
        columns.extend(
            run.verdict().map(|verdict| ("met_at".to_owned(), met_at(verdict).unwrap_or_default())),
        );
        columns
    }

    /// What the run has found of the things that it may stop at.
    pub fn endings(&self, run: &Run) -> Vec<Field> {
        let (now, any) = (run.universe().generation(), self.conditions.iter().join(" or "));
        let verdict = run.verdict().map(|verdict| match verdict {
            Verdict::Met(condition) => format!("{condition} is met at generation {now}"),
            Verdict::Never => format!("never: {any} is proven not to be met in any generation"),
            Verdict::NotYet => format!("{any} is not met up to generation {now}"),
        });
        let finding = run.finding().map(|at| ("stopped", finding_text(at, now)));
        finding.into_iter().chain(verdict.map(|text| ("until", text))).collect()
    }

    fn row(&self, mut values: impl Iterator<Item = String>) -> String {
        const COLUMN: usize = 10;
        let RowLayout::Table { generation_width } = self.layout else { return values.join(",") };
        let widths = iter::once(generation_width)
            .chain([0; 1 + BOX_FIELDS.len()])
            .chain(self.widths.iter().copied());
        let widths = widths.map(|width| width.max(COLUMN));
        let cell = |(value, width): (String, usize)| {
            format!("{:>width$}", if value.is_empty() { "-" } else { &value })
        };
        values.zip(widths).map(cell).join(" ")
    }

    /// A closed pipe is no failure here, so that it cannot hide how the run ended.
    pub fn finish(mut self, endings: &[Field]) -> Option<Error> {
        let error = self.printer.finish().err();
        if error.is_none() && !matches!(self.layout, RowLayout::Text) {
            endings.iter().for_each(|(_, text)| console::note(text));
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

pub fn world_lines(universe: &Universe) -> impl Iterator<Item = Field> {
    let (rule, topology) = (universe.rule(), universe.topology());
    let background =
        rule.background(topology, universe.generation()).map(|at| ("background", at.to_string()));
    [("rule", rule.to_string()), ("topology", topology.to_string())].into_iter().chain(background)
}

fn finding_text(finding: &Finding, now: &UBig) -> String {
    let Finding::Repeats { generation, displacement } = finding else {
        return format!("stale at generation {now}: the next step changes no cell");
    };
    let has_moved = *displacement != Point::default();
    let moved = if has_moved { format!(", moved by {displacement}") } else { String::new() };
    format!("never stale: generation {now} repeats generation {generation}{moved}")
}
