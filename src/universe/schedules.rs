//! Both engines against the naive stepper, under a seeded scheduler that chooses how their threads meet.

#[path = "../../tests/suite/naive.rs"]
#[allow(dead_code, reason = "the other grids are for the suite")]
mod naive;

use std::{num::NonZeroUsize, time::Instant};

use self::naive::{Cells, Grid, World};
use crate::{
    EngineKind, Limits, Pattern, Settings, Size, Soup, Stop, Universe, base::Budget,
    platform::sync::explore, selection::always_sharing,
};

fn cells(pattern: &Pattern) -> Cells {
    pattern.cells().map(|at| (at.x.try_into().unwrap(), at.y.try_into().unwrap())).collect()
}

/// With `pauses`, every round of work is also broken off at its first chance.
fn check(engine: EngineKind, width: u64, threads: usize, pauses: bool, schedules: usize) {
    const GENERATIONS: u8 = 70;
    let soup = Soup::new(Size::new(width, 12).unwrap(), 5).unwrap().pattern();
    let (birth, survival) = ([3].into(), [2, 3].into());
    let mut world = World { birth, survival, grid: Grid::Plane, live: cells(&soup) };
    (0..GENERATIONS).for_each(|_| world.step());
    let threads = NonZeroUsize::new(threads);
    let settings =
        always_sharing(Settings { engine: Some(engine), threads, ..Settings::default() });
    explore(schedules, move || {
        let limits = Limits::default().with_memory(1 << 30);
        let mut budget = Budget::of(&limits);
        budget.pause = pauses.then(Instant::now);
        let mut universe = Universe::with_settings(soup.clone(), settings).unwrap();
        while universe.reach(&GENERATIONS.into(), &budget) == Err(Stop::Deadline) {}
        assert!(cells(&universe.snapshot()) == world.live);
    });
}

#[test]
fn hashlife_ends_with_the_right_cells() {
    for (threads, schedules) in [(2, 20), (3, 20), (16, 3), (64, 1)] {
        check(EngineKind::HashLife, 150, threads, false, schedules);
    }
}

#[test]
fn hashlife_goes_on_after_every_pause() {
    check(EngineKind::HashLife, 1000, 4, true, 3);
}

#[test]
fn tiles_end_with_the_right_cells() {
    for (threads, schedules) in [(2, 10), (3, 10), (16, 3), (64, 1)] {
        check(EngineKind::Tiles, 2500, threads, false, schedules);
    }
}
