//! Cells as lists of machine integers, however far apart they lie.

use crate::{
    analysis::objects::listed,
    base::{BoundingBox, Budget, IBig, Point, Position, Stop, UBig},
    quadtree::{Block, CellSet, NEAR_SPAN},
};

/// With the objects that are made of it.
const BYTES_PER_CELL: u64 = 120;

/// No object reaches across so wide a gap.
const FAR: u32 = 1 << 16;

/// Some of a pattern's cells.
pub(super) struct Fragment {
    pub origin: Point,
    pub cells: Vec<Position>,
}

pub(super) fn afford_to_list(population: &UBig, budget: &Budget) -> Result<(), Stop> {
    if population * BYTES_PER_CELL > budget.memory.into() { Err(Stop::OutOfMemory) } else { Ok(()) }
}

pub(super) fn fragments_of(cells: &CellSet) -> Vec<Fragment> {
    match cells.bounding_box() {
        Some(bounds) if bounds.longer_side() < NEAR_SPAN.into() => {
            vec![Fragment { cells: listed(cells, &bounds.min), origin: bounds.min }]
        }
        _ => Vec::from_iter(cells.leaves().map(|leaf| {
            let cells = Block { corner: Position::default(), bits: leaf.bits }.cells().collect();
            Fragment { origin: leaf.corner, cells }
        })),
    }
}

/// As few as machine integers allow. Each has its cells in reading order, and is far from the others.
pub(super) fn joined(fragments: Vec<Fragment>) -> Vec<Fragment> {
    let origins = Vec::from_iter(fragments.iter().map(|at| at.origin.clone()));
    let groups = match BoundingBox::around(&origins) {
        None => Vec::new(),
        Some(bounds) if bounds.longer_side() < NEAR_SPAN.into() => vec![fragments],
        Some(_) => apart(fragments, |at| &at.x)
            .into_iter()
            .flat_map(|strip| apart(strip, |at| &at.y))
            .collect(),
    };
    let join = |group: Vec<Fragment>| {
        let (origin, mut cells) = (group[0].origin.clone(), Vec::new());
        for fragment in group {
            let Point { x, y } = fragment.origin.minus(&origin);
            let [x, y] =
                [x, y].map(|offset| i64::try_from(offset).expect("a group has no wide gap"));
            cells.extend(fragment.cells.into_iter().map(|cell| cell.plus(x, y)));
        }
        cells.sort_unstable();
        Fragment { origin, cells }
    };
    groups.into_iter().map(join).collect()
}

fn apart(mut fragments: Vec<Fragment>, along: fn(&Point) -> &IBig) -> Vec<Vec<Fragment>> {
    fragments.sort_by(|a, b| along(&a.origin).cmp(along(&b.origin)));
    let mut groups: Vec<Vec<Fragment>> = Vec::new();
    for next in fragments {
        let is_near = |group: &&mut Vec<Fragment>| {
            along(&next.origin) - along(&group[group.len() - 1].origin) < FAR.into()
        };
        match groups.last_mut().filter(is_near) {
            Some(group) => group.push(next),
            None => groups.push(vec![next]),
        }
    }
    groups
}
