//! Tells a pattern that is mostly tape: long, thin streams with no regular spacing.

use rustc_hash::FxHashMap;

use crate::{base::UBig, quadtree::CellSet};

/// In squares of 64×64. The other engines soon get through a shorter tape, and a longer one is not listed.
const FEWEST_SQUARES: u64 = 256;
const MOST_SQUARES: u64 = 1 << 24;

/// A square of tape holds a few ships at most.
const MOST_CELLS_PER_SQUARE: u64 = 32;

/// A stream with a regular spacing has far fewer nodes than that.
const MOST_SQUARES_PER_NODE: u64 = 8;

/// A stream is a line with so many times the square root of all the blocks. That is far more than scattered
/// ships give it, or a salvo that is spread over many lanes.
const BLOCKS_PER_ROOT: usize = 4;

const LONGEST_SIDE: u64 = 1 << 48;

pub(super) fn is_mostly_tape(cells: &CellSet, squares: &UBig) -> bool {
    let squares = u64::try_from(squares).unwrap_or(u64::MAX);
    if !(FEWEST_SQUARES..=MOST_SQUARES).contains(&squares)
        || squares > MOST_SQUARES_PER_NODE * cells.tree().node_count() as u64
        || cells.population() > (MOST_CELLS_PER_SQUARE * squares).into()
    {
        return false;
    }
    let Some(bounds) =
        cells.bounding_box().filter(|bounds| bounds.longer_side() < LONGEST_SIDE.into())
    else {
        return false;
    };
    let corners =
        Vec::from_iter(cells.blocks_from(&cells.align(&bounds.min)).map(|block| block.corner));
    let (fewest, mut in_streams) = (BLOCKS_PER_ROOT * corners.len().isqrt(), 0);
    let mut lines = FxHashMap::<i64, usize>::default();
    for [x, y] in [[1, 0], [0, 1], [1, 1], [1, -1]] {
        corners
            .iter()
            .for_each(|corner| *lines.entry(x * corner.x + y * corner.y).or_default() += 1);
        in_streams += lines
            .drain()
            .map(|(_, blocks)| blocks)
            .filter(|&blocks| blocks >= fewest)
            .sum::<usize>();
    }
    2 * in_streams >= corners.len()
}
