//! Streams, each going its way as if it were alone, in a tree for each velocity.
//!
//! A node has a hull that glides with it. The hull is an octagon, so that it fits a diagonal stream. A
//! stream is halved down to its ships only where a question needs that.

use std::array;

use dashu_int::ops::DivEuclid;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{progression::Progression, stream::Stream};
use crate::{
    analysis::{
        linear::Solutions,
        objects::{Effort, ObjectType, TOUCH, Velocity, step},
    },
    base::{Area, BoundingBox, Dynamics, IBig, Point, Position, Sides},
};

/// The octagon's sides are at right angles to these.
const AXES: [Position; 4] = [
    Position { x: 1, y: 0 },
    Position { x: 0, y: 1 },
    Position { x: 1, y: 1 },
    Position { x: 1, y: -1 },
];

/// The effort of halving a convoy.
pub(super) const STEPS_PER_SPLIT: usize = 32;

fn along(axis: Position, at: Position) -> i64 {
    axis.x * at.x + axis.y * at.y
}

/// Some members of one velocity.
#[derive(Clone)]
pub(crate) struct Convoy {
    /// The least and the greatest value on each axis, at time 0.
    hull: [[IBig; 2]; 4],
    velocity: Velocity,
    content: Content,
}

#[derive(Clone)]
enum Content {
    /// Two of [`Traffic::convoys`].
    Pair([usize; 2]),
    /// Of one of [`Traffic::streams`].
    Members(usize, Progression),
    /// Every cell of the hull.
    Solid,
}

pub(crate) struct Traffic {
    pub streams: Vec<Stream>,
    /// One for each velocity.
    pub roots: Vec<Convoy>,
    /// Whether a cell that two objects share is a clash, even where the step from there is right.
    pub overlap_is_a_clash: bool,
    convoys: Vec<Convoy>,
    /// By type: the hull at age 0, from the origin.
    hulls: FxHashMap<usize, [[i64; 2]; 4]>,
    /// From time 0.
    dynamics: Dynamics,
}

impl Convoy {
    pub fn solid(BoundingBox { min, max }: &BoundingBox) -> Self {
        let (x, y) = ([min.x.clone(), max.x.clone()], [min.y.clone(), max.y.clone()]);
        let hull = [x, y, [&min.x + &min.y, &max.x + &max.y], [&min.x - &max.y, &max.x - &min.y]];
        Self { hull, velocity: Velocity::of(Position::default(), 1), content: Content::Solid }
    }

    pub fn moves(&self) -> bool {
        self.velocity.step != Position::default()
    }

    /// It holds the cells of time 0, with a little to spare.
    pub fn bounds(&self) -> BoundingBox {
        let [[left, right], [top, bottom], ..] = self.hull.clone();
        BoundingBox { min: Point { x: left, y: top }, max: Point { x: right, y: bottom } }
    }

    pub fn span(&self) -> IBig {
        self.hull[..2].iter().map(|[least, most]| most - least).sum()
    }

    /// Those of these times at which the two may touch.
    pub(in crate::analysis) fn meeting(&self, other: &Self, times: Solutions) -> Option<Solutions> {
        let (own, others) = (self.velocity, other.velocity);
        let relative =
            own.step.times(others.generations).moved(others.step.times(-own.generations));
        let unit = own.generations * others.generations;
        (0..4).try_fold(times, |times, at| {
            let ([least, most], [others_least, others_most]) = (&self.hull[at], &other.hull[at]);
            let (speed, touch) = (along(AXES[at], relative), TOUCH * along(AXES[at], AXES[at]));
            times
                .keeping_up((most - others_least + touch) * unit, speed.into())?
                .keeping_up((others_most - least + touch) * unit, (-speed).into())
        })
    }

    /// The last time up to which it keeps off a grid's outermost cells; `None` if it always does, and -1 if it
    /// does not now.
    pub fn time_within(&self, Sides { width, height }: Sides) -> Option<IBig> {
        let (BoundingBox { min, max }, Velocity { step, generations }) =
            (self.bounds(), self.velocity);
        let room = [(width, min.x, max.x, step.x), (height, min.y, max.y, step.y)]
            .into_iter()
            .flat_map(|(side, first, last, speed)| {
                side.map(|side| [(first - 1, speed), (IBig::from(side) - 2 - last, -speed)])
                    .into_iter()
                    .flatten()
            });
        let within =
            room.into_iter().try_fold(Solutions::from(0), |times, (room, speed): (IBig, i64)| {
                times.keeping_up(room * generations, speed.into())
            });
        within.filter(|times| times.first.is_zero()).map_or(Some(IBig::NEG_ONE), |times| times.last)
    }
}

