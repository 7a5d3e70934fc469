//! The kernel with no engine around it.

use proptest::prelude::*;
use sparselife::{VectorPath, unstable::step_window};

use crate::{
    naive::{Cells, Grid, World},
    support::seeded,
    worlds::{Counts, NAMED_RULES, counts, rule_of, rules},
};

/// The live cells that lie at least `rim` from the window's edge.
fn cells_within(rows: &[u64; 64], rim: i64) -> Cells {
    let inside = (rim..64 - rim).flat_map(|y| (rim..64 - rim).map(move |x| (x, y)));
    inside.filter(|&(x, y)| rows[y as usize] >> x & 1 == 1).collect()
}

fn assert_steps_right(rows: &[u64; 64], [birth, survival]: [Counts; 2], generations: u32) {
    let rule = rule_of(&birth, &survival);
    let mut world =
        World { birth, survival, grid: Grid::Torus(64, 64), live: cells_within(rows, 0) };
    (0..generations).for_each(|_| world.step());
    let rim = i64::from(generations);
    world.live.retain(|&(x, y)| x.min(y) >= rim && x.max(y) < 64 - rim);
    for path in VectorPath::available() {
        let stepped = step_window(rows, rule, generations, path).unwrap();
        assert!(cells_within(&stepped, rim) == world.live, "{rule} on {path}");
    }
}

#[test]
fn every_neighbourhood_under_the_named_rules_and_under_each_single_count() {
    let one_count = (0..=8).flat_map(|n| [[[n].into(), [].into()], [[].into(), [n].into()]]);
    for rule in one_count.chain(NAMED_RULES.map(|masks| masks.map(counts))) {
        for half in [0, 256] {
            let mut rows = [0; 64];
            for slot in 0..256 {
                for row in 0..3 {
                    let three_cells = (half + slot) as u64 >> (3 * row) & 7;
                    rows[slot / 16 * 3 + row] |= three_cells << (slot % 16 * 3);
                }
            }
            assert_steps_right(&rows, rule.clone(), 1);
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn random_windows(rows in any::<[u64; 64]>(), rule in rules(), generations in 0..9u32) {
        assert_steps_right(&rows, rule, generations);
    }
}
