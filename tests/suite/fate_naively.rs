//! Fates, held to what the naive stepper shows.

use std::collections::BTreeMap;

use proptest::{collection::vec, prelude::*, sample::select};
use sparselife::{FateKind, VectorPath, unstable::quick_fate};

use crate::{
    fate::{fate_within, outline},
    naive::{Cell, Cells, Grid, World},
    support::{builtin, cell, cells, corners, moved, seeded},
    worlds::{NAMED_RULES, box_of, counts, history, pattern, rules},
};

/// Cells that repeat when they are alone.
struct Object {
    phases: Vec<Cells>,
    by: Cell,
}

impl Object {
    fn of(mut world: World) -> Option<Self> {
        let mut phases = vec![world.live.clone()];
        while phases.len() <= 60 {
            world.step();
            let (first, now) = (phases[0].first()?, world.live.first()?);
            let by = (now.0 - first.0, now.1 - first.1);
            if moved(&phases[0], by) == world.live {
                return Some(Self { phases, by });
            }
            phases.push(world.live.clone());
        }
        None
    }

    fn at(&self, time: i64) -> Cells {
        let period = self.phases.len() as i64;
        let laps = time.div_euclid(period);
        moved(&self.phases[time.rem_euclid(period) as usize], (laps * self.by.0, laps * self.by.1))
    }
}

/// The groups that are far from each other.
fn groups(mut cells: Cells) -> Vec<Cells> {
    let mut groups = Vec::new();
    while let Some(first) = cells.pop_first() {
        let (mut group, mut done) = (vec![first], 0);
        while let Some(&(x, y)) = group.get(done) {
            let is_near = |cell: &Cell| (cell.0 - x).abs().max((cell.1 - y).abs()) <= 6;
            group.extend(cells.iter().copied().filter(is_near));
            cells.retain(|cell| !is_near(cell));
            done += 1;
        }
        groups.push(group.into_iter().collect());
    }
    groups
}

/// Checks a fate on the plane against the last of so many generations. False if that is not yet ash.
fn agrees_on_the_plane(world: &World, generations: usize) -> bool {
    let fate = fate_within(&pattern(world), generations);
    let history = history(world.clone(), generations);
    let alone = |live| Object::of(World { live, ..world.clone() });
    let objects = groups(history[generations].clone()).into_iter().map(alone);
    let Some(objects) = objects.collect::<Option<Vec<_>>>() else { return false };
    let union = |age: usize, objects: &mut dyn Iterator<Item = &Object>| -> Cells {
        objects.flat_map(|object| object.at(age as i64 - generations as i64)).collect()
    };
    // Whatever is going to meet does so soon, or the fate cannot be unknown.
    let later = self::history(World { live: history[generations].clone(), ..world.clone() }, 400);
    if (0..later.len()).any(|age| later[age] != union(generations + age, &mut objects.iter())) {
        assert_eq!(fate.kind, FateKind::Unknown);
        return true;
    }

    let misfit = (0..generations).rfind(|&age| history[age] != union(age, &mut objects.iter()));
    let age = misfit.map_or(0, |age| age + 1);
    let core = |age| union(age, &mut objects.iter().filter(|object| object.by == (0, 0)));
    let whole = Object::of(World { live: history[age].clone(), ..world.clone() });
    let (kind, period) = match &whole {
        _ if objects.is_empty() => (FateKind::Dies, None),
        Some(Object { phases, by: (0, 0) }) if phases.len() == 1 => (FateKind::StillLife, Some(1)),
        Some(Object { phases, by: (0, 0) }) => (FateKind::Oscillator, Some(phases.len())),
        Some(Object { phases, .. }) => (FateKind::Spaceship, Some(phases.len())),
        None if core(age).is_empty() => (FateKind::Stabilises, None),
        None => (FateKind::Stabilises, (1..).find(|period| core(age + period) == core(age))),
    };
    let numbers = [Some(age), period, Some(history[age].len())];
    let expected = (kind, numbers.map(|number| number.map(|number| number as u64)));
    assert_eq!(outline(&fate), expected);
    let has_only_common_ships =
        objects.iter().all(|at| at.by == (0, 0) || 4 % at.phases.len() == 0);
    for path in VectorPath::available().filter(|_| has_only_common_ships && !world.live.is_empty())
    {
        let quick = quick_fate(&pattern(world), path).unwrap();
        assert_eq!((outline(&quick), &quick.census), (expected, &fate.census), "{path}");
    }
    assert_eq!(corners(fate.bounding_box), box_of(&history[age]));
    assert_eq!(corners(fate.core_box), box_of(&core(age)));
    assert_eq!(
        fate.displacement.as_ref().map(cell),
        whole.map(|at| at.by).filter(|&by| by != (0, 0))
    );
    true
}

