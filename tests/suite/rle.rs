//! Reading and writing RLE.

use sparselife::{
    Rule, Topology,
    format::{self, Format, Limit, Loaded, ReadOptions, Warning, WriteError},
};

use crate::support::{
    after, assert_refused, builtin, cells, corners, read, shape, try_read, try_write, written,
};

fn read_as_life(text: &str) -> Result<Loaded, String> {
    let mut options = ReadOptions::default();
    options.rule = Some(Rule::LIFE);
    format::read(text.as_bytes(), &options).map_err(|error| error.to_string())
}

#[test]
fn the_empty_pattern_needs_no_header() {
    for text in ["!", " ! \r\n\r\n", "#C nothing\n!\n", "b!", "$!", "x = 0, y = 0\n!"] {
        let loaded = try_read(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(loaded.pattern.bounding_box(), None, "{text:?}");
    }
}

#[test]
fn every_spelling_of_a_glider() {
    for text in [
        "bo$2bo$3o!",
        "x=3,y=3,rule=B3/S23\nbo$2bo$3o!",
        "X = 3, Y = 3, RULE = LIFE\nBO$2BO$3O!",
        "x = 0, y = 0\nbx$2by$3o!",
        "x = 1, y = 1\n.A$2.A$3A!",
        "x = 1000000000000, y = 1000000000000\nbob$bbo$ooo2!",
        "x = 3, y = 3,\nb o $ 2\nb o $\n#C between\n3 o $ ! and then $ 5o",
        "A glider: the first ship!\nBob\nx = 3, y = 3 # small\nbo$2bo$3o!",
        "Yay!\nx = 3, y = 3 bo$2bo$3o!",
        "x = 3, y = 3, rule = B3 / S23 bo$2b o$ 3o! # pasted as one line",
        "x = 3, y = 3,\nrule = B3/S23\nbo$2bo$3o!",
        "bo$2bo$3o!\n1 2",
        "#N Glider\n#C x = 9, y = 9\nbo\n$2bo$3o!",
    ] {
        let loaded = try_read(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(cells(&loaded.pattern), cells(&builtin("glider")), "{text:?}");
        assert_eq!((loaded.pattern.rule(), loaded.warnings), (Rule::LIFE, Vec::new()), "{text:?}");
    }
}

#[test]
fn long_runs_and_long_lines() {
    assert_eq!(corners(read("2o$2o12$2o$2o!").bounding_box()), Some([(0, 0), (1, 14)]));
    assert_eq!(cells(&read("ob".repeat(50_000) + "!")), (0..50_000).map(|x| (2 * x, 0)).collect());
    assert_eq!(cells(&read("63b130o!")), (63..193).map(|x| (x, 0)).collect());
    let far = 5_000_000_000_000_000_000;
    assert_eq!(cells(&read(format!("o{far}${far}bo!"))), [(0, 0), (far, far)].into());
}

#[test]
fn a_very_long_run_is_never_expanded() {
    let row = read("199999999o!");
    assert_eq!(row.population(), 199_999_999u32.into());
    assert_eq!(corners(row.bounding_box()), Some([(0, 0), (199_999_998, 0)]));
    for length in [16_383, 16_384, 16_391, 32_768, 40_001] {
        let expected =
            [(1, 0), (length + 4, 0), (0, 1)].into_iter().chain((3..length + 3).map(|x| (x, 0)));
        assert_eq!(cells(&read(format!("bob{length}obo$o!"))), expected.collect());
    }
    assert_refused(
        "x = 0, y = 0, rule = Life:T20000,1\nb20000o!",
        "the cell (20000, 0) lies outside",
    );
}

#[test]
fn position_generation_and_rule_in_comments() {
    for lead in [
        "#CXRLE Pos=-3,4",
        "#cxrle  pos = -3, 4",
        "#P -3 4",
        "#R -3 4",
        "#C first\n#CXRLE Pos=-3,4",
    ] {
        assert_eq!(cells(&read(format!("{lead}\no!"))), [(-3, 4)].into(), "{lead}");
    }
    assert_eq!(*read("#CXRLE Pos=0,0 Gen=1103\no!").generation(), 1103u16.into());
    for lead in ["#r 23/36\nx = 1, y = 1", "rule = B36/S23\nx = 1, y = 1"] {
        assert_eq!(read(format!("{lead}\no!")).rule().to_string(), "B36/S23");
    }
}

#[test]
fn notes_are_kept_wherever_they_stand() {
    let pattern = read(
        "Title\n#N Name\n#O Author\n#C  indented\nx = 1, y = 1\no\n#C inside\n! after\n#C last",
    );
    let notes = pattern.notes();
    assert_eq!((notes.name.as_deref(), notes.author.as_deref()), (Some("Name"), Some("Author")));
    assert_eq!(notes.comments, ["Title", " indented", "inside", "after", "last"]);
    assert_eq!(read(written(&pattern, Format::Rle)), pattern);
    assert_eq!(read(written(&pattern, Format::Yaml)), pattern);
}

#[test]
fn a_finite_grid_is_centred_as_in_golly() {
    let first = |text| *cells(&read(text)).first().unwrap();
    assert_eq!(first("#CXRLE Pos=-15,-7\nx = 3, y = 1, rule = B3/S23:T30,15\n3o!"), (0, 0));
    assert_eq!(first("x = 3, y = 1, rule = B3/S23:T30,15\n3o!"), (14, 7));
    assert_eq!(first("x = 4, y = 2, rule = B3/S23:P30,15\n3o!"), (13, 6));
    assert_eq!(first("x = 0, y = 0, rule = B3/S23:T30,15\n3o!"), (0, 0));
    assert_eq!(first("x = 31, y = 1, rule = B3/S23:T30,15\n3o!"), (0, 0));
    assert_refused(
        "x = 0, y = 0, rule = Life:T4,4\no$\n5o$\no!",
        "line 3: the cell (4, 1) lies outside",
    );
    assert_refused("#CXRLE Pos=-3,0\nx = 1, y = 1, rule = Life:P4,4\no!", "the cell (-1, 2)");
    assert_refused(
        "#CXRLE Pos=0,99999999999999999999\nx = 1, y = 1, rule = Life:T4,4\no!",
        "outside",
    );
}

#[test]
fn a_missing_end_is_a_warning_unless_the_file_was_cut() {
    assert_eq!(try_read("x = 3, y = 3\nbo$2bo$3o\n").unwrap().warnings, [Warning::NoEnd]);
    assert_refused(
        "x = 3, y = 3\nbo$2bo$\n",
        "line 2: the file is cut short: it has 2 of its header's 3",
    );
    assert_refused("x = 3, y = 3\n", "line 1: the file is cut short");
    assert_refused("x = 3, y = 3\nbo$2bo$3", "inside a count");
}

#[test]
fn a_second_pattern_is_not_passed_over_in_silence() {
    let loaded = try_read("3o!\nx = 2, y = 2\n2o$2o!").unwrap();
    assert_eq!(
        (loaded.pattern.cells().count(), loaded.warnings),
        (3, vec![Warning::SecondPattern])
    );
}

#[test]
fn faults_name_their_line() {
    assert_refused(
        "x = 3, y = 3\nbo$\n2bq$3o!",
        "line 3: expected a count, `b`, `o`, `$` or `!`, found `q`",
    );
    assert_refused("bo$2bé$\n3o!", "line 1: expected a count");
    assert_refused("#C\nx = 3\n3o!", "line 2: expected a header");
    assert_refused("x = 3, y = three\n3o!", "line 1: expected a whole number, found `three`");
    assert_refused("x = 3, y = 1, z = 2\n3o!", "expected a header");
    assert_refused("#CXRLE Pos=1\no!", "line 1: expected fields like");
    assert_refused("#CXRLE Gen=-1\no!", "not negative");
    assert_refused("o0bo!", "cannot start with 0");
    assert_refused("\nx = 1, y = 1, rule = B0c/S\no!", "line 2: rule `B0c/S`: at character 3");
    assert_refused("x = 1, y = 1, rule = 345/2/4\nA!", "Generations");
    assert_refused("x = 2, y = 1\nAB!", "more than two states");
}

#[test]
fn a_count_may_pass_64_bits() {
    for (runs, last) in [
        ("o18446744073709551616bo!", "(18446744073709551617, 0)"),
        ("o184467440737\n09551615b2o!", "(18446744073709551617, 0)"),
        ("o18446744073709551615$o!", "(0, 18446744073709551615)"),
        ("o576460752303423488bo!", "(576460752303423489, 0)"),
        ("o9000000000000000000bo$2bo!", "(2, 1)"),
        ("5000000000000000000$5000000000000000000$o!", "(0, 10000000000000000000)"),
    ] {
        assert_eq!(read(runs).cells().last().unwrap().to_string(), last);
    }
    assert_refused("x = 1, y = 1, rule = Life:T4,4\n18446744073709551616bo!", "outside the grid");
}

#[test]
fn too_many_far_cells_are_not_written() {
    let wide = read(format!("600000o{}bo!", "9".repeat(20)));
    let refusal = try_write(&wide, Format::Rle).unwrap_err();
    assert!(refusal.to_string().contains("2^59 apart; use macrocell"), "{refusal}");
}

#[test]
fn a_few_bytes_cannot_take_the_machine() {
    assert_refused("99999999999999o!", "200 million live cells");
    assert_refused("18446744073709551616o!", "200 million live cells");
    assert_refused(format!("o{}bo!", "9".repeat(10_002)), "10000 digits");
    assert_refused(format!("#CXRLE Gen={}\no!", "9".repeat(10_001)), "10000 digits");
}

#[test]
fn life_history_is_read_as_life() {
    let loaded = try_read("x = 5, y = 1, rule = LifeHistory\nABCDE!").unwrap();
    assert_eq!(cells(&loaded.pattern), [(0, 0), (2, 0), (4, 0)].into());
    assert_eq!(loaded.warnings, [Warning::LifeHistory]);
    let with_boundary = "x = 2, y = 1, rule = LifeHistory\nFA!";
    assert_refused(with_boundary, "state 6");
    assert_eq!(cells(&read_as_life(with_boundary).unwrap().pattern), [(1, 0)].into());
}

#[test]
fn the_odd_states_of_history_and_super_rules_live() {
    let loaded = try_read("x = 9, y = 1, rule = B36/S23Super:T30,0\nAHI2pAXW.pA!").unwrap();
    assert_eq!(shape(&cells(&loaded.pattern)), [0, 2, 3, 4, 6, 8].map(|x| (x, 0)).into());
    assert_eq!(
        (loaded.pattern.rule().to_string(), loaded.warnings),
        ("B36/S23".into(), vec![Warning::MarksDropped])
    );
    assert_eq!(read("[M2]\n#R LifeSuper\n1 25 24 7 0\n").population(), 2u8.into());
    assert_refused("x = 2, y = 1, rule = LifeSuper\nFA!", "state 6");
    assert_refused("x = 2, y = 1, rule = B36/S23History\nG!", "more than two states");
}

#[test]
fn a_given_rule_opens_two_state_files_of_other_rules() {
    let hexagonal = read_as_life("x = 0, y = 0, rule = B2/S34H:T9,9\n3o!").unwrap().pattern;
    assert_eq!(
        (hexagonal.rule(), hexagonal.topology().to_string()),
        (Rule::LIFE, "torus:9x9".into())
    );
    let unknown = read_as_life("x = 3, y = 1, rule = B3/S23:Q9,9\n3o!").unwrap();
    assert_eq!(
        (unknown.pattern.topology(), unknown.warnings),
        (Topology::Plane, vec![Warning::UnsupportedGrid])
    );
    let many_states = read_as_life("x = 2, y = 1, rule = 345/2/4\n.B!").unwrap_err();
    assert!(many_states.contains("more than two states"), "{many_states}");
}

#[test]
fn the_written_form() {
    let glider = after(&read("#N Glider\nbo$2bo$3o!"), 8u8, Default::default());
    let expected = "#CXRLE Pos=2,2 Gen=8\n#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
    assert_eq!(written(&glider, Format::Rle), expected);
    let demo = written(&builtin("demo"), Format::Rle);
    assert!(
        demo.starts_with("#CXRLE Pos=-15,-7\n") && demo.contains("rule = B3/S23:T30,15\n"),
        "{demo}"
    );
}

#[test]
fn the_writer_warns_past_32_bits_and_refuses_what_the_reader_would() {
    let write = |pattern| try_write(&pattern, Format::Rle);
    assert_eq!(write(read("#CXRLE Pos=2147483646,0\n2o!")).unwrap(), []);
    assert_eq!(write(read("#CXRLE Pos=2147483647,0\n2o!")).unwrap(), [Warning::TooLargeForGolly]);
    let last = read(format!("#CXRLE Gen={}\no!", "9".repeat(10_000)));
    assert!(write(last.clone()).is_ok());
    assert!(matches!(
        write(after(&last, 1u8, Default::default())),
        Err(WriteError::TooLarge(Limit::Digits))
    ));
}
