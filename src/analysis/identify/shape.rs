//! Whether a later generation has the shape of the first, which gives the mod.

use crate::{
    analysis::block_map::BlockMap,
    base::{Area, Budget, Position, Stop, Symmetry, Topology},
    pattern::Pattern,
    quadtree::Block,
};

pub(super) struct FirstShape {
    blocks: Vec<Block>,
    population: u64,
    topology: Topology,
    /// On a torus, the corner of the box that may cross the seam.
    corner: Position,
}

impl FirstShape {
    /// The map holds the pattern.
    pub fn new(pattern: &Pattern, map: &BlockMap) -> Self {
        let (topology, population) = (pattern.topology, map.population());
        let torus = topology.torus();
        let corner = torus.and_then(|torus| pattern.cells.wrapped_box(torus));
        let corner = corner.map(|at| Position { x: at.x as i64, y: at.y as i64 });
        Self {
            blocks: map.blocks().collect(),
            population,
            topology,
            corner: corner.unwrap_or_default(),
        }
    }

    /// Whether the map's cells are these, turned, mirrored or moved.
    pub fn is_in(&self, map: &BlockMap, budget: &Budget) -> Result<bool, Stop> {
        if map.population() != self.population {
            return Ok(false);
        }
        let Some(area) = map.area() else { return Ok(true) };
        for orientation in map.dynamics().rule.lattice().symmetries() {
            budget.check()?;
            if self.is_turned_in(map, area, orientation, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The populations are equal, so it is enough that each cell finds a live one of its own.
    fn is_turned_in(
        &self,
        map: &BlockMap,
        area: Area,
        orientation: Symmetry,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let cells = || self.cells().map(|cell| orientation.apply(cell));
        let Some(Area { min, max }) = cells().map(Area::of).reduce(Area::joined) else {
            return Ok(false);
        };
        let finds_one = |from: Position, step: Position| {
            map.topology().neighbour(from, step).is_some_and(|cell| map.is_live(cell))
        };
        let Some(torus) = self.topology.torus() else {
            return Ok(cells().all(|cell| map.is_live(cell.moved(min.negated()).moved(area.min))));
        };
        if max.x - min.x >= torus.width() as i64 || max.y - min.y >= torus.height() as i64 {
            return Ok(false);
        }
        // A box round a torus has no sure corner, so the first cell is tried on every live one.
        let first = cells().next().unwrap_or_default().negated();
        // In an agar most cells fit in many places. One that did not is asked first from then on.
        let mut misfit = Position::default();
        for target in map.blocks().flat_map(Block::cells) {
            budget.check()?;
            let mut steps = [misfit].into_iter().chain(cells().map(|cell| cell.moved(first)));
            match steps.find(|&step| !finds_one(target, step)) {
                Some(step) => misfit = step,
                None => return Ok(true),
            }
        }
        Ok(false)
    }

    /// In one piece, even if they cross the seam.
    fn cells(&self) -> impl Iterator<Item = Position> {
        let cells = self.blocks.iter().flat_map(|block| block.cells());
        cells.filter_map(|cell| self.topology.neighbour(cell, self.corner.negated()))
    }
}
