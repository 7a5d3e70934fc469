//! Proofs of growth, held to runs far past them, on patterns that almost qualify.

use proptest::{prelude::*, sample::select};
use sparselife::{EngineKind, Fate, FateKind, GrowthOrder, IBig, Pattern, Point, UBig};

use crate::{
    fate::{fate, fate_within, outline},
    fleets::turned,
    machines::{tape, track},
    naive::{Cell, Cells},
    scenes::{SPACE_RAKE, life},
    support::{after, builtin, cell, cells, engine, moved, pattern_of, read, seeded, ten_to},
    worlds::history,
};

/// Paul Schick's blinker ship. Its front goes at c/2, and its back at 6c/13.
const BLINKER_SHIP: &str = "10b4o$10bo3bo$10bo$b2o8bo2bo$2ob2o$b4o3bo$2b2o3bob2o8bo4b3o$6bo3bo8bo4bobo$\
                            2b2o3bob2o8bo4b3o$b4o3bo$2ob2o$b2o8bo2bo$10bo$10bo3bo$10b4o!";

/// Tim Coe's spacefiller.
const MAX: &str = "18bo$17b3o$12b3o4b2o$11bo2b3o2bob2o$10bo3bobo2bobo$10bo4bobobobob2o$12bo4bobo3b2o$\
                   4o5bobo4bo3bob3o$o3b2obob3ob2o9b2o$o5b2o5bo$bo2b2obo2bo2bob2o$7bobobobobobo5b4o$\
                   bo2b2obo2bo2bo2b2obob2o3bo$o5b2o3bobobo3b2o5bo$o3b2obob2o2bo2bo2bob2o2bo$\
                   4o5bobobobobobo$10b2obo2bo2bob2o2bo$13bo5b2o5bo$b2o9b2ob3obob2o3bo$\
                   2b3obo3bo4bobo5b4o$2b2o3bobo4bo$2b2obobobobo4bo$5bobo2bobo3bo$4b2obo2b3o2bo$\
                   6b2o4b3o$7b3o$8bo!";

/// With the period that a fate names, a multiple of every period in these scenes.
const OTHER_PERIODS: u32 = 16 * 9 * 5 * 7 * 13;

fn run(pattern: &Pattern, generations: UBig) -> Pattern {
    after(pattern, generations, engine(EngineKind::HashLife))
}

/// Whatever the fate is, it still holds after a thousand long periods.
fn assert_holds_far_past(pattern: &Pattern, fate: &Fate) {
    let (Some(start), Some(period)) = (&fate.settles_at, &fate.period) else {
        assert_eq!(fate.kind, FateKind::Dies, "{fate:?}");
        return;
    };
    let settled = run(pattern, start.clone());
    assert_eq!(Some(settled.population()), fate.population);
    let [first, second, third, far] = [0u32, 1, 2, 1000]
        .map(|laps| IBig::from(run(&settled, period * OTHER_PERIODS * laps).population()));
    let (gain, bend): (IBig, IBig) = (&second - &first, &first + third - 2 * second);
    assert_eq!(far, first + &gain * 1000 + &bend * (1000 * 999 / 2));
    let order = if bend.is_zero() { GrowthOrder::Linear } else { GrowthOrder::Quadratic };
    assert_eq!(fate.growth, (!gain.is_zero()).then_some(order));
    assert_eq!(fate.kind == FateKind::Grows, fate.growth.is_some());
}

/// The count, the name and the way of each.
fn emits(fate: &Fate) -> Vec<(u64, &'static str, Option<Cell>)> {
    let all = fate.emits.iter().flatten();
    all.map(|at| (at.count, at.apgcode.name().unwrap(), at.displacement.as_ref().map(cell)))
        .collect()
}

fn gun_and(target: &str, place: Cell) -> Cells {
    &cells(&builtin("gosper-glider-gun")) | &moved(&cells(&builtin(target)), place)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: seeded().cases / 16, ..seeded() })]

    #[test]
    fn a_stream_may_hit_something_very_late(
        target in select(vec!["block", "blinker", "beehive", "boat", "eater"]),
        distance in 3000..300_000i64,
        lane in -9..=9i64,
        turn in 0..8u8,
    ) {
        let pattern = pattern_of(turned(gun_and(target, (14 + distance + lane, distance)), turn));
        let late = fate_within(&pattern, ten_to(9));
        assert_holds_far_past(&pattern, &late);
        let is_a_miss = late.settles_at == Some(UBig::ZERO);
        prop_assert!(is_a_miss || late.settles_at > Some((4 * distance as u64 - 200).into()));
        let early = fate_within(&pattern, 5000u32);
        prop_assert_eq!(early.kind, if is_a_miss { FateKind::Grows } else { FateKind::Unknown });
    }

    #[test]
    fn streams_may_cross_or_collide(distance in 200..3000i64, shift in 0..60i64) {
        let gun = cells(&builtin("simkin-glider-gun"));
        let other = moved(&turned(gun.clone(), 1).collect(), (-2 * distance, shift));
        let pattern = pattern_of(&gun | &other);
        assert_holds_far_past(&pattern, &fate(&pattern));
    }
}

#[test]
fn growth_settles_where_the_naive_stepper_shows_its_last_misfit() {
    const GENERATIONS: usize = 900;
    let checked = (-4..=4).filter(|lane| {
        let live = gun_and("block", (34 + lane, 20));
        let found = fate(&pattern_of(live.clone()));
        let start = usize::try_from(found.settles_at.unwrap()).unwrap();
        if found.kind != FateKind::Grows || start > GENERATIONS / 2 {
            return false;
        }
        let history = history(life(live), GENERATIONS);
        let fits = |age: usize| {
            let (now, later) = (&history[age], &history[age + 60]);
            let comes_again = |&(x, y): &Cell| {
                [(0, 0), (15, 15), (15, -15), (-15, 15), (-15, -15)]
                    .iter()
                    .any(|by| later.contains(&(x + by.0, y + by.1)))
            };
            later.len() == now.len() + 10 && now.iter().all(comes_again)
        };
        assert_eq!(start, (0..GENERATIONS - 60).rfind(|&age| !fits(age)).map_or(0, |age| age + 1));
        true
    });
    assert!(checked.count() >= 3);
}

