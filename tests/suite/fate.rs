//! Fates that are known from the literature, or by construction.

use std::time::Instant;

use sparselife::{
    CancelToken, Cutoff, Fate, FateFinder, FateKind, Limits, Pattern, Point, Size, Soup, Topology,
    UBig,
};

use crate::{
    naive::Cell,
    support::{after, builtin, cells, corners, every_engine, moved, pattern_of, read, ten_to},
};

pub fn fate_within(pattern: &Pattern, generations: impl Into<UBig>) -> Fate {
    let mut finder = FateFinder::default();
    finder.generations = generations.into();
    finder.find(pattern).unwrap()
}

pub fn fate(pattern: &Pattern) -> Fate {
    FateFinder::default().find(pattern).unwrap()
}

/// The kind, the generation of settling, the period and the population.
pub fn outline(fate: &Fate) -> (FateKind, [Option<u64>; 3]) {
    let numbers = [&fate.settles_at, &fate.period, &fate.population];
    (fate.kind, numbers.map(|number| number.as_ref().map(|number| number.try_into().unwrap())))
}

/// As in `8 block, 6 glider`.
pub fn census(fate: &Fate) -> String {
    let entries = fate.census.as_ref().unwrap().iter().map(|object| {
        let name = object.apgcode.name().map_or(object.apgcode.to_string(), str::to_owned);
        format!("{} {name}", object.count)
    });
    entries.collect::<Vec<_>>().join(", ")
}

fn escaping(fate: &Fate) -> u64 {
    fate.escaping.as_ref().unwrap().iter().map(|ships| ships.count).sum()
}

fn together(parts: &[(&str, Cell)]) -> Pattern {
    let placed = |&(name, at): &(&str, Cell)| {
        moved(&cells(&if name.ends_with('!') { read(name) } else { builtin(name) }), at)
    };
    pattern_of(parts.iter().flat_map(placed))
}

fn on_torus(pattern: Pattern, width: u64, height: u64) -> Pattern {
    pattern.with_topology(Topology::Torus(Size::new(width, height).unwrap())).unwrap()
}

#[test]
fn methuselahs_settle_when_the_books_say() {
    let r = fate(&builtin("r-pentomino"));
    assert_eq!(outline(&r), (FateKind::Stabilises, [1103, 2, 116].map(Some)));
    assert_eq!(census(&r), "8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf");
    assert_eq!(escaping(&r), 6);
    assert_eq!(corners(r.bounding_box), Some([(-240, -258), (260, 266)]));
    assert_eq!(corners(r.core_box), Some([(-40, -17), (68, 33)]));

    let acorn = fate(&builtin("acorn"));
    assert_eq!(outline(&acorn), (FateKind::Stabilises, [5206, 2, 633].map(Some)));
    assert_eq!(escaping(&acorn), 13);

    let diehard = fate(&builtin("diehard"));
    assert_eq!(outline(&diehard), (FateKind::Dies, [Some(130), None, Some(0)]));
    assert_eq!((census(&diehard).as_str(), diehard.bounding_box), ("", None));
}

#[test]
fn a_fate_is_known_from_its_own_generation_on() {
    for (name, settles_at) in [("r-pentomino", 1103u32), ("diehard", 130), ("acorn", 5206)] {
        let pattern = builtin(name);
        assert_eq!(fate_within(&pattern, settles_at), fate(&pattern), "{name}");
        let early = fate_within(&pattern, settles_at - 1);
        assert_eq!(outline(&early), (FateKind::Unknown, [None; 3]), "{name}");
        let stopped = early.stopped.unwrap();
        assert_eq!(
            (stopped.cutoff, stopped.generation),
            (Cutoff::Generations, (settles_at - 1).into())
        );
    }
}

#[test]
fn ships_and_oscillators_have_their_periods_and_speeds() {
    for (name, period, by, speed) in
        [("glider", 4, (1, 1), "c/4 diagonal"), ("lwss", 4, (2, 0), "c/2 orthogonal")]
    {
        let ship = fate(&builtin(name));
        assert_eq!(
            (ship.kind, ship.period.clone()),
            (FateKind::Spaceship, Some(UBig::from(period as u8)))
        );
        assert_eq!(ship.displacement, Some(Point::new(by.0, by.1)));
        assert_eq!((ship.speed().unwrap().to_string(), escaping(&ship)), (speed.to_owned(), 1));
        assert_eq!(ship.core_box, None);
    }
    assert_eq!(outline(&fate(&builtin("pulsar"))), (FateKind::Oscillator, [0, 3, 48].map(Some)));
    assert_eq!(outline(&fate(&builtin("block"))), (FateKind::StillLife, [0, 1, 4].map(Some)));
    assert_eq!(outline(&fate(&read("!"))), (FateKind::Dies, [Some(0), None, Some(0)]));

    let three =
        fate(&together(&[("pulsar", (0, 0)), ("pentadecathlon", (30, 0)), ("toad", (0, 30))]));
    assert_eq!((three.period.clone(), three.displacement.clone()), (Some(30u8.into()), None));
    assert_eq!(census(&three), "1 pentadecathlon, 1 toad, 1 pulsar");
}