impl Traffic {
    pub fn new(streams: Vec<Stream>, dynamics: Dynamics) -> Self {
        let mut hulls = FxHashMap::default();
        streams.iter().for_each(|at| _ = hulls.entry(at.of.id).or_insert_with(|| hull_of(&at.of)));
        let (roots, overlap_is_a_clash, convoys) = Default::default();
        let mut traffic = Self { streams, roots, overlap_is_a_clash, convoys, hulls, dynamics };
        let whole = |(index, stream): (usize, &Stream)| traffic.members(index, stream.ages.clone());
        traffic.convoys = traffic.streams.iter().enumerate().map(whole).collect();
        let mut order =
            Vec::from_iter((0..traffic.convoys.len()).map(|at| (traffic.convoys[at].velocity, at)));
        order.sort_unstable();
        for alike in order.chunk_by(|a, b| a.0 == b.0) {
            let root = traffic.tree_of(&mut Vec::from_iter(alike.iter().map(|&(_, at)| at)));
            traffic.roots.push(traffic.convoys[root].clone());
        }
        traffic
    }

    fn tree_of(&mut self, convoys: &mut [usize]) -> usize {
        if let [only] = convoys {
            return *only;
        }
        let start = |convoy: usize, axis: usize| &self.convoys[convoy].hull[axis][0];
        let spread = |&axis: &usize| {
            let ends = convoys.iter().map(|&at| start(at, axis)).minmax().into_option();
            ends.map(|(least, most)| most - least)
        };
        let (axis, middle) = ((0..2).max_by_key(spread).unwrap_or(0), convoys.len() / 2);
        convoys.select_nth_unstable_by_key(middle, |&at| start(at, axis));
        let (first, second) = convoys.split_at_mut(middle);
        let pair = [self.tree_of(first), self.tree_of(second)];
        let [a, b] = pair.map(|at| &self.convoys[at]);
        let hull = array::from_fn(|axis| {
            let ([a_least, a_most], [b_least, b_most]) = (&a.hull[axis], &b.hull[axis]);
            [a_least.min(b_least).clone(), a_most.max(b_most).clone()]
        });
        self.convoys.push(Convoy { hull, velocity: a.velocity, content: Content::Pair(pair) });
        self.convoys.len() - 1
    }

    fn members(&self, index: usize, ages: Progression) -> Convoy {
        let Stream { of, origin, .. } = &self.streams[index];
        let (by, period, ends) =
            (of.displacement, of.period() as i64, [ages.least.clone(), ages.greatest()]);
        let hull = array::from_fn(|at| {
            let (axis, [least, most]) = (AXES[at], self.hulls[&of.id][at]);
            let start = &origin.x * axis.x + &origin.y * axis.y;
            let mut gone = ends.each_ref().map(|age| age * along(axis, by));
            gone.sort();
            let [near, far] = gone;
            [
                &start + near.div_euclid(IBig::from(period)) + least,
                start - (-far).div_euclid(IBig::from(period)) + most,
            ]
        });
        Convoy { hull, velocity: Velocity::of(by, period), content: Content::Members(index, ages) }
    }

    /// `None` for one object.
    pub fn halves(&self, convoy: &Convoy) -> Option<[Convoy; 2]> {
        match &convoy.content {
            Content::Pair(pair) => Some(pair.map(|at| self.convoys[at].clone())),
            Content::Members(stream, ages) if !ages.count.is_one() => {
                let count = &ages.count / 2;
                let older = Progression {
                    least: ages.at(&count),
                    count: &ages.count - &count,
                    ..ages.clone()
                };
                Some(
                    [Progression { count, ..ages.clone() }, older]
                        .map(|ages| self.members(*stream, ages)),
                )
            }
            _ => None,
        }
    }

