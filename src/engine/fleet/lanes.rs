//! Finds the courses that may meet a given one, without looking at the rest.
//!
//! Seen from one of two things, the other moves along a straight line. The lines of that direction are
//! bundled into *lanes*, and the two can meet only if they start in nearly the same lane. Each course is
//! listed in its lane for every direction in which it can move against another.

use rustc_hash::FxHashMap;

use super::course::{Course, Heading};
use crate::base::{Area, Position};

/// A lane is 2^7 cells wide along an axis.
const LANE_SHIFT: u32 = 7;

/// Each velocity of one heading against another is a multiple of one of these.
const DIRECTIONS: [[i64; 2]; 8] =
    [[1, 0], [0, 1], [1, 1], [1, -1], [3, 1], [3, -1], [1, 3], [1, -3]];

#[derive(PartialEq, Eq, Hash)]
struct Lane {
    number: i64,
    /// The heading of its courses, and its direction.
    bundle: usize,
}

struct LaneEntry<T> {
    line: i64,
    item: T,
}

pub(super) struct Lanes<T> {
    lanes: FxHashMap<Lane, Vec<LaneEntry<T>>>,
    /// By two headings.
    directions: [[usize; Heading::COUNT]; Heading::COUNT],
    /// By heading: a bit for each of its directions.
    used: [u8; Heading::COUNT],
    /// By heading: the most that a course's area has reached past its top left cell.
    extents: [Option<i64>; Heading::COUNT],
}

impl<T> Default for Lanes<T> {
    fn default() -> Self {
        let (mut directions, mut used) =
            ([[0; Heading::COUNT]; Heading::COUNT], [0; Heading::COUNT]);
        for [a, b] in Heading::all().flat_map(|a| Heading::all().map(move |b| [a, b])) {
            // Two with one heading keep their distance, so any direction will do.
            let against = if a == b { Heading::STILL } else { b };
            let Position { x, y } = a.step().plus(-against.step().x, -against.step().y);
            let direction = DIRECTIONS.iter().position(|&[dx, dy]| dx * y == dy * x);
            let direction = direction.expect("the directions cover every pair of headings");
            directions[a.index()][b.index()] = direction;
            used[a.index()] |= 1 << direction;
        }
        Self { lanes: FxHashMap::default(), directions, used, extents: [None; Heading::COUNT] }
    }
}

impl<T: Copy + PartialEq> Lanes<T> {
    fn directions_of(&self, heading: Heading) -> impl Iterator<Item = usize> + use<T> {
        let used = self.used[heading.index()];
        (0..DIRECTIONS.len()).filter(move |direction| used >> direction & 1 == 1)
    }

    pub fn insert(&mut self, Course { area: Area { min, max }, heading }: Course, item: T) {
        let extent = &mut self.extents[heading.index()];
        *extent = (*extent).max(Some((max.x - min.x).max(max.y - min.y)));
        for direction in self.directions_of(heading) {
            let line = line_through(min, direction);
            self.lanes
                .entry(Lane::of(line, heading, direction))
                .or_default()
                .push(LaneEntry { line, item });
        }
    }

    pub fn remove(&mut self, Course { area, heading }: Course, item: T) {
        for direction in self.directions_of(heading) {
            let lane = Lane::of(line_through(area.min, direction), heading, direction);
            let Some(entries) = self.lanes.get_mut(&lane) else { continue };
            // What is short-lived is near the end.
            entries.iter().rposition(|entry| entry.item == item).map(|at| entries.swap_remove(at));
            if entries.is_empty() {
                self.lanes.remove(&lane);
            }
        }
    }

    /// At least those of a heading that ever come within `reach` of a course.
    #[inline]
    pub fn near(&self, course: Course, heading: Heading, reach: i64, mut visit: impl FnMut(T)) {
        let Some(extent) = self.extents[heading.index()] else { return };
        let direction = self.directions[heading.index()][course.heading.index()];
        let Area { min, max } = course.area.widened(reach);
        let min = min.plus(-extent, -extent);
        let corners = [min, max, Position { x: min.x, y: max.y }, Position { x: max.x, y: min.y }];
        let [a, b, c, d] = corners.map(|corner| line_through(corner, direction));
        let lines = a.min(b).min(c).min(d)..=a.max(b).max(c).max(d);
        let [first, last] =
            [lines.start(), lines.end()].map(|&line| Lane::of(line, heading, direction));
        for number in first.number..=last.number {
            let entries = self.lanes.get(&Lane { number, ..first }).into_iter().flatten();
            entries.filter(|entry| lines.contains(&entry.line)).for_each(|entry| visit(entry.item));
        }
    }
}

impl Lane {
    #[inline]
    fn of(line: i64, heading: Heading, direction: usize) -> Self {
        let [x, y] = DIRECTIONS[direction];
        let number = line >> (LANE_SHIFT + (x + y.abs()).ilog2());
        Self { number, bundle: heading.index() * DIRECTIONS.len() + direction }
    }
}

/// A number that stays the same along the direction.
#[inline]
fn line_through(at: Position, direction: usize) -> i64 {
    let [x, y] = DIRECTIONS[direction];
    at.x * y - at.y * x
}
