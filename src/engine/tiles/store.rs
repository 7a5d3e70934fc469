//! The tiles that exist, how they link up, and which are awake.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use super::layout::{Directions, HALO, Layout, SIDE, Shape};
use crate::{
    engine::stepping::reach_of, footprint::Footprint, geometry::Position, quadtree::Block,
};

pub(super) type TileId = u32;

/// Stands for every missing tile. It stays empty, so reading a halo needs no test.
const MISSING: TileId = 0;

/// A tile's cells where the window has them: bits 8 to 55 of each row. The other bits are 0.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Rows(pub [u64; SIDE as usize]);

impl Default for Rows {
    fn default() -> Self {
        Self([0; SIDE as usize])
    }
}

impl Rows {
    pub fn footprint(&self, corner: Position) -> Footprint {
        let footprint = Footprint::of_rows(corner, &self.0);
        Footprint { columns: footprint.columns >> HALO, ..footprint }
    }

    /// The blocks with cells in one band of eight rows.
    pub fn blocks(&self, corner: Position, band: usize) -> impl Iterator<Item = Block> {
        let start = Position { x: corner.x - i64::from(HALO), y: corner.y + 8 * band as i64 };
        let rows = Some(&self.0.as_chunks().0[band]).filter(|rows| **rows != [0; 8]);
        let blocks = rows.into_iter().flat_map(move |rows| Block::cut_band(start, rows));
        blocks.filter(|block| block.bits != 0)
    }

    /// The blocks of the window in which this tile has cells.
    fn occupied_blocks(&self) -> u64 {
        self.0.as_chunks::<8>().0.iter().rev().fold(0, |blocks, band| {
            let columns = band.iter().fold(0, |columns, row| columns | row).to_le_bytes();
            let used = columns.iter().rev().fold(0, |used, &byte| used << 1 | u64::from(byte != 0));
            (blocks | used) << 8
        })
    }
}

pub(super) struct Tile {
    pub rows: Rows,
    /// In the order of the compass.
    pub neighbours: [TileId; 8],
    pub position: Position,
    pub shape: Shape,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Awake,
    Asleep,
    Free,
}

impl Tile {
    fn new(position: Position, shape: Shape, state: State) -> Self {
        Self { rows: Rows::default(), neighbours: [MISSING; 8], position, shape, state }
    }
}

pub(super) struct Store {
    layout: Layout,
    slots: Vec<Tile>,
    ids: FxHashMap<Position, TileId>,
    awake: Vec<TileId>,
    free: Vec<TileId>,
    reach: i64,
}

impl Store {
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            slots: vec![Tile::new(Position::default(), Shape::WHOLE, State::Free)],
            ids: FxHashMap::default(),
            awake: Vec::new(),
            free: Vec::new(),
            reach: 0,
        }
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    pub fn awake_count(&self) -> usize {
        self.awake.len()
    }

    pub fn tile_count(&self) -> usize {
        self.ids.len()
    }

    /// The most tiles that have existed at once.
    pub fn slot_count(&self) -> usize {
        self.slots.len() - 1
    }

    pub fn reach(&self) -> i64 {
        self.reach
    }

    #[inline(always)]
    pub fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.slots.iter().filter(|tile| tile.state != State::Free)
    }

    /// Adds the cells of an aligned block.
    pub fn paint(&mut self, block: Block) {
        let position = self.layout.tile_of(block.corner);
        let corner = self.layout.corner(position);
        let id = self.find_or_make(position);
        let rows = &mut self[id].rows.0[(block.corner.y - corner.y) as usize..];
        for (row, cells) in rows.iter_mut().zip(block.rows()) {
            *row |= u64::from(cells) << (block.corner.x - corner.x + i64::from(HALO));
        }
    }

    /// A new tile is awake.
    pub fn find_or_make(&mut self, position: Position) -> TileId {
        self.ids.get(&position).copied().unwrap_or_else(|| self.make(position))
    }

    #[inline(never)]
    fn make(&mut self, position: Position) -> TileId {
        let tile = Tile::new(position, self.layout.shape(position), State::Awake);
        let id = if let Some(id) = self.free.pop() {
            self[id] = tile;
            id
        } else {
            self.slots.push(tile);
            TileId::try_from(self.slots.len() - 1).expect("2^32 tiles would take 4 TB")
        };
        // On a small torus a tile is its own neighbour, so it joins the map first.
        self.ids.insert(position, id);
        self.awake.push(id);
        self.reach = self.reach.max(reach_of(self.layout.corner(position)));
        for direction in 0..8 {
            let position = self.layout.neighbour(position, direction);
            if let Some(&neighbour) = position.and_then(|position| self.ids.get(&position)) {
                self[id].neighbours[direction] = neighbour;
                self[neighbour].neighbours[7 - direction] = id;
            }
        }
        id
    }

    pub fn free_if_asleep(&mut self, id: TileId) {
        if self[id].state != State::Asleep {
            return;
        }
        for (direction, neighbour) in self[id].neighbours.into_iter().enumerate() {
            self[neighbour].neighbours[7 - direction] = MISSING;
        }
        self.ids.remove(&self[id].position.clone());
        self[id].state = State::Free;
        self.free.push(id);
    }

    #[inline]
    fn wake(&mut self, id: TileId) {
        if self[id].state == State::Asleep {
            self[id].state = State::Awake;
            self.awake.push(id);
        }
    }

    #[inline]
    pub fn wake_with_neighbours(&mut self, id: TileId, mut directions: Directions) {
        self.wake(id);
        while directions != 0 {
            let direction = directions.trailing_zeros() as usize;
            directions &= directions - 1;
            match self[id].neighbours[direction] {
                MISSING => {
                    if let Some(position) = self.layout.neighbour(self[id].position, direction) {
                        self.make(position);
                    }
                }
                neighbour => self.wake(neighbour),
            }
        }
    }

    /// Wakes every tile, and every missing one with a live cell in its halo.
    pub fn wake_all(&mut self) {
        for id in 1..self.slots.len() as TileId {
            let tile = &self[id];
            if tile.state != State::Free {
                let directions = tile.shape.neighbours_seeing(tile.rows.occupied_blocks());
                self.wake_with_neighbours(id, directions);
            }
        }
    }

    /// Hands over the list of awake tiles. They sleep unless they are woken again.
    pub fn take_awake(&mut self, list: &mut Vec<TileId>) {
        list.clear();
        std::mem::swap(list, &mut self.awake);
        for &id in list.iter() {
            self[id].state = State::Asleep;
        }
    }
}

impl Index<TileId> for Store {
    type Output = Tile;

    #[inline(always)]
    fn index(&self, id: TileId) -> &Tile {
        &self.slots[id as usize]
    }
}

impl IndexMut<TileId> for Store {
    #[inline(always)]
    fn index_mut(&mut self, id: TileId) -> &mut Tile {
        &mut self.slots[id as usize]
    }
}
