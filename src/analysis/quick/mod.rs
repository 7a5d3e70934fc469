//! The fates of ordinary small soups, several times as fast as the general search, which takes those that are left.
//!
//! A soup runs on a plain bitmap, and only where it differs from two generations before. Ships are lifted
//! off while nothing is near them. It has settled once the bitmap repeats and every ship has left it for
//! good, which is a proof. The passes are then undone to find when that began.

mod history;
mod inventory;
mod playback;
mod puffer;
mod rewinding;
mod ships;

use std::sync::Arc;

use itertools::Itertools;

use self::{
    history::{PassHistory, toggle_all},
    inventory::{LONGEST_PERIOD, Shapes},
    playback::PastRun,
    puffer::Puffer,
    rewinding::Rewinding,
    ships::FreeShips,
};
use super::{
    fate::{Fate, FateKind, ObjectCount},
    objects::{Effort, Orbit},
    period::lcm,
};
use crate::{
    base::{Area, Dynamics, Rule, Size},
    kernel::{
        ActiveBitmap, Bitmap, EightLanes, Job, PASS, PatchKernel, PatchRows, Segment, Vector,
        VectorPath,
    },
    soup::CellWord,
};

/// The generations between two looks for ships, at the population and for a longer period. They fall where the general
/// search samples.
const LOOK_EVERY: i64 = 24;

/// Nearly all of Life's ash repeats in so many generations.
const COMMON_LAP: i64 = 5 * LOOK_EVERY;

/// The general search may miss any other period up to this age.
const AGE_OF_RARE_LAPS: u64 = 100_000;

/// A soup is given up past this age, or when so many patches have been stepped.
const MOST_GENERATIONS: i64 = 40_000;
const MOST_WORK: usize = 1 << 20;

/// So much work may be in vain before soups are passed over.
const MOST_GAIN: i64 = 2 * MOST_WORK as i64;

/// A larger soup would mostly outgrow the bitmap.
const LONGEST_SIDE: u64 = 256;

pub(crate) struct QuickFate {
    /// It has only what a search keeps: no boxes, displacement or list of the ships.
    pub fate: Fate,
    /// With a limit on generations that is no lower, the general search is sure to find the same.
    pub sure_from: u64,
}

/// For soups of one size, under one rule, on the plane.
pub(crate) struct QuickFinder {
    kernel: PatchKernel,
    /// Where a soup starts.
    start: Area,
    max_population: u64,
    cells: ActiveBitmap,
    history: PassHistory,
    ships: FreeShips,
    shapes: Shapes,
    /// Both are empty until a soup has settled.
    ash: Bitmap,
    envelope: Bitmap,
    orbits: Vec<Arc<Orbit>>,
    /// Whether that has ended the run.
    is_at_the_edge: bool,
    /// The work that has lately been saved, less that which was in vain.
    gain: i64,
}

impl QuickFinder {
    /// The most that it holds.
    pub const BYTES: u64 = 32 << 20;

    /// `None` if the rule or the size is not for it.
    pub fn new(rule: Rule, size: Size, max_population: u64, path: VectorPath) -> Option<Self> {
        let [width, height] =
            [size.width(), size.height()].map(|side| (side <= LONGEST_SIDE).then_some(side as i64));
        let min = Bitmap::middle_for(width?, height?);
        let (cells, history, ships, ash, envelope, orbits) = Default::default();
        Some(Self {
            kernel: PatchKernel::new(&rule, path)?,
            start: Area { min, max: min.plus(width? - 1, height? - 1) },
            shapes: Shapes::new(Dynamics { rule, background: None }),
            max_population,
            cells,
            history,
            ships,
            ash,
            envelope,
            orbits,
            is_at_the_edge: false,
            gain: MOST_GAIN,
        })
    }

    /// `None` if the soup grows too large or too old, or leaves what is not looked for here. Where most do, few
    /// are tried.
    pub fn find(&mut self, soup: impl Iterator<Item = CellWord>) -> Option<QuickFate> {
        if self.gain < 0 {
            self.gain += self.history.work() as i64 / 16 + 1;
            return None;
        }
        self.history.clear();
        self.ships.clear();
        self.orbits.clear();
        soup.for_each(|CellWord { at, bits }| {
            self.cells.bitmap.toggle_word(at.moved(self.start.min), bits)
        });
        self.cells.wake(self.start);

        self.is_at_the_edge = false;
        let fate = match self.kernel.cpu.run(&mut *self) {
            Some(settles_at) => self.fate(settles_at),
            None => self.is_at_the_edge.then(|| self.growth()).flatten(),
        };
        for segment in &mut self.cells.used {
            self.cells.bitmap.clear(segment);
            self.ash.clear(segment);
            self.envelope.clear(segment);
        }
        self.cells.awake.by_ref().for_each(drop);
        let work = self.history.work() as i64;
        self.gain = MOST_GAIN.min(self.gain + if fate.is_some() { 3 * work } else { -work });
        fate
    }

