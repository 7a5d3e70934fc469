//! The objects of a regular pattern, found once for each distinct place.
//!
//! A tile that stands in many places with the same neighbours is separated once, with a margin, and
//! *claims* the objects that begin in it. Up the tree, the ships of one track join into streams. Whatever
//! is not claimed is left to be listed: the gun, and the two ends of its stream.

use dashu_int::ops::BitTest;
use itertools::Itertools;

use super::{
    entry::{ActiveCells, Entry},
    listing::{Fragment, afford_to_list},
    stream::{Stream, condensed},
    tile_tree::{ByNode, MIDDLE, NineTiles, TILE_LEVEL, TILE_SIDE, TileTree, quarter_corner},
};
use crate::{
    analysis::objects::{Effort, Instance, Separation, Separator, connected},
    base::{Area, BoundingBox, Budget, Point, Position, Stop, UBig},
    quadtree::{Block, Branch, CellSet, EMPTY, LEAF_LEVEL, NodeId, Quadtree, Room},
};

/// A pattern is regular if it has so many times more tiles than distinct ones, and a tile is repeated if
/// it has so many places.
const MANY: u64 = 8;

/// With fewer cells for each node, it is quicker to list them.
const CELLS_PER_NODE: usize = 16;

/// Around a tile: what is separated, and what a claimed object must lie in.
const MARGIN: i64 = 96;
const TRUSTED: i64 = 48;
const TILE: Area =
    Area { min: Position { x: 0, y: 0 }, max: Position { x: TILE_SIDE - 1, y: TILE_SIDE - 1 } };

const STEPS_PER_TILE: u64 = 1 << 12;
const BYTES_PER_NODE: u64 = 400;

/// Past these, ships are not followed further up the tree: those that are alone on their track in a node,
/// and any in all the nodes of a level.
const MOST_LONE_SHIPS: usize = 256;
const MOST_STREAMS: usize = 1 << 19;

/// After so many streams in all the nodes so far, only a few go on from each.
const MOST_JOINED: usize = 1 << 21;
const FEW_STREAMS: usize = 16;

/// More cells that no tile claims are taken as one thing.
const MOST_UNCLAIMED: u64 = 1 << 26;

/// Entries that stand wherever their node does.
pub(crate) struct RepeatedEntries {
    tree: TileTree,
    own: ByNode<Vec<Entry>>,
}

pub(super) struct Claimed {
    pub repeated: Option<RepeatedEntries>,
    /// The streams that came up to the root, and any cells that are too many to list.
    pub entries: Vec<Entry>,
    pub unclaimed: Vec<Fragment>,
    pub is_sure: bool,
}

#[derive(Default)]
struct TileClaims {
    entries: Vec<Entry>,
    /// Some lie in the neighbours.
    cells: Vec<Position>,
    is_unsure: bool,
}

/// `None` if the pattern is not regular.
pub(super) fn claim(
    cells: &CellSet,
    separator: &mut Separator,
    budget: &Budget,
) -> Result<Option<Claimed>, Stop> {
    let Some(bounds) = cells.bounding_box() else { return Ok(None) };
    let level = bounds.longer_side().bit_len().max(TILE_LEVEL + 1);
    // Equal squares must be one node, whichever engine made the tree.
    let tree = cells.tree_at(&bounds.min, level, Room::of_bytes(budget.memory), budget.memory / 2);
    let tree = tree.or(Err(Stop::OutOfMemory))?;
    let height = TILE_LEVEL - LEAF_LEVEL;
    let is_small = || cells.population() < (CELLS_PER_NODE * tree.node_count()).into();
    if tree.occupied(height) < (MANY * tree.levels[height - 1].len() as u64).into() || is_small() {
        return Ok(None);
    }
    let by_neighbourhood = |tiles: &TileTree| {
        tiles.by_neighbourhood(budget.memory / BYTES_PER_NODE).ok_or(Stop::OutOfMemory)
    };
    let (tiles, windows) = by_neighbourhood(&TileTree {
        origin: bounds.min,
        levels: tree.levels[height..].to_vec(),
        root: tree.root,
    })?;
    let places = tiles.places_of(windows.len());
    let is_repeated = |window: usize| window > 0 && places[window] >= MANY;
    let mut claims: Vec<_> = Effort::within(budget, |limits| {
        let claims = |(window, around): (usize, &NineTiles)| match is_repeated(window) {
            true => claims_of(&cells_around(&tree, around), separator, limits),
            false => Some(TileClaims::default()),
        };
        windows.iter().enumerate().map(claims).collect()
    })?;

    // What is left of a tile depends on the claims of its neighbours.
    let (wider, neighbours) = by_neighbourhood(&tiles)?;
    for around in &neighbours {
        budget.check()?;
        if claimed_in(around, &claims).windows(2).any(|pair| pair[0] == pair[1]) {
            around.iter().for_each(|&window| claims[window as usize] = TileClaims::default());
        }
    }
    let (mut left, mut left_cells) = (Vec::new(), 0);
    for around in &neighbours {
        let (claimed, mut cells) = (claimed_in(around, &claims), Vec::new());
        list(&tree, TILE_LEVEL, windows[around[MIDDLE] as usize][MIDDLE], TILE.min, &mut cells);
        cells.retain(|cell| claimed.binary_search(cell).is_err());
        left_cells += cells.len();
        afford_to_list(&left_cells.into(), budget)?;
        left.push(cells);
    }
    let bulk =
        take_the_bulk(&wider, &mut left, |tile| is_repeated(neighbours[tile][MIDDLE] as usize));
    let unclaimed = fragments(wider, &left, budget)?;

    let is_sure = !claims.iter().any(|claims| claims.is_unsure);
    let (own, streams) =
        join_streams(&tiles, claims.into_iter().map(|claims| claims.entries), budget)?;
    let entries = streams
        .into_iter()
        .map(|stream| Entry::Periodic(stream).moved(&tiles.origin))
        .chain(bulk)
        .collect();
    let repeated = own
        .iter()
        .flatten()
        .any(|own| !own.is_empty())
        .then_some(RepeatedEntries { tree: tiles, own });
    Ok(Some(Claimed { repeated, entries, unclaimed, is_sure }))
}

