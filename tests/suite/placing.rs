//! A config's `patterns` list.

use std::fs;

use proptest::{collection::vec, option, prelude::*, sample::select};
use sparselife::{
    Point, UBig,
    format::{self, Format, Loaded, ReadError, ReadOptions, Warning},
};
use tempfile::TempDir;

use crate::{
    naive::Cells,
    support::{
        agar, assert_refused, builtin, cells, moved, pattern_of, read, seeded, warnings, written,
    },
};

/// Writes the files, and loads the first.
fn load(files: &[(&str, &str)]) -> Result<Loaded, ReadError> {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    format::load(folder.path().join(files[0].0), &ReadOptions::default())
}

#[track_caller]
fn assert_load_refused(files: &[(&str, &str)], expected: &str) {
    let message = load(files).unwrap_err().to_string();
    assert!(message.contains(expected), "{message}");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_flip_then_a_turn_then_a_move_agree_with_arithmetic(
        shape in vec((-30..30i64, -12..12i64), 1..40),
        own in vec((-99..99i64, -99..99i64), 0..4),
        entries in vec((option::of(select(&["x", "y"][..])), -5..6i64, option::of((-99..99i64, -99..99i64))), 0..9),
        format in select(&[Format::Rle, Format::Macrocell][..]),
    ) {
        let corner = |cells: &Cells| (cells.iter().map(|c| c.0).min().unwrap(), cells.iter().map(|c| c.1).min().unwrap());
        let shape: Cells = shape.into_iter().collect();
        let mut expected: Cells = own.iter().copied().collect();
        let mut list = Vec::new();
        for (flip, turns, at) in entries {
            let flipped = |&(x, y): &_| match flip {
                Some("x") => (0 - x, y),
                Some(_) => (x, 0 - y),
                None => (x, y),
            };
            let turned = |cell| (0..turns.rem_euclid(4)).fold(cell, |(x, y): (i64, i64), _| (-y, x));
            let placed: Cells = shape.iter().map(flipped).map(turned).collect();
            let (from, to) = (corner(&placed), at.unwrap_or(corner(&shape)));
            expected.extend(moved(&placed, (to.0 - from.0, to.1 - from.1)));
            list.push(serde_json::json!({"pattern": "shape", "flip": flip, "rotate": 90 * turns, "at": at}));
        }
        let config = serde_json::json!({"patterns": list, "initialLiveCells": own}).to_string();
        let loaded = load(&[("config", &config), ("shape", &written(&pattern_of(shape), format))]).unwrap();
        prop_assert_eq!(cells(&loaded.pattern), expected);
    }
}

#[test]
fn a_turn_is_clockwise() {
    let turned = read("patterns:\n  - pattern: glider\n    at: [100, -40]\n    rotate: 90\n");
    assert_eq!(cells(&turned), moved(&cells(&read("O..\nO.O\nOO.")), (100, -40)));
}

#[test]
fn paths_start_from_each_config_and_a_file_wins_over_a_name() {
    let loaded = load(&[
        ("main.yaml", "patterns: [{pattern: parts/pair.json, at: [5, 5]}, {pattern: block}]"),
        (
            "parts/pair.json",
            r#"{"patterns": [{"pattern": "block"}, {"pattern": "../dot", "at": [0, 3]}]}"#,
        ),
        ("parts/block", "2o!"),
        ("dot", "0 0"),
    ]);
    let mut expected = cells(&builtin("block"));
    expected.extend([(5, 5), (6, 5), (5, 8)]);
    assert_eq!(cells(&loaded.unwrap().pattern), expected);
}

#[test]
fn a_stream_opens_files_only_in_a_folder_that_it_is_given() {
    let config = "patterns: [{pattern: patterns/tub.rle}]";
    assert_refused(config, "no such file");
    let mut options = ReadOptions::default();
    options.folder = Some(env!("CARGO_MANIFEST_DIR").into());
    assert_eq!(
        cells(&format::read(config.as_bytes(), &options).unwrap().pattern),
        cells(&builtin("tub"))
    );
}

