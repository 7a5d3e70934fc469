//! Separates any generation into objects that repeat alone, and *active* cells that do not.
//!
//! Most clusters repeat within a few generations. The others may be parts of something larger, so they
//! are tried together with their neighbours, over wider gaps and for longer, while the effort lasts.

use std::mem;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    body::{Body, TOUCH},
    cells::{connected, step},
    effort::Effort,
    gathering::{Gathering, Scope},
    nearby::AreaIndex,
    object_type::{Instance, ObjectTypes},
    orbit::{Catalogue, Miss, OrbitBounds},
    partition::{Partition, grouped},
};
use crate::base::{Area, Dynamics, Position};

/// Every cluster is tried for so long, whatever the effort.
const SHORT_PERIOD: usize = 4;
const LONGEST_PERIOD: usize = 1024;

/// The longest period and the gaps of each later round.
const ROUNDS: [(usize, &[i64]); 3] =
    [(32, &[0, 4, 8, 16]), (256, &[0, 4, 8, 16, 32, 64]), (LONGEST_PERIOD, &[0, 8, 64])];

/// What each active cell adds to the effort, unless its cluster is so large that it is likely chaos.
const STEPS_PER_CELL: u64 = 64;
const LARGEST_PART: usize = 4000;

/// In so many generations a glider gets clear of what it passes. It is even, so the background is the same.
const LOOK_AHEAD: i64 = 120;

/// Bodies that touch are joined, and may then touch others.
const MOST_JOININGS: usize = 4;

/// Past so many cells in the shapes that are known not to repeat, those are forgotten.
const MOST_REMEMBERED_CELLS: usize = 1 << 20;

pub(crate) struct Separation {
    pub objects: Vec<Instance>,
    pub active: Vec<Vec<Position>>,
    /// Around each object that may be changed by one of its own velocity, or by active cells.
    pub unsure: Vec<Area>,
}

pub(crate) struct Separator {
    catalogue: Catalogue,
    types: ObjectTypes,
    /// Shapes that do not repeat, with the period up to which that is known.
    aperiodic: FxHashMap<Vec<Position>, usize>,
    remembered_cells: usize,
}

/// The cells of one generation, while they are worked on.
#[derive(Default)]
struct Unparted {
    bodies: Vec<Body>,
    active: Vec<Vec<Position>>,
    unsure: Vec<Area>,
}

impl Separator {
    pub fn new(dynamics: Dynamics) -> Self {
        let (mut catalogue, types, aperiodic) = <(Catalogue, _, _)>::default();
        catalogue.set_dynamics(dynamics);
        Self { catalogue, types, aperiodic, remembered_cells: 0 }
    }

    /// The search beyond short periods takes so many `steps`, and some for each cell. `None` at a limit.
    pub fn separate(
        &mut self,
        cells: &[Position],
        steps: u64,
        limits: &mut Effort,
    ) -> Option<Separation> {
        let clusters = connected(cells, TOUCH);
        if !self.catalogue.dynamics().is_void_calm() {
            return Some(Separation { objects: Vec::new(), active: clusters, unsure: Vec::new() });
        }
        let mut all = Unparted::default();
        for cluster in clusters {
            match self.body(&cluster, SHORT_PERIOD, limits) {
                Ok(body) => all.bodies.push(body),
                Err(Miss::EffortSpent) => return None,
                Err(_) => all.active.push(cluster),
            }
        }
        let active_cells =
            all.active.iter().map(Vec::len).filter(|&cells| cells <= LARGEST_PART).sum::<usize>();
        limits.up_to(
            steps + STEPS_PER_CELL * active_cells as u64 + 2 * all.bodies.len() as u64,
            |effort| {
                let mut tries = ROUNDS
                    .iter()
                    .flat_map(|&(period, gaps)| gaps.iter().map(move |&gap| (period, gap)));
                tries.try_for_each(|(period, gap)| self.join_active(&mut all, period, gap, effort))
            },
        );
        limits.up_to(4 * steps, |effort| self.join_the_whole(&mut all, effort));
        self.free_islands(&mut all, limits)?;
        self.join_touching(&mut all, limits)?;
        let objects = self.objects_of(&all.bodies, limits)?;
        Some(Separation { objects, active: all.active, unsure: all.unsure })
    }

    /// The objects of cells that have settled on the plane, exactly as a fate's census has them.
    pub fn settled(
        &mut self,
        cells: &[Position],
        steps: u64,
        limits: &mut Effort,
    ) -> Option<Separation> {
        let scope = Scope { longest_period: LONGEST_PERIOD, widest_gap: 64, most_clashes: 16 };
        let catalogue = &mut self.catalogue;
        let ash = limits.up_to(steps + STEPS_PER_CELL * cells.len() as u64, |effort| {
            Gathering { catalogue, effort, scope, torus: None }.settled(cells).ok()
        })?;
        let objects = self.objects_of(&ash.bodies, limits)?;
        Some(Separation { objects, active: Vec::new(), unsure: Vec::new() })
    }