fn list(tree: &Quadtree, level: usize, node: NodeId, corner: Position, cells: &mut Vec<Position>) {
    if level == LEAF_LEVEL {
        cells.extend(Block { corner, bits: tree.leaves[node as usize] }.cells());
    } else if node != EMPTY {
        for (child, quarter) in tree.children(level, node).into_iter().zip(0..) {
            let by = Position { x: quarter % 2, y: quarter / 2 }.times(1 << (level - 1));
            list(tree, level - 1, child, corner.moved(by), cells);
        }
    }
}

fn corner_of(neighbour: usize) -> Position {
    Position { x: neighbour as i64 % 3 - 1, y: neighbour as i64 / 3 - 1 }.times(TILE_SIDE)
}

/// Without the islands that the margin may have cut.
fn cells_around(tree: &Quadtree, around: &NineTiles) -> Vec<Position> {
    let mut cells = Vec::new();
    (0..9).for_each(|at| list(tree, TILE_LEVEL, around[at], corner_of(at), &mut cells));
    cells.retain(|&cell| TILE.widened(MARGIN).contains(cell));
    cells.sort_unstable();
    let is_whole =
        |island: &Vec<Position>| island.iter().all(|&cell| TILE.widened(MARGIN - 1).contains(cell));
    connected(&cells, 1).into_iter().filter(is_whole).flatten().sorted_unstable().collect()
}

fn claims_of(
    cells: &[Position],
    separator: &mut Separator,
    limits: &mut Effort,
) -> Option<TileClaims> {
    let Separation { objects, active, unsure } =
        separator.separate(cells, STEPS_PER_TILE, limits)?;
    let trusted = TILE.widened(TRUSTED);
    let mut doubts = active.iter().filter_map(|cells| Area::around(cells)).chain(unsure);
    let mut claims = TileClaims {
        is_unsure: doubts.any(|area| area.distance(trusted) <= 0),
        ..TileClaims::default()
    };
    let base = Point::default();
    let periodic =
        |object: Instance| (object.cells().collect(), Entry::Periodic(Stream::of(object, &base)));
    let active = active.iter().map(|cells| (cells.clone(), Entry::active(cells, &base)));
    for (cells, entry) in objects.into_iter().map(periodic).chain(active) {
        if TILE.contains(cells[0]) && cells.iter().all(|&cell| trusted.contains(cell)) {
            claims.cells.extend(cells);
            claims.entries.push(entry);
        }
    }
    Some(claims)
}

/// The cells of the middle tile, once for each claim on them.
fn claimed_in(around: &NineTiles, claims: &[TileClaims]) -> Vec<Position> {
    let of_neighbour = |at: usize| {
        claims[around[at] as usize].cells.iter().map(move |cell| cell.moved(corner_of(at)))
    };
    (0..9).flat_map(of_neighbour).filter(|&cell| TILE.contains(cell)).sorted_unstable().collect()
}

/// What is left of the repeated tiles, if that is too much to list, as in a wick.
fn take_the_bulk(
    tiles: &TileTree,
    left: &mut [Vec<Position>],
    is_repeated: impl Fn(usize) -> bool,
) -> Option<Entry> {
    let of_tile = |tile: usize| if is_repeated(tile) { left[tile].as_slice() } else { &[] };
    let population = tiles.sum((0..left.len()).map(|tile| of_tile(tile).len().into()).collect());
    if population <= MOST_UNCLAIMED.into() {
        return None;
    }
    let bounds = tiles.whole(&hulls_of(tiles, left.len(), of_tile))?;
    (0..left.len()).filter(|&tile| is_repeated(tile)).for_each(|tile| left[tile].clear());
    Some(Entry::Active(ActiveCells { bounds, population, cells: None }))
}

