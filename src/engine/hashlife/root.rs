//! The node that holds the whole pattern, how it passes to and from a pattern's own tree, and what that takes.

use super::{
    leaf::{self, Leaf},
    node::Id,
    plan::KERNEL_LEVEL,
    store::{Editor, NodeStore},
};
use crate::{
    base::{Budget, IBig, Point, Stop},
    quadtree::{
        CellSet, Distinct, EMPTY, LEAF_LEVEL, NodeId, Quadtree, append, grid_of, square_at,
    },
};

const LOADS_PER_CHECK: usize = 1 << 12;

/// A square of 2^`level` cells a side. It grows and shrinks about a fixed centre.
#[derive(Clone, Copy)]
pub(super) struct Root {
    pub node: Id,
    /// At least the kernel's.
    pub level: usize,
}

impl Root {
    /// Keeps the tree's lattice, on which its repeats line up.
    pub fn import(editor: &mut Editor<'_>, tree: &Quadtree, budget: &Budget) -> Result<Self, Stop> {
        let top = tree.level().max(KERNEL_LEVEL);
        let nodes = |level: usize| tree.levels.get(level - LEAF_LEVEL - 1).map_or(2, Vec::len);
        let mut ids = Vec::new();
        for level in leaf::LEVEL..=top {
            let import = |node: usize| {
                let children = tree.children(level, node as NodeId);
                let id = if level == leaf::LEVEL {
                    let blocks = grid_of(children.map(|child| tree.children(level - 1, child)));
                    let bits = blocks.map(|row| row.map(|block| tree.leaves[block as usize]));
                    editor.add_leaf(&Leaf::from_blocks(bits))
                } else {
                    editor.join(children.map(|child| ids[child as usize]))
                };
                if node.is_multiple_of(LOADS_PER_CHECK) {
                    budget.check()?;
                }
                if editor.store.bytes() <= budget.memory { Ok(id) } else { Err(Stop::OutOfMemory) }
            };
            ids = (0..nodes(level)).map(import).collect::<Result<_, _>>()?;
        }
        Ok(Self { node: ids[tree.root_at(top) as usize], level: top })
    }

    /// Its distinct nodes, level by level.
    pub fn export(self, store: &NodeStore) -> Quadtree<Id> {
        let (mut ids, mut levels) = (vec![Id::EMPTY, self.node], Vec::new());
        for _ in leaf::LEVEL..self.level {
            let mut below = Distinct::new();
            let branch = |&id: &Id| store.children(id).map(|child| below.id_of(child));
            levels.push(ids.iter().map(branch).collect());
            ids = below.into_nodes();
        }
        levels.reverse();
        Quadtree { leaves: ids, levels, root: NodeId::from(self.node != Id::EMPTY) }
    }

    /// From the centre to the top left corner, along either axis.
    pub fn reach(self) -> IBig {
        IBig::ONE << (self.level - 1)
    }

    /// The same cells in the smallest square of at least this level.
    pub fn fitted(mut self, editor: &mut Editor<'_>, level: usize) -> Self {
        while self.level > level.max(KERNEL_LEVEL) && self.has_empty_rim(editor.store) {
            self.node = editor.centre_of(editor.store.children(self.node));
            self.level -= 1;
        }
        while self.level < level {
            self = self.padded(editor);
        }
        self
    }

    /// The same cells in a square twice as wide.
    pub fn padded(self, editor: &mut Editor<'_>) -> Self {
        let ([nw, ne, sw, se], o) = (editor.store.children(self.node), Id::EMPTY);
        let children = [[o, o, o, nw], [o, o, ne, o], [o, sw, o, o], [se, o, o, o]]
            .map(|quarter| editor.join(quarter));
        Self { node: editor.join(children), level: self.level + 1 }
    }

    fn has_empty_rim(self, store: &NodeStore) -> bool {
        let occupied = |ids: &[Id]| ids.iter().filter(|&&id| id != Id::EMPTY).count();
        let grid = store.grid_under(store.children(self.node));
        occupied(grid.as_flattened()) == occupied(&square_at(&grid, 1, 1))
    }
}

/// Cuts the leaves of an exported tree into a pattern's smaller ones.
pub(super) fn cell_set(store: &NodeStore, exported: &Quadtree<Id>, origin: Point) -> CellSet {
    let (mut leaves, mut quarters, mut wholes) = (vec![0], vec![[EMPTY; 4]], Vec::new());
    for &leaf in &exported.leaves {
        let blocks = store.leaf(leaf).blocks().map(|row| row.map(|bits| append(&mut leaves, bits)));
        let quarter = |at: usize| append(&mut quarters, square_at(&blocks, at % 2 * 2, at / 2 * 2));
        wholes.push([0, 1, 2, 3].map(quarter));
    }
    let levels = [quarters, wholes].into_iter().chain(exported.levels.iter().cloned()).collect();
    CellSet::new(origin, Quadtree { leaves, levels, root: exported.root })
}

/// A branch is held twice. In a file the lattice may be another, on which fewer squares are equal.
const BYTES_PER_BRANCH: u64 = 128;
/// A leaf is cut into 16 small ones, under 5 branches.
const BYTES_PER_LEAF: u64 = 16 * 8 + 5 * 16 + 24;
/// A root may also grow by nodes that the store had already. So a count holds only for so much work.
const BYTES_PER_WORK: u64 = 16;

/// What a snapshot of the root would take. It is asked after every leap, and most leaps cost far less
/// than a count of the root's nodes.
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