    /// The two pairs that come of halving the larger convoy. `None` for two objects.
    pub fn split(&self, pair: &[Convoy; 2]) -> Option<[[Convoy; 2]; 2]> {
        let larger = usize::from(pair[1].span() > pair[0].span());
        let halved = |at: usize| {
            let with =
                |half| if at == 0 { [half, pair[1].clone()] } else { [pair[0].clone(), half] };
            Some(self.halves(&pair[at])?.map(with))
        };
        halved(larger).or_else(|| halved(1 - larger))
    }

    /// Every two velocities.
    pub fn pairs(&self) -> impl Iterator<Item = [Convoy; 2]> {
        self.roots.iter().cloned().tuple_combinations().map(|(a, b)| [a, b])
    }

    /// The object that a convoy is, if it cannot be halved and is not solid.
    pub fn object(&self, convoy: &Convoy) -> Option<Stream> {
        let Content::Members(stream, ages) = &convoy.content else { return None };
        Some(self.streams[*stream].member(ages.least.clone()))
    }

    /// The objects that may touch a box at a time.
    pub fn objects_near(&self, bounds: &BoundingBox, time: &IBig) -> impl Iterator<Item = Stream> {
        let (solid, mut stack) = (Convoy::solid(bounds), self.roots.clone());
        let then = Solutions { first: time.clone(), last: Some(time.clone()) };
        std::iter::from_fn(move || {
            loop {
                let next = std::iter::from_fn(|| stack.pop())
                    .find(|at| at.meeting(&solid, then.clone()).is_some())?;
                match self.halves(&next) {
                    Some(halves) => stack.extend(halves),
                    None => return self.object(&next),
                }
            }
        })
    }

    /// The first of these times at which two objects touch, and the step from there is not that of each
    /// object alone. All that are near take part, since three can give birth to a cell where no two do.
    /// The outer `None` is for an effort that is used up.
    pub(in crate::analysis) fn clash(
        &self,
        pair: &[Stream; 2],
        times: Solutions,
        effort: &mut Effort,
    ) -> Option<Option<IBig>> {
        let (mut time, last) = (times.first, times.last.expect("two velocities part in the end"));
        while time <= last {
            effort.spend(8)?;
            let [a, b] = pair.each_ref().map(|at| at.box_at(&(&at.ages.least + &time)).widened(1));
            if let Some(both) = a.overlap(&b) {
                let around = both.widened(1);
                let [mut now, mut alone] =
                    [0, 1].map(|later| self.cells_within(&around, &(&time + later)));
                effort.spend(64 + now.len())?;
                let overlaps =
                    self.overlap_is_a_clash && now.windows(2).any(|two| two[0] == two[1]);
                now.dedup();
                alone.dedup();
                let (mut together, inner) = (
                    step(&now, &self.dynamics.after((&time % 2i8).into())),
                    local_area(&around).widened(-1),
                );
                [&mut together, &mut alone]
                    .into_iter()
                    .for_each(|cells| cells.retain(|&cell| inner.contains(cell)));
                if overlaps || together != alone {
                    return Some(Some(time));
                }
            }
            time += 1;
        }
        Some(None)
    }

    /// From the corner of a small box. Where objects overlap, a cell comes twice.
    fn cells_within(&self, bounds: &BoundingBox, time: &IBig) -> Vec<Position> {
        let (mut cells, area) = (Vec::new(), local_area(bounds));
        for object in self.objects_near(bounds, time) {
            let (phase, origin) = object.at(&(&object.ages.least + time));
            let by = Position::of(&origin.minus(&bounds.min));
            cells.extend(
                object.of.phases[phase]
                    .iter()
                    .map(|cell| cell.moved(by))
                    .filter(|&cell| area.contains(cell)),
            );
        }
        cells.sort_unstable();
        cells
    }
}

fn local_area(bounds: &BoundingBox) -> Area {
    Area { min: Position::default(), max: Position::of(&bounds.max.minus(&bounds.min)) }
}

/// It holds every phase, if it glides along at the mean velocity.
fn hull_of(object: &ObjectType) -> [[i64; 2]; 4] {
    let period = object.period() as i64;
    AXES.map(|axis| {
        let speed = along(axis, object.displacement);
        let phases = object.phases.iter().zip(0..);
        let values = phases.flat_map(|(cells, phase)| {
            cells.iter().map(move |&cell| along(axis, cell) * period - speed * phase)
        });
        let (least, most) = values.minmax().into_option().expect("an object has cells");
        [least.div_euclid(period), -(-most).div_euclid(period)]
    })
}
