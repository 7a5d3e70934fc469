//! The work that is timed: a pattern of each kind.

use crate::{
    base::{Point, Size, Topology, UBig},
    format::Builtin,
    pattern::Pattern,
    soup::{Soup, SplitMix64},
};

/// A pattern, and how far to run it.
pub struct Workload {
    pub name: String,
    pub pattern: Pattern,

    pub generations: UBig,
}

/// The built-in suite. The automatic choice needs well under a second for each.
pub fn suite() -> Vec<Workload> {
    let highlife = "HighLife".parse().expect("it is a named rule");
    let workload = |name: &str, pattern, generations: u128| Workload {
        name: name.to_owned(),
        pattern,
        generations: generations.into(),
    };
    vec![
        workload("methuselah", builtin("acorn"), 5206),
        workload("young-soup", soup(2048), 200),
        workload("old-soup", soup(512), 100_000),
        workload("highlife", soup(1024).with_rule(highlife), 2000),
        workload("torus", torus(1000), 2000),
        workload("fleet", fleet(2000, 100_000), 1 << 20),
        workload("crowded-fleet", fleet(1000, 9000), 20_000),
        workload("gun", builtin("gosper-glider-gun"), 10u128.pow(30)),
    ]
}

/// A square of density one half.
pub fn soup(side: u16) -> Pattern {
    Soup::new(square(side), 1).expect("such a side is within the limit").pattern()
}

/// A soup that fills a torus.
pub fn torus(side: u16) -> Pattern {
    soup(side).with_topology(Topology::Torus(square(side))).expect("the soup fits")
}

/// Gliders and LWSSes, scattered over a square and flying in all eight directions. Some collide.
pub fn fleet(ships: usize, side: u32) -> Pattern {
    scatter(&[builtin("glider"), builtin("lwss")], ships, side)
}

/// So many of these shapes in turn, each turned at random, over a square.
pub fn scatter(shapes: &[Pattern], ships: usize, side: u32) -> Pattern {
    let mut random = SplitMix64(1);
    let cells = (0..ships).flat_map(|ship| {
        let [left, top, turns] = [side, side, 4].map(|range| random.next() % u64::from(range));
        let turned = move |cell| (0..turns).fold(cell, |Point { x, y }, _| Point::new(-y, x));
        shapes[ship % shapes.len()].cells().map(move |cell| turned(cell).plus(left, top))
    });
    Pattern::from_cells(cells).expect("the square is small")
}

fn builtin(name: &str) -> Pattern {
    Builtin::find(name).expect("it is built in").pattern()
}

fn square(side: u16) -> Size {
    Size::new(side.into(), side.into()).expect("a side is not 0")
}
