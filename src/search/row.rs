//! One seed's fate, and its line in a file.

use std::{fmt::Write, fs::File, io::Read, path::Path};

use itertools::Itertools;
use serde::Serialize;

use super::settings::SoupSettings;
use crate::{
    analysis::{FateKind, ObjectCount},
    base::UBig,
    error::{Error, Result},
    report::census_in_one_cell,
    strings::json,
};

/// What a search keeps of a [`Fate`](crate::Fate).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SoupFate {
    /// That of the [`Soup`](crate::Soup), or the end of the id of a [`HashSoup`](crate::HashSoup).
    pub seed: u64,
    /// As [`Fate::kind`](crate::Fate::kind).
    #[serde(rename = "fate")]
    pub kind: FateKind,
    /// As [`Fate::settles_at`](crate::Fate::settles_at).
    #[serde(serialize_with = "json::exact_or_null")]
    pub settles_at: Option<UBig>,
    /// As [`Fate::period`](crate::Fate::period).
    #[serde(serialize_with = "json::exact_or_null")]
    pub period: Option<UBig>,
    /// As [`Fate::population`](crate::Fate::population).
    #[serde(serialize_with = "json::exact_or_null")]
    pub population: Option<UBig>,
    /// As [`Fate::census`](crate::Fate::census).
    pub census: Option<Vec<ObjectCount>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowFormat {
    Csv,
    Json,
}

/// What a file keeps of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SearchFormat {
    Rows(RowFormat),
    Census,
}

pub(super) fn row_columns(has_ids: bool) -> Vec<&'static str> {
    let fate = ["seed", "fate", "settles_at", "period", "population", "census"];
    let ids: &[_] = if has_ids { &SoupSettings::ID_COLUMNS } else { &[] };
    [&fate, &SoupSettings::COLUMNS, ids].concat()
}

impl SearchFormat {
    /// By the extension, or else as is `asked`. A file of lines that is named as a census stays one of lines.
    pub fn for_path(path: &Path, asked: Option<RowFormat>) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let fault = match (extension.to_str(), asked) {
            (Some("csv"), _) | (Some(""), None) => return Ok(Self::Rows(RowFormat::Csv)),
            (Some("json" | "jsonl" | "ndjson"), _) => return Ok(Self::Rows(RowFormat::Json)),
            (Some("census"), _) => {
                return Ok(RowFormat::of_file(path).map_or(Self::Census, Self::Rows));
            }
            (Some("gz"), _) => "a file of soups is not gzipped, so that it can be resumed",
            (_, Some(format)) => return Ok(Self::Rows(format)),
            _ => {
                "the extension must be .csv or .jsonl for the lines, or .census, unless --csv or --json is given"
            }
        };
        Err(Error::usage(format!("{}: {fault}", path.display())))
    }

    pub fn rows(self) -> Option<RowFormat> {
        if let Self::Rows(format) = self { Some(format) } else { None }
    }
}

impl RowFormat {
    /// If it is a plain file, and starts as `soups` starts one.
    fn of_file(path: &Path) -> Option<Self> {
        let mut start = [0; 8];
        path.is_file().then(|| File::open(path)?.read_exact(&mut start))?.ok()?;
        match &start {
            b"seed,fat" => Some(Self::Csv),
            b"{\"seed\":" => Some(Self::Json),
            _ => None,
        }
    }

    /// What comes before the first line.
    pub fn header(self, settings: Option<&SoupSettings>) -> String {
        let has_ids = settings.is_some_and(|settings| settings.ids.is_some());
        if self == Self::Csv { row_columns(has_ids).join(",") + "\n" } else { String::new() }
    }

    /// Whether a first line that was torn could be this.
    pub(super) fn could_start_with(text: &[u8]) -> bool {
        let starts = [row_columns(true).join(",") + "\n", "{\"seed\":".to_owned()];
        starts.iter().any(|start| start.bytes().zip(text).all(|(own, &byte)| own == byte))
    }
}

/// Writes whole lines of one search.
pub(super) struct RowWriting {
    format: RowFormat,
    /// The settings, and the line's end.
    tail: String,
}

impl RowWriting {
    pub fn new(format: RowFormat, settings: &SoupSettings) -> Self {
        let tail = match format {
            RowFormat::Json => json::to_string(settings).split_off(1),
            RowFormat::Csv => {
                let ids =
                    settings.ids.iter().flat_map(|ids| json::values(ids, SoupSettings::ID_COLUMNS));
                let cells = json::values(settings, SoupSettings::COLUMNS).into_iter().chain(ids);
                // Only one of Golly's grids has a comma, and nothing has a quote.
                cells
                    .map(|cell| if cell.contains(',') { format!("\"{cell}\"") } else { cell })
                    .join(",")
            }
        };
        Self { format, tail: format!(",{tail}\n") }
    }

    pub fn add(&self, fate: &SoupFate, lines: &mut String) {
        if self.format == RowFormat::Json {
            *lines += &json::to_string(fate);
            lines.pop();
        } else {
            let numbers =
                [&fate.settles_at, &fate.period, &fate.population].map(|at| at.iter().format(""));
            let census = fate.census.as_deref().map(census_in_one_cell).unwrap_or_default();
            _ = write!(
                lines,
                "{},{},{},{census}",
                fate.seed,
                fate.kind.name(),
                numbers.iter().format(",")
            );
        }
        *lines += &self.tail;
    }
}