#[test]
fn the_config_gives_the_rule_and_the_grid() {
    assert_eq!(warnings("rule: HighLife\npatterns: [{pattern: replicator}, {pattern: demo}]"), []);
    let [warning] = &warnings("patterns: [{pattern: replicator}, {pattern: replicator}]")[..]
    else {
        panic!()
    };
    assert!(matches!(warning, Warning::Placed { .. }));
    assert!(warning.to_string().starts_with("replicator: its rule is B36/S23"), "{warning}");
    assert_refused(
        "width: 9\nheight: 9\npatterns:\n- pattern: glider\n  at: [7, 0]",
        "line 5: the cells reach (7, 0)..(9, 2), outside the grid",
    );
}

#[test]
fn huge_and_far_patterns_are_never_expanded() {
    let far = format!("1{}", "0".repeat(50));
    let config = format!(
        "patterns: [{{pattern: agar, at: [0, 0]}}, {{pattern: agar, at: [3, 1], rotate: 90}}, \
         {{pattern: block, at: [-{far}, 0]}}]"
    );
    let pattern = load(&[("config", &config), ("agar", &agar("Life", 100))]).unwrap().pattern;
    assert_eq!(pattern.population(), (UBig::ONE << 195) + 4u8);
    assert_eq!(pattern.bounding_box().unwrap().min.to_string(), format!("(-{far}, 0)"));
}

#[test]
fn faults_name_their_line() {
    for (entry, message) in [
        ("{pattern: glidr}", "glidr: no such file or built-in pattern; did you mean `glider`?"),
        ("{pattern: glider, rotat: 90}", "unknown key `rotat`; did you mean `rotate`?"),
        ("{pattern: glider, rotate: 45}", "expected 0, 90, 180 or 270"),
        ("{pattern: glider, flip: z}", "expected `x` or `y`"),
        ("{pattern: glider, at: [1]}", "patterns[0].at: a cell is two numbers"),
        ("{at: [1, 1]}", "an entry of `patterns` needs `pattern`"),
    ] {
        assert_refused(format!("patterns:\n  - {entry}"), &format!("line 2: {message}"));
    }
    assert_refused("patterns: [glider]", "expected an entry such as");
    let error = load(&[("a", "\npatterns: [{pattern: b}]"), ("b", "\n\no$q!")]).unwrap_err();
    assert_eq!(
        (error.line(), sparselife::unstable::snippet_of(&error).unwrap().text.as_str()),
        (Some(2), "o$q!")
    );
    assert!(error.to_string().contains("b: line 3: expected a count"), "{error}");
}

#[test]
fn a_few_files_cannot_take_the_machine() {
    assert_load_refused(&[("a", "patterns: [{pattern: ./a}]")], "includes itself");
    assert_load_refused(
        &[("a", "patterns: [{pattern: in/b}]"), ("in/b", "patterns: [{pattern: ../a}]")],
        "includes itself",
    );
    #[cfg(unix)]
    assert_load_refused(&[("a", "patterns: [{pattern: /dev/zero}]")], "a device or a pipe");

    let tower = |height: usize| {
        let floor =
            |at: usize| format!("patterns:\n{}", format!("- pattern: {}\n", at + 1).repeat(10));
        let texts = (0..height).map(floor).chain(["o!".to_owned()]);
        let files: Vec<_> = texts.zip(0..).map(|(text, at)| (format!("{at}"), text)).collect();
        load(&files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect::<Vec<_>>())
    };
    assert!(tower(32).unwrap().pattern.cells().eq([Point::default()]));
    assert!(tower(33).unwrap_err().to_string().contains("depth of 32"));

    let many = format!("patterns:\n{}", "- pattern: tall\n".repeat(2000));
    assert_load_refused(
        &[("a", &many), ("tall", &agar("Life", 20_000))],
        "32 million macrocell nodes",
    );
}
