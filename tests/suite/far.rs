//! Generations that no stepper can reach, against closed forms.

use sparselife::{
    EngineKind, IBig, Pattern, Point, Settings, UBig, Universe, UniverseError, format::Format,
};

use crate::support::{after, builtin, engine, read, ten_to, written};

fn far_engines() -> [Settings; 2] {
    [engine(EngineKind::HashLife), Settings::default()]
}

#[test]
fn ships_fly_any_distance() {
    for (name, per_period) in [("glider", [1u8, 1]), ("lwss", [2, 0])] {
        for (settings, digits) in far_engines().into_iter().flat_map(|at| [(at, 30), (at, 1000)]) {
            let [dx, dy] = per_period.map(|cells| IBig::from(ten_to(digits) / 4u8 * cells));
            let flown = |Point { x, y }| Point::new(x + &dx, y + &dy);
            let expected: Vec<_> =
                after(&builtin(name), 3u8, settings).cells().map(flown).collect();
            assert!(after(&builtin(name), ten_to(digits) + 3u8, settings).cells().eq(expected));
        }
    }
}

#[test]
fn a_gun_makes_a_glider_every_30_generations() {
    let gun = builtin("gosper-glider-gun");
    let early = after(&gun, 1000u32, engine(EngineKind::Tiles));
    let later = ten_to(30) - 1000u16;
    for settings in far_engines() {
        let far = after(&gun, ten_to(30), settings);
        assert_eq!(far.population(), early.population() + &later / 6u8);
        let (Point { x, y }, flown) = (early.bounding_box().unwrap().max, &later / 4u8);
        assert_eq!(far.bounding_box().unwrap().max, Point::new(x + &flown, y + &flown));
    }
}

/// OEIS A160239: the population at 2^k - 1 is (5 × 4^k - 2 × (-2)^k) / 3.
#[test]
fn one_cell_under_the_replicator_rule() {
    let cell = read("x = 1, y = 1, rule = B1357/S1357\no!");
    for settings in far_engines() {
        assert_eq!(after(&cell, 1_048_575u32, settings).population(), 1_832_518_680_576u64.into());
        let far = after(&cell, (UBig::ONE << 100) - 1u8, settings);
        assert_eq!(far.population(), ((UBig::from(5u8) << 200) - (UBig::ONE << 101)) / 3u8);
    }
}

#[test]
fn a_far_run_can_be_saved_and_goes_on_as_if_unbroken() {
    let (a, b) = (ten_to(30) + 17u8, ten_to(25) + 6u8);
    for (name, format) in [
        ("acorn", Format::Rle),
        ("acorn", Format::Macrocell),
        ("gosper-glider-gun", Format::Macrocell),
    ] {
        for settings in far_engines() {
            let saved = read(written(&after(&builtin(name), a.clone(), settings), format));
            assert_eq!(
                after(&saved, b.clone(), settings),
                after(&builtin(name), &a + &b, settings)
            );
        }
    }
}

#[test]
fn the_tallest_tree_needs_little_stack() {
    let blinker = |x: UBig| [0u8, 1, 2].map(|at| Point::new(&x + at, 0));
    let far =
        Pattern::from_cells([UBig::ZERO, ten_to(9999)].into_iter().flat_map(blinker)).unwrap();
    let work = move || {
        let loaded = read(written(&far, Format::Macrocell));
        after(&loaded, 33u8, engine(EngineKind::HashLife)).bounding_box().unwrap()
    };
    let bounds =
        std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
    assert_eq!((bounds.min, bounds.max), (Point::new(1, -1), Point::new(ten_to(9999) + 1u8, 1)));
}

#[test]
fn hashlife_refuses_a_finite_grid() {
    let refusal =
        Universe::with_settings(builtin("demo"), engine(EngineKind::HashLife)).unwrap_err();
    assert_eq!(refusal, UniverseError::PlaneOnly(EngineKind::HashLife));
}
