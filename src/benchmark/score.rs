//! One engine's figures on one pattern, as text, JSON or CSV.

use dashu_int::UBig;
use serde_json::json;

use super::comparison::Timing;
use crate::{
    cli::{brief, csv_text, json_object},
    kernel::VectorPath,
    limits::Stop,
    pattern::Pattern,
    strings::printable,
};

/// The fields of JSON, and the columns of CSV.
pub const FIELDS: [&str; 12] = [
    "pattern",
    "engine",
    "generations",
    "population",
    "seconds",
    "generations_per_second",
    "cell_updates_per_second",
    "peak_memory_bytes",
    "vector_path",
    "threads",
    "gave_up",
    "agrees",
];

pub const HEADINGS: [&str; 8] = [
    "pattern",
    "engine",
    "generations",
    "seconds",
    "generations/s",
    "cell updates/s",
    "peak memory",
    "check",
];

pub struct Score<'a> {
    pub name: &'a str,
    pub start: &'a Pattern,
    pub timing: &'a Timing,
    pub vector_path: VectorPath,
    pub threads: usize,
}

/// A field, before it is written in one way or another.
enum Field {
    Text(String),
    Plain(String),
    Null,
}

impl Score<'_> {
    pub fn json(&self) -> String {
        json_object(FIELDS.into_iter().zip(self.fields().map(|field| match field {
            Field::Text(text) => json!(text).to_string(),
            Field::Plain(value) => value,
            Field::Null => "null".to_owned(),
        })))
    }

    pub fn csv(&self) -> String {
        let values = self.fields().map(|field| match field {
            Field::Text(text) => csv_text(&printable(&text).to_string()),
            Field::Plain(value) => value,
            Field::Null => String::new(),
        });
        values.join(",")
    }

    /// A value for each of [`HEADINGS`].
    pub fn columns(&self) -> [String; HEADINGS.len()] {
        let Timing { engine, time, peak_bytes, agrees, .. } = self.timing;
        let rate = |rate: Option<f64>| rate.map_or("-".to_owned(), |rate| format!("{rate:.2e}"));
        let verdict = match agrees {
            Some(true) => "agrees",
            Some(false) => "DIFFERS",
            None => "unchecked",
        };
        [
            printable(self.name).to_string(),
            engine.name(),
            brief(&self.generations()),
            format!("{:.6}", time.as_secs_f64()),
            rate(self.per_second(self.generations())),
            rate(self.per_second(self.cell_updates())),
            match peak_bytes.div_ceil(1024) {
                kilobytes @ ..1024 => format!("{kilobytes} KB"),
                kilobytes => format!("{:.1} MB", kilobytes as f64 / 1024.0),
            },
            self.gave_up().map_or(verdict.to_owned(), |why| format!("{verdict}; gave up: {why}")),
        ]
    }

    fn fields(&self) -> [Field; FIELDS.len()] {
        let Timing { engine, result, time, peak_bytes, agrees, .. } = self.timing;
        let rate = |rate: Option<f64>| {
            rate.map_or(Field::Null, |rate| Field::Plain(format!("{rate:.5e}")))
        };
        [
            Field::Text(self.name.to_owned()),
            Field::Text(engine.name()),
            Field::Plain(self.generations().to_string()),
            Field::Plain(result.population().to_string()),
            Field::Plain(format!("{:.6}", time.as_secs_f64())),
            rate(self.per_second(self.generations())),
            rate(self.per_second(self.cell_updates())),
            Field::Plain(peak_bytes.to_string()),
            Field::Text(self.vector_path.to_string()),
            Field::Plain(self.threads.to_string()),
            self.gave_up().map_or(Field::Null, |why| Field::Text(why.to_owned())),
            agrees.map_or(Field::Null, |agrees| Field::Plain(agrees.to_string())),
        ]
    }

    fn generations(&self) -> UBig {
        self.timing.result.generation() - self.start.generation()
    }

    /// Those of a plain array, so that they mean the same for every engine.
    fn cell_updates(&self) -> UBig {
        let area = |pattern: &Pattern| match pattern.topology().size() {
            Some(grid) => UBig::from(grid.width()) * grid.height(),
            None => pattern.bounding_box().map_or(UBig::ZERO, |at| at.width() * at.height()),
        };
        (area(self.start) + area(&self.timing.result)) * self.generations() / 2u8
    }

    /// `None` past the range of a float.
    fn per_second(&self, count: UBig) -> Option<f64> {
        Some(count.to_f64().value() / self.timing.time.as_secs_f64())
            .filter(|rate| rate.is_finite())
    }

    fn gave_up(&self) -> Option<&'static str> {
        match self.timing.stop? {
            Stop::Deadline => Some("time"),
            Stop::OutOfMemory => Some("memory"),
            Stop::OutOfRange => Some("range"),
            _ => None,
        }
    }
}
