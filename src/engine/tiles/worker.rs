//! One thread's share of a pass: it steps the awake bands of the groups that it draws.

use super::{
    agenda::{BandChanges, BandSet, Entries, GROUP, band_sets_in},
    halo::{Surroundings, inside_walls},
    pass::{Assignment, Pass},
    tile::{BANDS, MISSING, Rows, Sighting, TileId},
    tiling::{HALO, Shape},
};
use crate::kernel::{Job, MOST_LANES, Vector, Window, column_mask, prefetch};

/// A ship changes no more bands in a pass.
const MOST_BANDS_OF_A_SHIP: u32 = 3;

/// A close stream of ships changes more, in a tile with no more cells than this.
const MOST_CELLS_OF_A_STREAM: u32 = 40;

/// What a thread leaves for the end of the pass, when tiles can be made and freed.
#[derive(Default)]
pub(super) struct PassResults {
    pub awake: Entries,
    pub calls: Vec<WakeCall>,
    /// The tiles that were empty and still are.
    pub empty: Vec<TileId>,
    /// If asked for: the tiles at the edge of empty space in which little has changed.
    pub sightings: Vec<Sighting>,
}

/// Bands to wake in a missing neighbour.
pub(super) struct WakeCall {
    pub from: TileId,
    pub direction: usize,
    pub bands: BandSet,
}

/// A thread's own memory, kept from pass to pass.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Scratch {
    windows: [Window; MOST_LANES],
    pub results: PassResults,
}

pub(super) struct PassWorker<'a, 'p> {
    pub pass: &'a Pass<'p>,
    pub thread: usize,
    pub scratch: &'a mut Scratch,
}

/// A whole tile, from its first awake band on.
struct Strip<'p> {
    id: TileId,
    first: usize,
    next: &'p mut Rows,
}

/// Strips that wait until there are enough of one height to fill the lanes.
#[derive(Default)]
struct Batch<'p> {
    strips: [Option<Strip<'p>>; MOST_LANES],
    len: usize,
}

impl<'p> Batch<'p> {
    #[inline(always)]
    fn push(&mut self, strip: Strip<'p>) {
        self.strips[self.len] = Some(strip);
        self.len += 1;
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Strip<'p>> {
        self.len = self.len.checked_sub(1)?;
        self.strips[self.len].take()
    }
}

impl Job for PassWorker<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, W: Vector<Token = V::Token>>(mut self, token: V::Token) {
        let pass = self.pass;
        // By their number of bands, less one.
        let mut batches: [Batch<'_>; BANDS] = Default::default();
        let mut queue = self.thread;
        while let Some(Assignment { group, next }) = pass.draw(self.thread, &mut queue) {
            let (mut slots, mut first_slot) = (next.iter_mut(), 0);
            for (word, bytes) in pass.agenda.take(group).into_iter().enumerate() {
                for (byte, bands) in band_sets_in(bytes) {
                    let slot = 8 * word + byte;
                    let next = slots.nth(slot - first_slot).expect("an awake tile has a slot");
                    first_slot = slot + 1;
                    let id = (group * GROUP + slot) as TileId;
                    if pass.tiles[id as usize].shape != Shape::WHOLE {
                        self.step_edge_tile(id, next);
                        continue;
                    }
                    let first = bands.trailing_zeros() as usize;
                    let count = bands.ilog2() as usize + 1 - first;
                    let batch = &mut batches[count - 1];
                    Surroundings::of(id, pass.tiles, pass.rows).prefetch(first, count);
                    next.bands()[first..first + count].iter().for_each(prefetch);
                    batch.push(Strip { id, first, next });
                    if batch.len == V::LANES {
                        self.step::<V>(token, batch, count);
                    }
                }
            }
        }

        // To step a sleeping band does no harm, so lower strips fill the lanes that are left.
        for count in (1..=BANDS).rev() {
            let (lower, [batch, ..]) = batches.split_at_mut(count - 1) else { continue };
            for lower in lower.iter_mut().rev() {
                while (1..V::LANES).contains(&batch.len)
                    && let Some(strip) = lower.pop()
                {
                    batch.push(Strip { first: strip.first.min(BANDS - count), ..strip });
                }
            }
            if batch.len > 0 {
                self.step::<V>(token, batch, count);
            }
        }
    }
}

