//! HashLife that remembers, with the future of each square, the box of all that lived in it meanwhile.
//!
//! It gives the envelope of a regular pattern that has no law, such as a breeder.

use std::array;

use rustc_hash::FxHashMap;

use super::extremes::{Extremes, widen};
use crate::{
    base::{BoundingBox, Budget, Footprint, IBig, Point, Position, Stop, UBig},
    kernel::{Kernel, Window},
    pattern::Pattern,
    quadtree::{
        Block, Branch, CellSet, Distinct, EMPTY, LEAF_LEVEL, NodeId, Quadtree, grid_of, square_at,
    },
    universe::Universe,
};

/// A square of this level is stepped by the kernel.
const WINDOW_LEVEL: usize = 6;

/// With the nodes that it adds, and the slack of the tables.
const BYTES_PER_FUTURE: u64 = 600;
const FUTURES_PER_CHECK: usize = 256;

/// The middle of a node after 2^`step` generations.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Asked {
    level: usize,
    node: NodeId,
    step: usize,
}

struct Future {
    middle: NodeId,
    /// From the node's corner. It holds all that lived in the middle, and nothing that did not live.
    envelope: Option<Extremes>,
}

pub(super) struct EnvelopeLeaps {
    pub generation: UBig,
    /// Of the generations that it has leapt over.
    pub envelope: Option<Extremes>,
    origin: Point,
    level: usize,
    root: NodeId,
    /// The leaps double, so that each is about as much work as all before it.
    longest_step: usize,
    kernel: Kernel,
    leaves: Distinct<u64>,
    /// By height above the leaves' parents.
    branches: Vec<Distinct<Branch>>,
    futures: FxHashMap<Asked, Future>,
}

/// Takes a universe on the plane to a generation by leaps alone, and gives the box of the generations after its own.
pub(crate) fn envelope_by_leaps(
    universe: &mut Universe,
    generation: &UBig,
) -> Result<Option<BoundingBox>, Stop> {
    assert!(!universe.dynamics().alternates(), "what is remembered holds on one background only");
    let mut leaps = EnvelopeLeaps::new(&universe.bare_snapshot(), universe.kernel());
    leaps.reach(generation, &Budget::of(&universe.limits))?;
    universe.rewind(&leaps.pattern());
    Ok(leaps.envelope.map(Extremes::into_box))
}

impl EnvelopeLeaps {
    pub fn new(pattern: &Pattern, kernel: Kernel) -> Self {
        let (generation, origin, tree) =
            (pattern.generation.clone(), pattern.cells.origin().clone(), pattern.cells.tree());
        let (envelope, root, longest_step, branches, futures) = Default::default();
        let (level, leaves) = (tree.level(), Distinct::new());
        let mut new = Self {
            generation,
            envelope,
            origin,
            level,
            root,
            longest_step,
            kernel,
            leaves,
            branches,
            futures,
        };
        let mut ids = Vec::from_iter(tree.leaves.iter().map(|&leaf| new.leaves.id_of(leaf)));
        for (branches, level) in tree.levels.iter().zip(LEAF_LEVEL + 1..) {
            ids = branches
                .iter()
                .map(|branch| new.node(level, branch.map(|at| ids[at as usize])))
                .collect();
        }
        Self { root: ids[tree.root as usize], ..new }
    }

    pub fn pattern(&self) -> Pattern {
        let (mut nodes, mut levels) = (vec![EMPTY, self.root], Vec::new());
        for level in (LEAF_LEVEL + 1..=self.level).rev() {
            let mut below = Distinct::new();
            levels.push(
                nodes
                    .iter()
                    .map(|&node| self.children(level, node).map(|at| below.id_of(at)))
                    .collect(),
            );
            nodes = below.into_nodes();
        }
        let leaves = nodes.iter().map(|&leaf| self.leaves.nodes()[leaf as usize]);
        let tree = Quadtree::pruned(levels, leaves);
        Pattern {
            generation: self.generation.clone(),
            ..Pattern::of(CellSet::new(self.origin.clone(), tree))
        }
    }

