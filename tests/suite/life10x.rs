//! Life 1.05 and Life 1.06. The positions here are those that Golly 3.3 gives.

use sparselife::format::{Format, Warning};

use crate::support::{
    after, assert_refused, builtin, cells, moved, pattern_of, read, try_read, try_write, warnings,
    written,
};

#[track_caller]
fn assert_is_the_glider(text: &str, format: Format) {
    let loaded = try_read(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    assert_eq!(cells(&loaded.pattern), moved(&cells(&builtin("glider")), (-1, 20)), "{text:?}");
    assert_eq!((loaded.format, loaded.warnings), (format, Vec::new()), "{text:?}");
}

#[test]
fn every_spelling_of_blocks() {
    for text in [
        "#Life 1.05\n#D A glider\n#N\n#P -1 20\n.*\n..*\n***\n",
        "#LIFE 1.05\n#p  -1,20\n.O.\n\n..O\n#D between\nOOO",
        "#Life 1.05\n#P-1 22\n***\n#P 0 19\n.\n*\n.*\n#P 1 22\n*\n",
        "#P -1 20\n.*\n..*\n***\n",
        "#Life 1.06\n#P -1 20\n.*\n..*\n***\n",
    ] {
        assert_is_the_glider(text, Format::Life105);
    }
    assert_eq!(cells(&read("#Life 1.05\n.*\n#P 5 5\n*\n#P\n*\n")), [(1, 0), (5, 5), (0, 0)].into());
}

#[test]
fn every_spelling_of_coordinates() {
    for text in [
        "#Life 1.06\n0 20\n1 21\n-1 22\n0 22\n1 22\n",
        "#Life 1.05\n#D A glider\n1 22\n0\t20\n+1,21\n\u{2212}1;22\n(0, 22) # last\n1 22\n",
        "0 20\n1 21\n-1 22\n0 22\n1 22",
        "x,y\n0,20\n1,21\n,\n-1,22\n0,22\n1,22,\n",
        "\"Column A\";\"Column B\"\n\"0\";\"20\"\n1;21\n-1;22\n0;22\n1;22\n",
        "rows\tcols\n20\t0\n21\t1\n22\t-1\n22\t0\n22\t1\n",
        "#Life 1.06\nY X\n20 0\n21 1\n22 -1\n22 0\n22 1\n",
        "0.0 2.000e+01\n1.00 2.1E1\n-1.0e+00 22\n0 22\n1 22\n",
    ] {
        assert_is_the_glider(text, Format::Life106);
    }
}

#[test]
fn a_blinker_turns_where_it_stands() {
    let blinker = read("#Life 1.06\n100 -7\n101 -7\n102 -7\n");
    assert_eq!(
        cells(&after(&blinker, 1u8, Default::default())),
        [(101, -8), (101, -7), (101, -6)].into()
    );
}

#[test]
fn hash_lines_give_rule_grid_and_notes() {
    let pattern = read("#Life 1.05\n#D Name: Pair\n#Rabbits\n#D\n#R 23/36:T30,15\n#P -15 -7\n**\n");
    assert_eq!(format!("{} {}", pattern.rule(), pattern.topology()), "B36/S23 torus:30x15");
    assert_eq!(cells(&pattern), [(0, 0), (1, 0)].into());
    assert_eq!(pattern.notes().name.as_deref(), Some("Pair"));
    assert_eq!(pattern.notes().comments, ["Rabbits", ""]);
    assert_eq!(cells(&read("#Life 1.06\n#R B3/S23:P30,15\n14 7\n")), [(29, 14)].into());
    assert_eq!(read("#Life 1.05\n#RB234\n*\n").rule().to_string(), "B234/S");
}

#[test]
fn faults_name_their_line() {
    assert_refused("#Life 1.06\n1 2\n3\n", "line 3: expected two numbers");
    assert_refused("#Life 1.06\n1 2 3\n", "line 2: expected two numbers");
    assert_refused("#Life 1.06\n1 2\n#P 5 5\n3 4", "line 3: expected two numbers");
    assert_refused("x,y\n1,2\n#N/A,3\n", "line 3: expected two numbers");
    assert_refused("x,y,state\n1,2,on\n", "line 2: expected two numbers");
    assert_refused("x,y\nnan,2\n", "line 2: expected a whole number");
    assert_refused("1,?\n1,2\n", "line 1: expected a whole number");
    assert_refused("1.23457E+11,2\n", "line 1: expected a whole number");
    assert_refused("#Life 1.06\n#R Life:T4,4\n1 1\n2 1\n", "line 4: the cell (4, 3) lies outside");
    assert_refused(
        "#Life 1.05\n#R Life:T4,4\n#P 0 0\n*\n..*\n",
        "line 5: the cell (4, 3) lies outside",
    );
    assert_refused("#Life 1.05\n#P 1\n*\n", "line 2: expected two numbers");
    assert_refused("#Life 1.05\n#P 1 1\n*b\n", "line 3: expected `.` for a dead cell");
    assert_refused("#Life 1.05\n#R 345/2/4\n*\n", "line 2: rule `345/2/4`: Generations");
}

#[test]
fn a_cut_or_a_second_file_gives_a_warning() {
    assert_eq!(warnings("#Life 1.05\n#P 0 0\n*\n#P 5 5\n"), [Warning::EmptyBlock]);
    let twice = try_read("#Life 1.06\n0 0\n#Life 1.06\n5 5\n").unwrap();
    assert_eq!(
        (cells(&twice.pattern), twice.warnings),
        ([(0, 0)].into(), vec![Warning::SecondPattern])
    );
}

#[test]
fn the_written_forms() {
    let pattern =
        read("#CXRLE Pos=-1,3\n#N Three\n#C Small.\nx = 2, y = 3, rule = B36/S23\nbo2$2o!");
    let blocks = "#Life 1.05\n#D Name: Three\n#D Small.\n#R 23/36\n#P -1 3\n.*\n.\n**\n";
    assert_eq!(written(&pattern, Format::Life105), blocks);
    assert_eq!(written(&pattern, Format::Life106), "#Life 1.06\n0 3\n-1 5\n0 5\n");

    let wide = pattern_of([(0, 0), (101, 1), (100, 3)]);
    assert_eq!(written(&wide, Format::Life105), "#Life 1.05\n#N\n#P 0 0\n*\n#P 100 1\n.*\n.\n*\n");
    for format in [Format::Life105, Format::Life106] {
        assert_eq!(
            try_write(&pattern_of([(1 << 31, 0)]), format).unwrap(),
            [Warning::TooLargeForGolly]
        );
    }
}
