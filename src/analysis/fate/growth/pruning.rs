//! Smaller labels, for a clearance that the full ones fail.
//!
//! A ribbon may also fit a knot that is in line with its own two, and so may a fleet that never gets longer.
//! With that knot in its label, it seems able to go where it never does. So each such square chooses the knot
//! that is nearest to it, and keeps of the others only those that squares around it have chosen.

use itertools::Itertools;

use super::{
    diagram::{Diagram, KNOTS, KnotSet, members},
    lap::Lap,
    squares::SquareNode,
};
use crate::base::Position;

/// All the squares of a region have one order of the knots, and the grid is 2^this regions wide.
const REGION_LEVELS: usize = 5;

pub(super) fn pruned_labels(lap: &Lap, diagram: &mut Diagram) -> SquareNode {
    let Diagram { knots, trees, labels, .. } = diagram;
    let knots = &knots[..];
    let choices = trees.mapped_by_region(*labels, REGION_LEVELS, |square| {
        let own = lap.mean_step_to(square.times(lap.square_side()));
        let distance = move |&knot: &usize| {
            let way = knots[knot].moved(own.negated());
            way.dot(way)
        };
        move |marks| match marks & KNOTS {
            label if is_a_line(label, knots) => {
                members(label).min_by_key(distance).map_or(0, |at| 1 << at)
            }
            label => label,
        }
    });
    // Two squares within a lap of light of one point.
    let near = trees.spread(choices, lap.squares_in(Position { x: 2 * lap.length, y: 0 }) + 1);
    trees.combined([*labels, near], |label, chosen| label & (chosen | !KNOTS))
}

fn is_a_line(label: KnotSet, knots: &[Position]) -> bool {
    let ways = members(label).tuple_windows().map(|(a, b)| knots[b].moved(knots[a].negated()));
    ways.tuple_windows().all(|(a, b)| a.is_parallel_to(b))
}
