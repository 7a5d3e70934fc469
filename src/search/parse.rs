//! From the text of a line to its values. An error is the cause alone.

use std::{collections::BTreeMap, fmt::Display, str::FromStr};

use csv_core::{ReadFieldResult, ReaderBuilder};
use serde_json::value::RawValue;
use strum::VariantArray;

use super::{
    row::{RowFormat, SoupFate, row_columns},
    settings::{SoupIds, SoupSettings},
};
use crate::{
    analysis::{FateKind, ObjectCount},
    base::{Rule, UBig},
    strings::{MAX_DIGITS, shortened},
};

const NOT_SOUPS: &str = "this is not a file that `soups` wrote";

/// How the lines of one file are laid out. A spreadsheet may have changed the delimiter, and moved or
/// added columns.
pub enum Syntax {
    Csv { splitter: Box<Splitter>, names: Vec<String> },
    Json,
}

pub type JsonObject<'a> = BTreeMap<&'a str, &'a RawValue>;

/// The last that was read, with its text. To read a rule takes far longer than the rest of a line.
#[derive(Default)]
pub struct LastRule(Option<(String, Rule)>);

impl LastRule {
    fn read(&mut self, text: &str) -> Result<Rule, String> {
        match &self.0 {
            Some((last, rule)) if last == text => Ok(*rule),
            _ => Ok(self.0.insert((text.to_owned(), parsed("rule", &text.replace("\\/", "/"))?)).1),
        }
    }
}

impl Syntax {
    pub fn is_written_by(&self, format: RowFormat, settings: Option<&SoupSettings>) -> bool {
        match self {
            Self::Csv { splitter, names } => {
                splitter.delimiter == b',' && names.join(",") + "\n" == format.header(settings)
            }
            Self::Json => format == RowFormat::Json,
        }
    }

    pub fn of(first_line: &str) -> Result<Self, String> {
        if first_line.starts_with('{') {
            return Ok(Self::Json);
        }
        let mut headers = b",;\t".iter().map(|&delimiter| {
            let reader = ReaderBuilder::new().delimiter(delimiter).build();
            let mut splitter = Box::new(Splitter { delimiter, reader });
            let names = splitter.split(&first_line.to_lowercase());
            (splitter, names)
        });
        let header = headers.find(|(_, names)| names.iter().any(|name| name == "seed"));
        let (splitter, names) = header.ok_or(format!("{NOT_SOUPS}: it has no column `seed`"))?;
        let is_of_ids = |name: &String| SoupSettings::ID_COLUMNS.contains(&name.as_str());
        for column in row_columns(names.iter().any(is_of_ids)) {
            match names.iter().filter(|name| *name == column).count() {
                0 => return Err(format!("{NOT_SOUPS}: it has no column `{column}`")),
                1 => {}
                _ => return Err(format!("the column `{column}` is there twice")),
            }
        }
        Ok(Self::Csv { splitter, names })
    }

    /// `None` for the header, which files that are joined have more than once.
    pub fn parse(
        &mut self,
        text: &str,
        rule: &mut LastRule,
    ) -> Result<Option<(SoupFate, SoupSettings)>, String> {
        let Self::Csv { splitter, names } = self else {
            let object: JsonObject = serde_json::from_str(text)
                .map_err(|error| format!("the JSON is broken at column {}", error.column()))?;
            return Ok(Some((json_fate(&object)?, json_settings(&object, rule)?)));
        };
        let cells = splitter.split(text);
        if cells.len() != names.len() {
            let fault = format!("expected {} values, found {}", names.len(), cells.len());
            // A file of the other kind of soups may have been joined on.
            return Self::of(text).map(|other| *self = other).map(|()| None).or(Err(fault));
        } else if cells.iter().zip(&*names).all(|(cell, name)| cell.eq_ignore_ascii_case(name)) {
            return Ok(None);
        }
        let field = |name: &str| {
            Ok(names.iter().position(|column| column == name).map_or("", |at| cells[at].as_str()))
        };
        let entries = field("census")?.split_whitespace().map(|entry| {
            let (apgcode, count) = entry.split_once(':').unwrap_or((entry, ""));
            object_count(apgcode, count)
        });
        let census: Vec<_> = entries.collect::<Result<_, _>>()?;
        let is_known = !census.is_empty() || field("fate")? == FateKind::Dies.name();
        Ok(Some((fate(field, is_known.then_some(census))?, settings(field, rule)?)))
    }
}

pub struct Splitter {
    delimiter: u8,
    reader: csv_core::Reader,
}

