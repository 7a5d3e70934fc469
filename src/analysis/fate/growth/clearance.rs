//! For how many laps the squares that come near any one point have a knot in common.
//!
//! After n laps a square may be anywhere that n steps of its label's knots take it. Of the squares near a
//! point, take one with no other's label strictly within its own. It is enough that this one has a knot
//! which all the others have. So each square needs a knot that is had by every square it ever comes near,
//! leaving out those whose labels are strictly within its own.

use std::{cmp::Reverse, collections::BinaryHeap, rc::Rc};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    diagram::{Diagram, KNOTS, KnotSet, members},
    lap::Lap,
    pruning::pruned_labels,
    squares::{SquareNode, quarter_offset},
};
use crate::{
    analysis::objects::Effort,
    base::{Area, Position},
};

pub(super) const FOR_EVER: u64 = u64::MAX;

/// The squares of a node that have one label.
#[derive(Clone, Copy)]
struct LabelledArea {
    label: KnotSet,
    squares: Area,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LabelledNode {
    height: usize,
    node: SquareNode,
    corner: Position,
}

/// A direction along which two areas may be apart, and the most that a lap brings the second towards the first.
struct Approach {
    normal: Position,
    per_lap: i128,
}

struct ClearanceSearch<'a> {
    lap: &'a Lap,
    diagram: &'a Diagram,
    areas: FxHashMap<(usize, SquareNode), Rc<[LabelledArea]>>,
    approaches: FxHashMap<[KnotSet; 2], Vec<Approach>>,
}

/// So many steps from lap to lap are sure to follow the diagram. Less effort gives fewer.
pub(super) fn clear_laps(lap: &Lap, diagram: &mut Diagram, effort: &mut Effort) -> u64 {
    match with_labels(diagram.labels, lap, diagram, effort) {
        laps @ (0 | FOR_EVER) => laps,
        laps => laps.max(with_labels(pruned_labels(lap, diagram), lap, diagram, effort)),
    }
}

fn with_labels(labels: SquareNode, lap: &Lap, diagram: &Diagram, effort: &mut Effort) -> u64 {
    let (areas, approaches) = Default::default();
    let mut search = ClearanceSearch { lap, diagram, areas, approaches };
    let (height, corner) = (diagram.trees.height, Position::default());
    let root = LabelledNode { height, node: labels, corner };
    let labels = Vec::from_iter(search.areas_in(root).iter().map(|area| area.label));
    // A node is clear for at least so many laps. It is split until that is known of a single square.
    let mut doubtful = BinaryHeap::from_iter(labels.iter().map(|&at| Reverse((0, root, at))));
    while let Some(Reverse((laps, node, label))) = doubtful.pop() {
        if node.height == 0 || label == 0 {
            return laps;
        }
        for quarter in search.quarters(node) {
            let Some(own) = search.placed_areas(quarter).find(|area| area.label == label) else {
                continue;
            };
            let mut by_knot = [FOR_EVER; KnotSet::BITS as usize];
            if search.limit(own, quarter.height, root, &mut by_knot, effort).is_none() {
                return laps;
            }
            let best = members(label).map(|knot| by_knot[knot]).max().filter(|&at| at < FOR_EVER);
            doubtful.extend(best.map(|laps| Reverse((laps, quarter, label))));
        }
    }
    FOR_EVER
}

fn furthest(normal: Position, Area { min, max }: Area) -> i128 {
    let side = |normal: i64, min, max| if normal < 0 { min } else { max };
    normal.dot(Position { x: side(normal.x, min.x, max.x), y: side(normal.y, min.y, max.y) })
}

