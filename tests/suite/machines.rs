//! The shortcuts for machines, against plain stepping: tapes, reflectors, and what may go wrong among them.

use proptest::{collection::vec, prelude::*};
use sparselife::{
    EngineKind, Pattern, Settings, Size, Topology, UBig, Universe, VectorPath, unstable,
};

use crate::{
    fleets::{assert_follows, assert_same, fleet, shortcuts, splits, turned},
    naive::{Cells, Grid, World},
    support::{
        after, builtin, cells, engine, moved, pattern_of, reach_within, read, seeded, ten_to,
    },
};

/// Mike Playle's reflector of 2013. It turns a glider from north-east to south-east.
const SNARK: &str = "6b2o3b2o$6b2o2bob3o$10bo4bo$6b4ob2o2bo$6bo2bobobob2o$9bobobobo$10b2obobo$14bo2$2o$\
                     bo7b2o$bobo5b2o$2b2o7$12b2o$12bo$13b3o$15bo!";
const INTO_THE_SNARK: &str = "20$3b2o$2bobo$4bo!";

/// The fewest generations between two gliders that a Snark takes.
const REPEAT_TIME: i64 = 43;

/// It stands in the way of the same glider.
const EATER: &str = "2$22b2o$22bo$20bobo$20b2o!";

fn shape(rle: &str) -> Cells {
    cells(&read(format!("x = 0, y = 0\n{rle}")))
}

fn replay() -> Settings {
    unstable::replaying(Settings::default())
}

fn replay_on_path(index: usize) -> Settings {
    let (paths, mut settings) = (Vec::from_iter(VectorPath::available()), replay());
    settings.vector_path = Some(paths[index % paths.len()]);
    settings
}

/// Gliders for a Snark, each so many generations after the one before.
pub fn tape(gaps: impl IntoIterator<Item = i64>) -> Cells {
    let glider = pattern_of(shape(INTO_THE_SNARK));
    let phases =
        [0u8, 1, 2, 3].map(|phase| cells(&after(&glider, phase, engine(EngineKind::Cells))));
    let mut delay = 0;
    let place = |gap| {
        delay += gap;
        let steps = (delay + 3) / 4;
        moved(&phases[(4 * steps - delay) as usize], (-steps, steps))
    };
    gaps.into_iter().flat_map(place).collect()
}

/// Snarks that send the tape round a rectangle, or along some of its sides.
pub fn track(corners: usize, [across, down]: [i64; 2]) -> Cells {
    let (mut snark, mut glider, mut all) = (shape(SNARK), shape(INTO_THE_SNARK), Cells::new());
    for corner in 0..corners {
        let alone = pattern_of(&snark | &glider);
        let flight = 4 * [across, down][corner % 2] as u32;
        let out =
            (0..4).map(|late| &cells(&after(&alone, flight + late, Settings::default())) - &snark);
        let quarter_turn = |cells: &Cells| Cells::from_iter(cells.iter().map(|&(x, y)| (-y, x)));
        let (turned_snark, turned_glider) = (quarter_turn(&snark), quarter_turn(&glider));
        let fits = |cells: &Cells| {
            let (from, to) = (*turned_glider.first()?, *cells.first()?);
            let by = (to.0 - from.0, to.1 - from.1);
            (moved(&turned_glider, by) == *cells).then(|| [moved(&turned_snark, by), cells.clone()])
        };
        all.extend(&snark);
        [snark, glider] =
            out.into_iter().find_map(|cells| fits(&cells)).expect("a glider comes out");
    }
    all
}

fn gaps(count: usize) -> impl Strategy<Value = Vec<i64>> {
    vec(prop_oneof![REPEAT_TIME..REPEAT_TIME + 20, 60..400i64], 1..count)
}

fn sides() -> impl Strategy<Value = [i64; 2]> {
    [60..500i64, 60..500i64]
}

