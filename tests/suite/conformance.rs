//! Every engine on every vector path and on 3, 16 and 64 threads, against the naive stepper.

use std::{
    collections::BTreeSet,
    io::{self, Write},
};

use proptest::{collection::vec, prelude::*};
use sparselife::{EngineKind, Point, Settings, Stop, Universe, VectorPath};

use crate::{
    naive::{Cells, Grid, World},
    support::{cell, cells, corners, engine, every_engine, on_threads, reach_within, seeded},
    worlds::{pattern, worlds},
};

fn naive_corners(live: &Cells) -> Option<[(i64, i64); 2]> {
    let (xs, ys) = (live.iter().map(|cell| cell.0), live.iter().map(|cell| cell.1));
    Some([(xs.clone().min()?, ys.clone().min()?), (xs.max()?, ys.max()?)])
}

/// The arc must hold every line, and no arc may be shorter.
fn assert_shortest_arc(lines: BTreeSet<i64>, side: i64, start: u64, length: u64) {
    let from = |start: i64| lines.iter().map(|at| (at - start).rem_euclid(side) + 1).max();
    assert_eq!(from(start as i64), Some(length as i64));
    assert_eq!(lines.iter().filter_map(|&start| from(start)).min(), Some(length as i64));
}

fn assert_agrees(universe: &Universe, world: &World) {
    let snapshot = universe.snapshot();
    assert!(cells(&snapshot) == world.live, "the cells differ in {universe:?}");
    for population in [universe.population(), snapshot.population()] {
        assert_eq!(population, world.live.len().into());
    }
    for bounds in [universe.bounding_box(), snapshot.bounding_box()] {
        assert_eq!(corners(bounds), naive_corners(&world.live));
    }
    assert_eq!(Universe::new(snapshot).unwrap().wrapped_box(), universe.wrapped_box());
    match (world.grid, universe.wrapped_box()) {
        (Grid::Torus(w, h), Some(wrapped)) => {
            assert_shortest_arc(
                world.live.iter().map(|c| c.0).collect(),
                w,
                wrapped.x,
                wrapped.width,
            );
            assert_shortest_arc(
                world.live.iter().map(|c| c.1).collect(),
                h,
                wrapped.y,
                wrapped.height,
            );
        }
        (Grid::Torus(..), None) => assert!(world.live.is_empty()),
        (_, wrapped) => assert_eq!(wrapped, None),
    }
}

fn assert_conforms(mut world: World, splits: &[u32]) {
    let start = |settings| Universe::with_settings(pattern(&world), settings).unwrap();
    let sharing = every_engine(&pattern(&world)).filter(|at| at.threads == 3.try_into().ok());
    let crowded = sharing.flat_map(|at| [16, 64].map(|threads| on_threads(at, threads)));
    let mut universes: Vec<_> = every_engine(&pattern(&world)).chain(crowded).map(start).collect();
    for &generations in splits {
        (0..generations).for_each(|_| world.step());
        for universe in &mut universes {
            assert_eq!(universe.advance(generations), Ok(()));
            assert_agrees(universe, &world);
        }
    }
    assert!(universes.iter().all(|u| *u.generation() == splits.iter().sum::<u32>().into()));
}

/// Gives the engine a little more memory each time it stops, so that it always has barely enough.
fn assert_conforms_when_starved(mut world: World, generations: u32, settings: Settings) {
    let mut universe = Universe::with_settings(pattern(&world), settings).unwrap();
    let (mut memory, mut now) = (500, 0);
    loop {
        let stop = reach_within(&mut universe, generations.into(), memory);
        let reached = u32::try_from(universe.generation()).unwrap();
        (now..reached).for_each(|_| world.step());
        now = reached;
        assert_agrees(&universe, &world);
        if stop == Ok(()) {
            return assert_eq!(now, generations);
        }
        assert_eq!(stop, Err(Stop::OutOfMemory));
        memory += memory / 4;
    }
}

fn life_on_the_plane(world: World) -> World {
    let near = world.live.iter().map(|&(x, y)| (x % 128, y % 128)).collect();
    World { birth: [3].into(), survival: [2, 3].into(), grid: Grid::Plane, live: near }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_rule_on_any_grid(world in worlds(), splits in vec(prop_oneof![0..3u32, 3..20u32], 1..6)) {
        assert_conforms(world, &splits);
    }

    /// Long enough for tiles to fall asleep, be freed, and be woken by ships.
    #[test]
    fn life_for_a_long_time(world in worlds(), splits in vec(prop_oneof![1..4u32, 4..200u32], 1..7)) {
        assert_conforms(World { birth: [3].into(), survival: [2, 3].into(), ..world }, &splits);
    }

    #[test]
    fn hashlife_under_any_rule_with_barely_enough_memory(mut world in worlds(), generations in 0..40u32) {
        world.birth.remove(&0);
        let world = World { birth: world.birth.clone(), survival: world.survival.clone(), ..life_on_the_plane(world) };
        assert_conforms_when_starved(world, generations, engine(EngineKind::HashLife));
    }

    #[test]
    fn life_with_barely_enough_memory(world in worlds(), generations in 0..700u32, is_auto: bool) {
        let settings = if is_auto { Settings::default() } else { engine(EngineKind::HashLife) };
        assert_conforms_when_starved(life_on_the_plane(world), generations, settings);
    }

    #[test]
    fn the_cells_engine_knows_births_survivals_and_deaths(mut world in worlds()) {
        let mut universe = Universe::with_settings(pattern(&world), engine(EngineKind::Cells)).unwrap();
        let set = |points: Vec<Point>| points.iter().map(cell).collect::<Cells>();
        for _ in 0..4 {
            let before = world.live.clone();
            world.step();
            prop_assert_eq!(universe.advance(1u8), Ok(()));
            let changes = universe.changes().unwrap();
            prop_assert_eq!(set(changes.born), &world.live - &before);
            prop_assert_eq!(set(changes.survived), &world.live & &before);
            prop_assert_eq!(set(changes.died), &before - &world.live);
        }
    }
}

#[test]
fn every_tiny_grid() {
    for (w, h) in (1..=9).flat_map(|w| (1..=9).map(move |h| (w, h))) {
        let all = (0..w).flat_map(|x| (0..h).map(move |y| (x, y)));
        let live: Cells = all.filter(|(x, y)| (x * x + 3 * y + x * y) % 5 < 2).collect();
        for grid in [Grid::Torus(w, h), Grid::Bounded(w, h)] {
            // Under a parity rule, no wrong neighbour can go unnoticed.
            let (birth, survival) = ([1, 3, 5, 7].into(), [0, 2, 4, 6, 8].into());
            assert_conforms(World { birth, survival, grid, live: live.clone() }, &[8, 1, 7]);
        }
    }
}

#[test]
fn the_vector_paths_not_run_are_named() {
    let (run, not_run): (Vec<VectorPath>, Vec<VectorPath>) =
        VectorPath::ALL.iter().partition(|&&path| VectorPath::available().any(|had| had == path));
    // Past the harness's capture, so that it shows when the tests pass.
    writeln!(io::stderr(), "vector paths run: {run:?}; not run on this CPU: {not_run:?}").unwrap();
    assert_eq!((run.first(), run.last()), (Some(&VectorPath::best()), Some(&VectorPath::Portable)));
}
