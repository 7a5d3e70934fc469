//! How large a tree that is being built may grow.

/// The most nodes in a tree that is made from far fewer bytes: by moving one, or from far cells.
pub(crate) const MAX_NODES: usize = 32_000_000;
/// A node together with the tables in which it is looked up.
const BYTES_PER_WORKING_NODE: u64 = 64;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    pub bytes: u64,
    pub nodes: usize,
}

/// Which part of its [`Room`] a tree would outgrow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overflow {
    Nodes,
    Memory,
}

impl Room {
    pub const ANY: Self = Self { bytes: u64::MAX, nodes: usize::MAX };

    pub fn of_bytes(bytes: u64) -> Self {
        Self { bytes, nodes: MAX_NODES }
    }

    pub fn hold_bytes(self, bytes: u64) -> Result<(), Overflow> {
        if bytes > self.bytes { Err(Overflow::Memory) } else { Ok(()) }
    }

    pub fn hold_nodes(self, nodes: usize) -> Result<(), Overflow> {
        if nodes > self.nodes {
            return Err(Overflow::Nodes);
        }
        self.hold_bytes(nodes as u64 * BYTES_PER_WORKING_NODE)
    }
}
