//! The run of a pattern within the limits, with a way back to its earlier generations.

use std::collections::VecDeque;

use super::{
    answer::{Cutoff, GrowthProof},
    series::{SAMPLE_STRIDE, Series},
};
use crate::{
    analysis::objects::{Catalogue, Effort},
    base::{Budget, Limits, Point, Stop, Topology, UBig},
    engine::EngineKind,
    pattern::Pattern,
    quadtree::{Block, CellSet},
    selection::{Settings, lifting_ships},
    universe::{Bisection, OnTick, TICK, Ticker, Universe, UniverseError},
};

/// The marks that are kept besides the start.
const MARKS: usize = 3;

/// The least distance between marks. Later it is a share of the age.
const FIRST_SPACING: u8 = 96;
const MARKS_PER_AGE: u8 = 12;

/// A pattern of no more than this side stays in `tiles` up to this age. Most soups are over by then, and
/// the automatic choice would only cost time.
const YOUNG_SIDE: u16 = 1024;
const YOUNG_AGE: u16 = 6144;

/// Few marks are ever used, so those of a young pattern are not made into trees.
enum Kept {
    Blocks(Vec<Block>),
    Tree(CellSet),
}

pub(super) struct Timeline<'a> {
    /// At the furthest generation.
    pub universe: Universe,
    pub runner: Runner<'a>,
    pub start: Pattern,
    pub series: Series,
    pub catalogue: &'a mut Catalogue,
    /// If not, the fate of what grows is only its kind.
    pub wants_the_onset: bool,
    /// The last that was found.
    pub growth: Option<GrowthProof>,
    /// The start, or the end of the last stretch that was proven to have no event.
    pub last_event: UBig,
    settings: Settings,
    marks: VecDeque<(UBig, Kept)>,
    next_mark: UBig,
    /// While the pattern is young: the settings for later.
    grown_up: Option<Settings>,
}

impl<'a> Timeline<'a> {
    pub fn new(
        pattern: &Pattern,
        settings: Settings,
        runner: Runner<'a>,
        catalogue: &'a mut Catalogue,
    ) -> Result<Self, UniverseError> {
        let is_small = pattern.cells.tree().level() <= YOUNG_SIDE.ilog2() as usize;
        let grown_up = (settings.engine.is_none() && is_small).then_some(settings);
        let young = lifting_ships(Settings { engine: Some(EngineKind::Tiles), ..settings }, false);
        let universe =
            Universe::with_settings(pattern.clone(), grown_up.map_or(settings, |_| young))?;
        let (start, next_mark) = (universe.bare_snapshot(), pattern.generation() + FIRST_SPACING);
        let (growth, marks) = Default::default();
        Ok(Self {
            universe,
            runner,
            start,
            series: Series::new(SAMPLE_STRIDE.into()),
            catalogue,
            wants_the_onset: true,
            growth,
            last_event: pattern.generation().clone(),
            settings,
            marks,
            next_mark,
            grown_up,
        })
    }

    pub fn now(&self) -> &UBig {
        self.universe.generation()
    }

    pub fn is_plane(&self) -> bool {
        self.universe.topology() == Topology::Plane
    }

    pub fn is_endless(&self) -> bool {
        self.universe.topology().size().is_none()
    }

    pub fn age(&self) -> UBig {
        self.age_at(self.now())
    }

    pub fn age_at(&self, generation: &UBig) -> UBig {
        generation - &self.start.generation
    }

    pub fn since_the_last_event(&self) -> UBig {
        self.now() - &self.last_event
    }

    /// Another run, whatever engine the settings name. With none here, the choice is automatic.
    pub fn scout(&self, from: &Pattern, engine: Option<EngineKind>) -> Universe {
        let from = Pattern { rule: self.start.rule, topology: self.start.topology, ..from.clone() };
        Universe::with_settings(from, lifting_ships(Settings { engine, ..self.settings }, false))
            .expect("it has taken this rule and this vector path")
    }

    /// As [`Runner::during`].
    pub fn during<T>(
        &mut self,
        steps: u64,
        work: impl FnOnce(&mut Effort) -> T,
    ) -> Result<T, Cutoff> {
        self.runner.during(&self.universe, steps, work)
    }

    pub fn advance_to(&mut self, generation: &UBig) -> Result<(), Cutoff> {
        let is_old = |_: &mut Settings| generation - &self.start.generation > YOUNG_AGE.into();
        if let Some(settings) = self.grown_up.take_if(is_old) {
            let universe = Universe::with_settings(self.universe.snapshot(), settings);
            self.universe = universe.expect("it has taken this rule and this vector path");
        }
        self.runner.reach(&mut self.universe, generation)?;
        if *generation >= self.next_mark {
            self.next_mark = generation + (self.age() / MARKS_PER_AGE).max(FIRST_SPACING.into());
            let kept = match self.grown_up {
                Some(_) => Kept::Blocks(self.universe.cells().blocks(&self.anchor())),
                None => Kept::Tree(self.universe.cells().snapshot()),
            };
            self.marks.truncate(MARKS - 1);
            self.marks.push_front((generation.clone(), kept));
        }
        Ok(())
    }

