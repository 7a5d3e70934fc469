//! One seed's fate, and its line in a file.

use std::path::Path;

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
    /// That of the [`Soup`](crate::Soup).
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

#[derive(Serialize)]
struct JsonRow<'a> {
    #[serde(flatten)]
    fate: &'a SoupFate,
    #[serde(flatten)]
    settings: &'a SoupSettings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowFormat {
    Csv,
    Json,
}

pub(super) fn row_columns() -> Vec<&'static str> {
    [["seed", "fate", "settles_at", "period", "population", "census"], SoupSettings::COLUMNS]
        .concat()
}

impl RowFormat {
    /// By the extension, or else as is `asked`.
    pub fn for_path(path: &Path, asked: Option<Self>) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let fault = match (extension.to_str(), asked) {
            (Some("csv"), _) | (Some(""), None) => return Ok(Self::Csv),
            (Some("json" | "jsonl" | "ndjson"), _) => return Ok(Self::Json),
            (Some("gz"), _) => "a file of soups is not gzipped, so that it can be resumed",
            (_, Some(format)) => return Ok(format),
            _ => "the extension must be .csv or .jsonl, unless --csv or --json is given",
        };
        Err(Error::usage(format!("{}: {fault}", path.display())))
    }

    /// What comes before the first line.
    pub fn header(self) -> String {
        if self == Self::Csv { row_columns().join(",") + "\n" } else { String::new() }
    }

    /// Whether a first line that was torn could be this.
    pub(super) fn could_start_with(text: &[u8]) -> bool {
        let starts = [Self::Csv.header(), "{\"seed\":".to_owned()];
        starts.iter().any(|start| start.bytes().zip(text).all(|(own, &byte)| own == byte))
    }

    /// Gives whole lines of one search.
    pub fn writer(self, settings: SoupSettings) -> impl Fn(&SoupFate) -> String {
        let last_cells = json::values(&settings, SoupSettings::COLUMNS);
        // Only one of Golly's grids has a comma, and none a quote.
        let last_cells = last_cells
            .map(|cell| if cell.contains(',') { format!("\"{cell}\"") } else { cell })
            .join(",");
        move |fate| {
            if self == Self::Json {
                return json::to_string(&JsonRow { fate, settings: &settings }) + "\n";
            }
            let numbers =
                [&fate.settles_at, &fate.period, &fate.population].map(|at| at.iter().format(""));
            let census = fate.census.as_deref().map(census_in_one_cell).unwrap_or_default();
            let (seed, kind, numbers) = (fate.seed, fate.kind.name(), numbers.iter().format(","));
            format!("{seed},{kind},{numbers},{census},{last_cells}\n")
        }
    }
}
