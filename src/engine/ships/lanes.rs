//! Finds the courses that may meet a given one, without looking at the rest.
//!
//! Seen from one of two things, the other moves along a straight line, and they can meet only if they start
//! on nearly the same line of that direction. So the courses of a *family*, which share a hull, are sorted by
//! their line, once for each direction in which they move against another family.
//!
//! Where both move along that direction, a line is a *lane*. Its members are sorted along it, so that
//! the next to be met is found at once, however long the stream.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::{ControlFlow, RangeInclusive},
};

use super::course::{Course, Hull, REACH, dot, reduced};
use crate::base::Position;

pub(super) type MemberId = u32;

/// Each with its share of a tree.
const BYTES_PER_ENTRY: u64 = 32;
const BYTES_PER_LANE: u64 = 240;

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub family: u32,
    /// It has its `corner` there in this generation.
    pub start: u32,
    pub corner: Position,
}

/// A member with its line, or in a lane with the place where its box starts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LaneEntry {
    key: i64,
    id: MemberId,
}

/// A family's members, by the lines of one direction.
struct LineIndex {
    normal: Position,
    /// Whether they move along the lines, or not at all. If so they are in `lanes`, and else in `lines`.
    has_lanes: bool,
    lanes: BTreeMap<i64, BTreeSet<LaneEntry>>,
    lines: BTreeSet<LaneEntry>,
}

/// Where a member of one family finds those of another.
#[derive(Clone)]
struct Relation {
    index: usize,
    /// From its own line.
    lines: RangeInclusive<i64>,
}

struct Family {
    hull: Hull,
    count: usize,
    indexes: Vec<LineIndex>,
    /// By the other family. Each is worked out when it is first needed.
    relations: Vec<Option<Relation>>,
}

#[derive(Default)]
pub(super) struct Lanes {
    families: Vec<Family>,
    members: Vec<Option<Member>>,
    free: Vec<MemberId>,
    index_bytes: u64,
}

/// The coordinate by which the members of a line are sorted.
#[inline]
fn along(normal: Position, at: Position) -> i64 {
    if normal.y == 0 { at.y } else { at.x }
}

impl LaneEntry {
    #[inline]
    fn first(key: i64) -> Self {
        Self { key, id: 0 }
    }
}

impl LineIndex {
    #[inline]
    fn place_of(&self, member: Member, hull: &Hull) -> i64 {
        along(self.normal, hull.course(member.corner, member.start.into()).area.min)
    }

    fn insert(&mut self, id: MemberId, member: Member, hull: &Hull) {
        let (line, place) = (dot(self.normal, member.corner), self.place_of(member, hull));
        if self.has_lanes {
            self.lanes.entry(line).or_default().insert(LaneEntry { key: place, id });
        } else {
            self.lines.insert(LaneEntry { key: line, id });
        }
    }

    fn remove(&mut self, id: MemberId, member: Member, hull: &Hull) {
        let (line, place) = (dot(self.normal, member.corner), self.place_of(member, hull));
        if let Some(lane) = self.lanes.get_mut(&line) {
            lane.remove(&LaneEntry { key: place, id });
            if lane.is_empty() {
                self.lanes.remove(&line);
            }
        } else {
            self.lines.remove(&LaneEntry { key: line, id });
        }
    }

    fn bytes(&self, members: usize) -> u64 {
        members as u64 * BYTES_PER_ENTRY + self.lanes.len() as u64 * BYTES_PER_LANE
    }
}

impl Lanes {
    pub fn bytes(&self) -> u64 {
        self.index_bytes + (self.members.len() * size_of::<Option<Member>>()) as u64
    }

    pub fn family_count(&self) -> u32 {
        self.families.len() as u32
    }

    pub fn add_family(&mut self, hull: Hull) {
        self.families.push(Family { hull, count: 0, indexes: Vec::new(), relations: Vec::new() });
    }

    pub fn members(&self) -> impl Iterator<Item = Member> {
        self.members.iter().flatten().copied()
    }

    pub fn has(&self, id: MemberId) -> bool {
        self.members[id as usize].is_some()
    }

    #[inline]
    pub fn member(&self, id: MemberId) -> Member {
        self.members[id as usize].expect("an id is not used after its removal")
    }

    #[inline]
    pub fn course(&self, id: MemberId) -> Course {
        let Member { family, start, corner } = self.member(id);
        self.families[family as usize].hull.course(corner, start.into())
    }

