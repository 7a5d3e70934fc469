//! The definition of any rule of a 3×3 square on any grid, with no cleverness and no code from the crate.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::naive::{Cell, Cells};

/// The live cells of a 3×3 square, as steps from its centre.
pub type Square = BTreeSet<Cell>;

/// In the order of a MAP's bits, the highest first.
pub const MOORE: [Cell; 9] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
pub const HEXAGONAL: [Cell; 7] = [(0, 1), (1, 1), (-1, 0), (0, 0), (1, 0), (-1, -1), (0, -1)];
pub const VON_NEUMANN: [Cell; 5] = [(0, -1), (-1, 0), (0, 0), (1, 0), (0, 1)];

/// Hensel's letters by the gaps between live neighbours, once round the ring of eight. `c` starts at a corner, and
/// `e` at an edge.
const LETTERS: [&[(char, &str)]; 5] = [
    &[],
    &[('c', "c8"), ('e', "e8")],
    &[('c', "c26"), ('e', "e26"), ('k', "e35"), ('a', "e17"), ('i', "e44"), ('n', "c44")],
    &[
        ('c', "c224"),
        ('e', "e224"),
        ('k', "e233"),
        ('a', "e116"),
        ('i', "c116"),
        ('n', "e125"),
        ('y', "c233"),
        ('q', "e143"),
        ('j', "e215"),
        ('r', "e134"),
    ],
    &[
        ('c', "c2222"),
        ('e', "e2222"),
        ('k', "e2123"),
        ('a', "e1115"),
        ('i', "e1214"),
        ('n', "c1124"),
        ('y', "e1223"),
        ('q', "e1133"),
        ('j', "e2213"),
        ('r', "e1124"),
        ('t', "c1133"),
        ('w', "c1214"),
        ('z', "e1313"),
    ],
];

/// Clockwise from a corner.
const RING: [Cell; 8] = [(-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)];

pub fn letters_of(count: usize) -> impl Iterator<Item = char> {
    LETTERS[count.min(8 - count)].iter().map(|&(letter, _)| letter)
}

pub fn neighbours_in(square: &Square) -> usize {
    RING.iter().filter(|step| square.contains(step)).count()
}

/// With more than four neighbours it is that of the dead ones.
pub fn letter_of(square: &Square) -> Option<char> {
    let count = neighbours_in(square);
    let marked =
        BTreeSet::from_iter((0..8).filter(|&at| square.contains(&RING[at]) == (count <= 4)));
    let fits = |gaps: &str| {
        itertools::iproduct!((usize::from(gaps.starts_with('e'))..8).step_by(2), [1, 7]).any(
            |(first, way)| {
                let places = gaps[1..].bytes().scan(first, |at, gap| {
                    *at = (*at + way * usize::from(gap - b'0')) % 8;
                    Some(*at)
                });
                places.collect::<BTreeSet<_>>() == marked
            },
        )
    };
    let mut fitting = LETTERS[marked.len()].iter().filter(|(_, gaps)| fits(gaps));
    let letter = fitting.next().map(|&(letter, _)| letter);
    assert!(fitting.next().is_none() && letter.is_some() != marked.is_empty(), "{square:?}");
    letter
}

#[derive(Clone, derive_more::Debug)]
#[debug("{text}")]
pub struct Table {
    pub text: String,
    /// By a bit for each cell of [`MOORE`].
    next: Vec<bool>,
}

impl Table {
    pub fn new(text: String, next: impl Fn(&Square) -> bool) -> Self {
        let square =
            |bits: usize| (0..9).filter(|at| bits >> at & 1 == 1).map(|at| MOORE[at]).collect();
        Self { text, next: (0..512).map(|bits| next(&square(bits))).collect() }
    }

    pub fn next(&self, is_live: impl Fn(Cell) -> bool) -> bool {
        self.next[(0..9).map(|at| usize::from(is_live(MOORE[at])) << at).sum::<usize>()]
    }

    pub fn has_b0(&self) -> bool {
        self.next(|_| false)
    }
}

/// A side of 0 is endless.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AnyGrid {
    pub edges: Edges,
    pub width: i64,
    pub height: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edges {
    Walls,
    /// With its shifts.
    Torus(i64, i64),
    /// The top and the bottom are twisted, with this shift.
    Klein(i64),
    /// The left and the right are.
    KleinOnItsSide(i64),
    Cross,
    Sphere,
}