    /// The objects of a later generation, if these cells are those objects run backwards. So a ship is told
    /// from what it is brushing past.
    pub fn by_going_back(
        &mut self,
        cells: &[Position],
        steps: u64,
        limits: &mut Effort,
    ) -> Option<Separation> {
        let dynamics = Some(self.catalogue.dynamics()).filter(|at| at.is_void_calm())?;
        let is_small = |later: &Vec<Position>| later.len() <= LARGEST_PART.min(4 * cells.len());
        let later = (0..LOOK_AHEAD).try_fold(cells.to_vec(), |now, time| {
            is_small(&now).then(|| step(&now, &dynamics.after(time)))
        })?;
        let mut found =
            self.separate(&later, steps, limits).filter(|found| found.active.is_empty())?;
        found.objects.iter_mut().for_each(|object| object.go_back(LOOK_AHEAD));
        found
            .objects
            .iter()
            .flat_map(Instance::cells)
            .sorted_unstable()
            .eq(cells.iter().copied())
            .then_some(found)
    }

    fn objects_of(&mut self, bodies: &[Body], limits: &mut Effort) -> Option<Vec<Instance>> {
        let mut objects = Vec::with_capacity(bodies.len());
        for Body { orbit, anchor } in bodies {
            let placed =
                |at: &Instance| Instance { origin: at.origin.moved(*anchor), ..at.clone() };
            objects.extend(
                self.types.within(orbit, self.catalogue.dynamics(), limits)?.iter().map(placed),
            );
        }
        Some(objects)
    }

    fn body(
        &mut self,
        cells: &[Position],
        period: usize,
        effort: &mut Effort,
    ) -> Result<Body, Miss> {
        let shape = || Vec::from_iter(cells.iter().map(|cell| cell.moved(cells[0].negated())));
        let is_long = period > SHORT_PERIOD;
        if is_long && self.aperiodic.get(&shape()).is_some_and(|&tried| tried >= period) {
            return effort
                .spend(cells.len())
                .map_or(Err(Miss::EffortSpent), |()| Err(Miss::Aperiodic));
        }
        let orbit = self.catalogue.orbit(
            cells,
            OrbitBounds { longest_period: period, is_compact: true },
            effort,
        );
        if let Err(miss @ (Miss::Aperiodic | Miss::Lost)) = &orbit
            && is_long
        {
            if self.remembered_cells > MOST_REMEMBERED_CELLS {
                (self.aperiodic, self.remembered_cells) = Default::default();
            }
            self.remembered_cells += cells.len();
            self.aperiodic
                .insert(shape(), if matches!(miss, Miss::Lost) { usize::MAX } else { period });
        }
        orbit.map(|orbit| Body { orbit, anchor: cells[0] })
    }

    /// Tries the active clusters that are within a gap of each other: alone, with the bodies at rest that
    /// are as near, and with the ships too. With no gap, each cluster is tried alone.
    fn join_active(
        &mut self,
        all: &mut Unparted,
        period: usize,
        gap: i64,
        effort: &mut Effort,
    ) -> Option<()> {
        if all.active.is_empty() {
            return Some(());
        }
        effort.spend(all.active.len() + all.bodies.len() / 8)?;
        let areas = Vec::from_iter(all.active.iter().filter_map(|cells| Area::around(cells)));
        let (mut groups, mut neighbours) =
            (Partition::new(areas.len()), vec![Vec::new(); areas.len()]);
        if gap > 0 {
            let index = AreaIndex::new(areas.iter().copied());
            for (own, &area) in areas.iter().enumerate() {
                let near = index.near(area, gap);
                effort.spend(near.len())?;
                near.into_iter().for_each(|other| groups.join(own, other));
            }
            for (number, body) in all.bodies.iter().enumerate() {
                index
                    .near(body.glide().hull, gap)
                    .into_iter()
                    .for_each(|at| neighbours[at].push(number));
            }
        }
        let (mut is_taken, mut joined) = (vec![false; all.bodies.len()], Vec::new());
        let outcome =
            grouped(0..areas.len(), &groups.into_numbers()).iter().try_for_each(|group| {
                let near =
                    group.iter().flat_map(|&at| &neighbours[at]).filter(|&&at| !is_taken[at]);
                let near = Vec::from_iter(near.copied().sorted_unstable().dedup());
                let at_rest =
                    near.iter().copied().filter(|&at| !all.bodies[at].orbit.moves()).collect();
                for others in [Vec::new(), at_rest, near].into_iter().dedup() {
                    let own = group.iter().flat_map(|&at| all.active[at].iter().copied());
                    let cells = own.chain(others.iter().flat_map(|&at| all.bodies[at].cells(0)));
                    match self.body(cells.sorted_unstable().as_slice(), period, effort) {
                        Err(Miss::EffortSpent) => return None,
                        Err(_) => continue,
                        Ok(body) => joined.push(body),
                    }
                    group.iter().for_each(|&at| all.active[at].clear());
                    others.iter().for_each(|&at| is_taken[at] = true);
                    break;
                }
                Some(())
            });
        all.active.retain(|cells| !cells.is_empty());
        replace(&mut all.bodies, &is_taken, joined);
        outcome
    }

