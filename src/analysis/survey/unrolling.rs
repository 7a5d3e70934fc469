//! The objects of a grid with seams, which are found in a plane that holds copies of it.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{entry::Entry, stream::Stream};
use crate::{
    analysis::objects::{Separation, TOUCH, connected},
    base::{Area, Point, Position, Rule, Surface},
};

/// So many cells beyond each seam are looked at.
const SEAM_MARGIN: u64 = 96;

/// The cells of a grid, with those that are seen across its seams.
pub(super) fn unrolled(cells: &[Position], surface: Surface) -> Vec<Position> {
    let mut all = cells.to_vec();
    for copy in surface.copies_around(SEAM_MARGIN) {
        let source = copy.source();
        all.extend(
            cells.iter().filter(|&&cell| source.contains(cell)).map(|&cell| copy.place_of(cell)),
        );
    }
    all.sort_unstable();
    all
}

/// One copy of each thing in an unrolled grid, whose cells count from `base`. What reaches all the way round is
/// active, and so is what lies across a seam that turns it in a way that the rule tells apart.
pub(super) fn rolled_up(
    cells: &[Position],
    found: Separation,
    surface: Surface,
    rule: &Rule,
    base: &Point,
) -> Vec<Entry> {
    let (grid, may_cross) = (surface.sides.area(), rule.keeps_the_turns_of(surface));
    let (mut left, mut entries) = (FxHashSet::from_iter(cells.iter().copied()), Vec::new());
    let mut claim = |cells: Vec<Position>, must_begin_inside: bool| {
        let area = Area::around(&cells)?;
        let is_placed = if must_begin_inside {
            grid.contains(area.min)
        } else {
            cells.iter().any(|&cell| grid.contains(cell))
        };
        let fits = surface.sides.has_room_for(&area.placed_at(base));
        (is_placed && fits && (may_cross || grid.overlap(area) == area)).then_some(())?;
        let wrapped =
            Vec::from_iter(cells.iter().filter_map(|&cell| Some(surface.copy_at(cell)?.corner)));
        let is_free = wrapped.iter().all(|cell| left.contains(cell))
            && (!surface.is_twisted() || wrapped.iter().all_unique());
        is_free.then(|| wrapped.iter().for_each(|cell| _ = left.remove(cell)))
    };
    // Across a twisted seam, a thing may have no copy whose box begins in the grid.
    for must_begin_inside in [true, false].into_iter().take(1 + usize::from(surface.is_twisted())) {
        for object in &found.objects {
            let claimed = claim(object.cells().collect(), must_begin_inside);
            entries.extend(claimed.map(|()| Entry::Periodic(Stream::of(object.clone(), base))));
        }
        for cells in &found.active {
            entries.extend(
                claim(cells.clone(), must_begin_inside).map(|()| Entry::active(cells, base)),
            );
        }
    }
    let left = Vec::from_iter(cells.iter().copied().filter(|cell| left.contains(cell)));
    entries.extend(connected(&left, TOUCH).iter().map(|cells| Entry::active(cells, base)));
    entries
}
