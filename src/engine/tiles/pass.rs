//! A pass: every awake band goes up to a halo's width of generations on.
//!
//! Threads read one copy of the cells and write the other. Each has a queue of groups, and takes from
//! the back of the others' when its own is empty.

use crossbeam_utils::CachePadded;

use super::{
    agenda::{Agenda, GROUP},
    seams::Seams,
    tile::{Rows, Tile},
};
use crate::{
    kernel::Kernel,
    platform::sync::{Mutex, lock},
};

/// A group of tiles, and where their next cells go.
pub(super) struct Assignment<'p> {
    pub group: usize,
    pub next: &'p mut [Rows],
}

/// What the threads of a pass have in common.
pub(super) struct Pass<'p> {
    pub tiles: &'p [Tile],
    pub rows: &'p [Rows],
    pub seams: Option<Seams<'p>>,
    pub agenda: &'p Agenda,
    pub next_agenda: &'p Agenda,
    pub kernel: &'p Kernel,
    pub generations: u32,
    pub seeks_ships: bool,
    pub is_alone: bool,
    /// The calling thread's is apart, so that a pass on one thread allocates nothing.
    pub first_queue: CachePadded<Mutex<Queue<'p>>>,
    pub other_queues: Vec<CachePadded<Mutex<Queue<'p>>>>,
}

/// Awake groups in rising order, and the slots from the first of them to the last.
pub(super) struct Queue<'p> {
    pub groups: &'p [usize],
    pub next: &'p mut [Rows],
}

impl<'p> Queue<'p> {
    /// Takes so many groups off the front.
    pub fn split_off(&mut self, count: usize) -> Option<Self> {
        let first = *self.groups.first()?;
        let groups = self.groups.split_off(..count.min(self.groups.len()))?;
        let slots = self.groups.first().map_or(self.next.len(), |rest| (rest - first) * GROUP);
        Some(Self { groups, next: self.next.split_off_mut(..slots)? })
    }

    fn pop_front(&mut self) -> Option<Assignment<'p>> {
        self.split_off(1).map(|Self { groups, next }| Assignment { group: groups[0], next })
    }

    fn pop_back(&mut self) -> Option<Assignment<'p>> {
        let first = *self.groups.first()?;
        let group = *self.groups.split_off_last()?;
        Some(Assignment { group, next: self.next.split_off_mut((group - first) * GROUP..)? })
    }
}

impl<'p> Pass<'p> {
    /// `queue` starts as the thread's own, and moves on as queues are found empty.
    pub fn draw(&self, thread: usize, queue: &mut usize) -> Option<Assignment<'p>> {
        let count = 1 + self.other_queues.len();
        while *queue < thread + count {
            let other = (*queue % count).checked_sub(1).map(|other| &self.other_queues[other]);
            let mut groups = lock(other.unwrap_or(&self.first_queue));
            match if *queue == thread { groups.pop_front() } else { groups.pop_back() } {
                None => *queue += 1,
                assignment => return assignment,
            }
        }
        None
    }
}
