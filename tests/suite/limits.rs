//! A run that cannot go on stops on a whole generation, with the right cells.

use std::time::Instant;

use sparselife::{
    CancelToken, EngineKind, Limits, Pattern, Point, Settings, Stop, Topology, Universe, unstable,
};

use crate::support::{
    after, builtin, cells, engine, every_engine, moved, pattern_of, reach_within, read, steppers,
    ten_to,
};

fn generation_of(universe: &Universe) -> u64 {
    universe.generation().try_into().unwrap()
}

#[test]
fn an_explosion_stops_at_the_memory_limit() {
    let seeds = read("2o$bo$3o$o2bo!").with_rule("B2/S".parse().unwrap());
    for settings in every_engine(&seeds) {
        let mut universe = Universe::with_settings(seeds.clone(), settings).unwrap();
        assert_eq!(reach_within(&mut universe, 5000u32.into(), 100_000), Err(Stop::OutOfMemory));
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
    for settings in every_engine(&pattern) {
        let mut universe = Universe::with_settings(pattern.clone(), settings).unwrap();
        assert_eq!(universe.advance(1u8), Err(Stop::OutOfMemory));
        assert_eq!(universe.snapshot(), pattern);
    }
}

#[test]
fn a_glider_needs_the_same_little_memory_for_ever() {
    for settings in every_engine(&builtin("glider")) {
        let mut universe = Universe::with_settings(builtin("glider"), settings).unwrap();
        assert_eq!(reach_within(&mut universe, 100_000u32.into(), 10_000), Ok(()));
    }
}

#[test]
fn a_cell_that_would_leave_the_range_stops_the_run() {
    let (glider, block) = (cells(&builtin("glider")), cells(&builtin("block")));
    let edge = 3_999_999_999_999_999_000;
    let both = |flown| &moved(&glider, (edge + flown, flown)) | &moved(&block, (-edge, 0));
    for settings in steppers() {
        let mut universe = Universe::with_settings(pattern_of(both(0)), settings).unwrap();
        assert_eq!(universe.advance(10_000u32), Err(Stop::OutOfRange));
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
fn only_hashlife_takes_cells_any_distance_apart() {
    let row = |x: u64| [0, 1, 2].map(|at| Point::new(x - at, 0));
    let blinkers = Pattern::from_cells(row(2).into_iter().chain(row(u64::MAX))).unwrap();
    for settings in steppers() {
        let mut universe = Universe::with_settings(blinkers.clone(), settings).unwrap();
        assert_eq!(
            (universe.advance(1u8), universe.snapshot()),
            (Err(Stop::OutOfRange), blinkers.clone())
        );
    }
    let turned = [-1, 0, 1].into_iter().flat_map(|y| [1, u64::MAX - 1].map(|x| Point::new(x, y)));
    for settings in [engine(EngineKind::HashLife), Settings::default()] {
        assert!(after(&blinkers, 1u8, settings).cells().eq(turned.clone()));
    }
}

#[test]
fn a_pattern_too_large_to_unpack_is_not_unpacked() {
    let stream = after(&builtin("gosper-glider-gun"), ten_to(15), Settings::default());
    for settings in steppers() {
        let mut universe = Universe::with_settings(stream.clone(), settings).unwrap();
        assert_eq!(universe.advance(1u8), Err(Stop::OutOfMemory));
    }
    assert_eq!(after(&stream, 30u8, Settings::default()).population(), stream.population() + 5u8);
}

#[test]
fn auto_goes_on_in_hashlife_when_tiles_is_out_of_range_or_memory() {
    let (glider, block) = (cells(&builtin("glider")), cells(&builtin("block")));
    let edge = 3_999_999_999_999_999_990;
    let both = |flown| &moved(&glider, (edge + flown, flown)) | &moved(&block, (-edge, 0));
    assert_eq!(cells(&after(&pattern_of(both(0)), 1000u32, Settings::default())), both(250));

    let cell = read("o!").with_rule("B12345678/S012345678".parse().unwrap());
    let [mut tiles, mut auto] = [engine(EngineKind::Tiles), Settings::default()]
        .map(|settings| Universe::with_settings(cell.clone(), settings).unwrap());
    assert_eq!(reach_within(&mut tiles, 300u32.into(), 40_000), Err(Stop::OutOfMemory));
    assert_eq!(reach_within(&mut auto, 300u32.into(), 40_000), Ok(()));
    assert_eq!(auto.population(), (601u32 * 601).into());
}

#[test]
fn hashlife_with_little_memory_arrives_or_gives_up() {
    let (gun, hashlife) = (builtin("gosper-glider-gun"), engine(EngineKind::HashLife));
    let stops = [20_000, 850_000].map(|memory| {
        let mut universe = Universe::with_settings(gun.clone(), hashlife).unwrap();
        let stop = reach_within(&mut universe, ten_to(30), memory);
        assert_eq!(universe.snapshot(), after(&gun, universe.generation().clone(), hashlife));
        stop
    });
    assert_eq!(stops, [Err(Stop::OutOfMemory), Ok(())]);
}

#[test]
fn a_run_goes_on_after_a_pause() {
    for settings in every_engine(&builtin("glider")) {
        let mut universe = Universe::with_settings(builtin("glider"), settings).unwrap();
        assert!(unstable::reach_in_pauses(&mut universe, &100_000u32.into()) > 0);
        assert_eq!(
            cells(&universe.snapshot()),
            moved(&cells(&builtin("glider")), (25_000, 25_000))
        );
    }
}

#[test]
fn a_run_goes_on_after_a_deadline_or_a_cancellation() {
    let soup = unstable::workload::soup(100);
    for settings in every_engine(&soup) {
        let (mut universe, token) =
            (Universe::with_settings(soup.clone(), settings).unwrap(), CancelToken::new());
        universe.advance(5).unwrap();
        universe.set_limits(Limits::default().with_deadline(Instant::now()));
        assert_eq!(universe.advance(9), Err(Stop::Deadline));
        universe.set_limits(Limits::default().with_cancel_token(&token));
        token.cancel();
        assert_eq!(
            [universe.advance(9), universe.advance(-1)],
            [Err(Stop::Cancelled), Err(Stop::InThePast)]
        );
        universe.set_limits(Limits::default());
        assert_eq!(
            [universe.advance_to(4), universe.advance_to(40)],
            [Err(Stop::InThePast), Ok(())]
        );
        assert_eq!(universe.snapshot(), soup.advance(40).unwrap());
    }
}

#[test]
fn progress_can_cancel_a_step_that_is_under_way() {
    let seeds = read("2o$bo$3o$o2bo!").with_rule("B2/S".parse().unwrap());
    for kind in [EngineKind::Cells, EngineKind::Tiles, EngineKind::HashLife] {
        let (mut universe, token) =
            (Universe::with_settings(seeds.clone(), engine(kind)).unwrap(), CancelToken::new());
        universe.set_limits(Limits::default().with_cancel_token(&token));
        assert_eq!(
            universe.advance_with_progress(ten_to(9), |_| token.cancel()),
            Err(Stop::Cancelled)
        );
        assert_eq!(universe.snapshot(), seeds.advance(universe.generation().clone()).unwrap());
    }
}

#[test]
fn sleeping_tiles_reach_any_generation() {
    let odd = ten_to(30) + 1u8;
    let mut universe =
        Universe::with_settings(builtin("blinker"), engine(EngineKind::Tiles)).unwrap();
    assert_eq!(universe.advance(odd.clone()), Ok(()));
    assert_eq!(*universe.generation(), odd);
    assert_eq!(cells(&universe.snapshot()), [(1, -1), (1, 0), (1, 1)].into());
}
