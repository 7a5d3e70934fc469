//! Fates, objects, figures, events and collisions under every family of rules and on every grid, held to what the
//! naive stepper shows.

use std::collections::{BTreeMap, BTreeSet};

use itertools::iproduct;
use proptest::{collection::vec, prelude::*};
use sparselife::{
    Collider, FateKind, Finding, MissingFigure, ObjectFinder, ObjectKind, Pattern, Rule, Run,
    RunOptions, Universe,
};

use crate::{
    any_worlds::{
        calm_tables, counted, few_patches, grids_with, lopsided_life, pattern, split, tables,
        worlds_of,
    },
    fate::{fate_within, outline},
    naive::{Cell, Cells},
    naive_tables::{AnyGrid, AnyWorld, Edges, HEXAGONAL, MOORE, Table},
    support::{builtin, cell, cells, corners, moved, seeded},
    worlds::box_of,
};

fn soups(side: i64) -> impl Strategy<Value = Vec<Cell>> {
    vec((0..side, 0..side), 1..(side * side) as usize)
}

fn on_the_plane() -> impl Strategy<Value = AnyWorld> {
    worlds_of(calm_tables(), Just(AnyGrid::PLANE), soups(6)).prop_filter("it explodes", is_tame)
}

fn on_any_grid() -> impl Strategy<Value = AnyWorld> {
    let cells = prop_oneof![soups(6), few_patches(2)];
    worlds_of(calm_tables(), grids_with(|| 6..30i64), cells).prop_filter("it explodes", is_tame)
}

fn is_tame(world: &AnyWorld) -> bool {
    world.clone().after(40).held.len() < 150
}

/// The first return of the very cells, with the same background: its period and its displacement.
fn recurrence(world: &AnyWorld, most: usize) -> Option<(usize, Cell)> {
    let mut later = world.clone();
    (1..=most).find_map(|period| {
        later.step();
        let (first, now) = (world.held.first()?, later.held.first()?);
        let by = (now.0 - first.0, now.1 - first.1);
        (later.background == world.background && moved(&world.held, by) == later.held)
            .then_some((period, by))
    })
}

fn alone(world: &AnyWorld, held: Cells, generation: u64) -> AnyWorld {
    AnyWorld::new(world.rule.clone(), AnyGrid::PLANE, held, generation)
}

/// By a sixth of a turn.
fn turned_as_hexagons(cells: &Cells) -> Cells {
    cells.iter().map(|&(x, y)| (x - y, x)).collect()
}

fn census(world: &AnyWorld) -> Option<Vec<(String, u64)>> {
    let census = fate_within(&pattern(world), 400u32).census?;
    Some(census.iter().map(|at| (at.apgcode.to_string(), at.count)).collect())
}

