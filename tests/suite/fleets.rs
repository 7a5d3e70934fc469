//! The shortcut for ships, against plain stepping: through collisions, near misses and debris.

use proptest::{collection::vec, prelude::*, sample::select};
use sparselife::{EngineKind, Pattern, Point, Settings, Size, Topology, UBig, Universe, unstable};

use crate::{
    naive::{Cell, Cells, Grid, World},
    support::{
        after, builtin, cell, cells, engine, moved, on_threads, pattern_of, reach_within, read,
        seeded, ten_to,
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

/// Loafer (Josh Ball, 2013), copperhead (zdr, 2016), and the two-engine Cordership (Aidan F. Pierce, 2017).
const LARGE_SHIPS: [&str; 3] = [
    "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!",
    "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!",
    "19b2o$19b4o$19bob2o2$20bo$19b2o$19b3o$21bo$33b2o$33b2o7$36bo$35b2o$34bo3bo$35b2o2bo$40bo$37bobo$38bo$\
     38bo$38b2o$38b2o3$13bo10bo$12b5o5bob2o11bo$11bo10bo3bo9bo$12b2o8b3obo9b2o$13b2o9b2o12bo$2o13bo21b3o$\
     2o35b3o7$8b2o$8b2o11b2o$19b2o2bo$24bo3bo$18bo5bo3bo$19bo2b2o3bobo$20b3o5bo$28bo!",
];

/// HighLife's bomber (Nathan Thompson, 1994), and the moon, which goes at the speed of light.
const SHIPS_OF_OTHER_RULES: [[&str; 2]; 2] =
    [["HighLife", "b3o$o$o$o8bo$9bo$9bo!"], ["Seeds", "bo$o$o$bo!"]];

/// In one of the eight orientations.
pub fn turned(cells: impl IntoIterator<Item = Cell>, turn: u8) -> impl Iterator<Item = Cell> {
    let sign = move |bit: u8| if turn & bit == 0 { 1 } else { -1 };
    let swapped = cells.into_iter().map(move |(x, y)| if turn & 4 == 0 { (x, y) } else { (y, x) });
    swapped.map(move |(x, y)| (x * sign(1), y * sign(2)))
}

fn ship(rule: &str, rle: &str) -> Pattern {
    read(format!("x = 0, y = 0\n{rle}")).with_rule(rule.parse().unwrap())
}

/// Some of these, in any phase and orientation, in a square.
fn fleet_of(kinds: Vec<Pattern>, count: usize, side: i64) -> impl Strategy<Value = Pattern> {
    let rule = kinds[0].rule();
    let place = |(kind, phase, turn, (left, top)): (Pattern, u8, u8, Cell)| {
        let shape = cells(&after(&kind, phase, engine(EngineKind::Tiles)));
        Vec::from_iter(turned(shape, turn).map(|(x, y)| (left + x, top + y)))
    };
    let ships = vec((select(kinds), 0..96u8, 0..8u8, (0..side, 0..side)).prop_map(place), 2..count);
    ships.prop_map(move |ships| pattern_of(ships.into_iter().flatten()).with_rule(rule))
}

fn mixed_fleet(count: usize, side: i64) -> impl Strategy<Value = Pattern> {
    let small = ["glider", "lwss", "block"].map(builtin);
    fleet_of(
        LARGE_SHIPS.map(|rle| ship("Life", rle)).into_iter().chain(small).collect(),
        count,
        side,
    )
}

fn finite_grid(sides: std::ops::Range<u64>) -> impl Strategy<Value = Topology> {
    let grid = |(width, height, wraps)| {
        let size = Size::new(width, height).unwrap();
        if wraps { Topology::Torus(size) } else { Topology::Bounded(size) }
    };
    (sides.clone(), sides, any::<bool>()).prop_map(grid)
}

/// One of the first `kinds`, in any phase and orientation, somewhere in a square.
fn craft(kinds: usize, side: i64) -> impl Strategy<Value = Vec<Cell>> {
    let place = |(kind, phase, turn, (left, top)): (usize, u8, u8, Cell)| {
        let shape = cells(&after(&builtin(KINDS[kind]), phase, engine(EngineKind::Cells)));
        turned(shape, turn).map(|(x, y)| (left + x, top + y)).collect()
    };
    (0..kinds, 0..4u8, 0..8u8, (0..side, 0..side)).prop_map(place)
}

pub fn fleet(count: usize, kinds: usize, side: i64) -> impl Strategy<Value = Cells> {
    vec(craft(kinds, side), 2..count).prop_map(|crafts| crafts.into_iter().flatten().collect())
}

/// `tiles` lifting ships when that pays, and at every chance, also on several threads.
pub fn shortcuts() -> [Settings; 3] {
    let tiles = on_threads(engine(EngineKind::Tiles), 3);
    let eager = unstable::lifting_ships(tiles, true);
    [unstable::lifting_ships(tiles, false), eager, unstable::always_sharing(eager)]
}

pub fn assert_same(shortcut: &Universe, plain: &Pattern) {
    assert!(shortcut.snapshot() == *plain, "the cells differ in {shortcut:?}");
    assert_eq!(shortcut.population(), plain.population());
    assert_eq!(shortcut.bounding_box(), plain.bounding_box());
    assert_eq!(shortcut.wrapped_box(), Universe::new(plain.clone()).unwrap().wrapped_box());
}

pub fn assert_follows(start: &Pattern, splits: &[UBig], plain: EngineKind, shortcuts: &[Settings]) {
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

pub fn splits(longest: u32) -> impl Strategy<Value = Vec<UBig>> {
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

    #[test]
    fn ships_of_any_size_and_speed_meet_as_on_plain_tiles(
        start in (200..900i64).prop_flat_map(|side| mixed_fleet(14, side)), splits in splits(1500),
    ) {
        assert_follows(&start, &splits, EngineKind::Tiles, &shortcuts()[..2]);
    }

    #[test]
    fn ships_of_other_rules_do_too(
        start in select(&SHIPS_OF_OTHER_RULES).prop_flat_map(|[rule, rle]| fleet_of(vec![ship(rule, rle)], 8, 500)),
        splits in splits(150),
    ) {
        assert_follows(&start, &splits, EngineKind::Tiles, &shortcuts()[..2]);
    }

    #[test]
    fn ships_cross_seams_and_hit_walls(start in mixed_fleet(10, 350), grid in finite_grid(512..700), splits in splits(3000)) {
        let start = start.shift(70, 70).unwrap().with_topology(grid).unwrap();
        assert_follows(&start, &splits, EngineKind::Tiles, &shortcuts()[..2]);
    }

    /// HashLife has it while the edges are far, on a torus across the seam too.
    #[test]
    fn a_gun_goes_as_on_plain_tiles_in_a_large_grid(
        grid in finite_grid(2500..3500), turn in 0..8u8, place in prop_oneof![Just(40), 40..2400i64], splits in splits(4000),
    ) {
        let gun = pattern_of(turned(cells(&builtin("gosper-glider-gun")), turn));
        let start = gun.shift(place, place).unwrap().with_topology(grid).unwrap();
        assert_follows(&start, &splits, EngineKind::Tiles, &[Settings::default(), shortcuts()[0]]);
    }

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

/// Plain tiles would never get there, so each kind has been lifted.
#[test]
fn any_ship_flies_by_arithmetic() {
    let others = SHIPS_OF_OTHER_RULES.map(|[rule, rle]| ship(rule, rle));
    for kind in LARGE_SHIPS.map(|rle| ship("Life", rle)).into_iter().chain(others) {
        let [here, there] =
            [0u8, 200].map(|at| after(&kind, at, Settings::default()).bounding_box().unwrap().min);
        let ahead =
            moved(&cells(&kind), cell(&Point::new(9 * (there.x - here.x), 9 * (there.y - here.y))));
        let start = pattern_of(turned(ahead.clone(), 3).chain(ahead)).with_rule(kind.rule());
        let splits = [ten_to(12) + 5u8, ten_to(30), 3u8.into()];
        assert_follows(&start, &splits, EngineKind::HashLife, &shortcuts()[..2]);
    }
}

#[test]
fn a_glider_crosses_a_huge_grid() {
    let live = &cells(&builtin("block")) | &moved(&cells(&builtin("glider")), (40, 8));
    let on = |grid| pattern_of(live.iter().copied()).with_topology(grid).unwrap();
    let [small, huge] = [1000, 1_000_000_000].map(|side| Size::new(side, side).unwrap());
    let at_the_wall =
        cells(&after(&on(Topology::Bounded(small)), 5000u32, engine(EngineKind::Tiles)));
    let far = |(x, y): Cell| if x > 500 { (x + 999_999_000, y + 999_999_000) } else { (x, y) };
    let end = after(&on(Topology::Bounded(huge)), ten_to(12), Settings::default());
    assert_eq!(cells(&end), at_the_wall.into_iter().map(far).collect());
    assert_eq!(cells(&after(&on(Topology::Torus(huge)), ten_to(12), Settings::default())), live);
}

/// The stream leaves by every side and corner, and is far too long to step.
#[test]
fn a_gun_on_a_huge_torus_is_the_plane_s_folded() {
    let (side, end) = (1_000_000_000_003, ten_to(12));
    let torus = Topology::Torus(Size::new(side, side + 8).unwrap());
    for turn in 0..4 {
        let gun = pattern_of(turned(cells(&builtin("gosper-glider-gun")), turn));
        let plane = after(&gun, end.clone(), engine(EngineKind::HashLife));
        let mut universe = Universe::new(gun.with_topology(torus).unwrap()).unwrap();
        universe.advance(end.clone()).unwrap();
        let (bounds, wrapped) = (plane.bounding_box().unwrap(), universe.wrapped_box().unwrap());
        assert_eq!(universe.snapshot().population(), plane.population());
        assert_eq!(
            [wrapped.width, wrapped.height].map(UBig::from),
            [bounds.width(), bounds.height()]
        );
        assert_eq!(wrapped.x, (bounds.min.x + side) % side);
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
