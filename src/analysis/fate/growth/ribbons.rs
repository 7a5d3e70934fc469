//! The repeating strips between two knots that get longer in every lap, and the objects in them.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{
    diagram::{Diagram, KnotSet, members},
    lap::Lap,
};
use crate::{
    analysis::objects::{Effort, Instance, Separator, TOUCH},
    apgcode::Apgcode,
    base::{Dynamics, Position},
    quadtree::Block,
};

const STEPS_TO_AN_END: i64 = 4;

/// The objects of one stretch are told apart with so many cells of the ribbon on both sides.
const MARGIN: u64 = 256;
const MOST_SEPARATED: usize = 1 << 20;
const SEPARATION_STEPS: u64 = 1 << 20;
const MOST_CUTS: usize = 16;

/// All the strands between two knots.
pub(super) struct Ribbon {
    pub ends: [usize; 2],
    /// By each end: squares that hold a whole stretch, and nothing but the ribbon.
    pub squares: [Vec<Position>; 2],
    /// What a lap adds to its length, from the first end towards the second.
    step: Position,
    /// One step of it.
    stretch: Vec<Position>,
}

/// An object with the way that it goes.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Product {
    pub apgcode: Apgcode,
    pub displacement: Position,
    period: i64,
}

/// How many whole steps lie between the grid's corner and a cell.
fn steps_to(cell: Position, step: Position) -> i64 {
    cell.dot(step).div_euclid(step.dot(step)) as i64
}

impl Ribbon {
    /// `None` if one is too wide, or at a limit.
    pub fn all(lap: &Lap, diagram: &mut Diagram, effort: &mut Effort) -> Option<Vec<Self>> {
        let labels = diagram.trees.distinct_marks(diagram.labels);
        let knots = |label: &KnotSet| members(label & ((1 << diagram.knots.len()) - 1));
        let pairs = labels.iter().flat_map(|label| knots(label).tuple_combinations());
        let (pairs, mut ribbons) = (Vec::from_iter(pairs.sorted().dedup()), Vec::new());
        for (a, b) in pairs {
            let step = diagram.knots[b].moved(diagram.knots[a].negated());
            let mut ends = [last_cells(lap, diagram, a, b)?, last_cells(lap, diagram, b, a)?];
            effort.heed_limits(diagram.trees.node_count())?;
            // A strip that has one knot at both of its ends stays as long as it is.
            let at_the_corner = |cell: &Position| cell.moved(step.times(-steps_to(*cell, step)));
            let [first, second] =
                ends.each_ref().map(|end| end.iter().map(at_the_corner).sorted().dedup());
            let both = first.merge_join_by(second, Ord::cmp).filter_map(|cell| cell.both());
            let stretch = Vec::from_iter(both.map(|(cell, _)| cell));
            for end in &mut ends {
                end.retain(|cell| stretch.binary_search(&at_the_corner(cell)).is_ok());
            }
            let squares =
                ends.map(|end| end.iter().map(|&at| lap.square_of(at)).sorted().dedup().collect());
            if !stretch.is_empty() {
                ribbons.push(Self { ends: [a, b], squares, step, stretch });
            }
        }
        Some(ribbons)
    }

    /// Those of one stretch. `None` for a wick, which is not made of objects, and at a limit.
    pub fn objects(
        &self,
        dynamics: Dynamics,
        effort: &mut Effort,
    ) -> Option<BTreeMap<Product, i64>> {
        let mut separator = Separator::new(dynamics);
        let objects = self.objects_among_copies(&mut separator, effort).or_else(|| {
            // The parts of a large ship may be as far apart as two ships are.
            self.cuts().take(MOST_CUTS).find_map(|cut| {
                let found =
                    separator.separate(&self.stretch_from(cut), SEPARATION_STEPS, effort)?;
                found.active.is_empty().then_some(found.objects)
            })
        })?;
        let mut products = BTreeMap::new();
        for object in &objects {
            *products.entry(Product::of(object)).or_default() += 1;
        }
        Some(products)
    }

