//! The box around all but the ships that have escaped.
//!
//! A ship has escaped if nothing is in its way. Where the pattern has not settled, the whole core counts
//! as in the way, and a ship that is just leaving must also be seen to get clear.

use super::{
    entry::Entry,
    stream::Stream,
    take::{Survey, THOROUGH},
    traffic::{Convoy, STEPS_PER_SPLIT, Traffic},
};
use crate::{
    analysis::{
        linear::Solutions,
        objects::{Effort, listed},
    },
    base::{BoundingBox, Budget, IBig, Stop, Topology},
    pattern::Pattern,
    universe::Universe,
};

/// A ship within so many cells of active ones is followed for so many generations.
const NEAR: i64 = 64;
const LOOK_AHEAD: u32 = 256;

/// Past so many objects, the ships of a wave are taken to have escaped.
const MOST_FOLLOWED: u64 = 1 << 20;

/// The effort. Ships that are still in doubt after it stay in the core.
const STEPS: u64 = 1 << 22;
const STEPS_PER_STREAM: u64 = 1 << 10;

pub(crate) fn core_box(pattern: &Pattern, budget: &Budget) -> Result<Option<BoundingBox>, Stop> {
    if pattern.topology != Topology::Plane {
        return Ok(pattern.bounding_box());
    }
    let mut survey = Survey::of(pattern, THOROUGH, budget)?;
    if survey.repeated.as_ref().is_some_and(|repeated| repeated.any(Entry::moves)) {
        survey.list_up_to(MOST_FOLLOWED, budget);
    }
    let (has_active_cells, Survey { entries, repeated, .. }) = (survey.has_active_cells(), survey);
    let stays = |entry: &Entry| !entry.moves();
    let unlisted = repeated.and_then(|repeated| repeated.bounding_box(stays));
    let listed = entries.iter().filter(|entry| stays(entry)).map(Entry::bounding_box);
    let mut core = CoreBox(listed.chain(unlisted.clone()).reduce(BoundingBox::joined));

    let traffic = Traffic::new(
        entries.iter().filter_map(Entry::stream).cloned().collect(),
        pattern.dynamics(),
    );
    core.add_the_caught(&entries, &traffic, pattern, budget)?;
    let steps = STEPS + STEPS_PER_STREAM * traffic.streams.len() as u64;
    Effort::within(budget, |limits| {
        limits.up_to(steps, |effort| {
            let has_clash = core.add_the_meeting(traffic.pairs().collect(), &traffic, effort);
            let obstacle = if has_clash || has_active_cells { core.0.clone() } else { unlisted };
            let solid = obstacle.iter().map(Convoy::solid);
            let pairs = solid.flat_map(|solid| {
                traffic
                    .roots
                    .iter()
                    .filter(|at| at.moves())
                    .map(move |at| [at.clone(), solid.clone()])
            });
            core.add_the_meeting(pairs.collect(), &traffic, effort);
        });
        Some(core.0)
    })
}

struct CoreBox(Option<BoundingBox>);

impl CoreBox {
    fn add(&mut self, bounds: BoundingBox) {
        self.0 = Some(self.0.take().into_iter().fold(bounds, BoundingBox::joined));
    }

    fn holds(&self, bounds: &BoundingBox) -> bool {
        self.0.as_ref().is_some_and(|core| core.holds(bounds))
    }

    /// The ships that active cells will not let go.
    fn add_the_caught(
        &mut self,
        entries: &[Entry],
        traffic: &Traffic,
        pattern: &Pattern,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut later = None;
        for entry in entries {
            let Entry::Active(active) = entry else { continue };
            let near = active.bounds.widened(NEAR);
            if active.cells.is_none() || self.holds(&near) {
                continue;
            }
            for ship in traffic.objects_near(&near, &IBig::ZERO) {
                budget.check()?;
                if self.holds(&ship.bounding_box(0)) {
                    continue;
                } else if later.is_none() {
                    let mut ahead =
                        Universe::new(pattern.clone()).expect("the rule works on the plane");
                    ahead.reach(&(&pattern.generation + LOOK_AHEAD), budget)?;
                    later = Some(ahead.cells().snapshot());
                }
                let age = &ship.ages.least + LOOK_AHEAD;
                let ((phase, origin), around) = (ship.at(&age), ship.box_at(&age).widened(1));
                if later
                    .iter()
                    .any(|later| listed(&later.cropped(&around), &origin) != ship.of.phases[phase])
                {
                    self.add(ship.bounding_box(0));
                }
            }
        }
        Ok(())
    }

    /// The ships of these pairs that clash, or that fly into a solid box. Says whether there are any.
    fn add_the_meeting(
        &mut self,
        mut pairs: Vec<[Convoy; 2]>,
        traffic: &Traffic,
        effort: &mut Effort,
    ) -> bool {
        let mut has_found = false;
        while let Some(pair) = pairs.pop() {
            // The first clash is wanted even where it adds nothing.
            let adds_nothing =
                has_found && pair.iter().all(|at| !at.moves() || self.holds(&at.bounds()));
            let times = pair[0].meeting(&pair[1], Solutions::from(0)).filter(|_| !adds_nothing);
            let Some(times) = times else { continue };
            let has_effort = effort.spend(STEPS_PER_SPLIT).is_some();
            match traffic.split(&pair) {
                Some(_) if !has_effort => {
                    let near = pair.iter().filter(|at| at.moves()).map(Convoy::bounds);
                    near.for_each(|bounds| self.add(bounds));
                }
                Some(mut halves) => {
                    // What lies furthest out spares most of the others.
                    halves.sort_by_cached_key(|halves| self.span_with(halves));
                    pairs.extend(halves);
                }
                None => {
                    let objects = pair.each_ref().map(|at| traffic.object(at));
                    let meet = match objects.clone() {
                        [Some(a), Some(b)] => traffic.clash(&[a, b], times, effort) != Some(None),
                        [ship, _] => ship.is_some_and(|ship| !is_leaving(&ship, &pair[1].bounds())),
                    };
                    objects
                        .iter()
                        .flatten()
                        .filter(|_| meet)
                        .for_each(|at| self.add(at.bounding_box(0)));
                    has_found |= meet;
                }
            }
        }
        has_found
    }

    fn span_with(&self, pair: &[Convoy; 2]) -> Option<IBig> {
        let all = pair.iter().map(Convoy::bounds).chain(self.0.clone()).reduce(BoundingBox::joined);
        all.map(|all| (all.width() + all.height()).into())
    }
}

/// Whether it is past a side of the box that it flies towards.
fn is_leaving(ship: &Stream, from: &BoundingBox) -> bool {
    let (own, by) = (ship.bounding_box(0), ship.of.displacement);
    (by.x < 0 && own.min.x < from.min.x)
        || (by.y < 0 && own.min.y < from.min.y)
        || (by.x > 0 && own.max.x > from.max.x)
        || (by.y > 0 && own.max.y > from.max.y)
}
