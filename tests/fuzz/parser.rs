//! A libFuzzer target for the parser that `PARSER` names. `docs/testing.md` has the command.

#![no_main]

#[path = "../suite/fuzz/check.rs"]
mod check;

use std::{env, fs, sync::LazyLock};

use check::check;
use sparselife::{
    Apgcode, Density, Size,
    format::{self, ReadOptions},
    unstable::{RuleString, quantity},
};

static PARSER: LazyLock<String> = LazyLock::new(|| env::var("PARSER").unwrap_or_default());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let after = |start: &str| check(&[start.as_bytes(), bytes].concat());
    match PARSER.as_str() {
        "rle" => after("#CXRLE\n"),
        "large-rle" => by_pieces(bytes),
        "plaintext" => after("!\n"),
        "life105" => after("#Life 1.05\n"),
        "life106" => after("#Life 1.06\n"),
        "macrocell" => after("[M2]\n"),
        "yaml" => after("generation: 1\n"),
        "json" => after("{\""),
        "options" => options(&String::from_utf8_lossy(bytes)),
        "decoding" | "" => check(bytes),
        other => panic!("no parser is called {other}"),
    }
});

/// A file that is large enough to be read by pieces gives what its text gives.
fn by_pieces(bytes: &[u8]) {
    let (head, tail) = bytes.split_at(bytes.len() / 2);
    let text = [head, &[b'b'; (64 << 10) - 20][head.len()..], tail].concat();
    let (file, options) = (tempfile::NamedTempFile::new().unwrap(), ReadOptions::default());
    fs::write(&file, &text).unwrap();
    let outcomes = [format::load(&file, &options), format::read(&text[..], &options)];
    let [pieces, whole] = outcomes.map(|loaded| loaded.ok().map(|it| (it.pattern, it.warnings)));
    assert!(pieces == whole);
}

fn options(text: &str) {
    if let Ok(rule) = text.parse::<RuleString>() {
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
    if let Ok(size) = text.parse::<Size>() {
        assert_eq!(size.to_string().parse(), Ok(size));
    }
    if let Ok(count) = quantity::positive_count(text) {
        assert_eq!(quantity::count(&count.to_string()).ok(), Some(count));
    }
    if let Ok(density) = text.parse::<Density>() {
        assert_eq!(density.to_string().parse(), Ok(density));
    }
    if let Ok(apgcode) = text.parse::<Apgcode>() {
        assert_eq!(apgcode.pattern().is_ok(), apgcode.to_string().starts_with('x'));
        assert_eq!(apgcode.to_string().parse(), Ok(apgcode));
    }
    let _ = (quantity::positive_usize(text), quantity::memory(text), quantity::duration(text));
}
