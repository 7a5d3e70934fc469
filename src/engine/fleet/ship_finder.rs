//! Finds ships in the tiles, and lifts those with a clear way ahead.
//!
//! A small ship of period 4 is seen at once. Any other must first be followed alone for a whole period, which
//! only a small share of the time is spent on.
//!
//! Nothing here can make a result wrong: cells that are lifted too near others land before the next pass.

use super::watch::{TILE_REACH, TileWatch};
use crate::{
    base::{Area, Budget, Footprint, Position},
    engine::{
        blocks::area_of,
        ships::{Flights, REACH, Ship, SpeciesTable},
        tiles::{Sighting, TileView, Tiles},
        traits::Lifting,
    },
    kernel::{Kernel, Window, column_mask},
    quadtree::Block,
};

/// A shorter flight saves less than it costs.
const CLEAR_GENERATIONS: i64 = 48;

/// The way that must be clear starts where the ship is so many generations later.
const LEAD: i64 = 32;

const FEWEST_PASSES_BETWEEN_SEARCHES: usize = 4;

/// What is lost, in steps of a tile: on a tile with no ship, on a ship that is put back, on a
/// short flight, and on a block that is followed for a generation.
const COST_OF_A_MISS: usize = 1;
const COST_OF_A_RETURN: usize = 4;
const COST_OF_A_SHORT_FLIGHT: usize = 32;
const COST_OF_A_BLOCK: usize = 3;

/// The tiles stepped for each that is lost in searching, and in following shapes.
const STEPS_PER_LOSS: usize = 24;
const STEPS_PER_CREDIT: usize = 64;

const SHIPS_PER_CHECK: usize = 1024;

const SMALL_PERIOD: u32 = 4;

/// The periods that are looked for. Each failure doubles the first, up to the second.
const FIRST_LONGEST_PERIOD: usize = 128;
const LONGEST_PERIOD: usize = 4096;

/// The widest gaps that a ship may have within it, and its longest side.
const GAPS: [i64; 3] = [REACH, 10, 32];
const LONGEST_SIDE: i64 = 384;

pub(super) struct ShipFinder {
    passes_to_wait: usize,
    sightings: Vec<Sighting>,
    /// Whether it searches after every pass and lifts every ship, as tests need.
    is_eager: bool,
    /// On a finite grid, where it looks.
    whole_area: Option<Area>,
    /// The steps of a tile that have not yet paid for following a shape.
    credit: Option<usize>,
    longest_period: usize,
    failures: usize,
    /// In this search, in steps of a tile.
    loss: usize,
    island: Vec<Block>,
}

impl ShipFinder {
    pub fn new(lifting: Lifting, whole_area: Option<Area>) -> Self {
        Self {
            passes_to_wait: 0,
            sightings: Vec::new(),
            is_eager: lifting == Lifting::AtEveryChance,
            whole_area,
            credit: None,
            longest_period: FIRST_LONGEST_PERIOD,
            failures: 0,
            loss: 0,
            island: Vec::new(),
        }
    }

    /// Where the next pass is to list its sightings, if a search follows it.
    pub fn wants_sightings(&mut self, tiles: &Tiles) -> Option<&mut Vec<Sighting>> {
        let advance = if self.is_eager { 1 << 19 } else { 32 * tiles.tile_count().min(1 << 13) };
        *self.credit.get_or_insert(advance) += tiles.awake_count();
        self.passes_to_wait = self.passes_to_wait.saturating_sub(1);
        (self.passes_to_wait == 0).then_some(&mut self.sightings)
    }

