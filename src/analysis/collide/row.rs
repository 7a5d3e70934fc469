//! Puts starts side by side, so that nothing of one ever meets anything of another.
//!
//! Each start needs a box at rest, and one that glides with each kind of ship that escapes. The starts go from
//! left to right, and one steps out of the row, downwards, if a ship would hit something.

use itertools::Itertools;

use super::answer::Collision;
use crate::{
    analysis::{
        block_map::BlockMap,
        fate::Escape,
        objects::{Glide, Velocity},
    },
    base::{Area, Budget, IBig, Point, Position, Stop, UBig},
    pattern::Pattern,
    quadtree::{Block, CellSet},
};

/// The least gap between two collisions, and the step by which one goes down.
const GAP: i64 = 8;

/// Ash is watched for its period, but no longer than this. Many short periods may make a very long one.
const LONGEST_WATCH: u64 = 1 << 12;

/// A box that holds some of a collision's cells from a generation on.
#[derive(Clone, Copy)]
struct Territory {
    glide: Glide,
    from: i64,
}

impl Territory {
    fn moved(self, by: Position) -> Self {
        Self { glide: Glide { hull: self.glide.hull.moved(by), ..self.glide }, ..self }
    }

    fn meets(&self, other: &Self) -> bool {
        self.glide.meeting(other.glide, self.from.max(other.from)).is_some()
    }
}

pub(super) fn side_by_side(collisions: &[Collision], budget: &Budget) -> Result<Pattern, Stop> {
    let (mut taken, mut blocks) = (Vec::<Territory>::new(), Vec::<Block>::new());
    let (mut right, mut lowest) = (None, 0);
    for collision in collisions {
        let own = territories_of(collision, budget)?;
        // No two starts share a column at time 0, so a ship that flies straight down hits nothing.
        let hull = own.iter().fold(own[0].glide.hull, |all, at| all.joined(at.glide.hull));
        let x = right.map_or(0, |right| right + GAP + 1 - hull.min.x);
        let is_in_the_way = |y: i64| {
            let mut moved = own.iter().map(|part| part.moved(Position { x, y }));
            moved.any(|part| taken.iter().rev().any(|other| part.meets(other)))
        };
        let mut y = 0;
        while is_in_the_way(y) {
            budget.check()?;
            y = lowest.max(y + GAP);
        }
        lowest = lowest.max(y);
        let place = Position { x, y };
        taken.extend(own.iter().map(|part| part.moved(place)));
        blocks.extend(collision.start.cells.blocks_from(&Point::new(-x, -y)));
        right = Some(x + hull.max.x);
    }
    let rule = collisions.first().map(|first| first.start.rule).unwrap_or_default();
    Ok(Pattern::of(CellSet::from_blocks(&Point::default(), blocks.into_iter())).with_rule(rule))
}

/// The one at rest comes first. What is unknown, or grows, gets room only for as long as it is watched.
fn territories_of(
    Collision { start, fate, .. }: &Collision,
    budget: &Budget,
) -> Result<Vec<Territory>, Stop> {
    let count = |number: &UBig| u64::try_from(number).unwrap_or(u64::MAX);
    let settles_at = fate.settles_at.as_ref().map_or(0, count);
    let stopped_at = fate.stopped.as_ref().map(|stopped| &stopped.generation);
    let watch = fate.period.as_ref().or(stopped_at).map_or(0, count).min(LONGEST_WATCH);
    let mut map = BlockMap::of(start, budget)?;
    let mut envelope = map.area();
    for _ in 0..settles_at.saturating_add(watch) {
        map.step(budget)?;
        envelope = map.envelope(envelope);
    }
    let envelope = envelope.map(|area| map.placed(area)).ok_or(Stop::OutOfRange)?;
    let area = |min: &Point, max: &Point| Ok(Area { min: position(min)?, max: position(max)? });
    let at_rest = Velocity::of(Position::default(), 1);
    let glide = Glide { hull: area(&envelope.min, &envelope.max)?, velocity: at_rest };
    let mut own = vec![Territory { glide, from: 0 }];

    let Some(settled) = &fate.bounding_box else { return Ok(own) };
    let (settled, from) = (area(&settled.min, &settled.max)?, settles_at as i64);
    let ships = fate.escaping.iter().flatten();
    for Escape { displacement, period, .. } in ships.unique_by(|it| (&it.displacement, &it.period))
    {
        let (displacement, period) = (position(displacement)?, count(period) as i64);
        // Within a period or two, no cell strays further from the box than light does.
        let hull = settled.widened(2 * period).moved(displacement.times(-(from / period)));
        own.push(Territory {
            glide: Glide { hull, velocity: Velocity::of(displacement, period) },
            from,
        });
    }
    Ok(own)
}

fn position(Point { x, y }: &Point) -> Result<Position, Stop> {
    let small = |at: &IBig| i32::try_from(at).map(i64::from).or(Err(Stop::OutOfRange));
    Ok(Position { x: small(x)?, y: small(y)? })
}
