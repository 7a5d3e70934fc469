//! The figures of a wiki entry, held to the Life Lexicon and to what the naive stepper shows.

use std::{collections::BTreeSet, time::Duration};

use itertools::{Itertools, iproduct};
use proptest::{collection::vec, prelude::*, sample::select};
use sparselife::{
    Apgcode, CancelToken, FateKind, Identification, Identifier, Limits, MissingFigure, Pattern,
    Rule, Stop, Topology, UBig,
};

use crate::{
    naive::{Cell, Cells, Grid, World},
    support::{builtin, cells, corners, moved, orientations, seeded, shape, ten_to},
    worlds::{NAMED_RULES, box_of, counts, history, pattern, rule_of, rules},
};

fn named(name: &str) -> Pattern {
    Apgcode::named(name).unwrap().pattern().unwrap()
}

fn in_life(live: Cells, grid: Grid) -> World {
    let [birth, survival] = NAMED_RULES[0].map(counts);
    World { birth, survival, grid, live }
}

fn small(number: &UBig) -> usize {
    number.try_into().unwrap()
}

/// The rules that agree with the world's in every neighbourhood of these generations.
fn range_of_rules(world: &World, generations: &[Cells]) -> [Rule; 2] {
    let mut seen = BTreeSet::new();
    for live in generations {
        let around = |(x, y): Cell| iproduct!(x - 1..=x + 1, y - 1..=y + 1);
        let everywhere: Cells = match world.grid {
            Grid::Plane => live.iter().flat_map(|&at| around(at)).chain([(1 << 40, 0)]).collect(),
            Grid::Torus(w, h) | Grid::Bounded(w, h) => iproduct!(0..w, 0..h).collect(),
        };
        for cell in everywhere {
            let others = around(cell).filter(|&other| other != cell);
            let others = others.filter_map(|other| world.grid.locate(other));
            seen.insert((
                live.contains(&cell),
                others.filter(|at| live.contains(at)).count() as u8,
            ));
        }
    }
    [false, true].map(|if_unseen| {
        let [birth, survival] =
            [(false, &world.birth), (true, &world.survival)].map(|(alive, own)| {
                let lives =
                    |n: &u8| if seen.contains(&(alive, *n)) { own.contains(n) } else { if_unseen };
                (0..=8).filter(lives).collect()
            });
        rule_of(&birth, &survival)
    })
}

/// On a torus that is not square, a quarter turn depends on where the seam is cut, so it is not tried.
fn has_shape_of(first: &Cells, later: &Cells, grid: Grid) -> bool {
    first.len() == later.len()
        && orientations(first).any(|turned| match grid {
            Grid::Torus(w, h) => iproduct!(0..w, 0..h).any(|by| {
                moved(&turned, by).into_iter().filter_map(|at| grid.locate(at)).collect::<Cells>()
                    == *later
            }),
            _ => shape(&turned) == shape(later),
        })
}

/// False if it does not repeat soon.
fn agrees(world: &World) -> bool {
    let mut identifier = Identifier::default();
    (identifier.finder.generations, identifier.finder.max_population) =
        (400u32.into(), Some(400u32.into()));
    let found = identifier.identify(&pattern(world)).unwrap();
    let kind = found.fate.kind;
    if ![FateKind::StillLife, FateKind::Oscillator, FateKind::Spaceship].contains(&kind) {
        assert_eq!(found.heat.is_ok(), kind == FateKind::Grows);
        return false;
    }
    let [start, period] =
        [&found.fate.settles_at, &found.fate.period].map(|at| small(at.as_ref().unwrap()));
    if period > 500 {
        return false;
    }
    let lap = &history(world.clone(), start + period)[start..];
    assert_plain_figures(&found, lap);
    assert_eq!([found.min_rule, found.max_rule], range_of_rules(world, lap).map(Ok));

    if !matches!(world.grid, Grid::Torus(w, h) if w != h) {
        let divisors = (1..=period).filter(|age| period % age == 0);
        let modulus =
            divisors.into_iter().find(|&age| has_shape_of(&lap[0], &lap[age], world.grid));
        assert_eq!(found.modulus, Ok(modulus.unwrap().into()));
    }
    let own_period = |cell: &Cell| {
        let states = Vec::from_iter(lap[..period].iter().map(|live| live.contains(cell)));
        (1..=period).find(|lag| (0..period).all(|at| states[at] == states[(at + lag) % period]))
    };
    let periods = Vec::from_iter(lap.iter().flatten().unique().filter_map(own_period));
    let share = |holds: &dyn Fn(usize) -> bool| match kind {
        FateKind::Spaceship => Err(MissingFigure::Moves),
        _ => Ok(periods.iter().filter(|&&own| holds(own)).count() as f64 / periods.len() as f64),
    };
    assert_eq!(found.volatility, share(&|own| own > 1));
    assert_eq!(found.strict_volatility, share(&|own| own == period));
    if let (Grid::Plane, Ok(held)) =
        (world.grid, found.apgcode.and_then(|code| code.pattern().or(Err(MissingFigure::TooWide))))
    {
        assert!(lap.iter().any(|phase| has_shape_of(&cells(&held), phase, Grid::Plane)));
    }
    true
}

