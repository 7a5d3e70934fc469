//! Runs a soup on the bitmap until it has settled, or cannot go on.

use std::sync::Arc;

use super::{
    clusters::{LONGEST_PERIOD, Shapes},
    history::{PassHistory, toggle_all},
    rewinding::Rewinding,
    ships::FreeShips,
};
use crate::{
    analysis::objects::Orbit,
    base::{Area, Dynamics},
    kernel::{
        ActiveBitmap, Bitmap, EightLanes, Job, PASS, PatchKernel, PatchRows, Segment, Vector,
    },
    soup::CellWord,
};

/// The generations between two looks for ships, at the population and for a longer period. They fall where the general
/// search samples.
pub(super) const LOOK_EVERY: i64 = 24;

/// Nearly all of Life's ash repeats in so many generations.
pub(super) const COMMON_LAP: i64 = 5 * LOOK_EVERY;

/// A soup is given up past this age, or when so many patches have been stepped.
const MOST_GENERATIONS: i64 = 40_000;
const MOST_WORK: usize = 1 << 20;

pub(super) enum RunEnd {
    /// In this generation.
    Settled(i64),
    AtTheEdge,
    GivenUp,
}

/// It is kept from soup to soup, for its memory and for the shapes that it knows.
pub(super) struct BitmapRun {
    pub kernel: PatchKernel,
    pub max_population: u64,
    pub cells: ActiveBitmap,
    pub history: PassHistory,
    pub ships: FreeShips,
    pub shapes: Shapes,
    /// Once the soup has settled: those of the clusters on the bitmap, from the last generation on.
    pub orbits: Vec<Arc<Orbit>>,
    /// Both are empty until then.
    ash: Bitmap,
    envelope: Bitmap,
}

impl BitmapRun {
    pub fn new(kernel: PatchKernel, dynamics: Dynamics, max_population: u64) -> Self {
        let (cells, history, ships, orbits, ash, envelope) = Default::default();
        Self {
            kernel,
            max_population,
            cells,
            history,
            ships,
            shapes: Shapes::new(dynamics),
            orbits,
            ash,
            envelope,
        }
    }

    /// The soup is put in an area.
    pub fn of_a_soup(&mut self, soup: impl Iterator<Item = CellWord>, area: Area) -> RunEnd {
        self.clear();
        soup.for_each(|CellWord { at, bits }| {
            self.cells.bitmap.toggle_word(at.moved(area.min), bits)
        });
        self.cells.wake(area);
        self.kernel.cpu.run(self)
    }

    pub fn clear(&mut self) {
        for segment in &mut self.cells.used {
            self.cells.bitmap.clear(segment);
            self.ash.clear(segment);
            self.envelope.clear(segment);
        }
        self.cells.awake.by_ref().for_each(drop);
        self.history.clear();
        self.ships.clear();
        self.orbits.clear();
    }

    /// Until it has settled, or it is not to `go_on` with the next pass. Gives the generations after which the bitmap
    /// has repeated, or 0 if all is asleep.
    #[inline(always)]
    pub fn settle<W: EightLanes>(
        &mut self,
        token: W::Token,
        mut go_on: impl FnMut(&Self) -> bool,
    ) -> Result<i64, RunEnd> {
        let mut landmark = 0;
        loop {
            go_on(self).then_some(()).ok_or(RunEnd::GivenUp)?;
            self.history.pass(&self.kernel, &mut self.cells).ok_or(RunEnd::AtTheEdge)?;
            let now = self.history.now();
            self.ships.land::<W>(token, &mut self.cells, now).ok_or(RunEnd::GivenUp)?;
            if now % LOOK_EVERY == 0 {
                let changes = self.history.pass_from(now - PASS).ok_or(RunEnd::GivenUp)?;
                self.ships.lift::<W>(
                    token,
                    changes,
                    &mut self.cells,
                    &self.kernel,
                    &mut self.shapes,
                    now,
                );
            }
            let is_over = self.cells.awake.is_empty() && self.ships.have_left(&self.cells, now);
            if !is_over && now % LOOK_EVERY != 0 {
                continue;
            } else if !self.is_within_limits::<W>(token) {
                return Err(RunEnd::GivenUp);
            } else if is_over {
                return Ok(0);
            }
            for lap in [LOOK_EVERY, COMMON_LAP, now - landmark] {
                if self.may_have_repeated::<W>(token, lap) && self.has_repeated::<W>(token, lap) {
                    return Ok(lap);
                }
            }
            if now - landmark >= LONGEST_PERIOD.min(now / 2) {
                landmark = now;
            }
        }
    }

