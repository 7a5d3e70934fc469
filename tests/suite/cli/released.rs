//! What a released binary saved must open whole. The files in `tests/released` never change.

use std::{fs, path::Path};

use sparselife::{Pattern, format::Format};

use super::{Folder, run};
use crate::support::{builtin, cells, moved, ten_to};

/// A copy, since a resumed run writes to its file.
fn version_1() -> Folder {
    let folder = Folder::new();
    let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/version-1");
    for file in fs::read_dir(files).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path(file.file_name().to_str().unwrap())).unwrap();
    }
    folder
}

#[track_caller]
fn open(folder: &Folder, name: &str) -> Pattern {
    folder.run(&format!("info {name}")).quiet();
    Pattern::load(folder.path(name)).unwrap()
}

#[test]
fn a_pattern_file_has_all_that_its_format_holds() {
    let (folder, shape) = (version_1(), [(1, 0), (2, 1), (3, 1), (0, 2), (1, 2), (2, 2)].into());
    let comments = ["[quote]x = 3, y = 1[/quote] ```2o!```", "---", "#1 * & > Name: none"];
    for extension in ["rle", "rle.gz", "cells", "lif", "life106", "mc", "mc.gz", "yaml", "json"] {
        let name = format!("torus.{extension}");
        let (pattern, format) = (open(&folder, &name), Format::for_path(&name).unwrap());
        let corner = if format == Format::Plaintext { (0, 0) } else { (4, 4) };
        assert_eq!(cells(&pattern), moved(&shape, corner), "{name}");
        let world = format!("{} {} {}", pattern.rule(), pattern.topology(), pattern.generation());
        let right = match format {
            Format::Plaintext | Format::Life106 => "B3/S23 plane 0",
            Format::Life105 => "B36/S23 torus:12x10 0",
            _ => "B36/S23 torus:12x10 7",
        };
        assert_eq!(world, right, "{name}");
        if format != Format::Life106 {
            let notes = pattern.notes();
            assert_eq!(notes.name.as_deref(), Some("Crème \"brûlée\": [code]3o![/code]"), "{name}");
            assert_eq!(notes.author.as_deref(), Some("A. N. Author"), "{name}");
            assert_eq!(notes.comments, comments, "{name}");
        }
    }
}

#[test]
fn far_cells_and_generations_are_exact() {
    let (folder, distance) = (version_1(), ten_to(30) / 4u8);
    let right = builtin("glider").shift(distance.clone(), distance).unwrap();
    for extension in ["rle", "mc", "yaml", "json"] {
        let pattern = open(&folder, &format!("far.{extension}"));
        assert!(pattern.has_same_cells(&right) && *pattern.generation() == ten_to(30));
    }
}

#[test]
fn a_config_places_what_it_did() {
    let folder = version_1();
    let placed = open(&folder, "placing.yaml");
    assert_eq!(placed.population(), 15u8.into());
    assert_eq!(placed, open(&folder, "placed.json"));
}

#[test]
fn a_checkpoint_is_taken_up() {
    let folder = version_1();
    let stale = "bbox soup:30x30 --torus 30x30 --seed 3 --until-stale --json";
    let names = ["checkpoint.rle", "checkpoint.mc", "checkpoint.yaml", "checkpoint.json"];
    let runs = names.map(|name| ("run acorn -g 2000 -o -", name));
    for (words, name) in runs.into_iter().chain([(stale, "stale-checkpoint.rle")]) {
        let saved = open(&folder, name).generation().clone();
        let resumed = folder.run(&format!("{words} --checkpoint {name}"));
        assert!(
            resumed.stderr.contains(&format!("going on from generation {saved} ")),
            "{resumed:?}"
        );
        assert_eq!(resumed.stdout, run(words).stdout);
    }
}

/// With `--csv` or `--json`, the first release took any name.
#[test]
fn lines_that_are_named_as_a_census_stay_lines() {
    let folder = version_1();
    let old = folder.read("soups.csv");
    folder.write("soups.census", &old);
    assert_eq!(folder.run("census soups.census --json").json()["soups"], 6);
    folder.run("soups --seeds 0..9 --csv -o soups.census").assert_says(0, "has 6 of the 9");
    assert!(folder.read("soups.census").starts_with(&old));
}

#[test]
fn a_file_of_soups_is_counted_and_continued() {
    let folder = version_1();
    let other = " --shard 2/2 --rule HighLife --torus 20x20 --density 0.4";
    for (name, options) in [("soups.csv", ""), ("soups.jsonl", other)] {
        assert_eq!(folder.run(&format!("census {name} --json")).json()["soups"], 6);
        let (old, search) = (folder.read(name), format!("soups --seeds 0..20{options} -o"));
        assert_eq!(folder.run(&format!("{search} {name}")).code, 0);
        folder.run(&format!("{search} new-{name}")).quiet();
        assert!(folder.read(name).starts_with(&old));
        assert_eq!(folder.read(name), folder.read(&format!("new-{name}")));
    }
}
