//! A search finds most fates in a way of its own, which must give what the general search gives.

use itertools::iproduct;
use proptest::{collection::vec, prelude::*, sample::select};
use sparselife::{
    Apgcode, EngineKind, FateFinder, FateKind, Pattern, Soup, SoupSymmetry, VectorPath,
    search::{SoupFate, SoupSearch, SoupSettings},
    unstable::quick_fate,
};

use crate::{
    fate::{fate, outline},
    naive::{Cells, Grid, World},
    support::{cells, moved, seeded},
    worlds::{NAMED_RULES, counts, pattern, rules},
};

fn usual(size: &str, rule: &str) -> SoupSettings {
    let mut soups = SoupSettings::new(size.parse().unwrap());
    soups.rule = rule.parse().unwrap();
    soups
}

/// With no path, a named engine leaves every soup to the general search.
fn lines(soups: &SoupSettings, seeds: u64, path: Option<VectorPath>) -> Vec<SoupFate> {
    let (mut search, mut lines) =
        (SoupSearch::new(soups.clone(), (0..seeds).into()).unwrap(), Vec::new());
    (search.settings.vector_path, search.settings.engine) =
        (path, path.is_none().then_some(EngineKind::Tiles));
    search.run(|soup| lines.push(soup.clone())).unwrap();
    lines
}

#[track_caller]
fn assert_same_lines(soups: &SoupSettings, seeds: u64) {
    let general = lines(soups, seeds, None);
    for path in VectorPath::available() {
        for (quick, general) in lines(soups, seeds, Some(path)).iter().zip(&general) {
            assert_eq!(quick, general, "{path}, {soups:?}");
        }
    }
}

#[test]
fn soups_of_any_shape_and_of_many_rules() {
    for (size, rule, seeds) in [
        ("16x16", "Life", 400),
        ("70x33", "Life", 10),
        ("3x250", "Life", 10),
        ("16x16", "B36/S125", 150),
        ("16x16", "DayAndNight", 150),
        ("16x16", "B3/S238", 50),
    ] {
        assert_same_lines(&usual(size, rule), seeds);
    }
    for symmetry in ["C2_2", "C4_1", "D2_+1", "D4_x4", "D8_1", "1x256"] {
        assert_same_lines(
            &SoupSettings::hashed(Default::default(), symmetry.parse::<SoupSymmetry>().unwrap()),
            60,
        );
    }
}

#[test]
fn limits_that_many_soups_come_near() {
    for (generations, max_population) in
        [(0u32, 30_000u32), (101, 30_000), (500, 30_000), (9000, 110)]
    {
        let mut soups = usual("16x16", "Life");
        (soups.generations, soups.max_population) = (generations.into(), max_population.into());
        assert_same_lines(&soups, 100);
    }
}

/// The first three have replicators. Two leave a bomber, which is a replicator with a blinker, and one lives long.
#[test]
fn a_search_gives_up_only_on_a_replicator_that_never_settles() {
    for seed in [237, 541, 849, 6039, 13307, 128_891] {
        let (soups, mut finder) = (usual("16x16", "HighLife"), FateFinder::default());
        finder.max_population = Some(soups.max_population.clone());
        let soup = Soup::new(soups.size, seed).unwrap().pattern().with_rule(soups.rule);
        let expected = finder.find(&soup).unwrap();
        assert_eq!(expected.kind == FateKind::Unknown, seed < 1000);
        let mut search = SoupSearch::new(soups, (seed..seed + 1).into()).unwrap();
        search
            .run(|line| assert_eq!((line.kind, &line.census), (expected.kind, &expected.census)))
            .unwrap();
    }
}

/// Nothing but the replicator's getting away ends this search.
#[test]
fn a_replicator_is_not_run_to_the_limits() {
    let mut soups = usual("16x16", "HighLife");
    (soups.generations, soups.max_population) = (u64::MAX.into(), u64::MAX.into());
    let mut search = SoupSearch::new(soups, (418..419).into()).unwrap();
    search.run(|_| {}).unwrap();
    assert_eq!(search.summary().soups_with(FateKind::Unknown), 1);
}

