//! The first generation that is not the union of the starting objects, each run alone.
//!
//! Objects that repeat go on by arithmetic, so their first clash is found without a step. Each of the
//! others is a *loner*, with a universe of its own, and the pattern is compared with them where they are.
//! While nothing is near a loner, the generations that light needs to get there are left out.

use dashu_int::ops::UnsignedAbs;
use itertools::{Itertools, iproduct};

use super::forecast::{fate_finder, horizon_of, or_none, traffic_of};
use crate::{
    analysis::{
        fate::FateKind,
        objects::Effort,
        period::lcm,
        survey::{ClashSearch, Entry, Horizon, Stream, Survey, THOROUGH, Traffic},
    },
    base::{BoundingBox, Budget, IBig, Point, Position, Stop, Topology, UBig},
    pattern::Pattern,
    quadtree::{Block, CellSet, Room, Union},
    selection::Settings,
    universe::Universe,
};

/// The effort of one turn of the search for a clash.
const SEARCH_TURN: u64 = 1 << 22;

/// The first look whether the loners have settled comes after so many stops.
const FIRST_REVIEW: u64 = 8;

/// More loners than this do not keep their engines between steps.
const MOST_LOADED: usize = 16;
const BYTES_PER_LONER: u64 = 4000;

pub(super) enum ContactOutlook {
    Now,
    /// Look again at this generation.
    NotBefore(UBig),
    Never,
}

pub(super) struct ContactWatch {
    /// The generation that the traffic's time counts from.
    start: UBig,
    traffic: Traffic,
    search: ClashSearch,
    search_turn: u64,
    /// As in a [`Survey`].
    is_sure: bool,
    loners: Vec<Universe>,
    /// No loner touches anything up to this generation.
    clear_until: UBig,
    last_leap: UBig,
    stops: u64,
    next_review: u64,
    /// From this generation on, every object is as it was at one earlier time.
    repeats_by: Option<UBig>,
    settings: Settings,
}

impl ContactWatch {
    /// The universe has the pattern's rule and grid.
    pub fn new(
        start: &Pattern,
        like: &Universe,
        settings: Settings,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let survey = Survey::of(start, THOROUGH, budget)?;
        let (is_sure, topology) = (survey.is_sure, start.topology);
        let (mut streams, mut loners) = (Vec::new(), Vec::new());
        let mut add = |origin: &Point, cells: &[Position]| {
            // It may reach across a seam.
            let base = topology.sides().endless_part(origin.clone());
            let from = Position::of(&origin.minus(&base));
            let cells = cells.iter().filter_map(|&cell| topology.neighbour(from, cell));
            let cells = CellSet::from_blocks(&base, cells.map(Block::cell));
            loners.push(like.restarted(&Pattern {
                generation: start.generation.clone(),
                ..Pattern::of(cells)
            }));
            if loners.len() as u64 * BYTES_PER_LONER > budget.memory {
                Err(Stop::OutOfMemory)
            } else {
                Ok(())
            }
        };
        let stays_inside = |stream: &Stream| {
            !stream.of.moves()
                && (0..stream.of.period())
                    .all(|time| topology.sides().holds(&stream.bounding_box(time).widened(1)))
        };
        for entry in survey.into_list(u64::MAX, budget).ok_or(Stop::OutOfMemory)? {
            match entry {
                Entry::Active(active) => {
                    add(&active.bounds.min, &active.cells.ok_or(Stop::OutOfMemory)?)?
                }
                Entry::Periodic(stream) if topology == Topology::Plane || stays_inside(&stream) => {
                    streams.push(stream)
                }
                Entry::Periodic(stream) => stream.members().try_for_each(|one| {
                    let (phase, origin) = one.at(&one.ages.least);
                    add(&origin, &one.of.phases[phase])
                })?,
            }
        }
        let traffic = Traffic::new(streams, start.dynamics());
        Ok(Self { loners, is_sure, ..Self::of_traffic(traffic, &start.generation, settings) })
    }

    fn of_traffic(traffic: Traffic, start: &UBig, settings: Settings) -> Self {
        Self {
            start: start.clone(),
            search: ClashSearch::new(&traffic),
            search_turn: SEARCH_TURN,
            traffic,
            is_sure: true,
            loners: Vec::new(),
            clear_until: start.clone(),
            last_leap: UBig::ONE,
            stops: 0,
            next_review: FIRST_REVIEW,
            repeats_by: None,
            settings,
        }
    }

