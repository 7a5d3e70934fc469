//! Every family of rules on every grid: the kernel, the engines and the formats, against the naive stepper.

use itertools::iproduct;
use proptest::{collection::vec, prelude::*, sample::select};
use sparselife::{
    Background, EngineKind, Pattern, Settings, Universe, VectorPath,
    format::Format,
    unstable::{self, step_window},
};

use crate::{
    any_worlds::{
        any_worlds, calm_tables, few_patches, grids_with, isotropic, mapped, pattern, split,
        tables, transitions, worlds_of,
    },
    naive::Cells,
    naive_tables::{AnyGrid, AnyWorld, Edges, MOORE, Table},
    support::{after, builtin, cells, engine, every_engine, moved, read, seeded, ten_to, written},
    worlds::sides,
};

/// A window that has each 3×3 square of one half of the 512.
fn every_square(half: u64) -> [u64; 64] {
    let mut rows = [0; 64];
    for (slot, row) in iproduct!(0..256, 0..3) {
        rows[slot / 16 * 3 + row] |=
            ((256 * half + slot as u64) >> (3 * row) & 7) << (slot % 16 * 3);
    }
    rows
}

fn assert_steps_every_square(rule: &Table) {
    for (rows, path) in iproduct!([0, 1].map(every_square), Vec::from_iter(VectorPath::available()))
    {
        let stepped = step_window(&rows, rule.text.parse().unwrap(), 1, path).unwrap();
        let is_live = |rows: &[u64; 64], (x, y): (i64, i64)| rows[y as usize] >> x & 1 == 1;
        for (x, y) in iproduct!(1..63, 1..49) {
            let next = rule.next(|(dx, dy)| is_live(&rows, (x + dx, y + dy)));
            assert_eq!(is_live(&stepped, (x, y)), next, "{rule:?} on {path}");
        }
    }
}

#[test]
fn each_letter_alone_and_as_a_change_to_life() {
    assert_eq!(transitions().len(), 102);
    for transition in transitions() {
        assert_steps_every_square(&isotropic(&[transition].into()));
        assert_steps_every_square(&split([0b1000, 0b1100], &[transition]));
    }
}

fn assert_conforms(mut world: AnyWorld, splits: &[u64]) {
    let start = pattern(&world);
    let lifting = unstable::lifting_ships(engine(EngineKind::Tiles), true);
    let all = every_engine(&start).chain([lifting]);
    let mut universes = Vec::from_iter(
        all.map(|settings| Universe::with_settings(start.clone(), settings).unwrap()),
    );
    for &generations in splits {
        world = world.after(generations);
        for universe in &mut universes {
            assert_eq!(universe.advance(generations), Ok(()));
            assert!(cells(&universe.snapshot()) == world.held, "the cells differ in {universe:?}");
            assert_eq!(universe.population(), world.held.len().into());
            assert_eq!(universe.background() == Background::Live, world.background);
        }
    }
}

#[test]
fn every_tiny_grid() {
    // Under a parity rule of a lopsided half of the square, no wrong or turned neighbour can go unnoticed.
    let rule = mapped(
        &Vec::from_iter((0..512u32).map(|bits| (bits & 0b110_011_100).count_ones() % 2 == 1)),
        &MOORE,
    );
    let even = crate::any_worlds::counted([0b1010_1010, 0b1_0101_0101], &MOORE);
    for (width, height, rule) in iproduct!([1, 2, 3, 8, 9], [1, 2, 4, 9], [&rule, &even]) {
        let held = Cells::from_iter(
            iproduct!(0..width, 0..height).filter(|(x, y)| (x * x + 3 * y + x * y) % 5 < 2),
        );
        let twisted = [
            Edges::Torus(3, 0),
            Edges::Torus(0, -1),
            Edges::Klein(!width & 1),
            Edges::KleinOnItsSide(!height & 1),
            Edges::Cross,
        ];
        for edges in twisted.into_iter().chain((width == height).then_some(Edges::Sphere)) {
            assert_conforms(
                AnyWorld::new(rule.clone(), AnyGrid { edges, width, height }, held.clone(), 0),
                &[8, 1, 7],
            );
        }
    }
}

#[test]
fn a_glider_crosses_twisted_seams_for_ever() {
    for (grid, generation) in
        iproduct!(["T8+2,8", "K8*,8", "K300,200*", "T0,20"], [40u8.into(), ten_to(30)])
    {
        let glider = builtin("glider").with_topology(grid.parse().unwrap()).unwrap();
        if grid != "T0,20" || generation == 40u8.into() {
            assert_eq!(
                after(&glider, generation, Settings::default()).population(),
                5u8.into(),
                "{grid}"
            );
        }
    }
    let on_a_tube = builtin("glider").with_topology("T0,20".parse().unwrap()).unwrap();
    let far = after(&on_a_tube, ten_to(30), Settings::default());
    assert!(far.has_same_cells(&on_a_tube.shift(ten_to(30) / 4u8, 0).unwrap()));
}

#[test]
fn ships_fly_by_arithmetic_where_the_background_alternates() {
    // Day & Night does the same to the held cells when its background blinks.
    let ship = read("x = 0, y = 0\n3bo$b4o$ob4o$2b4o$ob4o$b4o$3bo!")
        .with_rule("Day & Night".parse().unwrap());
    let soup = sparselife::Soup::new("40x40".parse().unwrap(), 3)
        .unwrap()
        .pattern()
        .with_rule(ship.rule());
    for plain in [ship, soup] {
        let blinking = plain.clone().with_rule("B01245/S0125".parse().unwrap());
        for generation in [ten_to(12), ten_to(12) + 1u8] {
            let [plain, blinking] =
                [&plain, &blinking].map(|at| after(at, generation.clone(), Settings::default()));
            assert!(plain.cells().eq(blinking.cells()));
        }
    }
}

fn shifted_along_a_tube(world: &AnyWorld) -> (i64, i64) {
    (i64::from(world.grid.width == 0) << 40, i64::from(world.grid.height == 0) << 40)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_kernel_under_any_table(rule in tables()) {
        assert_steps_every_square(&rule);
    }

    #[test]
    fn any_table_on_any_grid(world in any_worlds(), splits in vec(prop_oneof![0..3u64, 3..20u64], 1..4)) {
        assert_conforms(world, &splits);
    }

    /// Long enough for tiles to sleep, ships to be lifted, and cycles to be jumped.
    #[test]
    fn calm_rules_for_a_long_time(
        world in worlds_of(calm_tables(), grids_with(|| prop_oneof![3 => sides(), 1 => select(vec![290, 333])]), few_patches(3)),
        splits in vec(prop_oneof![1..4u64, 4..250u64], 1..4),
    ) {
        prop_assume!(!world.grid.is_finite() || !world.rule.has_b0());
        prop_assume!(world.clone().after(30).held.len() < 400);
        assert_conforms(world, &splits);
    }

    #[test]
    fn the_formats_keep_any_rule_and_grid(mut world in any_worlds()) {
        world.held = moved(&world.held, shifted_along_a_tube(&world));
        let start = pattern(&world);
        for format in [Format::Rle, Format::Macrocell, Format::Yaml, Format::Json, Format::Life105] {
            let back: Pattern = read(written(&start, format));
            prop_assert!(back.has_same_cells(&start), "{}", format);
            prop_assert_eq!((back.rule(), back.topology()), (start.rule(), start.topology()));
            prop_assert!(format == Format::Life105 || back.background() == start.background());
        }
    }
}
