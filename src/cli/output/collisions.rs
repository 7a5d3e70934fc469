//! Collisions on standard output: as a table at the end, or as lines of CSV or JSON as they come.

use std::{collections::BTreeMap, time::Instant};

use itertools::Itertools;

use super::{
    fate::fate_columns,
    lines::{shown, table},
    printer::Printer,
};
use crate::{
    Angle, Collision, Fate, FateKind, Limits, ObjectCount,
    error::Result,
    report::{bare_rle, limit_name},
    search::RowFormat,
    strings::json,
    universe::TICK,
};

const HEADING: [&str; 6] = ["settles at", "population", "angle", "fate", "rle", "census"];

pub struct CollisionPrinter {
    format: Option<RowFormat>,
    printer: Printer,
    flushed: Instant,
    rows: Vec<Vec<String>>,
    by_angle: BTreeMap<Option<Angle>, usize>,
}

impl CollisionPrinter {
    pub fn new(format: Option<RowFormat>) -> Self {
        let (mut printer, rows, by_angle): (Printer, _, _) = Default::default();
        if format == Some(RowFormat::Csv) {
            let names =
                fate_columns(&Fate::of_kind(FateKind::Unknown)).map(|(name, _)| name).join(",");
            printer.add(&format!("angle,rle,{names}"));
        }
        Self { format, printer, flushed: Instant::now(), rows, by_angle }
    }

    pub fn has_failed(&self) -> bool {
        self.printer.has_failed()
    }

    pub fn add(&mut self, collision: &Collision, limits: &Limits) {
        *self.by_angle.entry(collision.angle).or_default() += 1;
        match self.format {
            Some(RowFormat::Json) => self.printer.add(&json::to_string(collision)),
            Some(_) => self.printer.add(&csv_row(collision)),
            None => self.rows.push(table_row(collision)),
        }
        if self.flushed.elapsed() > TICK {
            self.printer.flush(limits);
            self.flushed = Instant::now();
        }
    }

    /// So many were found, with those that were not to be printed.
    pub fn finish(mut self, found: usize) -> Result<()> {
        if self.format.is_none() {
            let summary = self.summary(found);
            if !self.rows.is_empty() {
                self.printer.add(&(table(&HEADING, 2, self.rows.into_iter()) + "\n"));
            }
            self.printer.add(&summary);
        }
        self.printer.finish()
    }

    /// As in `6 of 71 collisions: 3 right-angle, 3 head-on`.
    fn summary(&self, found: usize) -> String {
        let share = if self.rows.len() < found {
            format!("{} of ", self.rows.len())
        } else {
            String::new()
        };
        let noun = if found == 1 { "collision" } else { "collisions" };
        let angles =
            self.by_angle.iter().filter_map(|(angle, count)| Some((angle.as_ref()?, count)));
        let angles = angles.map(|(angle, count)| format!("{count} {angle}")).join(", ");
        format!("{share}{found} {noun}{}{angles}", if angles.is_empty() { "" } else { ": " })
    }
}

fn csv_row(Collision { angle, start, fate }: &Collision) -> String {
    let values = fate_columns(fate).map(|(_, value)| value).join(",");
    [shown(angle), bare_rle(start), Some(values)].map(Option::unwrap_or_default).join(",")
}

fn table_row(Collision { angle, start, fate }: &Collision) -> Vec<String> {
    let made = |ObjectCount { apgcode, count }: &ObjectCount| {
        format!("{count} {}", apgcode.name().map_or_else(|| apgcode.to_string(), str::to_owned))
    };
    let census = fate.census.as_ref().map(|census| match census.is_empty() {
        true => "nothing".to_owned(),
        false => census.iter().map(made).join(", "),
    });
    let limit =
        fate.stopped.as_ref().map(|at| format!("past the limit on {}", limit_name(&at.cutoff)));
    let (kind, rle) = (Some(fate.kind.to_string()), bare_rle(start));
    let values = [
        shown(&fate.settles_at),
        shown(&fate.population),
        shown(angle),
        kind,
        rle,
        census.or(limit),
    ];
    values.map(|value| value.unwrap_or("-".to_owned())).into()
}
