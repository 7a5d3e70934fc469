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
    partition::{Partition, grouped},
    runs::{IndexedRuns, RowRun},
};
use crate::base::{COMPASS, Dynamics, Lattice, Pattern3x3, Position};

/// A cell with neighbours in more than one island. It is dead in this phase and the next, or it would
/// join them.
#[derive(PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Contact {
    /// In the order of their islands.
    pub neighbours: Vec<LiveNeighbour>,
    /// Modulo the stride of the dynamics.
    pub phase: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct LiveNeighbour {
    island: usize,
    place: Pattern3x3,
}

impl Contact {
    fn new(
        neighbours: impl Iterator<Item = LiveNeighbour>,
        phase: usize,
        dynamics: &Dynamics,
    ) -> Self {
        let mut neighbours = Vec::from_iter(neighbours.sorted_unstable());
        // Then only their number counts, and far fewer contacts differ.
        if dynamics.rule.counts().is_some() {
            neighbours
                .iter_mut()
                .zip(COMPASS)
                .for_each(|(at, step)| at.place = Pattern3x3::only(step));
        }
        Self { neighbours, phase: (phase % dynamics.stride()) as u8 }
    }

    fn islands(&self) -> impl Iterator<Item = usize> + Clone {
        self.neighbours.iter().map(|at| at.island)
    }

    fn first_island(&self) -> usize {
        self.neighbours[0].island
    }

    fn last_island(&self) -> usize {
        self.neighbours[self.neighbours.len() - 1].island
    }

    /// Whether the cell is born in no part, when the islands are parted so.
    pub fn allows(&self, part_of: impl Fn(usize) -> usize, dynamics: &Dynamics) -> bool {
        let dynamics = dynamics.after(self.phase.into());
        !self.islands().map(&part_of).any(|part| {
            let own = self.neighbours.iter().filter(|at| part_of(at.island) == part);
            dynamics.next(Pattern3x3(own.map(|at| at.place.0).sum()))
        })
    }
}

struct Islands {
    /// For each run of each phase, in turn.
    pub numbers: Vec<usize>,
    pub count: usize,
    /// In a fixed order.
    pub contacts: Vec<Contact>,
}

impl Islands {
    /// `None` at a limit.
    pub fn of(
        phases: &[Vec<RowRun>],
        displacement: Position,
        dynamics: &Dynamics,
        effort: &mut Effort,
    ) -> Option<Self> {
        let again: Vec<_> = phases[0].iter().map(|run| run.moved(displacement)).collect();
        let mut run_count = 0;
        let mut indexed = Vec::from_iter(phases.iter().map(|runs| {
            run_count += runs.len();
            IndexedRuns { runs, first: run_count - runs.len() }
        }));
        indexed.push(IndexedRuns { runs: &again, first: 0 });

        let (mut partition, lattice) = (Partition::new(run_count), dynamics.rule.lattice());
        for pair in indexed.windows(2) {
            effort.heed_limits(pair[0].runs.len())?;
            pair[0].join(pair[0], 1, lattice, &mut partition);
            (-1..=1).for_each(|down| pair[0].join(pair[1], down, lattice, &mut partition));
        }
        let numbers = partition.into_numbers();
        let count = numbers.iter().max().map_or(0, |last| last + 1);
        let mut found = FxHashSet::default();
        for (time, phase) in indexed[..phases.len()].iter().enumerate().filter(|_| count > 1) {
            effort.heed_limits(4 * phase.runs.len())?;
            for_each_contact(phase.runs, &numbers[phase.first..], lattice, |neighbours| {
                found.insert(Contact::new(neighbours, time, dynamics));
            });
        }
        let mut contacts = Vec::from_iter(found);
        contacts.sort_unstable();
        Some(Self { numbers, count, contacts })
    }
}

