//! One seed's fate, and how it is written.

use std::path::Path;

use dashu_int::UBig;

use super::settings::SoupSettings;
use crate::{
    analysis::{Fate, FateKind, ObjectCount},
    cli::{Failure, Style, csv_census, json_census, json_object, json_word, or_null, shown},
};

#[derive(Clone, PartialEq, Eq)]
pub struct SoupFate {
    pub seed: u64,
    pub kind: FateKind,
    pub settles_at: Option<UBig>,
    pub period: Option<UBig>,
    pub population: Option<UBig>,
    pub census: Option<Vec<ObjectCount>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowFormat {
    Csv,
    Json,
}

impl SoupFate {
    pub const COLUMNS: [&str; 6] = ["seed", "fate", "settles_at", "period", "population", "census"];

    pub fn new(seed: u64, fate: Fate) -> Self {
        let Fate { kind, settles_at, period, population, census, .. } = fate;
        Self { seed, kind, settles_at, period, population, census }
    }

    /// A value for each of [`SoupFate::COLUMNS`].
    fn values(&self, layout: RowFormat) -> [Option<String>; 6] {
        let (kind, census) = (self.kind.name(), self.census.as_deref());
        let (kind, census) = match layout {
            RowFormat::Csv => (kind.to_owned(), census.map(csv_census)),
            RowFormat::Json => (json_word(kind), census.map(json_census)),
        };
        let [settles_at, period, population] =
            [&self.settles_at, &self.period, &self.population].map(shown);
        [Some(self.seed.to_string()), Some(kind), settles_at, period, population, census]
    }

    /// Without the settings.
    pub fn json(&self) -> String {
        json_object(Self::COLUMNS.into_iter().zip(self.values(RowFormat::Json).map(or_null)))
    }
}

impl RowFormat {
    pub fn asked_by(style: &Style) -> Option<Self> {
        (style.json.then_some(Self::Json)).or(style.csv.then_some(Self::Csv))
    }

    /// By the extension, or else as the options ask.
    pub fn for_path(path: &Path, style: &Style) -> Result<Self, Failure> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match (extension.to_str(), Self::asked_by(style)) {
            (Some("csv"), _) | (Some(""), None) => Ok(Self::Csv),
            (Some("json" | "jsonl" | "ndjson"), _) => Ok(Self::Json),
            (Some("gz"), _) => Err(Failure::Usage(format!(
                "{}: a file of soups is not gzipped, so that it can be resumed",
                path.display()
            ))),
            (_, Some(layout)) => Ok(layout),
            _ => Err(Failure::Usage(format!(
                "{}: the extension must be .csv or .jsonl, unless --csv or --json is given",
                path.display()
            ))),
        }
    }

    /// What comes before the first line.
    pub fn header(self) -> String {
        match self {
            Self::Csv => [SoupFate::COLUMNS, SoupSettings::COLUMNS].concat().join(",") + "\n",
            Self::Json => String::new(),
        }
    }

    /// Whether a first line that was torn could be this.
    pub fn could_start_with(text: &[u8]) -> bool {
        let starts = [Self::Csv.header(), "{\"seed\":".to_owned()];
        starts.iter().any(|start| start.bytes().zip(text).all(|(own, &byte)| own == byte))
    }

    /// Gives whole lines of one search.
    pub fn writer(self, settings: &SoupSettings) -> impl Fn(&SoupFate) -> String + use<> {
        let settings = match self {
            Self::Csv => settings.values().join(","),
            Self::Json => json_object(settings.json_fields()).split_off(1),
        };
        move |line| match self {
            Self::Csv => {
                format!(
                    "{},{settings}\n",
                    line.values(self).map(Option::unwrap_or_default).join(",")
                )
            }
            Self::Json => format!("{},{settings}\n", line.json().trim_end_matches('}')),
        }
    }
}
