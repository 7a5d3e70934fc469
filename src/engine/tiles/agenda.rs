//! The bands that a pass must step. Any thread may add to it.
//!
//! Tiles are listed by *groups* of consecutive ids. Those mostly lie side by side, so a thread that
//! takes a run of groups finds its tiles' neighbours in its own cache.

use super::{change::BandSet, tile::TileId};
use crate::platform::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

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
