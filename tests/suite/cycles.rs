//! The automatic choice and its jumps over cycles, against plain stepping.

use proptest::{collection::vec, prelude::*, sample::select};
use rustc_hash::FxHashMap;
use sparselife::{EngineKind, Pattern, Settings, Soup, Topology, UBig, Universe};

use crate::{
    naive::{Cells, Grid, World},
    support::{after, builtin, cells, engine, moved, pattern_of, seeded, ten_to},
    worlds::{pattern, rules},
};

/// The cells at any generation, if the naive stepper comes back to a state soon.
fn naive_future(mut world: World, generation: &UBig) -> Option<Cells> {
    let (mut seen, mut history) = (FxHashMap::default(), Vec::<Cells>::new());
    for now in 0..400usize {
        if let Some(then) = seen.insert(world.live.clone(), now) {
            return Some(history.swap_remove(then + (generation - then) % (now - then)));
        }
        history.push(world.live.clone());
        world.step();
    }
    None
}

/// Stops at each distance on the way, as `--every` does.
fn assert_auto_equals_tiles(start: &Pattern, splits: &[u32]) {
    let [mut auto, mut tiles] = [Settings::default(), engine(EngineKind::Tiles)]
        .map(|settings| Universe::with_settings(start.clone(), settings).unwrap());
    for &generations in splits {
        assert_eq!([auto.advance(generations), tiles.advance(generations)], [Ok(()), Ok(())]);
        assert_eq!(auto.generation(), tiles.generation());
        assert!(auto.snapshot().cells().eq(tiles.snapshot().cells()), "{auto:?}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_small_grid_reaches_any_generation(
        [birth, survival] in rules(),
        (w, h, wraps) in (1..9i64, 1..9i64, any::<bool>()),
        live in vec((0..8i64, 0..8i64), 0..30),
        extra in 0..1000u32,
    ) {
        let grid = if wraps { Grid::Torus(w, h) } else { Grid::Bounded(w, h) };
        let world = World { birth, survival, grid, live: live.into_iter().filter_map(|at| grid.locate(at)).collect() };
        let generation = ten_to(30) + extra;
        if let Some(expected) = naive_future(world.clone(), &generation) {
            prop_assert_eq!(cells(&after(&pattern(&world), generation, Settings::default())), expected);
        }
    }

    /// Ships cross seams, graze walls, hit them, and hit each other.
    #[test]
    fn ships_on_a_finite_grid(
        ships in vec((select(vec!["glider", "lwss"]), any::<[bool; 3]>(), [prop_oneof![0..9i64, 0..3000i64], prop_oneof![0..9i64, 0..3000i64]]), 1..3),
        (w, h, wraps) in (20..3000i64, 20..3000i64, any::<bool>()),
        splits in vec(0..6000u32, 1..4),
    ) {
        let mut live = Cells::new();
        for (name, [flip_x, flip_y, swap], [left, top]) in ships {
            let flip = |at: i64, flip: bool| if flip { 4 - at } else { at };
            let turned = cells(&builtin(name)).into_iter().map(|(x, y)| if swap { (y, x) } else { (x, y) });
            live.extend(turned.map(|(x, y)| (left % (w - 4) + flip(x, flip_x), top % (h - 4) + flip(y, flip_y))));
        }
        let grid = if wraps { Grid::Torus(w, h) } else { Grid::Bounded(w, h) };
        assert_auto_equals_tiles(&pattern(&World { birth: [3].into(), survival: [2, 3].into(), grid, live }), &splits);
    }
}

/// Long enough for trials, won and lost, with reports in the middle of them.
#[test]
fn soups_through_changes_of_engine() {
    for seed in 0..12 {
        let soup = Soup::new("40x40".parse().unwrap(), seed).unwrap().pattern();
        let splits: Vec<u32> = (0..30).map(|at| 1 + (at * at * 7 + seed as u32) % 900).collect();
        assert_auto_equals_tiles(&soup, &splits);
        assert_auto_equals_tiles(&soup, &[9001]);
    }
}

#[test]
fn a_torus_of_any_size_reaches_any_generation() {
    let (home, (width, height)) = (cells(&builtin("glider")), (1_000_000_007, (1 << 62) - 57));
    let torus = Topology::Torus(format!("{width}x{height}").parse().unwrap());
    let far =
        after(&builtin("glider").with_topology(torus).unwrap(), ten_to(30), Settings::default());
    let flown = |side: u64| (ten_to(30) / 4u8 % side) as i64;
    assert_eq!(cells(&far), moved(&home, (flown(width), flown(height))));
}

#[test]
fn equal_populations_and_boxes_are_no_repeat() {
    let block = cells(&builtin("block"));
    let frame = &moved(&block, (-50, -60)) | &moved(&block, (3000, 3100));
    let caged = |flown| &frame | &moved(&cells(&builtin("glider")), (flown, flown));
    assert_eq!(cells(&after(&pattern_of(caged(0)), 10_000u32, Settings::default())), caged(2500));
}

#[test]
fn a_named_engine_makes_no_decisions() {
    for (settings, count) in [(engine(EngineKind::Tiles), 0), (Settings::default(), 2)] {
        let mut universe = Universe::with_settings(builtin("demo"), settings).unwrap();
        assert_eq!(universe.advance(100_000u32), Ok(()));
        assert_eq!(sparselife::unstable::count_decisions(&mut universe), count);
    }
}