    /// There was no contact before the present generation. After a stop it can be called again.
    pub fn look(&mut self, universe: &Universe, budget: &Budget) -> Result<ContactOutlook, Stop> {
        let (now, budget) = (universe.generation(), &budget.without_pause());
        if count(&self.traffic) + self.loners.len() <= IBig::ONE {
            return Ok(ContactOutlook::Never);
        }
        let mut next = None;
        if !self.is_sure || !self.loners.is_empty() {
            let real = universe.bare_snapshot();
            if *now > self.clear_until && self.differs(&real, budget)? {
                return Ok(ContactOutlook::Now);
            }
            self.bring_loners_to(now, budget)?;
            if self.stops >= self.next_review {
                or_none(self.review(&real, budget).map(Some))?;
                self.next_review = FIRST_REVIEW.max(2 * self.stops);
            }
            if self.repeats_by.as_ref().is_some_and(|by| now >= by) {
                return Ok(ContactOutlook::Never);
            } else if !self.is_sure || !self.loners.is_empty() {
                self.stops += 1;
                self.clear_until = now + self.leap(&real);
                next = Some(self.clear_until.clone().max(now + 1u8));
            }
        }
        let clash = self.next_clash(now, budget)?;
        Ok(match next.into_iter().chain(clash).min() {
            Some(next) if next <= *now => ContactOutlook::Now,
            Some(next) => ContactOutlook::NotBefore(next),
            None => ContactOutlook::Never,
        })
    }

    /// The generation that the traffic's first clash spoils, or one after `now` up to which there is none.
    fn next_clash(&mut self, now: &UBig, budget: &Budget) -> Result<Option<UBig>, Stop> {
        loop {
            let Self { search, traffic, search_turn, start, .. } = self;
            let turn = |limits: &mut Effort| {
                Some(limits.up_to(*search_turn, |effort| search.horizon(traffic, effort)))
            };
            match Effort::within(budget, turn)? {
                Horizon::Never => return Ok(None),
                Horizon::Clash(time) => return Ok(Some(&*start + time.unsigned_abs() + 1u8)),
                Horizon::NotBefore(time) if &*start + &time > now.clone().into() => {
                    return Ok(Some(&*start + time.unsigned_abs()));
                }
                Horizon::NotBefore(_) => *search_turn = search_turn.saturating_mul(2),
            }
        }
    }

    fn bring_loners_to(&mut self, generation: &UBig, budget: &Budget) -> Result<(), Stop> {
        let count = self.loners.len();
        let share = budget.with_memory(budget.memory / (2 + count.min(MOST_LOADED)) as u64);
        self.loners.iter_mut().filter(|loner| loner.generation() < generation).try_for_each(
            |loner| {
                loner.reach(generation, &share).and_then(|()| budget.check())?;
                if count > MOST_LOADED {
                    loner.rewind(&loner.bare_snapshot());
                }
                Ok(())
            },
        )
    }

    /// Only next to a loner's last cells can it, unless the objects that repeat are in doubt too.
    fn differs(&mut self, real: &Pattern, budget: &Budget) -> Result<bool, Stop> {
        let (now, sides) = (&real.generation, real.topology.sides());
        // A look that was cut short may have left some of them at the present.
        let is_ahead = self.loners.iter().any(|loner| loner.generation() >= now);
        self.bring_loners_to(&(now - 1u8), budget)?;
        let mut regions = Vec::from_iter(
            self.loners.iter().filter_map(Universe::bounding_box).map(|at| at.widened(1)),
        );
        self.bring_loners_to(now, budget)?;

        let (time, room) = (IBig::from(now - &self.start), Room::of_bytes(budget.memory));
        let is_at_an_edge = !regions.iter().all(|region| sides.holds(region));
        if !self.is_sure || is_ahead || is_at_an_edge || !real.dynamics().is_void_calm() {
            let later =
                |at: &Stream| Stream { ages: at.ages.moved(&time), ..at.clone() }.bounding_box(0);
            let all = self
                .traffic
                .streams
                .iter()
                .map(later)
                .chain(regions)
                .chain(real.bounding_box())
                .chain(sides.size().map(BoundingBox::of_grid));
            regions = Vec::from_iter(
                all.reduce(BoundingBox::joined).map(|all| sides.beside(&all).joined(all)),
            );
        }
        let mut loners = Union::new(room);
        self.loners
            .iter()
            .try_for_each(|loner| loners.add(loner.cells().snapshot()))
            .or(Err(Stop::OutOfMemory))?;
        let loners = loners.finish().or(Err(Stop::OutOfMemory))?;
        for region in regions {
            let mut cells = Vec::new();
            for object in self.traffic.objects_near(&region, &time) {
                budget.check()?;
                let (phase, origin) = object.at(&(&object.ages.least + &time));
                cells
                    .extend(object.of.phases[phase].iter().map(|cell| origin.plus(cell.x, cell.y)));
            }
            let all = CellSet::from_points(&cells, room)
                .and_then(|cells| cells.union(loners.cropped(&region), room));
            if all.or(Err(Stop::OutOfMemory))?.cropped(&region) != real.cells.cropped(&region) {
                return Ok(true);
            }
            budget.check()?;
        }
        Ok(false)
    }

