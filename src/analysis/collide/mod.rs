//! Every distinct way that two objects meet, and what becomes of each.

mod answer;
mod courses;
mod orbits;
mod row;

pub use self::answer::{Angle, CollideError, Collision};
use self::{courses::courses, orbits::orbit_of};
use super::fate::FateFinder;
use crate::{
    base::{Budget, Dynamics, Limits, Stop, Topology, UBig},
    pattern::Pattern,
    selection::Settings,
    universe::Universe,
};

/// A collision may by default come to so many cells, and so many times those of its objects.
const SPARE_CELLS: u32 = 2000;
const CELLS_PER_CELL: u8 = 4;

/// Finds every distinct way that two objects meet. Reflections, rotations and shifts in time are left out.
///
/// Under a rule that tells orientations apart, both objects keep theirs.
///
/// ```
/// use sparselife::{Angle, Collider, Pattern};
///
/// let glider = Pattern::builtin("glider")?;
/// let all: Vec<_> = Collider::default().collide(&glider, &glider)?.collect::<Result<_, _>>()?;
/// assert_eq!(all.len(), 71);
/// let eater = "eater".parse()?;
/// let synthesis = all.iter().find(|collision| collision.makes(&eater)).unwrap();
/// assert_eq!(synthesis.angle, Some(Angle::RightAngle));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collider {
    /// A collision that has not settled after so many generations is unknown. Default: 50,000.
    pub generations: UBig,
    /// So is one that is seen to have more live cells than this. Default: 2,000 and four times those of the
    /// two objects.
    pub max_population: Option<UBig>,
    /// The memory, the deadline and the way to cancel.
    pub limits: Limits,
    /// How the collisions are run.
    pub settings: Settings,
}

impl Default for Collider {
    fn default() -> Self {
        let (max_population, limits, settings) = Default::default();
        Self { generations: 50_000u32.into(), max_population, limits, settings }
    }
}

impl Collider {
    /// The collisions of a ship with a ship, a still life or an oscillator, in the order of their angles.
    ///
    /// The starts are all found at once, and each fate when the iterator comes to it. Once one of the
    /// limits has come, it gives errors.
    pub fn collide(
        &self,
        first: &Pattern,
        second: &Pattern,
    ) -> Result<impl ExactSizeIterator<Item = Result<Collision, CollideError>> + use<>, CollideError>
    {
        let (rule, budget) = (first.rule, &Budget::of(&self.limits));
        if first.topology != Topology::Plane || second.topology != Topology::Plane {
            return Err(CollideError::FiniteGrid);
        } else if second.rule.table() != rule.table() {
            return Err(CollideError::TwoRules);
        }
        Universe::with_settings(first.clone(), self.settings).map_err(CollideError::Universe)?;
        let courses = match [orbit_of(first, 0, budget)?, orbit_of(second, 1, budget)?] {
            [ship, other] | [other, ship] if ship.moves() => {
                courses(&ship, &other, &Dynamics::new(rule, Topology::Plane, &UBig::ZERO), budget)?
            }
            _ => return Err(CollideError::NoShip),
        };

        let mut finder = self.finder_for(first.population() + second.population());
        Ok(courses.into_iter().map(move |course| {
            let start = course.start(rule);
            let fate = finder.find(&start).map_err(CollideError::Universe)?;
            match fate.stopped.as_ref().and_then(|stopped| stopped.cutoff.stop()) {
                Some(stop) => Err(stop.into()),
                None => Ok(Collision { angle: course.angle, start, fate }),
            }
        }))
    }

    /// For objects that have so many cells.
    pub(crate) fn finder_for(&self, cells: UBig) -> FateFinder {
        let (mut finder, usual) = (FateFinder::default(), cells * CELLS_PER_CELL + SPARE_CELLS);
        finder.generations = self.generations.clone();
        finder.max_population = Some(self.max_population.clone().unwrap_or(usual));
        (finder.limits, finder.settings) = (self.limits.clone(), self.settings);
        finder
    }

    /// The starts in one pattern, from left to right. Each does there what it does alone, for ever: not even
    /// an escaping ship meets anything. That cannot be promised beside one that grows or is unknown.
    ///
    /// ```
    /// # use sparselife::{Collider, Pattern};
    /// let (collider, glider) = (Collider::default(), Pattern::builtin("glider")?);
    /// let all: Vec<_> = collider.collide(&glider, &glider)?.collect::<Result<_, _>>()?;
    /// assert_eq!(collider.side_by_side(&all)?.population(), 710u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn side_by_side(&self, collisions: &[Collision]) -> Result<Pattern, Stop> {
        row::side_by_side(collisions, &Budget::of(&self.limits))
    }
}