fn for_each_contact(
    runs: &[RowRun],
    islands: &[usize],
    lattice: Lattice,
    mut visit: impl FnMut(&mut dyn Iterator<Item = LiveNeighbour>),
) {
    let (mut top, mut y, mut near) = (0, i64::MIN, Vec::new());
    while let Some(first) = runs.get(top) {
        y = y.max(first.first.y - 1);
        let rows = runs[top..].iter().take_while(|run| run.first.y <= y + 1);
        near.clear();
        near.extend(rows.zip(islands[top..].iter().copied()));
        near.sort_by_key(|(run, _)| run.first.x);
        // Those that the sweep along the row has not left behind.
        let mut open = Vec::<(&RowRun, usize)>::new();
        for (at, &(run, island)) in near.iter().enumerate() {
            open.retain(|(open, _)| open.last + 2 >= run.first.x);
            open.push((run, island));
            // From where the next run comes in, the cells are left to that one.
            let end = near.get(at + 1).map_or(i64::MAX, |(next, _)| next.first.x - 1);
            for x in run.first.x - 1..end {
                let steps = open.iter().flat_map(|&(run, island)| {
                    let reached = run.first.x.max(x - 1)..=run.last.min(x + 1);
                    reached.map(move |at| (island, Position { x: at - x, y: run.first.y - y }))
                });
                if steps.clone().map(|(island, _)| island).all_equal() {
                    break;
                }
                let near = steps.filter(|&(_, step)| lattice.is_near(step));
                let mut near = near
                    .map(|(island, step)| LiveNeighbour { island, place: Pattern3x3::only(step) });
                if !near.clone().map(|at| at.island).all_equal() {
                    visit(&mut near);
                }
            }
        }
        top += runs[top..].iter().take_while(|run| run.first.y < y).count();
        y += 1;
    }
}

/// The search is exponential. Past so many tries, or so many groups, the best parting so far stands.
const MOST_TRIES: u32 = 1 << 16;
const MOST_GROUPS: usize = 256;

/// The phases of each part, or `None` at a limit.
pub(super) fn parts(
    phases: &[Vec<RowRun>],
    displacement: Position,
    dynamics: &Dynamics,
    effort: &mut Effort,
) -> Option<Vec<Vec<Vec<RowRun>>>> {
    let Islands { numbers, count, mut contacts } =
        Islands::of(phases, displacement, dynamics, effort)?;
    let mut groups = Partition::new(count);
    join_the_inseparable(&mut groups, &mut contacts, dynamics, effort)?;
    join_by_search(&mut groups, count, contacts, dynamics, effort)?;

    let part_of = groups.into_numbers();
    let part_count = part_of.iter().max().map_or(0, |last| last + 1);
    let (mut parts, mut islands) =
        (vec![vec![Vec::new(); phases.len()]; part_count], numbers.iter());
    for (phase, runs) in phases.iter().enumerate() {
        for (&run, &island) in runs.iter().zip(&mut islands) {
            parts[part_of[island]][phase].push(run);
        }
    }
    Some(parts)
}

/// Where just two groups meet and one of them would give birth, no third can help. Each group then
/// goes by its first island.
fn join_the_inseparable(
    groups: &mut Partition,
    contacts: &mut Vec<Contact>,
    dynamics: &Dynamics,
    effort: &mut Effort,
) -> Option<()> {
    let mut has_joined = true;
    while std::mem::take(&mut has_joined) {
        effort.heed_limits(contacts.len())?;
        contacts.retain_mut(|contact| {
            contact.neighbours.iter_mut().for_each(|at| at.island = groups.first_of(at.island));
            contact.neighbours.sort_unstable();
            let (first, last) = (contact.first_island(), contact.last_island());
            let is_pair = contact.islands().all(|group| group == first || group == last);
            if is_pair && !contact.allows(|group| group, dynamics) {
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
    dynamics: &Dynamics,
    effort: &mut Effort,
) -> Option<()> {
    let mut tangles = Partition::new(count);
    for contact in &contacts {
        contact.islands().for_each(|group| tangles.join(contact.first_island(), group));
    }
    let tangles = tangles.into_numbers();
    let tangle_of: Vec<_> =
        contacts.iter().map(|contact| tangles[contact.first_island()]).collect();
    for mut contacts in grouped(contacts, &tangle_of) {
        if contacts.iter().all(|contact| contact.allows(|group| group, dynamics)) {
            continue;
        }
        let members = contacts.iter().flat_map(Contact::islands);
        let members = Vec::from_iter(members.sorted_unstable().dedup());
        for at in contacts.iter_mut().flat_map(|contact| &mut contact.neighbours) {
            at.island = members.partition_point(|&member| member < at.island);
        }
        let last: Vec<_> = contacts.iter().map(Contact::last_island).collect();
        let mut search = PartSearch {
            dynamics,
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
struct PartSearch<'a> {
    dynamics: &'a Dynamics,
    /// The contacts, by their last group.
    decided_by: Vec<Vec<Contact>>,
    leaders: Vec<usize>,
    best: Vec<usize>,
    most_parts: usize,
    tries_left: u32,
}

impl PartSearch<'_> {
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
                let allows =
                    |contact: &Contact| contact.allows(|at| self.leaders[at], self.dynamics);
                if self.decided_by[group].iter().all(allows) {
                    self.extend(parts + usize::from(leader == group), effort)?;
                }
                self.leaders.pop();
            }
        }
        Some(())
    }
}
