//! Files and posts with more than one pattern, and patterns in the middle of prose.

use std::num::NonZeroUsize;

use sparselife::format::{self, Format, Loaded, ReadError, ReadOptions, Warning};

use crate::support::{assert_refused, builtin, cells, read, try_read, warnings, written};

fn pick(text: &str, index: usize) -> Result<Loaded, ReadError> {
    let mut options = ReadOptions::default();
    options.index = NonZeroUsize::new(index);
    format::read(text.as_bytes(), &options)
}

#[track_caller]
fn assert_holds(text: &str, populations: &[u8]) {
    let first = try_read(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    assert_eq!(first.pattern.population(), populations[0].into(), "{text:?}");
    assert_eq!(first.patterns, populations.len(), "{text:?}");
    assert_eq!(first.warnings.contains(&Warning::SecondPattern), populations.len() > 1, "{text:?}");
    for (index, &population) in (1..).zip(populations) {
        let Loaded { pattern, mut warnings, .. } = pick(text, index).unwrap();
        warnings.retain(|warning| *warning != Warning::Title);
        assert_eq!((pattern.population(), warnings), (population.into(), vec![]), "{text:?}");
    }
    let past = pick(text, populations.len() + 1).unwrap_err().to_string();
    assert!(past.ends_with(&format!("it holds only {}", populations.len())), "{past}");
}

#[test]
fn code_may_start_in_the_middle_of_a_line() {
    for text in [
        "Try this: [code]x = 3, y = 3\nbo$2bo$3o![/code]",
        "Try this:[CODE=rle]\nx = 3, y = 3\nbo$2bo$3o!\n[/CODE] It flies.",
        "[b]Look[/b]: [code]bo$2bo$3o![/code], and so on",
        "Try this: ```x = 3, y = 3\nbo$2bo$3o!``` It flies.",
        "Try this: ```rle\n.O\n..O\nOOO\n```",
        "Use [code]x[/code] tags\nx = 3, y = 3\nbo$2bo$3o!",
        "Use a [code] tag\nx = 3, y = 3\nbo$2bo$3o!",
        "#C As in [code]3o![/code] or [quote]\nx = 3, y = 3\nbo$2bo$3o!",
    ] {
        assert_holds(text, &[5]);
        assert_eq!(cells(&read(text)), cells(&builtin("glider")), "{text:?}");
    }
    assert_holds("```\n{\"name\": \"[/code] 2o!```\",\n\"initialLiveCells\": [[0, 0]]}\n```", &[1]);
    assert_eq!(read("Try: [code]3o![/code] Fun.").notes().comments, ["Try:", "Fun."]);
    assert_refused("Hi.\nTry this: [code]x = 3, y = 3\nbo$2b?$3o![/code]", "line 3");
}

#[test]
fn a_quoted_pattern_is_one_of_two() {
    for quoted in [
        "[quote]x = 3, y = 3\nbo$2bo$3o![/quote]",
        "[quote=\"A. N. Author\" post_id=7]Look:\nx = 3, y = 3\nbo$2bo$3o!\n[/quote]",
        "[quote][quote]Any ships?[/quote][code]bo$2bo$3o![/code][/quote]",
        "[QUOTE]\n.O\n..O\nOOO\n[/QUOTE]",
        "> x = 3, y = 3\n> bo$2bo$3o!",
    ] {
        assert_holds(quoted, &[5]);
        for own in ["x = 3, y = 1\n3o!", "[code]x = 3, y = 1\n3o![/code]", "3o!"] {
            assert_holds(&format!("{quoted}\nMine is smaller:\n{own}\n"), &[5, 3]);
        }
    }
}

#[test]
fn files_may_be_joined_in_any_order() {
    let formats =
        [Format::Rle, Format::Plaintext, Format::Life105, Format::Life106, Format::Macrocell];
    let far = builtin("lwss").shift(-70, 9).unwrap().with_rule("HighLife".parse().unwrap());
    for (first, second) in formats.into_iter().flat_map(|a| formats.map(|b| (a, b))) {
        let files = [
            written(&builtin("glider"), first),
            written(&far, second),
            written(&builtin("block"), first),
        ];
        assert_holds(&files.concat(), &[5, 9, 4]);
        for (index, file) in (1..).zip(&files) {
            assert_eq!(
                pick(&files.concat(), index).unwrap().pattern,
                read(file),
                "{first} {second}"
            );
        }
    }
}

#[test]
fn prose_below_a_pattern_is_no_second_one() {
    assert_holds("bo$2bo$3o!\n3o!\n\n2o$\n2o!", &[5, 3, 4]);
    assert_holds("bo$2bo$3o! x = 3, y = 1\n3o!", &[5, 3]);
    assert_holds("bo$2bo # no! end\n$3o!\nx = the width\nBoo!\n1970!\n$5\n#Life 1.06", &[5]);
    assert_holds("#C Above\nA title\n[M2]\n$..*$\n4 0 0 0 1", &[1]);
    assert_holds(&format!("3o!{}", "\n!Name: none".repeat(200_000)), &[3]);
    assert_holds(".O\n..O\nOOO\n!Name: Glider", &[5]);
}

#[test]
fn without_an_index_a_save_keeps_the_other_runs() {
    let text = "x = 3, y = 1\n3o!\nA block:\nx = 2, y = 2\n2o$2o!";
    assert_eq!(read(text).notes().comments, ["A block:", "x = 2, y = 2", "2o$2o!"]);
    assert_eq!(pick(text, 1).unwrap().pattern.notes().comments, ["A block:"]);
}

#[test]
fn a_fault_is_that_of_the_pattern_that_was_picked() {
    let text = "3o!\nx = 2, y = 2\n2o$2?!";
    assert_eq!(warnings(text), [Warning::SecondPattern]);
    assert!(pick(text, 2).unwrap_err().to_string().starts_with("line 3: "));
}

#[test]
fn a_large_file_counts_its_patterns_too() {
    let (folder, mut options) = (tempfile::tempdir().unwrap(), ReadOptions::default());
    let path = folder.path().join("two.rle");
    std::fs::write(&path, format!("x = 1, y = 1\n{}o!\nx = 3, y = 1\n3o!", "o$\n".repeat(50_000)))
        .unwrap();
    assert_eq!(format::load(&path, &options).unwrap().patterns, 2);
    options.index = NonZeroUsize::new(2);
    assert_eq!(format::load(&path, &options).unwrap().pattern.population(), 3u8.into());
}

#[test]
fn a_script_that_changes_cells_gives_a_warning() {
    for script in
        ["[[ PASTET 10 ]]", "[[ ZOOM 4\n#C PASTE 3o! 9 9 ]]", "[[ GPS 5 ]] [[ RANDOMIZE ]]"]
    {
        for text in [format!("#C {script}\n3o!"), format!("x = 3, y = 1\n3o!\n#C {script}")] {
            assert_eq!(warnings(&text), [Warning::ScriptIgnored], "{text:?}");
        }
    }
    for comment in
        ["[[ ZOOM 4 ]] Copy and paste it.", "[[ LABEL 0 0 4 \"Now PASTE it\" ]]", "PASTE"]
    {
        assert_eq!(warnings(format!("#C {comment}\n3o!")), []);
    }
}
