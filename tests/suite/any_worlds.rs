//! Random rules of every family, on every grid, for the property tests.

use std::collections::BTreeSet;

use itertools::Itertools;
use proptest::{
    collection::vec,
    prelude::*,
    sample::{select, subsequence},
};
use sparselife::Pattern;

use crate::{
    naive::Cell,
    naive_tables::{
        AnyGrid, AnyWorld, Edges, HEXAGONAL, MOORE, Square, Table, VON_NEUMANN, letter_of,
        letters_of, neighbours_in,
    },
    support::{pattern_of, read},
    worlds::{patches, sides},
};

/// Whether the centre lives, the number of neighbours, and their letter.
pub type Transition = (bool, usize, Option<char>);

pub fn transitions() -> Vec<Transition> {
    let letters = |count| letters_of(count).map(Some).pad_using(1, |_| None);
    let all = itertools::iproduct!([false, true], 0..=8);
    all.flat_map(|(alive, count)| letters(count).map(move |letter| (alive, count, letter)))
        .collect()
}

pub fn transition_of(square: &Square) -> Transition {
    (square.contains(&(0, 0)), neighbours_in(square), letter_of(square))
}

pub fn isotropic(lives: &BTreeSet<Transition>) -> Table {
    let half = |alive| {
        lives
            .iter()
            .filter(|at| at.0 == alive)
            .map(|(_, count, letter)| format!("{count}{}", letter.iter().format("")))
            .join("")
    };
    Table::new(format!("B{}/S{}", half(false), half(true)), |square| {
        lives.contains(&transition_of(square))
    })
}

/// A bit for each count, in one of the three neighbourhoods.
pub fn counted([birth, survival]: [u16; 2], cells: &[Cell]) -> Table {
    let digits = |counts: u16| (0..cells.len()).filter(|count| counts >> count & 1 == 1).join("");
    let ending = ["V", "H", ""][cells.len() / 2 - 2];
    Table::new(format!("B{}/S{}{ending}", digits(birth), digits(survival)), |square| {
        let count = cells.iter().filter(|&&step| step != (0, 0) && square.contains(&step)).count();
        (if square.contains(&(0, 0)) { survival } else { birth }) >> count & 1 == 1
    })
}

/// Only the first so many bits count as the cells need.
pub fn mapped(bits: &[bool], cells: &[Cell]) -> Table {
    let number = |bits: &mut dyn Iterator<Item = bool>| {
        bits.fold(0, |number, bit| 2 * number + usize::from(bit))
    };
    let digits = Vec::from_iter(('A'..='Z').chain('a'..='z').chain('0'..='9').chain(['+', '/']));
    let text = bits[..1 << cells.len()]
        .chunks(6)
        .map(|six| digits[number(&mut six.iter().copied().pad_using(6, |_| false))]);
    Table::new(format!("MAP{}", text.format("")), |square| {
        bits[number(&mut cells.iter().map(|step| square.contains(step)))]
    })
}

pub fn wolfram(number: u8) -> Table {
    Table::new(format!("W{number}"), |square| {
        let above =
            [-1, 0, 1].iter().fold(0, |bits, &x| 2 * bits + u8::from(square.contains(&(x, -1))));
        square.contains(&(0, 0)) || number >> above & 1 == 1
    })
}

/// A totalistic rule with these transitions turned over.
pub fn split([birth, survival]: [u16; 2], changes: &[Transition]) -> Table {
    let lives = |at: &Transition| {
        ((if at.0 { survival } else { birth }) >> at.1 & 1 == 1) != changes.contains(at)
    };
    isotropic(&transitions().into_iter().filter(lives).collect())
}

/// Life, but for a birth from the north-east corner and its two edges. It has no turn, and gliders fly in it.
pub fn lopsided_life() -> Table {
    let bits = (0..512usize).map(|bits| match (bits & 16 != 0, (bits & !16).count_ones()) {
        _ if bits == 0b111_001_001 => true,
        (alive, count) => count == 3 || (alive && count == 2),
    });
    mapped(&Vec::from_iter(bits), &MOORE)
}

