//! Gathers the cells of one generation into bodies.
//!
//! A cluster starts as cells that touch. One that does not repeat alone may be part of something larger,
//! so it takes in the clusters within twice the distance, and tries again.

use std::sync::Arc;

use super::{
    ash::{Ash, Clash},
    body::{Body, TOUCH},
    cells::connected,
    effort::Effort,
    orbit::{Catalogue, Miss, Orbit, OrbitBounds},
    partition::Partition,
};
use crate::base::{Area, Position, Size};

/// What is looked for.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    pub longest_period: usize,
    /// Between the clusters of one body.
    pub widest_gap: i64,
    /// How often bodies that are going to clash are tried as one: a ship may go round between mirrors.
    pub most_clashes: u32,
}

/// Why the cells are not ash.
pub(crate) enum Unsettled {
    /// They are bodies, and two of those clash after so many generations.
    Clashing(i64),
    Unknown,
}

pub(crate) struct Gathering<'a, 'e> {
    pub catalogue: &'a mut Catalogue,
    pub effort: &'a mut Effort<'e>,
    pub scope: Scope,
    /// On a torus a body may reach across the seam. Its cells then go on outside the grid.
    pub torus: Option<Size>,
}

struct Cluster {
    /// None, once another cluster has taken them.
    cells: Vec<Position>,
    area: Area,
    orbit: Option<Arc<Orbit>>,
}

impl Gathering<'_, '_> {
    /// Bodies that never clash on the plane.
    pub fn settled(&mut self, cells: &[Position]) -> Result<Ash, Unsettled> {
        let (mut clusters, mut unsettled) = (clusters_of(cells), Unsettled::Unknown);
        for clashes in 0..=self.scope.most_clashes {
            let Some(ash) = self.gather(&mut clusters) else { break };
            let Ok(clash) = ash.clash(0, i64::MAX, self.effort) else { break };
            let Some(Clash { time, bodies }) = clash else { return Ok(ash) };
            if clashes == 0 {
                unsettled = Unsettled::Clashing(time);
            }
            let cluster_of =
                |body: usize| clusters.iter().position(|at| at.cells[0] == ash.bodies[body].anchor);
            let [Some(a), Some(b)] = bodies.map(cluster_of) else { break };
            if self.take_in(&mut clusters, a, b).is_none() {
                break;
            }
        }
        Err(unsettled)
    }

    /// Bodies that may clash.
    pub fn bodies(&mut self, cells: &[Position]) -> Option<Ash> {
        self.gather(&mut clusters_of(cells))
    }

    fn gather(&mut self, clusters: &mut Vec<Cluster>) -> Option<Ash> {
        loop {
            (0..clusters.len()).try_for_each(|index| self.resolve(clusters, index))?;
            clusters.retain(|cluster| !cluster.cells.is_empty());
            let body = |at: &Cluster| Some(Body { orbit: at.orbit.clone()?, anchor: at.cells[0] });
            let bodies: Vec<_> = clusters.iter().filter_map(body).collect();
            let mut touching = self.touching(&bodies)?;
            let count = clusters.len();
            for index in 0..count {
                self.take_in(clusters, touching.first_of(index), index)?;
            }
            if clusters.iter().all(|cluster| cluster.orbit.is_some()) {
                return Some(Ash::new(bodies, *self.catalogue.dynamics()));
            }
        }
    }

