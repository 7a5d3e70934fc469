//! The file that keeps only what a search adds up to, and which seeds that is of.

use std::{
    collections::BTreeMap,
    io::{self, BufRead, BufWriter, Write},
    path::Path,
};

use itertools::Itertools;
use serde::{Deserialize, Deserializer, de};
use serde_json::value::RawValue;

use super::{
    parse::{JsonObject, LastRule, fate_kind, json_fate, json_settings, parsed},
    row::SoupFate,
    seed_set::SeedSet,
    settings::SoupSettings,
    summary::Summary,
};
use crate::{
    analysis::FateKind,
    apgcode::Apgcode,
    error::{Error, Result},
    strings::{json, shortened},
};

/// The first key. Its value is the version.
const MARK: &str = "sparselife_census";
const VERSION: u64 = 1;

const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

pub(super) struct SavedCensus {
    pub seeds: SeedSet,
    pub summary: Summary,
}

#[derive(Deserialize)]
struct CensusDocument {
    #[serde(rename = "sparselife_census", deserialize_with = "version")]
    _version: (),
    #[serde(deserialize_with = "settings")]
    settings: Option<SoupSettings>,
    seeds: SeedSet,
    fates: Vec<SavedFate>,
    without_census: u64,
    longest_lived: Vec<SavedRecord>,
    census: Vec<SavedObject>,
}

#[derive(Deserialize)]
struct SavedFate {
    #[serde(deserialize_with = "kind")]
    fate: FateKind,
    count: u64,
    samples: Vec<u64>,
}