    /// A pause loses no work.
    pub fn reach(&mut self, generation: &UBig, budget: &Budget) -> Result<(), Stop> {
        while self.generation < *generation {
            let left = generation - &self.generation;
            let step = left.trailing_zeros().unwrap_or(0).min(self.longest_step);
            self.make_room(step);
            let asked = Asked { level: self.level, node: self.root, step };
            self.work_out(asked, budget)?;
            if let Some(Future { middle, envelope }) = self.futures.get(&asked) {
                let placed =
                    |at: &Extremes| at.plus(&Extremes::of_cell(self.origin.clone()), &IBig::ONE);
                widen(&mut self.envelope, envelope.as_ref().map(placed));
                self.root = *middle;
            }
            let quarter = UBig::ONE << (self.level - 2);
            (self.origin, self.level) =
                (self.origin.plus(quarter.clone(), quarter), self.level - 1);
            (self.generation, self.longest_step) =
                (&self.generation + (UBig::ONE << step), self.longest_step.max(step + 1));
        }
        Ok(())
    }

    /// Makes the root so large that the cells stay in its middle.
    fn make_room(&mut self, step: usize) {
        let is_in_the_middle = |own: &mut Self, level: usize, node: NodeId| {
            let middle = own.middle(level, node);
            (own.around(level - 1, middle) == node).then_some(middle)
        };
        while self.level < WINDOW_LEVEL.max(step + 3)
            || is_in_the_middle(self, self.level, self.root)
                .and_then(|at| is_in_the_middle(self, self.level - 1, at))
                .is_none()
        {
            if self.level == LEAF_LEVEL {
                self.root = self.node(LEAF_LEVEL + 1, [self.root, EMPTY, EMPTY, EMPTY]);
            } else {
                let half = -(IBig::ONE << (self.level - 1));
                (self.origin, self.root) =
                    (self.origin.plus(half.clone(), half), self.around(self.level, self.root));
            }
            self.level += 1;
        }
    }

    fn node(&mut self, level: usize, children: Branch) -> NodeId {
        self.branches.resize_with(self.branches.len().max(level - LEAF_LEVEL), Distinct::new);
        self.branches[level - LEAF_LEVEL - 1].id_of(children)
    }

    fn children(&self, level: usize, node: NodeId) -> Branch {
        self.branches
            .get(level - LEAF_LEVEL - 1)
            .map_or([EMPTY; 4], |branches| branches.nodes()[node as usize])
    }

    fn grandchildren(&self, level: usize, node: NodeId) -> [[NodeId; 4]; 4] {
        grid_of(self.children(level, node).map(|child| self.children(level - 1, child)))
    }

    fn middle(&mut self, level: usize, node: NodeId) -> NodeId {
        self.node(level - 1, square_at(&self.grandchildren(level, node), 1, 1))
    }

    /// The node of the next level that has this one as its middle, and nothing else.
    fn around(&mut self, level: usize, node: NodeId) -> NodeId {
        let children = self.children(level, node);
        let quarter =
            |at: usize| array::from_fn(|place| if place == 3 - at { children[at] } else { EMPTY });
        let quarters = array::from_fn(|at| self.node(level, quarter(at)));
        self.node(level + 1, quarters)
    }

    /// With a stack of its own, since a tree may be thousands of levels high.
    fn work_out(&mut self, asked: Asked, budget: &Budget) -> Result<(), Stop> {
        let mut stack = vec![asked];
        while let Some(&asked) = stack.last() {
            if asked.node == EMPTY || self.futures.contains_key(&asked) {
                stack.pop();
                continue;
            }
            let future = if asked.level == WINDOW_LEVEL {
                Some(self.step_a_window(asked))
            } else {
                self.join(asked, &mut stack)
            };
            self.futures.extend(future.map(|future| (asked, future)));
            if stack.last() == Some(&asked) && self.futures.len().is_multiple_of(FUTURES_PER_CHECK)
            {
                budget.check()?;
                if self.futures.len() as u64 * BYTES_PER_FUTURE > budget.memory {
                    return Err(Stop::OutOfMemory);
                }
            }
        }
        Ok(())
    }