#[test]
fn ships_that_part_leave_no_ash() {
    let parting = fate(&together(&[("glider", (0, 20)), ("lwss", (0, 0))]));
    assert_eq!(outline(&parting), (FateKind::Stabilises, [Some(0), None, Some(14)]));
    assert_eq!((escaping(&parting), parting.core_box), (2, None));
}

#[test]
fn generations_count_on_from_the_files_own() {
    let saved = read("#CXRLE Pos=1000000000000000000000000,0 Gen=1000\nx = 3, y = 3\nb2o$2o$bo!");
    let later = fate_within(&saved, 1103u32);
    assert_eq!(later.settles_at, Some(2103u32.into()));
    assert_eq!(later.core_box.unwrap().min, Point::new(ten_to(24) - 40u8, -17));
}

#[test]
fn a_ship_with_something_in_its_way_has_not_escaped() {
    const FAR: i64 = 1_000_000_000_000;
    let meeting = |distance| together(&[("glider", (0, 0)), ("block", (distance, distance))]);
    assert_eq!(fate(&meeting(FAR)).kind, FateKind::Unknown);
    let (near, far) = (fate(&meeting(20)), fate_within(&meeting(FAR), ten_to(30)));
    assert_eq!((far.kind, census(&far)), (near.kind, census(&near)));
    assert_eq!(far.settles_at, near.settles_at.map(|at| at + 4 * (FAR as u64 - 20)));

    let passing = fate_within(&together(&[("glider", (0, 0)), ("block", (FAR + 8, FAR))]), 0u8);
    assert_eq!(outline(&passing), (FateKind::Stabilises, [0, 1, 9].map(Some)));
}

#[test]
fn a_spark_that_leaves_no_trace_still_puts_off_the_settling() {
    let pattern = together(&[("hwss", (0, 0)), ("pentadecathlon", (21, 8))]);
    let at = |name, place, age: u64| {
        moved(&cells(&after(&builtin(name), age, Default::default())), place)
    };
    let is_union = |age: u64| {
        cells(&after(&pattern, age, Default::default()))
            == &at("hwss", (0, 0), age) | &at("pentadecathlon", (21, 8), age)
    };
    let last_spark = (0..100).rfind(|&age| !is_union(age)).unwrap();
    assert!(is_union(0) && is_union(99));
    assert_eq!(fate(&pattern).settles_at, Some((last_spark + 1).into()));
}

#[test]
fn growth_is_proven_with_its_period() {
    for (name, period) in [("gosper-glider-gun", 30), ("simkin-glider-gun", 120)] {
        assert_eq!(outline(&fate(&builtin(name))), (FateKind::Grows, [0, period, 36].map(Some)));
    }
    assert_eq!(
        fate_within(&builtin("gosper-glider-gun"), 600u32),
        fate(&builtin("gosper-glider-gun"))
    );

    let engine = fate(&builtin("infinite-growth-10-cell"));
    assert_eq!((engine.kind, engine.period.clone()), (FateKind::Grows, Some(288u32.into())));
    assert_eq!(engine.speed().unwrap().to_string(), "c/12 diagonal");
    assert_eq!((engine.census, engine.escaping), (None, None));
}

/// Bill Gosper's puffer train, whose wake settles at 5533.
#[test]
fn a_puffers_wake_may_cross_the_lines_between_its_gliders() {
    let train = fate(&read("3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!"));
    assert_eq!((train.kind, train.period.clone()), (FateKind::Grows, Some(140u32.into())));
    assert_eq!(train.displacement, Some(Point::new(70, 0)));
    assert_eq!(train.settles_at, Some(5533u32.into()));
}

#[test]
fn a_gun_whose_stream_will_be_eaten_does_not_grow() {
    let eaten = |far: i64| {
        together(&[("gosper-glider-gun", (0, 0)), ("2o$obo$2bo$2b2o!", (27 + far, 13 + far))])
    };
    let (near, far) = (fate(&eaten(15)), fate(&eaten(3015)));
    assert_eq!((far.kind, far.period), (FateKind::Oscillator, Some(30u8.into())));
    assert_eq!(far.settles_at, near.settles_at.map(|at| at + 12_000u32));
    assert_eq!(fate_within(&eaten(1_000_005), 10_000u32).kind, FateKind::Unknown);
}

#[test]
fn growth_that_follows_no_fixed_law_is_unknown() {
    let replicator = fate_within(&builtin("replicator"), 20_000u32);
    assert_eq!((replicator.kind, replicator.growth), (FateKind::Unknown, None));
    assert_eq!(replicator.guess.unwrap().period, None);
}

