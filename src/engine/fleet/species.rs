//! Kinds of ship. None is built in: a shape is a ship if the rule is seen to move it.

use rustc_hash::FxHashMap;

use super::course::{BEAT, Course, Heading};
use crate::{
    base::{Area, Footprint, Position},
    kernel::{Kernel, Window, column_mask},
    quadtree::Block,
};

/// Where a shape is put in a window to be stepped.
const MIDDLE: Position = Position { x: 28, y: 28 };

/// A shape that fits a block in each phase, and has moved after a beat.
#[derive(Clone, Copy)]
struct Species {
    /// Their corners count from that of the first.
    phases: [Block; BEAT as usize],
    /// Around all the phases.
    area: Area,
    heading: Heading,
}

#[derive(Clone, Copy)]
pub(super) struct Ship {
    species: u32,
    /// That of the first phase, as of beat 0.
    corner: Position,
}

#[derive(Default)]
pub(super) struct SpeciesTable {
    species: Vec<Species>,
    /// By the shape of their first phase, and the generation within a beat at which they have it.
    ids: FxHashMap<[u64; 2], u32>,
}

impl SpeciesTable {
    /// The ship that has just these cells at a generation, if they are one. They touch the top and the
    /// left of their block.
    pub fn identify(&mut self, cells: Block, generation: i64, kernel: &Kernel) -> Option<Ship> {
        let phase = generation % BEAT;
        let id = match self.ids.get(&[cells.bits, phase as u64]) {
            Some(&id) => id,
            None => {
                self.species.push(Species::of(cells.bits, phase as usize, kernel)?);
                self.ids.insert([cells.bits, phase as u64], self.species.len() as u32 - 1);
                self.species.len() as u32 - 1
            }
        };
        let back = self.species[id as usize].heading.travel(-(generation / BEAT));
        Some(Ship { species: id, corner: cells.moved(back).corner })
    }

    pub fn cells(&self, ship: Ship, generation: i64) -> Block {
        let Species { phases, heading, .. } = &self.species[ship.species as usize];
        phases[(generation % BEAT) as usize]
            .moved(ship.corner)
            .moved(heading.travel(generation / BEAT))
    }

    pub fn course(&self, ship: Ship) -> Course {
        let Species { area, heading, .. } = self.species[ship.species as usize];
        Course { area: area.moved(ship.corner), heading }
    }
}

impl Species {
    fn of(bits: u64, phase: usize, kernel: &Kernel) -> Option<Self> {
        let mut window = Window::EMPTY;
        for (row, cells) in window.0[MIDDLE.y as usize..].iter_mut().zip(bits.to_le_bytes()) {
            *row = u64::from(cells) << MIDDLE.x;
        }
        let mut phases = [Block { corner: Position::default(), bits }; BEAT as usize];
        let mut last = phases[0];
        for later in 0..BEAT as usize {
            phases[(phase + later) % BEAT as usize] = last;
            kernel.step(&mut window, 1, None);
            let near = Area { min: MIDDLE, max: MIDDLE.plus(7, 7) }.widened(BEAT);
            last = block_around(&window, live_area(&window, near)?)?.moved(MIDDLE.negated());
        }
        let is_heading =
            |heading: &Heading| *heading != Heading::STILL && heading.step() == last.corner;
        let heading = Heading::all().find(is_heading).filter(|_| last.bits == bits)?;
        // These came in the next beat.
        phases[..phase].iter_mut().for_each(|early| *early = early.moved(heading.travel(-1)));
        let areas = phases.iter().filter_map(|phase| phase.footprint().area());
        Some(Self { phases, area: areas.reduce(Area::joined)?, heading })
    }
}

/// The box around a window's live cells within an area. `None` too if that reaches past the rim.
pub(super) fn live_area(window: &Window, Area { min, max }: Area) -> Option<Area> {
    if min.x.min(min.y) < 0 || max.x.max(max.y) > 63 {
        return None;
    }
    let (mut footprint, columns) =
        (Footprint::default(), column_mask(min.x as u32..max.x as u32 + 1));
    for y in min.y..=max.y {
        let row = window.0[y as usize] & columns;
        footprint.columns |= row;
        footprint.rows |= u64::from(row != 0) << y;
    }
    footprint.area()
}

/// A window's cells in an area, if that fits a block.
pub(super) fn block_around(window: &Window, Area { min, max }: Area) -> Option<Block> {
    (max.x - min.x < 8 && max.y - min.y < 8).then(|| {
        let rows = window.0[min.y as usize..=max.y as usize].iter().rev();
        let bits =
            rows.fold(0, |bits, row| bits << 8 | row >> min.x & 0xFF >> (7 - (max.x - min.x)));
        Block { corner: min, bits }
    })
}
