//! The upper levels of a quadtree, whose leaves are tiles of 128×128 cells.

use crate::{
    base::{BoundingBox, Point, UBig},
    quadtree::{Branch, Distinct, EMPTY, NodeId},
};

pub(super) const TILE_LEVEL: usize = 7;
pub(super) const TILE_SIDE: i64 = 1 << TILE_LEVEL;

/// A node and the eight around it, in reading order.
pub(super) type NineTiles = [NodeId; 9];
pub(super) const MIDDLE: usize = 4;

/// Something for each node, by its height above the tiles.
pub(super) type ByNode<T> = Vec<Vec<T>>;

/// Node 0 of each level is empty.
pub(super) struct TileTree {
    /// The root's top left corner.
    pub origin: Point,
    /// The children of `levels[0]` are tiles.
    pub levels: Vec<Vec<Branch>>,
    pub root: NodeId,
}

/// The top left corner of a quarter, within a node of this height.
pub(super) fn quarter_corner(height: usize, quarter: usize) -> Point {
    let along = |half: usize| UBig::from(half) << (TILE_LEVEL + height - 1);
    Point::new(along(quarter % 2), along(quarter / 2))
}

impl TileTree {
    /// The same tree with a tile for each distinct neighbourhood, and those. `None` past so many nodes.
    pub fn by_neighbourhood(&self, most_nodes: u64) -> Option<(Self, Vec<NineTiles>)> {
        let mut nodes = vec![[EMPTY; 9]; 2];
        nodes[1][MIDDLE] = self.root;
        let (mut levels, mut count) = (Vec::new(), 0);
        for level in self.levels.iter().rev() {
            let mut below = Distinct::new();
            let split = |around: &NineTiles| {
                let child = |x: usize, y: usize| {
                    level[around[y / 2 * 3 + x / 2] as usize][y % 2 * 2 + x % 2]
                };
                [0, 1, 2, 3].map(|quarter| {
                    let around: NineTiles = std::array::from_fn(|at| {
                        child(1 + quarter % 2 + at % 3, 1 + quarter / 2 + at / 3)
                    });
                    if around[MIDDLE] == EMPTY { EMPTY } else { below.id_of(around) }
                })
            };
            levels.push(nodes.iter().map(split).collect());
            nodes = below.into_nodes();
            count = Some(count + nodes.len() as u64).filter(|&count| count <= most_nodes)?;
        }
        levels.reverse();
        Some((Self { origin: self.origin.clone(), levels, root: 1 }, nodes))
    }

    /// In how many places each of so many tiles stands, as far as a `u64` can say.
    pub fn places_of(&self, tiles: usize) -> Vec<u64> {
        let mut above = vec![0; self.root as usize + 1];
        above[self.root as usize] = 1u64;
        for (height, level) in self.levels.iter().enumerate().rev() {
            let mut below =
                vec![0u64; height.checked_sub(1).map_or(tiles, |at| self.levels[at].len())];
            for (branch, places) in level.iter().zip(above) {
                branch
                    .iter()
                    .for_each(|&at| below[at as usize] = below[at as usize].saturating_add(places));
            }
            above = below;
        }
        above
    }

    /// The sum over every place where a tile stands.
    pub fn sum(&self, of_tiles: Vec<UBig>) -> UBig {
        let above = |sums: Vec<UBig>, level: &Vec<Branch>| {
            level.iter().map(|branch| branch.iter().map(|&at| &sums[at as usize]).sum()).collect()
        };
        self.levels.iter().fold(of_tiles, above).swap_remove(self.root as usize)
    }

    /// For each node, the box around its own and those of all below it, from its corner.
    pub fn hulls(
        &self,
        tiles: usize,
        own: impl Fn(usize, usize) -> Option<BoundingBox>,
    ) -> ByNode<Option<BoundingBox>> {
        let mut hulls = vec![Vec::from_iter((0..tiles).map(|tile| own(0, tile)))];
        for (level, height) in self.levels.iter().zip(1..) {
            let hull = |(node, branch): (usize, &Branch)| {
                let of_quarter = |quarter: usize| {
                    let hull = hulls[height - 1][branch[quarter] as usize].as_ref()?;
                    Some(hull.moved(&quarter_corner(height, quarter)))
                };
                (0..4).filter_map(of_quarter).chain(own(height, node)).reduce(BoundingBox::joined)
            };
            hulls.push(level.iter().enumerate().map(hull).collect());
        }
        hulls
    }

    /// Of those that [`TileTree::hulls`] gave, where it lies.
    pub fn whole(&self, hulls: &ByNode<Option<BoundingBox>>) -> Option<BoundingBox> {
        Some(hulls[self.levels.len()][self.root as usize].as_ref()?.moved(&self.origin))
    }

    /// Goes to each place of each node that has a hull, if that overlaps `within`.
    pub fn walk(
        self,
        hulls: ByNode<Option<BoundingBox>>,
        within: Option<BoundingBox>,
    ) -> impl Iterator<Item = PlacedNode> {
        let Self { origin, levels, root } = self;
        let mut stack =
            vec![PlacedNode { height: levels.len(), node: root as usize, corner: origin }];
        std::iter::from_fn(move || {
            let is_wanted = |at: &PlacedNode| {
                let hull = hulls[at.height][at.node].as_ref();
                hull.is_some_and(|hull| {
                    within.iter().all(|bounds| hull.moved(&at.corner).overlap(bounds).is_some())
                })
            };
            let next = std::iter::from_fn(|| stack.pop()).find(is_wanted)?;
            if let Some(height) = next.height.checked_sub(1) {
                stack.extend(levels[height][next.node].iter().enumerate().rev().map(
                    |(quarter, &node)| {
                        let corner = next.corner.moved(&quarter_corner(next.height, quarter));
                        PlacedNode { height, node: node as usize, corner }
                    },
                ));
            }
            Some(next)
        })
    }
}

pub(super) struct PlacedNode {
    pub height: usize,
    pub node: usize,
    pub corner: Point,
}