    /// All up to there follows a law, which suits HashLife.
    pub fn leap_to_an_event(&mut self, generation: UBig) -> Result<(), Cutoff> {
        let mut scout = self.scout(&self.universe.bare_snapshot(), Some(EngineKind::HashLife));
        let outcome = self.runner.reach(&mut scout, &generation);
        self.universe = self.universe.restarted(&scout.bare_snapshot());
        outcome.and_then(|()| self.advance_to(&generation))?;
        self.last_event = generation;
        Ok(())
    }

    /// A point that is near all the cells of a young pattern.
    fn anchor(&self) -> Point {
        self.start.topology.sides().endless_part(self.start.cells.origin().clone())
    }

    pub fn last_mark_by(&self, generation: &UBig) -> Pattern {
        let Some((generation, kept)) = self.marks.iter().find(|(at, _)| at <= generation) else {
            return self.start.clone();
        };
        let cells = match kept {
            Kept::Blocks(blocks) => CellSet::from_blocks(&self.anchor(), blocks.iter().copied()),
            Kept::Tree(cells) => cells.clone(),
        };
        Pattern { generation: generation.clone(), ..Pattern::of(cells) }
    }

    /// Another run, from a mark up to a generation.
    pub fn branch(&mut self, from: &Pattern, generation: &UBig) -> Result<Universe, Cutoff> {
        let mut branch = self.universe.restarted(from);
        self.runner.reach(&mut branch, generation)?;
        Ok(branch)
    }

    /// Where a test turns true: it is so now, and is taken to be false before `first`. A stride of
    /// generations from `first` on are tried one by one, and the rest by bisection.
    pub fn first_that(
        &mut self,
        mut first: UBig,
        holds: impl Fn(&Universe) -> bool,
    ) -> Result<Universe, Cutoff> {
        let (mark, mut last) = (self.last_mark_by(&first), self.now().clone());
        let mut probe = self.branch(&mark, &first)?;
        for _ in 0..SAMPLE_STRIDE {
            if first == last || holds(&probe) {
                return Ok(probe);
            }
            first += 1u8;
            self.runner.reach(&mut probe, &first)?;
        }
        let mut bisection = Bisection { first, base: probe.bare_snapshot() };
        bisection.narrow(&mut last, &mut probe, |probe, middle, _| {
            self.runner.reach(probe, middle).map(|()| holds(probe))
        })?;
        self.runner.reach(&mut probe, &last).map(|()| probe)
    }
}

/// A search may hold the run itself and two branches from it, with their marks, so each gets a share.
const SHARES_OF_MEMORY: u64 = 3;

/// Keeps every run of a search within the limits, and its observer informed.
pub(super) struct Runner<'a> {
    ticker: Ticker,
    on_tick: &'a mut OnTick<'a>,
}

impl<'a> Runner<'a> {
    pub fn new(limits: &Limits, on_tick: &'a mut OnTick<'a>) -> Self {
        let share = limits.clone().with_memory(limits.memory / SHARES_OF_MEMORY);
        Self { ticker: Ticker::new(share, TICK), on_tick }
    }

    pub fn reach(&mut self, universe: &mut Universe, generation: &UBig) -> Result<(), Cutoff> {
        self.ticker.reach(universe, generation, self.on_tick).map_err(cutoff)
    }

    /// Does work that needs no tick.
    pub fn within<T>(&self, work: impl FnOnce(&Budget) -> Result<T, Stop>) -> Result<T, Cutoff> {
        work(&Budget::of(&self.ticker.limits)).map_err(cutoff)
    }

    pub fn share_of_memory(&self) -> u64 {
        self.ticker.limits.memory
    }

    /// Fails if so many bytes are more than a share.
    pub fn afford(&self, bytes: u64) -> Result<(), Cutoff> {
        if bytes > self.share_of_memory() { Err(Cutoff::Memory) } else { Ok(()) }
    }

    /// Does work of a bounded effort. If a limit cuts that short, its result is not to be trusted.
    pub fn during<T>(
        &mut self,
        universe: &Universe,
        steps: u64,
        work: impl FnOnce(&mut Effort) -> T,
    ) -> Result<T, Cutoff> {
        let mut outcome = Ok(());
        let mut may_go_on = || {
            outcome =
                outcome.and_then(|()| self.ticker.check(universe, self.on_tick).map_err(cutoff));
            outcome.is_ok()
        };
        let result = work(&mut Effort::new(steps, &mut may_go_on));
        outcome.map(|()| result)
    }
}

fn cutoff(stop: Stop) -> Cutoff {
    match stop {
        Stop::Deadline => Cutoff::Deadline,
        Stop::Cancelled | Stop::Paused => Cutoff::Cancelled,
        Stop::OutOfMemory => Cutoff::Memory,
        Stop::OutOfRange | Stop::InThePast => Cutoff::Range,
    }
}