#[derive(Deserialize)]
struct SavedRecord(#[serde(deserialize_with = "record")] SoupFate);

#[derive(Deserialize)]
struct SavedObject {
    #[serde(deserialize_with = "apgcode")]
    apgcode: Apgcode,
    count: u64,
    samples: Vec<u64>,
}

fn version<'de, D: Deserializer<'de>>(input: D) -> Result<(), D::Error> {
    match u64::deserialize(input)? {
        VERSION => Ok(()),
        other => Err(de::Error::custom(format!(
            "this release reads version {VERSION} of a census, not {other}"
        ))),
    }
}

/// As the fields of a line are read.
fn fields<'de, D: Deserializer<'de>, T>(
    input: D,
    read: fn(&JsonObject) -> Result<T, String>,
) -> Result<Option<T>, D::Error> {
    let object = Option::<BTreeMap<String, Box<RawValue>>>::deserialize(input)?;
    let read = |object: &BTreeMap<String, Box<RawValue>>| {
        read(&object.iter().map(|(name, value)| (&**name, &**value)).collect())
    };
    object.as_ref().map(read).transpose().map_err(de::Error::custom)
}

fn settings<'de, D: Deserializer<'de>>(input: D) -> Result<Option<SoupSettings>, D::Error> {
    fields(input, |object| json_settings(object, &mut LastRule::default()))
}

fn record<'de, D: Deserializer<'de>>(input: D) -> Result<SoupFate, D::Error> {
    fields(input, json_fate)?.ok_or_else(|| de::Error::custom("a soup is null"))
}

fn kind<'de, D: Deserializer<'de>>(input: D) -> Result<FateKind, D::Error> {
    fate_kind(&String::deserialize(input)?).map_err(de::Error::custom)
}

fn apgcode<'de, D: Deserializer<'de>>(input: D) -> Result<Apgcode, D::Error> {
    parsed("the apgcode", &String::deserialize(input)?).map_err(de::Error::custom)
}

impl SavedCensus {
    /// Whether a file that starts so is one.
    pub fn starts(text: &[u8]) -> bool {
        let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).trim_ascii_start();
        text.strip_prefix(b"{").is_some_and(|rest| {
            rest.trim_ascii_start().starts_with(format!("\"{MARK}\"").as_bytes())
        })
    }

    /// `None` for an empty file, as a kill at the very start may leave.
    pub fn read(mut input: impl BufRead, name: &Path) -> Result<Option<Self>> {
        let start = input.fill_buf().map_err(|error| Error::cannot_read(name.display(), error))?;
        if start.is_empty() {
            return Ok(None);
        } else if start.starts_with(BYTE_ORDER_MARK) {
            input.consume(BYTE_ORDER_MARK.len());
        }
        let document: CensusDocument = serde_json::from_reader(input).map_err(|error| {
            let (text, line) = (error.to_string(), error.line());
            let cause =
                shortened(text.rsplit_once(" at line ").map_or(&text, |parts| parts.0), 200);
            let place = format!("{}: line {line}", name.display());
            match error.classify() {
                serde_json::error::Category::Io => Error::cannot_read(name.display(), cause),
                serde_json::error::Category::Data => Error::cannot_read(place, cause),
                _ => Error::cannot_read(
                    place,
                    format!("this is not the whole JSON of a census: {cause}"),
                ),
            }
        })?;
        Self::of(document).map(Some).map_err(|cause| Error::cannot_read(name.display(), cause))
    }

    fn of(document: CensusDocument) -> Result<Self, String> {
        let CensusDocument {
            settings, seeds, fates, without_census, longest_lived, census, ..
        } = document;
        let soups: u128 = fates.iter().map(|fate| u128::from(fate.count)).sum();
        if soups != seeds.count() || u128::from(without_census) > soups {
            return Err(format!("it has {} seeds, but the fates of {soups} soups", seeds.count()));
        } else if settings.is_none() && soups > 0 {
            return Err("it has no settings".to_owned());
        }
        let mut summary = Summary::of(settings.as_ref());
        let (first, last) = (seeds.first().unwrap_or(0), seeds.last().unwrap_or(0));
        (summary.first_seed, summary.last_seed, summary.without_census) =
            (first, last, without_census);
        let is_sound = |samples: &[u64]| {
            !samples.is_empty() && samples.iter().all(|seed| (first..=last).contains(seed))
        };
        let unsound = |name: &dyn std::fmt::Display| {
            format!("{name} is there twice, or has samples that do not fit")
        };
        for SavedFate { fate, count, samples } in fates {
            if summary.fates.contains_key(&fate) || !is_sound(&samples) {
                return Err(unsound(&fate.name()));
            }
            summary.fates.entry(fate).or_default().add(count, &samples);
        }
        for SavedObject { apgcode, count, samples } in census {
            if summary.objects.contains_key(&apgcode) || !is_sound(&samples) {
                return Err(unsound(&apgcode));
            }
            summary.objects.entry(apgcode).or_default().add(count, &samples);
        }
        longest_lived.iter().for_each(|SavedRecord(soup)| summary.offer_a_record(soup));
        Ok(Self { seeds, summary })
    }
}

/// One JSON object, with a line for each entry of a list.
pub(super) fn write_census(
    seeds: &SeedSet,
    summary: &Summary,
    output: &mut dyn Write,
) -> io::Result<()> {
    let mut output = BufWriter::new(output);
    let (settings, seeds) = (json::to_string(&summary.settings), json::to_string(seeds));
    writeln!(output, "{{\"{MARK}\":{VERSION},\n\"settings\":{settings},\n\"seeds\":{seeds},")?;
    let fates = summary.fates.iter().map(|(kind, tally)| {
        format!("{{\"fate\":\"{}\",{}", kind.name(), &json::to_string(tally)[1..])
    });
    writeln!(
        output,
        "\"fates\":[\n{}],\n\"without_census\":{},",
        fates.format(",\n"),
        summary.without_census
    )?;
    let records = summary.longest_lived.iter().map(json::to_string);
    writeln!(output, "\"longest_lived\":[\n{}],", records.format(",\n"))?;
    let objects = summary.sampled_census().into_iter().map(|object| json::to_string(&object));
    writeln!(output, "\"census\":[\n{}]}}", objects.format(",\n"))?;
    output.flush()
}
