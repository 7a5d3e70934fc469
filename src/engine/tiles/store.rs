//! The tiles that exist, how they link up, and which are awake.

use rustc_hash::FxHashMap;

use super::{
    agenda::{ALL_BANDS, Agenda, BandChanges, BandSet, Entries, band_sets_in},
    seams::halo_towards,
    tile::{MISSING, Rows, Tile, TileId},
    tiling::{HALO, Shape, Tiling},
};
use crate::{
    base::{Area, Position, Surface},
    engine::stepping::reach_of,
    quadtree::Block,
};

/// Its place in the compass.
const EAST: usize = 4;

/// The lists are indexed by id.
#[derive(Default)]
pub(super) struct TileStore {
    pub tiling: Tiling,
    pub tiles: Vec<Tile>,
    pub rows: Vec<Rows>,
    /// As of a pass before, and where the next pass writes. A sleeping band is the same in both.
    /// It grows only for a pass, by when the pattern that was loaded has been dropped.
    pub other_rows: Vec<Rows>,
    pub agenda: Agenda,
    /// Empty between passes.
    pub other_agenda: Agenda,
    pub awake: Entries,
    /// The tiles made since someone last cleared it.
    pub made: Vec<Position>,
    /// Past so many, a neighbour that is woken is not made.
    pub most_tiles: u64,
    /// Whether that has happened since someone last cleared it.
    pub lacks_tiles: bool,
    pub ids: FxHashMap<Position, TileId>,
    free: Vec<TileId>,
    pub reach: i64,
}

impl TileStore {
    pub fn new(tiling: Tiling) -> Self {
        let mut store = Self { tiling, most_tiles: u64::MAX, ..Self::default() };
        store.add_slot();
        store
    }

    /// Only a hint, so a refusal does no harm.
    pub fn reserve(&mut self, tiles: usize) {
        _ = self.tiles.try_reserve_exact(tiles);
        _ = self.rows.try_reserve_exact(tiles);
    }

    pub fn tile_count(&self) -> usize {
        self.ids.len()
    }

    /// The most tiles that have existed at once.
    pub fn slot_count(&self) -> usize {
        self.tiles.len() - 1
    }

    #[inline(always)]
    pub fn all(&self) -> impl Iterator<Item = (&Tile, &Rows)> {
        self.tiles.iter().zip(&self.rows).filter(|(tile, _)| tile.exists)
    }

    pub fn find(&self, position: Position) -> Option<TileId> {
        self.ids.get(&position).copied()
    }

    /// Adds the cells of aligned blocks, before the first pass. In reading order it is fastest.
    pub fn paint(&mut self, mut blocks: &[Block]) {
        let mut last = MISSING;
        while let Some(&Block { corner, .. }) = blocks.first() {
            let position = self.tiling.tile_of(corner);
            let east = self.tiles[last as usize].neighbours[EAST];
            let is_east = east != MISSING && self.tiles[east as usize].position == position;
            last = if is_east { east } else { self.find_or_make(position) };

            let (area, mut band) = (self.tiling.area(position), [0; 8]);
            while let [block, later @ ..] = blocks
                && block.corner.y == corner.y
                && (area.min.x..=area.max.x).contains(&block.corner.x)
            {
                band[(block.corner.x - area.min.x + i64::from(HALO)) as usize / 8] |= block.bits;
                blocks = later;
            }
            self.rows[last as usize].paint((corner.y - area.min.y) as usize / 8, band);
        }
    }

    /// Turns over the cells of an aligned block, and says which bands of which tile that changes.
    pub fn flip(&mut self, block: Block) -> (TileId, BandChanges) {
        let position = self.tiling.tile_of(block.corner);
        let (id, corner) = (self.find_or_make(position), self.tiling.corner(position));
        let block = block.moved(corner.negated());
        self.rows[id as usize].flip(block);
        let (mut changed, columns) =
            (BandChanges::default(), 0xFF << (block.corner.x + i64::from(HALO)));
        changed.add(block.corner.y as usize / 8, columns, self.tiles[id as usize].shape);
        (id, changed)
    }

    /// A new tile is empty and asleep.
    pub fn find_or_make(&mut self, position: Position) -> TileId {
        self.find(position).unwrap_or_else(|| self.make(position))
    }

