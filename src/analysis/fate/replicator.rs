//! Whether a replicator has got away from all else, so that a search would end only at its limits.
//!
//! Copies of a replicator lie along a line, and cancel each other as the ones in Pascal's triangle modulo 2 do. So any
//! stretch of the line, alone, becomes two of itself after some power of two of its period. No ash, ship or periodic
//! growth does that. Nothing that happens further back reaches the front through the copies, and a ship that flies
//! after it runs into the last of them. So a long stretch at the front, with a clear way ahead, goes on for good.
//!
//! That is no proof, as wreck after wreck might send a ship on. It gives no fate, and only ends the search.

use super::{answer::Cutoff, settled::Listing, timeline::Timeline};
use crate::{
    analysis::objects::{Body, OrbitBounds, connected, is_moved, listed},
    base::{Area, Point, Position},
    engine::EngineKind,
    pattern::Pattern,
    quadtree::{Block, CellSet},
    universe::Universe,
};

/// Cells that are so near are one piece. No line is cut at a smaller gap.
const GAP: i64 = 4;

/// How far the stretch reaches back from the front, at the least. A piece at the front has no more cells than this.
const LENGTH: i64 = 192;
const LARGEST_FRONT: usize = 128;

/// Whatever is so near to the line is in the way.
const MARGIN: i64 = 8;

/// A ship that is ahead may have this period. The piece at the front must double within so many generations.
const LONGEST_PERIOD: usize = 48;
const LONGEST_DOUBLING: u64 = 512;

/// A line may be too dense to cut, so some later generations are tried too.
const WAITS: [u64; 4] = [0, 37, 101, 211];

/// More are mostly chaos, and cost much to look at.
const MOST_CELLS: u32 = 6000;

pub(super) fn has_got_away(timeline: &mut Timeline) -> Result<bool, Cutoff> {
    let now = timeline.universe.bare_snapshot();
    if now.population() > MOST_CELLS.into() || now.dynamics().alternates() {
        return Ok(false);
    }
    let mut probe = timeline.branch(&now, &now.generation)?;
    for wait in WAITS {
        timeline.runner.reach(&mut probe, &(&now.generation + wait))?;
        let Some(listing) = Listing::of(probe.cells(), timeline)? else { break };
        let start = Position::of(&timeline.start.cells.origin().minus(&listing.origin));
        match ReplicatorLine::at_the_front(&listing.cells, start, timeline)? {
            FrontPiece::Near => break,
            FrontPiece::Of(line) if line.is_long_and_clear(timeline)? => return Ok(true),
            _ => {}
        }
    }
    Ok(false)
}

enum FrontPiece {
    /// It has not come far enough for a long line.
    Near,
    Other,
    Of(ReplicatorLine),
}

/// A piece that doubles, and all the others.
struct ReplicatorLine {
    front: Area,
    /// After so many generations, the front has two copies that are moved by so much. The first is further out.
    period: u64,
    copies: [Position; 2],
    /// From the nearest to the start up to the front.
    pieces: Vec<Vec<Position>>,
    /// The pieces further out, each of which repeats alone.
    beyond: Vec<Body>,
}

impl ReplicatorLine {
    /// The front is the piece furthest from the `start` that does not repeat alone.
    fn at_the_front(
        cells: &[Position],
        start: Position,
        timeline: &mut Timeline,
    ) -> Result<FrontPiece, Cutoff> {
        let reach = |piece: &Vec<Position>| {
            piece.iter().map(|&cell| Area::of(cell).distance(Area::of(start))).max()
        };
        let (mut pieces, mut beyond) = (connected(cells, GAP), Vec::new());
        pieces.sort_by_cached_key(reach);
        timeline.catalogue.set_dynamics(timeline.universe.dynamics());
        while let Some(piece) = pieces.last().filter(|piece| reach(piece) >= Some(LENGTH)) {
            if piece.len() > LARGEST_FRONT {
                return Ok(FrontPiece::Other);
            }
            let (bounds, catalogue) = (
                OrbitBounds { longest_period: LONGEST_PERIOD, is_compact: true },
                &mut *timeline.catalogue,
            );
            match timeline.runner.during(&timeline.universe, u64::MAX, |effort| {
                catalogue.orbit(piece, bounds, effort)
            })? {
                Ok(orbit) => beyond.push(Body { orbit, anchor: piece[0] }),
                Err(_) => {
                    let (Some(front), Some((period, mut copies))) =
                        (Area::around(piece), doubling(piece, timeline)?)
                    else {
                        return Ok(FrontPiece::Other);
                    };
                    copies.sort_by_key(|copy| -copy.dot(front.min.moved(start.negated())));
                    return Ok(FrontPiece::Of(Self { front, period, copies, pieces, beyond }));
                }
            }
            pieces.pop();
        }
        Ok(FrontPiece::Near)
    }