impl PassWorker<'_, '_> {
    #[inline(always)]
    fn step<V: Vector>(&mut self, token: V::Token, batch: &mut Batch<'_>, count: usize) {
        let Pass { tiles, rows, kernel, generations, .. } = *self.pass;
        let windows = &mut self.scratch.windows[..batch.len];
        for (window, strip) in windows.iter_mut().zip(batch.strips.iter().flatten()) {
            Surroundings::of(strip.id, tiles, rows).gather_bands::<V>(
                token,
                strip.first,
                count,
                window,
            );
        }
        kernel.step_many(windows, 8..8 + 8 * count, generations);

        let own_columns = V::splat(token, column_mask(Shape::WHOLE.across.with_margin(0)));
        while let Some(Strip { id, first, next }) = batch.pop() {
            let stepped = &self.scratch.windows[batch.len].0.as_chunks::<8>().0[1..=count];
            let (before, next) =
                (&rows[id as usize].bands()[first..], &mut next.0.as_chunks_mut::<8>().0[first..]);
            let mut changed = BandChanges::default();
            for (band, ((stepped, before), next)) in
                stepped.iter().zip(before).zip(next).enumerate()
            {
                let mut changes = V::splat(token, 0);
                for y in (0..8).step_by(V::LANES) {
                    let cells = V::load(token, &stepped[y..]) & own_columns;
                    cells.store(&mut next[y..]);
                    changes = changes | (cells ^ V::load(token, &before[y..]));
                }
                // A byte for each row, in which bit 1 is the first eight columns and bit 6 the last.
                let blocks = changes.nonzero_bytes();
                changed.anywhere |= BandSet::from(blocks != 0) << (first + band);
                changed.west |=
                    BandSet::from(blocks & 0x0202_0202_0202_0202 != 0) << (first + band);
                changed.east |=
                    BandSet::from(blocks & 0x4040_4040_4040_4040 != 0) << (first + band);
            }
            self.report(id, changed, Shape::WHOLE);
        }
    }

    /// A tile at the edge of a finite grid is stepped whole, and alone.
    #[inline(always)]
    fn step_edge_tile(&mut self, id: TileId, next: &mut Rows) {
        let Pass { tiles, rows, kernel, generations, .. } = *self.pass;
        let (shape, mut changes) = (tiles[id as usize].shape, Rows::EMPTY);
        let mut window = Surroundings::of(id, tiles, rows).gather();
        if let Some(seams) = self.pass.seams {
            seams.add_halo(tiles[id as usize].position, &mut window);
        }
        kernel.step(&mut window, generations, inside_walls(shape).as_ref());
        let own_columns = column_mask(shape.across.with_margin(0));
        for y in 0..(shape.down.length() as usize).min(next.0.len()) {
            next.0[y] = window.0[HALO as usize + y] & own_columns;
            changes.0[y] = next.0[y] ^ rows[id as usize].0[y];
        }
        self.report(id, BandChanges::of(&changes, shape), shape);
    }

    #[inline(always)]
    fn report(&mut self, id: TileId, changed: BandChanges, shape: Shape) {
        let (pass, results) = (self.pass, &mut self.scratch.results);
        if changed.anywhere == 0 {
            if pass.rows[id as usize].is_empty() {
                results.empty.push(id);
            }
            return;
        }
        let neighbours = &pass.tiles[id as usize].neighbours;
        pass.next_agenda.wake(id, changed.own_bands(), &mut results.awake, pass.is_alone);
        for (direction, bands) in band_sets_in(changed.neighbours_bands(shape)) {
            match neighbours[direction] {
                MISSING => results.calls.push(WakeCall { from: id, direction, bands }),
                neighbour => {
                    pass.next_agenda.wake(neighbour, bands, &mut results.awake, pass.is_alone)
                }
            }
        }
        if pass.seeks_ships
            && neighbours.contains(&MISSING)
            && (changed.anywhere.count_ones() <= MOST_BANDS_OF_A_SHIP
                || pass.rows[id as usize].population() <= MOST_CELLS_OF_A_STREAM)
        {
            results.sightings.push(Sighting(id));
        }
    }
}
