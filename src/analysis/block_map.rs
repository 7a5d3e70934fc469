//! Cells as linked blocks of 8×8, for work that must see what each single generation does.
//!
//! The engines leap, and keep their changes to themselves. Here a step looks only at the blocks at or
//! beside a change, and lists what it flips. A ring of *ghosts* round the grid copies the
//! cells that are seen across its seams, so that a side need not be a multiple of 8.

use itertools::iproduct;
use rustc_hash::FxHashMap;

use super::objects::next_word;
use crate::{
    base::{
        Area, Background, BoundingBox, Budget, COMPASS, Dynamics, GridCopy, Point, Position, Stop,
        Topology,
    },
    pattern::Pattern,
    quadtree::{Block, FIRST_COLUMN, NEAR_SPAN},
};

const LAST_COLUMN: u64 = FIRST_COLUMN << 7;

/// For each way of the [`COMPASS`], the cells that the next block that way can see.
const EDGES: [u64; 8] = [1, 0xFF, 1 << 7, FIRST_COLUMN, LAST_COLUMN, 1 << 56, 0xFF << 56, 1 << 63];

/// With its place in the lists, and the slack of tables that have just doubled.
const BYTES_PER_SLOT: u64 = 256;

/// The slot that stands for every block that has none. It stays empty.
const VOID: u32 = 0;

#[derive(Clone)]
pub(super) struct BlockMap {
    /// From the present generation.
    dynamics: Dynamics,
    topology: Topology,
    ghosts: Vec<GridCopy>,
    /// Of the positions. Along a finite side it is 0.
    origin: Point,
    /// A slot keeps its number, and is never given up.
    slots: Vec<Slot>,
    by_corner: FxHashMap<Position, u32>,
    awake: AwakeSlots,
    flips: Vec<Flip>,
    population: u64,
}

#[derive(Clone)]
struct Slot {
    block: Block,
    /// The cells that are in the grid.
    inside: u64,
    /// By the [`COMPASS`].
    neighbours: [u32; 8],
}

/// The slots that the next step must look at.
#[derive(Clone)]
struct AwakeSlots {
    /// For each slot, whether it is listed.
    is_awake: Vec<bool>,
    /// It has room for every slot, and the void is never listed.
    list: Vec<u32>,
    count: usize,
}

/// The cells of one block that a step has changed.
#[derive(Clone, Copy)]
pub(super) struct Flip {
    pub slot: usize,
    pub cells: Block,
}

/// A block, and all that its next generation depends on.
pub(super) struct BlockInputs {
    /// As [`next_word`] takes them.
    pub rows: [[u64; 3]; 3],
    /// The cells that are in the grid.
    pub inside: u64,
    /// If it alternates.
    pub background: Option<Background>,
}

impl BlockMap {
    /// Fails with [`Stop::OutOfRange`] if the cells lie too far apart for machine integers.
    pub fn of(pattern: &Pattern, budget: &Budget) -> Result<Self, Stop> {
        let (dynamics, topology) = (pattern.dynamics(), pattern.topology);
        let ghosts = topology.surface().map(|surface| surface.copies_around(1)).unwrap_or_default();
        let origin = match pattern.bounding_box().filter(|_| topology.size().is_none()) {
            Some(bounds) if bounds.longer_side() >= NEAR_SPAN.into() => {
                return Err(Stop::OutOfRange);
            }
            Some(bounds) => topology.sides().endless_part(pattern.cells.align(&bounds.min)),
            None => Point::default(),
        };
        let void = Slot::new(Position::default(), 0);
        let awake = AwakeSlots { is_awake: vec![true], list: vec![VOID], count: 0 };
        let (by_corner, flips, population) = Default::default();
        let mut map = Self {
            dynamics,
            topology,
            ghosts,
            origin,
            slots: vec![void],
            by_corner,
            awake,
            flips,
            population,
        };
        for block in pattern.cells.blocks_from(&map.origin).flat_map(Block::aligned) {
            let slot = map.slot_at(block.corner);
            map.apply(Flip { slot, cells: block });
            map.heed(budget)?;
        }
        if let Some(Area { max, .. }) = map.grid().filter(|_| !dynamics.is_void_calm()) {
            for (y, x) in iproduct!(0..=max.y / 8, 0..=max.x / 8) {
                let slot = map.slot_at(Position { x, y }.times(8));
                map.awake.add(slot as u32, true);
                map.heed(budget)?;
            }
        }
        Ok(map)
    }