    pub fn insert(&mut self, member: Member) -> MemberId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.members.push(None);
            self.members.len() as MemberId - 1
        });
        self.members[id as usize] = Some(member);
        let Family { hull, count, indexes, .. } = &mut self.families[member.family as usize];
        for index in indexes {
            self.index_bytes -= index.bytes(0);
            index.insert(id, member, hull);
            self.index_bytes += index.bytes(1);
        }
        *count += 1;
        id
    }

    pub fn remove(&mut self, id: MemberId) {
        let member = self.member(id);
        let Family { hull, count, indexes, .. } = &mut self.families[member.family as usize];
        for index in indexes {
            self.index_bytes -= index.bytes(1);
            index.remove(id, member, hull);
            self.index_bytes += index.bytes(0);
        }
        *count -= 1;
        self.members[id as usize] = None;
        self.free.push(id);
    }

    /// Visits the others of a family whose meeting with a member is not over by `now`. Those of a lane come
    /// in the order of their meetings, and a break leaves out the rest of that lane.
    #[inline]
    pub fn meetings(
        &mut self,
        id: MemberId,
        family: u32,
        now: i64,
        mut visit: impl FnMut(MemberId, RangeInclusive<i64>) -> ControlFlow<()>,
    ) {
        if self.families[family as usize].count == 0 {
            return;
        }
        let (member, course) = (self.member(id), self.course(id));
        let Relation { index, lines } = self.relation(member.family, family);
        let Family { hull, indexes, .. } = &self.families[family as usize];
        let index = &indexes[index];
        let mut visit = |entry: &LaneEntry| match course.meeting(self.course(entry.id)) {
            Some(times) if *times.end() >= now && entry.id != id => visit(entry.id, times),
            _ => ControlFlow::Continue(()),
        };
        let own_line = dot(index.normal, member.corner);
        let (first, last) = (own_line + lines.start(), own_line + lines.end());
        if !index.has_lanes {
            let near =
                index.lines.range(LaneEntry::first(first)..).take_while(|entry| entry.key <= last);
            return near.for_each(|entry| _ = visit(entry));
        }

        let along = |at| along(index.normal, at);
        for (_, lane) in index.lanes.range(first..).take_while(|(line, _)| **line <= last) {
            // Those from `start` up to `end` are abreast of it now.
            let area = course.sweep(now, now).widened(REACH + 1);
            let in_generation_0 = |at| along(at) * hull.scale - along(hull.step) * now;
            let length = along(hull.area.max) - along(hull.area.min);
            let start = LaneEntry::first(in_generation_0(area.min) - length);
            let end = LaneEntry::first(in_generation_0(area.max) + 1);
            _ = match (along(hull.step) * course.scale - along(course.step) * hull.scale).signum() {
                1 => lane.range(..end).rev().try_for_each(&mut visit),
                0 => lane.range(start..).take_while(|entry| **entry < end).try_for_each(&mut visit),
                _ => lane.range(start..).try_for_each(&mut visit),
            };
        }
    }

    /// The nearest behind a moving member in its lane, of those that are wanted.
    pub fn follower(
        &mut self,
        id: MemberId,
        is_wanted: impl Fn(MemberId) -> bool,
    ) -> Option<MemberId> {
        let member = self.member(id);
        let index = self.relation(member.family, member.family).index;
        let Family { hull, indexes, .. } = &self.families[member.family as usize];
        let index = &indexes[index];
        let (lane, place) =
            (&index.lanes[&dot(index.normal, member.corner)], index.place_of(member, hull));
        let follower = if along(index.normal, hull.step) > 0 {
            lane.range(..LaneEntry::first(place)).rfind(|entry| is_wanted(entry.id))
        } else {
            lane.range(LaneEntry::first(place + 1)..).find(|entry| is_wanted(entry.id))
        };
        follower.map(|entry| entry.id)
    }

    /// At least one of the two families moves.
    #[inline]
    fn relation(&mut self, own: u32, other: u32) -> Relation {
        let known = self.families[own as usize].relations.get(other as usize).cloned().flatten();
        known.unwrap_or_else(|| self.relate(own as usize, other as usize))
    }

    #[cold]
    fn relate(&mut self, own: usize, other: usize) -> Relation {
        let (a, b) = (self.families[own].hull, self.families[other].hull);
        let against = a.step.times(b.scale).moved(b.step.times(-a.scale));
        // Two with one velocity keep their distance, so any direction will do.
        let (direction, _) =
            reduced(if against == Position::default() { a.step } else { against }, 0);
        let normal = Position { x: direction.y, y: -direction.x };
        let normal = if (normal.x, normal.y) < (0, 0) { normal.negated() } else { normal };
        let (reach, shadows) =
            (REACH * (normal.x + normal.y.abs()), [a, b].map(|at| at.shadow(normal)));
        let lines = shadows[0].start() - shadows[1].end() - reach
            ..=shadows[0].end() - shadows[1].start() + reach;

        let Family { indexes, count, .. } = &mut self.families[other];
        let index = indexes.iter().position(|index| index.normal == normal).unwrap_or_else(|| {
            let (has_lanes, lanes, lines) =
                (dot(b.step, normal) == 0, BTreeMap::new(), BTreeSet::new());
            let mut index = LineIndex { normal, has_lanes, lanes, lines };
            for (member, id) in self.members.iter().zip(0..) {
                if let Some(member) = member.filter(|member| member.family as usize == other) {
                    index.insert(id, member, &b);
                }
            }
            self.index_bytes += index.bytes(*count);
            indexes.push(index);
            indexes.len() - 1
        });
        let relation = Relation { index, lines };
        let relations = &mut self.families[own].relations;
        relations.resize(relations.len().max(other + 1), None);
        relations[other] = Some(relation.clone());
        relation
    }
}
