//! The immutable tree that holds a pattern's cells.
//!
//! A leaf is 8×8 cells in one word. A branch names four nodes of the level below, and each level
//! is an array whose node 0 is the empty square, so empty space costs nothing at any scale.
//!
//! Branches may share children, and a tree may be thousands of levels high. So everything here works
//! on distinct nodes, level by level or with a stack of its own: it neither expands the tree nor
//! recurses. The exception is listing the cells.

#[cfg(feature = "python")]
mod arrays;
mod block;
mod builder;
mod crop;
mod edit;
mod fingerprint;
mod gather;
mod list;
mod measure;
mod orient;
mod reframe;
mod repeat;
mod scatter;
mod shifted;
#[cfg(feature = "python")]
mod sift;
mod tree;
mod union;

#[cfg(feature = "python")]
pub(crate) use self::{arrays::PAIR_BYTES, sift::Stencil};
pub(crate) use self::{
    block::{Block, FIRST_COLUMN},
    builder::RowWriter,
    gather::Gatherer,
    list::{CellRun, PlacedLeaf},
    scatter::FarBlock,
    shifted::{BLANK, Quad, ShiftedTree},
    tree::{
        Branch, CellSet, Distinct, EMPTY, LEAF_LEVEL, MAX_NODES, MAX_SPAN, NEAR_SPAN, NodeId,
        Overflow, Quadtree, Room, append, grid_of, square_at,
    },
    union::Union,
};
