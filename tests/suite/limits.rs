//! A run that cannot go on stops on a whole generation, with the right cells.

use std::time::Instant;

use sparselife::{Limits, Pattern, PatternError, Point, Settings, Stop, Topology, UBig, Universe};

use crate::support::{after, builtin, cells, every_engine, moved, pattern_of, read};

fn with_memory(bytes: u64) -> Limits {
    let mut limits = Limits::default();
    limits.memory = bytes;
    limits
}

fn generation_of(universe: &Universe) -> u64 {
    universe.generation().try_into().unwrap()
}

#[test]
fn an_explosion_stops_at_the_memory_limit() {
    let seeds = read("2o$bo$3o$o2bo!").with_rule("B2/S".parse().unwrap());
    for settings in every_engine() {
        let mut universe = Universe::with_settings(seeds.clone(), settings).unwrap();
        assert_eq!(universe.advance_to(&5000u32.into(), &with_memory(100_000)), Stop::OutOfMemory);
        assert!(generation_of(&universe) > 10);
        assert_eq!(
            universe.snapshot(),
            after(&seeds, generation_of(&universe), Settings::default())
        );
    }
}

#[test]
fn b0_on_a_huge_torus_is_refused_before_it_starts() {
    let torus = Topology::Torus("1000000000x1000000000".parse().unwrap());
    let pattern =
        builtin("glider").with_rule("B0/S".parse().unwrap()).with_topology(torus).unwrap();
    for settings in every_engine() {
        let mut universe = Universe::with_settings(pattern.clone(), settings).unwrap();
        assert_eq!(universe.advance(1u8), Stop::OutOfMemory);
        assert_eq!(universe.snapshot(), pattern);
    }
}

#[test]
fn a_glider_needs_the_same_little_memory_for_ever() {
    for settings in every_engine() {
        let mut universe = Universe::with_settings(builtin("glider"), settings).unwrap();
        assert_eq!(universe.advance_to(&100_000u32.into(), &with_memory(10_000)), Stop::Reached);
    }
}

#[test]
fn a_cell_that_would_leave_the_range_stops_the_run() {
    let (glider, block) = (cells(&builtin("glider")), cells(&builtin("block")));
    let edge = 3_999_999_999_999_999_000;
    let both = |flown| &moved(&glider, (edge + flown, flown)) | &moved(&block, (-edge, 0));
    for settings in every_engine() {
        let mut universe = Universe::with_settings(pattern_of(both(0)), settings).unwrap();
        assert_eq!(universe.advance(10_000u32), Stop::OutOfRange);
        let generation = generation_of(&universe);
        assert!((3000..5000).contains(&generation), "{generation}");
        let flown = cells(&after(&builtin("glider"), generation, settings));
        assert_eq!(
            cells(&universe.snapshot()),
            &moved(&flown, (edge, 0)) | &moved(&block, (-edge, 0))
        );
    }
}

#[test]
fn cells_too_far_apart_are_refused() {
    let far = [Point::new(0, 0), Point::new(u64::MAX, 0)];
    assert_eq!(Pattern::from_cells(far), Err(PatternError::TooSpread));
    let mut wide = Universe::new(read("o8999999999999999990bo!")).unwrap();
    assert_eq!((wide.advance(1u8), wide.population()), (Stop::OutOfRange, 2u8.into()));
}

#[test]
fn a_run_goes_on_after_a_deadline() {
    let mut limits = Limits::default();
    limits.deadline = Some(Instant::now());
    for settings in every_engine() {
        let mut universe = Universe::with_settings(builtin("glider"), settings).unwrap();
        let mut deadlines = 0;
        while universe.advance_to(&100_000u32.into(), &limits) == Stop::Deadline {
            deadlines += 1;
        }
        assert!(deadlines > 0);
        assert_eq!(
            cells(&universe.snapshot()),
            moved(&cells(&builtin("glider")), (25_000, 25_000))
        );
    }
}

#[test]
fn sleeping_tiles_reach_any_generation() {
    let odd = UBig::from(10u8).pow(30) + 1u8;
    let mut universe = Universe::new(builtin("blinker")).unwrap();
    assert_eq!(universe.advance(odd.clone()), Stop::Reached);
    assert_eq!(*universe.generation(), odd);
    assert_eq!(cells(&universe.snapshot()), [(1, -1), (1, 0), (1, 1)].into());
}