impl Splitter {
    fn split(&mut self, text: &str) -> Vec<String> {
        self.reader.reset();
        let (mut rest, mut cells) = (text.as_bytes(), Vec::new());
        let (mut cell, mut length) = (vec![0; text.len() + 1], 0);
        loop {
            let (outcome, read, written) = self.reader.read_field(rest, &mut cell[length..]);
            (rest, length) = (&rest[read..], length + written);
            match outcome {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { .. } => {
                    cells.push(String::from_utf8_lossy(&cell[..length]).trim().to_owned());
                    length = 0;
                }
                ReadFieldResult::OutputFull | ReadFieldResult::End => return cells,
            }
        }
    }
}

/// A string without its quotes, a number as it is written, and nothing for `null`.
fn json_field<'a>(object: &JsonObject<'a>, name: &str) -> Result<&'a str, String> {
    let value = object.get(name).ok_or_else(|| format!("{NOT_SOUPS}: it has no field `{name}`"))?;
    Ok(if value.get() == "null" { "" } else { value.get().trim_matches('"') })
}

pub fn json_fate(object: &JsonObject) -> Result<SoupFate, String> {
    let census = object.get("census").map_or(Ok(None), |list| json_census(list))?;
    fate(|name| json_field(object, name), census)
}

pub fn json_settings(object: &JsonObject, rule: &mut LastRule) -> Result<SoupSettings, String> {
    let has_ids = SoupSettings::ID_COLUMNS.iter().any(|name| object.contains_key(name));
    let field = |name: &str| match SoupSettings::ID_COLUMNS.contains(&name) && !has_ids {
        true => Ok(""),
        false => json_field(object, name),
    };
    settings(field, rule)
}

fn json_census(list: &RawValue) -> Result<Option<Vec<ObjectCount>>, String> {
    let objects: Option<Vec<JsonObject>> =
        serde_json::from_str(list.get()).or(Err("the census is not a list of objects"))?;
    let count =
        |at: &JsonObject| object_count(json_field(at, "apgcode")?, json_field(at, "count")?);
    objects.map(|objects| objects.iter().map(count).collect()).transpose()
}

fn object_count(apgcode: &str, count: &str) -> Result<ObjectCount, String> {
    // No soup has so many, and so no sum can overflow.
    let count = parsed::<u32>("a count", count)?;
    Ok(ObjectCount::new(parsed("the apgcode", apgcode)?, count.into()))
}

fn fate<'a>(
    field: impl Fn(&str) -> Result<&'a str, String>,
    mut census: Option<Vec<ObjectCount>>,
) -> Result<SoupFate, String> {
    let optional = |name| match field(name)? {
        "" => Ok(None),
        text => number(name, text).map(Some),
    };
    let (seed, kind) = (parsed("seed", field("seed")?)?, field("fate")?);
    field("census")?;
    census.iter_mut().for_each(|census| ObjectCount::sort(census));
    Ok(SoupFate {
        seed,
        kind: fate_kind(kind)?,
        settles_at: optional("settles_at")?,
        period: optional("period")?,
        population: optional("population")?,
        census,
    })
}

pub fn fate_kind(name: &str) -> Result<FateKind, String> {
    let known = FateKind::VARIANTS.iter().copied().find(|known| known.name() == name);
    known.ok_or_else(|| bad("fate", name, "there is no such fate"))
}

fn settings<'a>(
    field: impl Fn(&str) -> Result<&'a str, String>,
    rule: &mut LastRule,
) -> Result<SoupSettings, String> {
    let ids = match [field("root")?, field("symmetry")?] {
        ["", ""] => None,
        [root, symmetry] => {
            Some(SoupIds { root: parsed("root", root)?, symmetry: parsed("symmetry", symmetry)? })
        }
    };
    Ok(SoupSettings {
        ids,
        size: parsed("size", field("size")?)?,
        density: parsed("density", &field("density")?.replace(',', "."))?,
        rule: rule.read(field("rule")?)?,
        topology: parsed("topology", field("topology")?)?,
        generations: number("generations", field("generations")?)?,
        max_population: number("max_population", field("max_population")?)?,
    })
}

fn number(name: &str, text: &str) -> Result<UBig, String> {
    let digits = Some(text).filter(|text| text.len() <= MAX_DIGITS);
    digits.and_then(|text| text.parse().ok()).ok_or_else(|| bad(name, text, "expected only digits"))
}

pub fn parsed<T: FromStr<Err: Display>>(name: &str, text: &str) -> Result<T, String> {
    text.parse().map_err(|error| bad(name, text, error))
}

fn bad(name: &str, text: &str, cause: impl Display) -> String {
    format!("{name} is `{}`: {cause}", shortened(text, 40))
}