pub fn tables() -> impl Strategy<Value = Table> {
    let cells = || select(vec![&MOORE[..], &HEXAGONAL, &VON_NEUMANN]);
    let masks = || [0..512u16, 0..512u16];
    let bases = prop_oneof![select(&crate::worlds::NAMED_RULES[..]), masks()];
    prop_oneof![
        3 => (masks(), cells()).prop_map(|(masks, cells)| counted(masks, cells)),
        3 => (bases, subsequence(transitions(), 1..6)).prop_map(|(base, changes)| split(base, &changes)),
        2 => subsequence(transitions(), 20..70).prop_map(|lives| isotropic(&lives.into_iter().collect())),
        3 => (vec(prop::bool::weighted(0.4), 512), cells()).prop_map(|(bits, cells)| mapped(&bits, cells)),
        1 => (0..128u8).prop_map(|half| wolfram(2 * half)),
    ]
}

/// Rules in which small soups tend to settle, and to leave ships. Under the last four the background lives, for
/// good or in every other generation.
pub fn calm_tables() -> impl Strategy<Value = Table> {
    let life = [0b1000, 0b1100];
    select(vec![
        counted(life, &MOORE),
        split(life, &[(true, 2, Some('i')), (true, 4, Some('q'))]),
        split(life, &[(false, 2, Some('n')), (true, 3, Some('q'))]),
        split([0b100, 0b110], &[(false, 2, Some('a'))]),
        lopsided_life(),
        counted([0b100, 0b1_1000], &HEXAGONAL),
        counted([0b100, 0b1011], &VON_NEUMANN),
        counted([0b1_1001_1111, 0b1_1101_1111], &MOORE),
        counted([0b1011_0111, 0b0010_0111], &MOORE),
        counted([0b1000_0111, 0b10], &MOORE),
        counted([0b1_0111, 0b100], &HEXAGONAL),
    ])
}

pub fn grids_with<S: Strategy<Value = i64>>(
    sides: impl Fn() -> S,
) -> impl Strategy<Value = AnyGrid> {
    (0..14u8, sides(), sides(), -70..70i64).prop_map(|(kind, w, h, shift)| {
        let (edges, width, height) = match kind {
            0 => (Edges::Walls, w, h),
            1 => (Edges::Walls, w, 0),
            2 => (Edges::Walls, 0, h),
            3 => (Edges::Torus(0, 0), w, h),
            4 => (Edges::Torus(0, 0), w, 0),
            5 => (Edges::Torus(0, 0), 0, h),
            6 => (Edges::Torus(shift, 0), w, h),
            7 => (Edges::Torus(0, shift), w, h),
            8 => (Edges::Klein(shift & !w & 1), w, h),
            9 => (Edges::KleinOnItsSide(shift & !h & 1), w, h),
            10 => (Edges::Cross, w, h),
            11 => (Edges::Sphere, w, w),
            _ => (Edges::Walls, 0, 0),
        };
        AnyGrid { edges, width, height }
    })
}

pub fn worlds_of(
    tables: impl Strategy<Value = Table>,
    grids: impl Strategy<Value = AnyGrid>,
    cells: impl Strategy<Value = Vec<Cell>>,
) -> impl Strategy<Value = AnyWorld> {
    (tables, grids, cells, 0..2u64).prop_map(|(rule, grid, cells, generation)| {
        AnyWorld::new(
            rule,
            grid,
            cells.into_iter().map(|cell| grid.folded(cell)).collect(),
            generation,
        )
    })
}

pub fn few_patches(most: usize) -> impl Strategy<Value = Vec<Cell>> {
    vec(patches(), 1..=most).prop_map(|patches| patches.concat())
}

pub fn any_worlds() -> impl Strategy<Value = AnyWorld> {
    worlds_of(tables(), grids_with(sides), few_patches(4))
}

pub fn pattern(world: &AnyWorld) -> Pattern {
    let empty = read(format!(
        "#CXRLE Gen={}\nx = 0, y = 0, rule = {}\n!",
        world.generation, world.rule.text
    ));
    let pattern = empty.union(&pattern_of(world.held.iter().copied())).unwrap();
    pattern.with_topology(world.grid.suffix().parse().unwrap()).unwrap()
}