impl ClearanceSearch<'_> {
    fn quarters(&self, own: LabelledNode) -> impl Iterator<Item = LabelledNode> + use<> {
        let children = self.diagram.trees.children(own.node).into_iter().enumerate();
        children.filter(|&(_, node)| node != 0).map(move |(at, node)| LabelledNode {
            height: own.height - 1,
            node,
            corner: own.corner.moved(quarter_offset(own.height, at)),
        })
    }

    /// From the node's own corner.
    fn areas_in(&mut self, own: LabelledNode) -> Rc<[LabelledArea]> {
        if let Some(known) = self.areas.get(&(own.height, own.node)) {
            return known.clone();
        }
        let (corner, mut areas) = (Position::default(), Vec::<LabelledArea>::new());
        if own.height == 0 {
            areas.push(LabelledArea { label: own.node & KNOTS, squares: Area::of(corner) });
        } else {
            for quarter in self.quarters(LabelledNode { corner, ..own }) {
                for area in self.placed_areas(quarter) {
                    match areas.iter_mut().find(|known| known.label == area.label) {
                        Some(known) => known.squares = known.squares.joined(area.squares),
                        None => areas.push(area),
                    }
                }
            }
        }
        self.areas.entry((own.height, own.node)).or_insert(areas.into()).clone()
    }

    fn placed_areas(&mut self, own: LabelledNode) -> impl Iterator<Item = LabelledArea> + use<> {
        let areas = self.areas_in(own);
        (0..areas.len()).map(move |at| LabelledArea {
            squares: areas[at].squares.moved(own.corner),
            ..areas[at]
        })
    }

    /// Lowers each knot's laps to the first in which a square of a node that lacks it may be near. Nodes
    /// are split down to the `finest` height.
    fn limit(
        &mut self,
        own: LabelledArea,
        finest: usize,
        other: LabelledNode,
        by_knot: &mut [u64],
        effort: &mut Effort,
    ) -> Option<()> {
        let mut may_lower = false;
        for area in self.placed_areas(other) {
            let lacking = own.label & !area.label;
            if lacking == 0 || area.label & !own.label == 0 {
                continue;
            }
            effort.spend(1)?;
            let Some(laps) = self.first_meeting(own, area) else { continue };
            for knot in members(lacking) {
                may_lower |= laps < by_knot[knot];
                if other.height <= finest {
                    by_knot[knot] = by_knot[knot].min(laps);
                }
            }
        }
        if may_lower && other.height > finest {
            self.quarters(other).try_for_each(|at| self.limit(own, finest, at, by_knot, effort))?;
        }
        Some(())
    }

    /// No earlier lap has them both within a lap of light of one point.
    fn first_meeting(&mut self, own: LabelledArea, other: LabelledArea) -> Option<u64> {
        let (knots, labels) = (&self.diagram.knots, [own.label, other.label]);
        let approaches = self.approaches.entry(labels).or_insert_with(|| approaches(labels, knots));
        let own = self.lap.cells_of(own.squares).widened(2 * self.lap.length);
        let (other, mut first, mut last) = (self.lap.cells_of(other.squares), 0, i128::MAX);
        for &Approach { normal, per_lap } in approaches.iter() {
            let gap = -furthest(normal.negated(), other) - furthest(normal, own);
            match per_lap {
                ..=0 if gap > 0 => return None,
                ..0 => last = last.min(gap / per_lap),
                1.. if gap > 0 => first = first.max((gap + per_lap - 1) / per_lap),
                _ => {}
            }
        }
        (first <= last).then(|| first.min((FOR_EVER - 1).into()) as u64)
    }
}

/// At right angles to the axes, and to every line between two knots of one label.
fn approaches(labels: [KnotSet; 2], knots: &[Position]) -> Vec<Approach> {
    let [own, other] = labels.map(|label| Vec::from_iter(members(label).map(|at| knots[at])));
    let pairs = own.iter().tuple_combinations().chain(other.iter().tuple_combinations());
    let normals = pairs.map(|(a, b)| Position { x: a.y - b.y, y: b.x - a.x });
    let normals = [Position { x: 1, y: 0 }, Position { x: 0, y: 1 }].into_iter().chain(normals);
    let most = |knots: &[Position], normal: Position| knots.iter().map(|&at| normal.dot(at)).max();
    let approach = |normal: Position| {
        Some(Approach { normal, per_lap: most(&own, normal)? + most(&other, normal.negated())? })
    };
    normals.flat_map(|normal| [normal, normal.negated()]).filter_map(approach).collect()
}
