//! The definition of a step, with no cleverness and no code from the crate.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

pub type Cell = (i64, i64);
pub type Cells = BTreeSet<Cell>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grid {
    Plane,
    Torus(i64, i64),
    Bounded(i64, i64),
}

#[derive(Clone, Debug)]
pub struct World {
    pub birth: BTreeSet<u8>,
    pub survival: BTreeSet<u8>,
    pub grid: Grid,
    pub live: Cells,
}

impl Grid {
    /// The grid's own name for a cell, if it has the cell.
    pub fn locate(self, (x, y): Cell) -> Option<Cell> {
        match self {
            Self::Plane => Some((x, y)),
            Self::Torus(w, h) => Some((x.rem_euclid(w), y.rem_euclid(h))),
            Self::Bounded(w, h) => (0 <= x && x < w && 0 <= y && y < h).then_some((x, y)),
        }
    }
}

impl World {
    pub fn step(&mut self) {
        let mut neighbours: FxHashMap<Cell, u8> = self.live.iter().map(|&cell| (cell, 0)).collect();
        if let Grid::Torus(w, h) | Grid::Bounded(w, h) = self.grid
            && self.birth.contains(&0)
        {
            neighbours.extend((0..w).flat_map(|x| (0..h).map(move |y| ((x, y), 0))));
        }
        for &(x, y) in &self.live {
            for (dx, dy) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
                if let Some(cell) = self.grid.locate((x + dx, y + dy)) {
                    *neighbours.entry(cell).or_default() += 1;
                }
            }
        }
        let lives = |(cell, count): &(Cell, u8)| {
            if self.live.contains(cell) { &self.survival } else { &self.birth }.contains(count)
        };
        self.live = neighbours.into_iter().filter(lives).map(|(cell, _)| cell).collect();
    }
}
