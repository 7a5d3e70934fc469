//! Nodes that a thread asks for in bulk.
//!
//! Each step of a look-up is done for all of them before the next, so that their cache misses overlap.
//! Whether a node is empty, known or new cannot be predicted, so the lists are sorted without a branch.

use super::{
    node::Id,
    table::{Allotment, Probe, Table, TableKey, TableNode, TableView},
};

#[derive(Clone, Copy)]
struct Order<K> {
    key: K,
    probe: Probe,
    guess: u32,
    /// Where its id goes.
    place: u32,
}

#[derive(Default)]
pub(super) struct Orders<T: TableNode> {
    orders: Vec<Order<T::Key>>,
    pub allotment: Allotment,
}

/// Orders that are being taken.
pub(super) struct Form<'a, T: TableNode> {
    table: TableView<'a, T>,
    orders: &'a mut [Order<T::Key>],
    len: usize,
    allotment: &'a mut Allotment,
}

impl<T: TableNode> Orders<T> {
    /// With room for so many.
    #[inline(always)]
    pub fn form<'a>(&'a mut self, table: &'a Table<T>, most: usize) -> Form<'a, T> {
        if self.orders.len() < most {
            let blank = Order { key: T::Key::EMPTY, probe: Probe::default(), guess: 0, place: 0 };
            self.orders.resize(most, blank);
        }
        let Self { orders, allotment } = self;
        Form { table: table.view(), orders, len: 0, allotment }
    }
}

impl<T: TableNode> Form<'_, T> {
    /// The empty square needs no order: its place must hold [`Id::EMPTY`] already.
    #[inline(always)]
    pub fn add(&mut self, key: T::Key, place: usize) {
        let order = &mut self.orders[self.len];
        (order.probe, order.key, order.place) = (self.table.aim(&key), key, place as u32);
        self.len += usize::from(!key.is_same(&T::Key::EMPTY));
    }

    #[inline(always)]
    pub fn deliver(self, places: &mut [Id], id_of: impl Fn(u32) -> Id) {
        let (table, orders) = (self.table, &mut self.orders[..self.len]);
        for order in orders.iter_mut() {
            order.guess = table.guess(order.probe);
        }
        let mut wrong = 0;
        for index in 0..orders.len() {
            let Order { ref key, guess, place, .. } = orders[index];
            places[place as usize] = id_of(guess);
            let is_right = table.nodes[guess as usize].key().is_same(key);
            // The guesses up to here have served, so their fields list the orders that are still open.
            orders[wrong].guess = index as u32;
            wrong += usize::from(!is_right);
        }
        for open in &orders[..wrong] {
            let Order { key, probe, place, .. } = &orders[open.guess as usize];
            places[*place as usize] = id_of(table.intern(key, *probe, self.allotment));
        }
    }
}