fn hulls_of<'a>(
    tiles: &TileTree,
    count: usize,
    cells: impl Fn(usize) -> &'a [Position],
) -> ByNode<Option<BoundingBox>> {
    let own = |height, node| (height == 0).then(|| Area::around(cells(node))).flatten();
    tiles.hulls(count, |height, node| Some(own(height, node)?.placed_at(&Point::default())))
}

fn fragments(
    tiles: TileTree,
    left: &[Vec<Position>],
    budget: &Budget,
) -> Result<Vec<Fragment>, Stop> {
    afford_to_list(&tiles.sum(left.iter().map(|cells| UBig::from(cells.len())).collect()), budget)?;
    let hulls = hulls_of(&tiles, left.len(), |tile| &left[tile]);
    let tiles = tiles.walk(hulls, None).filter(|at| at.height == 0);
    Ok(tiles.map(|at| Fragment { origin: at.corner, cells: left[at.node].clone() }).collect())
}

/// The entries that stay with each node, and the streams of the root.
fn join_streams(
    tiles: &TileTree,
    of_tiles: impl Iterator<Item = Vec<Entry>>,
    budget: &Budget,
) -> Result<(ByNode<Vec<Entry>>, Vec<Stream>), Stop> {
    let part = |mut entries: Vec<Entry>| {
        let ships = Vec::from_iter(
            entries.extract_if(.., |entry| entry.moves()).filter_map(|at| at.stream().cloned()),
        );
        (entries, ships)
    };
    let (at_rest, mut passed): (Vec<_>, Vec<_>) = of_tiles.map(part).unzip();
    let (mut own, mut joined) = (vec![at_rest], 0);
    for (level, height) in tiles.levels.iter().zip(1..) {
        let (mut kept, mut passing) = (Vec::new(), Vec::new());
        let most = if joined > MOST_JOINED {
            FEW_STREAMS
        } else {
            MOST_LONE_SHIPS.max(MOST_STREAMS / level.len())
        };
        for branch in level {
            budget.check()?;
            let ships = condensed((0..4).flat_map(|quarter| {
                let corner = quarter_corner(height, quarter);
                let moved =
                    move |at: &Stream| Stream { origin: at.origin.moved(&corner), ..at.clone() };
                passed[branch[quarter] as usize].iter().map(moved)
            }));
            joined += ships.len();
            let (stay, go_on) = thin_out(ships, most);
            kept.push(stay.into_iter().map(Entry::Periodic).collect());
            passing.push(go_on);
        }
        own.push(kept);
        passed = passing;
    }
    Ok((own, passed.swap_remove(tiles.root as usize)))
}

/// The ships that stay with their node, and those that go on up.
fn thin_out(ships: Vec<Stream>, most: usize) -> (Vec<Stream>, Vec<Stream>) {
    let is_lone = |track: &&[Stream]| track.len() == 1 && track[0].ages.count.is_one();
    let (lone, others): (Vec<_>, Vec<_>) =
        ships.chunk_by(Stream::shares_a_track).partition(is_lone);
    if ships.len() - lone.len() > most {
        (ships, Vec::new())
    } else if lone.len() > MOST_LONE_SHIPS.min(most) {
        (lone.concat(), others.concat())
    } else {
        (Vec::new(), ships)
    }
}

impl RepeatedEntries {
    fn hulls(&self, is_wanted: impl Fn(&Entry) -> bool) -> ByNode<Option<BoundingBox>> {
        self.tree.hulls(self.own[0].len(), |height, node| {
            let wanted = self.own[height][node].iter().filter(|entry| is_wanted(entry));
            wanted.map(Entry::bounding_box).reduce(BoundingBox::joined)
        })
    }

    pub fn bounding_box(&self, is_wanted: impl Fn(&Entry) -> bool) -> Option<BoundingBox> {
        self.tree.whole(&self.hulls(is_wanted))
    }

    pub fn count(&self) -> u64 {
        let of_nodes = |height: usize| self.own[height].iter().map(|own| own.len() as u64);
        let above = |below: Vec<u64>, (level, height): (&Vec<Branch>, usize)| {
            let sum = |(branch, own): (&Branch, u64)| {
                branch.iter().fold(own, |sum, &at| sum.saturating_add(below[at as usize]))
            };
            level.iter().zip(of_nodes(height)).map(sum).collect()
        };
        self.tree.levels.iter().zip(1..).fold(of_nodes(0).collect(), above)[self.tree.root as usize]
    }

    pub fn any(&self, is_wanted: impl Fn(&Entry) -> bool) -> bool {
        self.own.iter().flatten().flatten().any(is_wanted)
    }

    /// Every wanted entry that touches a box, and a few that are only near it.
    pub fn list(
        mut self,
        is_wanted: &dyn Fn(&Entry) -> bool,
        within: Option<BoundingBox>,
    ) -> impl Iterator<Item = Entry> + use<> {
        self.own.iter_mut().flatten().for_each(|own| own.retain(is_wanted));
        let (hulls, Self { tree, own }) = (self.hulls(|_| true), self);
        tree.walk(hulls, within).flat_map(move |at| {
            Vec::from_iter(own[at.height][at.node].iter().map(|entry| entry.moved(&at.corner)))
        })
    }
}
