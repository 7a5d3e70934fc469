//! How many cells a lap adds, from each of many generations.
//!
//! Two generations that are a lap apart differ only at one knot's defects, which for the gun itself are the far
//! ends of its streams. So only what lies near those is stepped singly, and the rest is leapt.

use super::{lap::Lap, scout::Scout};
use crate::{
    analysis::fate::{answer::Cutoff, timeline::Timeline},
    base::{Point, Position},
    engine::EngineKind,
    pattern::Pattern,
    quadtree::{CellSet, Room},
};

/// The generations between two cuts are a share of those so far, since a cut has to be as much wider.
const SHORTEST_LEG: u64 = 128;
const LEGS_PER_AGE: u64 = 12;

/// A step costs as much as so many tiles more, and a cut as much as so many for each node.
const TILES_PER_STEP: u64 = 8;
const TILES_PER_NODE: u64 = 4;

/// What lies within two legs of light of a knot's defects: in the earlier generation, and in the later.
pub(super) struct Cuts {
    cells: [CellSet; 2],
    /// Of making them and stepping them through a leg, in tiles.
    pub cost: u64,
}

impl Cuts {
    /// The lap's squares are a leg wide. `None` if the cuts are too large.
    fn new(lap: &Lap, knot: Position, timeline: &mut Timeline) -> Result<Option<Self>, Cutoff> {
        let (mut trees, own) = (lap.square_trees(), lap.later.tree());
        let defects =
            timeline.during(u64::MAX, |it| lap.differences(&lap.earlier, knot, &mut trees, it))?;
        let near = trees.spread(defects.expect("only a limit ends so great an effort"), 2);
        let earlier = lap.earlier.moved(&Point::new(knot.x, knot.y));
        let earlier = earlier.tree_at(lap.corner(), own.level(), Room::ANY, u64::MAX).ok();
        let cut = |tree| {
            let blocks = lap.blocks_in(tree, &trees, near)?;
            Some(CellSet::from_blocks(&Point::default(), blocks.into_iter()))
        };
        let cells = earlier.as_ref().and_then(cut).zip(cut(own)).map(<[CellSet; 2]>::from);
        let tiles = |cells: &CellSet| u64::try_from(cells.occupied_squares()).unwrap_or_default();
        Ok(cells.map(|cells| {
            let step = TILES_PER_STEP + tiles(&cells[0]) + tiles(&cells[1]);
            Self {
                cells,
                cost: lap.square_side() as u64 * step + TILES_PER_NODE * own.node_count() as u64,
            }
        }))
    }

    /// The knot that makes them cheapest in a lap that has so many generations before it, and their cost in
    /// all of those.
    pub fn cheapest(
        lap: &Lap,
        knots: &[Position],
        generations: u64,
        timeline: &mut Timeline,
    ) -> Result<Option<(Position, u64)>, Cutoff> {
        let (leg, mut costs) = (leg_after(generations / 2), Vec::new());
        let lap = lap.with_squares_of(leg);
        for &knot in knots {
            let cost = |cuts: Self| (knot, cuts.cost.saturating_mul(generations / leg + 1));
            costs.extend(Self::new(&lap, knot, timeline)?.map(cost));
        }
        Ok(costs.into_iter().min_by_key(|&(_, cost)| cost))
    }
}

fn leg_after(generations: u64) -> u64 {
    1 << (generations / LEGS_PER_AGE).max(SHORTEST_LEG).ilog2()
}

/// From the `first` generation on, so many. `None` if they cost more than is `left`.
pub(super) fn gains(
    first: &Pattern,
    count: u64,
    length: u64,
    knot: Position,
    left: &mut u64,
    timeline: &mut Timeline,
) -> Result<Option<Vec<i64>>, Cutoff> {
    timeline.runner.afford(count.saturating_mul(size_of::<i64>() as u64))?;
    let (mut early, mut late) = (Scout::new(first, timeline), Scout::new(first, timeline));
    let mut gains = vec![0; count as usize];
    let mut done = 0;
    while done < count {
        let (leg, from) = (leg_after(done), &first.generation + done);
        let (earlier, later) = (early.at(&from, timeline)?, late.at(&(&from + length), timeline)?);
        let Some(lap) = Lap::of(length, &earlier, &later, timeline)? else { return Ok(None) };
        let cuts = Cuts::new(&lap.with_squares_of(leg), knot, timeline)?;
        let Some(Cuts { cells, cost }) = cuts.filter(|cuts| cuts.cost <= *left) else {
            return Ok(None);
        };
        *left -= cost;
        for (cells, sign) in cells.into_iter().zip([-1, 1]) {
            let mut cut = timeline.scout(
                &Pattern { generation: from.clone(), ..Pattern::of(cells) },
                Some(EngineKind::Tiles),
            );
            for (gain, time) in gains[done as usize..].iter_mut().zip(0..leg) {
                timeline.runner.reach(&mut cut, &(&from + time))?;
                *gain += sign * i64::try_from(cut.population()).expect("its cells were listed");
            }
        }
        done += leg;
    }
    Ok(Some(gains))
}