/// The lap has both its ends.
fn assert_plain_figures(found: &Identification, lap: &[Cells]) {
    let changes: usize = lap.windows(2).map(|at| at[0].symmetric_difference(&at[1]).count()).sum();
    assert_eq!(found.heat, Ok(changes as f64 / (lap.len() - 1) as f64));
    let (least, most) = lap.iter().map(Cells::len).minmax().into_option().unwrap();
    assert_eq!(
        (&found.min_population, &found.max_population),
        (&Ok(least.into()), &Ok(most.into()))
    );
    assert_eq!(
        corners(found.envelope.clone().ok()),
        box_of(&lap.iter().flatten().copied().collect())
    );
}

fn small_worlds() -> impl Strategy<Value = World> {
    let grids = prop_oneof![
        Just(Grid::Plane),
        (1..19i64).prop_map(|side| Grid::Torus(side, side)),
        (1..19i64, 1..19i64).prop_map(|(w, h)| Grid::Torus(w, h)),
        (1..19i64, 1..19i64).prop_map(|(w, h)| Grid::Bounded(w, h)),
    ];
    (rules(), grids, vec((-3..4i64, -3..4i64), 3..30)).prop_map(
        |([mut birth, survival], grid, live)| {
            let folded = if let Grid::Bounded(w, h) = grid { Grid::Torus(w, h) } else { grid };
            if grid == Grid::Plane {
                birth.remove(&0);
            }
            World {
                birth,
                survival,
                grid,
                live: live.into_iter().filter_map(|at| folded.locate(at)).collect(),
            }
        },
    )
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_figures_of_any_rule_and_grid_are_those_of_plain_stepping(world in small_worlds()) {
        prop_assume!(agrees(&world));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: seeded().cases / 8, ..seeded() })]

    #[test]
    fn oscillators_side_by_side_have_cells_of_many_periods(
        names in vec(select(&["block", "blinker", "pulsar", "mold", "pentadecathlon", "figure eight"][..]), 1..4),
        down in 0..8i64,
    ) {
        let placed = names.iter().zip(0..).flat_map(|(name, at)| moved(&cells(&named(name)), (27 * at, down * at)));
        prop_assert!(agrees(&in_life(placed.collect(), Grid::Plane)));
    }
}

#[test]
fn ships_agree_on_the_plane_and_round_a_torus() {
    for name in ["glider", "lightweight spaceship", "loafer", "copperhead"] {
        let live = cells(&named(name));
        for grid in [Grid::Plane, Grid::Torus(21, 21), Grid::Torus(32, 16)] {
            assert!(agrees(&in_life(live.clone(), grid)), "{name} on {grid:?}");
        }
    }
}

#[test]
fn the_lexicons_figures_come_out() {
    let glider = builtin("glider").identify().unwrap();
    assert_eq!((glider.modulus, glider.heat), (Ok(2u8.into()), Ok(4.0)));
    assert_eq!(
        [glider.min_rule, glider.max_rule],
        ["B3/S23", "B3678/S0235678"].map(|rule| Ok(rule.parse().unwrap()))
    );
    assert_eq!(glider.apgcode.unwrap().name(), Some("glider"));
    assert_eq!(builtin("lwss").identify().unwrap().heat, Ok(11.0));
    assert_eq!(builtin("pentadecathlon").identify().unwrap().heat, Ok(22.4));
    for name in ["figure eight", "Kok's galaxy", "pentadecathlon"] {
        assert_eq!(named(name).identify().unwrap().strict_volatility, Ok(1.0), "{name}");
    }
}