impl AnyGrid {
    pub const PLANE: Self = Self { edges: Edges::Walls, width: 0, height: 0 };

    pub fn suffix(self) -> String {
        let Self { edges, width: w, height: h } = self;
        match edges {
            Edges::Walls => format!("P{w},{h}"),
            Edges::Torus(x, y) => format!("T{w}{x:+},{h}{y:+}"),
            Edges::Klein(shift) => format!("K{w}*{shift:+},{h}"),
            Edges::KleinOnItsSide(shift) => format!("K{w},{h}*{shift:+}"),
            Edges::Cross => format!("C{w},{h}"),
            Edges::Sphere => format!("S{w}"),
        }
    }

    pub fn is_finite(self) -> bool {
        self.width > 0 && self.height > 0
    }

    /// Takes coordinates modulo the finite sides.
    pub fn folded(self, (x, y): Cell) -> Cell {
        (
            x.checked_rem_euclid(self.width).unwrap_or(x),
            y.checked_rem_euclid(self.height).unwrap_or(y),
        )
    }

    /// What is seen in a cell of the grid, or in one just outside it.
    pub fn seen_at(self, (x, y): Cell) -> Option<Cell> {
        let Self { edges, width: w, height: h } = self;
        let past = |at: i64, side: i64| at.checked_div_euclid(side).unwrap_or(0);
        let (across, down) = (past(x, w), past(y, h));
        let reversed = |at: i64, side: i64, crossed: i64, shift: i64| {
            if crossed == 0 { at } else { side - 1 - at - shift }
        };
        Some(self.folded(match edges {
            _ if (across, down) == (0, 0) => (x, y),
            Edges::Walls => return None,
            Edges::Torus(right, lower) => (x + down * right, y + across * lower),
            Edges::Klein(shift) => (reversed(x, w, down, shift), y),
            Edges::KleinOnItsSide(shift) => (x, reversed(y, h, across, shift)),
            // A corner is its own neighbour.
            Edges::Cross | Edges::Sphere if across != 0 && down != 0 => (x - across, y - down),
            Edges::Cross => (reversed(x, w, down, 0), reversed(y, h, across, 0)),
            Edges::Sphere => (y - down, x - across),
        }))
    }
}

#[derive(Clone, Debug)]
pub struct AnyWorld {
    pub rule: Table,
    pub grid: AnyGrid,
    /// The cells that differ from the background, which also lies behind the walls.
    pub held: Cells,
    pub background: bool,
    pub generation: u64,
}

impl AnyWorld {
    /// Under B0, an endless grid starts as Golly has it.
    pub fn new(rule: Table, grid: AnyGrid, held: Cells, generation: u64) -> Self {
        let background =
            !grid.is_finite() && rule.has_b0() && (rule.next(|_| true) || generation % 2 == 1);
        Self { rule, grid, held, background, generation }
    }

    /// Whether the cells that are held follow two rules in turn.
    pub fn alternates(&self) -> bool {
        !self.grid.is_finite() && self.rule.has_b0() && !self.rule.next(|_| true)
    }

    pub fn step(&mut self) {
        let (grid, held) = (self.grid, FxHashSet::from_iter(self.held.iter().copied()));
        let around = move |&(x, y): &Cell| {
            MOORE.into_iter().filter_map(move |(dx, dy)| grid.seen_at((x + dx, y + dy)))
        };
        let mut near: FxHashSet<Cell> = self.held.iter().flat_map(around).collect();
        if grid.is_finite() && self.rule.has_b0() {
            near.extend(itertools::iproduct!(0..grid.width, 0..grid.height));
        }
        let background = !grid.is_finite() && self.rule.next(|_| self.background);
        let is_live =
            |cell| grid.seen_at(cell).is_some_and(|cell| held.contains(&cell)) != self.background;
        self.held = near
            .into_iter()
            .filter(|&(x, y)| self.rule.next(|(dx, dy)| is_live((x + dx, y + dy))) != background)
            .collect();
        (self.background, self.generation) = (background, self.generation + 1);
    }

    pub fn after(mut self, generations: u64) -> Self {
        (0..generations).for_each(|_| self.step());
        self
    }

    /// The held cells of each generation, the first and the last included.
    pub fn history(mut self, generations: usize) -> Vec<Cells> {
        let step = |_| {
            let cells = self.held.clone();
            self.step();
            cells
        };
        (0..=generations).map(step).collect()
    }
}
