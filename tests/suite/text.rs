//! Files as people save and paste them, and files that are no pattern at all.

use sparselife::format::{Format, Warning};

use crate::support::{assert_refused, builtin, cells, read, try_read, warnings, written};

/// A Gosper gun in each format, with the headers left out too where they may be.
fn samples() -> Vec<(Format, String)> {
    let gun = builtin("gosper-glider-gun");
    let whole = Format::ALL.iter().map(|&format| (format, written(&gun, format)));
    let bare = [Format::Rle, Format::Plaintext, Format::Life106].map(|format| {
        let text = written(&gun, format);
        (
            format,
            text.split_inclusive('\n').filter(|line| !line.starts_with(['#', '!', 'x'])).collect(),
        )
    });
    whole.chain(bare).collect()
}

#[test]
fn every_format_survives_the_ways_text_is_saved() {
    for (format, clean) in samples() {
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let each_line =
            |start: &str| clean.lines().flat_map(|line| [start, line, "\n"]).collect::<String>();
        // In plaintext, an empty line is a row.
        let spaced = if format == Format::Plaintext { " \t\n" } else { " \n\n" };
        let variants: [Vec<u8>; _] = [
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.replace('\n', spaced).into(),
            each_line("    ").into(),
            each_line("> ").into(),
            each_line(" ").replace(' ', "\u{A0}").into(),
            clean.trim_end().into(),
            format!("\n \n{clean}\n\n").into(),
            format!("\u{FEFF}{clean}").into(),
            format!("{clean}\u{1A}").into(),
            format!("```text\n{clean}```\n").into(),
            format!("{clean}```\n").into(),
            format!("~~~\n{clean}~~~\n").into(),
            format!("[code]{}[/code]", clean.trim_end()).into(),
            format!("[CODE=life]\n{clean}[/CODE]\n").into(),
            utf16(&format!("\u{FEFF}{clean}"), u16::to_le_bytes),
            utf16(&format!("\u{FEFF}{clean}"), u16::to_be_bytes),
            utf16(&clean, u16::to_le_bytes),
        ];
        for (index, variant) in variants.iter().enumerate() {
            let loaded =
                try_read(variant).unwrap_or_else(|error| panic!("{format} {index}: {error}"));
            let expected = (read(&clean), format, Vec::new());
            assert_eq!(
                (loaded.pattern, loaded.format, loaded.warnings),
                expected,
                "variant {index}"
            );
        }
    }
}