#[test]
fn the_code_is_that_of_the_whole_pattern() {
    let code = |pattern: &Pattern| pattern.identify().unwrap().apgcode.map(|code| code.to_string());
    let two_blocks =
        |apart: i64| builtin("block").union(&builtin("block").shift(apart, 0).unwrap()).unwrap();
    assert_eq!(code(&two_blocks(3)).as_deref(), Ok("xs8_rr"));
    assert_eq!(code(&two_blocks(1 << 40)).as_deref(), Ok("ov_s8"));
    let torus = Topology::Torus("30x15".parse().unwrap());
    assert_eq!(code(&builtin("glider").with_topology(torus).unwrap()).as_deref(), Ok("xq4_153"));
    assert_eq!(code(&two_blocks(9).with_topology(torus).unwrap()), Err(MissingFigure::FiniteGrid));
}

#[test]
fn a_blinker_on_the_seam_of_the_largest_torus_has_its_figures() {
    let torus = Topology::Torus(sparselife::Size::new(1 << 62, (1 << 62) - 3).unwrap());
    let blinker = builtin("blinker").shift(-1, 0).unwrap().with_topology(torus).unwrap();
    let found = blinker.identify().unwrap();
    assert_eq!((found.modulus, found.heat, found.volatility), (Ok(1u8.into()), Ok(4.0), Ok(0.8)));
}

#[test]
fn the_rules_of_what_grows_hold_after_its_first_period_too() {
    for name in ["gosper-glider-gun", "simkin-glider-gun"] {
        let (found, world) =
            (builtin(name).identify().unwrap(), in_life(cells(&builtin(name)), Grid::Plane));
        let [start, period] =
            [&found.fate.settles_at, &found.fate.period].map(|at| small(at.as_ref().unwrap()));
        let future = &history(world.clone(), start + 600)[start..];
        assert_plain_figures(&found, &future[..=period]);
        assert_eq!([found.min_rule, found.max_rule], range_of_rules(&world, future).map(Ok));
        assert_eq!(
            (found.modulus, found.volatility),
            (Err(MissingFigure::Grows), Err(MissingFigure::Grows))
        );
    }
    // One period is within this limit, and the run to the proof is not.
    let mut identifier = Identifier::default();
    identifier.max_work = 30 * 36;
    let gun = identifier.identify(&builtin("gosper-glider-gun")).unwrap();
    assert!(gun.heat.is_ok() && gun.max_rule == Err(MissingFigure::TooMuchWork));
}

#[test]
fn a_missing_figure_says_why() {
    let heat = |pattern: &Pattern| pattern.identify().unwrap().heat;
    assert_eq!(heat(&builtin("diehard")), Err(MissingFigure::Dies));
    assert_eq!(heat(&builtin("r-pentomino")), Err(MissingFigure::Stabilises));
    let far = builtin("block").shift(ten_to(30), 0).unwrap();
    assert_eq!(heat(&far), Ok(0.0));
    assert_eq!(heat(&far.union(&builtin("block")).unwrap()), Err(MissingFigure::TooWide));

    let mut identifier = Identifier::default();
    identifier.max_work = 0;
    let ship = identifier.identify(&builtin("glider")).unwrap();
    assert_eq!(
        (ship.heat, ship.volatility),
        (Err(MissingFigure::TooMuchWork), Err(MissingFigure::Moves))
    );
    assert!(ship.apgcode.is_ok() && ship.stopped().is_none());
    identifier.finder.limits = Limits::default().with_timeout(Duration::ZERO);
    assert_eq!(identifier.identify(&builtin("acorn")).unwrap().heat, Err(MissingFigure::Unknown));
}

#[test]
fn a_limit_ends_a_long_period_and_leaves_the_fate() {
    let torus = Topology::Torus("1000003x1000033".parse().unwrap());
    let glider = builtin("glider").with_topology(torus).unwrap();
    let (mut identifier, token) = (Identifier::default(), CancelToken::new());
    identifier.max_work = u64::MAX;
    identifier.finder.limits = Limits::default().with_memory(20 << 20);
    let found = identifier.identify(&glider).unwrap();
    assert_eq!((found.fate.kind, found.stopped()), (FateKind::Oscillator, Some(Stop::OutOfMemory)));

    identifier.finder.limits = Limits::default().with_cancel_token(&token);
    // The search for the fate comes nowhere near this generation.
    let late = UBig::from(200_000u32);
    let cancel = |now: &UBig| {
        if *now > late {
            token.cancel()
        }
    };
    let found = identifier.identify_with_progress(&glider, cancel).unwrap();
    assert_eq!(found.heat, Err(MissingFigure::Stopped(Stop::Cancelled)));
}
