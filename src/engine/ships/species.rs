//! Kinds of ship. None is built in: a shape is a ship if the rule is seen to move it.

use rustc_hash::FxHashMap;

use super::course::{Course, Hull, dot, reduced, turned_to_diagonals};
use crate::{
    base::{Area, Position},
    engine::{
        blocks::{area_of, population_of, shape_of},
        moments::Moments,
        trace::{EmptySpace, LONGEST_TRACE, Trace},
    },
    kernel::Kernel,
    quadtree::Block,
};

/// Every ship looks at every species, and each has its own lanes.
const MOST_SPECIES: usize = 128;

/// In all the phases of all species.
const MOST_BLOCKS: usize = 1 << 18;

/// A block in a phase and in a key, and its share of the rest.
const BYTES_PER_BLOCK: u64 = 2 * size_of::<Block>() as u64 + 32;

/// A shape that has grown so many times as populous or as wide, and some more, is taken for no ship.
const MOST_GROWTH: i64 = 3;
const SMALL: i64 = 64;

const TRACES_TO_BECOME_A_SHIP: usize = 2;

/// A shape that comes back moved.
pub(super) struct Species {
    /// From the corner of the first.
    phases: Vec<Phase>,
    pub displacement: Position,
    pub hull: Hull,
}

struct Phase {
    blocks: Vec<Block>,
    moments: Moments,
}

#[derive(Clone, Copy)]
pub(crate) struct Ship {
    pub(super) species: u32,
    /// The generation, within the first period, at which it has the first phase.
    pub(super) start: u32,
    /// That of the first phase then.
    pub(super) corner: Position,
}

/// A phase of a species, and where it has its corner.
#[derive(Clone, Copy)]
struct KnownShape {
    species: u32,
    phase: i64,
    corner: Position,
}

#[derive(Default)]
pub(crate) struct SpeciesTable {
    pub(super) all: Vec<Species>,
    known: FxHashMap<Vec<Block>, KnownShape>,
    blocks: usize,
    /// Whether a species does not fit a block, or has a period above 4.
    pub has_large_ones: bool,
    /// The blocks stepped in search of species, since someone last took the count.
    pub work: usize,
    shape: Vec<Block>,
}

impl Species {
    /// The phase at a generation, and where its blocks count from.
    #[inline]
    fn at(&self, start: u32, corner: Position, generation: i64) -> (&Phase, Position) {
        let (age, period) = (generation - i64::from(start), self.hull.period);
        let periods = if period == 4 { age >> 2 } else { age.div_euclid(period) };
        let phase = &self.phases[(age - periods * period) as usize];
        (phase, corner.moved(self.displacement.times(periods)))
    }

    /// Of the ships with one `start`, given those of their corners.
    pub fn moments(&self, start: u32, corners: Moments, generation: i64) -> Moments {
        let (phase, travel) = self.at(start, Position::default(), generation);
        phase.moments.copied_to(Moments::of_cell(travel)).copied_to(corners)
    }

    fn new(phases: Vec<Vec<Block>>, displacement: Position) -> Self {
        let period = phases.len() as i64;
        let (step, steps) = reduced(displacement, period);
        let scale = period / steps;
        let cells = phases.iter().zip(0..).flat_map(|(blocks, phase)| {
            let cells = blocks.iter().flat_map(|block| block.cells());
            cells.map(move |cell| cell.times(scale).moved(step.times(-phase)))
        });
        let bounds = cells.map(|cell| [cell, turned_to_diagonals(cell)].map(Area::of));
        let joined = bounds.reduce(|[a, b], [c, d]| [a.joined(c), b.joined(d)]);
        let [area, diagonals] = joined.expect("a ship has cells");
        let phase = |blocks: Vec<Block>| Phase {
            moments: blocks.iter().copied().map(Moments::of_block).sum(),
            blocks,
        };
        let hull = Hull { step, scale, period, area, diagonals };
        Self { phases: phases.into_iter().map(phase).collect(), displacement, hull }
    }
}

impl SpeciesTable {
    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn bytes(&self) -> u64 {
        self.blocks as u64 * BYTES_PER_BLOCK
    }

    /// The ship of a known species that has just these cells at a generation.
    pub fn recognise(&mut self, cells: &[Block], generation: i64) -> Option<Ship> {
        let area = shape_of(cells, &mut self.shape)?;
        let KnownShape { species, phase, corner } = *self.known.get(&self.shape)?;
        let Species { displacement, hull, .. } = &self.all[species as usize];
        let periods = (generation - phase).div_euclid(hull.period);
        let start = (generation - phase - periods * hull.period) as u32;
        let corner = area.min.moved(corner.negated()).moved(displacement.times(-periods));
        Some(Ship { species, start, corner })
    }

