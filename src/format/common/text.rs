//! Turns a file's bytes into plain text with `\n` line ends. Every line keeps its number.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{cause::Cause, limit::Limit};

/// The byte-order mark and the space of no width.
pub(crate) const INVISIBLE: [char; 2] = ['\u{FEFF}', '\u{200B}'];
pub(crate) const NO_BREAK_SPACES: [char; 2] = ['\u{A0}', '\u{202F}'];

pub(crate) fn decode(bytes: Vec<u8>) -> Result<String, Cause> {
    refuse_by_signature(&bytes)?;
    let mut text = match bytes.as_slice() {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => from_utf16(&bytes, UTF_16LE)?,
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => from_utf16(&bytes, UTF_16BE)?,
        _ => String::from_utf8(bytes).unwrap_or_else(|error| from_mixed(error.as_bytes())),
    };
    if text.contains('\0') {
        return Err(Cause::Foreign("binary data"));
    }
    if text.contains('\r') {
        // CR CR LF is a line end that was converted twice.
        for line_end in ["\r\n", "\r\n", "\r"] {
            text = text.replace(line_end, "\n");
        }
    }
    if !text.is_ascii() {
        text = text.replace(INVISIBLE, "");
        text = text.replace(NO_BREAK_SPACES, " ");
    }
    // DOS ended a text file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\u{1A}').len());
    Ok(text)
}

/// Whether [`decode`] would change at most its line ends, from CR LF.
pub(crate) fn is_clean(text: &str) -> bool {
    text.is_ascii() && !text.replace("\r\n", "").contains(['\0', '\r', '\u{1A}'])
}

fn refuse_by_signature(bytes: &[u8]) -> Result<(), Cause> {
    const SIGNATURES: [(&[u8], Cause); 10] = [
        (b"\x89PNG", Cause::Foreign("a PNG image")),
        (b"GIF8", Cause::Foreign("a GIF image")),
        (b"\xFF\xD8\xFF", Cause::Foreign("a JPEG image")),
        (b"%PDF-", Cause::Foreign("a PDF document")),
        (b"{\\rtf", Cause::RichText),
        (b"PK\x03\x04", Cause::Archive("a zip archive")),
        (b"\x1F\x8B", Cause::Archive("gzipped twice")),
        (b"\xFD7zXZ", Cause::Archive("packed with xz")),
        (b"BZh9", Cause::Archive("packed with bzip2")),
        (b"\x28\xB5\x2F\xFD", Cause::Archive("packed with zstd")),
    ];
    let found = SIGNATURES.into_iter().find(|(signature, _)| bytes.starts_with(signature));
    found.map_or(Ok(()), |(_, cause)| Err(cause))
}

fn from_utf16(bytes: &[u8], order: &'static Encoding) -> Result<String, Cause> {
    let text = order.decode_without_bom_handling_and_without_replacement(bytes);
    text.map(String::from).ok_or(Cause::BrokenUtf16)
}

/// Bytes that are not UTF-8 are taken as Windows-1252, which has all the letters of Latin-1.
fn from_mixed(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    text
}

pub(crate) fn strip_prefix_in_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Where a slice of the text lies in it.
pub(crate) fn range_of(part: &str, text: &str) -> Option<Range<usize>> {
    let start = part.as_ptr().addr().checked_sub(text.as_ptr().addr())?;
    Some(start..start + part.len()).filter(|range| range.end <= text.len())
}

/// The empty slice just past the last character that shows.
pub(crate) fn end_of(text: &str) -> &str {
    let end = text.trim_end().len();
    &text[end..end]
}

/// A line without its indentation and line end.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub text: &'a str,
    /// All that comes before the line.
    pub above: &'a str,
    /// The line and all that follows it.
    pub onwards: &'a str,
}

impl<'a> Line<'a> {
    pub fn is_comment(&self) -> bool {
        self.text.starts_with('#')
    }

    /// The first word, such as `#P`, and the rest.
    pub fn split_tag(&self) -> (&'a str, &'a str) {
        let (tag, rest) =
            self.text.split_at(self.text.find([' ', '\t']).unwrap_or(self.text.len()));
        (tag, rest.trim_start())
    }
}

/// Every line, with its indentation but without the white space at its end.
pub(crate) fn raw_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.map(move |end| text[std::mem::replace(&mut start, end + 1)..end].trim_end())
}

/// The lines that are not blank.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        let shown = Some(rest.trim_ascii_start().trim_start()).filter(|shown| !shown.is_empty())?;
        let skipped = &text.as_bytes()[..text.len() - shown.len()];
        let start = skipped.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let line;
        (line, rest) =
            shown.split_at(memchr::memchr(b'\n', shown.as_bytes()).unwrap_or(shown.len()));
        let (above, onwards) = text.split_at(start);
        Some(Line { text: line.trim_end(), above, onwards })
    })
}

/// The lines in which `find` finds a byte. Far quicker than a filter, where they are few.
pub(crate) fn lines_with(
    text: &str,
    find: impl Fn(&[u8]) -> Option<usize>,
) -> impl Iterator<Item = Line<'_>> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let rest = &text.as_bytes()[from..];
        let start = from + memchr::memrchr(b'\n', &rest[..find(rest)?]).map_or(0, |end| end + 1);
        let (above, onwards) = text.split_at(start);
        let line = lines(onwards).next()?.text;
        from = range_of(line, text)?.end;
        Some(Line { text: line, above, onwards })
    })
}

/// As many as may stand above the cells, so that a search for a header need not go through a large file.
pub(crate) fn opening_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    const OF_A_HEADER: usize = 100;
    lines(text).take(Limit::COMMENTS + OF_A_HEADER)
}

/// The lines that are neither blank nor `#` lines.
pub(crate) fn content(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    lines(text).filter(|line| !line.is_comment())
}
