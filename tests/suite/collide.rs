//! Collisions, held to the Life Lexicon's table and to a search with the naive stepper.

use std::{collections::BTreeSet, time::Duration};

use itertools::{Itertools, iproduct};
use proptest::{prelude::*, sample::select};
use sparselife::{
    Angle, Apgcode, CollideError, Collider, Collision, Cutoff, FateKind, Limits, Pattern, Stop,
    Topology,
};

use crate::{
    naive::{Cell, Cells, Grid, World},
    support::{builtin, cells, moved, orientations, seeded, shape},
    worlds::{NAMED_RULES, box_of, counts, history, pattern},
};

fn collisions(a: &Pattern, b: &Pattern) -> Result<Vec<Collision>, CollideError> {
    Collider::default().collide(a, b)?.collect()
}

fn census(collision: &Collision) -> Vec<(&str, u64)> {
    let census = collision.fate.census.as_ref().unwrap();
    census.iter().map(|at| (at.apgcode.name().unwrap(), at.count)).collect()
}

#[test]
fn two_gliders_collide_as_the_lexicon_says() {
    let all = collisions(&builtin("glider"), &builtin("glider")).unwrap();
    let by_angle = |is_wanted: &dyn Fn(&Collision) -> bool| {
        [Angle::RightAngle, Angle::HeadOn]
            .map(|angle| all.iter().filter(|at| at.angle == Some(angle) && is_wanted(at)).count())
    };
    assert_eq!((all.len(), by_angle(&|_| true)), (71, [38, 33]));
    for (result, expected) in [
        (&[][..], [11, 17]),
        (&[("block", 1)], [3, 3]),
        (&[("beehive", 4)], [3, 2]),
        (&[("beehive", 1)], [1, 0]),
        (&[("blinker", 1)], [2, 1]),
        (&[("boat", 1)], [0, 1]),
        (&[("glider", 1)], [1, 1]),
        (&[("pond", 1)], [1, 1]),
    ] {
        assert_eq!(by_angle(&|at| census(at) == result), expected, "{result:?}");
    }
    let making = |what: &str| by_angle(&|at| at.makes(&what.parse().unwrap()));
    assert_eq!(making("eater"), [1, 0]);
    assert_eq!((making("spaceship"), making("oscillator")), (making("glider"), making("blinker")));
}

/// An object alone, at any time.
struct Flight {
    phases: Vec<Cells>,
    by: Cell,
}

impl Flight {
    fn of(world: World) -> Option<Self> {
        let mut phases = history(world, 8);
        let period = (1..=8).find(|&at| shape(&phases[at]) == shape(&phases[0]))?;
        let [first, again] = [0, period].map(|at| *phases[at].first().unwrap());
        phases.truncate(period);
        Some(Self { phases, by: (again.0 - first.0, again.1 - first.1) })
    }

    fn at(&self, time: i64, (x, y): Cell) -> Cells {
        let period = self.phases.len() as i64;
        let laps = time.div_euclid(period);
        moved(
            &self.phases[time.rem_euclid(period) as usize],
            (x + laps * self.by.0, y + laps * self.by.1),
        )
    }
}

fn in_any_orientation(cells: &Cells) -> Cells {
    orientations(cells).map(|turned| shape(&turned)).min().unwrap()
}

/// Tries every pair of phases in every place for the first step that goes wrong, and then goes back to
/// where their boxes were apart. `None` if one does not repeat.
fn naive_starts(a: &World, b: &World) -> Option<BTreeSet<Cells>> {
    /// The objects of these tests are clear of each other so many generations before they meet.
    const PAST: i64 = 100;
    let (ship, mut starts) = (Flight::of(a.clone())?, BTreeSet::new());
    for live in orientations(&b.live).map(|turned| shape(&turned)).unique() {
        let other = Flight::of(World { live, ..b.clone() })?;
        let [periods, other_periods] = [&ship, &other].map(|at| at.phases.len() as i64);
        if (ship.by.0 * other_periods, ship.by.1 * other_periods)
            == (other.by.0 * periods, other.by.1 * periods)
        {
            continue;
        }
        for (i, j, x, y) in iproduct!(0..periods, 0..other_periods, -13..=10, -13..=10) {
            let at = |time: i64| [ship.at(i + time, (0, 0)), other.at(j + time, (x, y))];
            let both = |time: i64| Cells::from_iter(at(time).into_iter().flatten());
            let are_near = |time: i64| {
                let [[a, b], [c, d]] = at(time).map(|cells| box_of(&cells).unwrap());
                (a.0 - d.0).max(c.0 - b.0).max(a.1 - d.1).max(c.1 - b.1) <= 2
            };
            let goes_wrong = |time: i64| {
                are_near(time) && {
                    let mut world = World { live: both(time), ..a.clone() };
                    world.step();
                    world.live != both(time + 1)
                }
            };
            if goes_wrong(0) && !(-PAST..0).rev().any(goes_wrong) {
                let touch = (-PAST..=0).find(|&time| are_near(time)).unwrap();
                assert!(touch > -PAST);
                starts.insert(in_any_orientation(&both(touch - 1)));
            }
        }
    }
    Some(starts)
}

