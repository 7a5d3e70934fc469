//! Macrocell files and gzip. The positions here are those that Golly 3.3 gives.

use sparselife::{
    PatternError, Topology, UBig,
    format::{Format, Warning},
};

use crate::{
    naive::Cells,
    support::{
        agar, assert_refused, builtin, cells, gzipped, moved, pattern_of, read, try_read, written,
    },
};

const GLIDER: &str = "[M2] (golly 3.3)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n";

fn glider_at(x: i64, y: i64) -> Cells {
    moved(&cells(&builtin("glider")), (x, y))
}

#[test]
fn the_south_east_quarter_starts_at_0_1() {
    assert_eq!(cells(&read(GLIDER)), glider_at(0, 1));
    assert_eq!(cells(&read("[M2]\n.*$..*$***$\n4 1 0 0 0\n5 0 2 0 0")), glider_at(0, -15));
    assert_eq!(cells(&read("[M2]\n.*$..*$***$\n")), glider_at(-4, -3));
    assert_eq!(cells(&read(GLIDER.replace("S23", "S23:T31,15"))), glider_at(15, 8));
    assert_eq!(
        written(&read(GLIDER), Format::Macrocell),
        GLIDER.replace("golly 3.3", "sparselife")
    );
}

#[test]
fn a_written_file_has_a_root_above_its_leaves() {
    let expected = "[M2] (sparselife)\n#R B3/S23\n$$$$$$$*$\n4 0 1 0 0\n";
    assert_eq!(written(&pattern_of([(0, 0)]), Format::Macrocell), expected);
}

#[test]
fn the_header_gives_rule_generation_and_notes() {
    let pattern = read("[M2]\n#N Name\n#R 23/36\n#G 12345678901234567890123\n#C Words\n#Other\n");
    assert_eq!((pattern.rule().to_string(), pattern.population()), ("B36/S23".into(), UBig::ZERO));
    assert_eq!(pattern.generation().to_string(), "12345678901234567890123");
    assert_eq!(pattern.notes().name.as_deref(), Some("Name"));
    assert_eq!(pattern.notes().comments, ["Words", "Other"]);
    assert_eq!(read(written(&pattern, Format::Macrocell)), pattern);
}

#[test]
fn empty_nodes_count_as_empty() {
    let pattern = read("[M2]\n$\n.*$..*$***$\n4 1 1 1 1\n4 2 1 1 1\n5 3 3 3 4\n");
    assert_eq!(pattern, read(GLIDER));
}

#[test]
fn life_history_has_leaves_of_four_states() {
    let loaded =
        try_read("[M2]\n#R LifeHistory\n1 1 2 3 4\n1 0 5 0 0\n2 1 0 0 2\n3 0 0 0 3\n4 0 0 0 4\n");
    let loaded = loaded.unwrap();
    assert_eq!(cells(&loaded.pattern), [(4, 5), (4, 6), (7, 7)].into());
    assert_eq!(loaded.warnings, [Warning::LifeHistory]);
    assert_eq!(cells(&read("[M2]\n1 0 0 0 1\n")), [(0, 1)].into());
    assert_refused("[M2]\n#R LifeHistory\n1 1 6 0 0\n", "line 3: state 6");
    assert_refused("[M2]\n1 1 2 0 0\n", "line 2: `2` is a state");
}

#[test]
fn a_small_file_is_never_expanded() {
    let pattern = read(agar("Life", 100));
    assert_eq!(pattern.population(), UBig::ONE << 194);
    assert_eq!(read(written(&pattern, Format::Macrocell)), pattern);

    let torus = Topology::Torus("2000000000000x2000000000000".parse().unwrap());
    assert_eq!(read(agar("Life", 40)).with_topology(torus), Err(PatternError::TooLargeToWrap));
    let on_torus = sparselife::Universe::new(read(agar("Life:T2000000000000", 40))).unwrap();
    assert_eq!(on_torus.wrapped_box().map(|arc| arc.width), Some((1 << 40) - 7));
}

#[test]
fn a_broken_file_is_refused_with_its_line() {
    for (nodes, message) in [
        ("*$\n4 0 0 0 2", "line 3: node 2 is not defined"),
        ("*$\n5 0 0 0 1", "line 3: node 1 has level 3, but a child here must have level 4"),
        (
            "*$\n**$\n4 0 0 0 2",
            "line 4: the file is cut short or damaged: its last node does not reach node 1",
        ),
        ("*$\n4 0 0 1", "line 3: expected a node"),
        ("*$\n4 0 0 1 0 0", "line 3: expected a node"),
        ("*$\n4 0 0 -1 0", "line 3: expected a node"),
        ("0 0 0 0 0", "line 2: expected a level"),
        ("99999999999 0 0 0 0", "line 2: a number is limited"),
        (".........*$", "line 2: expected a leaf"),
        ("$$$$$$$$*$", "line 2: expected a leaf"),
        ("*o$", "line 2: expected a leaf"),
        ("*$.*", "line 2: the file is cut short"),
        ("#G -1", "line 2: expected a number that is not negative"),
        ("#R WireWorld", "line 2: rule `WireWorld`"),
        ("#FRAMES 2", "line 2: the Golly timeline format"),
        (
            "#R Life:T8\n$$$*$\n4 0 0 0 1",
            "line 4: the cells reach (4, 8)..(4, 8), outside the grid",
        ),
    ] {
        assert_refused(format!("[M2]\n{nodes}\n"), message);
    }
}

#[test]
fn a_file_cut_anywhere_past_its_first_leaf_is_refused() {
    let text = written(&builtin("gosper-glider-gun"), Format::Macrocell);
    let first_leaf = text.find("$\n").unwrap() + 2;
    for length in first_leaf + 1..text.len() - 1 {
        assert!(try_read(&text[..length]).is_err(), "{}", &text[..length]);
    }
}

#[test]
fn any_format_may_be_gzipped_in_any_number_of_members() {
    for text in [GLIDER, "#CXRLE Pos=0,1\nbo$2bo$3o!"] {
        assert_eq!(cells(&read(gzipped(text))), glider_at(0, 1));
        assert_eq!(read([gzipped(&text[..9]), gzipped(&text[9..])].concat()), read(text));
    }
    let mut bytes = gzipped(GLIDER);
    assert_refused(&bytes[..bytes.len() - 5], "gzip data is damaged or cut short");
    *bytes.iter_mut().nth_back(5).unwrap() ^= 1;
    assert_refused(bytes, "gzip data is damaged or cut short");
}