fn first_in_which(world: &AnyWorld, condition: &str, generations: u32) -> sparselife::UBig {
    let mut options = RunOptions::new(generations);
    options.until = vec![condition.parse().unwrap()];
    let mut run = Run::new(pattern(world), &options).unwrap();
    run.finish().unwrap();
    run.universe().generation().clone()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_fate_on_a_small_grid(world in worlds_of(tables(), grids_with(|| 1..7i64), soups(6))) {
        prop_assume!(world.grid.is_finite());
        let (history, mut seen) = (world.clone().history(120), BTreeMap::new());
        let cycle = history.iter().zip(0u64..).find_map(|(cells, age)| Some((seen.insert(cells, age)?, age)));
        let Some((first, again)) = cycle else { return Ok(()) };
        let settled = &history[first as usize];
        let (kind, period) = match again - first {
            1 if settled.is_empty() => (FateKind::Dies, None),
            1 => (FateKind::StillLife, Some(1)),
            period => (FateKind::Oscillator, Some(period)),
        };
        let expected = [Some(world.generation + first), period, Some(settled.len() as u64)];
        prop_assert_eq!(outline(&fate_within(&pattern(&world), 120u8)), (kind, expected));
    }

    #[test]
    fn a_fate_holds_and_its_census_has_objects(world in prop_oneof![on_the_plane(), on_any_grid()]) {
        let fate = fate_within(&pattern(&world), 300u32);
        let (kind, [Some(first), period, Some(population)]) = outline(&fate) else { return Ok(()) };
        let settled = world.clone().after(first - world.generation);
        prop_assert_eq!((settled.held.len() as u64, box_of(&settled.held)), (population, corners(fate.bounding_box)));
        let by = fate.displacement.as_ref().map_or((0, 0), cell);
        match kind {
            FateKind::Dies => prop_assert!(settled.held.is_empty()),
            FateKind::Stabilises | FateKind::Grows => prop_assert_eq!(recurrence(&settled, 100), None),
            _ if world.grid == AnyGrid::PLANE => prop_assert_eq!(recurrence(&settled, 2000), Some((period.unwrap() as usize, by))),
            _ => prop_assert_eq!(settled.clone().after(period.unwrap()).held, moved(&settled.held, by)),
        }
        for object in fate.census.iter().flatten().filter(|at| at.apgcode.to_string().starts_with('x')) {
            let code = object.apgcode.to_string();
            let (period, by) = recurrence(&alone(&world, cells(&object.apgcode.pattern().unwrap()), 0), 400).expect(&code);
            let prefix = match (period, by) {
                (1, (0, 0)) => "xs".to_owned(),
                (_, (0, 0)) => format!("xp{period}_"),
                _ => format!("xq{period}_"),
            };
            prop_assert!(code.starts_with(&prefix), "{} is {}", code, prefix);
        }
    }

    #[test]
    fn ships_leave_along_a_tube(held in soups(5), side in 9..30i64, gliders in vec((8..40i64, 0..9i64, any::<[bool; 2]>()), 1..3)) {
        let (grid, glider) = (AnyGrid { edges: Edges::Torus(0, 0), width: 0, height: side }, cells(&builtin("glider")));
        let ships = gliders.iter().flat_map(|&(dx, dy, [left, up])| {
            glider.iter().map(move |&(x, y)| (dx + if left { -x } else { x }, dy + if up { -y } else { y }))
        });
        let held = held.into_iter().chain(ships).map(|cell| grid.folded(cell)).collect();
        let world = AnyWorld::new(counted([0b1000, 0b1100], &MOORE), grid, held, 0);
        let fate = fate_within(&pattern(&world), 500u32);
        let (FateKind::Stabilises, [Some(first), _, Some(population)]) = outline(&fate) else { return Ok(()) };
        let history = world.history(900);
        // Life's ships and nearly all its ash have a population whose period divides 12.
        let misfit = (0..888).rfind(|&age| history[age].len() != history[age + 12].len());
        prop_assert!(misfit < Some(first as usize) && history[first as usize].len() as u64 == population);
        prop_assert_eq!(corners(fate.bounding_box), box_of(&history[first as usize]));
        let core = corners(fate.core_box).map(|[min, max]| min.0 - 2..=max.0 + 2);
        let far = history[900].iter().filter(|cell| core.as_ref().is_none_or(|core| !core.contains(&cell.0)));
        prop_assert!(far.count() as u64 >= 5 * fate.escaping.unwrap().iter().map(|at| at.count).sum::<u64>());
    }

    #[test]
    fn a_census_is_the_same_in_every_phase_and_hexagonal_orientation(held in soups(6), alternates: bool) {
        let rule = counted(if alternates { [0b1_0111, 0b100] } else { [0b100, 0b1_1000] }, &HEXAGONAL);
        let world = AnyWorld::new(rule, AnyGrid::PLANE, held.into_iter().collect(), 0);
        prop_assume!(is_tame(&world));
        let turned = AnyWorld { held: turned_as_hexagons(&world.held), ..world.clone() }.after(1);
        if let Some((own, others)) = census(&world).zip(census(&turned)) {
            prop_assert_eq!(own, others);
        }
    }

    #[test]
    fn the_objects_hold_each_cell_once_and_repeat_alone(world in on_any_grid(), age in 0..60u64) {
        let world = world.after(age);
        let mut finder = ObjectFinder::default();
        finder.each = true;
        let objects = Vec::from_iter(finder.find(&pattern(&world)).unwrap());
        prop_assert_eq!(objects.iter().map(|at| &at.population).sum::<sparselife::UBig>(), world.held.len().into());
        for object in objects.iter().filter(|at| at.kind != ObjectKind::Active) {
            let Ok(code) = object.apgcode.as_ref().unwrap().pattern() else { continue };
            let [period, phase] = [&object.period, &object.phase].map(|at| u64::try_from(at.as_ref().unwrap()).unwrap());
            let first = alone(&world, cells(&code), 0);
            prop_assert_eq!(recurrence(&first, 1024).map(|at| at.0 as u64), Some(period));
            prop_assert_eq!(first.clone().after(phase).held.len(), usize::try_from(&object.population).unwrap());
            prop_assert!(!first.alternates() || !world.alternates() || phase % 2 == world.generation % 2);
        }
    }

    #[test]
    fn the_figures_and_the_ends_of_both_ranges_of_rules(world in prop_oneof![on_the_plane(), on_any_grid()]) {
        let mut identifier = sparselife::Identifier::default();
        identifier.finder.generations = 300u32.into();
        let found = identifier.identify(&pattern(&world)).unwrap();
        let (FateKind::StillLife | FateKind::Oscillator | FateKind::Spaceship, [Some(first), Some(period @ ..400), _]) = outline(&found.fate) else {
            return Ok(());
        };
        let settled = world.clone().after(first - world.generation);
        let history = settled.clone().history(period as usize);
        let changes = history.windows(2).map(|two| (&two[0] ^ &two[1]).len()).sum::<usize>();
        prop_assert_eq!(found.heat, Ok(changes as f64 / period as f64));
        prop_assert_eq!(corners(found.envelope.ok()), box_of(&history.iter().flatten().copied().collect()));
        prop_assert!(found.min_rule.is_ok());
        let is_lettered = !world.rule.text.starts_with("MAP") && !world.rule.text.ends_with('H');
        prop_assert_eq!(found.min_isotropic_rule.err(), (!is_lettered).then_some(MissingFigure::NotIsotropic));
        for rule in [found.min_rule, found.max_rule, found.min_isotropic_rule, found.max_isotropic_rule].into_iter().flatten() {
            let mut other = pattern(&settled).with_rule(rule);
            for expected in &history {
                prop_assert!(cells(&other) == *expected, "{}", rule);
                other = other.advance(1).unwrap();
            }
        }
    }

    #[test]
    fn the_first_generation_with_a_box(world in on_any_grid(), side in 0..4usize, growth in 1..12i64) {
        let history = world.clone().history(150);
        let value = |cells: &Cells| box_of(cells).map(|[min, max]| [-min.0, -min.1, max.0, max.1][side]);
        let Some(goal) = value(&history[0]).map(|first| first + growth) else { return Ok(()) };
        let name = ["min_x", "min_y", "max_x", "max_y"][side];
        let condition = if side < 2 { format!("{name}<={}", -goal) } else { format!("{name}>={goal}") };
        let age = history.iter().position(|cells| value(cells) >= Some(goal)).unwrap_or(150);
        prop_assert_eq!(first_in_which(&world, &condition, 150), (world.generation + age as u64).into());
    }

    #[test]
    fn the_first_contact(world in worlds_of(calm_tables(), grids_with(|| 24..40i64), soups(4)), other in soups(4)) {
        let parts = [world.held.clone(), moved(&other.into_iter().collect(), (12, 11))];
        let parts = parts.map(|held| AnyWorld { held, ..world.clone() });
        let world = AnyWorld { held: &parts[0].held | &parts[1].held, ..world };
        prop_assume!(is_tame(&world) && !(world.grid.is_finite() && world.rule.has_b0()));
        if ObjectFinder::default().find(&pattern(&world)).unwrap().map(|at| at.count).sum::<sparselife::UBig>() == 2u8.into() {
            let ([a, b], whole) = (parts.map(|part| part.history(100)), world.clone().history(100));
            let age = (0..100).find(|&age| whole[age] != &a[age] | &b[age]).unwrap_or(100);
            prop_assert_eq!(first_in_which(&world, "contact", 100), (world.generation + age as u64).into());
        }
    }

    #[test]
    fn the_first_stale_generation(world in on_any_grid()) {
        let (history, mut universe) = (world.clone().history(102), Universe::new(pattern(&world)).unwrap());
        let steps = if world.alternates() { 2 } else { 1 };
        let age = (0..=100).find(|&age| (1..=steps).all(|later| history[age + later] == history[age]));
        let is_stale = universe.advance_until_stale(100).unwrap() == Some(Finding::Stale);
        prop_assert_eq!(is_stale.then(|| universe.generation().clone()), age.map(|age| (world.generation + age as u64).into()));
    }
}