#[test]
fn every_format_survives_titles_prose_and_letter_case() {
    for (format, clean) in samples() {
        for text in [
            format!("Gosper glider gun\n{clean}"),
            format!("My first gun\n============\n\n{clean}"),
            format!("Here it is:\n\n{clean}"),
            format!("# Guns\nYay!\nRule: Life\n```\n{clean}```\nIt has 36 cells.\n1 2\n"),
            format!(
                "Run `this`:\n```sh\nsparselife run gun\n```\non\n[code]\n{clean}[/code] Thanks"
            ),
            clean.to_uppercase(),
            clean.to_lowercase(),
        ] {
            let loaded = try_read(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!(
                (cells(&loaded.pattern), loaded.format),
                (cells(&read(&clean)), format),
                "{text}"
            );
        }
    }
}

#[test]
fn the_text_around_a_pattern_is_kept_as_comments() {
    let pattern = read("#N Blinker\nLook:\n```\nTitle\n!inside\nOOO\n```\nBye");
    assert_eq!(pattern.notes().name.as_deref(), Some("Blinker"));
    assert_eq!(pattern.notes().comments, ["Look:", "Title", "inside", "Bye"]);
    assert_eq!(cells(&read("`bo$2bo$3o!`")), cells(&builtin("glider")));
}

#[test]
fn a_guess_is_never_silent() {
    assert_eq!(warnings("Glider\nx = 3, y = 1\n3o!"), []);
    for text in ["Glider\n3o!", "Boat\nOO.\nO.O\n.O.", "My run\nwidth: 3\nheight: 3\npatterns:"] {
        assert_eq!(warnings(text), [Warning::Title], "{text}");
    }
    assert_eq!(warnings("```\n3o!\n```\nand\n```\nOO\nOO\n```"), [Warning::SecondPattern]);
    assert_eq!(warnings("OO\nOO\n```\n3o!\n```"), [Warning::SecondPattern]);
    assert_refused("OOQ\nO.O\n", "line 1");
    assert_refused("Gun: x = 3, y = 1, rule = B36/S23\n3o!", "line 1");
    assert_refused("width 3\nheight: 3\n", "line 1");
}

#[test]
fn latin_1_is_decoded() {
    assert_eq!(read(b"#O Ren\xE9\x92s\n3o!").notes().author.as_deref(), Some("René’s"));
}

#[test]
fn what_is_no_pattern_is_named() {
    assert_refused("", "empty");
    assert_refused("#C just a comment\n", "only comments");
    assert_refused("!Name: cut short\n", "only comments");
    assert_refused("hello world", "line 1: `hello world` is not the start of a pattern");
    assert_refused("hello world\n42\n", "line 1: `hello world` is not the start of a pattern");
    assert_refused(b"\x89PNG\r\n\x1A\n", "PNG");
    assert_refused(b"PK\x03\x04", "zip");
    assert_refused(b"\x7FELF\x02\x01\0\0", "binary data");
    assert_refused(b"\xFF\xFE3\0o\0!", "UTF-16");
    assert_refused(b"\x1F\x8B\x08\0", "gzip data is damaged");
    for (start, name) in [
        ("<!DOCTYPE html>", "web page"),
        ("<!-- saved -->\n<html>", "web page"),
        ("{\\rtf1\\ansi", "rich text"),
        ("#MCell 4.20", "MCell"),
        ("-- A loop\nlocal g = golly()", "Lua script"),
    ] {
        assert_refused(format!("{start}\nx = 3, y = 1\n3o!"), name);
    }
}

#[test]
fn the_mark_is_under_the_fault() {
    let long = "ob".repeat(50_000);
    for (text, line, marked) in [
        ("x = 3, y = 3\r\nbo$\r\n  2bq$3o!", 3, "  2b[q]$3o!"),
        (&format!("{long}?{long}!"), 1, &format!("...{0}[?]{0}...", &long[..30])),
        ("x = 3, y = 3\nbo$2b\n\n", 2, "bo$2b[]"),
        ("o$99999999999999o!", 1, "o$[99999999999999o]!"),
        ("x = 0, y = 0, rule = Life:T4,4\no$b5o$o!", 2, "o$[b5o$]o!"),
        ("Look:\n[code].O.\n..é\n[/code]", 3, "..[é]"),
        ("#Life 1.06\n1, 2.5", 2, "1, [2.5]"),
        ("[M2]\n*$\n5 0 0 1 0", 3, "5 0 0 [1] 0"),
        ("A title\n# é\ninitialLiveCells: [[1, two]]", 3, "initialLiveCells: [[1, [two]]]"),
        ("{name: é, width: [3]}", 1, "{name: é, width: [[]3]}"),
        ("{\"name\": \"é\" \"rule\": 1}", 1, "{\"name\": \"é\" [\"]rule\": 1}"),
    ] {
        let error = try_read(text).unwrap_err();
        let snippet = sparselife::unstable::snippet_of(&error).unwrap();
        let mut shown = snippet.text.clone();
        shown.insert(snippet.fault.end, ']');
        shown.insert(snippet.fault.start, '[');
        assert_eq!((snippet.line, shown.as_str()), (line, marked));
    }
}

#[test]
fn text_from_a_file_cannot_steer_a_terminal() {
    assert_refused("x = 1, y = 1, rule = \x1B[2J\no!", r"\u{1b}[2J");
    assert_refused("x = 1, y = 1\no\x07!", r"\u{7}");
    assert_refused(r#"{"\u001b[2J\n": 1}"#, r"\u{1b}[2J");
}

#[test]
fn a_note_stays_a_note_in_every_format() {
    for note in [
        "a\u{1B}[2J\nx = 1, y = 1\r\"o!\u{9B}\u{85}\u{2028}\0\u{A0}\u{202F}\u{FEFF}",
        "\nOOO\n5 5\n#P 9 9\n#R 23/36\n[M2]\nrule: B36/S23\n",
        "\", \"rule\": \"B36/S23\\",
        "[code]3o![/code] ```",
        "R 23/36",
        "Life 1.06",
        &"3o$".repeat(10_000),
    ] {
        let config = serde_json::json!({
            "name": note, "author": note, "comments": [note], "initialLiveCells": [[0, 0]],
        });
        let start = read(config.to_string());
        for &format in Format::ALL {
            let text = written(&start, format);
            let is_harmful = |c: char| c.is_control() && c != '\n' || c == '\u{2028}';
            assert!(!text.contains(is_harmful), "{text:?}");
            let loaded = try_read(&text).unwrap();
            let end = loaded.pattern;
            assert_eq!(
                (cells(&end), end.rule(), loaded.format),
                (cells(&start), start.rule(), format)
            );
            match format {
                Format::Json => assert_eq!(end, start),
                Format::Yaml => assert_eq!(end.notes().name, start.notes().name),
                // Golly would read the rest of a longer line as cells.
                _ => assert!(text.lines().all(|line| line.len() < 10_000)),
            }
        }
    }
}