    fn resolve(&mut self, clusters: &mut [Cluster], index: usize) -> Option<()> {
        let mut gap = TOUCH;
        while clusters[index].orbit.is_none() && !clusters[index].cells.is_empty() {
            let Cluster { cells, area, orbit } = &mut clusters[index];
            let (area, population) = (*area, cells.len());
            let bounds =
                OrbitBounds { longest_period: self.scope.longest_period, is_compact: false };
            match self.catalogue.orbit(cells, bounds, self.effort) {
                Ok(found) => *orbit = Some(found),
                Err(Miss::EffortSpent) => return None,
                Err(Miss::Aperiodic | Miss::Lost) => {
                    while clusters[index].cells.len() == population {
                        gap = Some(2 * gap).filter(|&gap| gap <= self.scope.widest_gap)?;
                        self.effort.spend(clusters.len() / 16)?;
                        for other in 0..clusters.len() {
                            let shift = self.shift(area, clusters[other].area);
                            if clusters[other].area.moved(shift).distance(area) <= gap {
                                self.take_in(clusters, index, other)?;
                            }
                        }
                    }
                }
            }
        }
        Some(())
    }

    fn take_in(&mut self, clusters: &mut [Cluster], own: usize, other: usize) -> Option<()> {
        if let Ok([own, other]) = clusters.get_disjoint_mut([own, other])
            && !other.cells.is_empty()
        {
            let shift = self.shift(own.area, other.area);
            own.cells.extend(other.cells.drain(..).map(|cell| cell.moved(shift)));
            own.cells.sort();
            (own.area, own.orbit) = (own.area.joined(other.area.moved(shift)), None);
            self.effort.heed_limits(own.cells.len())?;
        }
        Some(())
    }

    /// What brings `other` nearest to `own` round a torus.
    fn shift(&self, own: Area, other: Area) -> Position {
        let Some(torus) = self.torus else { return Position::default() };
        let middle = |Area { min, max }: Area| min.plus((max.x - min.x) / 2, (max.y - min.y) / 2);
        let apart = middle(own).moved(middle(other).negated());
        let laps = |apart: i64, side: i64| (apart + side / 2).div_euclid(side) * side;
        Position { x: laps(apart.x, torus.width() as i64), y: laps(apart.y, torus.height() as i64) }
    }

    /// The bodies of one velocity that touch in some phase.
    fn touching(&mut self, bodies: &[Body]) -> Option<Partition> {
        let mut glides: Vec<_> = bodies.iter().map(Body::glide).zip(0..).collect();
        if let Some(torus) = self.torus {
            let width = torus.width() as i64;
            for at in 0..glides.len() {
                let (glide, index) = &mut glides[at];
                let laps = glide.hull.min.x.div_euclid(width);
                glide.hull = glide.hull.moved(Position { x: -laps * width, y: 0 });
                let mut again = (*glide, *index);
                again.0.hull = glide.hull.moved(Position { x: -width, y: 0 });
                glides.extend((again.0.hull.max.x >= -TOUCH).then_some(again));
            }
        }
        glides.sort_unstable_by_key(|(glide, _)| (glide.velocity, glide.hull.min.x));
        let mut touching = Partition::new(bodies.len());
        for (at, &(own, a)) in glides.iter().enumerate() {
            let reach = own.hull.max.x + TOUCH;
            let rest = glides[at + 1..].iter();
            for &(other, b) in
                rest.take_while(|(it, _)| it.velocity == own.velocity && it.hull.min.x <= reach)
            {
                self.effort.heed_limits(1)?;
                let shift = self.shift(own.hull, other.hull);
                if a != b && own.hull.distance(other.hull.moved(shift)) <= TOUCH {
                    let (first, second) = (&bodies[a], &bodies[b]);
                    let steps = (first.orbit.weight() * second.orbit.phases.len())
                        .min(second.orbit.weight() * first.orbit.phases.len());
                    self.effort.spend(steps / 8)?;
                    let shift = self.shift(first.glide().hull, second.glide().hull);
                    if first.touches(second, shift, self.effort)? {
                        touching.join(a, b);
                    }
                }
            }
        }
        Some(touching)
    }
}

fn clusters_of(cells: &[Position]) -> Vec<Cluster> {
    let cluster = |cells: Vec<_>| Some(Cluster { area: Area::around(&cells)?, cells, orbit: None });
    connected(cells, TOUCH).into_iter().filter_map(cluster).collect()
}