#[test]
fn on_a_tube_a_glider_escapes_only_once_it_has_passed_all_else() {
    let on_a_tube = |x: i64| {
        let both = builtin("glider").union(&builtin("block").shift(x, 10).unwrap()).unwrap();
        both.with_topology("T0,40".parse().unwrap()).unwrap().fate().unwrap()
    };
    for x in [-30, 30, 3030] {
        let fate = on_a_tube(x);
        assert_eq!(outline(&fate), (FateKind::Stabilises, [Some(0), Some(1), Some(9)]));
        assert_eq!(fate.escaping.unwrap().len(), 1);
    }
    assert!(on_a_tube(3010).settles_at > Some(12_000u32.into()));
}

#[test]
fn an_object_across_any_seam_is_in_the_census() {
    use Edges::*;
    let life = counted([0b1000, 0b1100], &MOORE);
    let finite = [Torus(5, 0), Torus(0, 3), Klein(0), Klein(1), KleinOnItsSide(0), Cross, Sphere];
    let grids = finite.map(|edges| AnyGrid { edges, width: 60, height: 60 });
    let tubes =
        [(0, 60), (60, 0)].map(|(width, height)| AnyGrid { edges: Torus(0, 0), width, height });
    for (grid, name) in
        iproduct!(grids.into_iter().chain(tubes), ["loaf", "pulsar", "pentadecathlon"])
    {
        let object = cells(&builtin(name));
        let expected = census(&AnyWorld::new(life.clone(), AnyGrid::PLANE, object.clone(), 0));
        for (by, age) in iproduct!([(-1, 24), (24, -1)], [0, 4, 8]) {
            let held =
                moved(&object, by).into_iter().filter_map(|cell| grid.seen_at(cell)).collect();
            let world = AnyWorld::new(life.clone(), grid, held, 0).after(age);
            assert!(expected.is_some() && census(&world) == expected, "{name} {by:?} on {grid:?}");
        }
    }
}