    /// Until it has settled. Gives the generations after which the bitmap has repeated, or 0 if all is asleep.
    #[inline(always)]
    fn settle<W: EightLanes>(&mut self, token: W::Token) -> Option<i64> {
        let mut landmark = 0;
        loop {
            if self.history.pass(&self.kernel, &mut self.cells).is_none() {
                self.is_at_the_edge = true;
                return None;
            }
            let now = self.history.now();
            self.ships.land::<W>(token, &mut self.cells, now)?;
            if now % LOOK_EVERY == 0 {
                let changes = self.history.pass_from(now - PASS)?;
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
                return None;
            } else if is_over {
                return Some(0);
            }
            for lap in [LOOK_EVERY, COMMON_LAP, now - landmark] {
                if self.may_have_repeated::<W>(token, lap) && self.has_repeated::<W>(token, lap) {
                    return Some(lap);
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

    fn fate(&mut self, settles_at: i64) -> Option<QuickFate> {
        let (now, ships) = (self.history.now(), self.ships.flying().map(|ship| &ship.body));
        let cells_of = |orbit: &Arc<Orbit>| {
            orbit.phases[(settles_at - now).rem_euclid(orbit.period()) as usize].len()
        };
        let population = self
            .orbits
            .iter()
            .map(cells_of)
            .chain(ships.clone().map(|ship| ship.population(settles_at)));
        let period_of = |orbits: &mut dyn Iterator<Item = &Arc<Orbit>>| {
            orbits
                .map(|orbit| orbit.period() as u64)
                .reduce(|all, own| if all % own == 0 { all } else { lcm(all, own) })
        };
        let (kind, period) = match (period_of(&mut self.orbits.iter()), ships.clone().next()) {
            (None, None) => (FateKind::Dies, None),
            (Some(1), None) => (FateKind::StillLife, Some(1)),
            (period, None) => (FateKind::Oscillator, period),
            (None, _) if ships.clone().map(|ship| ship.glide().velocity).all_equal() => {
                (FateKind::Spaceship, period_of(&mut ships.clone().map(|ship| &ship.orbit)))
            }
            (period, _) => (FateKind::Stabilises, period),
        };
        let (mut objects, go_on) = (Vec::with_capacity(2 * self.orbits.len()), &mut || true);
        let mut effort = Effort::new(u64::MAX, go_on);
        for orbit in self.orbits.iter().chain(ships.map(|ship| &ship.orbit)) {
            objects.extend(orbit.objects(self.shapes.dynamics(), &mut effort)?);
        }
        let is_common = period.is_none_or(|period| (COMMON_LAP as u64).is_multiple_of(period));
        let fate = Fate {
            settles_at: Some((settles_at as u64).into()),
            period: period.map(Into::into),
            population: Some(population.sum::<usize>().into()),
            census: Some(ObjectCount::census(objects.into_iter())),
            ..Fate::of_kind(kind)
        };
        Some(QuickFate {
            fate,
            sure_from: (2 * (now + COMMON_LAP) as u64).max(if is_common {
                0
            } else {
                AGE_OF_RARE_LAPS
            }),
        })
    }

    fn growth(&mut self) -> Option<QuickFate> {
        let Self { kernel, cells, history, ships, shapes, .. } = self;
        let (now, dynamics) = (history.now(), shapes.dynamics());
        let run = &mut PastRun { kernel, dynamics, history, ships, cells, time: now };
        let puffer = Puffer::proven(run)?;
        // The general search sees a law once it has sampled four laps of it, and looks when the age has doubled.
        let sure_from = 4 * (now as u64 + 4 * lcm(puffer.lap as u64, LOOK_EVERY as u64));
        let population = run.all_cells(now)?.len() as u64 * sure_from.div_ceil(now as u64);
        (population <= self.max_population).then_some(())?;
        Some(QuickFate { fate: puffer.fate(run)?, sure_from })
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

/// Runs the soup, takes the orbits of its ash, and gives the generation at which it settled.
impl Job for &mut QuickFinder {
    type Output = Option<i64>;

    #[inline(always)]
    fn run<V: Vector, W: EightLanes<Token = V::Token>>(self, token: V::Token) -> Option<i64> {
        let lap = self.settle::<W>(token)?;
        self.copy_the_ash::<W>(token, lap)?;
        let QuickFinder { kernel, cells, history, ships, shapes, ash, envelope, orbits, .. } = self;
        shapes.take_clusters::<W>(token, ash, envelope, cells.used.clone(), orbits)?;
        Rewinding { kernel, history, ships, soup: &mut cells.bitmap, ash, lap }
            .settling_time::<W>(token)
    }
}
