//! Every node that exists, each just once, with what is known of its future.

use super::{
    leaf::{Leaf, StoredLeaf, spread},
    node::{Halves, Id, Square, Step, StoredBranch},
    table::{Allotment, INDEX_BYTES, Table, TableKey, TableNode},
};
use crate::{
    kernel::{Kernel, MOST_LANES, Window},
    platform::ThreadPool,
    quadtree::grid_of,
};

/// A branch with its slots and its place in the list of partial futures.
pub(super) const BRANCH_BYTES: usize = size_of::<StoredBranch>() + INDEX_BYTES + size_of::<Id>();
pub(super) const LEAF_BYTES: usize = size_of::<StoredLeaf>() + INDEX_BYTES;

/// Keeps a table's numbers clear of the leaf bit.
pub(super) const MOST_BYTES: u64 = 2_000_000_000 * BRANCH_BYTES as u64;

pub(super) struct NodeStore {
    pub branches: Table<StoredBranch>,
    pub leaves: Table<StoredLeaf>,
    /// The branches with a partial future, which lasts only while leaps have one length.
    pub partials: Vec<Id>,
}

impl NodeStore {
    pub fn new() -> Self {
        Self { branches: Table::new(), leaves: Table::new(), partials: Vec::new() }
    }

    #[inline(always)]
    pub fn bytes(&self) -> u64 {
        (self.branches.len() * BRANCH_BYTES + self.leaves.len() * LEAF_BYTES) as u64
    }

    /// For so many more nodes of each kind.
    #[inline(always)]
    pub fn has_room_for(&self, more: usize) -> bool {
        self.branches.has_room_for(more) && self.leaves.has_room_for(more)
    }

    /// `is_stopped` must stay true once it is.
    pub fn make_room(
        &mut self,
        is_stopped: &(impl Fn() -> bool + Sync),
        more: usize,
        pool: &mut ThreadPool,
    ) {
        self.branches.make_room(more, pool, is_stopped);
        self.leaves.make_room(more, pool, is_stopped);
    }

    #[inline(always)]
    pub fn branch(&self, branch: Id) -> &StoredBranch {
        &self.branches[branch.number()]
    }

    #[inline(always)]
    pub fn children(&self, branch: Id) -> Square {
        self.branch(branch).key().square()
    }

    #[inline(always)]
    pub fn grid_under(&self, [nw, ne, sw, se]: Square) -> [[Id; 4]; 4] {
        grid_of([self.children(nw), self.children(ne), self.children(sw), self.children(se)])
    }

    /// The children of the middle of a square of branches.
    #[inline(always)]
    pub fn middle_under(&self, [nw, ne, sw, se]: Square) -> Square {
        [self.children(nw)[3], self.children(ne)[2], self.children(sw)[1], self.children(se)[0]]
    }

    #[inline(always)]
    pub fn leaf(&self, leaf: Id) -> Leaf {
        self.leaves[leaf.number()].key()
    }

    #[inline(always)]
    pub fn leaves_of(&self, [nw, ne, sw, se]: Square) -> [&StoredLeaf; 4] {
        let leaves = &self.leaves;
        [&leaves[nw.number()], &leaves[ne.number()], &leaves[sw.number()], &leaves[se.number()]]
    }

    pub fn forget_partial_futures(&mut self) {
        for branch in self.partials.drain(..) {
            self.branches[branch.number()].set_future(Step::Partial, Id::UNKNOWN);
        }
    }
}

/// Adds nodes one at a time, between leaps.
pub(super) struct Editor<'a> {
    pub store: &'a mut NodeStore,
    pub pool: &'a mut ThreadPool,
}

impl Editor<'_> {
    pub fn add_leaf(&mut self, leaf: &Leaf) -> Id {
        self.add(|store| &mut store.leaves, leaf).map_or(Id::EMPTY, Id::leaf)
    }

    pub fn join(&mut self, children: Square) -> Id {
        self.add(|store| &mut store.branches, &Halves::of(children)).map_or(Id::EMPTY, Id::branch)
    }

    /// The middle of a square, which is as large as one of its quarters.
    pub fn centre_of(&mut self, square: Square) -> Id {
        if square.iter().any(|id| id.is_leaf()) {
            self.add_leaf(&Leaf::centre_of(self.store.leaves_of(square)))
        } else {
            self.join(self.store.middle_under(square))
        }
    }

    fn add<T: TableNode>(
        &mut self,
        table: fn(&mut NodeStore) -> &mut Table<T>,
        key: &T::Key,
    ) -> Option<u32> {
        let table = table(self.store);
        (!key.is_same(&T::Key::EMPTY)).then(|| {
            table.make_room(1, self.pool, &|| false);
            table.view().intern(key, table.view().aim(key), &mut Allotment::default())
        })
    }
}

/// Hands over the middles of squares of four leaves, up to 16 generations on, each with its index.
#[inline(always)]
pub(super) fn futures_of(
    store: &NodeStore,
    nodes: &[Id],
    kernel: &Kernel,
    generations: u32,
    windows: &mut [Window; MOST_LANES],
    mut put: impl FnMut(usize, Leaf),
) {
    for &node in nodes {
        store.children(node).iter().for_each(|leaf| store.leaves.prefetch_node(leaf.number()));
    }
    let lanes = kernel.cpu.lanes();
    for (nodes, first) in nodes.chunks(lanes).zip((0..).step_by(lanes)) {
        let windows = &mut windows[..nodes.len()];
        for (window, &node) in windows.iter_mut().zip(nodes) {
            spread(store.leaves_of(store.children(node)), window);
        }
        kernel.step_many(windows, 16..48, generations);
        for (window, index) in windows.iter().zip(first..) {
            put(index, Leaf::middle_of(window));
        }
    }
}