#[test]
fn the_isotropic_range_of_the_glider() {
    let found = builtin("glider").identify().unwrap();
    let spelt =
        [found.min_isotropic_rule, found.max_isotropic_rule].map(|rule| rule.unwrap().to_string());
    assert_eq!(spelt, ["B3aijn/S2ae3jnr", "B2ikn34-r5-n678/S0234-k5678"]);
}

#[test]
fn a_rule_that_tells_orientations_apart_gives_no_apgcode_of_another() {
    let rule: Rule = lopsided_life().text.parse().unwrap();
    let glider = builtin("glider").with_rule(rule);
    assert_eq!(glider.identify().unwrap().apgcode, Err(MissingFigure::NoSymmetry));
    let codes = [glider.clone(), glider.flip(sparselife::Axis::X).unwrap()].map(|ship| {
        let fate = ship.fate().unwrap();
        let code = fate.census.unwrap()[0].apgcode.clone();
        assert_eq!(
            code.pattern().unwrap().with_rule(rule).fate().unwrap().displacement,
            fate.displacement
        );
        code
    });
    assert_ne!(codes[0], codes[1]);
}

#[test]
fn a_gun_grows_where_the_background_lives() {
    let (gun, plain) = (builtin("gosper-glider-gun"), builtin("gosper-glider-gun").fate().unwrap());
    let fate = gun.with_rule("B0123478/S01234678".parse().unwrap()).fate().unwrap();
    assert_eq!((fate.kind, fate.period, fate.emits), (FateKind::Grows, plain.period, plain.emits));
}

/// Every placement in a wide range, in one orientation of the target, leaves what some listed collision does.
fn assert_all_collisions_are_listed(rule: Table, ship: &Pattern, target: &Pattern, from: Cell) {
    let [ship, target] = [ship, target].map(|at| at.clone().with_rule(rule.text.parse().unwrap()));
    let mut collider = Collider::default();
    collider.generations = 400u32.into();
    let all = Vec::from_iter(collider.collide(&ship, &target).unwrap().map(Result::unwrap));
    let outcome = |held: Cells| census(&AnyWorld::new(rule.clone(), AnyGrid::PLANE, held, 0));
    let listed = BTreeSet::from_iter(all.iter().map(|at| outcome(cells(&at.start))));
    let missed = outcome(&cells(&ship) | &moved(&cells(&target), (1000, -3000)));
    for (dx, dy) in iproduct!(-7..=7, -7..=7) {
        let found = outcome(&cells(&ship) | &moved(&cells(&target), (from.0 + dx, from.1 + dy)));
        assert!(
            found.is_none() || found == missed || listed.contains(&found),
            "{rule:?} at {dx}, {dy}"
        );
    }
    assert!(listed.len() > 1);
}

#[test]
fn collisions_under_other_families() {
    let tlife = split([0b1000, 0b1100], &[(true, 2, Some('i')), (true, 4, Some('q'))]);
    for rule in [tlife, lopsided_life(), counted([0b1_1001_1111, 0b1_1101_1111], &MOORE)] {
        assert_all_collisions_are_listed(rule, &builtin("glider"), &builtin("block"), (20, 20));
    }
}
