//! Reading and writing plaintext.

use sparselife::format::{Format, Warning};

use crate::support::{
    assert_refused, builtin, cells, pattern_of, read, try_read, warnings, written,
};

#[test]
fn every_spelling_of_a_glider() {
    for text in [
        ".O.\n..O\nOOO\n",
        ".*\n..*\n***",
        ".o\n..x\nXoO",
        "!\n.O\n!between\n..O\nOOO\n!",
        "#C from a wiki\n!Name: Glider\n\n.O\n..O\nOOO\n\n...\n",
        "\t.O\n\t..O\n\tOOO",
        ".O.\n    ..O\n    OOO",
        ". O .\n. . O\nO O O",
        " X \n  X\nXXX",
        "   X\n    X\n  XXX",
    ] {
        let loaded = try_read(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(cells(&loaded.pattern), cells(&builtin("glider")), "{text:?}");
        assert_eq!((loaded.format, loaded.warnings), (Format::Plaintext, Vec::new()), "{text:?}");
    }
}

#[test]
fn an_empty_line_is_a_row() {
    assert_eq!(cells(&read("OO\n\n \n.O\n")), [(0, 0), (1, 0), (1, 3)].into());
    assert_eq!(cells(&read("...\n..O\n")), [(2, 1)].into());
    assert_eq!(
        cells(&read(".".repeat(63) + "OO\n" + &".".repeat(128) + "O")),
        [(63, 0), (64, 0), (128, 1)].into()
    );
}

#[test]
fn comments_give_the_notes_but_no_rule() {
    let pattern = read("!Name: Pair\n! Author: Anon\n!one\n! two\n!\nOO\n");
    let notes = pattern.notes();
    assert_eq!((notes.name.as_deref(), notes.author.as_deref()), (Some("Pair"), Some("Anon")));
    assert_eq!(notes.comments, ["one", "two", ""]);
    assert_eq!(warnings("!Rule: B36/S23\nOO\n"), [Warning::RuleInComment]);
    assert_eq!(warnings("!Rule: B3/S23\n!Rules are rules\nOO\n"), []);
}

#[test]
fn damaged_rows_never_run_together_as_rle() {
    assert_refused(".O.\n..0\nOOO\n", "line 2: expected `.` for a dead cell");
    assert_refused(".2O\n..O\nOOO\n", "line 1: expected `.` for a dead cell");
    assert_refused(".O.\n.bO\nOOO\n", "line 2: expected `.` for a dead cell");
    assert_refused(".O.\n..O\nOOO!\n", "line 3: expected `.` for a dead cell");
    assert_refused("###\n.O.\n", "line 1: expected `.` for a dead cell");
    assert_refused(".O.\n  O\nOOO\n", "line 2: this white space");
    assert_refused(".O.\nO O\nOOO\n", "line 2: this white space");
    assert_refused("OO\nO\tO\n", "line 2: this white space");
}

#[test]
fn the_written_form() {
    let glider = read("#N Glider\n#O Guy\n#C Small.\nbo$2bo2$3o!");
    let expected = "!Name: Glider\n!Author: Guy\n! Small.\n.O.\n..O\n...\nOOO\n";
    assert_eq!(written(&glider, Format::Plaintext), expected);
    assert_eq!(read(written(&pattern_of([]), Format::Plaintext)), pattern_of([]));
}

#[test]
fn a_large_box_has_ragged_rows() {
    let corners = pattern_of([(0, 0), (99_999, 99_999)]);
    let text = written(&corners, Format::Plaintext);
    assert_eq!((text.len(), read(&text)), (299_999, corners));
}
