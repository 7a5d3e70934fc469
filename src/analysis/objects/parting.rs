//! Parts an orbit as the published censuses do: into as many groups of islands as each work alone.
//!
//! An island is connected in space and time: its cells are neighbours in one phase, or from one phase
//! to the next.
//!
//! So a bi-block is two blocks, while an aircraft carrier or a pulsar is one object.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{
    effort::Effort,
    partition::{Indexed, Partition, grouped},
};
use crate::base::{COMPASS, Position, Rule};

/// A cell with neighbours in more than one island. It is dead in this phase and the next, or it would
/// join them.
#[derive(PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Contact {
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

struct Islands {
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

/// The search is exponential. Past so many tries, or so many groups, the best parting so far stands.
const MOST_TRIES: u32 = 1 << 16;
const MOST_GROUPS: usize = 256;

/// The phases of each part, or `None` at a limit.
pub(super) fn parts(
    phases: &[Vec<Position>],
    displacement: Position,
    rule: Rule,
    effort: &mut Effort,
) -> Option<Vec<Vec<Vec<Position>>>> {
    let Islands { numbers, count, mut contacts } = Islands::of(phases, displacement, effort)?;
    let mut groups = Partition::new(count);
    join_the_inseparable(&mut groups, &mut contacts, rule, effort)?;
    join_by_search(&mut groups, count, contacts, rule, effort)?;

    let part_of = groups.into_numbers();
    let part_count = part_of.iter().max().map_or(0, |last| last + 1);
    let (mut parts, mut islands) =
        (vec![vec![Vec::new(); phases.len()]; part_count], numbers.iter());
    for (phase, cells) in phases.iter().enumerate() {
        for (&cell, &island) in cells.iter().zip(&mut islands) {
            parts[part_of[island]][phase].push(cell);
        }
    }
    Some(parts)
}

/// Where just two groups meet and one of them would give birth, no third can help. Each group then
/// goes by its first island.
fn join_the_inseparable(
    groups: &mut Partition,
    contacts: &mut Vec<Contact>,
    rule: Rule,
    effort: &mut Effort,
) -> Option<()> {
    let mut has_joined = true;
    while std::mem::take(&mut has_joined) {
        effort.heed_limits(contacts.len())?;
        contacts.retain_mut(|contact| {
            contact.islands.iter_mut().for_each(|island| *island = groups.first_of(*island));
            contact.islands.sort_unstable();
            let (first, last) = (contact.islands[0], contact.islands[contact.islands.len() - 1]);
            let is_pair = contact.islands.iter().all(|&group| group == first || group == last);
            if is_pair && !contact.allows(|group| group, rule) {
                groups.join(first, last);
                has_joined = true;
            }
            !is_pair
        });
    }
    Some(())
}

/// Each tangle of groups that the contacts link is searched on its own.
fn join_by_search(
    groups: &mut Partition,
    count: usize,
    contacts: Vec<Contact>,
    rule: Rule,
    effort: &mut Effort,
) -> Option<()> {
    let mut tangles = Partition::new(count);
    for Contact { islands } in &contacts {
        islands.iter().for_each(|&group| tangles.join(islands[0], group));
    }
    let tangles = tangles.into_numbers();
    let tangle_of: Vec<_> = contacts.iter().map(|contact| tangles[contact.islands[0]]).collect();
    for mut contacts in grouped(contacts, &tangle_of) {
        if contacts.iter().all(|contact| contact.allows(|group| group, rule)) {
            continue;
        }
        let members = contacts.iter().flat_map(|at| at.islands.clone());
        let members = Vec::from_iter(members.sorted_unstable().dedup());
        for group in contacts.iter_mut().flat_map(|contact| &mut contact.islands) {
            *group = members.partition_point(|member| member < group);
        }
        let last: Vec<_> = contacts.iter().map(|at| at.islands[at.islands.len() - 1]).collect();
        let mut search = PartSearch {
            rule,
            decided_by: grouped(contacts, &last),
            leaders: Vec::new(),
            best: vec![0; members.len()],
            most_parts: 1,
            tries_left: if members.len() <= MOST_GROUPS { MOST_TRIES } else { 0 },
        };
        search.extend(0, effort)?;
        members.iter().zip(search.best).for_each(|(&at, leader)| groups.join(at, members[leader]));
    }
    Some(())
}

/// Gives each group a leader: itself, or an earlier group that leads a part.
struct PartSearch {
    rule: Rule,
    /// The contacts, by their last group.
    decided_by: Vec<Vec<Contact>>,
    leaders: Vec<usize>,
    best: Vec<usize>,
    most_parts: usize,
    tries_left: u32,
}

impl PartSearch {
    fn extend(&mut self, parts: usize, effort: &mut Effort) -> Option<()> {
        let group = self.leaders.len();
        if parts + self.best.len() - group <= self.most_parts {
            return Some(());
        } else if group == self.best.len() {
            (self.best, self.most_parts) = (self.leaders.clone(), parts);
            return Some(());
        }
        for leader in (0..=group).rev() {
            if self.tries_left > 0 && (leader == group || self.leaders[leader] == leader) {
                self.tries_left -= 1;
                effort.heed_limits(1 + self.decided_by[group].len())?;
                self.leaders.push(leader);
                let allows = |contact: &Contact| contact.allows(|at| self.leaders[at], self.rule);
                if self.decided_by[group].iter().all(allows) {
                    self.extend(parts + usize::from(leader == group), effort)?;
                }
                self.leaders.pop();
            }
        }
        Some(())
    }
}
