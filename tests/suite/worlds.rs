//! Random worlds for the property tests.

use std::collections::BTreeSet;

use proptest::{collection::vec, prelude::*, sample::select};
use sparselife::{Pattern, Rule, Size, Topology};

use crate::{
    naive::{Cell, Cells, Grid, World},
    support::pattern_of,
};

pub type Counts = BTreeSet<u8>;

pub fn rule_of(birth: &Counts, survival: &Counts) -> Rule {
    let digits = |counts: &Counts| counts.iter().map(u8::to_string).collect::<String>();
    format!("B{}/S{}", digits(birth), digits(survival)).parse().unwrap()
}

pub fn pattern(world: &World) -> Pattern {
    let size = |w, h| Size::new(w as u64, h as u64).unwrap();
    let topology = match world.grid {
        Grid::Plane => Topology::Plane,
        Grid::Torus(w, h) => Topology::Torus(size(w, h)),
        Grid::Bounded(w, h) => Topology::Bounded(size(w, h)),
    };
    let pattern = pattern_of(world.live.iter().copied());
    pattern.with_rule(rule_of(&world.birth, &world.survival)).with_topology(topology).unwrap()
}

/// Life, HighLife, Day & Night and Seeds, which have circuits of their own.
pub const NAMED_RULES: [[u16; 2]; 4] =
    [[0b1000, 0b1100], [0b100_1000, 0b1100], [0b1_1100_1000, 0b1_1101_1000], [0b100, 0]];

/// From a bit for each count.
pub fn counts(mask: u16) -> Counts {
    (0..=8).filter(|n| mask >> n & 1 == 1).collect()
}

/// Birth and survival. Rules that calm down come often, because only they let tiles sleep.
pub fn rules() -> impl Strategy<Value = [Counts; 2]> {
    let masks = prop_oneof![
        2 => Just(NAMED_RULES[0]),
        2 => select(&NAMED_RULES[..]),
        2 => [0..512u16, 0..512u16].prop_map(|[birth, survival]| [birth & !0b111, survival]),
        4 => [0..512u16, 0..512u16],
    ];
    masks.prop_map(|masks| masks.map(counts))
}

/// Sides shorter than a halo, and those around one and two tiles, are where the special cases are.
pub fn sides() -> impl Strategy<Value = i64> {
    prop_oneof![1..10i64, 10..47i64, 47..66i64, 95..106i64]
}

fn grids() -> impl Strategy<Value = Grid> {
    let huge = || select(vec![1_000_000_000, 1_000_000_033, 1 << 62]);
    prop_oneof![
        3 => Just(Grid::Plane),
        4 => (sides(), sides()).prop_map(|(w, h)| Grid::Torus(w, h)),
        3 => (sides(), sides()).prop_map(|(w, h)| Grid::Bounded(w, h)),
        1 => (huge(), prop_oneof![huge(), sides()]).prop_map(|(w, h)| Grid::Torus(w, h)),
        1 => (prop_oneof![huge(), sides()], huge()).prop_map(|(w, h)| Grid::Bounded(w, h)),
    ]
}

/// A small soup, a ship, or ash, somewhere near the origin.
pub fn patches() -> impl Strategy<Value = Vec<Cell>> {
    let soup = (2..16i64).prop_flat_map(|side| vec((0..side, 0..side), 0..(side * side) as usize));
    let objects = select(vec![
        vec![(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)],
        vec![(1, 0), (2, 0), (3, 0), (4, 0), (0, 1), (4, 1), (4, 2), (0, 3), (3, 3)],
        vec![(0, 0), (1, 0), (2, 0)],
        vec![(0, 0), (1, 0), (0, 1), (1, 1)],
    ]);
    let place = (-20..70i64, -20..70i64, any::<[bool; 3]>());
    (prop_oneof![soup, objects], place).prop_map(|(cells, (left, top, [flip_x, flip_y, swap]))| {
        let turn = |(x, y): Cell| if swap { (y, x) } else { (x, y) };
        let flip = |at: i64, flip: bool| if flip { -at } else { at };
        cells
            .into_iter()
            .map(turn)
            .map(|(x, y)| (left + flip(x, flip_x), top + flip(y, flip_y)))
            .collect()
    })
}

pub fn worlds() -> impl Strategy<Value = World> {
    (rules(), grids(), vec(patches(), 0..6)).prop_map(|([mut birth, survival], grid, patches)| {
        let folded = match grid {
            Grid::Plane => grid,
            Grid::Torus(w, h) | Grid::Bounded(w, h) => Grid::Torus(w, h),
        };
        if !matches!(folded, Grid::Torus(..1000, ..1000)) {
            birth.remove(&0);
        }
        let live: Cells =
            patches.concat().into_iter().filter_map(|cell| folded.locate(cell)).collect();
        World { birth, survival, grid, live }
    })
}

/// The cells of each generation, the first and the last included.
pub fn history(mut world: World, generations: usize) -> Vec<Cells> {
    let step = |_| {
        let cells = world.live.clone();
        world.step();
        cells
    };
    (0..=generations).map(step).collect()
}

pub fn box_of(cells: &Cells) -> Option<[Cell; 2]> {
    let (xs, ys) = (cells.iter().map(|cell| cell.0), cells.iter().map(|cell| cell.1));
    Some([(xs.clone().min()?, ys.clone().min()?), (xs.max()?, ys.max()?)])
}