fn life(live: Cells) -> Pattern {
    let [birth, survival] = NAMED_RULES[0].map(counts);
    pattern(&World { birth, survival, grid: Grid::Plane, live })
}

/// Whether the quick way gave a fate.
#[track_caller]
fn agrees(pattern: &Pattern) -> bool {
    let quick = VectorPath::available().map(|path| quick_fate(pattern, path));
    let Some(quick) = quick.collect::<Option<Vec<_>>>() else { return false };
    let general = fate(pattern);
    for quick in quick {
        assert_eq!((outline(&quick), &quick.census), (outline(&general), &general.census));
    }
    true
}

fn turned(pattern: &Pattern, turn: u8) -> Cells {
    let flipped = |(x, y): (i64, i64)| {
        (if turn & 1 == 1 { -x } else { x }, if turn & 2 == 2 { -y } else { y })
    };
    cells(pattern)
        .into_iter()
        .map(flipped)
        .map(|(x, y)| if turn & 4 == 4 { (y, x) } else { (x, y) })
        .collect()
}

pub fn object(name: &str, turn: u8, age: u8) -> Cells {
    turned(&Apgcode::named(name).unwrap().pattern().unwrap().advance(age).unwrap(), turn)
}

/// Blinker puffer 1, by Robert Wainwright.
const PUFFER: &str =
    "x = 9, y = 18\n3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!";

#[test]
fn lone_puffers_are_proven() {
    let soup = |seed, rule: &str| {
        Soup::new("16x16".parse().unwrap(), seed)
            .unwrap()
            .pattern()
            .with_rule(rule.parse().unwrap())
    };
    for puffer in [soup(40, "B368/S245"), soup(602, "B368/S245"), PUFFER.parse().unwrap()] {
        assert!(agrees(&puffer));
        assert_eq!(fate(&puffer).kind, FateKind::Grows);
    }
}

#[test]
fn ships_that_hit_graze_or_miss_from_afar() {
    let targets = ["glider", "lightweight spaceship", "pentadecathlon", "pulsar", "block"];
    let cases = iproduct!(targets, 0..4, -11..=11).map(|(target, turn, lane)| {
        let ship = object("glider", turn, 0);
        life(&ship | &moved(&object(target, 3 - turn, lane as u8 % 4), (40 + lane, -40)))
    });
    assert!(cases.filter(agrees).count() > 440);
}

pub const OBJECTS: [&str; 8] = [
    "glider",
    "glider",
    "glider",
    "lightweight spaceship",
    "heavyweight spaceship",
    "blinker",
    "pulsar",
    "pentadecathlon",
];

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn crowds_of_ships_and_oscillators(placed in vec((select(&OBJECTS[..]), 0..8u8, 0..15u8, (0..70i64, 0..70i64)), 1..9)) {
        let live = placed.into_iter().flat_map(|(name, turn, age, at)| moved(&object(name, turn, age), at));
        agrees(&life(live.collect()));
    }

    #[test]
    fn a_puffer_among_other_things(
        turn in 0..8u8,
        placed in vec((select(&OBJECTS[..]), 0..8u8, 0..15u8, (-60..60i64, -60..60i64)), 0..3),
    ) {
        let others = placed.into_iter().flat_map(|(name, turn, age, at)| moved(&object(name, turn, age), at));
        agrees(&life(turned(&PUFFER.parse().unwrap(), turn).into_iter().chain(others).collect()));
    }

    #[test]
    fn any_totalistic_rule([birth, survival] in rules(), live in vec((0..9i64, 0..9i64), 1..50)) {
        // Without B1 and B2, not everything explodes.
        let birth = birth.into_iter().filter(|&count| count > 2).collect();
        agrees(&pattern(&World { birth, survival, grid: Grid::Plane, live: Cells::from_iter(live) }));
    }
}