    fn objects_among_copies(
        &self,
        separator: &mut Separator,
        effort: &mut Effort,
    ) -> Option<Vec<Instance>> {
        let copies = MARGIN.div_ceil(self.step.x.abs().max(self.step.y.abs()) as u64) as i64;
        let copy = |at| self.stretch.iter().map(move |cell| cell.moved(self.step.times(at)));
        let mut cells = Vec::from_iter((-copies..=copies).flat_map(copy).take(MOST_SEPARATED));
        (cells.len() < MOST_SEPARATED).then(|| cells.sort_unstable())?;
        let mut found = separator.separate(&cells, SEPARATION_STEPS, effort)?;
        let is_in_the_middle = |cell: Position| steps_to(cell, self.step) == 0;
        found.objects.retain(|object| object.cells().take(1).all(is_in_the_middle));
        let population = found.objects.iter().flat_map(Instance::cells).count();
        let is_active = found.active.into_iter().flatten().any(is_in_the_middle);
        (population == self.stretch.len() && !is_active).then_some(found.objects)
    }

    /// The places along it that come after a gap, the widest gap first.
    fn cuts(&self) -> impl Iterator<Item = i128> {
        let (step, length) = (self.step, self.step.dot(self.step));
        let places = self.stretch.iter().map(|cell| cell.dot(step)).sorted_unstable();
        let gaps = places.circular_tuple_windows().map(|(a, b)| ((b - a).rem_euclid(length), b));
        let least = i128::from(TOUCH * (step.x.abs() + step.y.abs()));
        gaps.filter(|&(gap, _)| gap > least).sorted_unstable().rev().map(|(_, place)| place)
    }

    fn stretch_from(&self, cut: i128) -> Vec<Position> {
        let step_for = |cell: &Position| self.step.times((cell.dot(self.step) < cut).into());
        self.stretch.iter().map(|cell| cell.moved(step_for(cell))).sorted_unstable().collect()
    }

    /// How many of an object leave one end in a lap, if a stretch has so many. Those that come to it count
    /// as fewer than none.
    pub fn outflow(&self, end: Position, lap: &Lap, product: &Product, count: i64) -> [i64; 2] {
        let away = product.displacement.times(lap.length).moved(end.times(-product.period));
        let unit = self.step.dot(self.step) * i128::from(product.period);
        let first = (away.dot(self.step) * i128::from(count) / unit) as i64;
        [first, count - first]
    }
}

impl Product {
    fn of(Instance { of, .. }: &Instance) -> Self {
        let period = of.period() as i64;
        Self { apgcode: of.apgcode.clone(), displacement: of.displacement, period }
    }
}

/// The cells that move with both knots, and are one step from the end that moves with the `own` only.
fn last_cells(lap: &Lap, diagram: &mut Diagram, own: usize, other: usize) -> Option<Vec<Position>> {
    let Diagram { knots, trees, labels, .. } = diagram;
    let (step, both) = (knots[own].moved(knots[other].negated()), 1 << own | 1 << other);
    let beyond = trees.selected(*labels, |label| label & both == 1 << own);
    let near = trees.spread(beyond, lap.squares_in(step));
    let last =
        trees.combined([near, *labels], |near, label| near * u64::from(label & both == both));
    let is_last = |cell: &Position| {
        let label = |steps| trees.get(*labels, lap.square_of(cell.moved(step.times(steps))));
        // A strip that ends at a knot on the way loses the further knot just after the other one.
        let mut end = (2..STEPS_TO_AN_END).map(label).take_while(|&label| label != 0);
        label(1) & both == 1 << own && end.all(|label| label & 1 << own != 0)
    };
    let blocks = lap.blocks_in(lap.later.tree(), trees, last)?;
    Some(blocks.into_iter().flat_map(Block::cells).filter(is_last).collect())
}
