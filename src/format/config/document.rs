//! A config's keys and values as text, each with its place in the file.
//!
//! Numbers are kept as written, because both parsers would turn a long integer into a float.

use std::{borrow::Cow, fmt};

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::{
    format::{Cause, Limit, ReadError, printable, printable::Excerpt},
    spelling,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    Width,
    Height,
    Cells,
    Rule,
    Topology,
    Generation,
    Name,
}

impl Key {
    const ALL: [Self; 7] = [
        Self::Width,
        Self::Height,
        Self::Cells,
        Self::Rule,
        Self::Topology,
        Self::Generation,
        Self::Name,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Width => "width",
            Self::Height => "height",
            Self::Cells => "initialLiveCells",
            Self::Rule => "rule",
            Self::Topology => "topology",
            Self::Generation => "generation",
            Self::Name => "name",
        }
    }

    fn named(typed: &str) -> Result<Self, Cause> {
        let plain = typed.replace(['_', '-'], "");
        let names = Self::ALL.map(Self::name);
        let key = Self::ALL.into_iter().find(|key| key.name().eq_ignore_ascii_case(&plain));
        key.ok_or_else(|| match spelling::nearest(&plain, names) {
            Some(nearest) => Cause::MistypedKey(Excerpt::of(typed), nearest),
            None => Cause::UnknownKey(Excerpt::of(typed), names.join(", ")),
        })
    }
}

pub(super) struct Scalar<'a> {
    /// A slice of the file, unless it had escapes.
    pub text: Cow<'a, str>,
}

pub(super) struct Document<'a> {
    source: &'a str,
    entries: Vec<Entry<'a>>,
    pub cells: Option<Vec<[Scalar<'a>; 2]>>,
    /// A fault that is better told than serde's own error can.
    fault: Option<ReadError>,
}

struct Entry<'a> {
    key: Key,
    written: Scalar<'a>,
    value: Option<Scalar<'a>>,
}

impl<'a> Document<'a> {
    pub fn from_yaml(source: &'a str) -> Result<Self, ReadError> {
        let mut document = Self::new(source);
        let keys = Keys { dialect: Dialect::Yaml, document: &mut document };
        match serde_yaml::Deserializer::from_str(source).deserialize_map(keys) {
            Ok(()) => Ok(document),
            Err(error) => Err(document.refusal(&error, error.location().map(|place| place.line()))),
        }
    }

    pub fn from_json(source: &'a str) -> Result<Self, ReadError> {
        let mut document = Self::new(source);
        let mut parser = serde_json::Deserializer::from_str(source);
        let keys = Keys { dialect: Dialect::Json, document: &mut document };
        match parser.deserialize_map(keys).and_then(|()| parser.end()) {
            Ok(()) => Ok(document),
            Err(error) => {
                // Column 0 is just past the line end that cut a word short.
                let line = error.line() - usize::from(error.column() == 0 && error.line() > 1);
                Err(document.refusal(&error, Some(line)))
            }
        }
    }

    fn new(source: &'a str) -> Self {
        Self { source, entries: Vec::new(), cells: None, fault: None }
    }

    fn refusal(self, error: &impl fmt::Display, line: Option<usize>) -> ReadError {
        if let Some(fault) = self.fault {
            return fault;
        }
        let message = error.to_string();
        let message: String =
            message.split(" at line ").take(1).flat_map(str::chars).take(200).collect();
        let cause = Cause::Syntax(printable(&message).to_string());
        // The parsers place the end of the file after its last line.
        match line.and_then(|line| self.source.trim_end().lines().zip(1..=line).last()) {
            Some((text, line)) if ["//", "/*"].iter().any(|mark| text.trim().starts_with(mark)) => {
                Cause::Config("JSON has no comments, and those of YAML start with `#`").at(line)
            }
            Some((_, line)) => cause.at(line),
            None => cause.into(),
        }
    }

    /// `None` for a key that is missing or null.
    pub fn get(&self, key: Key) -> Option<&Scalar<'a>> {
        self.entries.iter().find(|entry| entry.key == key)?.value.as_ref()
    }

    /// An error at the line of a value, or failing that, of its key.
    pub fn blame(&self, value: &Scalar, cause: Cause) -> ReadError {
        let holds_it =
            |entry: &&Entry| entry.value.as_ref().is_some_and(|own| std::ptr::eq(own, value));
        let key = self.entries.iter().find(holds_it).map(|entry| &entry.written);
        match [value].into_iter().chain(key).find_map(|scalar| self.line_of(scalar)) {
            Some(line) => cause.at(line),
            None => cause.into(),
        }
    }

    fn line_of(&self, scalar: &Scalar) -> Option<usize> {
        let Cow::Borrowed(text) = scalar.text else { return None };
        let offset = text.as_ptr().addr().checked_sub(self.source.as_ptr().addr())?;
        Some(self.source.get(..offset)?.matches('\n').count() + 1)
    }
}

