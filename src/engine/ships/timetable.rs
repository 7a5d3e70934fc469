//! Which ship is due first.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::lanes::MemberId;

/// Entries that are due within so many generations are kept apart, so that they need not pass a whole tape.
const SOON: i64 = 1 << 15;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Due {
    pub generation: i64,
    pub id: MemberId,
}

#[derive(Default)]
pub(super) struct Timetable {
    soon: BinaryHeap<Reverse<Due>>,
    later: BinaryHeap<Reverse<Due>>,
}

impl Timetable {
    pub fn len(&self) -> usize {
        self.soon.len() + self.later.len()
    }

    pub fn add(&mut self, due: Due, now: i64) {
        (if due.generation < now + SOON { &mut self.soon } else { &mut self.later })
            .push(Reverse(due));
    }

    #[inline]
    pub fn first(&self) -> Option<Due> {
        self.soon.peek().max(self.later.peek()).map(|first| first.0)
    }

    pub fn remove_first(&mut self) {
        (if self.soon.peek() > self.later.peek() { &mut self.soon } else { &mut self.later }).pop();
    }
}