fn life(live: Cells) -> World {
    let [birth, survival] = NAMED_RULES[0].map(counts);
    World { birth, survival, grid: Grid::Plane, live }
}

#[test]
fn every_near_miss_of_a_glider_is_told_from_a_hit() {
    let glider = cells(&builtin("glider"));
    for target in ["block", "blinker", "beehive", "toad"] {
        let checked = (-9..=9).filter(|lane| {
            let live = &glider | &moved(&cells(&builtin(target)), (14 + lane, 14));
            // Before they meet, nothing but the courses can say.
            let early = fate_within(&pattern(&life(live.clone())), 0u8);
            let late = fate_within(&pattern(&life(live.clone())), 9999u32);
            assert_eq!(early.kind != FateKind::Unknown, late.settles_at == Some(0u8.into()));
            agrees_on_the_plane(&life(live), 200)
        });
        assert!(checked.count() >= 12, "{target}");
    }
}

fn soups(side: i64) -> impl Strategy<Value = Cells> {
    vec((0..side, 0..side), 0..(side * side) as usize).prop_map(Cells::from_iter)
}

/// Rules in which most small soups are soon over, and some leave ships.
fn calm_rules() -> impl Strategy<Value = [u16; 2]> {
    let others = [[0b100_1000, 0b10_0110], [0b1_0100_1000, 0b11_0100], [0b1000, 0b1010]];
    select([&[NAMED_RULES[0]; 2], &NAMED_RULES[1..3], &others[..]].concat())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn small_soups_on_the_plane(rule in calm_rules(), live in soups(6)) {
        let [birth, survival] = rule.map(counts);
        agrees_on_the_plane(&World { birth, survival, grid: Grid::Plane, live }, 130);
    }

    #[test]
    fn any_rule_on_a_small_grid(
        [birth, survival] in rules(),
        (width, height, wraps) in (1..11i64, 1..8i64, any::<bool>()),
        live in soups(7),
    ) {
        let grid = if wraps { Grid::Torus(width, height) } else { Grid::Bounded(width, height) };
        let live = live.into_iter().filter_map(|cell| grid.locate(cell)).collect();
        let world = World { birth, survival, grid, live };
        let (history, mut seen) = (history(world.clone(), 120), BTreeMap::new());
        let cycle = history.iter().zip(0u64..).find_map(|(cells, age)| Some((seen.insert(cells, age)?, age)));
        let fate = fate_within(&pattern(&world), 120u8);
        let Some((first, again)) = cycle else {
            let end = fate.settles_at.zip(fate.period).map(|(at, period)| at + period);
            prop_assert!(end.is_none_or(|end| end > 120u8.into()));
            return Ok(());
        };
        let settled = &history[first as usize];
        let (kind, period) = match again - first {
            1 if settled.is_empty() => (FateKind::Dies, None),
            1 => (FateKind::StillLife, Some(1)),
            period => (FateKind::Oscillator, Some(period)),
        };
        prop_assert_eq!(outline(&fate), (kind, [Some(first), period, Some(settled.len() as u64)]));
        prop_assert_eq!(corners(fate.bounding_box), box_of(settled));
    }
}
