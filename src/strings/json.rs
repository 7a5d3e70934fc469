//! JSON whose integers are exact at any length, and whose strings are harmless on a terminal.

use std::{
    collections::BTreeMap,
    fmt::Display,
    io::{self, Write},
};

use dashu_int::UBig;
use serde::{Serialize, Serializer};
use serde_json::{
    ser::{CharEscape, CompactFormatter, Formatter},
    value::RawValue,
};

use super::printable::{INVISIBLE, NO_BREAK_SPACES, is_control};

/// On one line. YAML reads its strings alike.
pub(crate) fn to_string(value: &(impl Serialize + ?Sized)) -> String {
    let mut serializer = serde_json::Serializer::with_formatter(Vec::new(), Escaping);
    value.serialize(&mut serializer).expect("no report fails, nor does a write to memory");
    String::from_utf8(serializer.into_inner()).expect("JSON is UTF-8")
}

/// The plain text of some fields of a flat report. That of `null` is empty.
pub(crate) fn values<const N: usize>(report: &impl Serialize, fields: [&str; N]) -> [String; N] {
    let text = to_string(report);
    let all: BTreeMap<&str, &RawValue> =
        serde_json::from_str(&text).expect("a report is an object");
    fields.map(|field| {
        let text = serde_json::from_str::<Option<String>>(all[field].get());
        text.map_or_else(|_| all[field].to_string(), Option::unwrap_or_default)
    })
}

struct Escaping;

impl Formatter for Escaping {
    fn write_f64<W: Write + ?Sized>(&mut self, output: &mut W, number: f64) -> io::Result<()> {
        write!(output, "{number}")
    }

    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        output: &mut W,
        text: &str,
    ) -> io::Result<()> {
        // Decoding would change the marks and spaces of pasted text.
        let is_unsafe = |c| is_control(c) || INVISIBLE.contains(&c) || NO_BREAK_SPACES.contains(&c);
        text.chars().try_for_each(|c| match is_unsafe(c) {
            true => write!(output, "\\u{:04x}", u32::from(c)),
            false => output.write_all(c.encode_utf8(&mut [0; 4]).as_bytes()),
        })
    }

    fn write_char_escape<W: Write + ?Sized>(
        &mut self,
        output: &mut W,
        escape: CharEscape,
    ) -> io::Result<()> {
        let control = match escape {
            CharEscape::Backspace => "\x08",
            CharEscape::Tab => "\t",
            CharEscape::LineFeed => "\n",
            CharEscape::FormFeed => "\x0C",
            CharEscape::CarriageReturn => "\r",
            _ => return CompactFormatter.write_char_escape(output, escape),
        };
        self.write_string_fragment(output, control)
    }
}

/// A number with just these digits. Only `serde_json` can write one that is not an integer of 128 bits.
#[derive(Clone, Debug)]
pub(crate) struct Digits(pub String);

impl Serialize for Digits {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.0.parse(), self.0.parse()) {
            (Ok(small), _) => serializer.serialize_i64(small),
            (_, Ok(large)) => serializer.serialize_i128(large),
            _ => RawValue::from_string(self.0.clone())
                .map_err(serde::ser::Error::custom)?
                .serialize(serializer),
        }
    }
}

pub(crate) fn exact<S: Serializer>(
    integer: &impl Display,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    Digits(integer.to_string()).serialize(serializer)
}

pub(crate) fn exact_or_null<S: Serializer>(
    integer: &Option<UBig>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    integer.as_ref().map(|integer| Digits(integer.to_string())).serialize(serializer)
}