/// On every vector path, and through the automatic choice.
fn assert_machine_follows(live: &Cells, turn: u8, splits: &[UBig]) {
    let start = pattern_of(turned(live.iter().copied(), turn));
    assert_follows(
        &start,
        splits,
        EngineKind::Tiles,
        &[replay_on_path(turn.into()), shortcuts()[1], Settings::default()],
    );
}

/// Or else the other tests would see only wrecks.
#[test]
fn the_parts_work() {
    let (gliders, end) = (tape([50, REPEAT_TIME, 44, 91, 200]), 20_000u32);
    let run = |live: Cells| after(&pattern_of(live), end, replay());
    let round = track(4, [300, 200]);
    let looped = run(&round | &gliders);
    assert!(looped.bounding_box().unwrap().width() < 600u32.into());
    assert!(looped.population() >= (round.len() + 15).into());
    assert_eq!(cells(&run(&shape(EATER) | &gliders)), shape(EATER));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn replay_goes_as_the_naive_stepper_says(
        live in fleet(9, 12, 70),
        birth in prop_oneof![3 => Just(vec![3]), 1 => vec(1..9u8, 1..4)],
        survival in prop_oneof![3 => Just(vec![2, 3]), 1 => vec(0..9u8, 0..4)],
        splits in vec(1..20u32, 1..4),
        path in 0..4usize,
    ) {
        let digits = |counts: &[u8]| (0..9).filter(|n| counts.contains(n)).map(|n| n.to_string()).collect::<String>();
        let rule = format!("B{}/S{}", digits(&birth), digits(&survival)).parse().unwrap();
        let mut universe = Universe::with_settings(pattern_of(live.iter().copied()).with_rule(rule), replay_on_path(path)).unwrap();
        let (birth, survival) = (birth.into_iter().collect(), survival.into_iter().collect());
        let mut world = World { birth, survival, grid: Grid::Plane, live };
        for generations in splits {
            (0..generations).for_each(|_| world.step());
            prop_assert_eq!(universe.advance(generations), Ok(()));
            prop_assert!(cells(&universe.snapshot()) == world.live);
            prop_assert_eq!(universe.population(), world.live.len().into());
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: seeded().cases / 4, ..seeded() })]

    #[test]
    fn an_irregular_tape_goes_through_reflectors_or_into_an_eater(
        gaps in gaps(40), corners in 0..5usize, sides in sides(), turn in 0..8u8, splits in splits(5000),
    ) {
        let ground = if corners == 0 { shape(EATER) } else { track(corners, sides) };
        assert_machine_follows(&(&ground | &tape(gaps)), turn, &splits);
    }

    /// The second is in any direction, in the lanes from a miss on one side to a miss on the other.
    #[test]
    fn two_streams_cross_or_pass_closely(
        [first, second] in [gaps(30), gaps(30)], way in 0..8u8, (x, y) in (-12..12i64, -12..12i64),
        distance in 0..400i64, turn in 0..8u8, splits in splits(3000),
    ) {
        let back = |gaps| moved(&tape(gaps), (-3 - distance, distance - 21));
        let other = moved(&turned(back(second), way).collect(), (x, y));
        assert_machine_follows(&(&back(first) | &other), turn, &splits);
    }

    /// It comes when the reflector has been learnt, and wrecks it. The rest of the tape goes into the debris.
    #[test]
    fn a_reaction_is_disturbed_half_way(
        gaps in gaps(40), corners in 1..5usize, sides in sides(), way in 0..8u8, delay in 100..3000i64,
        (x, y) in (-4..20i64, 0..26i64), turn in 0..8u8, splits in splits(2500),
    ) {
        let stray = moved(&turned(moved(&tape([delay]), (-3, -21)), way).collect(), (x, y));
        assert_machine_follows(&(&(&track(corners, sides) | &tape(gaps)) | &stray), turn, &splits);
    }

    /// Gliders collide in the lane of a tape and leave something there, long after it was first flown.
    #[test]
    fn something_is_built_in_the_way_and_destroyed(
        gaps in gaps(60), place in 30..600i64, delay in 400..4000i64, lag in 0..24i64, lane in -4..5i64,
        turn in 0..8u8, splits in splits(4000),
    ) {
        let towards = |way, delay, x| moved(&turned(moved(&tape([delay]), (-3, -21)), way).collect(), (x - place, 21 + place));
        let builders = &towards(1, delay, 0) | &towards(2, delay + lag, lane);
        assert_machine_follows(&(&(&shape(SNARK) | &tape(gaps)) | &builders), turn, &splits);
    }

    #[test]
    fn fleets_and_their_debris_go_as_plain_tiles_do(
        live in (100..1500i64).prop_flat_map(|side| fleet(40, 12, side)), splits in splits(900),
    ) {
        assert_follows(&pattern_of(live), &splits, EngineKind::Tiles, &[replay()]);
    }

    /// So little memory makes it forget its reactions again and again.
    #[test]
    fn a_limit_changes_no_cell(gaps in gaps(30), sides in sides(), memory in 200_000..600_000u64) {
        let (start, end) = (pattern_of(&track(4, sides) | &tape(gaps)), UBig::from(6001u32));
        let mut universe = Universe::with_settings(start.clone(), replay()).unwrap();
        _ = reach_within(&mut universe, end.clone(), memory);
        assert_same(&universe, &after(&start, universe.generation().clone(), engine(EngineKind::Tiles)));
        prop_assert_eq!(reach_within(&mut universe, end.clone(), 1 << 30), Ok(()));
        assert_same(&universe, &after(&start, end, engine(EngineKind::Tiles)));
    }
}

