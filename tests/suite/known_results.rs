//! Published and hand-checkable results, in every engine.

use sparselife::{Pattern, Topology, UBig};

use crate::{
    naive::Cells,
    support::{after, builtin, cells, corners, every_engine, moved, pattern_of, read},
};

fn on_torus(pattern: Pattern, size: &str) -> Pattern {
    pattern.with_topology(Topology::Torus(size.parse().unwrap())).unwrap()
}

/// The one result that all engines give.
fn agreed(pattern: &Pattern, generations: u64) -> Pattern {
    let results: Vec<_> =
        every_engine(pattern).map(|engine| after(pattern, generations, engine)).collect();
    assert!(results.iter().all(|result| *result == results[0]));
    results[0].clone()
}

#[test]
fn a_glider_crosses_the_plane() {
    let bounds = agreed(&builtin("glider"), 6000).bounding_box();
    assert_eq!(corners(bounds), Some([(1500, 1500), (1502, 1502)]));
}

#[test]
fn a_glider_goes_round_a_torus() {
    let glider = on_torus(builtin("glider"), "30x15");
    assert_eq!(corners(agreed(&glider, 60).bounding_box()), Some([(15, 0), (17, 2)]));
    assert_eq!(cells(&agreed(&glider, 120)), cells(&glider));
}

#[test]
fn a_glider_crosses_the_seam_of_a_huge_torus() {
    let home = cells(&builtin("glider"));
    let glider = on_torus(pattern_of(moved(&home, (-100, -100))), "1000000000x1000000000");
    assert_eq!(cells(&glider), moved(&home, (999_999_900, 999_999_900)));
    assert_eq!(cells(&agreed(&glider, 800)), moved(&home, (100, 100)));
}

#[test]
fn methuselahs() {
    assert_eq!(agreed(&builtin("r-pentomino"), 1103).population(), 116u8.into());
    assert_eq!(agreed(&builtin("acorn"), 5206).population(), 633u16.into());
    assert_ne!(agreed(&builtin("diehard"), 129).population(), UBig::ZERO);
    assert_eq!(agreed(&builtin("diehard"), 130).bounding_box(), None);
}

#[test]
fn one_step_on_a_torus() {
    assert_eq!(agreed(&on_torus(read("20o!"), "30x15"), 1).population(), 54u8.into());
    let blinker = on_torus(pattern_of([(0, 1), (0, 2), (0, 3)]), "7x5");
    assert_eq!(cells(&agreed(&blinker, 1)), Cells::from([(6, 2), (0, 2), (1, 2)]));
}

#[test]
fn the_cell_of_a_one_by_one_torus_is_its_own_eight_neighbours() {
    let population = |rule: &str| {
        agreed(&on_torus(read("o!"), "1x1").with_rule(rule.parse().unwrap()), 1).population()
    };
    assert_eq!([population("B/S8"), population("B/S01234567")], [UBig::ONE, UBig::ZERO]);
}

#[test]
fn seeds() {
    let pair = read("2o!").with_rule("B2/S".parse().unwrap());
    assert_eq!(cells(&agreed(&pair, 1)), Cells::from([(0, -1), (1, -1), (0, 1), (1, 1)]));
}

#[test]
fn b0_is_exact_on_a_torus_and_leaves_the_empty_plane_empty() {
    for (rule, populations) in [("B0/S", [0, 16, 0, 16]), ("B0/S8", [0, 16, 16, 16])] {
        let empty = pattern_of([]).with_rule(rule.parse().unwrap());
        let torus = on_torus(empty.clone(), "4x4");
        assert_eq!([0, 1, 2, 3].map(|at| agreed(&torus, at).cells().count()), populations);
        assert_eq!([1, 2].map(|at| agreed(&empty, at).cells().count()), [0, 0]);
    }
}

#[test]
fn a_block_stays_where_it_is_however_far_out() {
    for x in ["4294967296", "9223372036854775807", "-1000000000000000000000000000000"] {
        let block = read(format!("#CXRLE Pos={x},0\n2o$2o!"));
        let later = agreed(&block, 1001);
        assert!(later.cells().eq(block.cells()));
        assert_eq!(later.bounding_box().unwrap().min.x.to_string(), x);
    }
}

#[test]
fn a_glider_flies_past_the_end_of_64_bits() {
    let glider = read("#CXRLE Pos=9223372036854775800,0\nbo$2bo$3o!");
    let bounds = agreed(&glider, 400).bounding_box().unwrap();
    assert_eq!(bounds.to_string(), "(9223372036854775900, 100)..(9223372036854775902, 102)");
}
