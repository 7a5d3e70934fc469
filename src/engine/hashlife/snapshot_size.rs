//! What a snapshot of the root would take. It is asked after every leap, and most leaps cost far less
//! than a count of the root's nodes.

use super::{node::Id, store::NodeStore};
use crate::base::Budget;

/// A branch is held twice. In a file the lattice may be another, on which fewer squares are equal.
const BYTES_PER_BRANCH: u64 = 128;
/// A leaf is cut into 16 small ones, under 5 branches.
const BYTES_PER_LEAF: u64 = 16 * 8 + 5 * 16 + 24;
/// A root may also grow by nodes that the store had already. So a count holds only for so much work.
const BYTES_PER_WORK: u64 = 16;

#[derive(Default)]
pub(super) struct SnapshotSize {
    /// For the root, and for the whole store, at the last count.
    counted: u64,
    of_store: u64,
    /// Since then.
    work: u64,
}

impl SnapshotSize {
    /// The last count and all that the store has gained since, after a leap of so much work.
    pub fn estimate(&mut self, root: Id, store: &NodeStore, work: u64, budget: &Budget) -> u64 {
        let of_store = store.branches.len() as u64 * BYTES_PER_BRANCH
            + store.leaves.len() as u64 * BYTES_PER_LEAF;
        let is_harmless = |bytes| budget.room_to_save(bytes) >= budget.memory / 8 * 7;
        if is_harmless(of_store) {
            return of_store;
        }
        self.work += work;
        let gained = of_store.saturating_sub(self.of_store);
        let is_close = gained <= self.counted / 4 || is_harmless(self.counted + gained);
        if is_close && self.work * BYTES_PER_WORK <= self.counted {
            return self.counted + gained;
        }
        *self = Self { counted: count(root, store), of_store, work: 0 };
        self.counted
    }

    /// After a collection.
    pub fn forget(&mut self) {
        *self = Self::default();
    }
}

fn count(root: Id, store: &NodeStore) -> u64 {
    let mut seen =
        [store.branches.len(), store.leaves.len()].map(|length| vec![0u64; length.div_ceil(64)]);
    let (mut stack, mut bytes) = (vec![root], 0);
    while let Some(id) = stack.pop() {
        let number = id.number() as usize;
        let (word, bit) = (&mut seen[usize::from(id.is_leaf())][number / 64], 1 << (number % 64));
        if *word & bit == 0 {
            *word |= bit;
            if id.is_leaf() {
                bytes += BYTES_PER_LEAF;
            } else {
                bytes += BYTES_PER_BRANCH;
                stack.extend(store.children(id));
            }
        }
    }
    bytes
}
