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
use crate::base::{Position, Rule};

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
    /// For each run of each phase, in turn.
    pub numbers: Vec<usize>,
    pub count: usize,
    /// In a fixed order.
    pub contacts: Vec<Contact>,
}

impl Islands {
    /// `None` at a limit.
    pub fn of(phases: &[Vec<RowRun>], displacement: Position, effort: &mut Effort) -> Option<Self> {
        let again: Vec<_> = phases[0].iter().map(|run| run.moved(displacement)).collect();
        let mut run_count = 0;
        let mut indexed = Vec::from_iter(phases.iter().map(|runs| {
            run_count += runs.len();
            IndexedRuns { runs, first: run_count - runs.len() }
        }));
        indexed.push(IndexedRuns { runs: &again, first: 0 });

        let mut partition = Partition::new(run_count);
        for pair in indexed.windows(2) {
            effort.heed_limits(pair[0].runs.len())?;
            pair[0].join(pair[0], 1, &mut partition);
            (-1..=1).for_each(|down| pair[0].join(pair[1], down, &mut partition));
        }
        let numbers = partition.into_numbers();
        let count = numbers.iter().max().map_or(0, |last| last + 1);
        let mut found = FxHashSet::default();
        for phase in indexed[..phases.len()].iter().filter(|_| count > 1) {
            effort.heed_limits(4 * phase.runs.len())?;
            add_contacts(phase.runs, &numbers[phase.first..], &mut found);
        }
        let mut contacts = Vec::from_iter(found);
        contacts.sort_unstable();
        Some(Self { numbers, count, contacts })
    }
}

fn add_contacts(runs: &[RowRun], islands: &[usize], found: &mut FxHashSet<Contact>) {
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
                let reached = |run: &RowRun| run.last.min(x + 1) + 1 - run.first.x.max(x - 1);
                let islands =
                    open.iter().flat_map(|&(run, island)| (0..reached(run)).map(move |_| island));
                if islands.clone().all_equal() {
                    break;
                }
                found.insert(Contact { islands: islands.sorted_unstable().collect() });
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
    rule: Rule,
    effort: &mut Effort,
) -> Option<Vec<Vec<Vec<RowRun>>>> {
    let Islands { numbers, count, mut contacts } = Islands::of(phases, displacement, effort)?;
    let mut groups = Partition::new(count);
    join_the_inseparable(&mut groups, &mut contacts, rule, effort)?;
    join_by_search(&mut groups, count, contacts, rule, effort)?;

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
