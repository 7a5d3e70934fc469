//! The shortcut for ships, against plain stepping: through collisions, near misses and debris.

use proptest::{collection::vec, prelude::*};
use sparselife::{EngineKind, Pattern, Point, Settings, UBig, Universe, unstable};

use crate::{
    naive::{Cell, Cells, Grid, World},
    support::{
        after, builtin, cells, engine, moved, on_threads, pattern_of, reach_within, seeded, ten_to,
    },
};

/// Mostly ships, and things for them to pass or hit.
const KINDS: [&str; 12] = [
    "glider",
    "glider",
    "glider",
    "glider",
    "lwss",
    "lwss",
    "mwss",
    "hwss",
    "block",
    "blinker",
    "pulsar",
    "r-pentomino",
];

/// One of the first `kinds`, in any phase and orientation, somewhere in a square.
fn craft(kinds: usize, side: i64) -> impl Strategy<Value = Vec<Cell>> {
    let place = |(kind, phase, turn, (left, top)): (usize, u8, u8, Cell)| {
        let shape = cells(&after(&builtin(KINDS[kind]), phase, engine(EngineKind::Cells)));
        let sign = |bit: u8| if turn & bit == 0 { 1 } else { -1 };
        let turned = shape.into_iter().map(|(x, y)| if turn & 4 == 0 { (x, y) } else { (y, x) });
        turned.map(|(x, y)| (left + x * sign(1), top + y * sign(2))).collect()
    };
    (0..kinds, 0..4u8, 0..8u8, (0..side, 0..side)).prop_map(place)
}

fn fleet(count: usize, kinds: usize, side: i64) -> impl Strategy<Value = Cells> {
    vec(craft(kinds, side), 2..count).prop_map(|crafts| crafts.into_iter().flatten().collect())
}

/// `tiles` lifting ships when that pays, and at every chance, also on several threads.
fn shortcuts() -> [Settings; 3] {
    let tiles = on_threads(engine(EngineKind::Tiles), 3);
    let eager = unstable::lifting_ships(tiles, true);
    [unstable::lifting_ships(tiles, false), eager, unstable::always_sharing(eager)]
}

fn assert_same(shortcut: &Universe, plain: &Pattern) {
    assert!(shortcut.snapshot() == *plain, "the cells differ in {shortcut:?}");
    assert_eq!(shortcut.population(), plain.population());
    assert_eq!(shortcut.bounding_box(), plain.bounding_box());
}

fn assert_follows(start: &Pattern, splits: &[UBig], plain: EngineKind, shortcuts: &[Settings]) {
    let universe = |&settings: &Settings| Universe::with_settings(start.clone(), settings).unwrap();
    let (mut plain, mut others) =
        (universe(&engine(plain)), Vec::from_iter(shortcuts.iter().map(universe)));
    for generations in splits {
        assert_eq!(plain.advance(generations.clone()), Ok(()));
        for shortcut in &mut others {
            assert_eq!(shortcut.advance(generations.clone()), Ok(()));
            assert_same(shortcut, &plain.snapshot());
        }
    }
}

fn splits(longest: u32) -> impl Strategy<Value = Vec<UBig>> {
    vec(prop_oneof![1..9u32, 9..longest, 9..longest].prop_map(UBig::from), 1..6)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_few_ships_go_as_the_naive_stepper_says(live in fleet(7, 10, 90), splits in vec(1..90u32, 1..5)) {
        let mut world = World { birth: [3].into(), survival: [2, 3].into(), grid: Grid::Plane, live };
        let start = pattern_of(world.live.iter().copied());
        let mut universes = shortcuts().map(|at| Universe::with_settings(start.clone(), at).unwrap());
        for generations in splits {
            (0..generations).for_each(|_| world.step());
            for universe in &mut universes {
                prop_assert_eq!(universe.advance(generations), Ok(()));
                prop_assert!(cells(&universe.snapshot()) == world.live);
            }
        }
    }

    #[test]
    fn crowded_fleets_go_as_plain_tiles_do(
        live in (100..900i64).prop_flat_map(|side| fleet(60, KINDS.len(), side)),
        rule in prop_oneof![4 => Just("Life"), 1 => Just("HighLife"), 1 => Just("B38/S238")],
        splits in splits(900),
    ) {
        let start = pattern_of(live).with_rule(rule.parse().unwrap());
        let [when_it_pays, eager, _] = shortcuts();
        assert_follows(&start, &splits, EngineKind::Tiles, &[when_it_pays, eager, Settings::default()]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: seeded().cases / 8, ..seeded() })]

    /// Long calms are skipped, and then the ships have parted.
    #[test]
    fn scattered_fleets_go_as_hashlife_does(
        live in fleet(30, 10, 2500), splits in splits(9000), exponent in 4..40usize, odd in 0..9u8,
    ) {
        let splits = [splits, vec![ten_to(exponent), odd.into(), ten_to(exponent) + odd]].concat();
        let [when_it_pays, ..] = shortcuts();
        assert_follows(&pattern_of(live), &splits, EngineKind::HashLife, &[when_it_pays, Settings::default()]);
    }
}