/// Reads one scalar.
#[derive(Clone, Copy)]
enum Dialect {
    Yaml,
    Json,
}

impl<'a> DeserializeSeed<'a> for Dialect {
    type Value = Scalar<'a>;

    fn deserialize<D: Deserializer<'a>>(self, parser: D) -> Result<Scalar<'a>, D::Error> {
        let Self::Json = self else { return parser.deserialize_str(self) };
        let raw = <&RawValue>::deserialize(parser)?.get();
        match raw.as_bytes() {
            [b'"', ..] => serde_json::Deserializer::from_str(raw)
                .deserialize_str(self)
                .map_err(de::Error::custom),
            [b'[' | b'{', ..] => {
                Err(de::Error::invalid_type(de::Unexpected::Other("list or map"), &self))
            }
            _ => Ok(Scalar { text: raw.into() }),
        }
    }
}

impl<'a> Visitor<'a> for Dialect {
    type Value = Scalar<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a single value")
    }

    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<Scalar<'a>, E> {
        Ok(Scalar { text: text.into() })
    }

    fn visit_str<E>(self, text: &str) -> Result<Scalar<'a>, E> {
        Ok(Scalar { text: text.to_owned().into() })
    }
}

/// Reads what the seed reads, or null.
struct Nullable<S>(S);

impl<'a, S: DeserializeSeed<'a>> DeserializeSeed<'a> for Nullable<S> {
    type Value = Option<S::Value>;

    fn deserialize<D: Deserializer<'a>>(self, parser: D) -> Result<Self::Value, D::Error> {
        parser.deserialize_option(self)
    }
}

impl<'a, S: DeserializeSeed<'a>> Visitor<'a> for Nullable<S> {
    type Value = Option<S::Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value or null")
    }

    fn visit_none<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'a>>(self, parser: D) -> Result<Self::Value, D::Error> {
        self.0.deserialize(parser).map(Some)
    }
}

struct Keys<'d, 'a> {
    dialect: Dialect,
    document: &'d mut Document<'a>,
}

impl<'a> Visitor<'a> for Keys<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("keys such as `width`, `height` and `initialLiveCells`")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        let Self { dialect, document } = self;
        // In JSON as in YAML, a key is asked for as a string.
        while let Some(written) = map.next_key_seed(Dialect::Yaml)? {
            let key = Key::named(&written.text).and_then(|key| {
                let is_repeated = document.entries.iter().any(|entry| entry.key == key);
                if is_repeated { Err(Cause::RepeatedKey(key.name())) } else { Ok(key) }
            });
            let key = key.map_err(|cause| {
                document.fault = Some(document.blame(&written, cause));
                de::Error::custom("a bad key")
            })?;
            let value = if key == Key::Cells {
                document.cells = Some(
                    map.next_value_seed(Nullable(List(CellList(dialect))))?.unwrap_or_default(),
                );
                None
            } else {
                map.next_value_seed(Nullable(dialect))?
            };
            document.entries.push(Entry { key, written, value });
        }
        Ok(())
    }
}

/// Hands a list to a visitor.
struct List<V>(V);

impl<'a, V: Visitor<'a>> DeserializeSeed<'a> for List<V> {
    type Value = V::Value;

    fn deserialize<D: Deserializer<'a>>(self, parser: D) -> Result<V::Value, D::Error> {
        parser.deserialize_seq(self.0)
    }
}

struct CellList(Dialect);

impl<'a> Visitor<'a> for CellList {
    type Value = Vec<[Scalar<'a>; 2]>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of cells, each `[x, y]`")
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut list: S) -> Result<Self::Value, S::Error> {
        let mut cells = Vec::new();
        while let Some(cell) = list.next_element_seed(List(Cell(self.0)))? {
            if cells.len() == Limit::CONFIG_CELLS {
                return Err(de::Error::custom(Limit::ConfigCells));
            }
            cells.push(cell);
        }
        Ok(cells)
    }
}

struct Cell(Dialect);

impl<'a> Visitor<'a> for Cell {
    type Value = [Scalar<'a>; 2];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a cell `[x, y]`")
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut list: S) -> Result<Self::Value, S::Error> {
        let mut next = || list.next_element_seed(self.0);
        if let Some(x) = next()?
            && let Some(y) = next()?
            && next()?.is_none()
        {
            return Ok([x, y]);
        }
        Err(de::Error::custom("a cell is two numbers, `[x, y]`"))
    }
}