/// Its loop is long enough for the automatic choice to see a tape in it.
fn long_loop(sides: [i64; 2]) -> Pattern {
    let gaps = (0..500).map(|index: i64| 90 + index.pow(3) % 251);
    pattern_of(&track(4, sides) | &tape(gaps))
}

#[test]
fn a_machine_is_jumped_from_its_first_period_on() {
    let start = long_loop([900, 30_001]);
    let least = 8 * 30_901 - 100u32;
    let mut universe = Universe::with_settings(start.clone(), replay()).unwrap();
    universe.advance(least).unwrap();
    let period = (least + 1..least + 300).find(|_| {
        universe.advance(1).unwrap();
        universe.population() == start.population() && universe.snapshot().has_same_cells(&start)
    });
    let far = ten_to(30) * period.unwrap() + 12_345u32;
    let mut universe = Universe::new(start.clone()).unwrap();
    universe.advance(far).unwrap();
    assert!(universe.snapshot().has_same_cells(&after(
        &start,
        12_345u32,
        engine(EngineKind::HashLife)
    )));
}

#[test]
fn pauses_and_restarts_in_mid_flight_lose_nothing() {
    let (start, end) = (long_loop([700, 30_000]), UBig::from(40_003u32));
    let expected = after(&start, end.clone(), engine(EngineKind::HashLife));
    let mut universe = Universe::new(start.clone()).unwrap();
    assert!(unstable::reach_in_pauses(&mut universe, &end) > 0);
    assert_same(&universe, &expected);
    let restarted = (0..3).fold(start, |saved, _| after(&saved, 13_001u32, Settings::default()));
    assert!(after(&restarted, 1000u32, Settings::default()) == expected);
}

#[test]
fn a_tape_that_has_parted_goes_any_distance() {
    let start = pattern_of(
        &(&track(2, [200, 200]) | &tape([50, 77, 300]))
            | &moved(&cells(&builtin("blinker")), (900, 7)),
    );
    let splits = [3u8.into(), ten_to(30), 1u8.into(), ten_to(5) + 5u8];
    assert_follows(&start, &splits, EngineKind::HashLife, &[replay()]);
}

#[test]
fn a_machine_runs_across_the_seam_of_a_torus() {
    let torus = Topology::Torus(Size::new(40_003, 50_001).unwrap());
    let (plane, end) = (long_loop([700, 30_000]), 30_001u32);
    let expected = after(&plane, end, engine(EngineKind::HashLife)).with_topology(torus).unwrap();
    assert!(after(&plane.with_topology(torus).unwrap(), end, Settings::default()) == expected);
}