    /// Generations in which nothing can reach a loner. It tries twice the last leap first.
    fn leap(&mut self, real: &Pattern) -> UBig {
        let torus = real.topology.torus();
        let may_cross = torus.is_some() || !real.topology.has_seams();
        let shifts = |side: Option<u64>| {
            [0].into_iter().chain(side.into_iter().flat_map(|side| [side as i64, -(side as i64)]))
        };
        let shifts = Vec::from_iter(iproduct!(
            shifts(torus.map(|at| at.width())),
            shifts(torus.map(|at| at.height()))
        ));
        let is_clear = |leap: &UBig| {
            self.loners.iter().all(|loner| {
                let Some(near) = loner.bounding_box().map(|bounds| bounds.widened(leap * 2u8))
                else {
                    return true;
                };
                let count = |&(x, y): &(i64, i64)| {
                    real.cells.cropped(&near.moved(&Point::new(x, y))).population()
                };
                (may_cross || real.topology.sides().holds(&near))
                    && shifts.iter().map(count).sum::<UBig>() == loner.population()
            })
        };
        let tries = std::iter::successors(Some(&self.last_leap * 2u8), |leap| {
            Some(leap / 2u8).filter(|half| !half.is_zero())
        });
        let may_leap = self.is_sure && real.dynamics().is_void_calm();
        let leap = tries.filter(|_| may_leap).find(is_clear).unwrap_or_default();
        self.last_leap = leap.clone().max(UBig::ONE);
        leap
    }

    /// On the plane, loners that have settled join the traffic. Elsewhere they may come to repeat in place.
    fn review(&mut self, real: &Pattern, budget: &Budget) -> Result<(), Stop> {
        if real.topology != Topology::Plane {
            return self.find_the_period(budget);
        }
        let (effort, mut objects) = (self.stops << 12, count(&self.traffic));
        for loner in &self.loners {
            let Some(own) = traffic_of(&loner.bare_snapshot(), effort, budget)? else {
                return Ok(());
            };
            let Horizon::Never = horizon_of(&own, effort, budget)? else { return Ok(()) };
            objects += count(&own);
        }
        // Two that were one object together would not be what each is alone.
        if let Some(traffic) = traffic_of(real, effort, budget)?.filter(|all| count(all) == objects)
        {
            *self = Self::of_traffic(traffic, &real.generation, self.settings);
        }
        Ok(())
    }

    fn find_the_period(&mut self, budget: &Budget) -> Result<(), Stop> {
        let periods = self.traffic.streams.iter().map(|stream| stream.of.period()).unique();
        let (mut settled, mut period) =
            (self.start.clone(), periods.map(UBig::from).fold(UBig::ONE, lcm));
        for loner in
            self.loners.iter().filter(|_| self.repeats_by.is_none()).map(Universe::bare_snapshot)
        {
            let fate = fate_finder(&loner, 64 * self.stops, self.settings, budget).find(&loner);
            budget.check()?;
            let Some((first, own)) = fate
                .ok()
                .filter(|fate| {
                    matches!(fate.kind, FateKind::Dies | FateKind::StillLife | FateKind::Oscillator)
                })
                .and_then(|fate| Some((fate.settles_at?, fate.period)))
            else {
                return Ok(());
            };
            (settled, period) = (settled.max(first), lcm(period, own.unwrap_or(UBig::ONE)));
        }
        self.repeats_by.get_or_insert(settled + period);
        Ok(())
    }
}

fn count(traffic: &Traffic) -> IBig {
    traffic.streams.iter().map(|stream| &stream.ages.count).sum()
}
