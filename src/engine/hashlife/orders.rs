//! Nodes that a thread asks for in bulk, so that the cache misses of their look-ups overlap.

use super::{
    node::Id,
    table::{Key, Node, Pen, Probe, Table},
};

struct Order<K> {
    key: K,
    probe: Probe,
    /// Where its id goes.
    place: usize,
}

pub(super) struct Orders<T: Node> {
    open: Vec<Order<T::Key>>,
    pub pen: Pen,
}

impl<T: Node> Orders<T> {
    pub fn new() -> Self {
        Self { open: Vec::new(), pen: Pen::new() }
    }

    /// The empty square needs no order: its place must hold [`Id::EMPTY`] already.
    #[inline(always)]
    pub fn add(&mut self, table: &Table<T>, key: T::Key, place: usize) {
        if !key.is_same(&T::Key::EMPTY) {
            self.open.push(Order { probe: table.aim(&key), key, place });
        }
    }

    #[inline(always)]
    pub fn deliver(&mut self, table: &Table<T>, places: &mut [Id], id_of: impl Fn(u32) -> Id) {
        for order in &mut self.open {
            table.approach(&mut order.probe);
        }
        for Order { key, probe, place } in &self.open {
            places[*place] = id_of(table.intern(key, *probe, &mut self.pen));
        }
        self.open.clear();
    }
}
