//! The islands of an orbit, and the places where they act on one cell together.
//!
//! An island is connected in space and time: its cells are neighbours in one phase, or from one phase
//! to the next.

use rustc_hash::FxHashSet;

use super::{
    effort::Effort,
    partition::{Indexed, Partition},
};
use crate::base::{COMPASS, Position, Rule};

/// A cell with neighbours in more than one island. It is dead in this phase and the next, or it would
/// join them.
#[derive(PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Contact {
    /// The island of each live neighbour.
    pub islands: Vec<usize>,
}

impl Contact {
    /// Whether the cell is born in no part, when the islands are parted so.
    pub fn allows(&self, part_of: impl Fn(usize) -> usize, rule: Rule) -> bool {
        let parts = self.islands.iter().map(|&island| part_of(island));
        let count = |part| parts.clone().filter(|&other| other == part).count();
        !parts.clone().any(|part| rule.next_state(false, count(part)))
    }
}

pub(super) struct Islands {
    /// For each cell of each phase, in turn.
    pub numbers: Vec<usize>,
    pub count: usize,
    /// In a fixed order.
    pub contacts: Vec<Contact>,
}

impl Islands {
    /// `None` at a limit.
    pub fn of(
        phases: &[Vec<Position>],
        displacement: Position,
        effort: &mut Effort,
    ) -> Option<Self> {
        let again: Vec<_> = phases[0].iter().map(|cell| cell.moved(displacement)).collect();
        let mut cell_count = 0;
        let mut indexed = Vec::from_iter(phases.iter().map(|cells| {
            cell_count += cells.len();
            Indexed { cells, first: cell_count - cells.len() }
        }));
        indexed.push(Indexed { cells: &again, first: 0 });

        let mut partition = Partition::new(cell_count);
        for pair in indexed.windows(2) {
            effort.heed_limits(pair[0].cells.len())?;
            partition.join_near(pair[0], pair[0], 1);
            partition.join_near(pair[0], pair[1], 1);
        }
        let numbers = partition.into_numbers();
        let count = numbers.iter().max().map_or(0, |last| last + 1);
        let mut found = FxHashSet::default();
        for phase in indexed[..phases.len()].iter().filter(|_| count > 1) {
            effort.heed_limits(COMPASS.len() * phase.cells.len())?;
            found.extend(contacts(phase.cells, &numbers[phase.first..]));
        }
        let mut contacts = Vec::from_iter(found);
        contacts.sort_unstable();
        Some(Self { numbers, count, contacts })
    }
}

fn contacts(cells: &[Position], islands: &[usize]) -> Vec<Contact> {
    let around = |(cell, &island): (&Position, &usize)| COMPASS.map(|by| (cell.moved(by), island));
    let mut reached: Vec<_> = cells.iter().zip(islands).flat_map(around).collect();
    reached.sort_unstable();
    let shared = reached.chunk_by(|a, b| a.0 == b.0).filter(|all| all[0].1 != all[all.len() - 1].1);
    shared.map(|all| Contact { islands: all.iter().map(|&(_, island)| island).collect() }).collect()
}