    /// As [`SpeciesTable::recognise`], but an unknown shape is stepped alone, for up to so many generations.
    pub fn identify(
        &mut self,
        cells: &[Block],
        generation: i64,
        longest_period: usize,
        kernel: &Kernel,
    ) -> Option<Ship> {
        self.recognise(cells, generation).or_else(|| {
            let species = self.follow(cells, longest_period, kernel)?;
            self.add(species, kernel.alternates());
            self.recognise(cells, generation)
        })
    }

    /// As [`SpeciesTable::identify`], for cells that may only be about to become a ship. Says whether they do,
    /// and it is a new one.
    pub fn discover(&mut self, cells: &[Block], longest_period: usize, kernel: &Kernel) -> bool {
        let (mut later, mut trace, known) = (Vec::new(), Trace::default(), self.all.len());
        shape_of(cells, &mut later);
        for _ in 0..TRACES_TO_BECOME_A_SHIP {
            trace.follow(&later, LONGEST_TRACE, &EmptySpace, kernel);
            std::mem::swap(&mut later, &mut trace.cells);
        }
        self.identify(&later, 0, longest_period, kernel);
        self.all.len() > known
    }

    fn follow(
        &mut self,
        cells: &[Block],
        longest_period: usize,
        kernel: &Kernel,
    ) -> Option<Species> {
        let (mut first, mut trace) = (Vec::new(), Trace::default());
        let extent = |Area { min, max }| (max.x - min.x).max(max.y - min.y);
        let side = extent(shape_of(cells, &mut first).filter(|_| self.all.len() < MOST_SPECIES)?);
        let (population, mut blocks) = (population_of(&first) as i64, self.blocks);
        let mut phases = vec![first];
        while phases.len() <= longest_period && blocks < MOST_BLOCKS {
            trace.follow(phases.last()?, 1, &EmptySpace, &kernel.after(phases.len() as u64 - 1));
            let is_in_step = !kernel.alternates() || phases.len() % 2 == 0;
            let (area, now) = (area_of(&trace.cells)?, population_of(&trace.cells) as i64);
            (blocks, self.work) = (blocks + trace.cells.len(), self.work + trace.cells.len());
            if now > MOST_GROWTH * population + SMALL || extent(area) > MOST_GROWTH * side + SMALL {
                return None;
            } else if now == population
                && is_in_step
                && shape_of(&trace.cells, &mut self.shape).is_some()
                && self.shape == phases[0]
            {
                return (dot(area.min, area.min) > 0).then(|| Species::new(phases, area.min));
            } else if phases
                .iter()
                .rev()
                .take(2)
                .skip(kernel.alternates().into())
                .any(|earlier| *earlier == trace.cells)
            {
                return None;
            }
            phases.push(trace.cells.clone());
        }
        None
    }

    /// Where the background `alternates`, it is known by every other phase only.
    fn add(&mut self, mut species: Species, alternates: bool) {
        for (Phase { blocks, .. }, phase) in species.phases.iter_mut().zip(0..) {
            let corner = shape_of(blocks, &mut self.shape).expect("a ship has cells").min;
            let known = KnownShape { species: self.all.len() as u32, phase, corner };
            if !alternates || phase % 2 == 0 {
                self.known.insert(self.shape.clone(), known);
            }
            // These are fewer than the aligned ones.
            *blocks = self.shape.iter().map(|block| block.moved(corner)).collect();
            self.blocks += blocks.len();
            self.has_large_ones |= blocks.len() > 1 || phase >= 4;
        }
        self.all.push(species);
    }

    /// The blocks are not aligned.
    #[inline]
    pub fn cells(&self, ship: Ship, generation: i64) -> impl Iterator<Item = Block> {
        let species = &self.all[ship.species as usize];
        let (phase, corner) = species.at(ship.start, ship.corner, generation);
        phase.blocks.iter().map(move |block| block.moved(corner))
    }

    /// The most blocks that a ship has in any phase, roughly.
    pub(super) fn size_of(&self, ship: Ship) -> usize {
        let blocks = self.all[ship.species as usize].phases[0].blocks.len();
        2 * blocks - 1
    }

    #[inline]
    pub(super) fn course(&self, ship: Ship) -> Course {
        self.all[ship.species as usize].hull.course(ship.corner, ship.start.into())
    }

    /// The cells that a ship may cover from one generation to another.
    #[inline]
    pub fn sweep(&self, ship: Ship, first: i64, last: i64) -> Area {
        self.course(ship).sweep(first, last)
    }
}