/// Gives their angles.
fn assert_all_are_found(names: [&str; 2], rule: [u16; 2]) -> Vec<Option<Angle>> {
    let [a, b] = names.map(|name| {
        let ([birth, survival], object) = (rule.map(counts), Apgcode::named(name).unwrap());
        World { birth, survival, grid: Grid::Plane, live: cells(&object.pattern().unwrap()) }
    });
    let mut collider = Collider::default();
    collider.generations = 0u8.into();
    let (found, expected) =
        match (collider.collide(&pattern(&a), &pattern(&b)), naive_starts(&a, &b)) {
            (Ok(found), Some(expected)) => (Vec::from_iter(found.map(Result::unwrap)), expected),
            (Err(CollideError::DoesNotRepeat { .. }), None) => return Vec::new(),
            _ => panic!("{names:?} repeat for only one of the searches"),
        };
    let starts = found.iter().map(|at| in_any_orientation(&cells(&at.start))).sorted();
    assert!(starts.eq(expected), "{names:?}");
    found.iter().map(|at| at.angle).dedup().collect()
}

#[test]
fn ships_meet_at_every_angle_and_may_overtake() {
    use Angle::*;
    let (life, lwss) = (NAMED_RULES[0], "lightweight spaceship");
    assert_eq!(assert_all_are_found(["glider", lwss], life), [Acute, Obtuse].map(Some));
    assert_eq!(
        assert_all_are_found([lwss, "loafer"], life),
        [Overtaking, RightAngle, HeadOn].map(Some)
    );
    assert_eq!(assert_all_are_found([lwss, "toad"], life), [None]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: seeded().cases / 32, ..seeded() })]

    #[test]
    fn every_start_is_found_once_in_any_rule_with_a_glider(
        other in select(&["glider", "block", "beehive", "boat", "loaf", "eater 1", "blinker"][..]),
        [birth, survival] in [0..512u16, 0..512u16],
    ) {
        let rule = [0b1000 | birth & 0b1_1100_0000, 0b1100 | survival & 0b1_1110_0001];
        assert_all_are_found(["glider", other], rule);
    }
}

#[test]
fn starts_side_by_side_leave_just_what_each_does_alone() {
    for names in [["glider", "glider"], ["lwss", "block"], ["glider", "beehive"]] {
        let all = collisions(&builtin(names[0]), &builtin(names[1])).unwrap();
        let together = Collider::default().side_by_side(&all).unwrap().fate().unwrap();
        let objects = |fates: &[&sparselife::Fate]| {
            let census = fates.iter().flat_map(|fate| fate.census.clone().unwrap());
            census.map(|at| (at.apgcode, at.count)).into_grouping_map().sum()
        };
        assert_eq!(objects(&[&together]), objects(&Vec::from_iter(all.iter().map(|at| &at.fate))));
        assert_eq!(together.settles_at, all.into_iter().filter_map(|at| at.fate.settles_at).max());
    }
}

#[test]
fn an_explosion_is_unknown_and_the_rest_go_on() {
    let [glider, block] =
        ["glider", "block"].map(|name| builtin(name).with_rule("B3/S236".parse().unwrap()));
    let all = collisions(&block, &glider).unwrap();
    let (unknown, known): (Vec<_>, Vec<_>) =
        all.iter().partition(|at| at.fate.kind == FateKind::Unknown);
    assert!(!unknown.is_empty() && !known.is_empty());
    assert!(
        unknown.iter().all(|at| at.fate.stopped.as_ref().unwrap().cutoff == Cutoff::Population)
    );
    assert_eq!(
        Collider::default().side_by_side(&all).unwrap().population(),
        (9 * all.len()).into()
    );
}

#[test]
fn what_cannot_collide_is_refused() {
    let (glider, block) = (builtin("glider"), builtin("block"));
    let error = |a: &Pattern, b: &Pattern| collisions(a, b).unwrap_err();
    assert_eq!(error(&block, &builtin("blinker")), CollideError::NoShip);
    assert!(matches!(error(&Pattern::new(), &block), CollideError::Empty { index: 0, .. }));
    for name in ["r-pentomino", "gosper-glider-gun", "diehard"] {
        assert!(matches!(
            error(&glider, &builtin(name)),
            CollideError::DoesNotRepeat { index: 1, .. }
        ));
    }
    assert_eq!(
        error(&glider, &block.clone().with_rule("HighLife".parse().unwrap())),
        CollideError::TwoRules
    );
    let torus = Topology::Torus("30x15".parse().unwrap());
    assert_eq!(
        error(&glider, &block.clone().with_topology(torus).unwrap()),
        CollideError::FiniteGrid
    );
    for apart in [2_000_000, i64::MAX] {
        let pair = block.union(&block.shift(apart, apart).unwrap()).unwrap();
        assert_eq!(error(&glider, &pair), CollideError::TooLarge);
    }

    let limits = Limits::default;
    for (limits, stop) in [
        (limits().with_timeout(Duration::ZERO), Stop::Deadline),
        (limits().with_memory(1000), Stop::OutOfMemory),
    ] {
        let mut collider = Collider::default();
        collider.limits = limits;
        assert_eq!(collider.collide(&glider, &glider).err(), Some(stop.into()));
    }
}
