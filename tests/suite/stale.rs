//! Running until nothing changes.

use proptest::prelude::*;
use sparselife::{EngineKind, Finding, Pattern, Point, Settings, Topology, UBig, Universe};

use crate::{
    naive::{Cells, Grid, World},
    support::{builtin, cell, cells, engine, every_engine, moved, pattern_of, seeded, ten_to},
    worlds::{pattern, worlds},
};

fn watch(
    pattern: Pattern,
    settings: Settings,
    limit: impl Into<UBig>,
) -> (Option<Finding>, Universe) {
    let mut universe = Universe::with_settings(pattern, settings).unwrap();
    let stop = universe.advance_until_stale(limit.into()).unwrap();
    (stop, universe)
}

fn assert_watch_is_right(mut world: World, limit: usize) {
    let start = pattern(&world);
    let mut history: Vec<Cells> = vec![world.live.clone()];
    for _ in 0..=limit {
        world.step();
        history.push(world.live.clone());
    }
    let first_stale = history.windows(2).position(|pair| pair[0] == pair[1]);
    for settings in every_engine(&start) {
        let (stop, universe) = watch(start.clone(), settings, limit);
        let now = usize::try_from(universe.generation()).unwrap();
        assert!(cells(&universe.snapshot()) == history[now]);
        assert_eq!((stop == Some(Finding::Stale)).then_some(now), first_stale);
        match stop {
            Some(Finding::Repeats { generation, displacement }) => {
                let then = usize::try_from(generation).unwrap();
                let moved = moved(&history[then], cell(&displacement));
                let moved: Option<Cells> =
                    moved.into_iter().map(|at| world.grid.locate(at)).collect();
                assert!(then < now && moved.as_ref() == Some(&history[now]));
                assert!(
                    displacement == Point::default() || !matches!(world.grid, Grid::Bounded(..))
                );
            }
            stop => assert!(stop == Some(Finding::Stale) || (stop, now) == (None, limit)),
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_rule_stops_at_its_first_stale_generation(world in worlds(), limit in 0..12usize) {
        assert_watch_is_right(world, limit);
    }

    #[test]
    fn life_stops_at_its_first_stale_generation(world in worlds(), limit in 100..300usize) {
        assert_watch_is_right(World { birth: [3].into(), survival: [2, 3].into(), ..world }, limit);
    }
}

#[test]
fn known_ends() {
    let walled =
        builtin("glider").with_topology(Topology::Bounded("200x200".parse().unwrap())).unwrap();
    for (pattern, expected) in [
        (builtin("block"), (true, false, 0)),
        (builtin("diehard"), (true, false, 130)),
        (builtin("pentadecathlon"), (false, true, 15)),
        (builtin("glider"), (false, true, 4)),
        (builtin("gosper-glider-gun"), (false, false, 1000)),
        // The glider looks like a repeat all the way, until it hits the corner and becomes a block.
        (walled, (true, false, 791)),
    ] {
        for settings in every_engine(&pattern) {
            let (stop, universe) = watch(pattern.clone(), settings, 1000u32);
            let generation = u32::try_from(universe.generation()).unwrap();
            assert_eq!(
                (
                    stop == Some(Finding::Stale),
                    matches!(stop, Some(Finding::Repeats { .. })),
                    generation
                ),
                expected
            );
        }
    }
}

/// A glider, and so many cells down its lane, an object.
fn glider_towards(object: &Cells, distance: i64) -> Pattern {
    pattern_of(&cells(&builtin("glider")) | &moved(object, (distance, distance)))
}

#[test]
fn a_far_collision_is_found_to_the_generation() {
    let (block, far) = (cells(&builtin("block")), 1_000_000_000_000_000);
    let mut verdicts = Vec::new();
    for lane in -4..5 {
        let object = moved(&block, (lane, 0));
        let (near_stop, near) =
            watch(glider_towards(&object, 10), engine(EngineKind::Tiles), 2000u32);
        for settings in [engine(EngineKind::HashLife), Settings::default()] {
            let (stop, universe) = watch(glider_towards(&object, 10 + far), settings, ten_to(30));
            if near_stop == Some(Finding::Stale) {
                assert_eq!(
                    (&stop, universe.generation()),
                    (&near_stop, &(near.generation() + 4 * far as u64))
                );
                assert_eq!(
                    cells(&universe.snapshot()),
                    moved(&cells(&near.snapshot()), (far, far))
                );
            }
            assert_eq!(
                matches!(stop, Some(Finding::Repeats { .. })),
                matches!(near_stop, Some(Finding::Repeats { .. }))
            );
        }
        verdicts.push(near_stop);
    }
    assert!(
        verdicts.contains(&Some(Finding::Stale))
            && verdicts.iter().any(|at| matches!(at, Some(Finding::Repeats { .. })))
    );
}

#[test]
fn a_gun_is_watched_for_any_time_and_a_glider_to_any_wall() {
    let (stop, gun) = watch(builtin("gosper-glider-gun"), Settings::default(), ten_to(30));
    assert_eq!((stop, gun.generation()), (None, &ten_to(30)));

    let grid = Topology::Bounded("1000000000200x1000000000200".parse().unwrap());
    let walled = builtin("glider").with_topology(grid).unwrap();
    let (stop, block) = watch(walled, Settings::default(), ten_to(30));
    assert_eq!((stop, block.generation()), (Some(Finding::Stale), &(4u8 * ten_to(12) + 791u16)));
}
