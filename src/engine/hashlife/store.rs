//! Every node that exists, each just once, with what is known of its future.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use super::{
    leaf::Leaf,
    table::{INDEX_BYTES, Node, Table},
};
use crate::quadtree::grid_of;

/// A branch's number, or a leaf's with the top bit set. Equal squares have equal ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Id(u32);

impl Id {
    /// The empty square of any size, leaves included.
    pub const EMPTY: Self = Self(0);
    /// A future that is not worked out.
    pub const UNKNOWN: Self = Self(u32::MAX);

    const LEAF: u32 = 1 << 31;

    #[inline(always)]
    pub fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }

    /// Its place in its table.
    #[inline(always)]
    pub fn number(self) -> u32 {
        self.0 & !Self::LEAF
    }

    /// A node of the same table.
    pub fn renumbered(self, number: u32) -> Self {
        Self(self.0 & Self::LEAF | number)
    }

    pub fn branch(number: u32) -> Self {
        Self(number)
    }
}

/// North-west, north-east, south-west, south-east.
pub(super) type Square = [Id; 4];

/// How far ahead a future lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    /// A quarter of the node's width: as far as its cells decide its middle.
    Full,
    /// The node's share of the present leap, which is less.
    Partial,
}

#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub children: Square,
    /// The middle half of the node, by [`Step`].
    pub futures: [Id; 2],
}

impl Branch {
    #[inline(always)]
    fn new(children: Square) -> Self {
        Self { children, futures: [Id::UNKNOWN; 2] }
    }

    // Not `array::map`, which is not reliably inlined.
    #[inline(always)]
    fn key(&self) -> u128 {
        let [nw, ne, sw, se] = self.children;
        let pair = |west: Id, east: Id| u128::from(u64::from(west.0) | u64::from(east.0) << 32);
        pair(nw, ne) | pair(sw, se) << 64
    }
}

impl Node for Branch {
    const EMPTY: Self = Self { children: [Id::EMPTY; 4], futures: [Id::EMPTY; 2] };

    #[inline(always)]
    fn hash(&self) -> u64 {
        let mut hasher = FxHasher::default();
        hasher.write(&self.key().to_le_bytes());
        hasher.finish()
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

/// A branch with its slots and its place in the list of partial futures.
pub(super) const BRANCH_BYTES: usize = size_of::<Branch>() + INDEX_BYTES + size_of::<Id>();
pub(super) const LEAF_BYTES: usize = size_of::<Leaf>() + INDEX_BYTES;

/// Keeps a table's numbers clear of the leaf bit.
pub(super) const MOST_BYTES: u64 = 2_000_000_000 * BRANCH_BYTES as u64;

pub(super) struct Store {
    pub branches: Table<Branch>,
    pub leaves: Table<Leaf>,
    /// The branches with a partial future, which lasts only while leaps have one length.
    pub partials: Vec<Id>,
}

impl Store {
    pub fn new() -> Self {
        Self { branches: Table::new(), leaves: Table::new(), partials: Vec::new() }
    }

    #[inline(always)]
    pub fn bytes(&self) -> u64 {
        (self.branches.len() * BRANCH_BYTES + self.leaves.len() * LEAF_BYTES) as u64
    }

    #[inline(always)]
    pub fn children(&self, branch: Id) -> Square {
        self.branches[branch.0].children
    }

    #[inline(always)]
    pub fn grandchildren(&self, branch: Id) -> [[Id; 4]; 4] {
        let [nw, ne, sw, se] = self.children(branch);
        grid_of([self.children(nw), self.children(ne), self.children(sw), self.children(se)])
    }

    #[inline(always)]
    pub fn leaf(&self, leaf: Id) -> &Leaf {
        &self.leaves[leaf.number()]
    }

    #[inline(always)]
    pub fn leaves_of(&self, [nw, ne, sw, se]: Square) -> [&Leaf; 4] {
        [self.leaf(nw), self.leaf(ne), self.leaf(sw), self.leaf(se)]
    }

    #[inline(always)]
    pub fn future(&self, branch: Id, step: Step) -> Id {
        self.branches[branch.0].futures[step as usize]
    }

    #[inline(always)]
    pub fn remember(&mut self, branch: Id, step: Step, future: Id) {
        let before = std::mem::replace(&mut self.branches[branch.0].futures[step as usize], future);
        if step == Step::Partial && before == Id::UNKNOWN {
            self.partials.push(branch);
        }
    }

    pub fn forget_partial_futures(&mut self) {
        for branch in self.partials.drain(..) {
            self.branches[branch.0].futures[Step::Partial as usize] = Id::UNKNOWN;
        }
    }

    #[inline]
    pub fn add_leaf(&mut self, leaf: &Leaf) -> Id {
        if leaf.is_same(&Leaf::EMPTY) {
            return Id::EMPTY;
        }
        Id(Id::LEAF | self.leaves.intern(leaf, leaf.hash()))
    }

    #[inline]
    pub fn join(&mut self, children: Square) -> Id {
        let branch = Branch::new(children);
        self.intern(&branch, branch.hash())
    }

    /// Joins several squares, so that their cache misses overlap.
    #[inline(always)]
    pub fn join_all<const N: usize>(&mut self, squares: [Square; N]) -> [Id; N] {
        let mut hashes = [0; N];
        for at in 0..N {
            hashes[at] = Branch::new(squares[at]).hash();
            self.branches.prefetch_slot(hashes[at]);
        }
        for hash in hashes {
            self.branches.prefetch_match(hash);
        }
        let mut ids = [Id::EMPTY; N];
        for at in 0..N {
            ids[at] = self.intern(&Branch::new(squares[at]), hashes[at]);
        }
        ids
    }

    #[inline(always)]
    fn intern(&mut self, branch: &Branch, hash: u64) -> Id {
        if branch.is_same(&Branch::EMPTY) {
            Id::EMPTY
        } else {
            Id(self.branches.intern(branch, hash))
        }
    }

    /// The middle of a square, which is as large as one of its quarters.
    pub fn centre_of(&mut self, square: Square) -> Id {
        if square.iter().any(|id| id.is_leaf()) {
            self.add_leaf(&Leaf::centre_of(self.leaves_of(square)))
        } else {
            let [nw, ne, sw, se] = square;
            self.join([
                self.children(nw)[3],
                self.children(ne)[2],
                self.children(sw)[1],
                self.children(se)[0],
            ])
        }
    }
}