    fn is_long_and_clear(&self, timeline: &mut Timeline) -> Result<bool, Cutoff> {
        let [ahead, behind] = self.copies;
        let (along, stride) =
            (ahead.moved(behind.negated()), Area::of(ahead).distance(Area::of(behind)));
        // In cells, as a king moves.
        let offset = |cell: Position, axis: Position| {
            (cell.moved(self.front.min.negated()).dot(axis) * i128::from(stride) / axis.dot(axis))
                as i64
        };
        let across = Position { x: -along.y, y: along.x };
        let Area { min, max } = self.front;
        let sides = self.pieces.last().into_iter().flatten().map(|&cell| offset(cell, across));
        let (least, most) = sides
            .fold((i64::MAX, i64::MIN), |(least, most), side| (least.min(side), most.max(side)));
        let is_in_the_lane =
            |cell: Position| (least - MARGIN..=most + MARGIN).contains(&offset(cell, across));

        let keeps_away = |body: &Body| {
            let (by, period) = (body.orbit.displacement, i128::from(body.orbit.period()));
            let side = offset(body.anchor, across).signum();
            match body.cells(0).any(is_in_the_lane) {
                false => by.dot(across) * i128::from(side) >= 0,
                true if offset(body.anchor, along) < -LENGTH => true,
                true => {
                    by.is_parallel_to(along)
                        && body.cells(0).all(|cell| {
                            offset(cell, along)
                                > offset(min, along).max(offset(max, along)) + MARGIN
                        })
                        && by.dot(along) * i128::from(self.period) >= ahead.dot(along) * period
                }
            }
        };
        let is_in_the_stretch = |piece: &&Vec<Position>| {
            piece.iter().any(|&cell| is_in_the_lane(cell) && offset(cell, along) >= -LENGTH)
        };
        let mut stretch =
            Vec::from_iter(self.pieces.iter().filter(is_in_the_stretch).flatten().copied());
        stretch.sort_unstable();
        let goes_out = ahead.is_parallel_to(along) && ahead.dot(along) > 0;
        if !goes_out || !self.beyond.iter().all(keeps_away) {
            return Ok(false);
        }
        // Two copies of the stretch must have room.
        let longest =
            stretch.iter().map(|&cell| -offset(cell, along)).max().unwrap_or(0).max(LENGTH);
        let laps = ((longest + 2 * Area::of(min).distance(Area::of(max)) + MARGIN) as u64
            / stride as u64
            + 1)
        .next_power_of_two();
        let mut run = alone(&stretch, timeline);
        timeline.runner.reach(&mut run, &(laps * self.period).into())?;
        let copies = self.copies.map(|copy| copy.times(laps as i64));
        Ok(is_two_of(&stretch, copies, &listed(run.cells(), &Point::default())))
    }
}

fn alone(cells: &[Position], timeline: &Timeline) -> Universe {
    let cells = CellSet::from_blocks(&Point::default(), cells.iter().copied().map(Block::cell));
    timeline.scout(&Pattern::of(cells), Some(EngineKind::Tiles))
}

/// After how many generations a piece is two of itself, and how far each is moved.
fn doubling(
    piece: &[Position],
    timeline: &mut Timeline,
) -> Result<Option<(u64, [Position; 2])>, Cutoff> {
    let mut run = alone(piece, timeline);
    for time in 1..=LONGEST_DOUBLING {
        timeline.runner.reach(&mut run, &time.into())?;
        if run.population() == (2 * piece.len()).into() {
            let later = listed(run.cells(), &Point::default());
            let copies = [(0, 0), (later.len() - 1, piece.len() - 1)]
                .map(|(now, then)| later[now].moved(piece[then].negated()));
            if is_two_of(piece, copies, &later) {
                return Ok(Some((time, copies)));
            }
        }
    }
    Ok(None)
}

fn is_two_of(cells: &[Position], copies: [Position; 2], later: &[Position]) -> bool {
    let mut both =
        Vec::from_iter(copies.iter().flat_map(|&by| cells.iter().map(move |cell| cell.moved(by))));
    both.sort_unstable();
    is_moved(&both, later, Position::default())
}