    /// After each pass. It keeps the tiles and the flights within the budget, and on a stop leaves the other
    /// ships in the tiles.
    pub fn search(
        &mut self,
        tiles: &mut Tiles,
        flights: &mut Flights,
        watch: &mut TileWatch,
        now: i64,
        budget: &Budget,
    ) {
        if self.passes_to_wait > 0 {
            return;
        }
        let mut sightings = std::mem::take(&mut self.sightings);
        sightings.truncate(watch.room_for_ships(tiles, flights, budget.memory));
        self.loss = COST_OF_A_SHORT_FLIGHT * std::mem::take(&mut watch.short_flights);
        let mut is_stopped = false;
        let mut may_go_on = |count: usize| {
            is_stopped =
                is_stopped || (count.is_multiple_of(SHIPS_PER_CHECK) && budget.check().is_err());
            !is_stopped
        };

        // All are taken out first, so that ships in formation are not in each other's way. The large go
        // first, since they may have gliders in them.
        let (mut ships, species) = (Vec::new(), &mut flights.species);
        let (known, credit, longest_period) = (species.len(), self.credit, self.longest_period);
        let turn = self.failures % sightings.len().max(1);
        sightings.rotate_left(turn);
        for (&sighting, _) in sightings.iter().zip(1..).take_while(|at| may_go_on(at.1)) {
            if !species.has_large_ones && !self.can_follow() {
                break;
            }
            ships.extend(self.take_large_ship(sighting, tiles, species, now));
        }
        for (sighting, _) in sightings.drain(..).zip(1..).take_while(|at| may_go_on(at.1)) {
            let before = ships.len();
            while let Some(view) = self.view(sighting, tiles)
                && let Some(ship) = small_ship(&view, species, now, &tiles.kernel)
            {
                species.cells(ship, now).for_each(|block| tiles.flip(block));
                ships.push(ship);
            }
            self.loss += COST_OF_A_MISS * usize::from(ships.len() == before);
        }
        self.sightings = sightings;
        // Where one kind was, more may be, and the ships that were missed may be known next time.
        let has_learnt = species.has_large_ones && species.len() > known;
        if has_learnt {
            (self.credit, self.longest_period) = (credit, longest_period);
        }

        for (ship, count) in ships.into_iter().zip(1..) {
            // What is close behind it may be the next of a stream.
            let way = || {
                let ahead = flights.species.sweep(ship, now + LEAD, now + LEAD + CLEAR_GENERATIONS);
                ahead.widened(TILE_REACH)
            };
            if may_go_on(count)
                && flights.can_launch(ship, now, LEAD + CLEAR_GENERATIONS, tiles.reach())
                && (self.is_eager || tiles.is_empty_in(way()))
            {
                watch.launch(ship, tiles, flights, now);
            } else {
                flights.species.cells(ship, now).for_each(|block| tiles.flip(block));
                self.loss += COST_OF_A_RETURN;
            }
        }
        if !self.is_eager {
            let loss = if has_learnt { 0 } else { self.loss };
            let wait = loss * STEPS_PER_LOSS / tiles.awake_count().max(1);
            self.passes_to_wait = wait.max(FEWEST_PASSES_BETWEEN_SEARCHES);
        }
    }

    fn can_follow(&self) -> bool {
        self.credit >= Some(STEPS_PER_CREDIT * COST_OF_A_BLOCK * 2 * self.longest_period)
    }

    fn is_in_sight(&self, area: Area) -> bool {
        self.whole_area.is_none_or(|whole| whole.holds(area))
    }

    fn view(&self, sighting: Sighting, tiles: &Tiles) -> Option<TileView> {
        let view = tiles.view(sighting)?;
        self.is_in_sight(Area { min: view.corner, max: view.corner.plus(63, 63) }).then_some(view)
    }

    fn take_large_ship(
        &mut self,
        sighting: Sighting,
        tiles: &mut Tiles,
        species: &mut SpeciesTable,
        now: i64,
    ) -> Option<Ship> {
        let view = self.view(sighting, tiles)?;
        if small_ship(&view, species, now, &tiles.kernel).is_some() {
            return None;
        }
        let (seed, loss) = (Area::of(view.corner.moved(view.newborn)), self.loss);
        let gaps = if species.has_large_ones { &GAPS[..] } else { &[] };
        let ship = gaps
            .iter()
            .rev()
            .find_map(|&gap| {
                self.gather(seed, gap, tiles).and_then(|_| species.recognise(&self.island, now))
            })
            .or_else(|| self.follow(seed, tiles, species, now))?;
        species.cells(ship, now).for_each(|block| tiles.flip(block));
        self.loss = loss;
        Some(ship)
    }