    pub fn dynamics(&self) -> &Dynamics {
        &self.dynamics
    }

    pub fn topology(&self) -> Topology {
        self.topology
    }

    pub fn population(&self) -> u64 {
        self.population
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    /// The live cells of a slot.
    pub fn bits(&self, slot: usize) -> u64 {
        self.slots[slot].live().bits
    }

    /// Those that hold cells, in no order.
    pub fn blocks(&self) -> impl Iterator<Item = Block> {
        self.slots.iter().map(Slot::live).filter(|block| block.bits != 0)
    }

    pub fn area(&self) -> Option<Area> {
        self.blocks().map(Block::area).reduce(Area::joined)
    }

    /// Where an area of this map lies in the pattern.
    pub fn placed(&self, area: Area) -> BoundingBox {
        area.placed_at(&self.origin)
    }

    /// For a cell of the grid.
    pub fn is_live(&self, Position { x, y }: Position) -> bool {
        let slot = self.by_corner.get(&Position { x: x & !7, y: y & !7 });
        slot.is_some_and(|&slot| self.bits(slot as usize) >> (8 * (y & 7) + (x & 7)) & 1 == 1)
    }

    /// Whether the next step looks at every cell of the grid. It cannot on the plane.
    pub fn is_wide_awake(&self) -> bool {
        let awake = self.awake.list[..self.awake.count].iter();
        let awake = awake.map(|&slot| self.slots[slot as usize].inside.count_ones());
        self.topology.size().is_some_and(|size| size.area() == awake.map(u128::from).sum::<u128>())
    }

    /// What the last step did.
    pub fn flips(&self) -> &[Flip] {
        &self.flips
    }

    /// An area that holds the cells of the last generation, widened to hold those of this one.
    pub fn envelope(&self, so_far: Option<Area>) -> Option<Area> {
        self.flips.iter().map(|flip| flip.cells.area()).chain(so_far).reduce(Area::joined)
    }

    pub fn step(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.step_and_look(budget, |_| {})
    }

    /// Shows `look` each block that is not as it was the last time, before it is stepped. The first
    /// step shows all but empty space.
    pub fn step_and_look(
        &mut self,
        budget: &Budget,
        mut look: impl FnMut(&BlockInputs),
    ) -> Result<(), Stop> {
        self.heed(budget)?;
        self.flips.clear();
        // Where the background alternates, a block that has not changed may do so next time.
        let restless = self.awake.list
            [..if self.dynamics.alternates() { self.awake.count } else { 0 }]
            .to_vec();
        while let Some(slot) = self.awake.pop() {
            let (inputs, now) = (self.inputs(slot), self.slots[slot].live());
            look(&inputs);
            let bits = next_word(&inputs.rows, &self.dynamics) & inputs.inside ^ now.bits;
            if bits != 0 {
                self.flips.push(Flip { slot, cells: Block { bits, ..now } });
            }
        }
        (0..self.flips.len()).for_each(|at| self.apply(self.flips[at]));
        for slot in restless.into_iter().map(|slot| slot as usize) {
            self.wake_around(slot, self.slots[slot].block.bits);
        }
        self.dynamics = self.dynamics.after(1);
        Ok(())
    }

    fn heed(&self, budget: &Budget) -> Result<(), Stop> {
        // One step makes no more than eight slots for each.
        let is_full = self.slots.len() > u32::MAX as usize / 16;
        match is_full || self.slots.len() as u64 * BYTES_PER_SLOT > budget.memory {
            true => Err(Stop::OutOfMemory),
            false => budget.check(),
        }
    }

    #[inline]
    fn inputs(&self, slot: usize) -> BlockInputs {
        let Slot { block, inside, neighbours, .. } = &self.slots[slot];
        let [nw, n, ne, w, e, sw, s, se] = neighbours.map(|at| self.slots[at as usize].block.bits);
        let along = |west: u64, own: u64, east: u64| {
            let from_west = own << 1 & !FIRST_COLUMN | west >> 7 & FIRST_COLUMN;
            [from_west, own, own >> 1 & !LAST_COLUMN | east << 7 & LAST_COLUMN]
        };
        let (north, own, south) = (along(nw, n, ne), along(w, block.bits, e), along(sw, s, se));
        let above = [0, 1, 2].map(|at| own[at] << 8 | north[at] >> 56);
        let below = [0, 1, 2].map(|at| own[at] >> 8 | south[at] << 56);
        BlockInputs {
            rows: [above, own, below],
            inside: *inside,
            background: self.dynamics.background,
        }
    }

    fn apply(&mut self, Flip { slot, cells }: Flip) {
        let died = (self.slots[slot].block.bits & cells.bits).count_ones();
        self.population =
            self.population + u64::from(cells.bits.count_ones()) - u64::from(2 * died);
        self.flip(slot, cells.bits);
        for at in 0..self.ghosts.len() {
            let (copy, source) = (self.ghosts[at], self.ghosts[at].source());
            if source.distance(Area { min: cells.corner, max: cells.corner.plus(7, 7) }) > 0 {
                continue;
            }
            for Position { x, y } in cells.clipped(source).cells().map(|cell| copy.place_of(cell)) {
                let slot = self.slot_at(Position { x: x & !7, y: y & !7 });
                self.flip(slot, 1 << (8 * (y & 7) + (x & 7)));
            }
        }
    }

    #[inline]
    fn flip(&mut self, slot: usize, bits: u64) {
        self.slots[slot].block.bits ^= bits;
        self.wake_around(slot, bits);
    }

    /// Which neighbours see some cells cannot be foreseen, so it wakes them without a branch.
    #[inline]
    fn wake_around(&mut self, slot: usize, bits: u64) {
        self.awake.add(slot as u32, bits != 0);
        for (way, edge) in EDGES.into_iter().enumerate() {
            let (mut beside, sees_it) = (self.slots[slot].neighbours[way], bits & edge != 0);
            if beside | u32::from(!sees_it) == VOID {
                beside =
                    self.slot_at(self.slots[slot].block.corner.moved(COMPASS[way].times(8))) as u32;
            }
            self.awake.add(beside, sees_it);
        }
    }

    /// Makes it if need be.
    #[inline(never)]
    fn slot_at(&mut self, corner: Position) -> usize {
        let new = self.slots.len() as u32;
        let number = *self.by_corner.entry(corner).or_insert(new);
        if number == new {
            let all = Block { corner, bits: u64::MAX };
            let mut slot =
                Slot::new(corner, self.grid().map_or(all, |grid| all.clipped(grid)).bits);
            for (way, step) in COMPASS.into_iter().enumerate() {
                if let Some(&beside) = self.by_corner.get(&corner.moved(step.times(8))) {
                    slot.neighbours[way] = beside;
                    self.slots[beside as usize].neighbours[7 - way] = new;
                }
            }
            self.slots.push(slot);
            self.awake.make_room();
        }
        number as usize
    }

    fn grid(&self) -> Option<Area> {
        self.topology.surface().map(|surface| surface.sides.area())
    }
}

impl AwakeSlots {
    /// For one more slot.
    fn make_room(&mut self) {
        self.is_awake.push(false);
        self.list.push(VOID);
    }

    #[inline]
    fn add(&mut self, slot: u32, is_wanted: bool) {
        let is_awake = &mut self.is_awake[slot as usize];
        self.list[self.count] = slot;
        self.count += usize::from(is_wanted & !*is_awake);
        *is_awake |= is_wanted;
    }

    #[inline]
    fn pop(&mut self) -> Option<usize> {
        self.count = self.count.checked_sub(1)?;
        let slot = self.list[self.count] as usize;
        self.is_awake[slot] = false;
        Some(slot)
    }
}

impl Slot {
    fn new(corner: Position, inside: u64) -> Self {
        Self { block: Block { corner, bits: 0 }, inside, neighbours: [VOID; 8] }
    }

    /// Without ghosts.
    fn live(&self) -> Block {
        Block { bits: self.block.bits & self.inside, ..self.block }
    }
}