#[test]
fn the_distance_to_a_meeting_costs_nothing() {
    let meeting = |distance: i64| pattern_of(gun_and("block", (14 + distance, distance)));
    let (near, far) = (fate(&meeting(100)), fate_within(&meeting(1_000_000_000), ten_to(10)));
    assert_eq!(far.settles_at, near.settles_at.map(|at| at + 4 * (1_000_000_000u64 - 100)));

    let guess = fate(&meeting(1_000_000_000)).guess.unwrap();
    assert_eq!(guess.growth, Some(GrowthOrder::Linear));
    assert!((3_999_990_000u64.into()..far.settles_at.unwrap()).contains(&guess.meeting.unwrap()));
}

#[test]
fn streams_that_cross_without_touching_are_both_emitted() {
    let gun = cells(&builtin("simkin-glider-gun"));
    let both = |shift| pattern_of(&gun | &moved(&turned(gun.clone(), 1).collect(), (-600, shift)));
    let mut fates = (0..30).step_by(5).map(|shift| fate(&both(shift)));
    let crossing = fates.find(|fate| fate.settles_at == Some(UBig::ZERO)).unwrap();
    assert_eq!(outline(&crossing), (FateKind::Grows, [0, 120, 72].map(Some)));
    assert_eq!(emits(&crossing), [(-1, -1), (1, -1)].map(|way| (1, "glider", Some(way))));
}

#[test]
fn a_fleet_that_also_fits_another_speed_stays_with_its_own() {
    let glider = cells(&builtin("glider"));
    let fleet = (5..205).flat_map(|at| moved(&glider, (20 * at, 20 * at)));
    let gun = turned(cells(&builtin("gosper-glider-gun")), 2);
    let pattern = pattern_of(gun.chain(fleet).chain(turned(moved(&glider, (100, 100)), 3)));
    let found = fate(&pattern);
    assert_eq!(outline(&found), (FateKind::Grows, [0, 30, 1041].map(Some)));
    assert_holds_far_past(&pattern, &found);
}

#[test]
fn a_puffer_has_the_speed_of_its_front() {
    let ship = read(BLINKER_SHIP);
    let found = fate(&ship);
    assert_eq!(outline(&found), (FateKind::Grows, [0, 12, 63].map(Some)));
    assert_eq!(
        (&found.displacement, emits(&found)),
        (&Some(Point::new(-6, 0)), vec![(1, "blinker", None)])
    );
    assert_holds_far_past(&ship, &found);
}

#[test]
fn guns_rakes_and_puffers_say_what_they_emit() {
    assert_eq!(emits(&fate(&builtin("gosper-glider-gun"))), [(1, "glider", Some((1, 1)))]);
    assert_eq!(emits(&fate(&builtin("infinite-growth-10-cell"))), [(8, "block", None)]);
    let rake = fate(&read(SPACE_RAKE));
    assert_eq!((&rake.period, emits(&rake).len(), emits(&rake)[0].0), (&Some(20u8.into()), 1, 1));
}

#[test]
fn a_law_may_have_a_large_prime_in_its_period() {
    let ring = &track(4, [200, 300]) | &tape([0]);
    let period = u64::try_from(fate(&pattern_of(ring.clone())).period.unwrap()).unwrap();
    assert!(
        (2..100).fold(period, |rest, factor| rest / if rest % factor == 0 { factor } else { 1 })
            > 100
    );

    let pattern = pattern_of(&ring | &moved(&cells(&builtin("gosper-glider-gun")), (2000, 2000)));
    let found = fate(&pattern);
    assert_eq!((found.kind, &found.period), (FateKind::Grows, &Some(30u8.into())));
    assert_eq!(emits(&found), [(1, "glider", Some((1, 1)))]);
}

#[test]
fn a_spacefiller_grows_quadratically_unless_something_is_in_its_way() {
    let found = fate(&read(MAX));
    assert_eq!((found.growth, &found.period), (Some(GrowthOrder::Quadratic), &Some(4u8.into())));
    assert_eq!((&found.displacement, &found.emits), (&None, &None));
    assert_holds_far_past(&read(MAX), &found);

    for place in [(1 << 30, 0), (-700_000, 900_000), (123_456, -7)] {
        let doomed = pattern_of(&cells(&read(MAX)) | &moved(&cells(&builtin("block")), place));
        let found = fate_within(&doomed, 20_000u32);
        assert_eq!(found.kind, FateKind::Unknown);
        assert_eq!(found.guess.unwrap().growth, Some(GrowthOrder::Quadratic));
    }
}

#[test]
fn squares_that_merge_settle_no_sooner() {
    for place in [(3000, 0), (2000, 2000), (-1000, 4000)] {
        let pattern =
            pattern_of([(0, 0), place]).with_rule("B12345678/S012345678".parse().unwrap());
        let (found, meeting) = (fate(&pattern), place.0.max(place.1) as u64 / 2);
        assert_eq!(found.growth, Some(GrowthOrder::Quadratic));
        assert!(found.settles_at.iter().all(|at| *at >= (meeting - 2).into()));
        assert_ne!(fate_within(&pattern, meeting / 2).settles_at, Some(UBig::ZERO));
    }
}
