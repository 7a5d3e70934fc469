//! Parts what is left on the bitmap into clusters that never touch, and knows their orbits by sight.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{
    analysis::objects::{Catalogue, Effort, Orbit, OrbitBounds, TOUCH},
    base::{Area, Dynamics, Position},
    kernel::{Bitmap, EightLanes, Patch, PatchRows, Segments},
};

/// Past so many shapes it starts again, so that a search of any length takes the same memory.
const MOST_SHAPES: usize = 14_000;

/// Where the first cell of a cluster is put. Most of a cluster lies below that.
const SEED: Position = Position { x: 14, y: 10 };

/// The outermost ring of a patch stays out of a cluster, since widening joins the top to the bottom.
const SEEN: Patch = Patch::inside(1);

pub(super) const LONGEST_PERIOD: i64 = 1008;

pub(super) struct Shapes {
    catalogue: Catalogue,
    known: FxHashMap<Patch, Arc<Orbit>>,
}

impl Shapes {
    pub fn new(dynamics: Dynamics) -> Self {
        let mut catalogue = Catalogue::default();
        catalogue.set_dynamics(dynamics);
        Self { catalogue, known: FxHashMap::default() }
    }

    pub fn dynamics(&self) -> &Dynamics {
        self.catalogue.dynamics()
    }

    #[inline(always)]
    pub fn orbit_in(&mut self, patch: &Patch, longest_period: i64) -> Option<Arc<Orbit>> {
        self.known.get(patch).cloned().or_else(|| self.learn(patch, longest_period))
    }

    fn learn(&mut self, patch: &Patch, longest_period: i64) -> Option<Arc<Orbit>> {
        if self.known.len() == MOST_SHAPES {
            self.known.clear();
        }
        let orbit = self.orbit_of(&Vec::from_iter(patch.cells()), longest_period)?;
        // Few are heavy, and those are left to the catalogue, which weighs what it keeps.
        if orbit.weight() <= 256 {
            self.known.insert(*patch, orbit.clone());
        }
        Some(orbit)
    }

    fn orbit_of(&mut self, cells: &[Position], longest_period: i64) -> Option<Arc<Orbit>> {
        let bounds = OrbitBounds { longest_period: longest_period as usize, is_compact: false };
        self.catalogue.orbit(cells, bounds, &mut Effort::new(u64::MAX, &mut || true)).ok()
    }

    /// Adds the orbit of each cluster of the `envelope`, which has the cells of all phases, and ends up empty.
    #[inline(always)]
    pub fn take_clusters<W: EightLanes>(
        &mut self,
        token: W::Token,
        cells: &Bitmap,
        envelope: &mut Bitmap,
        used: Segments,
        orbits: &mut Vec<Arc<Orbit>>,
    ) -> Option<()> {
        let (mut large, mut seeds) = (Vec::new(), Vec::new());
        for segment in used {
            while let Some(first) = envelope.segment::<W>(token, segment).first_cell() {
                let mut seed = first.moved(segment.corner());
                let orbit = loop {
                    let corner = seed.moved(SEED.negated());
                    let part = take_around::<W>(token, envelope, corner);
                    let own = (cells.patch(token, corner) & part).stored();
                    // These may touch cells outside the patch.
                    let rim = part.without(const { &Patch::inside(1 + TOUCH) }.load(token));
                    if rim.is_empty() && large.is_empty() && seeds.is_empty() {
                        break self.orbit_in(&own, LONGEST_PERIOD);
                    }
                    list(&own, corner, &mut large);
                    list(&rim.stored(), corner, &mut seeds);
                    let Some(next) = seeds.pop() else {
                        large.sort_unstable();
                        break self.orbit_of(&std::mem::take(&mut large), LONGEST_PERIOD);
                    };
                    seed = next;
                };
                orbits.push(orbit?);
            }
        }
        Some(())
    }
}

fn list(patch: &Patch, corner: Position, cells: &mut Vec<Position>) {
    cells.extend(patch.cells().map(|cell| cell.moved(corner)));
}

/// Takes out what is connected to the [`SEED`] of a patch, within that patch.
#[inline(always)]
fn take_around<W: EightLanes>(
    token: W::Token,
    envelope: &mut Bitmap,
    corner: Position,
) -> PatchRows<W> {
    let all = envelope.patch::<W>(token, corner).within(&SEEN);
    let mut cluster = const { &Patch::filled(Area { min: SEED, max: SEED }) }.load::<W>(token);
    loop {
        let wider = cluster.widened_by_two() & all;
        if (wider ^ cluster).is_empty() {
            envelope.toggle_patch(corner, cluster);
            return cluster;
        }
        cluster = wider;
    }
}
