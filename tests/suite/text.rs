//! Files as people save and paste them, and files that are no pattern at all.

use sparselife::format::Format;

use crate::support::{assert_refused, builtin, read, written};

#[test]
fn every_format_survives_the_ways_text_is_saved() {
    let gun = read(written(&builtin("gosper-glider-gun"), Format::Json));
    for format in [Format::Rle, Format::Yaml, Format::Json] {
        let clean = written(&gun, format);
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let variants: [Vec<u8>; _] = [
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.replace('\n', " \n\n").into(),
            clean
                .replace('\n', "\n    ")
                .trim_end()
                .replace(&clean[..5], &format!("    {}", &clean[..5]))
                .into(),
            clean.replace(' ', "\u{A0}").into(),
            clean.trim_end().into(),
            format!("\u{FEFF}{clean}").into(),
            format!("{clean}\u{1A}").into(),
            format!("```text\n{clean}```\n").into(),
            format!("[code]{}[/code]", clean.trim_end()).into(),
            utf16(&format!("\u{FEFF}{clean}"), u16::to_le_bytes),
            utf16(&format!("\u{FEFF}{clean}"), u16::to_be_bytes),
            utf16(&clean, u16::to_le_bytes),
        ];
        for (index, variant) in variants.iter().enumerate() {
            assert_eq!(read(variant), gun, "{format}, variant {index}");
        }
    }
}

#[test]
fn latin_1_is_decoded() {
    assert_eq!(read(b"#O Ren\xE9\n3o!").notes().author.as_deref(), Some("René"));
}

#[test]
fn what_is_no_pattern_is_named() {
    assert_refused("", "empty");
    assert_refused("#C just a comment\n", "only comments");
    assert_refused("hello world", "line 1: `hello world` is not the start of a pattern");
    assert_refused(b"\x89PNG\r\n\x1A\n", "PNG");
    assert_refused(b"\x7FELF\x02\x01\0\0", "binary data");
    assert_refused("<!DOCTYPE html>\n<pre>x = 3, y = 1\n3o!</pre>", "web page");
    assert_refused(b"\xFF\xFE3\0o\0!", "UTF-16");
}

#[test]
fn other_life_formats_are_named_and_never_read_as_rle() {
    assert_refused(".o.\n..o\nooo\n", "plaintext");
    assert_refused("!Name: Glider\n.O.\n..O\nOOO\n", "plaintext");
    assert_refused("!\n.O.\n..O\nOOO\n", "plaintext");
    assert_refused("#Life 1.06\n0 0\n", "Life 1.05 and 1.06");
    assert_refused("0 0\n1 -1\n", "Life 1.06");
    assert_refused(b"\x1F\x8B\x08\0", "gzip data is damaged");
}

#[test]
fn text_from_a_file_cannot_steer_a_terminal() {
    assert_refused("x = 1, y = 1, rule = \x1B[2J\no!", r"\u{1b}[2J");
    assert_refused("x = 1, y = 1\no\x07!", r"\u{7}");
    assert_refused(r#"{"\u001b[2J\n": 1}"#, r"\u{1b}[2J");

    let named =
        read(r#"{"name": "a\u001b[2J\nx = 1, y = 1\n\"o!\u009b", "initialLiveCells": [[5, 5]]}"#);
    for format in [Format::Rle, Format::Yaml, Format::Json] {
        let text = written(&named, format);
        assert!(!text.replace('\n', "").contains(char::is_control), "{text:?}");
        assert!(read(&text).cells().eq(named.cells()));
        assert_eq!(read(&text) == named, format != Format::Rle);
    }
}
