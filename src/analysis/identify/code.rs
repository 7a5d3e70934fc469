//! The apgcode of a whole pattern, from one phase at a time.

use itertools::Itertools;

use super::stepping::SingleStepper;
use crate::{
    analysis::block_map::BlockMap,
    apgcode::Apgcode,
    base::{Area, Position, Stop},
    quadtree::Block,
};

/// The map is on the plane, and repeats with this period. Its population is never below `fewest`.
pub(super) fn apgcode(
    map: &mut BlockMap,
    period: u64,
    moves: bool,
    fewest: u64,
    stepper: &mut SingleStepper,
) -> Result<Apgcode, Stop> {
    let (population, rule) = (map.population(), map.dynamics().rule);
    let may_have_letters =
        Apgcode::may_spell(fewest, Area::of(Position::default()), rule.lattice());
    let phases = (0..if may_have_letters { period } else { 0 })
        .map(|_| stepper.step(map).map(|()| small_phase(map)));
    phases.process_results(|phases| {
        Apgcode::of_small_phases(phases.flatten(), population, period, moves, &rule.symmetries())
    })
}

/// `None` on a live background too. A few blocks show that most large patterns are too large.
fn small_phase(map: &BlockMap) -> Option<Vec<Position>> {
    let mut areas = map.blocks().map(Block::area);
    let first = areas.next().filter(|_| map.dynamics().first_dead_phase() == 0)?;
    areas.try_fold(first, |so_far, area| {
        Some(so_far.joined(area)).filter(|&area| {
            Apgcode::may_spell(map.population(), area, map.dynamics().rule.lattice())
        })
    })?;
    Some(map.blocks().flat_map(Block::cells).collect())
}