    #[inline(always)]
    fn is_within_limits<W: EightLanes>(&self, token: W::Token) -> bool {
        let ActiveBitmap { bitmap, used, .. } = &self.cells;
        let mut population: u64 =
            self.ships.flying().map(|ship| ship.body.orbit.phases[0].len() as u64).sum();
        if population + used.cells() > self.max_population {
            for segment in used.clone() {
                population += u64::from(bitmap.segment::<W>(token, segment).population());
            }
        }
        population <= self.max_population
            && self.history.now() <= MOST_GENERATIONS
            && self.history.work() <= MOST_WORK
    }

    /// Whether no ship has come or gone in a lap, and the last pass began as it did a lap before.
    #[inline(always)]
    fn may_have_repeated<W: EightLanes>(&self, token: W::Token, lap: i64) -> bool {
        let last = self.history.now() - PASS;
        match (self.history.pass_from(last), self.history.pass_from(last - lap)) {
            (Some(own @ [first, ..]), Some(earlier)) if own.len() == earlier.len() => {
                self.ships.last_event <= last - lap
                    && first.segment == earlier[0].segment
                    && (first.toggled.load::<W>(token) ^ earlier[0].toggled.load(token)).is_empty()
                    && own.iter().zip(earlier).all(|(own, earlier)| own.toggled == earlier.toggled)
            }
            _ => false,
        }
    }

    /// And every ship has left.
    #[inline(always)]
    fn has_repeated<W: EightLanes>(&mut self, token: W::Token, lap: i64) -> bool {
        let now = self.history.now();
        let Some(changes) =
            self.history.between(now - lap, now).filter(|_| self.ships.have_left(&self.cells, now))
        else {
            return false;
        };
        toggle_all::<W>(token, &mut self.ash, changes);
        let mut is_back = true;
        for change in changes {
            is_back &= self.ash.segment::<W>(token, change.segment).is_empty();
        }
        changes.iter().for_each(|change| self.ash.clear(change.segment));
        is_back
    }

    /// Takes the orbits of the ash, and gives the generation at which the soup became that.
    #[inline(always)]
    fn look_back<W: EightLanes>(&mut self, token: W::Token, lap: i64) -> Option<i64> {
        self.copy_the_ash::<W>(token, lap)?;
        let Self { kernel, cells, history, ships, shapes, ash, envelope, orbits, .. } = self;
        shapes.take_clusters::<W>(token, ash, envelope, cells.used.clone(), orbits)?;
        Rewinding { kernel, history, ships, soup: &mut cells.bitmap, ash, lap }
            .settling_time::<W>(token)
    }

    /// And all its phases into the envelope.
    #[inline(always)]
    fn copy_the_ash<W: EightLanes>(&mut self, token: W::Token, lap: i64) -> Option<()> {
        let Self { kernel, cells, history, ash, envelope, .. } = self;
        for segment in cells.used.clone() {
            let patch = cells.bitmap.patch_of::<W>(token, segment);
            if !patch.is_empty() {
                ash.toggle_segment(segment, patch.within(&Segment::CELLS));
                add_phases(token, kernel, patch, segment, envelope);
            }
        }
        for passes in 1..=lap / PASS {
            let changes = history.pass_from(history.now() - passes * PASS)?;
            toggle_all::<W>(token, ash, changes);
            for change in changes {
                add_phases(
                    token,
                    kernel,
                    ash.patch_of::<W>(token, change.segment),
                    change.segment,
                    envelope,
                );
            }
        }
        Some(())
    }
}

/// Those of a segment, in the pass that starts from its patch.
#[inline(always)]
fn add_phases<W: EightLanes>(
    token: W::Token,
    kernel: &PatchKernel,
    patch: PatchRows<W>,
    segment: Segment,
    envelope: &mut Bitmap,
) {
    let [first, second, third, _] = &kernel.phases(&patch.stored());
    let all = (patch | first.load(token) | second.load(token) | third.load(token))
        .within(&Segment::CELLS);
    envelope.toggle_segment(segment, all.without(envelope.segment(token, segment)));
}

impl Job for &mut BitmapRun {
    type Output = RunEnd;

    #[inline(always)]
    fn run<V: Vector, W: EightLanes<Token = V::Token>>(self, token: V::Token) -> RunEnd {
        match self.settle::<W>(token, |_| true) {
            Ok(lap) => self.look_back::<W>(token, lap).map_or(RunEnd::GivenUp, RunEnd::Settled),
            Err(end) => end,
        }
    }
}
