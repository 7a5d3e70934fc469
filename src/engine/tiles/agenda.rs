//! Where tiles have changed, and so which bands a pass must step. Any thread may add to that agenda.
//!
//! Tiles are listed by *groups* of consecutive ids. Those mostly lie side by side, so a thread that
//! takes a run of groups finds its tiles' neighbours in its own cache.

use super::{
    tile::{BANDS, Rows, TileId},
    tiling::{HALO, Shape},
};
use crate::{
    kernel::column_mask,
    platform::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

/// A set of a tile's bands: bit 0 for the top one.
pub(super) type BandSet = u8;

pub(super) const ALL_BANDS: BandSet = (1 << BANDS) - 1;

/// The bands with a change: anywhere, and in the columns that a neighbour has in its halo.
#[derive(Clone, Copy, Default)]
pub(super) struct BandChanges {
    pub anywhere: BandSet,
    pub west: BandSet,
    pub east: BandSet,
}

impl BandChanges {
    /// From the cells that have changed.
    #[inline(always)]
    pub fn of(changes: &Rows, shape: Shape) -> Self {
        let mut changed = Self::default();
        for (band, rows) in changes.bands().iter().enumerate() {
            changed.add(band, rows.iter().fold(0, |columns, row| columns | row), shape);
        }
        changed
    }

    /// Takes the columns in which a band has changed.
    #[inline(always)]
    pub fn add(&mut self, band: usize, columns: u64, shape: Shape) {
        let (west, east) = (column_mask(HALO..2 * HALO), column_mask(shape.across.length()..64));
        self.anywhere |= BandSet::from(columns != 0) << band;
        self.west |= BandSet::from(columns & west != 0) << band;
        self.east |= BandSet::from(columns & east != 0) << band;
    }

    /// The tile's own bands to step.
    #[inline(always)]
    pub fn own_bands(self) -> BandSet {
        widened(self.anywhere)
    }

    /// Each neighbour's bands to step, as a byte, in the order of the compass.
    #[inline(always)]
    pub fn neighbours_bands(self, shape: Shape) -> u64 {
        let last_bands = ALL_BANDS << (shape.down.length().saturating_sub(HALO) / 8);
        let above = |bands: BandSet| (bands & 1) << (BANDS - 1);
        let below = |bands: BandSet| BandSet::from(bands & last_bands != 0);
        let Self { anywhere, west, east } = self;
        u64::from_le_bytes([
            above(west),
            above(anywhere),
            above(east),
            widened(west),
            widened(east),
            below(west),
            below(anywhere),
            below(east),
        ])
    }
}

#[inline(always)]
fn widened(bands: BandSet) -> BandSet {
    (bands | bands << 1 | bands >> 1) & ALL_BANDS
}

/// The place and the value of each byte that is not 0.
#[inline(always)]
pub(super) fn band_sets_in(mut bytes: u64) -> impl Iterator<Item = (usize, BandSet)> {
    std::iter::from_fn(move || {
        let shift = (bytes != 0).then(|| bytes.trailing_zeros() & !7)?;
        let bands = (bytes >> shift) as BandSet;
        bytes &= !(0xFF << shift);
        Some((shift as usize / 8, bands))
    })
}

pub(super) const GROUP: usize = 32;

#[derive(Default)]
#[repr(align(64))]
struct Group {
    /// A byte for each tile.
    bands: [AtomicU64; GROUP / 8],
    is_listed: AtomicBool,
}

#[derive(Default)]
pub(super) struct Agenda {
    groups: Vec<Group>,
}

/// What one thread has added to an agenda.
#[derive(Default)]
pub(super) struct Entries {
    /// The groups that it was the first to wake a tile of.
    pub groups: Vec<usize>,
    /// The tiles that it was the first to wake.
    pub tiles: usize,
}

impl Agenda {
    pub fn cover(&mut self, id: TileId) {
        if id as usize / GROUP == self.groups.len() {
            self.groups.push(Group::default());
        }
    }

    pub fn is_awake(&self, id: TileId) -> bool {
        let id = id as usize;
        self.groups[id / GROUP].bands[id % GROUP / 8].load(Relaxed).to_le_bytes()[id % 8] != 0
    }

    /// `bands` is not empty. Alone, a thread is spared the locked instructions.
    #[inline(always)]
    pub fn wake(&self, id: TileId, bands: BandSet, entries: &mut Entries, is_alone: bool) {
        let (index, shift) = (id as usize / GROUP, id % 8 * 8);
        let group = &self.groups[index];
        let (word, bands) = (&group.bands[id as usize % GROUP / 8], u64::from(bands) << shift);
        let mut before = word.load(Relaxed);
        if is_alone {
            word.store(before | bands, Relaxed);
        } else if before & bands != bands {
            before = word.fetch_or(bands, Relaxed);
        }
        entries.tiles += usize::from((before >> shift) as BandSet == 0);
        if !group.is_listed.load(Relaxed) && !group.is_listed.swap(true, Relaxed) {
            entries.groups.push(index);
        }
    }

    /// Clears a group, and gives its tiles' bands, eight to a word.
    #[inline(always)]
    pub fn take(&self, group: usize) -> [u64; GROUP / 8] {
        let (group, mut words) = (&self.groups[group], [0; GROUP / 8]);
        for (word, bands) in words.iter_mut().zip(&group.bands) {
            *word = bands.load(Relaxed);
            bands.store(0, Relaxed);
        }
        group.is_listed.store(false, Relaxed);
        words
    }
}