/// A glider against each heading, in every lane from a wide miss on one side to one on the other.
#[test]
fn every_near_miss_and_hit_of_two() {
    let glider = cells(&builtin("glider"));
    let others =
        [("glider", -1, -1), ("glider", -1, 1), ("lwss", 1, 1), ("lwss", -1, 1), ("block", 1, 1)];
    for (name, across, down) in others {
        let other =
            pattern_of(cells(&builtin(name)).into_iter().map(|(x, y)| (x * across, y * down)));
        let [from, to] =
            [0u8, 160].map(|at| after(&other, at, Settings::default()).bounding_box().unwrap().min);
        for (dx, dy) in (-14..=14).flat_map(|dx| (-2..=1).map(move |dy| (dx, dy))) {
            let moved = |Point { x, y }| {
                Point::new(x + &from.x - &to.x + 40 + dx, y + &from.y - &to.y + 40 + dy)
            };
            let both =
                other.cells().map(moved).chain(glider.iter().map(|&(x, y)| Point::new(x, y)));
            let start = Pattern::from_cells(both).unwrap();
            assert_follows(&start, &[400u32.into()], EngineKind::Tiles, &shortcuts()[..2]);
        }
    }
}

#[test]
fn ships_meet_after_any_time() {
    let glider = cells(&builtin("glider"));
    for distance in [1_000_000_000_000, 1 << 54, 1 << 58] {
        let facing = glider.iter().map(|&(x, y)| (distance - x, distance - y + 1));
        let start = pattern_of(facing.chain(glider.iter().copied()));
        assert_follows(
            &start,
            &[ten_to(11), ten_to(30)],
            EngineKind::HashLife,
            &[Settings::default()],
        );
        assert_ne!(after(&start, ten_to(30), Settings::default()).population(), 10u8.into());
    }
}

/// The tiles never sleep here, so the long flight is skipped only once they are seen to repeat.
#[test]
fn a_far_ship_meets_an_oscillator_in_the_right_phase() {
    let glider = cells(&builtin("glider"));
    for name in ["pulsar", "pentadecathlon"] {
        for (distance, lane) in (0..15)
            .flat_map(|phase| [-16, -12, 0, 12, 17].map(|lane| (1_000_000_000 + phase, lane)))
        {
            let ship = moved(&glider, (lane - distance, -distance));
            let start = pattern_of(&cells(&builtin(name)) | &ship);
            let splits = [3_999_999_701u32.into(), 700u32.into()];
            assert_follows(&start, &splits, EngineKind::HashLife, &shortcuts()[..2]);
        }
    }
}

#[test]
fn the_shortcut_is_left_out_where_only_plain_tiles_fit() {
    let (start, end) = (unstable::workload::fleet(300, 30_000), UBig::from(16u8));
    let fits = |settings, memory| {
        let mut universe = Universe::with_settings(start.clone(), settings).unwrap();
        reach_within(&mut universe, end.clone(), memory) == Ok(())
    };
    let enough =
        (1..).map(|step| step * 20_000).find(|&memory| fits(engine(EngineKind::Tiles), memory));
    assert!(shortcuts().into_iter().all(|settings| fits(settings, enough.unwrap())));
}
