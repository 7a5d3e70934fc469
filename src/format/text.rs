//! Turns a file's bytes into plain text with `\n` line ends. Every line keeps its number.

use super::{Cause, ReadError};

pub(super) fn decode(bytes: Vec<u8>) -> Result<String, ReadError> {
    refuse_by_signature(&bytes)?;
    let mut text = match bytes.as_slice() {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => from_utf16(&bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => from_utf16(&bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).unwrap_or_else(|error| from_mixed(error.as_bytes())),
    };
    if text.contains('\0') {
        return Err(Cause::Foreign("binary data").into());
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if !text.is_ascii() {
        text = text.replace(['\u{FEFF}', '\u{200B}'], "").replace(['\u{A0}', '\u{202F}'], " ");
    }
    // DOS ended a text file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\u{1A}').len());
    if text.contains('`') || text.contains('[') {
        text = text.lines().flat_map(|line| [without_markup(line), "\n"]).collect();
    }
    Ok(text)
}

/// Whether [`decode`] would change at most its line ends, from CR LF.
pub(super) fn is_clean(text: &str) -> bool {
    text.is_ascii() && !text.replace("\r\n", "").contains(['\0', '\r', '\u{1A}', '`', '['])
}

fn refuse_by_signature(bytes: &[u8]) -> Result<(), Cause> {
    Err(match bytes {
        [0x1F, 0x8B, ..] => Cause::UnsupportedFormat("doubly gzipped"),
        [0x89, b'P', b'N', b'G', ..] => Cause::Foreign("a PNG image"),
        [b'P', b'K', 3, 4, ..] => Cause::Foreign("a zip archive"),
        _ => return Ok(()),
    })
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Cause> {
    let (pairs, []) = bytes.as_chunks() else { return Err(Cause::BrokenUtf16) };
    let characters = char::decode_utf16(pairs.iter().copied().map(unit));
    characters.collect::<Result<_, _>>().map_err(|_| Cause::BrokenUtf16)
}

/// Bytes that are not UTF-8 are taken as Latin-1.
fn from_mixed(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    text
}

/// Drops a Markdown fence, or a forum's `[code]` tags.
fn without_markup(line: &str) -> &str {
    let trimmed = line.trim();
    if trimmed.starts_with('#') {
        return line;
    }
    if let Some(rest) = trimmed.strip_prefix("```") {
        let rest = rest.trim_matches('`');
        let names_a_language = rest.trim().bytes().all(|byte| byte.is_ascii_alphabetic());
        return if names_a_language { "" } else { rest };
    }
    let line = strip_prefix_in_any_case(trimmed, "[code]").unwrap_or(line).trim_end();
    match line.split_at_checked(line.len().saturating_sub("[/code]".len())) {
        Some((rest, tag)) if tag.eq_ignore_ascii_case("[/code]") => rest,
        _ => line,
    }
}

pub(super) fn strip_prefix_in_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// A line without its indentation and line end.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    /// Counted from 1.
    pub number: usize,
    /// The line and all that follows it.
    pub onwards: &'a str,
}

impl Line<'_> {
    pub fn is_comment(&self) -> bool {
        self.text.starts_with('#')
    }
}

/// The lines that are not blank.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let numbered = text.split_inclusive('\n').zip(1..).scan(text, |rest, (line, number)| {
        let onwards = std::mem::replace(rest, &rest[line.len()..]);
        Some(Line { text: line.trim(), number, onwards })
    });
    numbered.filter(|line| !line.text.is_empty())
}
