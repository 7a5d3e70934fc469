//! The vector work on tiles. It reads the store and never changes it.

use super::{
    layout::{Directions, HALO, SIDE, Shape, Span},
    store::{Rows, Store, Tile, TileId},
};
use crate::kernel::{Bands, Circuit, Job, Vector, Window, eight};

/// A tile after a pass.
#[derive(Clone, Copy, Default)]
pub(super) struct Outcome {
    pub rows: Rows,
    pub is_empty: bool,
    /// Whether it differs from two generations before; after a pass of one, from one before.
    pub changed: bool,
    /// The neighbours that have such a difference in their halo.
    pub disturbed: Directions,
}

/// Advances tiles by up to a halo's width of generations.
pub(super) struct Pass<'a, C> {
    pub store: &'a Store,
    pub tiles: &'a [TileId],
    pub outcomes: &'a mut [Outcome],
    pub circuit: &'a C,
    pub generations: u32,
}

impl<C: Circuit> Job for Pass<'_, C> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, token: V::Token) {
        let Self { store, circuit, generations, .. } = self;
        for (&id, outcome) in self.tiles.iter().zip(self.outcomes) {
            let tile = &store[id];
            // The same code twice: with a constant shape, the masks and special cases fold away.
            if tile.shape == Shape::WHOLE {
                let view = View::<V> { token, store, tile, shape: Shape::WHOLE };
                view.advance(circuit, generations, outcome);
            } else {
                View::<V> { token, store, tile, shape: tile.shape }.advance(
                    circuit,
                    generations,
                    outcome,
                );
            }
        }
    }
}

/// Whether one step would change any cell.
pub(super) struct AnyChange<'a, C> {
    pub store: &'a Store,
    pub circuit: &'a C,
}

impl<C: Circuit> Job for AnyChange<'_, C> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector>(self, token: V::Token) -> bool {
        for tile in self.store.tiles() {
            let view = View::<V> { token, store: self.store, tile, shape: tile.shape };
            let now = view.gather();
            let next = now.step(self.circuit).and(view.inside_walls());
            // The margin finds births in missing tiles.
            if next.xor(now).and(view.with_margin(1)).occupied_blocks() != 0 {
                return true;
            }
        }
        false
    }
}

/// Counts cells. As a job it may use the CPU's bit-count instruction.
pub(super) struct Population<'a>(pub &'a Store);

impl Job for Population<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector>(self, _token: V::Token) -> u64 {
        let mut population = 0;
        for tile in self.0.tiles() {
            for row in &tile.rows.0 {
                population += u64::from(row.count_ones());
            }
        }
        population
    }
}

/// A tile among its neighbours.
#[derive(Clone, Copy)]
struct View<'a, V: Vector> {
    token: V::Token,
    store: &'a Store,
    tile: &'a Tile,
    shape: Shape,
}

impl<V: Vector> View<'_, V> {
    #[inline(always)]
    fn advance(self, circuit: &impl Circuit, generations: u32, outcome: &mut Outcome) {
        let inside_walls = self.inside_walls();
        let mut window = self.gather();
        let mut earlier = window;
        for left in (1..=generations).rev() {
            if left == 2 {
                earlier = window;
            }
            window = window.step(circuit).and(inside_walls);
        }

        let tile = self.with_margin(0);
        let changes = window.xor(earlier).and(tile).occupied_blocks();
        let window = window.and(tile);
        outcome.is_empty = window.occupied_blocks() == 0;
        outcome.changed = changes != 0;
        outcome.disturbed = self.shape.neighbours_seeing(changes);
        let bands = window.to_bands();
        for band in 0..SIDE as usize / 8 {
            bands[band + 1].store(&mut outcome.rows.0[8 * band..]);
        }
    }

    #[inline(always)]
    fn with_margin(self, margin: u32) -> Window<V> {
        let Shape { across, down } = self.shape;
        Window::rectangle(self.token, across.with_margin(margin), down.with_margin(margin))
    }

    #[inline(always)]
    fn inside_walls(self) -> Window<V> {
        let Shape { across, down } = self.shape;
        Window::rectangle(self.token, across.inside_walls(), down.inside_walls())
    }

    /// The tile and its halo. Past the halo of a short tile, the window holds anything.
    #[inline(always)]
    fn gather(self) -> Window<V> {
        let around = eight!(direction => &self.store[self.tile.neighbours[direction]].rows);
        let [north_west, north, north_east, west, east, south_west, south, south_east] = around;
        let down = self.shape.down;
        let last_rows = down.length_before().saturating_sub(HALO) as usize;
        let bands = eight!(band => match band {
            0 => self.band([north_west, north, north_east], last_rows),
            7 => self.band([south_west, south, south_east], 0),
            _ => self.band([west, &self.tile.rows, east], 8 * band.saturating_sub(1)),
        });
        Window::from_bands(if down.length() == SIDE { bands } else { close_up(bands, down) })
    }

    /// Eight rows of the middle tile, between the last columns of one neighbour and the first of the other.
    #[inline(always)]
    fn band(self, [west, middle, east]: [&Rows; 3], top: usize) -> V {
        let across = self.shape.across;
        let mut band = V::load(self.token, &middle.0[top..])
            | V::load(self.token, &west.0[top..]) >> across.length_before()
            | V::load(self.token, &east.0[top..]) << across.length();
        if across.repeats_in_halo() {
            for doublings in 1..4 {
                let period = across.length() << doublings;
                band = band | band << period | band >> period;
            }
        }
        band
    }
}

/// Moves the southern halo up to the last row of a short tile.
#[inline(always)]
fn close_up<V: Vector>(bands: Bands<V>, down: Span) -> Bands<V> {
    let (halo, height) = (HALO as usize, down.length() as usize);
    let mut rows = [0; 64];
    for band in 0..8 {
        bands[band].store(&mut rows[8 * band..]);
    }
    bands[7].store(&mut rows[halo + height..]);
    if down.repeats_in_halo() {
        for row in (0..halo).rev() {
            rows[row] = rows[row + height];
        }
        for row in halo + height..2 * halo + height {
            rows[row] = rows[row - height];
        }
    }
    eight!(band => V::load(bands[0].token(), &rows[8 * band..]))
}