    /// `None` if it has put on the stack the futures that it needs first.
    fn join(
        &mut self,
        Asked { level, node, step }: Asked,
        stack: &mut Vec<Asked>,
    ) -> Option<Future> {
        let (grid, height, is_whole) =
            (self.grandchildren(level, node), stack.len(), step == level - 2);
        let mut used = Vec::with_capacity(13);
        // The place is in eighths of the node.
        let mut future_of =
            |own: &Self, node: NodeId, place: [usize; 2], stack: &mut Vec<Asked>| {
                let asked = Asked { level: level - 1, node, step: step.min(level - 3) };
                let known = own.futures.get(&asked);
                stack.extend((known.is_none() && node != EMPTY).then_some(asked));
                used.extend(known.map(|_| (asked, place)));
                known.map_or(EMPTY, |future| future.middle)
            };
        let halfway: [[NodeId; 3]; 3] = array::from_fn(|y| {
            array::from_fn(|x| match self.node(level - 1, square_at(&grid, x, y)) {
                part if is_whole => future_of(self, part, [2 * x, 2 * y], stack),
                part => self.middle(level - 1, part),
            })
        });
        if stack.len() > height {
            return None;
        }
        let quarters = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[x, y]| {
            let part = self.node(level - 1, square_at(&halfway, x, y));
            future_of(self, part, [2 * x + 1, 2 * y + 1], stack)
        });
        if stack.len() > height {
            return None;
        }
        let eighth = IBig::ONE << (level - 3);
        let placed = |(asked, [x, y]): (Asked, [usize; 2])| {
            Some(
                self.futures[&asked]
                    .envelope
                    .as_ref()?
                    .plus(&Extremes::of_cell(Point::new(x, y)), &eighth),
            )
        };
        let envelope = used.into_iter().filter_map(placed).reduce(Extremes::joined);
        Some(Future { middle: self.node(level - 1, quarters), envelope })
    }

    fn step_a_window(&mut self, Asked { node, step, .. }: Asked) -> Future {
        let (grid, mut window) = (self.grandchildren(WINDOW_LEVEL, node), Window::EMPTY);
        for (y, band) in window.0.chunks_mut(8).enumerate() {
            let leaf =
                |x: usize| self.children(LEAF_LEVEL + 1, grid[y / 2][x / 2])[y % 2 * 2 + x % 2];
            band.copy_from_slice(&Block::transpose(array::from_fn(|x| {
                self.leaves.nodes()[leaf(x) as usize]
            })));
        }
        let mut lived = [0; 32];
        for _ in 0..1 << step {
            self.kernel.step(&mut window, 1, None);
            lived
                .iter_mut()
                .zip(&window.0[16..])
                .for_each(|(all, row)| *all |= row >> 16 & 0xFFFF_FFFF);
        }
        let leaves: [[NodeId; 4]; 4] = array::from_fn(|y| {
            let blocks = Block::transpose(array::from_fn(|row| window.0[16 + 8 * y + row]));
            array::from_fn(|x| self.leaves.id_of(blocks[2 + x]))
        });
        let quarters = [[0, 0], [2, 0], [0, 2], [2, 2]]
            .map(|[x, y]| self.node(LEAF_LEVEL + 1, square_at(&leaves, x, y)));
        let Footprint { columns, rows, .. } = Footprint::of_rows(Position::default(), &lived);
        let line =
            |lines: u64| [-IBig::from(16 + lines.trailing_zeros()), (16 + lines.ilog2()).into()];
        let envelope = (rows != 0).then(|| {
            let ([left, right], [up, down]) = (line(columns), line(rows));
            Extremes([left, up, right, down])
        });
        Future { middle: self.node(WINDOW_LEVEL - 1, quarters), envelope }
    }
}