    /// Tries all that is at rest or active as one, with the ships among it: a loop, or a large ship.
    fn join_the_whole(&mut self, all: &mut Unparted, effort: &mut Effort) -> Option<()> {
        let active =
            all.active.iter().filter_map(|cells| Area::around(cells)).reduce(Area::joined)?;
        let at_rest =
            all.bodies.iter().filter(|body| !body.orbit.moves()).map(|body| body.glide().hull);
        let whole = at_rest.fold(active, Area::joined);
        let is_taken = Vec::from_iter(all.bodies.iter().map(|body| whole.contains(body.anchor)));
        let bodies = all
            .bodies
            .iter()
            .filter(|body| whole.contains(body.anchor))
            .flat_map(|body| body.cells(0));
        let mut cells = Vec::from_iter(
            all.active.iter().flatten().copied().chain(bodies).take(LARGEST_PART + 1),
        );
        cells.sort_unstable();
        let body = (cells.len() <= LARGEST_PART)
            .then(|| self.body(&cells, LONGEST_PERIOD, effort))?
            .ok()?;
        all.active.clear();
        replace(&mut all.bodies, &is_taken, vec![body]);
        Some(())
    }

    /// Takes out of the active clusters each island that repeats alone, unless its next step is changed
    /// by the others. So a ship is still a ship while it passes close to something.
    fn free_islands(&mut self, all: &mut Unparted, limits: &mut Effort) -> Option<()> {
        let dynamics = *self.catalogue.dynamics();
        for cluster in mem::take(&mut all.active) {
            let islands = connected(&cluster, 1);
            if islands.len() == 1 {
                all.active.push(cluster);
                continue;
            }
            let mut both = step(&cluster, &dynamics);
            both.extend(islands.iter().flat_map(|island| step(island, &dynamics)));
            both.sort_unstable();
            let changed = both.chunk_by(|a, b| a == b).filter(|same| same.len() != 2);
            let changed = AreaIndex::new(changed.map(|same| Area::of(same[0])));
            let mut rest = Vec::new();
            for island in islands {
                let area = Area::around(&island)?;
                match changed
                    .near(area, 1)
                    .is_empty()
                    .then(|| self.body(&island, SHORT_PERIOD, limits))
                {
                    Some(Err(Miss::EffortSpent)) => return None,
                    None | Some(Err(_)) => rest.extend(island),
                    Some(Ok(body)) => {
                        all.bodies.push(body);
                        all.unsure.push(area);
                    }
                }
            }
            rest.sort_unstable();
            all.active.extend(connected(&rest, TOUCH));
        }
        Some(())
    }

    /// Bodies of one velocity that touch in some phase are one body, if they repeat together.
    fn join_touching(&mut self, all: &mut Unparted, limits: &mut Effort) -> Option<()> {
        for joinings in 0..=MOST_JOININGS {
            let (mut is_taken, mut joined, mut apart) =
                (vec![false; all.bodies.len()], Vec::new(), Vec::new());
            for group in touching(&all.bodies, limits)? {
                let cells = group.iter().flat_map(|&at| all.bodies[at].cells(0)).sorted_unstable();
                let period = if joinings < MOST_JOININGS { LONGEST_PERIOD } else { 0 };
                let steps = STEPS_PER_CELL * cells.len() as u64 + (1 << 16);
                match limits.up_to(steps, |effort| self.body(cells.as_slice(), period, effort).ok())
                {
                    Some(body) => {
                        joined.push(body);
                        group.iter().for_each(|&at| is_taken[at] = true);
                    }
                    None => apart.extend(group.iter().map(|&at| all.bodies[at].glide().hull)),
                }
            }
            if joined.is_empty() {
                all.unsure.extend(apart);
                break;
            }
            replace(&mut all.bodies, &is_taken, joined);
        }
        limits.heed_limits(0)
    }
}

fn replace(bodies: &mut Vec<Body>, is_taken: &[bool], joined: Vec<Body>) {
    let mut is_taken = is_taken.iter();
    bodies.retain(|_| is_taken.next() == Some(&false));
    bodies.extend(joined);
}

/// The groups of more than one. `None` at a limit.
fn touching(bodies: &[Body], limits: &mut Effort) -> Option<Vec<Vec<usize>>> {
    let glides = Vec::from_iter(bodies.iter().map(Body::glide));
    let index = AreaIndex::new(glides.iter().map(|glide| glide.hull));
    let mut groups = Partition::new(bodies.len());
    for (own, glide) in glides.iter().enumerate() {
        limits.heed_limits(8)?;
        for other in index.near(glide.hull, TOUCH).into_iter().filter(|&other| other < own) {
            if glides[other].velocity == glide.velocity
                && bodies[own].touches(&bodies[other], Position::default(), limits)?
            {
                groups.join(own, other);
            }
        }
    }
    let groups = grouped(0..bodies.len(), &groups.into_numbers());
    Some(groups.into_iter().filter(|group| group.len() > 1).collect())
}
