//! Advances a small pattern on the bitmap, in less time than an engine takes to start.

use std::array;

use super::{
    clusters::Shapes,
    run::{BitmapRun, COMMON_LAP},
};
use crate::{
    base::{Dynamics, Topology, UBig},
    kernel::{
        Bitmap, EightLanes, Job, PASS, Patch, PatchChange, PatchKernel, Segment, Vector, VectorPath,
    },
    pattern::Pattern,
    quadtree::{Block, CellSet},
};

/// That of a pattern that is tried.
const LONGEST_SIDE: i64 = 256;
const MOST_NODES: usize = 1000;

/// So that the places of ships fit a machine integer with ease.
const MOST_GENERATIONS: i64 = 1 << 40;

/// The engines take over after so many patches, generations or ships, which is within about a millisecond.
const MOST_WORK: usize = 1 << 14;
const MOST_STEPPED: i64 = 1 << 13;
const MOST_SHIPS: usize = 32;

/// With more generations to go, HashLife is the faster for a gun.
const FAR_FOR_A_GUN: i64 = 2000;

/// It is kept from pattern to pattern, for its memory and for the ships that it knows.
#[derive(Default)]
pub(crate) struct QuickStepper(Option<BitmapRun>);

impl QuickStepper {
    /// The pattern so many generations later, or as far on the way as this goes. `None` unless it is small, on the
    /// plane, and under a rule for patches.
    pub fn towards(
        &mut self,
        pattern: &Pattern,
        generations: &UBig,
        path: VectorPath,
    ) -> Option<Pattern> {
        let end = i64::try_from(generations).unwrap_or(i64::MAX).min(MOST_GENERATIONS);
        if pattern.topology != Topology::Plane || pattern.cells.tree().node_count() > MOST_NODES {
            return None;
        }
        let bounds = pattern.bounding_box()?;
        let side = |side: UBig| i64::try_from(side).ok().filter(|&side| side <= LONGEST_SIDE);
        let middle = Bitmap::middle_for(side(bounds.width())?, side(bounds.height())?);
        let origin = bounds.min.plus(-middle.x, -middle.y);

        let (kernel, dynamics) = (PatchKernel::new(&pattern.rule, path)?, pattern.dynamics());
        let run = self.cleared(kernel, dynamics);
        for block in pattern.cells.blocks_from(&origin) {
            for (row, y) in block.rows().into_iter().zip(0..) {
                run.cells.bitmap.toggle_word(block.corner.plus(0, y), row.into());
            }
            run.cells.wake(block.area());
        }
        let mut blocks = Vec::new();
        let age = kernel.cpu.run(Advancing { run, end, blocks: &mut blocks })?;

        let cells = CellSet::from_blocks(&origin, blocks.into_iter());
        Some(Pattern { cells, generation: &pattern.generation + age as u64, ..pattern.clone() })
    }

    /// Whether the last pattern that it has advanced is likely to be regular.
    #[cfg(feature = "python")]
    pub fn has_seen_a_gun(&self) -> bool {
        self.0.as_ref().is_some_and(looks_like_a_gun)
    }

    fn cleared(&mut self, kernel: PatchKernel, dynamics: Dynamics) -> &mut BitmapRun {
        let run = self.0.get_or_insert_with(|| BitmapRun::new(kernel, dynamics, u64::MAX));
        if *run.shapes.dynamics() != dynamics {
            run.shapes = Shapes::new(dynamics);
        }
        run.kernel = kernel;
        run.clear();
        run
    }
}

/// Whether it has grown in the last lap, and yet most of it has done the same as a lap before.
fn looks_like_a_gun(BitmapRun { history, ships, .. }: &BitmapRun) -> bool {
    let last = history.now() - PASS;
    if history.now() % COMMON_LAP != 0 || last < COMMON_LAP {
        return false;
    }
    let [now, before] =
        [last, last - COMMON_LAP].map(|time| history.pass_from(time).unwrap_or_default());
    let flying = |time| ships.all.iter().filter(|ship| ship.is_lifted_at(time)).count();
    let busy = before.iter().filter(|change| change.toggled != Patch::default());
    let recurs = |old: &&PatchChange| {
        now.iter().any(|new| (new.segment, &new.toggled) == (old.segment, &old.toggled))
    };
    now.len() + flying(last) > before.len() + flying(last - COMMON_LAP)
        && 3 * busy.clone().filter(recurs).count() > 2 * busy.count()
}

/// Gives the generation that it has come to, and adds its cells to the blocks.
struct Advancing<'a> {
    run: &'a mut BitmapRun,
    end: i64,
    blocks: &'a mut Vec<Block>,
}

impl Job for Advancing<'_> {
    type Output = Option<i64>;

    #[inline(always)]
    fn run<V: Vector, W: EightLanes<Token = V::Token>>(self, token: V::Token) -> Option<i64> {
        let (Self { run, end, blocks }, mut is_in_the_last_pass) = (self, false);
        let settled = run.settle::<W>(token, |run @ BitmapRun { history, ships, .. }| {
            is_in_the_last_pass = history.now() + PASS > end;
            !is_in_the_last_pass
                && history.now() < MOST_STEPPED
                && history.work() < MOST_WORK
                && ships.all.len() < MOST_SHIPS
                && !(end - history.now() > FAR_FOR_A_GUN && looks_like_a_gun(run))
        });
        if let Ok(lap @ 1..) = settled {
            for _ in 0..(end - run.history.now()) % lap / PASS {
                run.history.pass(&run.kernel, &mut run.cells)?;
            }
        }
        let age = if settled.is_ok() || is_in_the_last_pass { end } else { run.history.now() };

        run.cells.use_what_is_awake();
        for segment in run.cells.used.clone() {
            let mut patch = run.cells.bitmap.patch_of::<W>(token, segment);
            if patch.is_empty() {
                continue;
            } else if let phase @ 1.. = (age % PASS) as usize {
                patch = run.kernel.phases(&patch.stored())[phase - 1].load(token);
            }
            let own = patch.within(&Segment::CELLS).stored();
            for y in (0..32).step_by(8) {
                let rows = array::from_fn(|row| own.row(y + row as i64).into());
                blocks.extend(Block::cut_band(segment.corner().plus(0, y), &rows));
            }
        }
        blocks.extend(run.ships.flying().flat_map(|ship| ship.body.cells(age)).map(Block::cell));
        Some(age)
    }
}
