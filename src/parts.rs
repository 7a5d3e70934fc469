//! Finds the copies of one pattern within another, and replaces them. No tree is expanded.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use crate::{
    base::{Axis, Budget, Limits, Point, Stop},
    error::{Error, Result},
    pattern::{Orientation, Pattern},
    quadtree::{CellSet, Overflow, PlacedLeaf, Room, Stencil, Union},
    universe::Universe,
};

/// Of a part and of what replaces it, in each phase.
const MOST_CELLS: u32 = 1_000_000;

const WORK: &str = "the search for a part";

/// It sees the cells as they lie, and does not look across a seam.
pub(crate) struct PartFinder {
    pub part: Pattern,
    /// Cells in the part's own coordinates that must be dead, unless the part has them.
    pub dead: Option<Pattern>,
    /// Whether the part's neighbours must be dead too.
    pub is_isolated: bool,
    pub in_any_orientation: bool,
    /// How many of the part's generations are sought, under the rule of the pattern.
    pub phases: usize,
    pub limits: Limits,
}

/// A phase of the part in one orientation, with the top left corner of its box at (0, 0).
struct Likeness {
    live: CellSet,
    dead: CellSet,
    replacement: CellSet,
}

impl PartFinder {
    /// A live cell at the top left corner of each copy's bounding box.
    pub fn corners(&self, pattern: &Pattern) -> Result<Pattern> {
        let mut corners = Union::new(self.room());
        for likeness in self.likenesses(pattern, &Pattern::new())? {
            corners.add(self.corners_of(&likeness, &pattern.cells)?).map_err(too_large)?;
        }
        Ok(Pattern { cells: corners.finish().map_err(too_large)?, ..pattern.clone() })
    }

    /// All copies are taken out, and then each gets the replacement, placed, advanced and turned as the part was.
    pub fn replace(&self, pattern: &Pattern, replacement: &Pattern) -> Result<Pattern> {
        let (mut old, mut new) = (Union::new(self.room()), Union::new(self.room()));
        for likeness in self.likenesses(pattern, replacement)? {
            let corners = self.corners_of(&likeness, &pattern.cells)?;
            self.stamp(&corners, &likeness.live, pattern, &mut old)?;
            self.stamp(&corners, &likeness.replacement, pattern, &mut new)?;
        }
        let [old, new] = [old, new].map(|cells| cells.finish().map_err(too_large));
        let rest = pattern.cells.clone().combined(old?, self.room(), |cells, old| cells & !old);
        let cells = rest.map_err(too_large)?.union(new?, self.room()).map_err(too_large)?;
        Ok(Pattern { cells, ..pattern.clone() })
    }

    fn room(&self) -> Room {
        Room::of_bytes(self.limits.memory)
    }

    fn check(&self) -> Result<()> {
        Budget::of(&self.limits).check().map_err(stopped)
    }

    /// Of several that match the same cells, the first is kept.
    fn likenesses(&self, pattern: &Pattern, replacement: &Pattern) -> Result<Vec<Likeness>> {
        let alone = |part: &Pattern| {
            let (cells, generation) = (part.cells.clone(), pattern.generation.clone());
            let mut universe = Universe::new(Pattern {
                generation,
                ..Pattern::of(cells).with_rule(pattern.rule)
            })?;
            universe.set_limits(self.limits.clone());
            Ok::<_, Error>(universe)
        };
        let (mut old, mut new) = (alone(&self.part)?, alone(replacement)?);
        let dead = self.dead.clone().unwrap_or_default().cells;
        let orientations = iproduct!([None, Some(Axis::X)], 0..4)
            .map(|(flip, turns)| Orientation { flip, turns })
            .take(if self.in_any_orientation { 8 } else { 1 });
        let mut all = Vec::<Likeness>::new();
        for phase in 0..self.phases {
            for universe in [&mut old, &mut new] {
                universe.advance(u8::from(phase > 0)).map_err(stopped)?;
            }
            let (live, replacement) = (old.bare_snapshot().cells, new.bare_snapshot().cells);
            if [&live, &dead, &replacement].iter().any(|at| at.population() > MOST_CELLS.into()) {
                return Err(Error::usage("a part is limited to a million cells"));
            }
            let dead = self.dead_around(&live, &dead).map_err(too_large)?;
            for orientation in orientations.clone() {
                self.check()?;
                let [live, dead, replacement] = [&live, &dead, &replacement]
                    .map(|at| orientation.apply(at.clone(), CellSet::mirrored, CellSet::turned));
                let bounds =
                    live.bounding_box().ok_or_else(|| Error::usage("the part has no live cell"))?;
                let [live, dead, replacement] = [live, dead, replacement]
                    .map(|cells| cells.moved(&Point::default().minus(&bounds.min)));
                if !all.iter().any(|other| other.live == live && other.dead == dead) {
                    all.push(Likeness { live, dead, replacement });
                }
            }
        }
        Ok(all)
    }

    fn dead_around(&self, live: &CellSet, named: &CellSet) -> Result<CellSet, Overflow> {
        let mut near = live.clone();
        for [x, y] in [[1, 0], [-1, 0], [0, 1], [0, -1]].into_iter().filter(|_| self.is_isolated) {
            near = near.moved(&Point::new(x, y)).union(near, self.room())?;
        }
        near.union(named.clone(), self.room())?.combined(live.clone(), self.room(), |a, b| a & !b)
    }

    /// Any live cell may be the likeness's first. Each 8×8 square of it then rules some out.
    fn corners_of(&self, likeness: &Likeness, cells: &CellSet) -> Result<CellSet> {
        let first = likeness.live.points().next().expect("a likeness has a live cell");
        let mut kept = cells.clone();
        for stencil in self.stencils(likeness, &first).map_err(too_large)? {
            self.check()?;
            kept = kept.sifted(cells, &stencil, self.room()).map_err(too_large)?;
        }
        Ok(kept.moved(&Point::default().minus(&first)))
    }

    /// As offsets from its first cell. Those with the most live cells come first.
    fn stencils(&self, likeness: &Likeness, first: &Point) -> Result<Vec<Stencil>, Overflow> {
        let mut squares = BTreeMap::<_, [u64; 2]>::new();
        for (state, cells) in [&likeness.live, &likeness.dead].into_iter().enumerate() {
            let cells = cells.moved(&Point::default().minus(first)).aligned(self.room())?;
            for PlacedLeaf { corner, bits } in cells.leaves() {
                squares.entry([corner.x, corner.y]).or_default()[state] = bits;
            }
        }
        let stencil = |([x, y], [live, dead]): ([_; 2], [_; 2])| Stencil {
            offset: Point { x, y },
            live,
            dead,
        };
        Ok(squares.into_iter().map(stencil).sorted_by_key(|at| at.live.count_zeros()).collect())
    }

    /// Adds the cells at each of the corners, on the pattern's grid. It lists whichever of the two has fewer.
    fn stamp(
        &self,
        corners: &CellSet,
        cells: &CellSet,
        pattern: &Pattern,
        stamped: &mut Union,
    ) -> Result<()> {
        let (few, many) = if corners.population() < cells.population() {
            (corners, cells)
        } else {
            (cells, corners)
        };
        few.points().try_for_each(|point| {
            self.check()?;
            let placed = pattern.with_cells(many.moved(&point)).map_err(Error::usage)?;
            stamped.add(placed.cells).map_err(too_large)
        })
    }
}

fn stopped(stop: Stop) -> Error {
    Error::stop(stop, if stop == Stop::OutOfMemory { WORK } else { "" })
}

fn too_large(overflow: Overflow) -> Error {
    Error::of_overflow(overflow, WORK)
}