#[test]
fn on_a_torus_the_period_is_that_of_the_exact_state() {
    let glider = fate(&on_torus(builtin("glider"), 30, 15));
    assert_eq!(outline(&glider), (FateKind::Oscillator, [0, 120, 5].map(Some)));
    assert_eq!((census(&glider).as_str(), escaping(&glider)), ("1 glider", 0));
    assert_eq!((glider.displacement, &glider.core_box), (None, &glider.bounding_box));

    let light = fate(&on_torus(read("3o$bo!"), 30, 15));
    assert_eq!(outline(&light), (FateKind::Oscillator, [9, 2, 12].map(Some)));
    assert_eq!(census(&light), "4 blinker");

    let huge = fate(&on_torus(builtin("glider"), 1_000_003, 999_983));
    assert_eq!(huge.period, Some(UBig::from(4u8) * 1_000_003u32 * 999_983u32));
    let pair = on_torus(together(&[("glider", (0, 0)), ("glider", (25, 25))]), 50, 50);
    assert_eq!(fate(&pair).period, Some(100u8.into()));
}

#[test]
fn a_glider_crosses_a_huge_bounded_grid() {
    let grid =
        |side| builtin("glider").with_topology(Topology::Bounded(Size::new(side, side).unwrap()));
    let (small, huge) =
        (fate(&grid(20).unwrap()), fate_within(&grid(1 << 40).unwrap(), ten_to(30)));
    assert_eq!((huge.kind, census(&huge).as_str()), (FateKind::StillLife, "1 block"));
    assert_eq!(huge.settles_at, small.settles_at.map(|at| at + 4 * ((1u64 << 40) - 20)));
}

#[test]
fn what_needs_its_grid_has_no_census() {
    let stripe = fate(&on_torus(read("6o2$6o!"), 6, 4));
    assert_eq!(
        (outline(&stripe), stripe.census),
        ((FateKind::StillLife, [0, 1, 12].map(Some)), None)
    );
}

#[test]
fn a_pattern_too_large_to_list_has_a_fate_but_no_census() {
    let branches = (4..=50).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    let blinkers = fate(&read("[M2]\n$$$.***$\n".to_owned() + &branches.collect::<String>()));
    assert_eq!((blinkers.kind, blinkers.census), (FateKind::Oscillator, None));
    assert_eq!((blinkers.settles_at, blinkers.period), (Some(UBig::ZERO), Some(2u8.into())));
}

#[test]
fn a_large_repeat_has_the_census_of_its_parts() {
    let part = together(&[("pulsar", (0, 0)), ("2ob2o$2ob2o!", (20, 0)), ("toad", (20, 8))]);
    let copies = (0..400).flat_map(|at| moved(&cells(&part), (at % 20 * 31, at / 20 * 19)));
    assert_eq!(census(&fate(&pattern_of(copies))), "800 block, 400 toad, 400 pulsar");
}

#[test]
fn solid_ash_needs_little_memory() {
    let soup = Soup::new(Size::new(500, 500).unwrap(), 0).unwrap().pattern();
    let (soup, mut finder) =
        (soup.with_rule("B5678/S45678".parse().unwrap()), FateFinder::default());
    finder.limits = Limits::default().with_memory(25 << 20);
    let found = finder.find(&soup).unwrap();
    let (start, period) = (found.settles_at.unwrap(), found.period.unwrap());
    let at = |generation: UBig| cells(&after(&soup, generation, Default::default()));
    assert_eq!(at(start.clone()), at(&start + &period));
    assert_ne!(at(&start - 1u8), at(start + period - 1u8));
    assert!(found.census.is_some());
}

#[test]
fn every_engine_finds_the_same_fate() {
    let soup = Soup::new(Size::new(12, 12).unwrap(), 3).unwrap().pattern();
    for pattern in [soup.clone(), on_torus(soup, 40, 30), builtin("gosper-glider-gun")] {
        let usual = fate(&pattern);
        for settings in every_engine(&pattern) {
            let mut finder = FateFinder::default();
            finder.settings = settings;
            assert_eq!(finder.find(&pattern).unwrap(), usual, "{settings:?}");
        }
    }
}

#[test]
fn each_limit_ends_a_search_and_is_named() {
    let explosion = read("x = 4, y = 4, rule = B2/S\n2o$bo$3o$o2bo!");
    let cutoff = |max_population: Option<u32>, limits: Limits| {
        let (mut finder, token) = (FateFinder::default(), CancelToken::new());
        let cancels = max_population == Some(u32::MAX);
        (finder.max_population, finder.limits) =
            (max_population.map(Into::into), limits.with_cancel_token(&token));
        let fate = finder.find_with_progress(&explosion, |_| {
            if cancels {
                token.cancel()
            }
        });
        fate.unwrap().stopped.unwrap().cutoff
    };
    assert_eq!(cutoff(Some(999), Limits::default()), Cutoff::Population);
    assert_eq!(cutoff(None, Limits::default().with_memory(200_000)), Cutoff::Memory);
    assert_eq!(cutoff(None, Limits::default().with_deadline(Instant::now())), Cutoff::Deadline);
    assert_eq!(cutoff(Some(u32::MAX), Limits::default()), Cutoff::Cancelled);
}
