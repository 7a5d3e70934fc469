//! A small pattern is advanced in a way of its own, which must give the naive stepper's cells.

use proptest::{collection::vec, prelude::*, sample::select};
use sparselife::{Pattern, Rotation, Size, Soup, UBig, VectorPath, unstable::quick_stepper};

use crate::{
    naive::{Cells, Grid, World},
    quick_fates::{OBJECTS, object},
    support::{builtin, cells, moved, pattern_of, seeded, ten_to},
    worlds::{history, pattern, rules},
};

/// One stepper takes them all, so that what a run leaves behind would show. Gives how many came to their end.
#[track_caller]
fn assert_as_the_engines(runs: impl IntoIterator<Item = (Pattern, u64)>) -> usize {
    let (mut step, mut whole) = (quick_stepper(), 0);
    for (start, generations) in runs {
        let all =
            VectorPath::available().map(|path| step(&start, &generations.into(), path).unwrap());
        let all = Vec::from_iter(all);
        let expected = start.advance(all[0].generation() - start.generation()).unwrap();
        assert!(all.iter().all(|reached| *reached == expected), "{start:?} by {generations}");
        whole += usize::from(expected.generation() - start.generation() == generations.into());
    }
    whole
}

#[test]
fn soups_of_any_age() {
    let soup = |seed: u64| {
        let size = Size::new(4 + seed % 13, [5, 16, 250][seed as usize % 3]).unwrap();
        let rule = ["Life", "Life", "HighLife", "DayAndNight"][seed as usize % 4].parse().unwrap();
        let soup = Soup::new(size, seed).unwrap().pattern().with_rule(rule);
        (soup.shift(-ten_to(seed as usize % 25), seed).unwrap(), seed * seed % 5003)
    };
    assert!(assert_as_the_engines((0..120).map(soup)) > 80);
}

#[test]
fn what_has_settled_is_carried_far_and_what_grows_is_handed_over() {
    let runs = |names: [&'static str; 3]| {
        itertools::iproduct!(names, (0..31).map(|rest| (1 << 39) + rest))
            .map(|(name, far)| (builtin(name), far))
    };
    assert_eq!(assert_as_the_engines(runs(["pentadecathlon", "pulsar", "r-pentomino"])), 93);
    let growing = ["gosper-glider-gun", "infinite-growth-5x5", "replicator"];
    assert_eq!(assert_as_the_engines(growing.map(|name| (builtin(name), 1 << 20))), 0);
}

#[test]
fn a_gun_is_handed_over_within_a_few_laps() {
    for (name, turn) in itertools::iproduct!(
        ["gosper-glider-gun", "simkin-glider-gun"],
        [Rotation::Half, Rotation::Clockwise]
    ) {
        let gun = builtin(name).rotate(turn).unwrap();
        let reached = quick_stepper()(&gun, &ten_to(6), VectorPath::best()).unwrap();
        assert!(*reached.generation() <= 720u32.into(), "{name}: {}", reached.generation());
    }
}

#[test]
fn what_is_not_for_it_is_left_to_the_engines() {
    let (glider, mut step) = (builtin("glider"), quick_stepper());
    for start in [
        Pattern::new(),
        pattern_of([(0, 0), (256, 0)]),
        glider.clone().with_rule("B3/S2-i34q".parse().unwrap()),
        glider.clone().with_rule("B03/S23".parse().unwrap()),
        glider.clone().with_topology("T9,9".parse().unwrap()).unwrap(),
    ] {
        assert_eq!(step(&start, &UBig::ONE, VectorPath::best()), None);
    }
    let part_of_the_way = step(&glider, &ten_to(30), VectorPath::best());
    assert_eq!(part_of_the_way, glider.advance(1u64 << 40).ok());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_totalistic_rule_in_every_generation(
        [birth, survival] in rules(),
        live in vec((-4..5i64, -4..5i64), 1..50),
    ) {
        let birth = birth.into_iter().filter(|&count| count > 0).collect();
        let world = World { birth, survival, grid: Grid::Plane, live: Cells::from_iter(live) };
        let (start, mut step) = (pattern(&world), quick_stepper());
        for (age, expected) in history(world, 30).into_iter().enumerate() {
            for path in VectorPath::available() {
                let reached = step(&start, &age.into(), path).unwrap();
                prop_assert_eq!((reached.generation(), &cells(&reached)), (&age.into(), &expected));
            }
        }
    }

    #[test]
    fn crowds_of_ships_and_oscillators(
        placed in vec((select(&OBJECTS[..]), 0..8u8, 0..15u8, (0..70i64, 0..70i64)), 1..9),
        ages in vec(0..700u64, 3),
    ) {
        let live = placed.into_iter().flat_map(|(name, turn, age, at)| moved(&object(name, turn, age), at));
        let start = pattern_of(live);
        assert_as_the_engines(ages.into_iter().map(|age| (start.clone(), age)));
    }
}
