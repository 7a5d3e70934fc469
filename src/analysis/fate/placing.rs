//! Bodies are found as on the plane, and then placed in a grid with edges.

use std::collections::VecDeque;

use itertools::iproduct;
use rustc_hash::FxHashSet;

use super::{answer::Cutoff, settled::Listing, timeline::Timeline};
use crate::{
    analysis::objects::{Ash, Catalogue, Effort, Gathering, Scope, TOUCH, listed},
    base::{Point, Position, Size, Topology},
    quadtree::NEAR_SPAN,
    universe::Universe,
};

/// The widest gap within a body that is followed across a twisted seam.
const WIDEST_GAP: i64 = 5;

/// Bodies on a twisted grid whose phases take longer to come round together are not checked, and so not used.
const LONGEST_CHECK: u64 = 1 << 16;

/// Where the cells of a listing lie in a grid with edges.
pub(super) struct Placing {
    /// What they count from. Along a finite side it is 0.
    pub base: Point,
    origin: Position,
    topology: Topology,
}

impl Placing {
    pub fn of(listing: &Listing, topology: Topology) -> Self {
        let base = topology.sides().endless_part(listing.origin.clone());
        Self { origin: Position::of(&listing.origin.minus(&base)), base, topology }
    }

    /// A body that lies across a seam is whole, unless the seam turns it in a way that the rule tells apart.
    pub fn bodies(
        &self,
        listing: &Listing,
        scope: Scope,
        catalogue: &mut Catalogue,
        effort: &mut Effort,
    ) -> Option<Ash> {
        let rule = &catalogue.dynamics().rule;
        let cells = match self.topology.twisted().is_some_and(|at| rule.keeps_the_turns_of(at)) {
            true => &self.unfolded(&listing.cells, effort)?,
            false => &listing.cells,
        };
        Gathering { catalogue, effort, scope, torus: self.torus() }.bodies(cells)
    }

    /// `None` if one is behind a wall.
    pub fn cells(&self, ash: &Ash, time: i64) -> Option<Vec<Position>> {
        let cells =
            ash.cells(time).into_iter().map(|cell| self.topology.neighbour(self.origin, cell));
        let mut cells = cells.collect::<Option<Vec<_>>>()?;
        cells.sort_unstable();
        Some(cells)
    }

    /// Whether the bodies do in the grid what they would on the plane, in all their phases.
    pub fn fits(
        &self,
        ash: &Ash,
        probe: &mut Universe,
        timeline: &mut Timeline,
    ) -> Result<bool, Cutoff> {
        // Bodies that touch only across a twisted seam have not been tried together.
        let generations = match self.topology.twisted() {
            Some(_) => ash.common_period(LONGEST_CHECK),
            None => Some(ash.longest_period()),
        };
        let (start, Some(generations)) = (probe.generation().clone(), generations) else {
            return Ok(false);
        };
        for time in 1..=generations {
            timeline.runner.reach(probe, &(&start + time as u64))?;
            if self.cells(ash, time) != Some(listed(probe.cells(), &self.base)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A tube is a torus that is too long for any listing to go round.
    fn torus(&self) -> Option<Size> {
        let [width, height] =
            self.topology.sides().both().map(|side| side.unwrap_or(2 * NEAR_SPAN));
        let is_plain = self.topology.has_seams() && self.topology.twisted().is_none();
        Size::new(width, height).ok().filter(|_| is_plain)
    }

    /// One copy of each cell, so chosen that cells which are near across a seam lie side by side. Those that touch
    /// are followed first, so what reaches all the way round is cut at a gap.
    fn unfolded(&self, cells: &[Position], effort: &mut Effort) -> Option<Vec<Position>> {
        let (inner, mut unfolded) = (self.topology.sides().area().widened(-WIDEST_GAP), Vec::new());
        let in_grid = |cell| self.topology.neighbour(self.origin, cell);
        let mut left = FxHashSet::from_iter(cells.iter().map(|cell| cell.moved(self.origin)));
        for &first in cells.iter().filter(|cell| !inner.contains(cell.moved(self.origin))) {
            let mut near = VecDeque::from([first]);
            while let Some(cell) = near.pop_front() {
                if !left.remove(&in_grid(cell)?) {
                    continue;
                }
                unfolded.push(cell);
                effort.heed_limits(8)?;
                for (x, y) in iproduct!(-WIDEST_GAP..=WIDEST_GAP, -WIDEST_GAP..=WIDEST_GAP) {
                    match cell.plus(x, y) {
                        other if !left.contains(&in_grid(other)?) => {}
                        other if x.abs().max(y.abs()) <= TOUCH => near.push_front(other),
                        other => near.push_back(other),
                    }
                }
            }
        }
        unfolded.extend(left.into_iter().map(|cell| cell.moved(self.origin.negated())));
        unfolded.sort_unstable();
        Some(unfolded)
    }
}