    fn add_slot(&mut self) -> TileId {
        let id = TileId::try_from(self.tiles.len()).expect("2^32 tiles would take 4 TB");
        let (position, shape) = (Position::default(), Shape::WHOLE);
        self.tiles.push(Tile { neighbours: [MISSING; 8], position, shape, exists: false });
        self.rows.push(Rows::EMPTY);
        self.agenda.cover(id);
        self.other_agenda.cover(id);
        id
    }

    #[inline(never)]
    fn make(&mut self, position: Position) -> TileId {
        let id = self.free.pop().unwrap_or_else(|| self.add_slot());
        let shape = self.tiling.shape(position);
        self.tiles[id as usize] = Tile { neighbours: [MISSING; 8], position, shape, exists: true };
        // On a small torus a tile is its own neighbour, so it joins the map first.
        self.ids.insert(position, id);
        self.made.push(position);
        self.reach = self.reach.max(reach_of(self.tiling.corner(position)));
        for direction in 0..8 {
            let position = self.tiling.neighbour(position, direction);
            if let Some(neighbour) = position.and_then(|position| self.find(position)) {
                self.tiles[id as usize].neighbours[direction] = neighbour;
                self.tiles[neighbour as usize].neighbours[7 - direction] = id;
            }
        }
        id
    }

    /// The tile is empty, and was so a pass before.
    pub fn free_if_asleep(&mut self, id: TileId) {
        if self.agenda.is_awake(id) {
            return;
        }
        let tile = &mut self.tiles[id as usize];
        tile.exists = false;
        self.ids.remove(&tile.position);
        self.free.push(id);
        for (direction, neighbour) in tile.neighbours.into_iter().enumerate() {
            self.tiles[neighbour as usize].neighbours[7 - direction] = MISSING;
        }
    }

    /// Wakes bands of a tile's neighbour, which is made if it is missing.
    pub fn wake_neighbour(&mut self, id: TileId, direction: usize, bands: BandSet) {
        let Tile { neighbours, position, .. } = self.tiles[id as usize];
        if neighbours[direction] != MISSING {
            self.agenda.wake(neighbours[direction], bands, &mut self.awake, true);
        } else if let Some(at) = self.tiling.neighbour(position, direction) {
            self.wake_missing(at, bands);
        } else if let Some(surface) = self.tiling.twisted {
            self.wake_across(surface, halo_towards(self.tiling.area(position), direction));
        }
    }

    fn wake_missing(&mut self, at: Position, bands: BandSet) {
        if self.tile_count() as u64 >= self.most_tiles {
            self.lacks_tiles = true;
        } else {
            let id = self.make(at);
            self.agenda.wake(id, bands, &mut self.awake, true);
        }
    }

    /// Wakes the tiles that are seen in some cells past a twisted seam.
    #[inline(never)]
    fn wake_across(&mut self, surface: Surface, cells: Area) {
        let tiling = self.tiling;
        surface.for_each_copy(cells, &mut |copy| {
            for tile in tiling.tiles_in(copy.source()) {
                match self.find(tile) {
                    Some(id) => self.agenda.wake(id, ALL_BANDS, &mut self.awake, true),
                    None => self.wake_missing(tile, ALL_BANDS),
                }
            }
        });
    }

    /// Wakes the bands that see a change in a tile.
    pub fn wake_around(&mut self, id: TileId, changed: BandChanges) {
        if changed.anywhere != 0 {
            self.agenda.wake(id, changed.own_bands(), &mut self.awake, true);
            for (direction, bands) in
                band_sets_in(changed.neighbours_bands(self.tiles[id as usize].shape))
            {
                self.wake_neighbour(id, direction, bands);
            }
        }
    }

    /// Wakes every band that sees a live cell, or under B0 every band.
    pub fn wake_all(&mut self, is_void_calm: bool) {
        for id in 1..self.tiles.len() {
            let Tile { shape, exists, .. } = self.tiles[id];
            if exists && is_void_calm {
                self.wake_around(id as TileId, BandChanges::of(&self.rows[id], shape));
            } else if exists {
                self.agenda.wake(id as TileId, ALL_BANDS, &mut self.awake, true);
            }
        }
    }
}
