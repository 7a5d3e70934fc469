//! Turns a file's bytes into plain text with `\n` line ends. Every line keeps its number.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::error::Cause;
use crate::strings::{INVISIBLE, NO_BREAK_SPACES};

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
