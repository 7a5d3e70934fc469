//! Pictures in other letters than those of plaintext.

use sparselife::format::Warning;

use crate::support::{assert_refused, builtin, cells, read, try_read, warnings};

#[test]
fn every_lettering_of_a_glider() {
    for text in [
        "! glider\n2k3h@!\n.O\n..O\nOOO\n",
        "12j5l@\n.O\n2.O\n! in counts\n3O",
        "bob\nbbo\nooo",
        "!Name: Glider\nBO\nBBO\nOOO\n",
        "#C Glider\nb o b\nb b o\no o o\n",
        ".#.\n..#\n###",
        "! Glider\n.#\n..#\n###\n",
        "# Glider\n.#.\n..#\n###\n",
        "```\n. # .\n. . #\n# # #\n```",
    ] {
        let loaded = try_read(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(cells(&loaded.pattern), cells(&builtin("glider")), "{text:?}");
        assert_eq!(loaded.warnings, [], "{text:?}");
    }
    assert_eq!(cells(&read("###\n#..\n.#.")), [(0, 0), (1, 0), (2, 0), (0, 1), (1, 2)].into());
    assert_eq!(cells(&read("#.#\n#..")), [(0, 0), (2, 0), (0, 1)].into());
    assert_eq!(cells(&read("!\n@!\n70.O\n\nO")), [(70, 0), (0, 2)].into());
    assert_eq!(warnings("A glider\n.#.\n..#\n###"), [Warning::Title]);
}

#[test]
fn what_has_two_readings_names_both() {
    for text in ["bob\nbbo\nooo!", "x = 3, y = 3\nbob\nbbo\nooo!"] {
        assert_eq!(warnings(text), [Warning::RowsJoined], "{text:?}");
    }
    assert_eq!(warnings("x = 9, y = 1\nbob\nbbo\nooo!"), []);
    for text in ["###\n# Glider\n###\n.#.\n..#\n###", "# Glider\n#\n.#.\n..#\n###", "##\n##"] {
        assert_refused(text, "may be a comment or a row of live cells");
    }
    // A second move would put the rows below it elsewhere.
    assert_refused("! two\n2k3h@!\n3O\n9j@!\n3O", "line 4: expected a row of dblife");
    assert_refused("! cut\n2k3h@!\n3O\n2.1", "line 4: expected a row of dblife");
}