    /// Looks for a new species, in ever larger islands.
    fn follow(
        &mut self,
        seed: Area,
        tiles: &Tiles,
        species: &mut SpeciesTable,
        now: i64,
    ) -> Option<Ship> {
        if !self.can_follow() {
            return None;
        }
        let mut area = seed;
        species.work = self.longest_period / 4;
        for gap in GAPS {
            let Some(wider) = self.gather(area, gap, tiles) else { break };
            if std::mem::replace(&mut area, wider) != wider
                && species.discover(&self.island, self.longest_period, &tiles.kernel)
            {
                return species.recognise(&self.island, now);
            }
        }
        let cost = STEPS_PER_CREDIT * COST_OF_A_BLOCK * species.work;
        self.credit = self.credit.map(|credit| credit.saturating_sub(cost));
        self.longest_period = LONGEST_PERIOD.min(2 * self.longest_period);
        self.failures += 1;
        None
    }

    /// Makes the island of the cells that have an empty gap round their box, starting from some in an area.
    fn gather(&mut self, mut area: Area, gap: i64, tiles: &Tiles) -> Option<Area> {
        loop {
            let around @ Area { min, max } = area.widened(gap);
            if (max.x - min.x).max(max.y - min.y) > LONGEST_SIDE || !self.is_in_sight(around) {
                return None;
            }
            self.island.clear();
            self.loss += tiles.list(around, &mut self.island);
            if std::mem::replace(&mut area, area_of(&self.island)?) == area {
                return Some(area);
            }
        }
    }
}

/// The ship that a newborn cell is part of, if that fits a block and is known or has a small period.
fn small_ship(
    view: &TileView,
    species: &mut SpeciesTable,
    now: i64,
    kernel: &Kernel,
) -> Option<Ship> {
    let cells = [cluster(&view.window, Area::of(view.newborn))?.moved(view.corner)];
    species.recognise(&cells, now).or_else(|| {
        let moves = moves_in_a_small_period(cells[0].bits, kernel);
        moves.then(|| species.identify(&cells, now, SMALL_PERIOD as usize, kernel))?
    })
}

/// It is far quicker than following the shape.
fn moves_in_a_small_period(bits: u64, kernel: &Kernel) -> bool {
    let (mut window, corner) = (Window::EMPTY, Position { x: 28, y: 28 });
    for (row, cells) in window.0[corner.y as usize..].iter_mut().zip(bits.to_le_bytes()) {
        *row = u64::from(cells) << corner.x;
    }
    kernel.step(&mut window, SMALL_PERIOD, None);
    let near = Area { min: corner, max: corner.plus(7, 7) }.widened(SMALL_PERIOD.into());
    let later = live_area(&window, near).and_then(|area| block_around(&window, area));
    later.is_some_and(|later| later.bits == bits && later.corner != corner)
}

/// The cells that are linked to those in an area, if they fit a block.
fn cluster(window: &Window, mut area: Area) -> Option<Block> {
    loop {
        let wider = live_area(window, area.widened(REACH))?;
        let cells = block_around(window, wider)?;
        if wider == area {
            return Some(cells);
        }
        area = wider;
    }
}

/// The box around a window's live cells within an area. `None` too if that reaches past the rim.
fn live_area(window: &Window, Area { min, max }: Area) -> Option<Area> {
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
fn block_around(window: &Window, Area { min, max }: Area) -> Option<Block> {
    (max.x - min.x < 8 && max.y - min.y < 8).then(|| {
        let rows = window.0[min.y as usize..=max.y as usize].iter().rev();
        let bits =
            rows.fold(0, |bits, row| bits << 8 | row >> min.x & 0xFF >> (7 - (max.x - min.x)));
        Block { corner: min, bits }
    })
}
